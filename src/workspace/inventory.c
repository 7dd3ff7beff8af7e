#include "workspace/inventory.h"

#include <fnmatch.h>

#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "workspace/collections.h"
#include "workspace/folder.h"

typedef struct {
    Str path;
    Str real_path; /* set for a symbolic link */
    FileName name;
    size_t collection;
    Role role;
    bool fits_pattern;
    bool passed_over;
} Candidate;

typedef struct {
    Workspace *workspace;
    const Settings *settings;
    Arena scratch;
    VEC(Candidate *) candidates;
    Error *error;
} Inventory;

static bool is_excluded(Inventory *inventory, Str path) {
    EACH (const Str, written, inventory->settings->exclude) {
        Str pattern = path_join(&inventory->scratch, (Str){0}, str_trim_set(*written, "/"));
        if (path_within(path, pattern) || fnmatch(C_PATH(pattern), C_PATH(path), 0) == 0 ||
            fnmatch(C_PATH(pattern), C_PATH(path_name(path)), 0) == 0)
            return true;
    }
    return false;
}

static bool apply_pattern(Inventory *inventory, Candidate *candidate) {
    const Pattern *pattern = &inventory->settings->filename_pattern;
    Str file_name = path_name(candidate->path);
    Str digits;
    if (!pattern_capture(pattern, file_name, "number", &digits, inventory->error))
        return error_reword(
            inventory->error, "%.*s: `filename-pattern` gave up on %.*s (%.*s); simplify it",
            FMT(inventory->settings->file), FMT(candidate->path), FMT(inventory->error->message));
    candidate->fits_pattern = is_digit(str_at(digits, 0));
    if (!candidate->fits_pattern)
        return true;
    Str before = str_slice(file_name, 0, span_of(file_name, digits).start);
    Number number;
    Str id = str_format(inventory->workspace->arena, "%.*s%.*s", FMT(before), FMT(digits));
    if (number_read(id, &number) != id.len)
        number = (Number){.digits = str_slice(digits, 0, str_skip(digits, 0, is_digit))};
    candidate->name =
        (FileName){.kind = NAME_NUMBERED, .stem = name_stem(file_name), .number = number};
    return true;
}

static bool add_candidate(Inventory *inventory, Str path, size_t collection, Role role) {
    Candidate *candidate = NEW(&inventory->scratch, Candidate);
    *candidate = (Candidate){
        .path = path, .name = name_read(path_name(path)), .collection = collection, .role = role};
    PUSH(&inventory->scratch, &inventory->candidates, candidate);
    if (inventory->settings->filename_pattern.source && !apply_pattern(inventory, candidate))
        return false;
    candidate->passed_over = name_is_furniture(candidate->name);
    if (role == ROLE_RECORD && candidate->passed_over &&
        str_contains_fold(candidate->name.stem, STR("template")))
        PUSH(inventory->workspace->arena, &inventory->workspace->templates, path);
    /* An excluded record still exists, so that references to it are not reported. */
    if (role == ROLE_RECORD && is_excluded(inventory, path))
        candidate->role = ROLE_COMPANION;
    return true;
}

static void follow_link(Inventory *inventory, Candidate *candidate) {
    const Workspace *workspace = inventory->workspace;
    Str real;
    if (file_real_path(&inventory->scratch,
                       path_join(&inventory->scratch, workspace->root, candidate->path), &real,
                       NULL))
        candidate->real_path = path_relative(workspace->arena, workspace->root, real);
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
        if (entry->is_folder) {
            if (!folder_is_foreign(entry->name) &&
                !str_list_has(workspace->catalog.collections, path) &&
                !add_folder(inventory, path, collection))
                return false;
        } else if (name_is_markdown(entry->name)) {
            if (!add_candidate(inventory, path, collection, ROLE_RECORD))
                return false;
            if (entry->is_link)
                follow_link(inventory, LAST(inventory->candidates));
        }
    }
    return true;
}

