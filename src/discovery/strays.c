#include "discovery/strays.h"

#include "base/path.h"
#include "base/utf8.h"
#include "discovery/discovery.h"
#include "discovery/evidence.h"

/* A script such as `01-setup` has neither a title nor frontmatter. */
static bool opens_as_markdown(const Workspace *workspace, Str path) {
    enum { OPENING = 1024 };
    static Pattern opening = {.source = "^\\s*(?:#{1,2} |---\\r?\\n|.+\\r?\\n===)"};
    Arena scratch = {0};
    Str text = files_peek(&workspace->files, &scratch, path, OPENING);
    bool found = pattern_find(&opening, str_from(text, utf8_bom_length(text)), NULL);
    arena_free(&scratch);
    return found;
}

/* Its name shows that it is meant as a record. */
static bool is_misnamed(const Workspace *workspace, const Settings *settings, Str path) {
    const Catalog *catalog = &workspace->catalog;
    Str name = path_name(path);
    bool has_the_name =
        name_is_markdown(name)
            ? !catalog_find_file(catalog, path_folder(path), name) && !name_is_front_page(name) &&
                  catalog_collection_around(catalog, path) && name_placeholder(name).len
            : name_lacks_extension(name) && catalog_collection_around(catalog, path);
    return has_the_name && !name_is_template(name_read(name)) &&
           !path_is_excluded(workspace->arena, settings, path) &&
           (name_is_markdown(name) || opens_as_markdown(workspace, path));
}

StrList strays_find(Workspace *workspace, const Settings *settings) {
    Arena *arena = workspace->arena;
    StrList strays = discovery_passed_over(workspace, settings);
    StrList listed = workspace->listing ? workspace->listing->files : (StrList){0};
    FREEZE(arena, &listed);
    EACH (const NamedPath, named, workspace->named)
        if (!named->is_folder)
            PUSH(arena, &listed, path_relative(arena, workspace->root, named->path));
    EACH (const Str, path, listed)
        if (is_misnamed(workspace, settings, *path) &&
            (!name_is_markdown(*path) || (evidence_of(workspace, settings, *path) & HAS_STATUS)))
            PUSH(arena, &strays, *path);
    str_list_sort_unique(&strays);
    return strays;
}

/* It comes last among the records, so that the others keep their IDs. */
bool strays_adopt(Workspace *workspace, const Settings *settings, Str path) {
    Arena *arena = workspace->arena;
    const Catalog *old = &workspace->catalog;
    if (!str_list_has(workspace->unmarked, path) && !is_misnamed(workspace, settings, path))
        return false;
    size_t collection = catalog_collection_of(old, path);
    Identity stray = identity_make(arena, path, name_of_path(path),
                                   old->collections.items[collection], collection, ROLE_RECORD);
    Catalog catalog = {.collections = old->collections, .remotes = old->remotes};
    for (size_t i = 0; i <= old->identities.count; i++) {
        PUSH(arena, &catalog.identities,
             i == old->record_count ? stray : old->identities.items[i - (i > old->record_count)]);
        LAST(catalog.identities).twin = NULL;
    }
    workspace->catalog = catalog;
    catalog_index(arena, &workspace->catalog);
    PUSH(arena, &workspace->files.files, (File){path, path});
    return true;
}
