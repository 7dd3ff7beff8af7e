#include "engine/baseline_update.h"

#include "base/utf8.h"

void baseline_add_set_aside(const Project *project, const Plan *plan, SignatureList *entries) {
    Arena *arena = project->workspace->arena;
    Map present = {.arena = arena};
    Map taken = {.arena = arena};
    EACH (const Signature, entry, *entries)
        allowance_add(&present, signature_text(arena, *entry), 1);
    EACH (Diagnostic *const, diagnostic, plan->as_is) {
        Str path = files_get(&project->workspace->files, (*diagnostic)->file)->path;
        Signature entry = diagnostic_signature(arena, *diagnostic, path);
        if ((*diagnostic)->set_aside &&
            !allowance_take(&present, &taken, signature_text(arena, entry)))
            PUSH(arena, entries, entry);
    }
}

/* A value may quote an ID or a file's name, and then takes the edits that its text has had. */
static Str follow_value(Arena *arena, Str value, const FileChange *change) {
    Str old = change->old.text;
    size_t start = value.len ? str_find(old, value) : NOT_FOUND;
    if (start == NOT_FOUND || str_contains(splices_apply(arena, old, change->splices), value))
        return value;
    SpliceList inside = {0};
    EACH (const Splice, splice, change->splices)
        if (splice->span.start >= start && splice->span.end <= start + value.len)
            PUSH(arena, &inside,
                 (Splice){{splice->span.start - start, splice->span.end - start}, splice->text});
    return signature_value(arena, splices_apply(arena, value, inside));
}

static SignatureList follow_entries(Arena *arena, SignatureList entries, FileChangeList changes) {
    Map by_source = {.arena = arena};
    EACH (FileChange, change, changes)
        *map_slot(&by_source, utf8_repair(arena, change_source(change))) = change;
    SignatureList followed = {0};
    EACH (Signature, entry, entries) {
        const FileChange *own = map_get(&by_source, entry->file);
        const FileChange *other = map_get(&by_source, entry->record);
        if (own && own->kind == CHANGE_RENAME && str_is(entry->rule, rule_duplicate_number.name))
            continue; /* It was about the old number. */
        if (own) {
            entry->file = utf8_repair(arena, own->path);
            entry->value = follow_value(arena, entry->value, own);
        }
        if (other)
            entry->record = utf8_repair(arena, other->path);
        PUSH(arena, &followed, *entry);
    }
    return followed;
}

bool baseline_follow(const Workspace *workspace, FileChangeList *changes, Error *error) {
    Arena *arena = workspace->arena;
    FileChangeList others = {0};
    bool renames = false;
    EACH (const FileChange, change, *changes) {
        renames |= change->kind == CHANGE_RENAME;
        if (!str_is(change->path, BASELINE_NAME))
            PUSH(arena, &others, *change);
    }
    if (!renames || !workspace_has(workspace, STR(BASELINE_NAME)))
        return true;
    BaselineFile file;
    if (!baseline_file_read(workspace, &file, error))
        return false;
    baseline_file_change(arena, file.content, follow_entries(arena, file.entries, others), &others);
    *changes = others;
    return true;
}
