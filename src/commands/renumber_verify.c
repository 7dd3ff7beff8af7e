/* Reads the records again under their new names, by code that knows nothing of mentions. */
#include "base/path.h"
#include "commands/renumber.h"

static Identity renamed(const Renumbering *renumbering, Identity identity) {
    Arena *arena = renumbering->arena;
    const Bearer *bearer = renumber_bearer_of(renumbering, identity.path);
    bool has_own_folder = identity.place.len < identity.folder.len;
    identity.path = renumber_path(renumbering, identity.path);
    identity.folder = path_folder(identity.path);
    identity.place = has_own_folder ? path_folder(identity.folder) : identity.folder;
    identity.twin = NULL;
    if (bearer && bearer->move) {
        identity.stem =
            has_own_folder ? path_name(identity.folder) : name_bare(path_name(identity.path));
        identity.digits = renumber_digits(arena, bearer->move, identity.digits);
        identity.number = bearer->move->number;
        identity.suffix = '\0';
    }
    return identity;
}

/* Each identity keeps its index. */
static Catalog catalog_afterwards(const Renumbering *renumbering) {
    const Catalog *before = &renumbering->workspace->catalog;
    Catalog catalog = {.collections = before->collections};
    EACH (const Identity, identity, before->identities)
        PUSH(renumbering->arena, &catalog.identities, renamed(renumbering, *identity));
    catalog_index(renumbering->arena, &catalog);
    return catalog;
}

/* A reference that was in doubt may come to name one of those that it could mean. */
static bool means_the_same(const Catalog *catalog, const Reference *old, const Reference *now) {
    if (now->kind == REFERENCE_URL) /* It is listed, not edited. */
        return true;
    if (reference_is_found(old))
        return reference_is_found(now) && now->target->index == old->target->index;
    if (!reference_is_found(now) || old->kind == REFERENCE_TORN)
        return true;
    return reference_may_mean(old, &catalog->identities.items[now->target->index]);
}

static bool compare(const Renumbering *renumbering, const Record *old, const Record *now) {
    Str shown = renumber_show(renumbering, old->identity->path);
    if (old->relations.count != now->relations.count ||
        record_is_broken(old) != record_is_broken(now) || record_status(old) != record_status(now))
        return error_set(renumbering->error, ERROR_FILE,
                         "%.*s would no longer read as it does, so nothing was changed",
                         FMT(shown));
    for (size_t i = 0; i < old->relations.count; i++) {
        const Relation *before = &old->relations.items[i];
        const Relation *after = &now->relations.items[i];
        if (before->key == after->key &&
            means_the_same(&renumbering->workspace->catalog, &before->reference, &after->reference))
            continue;
        bool is_lost = reference_is_found(&before->reference);
        const Identity *target = is_lost ? before->reference.target : after->reference.target;
        return error_set(renumbering->error, ERROR_USAGE,
                         "in %.*s, `%.*s` would %s %.*s, so nothing was changed; %s", FMT(shown),
                         FMT(before->reference.text), is_lost ? "no longer name" : "come to name",
                         FMT(renumber_show(renumbering, target ? target->path : (Str){0})),
                         is_lost ? "write that record's file name there first"
                                 : "correct it first, or give another NUMBER");
    }
    return true;
}

bool renumber_verify(const Renumbering *renumbering) {
    Catalog catalog = catalog_afterwards(renumbering);
    Map changes = {.arena = renumbering->arena};
    EACH (FileChange, change, renumbering->action->changes)
        *map_slot(&changes, change_source(change)) = change;
    bool ok = true;
    for (FileId id = 0; ok && id < catalog.record_count; id++) {
        const Record *old = renumbering->project->records[id];
        const File *file = files_get(&renumbering->workspace->files, id);
        const FileChange *change = map_get(&changes, file->real_path);
        bool is_edited = change && change->splices.count;
        if ((!is_edited && !old->relations.count) || map_get(&renumbering->unedited, file->path))
            continue;
        Arena scratch = {0};
        RecordSource source = {&catalog.identities.items[id], old->document.text, old->unread};
        if (is_edited)
            source = (RecordSource){source.identity,
                                    splices_apply(&scratch, change->old.text, change->splices)};
        ok = compare(renumbering, old, record_read(&scratch, source, old->settings, &catalog));
        arena_free(&scratch);
    }
    return ok;
}
