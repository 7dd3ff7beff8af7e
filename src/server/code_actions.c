/* Each fix as a code action, and one for all the safe ones. */
#include "server/state.h"

#define FIX_ALL_TITLE "Make all of adrfix's safe fixes"

/* Each costs the reading of its result. */
enum { MOST_QUICK_FIXES = 100 };

/* `source` asks for `source.fixAll.adrfix` too. */
static bool is_wanted(const Call *call, const char *kind) {
    json_t *only = json_at(call->params, "context.only");
    for (size_t i = 0; i < json_array_size(only); i++) {
        Str asked = json_str(json_array_get(only, i));
        if (str_is(asked, kind) || str_starts(str_of(kind), CONCAT(call->arena, asked, STR("."))))
            return true;
    }
    return json_array_size(only) == 0;
}

static json_t *action_json(Str title, const char *kind, json_t *edit) {
    return json_pack("{so ss so}", "title", json_text(title), "kind", kind, "edit", edit);
}

static bool overlaps(Span a, Span b) {
    return a.start <= b.end && b.start <= a.end;
}

/* It is on those lines, or about this record and in one that they name. The second kind is how
 * `supersedes` mends the old record, from where it was typed. */
static bool is_offered_at(const Live *live, FileId file, Span lines, const Diagnostic *finding) {
    if (finding->file == file)
        return overlaps(finding->spot.span, lines);
    const Record *record = snapshot_text(live->checked.snapshot, file).record;
    if (!record || (finding->spot.subject.record != record->identity &&
                    snapshot_selects(live->checked.snapshot, finding->file)))
        return false;
    EACH (const Relation, relation, record->relations)
        if (relation->reference.kind == REFERENCE_RESOLVED &&
            relation->reference.target->index == finding->file &&
            (overlaps(relation->statement->items.items[relation->item].span, lines) ||
             overlaps(statement_label_span(relation->statement), lines)))
            return true;
    return false;
}

static json_t *quick_fix(const Call *call, const OpenDocument *document, FileId file,
                         const Diagnostic *finding) {
    const Server *server = call->server;
    bool is_unsafe = finding->safety == FIX_UNSAFE;
    PatchList patches = live_fix(document->live, call->arena, finding);
    if (patches.count == 0 || patches_obstacle(call, patches).len)
        return NULL;
    json_t *edit = workspace_edit(call, document->uri, patches, is_unsafe);
    bool is_here = finding->file == file;
    Str place = file_label(document->live->checked.snapshot->cache->workspace, finding->file);
    Str title = CONCAT(call->arena, is_unsafe ? STR("Unsafe fix") : STR("Fix"),
                       is_here ? STR("") : CONCAT(call->arena, STR(" in "), place), STR(": "),
                       finding->message);
    json_t *action = action_json(title, "quickfix", edit);
    Ruler ruler = server_ruler(server, document->file.path, document->file.text);
    if (is_here)
        json_object_set_new(action, "diagnostics",
                            json_pack("[o]", diagnostic_json(&ruler, finding)));
    if (server->client.marks_preferred)
        json_object_set_new(action, "isPreferred", json_boolean(!is_unsafe));
    return action;
}

static void add_quick_fixes(const Call *call, const OpenDocument *document, Span lines,
                            json_t *actions) {
    FileId file = live_file(document->live, document->file.path);
    EACH (Diagnostic *const, finding, document->live->checked.findings) {
        if ((*finding)->safety == FIX_NONE || json_array_size(actions) == MOST_QUICK_FIXES ||
            !is_offered_at(document->live, file, lines, *finding))
            continue;
        json_t *action = quick_fix(call, document, file, *finding);
        if (action)
            json_array_append_new(actions, action);
    }
}

