/* Turns the plans' diagnostics into findings, with places in the files as they are on disk. */
#include "base/lines.h"
#include "engine/session.h"

typedef enum { TEXT_BEFORE, TEXT_AFTER } Time;

typedef struct {
    const Diagnostic *diagnostic;
    size_t order;
    Str fingerprint;
    Span span;
    Time time; /* that it refers to */
    bool planned;
} Entry;

typedef VEC(Entry) EntryList;

/* Those that are about the same thing are numbered, with or without a baseline. */
static EntryList entries_of(const Project *project, Arena *scratch, DiagnosticList diagnostics,
                            Time time) {
    EntryList entries = {NEW_ARRAY(scratch, Entry, diagnostics.count), 0, diagnostics.count};
    Arena *arena = project->workspace->arena;
    Arena counting = {0};
    Map alike = {.arena = &counting};
    EACH (Diagnostic *const, at, diagnostics) {
        if (!(*at)->in_scope && !(*at)->set_aside)
            continue;
        Str path = project_file(project, (*at)->file)->path;
        Str fingerprint = diagnostic_fingerprint(arena, *at, path, 0);
        size_t earlier = allowance_add(&alike, fingerprint, 1) - 1;
        if (earlier)
            fingerprint = diagnostic_fingerprint(arena, *at, path, earlier);
        if ((*at)->in_scope)
            PUSH(scratch, &entries,
                 (Entry){*at, entries.count, fingerprint, (*at)->spot.span, time});
    }
    arena_free(&counting);
    return entries;
}

/* A diagnostic is mended by its own fix, or is gone after the others; unless its rule finds
 * something new in that file, which is then the same fault under another name. */
static void mark_planned(EntryList as_is, EntryList remaining) {
    Arena scratch = {0};
    Map unfixed = {.arena = &scratch};
    Map left = {.arena = &scratch};
    Map novel = {.arena = &scratch};
    Map taken = {.arena = &scratch};
    EACH (const Entry, entry, as_is)
        if (!entry->diagnostic->applied)
            map_add(&unfixed, entry->fingerprint);
    EACH (const Entry, entry, remaining) {
        map_add(&left, entry->fingerprint);
        if (!map_get(&unfixed, entry->fingerprint))
            allowance_add(&novel, diagnostic_kind(&scratch, entry->diagnostic), 1);
    }
    EACH (Entry, entry, as_is)
        entry->planned =
            entry->diagnostic->applied ||
            (!map_get(&left, entry->fingerprint) &&
             !allowance_take(&novel, &taken, diagnostic_kind(&scratch, entry->diagnostic)));
    arena_free(&scratch);
}

/* What a migration takes out of the body needs no repair there. */
static bool is_moot(const Project *project, const Entry *entry) {
    const Diagnostic *diagnostic = entry->diagnostic;
    Stage stage = diagnostic->rule->stage;
    return project->request->rules.migrate && entry->planned && !diagnostic->applied &&
           diagnostic->spot.in_body && (stage == STAGE_REPAIR || stage == STAGE_REPORT);
}

static int compare_places(const void *left, const void *right) {
    const Entry *a = left;
    const Entry *b = right;
    if (a->diagnostic->file != b->diagnostic->file)
        return COMPARE(a->diagnostic->file, b->diagnostic->file);
    if (a->span.start != b->span.start)
        return COMPARE(a->span.start, b->span.start);
    return a->time != b->time ? COMPARE(a->time == TEXT_AFTER, b->time == TEXT_AFTER)
                              : COMPARE(a->order, b->order);
}

static void move_spans(const Plan *plan, EntryList entries, Time time) {
    SORT(entries, compare_places);
    SpliceCursor cursors[2] = {0};
    EACH (Entry, entry, entries) {
        SpliceCursor *cursor = &cursors[entry->time];
        SpliceList splices = plan->transaction.splices[entry->diagnostic->file];
        if (entry->time == time || splices.count == 0)
            continue;
        *cursor = cursor->splices.items == splices.items ? *cursor : (SpliceCursor){splices};
        size_t (*follow)(SpliceCursor *, size_t) =
            time == TEXT_AFTER ? splices_to_new : splices_to_old;
        entry->span.start = follow(cursor, entry->span.start);
        SpliceCursor ahead = *cursor;
        entry->span.end = follow(&ahead, entry->span.end);
    }
    SORT(entries, compare_places);
}

static adrfix_finding describe(const Entry *entry, Position start, Position end) {
    static const adrfix_fix FIXES[] = {[FIX_NONE] = ADRFIX_FIX_NONE,
                                       [FIX_SAFE] = ADRFIX_FIX_SAFE,
                                       [FIX_UNSAFE] = ADRFIX_FIX_UNSAFE};
    const Diagnostic *diagnostic = entry->diagnostic;
    return (adrfix_finding){
        .rule = diagnostic->rule->name,
        .message = str_chars(diagnostic->message),
        .line = start.line,
        .column = start.column,
        .severity = diagnostic->level == LEVEL_ERROR ? ADRFIX_ERROR : ADRFIX_WARNING,
        .fix = entry->planned && diagnostic->safety == FIX_NONE ? ADRFIX_FIX_SAFE
                                                                : FIXES[diagnostic->safety],
        .planned = entry->planned,
        .end_line = end.line,
        .end_column = end.column,
        .fingerprint = str_chars(entry->fingerprint)};
}

