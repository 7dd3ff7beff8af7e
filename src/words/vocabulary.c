#include "words/vocabulary.h"

enum { AS_LABEL = 1, AS_SECTION = 2 | AS_LABEL, IS_RELATION = 4, IS_PEOPLE = 8, IS_FOREIGN = 16 };

static const struct {
    const char *name;
    unsigned traits;
    Key inverse;
    Key forward;
    Key means;
} KEYS[KEY_COUNT] = {
    [KEY_OTHER] = {""},
    [KEY_STATUS] = {"status", AS_SECTION},
    [KEY_STATUS_NOTE] = {"status-note"},
    [KEY_DATE] = {"date", AS_SECTION},
    [KEY_CREATED] = {"created"},
    [KEY_COMPLETED] = {"completed"},
    [KEY_TITLE] = {"title"},
    [KEY_DOMAIN] = {"domain", AS_LABEL},
    [KEY_TAGS] = {"tags", AS_LABEL},
    [KEY_CUSTOM] = {"", AS_LABEL},
    [KEY_SCOPE] = {""},
    [KEY_SUPERSEDES] = {"supersedes", IS_RELATION | AS_SECTION, KEY_SUPERSEDED_BY},
    [KEY_DEPENDS_ON] = {"depends-on", IS_RELATION | AS_LABEL, KEY_DEPENDED_ON_BY},
    [KEY_IMPLEMENTS] = {"implements", IS_RELATION | AS_LABEL, KEY_IMPLEMENTED_BY},
    [KEY_SUPERSEDED_BY] = {"superseded-by", IS_RELATION | AS_SECTION, .forward = KEY_SUPERSEDES},
    [KEY_DEPENDED_ON_BY] = {"depended-on-by", IS_RELATION | AS_LABEL, .forward = KEY_DEPENDS_ON},
    [KEY_IMPLEMENTED_BY] = {"implemented-by", IS_RELATION | AS_LABEL, .forward = KEY_IMPLEMENTS},
    [KEY_EXTENDS] = {"extends", IS_RELATION | AS_LABEL},
    [KEY_RELATED] = {"related", IS_RELATION | AS_LABEL},
    [KEY_RELATES_TO] = {"relates-to", IS_RELATION | AS_LABEL},
    [KEY_AMENDS] = {"amends", IS_RELATION | IS_FOREIGN, KEY_AMENDED_BY},
    [KEY_AMENDED_BY] = {"amended-by", IS_RELATION | IS_FOREIGN, .forward = KEY_AMENDS},
    [KEY_REPLACES] = {"replaces", IS_FOREIGN, .means = KEY_SUPERSEDES},
    [KEY_REPLACED_BY] = {"replaced-by", IS_FOREIGN, .means = KEY_SUPERSEDED_BY},
    [KEY_LINKS] = {"links", IS_FOREIGN},
    [KEY_DECISION_MAKERS] = {"decision-makers", IS_PEOPLE | AS_SECTION},
    [KEY_DECIDERS] = {"deciders", IS_PEOPLE | AS_SECTION},
    [KEY_APPROVERS] = {"approver", IS_PEOPLE | AS_SECTION},
    [KEY_CONTRIBUTORS] = {"contributors", IS_PEOPLE | AS_LABEL},
    [KEY_CONSULTED] = {"consulted", IS_PEOPLE | AS_SECTION},
    [KEY_INFORMED] = {"informed", IS_PEOPLE | AS_SECTION},
    [KEY_DRIVER] = {"driver", IS_PEOPLE | AS_LABEL},
};

typedef struct {
    const char *letters;
    Key key;
} Spelling;

#define SPELLINGS(...) ((const Spelling[]){__VA_ARGS__, {0}})

