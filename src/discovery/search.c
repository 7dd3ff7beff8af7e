#include "discovery/search.h"

#include "base/path.h"
#include "base/pattern.h"
#include "base/poll.h"
#include "discovery/evidence.h"
#include "os/file.h"
#include "repo/collections.h"
#include "repo/folder.h"
#include "repo/inventory.h"
#include "words/lexicon.h"

enum { FILES_SAMPLED = 15 };

typedef enum {
    TAKES_NOTHING,
    TAKES_LABELLED,
    TAKES_MARKED, /* the labelled files too */
    TAKES_ALL,    /* with its subfolders, like a collection in a usual place */
} Taking;

/* One folder's documents; a record's own folder counts as a file in the one above. */
typedef struct {
    Str path;
    StrList labelled; /* with `adr` in the name */
    StrList marked;   /* the others with a number or a date */
    StrList plain;
    Taking takes;
} Folder;

typedef struct {
    const SearchScope *scope;
    Arena scratch;
    Map by_path;
    VEC(Folder *) folders;
    Map numbers; /* those in the known collections, and in folders named for decisions */
} Search;

/* What else comes in numbered or dated files, often with a status. */
static bool is_another_genre(Str name) {
    static Pattern names = WORDS("^[._]*(?:\\d+[-_. ]*)?(?&other_genres)$");
    return pattern_find(&names, name, NULL);
}

/* Some teams do keep their records in such a folder, so it is searched, but a verdict is too
 * little. */
static bool holds_papers(Str folder) {
    static Pattern names = WORDS("(?:^|[-_. /])(?&papers)(?:/|$)");
    return pattern_find(&names, folder, NULL);
}

/* `SPEC-API-001` and `Iteration-001` say what they are, whatever their folder is called. */
static bool is_numbered_as_another_genre(FileName name) {
    static Pattern prefixes = WORDS("^(?&other_prefixes)");
    return name.kind == NAME_NUMBERED && pattern_find(&prefixes, name.number.prefix, NULL);
}

static bool speaks_of_decisions(Str name) {
    static Pattern words = WORDS("(?i)(?<![a-z])adrs?(?![a-z])|(?&decisions)");
    return pattern_find(&words, name, NULL);
}

/* A usual name, perhaps after a number that orders it: `09-decisions`. */
static bool has_usual_name(Str folder) {
    Str name = path_name(folder);
    return collection_has_usual_name(str_from(name, str_skip_set(name, 0, "0123456789-_. ")));
}

/* In a post's title, as in `2020-01-01-why-adr`, the word is no label. */
static bool is_labelled(FileName name) {
    static Pattern label = {.source = "(?i)^(?:[a-z]+[-_])*adr(?![a-z])|\\.adr$"};
    return name.kind != NAME_PLAIN && (pattern_find(&label, name.stem, NULL) ||
                                       pattern_find(&label, name.number.prefix, NULL));
}

static bool is_named_for_decisions(Str folder) {
    return speaks_of_decisions(path_name(folder)) || has_usual_name(folder);
}

static bool root_speaks_of_decisions(const SearchScope *scope) {
    return speaks_of_decisions(path_name(scope->workspace->root));
}

static bool may_search(const SearchScope *scope, Str folder) {
    bool is_named_for_records = false;
    for (; folder.len && !str_list_has(scope->asked, folder); folder = path_folder(folder)) {
        /* A service may be called `blog`, and have its own docs/adr. */
        if (folder_kind(path_name(folder)) != FOLDER_ORDINARY ||
            (!is_named_for_records && is_another_genre(path_name(folder))))
            return false;
        is_named_for_records |= has_usual_name(folder);
    }
    return true;
}

static bool is_a_candidate(const SearchScope *scope, Str path, FileName name) {
    return path_name(path).data[0] != '.' && !name_is_index_or_template(name) &&
           !catalog_collection_around(&scope->workspace->catalog, path);
}

/* In a repository named for decisions, any folder may be the one; the root has other files too. */
static bool may_hold_plain_names(const SearchScope *scope, Str folder) {
    return is_named_for_decisions(folder) || (folder.len && root_speaks_of_decisions(scope));
}

