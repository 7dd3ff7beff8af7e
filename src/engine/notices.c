/* What the user should hear beside the findings: notices, and what the summary says. */
#include "base/path.h"
#include "discovery/discovery.h"
#include "engine/session.h"
#include "patch/writer.h"
#include "snapshot/snapshot.h"
#include "style/style.h"
#include "yaml/toml.h"

enum { NAMED_PATHS = 4 };

void session_notice(Session *session, Str text) {
    if (str_list_has(session->result.notices, text))
        return;
    PUSH(&session->arena, &session->result.notices, str_copy(&session->arena, text));
    if (session->listener.notice)
        session->listener.notice(session->listener.context, text);
}

PRINTF_LIKE(2, 3) static void notice(Session *session, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    session_notice(session, str_vformat(&session->arena, format, arguments));
    va_end(arguments);
}

/* "a, b, c, d and 3 more" */
static const char *some_of(Arena *arena, StrList paths) {
    size_t more = paths.count > NAMED_PATHS ? paths.count - NAMED_PATHS : 0;
    Str named = str_join(arena, (StrList){paths.items, paths.count - more}, ", ");
    return str_c(arena, more ? str_format(arena, "%.*s and %zu more", FMT(named), more) : named);
}

void notices_about_madr_lint(Session *session, const Project *project) {
    EACH (const Str, note, project->madr_lint.notes)
        session_notice(session, *note);
    Str script = project->settings->file.len ? (Str){0} : madr_lint_script(project->workspace);
    if (script.len)
        notice(session,
               "%.*s is a script, so it was not read; write it as " MADR_LINT_CONFIG
               ", or put its settings in " CONFIG_NAME,
               FMT(workspace_show(project->workspace, &session->arena, script)));
}

void notices_before_reading(Session *session, const Project *project) {
    const Workspace *workspace = project->workspace;
    if (recovery_is_pending(workspace->root))
        notice(session, "an interrupted write is pending; `adrfix --write` will finish it");
    notices_about_madr_lint(session, project);
    if (workspace->empty_paths.count && !project->rules.seeks_ids)
        notice(session, "found no record to check in %s",
               some_of(&session->arena, workspace->empty_paths));
}

static const char *shown(Session *session, const Project *project, Str path) {
    return str_c(&session->arena, workspace_show(project->workspace, &session->arena, path));
}

static const char *some_shown(Session *session, const Project *project, StrList paths) {
    StrList names = {0};
    EACH (const Str, path, paths)
        PUSH(&session->arena, &names, str_of(shown(session, project, *path)));
    return some_of(&session->arena, names);
}

/* Else a job would pass on a record that nothing has looked at. */
static void warn_of_nested_roots(Session *session, const Project *project) {
    const Workspace *workspace = project->workspace;
    StrList roots = {0};
    EACH (const GitChange, change, project->git.files) {
        Str path = change->path;
        if (workspace->named.count || change->kind == GIT_DELETED || !name_is_markdown(path) ||
            name_of_path(path).kind == NAME_PLAIN ||
            catalog_collection_around(&workspace->catalog, path))
            continue;
        Str root = workspace_nested_root(workspace, path);
        if (root.len)
            PUSH(&session->arena, &roots, root);
    }
    str_list_sort_unique(&roots);
    if (roots.count)
        notice(session,
               "the changes in %s are not checked, because other settings govern them; name the "
               "folders as PATHs, after `.`",
               some_shown(session, project, roots));
}

