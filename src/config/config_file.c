/* Reads `.adrfix.yml`, and knows madr-lint's names, which may stand for a rule there. */
#include "base/lines.h"
#include "base/map.h"
#include "base/spelling.h"
#include "base/utf8.h"
#include "config/settings.h"
#include "yaml/yaml.h"

typedef struct {
    Arena *arena;
    Str text;
    Settings *settings;
    Error *error;
    const char *name; /* of the setting being read */
    Position position;
} Reader;

typedef bool (*ReadValue)(Reader *reader, const YamlNode *value);
typedef bool (*ReadPair)(Reader *reader, const YamlNode *key, const YamlNode *value);

bool config_locate_error(const Settings *settings, size_t line, Error *error) {
    return error_set(error, ERROR_SETTINGS, "%.*s:%zu: %.*s", FMT(settings->file), line,
                     FMT(error->message));
}

static size_t line_of(Reader *reader, size_t offset) {
    reader->position = position_at(reader->text, offset, reader->position);
    return reader->position.line;
}

static bool locate(Reader *reader, const YamlNode *node) {
    return config_locate_error(reader->settings, line_of(reader, node->span.start), reader->error);
}

static bool expected(Reader *reader, const YamlNode *node, const char *what) {
    error_set(reader->error, ERROR_SETTINGS, "expected %s in `%s`", what, reader->name);
    return locate(reader, node);
}

static bool is_word(Reader *reader, const YamlNode *node) {
    return (node->kind == YAML_SCALAR && node->text.len) ||
           expected(reader, node, "a single value");
}

/* 0, with the error set, for a word that is none of the choices. */
static size_t choose(Reader *reader, const YamlNode *node, Choices choices) {
    size_t value = 0;
    Str what = str_format(reader->arena, "value for `%s`:", reader->name);
    if (is_word(reader, node) &&
        !choices_find(choices, node->text, str_c(reader->arena, what), &value, reader->error))
        locate(reader, node);
    return value;
}

static bool went_well(const Reader *reader) {
    return reader->error->code == ERROR_NONE;
}

/* One value may stand for a list of one. */
static bool read_names(Reader *reader, const YamlNode *list, ListedNames *names) {
    if (yaml_is_null(list))
        return true;
    bool is_one = list->kind == YAML_SCALAR;
    if (!is_one && list->kind != YAML_SEQUENCE)
        return expected(reader, list, "a list");
    for (const YamlNode *item = is_one ? list : list->first; item;
         item = is_one ? NULL : item->next) {
        if (!is_word(reader, item))
            return false;
        PUSH(reader->arena, names,
             (ListedName){item->text, .line = line_of(reader, item->span.start)});
    }
    return true;
}

static bool read_words(Reader *reader, const YamlNode *list, StrList *words) {
    ListedNames names = {0};
    bool ok = read_names(reader, list, &names);
    EACH (const ListedName, name, names)
        PUSH(reader->arena, words, name->name);
    return ok;
}

static bool each_pair(Reader *reader, const YamlNode *mapping, ReadPair read) {
    if (mapping->kind != YAML_MAPPING)
        return yaml_is_null(mapping) || expected(reader, mapping, "`name: value` pairs");
    Map seen = {.arena = reader->arena};
    for (const YamlNode *key = mapping->first; key && key->next; key = key->next->next) {
        if (!is_word(reader, key))
            return false;
        if (!map_add(&seen, key->text)) {
            error_set(reader->error, ERROR_SETTINGS, "`%.*s` is repeated; keep one",
                      FMT(key->text));
            return locate(reader, key);
        }
        if (!read(reader, key, key->next))
            return false;
    }
    return true;
}

static bool read_inverse_key(Reader *reader, const YamlNode *value) {
    bool is_spelling = key_read(value->text) == KEY_SUPERSEDED_BY;
    reader->settings->convention.inverse_key =
        is_spelling ? str_c(reader->arena, value->text) : NULL;
    if (!is_spelling)
        choose(reader, value,
               (Choices)CHOICES("superseded-by", "superseded_by", "supersededBy", "none"));
    return went_well(reader);
}

static bool read_flag(Reader *reader, const YamlNode *value, bool *flag) {
    *flag = str_among(value->text, "true");
    if (!str_among(value->text, "true|false"))
        choose(reader, value, (Choices)CHOICES("true", "false"));
    return went_well(reader);
}

static bool read_pattern(Reader *reader, const YamlNode *value, Pattern *pattern) {
    if (!is_word(reader, value))
        return false;
    pattern->source = str_c(reader->arena, value->text);
    if (!pattern_compile(pattern, reader->error)) {
        error_reword(reader->error, "`%s` is not valid: %.*s", reader->name,
                     FMT(reader->error->message));
        return locate(reader, value);
    }
    return true;
}

static bool read_filename_pattern(Reader *reader, const YamlNode *value) {
    Pattern *pattern = &reader->settings->filename_pattern;
    return read_pattern(reader, value, pattern) &&
           (pattern_has_group(pattern, "number") ||
            expected(reader, value, "a group such as `(?<number>\\d+)`"));
}

