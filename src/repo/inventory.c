#include "repo/inventory.h"

#include "base/path.h"
#include "base/poll.h"
#include "os/file.h"
#include "os/folder.h"
#include "repo/candidate.h"
#include "repo/collections.h"
#include "repo/folder.h"
#include "repo/remotes.h"

typedef struct {
    Workspace *workspace;
    const Settings *settings;
    Arena scratch;
    CandidateList candidates;
    const Found *found; /* of the collection at hand, if only its places count */
    Map left_out;
    Error *error;
} Inventory;

bool inventory_excludes(Arena *scratch, const Settings *settings, Str path) {
    EACH (const Str, written, settings->exclude) {
        Str pattern = path_join(scratch, (Str){0}, str_trim_set(*written, "/"));
        if (path_within(path, pattern) || wildcard_matches(pattern, path) ||
            wildcard_matches(pattern, path_name(path)))
            return true;
    }
    return false;
}

/* The settings' patterns are written for Markdown files. */
static Str name_for_patterns(const Inventory *inventory, const Candidate *candidate) {
    return candidate->name.is_folders || name_is_other_markup(candidate->path)
               ? CONCAT(inventory->workspace->arena, candidate->name.stem, STR(".md"))
               : path_name(candidate->path);
}

static bool fail_pattern(Inventory *inventory, const char *setting, const Candidate *candidate) {
    return error_reword(inventory->error, "%.*s: `%s` gave up on %.*s (%.*s); simplify it",
                        FMT(inventory->settings->file), setting, FMT(candidate->path),
                        FMT(inventory->error->message));
}

static bool format_can_judge(Inventory *inventory, const Candidate *candidate) {
    const Pattern *format = &inventory->settings->filename_format;
    bool matches = false;
    return !format->source ||
           pattern_test(format, name_for_patterns(inventory, candidate), &matches,
                        inventory->error) ||
           fail_pattern(inventory, "filename-format", candidate);
}

static bool apply_pattern(Inventory *inventory, Candidate *candidate) {
    const Pattern *pattern = &inventory->settings->filename_pattern;
    Str file_name = name_for_patterns(inventory, candidate);
    Str digits;
    if (!pattern_capture(pattern, file_name, "number", &digits, inventory->error))
        return fail_pattern(inventory, "filename-pattern", candidate);
    candidate->fits_pattern = is_digit(str_at(digits, 0));
    if (!candidate->fits_pattern)
        return true;
    Str before = str_slice(file_name, 0, span_of(file_name, digits).start);
    Number number;
    Str id = str_format(inventory->workspace->arena, "%.*s%.*s", FMT(before), FMT(digits));
    if (number_read(id, &number) != id.len)
        number = (Number){.digits = str_slice(digits, 0, str_skip(digits, 0, is_digit))};
    Str stem = name_stem(file_name);
    candidate->name =
        (FileName){.kind = NAME_NUMBERED,
                   .stem = stem,
                   .title = str_trim_set(str_from(stem, span_of(file_name, digits).end), "-_ ."),
                   .number = number,
                   .is_folders = candidate->name.is_folders};
    return true;
}

Identity inventory_identify(Arena *arena, const Settings *settings, Str collection, Str path) {
    Inventory inventory = {&(Workspace){.arena = arena}, settings};
    Candidate candidate = {.path = path, .name = name_of_path(path)};
    Error ignored = {0};
    inventory.error = &ignored;
    bool fits = name_is_document(path) &&
                (!settings->filename_pattern.source ||
                 (apply_pattern(&inventory, &candidate) && candidate.fits_pattern));
    error_free(&ignored);
    return identity_make(arena, path, fits ? candidate.name : (FileName){0}, collection, 0,
                         ROLE_COMPANION);
}

static bool add_candidate(Inventory *inventory, Str path, size_t collection, Role role) {
    Candidate *candidate = NEW(&inventory->scratch, Candidate);
    *candidate = (Candidate){
        .path = path, .name = name_of_path(path), .collection = collection, .role = role};
    PUSH(&inventory->scratch, &inventory->candidates, candidate);
    if (inventory->settings->filename_pattern.source && !apply_pattern(inventory, candidate))
        return false;
    candidate->passed_over = name_is_index_or_template(candidate->name);
    if (role == ROLE_RECORD && name_is_markdown(path) && name_is_template(candidate->name))
        PUSH(inventory->workspace->arena, &inventory->workspace->templates, path);
    /* An excluded record still exists, so that references to it are not reported. */
    if (role == ROLE_RECORD && (map_get(&inventory->left_out, path) ||
                                inventory_excludes(&inventory->scratch, inventory->settings, path)))
        candidate->role = ROLE_COMPANION;
    return candidate->role != ROLE_RECORD || candidate->passed_over ||
           format_can_judge(inventory, candidate);
}