/* Whoever wrote the comment believes that the record is protected. */
static void check_suppressions(Session *session, const Project *project, Str path,
                               Suppressions suppressions) {
    bool known = true;
    EACH (const Suppression, suppression, suppressions) {
        size_t index = 0;
        Error error = {0};
        if (suppression->is_past_limit)
            notice(session, "%s has more than %d suppressions, so no rule checks it",
                   shown(session, project, path), MAX_SUPPRESSIONS);
        if (suppression->misspelt.len)
            notice(session,
                   "%s has a comment `%.*s`, which does nothing; adrfix knows `adrfix-disable` "
                   "and `adrfix-disable-next-line`",
                   shown(session, project, path), FMT(suppression->misspelt));
        if (!known || suppression->rule.len == 0 || str_has_any(suppression->rule, "/"))
            continue;
        known = rule_find(suppression->rule, &index, &error);
        if (!known)
            notice(session, "%s silences an %.*s", shown(session, project, path),
                   FMT(error.message));
        error_free(&error);
    }
}

static void warn_of_tool(Session *session, const Project *project, const Tool *tool,
                         StrList gaining) {
    if (!tool->warning)
        return;
    const Request *request = &session->request;
    if (request->rules.migrate)
        notice(session, "%s%s", tool->warning,
               (tool->traits & TOOL_MISREADS_ANY_FRONTMATTER) && !request->ignore_readers
                   ? "; do not migrate while you use it"
                   : "");
    else
        notice(session, "a fix gives %s frontmatter; %s", some_shown(session, project, gaining),
               tool->warning);
}

static void explain_limit(Session *session, const Project *project, const Limited *limited) {
    Str cause = limited->limit.cause;
    if (limited->limit.kind == LIMIT_TOOL)
        notice(session,
               "not migrating, because %.*s; once you no longer use it, remove that or add "
               "--ignore-readers",
               FMT(cause));
    else if (limited->limit.kind == LIMIT_SCRIPT)
        notice(session, "not migrating, because %.*s; once it can cope, add --ignore-readers",
               FMT(cause));
    else if (limited->limit.kind == LIMIT_LIQUID)
        notice(session,
               "not migrating %s, because %.*s; put those marks between `{%% raw %%}` and "
               "`{%% endraw %%}`, and add --ignore-readers --keep-body",
               some_shown(session, project, limited->paths), FMT(cause));
    else
        notice(session, "the fields stay in the body, because %.*s; --ignore-readers removes them",
               FMT(cause));
}

/* Others may share the file that it leads to. */
static void warn_of_linked_template(Session *session, const Project *project, Str collection) {
    Str path = template_for(&session->arena, project->workspace, collection);
    if (path.len &&
        file_info(path_join(&session->arena, project->workspace->root, path)).kind == FILE_LINK)
        notice(session,
               "the template %s is left as it is, because it is a symbolic link; new records will "
               "have its form until you change it",
               shown(session, project, path));
}

/* A plain repair, too, may give a record its first frontmatter. */
static void warn_of_frontmatter(Session *session, const RootPlan *root_plan) {
    const Project *project = &root_plan->project;
    Arena scratch = {0};
    size_t collections = project->workspace->catalog.collections.count;
    StrList *gaining = NEW_ARRAY(&scratch, StrList, collections);
    EACH (const FileId, file, root_plan->plan.changed) {
        const Record *record = project->records[*file];
        if (*file < project_count(project) && !record->document.frontmatter.exists &&
            root_plan->plan.transaction.records[*file]->document.frontmatter.exists)
            PUSH(&scratch, &gaining[record->identity->collection], record->identity->path);
    }
    Snapshot snapshot = {0};
    for (size_t i = 0; i < collections; i++) {
        if (gaining[i].count == 0)
            continue;
        snapshot =
            snapshot.cache ? snapshot : project_snapshot(project, &scratch, project->records);
        Str folder = snapshot.catalog->collections.items[i];
        if (is_majority(style_share(&snapshot.styles[i], PRACTICE_ADR_TOOLS_SHAPE)))
            warn_of_tool(session, project, TOOL_KNOWN_BY_SHAPE, gaining[i]);
        ToolUses uses = tools_reading(project->workspace, &scratch, folder, ANY_TRAIT);
        EACH (const ToolUse *const, use, uses)
            warn_of_tool(session, project, (*use)->tool, gaining[i]);
        if (session->request.rules.migrate)
            warn_of_linked_template(session, project, folder);
    }
    arena_free(&scratch);
}

