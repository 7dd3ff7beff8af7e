#include "repo/survey.h"

#include "base/map.h"
#include "base/path.h"
#include "base/pattern.h"
#include "os/file.h"
#include "repo/collections.h"
#include "repo/inventory.h"

enum { FILES_SAMPLED = 15 };

/* One folder's documents; a record's own folder counts as a file in the one above. */
typedef struct {
    Str folder;
    StrList labelled; /* with `adr` in the name */
    StrList marked;   /* the others with a number or a date */
    StrList plain;
    bool is_taken;
    bool is_whole; /* its name and its files agree, so it is a collection like a usual one */
    bool takes_unlabelled;
} Shelf;

typedef struct {
    const Survey *survey;
    Arena scratch;
    Map by_folder;
    VEC(Shelf *) shelves;
    Map numbers; /* those in the known collections, and in folders named for decisions */
} Search;

/* Tests, samples, other people's code and generated copies. */
static bool is_off_limits(Str name) {
    static Pattern names = {
        .source =
            "(?i)^[._]*(?:(?:\\w+[-_.])?(?:tests?|fixtures?|examples?|samples?)|e2e|testing|"
            "test[-_]?(?:data|cases|files|resources)|golden|snapshots|mocks|demos?|templates?|"
            "skills|vendor(?:ed)?|node_modules|bower_components|(?:third|3rd)[-_]?party|"
            "externals?|deps|pods|site-packages|venv|tox|cache|terraform|next|build|dist|out|"
            "target|(?<=_)site|versioned_docs|i18n)_*$"};
    return pattern_find(&names, name, NULL);
}

/* What else comes in numbered or dated files, often with a status. */
static bool is_another_genre(Str name) {
    static Pattern names = {
        .source =
            "(?i)^[._]*(?:\\d+[-_. ]*)?(?:blogs?|posts?|news|articles|change(?:s|logs?|sets?)|"
            "releases?(?:[-_ ]?notes)?|chapters?|lessons|tutorials?|tasks|issues|tickets|"
            "stories|epics|backlog|sprints|plans|meetings?|minutes|incidents|work-?logs?|journals?|"
            "post-?mortems|prds?)$"};
    return pattern_find(&names, name, NULL);
}

/* Some teams do keep their records in such a folder, so it is searched, but a verdict is too
 * little. */
static bool holds_papers(Str folder) {
    static Pattern names = {
        .source = "(?i)(?:^|[-_. /])(?:specs?|specifications?|requirements?|prds?|stories|features|"
                  "runbooks|policies|reviews|papers|reports)(?:/|$)"};
    return pattern_find(&names, folder, NULL);
}

/* `SPEC-API-001` and `Iteration-001` say what they are, whatever their folder is called. */
static bool is_numbered_as_another_genre(FileName name) {
    static Pattern prefixes = {
        .source =
            "(?i)^(?:spec|req|prd|us|story|epic|task|bug|issue|iteration|sprint|phase)(?![a-z])"};
    return name.kind == NAME_NUMBERED && pattern_find(&prefixes, name.number.prefix, NULL);
}

