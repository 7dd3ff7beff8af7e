/* A record's title, and whether it may be copied into an index or a link. */
#ifndef ADRFIX_SNAPSHOT_TITLE_H
#define ADRFIX_SNAPSHOT_TITLE_H

#include "snapshot/snapshot.h"

typedef enum {
    TITLE_SOUND,
    TITLE_MISSING, /* or only a number */
    TITLE_UNFILLED,
    TITLE_CUT,
    TITLE_ANOTHERS,
} TitleFault;

/* Whether the record's title may be copied. */
TitleFault title_fault(const Snapshot *snapshot, const Record *record);
/* NULL for TITLE_SOUND. */
const char *title_fault_reason(TitleFault fault);
/* `SUBJECT: `, `ADR-NNNN - `: what may be the same at the front of every title. */
Str title_lead(Str title);
/* "Title", "Subject": the word that stands for one, over a column or in a template. */
bool is_word_for_title(Str text);

#endif
