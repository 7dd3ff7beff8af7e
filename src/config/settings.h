/* Everything that a profile or `.adrfix.yml` decides. Rules read these, never a profile's name. */
#ifndef ADRFIX_CONFIG_SETTINGS_H
#define ADRFIX_CONFIG_SETTINGS_H

#include "base/pattern.h"
#include "config/vocabulary.h"

#define CONFIG_NAME ".adrfix.yml"

typedef enum { PROFILE_MADR, PROFILE_FORWARD, PROFILE_BLUEPRINT } Profile;
typedef enum { INVERSE_HYPHEN, INVERSE_UNDERSCORE, INVERSE_NONE } InverseKey;
typedef enum { CASE_LOWER, CASE_TITLE } StatusCase;
typedef enum { ORDER_DMY, ORDER_MDY, ORDER_UNKNOWN } DateOrder;
typedef enum { DACI_RENAME, DACI_DROP } Daci;
typedef enum { LEVEL_OFF, LEVEL_WARN, LEVEL_ERROR } Level;

/* The words for the values above, in their order, as "a|b|c". */
#define PROFILE_NAMES "madr|forward|blueprint"
#define INVERSE_KEY_NAMES "superseded-by|superseded_by|none"
#define STATUS_CASE_NAMES "lower|title"
#define DATE_ORDER_NAMES "dmy|mdy"
#define DACI_NAMES "rename|drop"
#define LEVEL_NAMES "off|warn|error"

/* A rule or folder that the config names. It is checked later, so it remembers its line. */
typedef struct {
    Str name;
    Level level; /* under `rules` */
    size_t line;
} Mention;

typedef VEC(Mention) MentionList;

typedef struct {
    Str word;
    Status status;
} StatusAlias;

typedef struct {
    Str label;
    Key key;
    const char *key_name;
} LabelSetting;

typedef struct {
    Str name;
    StrList words; /* as written: "Kafka/RabbitMQ", "queue" */
} DomainSetting;

/* What a profile presets. */
typedef struct {
    Profile profile;
    InverseKey inverse_key;
    StatusCase status_case;
    Daci daci;
    bool successor_in_status;
    bool strict_references;
    const char *extra_rule; /* turned on; may be NULL */
    const char *safe_fix;   /* unless the config has `safe-fixes`; may be NULL */
} Convention;

typedef struct {
    Convention convention;
    Str file;      /* the config, for messages; empty if there is none */
    bool detected; /* nobody chose the profile: it follows the records */
    DateOrder date_order;
    MentionList collections;
    StrList exclude;
    MentionList rules;
    MentionList safe_fixes;
    StrList statuses;
    VEC(StatusAlias) status_aliases;
    VEC(LabelSetting) labels;
    VEC(DomainSetting) domains;
    Pattern filename_pattern; /* NULL source if there is none */
} Settings;

Convention convention_of(Profile profile);
Settings settings_default(void);
void settings_free(Settings *settings);

/* The word at `index` of "a|b|c". */
Str choice_name(const char *names, size_t index);
/* The index of `word` in "a|b|c"; else an error that suggests the nearest. */
bool choice_find(const char *names, Str word, const char *what, size_t *index, Error *error);

/* How `key` is spelled in frontmatter. */
const char *settings_key_name(const Settings *settings, Key key);
/* Whether the key's references must be written as IDs, and name records. */
bool settings_key_is_strict(const Settings *settings, Key key);
/* Whether the key's value is always a list. */
bool settings_key_is_list(const Settings *settings, Key key);
/* The entry of the `labels` setting for a body label, or NULL. */
const LabelSetting *settings_label(const Settings *settings, Str label);
/* The labels that count in a body. It points to `settings`. */
Labels settings_labels(const Settings *settings);

#endif
