/* How a repository writes the IDs of its own records. It is learnt where an ID can mean nothing
 * else: in a record's title, and in the text of a link to one. */
#ifndef ADRFIX_MENTION_ID_SPELLINGS_H
#define ADRFIX_MENTION_ID_SPELLINGS_H

#include "repo/catalog.h"

typedef struct {
    size_t collection;
    Str prefix;   /* as written */
    size_t width; /* 0 if the number is not padded */
} IdSpelling;

typedef struct {
    Arena *arena;
    const Catalog *catalog;
    Str project; /* its own name */
    VEC(IdSpelling) known;
    Map words; /* for each word of those texts, how much more often it is no name than one */
} IdSpellings;

/* Those that the names of the records and their folders give. */
IdSpellings id_spellings_make(Arena *arena, const Catalog *catalog, Str project);
/* From a record or a page. */
void id_spellings_learn(IdSpellings *spellings, const Identity *holder, Str text);

/* Whether `prefix` is the record's, in any letter case. */
bool id_spellings_have_prefix(const IdSpellings *spellings, const Identity *record, Str prefix);
/* Whether the repository writes that prefix in that letter case, and pads so. */
bool id_spellings_have(const IdSpellings *spellings, const Identity *record, Number written);
/* Whether `word`, which stands before an ID, may name another project. */
bool id_spellings_take_for_a_name(const IdSpellings *spellings, Str word);

#endif
