#include "engine/baseline.h"

#include "base/buf.h"
#include "base/json_file.h"
#include "base/lines.h"
#include "base/path.h"

enum { FORMAT_VERSION = 1, BASELINE_MAX_MIB = 256, REQUIRED_FIELDS = 2 };

/* In the order in which they are written and sorted. */
static const char *const FIELDS[] = {"file", "rule", "key", "value", "record"};

static Str *field_of(Signature *entry, size_t field) {
    Str *const places[COUNT_OF(FIELDS)] = {&entry->file, &entry->rule, &entry->key, &entry->value,
                                           &entry->record};
    return places[field];
}

bool baseline_file_load(const Workspace *workspace, Str path, FileContent *content, Error *error) {
    *content = (FileContent){0};
    if (!workspace_has(workspace, path))
        return true;
    Arena *arena = workspace->arena;
    size_t limit = (size_t)BASELINE_MAX_MIB * 1024 * 1024;
    Str name = workspace_show(workspace, arena, path);
    if (!file_load(arena, workspace->root, path, limit, content, NULL))
        return error_from_errno(error, "read", name);
    return content->text.len <= limit ||
           error_set(error, ERROR_SETTINGS, "%.*s is larger than the limit of %d MiB", FMT(name),
                     BASELINE_MAX_MIB);
}

static bool read_entry(Arena *arena, const json_t *object, Signature *entry) {
    size_t found = 0;
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++) {
        Str text = json_str(json_object_get(object, FIELDS[i]));
        if (i < REQUIRED_FIELDS && text.len == 0)
            return false;
        found += str_is_set(text);
        *field_of(entry, i) = str_copy(arena, text);
    }
    return found == json_object_size(object);
}

static bool read_entries(Arena *arena, const JsonFile *json, SignatureList *entries, Error *error) {
    const json_t *version = json_object_get(json->root, "version");
    if (json_integer_value(version) != FORMAT_VERSION)
        return json_file_fail(json, version, error,
                              "this adrfix reads only `\"version\": %d`; upgrade it",
                              FORMAT_VERSION);
    const json_t *findings = json_object_get(json->root, "findings");
    if (!json_is_array(findings) || json_object_size(json->root) != 2)
        return json_file_fail(json, findings, error,
                              "expected only `version` and a list of `findings`; mend it");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        PUSH(arena, entries, (Signature){0});
        if (!read_entry(arena, json_array_get(findings, i), &LAST(*entries)))
            return json_file_fail(json, json_array_get(findings, i), error,
                                  "expected the strings `file` and `rule`, and at most `key`, "
                                  "`value` and `record`; mend it");
    }
    return true;
}

bool baseline_file_read(const Workspace *workspace, BaselineFile *file, Error *error) {
    *file = (BaselineFile){0};
    if (!baseline_file_load(workspace, STR(BASELINE_NAME), &file->content, error))
        return false;
    if (!str_is_set(file->content.text))
        return true;
    JsonFile json = {workspace_show(workspace, workspace->arena, STR(BASELINE_NAME)),
                     file->content.text};
    bool ok = (json_file_parse(&json, JSON_REJECT_DUPLICATES, error) ||
               error_reword(error, "%.*s; mend it", FMT(error->message))) &&
              read_entries(workspace->arena, &json, &file->entries, error);
    json_decref(json.root);
    return ok || error_reword(error, "%.*s, or start afresh with `--update-baseline --no-baseline`",
                              FMT(error->message));
}

static int compare_entries(const void *left, const void *right) {
    Signature a = *(const Signature *)left;
    Signature b = *(const Signature *)right;
    int order = 0;
    for (size_t i = 0; i < COUNT_OF(FIELDS) && !order; i++)
        order = str_compare(*field_of(&a, i), *field_of(&b, i));
    return order;
}

static Str render(Arena *arena, SignatureList entries, Str line_break) {
    Buf text = {.arena = arena};
    buf_format(&text, "{%.*s  \"version\": %d,%.*s  \"findings\": [%.*s", FMT(line_break),
               FORMAT_VERSION, FMT(line_break), FMT(line_break));
    EACH (Signature, entry, entries) {
        for (size_t i = 0; i < COUNT_OF(FIELDS); i++)
            if (field_of(entry, i)->len)
                buf_format(&text, "%s\"%s\": %s", i ? ", " : "    {", FIELDS[i],
                           str_chars(json_quote(arena, *field_of(entry, i))));
        buf_format(&text, "}%s%.*s", entry == &LAST(entries) ? "" : ",", FMT(line_break));
    }
    buf_format(&text, "  ]%.*s}%.*s", FMT(line_break), FMT(line_break));
    return buf_str(&text);
}

static Str line_at(Str text, size_t at) {
    return str_slice(text, at, line_next(text, at));
}

/* Both texts are sorted, so an old line stays if it is still to come in the new one. */
static SpliceList changed_lines(Arena *arena, Str old, Str now) {
    Map last_place = {.arena = arena};
    for (size_t at = 0; at < now.len; at = line_next(now, at))
        *map_slot(&last_place, line_at(now, at)) = arena_copy(arena, &at, sizeof at);
    SpliceList splices = {0};
    for (size_t from = 0, to = 0; from < old.len || to < now.len;) {
        Span gone = {from, from};
        for (const size_t *place; gone.end < old.len; gone.end = line_next(old, gone.end))
            if ((place = map_get(&last_place, line_at(old, gone.end))) && *place >= to)
                break;
        Str kept = line_at(old, gone.end);
        Span added = {to, to};
        while (added.end < now.len && !str_equal(line_at(now, added.end), kept))
            added.end = line_next(now, added.end);
        if (gone.end > from || added.end > to)
            PUSH(arena, &splices, (Splice){gone, str_span(now, added)});
        from = gone.end + kept.len;
        to = added.end + kept.len;
    }
    return splices;
}

