/* Searches the documents of a project for collections, by the names of folders and files and by
 * what the files say. All paths are from the root. */
#include "discovery/discovery.h"

#include "base/path.h"
#include "base/pattern.h"
#include "base/poll.h"
#include "discovery/evidence.h"
#include "repo/folder.h"
#include "words/lexicon.h"

enum { FILES_SAMPLED = 15 };

/* How far a file, or most of a folder's, read as records. Each includes those before it. */
typedef enum { READS_AS_NOTHING, READS_AS_TASK, READS_AS_PROPOSAL, READS_AS_DECISION } Reading;

typedef enum {
    CLAIM_NONE,
    CLAIM_DOUBTFUL, /* they may be proposals of another kind, so they give way to a named one */
    CLAIM_BY_TEXT,
    CLAIM_BY_NAME, /* the folder or the files are called decisions */
} Claim;

/* A folder's documents, with those in its folders for each status and for each record. */
typedef struct {
    Str path;
    StrList labelled; /* with `adr` in the name */
    StrList marked;   /* the others with a number or a date */
    StrList plain;
    StrList templates;
    Share with_signs; /* of the files that were read: those with a verdict, or called decisions */
    Claim claim;
    bool takes_labelled;
    bool takes_marked;
    bool takes_plain;
} Folder;

typedef struct {
    const SearchScope *scope;
    Arena scratch;
    StrList paths;
    Map by_place;
    VEC(Folder *) folders;
    Map numbers;      /* see known_numbers */
    Map with_several; /* the folders that have two or more with records right below them */
    bool root_speaks;
} Search;

/* `design-decisions`, but not `adr-reviews` */
static bool is_named_for_decisions(Str folder) {
    Str name = path_name(folder);
    return collection_has_usual_name(name) ||
           (folder_speaks_of_decisions(name) && !title_is_paper(name));
}

/* In a post's title, as in `2020-01-01-why-adr`, the word is no label. */
static bool is_labelled(FileName name) {
    static Pattern label = {.source = "(?i)^(?:[a-z]+[-_])*\\d*adr(?![a-z])|\\.adr$"};
    return pattern_find(&label, name.stem, NULL) || pattern_find(&label, name.number.prefix, NULL);
}

/* Whether its records would be the project's own. */
static bool may_search(Search *search, Str folder) {
    static Pattern other_genre = WORDS("^[._]*(?:\\d+[-_. ]*)?(?&other_genres)$");
    const SearchScope *scope = search->scope;
    bool is_usual = false;
    for (; folder.len && !str_list_has(scope->asked, folder); folder = path_folder(folder)) {
        /* A service may be called `blog`, and have its own docs/adr. */
        if (folder_kind(path_name(folder)) != FOLDER_ORDINARY ||
            (!is_usual && pattern_find(&other_genre, path_name(folder), NULL)) ||
            workspace_has(scope->workspace,
                          path_join(&search->scratch, folder, STR(CONFIG_NAME))) ||
            workspace_has(scope->workspace, path_join(&search->scratch, folder, STR(".git"))))
            return false;
        is_usual |= collection_has_usual_name(folder);
    }
    return true;
}

static Folder *folder_at(Search *search, Str place) {
    Folder *folder = map_get(&search->by_place, place);
    if (folder)
        return folder;
    if (folder_status(place) != STATUS_NONE && !str_list_has(search->scope->asked, place)) {
        folder = folder_at(search, path_folder(place));
    } else {
        folder = NEW(&search->scratch, Folder);
        folder->path = place;
        PUSH(&search->scratch, &search->folders, folder);
    }
    return *map_slot(&search->by_place, place) = folder;
}

static void add_file(Search *search, Str path) {
    const SearchScope *scope = search->scope;
    if (path_name(path).data[0] == '.' || path_find_around(&scope->whole, path) ||
        path_is_excluded(&search->scratch, scope->settings, path))
        return;
    FileName name = name_of_path(path);
    Folder *folder = folder_at(search, name_place(name, path));
    StrList *list = &folder->plain;
    if (name_is_index_or_template(name))
        list = &folder->templates;
    else if (name.kind != NAME_PLAIN)
        list = is_labelled(name) ? &folder->labelled : &folder->marked;
    PUSH(&search->scratch, list, path);
}

