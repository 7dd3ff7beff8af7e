/* The files and folders whose names hold a number that is given up, and which of them move. */
#include "base/path.h"
#include "commands/renumber.h"
#include "engine/discovery.h"
#include "git/history.h"
#include "record/numbering.h"
#include "repo/collections.h"

Str renumber_digits(Arena *arena, const Move *move, Str written) {
    return numbering_write(arena, move->number, written, move->record->digits);
}

Str renumber_path(const Renumbering *renumbering, Str path) {
    Arena *arena = renumbering->arena;
    /* From the end, so that what stands before is still as it was. */
    Str moved = path;
    for (Str part = path; part.len > 0 && !str_is(part, "/"); part = path_folder(part)) {
        const Bearer *bearer = map_get(&renumbering->bearer_at, part);
        if (!bearer || !bearer->move)
            continue;
        size_t name = part.len - path_name(part).len;
        moved = CONCAT(arena, str_slice(moved, 0, name + bearer->numeral.start),
                       renumber_digits(arena, bearer->move, bearer->identity.digits),
                       str_from(moved, name + bearer->numeral.end));
    }
    return moved;
}

const Bearer *renumber_bearer_of(const Renumbering *renumbering, Str path) {
    return map_get(&renumbering->bearer_at,
                   name_is_front_page(path_name(path)) ? path_folder(path) : path);
}

static bool is_given_up(const Renumbering *renumbering, const Identity *identity) {
    EACH (const Move, move, renumbering->moves)
        if (identity->digits.len && identity->number == move->record->number &&
            identity->suffix == move->record->suffix)
            return true;
    return false;
}

static void add_bearer(Renumbering *renumbering, Str path, Identity identity, bool is_folder) {
    if (!is_given_up(renumbering, &identity) || !map_add(&renumbering->bearer_at, path))
        return;
    size_t start = str_is_slice_of(identity.digits, identity.stem)
                       ? span_of(identity.stem, identity.digits).start
                       : str_find(identity.stem, identity.digits);
    PUSH(renumbering->arena, &renumbering->bearers,
         (Bearer){path,
                  identity,
                  {start, start + identity.digits.len + (identity.suffix != 0)},
                  .is_folder = is_folder,
                  .is_record = identity.role == ROLE_RECORD});
}

static void list_bearers(Renumbering *renumbering, StrList tree) {
    EACH (const Identity, identity, renumbering->workspace->catalog.identities) {
        bool is_folder = identity->place.len < identity->folder.len;
        add_bearer(renumbering, is_folder ? identity->folder : identity->path, *identity,
                   is_folder);
    }
    Map seen = {.arena = renumbering->arena};
    EACH (const Str, file, tree) {
        for (Str path = *file; path.len && map_add(&seen, path); path = path_folder(path)) {
            Str name = path_name(path);
            map_add(&renumbering->file_names, name);
            map_add(&renumbering->file_names, str_slice(name, 0, str_find_last(name, '.')));
            FileName read = name_read(name);
            if (read.kind == NAME_NUMBERED)
                add_bearer(renumbering, path,
                           identity_make(renumbering->arena, path, read, path_folder(path),
                                         SIZE_MAX, ROLE_COMPANION),
                           path.len < file->len);
        }
    }
    EACH (Bearer, bearer, renumbering->bearers)
        *map_slot(&renumbering->bearer_at, bearer->path) = bearer;
}

static bool holds_records(const Renumbering *renumbering, Str folder, const Identity *but) {
    EACH (const Identity, other, renumbering->workspace->catalog.identities)
        if (other->role == ROLE_RECORD && other != but && path_within(other->path, folder))
            return true;
    return false;
}

static bool is_named_after(const Bearer *bearer, const Identity *record) {
    Str name = path_name(bearer->path);
    return str_starts(name, record->stem) && !is_alnum(str_at(name, record->stem.len));
}

/* A document of its own, such as an excluded or a retired record, is no companion. */
static bool may_accompany(const Renumbering *renumbering, const Bearer *bearer,
                          const Identity *record) {
    Str folder = path_folder(bearer->path);
    if (!path_within(folder, record->place) ||
        (!str_equal(folder, record->place) && holds_records(renumbering, folder, record)) ||
        (bearer->is_folder && holds_records(renumbering, bearer->path, NULL)))
        return false;
    FileName name = name_read(path_name(bearer->path));
    Str prefix = bearer->identity.prefix;
    if (name.is_tagged || (name.number.prefix.len && !str_equal(prefix, record->prefix) &&
                           !str_equal(prefix, identity_corpus(record))))
        return false;
    if (bearer->is_folder || !name_is_document(bearer->path))
        return true;
    if (is_named_after(bearer, record) && str_equal(folder, record->place))
        return true;
    return name.is_companion || title_is_annex(name.title) ||
           (str_is_set(title_annotated(name.title)) && name.title.len);
}

static bool text_names(const Renumbering *renumbering, const Identity *record,
                       const Bearer *bearer) {
    Arena *arena = renumbering->arena;
    Str text = files_text(&renumbering->workspace->files, record->index, arena);
    return str_contains(path_decode(arena, text), path_name(bearer->path));
}

typedef enum { TIE_NONE, TIE_NUMBER, TIE_TEXT, TIE_FOLDER, TIE_NAME } Tie;

