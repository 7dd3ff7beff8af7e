/* Everything that a profile or `.adrfix.yml` decides. Rules read these, never a profile's name. */
#ifndef ADRFIX_CONFIG_SETTINGS_H
#define ADRFIX_CONFIG_SETTINGS_H

#include "base/pattern.h"
#include "words/date.h"
#include "words/vocabulary.h"

#define CONFIG_NAME ".adrfix.yml"
#define MADR_LINT_CONFIG ".madrlintrc.json"
#define MADR_LINT_BASELINE ".madr-lint/baseline.json"

typedef enum { PROFILE_MADR, PROFILE_FORWARD, PROFILE_BLUEPRINT } Profile;
typedef enum { CASE_LOWER, CASE_TITLE, CASE_UPPER } StatusCase;
typedef enum { DACI_RENAME, DACI_DROP } Daci;
typedef enum { LEVEL_OFF, LEVEL_WARN, LEVEL_ERROR } Level;
typedef enum {
    REFER_BY_ID,
    REFER_BY_NUMBER,
    REFER_BY_FILE,
    REFER_BY_STEM,
    REFER_STYLE_COUNT
} ReferenceStyle;

extern const Choices PROFILES, STATUS_CASES, DATE_ORDERS, DACI_CHOICES, LEVELS, REFERENCE_STYLES;

/* A rule or folder that the config names. It is checked later, so it remembers its line. */
typedef struct {
    Str name;
    Level level; /* under `rules` */
    size_t line;
} ListedName;

typedef VEC(ListedName) ListedNames;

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
    const char *inverse_key; /* how `superseded-by` is spelled; NULL if it is never written */
    StatusCase status_case;
    ReferenceStyle reference_style;
    Daci daci;
    bool successor_in_status;
    bool strict_references;
    const char *extra_rule; /* turned on; may be NULL */
    const char *safe_fix;   /* unless the config has `safe-fixes`; may be NULL */
} Convention;

typedef struct {
    Convention convention;
    Str file;            /* the config, for messages; empty if there is none */
    bool detected;       /* nobody chose the profile: it follows the records */
    bool habits;         /* they stand, as they do where it is detected */
    bool from_madr_lint; /* `file` is its config */
    DateOrder date_order;
    ListedNames collections;
    StrList exclude;
    ListedNames rules;
    ListedNames safe_fixes;
    StrList statuses;
    Str status_in_force; /* of those, a learnt one that is the commonest status of all */
    VEC(StatusAlias) status_aliases;
    VEC(LabelSetting) labels;
    VEC(DomainSetting) domains;
    Pattern filename_pattern; /* NULL source if there is none */

    /* What is demanded of the records; see edit/demands.h. */
    StrList only_statuses; /* in these two, a final `*` stands for any text */
    StrList required_sections;
    StrList required_fields;
    Pattern filename_format; /* NULL source for the default */
    Str date_key;            /* empty for `date` */
    bool match_status_case;
    bool plain_dates;
    bool paired_keys;
} Settings;

static inline bool settings_let_habits_stand(const Settings *settings) {
    return settings->detected || settings->habits;
}

Convention convention_of(Profile profile);
Settings settings_default(void);
void settings_free(Settings *settings);

/* Whether `text` is what an entry of a setting wants, in which a final `*` stands for any text. */
bool setting_fits(Str text, Str wanted, bool match_case);
/* How `key` is spelled in frontmatter. */
const char *settings_key_name(const Settings *settings, Key key);
/* A status word in the letter case that `only-statuses` demands, if it does. */
Str settings_status_spelling(const Settings *settings, Str word);
/* Whether the key's references must be written in the settings' style, and name records. */
bool settings_key_is_strict(const Settings *settings, Key key);
/* Whether the key's value is always a list. */
bool settings_key_is_list(const Settings *settings, Key key);

/* The key of the longest built-in label, in any language, that `text` starts with. */
Key label_read_start(Str text, size_t *length);
/* It also means something else, as `Data` does, so only a valid value makes it a label. */
bool label_is_doubtful(Str label);
/* Of a label that has a key: it is another language's, not English and not the settings' own. */
bool settings_label_is_translated(const Settings *settings, Str label);
/* The entry of the `labels` setting for a body label, or NULL. */
const LabelSetting *settings_own_label(const Settings *settings, Str label);
/* The key of the longest label, built in or the settings' own, that `text` starts with. */
Key settings_label_at(const Settings *settings, Str text, size_t *length);
/* The key that `label`, taken whole, stands for in a body; else KEY_OTHER. */
Key settings_label(const Settings *settings, Str label);

/* The rest is in config_file.c. */

/* Reads `.adrfix.yml`. `name` is for messages. `profile`, if not NULL, beats the file's; the file's
 * other settings beat the profile's. */
bool config_parse(Arena *arena, Str name, Str text, const Profile *profile, Settings *settings,
                  Error *error);

/* What a setting takes. In a mapping, the other members describe each value. */
typedef struct {
    const char *name;
    const Choices *choices; /* NULL for any text */
    bool is_flag;
    bool is_list;
    bool is_mapping;
} SettingForm;

typedef VEC(SettingForm) SettingForms;

SettingForms config_forms(Arena *arena);

/* Puts "FILE:LINE: " before the error's message. Always false. */
bool config_locate_error(const Settings *settings, size_t line, Error *error);

/* One of madr-lint's rules may be several of ours. */
typedef struct {
    const char *theirs;
    const char *message; /* the ID that its baseline counts by */
    const char *ours;
    bool only_overlaps; /* ours finds much else, so it shares the baseline but not the name */
} MadrLintName;

typedef SLICE(const MadrLintName) MadrLintNames;

extern const MadrLintNames MADR_LINT_NAMES;

/* Whether `name` is madr-lint's for our `rule`. */
bool madr_lint_name_means(Str name, const char *rule);

#endif