/* Without its padding; empty for a name that has no number. */
static Str number_in(Str path) {
    return digits_key(name_of_path(path).number.digits);
}

/* Those that the records in the usual folders have. */
static const Map *known_numbers(Search *search) {
    if (!map_add(&search->numbers, (Str){0}))
        return &search->numbers;
    EACH (const Str, path, search->paths)
        if (path_find_around(&search->scope->whole, *path) ||
            collection_has_usual_name(path_folder(*path)))
            map_add(&search->numbers, number_in(*path));
    return &search->numbers;
}

typedef enum { NUMBERS_REPEATED, NUMBERS_BORROWED, NUMBERS_OWN } Numbering;

/* Reports and plans are often named after the record or the ticket that they serve. */
static Numbering numbering_of(Search *search, StrList files) {
    Map seen = {.arena = &search->scratch};
    Share own = {0};
    EACH (const Str, path, files) {
        Str number = number_in(*path);
        share_cast(&own, !number.len ||
                             (map_add(&seen, number) && !map_get(known_numbers(search), number)));
    }
    if (is_majority(own))
        return NUMBERS_OWN;
    return files.count > 1 && seen.count == 1 ? NUMBERS_REPEATED : NUMBERS_BORROWED;
}

static bool has_other_prefix(Str path) {
    static Pattern other_prefix = WORDS("^(?&other_prefixes)");
    Str prefix = name_of_path(path).number.prefix;
    return prefix.len && pattern_find(&other_prefix, prefix, NULL);
}

static Reading read_file(Search *search, Folder *folder, Str path, Evidence evidence) {
    static Pattern papers = WORDS("(?:^|[-_. /])(?&papers)(?:/|$)");
    FileName name = name_of_path(path);
    bool is_called_so =
        is_labelled(name) || folder_speaks_of_decisions(folder->path) || search->root_speaks;
    share_cast(&folder->with_signs, is_called_so || (evidence & HAS_VERDICT));
    /* Exercises and minutes have a record's outline too. */
    if (!(evidence & HAS_STATUS))
        return is_called_so && (evidence & HAS_CONTEXT) && (evidence & HAS_DECISION)
                   ? READS_AS_DECISION
                   : READS_AS_NOTHING;
    /* Specifications, and dated plans and posts, get accepted too, and some state a decision. */
    bool is_paper = name.kind != NAME_NUMBERED || pattern_find(&papers, folder->path, NULL);
    if (!(evidence & HAS_DECISION))
        return (evidence & HAS_VERDICT) && !is_paper && !title_is_paper(name.title)
                   ? READS_AS_PROPOSAL
                   : READS_AS_TASK;
    /* Spikes and to-dos end in a decision too, but are `pending` or `done`. */
    bool is_evident = (evidence & HAS_VERDICT) && !is_paper && !name.number.prefix.len;
    return is_called_so || is_evident ? READS_AS_DECISION : READS_AS_PROPOSAL;
}

/* Nothing unless most read as something; then the best that half of those reach. */
static Reading read_files(Search *search, Folder *folder, StrList files) {
    size_t sample = files.count < FILES_SAMPLED ? files.count : FILES_SAMPLED;
    Share showing = {sample, sample};
    size_t below[READS_AS_DECISION + 1] = {0};
    for (size_t next = 0; next < sample && is_majority(showing);) {
        /* As many at once as it would take to lose the majority. */
        StrList batch = {0};
        for (Share worst = showing; next < sample && is_majority(worst); next++, worst.yes--) {
            Str path = files.items[next * files.count / sample];
            if (has_other_prefix(path))
                showing.yes--;
            else
                PUSH(&search->scratch, &batch, path);
        }
        const Evidence *evidence = evidence_of_each(
            search->scope->workspace, search->scope->settings, &search->scratch, batch);
        EACH (const Str, path, batch) {
            Reading reading = read_file(search, folder, *path, *evidence++);
            showing.yes -= reading == READS_AS_NOTHING;
            while (reading != READS_AS_NOTHING && reading < READS_AS_DECISION)
                below[++reading]++;
        }
    }
    Reading best = is_majority(showing) ? READS_AS_DECISION : READS_AS_NOTHING;
    while (is_majority((Share){below[best], showing.yes}))
        best--;
    return best;
}

