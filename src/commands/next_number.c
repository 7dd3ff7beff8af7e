#include "commands/next_number.h"

#include "base/path.h"
#include "base/poll.h"
#include "git/git.h"
#include "mention/citation.h"
#include "repo/folder.h"
#include "words/lexicon.h"

typedef VEC(uint64_t) Numbers;

static Str collection_of(const Catalog *catalog, Str place) {
    const Str *found = catalog_collection_around(catalog, place);
    return found ? *found : place;
}

static bool is_in_series(const Catalog *catalog, Series series, bool spans_folders,
                         const Identity *identity) {
    if (!identity->digits.len || (series.prefix.len && !str_equal(identity->prefix, series.prefix)))
        return false;
    return str_equal(identity->place, series.place) ||
           (spans_folders && str_equal(collection_of(catalog, identity->place),
                                       collection_of(catalog, series.place)));
}

/* Whether it counts together with the folder `other`, or with NULL the rest of its collection. A
 * single number in two folders is more likely a slip than a second series. */
static bool counts_together(const Catalog *catalog, Series series, const Str *other) {
    Arena scratch = {0};
    Map here = {.arena = &scratch};
    Map elsewhere = {.arena = &scratch};
    size_t shared = 0;
    EACH (const Identity, identity, catalog->identities) {
        bool counts = is_in_series(catalog, series, !other, identity) ||
                      (other && str_equal(identity->place, *other));
        if (identity->role != ROLE_RECORD || !identity->number || !counts)
            continue;
        bool is_here = str_equal(identity->place, series.place);
        Str key = digits_key(identity->digits);
        shared += map_add(is_here ? &here : &elsewhere, key) &&
                  map_get(is_here ? &elsewhere : &here, key);
    }
    size_t fewer = here.count < elsewhere.count ? here.count : elsewhere.count;
    arena_free(&scratch);
    return !is_majority((Share){shared, fewer});
}

bool series_spans_folders(const Project *project, Series series) {
    return counts_together(&project->workspace->catalog, series, NULL);
}

/* Drafts and examples are parked at 999 or 9999, far from the rest. */
static bool is_parked(uint64_t number, uint64_t below) {
    enum { BASE = 10, LOWEST = 999 };
    uint64_t rest = number;
    while (rest % BASE == BASE - 1)
        rest /= BASE;
    return rest == 0 && number >= LOWEST && below < number / 2;
}

static uint64_t highest(Numbers numbers) {
    SORT(numbers, compare_numbers);
    uint64_t found = 0;
    EACH (const uint64_t, number, numbers)
        found = is_parked(*number, found) ? found : *number;
    return found;
}

/* Else only some of its folders hold records, and the others may hold any numbered files. */
static bool is_all_records(const Workspace *workspace, Str collection) {
    EACH (const Found, found, workspace->finds)
        if (!found->is_whole && str_equal(found->folder, collection))
            return false;
    return collection.len > 0;
}

/* Of the uses of one number, the first of these decides. */
typedef enum {
    USE_HELD,    /* by a file */
    USE_PLANNED, /* for the new record */
    USE_CITED,
} UseKind;

/* A use of a number that no record of the series has. */
typedef struct {
    uint64_t number;
    UseKind kind;
    Str user; /* a file, as the user should see it */
} Use;

/* What is known of one series. */
typedef struct {
    const CommandRun *command;
    Series series;
    Str title;
    Str collection;
    bool spans_folders;
    Map archives; /* from a folder to whether it holds numbers of this series */
    uint64_t next;
    VEC(Use) uses; /* sorted once all are found */
    size_t passed; /* those below `next` */
} UseFinder;

/* `citation` is its line; empty if a file holds the number. */
static void add_use(UseFinder *finder, Str digits, Str path, Str citation) {
    /* `Next free: ADR-0043` offers the number. Further on in the line, one may be taken. */
    static Pattern offer = WORDS("(?i)(?<!\\p{Latin})(?&next_free)(?![\\p{Latin}-])\\D*(\\d+)");
    const CommandRun *command = finder->command;
    uint64_t number = str_to_number(digits);
    Match match;
    if (number < finder->next ||
        (pattern_find(&offer, citation, &match) && str_to_number(match.group[1]) == number))
        return;
    UseKind kind =
        finder->title.len && word_is_in(citation, finder->title) ? USE_PLANNED : USE_CITED;
    PUSH(command->arena, &finder->uses,
         (Use){number, citation.len ? kind : USE_HELD,
               workspace_show(command->project->workspace, command->arena, path)});
}

