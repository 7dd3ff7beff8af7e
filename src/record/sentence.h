/* "This ADR supersedes ADR-3", in a record's prose. That is too little for a relation, so the graph
 * does not have it. */
#ifndef ADRFIX_RECORD_SENTENCE_H
#define ADRFIX_RECORD_SENTENCE_H

#include "record/reference.h"

typedef struct Record Record;

typedef struct {
    const Identity *older;
    size_t offset; /* of the verb */
} Sentence;

typedef SLICE(const Sentence) Sentences;

/* Those that claim a whole record, with no condition. The body is parsed only if the verb stands
 * before a reference. The record has its statements already. */
Sentences sentences_read(Arena *arena, const Record *record, const Catalog *catalog);

#endif
