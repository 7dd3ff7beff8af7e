/* Finds which of many product names a text may hold, without trying each. */
#ifndef ADRFIX_DOMAIN_PRODUCT_INDEX_H
#define ADRFIX_DOMAIN_PRODUCT_INDEX_H

#include "base/map.h"

typedef struct ProductIndex ProductIndex;

/* Start with `ProductHits hits = {.seen.arena = arena}`. */
typedef struct {
    Map seen;
    VEC(size_t) owners; /* once for each of their names */
} ProductHits;

ProductIndex *product_index_new(Arena *arena);
void product_index_add(ProductIndex *index, Str name, size_t owner);
/* Adds the owners of every name that product_name_find finds as NAME_ONLY, and perhaps of more. */
void product_index_scan(const ProductIndex *index, Str text, ProductHits *hits);

#endif
