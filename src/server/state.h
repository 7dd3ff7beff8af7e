/* What the parts of the server share. */
#ifndef ADRFIX_SERVER_STATE_H
#define ADRFIX_SERVER_STATE_H

#include "base/json_file.h"
#include "engine/live.h"
#include "report/json.h"

#define FIX_ALL_KIND "source.fixAll.adrfix"
#define WATCH_REQUEST "watch"

typedef enum {
    FAULT_NONE = 0,
    FAULT_PARSE = -32700,
    FAULT_INVALID_REQUEST = -32600,
    FAULT_UNKNOWN_METHOD = -32601,
    FAULT_INVALID_PARAMS = -32602,
    FAULT_NOT_INITIALIZED = -32002,
    FAULT_REQUEST_FAILED = -32803,
    FAULT_CONTENT_MODIFIED = -32801,
} Fault;

typedef enum { ENCODING_UTF16, ENCODING_UTF8 } Encoding;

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
    Str uri_path; /* with no symbolic link followed */
    OpenFile file;
    json_int_t version;
    bool is_exact;      /* the text is known to be the editor's */
    uint64_t published; /* the serial whose diagnostics the client has */
    Live *live;         /* its root's; NULL if it has none */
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
    FILE *output;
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

Handler on_open, on_change, on_close, on_code_action, on_resolve_action, on_definition,
    on_references, on_hover, on_completion, on_will_rename;

/* transport.c */

typedef struct {
    json_t *json;     /* NULL if it could not be read; then it has been answered */
    bool is_repaired; /* U+FFFD stands for what was no Unicode */
    bool hides_text;  /* it could not be read, and may have held a document's text */
} Message;

/* False at the input's end. */
bool transport_read(const Server *server, Message *message);

/* These take the reference to their last argument. An `id` may be NULL. */
void transport_reply(const Server *server, json_t *id, json_t *result);
/* A request, or with no `id` a notification. */
void transport_call(const Server *server, const char *id, const char *method, json_t *params);

typedef enum { TELL_ERROR = 1, TELL_WARNING = 2 } Urgency;

/* By `window/showMessage` or `window/logMessage`. */
void transport_tell(const Server *server, const char *method, Urgency urgency, Str text);
void transport_refuse(const Server *server, json_t *id, Fault fault, Str message);

/* documents.c */

/* The absolute path as the client spells it; empty unless the URI is a local file's. */
Str uri_path(Arena *arena, Str uri);
/* The same with the symbolic links of its folders resolved, as far as those exist. */
Str uri_real_path(Arena *arena, Str uri);
/* The URI that the client has for a real path, or would reach it by from `near`. */
Str server_uri(const Server *server, Arena *arena, Str near, Str path);
/* However the URI is encoded; NULL if it is not open. */
OpenDocument *document_with_uri(const Server *server, Str uri);
/* Of several for one file, through symbolic links, the one that changed last. */
OpenDocument *document_at(const Server *server, Str path);
void document_close(Server *server, OpenDocument *document);
/* The document that the call names, if its root has been checked with its text; else NULL. */
const OpenDocument *call_document(Call *call);

/* Gives the protocol's positions. They count from 0, and unlike in the engine a lone CR ends a
 * line. Rising offsets cost one pass over the text. */
typedef struct {
    Str text;
    Encoding encoding;
    size_t start; /* what lies before it, the editor does not show: a byte order mark */
    size_t offset;
    size_t line;
    size_t character;
} Ruler;

Ruler server_ruler(const Server *server, Str path, Str text);
json_t *ruler_range(Ruler *ruler, Span span);
/* The span, grown so that it splits no character and no CRLF. */
Span span_widen(Str text, Span span);

/* False if the value is malformed. What lies past the end of a line or the text is at that end. */
bool position_read(Str text, Encoding encoding, const json_t *position, size_t *offset);
bool range_read(Str text, Encoding encoding, const json_t *range, Span *span);
/* The whole lines that the span touches, without the last break. */
Span span_lines(Str text, Span span);

/* roots.c */

/* Checks whatever has changed, and publishes the diagnostics. */
void roots_update(Server *server);
/* The engine of the root that governs a real path; NULL if none does. Unless a document is open in
 * it, it lasts until the next update. */
Live *roots_find(Server *server, Str path);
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
