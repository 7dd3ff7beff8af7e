/* Which convention the records follow, for a repository that has chosen none. */
#ifndef ADRFIX_STYLE_CONVENTION_H
#define ADRFIX_STYLE_CONVENTION_H

#include "record/record.h"

typedef struct {
    Convention convention;
    Str reason;
} Detection;

Detection convention_detect(Arena *arena, const Record *const *records, size_t count,
                            bool has_ontology);
/* Such as "madr with `status-case: title`". */
Str convention_describe(Arena *arena, Convention convention);

#define ONTOLOGY_FOLDER STR("docs/ontology/odr")

#endif
