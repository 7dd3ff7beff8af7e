/* Which documents of the collections are records, which are their companions, and which neither. */
#include "discovery/discovery.h"

#include "base/path.h"
#include "base/poll.h"
#include "discovery/evidence.h"
#include "repo/folder.h"

typedef struct Candidate {
    Str path;
    Str real_path; /* set for a symbolic link */
    FileName name;
    Str place;
    size_t collection;
    Role role;
    bool passed_over;           /* it has no role at all */
    struct Candidate *namesake; /* the last one before it with its number */
} Candidate;

typedef VEC(Candidate) CandidateList;

typedef struct {
    Workspace *workspace;
    const Settings *settings;
    Arena scratch;
    Error *error;
} Inventory;

static bool is_a_record(const Candidate *one) {
    return one->role == ROLE_RECORD && !one->passed_over;
}

static Evidence evidence(Inventory *inventory, const Candidate *one) {
    return evidence_of(inventory->workspace, inventory->settings, one->path);
}

/* Any folder may have instructions for coding agents. */
static bool is_for_agents(Str path) {
    return str_is(path_name(path), "AGENTS.md") || str_is(path_name(path), "CLAUDE.md");
}

static bool add(Inventory *inventory, CandidateList *list, Str path, Role role) {
    Workspace *workspace = inventory->workspace;
    PUSH(&inventory->scratch, list, (Candidate){path, .role = role});
    Candidate *one = &LAST(*list);
    if (!name_by_settings(workspace->arena, inventory->settings, path, &one->name,
                          inventory->error))
        return false;
    one->place = name_place(one->name, path);
    one->passed_over = name_is_index_or_template(one->name) || is_for_agents(path);
    if (one->passed_over && role == ROLE_RECORD && name_is_markdown(path) &&
        name_is_template(one->name))
        PUSH(workspace->arena, &workspace->templates, path);
    /* An excluded record still exists, so that references to it are not reported. */
    if (role == ROLE_RECORD && path_is_excluded(&inventory->scratch, inventory->settings, path))
        one->role = ROLE_COMPANION;
    return true;
}

/* Categories and chapters are counted so too. */
static bool has_a_short_number(const Candidate *one) {
    Number number = one->name.number;
    return one->name.kind == NAME_NUMBERED && !number.prefix.len && number.digits.len < 3;
}

/* The README of a category, such as `01-frontend`, is no record. Categories hold numbered files, or
 * are counted in one or two digits. */
static void pass_over_categories(Arena *scratch, CandidateList candidates, Str collection) {
    Map with_marked = {.arena = scratch};
    Map with_plain = {.arena = scratch};
    map_add(&with_marked, collection);
    EACH (Candidate, one, candidates)
        if (!one->passed_over)
            map_add(one->name.kind == NAME_PLAIN ? &with_plain : &with_marked, one->place);
    EACH (Candidate, one, candidates)
        if (one->name.is_folders)
            one->passed_over |=
                map_get(&with_marked, path_folder(one->path)) ||
                (has_a_short_number(one) && map_get(&with_plain, path_folder(one->path)));
}

/* Where most files with such numbers hold many decisions each, as `02-storage.md` may, they are the
 * chapters of a log. */
static void pass_over_chapters(Inventory *inventory, CandidateList candidates) {
    Share logs = {0};
    EACH (const Candidate, one, candidates)
        if (is_a_record(one) && has_a_short_number(one))
            share_cast(&logs, evidence(inventory, one) & IS_A_LOG);
    EACH (Candidate, one, candidates)
        one->passed_over |= is_majority(logs) && has_a_short_number(one);
}

/* In a collection with no other record, `use-x/index.md` is one if it reads as one, and its folder
 * holds no other. */
static void take_front_pages(Inventory *inventory, CandidateList candidates, Str collection) {
    EACH (Candidate, one, candidates)
        if (!one->passed_over || inventory->settings->filename_pattern.source)
            return;
    VEC(Candidate *) pages = {0};
    Map closed = {.arena = &inventory->scratch};
    EACH (Candidate, one, candidates)
        if (one->name.kind == NAME_PLAIN && name_is_front_page(path_name(one->path)) &&
            one->place.len > collection.len && evidence_shows_a_record(evidence(inventory, one))) {
            PUSH(&inventory->scratch, &pages, one);
            map_add(&closed, path_folder(one->place));
        }
    EACH (Candidate *const, at, pages) {
        Candidate *one = *at;
        one->name = (FileName){NAME_PLAIN, path_name(one->place), .is_folders = true};
        one->passed_over = name_is_template(one->name) || !map_add(&closed, one->place);
    }
}