static bool read_only_statuses(Reader *reader, const YamlNode *value) {
    Settings *settings = reader->settings;
    bool ok = read_words(reader, value, &settings->only_statuses);
    EACH (const Str, word, settings->only_statuses)
        if (str_last(*word) != '*')
            PUSH(reader->arena, &settings->statuses, *word);
    return ok;
}

static bool read_safe_fixes(Reader *reader, const YamlNode *value) {
    reader->settings->convention.safe_fix = NULL;
    return read_names(reader, value, &reader->settings->safe_fixes);
}

static bool read_rule(Reader *reader, const YamlNode *key, const YamlNode *value) {
    size_t line = line_of(reader, key->span.start);
    PUSH(reader->arena, &reader->settings->rules,
         (ListedName){key->text, (Level)choose(reader, value, LEVELS), line});
    return went_well(reader);
}

static bool read_status_alias(Reader *reader, const YamlNode *key, const YamlNode *value) {
    StatusAlias alias = {key->text, status_named(value->text)};
    PUSH(reader->arena, &reader->settings->status_aliases, alias);
    if (alias.status == STATUS_NONE)
        choose(reader, value, STATUSES);
    return went_well(reader);
}

static bool is_key_character(char c) {
    return is_alnum(c) || c == '-' || c == '_';
}

static bool can_be_key(Str name) {
    return str_all(name, is_key_character) && scalar_can_be_plain(name, true);
}

/* A label may lead to any key, but one letter off a known key is a slip. */
static bool read_label(Reader *reader, const YamlNode *key, const YamlNode *value) {
    if (!is_word(reader, value))
        return false;
    Str name = value->text;
    Key known = key_read(name);
    for (Key near = 0; known == KEY_OTHER && near < KEY_COUNT; near++) {
        if (!*key_name(near) || spelling_distance(name, str_of(key_name(near))) > 1)
            continue;
        error_set(reader->error, ERROR_SETTINGS,
                  "unknown key `%.*s` in `labels`; did you mean `%s`?", FMT(name), key_name(near));
        return locate(reader, value);
    }
    if (known == KEY_OTHER && !can_be_key(name))
        return expected(reader, value, "a key made of letters, digits and hyphens");
    if (!key_is_label(known))
        known = KEY_CUSTOM;
    PUSH(reader->arena, &reader->settings->labels,
         (LabelSetting){key->text, known, str_c(reader->arena, name)});
    return true;
}

/* It is a label too, so that it is read in a body and moves with the other fields. */
static bool read_date_key(Reader *reader, const YamlNode *value) {
    Str name = value->text;
    if (!is_word(reader, value))
        return false;
    reader->settings->date_key = key_read(name) == KEY_DATE ? (Str){0} : name;
    if (!key_is_label(key_read(name)) && can_be_key(name))
        PUSH(reader->arena, &reader->settings->labels,
             (LabelSetting){name, KEY_CUSTOM, str_c(reader->arena, name)});
    return true;
}

static bool read_domain(Reader *reader, const YamlNode *key, const YamlNode *value) {
    PUSH(reader->arena, &reader->settings->domains, (DomainSetting){.name = key->text});
    return read_words(reader, value, &LAST(reader->settings->domains).words);
}

/* Each has one of the ways to be read. */
typedef struct {
    const char *name;
    bool *flag;
    StrList *words;
    ListedNames *names;
    Pattern *pattern;
    unsigned *chosen; /* an enum */
    ReadPair pair;
    ReadValue value;
    const Choices *choices; /* for `chosen`, or for a pair's value */
    bool takes_a_list;      /* only for the last two ways */
} Setting;

typedef SLICE(const Setting) SettingTable;

static bool read_as(Reader *reader, const Setting *setting, const YamlNode *value) {
    reader->name = setting->name;
    if (setting->flag)
        return read_flag(reader, value, setting->flag);
    if (setting->words)
        return read_words(reader, value, setting->words);
    if (setting->names)
        return read_names(reader, value, setting->names);
    if (setting->pattern)
        return read_pattern(reader, value, setting->pattern);
    if (!setting->chosen)
        return setting->pair ? each_pair(reader, value, setting->pair)
                             : setting->value(reader, value);
    *setting->chosen = (unsigned)choose(reader, value, *setting->choices);
    return went_well(reader);
}