/* How closely the bearer belongs to the record; a longer name is closer still. */
static size_t tie_of(const Renumbering *renumbering, const Bearer *bearer, const Identity *record) {
    if (record->number != bearer->identity.number || record->suffix != bearer->identity.suffix ||
        !may_accompany(renumbering, bearer, record))
        return TIE_NONE;
    if (record->title.len && is_named_after(bearer, record))
        return TIE_NAME + record->stem.len;
    /* `1-login.png` may be the first of some figures, and `0001-init.sql` a migration. */
    Number number = name_read(path_name(bearer->path)).number;
    bool is_distinct =
        number.prefix.len || (number_is_padded(number) && str_equal(number.digits, record->digits));
    bool is_near = record->place.len || str_equal(path_folder(bearer->path), record->place);
    if (!is_distinct && bearer->identity.collection == SIZE_MAX)
        return TIE_NONE;
    if (record->place.len < record->folder.len && path_within(bearer->path, record->folder))
        return TIE_FOLDER;
    return text_names(renumbering, record, bearer) ? TIE_TEXT : is_near ? TIE_NUMBER : TIE_NONE;
}

static const Move *move_of(const Renumbering *renumbering, const Identity *record) {
    EACH (const Move, move, renumbering->moves)
        if (move->record->index == record->index)
            return move;
    return NULL;
}

/* False if it is no record's companion or attachment. */
static bool assign(Renumbering *renumbering, Bearer *bearer) {
    size_t closest = TIE_NONE;
    size_t owners = 0;
    const Move *move = NULL;
    EACH (const Bearer, other, renumbering->bearers) {
        if (other->identity.role != ROLE_RECORD)
            continue;
        const Identity *record =
            &renumbering->workspace->catalog.identities.items[other->identity.index];
        size_t tie = tie_of(renumbering, bearer, record);
        if (tie > closest) {
            closest = tie;
            owners = 0;
            move = NULL;
        }
        if (tie && tie == closest) {
            owners++;
            move = other->move ? other->move : move;
        }
    }
    if (owners == 1)
        bearer->move = move;
    else if (move)
        renumber_leave(renumbering, bearer->path, 0,
                       CONCAT(renumbering->arena, STR("it may belong to "),
                              renumber_show(renumbering, move->record->path),
                              STR("; if so, rename it too")));
    return owners > 0;
}

/* A collection that this run does not check has its own IDs all the same. */
static bool is_a_record_elsewhere(const Renumbering *renumbering, FoundList finds,
                                  const Bearer *bearer) {
    Arena *arena = renumbering->arena;
    Str root = renumbering->workspace->root;
    if (bearer->identity.collection != SIZE_MAX)
        return true;
    if (!bearer->is_folder && !name_is_document(bearer->path))
        return false;
    EACH (const Found, found, finds)
        if (found_touches(found, bearer->path))
            return true;
    return !bearer->is_folder &&
           collection_around(arena, root, path_join(arena, root, path_folder(bearer->path))).len;
}

/* A folder with nothing in it is not in the way: git leaves those behind. */
static bool is_taken(const Renumbering *renumbering, Str path, bool by_a_folder, StrList tree) {
    const Workspace *workspace = renumbering->workspace;
    EACH (const Str, file, tree)
        if (path_within(*file, path))
            return true;
    return workspace_has(workspace, path) &&
           !(by_a_folder && file_is_folder(path_join(renumbering->arena, workspace->root, path)));
}

static bool check_movable(Renumbering *renumbering, const Bearer *bearer, StrList tree) {
    Str path = bearer->identity.path;
    if (bearer->is_record && !str_list_has(tree, path))
        return error_set(renumbering->error, ERROR_FILE,
                         "%.*s is ignored by git, or lies in another repository or outside the "
                         "root, so it is not adrfix's to rename",
                         FMT(renumber_show(renumbering, path)));
    EACH (const Str, absent, renumbering->gaps.sparse)
        if (path_within(*absent, bearer->path))
            return error_set(renumbering->error, ERROR_FILE,
                             "%.*s would have to be renamed, but is outside the sparse checkout",
                             FMT(renumber_show(renumbering, *absent)));
    Str target = renumber_path(renumbering, bearer->path);
    if (is_taken(renumbering, target, bearer->is_folder, tree))
        return error_set(renumbering->error, ERROR_FILE,
                         "cannot rename %.*s: %.*s exists; move it away, or give another NUMBER",
                         FMT(renumber_show(renumbering, bearer->path)),
                         FMT(renumber_show(renumbering, target)));
    Git git = {renumbering->arena, renumbering->workspace->root};
    StrList ignored = bearer->is_folder ? git_ignored_in(git, bearer->path) : (StrList){0};
    EACH (const Str, file, ignored)
        renumber_leave(renumbering, *file, 0, STR("git ignores it, so it stays in the old folder"));
    return true;
}

bool renumber_find_files(Renumbering *renumbering) {
    StrList tree = workspace_tree(renumbering->workspace);
    renumbering->gaps = tree_gaps(renumbering->arena, renumbering->workspace->root);
    StrList tracked = {tree.items, tree.count};
    EACH (const Str, path, renumbering->gaps.sparse)
        PUSH(renumbering->arena, &tracked, *path);
    list_bearers(renumbering, tracked);
    EACH (Bearer, bearer, renumbering->bearers)
        bearer->move = bearer->is_record ? move_of(renumbering, &bearer->identity) : NULL;
    FoundList finds = discovery_everywhere(renumbering->project);
    EACH (Bearer, bearer, renumbering->bearers)
        if (!bearer->is_record && !assign(renumbering, bearer))
            bearer->is_record = is_a_record_elsewhere(renumbering, finds, bearer);
    EACH (const Bearer, bearer, renumbering->bearers)
        if (bearer->move && !check_movable(renumbering, bearer, tree))
            return false;
    return files_check(&renumbering->workspace->files, renumbering->error);
}
