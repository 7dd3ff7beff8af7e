/* Findings that were set aside stay so under the new names. */
#include "base/utf8.h"
#include "commands/renumber.h"
#include "engine/baseline.h"

static Str edited(Arena *arena, const FileChange *change, Span span) {
    SpliceList within = {0};
    EACH (const Splice, splice, change->splices)
        if (splice->span.start >= span.start && splice->span.end <= span.end)
            PUSH(arena, &within,
                 (Splice){{splice->span.start - span.start, splice->span.end - span.start},
                          splice->text});
    return splices_apply(arena, str_span(change->old.text, span), within);
}

/* What a finding is about may hold the number. It follows if it changes alike wherever it stands.
 */
static Str value_afterwards(Arena *arena, const FileChange *change, Str value) {
    Str text = change->old.text;
    Str after = {0};
    size_t found = 0;
    for (size_t at = 0; value.len && (found = str_find(str_from(text, at), value)) != NOT_FOUND;) {
        at += found + value.len;
        Str here = edited(arena, change, (Span){at - value.len, at});
        if (str_is_set(after) && !str_equal(after, here))
            return value;
        after = here;
    }
    return str_is_set(after) ? after : value;
}

bool renumber_baseline(Renumbering *renumbering) {
    Arena *arena = renumbering->arena;
    BaselineFile file;
    if (!baseline_file_read(renumbering->workspace, &file, renumbering->error))
        return false;
    Map changes = {.arena = arena};
    EACH (FileChange, change, renumbering->command->output.changes)
        *map_slot(&changes, utf8_repair(arena, change_source(change))) = change;
    SignatureList entries = {0};
    bool differs = false;
    EACH (const Signature, old, file.entries) {
        Signature entry = *old;
        const FileChange *change = map_get(&changes, old->file);
        entry.file = renumber_path(renumbering, old->file);
        entry.record = renumber_path(renumbering, old->record);
        entry.value = change ? value_afterwards(arena, change, old->value) : old->value;
        bool has_moved = !str_equal(entry.file, old->file) || !str_equal(entry.record, old->record);
        differs |= has_moved || !str_equal(entry.value, old->value);
        if (!has_moved || !str_is(entry.rule, "duplicate-number"))
            PUSH(arena, &entries, entry);
    }
    if (differs)
        baseline_file_change(arena, file.content, entries, &renumbering->command->output.changes);
    return true;
}
