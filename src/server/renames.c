/* Mends links when the editor is about to rename or move files and folders. The edits come first,
 * so they name the files as they were. */
#include "server/state.h"
#include "server/uri.h"

/* A root with no open document is set up for the occasion. */
static bool relink_root(const Call *call, Str folder, Relocations moves, PatchList *patches,
                        StrList *warnings, Error *error) {
    for (const Root *root = call->server->roots; root; root = root->next)
        if (str_equal(live_root(root->live), folder))
            return live_relink(root->live, call->arena, moves, patches, warnings, error);
    Live *live = live_new(call->server->options, folder);
    bool ok = live_relink(live, call->arena, moves, patches, warnings, error);
    live_free(live);
    return ok;
}

/* Where a file cannot be edited, its links are left for `broken-link` to find. */
static PatchList possible_patches(const Call *call, PatchList patches, StrList warnings) {
    enum { SHOWN_AS_WARNING = 2, MOST_WARNINGS = 10 };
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
        transport_notify(&call->server->transport, "window/showMessage",
                         json_pack("{si so}", "type", SHOWN_AS_WARNING, "message",
                                   json_text(warnings.items[i])));
    return possible;
}

json_t *on_will_rename(Call *call) {
    json_t *files = json_at(call->params, "files");
    if (!json_is_array(files))
        return call_fail(call, FAULT_INVALID_PARAMS, STR("`files` must be an array"));
    Relocations moves = {0};
    StrList roots = {0};
    Str near = {0};
    for (size_t i = 0; i < json_array_size(files); i++) {
        Str old_uri = json_str(json_at(json_array_get(files, i), "oldUri"));
        Str new_uri = json_str(json_at(json_array_get(files, i), "newUri"));
        Relocation move = {uri_real_path(call->arena, old_uri),
                           uri_real_path(call->arena, new_uri)};
        Str root = move.from.len ? roots_find(call->server, call->arena, move.from) : (Str){0};
        if (root.len == 0 || move.to.len == 0)
            continue;
        near = old_uri;
        PUSH(call->arena, &moves, move);
        PUSH(call->arena, &roots, root);
    }
    str_list_sort_unique(&roots);
    PatchList patches = {0};
    StrList warnings = {0};
    Error error = {0};
    EACH (const Str, root, roots)
        if (!call->fault && !relink_root(call, *root, moves, &patches, &warnings, &error))
            call_fail(call, FAULT_REQUEST_FAILED, error.message);
    error_free(&error);
    PatchList possible = call->fault ? (PatchList){0} : possible_patches(call, patches, warnings);
    return possible.count ? workspace_edit(call, near, possible, false) : NULL;
}