/* Where some files carry a number or a date, or fit the pattern, the others are no records. */
static void sort_out(Inventory *inventory, size_t first, Str folder) {
    Candidate **candidates = inventory->candidates.items;
    bool any_fits = false;
    bool any_marked = false;
    bool any_numbered = false;
    for (size_t i = first; i < inventory->candidates.count; i++) {
        const Candidate *one = candidates[i];
        any_fits |= one->fits_pattern;
        any_numbered |= one->name.kind == NAME_NUMBERED;
        any_marked |= one->name.kind != NAME_PLAIN && !one->name.is_companion && !one->passed_over;
    }
    /* A folder that counts only for its numbered files may well have a blog below it. */
    bool by_numbers_alone =
        any_numbered && !inventory->settings->collections.count &&
        !collection_has_usual_name(folder.len ? folder : inventory->workspace->root);
    for (size_t i = first; i < inventory->candidates.count; i++) {
        Candidate *one = candidates[i];
        one->passed_over |= by_numbers_alone && one->name.kind == NAME_DATED &&
                            !str_equal(path_folder(one->path), folder);
        one->passed_over |=
            any_fits ? !one->fits_pattern : any_marked && one->name.kind == NAME_PLAIN;
        if (one->name.is_companion && any_marked && one->role == ROLE_RECORD)
            one->role = ROLE_COMPANION;
    }
}

/* A second name for a record, or a translation such as 0005-x.de.md, is no record of its own. */
static void demote_copies(Inventory *inventory) {
    Map taken = {.arena = &inventory->scratch};
    bool worth_looking = false;
    EACH (Candidate *const, one, inventory->candidates)
        worth_looking |=
            (*one)->real_path.len || str_find_char((*one)->name.stem, '.') != NOT_FOUND;
    if (!worth_looking)
        return;
    EACH (Candidate *const, one, inventory->candidates)
        if (!(*one)->real_path.len && !(*one)->passed_over && (*one)->role == ROLE_RECORD)
            map_add(&taken, (*one)->path);
    EACH (Candidate *const, at, inventory->candidates) {
        Candidate *one = *at;
        Str stem = name_stem(one->path);
        Str original = str_format(&inventory->scratch, "%.*s%.*s",
                                  FMT(str_slice(stem, 0, str_find_last(stem, '.'))),
                                  FMT(str_from(one->path, stem.len)));
        bool is_copy =
            (str_has_any(one->name.stem, ".") && map_get(&taken, original)) ||
            (one->real_path.len && !one->passed_over && !map_add(&taken, one->real_path));
        if (is_copy && one->role == ROLE_RECORD)
            one->role = ROLE_COMPANION;
    }
}

static int compare_paths(const void *a, const void *b) {
    return str_compare((*(Candidate *const *)a)->path, (*(Candidate *const *)b)->path);
}

static bool lies_in(const Catalog *catalog, Str path, Str folder) {
    EACH (const Str, other, catalog->collections)
        if (other->len > folder.len && path_within(path, *other))
            return false;
    return path_within(path, folder) && name_is_markdown(path);
}

static bool add_collection(Inventory *inventory, size_t collection, StrList deleted) {
    Str folder = inventory->workspace->catalog.collections.items[collection];
    size_t first = inventory->candidates.count;
    if (!add_folder(inventory, folder, collection))
        return false;
    const Workspace *workspace = inventory->workspace;
    EACH (const Buffer, buffer, workspace->files.buffers)
        if (lies_in(&workspace->catalog, buffer->path, folder) &&
            !workspace_has(workspace, buffer->path) &&
            files_buffer(&workspace->files, buffer->path) == buffer &&
            !add_candidate(inventory, buffer->path, collection, ROLE_RECORD))
            return false;
    EACH (const Str, path, deleted)
        if (lies_in(&workspace->catalog, *path, folder) &&
            !add_candidate(inventory, *path, collection, ROLE_DELETED))
            return false;
    sort_out(inventory, first, folder);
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
    catalog_index(workspace->arena, catalog);
}

bool inventory_take(Workspace *workspace, const Settings *settings, StrList deleted, Error *error) {
    Inventory inventory = {.workspace = workspace, .settings = settings, .error = error};
    bool ok = true;
    for (size_t i = 0; ok && i < workspace->catalog.collections.count; i++)
        ok = add_collection(&inventory, i, deleted);
    if (ok) {
        SORT(inventory.candidates, compare_paths);
        demote_copies(&inventory);
        fill_catalog(&inventory);
    }
    arena_free(&inventory.scratch);
    return ok;
}
