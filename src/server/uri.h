/* `file:` URIs, and the paths that they stand for. */
#ifndef ADRFIX_SERVER_URI_H
#define ADRFIX_SERVER_URI_H

#include "base/str.h"

/* The absolute path as the client spells it; empty unless the URI is a local file's. */
Str uri_path(Arena *arena, Str uri);
/* The same with the symbolic links of its folders resolved, as far as those exist. */
Str uri_real_path(Arena *arena, Str uri);
/* The URI of a real path, by way of the symbolic links through which the client reached `near`. */
Str uri_beside(Arena *arena, Str near, Str path);

#endif
