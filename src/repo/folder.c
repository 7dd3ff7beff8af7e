#include "repo/folder.h"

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

bool folder_is_foreign(Str name) {
    return name.data[0] == '.' || str_among(name, "node_modules|vendor|third_party");
}