bool search_could_take(const SearchScope *scope, Str path) {
    FileName name = name_of_path(path);
    return name_is_markdown(path) && is_a_candidate(scope, path, name) &&
           (name.kind != NAME_PLAIN || may_hold_plain_names(scope, path_folder(path))) &&
           may_search(scope, name_place(name, path));
}

/* Without its padding; empty for a name that has no number. */
static Str number_in(Str path) {
    FileName name = name_of_path(path);
    Str digits = name.kind == NAME_NUMBERED ? name.number.digits : (Str){0};
    return str_from(digits, str_skip_set(digits, 0, "0"));
}

static void add_file(Search *search, Str path) {
    FileName name = name_of_path(path);
    if (!is_a_candidate(search->scope, path, name) ||
        inventory_excludes(&search->scratch, search->scope->settings, path))
        return;
    Str place = name_place(name, path);
    Folder *folder = map_get(&search->by_path, place);
    if (!folder) {
        folder = *map_slot(&search->by_path, place) = NEW(&search->scratch, Folder);
        folder->path = place;
        PUSH(&search->scratch, &search->folders, folder);
    }
    StrList *marked = is_labelled(name) ? &folder->labelled : &folder->marked;
    PUSH(&search->scratch, name.kind == NAME_PLAIN ? &folder->plain : marked, path);
    if (is_named_for_decisions(place))
        map_add(&search->numbers, number_in(path));
}

/* What the file's evidence is worth where it lies. */
static Evidence weigh(const SearchScope *scope, Str path) {
    FileName name = name_of_path(path);
    if (is_numbered_as_another_genre(name))
        return EVIDENCE_NONE;
    Evidence evidence = evidence_of(scope->workspace, scope->settings, path);
    Str place = name_place(name, path);
    /* Exercises and minutes have a record's outline too. */
    if (evidence == EVIDENCE_OUTLINE && !is_labelled(name) && !speaks_of_decisions(place) &&
        !root_speaks_of_decisions(scope))
        return EVIDENCE_NONE;
    /* Specifications, and dated plans and posts, get accepted too. */
    if (evidence == EVIDENCE_VERDICT && (name.kind != NAME_NUMBERED || holds_papers(place)))
        return EVIDENCE_STATUS;
    return evidence;
}

/* Whether most of the files have a status or a record's outline; if `strictly`, most of those must
 * not be mere tasks or posts with a status. */
static bool look_like_records(const SearchScope *scope, StrList files, bool strictly) {
    size_t sample = files.count < FILES_SAMPLED ? files.count : FILES_SAMPLED;
    Share showing = {sample, sample};
    Share weak = {0};
    for (size_t i = 0; i < sample && is_majority(showing); i++) {
        Evidence evidence = weigh(scope, files.items[i * files.count / sample]);
        if (evidence == EVIDENCE_NONE)
            showing.yes--;
        else
            share_cast(&weak, evidence == EVIDENCE_STATUS);
    }
    return is_majority(showing) && !(strictly && is_majority(weak));
}

/* Whether the folder is there, and no project of its own lies between it and the root. */
static bool is_ours(Search *search, Str folder) {
    const Workspace *workspace = search->scope->workspace;
    if (!file_is_folder(path_join(&search->scratch, workspace->root, folder)))
        return false;
    for (; folder.len && !str_list_has(search->scope->asked, folder); folder = path_folder(folder))
        if (workspace_has(workspace, path_join(&search->scratch, folder, STR(CONFIG_NAME))) ||
            workspace_has(workspace, path_join(&search->scratch, folder, STR(".git"))))
            return false;
    return true;
}

/* A report or a plan is often named after the record that it serves. So `adr` in the names is
 * enough only for a series of their own; with others' numbers, the files must read as records. */
