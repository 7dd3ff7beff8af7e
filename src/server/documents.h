/* The local files that the editor has open. Its other documents are not kept. */
#ifndef ADRFIX_SERVER_DOCUMENTS_H
#define ADRFIX_SERVER_DOCUMENTS_H

#include "engine/live.h"
#include "server/position.h"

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

typedef struct {
    OpenDocument *first; /* in the order of opening */
    uint64_t serial;
} Documents;

/* Until each has been sent whole again. */
void documents_doubt_all(Documents *documents);
void documents_close(Documents *documents, OpenDocument *document);

/* However the URI is encoded; NULL if it is not open. */
OpenDocument *documents_find(const Documents *documents, Str uri);
/* Of several for one file, through symbolic links, the one that changed last. */
OpenDocument *documents_at(const Documents *documents, Str path);

/* The absolute path as the client spells it; empty unless the URI is a local file's. */
Str uri_path(Arena *arena, Str uri);
/* The same with the symbolic links of its folders resolved, as far as those exist. */
Str uri_real_path(Arena *arena, Str uri);
/* The URI of a real path, by way of the symbolic links through which the client reached `near`. */
Str uri_beside(Arena *arena, Str near, Str path);

#endif