/* A page among the records may retire or reserve a number by its padded digits alone. A line that
 * counts from one only shows how to number, and `Label: 0004` may announce the next. */
static void find_padded(UseFinder *finder, Str path, Str text) {
    static Pattern padded = {.source = "(?<![\\w./:#,-])0\\d{2,}(?![\\w-]|[.,:]\\d)"};
    static Pattern advice = {.source = "(?<!\\d)0+1\\W+0+2(?!\\d)|(?&colon)[ *_`]*+\\d++\\W*+$"};
    while (text.len) {
        Str line = str_cut(&text, '\n');
        Match match;
        if (pattern_find(&advice, line, NULL))
            continue;
        for (Str rest = line; pattern_next(&padded, &rest, &match);)
            if (str_to_number(match.group[0]) > 1)
                add_use(finder, match.group[0], path, line);
    }
}

/* An archive that repeats the series' numbers is an earlier series. */
static bool is_its_archive(UseFinder *finder, Str place) {
    if (!folder_lies_in_archive(place))
        return false;
    bool *is_its = map_get(&finder->archives, place);
    if (!is_its) {
        is_its = MAP_ENTRY(&finder->archives, place, bool);
        *is_its =
            counts_together(&finder->command->project->workspace->catalog, finder->series, &place);
    }
    return *is_its;
}

/* One that names a live record elsewhere is that record's. A template's are made up. */
static void find_citations(UseFinder *finder, Str path) {
    enum { MOST_BYTES = 1024 * 1024 };
    const Snapshot *snapshot = command_snapshot(finder->command);
    Arena scratch = {0};
    Str text = files_peek(&snapshot->cache->workspace->files, &scratch, path, MOST_BYTES);
    bool may_cite = str_contains_fold(text, finder->series.prefix) ||
                    str_contains(text, path_name(finder->series.place));
    MentionList mentions = {0};
    if (may_cite && str_find_char(text, '\0') == NOT_FOUND && !name_is_template(name_of_path(path)))
        mentions = mentions_in(text_file_make(names_for(snapshot), &scratch, path, text, NULL));
    if (str_equal(path_folder(path), finder->series.place) && name_is_front_page(path_name(path)))
        find_padded(finder, path, text);
    EACH (const Mention, mention, mentions) {
        Str digits = str_span(text, mention->digits);
        if (mention_is_citation(mention) && mention->candidates.count == 0)
            add_use(finder, digits, path, line_rest(text, line_start(text, mention->span.start)));
        EACH (Named *const, named, mention->candidates)
            if (is_its_archive(finder, (*named)->identity.place))
                add_use(finder, digits, (*named)->path, (Str){0});
    }
    arena_free(&scratch);
}

/* An index may link to records before they are written, and a relation name one that is gone. */
static void find_dangling(UseFinder *finder, const Record *file) {
    EACH (const Relation, relation, file->relations) {
        Str text = relation->reference.text;
        ReferenceKind kind = relation->reference.kind;
        if (kind == REFERENCE_UNKNOWN || kind == REFERENCE_NUMBER)
            add_use(finder, str_from(text, str_until(text, "0123456789")), file->identity->path,
                    text);
    }
    EACH (const LinkFault, fault, file->link_faults) {
        Str path = path_on_forge(finder->command->arena, file->identity->path,
                                 link_path(fault->link.target));
        FileName name = name_of_path(path);
        if (fault->kind == LINK_DEAD && name.kind == NAME_NUMBERED &&
            (str_equal(name_place(name, path), finder->series.place) ||
             (finder->spans_folders && finder->collection.len &&
              path_within(path, finder->collection))))
            add_use(finder, name.number.digits, file->identity->path, fault->link.source);
    }
}

/* Whether a path that git gives is of the series, and with which number. */
static bool number_in_git(const UseFinder *finder, Str path, uint64_t *number) {
    const Project *project = finder->command->project;
    Identity identity =
        identity_of_path(finder->command->arena, project->settings, finder->collection, path);
    *number = identity.number;
    return is_in_series(
        &project->workspace->catalog, finder->series,
        finder->spans_folders && is_all_records(project->workspace, finder->collection), &identity);
}

