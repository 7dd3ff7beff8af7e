#include "engine/findings.h"

#include "base/lines.h"

typedef enum { TEXT_BEFORE, TEXT_AFTER } Time;

typedef struct {
    const Diagnostic *diagnostic;
    Time time; /* that its span refers to */
    size_t order;
    uint64_t fingerprint;
    Span span;
    bool planned;
    bool has_twin; /* the other check found the same */
} Entry;

typedef VEC(Entry) EntryList;

typedef struct {
    const Project *project;
    const Plan *plan;
    Arena *arena;
    Arena scratch;
} Lister;

static int compare_fingerprints(const void *left, const void *right) {
    const Entry *a = left;
    const Entry *b = right;
    if (a->diagnostic->file != b->diagnostic->file)
        return COMPARE(a->diagnostic->file, b->diagnostic->file);
    if (a->diagnostic->rule != b->diagnostic->rule)
        return strcmp(a->diagnostic->rule->name, b->diagnostic->rule->name);
    return COMPARE(a->fingerprint, b->fingerprint);
}

static int compare_subjects(const void *left, const void *right) {
    int order = compare_fingerprints(left, right);
    return order ? order : COMPARE(((const Entry *)left)->order, ((const Entry *)right)->order);
}

/* Sorted by file and rule. Those that are about the same thing are numbered, with or without
 * a baseline. */
static EntryList entries_of(Lister *lister, DiagnosticList diagnostics, Time time) {
    EntryList entries = {arena_alloc(&lister->scratch, diagnostics.count * sizeof(Entry)), 0,
                         diagnostics.count};
    EACH (Diagnostic *const, diagnostic, diagnostics) {
        Str path = files_get(&lister->project->workspace->files, (*diagnostic)->file)->path;
        if ((*diagnostic)->in_scope || (*diagnostic)->set_aside)
            PUSH(&lister->scratch, &entries,
                 (Entry){*diagnostic, time, entries.count,
                         diagnostic_fingerprint(*diagnostic, path)});
    }
    SORT(entries, compare_subjects);
    for (size_t first = 0, i = 1; i < entries.count; i++) {
        first = compare_fingerprints(&entries.items[first], &entries.items[i]) ? i : first;
        entries.items[i].fingerprint += i - first;
    }
    EntryList in_scope = {entries.items, 0, entries.count};
    EACH (const Entry, entry, entries)
        if (entry->diagnostic->in_scope)
            in_scope.items[in_scope.count++] = *entry;
    return in_scope;
}

static bool shares_file_and_rule(const Entry *a, const Entry *b) {
    return a->diagnostic->file == b->diagnostic->file && a->diagnostic->rule == b->diagnostic->rule;
}

/* A diagnostic is mended by its own fix, or is gone after the others; unless its rule finds
 * something new in that file, which is then the same fault under another name. */
static void mark_planned(EntryList as_is, EntryList remaining) {
    EACH (Entry, entry, as_is) {
        Entry *twin = remaining.count ? bsearch(entry, remaining.items, remaining.count,
                                                sizeof *entry, compare_fingerprints)
                                      : NULL;
        entry->has_twin = twin && !entry->diagnostic->applied;
        if (entry->has_twin)
            twin->has_twin = true;
    }
    size_t next = 0;
    EACH (Entry, entry, as_is) {
        entry->planned = entry->diagnostic->applied;
        if (entry->planned || entry->has_twin)
            continue;
        while (next < remaining.count &&
               (remaining.items[next].has_twin ||
                (!shares_file_and_rule(&remaining.items[next], entry) &&
                 compare_fingerprints(&remaining.items[next], entry) < 0)))
            next++;
        entry->planned =
            next == remaining.count || !shares_file_and_rule(&remaining.items[next], entry);
        next += !entry->planned;
    }
}

/* What a migration takes out of the body needs no repair there. */
static bool is_moot(const Lister *lister, const Entry *entry) {
    const Diagnostic *diagnostic = entry->diagnostic;
    Stage stage = diagnostic->rule->stage;
    return lister->project->request->rules.migrate && entry->planned && !diagnostic->applied &&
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
    EACH (Entry, entry, entries)
        entry->span = entry->diagnostic->spot.span;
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

static adrfix_finding describe(const Lister *lister, const Entry *entry, Position start,
                               Position end) {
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
        .fingerprint = str_chars(
            str_format(lister->arena, "%016llx", (unsigned long long)entry->fingerprint))};
}

/* With places in the text of that time. */
static void list(const Lister *lister, EntryList entries, Time time, FindingList *findings) {
    const Workspace *workspace = lister->project->workspace;
    move_spans(lister->plan, entries, time);
    if (findings->count == 0)
        *findings = (FindingList){arena_alloc(lister->arena, entries.count * sizeof(Finding)), 0,
                                  entries.count};
    Position start = {0};
    const char *path = NULL;
    const Str *kept = NULL;
    EACH (const Entry, entry, entries) {
        FileId id = entry->diagnostic->file;
        const File *file = files_get(&workspace->files, id);
        Str text = time == TEXT_AFTER ? snapshot_text(&lister->plan->transaction.snapshot, id).text
                                      : file->content.text;
        if (entry == entries.items || entry[-1].diagnostic->file != id) {
            start = (Position){0};
            kept = arena_copy(lister->arena, &text, sizeof text);
            path = str_c(lister->arena, workspace_show(workspace, lister->arena, file->path));
        }
        start = position_at(text, entry->span.start, start);
        Finding finding = {
            describe(lister, entry, start, position_at(text, entry->span.end, start)),
            entry->diagnostic, workspace, kept, entry->span};
        finding.shown.path = path;
        finding.shown.fixed = entry->planned && time == TEXT_AFTER;
        PUSH(lister->arena, findings, finding);
    }
}

void findings_add(Result *result, const Project *project, const Plan *plan) {
    Lister lister = {project, plan, project->workspace->arena};
    EntryList as_is = entries_of(&lister, plan->as_is, TEXT_BEFORE);
    EntryList remaining = entries_of(&lister, plan->remaining, TEXT_AFTER);
    mark_planned(as_is, remaining);

    EntryList shown = {as_is.items, 0, as_is.count};
    EACH (const Entry, entry, as_is)
        if (!is_moot(&lister, entry) && (entry->planned || !result->written))
            shown.items[shown.count++] = *entry;
    EACH (const Entry, entry, remaining)
        if (result->written)
            PUSH(&lister.scratch, &shown, *entry);
    Time time = result->written ? TEXT_AFTER : TEXT_BEFORE;
    list(&lister, shown, time, &result->findings);
    list(&lister, remaining, time, &result->remaining);
    arena_free(&lister.scratch);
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
