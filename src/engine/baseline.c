#include "engine/baseline.h"

#include "base/json_file.h"
#include "base/path.h"
#include "config/madr_lint_names.h"

void allowance_add(Map *allowances, Str name, size_t count) {
    void **slot = map_slot(allowances, name);
    size_t *total = *slot = *slot ? *slot : NEW(allowances->arena, size_t);
    *total += count;
}

bool allowance_take(const Map *allowances, Map *taken, Str name) {
    const size_t *allowed = map_get(allowances, name);
    if (!allowed)
        return false;
    allowance_add(taken, name, 1);
    return *(const size_t *)map_get(taken, name) <= *allowed;
}

/* Where a file that is gone is now, as far as git knows; else the path itself. */
static Str path_today(Workspace *workspace, Str path) {
    Arena scratch = {0};
    Map seen = {.arena = &scratch}; /* A file may have been renamed back and forth. */
    Str now = path;
    while (now.len && !workspace_has(workspace, now))
        now = map_add(&seen, now) ? renames_next(&workspace_renames(workspace)->forwards, now)
                                  : (Str){0};
    arena_free(&scratch);
    return now.len ? now : path;
}

/* A finding about a name or a number is a new one once that has changed. */
static bool survives_rename(Str rule, Str from, Str to) {
    if (str_is(rule, rule_filename_format.name))
        return str_equal(path_name(from), path_name(to));
    Number old = name_of_path(from).number;
    Number now = name_of_path(to).number;
    return !str_is(rule, rule_duplicate_number.name) ||
           (str_to_number(old.digits) == str_to_number(now.digits) && old.suffix == now.suffix);
}

static Str file_today(Workspace *workspace, Str rule, Str path) {
    Str now = path_today(workspace, path);
    return survives_rename(rule, path, now) ? now : path;
}

static Str madr_lint_name(Arena *arena, Str path, const char *rule, const char *message) {
    return str_format(arena, "%.*s\n%s\n%s", FMT(path), rule, message);
}

static Str our_rule(const char *theirs) {
    EACH (const MadrLintName, name, MADR_LINT_NAMES)
        if (strcmp(theirs, name->theirs) == 0)
            return str_of(name->ours);
    return (Str){0};
}

static bool read_counts(Workspace *workspace, const JsonFile *json, const char *path, json_t *rules,
                        Map *allowances, Error *error) {
    const char *rule = NULL;
    json_t *messages = NULL;
    json_object_foreach(rules, rule, messages) {
        const char *message = NULL;
        json_t *count = NULL;
        if (!json_is_object(messages))
            return json_file_fail(json, messages, error, "expected a count for each message");
        Str file = file_today(workspace, our_rule(rule), str_of(path));
        json_object_foreach(messages, message, count) {
            if (!json_is_integer(count) || json_integer_value(count) < 0)
                return json_file_fail(json, count, error, "expected a count");
            allowance_add(allowances, madr_lint_name(allowances->arena, file, rule, message),
                          (size_t)json_integer_value(count));
        }
    }
    return json_is_object(rules) || json_file_fail(json, rules, error, "expected a file's rules");
}

static bool read_madr_lint_entries(Workspace *workspace, const JsonFile *json, Map *allowances,
                                   Error *error) {
    const json_t *version = json_object_get(json->root, "version");
    if (json_integer_value(version) != 1)
        return json_file_fail(json, version, error, "adrfix reads only `\"version\": 1` of this");
    json_t *entries = json_object_get(json->root, "entries");
    const char *path = NULL;
    json_t *rules = NULL;
    json_object_foreach(entries, path, rules) {
        if (!read_counts(workspace, json, path, rules, allowances, error))
            return false;
    }
    return json_is_object(entries) || json_file_fail(json, entries, error, "expected `entries`");
}

static bool read_madr_lint(Workspace *workspace, Map *allowances, Error *error) {
    FileContent content;
    if (!baseline_file_load(workspace, STR(MADR_LINT_BASELINE), &content, error))
        return false;
    JsonFile json = {workspace_show(workspace, workspace->arena, STR(MADR_LINT_BASELINE)),
                     content.text};
    bool ok =
        !str_is_set(content.text) || (json_file_parse(&json, 0, error) &&
                                      read_madr_lint_entries(workspace, &json, allowances, error));
    json_decref(json.root);
    return ok;
}

bool baseline_read(Workspace *workspace, const Settings *settings, Baseline *baseline,
                   Error *error) {
    Arena *arena = workspace->arena;
    *baseline = (Baseline){.allowances.arena = arena, .of_madr_lint.arena = arena};
    if (!baseline_file_read(workspace, &baseline->file, error))
        return false;
    EACH (Signature, entry, baseline->file.entries) {
        entry->file = file_today(workspace, entry->rule, entry->file);
        entry->record = path_today(workspace, entry->record);
        allowance_add(&baseline->allowances, signature_text(arena, *entry), 1);
    }
    return !settings->from_madr_lint || read_madr_lint(workspace, &baseline->of_madr_lint, error);
}

static bool madr_lint_holds(const Baseline *baseline, Map *taken, Signature signature) {
    EACH (const MadrLintName, name, MADR_LINT_NAMES)
        if (baseline->of_madr_lint.count && str_is(signature.rule, name->ours))
            return allowance_take(
                &baseline->of_madr_lint, taken,
                madr_lint_name(taken->arena, signature.file, name->theirs, name->message));
    return false;
}

void baseline_set_aside(const Baseline *baseline, const FileStore *files,
                        DiagnosticList diagnostics) {
    if (!baseline->holds_all && !baseline->allowances.count && !baseline->of_madr_lint.count)
        return;
    Arena scratch = {0};
    Map taken = {.arena = &scratch};
    EACH (Diagnostic *const, at, diagnostics) {
        Diagnostic *diagnostic = *at;
        Signature signature =
            diagnostic_signature(&scratch, diagnostic, files_get(files, diagnostic->file)->path);
        /* A finding that both files hold uses up an entry in each. */
        bool held = madr_lint_holds(baseline, &taken, signature);
        held |= allowance_take(&baseline->allowances, &taken, signature_text(&scratch, signature));
        diagnostic->set_aside = diagnostic->in_scope && (held || baseline->holds_all);
        diagnostic->in_scope &= !diagnostic->set_aside;
    }
    arena_free(&scratch);
}