/* What the names of a collection's Markdown files have. */
typedef struct {
    bool any_fits;
    bool any_marked;
} Marks;

static Marks find_marks(CandidateList candidates, bool is_whole) {
    Marks marks = {0};
    size_t plain = 0;
    bool any_zero = false;
    EACH (const Candidate, one, candidates) {
        if (name_is_other_markup(one->path))
            continue;
        marks.any_fits |= one->name.fits_pattern;
        if (one->passed_over || (one->name.is_companion && is_whole))
            continue;
        bool is_numbered = one->name.kind == NAME_NUMBERED;
        bool is_zero = is_numbered && str_to_number(one->name.number.digits) == 0;
        any_zero |= is_zero;
        plain += one->name.kind == NAME_PLAIN;
        marks.any_marked |= one->name.kind != NAME_PLAIN && !is_zero;
    }
    /* Tools start a collection with record 0, however the team then names its own. */
    marks.any_marked |= any_zero && (plain < FEWEST_FOR_A_HABIT || !is_whole);
    return marks;
}

static bool reads_as_a_record(Evidence signs) {
    return evidence_shows_a_record(signs) || ((signs & HAS_CONTEXT) && (signs & HAS_DECISION));
}

/* One or two names have a number or a date, and most files are records with neither. */
static bool marks_are_strays(Inventory *inventory, CandidateList candidates) {
    size_t marked = 0;
    EACH (const Candidate, one, candidates)
        marked += is_a_record(one) && one->name.kind != NAME_PLAIN;
    if (marked >= FEWEST_FOR_A_HABIT)
        return false;
    Share plain = {0};
    EACH (const Candidate, one, candidates)
        if (is_a_record(one))
            share_cast(&plain,
                       one->name.kind == NAME_PLAIN && reads_as_a_record(evidence(inventory, one)));
    return is_habit(plain);
}

/* Where some files carry a number or a date, or fit the pattern, the others are no records. */
static void sort_out(Inventory *inventory, CandidateList candidates, const Found *found) {
    Workspace *workspace = inventory->workspace;
    Marks marks = find_marks(candidates, found->is_whole);
    bool text_decides =
        marks.any_marked && !marks.any_fits && marks_are_strays(inventory, candidates);
    EACH (Candidate, one, candidates) {
        bool is_other = name_is_other_markup(one->path);
        bool is_unmarked = one->name.kind == NAME_PLAIN && (marks.any_marked || is_other) &&
                           !(text_decides && reads_as_a_record(evidence(inventory, one)));
        if (is_unmarked && !is_other && !marks.any_fits && is_a_record(one))
            PUSH(workspace->arena, &workspace->unmarked, one->path);
        one->passed_over |= marks.any_fits ? !one->name.fits_pattern : is_unmarked;
        if (is_a_record(one) && is_other)
            PUSH(workspace->arena, &workspace->other_markup, one->path);
        /* A part such as `002.1` is a record if it has a status of its own. */
        if (is_a_record(one) && one->name.part.len && (evidence(inventory, one) & HAS_STATUS))
            continue;
        if (is_a_record(one) && (is_other || (one->name.is_companion && marks.any_marked)))
            one->role = ROLE_COMPANION;
    }
}

/* What a name has before its title, but for the digits. */
static Str name_form(const Candidate *one) {
    Number number = one->name.number;
    if (one->name.kind != NAME_NUMBERED)
        return STR("/dated");
    if (number.suffix)
        return STR("/lettered");
    return str_contains_fold(number.prefix, STR(USUAL_PREFIX)) ? (Str){0} : number.prefix;
}

/* A name of another form than most in the collection's own folder may be a log's
 * (`logs/2024-01-05.md`), a ticket's (`CM-003-spec.md`) or a side note's (`0013b-post.md`), so its
 * text decides. A date among the records is no such form, nor any where their own text shows
 * nothing. */
static void doubt_unusual_names(Inventory *inventory, CandidateList candidates, Str collection) {
    Poll forms = {.arena = &inventory->scratch};
    EACH (const Candidate, one, candidates)
        if (is_a_record(one) && one->name.kind != NAME_PLAIN && one->place.len <= collection.len)
            poll_cast(&forms, name_form(one), one);
    Answer form = poll_majority(&forms);
    const Candidate *usual = form.example;
    if (!usual || usual->name.kind != NAME_NUMBERED)
        return;
    EACH (Candidate, one, candidates) {
        if (!is_a_record(one) || one->name.kind == NAME_PLAIN || one->name.fits_pattern ||
            str_equal_fold(name_form(one), form.text))
            continue;
        bool is_doubted = one->name.kind == NAME_DATED
                              ? !str_equal(folder_unsorted(one->place), collection)
                              : evidence_shows_a_record(evidence(inventory, usual));
        if (is_doubted && !reads_as_a_record(evidence(inventory, one))) {
            one->role = ROLE_COMPANION;
            one->passed_over = !one->name.number.suffix;
        }
    }
}