static bool labels_show_records(Search *search, StrList labelled) {
    Map seen = {.arena = &search->scratch};
    Share own = {0};
    EACH (const Str, path, labelled) {
        Str number = number_in(*path);
        share_cast(&own,
                   !number.len || (map_add(&seen, number) && !map_get(&search->numbers, number)));
    }
    bool all_serve_one_record = own.all > 1 && seen.count == 1 && own.yes == 0;
    return is_majority(own) ||
           (!all_serve_one_record && look_like_records(search->scope, labelled, true));
}

static size_t count_marked(const Folder *folder) {
    return folder->labelled.count + folder->marked.count;
}

static Taking judge_marked(Search *search, const Folder *folder) {
    bool has_usual = has_usual_name(folder->path);
    /* Programs have folders called `decisions` too. */
    if (has_usual && !str_among(path_name(folder->path), "decisions|odr"))
        return TAKES_ALL;
    bool is_named = is_named_for_decisions(folder->path);
    bool takes_labelled =
        folder->labelled.count && (is_named || speaks_of_decisions(folder->path) ||
                                   labels_show_records(search, folder->labelled));
    bool is_vouched_for =
        is_named ||
        (takes_labelled && is_majority((Share){folder->labelled.count, count_marked(folder)}));
    bool takes_marked = look_like_records(search->scope, folder->marked, !is_vouched_for);
    if (!takes_labelled && !takes_marked)
        return TAKES_NOTHING;
    if (has_usual)
        return TAKES_ALL;
    return takes_marked ? TAKES_MARKED : TAKES_LABELLED;
}

/* Plain names take in the subfolders too, so a stray file or two need the folder to be `expected`.
 */
static Taking judge_plain(Search *search, const Folder *folder, bool is_expected) {
    Share plain = {folder->plain.count, folder->plain.count + folder->marked.count};
    bool takes = may_hold_plain_names(search->scope, folder->path) &&
                 (is_expected ? is_majority(plain) : is_habit(plain)) &&
                 may_search(search->scope, folder->path) && is_ours(search, folder->path) &&
                 look_like_records(search->scope, folder->plain, true);
    return takes ? TAKES_ALL : TAKES_NOTHING;
}

static void judge_folders(Search *search) {
    Map parents = {.arena = &search->scratch};
    EACH (Folder *const, at, search->folders) {
        Folder *folder = *at;
        if (count_marked(folder) && may_search(search->scope, folder->path) &&
            is_ours(search, folder->path))
            folder->takes = judge_marked(search, folder);
        if (!folder->takes)
            folder->takes = judge_plain(search, folder, is_named_for_decisions(folder->path));
        if (folder->takes && !count_marked(folder) && path_folder(folder->path).len)
            map_add(&parents, path_folder(folder->path));
    }
    /* Records may be sorted into `accepted`, `proposed` and so on, some with only one or two. */
    EACH (Folder *const, folder, search->folders)
        if (!(*folder)->takes && map_get(&parents, path_folder((*folder)->path)))
            (*folder)->takes = judge_plain(search, *folder, true);
}

/* The outermost folder with a usual name stands for all in it: adr/backend/0001-x.md. */
static void lift_to_usual_folder(const SearchScope *scope, Folder *folder) {
    for (Str above = folder->path; above.len && !str_list_has(scope->asked, above);) {
        above = path_folder(above);
        if (has_usual_name(above)) {
            folder->path = above;
            folder->takes = TAKES_ALL;
        }
    }
}

static int compare_folders(const void *a, const void *b) {
    const Folder *first = *(Folder *const *)a;
    const Folder *second = *(Folder *const *)b;
    int order = str_compare(first->path, second->path);
    return order ? order : COMPARE(second->takes == TAKES_ALL, first->takes == TAKES_ALL);
}

static Found *innermost(FoundList list, Str path) {
    Found *inner = NULL;
    EACH (Found, found, list)
        if (path_within(path, found->folder) && (!inner || found->folder.len > inner->folder.len))
            inner = found;
    return inner;
}

