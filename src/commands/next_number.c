#include "commands/next_number.h"

#include "base/path.h"
#include "base/poll.h"
#include "git/base.h"
#include "git/history.h"
#include "repo/inventory.h"

typedef VEC(uint64_t) Numbers;

/* The innermost one that holds `place`; else `place` itself. */
static Str collection_of(const Catalog *catalog, Str place) {
    const Str *found = NULL;
    EACH (const Str, folder, catalog->collections)
        if (path_within(place, *folder) && (!found || folder->len > found->len))
            found = folder;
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

/* A single number in two folders is more likely a slip than a second series. */
bool series_spans_folders(const Project *project, Series series) {
    const Catalog *catalog = &project->workspace->catalog;
    Arena scratch = {0};
    Map here = {.arena = &scratch};
    Map elsewhere = {.arena = &scratch};
    size_t shared = 0;
    EACH (const Identity, identity, catalog->identities) {
        if (identity->role != ROLE_RECORD || !identity->number ||
            !is_in_series(catalog, series, true, identity))
            continue;
        bool is_here = str_equal(identity->place, series.place);
        Str key = str_from(identity->digits, str_skip_set(identity->digits, 0, "0"));
        shared += map_add(is_here ? &here : &elsewhere, key) &&
                  map_get(is_here ? &elsewhere : &here, key);
    }
    size_t fewer = here.count < elsewhere.count ? here.count : elsewhere.count;
    arena_free(&scratch);
    return !is_majority((Share){shared, fewer});
}

static int compare_numbers(const void *a, const void *b) {
    return COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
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
        if (found->places.count && str_equal(found->folder, collection))
            return false;
    return collection.len > 0;
}

bool next_number(const Project *project, Series series, uint64_t *number, Error *error) {
    const Catalog *catalog = &project->workspace->catalog;
    Arena scratch = {0};
    Git git = {&scratch, project->workspace->root};
    bool spans_folders = series_spans_folders(project, series);
    Numbers numbers = {0};
    EACH (const Identity, identity, catalog->identities)
        if (is_in_series(catalog, series, spans_folders, identity))
            PUSH(&scratch, &numbers, identity->number);

    StrList tips;
    bool ok = git_base_tips(git, project->request->base, &tips, error);
    Str collection = collection_of(catalog, series.place);
    spans_folders &= is_all_records(project->workspace, collection);
    EACH (const Str, tip, tips) {
        StrList paths = git_files_at(git, *tip, collection);
        EACH (const Str, path, paths) {
            Identity identity = inventory_identify(&scratch, project->settings, collection, *path);
            if (is_in_series(catalog, series, spans_folders, &identity))
                PUSH(&scratch, &numbers, identity.number);
        }
    }
    *number = highest(numbers) + 1;
    arena_free(&scratch);
    return ok;
}
