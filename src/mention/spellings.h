/* How a repository writes the IDs of its own records. It is learnt where an ID can mean nothing
 * else: in a record's title, and in the text of a link to one. */
#ifndef ADRFIX_MENTION_SPELLINGS_H
#define ADRFIX_MENTION_SPELLINGS_H

#include "record/record.h"
#include "repo/workspace.h"

typedef struct {
    size_t collection;
    Str prefix;   /* as written */
    size_t width; /* 0 if the number is not padded */
} Spelling;

typedef struct {
    Arena *arena;
    const Catalog *catalog;
    Str project; /* its own name */
    VEC(Spelling) known;
    Map words; /* for each word of those texts, how much more often it is no name than one */
} Spellings;

/* From the records, and every page of the root. */
Spellings spellings_learn(Workspace *workspace, const Settings *settings,
                          const Record *const *records);

/* Whether anything in `text` could be a prefix. */
bool spellings_occur_in(const Spellings *spellings, Str text);
/* Whether `prefix` is the record's, in any letter case. */
bool spellings_have_prefix(const Spellings *spellings, const Identity *record, Str prefix);
/* Whether the repository writes that prefix in that letter case, and pads so. */
bool spellings_have(const Spellings *spellings, const Identity *record, Number written);
/* Whether `word`, which stands beside an ID, may name another project. */
bool spellings_take_for_a_name(const Spellings *spellings, Str word);

#endif
