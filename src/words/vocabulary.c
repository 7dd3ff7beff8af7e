#include "words/vocabulary.h"

#include "os/parallel.h"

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
    [KEY_PREVIOUS_STATUS] = {"previous-status", IS_FOREIGN | AS_LABEL},
    [KEY_DATE] = {"date", AS_SECTION},
    [KEY_CREATED] = {"created"},
    [KEY_COMPLETED] = {"completed"},
    [KEY_TITLE] = {"title"},
    [KEY_DOMAIN] = {"domain", AS_LABEL},
    [KEY_TAGS] = {"tags", AS_LABEL},
    [KEY_CUSTOM] = {"", AS_LABEL},
    [KEY_SOUGHT] = {"", AS_SECTION},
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
    [KEY_AMENDS] = {"amends", IS_RELATION | IS_FOREIGN | AS_SECTION, KEY_AMENDED_BY},
    [KEY_AMENDED_BY] = {"amended-by", IS_RELATION | IS_FOREIGN | AS_SECTION, .forward = KEY_AMENDS},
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
} KeySpelling;

/* Each opens as some key does. */
static const KeySpelling OTHER_SPELLINGS[] = {
    {"approvers", KEY_APPROVERS},         {"decider", KEY_DECIDERS},
    {"related-to", KEY_RELATED},          {"supersession-scope", KEY_SCOPE},
    {"superceded-by", KEY_SUPERSEDED_BY}, {"superseeded-by", KEY_SUPERSEDED_BY},
    {"supercedes", KEY_SUPERSEDES},       {"superseedes", KEY_SUPERSEDES},
    {"superseeds", KEY_SUPERSEDES},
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

/* Whether `text` starts with the letters, and so with more than `*length`, which then grows. */
static bool spells_more(Str text, const char *letters, size_t *length) {
    size_t at = 0;
    for (; *letters; letters++) {
        if (*letters == '-')
            continue;
        at += at >= KEY_OPENING_LETTERS && is_one_of(str_at(text, at), "-_ ");
        if (to_lower(str_at(text, at++)) != *letters)
            return false;
    }
    if (at <= *length)
        return false;
    *length = at;
    return true;
}

/* All spellings by their first letters, since a body asks at each of its lines. */
static VEC(KeySpelling) by_initial['z' - 'a' + 1];

static void index_spellings(void) {
    static Arena arena;
    for (Key key = 0; key < KEY_COUNT; key++)
        if (KEYS[key].name[0])
            PUSH(&arena, &by_initial[KEYS[key].name[0] - 'a'], (KeySpelling){KEYS[key].name, key});
    EACH_IN (const KeySpelling, other, OTHER_SPELLINGS)
        PUSH(&arena, &by_initial[other->letters[0] - 'a'], *other);
}

Key key_read_start(Str text, size_t *length) {
    static Once once;
    Key found = KEY_OTHER;
    char first = to_lower(str_at(text, 0));
    *length = 0;
    if (!is_lower(first))
        return found;
    run_once(&once, index_spellings);
    char second = to_lower(str_at(text, 1));
    EACH (const KeySpelling, spelling, by_initial[first - 'a'])
        if (spelling->letters[1] == second && spells_more(text, spelling->letters, length))
            found = spelling->key;
    return found;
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