static void follow_link(Inventory *inventory, Candidate *candidate) {
    const Workspace *workspace = inventory->workspace;
    Str real;
    if (file_real_path(&inventory->scratch,
                       path_join(&inventory->scratch, workspace->root, candidate->path), &real,
                       NULL))
        candidate->real_path = path_relative(workspace->arena, workspace->root, real);
}

static bool is_in_a_place(const Found *found, Str path) {
    return str_list_has(found->places, name_place(name_of_path(path), path));
}

/* The search has said which folders count; below them, only a record's own may. */
static bool is_worth_entering(const Inventory *inventory, Str folder, Str name) {
    if (!inventory->found)
        return !folder_is_foreign(name);
    return name_read(name).kind != NAME_PLAIN &&
           str_list_has(inventory->found->places, path_folder(folder)) &&
           !str_list_has(inventory->found->places, folder);
}

static bool add_folder(Inventory *inventory, Str folder, size_t collection) {
    const Workspace *workspace = inventory->workspace;
    FolderListing listing;
    if (!folder_list(&inventory->scratch, path_join(&inventory->scratch, workspace->root, folder),
                     &listing, inventory->error))
        return false;
    EACH (const FolderEntry, entry, listing) {
        Str parts[] = {folder, entry->name};
        Str path = str_join(workspace->arena, (StrList){parts, 2}, folder.len ? "/" : "");
        if (entry->kind == FILE_FOLDER) {
            if (is_worth_entering(inventory, path, entry->name) &&
                !catalog_is_collection(&workspace->catalog, path) &&
                !add_folder(inventory, path, collection))
                return false;
        } else if (name_is_document(entry->name) &&
                   (!inventory->found || is_in_a_place(inventory->found, path))) {
            if (!add_candidate(inventory, path, collection, ROLE_RECORD))
                return false;
            if (entry->kind == FILE_LINK)
                follow_link(inventory, LAST(inventory->candidates));
        }
    }
    return true;
}

/* What the names of a collection's Markdown files have. */
typedef struct {
    bool any_fits;
    bool any_numbered;
    bool any_marked;
} Marks;

static Marks find_marks(CandidateList candidates) {
    Marks marks = {0};
    size_t plain = 0;
    bool any_zero = false;
    EACH (Candidate *const, at, candidates) {
        const Candidate *one = *at;
        if (name_is_other_markup(one->path))
            continue;
        bool is_numbered = one->name.kind == NAME_NUMBERED;
        marks.any_fits |= one->fits_pattern;
        marks.any_numbered |= is_numbered;
        if (one->passed_over || one->name.is_companion)
            continue;
        bool is_zero = is_numbered && str_to_number(one->name.number.digits) == 0;
        any_zero |= is_zero;
        plain += one->name.kind == NAME_PLAIN;
        marks.any_marked |= one->name.kind != NAME_PLAIN && !is_zero;
    }
    /* Tools start a collection with record 0, however the team then names its own. */
    marks.any_marked |= any_zero && plain < FEWEST_FOR_A_HABIT;
    return marks;
}

/* Where some files carry a number or a date, or fit the pattern, the others are no records. */
static void sort_out(Inventory *inventory, CandidateList candidates, Str folder) {
    Workspace *workspace = inventory->workspace;
    candidates_pass_over_categories(&inventory->scratch, candidates, folder);
    if (!inventory->found)
        candidates_take_front_pages(candidates, folder, workspace, inventory->settings);
    Marks marks = find_marks(candidates);
    /* A folder that counts only for its numbered files may well have a blog below it. */
    bool by_numbers_alone = marks.any_numbered && !inventory->settings->collections.count &&
                            !inventory->found &&
                            !collection_has_usual_name(folder.len ? folder : workspace->root);
    EACH (Candidate *const, at, candidates) {
        Candidate *one = *at;
        Str place = name_place(one->name, one->path);
        bool is_other = name_is_other_markup(one->path);
        bool is_unmarked =
            one->name.kind == NAME_PLAIN && (marks.any_marked || is_other || inventory->found);
        if (is_unmarked && !is_other && !marks.any_fits && !one->passed_over &&
            one->role == ROLE_RECORD)
            PUSH(workspace->arena, &workspace->unmarked, one->path);
        one->passed_over |=
            by_numbers_alone && one->name.kind == NAME_DATED && !str_equal(place, folder);
        one->passed_over |= marks.any_fits ? !one->fits_pattern : is_unmarked;
        if (one->role != ROLE_RECORD)
            continue;
        if (is_other && !one->passed_over)
            PUSH(workspace->arena, &workspace->other_markup, one->path);
        if (is_other || (one->name.is_companion && marks.any_marked))
            one->role = ROLE_COMPANION;
    }
}

