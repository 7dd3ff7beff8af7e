#include "repo/collections.h"

#include "base/lines.h"
#include "base/path.h"
#include "base/pattern.h"
#include "base/utf8.h"
#include "config/config_file.h"
#include "os/file.h"
#include "repo/folder.h"
#include "repo/name.h"
#include "yaml/frontmatter.h"

bool collection_has_usual_name(Str folder) {
    static Pattern usual = {.source = "(?i)^\\.?(?:adrs?|odr|decisions|decision[-_ ]?records?|"
                                      "architecture[-_ ]?decision(?:s|[-_ ]?(?:records?|log)))$"};
    return pattern_find(&usual, path_name(folder), NULL);
}

static bool is_docs(Str folder) {
    return str_among(path_name(folder), "doc|docs|.docs");
}

static bool add_folder(Arena *arena, Str folder, StrList *found) {
    Str real;
    if (!file_is_folder(folder) || !file_real_path(arena, folder, &real, NULL))
        return false;
    PUSH(arena, found, real);
    return true;
}

/* While searching, a folder that cannot be read is simply not where the records are. */
static FolderListing try_listing(Arena *arena, Str folder) {
    FolderListing listing;
    folder_list(arena, folder, &listing, NULL);
    return listing;
}

/* A site's `404.md` does not count. */
static bool lists_numbered_files(FolderListing listing) {
    EACH (const FolderEntry, entry, listing) {
        FileName name = name_read(entry->name);
        if (entry->kind != FILE_FOLDER && name_is_markdown(entry->name) &&
            name.kind == NAME_NUMBERED &&
            (name.number.digits.len < name.stem.len || number_is_padded(name.number)))
            return true;
    }
    return false;
}

static bool holds_numbered_files(Str folder) {
    Arena scratch = {0};
    bool holds = lists_numbered_files(try_listing(&scratch, folder));
    arena_free(&scratch);
    return holds;
}

Str collection_around(Arena *arena, Str root, Str path) {
    Str found = {0};
    for (Str folder = path; folder.len > root.len && path_within(folder, root);
         folder = path_folder(folder))
        if (collection_has_usual_name(folder))
            found = folder;
    if (!found.len && path_within(path, root) && collection_has_usual_name(root) &&
        holds_numbered_files(root))
        found = root;
    return found.len ? str_copy(arena, found) : found;
}

static bool find_usual(Arena *arena, Str folder, bool below_docs, StrList *found) {
    bool any = false;
    FolderListing listing = try_listing(arena, folder);
    EACH (const FolderEntry, entry, listing) {
        if (entry->kind != FILE_FOLDER && entry->kind != FILE_LINK)
            continue;
        Str path = path_join(arena, folder, entry->name);
        if (collection_has_usual_name(entry->name))
            any |= add_folder(arena, path, found);
        else if (below_docs ? entry->kind == FILE_FOLDER && !folder_is_foreign(entry->name)
                            : is_docs(path))
            any |= find_usual(arena, path, true, found);
    }
    return any;
}

static bool add_log4brains_folders(Arena *arena, Str folder, const YamlNode *node, StrList *found) {
    bool any = false;
    for (const YamlNode *child = node->alias ? NULL : node->first; child; child = child->next) {
        if (str_is(child->text, "adrFolder") && child->next && child->next->text.len)
            any |= add_folder(arena, path_join(arena, folder, child->next->text), found);
        any |= add_log4brains_folders(arena, folder, child, found);
    }
    return any;
}

static bool read_marker(Arena *arena, Str folder, Str name, Str *text) {
    if (!file_read(arena, path_join(arena, folder, name), FRONTMATTER_MAX_BYTES, text, NULL))
        return false;
    *text = str_from(*text, utf8_bom_length(*text));
    return true;
}

static bool find_declared(Arena *arena, Str folder, StrList *found) {
    Str text;
    bool any = read_marker(arena, folder, STR(".adr-dir"), &text) && str_trim(text).len &&
               add_folder(arena, path_join(arena, folder, str_trim(line_rest(text, 0))), found);
    YamlNode *root = NULL;
    Problem problem;
    if (read_marker(arena, folder, STR(".log4brains.yml"), &text) &&
        yaml_parse(arena, text, (Span){0, text.len}, &root, &problem) && root)
        any |= add_log4brains_folders(arena, folder, root, found);
    return any;
}

static bool search(Arena *arena, Str folder, StrList *found) {
    return find_declared(arena, folder, found) || find_usual(arena, folder, is_docs(folder), found);
}

static bool add_configured(Arena *arena, Str path, StrList *found) {
    if (add_folder(arena, path, found))
        return true;
    StrList matches = wildcard_expand(arena, path);
    bool any = false;
    EACH (const Str, match, matches)
        any |= add_folder(arena, *match, found);
    return any;
}

bool collections_of_root(Arena *arena, Str root, const Settings *settings, StrList *found,
                         Error *error) {
    EACH (const ListedName, folder, settings->collections) {
        if (!add_configured(arena, path_join(arena, root, folder->name), found)) {
            error_set(error, ERROR_SETTINGS, "the collection `%.*s` is no folder in %.*s",
                      FMT(folder->name), FMT(root));
            return config_locate_error(settings, folder->line, error);
        }
    }
    if (!settings->collections.count && !search(arena, root, found) &&
        collection_around(arena, root, root).len)
        add_folder(arena, root, found);
    return true;
}

void collections_of_path(Arena *arena, Str root, Str folder, const Settings *settings,
                         StrList *found) {
    EACH (const Str, known, *found)
        if (path_within(folder, *known) ||
            (settings->collections.count && path_within(*known, folder)))
            return;
    if (!search(arena, folder, found)) {
        Str around = collection_around(arena, root, folder);
        if (around.len || collection_has_usual_name(folder) || holds_numbered_files(folder))
            add_folder(arena, around.len ? around : folder, found);
    }
}
