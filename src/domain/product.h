/* One product under its spellings: "Styled Components", styled-components, StyledComponents. */
#ifndef ADRFIX_DOMAIN_PRODUCT_H
#define ADRFIX_DOMAIN_PRODUCT_H

#include "base/map.h"

typedef enum { NAME_ONLY, NAME_OR_PLURAL } NameForms;

/* Where `name` stands in `text` as a whole word, or NOT_FOUND. Letter case is free, but for names
 * that in lower case are ordinary English. */
size_t product_name_find(Str text, Str name, NameForms forms);
/* The same for every spelling. */
Str product_name_key(Arena *arena, Str name);

/* Finds which of many names a text may hold, without trying each. */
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