static bool speaks_of_decisions(Str name) {
    static Pattern words = {.source = "(?i)(?<![a-z])adrs?(?![a-z])|d[eé]cisi[oó]|decis[oõ]es|"
                                      "entscheid|besluit|beslissing|решени|决策|決定|결정"};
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

static bool lies_in_any(StrList folders, Str path) {
    EACH (const Str, folder, folders)
        if (path_within(path, *folder))
            return true;
    return false;
}

static bool may_search(const Survey *survey, Str folder) {
    bool is_named_for_records = false;
    for (; folder.len && !str_list_has(survey->asked, folder); folder = path_folder(folder)) {
        /* A service may be called `blog`, and have its own docs/adr. */
        if (is_off_limits(path_name(folder)) ||
            (!is_named_for_records && is_another_genre(path_name(folder))))
            return false;
        is_named_for_records |= has_usual_name(folder);
    }
    return true;
}

static Str place_of(Str path, FileName name) {
    return path_folder(name.is_folders ? path_folder(path) : path);
}

static bool is_a_candidate(const Survey *survey, Str path, FileName name) {
    return path_name(path).data[0] != '.' && !name_is_furniture(name) &&
           !lies_in_any(survey->known, path);
}

/* In a repository named for decisions, any folder may be the one; the root has other files too. */
static bool may_hold_plain_names(const Survey *survey, Str folder) {
    return speaks_of_decisions(path_name(folder)) ||
           (folder.len && speaks_of_decisions(path_name(survey->workspace->root)));
}

bool survey_could_take(const Survey *survey, Str path) {
    FileName name = name_of_path(path);
    return name_is_markdown(path) && is_a_candidate(survey, path, name) &&
           (name.kind != NAME_PLAIN || may_hold_plain_names(survey, path_folder(path))) &&
           may_search(survey, place_of(path, name));
}

static bool is_named_for_decisions(Str folder) {
    return speaks_of_decisions(path_name(folder)) || has_usual_name(folder);
}

/* Without its padding; empty for a name that has no number. */
static Str number_in(Str path) {
    FileName name = name_of_path(path);
    Str digits = name.kind == NAME_NUMBERED ? name.number.digits : (Str){0};
    return str_from(digits, str_skip_set(digits, 0, "0"));
}

static void shelve(Search *search, Str path) {
    FileName name = name_of_path(path);
    if (!is_a_candidate(search->survey, path, name) ||
        inventory_excludes(&search->scratch, search->survey->settings, path))
        return;
    Str folder = place_of(path, name);
    Shelf *shelf = map_get(&search->by_folder, folder);
    if (!shelf) {
        shelf = NEW(&search->scratch, Shelf);
        shelf->folder = folder;
        *map_slot(&search->by_folder, folder) = shelf;
        PUSH(&search->scratch, &search->shelves, shelf);
    }
    StrList *list = name.kind == NAME_PLAIN ? &shelf->plain
                    : is_labelled(name)     ? &shelf->labelled
                                            : &shelf->marked;
    PUSH(&search->scratch, list, path);
    if (is_named_for_decisions(folder))
        map_add(&search->numbers, number_in(path));
}

/* What the file's word is worth where it lies. */
static Testimony weigh(const Survey *survey, Str path) {
    FileName name = name_of_path(path);
    if (is_numbered_as_another_genre(name))
        return TESTIMONY_NONE;
    Testimony testimony = survey->witness(survey->workspace, survey->settings, path);
    Str place = place_of(path, name);
    /* Exercises and minutes have a record's outline too. */
    if (testimony == TESTIMONY_OUTLINE && !is_labelled(name) && !speaks_of_decisions(place) &&
        !speaks_of_decisions(path_name(survey->workspace->root)))
        return TESTIMONY_NONE;
    /* Specifications, and dated plans and posts, get accepted too. */
    if (testimony == TESTIMONY_VERDICT && (name.kind != NAME_NUMBERED || holds_papers(place)))
        return TESTIMONY_STATUS;
    return testimony;
}

/* Whether most of the files have a status or a record's outline; if `strictly`, many must also
 * sound like decisions. */
static bool look_like_records(const Survey *survey, StrList files, bool strictly) {
    size_t sample = files.count < FILES_SAMPLED ? files.count : FILES_SAMPLED;
    size_t silent = 0;
    size_t decisions = 0;
    for (size_t i = 0; i < sample && 2 * silent < sample; i++) {
        Testimony testimony = weigh(survey, files.items[i * files.count / sample]);
        silent += testimony == TESTIMONY_NONE;
        decisions += testimony != TESTIMONY_NONE && testimony != TESTIMONY_STATUS;
    }
    return 2 * silent < sample && (!strictly || 3 * decisions >= sample - silent);
}

/* Whether the folder is there, and no project of its own lies between it and the root. */
static bool is_ours(Search *search, Str folder) {
    const Workspace *workspace = search->survey->workspace;
    if (!file_is_folder(path_join(&search->scratch, workspace->root, folder)))
        return false;
    for (; folder.len && !str_list_has(search->survey->asked, folder); folder = path_folder(folder))
        if (workspace_has(workspace, path_join(&search->scratch, folder, STR(CONFIG_NAME))) ||
            workspace_has(workspace, path_join(&search->scratch, folder, STR(".git"))))
            return false;
    return true;
}

/* A report or a plan is often named after the record that it serves. So `adr` in the names is
 * enough only for a series of their own; with others' numbers, the files must read as records. */
static bool labels_show_records(Search *search, const Shelf *shelf) {
    Map seen = {.arena = &search->scratch};
    size_t count = shelf->labelled.count;
    size_t own = 0;
    EACH (const Str, path, shelf->labelled) {
        Str number = number_in(*path);
        own += number.len == 0 || (map_add(&seen, number) && !map_get(&search->numbers, number));
    }
    bool all_serve_one_record = count > 1 && seen.count == 1 && own == 0;
    return 2 * own > count ||
           (!all_serve_one_record && look_like_records(search->survey, shelf->labelled, true));
}

static void judge(Search *search, Shelf *shelf) {
    const Survey *survey = search->survey;
    Str name = path_name(shelf->folder);
    bool is_hinted = is_named_for_decisions(shelf->folder);
    size_t marked = shelf->labelled.count + shelf->marked.count;
    bool may_be_plain = is_hinted || may_hold_plain_names(survey, shelf->folder);
    if ((!marked && !may_be_plain) || !may_search(survey, shelf->folder) ||
        !is_ours(search, shelf->folder))
        return;
    /* Programs have folders called `decisions` too. */
    if (marked && has_usual_name(name) && !str_among(name, "decisions|odr")) {
        shelf->is_taken = shelf->is_whole = true;
        return;
    }
    bool takes_labelled =
        shelf->labelled.count &&
        (is_hinted || speaks_of_decisions(shelf->folder) || labels_show_records(search, shelf));
    bool is_vouched_for =
        is_hinted || (takes_labelled && shelf->labelled.count > shelf->marked.count);
    shelf->takes_unlabelled = look_like_records(survey, shelf->marked, !is_vouched_for);
    shelf->is_taken = takes_labelled || shelf->takes_unlabelled;
    shelf->is_whole = shelf->is_taken && has_usual_name(name);
    /* It would take in its subfolders, so a stray file or two are too little without the name. */
    if (may_be_plain && !shelf->is_taken &&
        shelf->plain.count > shelf->marked.count + (is_hinted ? 0 : 2))
        shelf->is_taken = shelf->is_whole = look_like_records(survey, shelf->plain, true);
}

/* Records may be sorted into `accepted`, `proposed` and so on, some with only one or two. */
static void take_small_neighbours(Search *search) {
    const Survey *survey = search->survey;
    Map parents = {.arena = &search->scratch};
    EACH (Shelf *const, shelf, search->shelves)
        if ((*shelf)->is_whole && (*shelf)->folder.len && !(*shelf)->marked.count &&
            !(*shelf)->labelled.count)
            map_add(&parents, path_folder((*shelf)->folder));
    EACH (Shelf *const, at, search->shelves) {
        Shelf *shelf = *at;
        Str parent = path_folder(shelf->folder);
        if (!shelf->is_taken && parent.len && map_get(&parents, parent) &&
            shelf->plain.count > shelf->marked.count &&
            may_hold_plain_names(survey, shelf->folder) && may_search(survey, shelf->folder) &&
            is_ours(search, shelf->folder))
            shelf->is_taken = shelf->is_whole = look_like_records(survey, shelf->plain, true);
    }
}

/* The outermost folder with a usual name stands for all in it: adr/backend/0001-x.md. */
static void lift_to_usual_folder(Search *search, Shelf *shelf) {
    if (!shelf->is_taken)
        return;
    for (Str folder = shelf->folder; folder.len; folder = path_folder(folder)) {
        if (has_usual_name(folder) && folder.len < shelf->folder.len) {
            shelf->folder = folder;
            shelf->is_whole = true;
        }
        if (str_list_has(search->survey->asked, folder))
            return;
    }
}

static int compare_shelves(const void *a, const void *b) {
    const Shelf *first = *(Shelf *const *)a;
    const Shelf *second = *(Shelf *const *)b;
    int order = str_compare(first->folder, second->folder);
    return order ? order : COMPARE(second->is_whole, first->is_whole);
}

static Find *innermost_find(FindList finds, Str path) {
    Find *found = NULL;
    EACH (Find, find, finds)
        if (path_within(path, find->folder) && (!found || find->folder.len > found->folder.len))
            found = find;
    return found;
}

static FindList gather(Search *search) {
    Arena *arena = search->survey->workspace->arena;
    FindList finds = {0};
    SORT(search->shelves, compare_shelves);
    EACH (Shelf *const, at, search->shelves) {
        const Shelf *shelf = *at;
        Find *around = shelf->is_taken ? innermost_find(finds, shelf->folder) : NULL;
        if (!shelf->is_taken || (around && around->shelves.count == 0))
            continue;
        Str folder = str_copy(arena, shelf->folder);
        if (!around || shelf->is_whole) {
            PUSH(arena, &finds, (Find){folder});
            around = &LAST(finds);
        }
        if (!shelf->is_whole)
            PUSH(arena, &around->shelves, folder);
    }
    return finds;
}

/* Whether all that `parent` holds, but for loose and hidden files, are several finds. */
static bool holds_only_finds(const Search *search, FindList finds, StrList paths, Str parent) {
    const Shelf *own = map_get(&search->by_folder, parent);
    if (own && (own->marked.count || own->labelled.count))
        return false;
    size_t count = 0;
    EACH (const Find, find, finds) {
        if (!path_within(find->folder, parent))
            continue;
        if (!find->shelves.count || !str_equal(path_folder(find->folder), parent))
            return false;
        count++;
    }
    EACH (const Str, known, search->survey->known)
        if (path_within(*known, parent))
            return false;
    for (size_t i = 0; count > 1 && i < paths.count; i++) {
        Str path = paths.items[i];
        if (path_within(path, parent) && path_folder(path).len > parent.len &&
            str_at(path, parent.len + (parent.len > 0)) != '.' && !innermost_find(finds, path))
            return false;
    }
    return count > 1;
}

static FindList unite(const Search *search, FindList finds, StrList paths) {
    Arena *arena = search->survey->workspace->arena;
    FindList united = {0};
    Map tried = {.arena = arena};
    EACH (const Find, find, finds) {
        Str parent = path_folder(find->folder);
        if (find->folder.len && map_add(&tried, parent) &&
            holds_only_finds(search, finds, paths, parent))
            PUSH(arena, &united, (Find){parent});
    }
    FindList result = {0};
    EACH (const Find, find, finds) {
        Find *parent = innermost_find(united, find->folder);
        if (!parent) {
            PUSH(arena, &result, *find);
            continue;
        }
        EACH (const Str, shelf, find->shelves)
            PUSH(arena, &parent->shelves, *shelf);
    }
    EACH (const Find, parent, united)
        PUSH(arena, &result, *parent);
    return result;
}

static void add_bystanders(Arena *arena, Find *find, StrList paths) {
    EACH (const Str, path, paths)
        PUSH(arena, &find->bystanders, str_copy(arena, *path));
}

static void list_bystanders(const Search *search, FindList finds) {
    Arena *arena = search->survey->workspace->arena;
    EACH (Shelf *const, at, search->shelves) {
        const Shelf *shelf = *at;
        Find *find = innermost_find(finds, shelf->folder);
        if (!find || !find->shelves.count)
            continue;
        if (!shelf->is_taken)
            add_bystanders(arena, find, shelf->labelled);
        if (!shelf->takes_unlabelled)
            add_bystanders(arena, find, shelf->marked);
    }
    EACH (Find, find, finds)
        str_list_sort_unique(&find->bystanders);
}

static int compare_finds(const void *a, const void *b) {
    return str_compare(((const Find *)a)->folder, ((const Find *)b)->folder);
}

FindList survey_run(const Survey *survey, StrList paths) {
    Search search = {survey};
    search.by_folder.arena = search.numbers.arena = &search.scratch;
    EACH (const Identity, identity, survey->workspace->catalog.identities)
        map_add(&search.numbers, number_in(identity->path));
    EACH (const Str, path, paths)
        if (name_is_document(*path))
            shelve(&search, *path);
    EACH (Shelf *const, shelf, search.shelves)
        judge(&search, *shelf);
    take_small_neighbours(&search);
    EACH (Shelf *const, shelf, search.shelves)
        lift_to_usual_folder(&search, *shelf);
    FindList finds = unite(&search, gather(&search), paths);
    SORT(finds, compare_finds);
    list_bystanders(&search, finds);
    arena_free(&search.scratch);
    return finds;
}

bool find_touches(const Find *find, Str path) {
    if (find->shelves.count == 0)
        return path_within(path, find->folder) || path_within(find->folder, path);
    Str place = place_of(path, name_of_path(path));
    EACH (const Str, shelf, find->shelves)
        if (path_within(*shelf, path) || str_equal(*shelf, place))
            return true;
    return false;
}
