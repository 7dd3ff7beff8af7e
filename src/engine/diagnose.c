/* The check. */
#include "engine/plan.h"
#include "repo/protection.h"

Check diagnose_start(const Project *project, Arena *arena, const Snapshot *snapshot,
                     const Refusal *refusals) {
    return (Check){arena,
                   snapshot,
                   project->settings,
                   &snapshot->graph,
                   refusals,
                   .baselined = project->baseline.holds_all ? NULL : project->baseline.allowances,
                   .asked_for = project->rules.asked_for,
                   .migrates = project->request->rules.migrate,
                   .keep_body = project->request->keep_body};
}

/* The first reader that may depend on the words that the diagnostic's fix would replace. */
static HeldWords find_reader(const Project *project, const Diagnostic *diagnostic) {
    Str words[] = {diagnostic->replaced.old_words, diagnostic->replaced.label};
    EACH_IN (const Str, held, words) {
        const Reader *reader =
            diagnostic->fix.count ? readers_holding(project->cache.readers, *held) : NULL;
        if (reader)
            return (HeldWords){reader, *held};
    }
    return (HeldWords){0};
}

HeldWords diagnose_held_words(const Project *project, const Check *check) {
    if (!project->settings->detected || project->minds_readers || project->request->ignore_readers)
        return (HeldWords){0};
    HeldWords of_references = {0};
    EACH (Diagnostic *const, diagnostic, check->diagnostics) {
        HeldWords held = find_reader(project, *diagnostic);
        if (held.reader && !(*diagnostic)->replaced.is_reference_style)
            return held;
        of_references = of_references.reader ? of_references : held;
    }
    /* Where most references are IDs, a reader takes IDs, and the others are slips. */
    if (of_references.reader && style_references(style_of_all(check->snapshot)) != REFER_BY_ID)
        return of_references;
    return (HeldWords){0};
}

static void mind_readers(const Project *project, Check *check, Diagnostic *diagnostic) {
    HeldWords held = find_reader(project, diagnostic);
    if (!held.reader || diagnostic->replaced.is_reference_style)
        return;
    Str path = workspace_show(project->workspace, check->arena, held.reader->path);
    diagnostic->in_doubt = true;
    diagnostic->message = str_format(check->arena, "%.*s (%.*s may depend on `%.*s`)",
                                     FMT(diagnostic->message), FMT(path), FMT(held.words));
}

/* Only the files that a fix would touch are asked about. `reasons` keeps the answers, by path. */
static void mind_protection(Check *check, Protection *protection, Map *reasons,
                            Diagnostic *diagnostic) {
    EACH (const Operation, operation, diagnostic->fix) {
        const File *file = snapshot_file(check->snapshot, operation->file);
        void **slot = map_slot(reasons, file->path);
        if (!*slot) {
            Str answer = str_of(protection_reason(protection, file->real_path, file->content.text));
            if (!answer.len && path_is_unproven(check->snapshot->cache->workspace, file->path))
                answer = STR("may not be the team's own; if it is, list its folder under "
                             "`collections`, or name that as a PATH");
            *slot = arena_copy(reasons->arena, &answer, sizeof answer);
        }
        Str reason = *(const Str *)*slot;
        if (!reason.len && operation->edit.kind == EDIT_REPLACE_TEXT &&
            protection_covers_block(protection, file->path,
                                    snapshot_text(check->snapshot, operation->file).text,
                                    operation->edit.span.start))
            reason = STR("says that this part is generated");
        if (reason.len == 0 || diagnostic->in_doubt)
            continue;
        Str name =
            operation->file == diagnostic->file
                ? STR("this file")
                : workspace_show(check->snapshot->cache->workspace, check->arena, file->path);
        diagnostic->in_doubt = true;
        diagnostic->message =
            CONCAT(check->arena, diagnostic->message, STR(" ("), name, STR(" "), reason, STR(")"));
    }
}

static void apply_settings(const Project *project, Check *check, Diagnostic *diagnostic) {
    size_t rule = rule_index(diagnostic->rule);
    if (project->minds_readers)
        mind_readers(project, check, diagnostic);
    diagnostic->level = diagnostic->is_hint ? LEVEL_WARN : project->rules.levels[rule];
    if (diagnostic->fix.count == 0)
        diagnostic->safety = FIX_NONE;
    else if (diagnostic->in_doubt)
        diagnostic->safety = FIX_UNSAFE;
    else if (project->rules.always_safe[rule])
        diagnostic->safety = FIX_SAFE;
}

static void check_each_file(Check *check) {
    const Snapshot *snapshot = check->snapshot;
    for (FileId file = 0; file < snapshot->file_count + snapshot->plain_files.count; file++) {
        if (snapshot->count == 0 || !snapshot_selects(snapshot, file))
            continue;
        Arena scratch = {0};
        FileText now = snapshot_text(snapshot, file);
        check->rule->check_file(check, file,
                                text_file_make(names_for(snapshot), &scratch,
                                               snapshot_file(snapshot, file)->path, now.text,
                                               file < snapshot->count ? now.record : NULL));
        arena_free(&scratch);
    }
}

void diagnose_stage(const Project *project, Check *check, Stage stage) {
    const Rule *rules[RULE_COUNT];
    size_t count = 0;
    for (size_t i = 0; i < RULE_COUNT; i++)
        if (RULES[i]->stage == stage && project->rules.levels[i] != LEVEL_OFF)
            rules[count++] = RULES[i];
    size_t first = check->diagnostics.count;

    /* Record by record, so that each is fetched into the cache once. */
    for (size_t file = 0; count && file < check->snapshot->count; file++) {
        const Record *record = check->snapshot->records[file];
        if (!check_heeds(check, file) || record_is_broken(record))
            continue;
        for (size_t i = 0; i < count; i++) {
            check->rule = rules[i];
            if (rules[i]->check)
                rules[i]->check(check, record);
        }
    }
    for (size_t i = 0; i < count; i++) {
        check->rule = rules[i];
        if (rules[i]->check_all)
            rules[i]->check_all(check);
        if (rules[i]->check_file)
            check_each_file(check);
    }
    if (check->diagnostics.count == first)
        return;
    DiagnosticList found = {check->diagnostics.items + first, check->diagnostics.count - first};
    Arena scratch = {0};
    Protection protection = protection_make(&scratch, project->workspace);
    Map reasons = {.arena = &scratch};
    EACH (Diagnostic *const, diagnostic, found) {
        mind_protection(check, &protection, &reasons, *diagnostic);
        apply_settings(project, check, *diagnostic);
    }
    arena_free(&scratch);
    baseline_set_aside(&project->baseline, project->workspace, found);
}

Check diagnose(const Project *project, Arena *arena, const Snapshot *snapshot, const bool *heeded) {
    Check check = diagnose_start(project, arena, snapshot, NULL);
    check.heeded = heeded;
    EACH_IN (const Stage, stage, STAGES)
        diagnose_stage(project, &check, *stage);
    return check;
}