static int compare_paths(const void *a, const void *b) {
    return str_compare((*(Candidate *const *)a)->path, (*(Candidate *const *)b)->path);
}

static bool lies_in(const Inventory *inventory, Str path, Str folder) {
    return path_within(path, folder) && name_is_markdown(path) &&
           catalog_collection_around(&inventory->workspace->catalog, path)->len == folder.len &&
           (!inventory->found || is_in_a_place(inventory->found, path));
}

static bool add_places(Inventory *inventory, size_t collection) {
    const Found *found = inventory->found;
    EACH (const Str, path, found->left_out) {
        map_add(&inventory->left_out, *path);
        if (!is_in_a_place(found, *path) &&
            !add_candidate(inventory, *path, collection, ROLE_COMPANION))
            return false;
    }
    EACH (const Str, place, found->places)
        if (!add_folder(inventory, *place, collection))
            return false;
    return true;
}

static bool add_collection(Inventory *inventory, size_t collection) {
    const Workspace *workspace = inventory->workspace;
    Str folder = workspace->catalog.collections.items[collection];
    size_t first = inventory->candidates.count;
    inventory->found = NULL;
    EACH (const Found, found, workspace->finds)
        if (found->places.count && str_equal(found->folder, folder))
            inventory->found = found;
    if (!(inventory->found ? add_places(inventory, collection)
                           : add_folder(inventory, folder, collection)))
        return false;
    EACH (const Buffer, buffer, workspace->files.buffers)
        if (lies_in(inventory, buffer->path, folder) && !workspace_has(workspace, buffer->path) &&
            files_buffer(&workspace->files, buffer->path) == buffer &&
            !add_candidate(inventory, buffer->path, collection, ROLE_RECORD))
            return false;
    StrList deleted = workspace->narrowing ? workspace->narrowing->deleted : (StrList){0};
    EACH (const Str, path, deleted)
        if (lies_in(inventory, *path, folder) &&
            !add_candidate(inventory, *path, collection, ROLE_DELETED))
            return false;
    size_t count = inventory->candidates.count - first;
    if (count)
        sort_out(inventory, (CandidateList){inventory->candidates.items + first, count}, folder);
    return true;
}

static void fill_catalog(Inventory *inventory) {
    Workspace *workspace = inventory->workspace;
    Catalog *catalog = &workspace->catalog;
    catalog->identities.items =
        arena_alloc(workspace->arena, inventory->candidates.count * sizeof(Identity));
    files_reserve(&workspace->files, workspace->arena, inventory->candidates.count);
    static const Role ROLES[] = {ROLE_RECORD, ROLE_COMPANION, ROLE_DELETED};
    EACH_IN (const Role, role, ROLES) {
        EACH (Candidate *const, at, inventory->candidates) {
            const Candidate *one = *at;
            if (one->passed_over || one->role != *role)
                continue;
            if (*role == ROLE_RECORD)
                files_add(&workspace->files, workspace->arena, one->path,
                          one->real_path.len ? one->real_path : one->path);
            catalog->identities.items[catalog->identities.count++] =
                identity_make(workspace->arena, one->path, one->name,
                              catalog->collections.items[one->collection], one->collection, *role);
        }
    }
    catalog->remotes = remotes_read(workspace->arena, workspace->root);
    catalog_index(workspace->arena, catalog);
}

bool inventory_take(Workspace *workspace, const Settings *settings, Error *error) {
    Inventory inventory = {.workspace = workspace, .settings = settings, .error = error};
    inventory.left_out.arena = &inventory.scratch;
    catalog_index_collections(workspace->arena, &workspace->catalog);
    bool ok = true;
    for (size_t i = 0; ok && i < workspace->catalog.collections.count; i++)
        ok = add_collection(&inventory, i);
    if (ok) {
        SORT(inventory.candidates, compare_paths);
        candidates_demote(&inventory.scratch, inventory.candidates);
        str_list_sort_unique(&workspace->other_markup);
        str_list_sort_unique(&workspace->unmarked);
        fill_catalog(&inventory);
    }
    arena_free(&inventory.scratch);
    return ok;
}

bool inventory_is_foreign(const Workspace *workspace, const Settings *settings, Arena *scratch,
                          Str path) {
    for (Str folder = path_folder(path); folder.len; folder = path_folder(folder))
        if (workspace_has(workspace, path_join(scratch, folder, STR(CONFIG_NAME))))
            return true;
    return path_is_vendored_or_data(path) || inventory_excludes(scratch, settings, path);
}