/* Tools keep notes there, and file them under any word. */
static bool lies_in_a_hidden_folder(Str folder) {
    for (folder = path_folder(folder); path_has_name(folder); folder = path_folder(folder))
        if (path_name(folder).data[0] == '.' && !folder_is_docs(folder))
            return true;
    return false;
}

/* Reviews and notes are named after records too. So where only the files' names speak for a folder,
 * it gives way to one that shows more. */
static Claim judge_labelled(Search *search, Folder *folder) {
    Numbering numbering = numbering_of(search, folder->labelled);
    bool is_named = is_named_for_decisions(folder->path);
    bool has_the_names = numbering == NUMBERS_OWN || collection_has_usual_name(folder->path);
    if (has_the_names && is_named && !lies_in_a_hidden_folder(folder->path))
        return CLAIM_BY_NAME;
    if ((has_the_names || numbering == NUMBERS_BORROWED) &&
        read_files(search, folder, folder->labelled) >=
            (is_named ? READS_AS_TASK : READS_AS_PROPOSAL))
        return CLAIM_BY_NAME;
    return has_the_names ? CLAIM_DOUBTFUL : CLAIM_NONE;
}

static Claim judge_marked(Search *search, Folder *folder) {
    /* Programs have folders called `decisions` too. */
    if (collection_has_usual_name(folder->path) &&
        !str_among(path_name(folder->path), "decisions|odr"))
        return CLAIM_BY_NAME;
    Reading reading = read_files(search, folder, folder->marked);
    bool is_vouched_for = is_named_for_decisions(folder->path) ||
                          (folder->takes_labelled && folder->labelled.count > folder->marked.count);
    if (reading != READS_AS_NOTHING && is_vouched_for)
        return CLAIM_BY_NAME;
    if (reading < READS_AS_PROPOSAL)
        return CLAIM_NONE;
    Numbering numbering = numbering_of(search, folder->marked);
    if (numbering == NUMBERS_REPEATED)
        return CLAIM_NONE;
    bool is_evident = reading == READS_AS_DECISION;
    /* An archive fills the gaps in its collection's numbers, or else is a copy from the past. */
    if (folder_lies_in_archive(folder->path))
        is_evident = numbering == NUMBERS_OWN && number_in(folder->marked.items[0]).len;
    return is_evident ? CLAIM_BY_TEXT : CLAIM_DOUBTFUL;
}

/* In a repository named for decisions, any folder may be the one; the root has other files too. */
static Claim judge_plain(Search *search, Folder *folder) {
    Share plain = {folder->plain.count, folder->plain.count + folder->marked.count};
    bool is_named = is_named_for_decisions(folder->path);
    const Folder *parent = map_get(&search->by_place, path_folder(folder->path));
    Claim inherited = parent && parent->takes_plain ? parent->claim : CLAIM_NONE;
    bool is_expected = is_named || inherited != CLAIM_NONE;
    if (!(is_expected ? is_majority(plain) : is_habit(plain)) ||
        read_files(search, folder, folder->plain) < READS_AS_DECISION)
        return CLAIM_NONE;
    if (!is_habit(plain))
        return is_named ? CLAIM_DOUBTFUL : inherited;
    return is_named ? CLAIM_BY_NAME : CLAIM_DOUBTFUL;
}

