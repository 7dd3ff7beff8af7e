/* One product under its spellings: "Styled Components", styled-components, StyledComponents. */
#ifndef ADRFIX_DOMAIN_PRODUCT_NAME_H
#define ADRFIX_DOMAIN_PRODUCT_NAME_H

#include "base/str.h"

typedef enum { NAME_ONLY, NAME_OR_PLURAL } NameForms;

/* Where `name` stands in `text` as a whole word, or NOT_FOUND. Letter case is free, but for names
 * that in lower case are ordinary English. */
size_t product_name_find(Str text, Str name, NameForms forms);
/* The same for every spelling. */
Str product_name_key(Arena *arena, Str name);

#endif
