/* The files and folders whose names hold a number that is given up, and which of them move. */
#include "base/path.h"
#include "commands/renumber.h"
#include "discovery/discovery.h"
#include "git/git.h"
#include "repo/folder.h"
#include "words/lexicon.h"

/* Each folder leads to two of the records in it or below it, which is enough to tell whether it has
 * any but one. */
static void find_holders(Renumbering *renumbering) {
    Arena *arena = renumbering->holders.arena = renumbering->arena;
    EACH (const Identity, record, renumbering->workspace->catalog.identities)
        for (Str path = record->path; record->role == ROLE_RECORD && path_has_name(path);) {
            path = path_folder(path);
            IdentityList *held = MAP_ENTRY(&renumbering->holders, path, IdentityList);
            if (held->count < 2 && path_within(record->path, path))
                PUSH(arena, held, record);
        }
}

static bool holds_records(const Renumbering *renumbering, Str folder, const Identity *but) {
    const IdentityList *held = map_get(&renumbering->holders, folder);
    return held && held->count && (held->count > 1 || held->items[0] != but);
}

static bool is_named_after(const Named *named, const Identity *record) {
    Str name = path_name(named->path);
    return str_starts(name, record->stem) && !is_alnum(str_at(name, record->stem.len));
}

/* `0005-flow.png` only has the number of `0005.md`, and `cache-keys.md` may be about anything. */
static bool has_the_name_of(const Named *named, const Identity *record) {
    bool is_distinct = record->digits.len ? record->title.len : !name_is_document(named->path);
    return is_named_after(named, record) &&
           (is_distinct || is_one_of(str_at(path_name(named->path), record->stem.len), ".") ||
            path_name(named->path).len == record->stem.len);
}

/* A document of its own, such as an excluded or a retired record, is no companion. */
static bool may_accompany(const Renumbering *renumbering, const Named *named,
                          const Identity *record) {
    Str folder = path_folder(named->path);
    if (str_equal(named->path, record->place)) /* `0003-cache/0003-cache.md` */
        return named->is_folder && !holds_records(renumbering, named->path, record) &&
               !catalog_is_collection(&renumbering->workspace->catalog, named->path);
    if (!path_within(folder, record->place) ||
        (!str_equal(folder, record->place) && holds_records(renumbering, folder, record)) ||
        (named->is_folder && holds_records(renumbering, named->path, NULL)))
        return false;
    FileName name = name_read(path_name(named->path));
    Str prefix = named->identity.prefix;
    if (name.is_tagged || (name.number.prefix.len && !str_equal(prefix, record->prefix) &&
                           !str_equal(prefix, identity_corpus(record))))
        return false;
    if (named->is_folder || !name_is_document(named->path))
        return true;
    if (is_named_after(named, record) && str_equal(folder, record->place))
        return true;
    bool is_paper = named->identity.collection == record->collection &&
                    title_is_paper(str_from(named->path, record->place.len));
    return name.is_companion || is_paper || title_is_annex(name.title) ||
           (str_is_set(title_annotated(name.title)) && name.title.len);
}

typedef enum { TIE_NONE, TIE_NUMBER, TIE_TEXT, TIE_FOLDER, TIE_NAME } Tie;

/* How closely the file belongs to the record; a longer name is closer still. */
static size_t tie_of(const Renumbering *renumbering, const Named *named, const Identity *record) {
    if (!may_accompany(renumbering, named, record))
        return TIE_NONE;
    if ((record->title.len || !record->digits.len) && is_named_after(named, record))
        return TIE_NAME + record->stem.len;
    if (!record->digits.len)
        return TIE_NONE;
    /* `1-login.png` may be the first of some figures, and `0001-init.sql` a migration. */
    Number number = name_read(path_name(named->path)).number;
    bool is_distinct =
        number.prefix.len || (number_is_padded(number) && str_equal(number.digits, record->digits));
    bool is_near = record->place.len || str_equal(path_folder(named->path), record->place);
    if (!is_distinct && named->identity.collection == SIZE_MAX)
        return TIE_NONE;
    if (identity_has_own_folder(record) && path_within(named->path, record->folder))
        return TIE_FOLDER;
    Str text = renumbering->project->records[record->index]->document.text;
    if (str_contains(path_decode(renumbering->arena, text), path_name(named->path)))
        return TIE_TEXT;
    return is_near ? TIE_NUMBER : TIE_NONE;
}

