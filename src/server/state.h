/* What the parts of the server share. */
#ifndef ADRFIX_SERVER_STATE_H
#define ADRFIX_SERVER_STATE_H

#include "base/json_file.h"
#include "report/json.h"
#include "server/documents.h"
#include "server/transport.h"

#define FIX_ALL_KIND "source.fixAll.adrfix"
#define APPLY_COMMAND "adrfix.apply"
#define WATCH_REQUEST "watch"

/* What the client can do. It may lack any of it. */
typedef struct {
    Encoding encoding;
    bool takes_action_literals;
    bool resolves_edits;
    bool marks_preferred;
    bool applies_edits;
    bool takes_document_changes;
    bool takes_annotations;
    bool registers_watchers;
    bool shows_markdown;
} Abilities;

typedef struct Root Root;
struct Root {
    Root *next;
    Live *live;
    uint64_t complaint; /* a hash of the error that was last shown */
};

typedef enum { PHASE_NEW, PHASE_SERVING, PHASE_SHUT_DOWN } Phase;

typedef struct {
    const adrfix *options;
    Transport transport;
    Phase phase;
    Abilities client;
    json_t *folders; /* the workspace's URIs, as an object's keys */
    Documents documents;
    Root *roots;       /* those that have an open document */
    json_t *published; /* the client's diagnostics, by URI */
    size_t requests_sent;
    bool is_watched; /* the client reports changes on disk */
    bool must_look;  /* at the disk, before the next check */
    bool must_exit;
} Server;

/* One request or notification. */
typedef struct {
    Server *server;
    Arena *arena;
    json_t *params;
    bool is_repaired; /* see Message */
    Fault fault;
    Str complaint;
} Call;

/* Returns the result, where NULL stands for `null`. */
typedef json_t *Handler(Call *call);

/* documents.c */
Handler on_open, on_change, on_close, on_disk_changed;
/* code_actions.c */
Handler on_code_action, on_resolve_action, on_execute_command;
/* navigation.c, completion.c, edits.c */
Handler on_definition, on_hover, on_completion, on_will_rename;

/* roots.c */

/* Checks whatever has changed, and publishes the diagnostics. */
void roots_update(Server *server);
/* The root that governs a real path; empty if there is none. */
Str roots_find(const Server *server, Arena *arena, Str path);
void roots_free(Server *server);
json_t *diagnostic_json(Ruler *ruler, const Diagnostic *finding);

/* call.c */

/* Always NULL, for `return call_fail(...)`. */
json_t *call_fail(Call *call, Fault fault, Str complaint);
/* The value at a path such as "textDocument.uri"; else NULL. */
json_t *json_at(json_t *value, const char *path);
/* Whether `array` holds that string. */
bool json_lists(const json_t *array, const char *text);
/* The document that the call names, if its root has been checked with its text; else NULL. */
const OpenDocument *call_document(Call *call);
/* The same, with the call's position in it. */
const OpenDocument *call_place(Call *call, size_t *offset);

/* edits.c */

/* Why an edit that ends at `end` could land elsewhere in the editor; NULL if it cannot. */
const char *document_obstacle(const OpenDocument *document, size_t end);
/* The same for the first of the patches that has one, with its path; else empty. */
Str patches_obstacle(const Call *call, PatchList patches);
/* The URI that the client has for a real path, or would reach it by from `near`. */
Str server_uri(const Server *server, Arena *arena, Str near, Str path);
Ruler server_ruler(const Server *server, Str path, Str text);
/* None of the patches may have an obstacle. */
json_t *workspace_edit(const Call *call, Str near, PatchList patches, bool is_unsafe);

#endif
