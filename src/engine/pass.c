#include "engine/pass.h"

static bool is_wanted(const Session *session, const Finding *finding) {
    bool allowed = finding->safety == FIX_SAFE || session->request.unsafe_fixes ||
                   session->rules.always_safe[rule_index(finding->rule)];
    return finding->in_scope && finding->fix.count && allowed;
}

/* Edits of one sort can share a key: thirty additions to a list take one pass. */
typedef enum { CLAIM_ALONE, CLAIM_TO_ADD, CLAIM_TO_REMOVE } Sharing;

typedef struct {
    Str key;
    const Field *field;
    Sharing sharing;
} Claim;

typedef VEC(Claim) ClaimList;

static Claim claim_of(const Edit *edit) {
    Claim claim = {.field = edit->field};
    if (!edit->field || edit->kind == EDIT_RENAME_KEY)
        claim.key = str_of(edit->key);
    if (edit->kind == EDIT_ADD_ITEM || edit->kind == EDIT_SET_ITEM)
        claim.sharing = CLAIM_TO_ADD;
    else if (edit->kind == EDIT_REMOVE_ITEM)
        claim.sharing = CLAIM_TO_REMOVE;
    return claim;
}

static const Claim *find_rival(ClaimList claims, Claim claim) {
    EACH (const Claim, held, claims)
        if ((claim.field && claim.field == held->field) ||
            (claim.key.len && str_equal(claim.key, held->key)))
            return held;
    return NULL;
}

static bool collides(const ClaimList *claims, const Finding *finding) {
    EACH (const Operation, operation, finding->fix) {
        Claim claim = claim_of(&operation->edit);
        const Claim *rival = find_rival(claims[record_index(operation->record)], claim);
        if (rival && (claim.sharing == CLAIM_ALONE || claim.sharing != rival->sharing))
            return true;
    }
    return false;
}

FixList pass_choose(const Session *session, const Check *check) {
    FixList fixes = {0};
    Arena scratch = {0};
    ClaimList *claims = NULL;
    EACH (Finding *const, finding, check->findings) {
        if (!is_wanted(session, *finding))
            continue;
        claims = claims ? claims : NEW_ARRAY(&scratch, ClaimList, session->count);
        if (collides(claims, *finding))
            continue;
        PUSH(check->arena, &fixes, *finding);
        EACH (const Operation, operation, (*finding)->fix) {
            ClaimList *held = &claims[record_index(operation->record)];
            if (!find_rival(*held, claim_of(&operation->edit)))
                PUSH(&scratch, held, claim_of(&operation->edit));
        }
    }
    arena_free(&scratch);
    return fixes;
}

typedef struct {
    size_t record;
    VEC(const Edit *) edits;
} Revision;

typedef struct {
    Session *session;
    VEC(Revision) revisions;
} Application;

/* Only the head is copied: the rest of the file stays where it was read. */
static bool revise(Session *session, const Revision *revision, Arena *arena, Arena *scratch) {
    const Record *old = session->records[revision->record];
    EditList edits = {0};
    EACH (const Edit *const, edit, revision->edits)
        PUSH(scratch, &edits, **edit);
    SpliceList splices;
    if (!edit_splices(scratch, &old->document, edits, &splices))
        return false;
    Str head = old->document.text;
    if (old == session->sources[revision->record].record)
        head.len = old->document.head_end;
    if (splices.count && LAST(splices).span.end > head.len)
        return false;
    Str text = splices_apply(arena, head, splices);
    const Record *revised =
        record_read(arena, old->identity, text, &session->settings, &session->workspace.catalog);
    Draft *draft = &session->drafts[revision->record];
    draft->splices = splices_compose(arena, draft->splices, splices, text);
    draft->cursor = (SpliceCursor){.splices = draft->splices};
    session->records[revision->record] = revised;
    return edit_verify(scratch, &old->document, edits, &revised->document);
}

static void revise_job(void *context, size_t index, Arena *arena) {
    Application *application = context;
    const Revision *revision = &application->revisions.items[index];
    Arena scratch = {0};
    application->session->frozen[revision->record] =
        !revise(application->session, revision, arena, &scratch);
    arena_free(&scratch);
}

bool pass_apply(Session *session, Arena *arena, FixList fixes) {
    Application application = {.session = session};
    size_t *place = NEW_ARRAY(arena, size_t, session->count); /* in the revisions, plus one */
    EACH (const Finding *const, finding, fixes) {
        EACH (const Operation, operation, (*finding)->fix) {
            size_t record = record_index(operation->record);
            if (!place[record]) {
                PUSH(arena, &application.revisions, (Revision){.record = record});
                place[record] = application.revisions.count;
            }
            PUSH(arena, &application.revisions.items[place[record] - 1].edits, &operation->edit);
            size_t group = session_group(session, record_index((*finding)->record));
            session->drafts[session_group(session, record)].partner = group;
        }
    }
    parallel_for(&session->arena, application.revisions.count, revise_job, &application,
                 progress_of(session->request.progress, "Repairing"));
    EACH (const Revision, revision, application.revisions)
        if (session->frozen[revision->record])
            return false;
    return true;
}

PatchList pass_patches(Session *session, const Finding *finding) {
    Arena *arena = &session->arena;
    PatchList patches = {0};
    Map done = {.arena = arena};
    EACH (const Operation, operation, finding->fix) {
        const Record *record = operation->record;
        if (!map_add(&done, record->identity->path))
            continue;
        EditList edits = {0};
        for (const Operation *other = operation; other <= &LAST(finding->fix); other++)
            if (other->record == record)
                PUSH(arena, &edits, other->edit);
        Patch patch = {.record = record_index(record)};
        if (!edit_splices(arena, &record->document, edits, &patch.splices))
            return (PatchList){0};
        EACH (Splice, splice, patch.splices)
            splice->text = str_copy(arena, splice->text);
        PUSH(arena, &patches, patch);
    }
    return patches;
}