/* An annex, or a record that a tag has retired. */
static bool is_lesser(const Candidate *one) {
    return one->name.is_tagged || title_is_annex(one->name.title);
}

/* By its title, or by its folder below the record's. */
static bool is_called_a_paper(const Candidate *one, Str above) {
    return title_is_paper(one->name.title) || title_is_paper(str_from(one->place, above.len));
}

/* By a section of that name, or by a verdict on a context. */
static bool states_a_decision(Evidence signs) {
    return (signs & HAS_DECISION) || ((signs & HAS_VERDICT) && (signs & HAS_CONTEXT));
}

/* The other states a decision. This one has no verdict, and either gives its own ID to the other
 * file or has nothing of a record's outline. */
static bool reports_on(Inventory *inventory, const Candidate *one, const Candidate *other) {
    Evidence signs = evidence(inventory, one);
    if ((signs & HAS_VERDICT) ||
        (!(signs & CITES_NAMESAKE) && (signs & (HAS_CONTEXT | HAS_DECISION))))
        return false;
    Evidence theirs = evidence(inventory, other);
    return !(theirs & CITES_NAMESAKE) && states_a_decision(theirs);
}

/* Whether `one` is only there for `other`, which has its number. */
static bool accompanies(Inventory *inventory, const Candidate *one, const Candidate *other) {
    bool is_beside = str_equal(one->place, other->place);
    bool is_later = str_compare(one->path, other->path) > 0;
    /* Beside 0007-x.md, or in `assets` below it, 0007-x/README.md describes the attachments. And a
     * folder has only one record, even if it has both a README and an index. */
    if (one->name.is_folders && other->name.is_folders)
        return is_later && str_equal(path_folder(one->path), path_folder(other->path));
    if (one->name.is_folders)
        return is_beside || str_equal(path_folder(one->place), other->place);
    /* 0007-x/ holds the attachments of 0007-x.md. */
    if (str_equal(one->place, name_stem(other->path)))
        return true;
    Str title = name_without_language(one->name.title);
    Str theirs = name_without_language(other->name.title);
    /* Of 0005-x.en.md and 0005-x.fr.md, with no 0005-x.md, the first stands for both. */
    if (is_beside && str_equal(title, theirs))
        return is_later && title.len < one->name.title.len && theirs.len < other->name.title.len;
    Str annotated = title_annotated(title);
    if (is_beside && ((str_is_set(annotated) && str_equal(annotated, theirs)) ||
                      (is_lesser(one) && !is_lesser(other))))
        return true;
    if (path_within(one->place, other->place) && reports_on(inventory, one, other)) {
        if (!(evidence(inventory, one) & CITES_NAMESAKE) && !title_is_paper(title))
            PUSH(inventory->workspace->arena, &inventory->workspace->namesakes, one->path);
        return true;
    }
    /* A record may be about a plan, too; then it states a decision. */
    return path_within(one->place, other->place) && is_called_a_paper(one, other->place) &&
           !states_a_decision(evidence(inventory, one)) &&
           (!title_is_paper(theirs) || states_a_decision(evidence(inventory, other)));
}

static bool share_a_prefix(Number a, Number b) {
    return a.suffix == b.suffix &&
           (str_equal(a.prefix, b.prefix) || ((!a.prefix.len || prefix_is_usual(a.prefix)) &&
                                              (!b.prefix.len || prefix_is_usual(b.prefix))));
}

/* Takes one collection's files, in order. Few share a number, and their names sort together. */
static void find_companions(Inventory *inventory, CandidateList candidates) {
    enum { NEIGHBOURS = 16 };
    Map last = {.arena = &inventory->scratch};
    EACH (Candidate, one, candidates) {
        Number number = one->name.number;
        if (!is_a_record(one) || one->name.kind == NAME_PLAIN || one->name.part.len)
            continue;
        void **slot =
            map_slot(&last, number.digits.len ? digits_key(number.digits) : one->name.stem);
        Candidate *other = one->namesake = *slot;
        *slot = one;
        for (size_t i = 0; other && i < NEIGHBOURS; i++, other = other->namesake) {
            if (!share_a_prefix(number, other->name.number))
                continue;
            if (is_a_record(one) && accompanies(inventory, one, other))
                one->role = ROLE_COMPANION;
            if (is_a_record(other) && accompanies(inventory, other, one))
                other->role = ROLE_COMPANION;
        }
    }
}

