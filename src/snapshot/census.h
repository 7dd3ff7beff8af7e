#ifndef ADRFIX_SNAPSHOT_CENSUS_H
#define ADRFIX_SNAPSHOT_CENSUS_H

/* How the records of a collection are written, in counts. */
#include "record/record.h"

/* So many records make a word the house's own. */
enum { RECORDS_THAT_SHARE_A_WORD = 3 };

typedef struct {
    size_t records;
    size_t with_frontmatter;
    size_t with_status;      /* whether or not it can be read */
    size_t unfilled;         /* of those, a template's placeholders */
    size_t dated_by_month;   /* in the body */
    size_t dated_in_words;   /* likewise: `3 August 2022` */
    const Form *status_form; /* if all statuses have one form */
    bool has_mixed_forms;
    RecordList stating[2]; /* whose bodies name a successor, and a predecessor */
    size_t with_links;     /* relations in `links`, as adrs writes them */
    size_t like_adr_tools; /* `# 1. Title` on the first line, and a section for the status */
    size_t padded_numbers; /* references in keys that are written 0042, */
    size_t quoted_numbers; /* "42", */
    size_t plain_numbers;  /* and 42 */
} Census;

/* One for each collection. */
Census *census_take(Arena *arena, const Catalog *catalog, const Record *const *records);

static inline bool census_is_most(const Census *census, size_t some) {
    return 2 * some > census->records;
}

/* Enough records for a choice of the team's, and not a slip that was copied once. */
static inline bool census_is_habit(const Census *census, size_t some) {
    return some >= RECORDS_THAT_SHARE_A_WORD && census_is_most(census, some);
}

#endif