static void move(Renumbering *renumbering, const Named *named, const NewNumber *change) {
    Arena *arena = renumbering->arena;
    Str old = path_name(named->path);
    Str name = change->name;
    if (name.len == 0) {
        name = CONCAT(
            arena, str_slice(old, 0, named->digits.start),
            numbering_write(arena, change->number, named->identity.digits, change->record->digits),
            str_from(old, named->digits.end));
    } else if (!named->is_record) {
        name = CONCAT(arena, name_stem(name), str_from(old, change->record->stem.len));
    }
    if (!str_equal(name, old))
        moves_add(&renumbering->moves, named->path,
                  path_join(arena, path_folder(named->path), name));
}

static void leave(Renumbering *renumbering, Str path, const Identity *record) {
    renumber_leave(renumbering, path, 0,
                   str_format(renumbering->arena, "it may belong to %s; if so, rename it too",
                              renumber_show(renumbering, record->path)));
}

/* `0002.1` and `0002a` are records with IDs of their own, which stay. */
static Map parts_by_number(const Renumbering *renumbering) {
    Map by_number = {renumbering->arena};
    EACH (const Identity, part, renumbering->workspace->catalog.identities) {
        if (part->role != ROLE_RECORD || !part->sub.len)
            continue;
        IdentityList *parts = MAP_ENTRY(&by_number, digits_key(part->digits), IdentityList);
        PUSH(renumbering->arena, parts, part);
    }
    return by_number;
}

static void list_parts(Renumbering *renumbering, const Map *by_number, const Identity *record) {
    const IdentityList *parts = map_get(by_number, digits_key(record->digits));
    for (size_t i = 0; parts && !record->sub.len && i < parts->count; i++) {
        const Identity *part = parts->items[i];
        if (part->collection == record->collection && str_equal(part->prefix, record->prefix) &&
            path_within(part->path, record->place))
            leave(renumbering, part->path, record);
    }
}

/* Moves it with its record. False if it is no record's companion or attachment. */
static bool assign(Renumbering *renumbering, const Named *named, NamedList alike) {
    size_t closest = TIE_NONE;
    size_t owners = 0;
    const NewNumber *change = NULL;
    EACH (Named *const, other, alike) {
        if ((*other)->identity.role != ROLE_RECORD)
            continue;
        const Identity *record = renumbering->project->records[(*other)->identity.index]->identity;
        size_t tie = tie_of(renumbering, named, record);
        if (tie > closest) {
            closest = tie;
            owners = 0;
            change = NULL;
        }
        if (!tie || tie < closest)
            continue;
        owners++;
        change = change ? change : map_get(&renumbering->changes, record->path);
    }
    /* With a new name goes only what has the whole old one. */
    if (change && change->name.len && !has_the_name_of(named, change->record))
        return true;
    if (change && owners == 1)
        move(renumbering, named, change);
    else if (change)
        leave(renumbering, named->path, change->record);
    return owners > 0;
}

/* Where there is no number to go by, the files and folders that start with the record's name. Those
 * elsewhere stay, as a built site's pages do, and so must the paths that lead to them. */
static void assign_by_name(Renumbering *renumbering, const Identity *record, StrList tree) {
    Names *names = renumbering->moves.names;
    Map seen = {.arena = renumbering->arena};
    EACH (const Str, file, tree)
        for (Str path = *file; path_has_name(path) && map_add(&seen, path);
             path = path_folder(path)) {
            if (!has_the_name_of(&(Named){path}, record))
                continue;
            Named *named = names_add(names, path, path.len < file->len);
            if (!named->is_record)
                assign(renumbering, named, names->all);
        }
}

static bool is_in_a_languages_folder(Str path) {
    static Pattern language = WORDS("(?i)(?:^|/)(?&tags)(?:[-_][a-z]{2,4})?/");
    return pattern_find(&language, path, NULL);
}

/* A site finds a translation by the page's name. Its tree has links of its own, so it is listed. */
static void list_translations(Renumbering *renumbering, const Identity *record, StrList tree) {
    EACH (const Str, path, tree)
        if (has_the_name_of(&(Named){*path}, record) && !path_within(*path, record->place) &&
            str_equal(renumber_path(renumbering, *path), *path) &&
            (name_is_translations(*path) || is_in_a_languages_folder(*path)))
            leave(renumbering, *path, record);
}

/* A collection that this run does not check has its own IDs all the same. */
static bool is_a_record_elsewhere(const Renumbering *renumbering, FoundList finds,
                                  const Named *named) {
    Arena *arena = renumbering->arena;
    Str root = renumbering->workspace->root;
    if (named->identity.collection != SIZE_MAX)
        return true;
    if (!named->is_folder && !name_is_document(named->path))
        return false;
    EACH (const Found, found, finds)
        if (found_touches(found, named->path))
            return true;
    return !named->is_folder &&
           collection_around(arena, root, path_join(arena, root, path_folder(named->path))).len;
}

