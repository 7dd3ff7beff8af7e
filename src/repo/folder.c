#include "repo/folder.h"

#include "base/path.h"
#include "base/pattern.h"
#include "repo/name.h"

static bool may_hold_records(FolderEntry entry) {
    if (entry.kind == FILE_FOLDER)
        return true;
    /* Hidden files are editors' locks and the like. */
    return name_is_document(entry.name) ? entry.name.data[0] != '.' : entry.kind == FILE_LINK;
}

bool folder_list(Arena *arena, Str folder, FolderListing *listing, Error *error) {
    bool ok = folder_read(arena, folder, listing, error);
    size_t kept = 0;
    EACH (const FolderEntry, entry, *listing)
        if (may_hold_records(*entry))
            listing->items[kept++] = *entry;
    listing->count = kept;
    return ok;
}

FolderKind folder_kind(Str name) {
    static Pattern aside = {
        .source = "(?i)^[._]*(?:(?:\\w+[-_.])?(?:tests?|fixtures?|examples?|samples?)|e2e|testing|"
                  "test[-_]?(?:data|cases|files|resources)|golden|mocks|demos?|templates?|skills|"
                  "vendored|(?:third|3rd)[-_]?party|externals?|deps|pods|venv|tox|cache|terraform|"
                  "next|build|out|target|(?<=_)site|versioned_docs|i18n)_*$"};
    Str word = str_trim_set(name, "._");
    if (str_among(word, "node_modules|bower_components|site-packages|vendor|third_party"))
        return FOLDER_VENDORED;
    if (str_among(word, "fixture|fixtures|testdata|snapshots|dist"))
        return FOLDER_DATA;
    return pattern_find(&aside, name, NULL) ? FOLDER_ASIDE : FOLDER_ORDINARY;
}

bool folder_is_foreign(Str name) {
    return name.data[0] == '.' || folder_kind(name) == FOLDER_VENDORED;
}

bool path_is_vendored_or_data(Str path) {
    for (Str folder = path_folder(path); folder.len; folder = path_folder(folder)) {
        FolderKind kind = folder_kind(path_name(folder));
        if (kind == FOLDER_VENDORED || kind == FOLDER_DATA)
            return true;
    }
    return false;
}
