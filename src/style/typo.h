/* A slip in the spelling of a record's file name. */
#ifndef ADRFIX_STYLE_TYPO_H
#define ADRFIX_STYLE_TYPO_H

#include "record/record.h"

typedef struct {
    Str wrong; /* a slice of the name */
    Str meant;
} Typo;

/* A word of the name that misspells one of the title, and is nowhere in the record. */
Typo typo_in_name(const Record *record, Str words);

#endif