FileChange baseline_file_with(Arena *arena, FileContent old, SignatureList entries) {
    SORT(entries, compare_entries);
    Str text = render(arena, entries, lines_break_of(old.text));
    return str_is_set(old.text)
               ? (FileChange){STR(BASELINE_NAME), old, changed_lines(arena, old.text, text)}
               : change_create(arena, STR(BASELINE_NAME), text);
}

/* Where a file that is gone is now, as far as git knows; else the path itself. */
static Str path_today(Workspace *workspace, Str path) {
    Arena scratch = {0};
    Map seen = {.arena = &scratch}; /* A file may have been renamed back and forth. */
    Str now = path;
    while (now.len && !workspace_has(workspace, now))
        now = map_add(&seen, now) ? renames_next(workspace_renames(workspace), now).path : (Str){0};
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
    *baseline = (Baseline){.allowances = arena_copy(arena, &(Map){arena}, sizeof(Map)),
                           .is_behind = NEW(arena, bool),
                           .of_madr_lint.arena = arena};
    if (!baseline_file_read(workspace, &baseline->file, error))
        return false;
    EACH (const Signature, entry, baseline->file.entries) {
        *baseline->is_behind |= !workspace_has(workspace, entry->file) ||
                                (entry->record.len && !workspace_has(workspace, entry->record));
        allowance_add(baseline->allowances, signature_text(arena, *entry), 1);
    }
    return !settings->from_madr_lint || read_madr_lint(workspace, &baseline->of_madr_lint, error);
}

Signature baseline_entry_today(Workspace *workspace, Signature entry) {
    entry.file = file_today(workspace, entry.rule, entry.file);
    entry.record = path_today(workspace, entry.record);
    return entry;
}

void baseline_catch_up(const Baseline *baseline, Workspace *workspace) {
    if (!baseline->allowances || !*baseline->is_behind)
        return;
    *baseline->is_behind = false;
    *baseline->allowances = (Map){workspace->arena};
    EACH (Signature, entry, baseline->file.entries) {
        *entry = baseline_entry_today(workspace, *entry);
        allowance_add(baseline->allowances, signature_text(workspace->arena, *entry), 1);
    }
}

static bool madr_lint_holds(const Baseline *baseline, Map *taken, Signature signature) {
    EACH (const MadrLintName, name, MADR_LINT_NAMES)
        if (baseline->of_madr_lint.count && str_is(signature.rule, name->ours))
            return allowance_take(
                &baseline->of_madr_lint, taken,
                madr_lint_name(taken->arena, signature.file, name->theirs, name->message));
    return false;
}

static bool holds(const Baseline *baseline, Map *taken, const Diagnostic *diagnostic, Str path) {
    Arena *arena = taken->arena;
    Signature signature = diagnostic_signature(arena, diagnostic, path);
    /* A finding that both files hold uses up an entry in each. */
    bool held = madr_lint_holds(baseline, taken, signature);
    held |= allowance_take(baseline->allowances, taken, signature_text(arena, signature));
    if (held || !diagnostic->spot.subject.is_set)
        return held;
    /* An earlier release may have been unable to read the value, and have stored all of it. */
    Diagnostic whole = *diagnostic;
    whole.spot.subject = (Subject){0};
    return allowance_take(baseline->allowances, taken,
                          signature_text(arena, diagnostic_signature(arena, &whole, path)));
}

/* Marks those in scope that it holds. False if it lacks one. */
static bool mark_held(const Baseline *baseline, const FileStore *files,
                      DiagnosticList diagnostics) {
    Arena scratch = {0};
    Map taken = {.arena = &scratch};
    bool holds_each = true;
    EACH (Diagnostic *const, at, diagnostics) {
        Diagnostic *diagnostic = *at;
        bool held = holds(baseline, &taken, diagnostic, files_get(files, diagnostic->file)->path);
        diagnostic->set_aside = diagnostic->in_scope && held;
        holds_each &= held || !diagnostic->in_scope;
    }
    arena_free(&scratch);
    return holds_each;
}

void baseline_set_aside(const Baseline *baseline, Workspace *workspace,
                        DiagnosticList diagnostics) {
    if ((baseline->file.entries.count || baseline->of_madr_lint.count) &&
        !mark_held(baseline, &workspace->files, diagnostics) && *baseline->is_behind) {
        baseline_catch_up(baseline, workspace);
        mark_held(baseline, &workspace->files, diagnostics);
    }
    EACH (Diagnostic *const, at, diagnostics) {
        (*at)->set_aside |= (*at)->in_scope && baseline->holds_all;
        (*at)->in_scope &= !(*at)->set_aside;
    }
}

void baseline_add_set_aside(const Workspace *workspace, DiagnosticList diagnostics,
                            SignatureList *entries) {
    Arena *arena = workspace->arena;
    Map present = {.arena = arena};
    Map taken = {.arena = arena};
    EACH (const Signature, entry, *entries)
        allowance_add(&present, signature_text(arena, *entry), 1);
    EACH (Diagnostic *const, diagnostic, diagnostics) {
        Str path = files_get(&workspace->files, (*diagnostic)->file)->path;
        Signature entry = diagnostic_signature(arena, *diagnostic, path);
        if ((*diagnostic)->set_aside &&
            !allowance_take(&present, &taken, signature_text(arena, entry)))
            PUSH(arena, entries, entry);
    }
}
