#include "engine/baseline_update.h"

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