/* A second name for a record, or a translation such as 0005-x.de.md, is no record of its own. */
static void find_copies(Inventory *inventory, CandidateList candidates, const Map *links) {
    const Workspace *workspace = inventory->workspace;
    Arena *scratch = &inventory->scratch;
    Map taken = {.arena = scratch};
    EACH (Candidate, one, candidates) {
        Str real;
        if (map_get(links, one->path) &&
            file_real_path(scratch, path_join(scratch, workspace->root, one->path), &real, NULL))
            one->real_path = path_relative(workspace->arena, workspace->root, real);
        else if (is_a_record(one))
            map_add(&taken, one->path);
    }
    EACH (Candidate, one, candidates) {
        Str stem = name_stem(one->path);
        bool is_translation =
            str_has_any(one->name.stem, ".") &&
            map_get(&taken, CONCAT(scratch, str_slice(stem, 0, str_find_last(stem, '.')),
                                   str_from(one->path, stem.len)));
        if (is_a_record(one) &&
            (is_translation || (one->real_path.len && !map_add(&taken, one->real_path))))
            one->role = ROLE_COMPANION;
    }
}

static int compare_paths(const void *a, const void *b) {
    return str_compare(((const Candidate *)a)->path, ((const Candidate *)b)->path);
}

static bool add_collection(Inventory *inventory, const Found *found, CandidateList *all) {
    const Workspace *workspace = inventory->workspace;
    CandidateList own = {0};
    bool ok = true;
    EACH (const Str, path, found->documents)
        ok = ok && add(inventory, &own, *path, ROLE_RECORD);
    EACH (const Str, path, found->deleted)
        ok = ok && add(inventory, &own, *path, ROLE_DELETED);
    pass_over_categories(&inventory->scratch, own, found->folder);
    take_front_pages(inventory, own, found->folder);
    pass_over_chapters(inventory, own);
    sort_out(inventory, own, found);
    doubt_unusual_names(inventory, own, found->folder);
    find_companions(inventory, own);
    EACH (const Str, path, found->left_out)
        ok = ok && add(inventory, &own, *path, ROLE_COMPANION);
    size_t collection = catalog_collection_of(&workspace->catalog, found->folder);
    EACH (Candidate, one, own) {
        one->collection = collection;
        PUSH(&inventory->scratch, all, *one);
    }
    return ok;
}

static void fill_catalog(Workspace *workspace, CandidateList candidates) {
    static const Role ROLES[] = {ROLE_RECORD, ROLE_COMPANION, ROLE_DELETED};
    Arena *arena = workspace->arena;
    Catalog *catalog = &workspace->catalog;
    catalog->identities.items = arena_alloc(arena, candidates.count * sizeof(Identity));
    workspace->files =
        (FileStore){workspace->root, workspace->files.buffers, workspace->files.buffer_at};
    EACH_IN (const Role, role, ROLES)
        EACH (const Candidate, one, candidates) {
            if (one->passed_over || one->role != *role)
                continue;
            if (*role == ROLE_RECORD)
                PUSH(arena, &workspace->files.files,
                     (File){one->path, one->real_path.len ? one->real_path : one->path});
            catalog->identities.items[catalog->identities.count++] =
                identity_make(arena, one->path, one->name,
                              catalog->collections.items[one->collection], one->collection, *role);
        }
    catalog_index(arena, catalog);
}

bool roles_assign(Workspace *workspace, const Settings *settings, Error *error) {
    Inventory inventory = {workspace, settings, .error = error};
    Map links = {.arena = &inventory.scratch};
    workspace->catalog = (Catalog){0};
    workspace->templates = workspace->other_markup = workspace->unmarked = (StrList){0};
    workspace->namesakes = (StrList){0};
    EACH (const Found, found, workspace->finds) {
        PUSH(workspace->arena, &workspace->catalog.collections, found->folder);
        EACH (const Str, path, found->links)
            map_add(&links, *path);
    }
    catalog_index_collections(workspace->arena, &workspace->catalog);
    CandidateList all = {0};
    bool ok = true;
    EACH (const Found, found, workspace->finds)
        ok = ok && add_collection(&inventory, found, &all);
    if (ok) {
        SORT(all, compare_paths);
        find_copies(&inventory, all, &links);
        str_list_sort_unique(&workspace->other_markup);
        str_list_sort_unique(&workspace->unmarked);
        fill_catalog(workspace, all);
    }
    arena_free(&inventory.scratch);
    return ok;
}