/* git also lists the files that were deleted. */
static size_t keep_present(const Search *search, StrList *files) {
    const Workspace *workspace = search->scope->workspace;
    size_t kept = 0;
    EACH (const Str, path, *files)
        if (workspace_has(workspace, *path) || files_buffer(&workspace->files, *path))
            files->items[kept++] = *path;
    return files->count = kept;
}

static void judge(Search *search, Folder *folder) {
    bool may_be_plain = folder->plain.count && folder->path.len &&
                        (search->root_speaks || folder_speaks_of_decisions(folder->path) ||
                         collection_has_usual_name(folder->path));
    if (!(may_be_plain || folder->labelled.count || folder->marked.count) ||
        !may_search(search, folder->path))
        return;
    if (keep_present(search, &folder->labelled))
        folder->claim = judge_labelled(search, folder);
    folder->takes_labelled = folder->claim != CLAIM_NONE;
    Claim marked =
        keep_present(search, &folder->marked) ? judge_marked(search, folder) : CLAIM_NONE;
    folder->takes_marked = marked != CLAIM_NONE;
    folder->claim = folder->takes_labelled ? folder->claim : marked;
    /* One stray record must not make a collection of the root, or of all the docs. */
    if (folder->claim != CLAIM_NONE && folder->labelled.count + folder->marked.count == 1 &&
        !folder_speaks_of_decisions(folder->path) && !is_named_for_decisions(folder->path) &&
        !folder_is_archive(folder->path))
        folder->claim = CLAIM_DOUBTFUL;
    if (folder->claim == CLAIM_NONE && may_be_plain && keep_present(search, &folder->plain)) {
        folder->claim = judge_plain(search, folder);
        folder->takes_plain = folder->claim != CLAIM_NONE;
    }
}

static bool is_asked_for(const SearchScope *scope, Str folder) {
    EACH (const Str, asked, scope->asked)
        if (asked->len && path_within(folder, *asked))
            return true;
    return false;
}

static int compare_folders(const void *a, const void *b) {
    return str_compare((*(Folder *const *)a)->path, (*(Folder *const *)b)->path);
}

/* From the top down, since a folder may vouch for those below it. */
static void judge_all(Search *search) {
    SORT(search->folders, compare_folders);
    bool any_named = search->scope->has_any;
    EACH (Folder *const, folder, search->folders) {
        judge(search, *folder);
        any_named |= (*folder)->claim == CLAIM_BY_NAME;
    }
    Map parents = {.arena = &search->scratch};
    EACH (Folder *const, at, search->folders) {
        Folder *folder = *at;
        if (folder->claim == CLAIM_DOUBTFUL && any_named &&
            !is_asked_for(search->scope, folder->path))
            *folder = (Folder){folder->path, folder->labelled, folder->marked};
        Str parent = path_folder(folder->path);
        if (folder->claim != CLAIM_NONE && folder->path.len && !map_add(&parents, parent))
            map_add(&search->with_several, parent);
    }
}

/* Whether all that `parent` holds, but for loose and hidden files, are several folders of records:
 * categories, as in design/backend and design/frontend. */
static bool holds_only_categories(Search *search, Str parent) {
    const Folder *own = map_get(&search->by_place, parent);
    if (!map_get(&search->with_several, parent) ||
        (own && (own->labelled.count || own->marked.count)))
        return false;
    Map categories = {.arena = &search->scratch};
    const FileTree *tree = workspace_listing(search->scope->workspace);
    EACH (const Str, path, tree->files) {
        if (!path_within(*path, parent) || path_folder(*path).len == parent.len)
            continue;
        Str below = str_from(*path, parent.len + (parent.len > 0));
        Str category = str_through(*path, str_cut(&below, '/'));
        if (path_name(category).data[0] == '.' || !map_add(&categories, category))
            continue;
        const Folder *folder = map_get(&search->by_place, category);
        if (!folder || folder->claim == CLAIM_NONE || collection_has_usual_name(category))
            return false;
    }
    return true;
}