/* NULL if there is nothing to do; or, with the call failed, if it cannot be done. */
static json_t *fix_all_edit(Call *call, const OpenDocument *document) {
    Error error = {0};
    PatchList patches;
    if (!live_fix_all(document->live, call->arena, document->file.path, &patches, &error))
        call_fail(call, FAULT_REQUEST_FAILED, error.message);
    error_free(&error);
    Str obstacle = patches_obstacle(call, patches);
    if (obstacle.len)
        call_fail(call, FAULT_REQUEST_FAILED,
                  CONCAT(call->arena, obstacle, STR("; save, and run `adrfix --write`")));
    return patches.count && !call->fault ? workspace_edit(call, document->uri, patches, false)
                                         : NULL;
}

static bool has_fix(const Live *live, Safety safety) {
    EACH (Diagnostic *const, finding, live->checked.findings)
        if ((*finding)->safety == safety)
            return true;
    return false;
}

static bool has_safe_fix_here(const OpenDocument *document) {
    FileId file = live_file(document->live, document->file.path);
    EACH (Diagnostic *const, finding, document->live->checked.findings)
        if ((*finding)->safety == FIX_SAFE &&
            is_offered_at(document->live, file, (Span){0, document->file.text.len}, *finding))
            return true;
    return false;
}

/* Editors ask at each move of the cursor, and a plan costs a whole run. So it is put off if the
 * client can come back for it, and has not asked for this very kind, as it does on saving. */
static json_t *fix_all(Call *call, const OpenDocument *document) {
    const Abilities *client = &call->server->client;
    bool is_asked_for = json_array_size(json_at(call->params, "context.only")) > 0;
    if (!is_asked_for && client->resolves_edits && has_safe_fix_here(document))
        return json_pack("{ss ss s{s{so sI}}}", "title", FIX_ALL_TITLE, "kind", FIX_ALL_KIND,
                         "data", "textDocument", "uri", json_text(document->uri), "version",
                         document->version);
    json_t *edit = has_fix(document->live, FIX_SAFE) ? fix_all_edit(call, document) : NULL;
    if (!is_asked_for)
        call->fault = FAULT_NONE; /* The quick fixes stand. */
    return edit ? action_json(STR(FIX_ALL_TITLE), FIX_ALL_KIND, edit) : NULL;
}

json_t *on_code_action(Call *call) {
    Server *server = call->server;
    const OpenDocument *document = call_document(call);
    Span span = {0};
    if (!range_read(document ? document->file.text : (Str){0}, server->client.encoding,
                    json_at(call->params, "range"), &span))
        return call_fail(call, FAULT_INVALID_PARAMS, STR("`range` needs a `start` and an `end`"));
    /* An edit to a file that is not open must fit it as it is now. */
    if (document && (has_fix(document->live, FIX_SAFE) || has_fix(document->live, FIX_UNSAFE))) {
        server->must_look = true;
        roots_update(server);
        document = call_document(call);
    }
    if (!document || live_file(document->live, document->file.path) == NOT_FOUND ||
        !server->client.takes_action_literals)
        return call->fault ? NULL : json_array();
    json_t *all = is_wanted(call, FIX_ALL_KIND) ? fix_all(call, document) : NULL;
    if (call->fault)
        return NULL;
    json_t *actions = json_array();
    if (is_wanted(call, "quickfix"))
        add_quick_fixes(call, document, span_lines(document->file.text, span), actions);
    if (all)
        json_array_append_new(actions, all);
    return actions;
}

json_t *on_resolve_action(Call *call) {
    json_t *action = call->params;
    if (!json_is_object(action))
        return call_fail(call, FAULT_INVALID_PARAMS, STR("the parameters must be a code action"));
    if (!json_at(action, "data.textDocument"))
        return json_incref(action);
    call->params = json_at(action, "data");
    const OpenDocument *document = call_document(call);
    if (!document ||
        document->version != json_integer_value(json_at(call->params, "textDocument.version")))
        return call_fail(call, FAULT_CONTENT_MODIFIED, STR("the document has changed since"));
    json_t *edit = fix_all_edit(call, document);
    if (edit)
        json_object_set_new(action, "edit", edit);
    return call->fault ? NULL : json_incref(action);
}
