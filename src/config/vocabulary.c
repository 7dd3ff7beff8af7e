#include "config/vocabulary.h"

static const struct {
    const char *name;
    LabelUse use;
} KEYS[] = {
    [KEY_OTHER] = {"", LABEL_UNKNOWN},
    [KEY_STATUS] = {"status", LABEL_SECTION},
    [KEY_STATUS_NOTE] = {"status-note", LABEL_UNKNOWN},
    [KEY_DATE] = {"date", LABEL_SECTION},
    [KEY_COMPLETED] = {"completed", LABEL_UNKNOWN},
    [KEY_TITLE] = {"title", LABEL_UNKNOWN},
    [KEY_DOMAIN] = {"domain", LABEL_INLINE},
    [KEY_TAGS] = {"tags", LABEL_INLINE},
    [KEY_CUSTOM] = {"", LABEL_INLINE},
    [KEY_SUPERSEDES] = {"supersedes", LABEL_LINK},
    [KEY_DEPENDS_ON] = {"depends-on", LABEL_INLINE},
    [KEY_IMPLEMENTS] = {"implements", LABEL_INLINE},
    [KEY_SUPERSEDED_BY] = {"superseded-by", LABEL_LINK},
    [KEY_DEPENDED_ON_BY] = {"depended-on-by", LABEL_INLINE},
    [KEY_IMPLEMENTED_BY] = {"implemented-by", LABEL_INLINE},
    [KEY_EXTENDS] = {"extends", LABEL_INLINE},
    [KEY_RELATED] = {"related", LABEL_INLINE},
    [KEY_RELATES_TO] = {"relates-to", LABEL_INLINE},
    [KEY_DECISION_MAKERS] = {"decision-makers", LABEL_SECTION},
    [KEY_DECIDERS] = {"deciders", LABEL_SECTION},
    [KEY_APPROVERS] = {"approver", LABEL_SECTION},
    [KEY_CONTRIBUTORS] = {"contributors", LABEL_INLINE},
    [KEY_CONSULTED] = {"consulted", LABEL_SECTION},
    [KEY_INFORMED] = {"informed", LABEL_SECTION},
    [KEY_DRIVER] = {"driver", LABEL_INLINE},
};

typedef struct {
    const char *letters;
    Key key;
} Spelling;

#define SPELLINGS(...) ((const Spelling[]){__VA_ARGS__, {0}})

/* By first letter, since every line of every body is looked up here; longer spellings first. */
static const Spelling *const SPELLINGS_BY_LETTER['z' - 'a' + 1] = {
    ['a' - 'a'] = SPELLINGS({"approvers", KEY_APPROVERS}, {"approver", KEY_APPROVERS}),
    ['c' - 'a'] = SPELLINGS({"completed", KEY_COMPLETED}, {"consulted", KEY_CONSULTED},
                            {"contributors", KEY_CONTRIBUTORS}),
    ['d' - 'a'] =
        SPELLINGS({"date", KEY_DATE}, {"deciders", KEY_DECIDERS}, {"decider", KEY_DECIDERS},
                  {"decisionmakers", KEY_DECISION_MAKERS}, {"dependedonby", KEY_DEPENDED_ON_BY},
                  {"dependson", KEY_DEPENDS_ON}, {"domain", KEY_DOMAIN}, {"driver", KEY_DRIVER}),
    ['e' - 'a'] = SPELLINGS({"extends", KEY_EXTENDS}),
    ['i' - 'a'] = SPELLINGS({"implementedby", KEY_IMPLEMENTED_BY}, {"implements", KEY_IMPLEMENTS},
                            {"informed", KEY_INFORMED}),
    ['r' - 'a'] = SPELLINGS({"relatedto", KEY_RELATED}, {"related", KEY_RELATED},
                            {"relatesto", KEY_RELATES_TO}),
    ['s' - 'a'] = SPELLINGS({"statusnote", KEY_STATUS_NOTE}, {"status", KEY_STATUS},
                            {"supersededby", KEY_SUPERSEDED_BY}, {"supersedes", KEY_SUPERSEDES},
                            {"supercededby", KEY_SUPERSEDED_BY}, {"supercedes", KEY_SUPERSEDES},
                            {"superseededby", KEY_SUPERSEDED_BY}, {"superseedes", KEY_SUPERSEDES},
                            {"superseeds", KEY_SUPERSEDES}),
    ['t' - 'a'] = SPELLINGS({"tags", KEY_TAGS}, {"title", KEY_TITLE}),
};

static const char *const STATUS_WORDS[] = {
    [STATUS_NONE] = "",
    [STATUS_PROPOSED] = "proposed",
    [STATUS_ACCEPTED] = "accepted",
    [STATUS_REJECTED] = "rejected",
    [STATUS_DEPRECATED] = "deprecated",
    [STATUS_SUPERSEDED] = "superseded",
    [STATUS_OWN] = "",
};

const char *key_name(Key key) {
    return KEYS[key].name;
}

LabelUse key_label_use(Key key) {
    return KEYS[key].use;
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

Key key_read(Str text) {
    size_t length = 0;
    Key key = key_read_start(text, &length);
    return length == text.len ? key : KEY_OTHER;
}

Key key_forward(Key relation) {
    return key_is_inverse(relation) ? relation - KEY_SUPERSEDED_BY + KEY_SUPERSEDES : relation;
}

Key key_inverse(Key forward) {
    bool has_one = forward >= KEY_SUPERSEDES && forward <= KEY_IMPLEMENTS;
    return has_one ? forward - KEY_SUPERSEDES + KEY_SUPERSEDED_BY : KEY_OTHER;
}

const char *status_name(Status status) {
    return STATUS_WORDS[status];
}

Status status_named(Str name) {
    for (Status status = STATUS_PROPOSED; status <= STATUS_SUPERSEDED; status++)
        if (str_equal_fold(name, str_of(STATUS_WORDS[status])))
            return status;
    return STATUS_NONE;
}
