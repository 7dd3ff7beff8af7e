#include "server/documents.h"

#include "server/uri.h"

OpenDocument *documents_open(Documents *documents, Str uri) {
    OpenDocument *known = documents_find(documents, uri);
    if (known)
        return known;
    Arena arena = {0};
    Str path = uri_real_path(&arena, uri);
    if (!name_is_markdown(path)) {
        arena_free(&arena);
        return NULL;
    }
    OpenDocument **end = &documents->first;
    while (*end)
        end = &(*end)->next;
    OpenDocument *document = *end = NEW(&arena, OpenDocument);
    document->uri = str_copy(&arena, uri);
    document->file.path = path;
    document->arena = arena;
    return document;
}

void documents_set_text(Documents *documents, OpenDocument *document, Str text) {
    Arena replaced = document->text_arena;
    document->text_arena = (Arena){0};
    document->file.text = str_copy(&document->text_arena, text);
    document->file.serial = ++documents->serial;
    arena_free(&replaced);
}

void documents_doubt_all(Documents *documents) {
    for (OpenDocument *one = documents->first; one; one = one->next)
        one->is_exact = false;
}

void documents_close(Documents *documents, OpenDocument *document) {
    OpenDocument **link = &documents->first;
    while (*link != document)
        link = &(*link)->next;
    *link = document->next;
    arena_free(&document->text_arena);
    Arena arena = document->arena;
    arena_free(&arena);
}

OpenDocument *documents_find(const Documents *documents, Str uri) {
    Arena scratch = {0};
    Str path = uri_path(&scratch, uri);
    OpenDocument *found = documents->first;
    while (found && !str_equal(uri_path(&scratch, found->uri), path))
        found = found->next;
    arena_free(&scratch);
    return found;
}

OpenDocument *documents_at(const Documents *documents, Str path) {
    OpenDocument *found = NULL;
    for (OpenDocument *one = documents->first; one; one = one->next)
        if (str_equal(one->file.path, path) && (!found || one->file.serial > found->file.serial))
            found = one;
    return found;
}