/* The base branch counts as the work tree does. Any other only holds its own numbers, since it may
 * never be merged. */
static bool find_held(UseFinder *finder) {
    const Project *project = finder->command->project;
    const Catalog *catalog = &project->workspace->catalog;
    Git git = {finder->command->arena, project->workspace->root};
    StrList tips;
    if (!git_base_tips(git, project->request->base, &tips, finder->command->error))
        return false;
    Numbers numbers = {0};
    uint64_t number = 0;
    EACH (const Identity, identity, catalog->identities)
        if (is_in_series(catalog, finder->series, finder->spans_folders, identity)) {
            /* A guide in another folder may be numbered after a ticket. */
            if (identity->role == ROLE_COMPANION &&
                !str_equal(identity->place, finder->series.place))
                add_use(finder, identity->digits, identity->path, (Str){0});
            else
                PUSH(git.arena, &numbers, identity->number);
        }
    EACH (const Str, tip, tips) {
        StrList paths = git_files_at(git, *tip, finder->collection);
        EACH (const Str, path, paths)
            if (number_in_git(finder, *path, &number))
                PUSH(git.arena, &numbers, number);
    }
    finder->next = highest(numbers) + 1;
    StrList added = git_added_on_branches(git, finder->collection);
    EACH (const Str, path, added)
        if (number_in_git(finder, *path, &number))
            PUSH(git.arena, &finder->uses,
                 (Use){number, USE_HELD,
                       CONCAT(git.arena, path_name(*path), STR(" on another branch"))});
    return true;
}

static int compare_uses(const void *left, const void *right) {
    const Use *a = left;
    const Use *b = right;
    return a->number != b->number ? COMPARE(a->number, b->number) : COMPARE(a->kind, b->kind);
}

static void find_in_files(UseFinder *finder) {
    const Snapshot *snapshot = command_snapshot(finder->command);
    for (FileId file = 0; file < snapshot->file_count; file++)
        find_dangling(finder, snapshot->records[file]);
    StrList tree = workspace_tree(finder->command->project->workspace);
    EACH (const Str, path, tree) {
        /* It may be a record that was saved without its extension. */
        if (str_equal(path_folder(*path), finder->series.place) &&
            !str_has_any(path_name(*path), "."))
            add_use(finder, name_of_path(*path).number.digits, *path, (Str){0});
        find_citations(finder, *path);
    }
}

/* The folders that count together share one. NULL on an error. */
static UseFinder *finder_for(NumberSource *source, Series series) {
    const Project *project = source->command->project;
    Arena *arena = source->series.arena = source->command->arena;
    Str key = CONCAT(arena, series.prefix, STR("\n"), series.place);
    UseFinder *finder = map_get(&source->series, key);
    if (finder)
        return finder;
    Str collection = collection_of(&project->workspace->catalog, series.place);
    bool spans_folders = series_spans_folders(project, series);
    finder = MAP_ENTRY(&source->series,
                       spans_folders ? CONCAT(arena, series.prefix, STR("\t"), collection) : key,
                       UseFinder);
    *map_slot(&source->series, key) = finder;
    if (finder->command)
        return finder;
    *finder = (UseFinder){source->command, series,        source->title,
                          collection,      spans_folders, .archives.arena = arena};
    if (!find_held(finder))
        return NULL;
    if (source->ignores_uses)
        finder->uses.count = 0;
    else
        find_in_files(finder);
    SORT(finder->uses, compare_uses);
    return finder;
}

bool next_number(NumberSource *source, Series series, uint64_t *number) {
    UseFinder *finder = finder_for(source, series);
    if (!finder)
        return false;
    const Use *first = NULL;
    for (; finder->passed < finder->uses.count; finder->passed++) {
        const Use *use = &finder->uses.items[finder->passed];
        if (use->number < finder->next)
            continue;
        if (use->number > finder->next || use->kind == USE_PLANNED)
            break;
        first = first ? first : use;
        finder->next++;
    }
    *number = finder->next++;
    if (first)
        session_notice(source->command->session,
                       str_format(source->command->arena, "took %llu, as %.*s has %llu",
                                  (unsigned long long)*number, FMT(first->user),
                                  (unsigned long long)first->number));
    return true;
}
