#include "engine/choose.h"

/* Edits of one sort can share a key: thirty additions to a list take one pass. */
typedef enum { CLAIM_ALONE, CLAIM_TO_ADD, CLAIM_TO_REMOVE } Sharing;

typedef struct {
    Str key;
    const Statement *statement;
    Sharing sharing;
} Claim;

typedef VEC(Claim) ClaimList;

static Claim claim_of(const Edit *edit) {
    Claim claim = {.statement = edit->statement};
    if (!edit->statement || edit->kind == EDIT_RENAME)
        claim.key = str_of(edit->key);
    if (edit->kind == EDIT_REPLACE_TEXT) /* Each has a span to itself. */
        return (Claim){STR("text"), .sharing = CLAIM_TO_ADD};
    if (edit->kind == EDIT_ADD_ITEM || edit->kind == EDIT_SET_ITEM || edit->kind == EDIT_ADD_LINK)
        claim.sharing = CLAIM_TO_ADD;
    else if (edit->kind == EDIT_REMOVE_ITEM)
        claim.sharing = CLAIM_TO_REMOVE;
    return claim;
}

static const Claim *find_rival(ClaimList claims, Claim claim) {
    EACH (const Claim, held, claims)
        if ((claim.statement && claim.statement == held->statement) ||
            (claim.key.len && str_equal(claim.key, held->key)))
            return held;
    return NULL;
}

static bool collides(const ClaimList *claims, const Diagnostic *diagnostic) {
    EACH (const Operation, operation, diagnostic->fix) {
        Claim claim = claim_of(&operation->edit);
        const Claim *rival = find_rival(claims[operation->file], claim);
        if (rival && (claim.sharing == CLAIM_ALONE || claim.sharing != rival->sharing))
            return true;
    }
    return false;
}

static bool is_allowed(const Project *project, const Diagnostic *diagnostic) {
    EACH (const Operation, operation, diagnostic->fix)
        if (project->request->edits_only_buffers &&
            !files_buffer_of(&project->workspace->files, operation->file))
            return false;
    return diagnostic->safety == FIX_SAFE ||
           (diagnostic->safety == FIX_UNSAFE && project->request->unsafe_fixes);
}

DiagnosticList choose_fixes(Arena *arena, DiagnosticList diagnostics, const Project *project) {
    DiagnosticList fixes = {0};
    Arena scratch = {0};
    ClaimList *claims = NULL;
    EACH (Diagnostic *const, at, diagnostics) {
        Diagnostic *diagnostic = *at;
        if (!diagnostic->in_scope || !is_allowed(project, diagnostic))
            continue;
        claims = claims ? claims : NEW_ARRAY(&scratch, ClaimList, project_file_count(project));
        if (collides(claims, diagnostic))
            continue;
        PUSH(arena, &fixes, diagnostic);
        EACH (const Operation, operation, diagnostic->fix)
            if (!find_rival(claims[operation->file], claim_of(&operation->edit)))
                PUSH(&scratch, &claims[operation->file], claim_of(&operation->edit));
    }
    arena_free(&scratch);
    return fixes;
}