static void remark_on_other_markup(Session *session, const Workspace *workspace) {
    size_t count = workspace->other_markup.count;
    size_t restructured = 0;
    EACH (const Str, path, workspace->other_markup)
        restructured += str_among(str_from(*path, name_bare(*path).len), ".rst");
    if (count)
        PUSH(&session->arena, &session->result.remarks,
             str_format(&session->arena, "Not read: %zu record%s in %s.", count,
                        count == 1 ? "" : "s",
                        restructured == 0       ? "AsciiDoc"
                        : restructured == count ? "reStructuredText"
                                                : "AsciiDoc and reStructuredText"));
}

static void remark_on_the_unchecked(Session *session, const RootPlan *root_plan) {
    const Project *project = &root_plan->project;
    if (!project_asks_about_folders(project))
        return;
    remark_on_other_markup(session, project->workspace);
    Map reported = {.arena = &session->arena}; /* a finding says more of these */
    EACH (Diagnostic *const, diagnostic, root_plan->plan.as_is)
        if ((*diagnostic)->rule == &rule_unnumbered_record)
            map_add(&reported, project_file(project, (*diagnostic)->file)->path);
    StrList passed_over = discovery_passed_over(project->workspace, project->settings);
    StrList files = {0};
    EACH (const Str, path, passed_over)
        if (!map_get(&reported, *path))
            PUSH(&session->arena, &files, *path);
    if (files.count)
        PUSH(&session->arena, &session->result.remarks,
             str_format(&session->arena,
                        "Not checked, since the name or the folder does not show a record: %s.",
                        some_shown(session, project, files)));
}

/* A collection that keeps every status in the body, or has adr-tools' shape, has chosen that. */
static bool is_left_behind(const RootPlan *root_plan, const Record *record) {
    const Snapshot *snapshot = &root_plan->plan.transaction.snapshot;
    const StatedStatus *status = record_stated_status(record);
    if (!status || statement_is_key(status->statement) ||
        !share_with(snapshot, record, PRACTICE_STATUS_KEY).yes ||
        is_majority(share_with(snapshot, record, PRACTICE_ADR_TOOLS_SHAPE)))
        return false;
    Arena scratch = {0};
    Check check = diagnose_start(&root_plan->project, &scratch, snapshot, root_plan->plan.refusals);
    bool would_move = check_would_migrate(&check, record);
    arena_free(&scratch);
    return would_move;
}

/* A profile that nobody chose matters if it is not the default, or has a record reworded. */
static bool profile_matters(const RootPlan *root_plan) {
    const Settings *settings = root_plan->project.settings;
    bool matters = !settings->detected || settings->convention.profile != PROFILE_MADR ||
                   settings->convention.status_case != convention_of(PROFILE_MADR).status_case;
    EACH (Diagnostic *const, found, root_plan->plan.as_is)
        matters |= (*found)->in_scope && (*found)->fix.count && (*found)->replaced.old_words.len;
    return matters;
}

static void remark_on_own_words(Session *session, const Project *project) {
    Arena *arena = &session->arena;
    StrList collections = project->workspace->catalog.collections;
    for (size_t i = 0; i < collections.count; i++) {
        StrList all = project->own_settings[i]->statuses;
        StrList learnt = {0};
        EACH (const Str, word, all)
            if (!str_list_has(project->settings->statuses, *word))
                PUSH(arena, &learnt, *word);
        Str words = str_join(arena, learnt, "` or `");
        Str folder = workspace_show(project->workspace, arena, collections.items[i]);
        if (words.len)
            PUSH(arena, &session->result.remarks,
                 str_format(arena,
                            "In %.*s, the status `%.*s` is taken for the collection's own, since "
                            "three or more records share it, or its README or template defines it.",
                            FMT(folder), FMT(words)));
    }
}