static SettingTable table_for(Arena *arena, Settings *settings) {
    Convention *convention = &settings->convention;
    unsigned *profile = NEW(arena, unsigned); /* It is applied before the rest. */
    const Setting table[] = {
        {"profile", .choices = &PROFILES, .chosen = profile},
        {"collections", .names = &settings->collections},
        {"exclude", .words = &settings->exclude},
        {"rules", .pair = read_rule, .choices = &LEVELS},
        {"safe-fixes", .value = read_safe_fixes, .takes_a_list = true},
        {"statuses", .words = &settings->statuses},
        {"status-aliases", .pair = read_status_alias, .choices = &STATUSES},
        {"status-case", .choices = &STATUS_CASES, .chosen = &convention->status_case},
        {"inverse-key", .value = read_inverse_key},
        {"reference-style", .choices = &REFERENCE_STYLES, .chosen = &convention->reference_style},
        {"successor-in-status", .flag = &convention->successor_in_status},
        {"strict-references", .flag = &convention->strict_references},
        {"date-order", .choices = &DATE_ORDERS, .chosen = &settings->date_order},
        {"daci", .choices = &DACI_CHOICES, .chosen = &convention->daci},
        {"labels", .pair = read_label},
        {"filename-pattern", .value = read_filename_pattern},
        {"domains", .pair = read_domain, .takes_a_list = true},
        {"only-statuses", .value = read_only_statuses, .takes_a_list = true},
        {"match-status-case", .flag = &settings->match_status_case},
        {"required-sections", .words = &settings->required_sections},
        {"required-fields", .words = &settings->required_fields},
        {"filename-format", .pattern = &settings->filename_format},
        {"habits", .flag = &settings->habits},
        {"date-key", .value = read_date_key},
        {"plain-dates", .flag = &settings->plain_dates},
        {"paired-keys", .flag = &settings->paired_keys},
    };
    return (SettingTable){arena_copy(arena, table, sizeof table), COUNT_OF(table)};
}

SettingForms config_forms(Arena *arena) {
    SettingTable table = table_for(arena, NEW(arena, Settings));
    SettingForms forms = {0};
    EACH (const Setting, setting, table) {
        bool is_list = setting->words || setting->names || setting->takes_a_list;
        PUSH(arena, &forms,
             (SettingForm){setting->name, setting->choices, .is_flag = setting->flag,
                           .is_list = is_list, .is_mapping = setting->pair});
    }
    return forms;
}

static bool read_setting(Reader *reader, const YamlNode *key, const YamlNode *value) {
    SettingTable table = table_for(reader->arena, reader->settings);
    StrList names = {0};
    EACH (const Setting, setting, table) {
        if (str_is(key->text, setting->name))
            return read_as(reader, setting, value);
        PUSH(reader->arena, &names, str_of(setting->name));
    }
    error_set(reader->error, ERROR_SETTINGS, "unknown setting `%.*s`; %.*s",
              FMT(utf8_excerpt(reader->arena, key->text)),
              FMT(spelling_hint(reader->arena, key->text, names)));
    return locate(reader, key);
}

static Profile named_profile(const YamlNode *root) {
    for (const YamlNode *key = root->first; key && key->next; key = key->next->next)
        for (Profile profile = 0; profile < PROFILES.count; profile++)
            if (str_is(key->text, "profile") && str_is(key->next->text, PROFILES.items[profile]))
                return profile;
    return PROFILE_MADR;
}

bool config_parse(Arena *arena, Str name, Str text, const Profile *profile, Settings *settings,
                  Error *error) {
    *settings = settings_default();
    settings->file = name;
    Reader reader = {arena, text, settings, error, CONFIG_NAME, {0}};
    YamlNode *root = NULL;
    Problem problem = {0};
    Span content = {utf8_bom_length(text), text.len};
    if (!yaml_parse(arena, text, content, &root, &problem)) {
        error_set(error, ERROR_SETTINGS, "%.*s", FMT(problem.message));
        return config_locate_error(settings, line_of(&reader, problem.offset), error);
    }
    if (profile || root)
        settings->convention = convention_of(profile ? *profile : named_profile(root));
    bool ok = !root || each_pair(&reader, root, read_setting);
    settings->habits &= !profile; /* One that is asked for by name is enforced in full. */
    return ok;
}

static const MadrLintName NAMES[] = {
    {"madr/status-enum", "invalidStatus", "status-value"},
    {"madr/status-enum", "missingStatus", "missing-status"},
    {"madr/date-iso8601", "invalidDate", "date-format"},
    {"madr/date-iso8601", "missingDate", "missing-date"},
    {"madr/required-sections", "missingSection", "required-sections"},
    {"madr/filename-format", "invalidFilename", "filename-format"},
    {"madr/no-broken-links", "brokenLink", "broken-link"},
    {"madr/no-numbering-gap", "numberingGap", "numbering-gap"},
    {"madr/no-duplicate-numbering", "duplicateNumber", "duplicate-number"},
    {"madr/supersedes-bidirectional", "missingBackReference", "missing-back-reference"},
    {"madr/supersedes-bidirectional", "unknownReference", "unknown-reference"},
    {"madr/supersedes-bidirectional", "unknownReference", "reference-format", true},
};

const MadrLintNames MADR_LINT_NAMES = {NAMES, COUNT_OF(NAMES)};

bool madr_lint_name_means(Str name, const char *rule) {
    EACH_IN (const MadrLintName, known, NAMES)
        if (!known->only_overlaps && str_is(name, known->theirs) && strcmp(known->ours, rule) == 0)
            return true;
    return false;
}