/* By first letter, since every line of every body is looked up here; longer spellings first. */
static const Spelling *const SPELLINGS_BY_LETTER['z' - 'a' + 1] = {
    ['a' - 'a'] = SPELLINGS({"amendedby", KEY_AMENDED_BY}, {"amends", KEY_AMENDS},
                            {"approvers", KEY_APPROVERS}, {"approver", KEY_APPROVERS}),
    ['c' - 'a'] = SPELLINGS({"completed", KEY_COMPLETED}, {"consulted", KEY_CONSULTED},
                            {"contributors", KEY_CONTRIBUTORS}, {"created", KEY_CREATED}),
    ['d' - 'a'] =
        SPELLINGS({"date", KEY_DATE}, {"deciders", KEY_DECIDERS}, {"decider", KEY_DECIDERS},
                  {"decisionmakers", KEY_DECISION_MAKERS}, {"dependedonby", KEY_DEPENDED_ON_BY},
                  {"dependson", KEY_DEPENDS_ON}, {"domain", KEY_DOMAIN}, {"driver", KEY_DRIVER}),
    ['e' - 'a'] = SPELLINGS({"extends", KEY_EXTENDS}),
    ['i' - 'a'] = SPELLINGS({"implementedby", KEY_IMPLEMENTED_BY}, {"implements", KEY_IMPLEMENTS},
                            {"informed", KEY_INFORMED}),
    ['l' - 'a'] = SPELLINGS({"links", KEY_LINKS}),
    ['r' - 'a'] = SPELLINGS({"replacedby", KEY_REPLACED_BY}, {"replaces", KEY_REPLACES},
                            {"relatedto", KEY_RELATED}, {"related", KEY_RELATED},
                            {"relatesto", KEY_RELATES_TO}),
    ['s' - 'a'] = SPELLINGS({"statusnote", KEY_STATUS_NOTE}, {"status", KEY_STATUS},
                            {"supersededby", KEY_SUPERSEDED_BY}, {"supersedes", KEY_SUPERSEDES},
                            {"supercededby", KEY_SUPERSEDED_BY}, {"supercedes", KEY_SUPERSEDES},
                            {"superseededby", KEY_SUPERSEDED_BY}, {"superseedes", KEY_SUPERSEDES},
                            {"superseeds", KEY_SUPERSEDES}, {"supersessionscope", KEY_SCOPE}),
    ['t' - 'a'] = SPELLINGS({"tags", KEY_TAGS}, {"title", KEY_TITLE}),
};

const Choices STATUSES = CHOICES([STATUS_PROPOSED] = "proposed", [STATUS_ACCEPTED] = "accepted",
                                 [STATUS_REJECTED] = "rejected", [STATUS_DEPRECATED] = "deprecated",
                                 [STATUS_SUPERSEDED] = "superseded", [STATUS_OWN] = NULL);

const char *key_name(Key key) {
    return KEYS[key].name;
}

bool key_is_label(Key key) {
    return KEYS[key].traits & AS_LABEL;
}

bool key_names_section(Key key) {
    return (KEYS[key].traits & AS_SECTION) == AS_SECTION;
}

bool key_is_relation(Key key) {
    return KEYS[key].traits & IS_RELATION;
}

bool key_is_foreign(Key key) {
    return KEYS[key].traits & IS_FOREIGN;
}

Key key_meaning(Key key) {
    return KEYS[key].means ? KEYS[key].means : key;
}

bool key_is_people(Key key) {
    return KEYS[key].traits & IS_PEOPLE;
}

static size_t spelling_length(Str text, const char *letters) {
    size_t at = 0;
    for (; *letters; letters++, at++) {
        char c = str_at(text, at);
        if (c == '-' || c == '_' || c == ' ')
            c = str_at(text, ++at);
        if (to_lower(c) != *letters)
            return 0;
    }
    return at;
}

Key key_read_start(Str text, size_t *length) {
    char first = to_lower(str_at(text, 0));
    char second = to_lower(str_at(text, 1));
    const Spelling *spelling = is_lower(first) ? SPELLINGS_BY_LETTER[first - 'a'] : NULL;
    for (; spelling && spelling->letters; spelling++) {
        *length = second == spelling->letters[1] ? spelling_length(text, spelling->letters) : 0;
        if (*length)
            return spelling->key;
    }
    *length = 0;
    return KEY_OTHER;
}

void key_visit_spellings(void (*visit)(Str letters)) {
    EACH_IN (const Spelling *const, list, SPELLINGS_BY_LETTER)
        for (const Spelling *spelling = *list; spelling && spelling->letters; spelling++)
            visit(str_of(spelling->letters));
}

Key key_read(Str text) {
    size_t length = 0;
    Key key = key_read_start(text, &length);
    return length == text.len ? key : KEY_OTHER;
}

Key key_forward(Key relation) {
    return KEYS[relation].forward ? KEYS[relation].forward : relation;
}

Key key_inverse(Key forward) {
    return KEYS[forward].inverse;
}

const char *status_name(Status status) {
    return str_chars(str_of(STATUSES.items[status]));
}

Status status_named(Str name) {
    for (Status status = 0; name.len && status < STATUS_COUNT; status++)
        if (str_equal_fold(name, str_of(status_name(status))))
            return status;
    return STATUS_NONE;
}
