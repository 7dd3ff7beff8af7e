/* What the parts of the server share. */
#ifndef ADRFIX_SERVER_STATE_H
#define ADRFIX_SERVER_STATE_H

#include "base/json_file.h"
#include "engine/live.h"
#include "report/json.h"
#include "server/position.h"
#include "server/transport.h"

#define FIX_ALL_KIND "source.fixAll.adrfix"
#define WATCH_REQUEST "watch"

/* What the client can do. It may lack any of it. */
typedef struct {
    Encoding encoding;
    bool takes_action_literals;
    bool resolves_edits;
    bool marks_preferred;
    bool takes_document_changes;
    bool takes_annotations;
    bool registers_watchers;
    bool shows_markdown;
} Abilities;

/* A local file that the editor has open. Its other documents are not kept. */
typedef struct OpenDocument OpenDocument;
struct OpenDocument {
    OpenDocument *next;
    Arena arena; /* holds it, less its text */
    Arena text_arena;
    Str uri;
    OpenFile file;
    json_int_t version;
    bool is_exact;      /* the text is known to be the editor's */
    uint64_t published; /* the serial whose diagnostics the client has */
    Live *live;         /* its root's; NULL if that has no use for it */
    bool is_placed;     /* whether it has is known */
};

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
    json_t *folders;         /* the workspace's URIs, as an object's keys */
    OpenDocument *documents; /* in the order of opening */
    uint64_t serial;         /* of the latest text */
    Root *roots;             /* those that have an open document */
    json_t *published;       /* the client's diagnostics, by URI */
    bool is_watched;         /* the client reports changes on disk */
    bool must_look;          /* at the disk, before the next check */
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

Handler on_open, on_change, on_close, on_code_action, on_resolve_action, on_definition, on_hover,
    on_completion, on_will_rename;

/* documents.c */

/* The absolute path as the client spells it; empty unless the URI is a local file's. */
Str uri_path(Arena *arena, Str uri);
/* The same with the symbolic links of its folders resolved, as far as those exist. */
Str uri_real_path(Arena *arena, Str uri);
/* The URI that the client has for a real path, or would reach it by from `near`. */
Str server_uri(const Server *server, Arena *arena, Str near, Str path);
Ruler server_ruler(const Server *server, Str path, Str text);
/* However the URI is encoded; NULL if it is not open. */
OpenDocument *document_with_uri(const Server *server, Str uri);
/* Of several for one file, through symbolic links, the one that changed last. */
OpenDocument *document_at(const Server *server, Str path);
void document_close(Server *server, OpenDocument *document);
/* The document that the call names, if its root has been checked with its text; else NULL. */
const OpenDocument *call_document(Call *call);

/* roots.c */

/* Checks whatever has changed, and publishes the diagnostics. */
void roots_update(Server *server);
/* The root that governs a real path; empty if there is none. */
Str roots_find(const Server *server, Arena *arena, Str path);
void roots_free(Server *server);
json_t *diagnostic_json(Ruler *ruler, const Diagnostic *finding);

/* server.c */

/* Always NULL, for `return call_fail(...)`. */
json_t *call_fail(Call *call, Fault fault, Str complaint);
/* The value at a path such as "textDocument.uri"; else NULL. */
json_t *json_at(json_t *value, const char *path);

/* edits.c */

/* Why an edit that ends at `end` could land elsewhere in the editor; NULL if it cannot. */
const char *document_obstacle(const OpenDocument *document, size_t end);
/* The same for the first of the patches that has one, with its path; else empty. */
Str patches_obstacle(const Call *call, PatchList patches);
/* None of the patches may have an obstacle. */
json_t *workspace_edit(const Call *call, Str near, PatchList patches, bool is_unsafe);

#endif