/* As a set, with the folders that hold them. */
static Map paths_in(Arena *arena, StrList files) {
    Map paths = {arena};
    EACH (const Str, file, files)
        for (Str path = *file; path_has_name(path) && map_add(&paths, path);)
            path = path_folder(path);
    return paths;
}

/* A folder with nothing in it is not in the way: git leaves those behind. */
static bool is_taken(const Renumbering *renumbering, Str path, bool by_a_folder, const Map *tree) {
    const Workspace *workspace = renumbering->workspace;
    if (map_get(tree, path))
        return true;
    return workspace_has(workspace, path) &&
           !(by_a_folder && file_is_folder(path_join(renumbering->arena, workspace->root, path)));
}

static bool check_movable(Renumbering *renumbering, const Named *named, const Map *tree) {
    Str path = named->identity.path;
    if (named->is_record && !map_get(tree, path))
        return error_set(renumbering->error, ERROR_FILE,
                         "%s is ignored by git, or lies in another repository or outside the "
                         "root, so it is not adrfix's to rename",
                         renumber_show(renumbering, path));
    EACH (const Str, absent, renumbering->gaps.sparse)
        if (path_within(*absent, named->path))
            return error_set(renumbering->error, ERROR_FILE,
                             "%s would have to be renamed, but is outside the sparse checkout",
                             renumber_show(renumbering, *absent));
    Str target = renumber_path(renumbering, named->path);
    if (is_taken(renumbering, target, named->is_folder, tree))
        return error_set(renumbering->error, ERROR_FILE,
                         "cannot rename %s: %s exists; move it away, or give another %s",
                         renumber_show(renumbering, named->path),
                         renumber_show(renumbering, target),
                         renumbering->moves.takes_ids ? "NUMBER" : "TITLE");
    StrList ignored =
        named->is_folder ? git_ignored_in(renumbering->git, named->path) : (StrList){0};
    EACH (const Str, file, ignored)
        renumber_leave(renumbering, *file, 0, STR("git ignores it, so it stays in the old folder"));
    return true;
}

bool renumber_find_files(Renumbering *renumbering) {
    StrList tree = workspace_tree(renumbering->workspace);
    renumbering->gaps = tree_gaps(renumbering->arena, renumbering->workspace->root);
    renumbering->gaps.sparse = workspace_listing(renumbering->workspace)->sparse;
    StrList tracked = {tree.items, tree.count};
    EACH (const Str, path, renumbering->gaps.sparse)
        PUSH(renumbering->arena, &tracked, *path);
    const Project *project = renumbering->project;
    Names *names = names_make(renumbering->workspace, project->settings, project->records, tracked);
    names->asks_history = true;
    names->blamer = (Blamer){renumbering->git};
    renumbering->moves = (Moves){names};
    renumbering->changes.arena = renumbering->arena;
    EACH (NewNumber, change, renumbering->numbers)
        *map_slot(&renumbering->changes, change->record->path) = change;
    find_holders(renumbering);
    Map parts = parts_by_number(renumbering);
    EACH (const NewNumber, change, renumbering->numbers) {
        move(renumbering, names_at(names, change->record->path), change);
        renumbering->moves.takes_ids = change->number != change->record->number;
        if (!change->record->digits.len)
            assign_by_name(renumbering, change->record, tracked);
        else if (renumbering->moves.takes_ids)
            list_parts(renumbering, &parts, change->record);
    }
    FoundList finds =
        discovery_everywhere(renumbering->project->workspace, renumbering->project->settings);
    EACH (Named *const, each, names->all) {
        Named *named = *each;
        Str digits = named_digits(named);
        if (digits.len && map_get(&renumbering->moves.numbers, digits_key(digits)) &&
            !named->is_record && !assign(renumbering, named, names_with_number(names, digits)))
            named->is_record = is_a_record_elsewhere(renumbering, finds, named);
    }
    EACH (const NewNumber, change, renumbering->numbers)
        if (map_get(&renumbering->moves.to, change->record->path))
            list_translations(renumbering, change->record, tree);
    Map paths = paths_in(renumbering->arena, tree);
    EACH (Named *const, named, names->all)
        if (map_get(&renumbering->moves.to, (*named)->path) &&
            !check_movable(renumbering, *named, &paths))
            return false;
    return true;
}
