#include "analysis/readers.h"

#include "analysis/decision.h"
#include "base/file.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/pattern.h"

/* Anything larger is data or a bundle, and nobody's check. */
enum { LARGEST_READER = 1024 * 1024 };

typedef struct {
    const Workspace *workspace;
    ReaderList files; /* a text is set only for a reader */
} Search;

static bool speaks_of_records(const Workspace *workspace, Str text) {
    static Pattern records = {
        .source = "(?:(?<![A-Za-z])adr|Adr|(?<![A-Z])ADR)[sS]?(?![a-z])|(?i:decision[-_ ]?record)"};
    EACH (const Str, folder, workspace->catalog.collections)
        if (folder->len && str_contains(text, *folder))
            return true;
    return pattern_find(&records, text, NULL);
}

static void examine(void *context, size_t index, Arena *arena) {
    const Search *search = context;
    Reader *file = &search->files.items[index];
    Arena scratch = {0};
    Str text;
    if (file_read(&scratch, path_join(&scratch, search->workspace->root, file->path),
                  LARGEST_READER, &text, NULL) &&
        text.len <= LARGEST_READER && str_find_char(text, '\0') == NOT_FOUND &&
        (speaks_of_records(search->workspace, file->path) ||
         speaks_of_records(search->workspace, text)))
        file->text = str_copy(arena, text);
    arena_free(&scratch);
}

static ReaderList find_readers(Arena *arena, Workspace *workspace) {
    Search search = {workspace};
    StrList paths = workspace_tree(workspace);
    EACH (const Str, path, paths)
        if (!name_is_markdown(*path) && !str_starts(path_name(*path), STR(".adrfix")))
            PUSH(arena, &search.files, (Reader){*path});
    parallel_for(arena, search.files.count, examine, &search, (Progress){0});
    ReaderList readers = {0};
    EACH (const Reader, file, search.files)
        if (file->text.len)
            PUSH(arena, &readers, *file);
    return readers;
}

/* `status` is not held by `status_code`, nor `superseded` by `superseded-by`. */
static bool joins(Str text, size_t at, size_t beyond) {
    char c = str_at(text, at);
    return is_alnum(c) || c == '_' || (c == '-' && is_letter(str_at(text, beyond)));
}

/* A script may fold the case of a status before it compares. Where a fix changes nothing but the
 * case, or a key, only the very spelling counts. */
static bool holds(Str text, Str words) {
    if (!status_named(words) && key_read(words) == KEY_OTHER &&
        str_skip(words, 0, is_ascii) == words.len)
        return find_whole_word(text, words, false) != NOT_FOUND;
    for (size_t at = 0, found; (found = str_find(str_from(text, at), words)) != NOT_FOUND; at++) {
        at += found;
        if (!joins(text, at - 1, at - 2) && !joins(text, at + words.len, at + words.len + 1))
            return true;
    }
    return false;
}

Readers *readers_of(Workspace *workspace) {
    Readers readers = {workspace, .answers.arena = workspace->arena};
    return arena_copy(workspace->arena, &readers, sizeof readers);
}

const Reader *readers_holding(Readers *readers, Str words) {
    static Reader nobody;
    if (words.len == 0)
        return NULL;
    if (readers->answers.count == 0)
        readers->files = find_readers(readers->workspace->arena, readers->workspace);
    Reader *found = map_get(&readers->answers, words);
    if (!found) {
        found = &nobody;
        EACH (Reader, reader, readers->files)
            found = found == &nobody && holds(reader->text, words) ? reader : found;
        *map_slot(&readers->answers, str_copy(readers->workspace->arena, words)) = found;
    }
    return found == &nobody ? NULL : found;
}
