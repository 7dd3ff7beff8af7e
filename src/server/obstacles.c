/* An edit is only lines and columns. It is given only if the editor is sure to have the text that
 * it was made for, and to count that as the server does. */

#include "base/utf8.h"
#include "server/state.h"

/* The protocol ends a line there, but Neovim does not. */
static const char *lone_cr_obstacle(Str text, size_t end) {
    for (size_t at = 0; at < end; at++)
        if (str_at(text, at) == '\r' && str_at(text, at + 1) != '\n')
            return "has a lone CR, after which editors count lines differently";
    return NULL;
}

const char *document_obstacle(const OpenDocument *document, size_t end) {
    return document->is_exact ? lone_cr_obstacle(document->file.text, end)
                              : "is not UTF-8, or a change to it could not be read";
}

/* An editor may keep one buffer for all the names of a file. */
static bool is_open_under_another_name(const Documents *documents, Str path) {
    FileInfo file = file_target_info(path);
    for (const OpenDocument *one = documents->first; one; one = one->next)
        if (file_is_same(file, file_target_info(one->file.path)))
            return true;
    return false;
}

/* A patch may know only the file's head, but an editor chooses the encoding by the whole. */
static const char *closed_obstacle(const Documents *documents, const Patch *patch, size_t end) {
    if (!name_is_markdown(patch->path))
        return "has no Markdown name, so its text in the editor is unknown";
    if (is_open_under_another_name(documents, patch->path))
        return "is open under another name";
    Arena scratch = {0};
    Str text = {0};
    const char *obstacle = NULL;
    if (!file_read(&scratch, patch->path, FILE_MAX_BYTES, &text, NULL) ||
        !str_starts(text, patch->text))
        obstacle = "has just changed";
    else
        obstacle = utf8_is_valid(text) ? lone_cr_obstacle(text, end) : "is not UTF-8";
    arena_free(&scratch);
    return obstacle;
}

static const char *patch_obstacle(const Documents *documents, const Patch *patch) {
    size_t end = 0;
    EACH (const Splice, splice, patch->splices)
        end = splice->span.end;
    const OpenDocument *document = documents_at(documents, patch->path);
    if (!document)
        return closed_obstacle(documents, patch, end);
    /* A root has only its own buffers, and reads the others' files from disk. */
    return str_starts(document->file.text, patch->text) ? document_obstacle(document, end)
                                                        : "has unsaved changes in another root";
}

Str patches_obstacle(const Call *call, PatchList patches) {
    EACH (const Patch, patch, patches) {
        const char *obstacle = patch_obstacle(&call->server->documents, patch);
        if (obstacle)
            return CONCAT(call->arena, patch->path, STR(" "), str_of(obstacle));
    }
    return (Str){0};
}