/* With places in the text of that time. */
static void list(const RootPlan *root_plan, EntryList entries, Time time, FindingList *findings) {
    const Workspace *workspace = root_plan->project.workspace;
    Arena *arena = workspace->arena;
    move_spans(&root_plan->plan, entries, time);
    if (findings->count == 0)
        *findings = (FindingList){NEW_ARRAY(arena, Finding, entries.count), 0, entries.count};
    Position start = {0};
    const char *path = NULL;
    const Str *text = NULL;
    EACH (const Entry, entry, entries) {
        FileId id = entry->diagnostic->file;
        if (!text || entry[-1].diagnostic->file != id) {
            const File *file = files_get(&workspace->files, id);
            Str after = snapshot_text(&root_plan->plan.transaction.snapshot, id).text;
            text =
                time == TEXT_AFTER ? arena_copy(arena, &after, sizeof after) : &file->content.text;
            start = (Position){0};
            path = str_c(arena, workspace_show(workspace, arena, file->path));
        }
        start = position_at(*text, entry->span.start, start);
        Finding finding = {describe(entry, start, position_at(*text, entry->span.end, start)),
                           entry->diagnostic, workspace, text, entry->span};
        finding.shown.path = path;
        finding.shown.fixed = entry->planned && time == TEXT_AFTER;
        PUSH(arena, findings, finding);
    }
}

static void add_findings(Result *result, const RootPlan *root_plan) {
    const Project *project = &root_plan->project;
    Arena scratch = {0};
    EntryList as_is = entries_of(project, &scratch, root_plan->plan.as_is, TEXT_BEFORE);
    /* Where nothing was fixed, the first check was also the last. */
    if (root_plan->plan.as_is.items == root_plan->plan.remaining.items) {
        Time time = result->written ? TEXT_AFTER : TEXT_BEFORE;
        bool is_first = result->findings.count == 0 && result->remaining.count == 0;
        list(root_plan, as_is, time, &result->findings);
        if (is_first) /* They are borrowed. */
            result->remaining = (FindingList){result->findings.items, result->findings.count};
        else
            list(root_plan, as_is, time, &result->remaining);
        arena_free(&scratch);
        return;
    }
    EntryList remaining = entries_of(project, &scratch, root_plan->plan.remaining, TEXT_AFTER);
    mark_planned(as_is, remaining);

    EntryList shown = {as_is.items, 0, as_is.count};
    bool *migrated = NEW_ARRAY(&scratch, bool, project_file_count(project));
    EACH (const Entry, entry, as_is) {
        migrated[entry->diagnostic->file] |=
            entry->planned && entry->diagnostic->rule->stage == STAGE_MIGRATION;
        if (!is_moot(project, entry) && (entry->planned || !result->written))
            shown.items[shown.count++] = *entry;
    }
    for (FileId file = 0; file < project_count(project); file++)
        result->migrated += migrated[file];
    EACH (const Entry, entry, remaining)
        if (result->written)
            PUSH(&scratch, &shown, *entry);
    Time time = result->written ? TEXT_AFTER : TEXT_BEFORE;
    list(root_plan, shown, time, &result->findings);
    list(root_plan, remaining, time, &result->remaining);
    arena_free(&scratch);
}

void session_list_findings(Session *session) {
    Result *result = &session->result;
    result->written = session->state == SESSION_WRITTEN;
    /* A program may still hold a finding from before the write, and look there for `fixed`. */
    EACH (Finding, finding, result->findings)
        finding->shown.fixed = finding->shown.planned;
    result->findings = result->remaining = (FindingList){0};
    result->migrated = 0;
    session->edits = NULL;
    EACH (RootPlan, root_plan, session->roots) {
        root_plan->findings.start = result->findings.count;
        add_findings(result, root_plan);
        root_plan->findings.end = result->findings.count;
    }
}

Counts findings_count(FindingList findings) {
    Counts counts = {0};
    EACH (const Finding, finding, findings) {
        const adrfix_finding *shown = &finding->shown;
        counts.errors += !shown->fixed && shown->severity == ADRFIX_ERROR;
        counts.warnings += !shown->fixed && shown->severity == ADRFIX_WARNING;
        counts.planned += shown->planned;
        counts.unsafe += !shown->planned && shown->fix == ADRFIX_FIX_UNSAFE;
    }
    return counts;
}

Str finding_path(const Finding *finding) {
    return files_get(&finding->workspace->files, finding->diagnostic->file)->path;
}

Str file_label(const Workspace *workspace, FileId file) {
    return file < workspace->catalog.record_count ? workspace->catalog.identities.items[file].id
                                                  : files_get(&workspace->files, file)->path;
}

Str finding_id(const Finding *finding) {
    return file_label(finding->workspace, finding->diagnostic->file);
}
