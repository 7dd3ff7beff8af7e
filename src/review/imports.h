/* The packages that a file imports or depends on, in the usual languages and manifests. */
#ifndef ADRFIX_REVIEW_IMPORTS_H
#define ADRFIX_REVIEW_IMPORTS_H

#include "mention/mention.h"

typedef struct {
    Str key; /* see package_key */
    size_t offset;
} Import;

typedef VEC(Import) ImportList;

/* In order. One line may give several: `github.com/segmentio/kafka-go` has a maker and a name. */
ImportList imports_in(TextFile *file);
/* What a product's name and its package's share: `Next.js` and `next`, `SQLite` and `sqlite3`. */
Str package_key(Arena *arena, Str name);

#endif
