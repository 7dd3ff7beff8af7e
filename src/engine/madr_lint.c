/* Takes a project's settings from madr-lint's config, where it has none of its own. A run reads
 * the very text that `init` would write, so the two cannot differ. */
#include "base/json_file.h"
#include "base/path.h"
#include "engine/project.h"
#include "os/glob.h"
#include "yaml/yaml.h"

#define PRESET "madr-lint:recommended"

/* It goes on after a fault, and keeps the first. */
typedef struct {
    Arena *arena;
    const JsonFile *config;
    Translation *out;
    Error *error;
    bool failed;
    Str source; /* the part of the config at hand */
    size_t folder_line;
    size_t rules_line;
} Translator;

static void expect(Translator *t, const json_t *value, bool holds, const char *what,
                   const char *key) {
    if (!holds && !t->failed)
        json_file_fail(t->config, value, t->error, "expected %s in `%s`", what, key);
    t->failed |= !holds;
}

static void note(Translator *t, const char *what, Str name) {
    PUSH(t->arena, &t->out->notes,
         str_format(t->arena, "%.*s: adrfix cannot apply the %s `%.*s`", FMT(t->config->name), what,
                    FMT(name)));
}

static const json_t *member(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

static Str read_text(Translator *t, const json_t *object, const char *key, const char *otherwise) {
    const json_t *value = member(object, key);
    expect(t, value, !value || json_str(value).len, "some text", key);
    return json_str(value).len ? str_copy(t->arena, json_str(value)) : str_of(otherwise);
}

/* `otherwise` is "a|b|c". */
static StrList read_list(Translator *t, const json_t *object, const char *key,
                         const char *otherwise) {
    const json_t *value = member(object, key);
    expect(t, value, !value || json_is_array(value), "a list", key);
    StrList list = {0};
    for (Str rest = str_of(value ? "" : otherwise); rest.len;)
        PUSH(t->arena, &list, str_cut(&rest, '|'));
    for (size_t i = 0; i < json_array_size(value); i++) {
        const json_t *item = json_array_get(value, i);
        expect(t, item, json_is_string(item), "a list of strings", key);
        if (json_str(item).len)
            PUSH(t->arena, &list, str_copy(t->arena, json_str(item)));
    }
    return list;
}

static void set(Translator *t, const char *setting, Str yaml) {
    PUSH(t->arena, &t->out->settings,
         (Suggestion){setting, yaml,
                      str_format(t->arena, "from %.*s in " MADR_LINT_CONFIG, FMT(t->source))});
}

static void set_list(Translator *t, const char *setting, StrList values) {
    if (values.count)
        set(t, setting, suggestion_list(t->arena, values));
}

/* Each of these five returns whether its rule has anything to check. */

static bool read_status_options(Translator *t, const json_t *options) {
    StrList statuses = read_list(t, options, "values", "proposed|rejected|accepted|deprecated");
    StrList prefixes = read_list(t, options, "prefixValues", "superseded by");
    bool names_successor = false;
    EACH (const Str, prefix, prefixes) {
        names_successor |= str_starts_fold(STR("superseded by ADR-"), *prefix);
        PUSH(t->arena, &statuses, CONCAT(t->arena, *prefix, STR("*")));
    }
    set_list(t, "only-statuses", statuses);
    const json_t *exact = member(options, "caseSensitive");
    expect(t, options, !exact || json_is_boolean(exact), "true or false", "caseSensitive");
    if (json_is_true(exact))
        set(t, "match-status-case", STR("true"));
    if (!names_successor)
        set(t, "successor-in-status", STR("false"));
    return true;
}

static bool read_date_options(Translator *t, const json_t *options) {
    Str field = read_text(t, options, "field", "date");
    if (!str_is(field, "date"))
        set(t, "date-key", scalar_write(t->arena, field, STYLE_PLAIN, false));
    set(t, "plain-dates", STR("true"));
    return true;
}

static bool read_section_options(Translator *t, const json_t *options) {
    StrList sections = read_list(t, options, "sections",
                                 "Context and Problem Statement|Decision Outcome|Consequences");
    Str mode = read_text(t, options, "matchMode", "exact");
    expect(t, member(options, "matchMode"), str_is(mode, "exact") || str_is(mode, "startsWith"),
           "`exact` or `startsWith`", "matchMode");
    EACH (Str, section, sections)
        *section = str_is(mode, "exact") ? *section : CONCAT(t->arena, *section, STR("*"));
    set_list(t, "required-sections", sections);
    return sections.count > 0;
}

static bool read_name_options(Translator *t, const json_t *options) {
    Str source = read_text(t, options, "pattern", NULL);
    if (source.len == 0)
        return true;
    Pattern pattern = {.source = str_c(t->arena, source)};
    expect(t, member(options, "pattern"), pattern_compile(&pattern, NULL),
           "a pattern that PCRE2 can read", "pattern");
    pattern_free(&pattern);
    set(t, "filename-format", scalar_write(t->arena, source, STYLE_SINGLE, false));
    return true;
}

static bool read_supersession_options(Translator *t, const json_t *options) {
    (void)options;
    set(t, "paired-keys", STR("true"));
    return true;
}

static const struct {
    const char *name;
    bool (*read_options)(Translator *t, const json_t *options);
    bool off_in_preset;
} THEIR_RULES[] = {
    {"madr/status-enum", read_status_options},
    {"madr/date-iso8601", read_date_options},
    {"madr/required-sections", read_section_options},
    {"madr/filename-format", read_name_options},
    {"madr/no-broken-links"},
    {"madr/no-numbering-gap", .off_in_preset = true},
    {"madr/no-duplicate-numbering"},
    {"madr/supersedes-bidirectional", read_supersession_options},
};

static Level read_level(Translator *t, const json_t *rule, const char *name) {
    Str word = json_str(json_is_array(rule) ? json_array_get(rule, 0) : rule);
    const json_t *options = json_array_get(rule, 1);
    size_t level = 0;
    while (level < LEVELS.count && !str_is(word, LEVELS.items[level]))
        level++;
    expect(t, rule, level < LEVELS.count, "`off`, `warn` or `error`", name);
    expect(t, rule, !options || json_is_object(options), "a level and an object of options", name);
    return level < LEVELS.count ? (Level)level : LEVEL_OFF;
}

/* A rule that is at its own level gets none, so that what only warns there still does. */
static void add_levels(Translator *t, const char *theirs, Level level, StrList *pairs) {
    EACH_IN (const Rule *const, rule, RULES)
        if (madr_lint_name_means(str_of(theirs), (*rule)->name) &&
            level != ((*rule)->runs == RUNS_ON_REQUEST ? LEVEL_OFF : (*rule)->level))
            PUSH(t->arena, pairs,
                 str_format(t->arena, "%s: %s", (*rule)->name, LEVELS.items[level]));
}

static void note_unknown_rules(Translator *t, json_t *rules) {
    for (void *pair = json_object_iter(rules); pair; pair = json_object_iter_next(rules, pair)) {
        Str name = str_of(json_object_iter_key(pair));
        bool is_known = false;
        for (size_t i = 0; i < COUNT_OF(THEIR_RULES); i++)
            is_known |= str_is(name, THEIR_RULES[i].name);
        if (!is_known)
            note(t, "rule", name);
    }
}

static void read_rules(Translator *t) {
    const json_t *root = t->config->root;
    json_t *rules = json_object_get(root, "rules");
    expect(t, rules, !member(root, "rules") || json_is_object(rules), "an object", "rules");
    t->rules_line = json_file_line(t->config, rules);
    bool has_preset = json_object_size(rules) == 0 ||
                      str_is(json_str(member(root, "extends")), PRESET) ||
                      (!json_is_string(member(root, "extends")) &&
                       str_list_has(read_list(t, root, "extends", ""), STR(PRESET)));
    StrList pairs = {0};
    for (size_t i = 0; i < COUNT_OF(THEIR_RULES); i++) {
        const char *name = THEIR_RULES[i].name;
        const json_t *rule = member(rules, name);
        Level level = has_preset && !THEIR_RULES[i].off_in_preset ? LEVEL_ERROR : LEVEL_OFF;
        level = rule ? read_level(t, rule, name) : level;
        t->source = str_of(name);
        if (level != LEVEL_OFF && THEIR_RULES[i].read_options &&
            !THEIR_RULES[i].read_options(t, json_array_get(rule, 1)))
            level = LEVEL_OFF;
        add_levels(t, name, level, &pairs);
    }
    note_unknown_rules(t, rules);
    t->source = STR("the levels");
    if (pairs.count)
        set(t, "rules", CONCAT(t->arena, STR("{"), str_join(t->arena, pairs, ", "), STR("}")));
}

/* In `exclude`, one star crosses folders. */
static Str with_single_stars(Arena *arena, Str glob) {
    Buf out = {.arena = arena};
    for (size_t at; (at = str_find(glob, STR("**/"))) != NOT_FOUND;) {
        buf_format(&out, "%.*s{,*/}", FMT(str_slice(glob, 0, at)));
        glob = str_from(glob, at + STR("**/").len);
    }
    buf_add(&out, glob);
    return buf_str(&out);
}

/* Adds patterns for `exclude` that cover what a JavaScript glob does, at any depth. False, with
 * none added, if it negates, has a group or a range, or has too many alternatives. */
static bool glob_translate(Arena *arena, Str glob, StrList *patterns) {
    glob = str_starts(glob, STR("./")) ? str_from(glob, 2) : glob;
    if (str_has_any(glob, "/") && !str_starts(glob, STR("**/")))
        glob = CONCAT(arena, STR("**/"), glob);
    StrList found = {0};
    if (str_has_any(glob, "(|") || str_starts(glob, STR("!")) || str_starts(glob, STR("**/!")) ||
        !glob_expand_braces(arena, with_single_stars(arena, glob), &found))
        return false;
    EACH (Str, pattern, found) {
        pattern->len -= str_ends(*pattern, STR("/**"));
        if (pattern->len && !str_list_has(*patterns, *pattern))
            PUSH(arena, patterns, *pattern);
    }
    return true;
}

/* `has_default_folder`: docs/adr exists, and so is the collection unless the file names another. */
static void read_places(Translator *t, bool has_default_folder) {
    const json_t *root = t->config->root;
    Str folder = read_text(t, root, "adrDir", has_default_folder ? "docs/adr" : NULL);
    t->folder_line = json_file_line(t->config, member(root, "adrDir"));
    t->source = STR("adrDir");
    set_list(t, "collections", (StrList){&folder, folder.len > 0});

    StrList globs = read_list(t, root, "ignorePatterns", "");
    StrList patterns = {0};
    EACH (const Str, glob, globs)
        if (!glob_translate(t->arena, *glob, &patterns))
            note(t, "ignore pattern", *glob);
    t->source = STR("ignorePatterns");
    set_list(t, "exclude", patterns);
}

bool madr_lint_governs(const Workspace *workspace, Str config) {
    if (config.len)
        return str_is(path_name(config), MADR_LINT_CONFIG);
    return workspace_has(workspace, STR(MADR_LINT_CONFIG)) &&
           !workspace_has(workspace, STR(CONFIG_NAME));
}

bool madr_lint_read_settings(const Workspace *workspace, Str config, const Profile *profile,
                             Settings *settings, Translation *translation, Error *error) {
    Arena *arena = workspace->arena;
    Str name = config.len ? config : workspace_show(workspace, arena, STR(MADR_LINT_CONFIG));
    JsonFile json = {name};
    if (!workspace_read_config(workspace, name, &json.text, error) ||
        !json_file_parse(&json, 0, error))
        return false;
    Translator translator = {arena, &json, translation, error};
    read_places(&translator, workspace_has(workspace, STR("docs/adr")));
    read_rules(&translator);
    json_decref(json.root);
    if (translator.failed ||
        !config_parse(arena, name, suggestions_write(arena, translation->settings), profile,
                      settings, error))
        return false;
    settings->from_madr_lint = true;
    EACH (ListedName, folder, settings->collections)
        folder->line = translator.folder_line;
    EACH (ListedName, rule, settings->rules)
        rule->line = translator.rules_line;
    return true;
}

Str madr_lint_script(const Workspace *workspace) {
    static const char *const STEMS[] = {".madrlintrc", "madr-lint.config"};
    static const char *const ENDINGS[] = {"ts", "mts", "js", "mjs", "cjs"};
    EACH_IN (const char *const, stem, STEMS) {
        EACH_IN (const char *const, ending, ENDINGS) {
            Str name = str_format(workspace->arena, "%s.%s", *stem, *ending);
            if (workspace_has(workspace, name))
                return name;
        }
    }
    return (Str){0};
}
