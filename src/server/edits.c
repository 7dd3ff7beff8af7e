/* Patches as the client sees them. An edit is only lines and columns, so it is given only if the
 * editor is sure to have the text that it was made for, and to count that as the server does. */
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
static bool is_open_under_another_name(const Server *server, Str path) {
    FileInfo file = file_target_info(path);
    for (const OpenDocument *one = server->documents; one; one = one->next)
        if (file_is_same(file, file_target_info(one->file.path)))
            return true;
    return false;
}

/* A patch may know only the file's head, but an editor chooses the encoding by the whole. */
static const char *closed_obstacle(const Server *server, const Patch *patch, size_t end) {
    if (!name_is_markdown(patch->path))
        return "has no Markdown name, so its text in the editor is unknown";
    if (is_open_under_another_name(server, patch->path))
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

static const char *patch_obstacle(const Server *server, const Patch *patch) {
    size_t end = 0;
    EACH (const Splice, splice, patch->splices)
        end = splice->span.end;
    const OpenDocument *document = document_at(server, patch->path);
    if (!document || !document->live)
        return closed_obstacle(server, patch, end);
    /* A root has only its own buffers, and reads the others' files from disk. */
    return str_starts(document->file.text, patch->text) ? document_obstacle(document, end)
                                                        : "has unsaved changes in another root";
}

Str patches_obstacle(const Call *call, PatchList patches) {
    EACH (const Patch, patch, patches) {
        const char *obstacle = patch_obstacle(call->server, patch);
        if (obstacle)
            return CONCAT(call->arena, patch->path, STR(" "), str_of(obstacle));
    }
    return (Str){0};
}

#define UNSAFE_ANNOTATION "unsafe"

/* Splices that touch become one edit, since clients differ in the order that they give those. */
static json_t *text_edits(const Call *call, const Patch *patch, bool is_annotated) {
    Ruler ruler = server_ruler(call->server, patch->path, patch->text);
    json_t *edits = json_array();
    for (size_t i = 0; i < patch->splices.count;) {
        SpliceList touching = {&patch->splices.items[i]};
        Span span = span_widen(patch->text, touching.items->span);
        for (; i < patch->splices.count; i++, touching.count++) {
            Span wide = span_widen(patch->text, patch->splices.items[i].span);
            if (wide.start > span.end)
                break;
            span.end = wide.end;
        }
        Str text = splices_apply_within(call->arena, patch->text, span, touching);
        json_array_append_new(edits, json_pack("{so so ss*}", "range", ruler_range(&ruler, span),
                                               "newText", json_text(text), "annotationId",
                                               is_annotated ? UNSAFE_ANNOTATION : NULL));
    }
    return edits;
}

json_t *workspace_edit(const Call *call, Str near, PatchList patches, bool is_unsafe) {
    const Server *server = call->server;
    bool has_versions = server->client.takes_document_changes;
    bool is_annotated = is_unsafe && server->client.takes_annotations;
    json_t *changes = has_versions ? json_array() : json_object();
    EACH (const Patch, patch, patches) {
        const char *uri = str_c(call->arena, server_uri(server, call->arena, near, patch->path));
        const OpenDocument *document = document_at(server, patch->path);
        json_t *edits = text_edits(call, patch, is_annotated);
        if (has_versions)
            json_array_append_new(changes,
                                  json_pack("{s{ss so?} so}", "textDocument", "uri", uri, "version",
                                            document ? json_integer(document->version) : NULL,
                                            "edits", edits));
        else
            json_object_set_new(changes, uri, edits);
    }
    json_t *edit = json_pack("{so}", has_versions ? "documentChanges" : "changes", changes);
    if (is_annotated)
        json_object_set_new(edit, "changeAnnotations",
                            json_pack("{s{ss sb ss}}", UNSAFE_ANNOTATION, "label", "Unsafe fix",
                                      "needsConfirmation", true, "description",
                                      "It may change what a record says."));
    return edit;
}

/* Where a file cannot be edited, its links are left for `broken-link` to find. */
static PatchList possible_patches(const Call *call, PatchList patches, StrList warnings) {
    enum { MOST_WARNINGS = 10 };
    PatchList possible = {0};
    EACH (Patch, patch, patches) {
        Str obstacle = patches_obstacle(call, (PatchList){patch, 1});
        if (obstacle.len)
            PUSH(call->arena, &warnings,
                 CONCAT(call->arena, obstacle, STR(", so adrfix leaves its links as they are")));
        else
            PUSH(call->arena, &possible, *patch);
    }
    for (size_t i = 0; i < warnings.count && i < MOST_WARNINGS; i++)
        transport_tell(call->server, "window/showMessage", TELL_WARNING, warnings.items[i]);
    return possible;
}

/* Mends links when the editor is about to rename or move files and folders. The edits come first,
 * so they name the files as they were. */
json_t *on_will_rename(Call *call) {
    json_t *files = json_at(call->params, "files");
    if (!json_is_array(files))
        return call_fail(call, FAULT_INVALID_PARAMS, STR("`files` must be an array"));
    Relocations moves = {0};
    VEC(const Live *) roots = {0};
    Map seen = {.arena = call->arena};
    Str near = {0};
    for (size_t i = 0; i < json_array_size(files); i++) {
        Str old_uri = json_str(json_at(json_array_get(files, i), "oldUri"));
        Str new_uri = json_str(json_at(json_array_get(files, i), "newUri"));
        Relocation move = {uri_real_path(call->arena, old_uri),
                           uri_real_path(call->arena, new_uri)};
        const Live *live =
            move.from.len && move.to.len ? roots_find(call->server, move.from) : NULL;
        if (!live)
            continue;
        near = old_uri;
        PUSH(call->arena, &moves, move);
        if (map_add(&seen, live->root))
            PUSH(call->arena, &roots, live);
    }
    PatchList patches = {0};
    StrList warnings = {0};
    Error error = {0};
    EACH (const Live *const, live, roots)
        if (!call->fault && !live_relink(*live, call->arena, moves, &patches, &warnings, &error))
            call_fail(call, FAULT_REQUEST_FAILED, error.message);
    error_free(&error);
    PatchList possible = call->fault ? (PatchList){0} : possible_patches(call, patches, warnings);
    return possible.count ? workspace_edit(call, near, possible, false) : NULL;
}