/* In place of a finding for each record. */
static void note_toml(Session *session, const Project *project, const Snapshot *snapshot) {
    for (FileId file = 0; file < snapshot->count; file++) {
        const Record *record = snapshot->records[file];
        if (snapshot_selects(snapshot, file) && opens_with_toml(record->document.text) &&
            habit_of(snapshot, record, PRACTICE_TOML).way == WAY_YES)
            notice(session,
                   "the records in %s have TOML frontmatter, and adrfix reads only YAML, so it "
                   "neither checks their metadata nor edits them",
                   shown(session, project,
                         snapshot->catalog->collections.items[record->identity->collection]));
    }
}

static void summarise(Session *session, const RootPlan *root_plan) {
    Result *result = &session->result;
    const Project *project = &root_plan->project;
    const Snapshot *repaired = &root_plan->plan.transaction.snapshot;
    Coverage coverage = {project->workspace, project->settings, project->detection.reason,
                         project->git.base, .names_profile = profile_matters(root_plan)};
    if (project->held.reader)
        coverage.detection = str_format(&session->arena, "as `adrfix init` would set it, for %s",
                                        shown(session, project, project->held.reader->path));
    result->migrates = session->request.rules.migrate;
    result->keeps_body = session->request.keep_body;
    remark_on_own_words(session, project);
    for (FileId file = 0; file < project_count(project); file++) {
        if (!snapshot_selects(repaired, file))
            continue;
        coverage.selected++;
        result->migratable +=
            !result->migrates && is_left_behind(root_plan, repaired->records[file]);
    }
    PUSH(&session->arena, &result->coverage, coverage);
    EACH (Diagnostic *const, diagnostic, root_plan->plan.as_is)
        result->set_aside += (*diagnostic)->set_aside;
    result->changed_files += root_plan->plan.changed.count;
    result->kept.records += root_plan->plan.tally.records;
    for (StayReason reason = 0; reason < STAYS_REASONS; reason++)
        result->kept.by_reason[reason] += root_plan->plan.tally.by_reason[reason];
}

void notices_after_planning(Session *session, const RootPlan *root_plan) {
    const Project *project = &root_plan->project;
    const Reader *reader = project->held.reader;
    if (reader && reader->is_unread)
        notice(session,
               "%s is outside the sparse checkout and may read the records, so adrfix keeps to "
               "their present wording; `--profile madr` converts anyway",
               shown(session, project, reader->path));
    else if (reader)
        notice(session,
               "%s seems to read the records, and holds `%.*s`, so adrfix keeps to their present "
               "wording; `adrfix init` writes that down, and `--profile madr` converts anyway",
               shown(session, project, reader->path), FMT(project->held.words));
    for (FileId file = 0; file < project_file_count(project); file++) {
        Str path = project_file(project, file)->path;
        if (root_plan->plan.refusals[file] == REFUSED_WRONG)
            notice(session,
                   "%s is left as it is, because its repair failed adrfix's own check; this is a "
                   "bug in adrfix",
                   shown(session, project, path));
        if (!project_file(project, file)->selected)
            continue;
        check_suppressions(session, project, path,
                           snapshot_text(&root_plan->plan.transaction.snapshot, file).suppressions);
        if (file < project_count(project) && project->records[file]->document.has_too_many_fields)
            notice(session, "%s has more than %d fields in its body, so none of them is read",
                   shown(session, project, path), MAX_STATEMENTS);
    }
    remark_on_the_unchecked(session, root_plan);
    note_toml(session, project, &root_plan->plan.transaction.snapshot);
    warn_of_nested_roots(session, project);
    EACH (const Limited, limited, root_plan->plan.tally.limited)
        explain_limit(session, project, limited);
    warn_of_frontmatter(session, root_plan);
    EACH (const Str, text, root_plan->plan.tally.notices)
        session_notice(session, *text);
    summarise(session, root_plan);
}