/* A folder that is taken joins the collection around it, if there is one. */
static FoundList gather(Search *search) {
    Arena *arena = search->scope->workspace->arena;
    FoundList list = {0};
    SORT(search->folders, compare_folders);
    EACH (Folder *const, at, search->folders) {
        const Folder *folder = *at;
        Found *around = folder->takes ? innermost(list, folder->path) : NULL;
        if (!folder->takes || (around && around->places.count == 0))
            continue;
        Str path = str_copy(arena, folder->path);
        if (!around || folder->takes == TAKES_ALL) {
            PUSH(arena, &list, (Found){path});
            around = &LAST(list);
        }
        if (folder->takes != TAKES_ALL)
            PUSH(arena, &around->places, path);
    }
    return list;
}

/* Whether all that `parent` holds, but for loose and hidden files, are several of the list. */
static bool holds_only(const Search *search, FoundList list, StrList paths, Str parent) {
    const Folder *own = map_get(&search->by_path, parent);
    if (own && count_marked(own))
        return false;
    size_t count = 0;
    EACH (const Found, found, list) {
        if (!path_within(found->folder, parent))
            continue;
        if (!found->places.count || !str_equal(path_folder(found->folder), parent))
            return false;
        count++;
    }
    EACH (const Str, known, search->scope->workspace->catalog.collections)
        if (path_within(*known, parent))
            return false;
    for (size_t i = 0; count > 1 && i < paths.count; i++) {
        Str path = paths.items[i];
        if (path_within(path, parent) && path_folder(path).len > parent.len &&
            str_at(path, parent.len + (parent.len > 0)) != '.' && !innermost(list, path))
            return false;
    }
    return count > 1;
}

/* Categories, as in design/backend and design/frontend, are one collection. In the list they are
 * neighbours. */
static FoundList unite(Search *search, FoundList list, StrList paths) {
    Arena *arena = search->scope->workspace->arena;
    FoundList united = {0};
    Map tried = {.arena = &search->scratch};
    Found *around = NULL;
    EACH (const Found, found, list) {
        Str parent = path_folder(found->folder);
        if (map_add(&tried, parent) && holds_only(search, list, paths, parent)) {
            PUSH(arena, &united, (Found){parent});
            around = &LAST(united);
        }
        if (around && str_equal(around->folder, parent)) {
            EACH (const Str, place, found->places)
                PUSH(arena, &around->places, *place);
        } else {
            PUSH(arena, &united, *found);
            around = NULL;
        }
    }
    return united;
}

static void leave_out(Arena *arena, Found *found, StrList paths) {
    EACH (const Str, path, paths)
        PUSH(arena, &found->left_out, str_copy(arena, *path));
}

static void list_left_out(const Search *search, FoundList list) {
    Arena *arena = search->scope->workspace->arena;
    EACH (Folder *const, at, search->folders) {
        const Folder *folder = *at;
        Found *found = innermost(list, folder->path);
        if (!found || !found->places.count)
            continue;
        if (folder->takes == TAKES_NOTHING)
            leave_out(arena, found, folder->labelled);
        if (folder->takes != TAKES_MARKED)
            leave_out(arena, found, folder->marked);
    }
    EACH (Found, found, list)
        str_list_sort_unique(&found->left_out);
}

FoundList search_collections(const SearchScope *scope, StrList paths) {
    Search search = {scope};
    search.by_path.arena = search.numbers.arena = &search.scratch;
    EACH (const Identity, identity, scope->workspace->catalog.identities)
        map_add(&search.numbers, number_in(identity->path));
    EACH (const Str, path, paths)
        if (name_is_document(*path))
            add_file(&search, *path);
    judge_folders(&search);
    EACH (Folder *const, folder, search.folders)
        if ((*folder)->takes)
            lift_to_usual_folder(scope, *folder);
    FoundList list = unite(&search, gather(&search), paths);
    list_left_out(&search, list);
    arena_free(&search.scratch);
    return list;
}

bool found_touches(const Found *found, Str path) {
    if (found->places.count == 0)
        return path_within(path, found->folder) || path_within(found->folder, path);
    Str own = name_place(name_of_path(path), path);
    EACH (const Str, place, found->places)
        if (path_within(*place, path) || str_equal(*place, own))
            return true;
    return false;
}