static void add_files(Arena *arena, Found *found, StrList paths, bool are_taken) {
    EACH (const Str, path, paths)
        PUSH(arena, are_taken ? &found->documents : &found->left_out, *path);
}

/* The collection that a folder of records starts, or joins. */
static Found *collection_for(Search *search, const Folder *folder, Map *by_folder, Map *tried) {
    /* A folder with a usual name stands for all in it: adr/backend/0001-x.md. */
    Str path = collection_around(search->scope->workspace->arena, (Str){0}, folder->path);
    bool is_whole = path.len > 0;
    Found *found = is_whole ? map_get(by_folder, path) : path_find_around(by_folder, folder->path);
    if (found)
        return found;
    Str parent = path_folder(folder->path);
    if (!is_whole)
        path = folder->path.len && map_add(tried, parent) && holds_only_categories(search, parent)
                   ? parent
                   : folder->path;
    found = *map_slot(by_folder, path) = NEW(&search->scratch, Found);
    *found = (Found){path, .is_whole = is_whole, .is_unproven = true};
    return found;
}

static FoundList gather(Search *search) {
    Arena *arena = search->scope->workspace->arena;
    Map by_folder = {.arena = &search->scratch};
    Map tried = {.arena = &search->scratch};
    Map listed = {.arena = &search->scratch};
    VEC(Found *) finds = {0};
    EACH (Folder *const, at, search->folders) {
        const Folder *folder = *at;
        bool is_taken = folder->claim != CLAIM_NONE;
        Found *found = is_taken ? collection_for(search, folder, &by_folder, &tried)
                                : path_find_around(&by_folder, folder->path);
        if (found && map_add(&listed, found->folder))
            PUSH(&search->scratch, &finds, found);
        if (is_taken &&
            (folder->claim == CLAIM_BY_NAME || !is_majority(share_against(folder->with_signs))))
            found->is_unproven = false;
        if (!found || found->is_whole)
            continue;
        add_files(arena, found, folder->labelled, folder->takes_labelled || folder->takes_marked);
        add_files(arena, found, folder->marked, folder->takes_marked);
        if (is_taken) {
            add_files(arena, found, folder->plain, true);
            add_files(arena, found, folder->templates, true);
        }
    }
    FoundList list = {0};
    EACH (Found *const, found, finds)
        PUSH(arena, &list, **found);
    return list;
}

/* Side by side, or as `backend/docs/adr` and `frontend/docs/adr`. */
static bool have_one_layout(FoundList finds) {
    EACH (const Found, found, finds) {
        Str own = found->folder;
        Str first = finds.items[0].folder;
        size_t differences = 0;
        while (own.len && first.len)
            differences += !str_equal(str_cut(&own, '/'), str_cut(&first, '/'));
        if (differences > 1 || own.len || first.len)
            return false;
    }
    return true;
}

/* Fixtures, copies and other projects' records read like the team's own, and their folders may have
 * any name. So it takes a reason to trust one: a PATH, a package, or that there is no other.
 * The last two do not help one that reads like tasks, which `gather` has left unproven. */
static void weigh_ownership(const SearchScope *scope, FoundList finds) {
    bool are_the_only_ones = !scope->has_any && have_one_layout(finds);
    EACH (Found, found, finds) {
        Str below = found->folder;
        bool is_in_a_package = IS_LISTED(str_cut(&below, '/'), packages);
        found->is_unproven = !is_asked_for(scope, found->folder) &&
                             (found->is_unproven || !(are_the_only_ones || is_in_a_package));
    }
}

FoundList search_collections(const SearchScope *scope, StrList paths) {
    Search search = {scope, .paths = paths};
    search.by_place.arena = search.numbers.arena = search.with_several.arena = &search.scratch;
    EACH (const Str, path, paths)
        add_file(&search, *path);
    search.root_speaks =
        search.folders.count && folder_speaks_of_decisions(path_name(scope->workspace->root));
    judge_all(&search);
    FoundList list = gather(&search);
    weigh_ownership(scope, list);
    arena_free(&search.scratch);
    return list;
}
