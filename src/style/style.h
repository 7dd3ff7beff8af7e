/* How a collection writes things. Each practice is a question that its records vote on, when it is
 * first asked; base/poll.h has the thresholds. To add one, name it here and ask it in style.c. */
#ifndef ADRFIX_STYLE_STYLE_H
#define ADRFIX_STYLE_STYLE_H

#include "base/poll.h"
#include "snapshot/snapshot.h"

/* Each group names those that have the choice. */
typedef enum {
    /* All records: */
    PRACTICE_FRONTMATTER,
    PRACTICE_STATUS, /* whether or not it can be read, but no template's placeholder */
    PRACTICE_DOMAIN,
    PRACTICE_FORWARD_KEYS,    /* all of `supersedes`, `depends-on` and `implements` */
    PRACTICE_LINKS_KEY,       /* relations under `links`, as adrs writes them */
    PRACTICE_ADR_TOOLS_SHAPE, /* `# 1. Title` on the first line, and a section for the status */
    /* Statuses: */
    PRACTICE_STATUS_KEY,
    PRACTICE_SUCCESSOR_IN_STATUS,
    /* Dates: */
    PRACTICE_DATE_BY_MONTH, /* in the body, `July 2025` */
    PRACTICE_DATE_IN_WORDS, /* likewise, `3 August 2022` */
    PRACTICE_DATE_AMBIGUOUS,
    PRACTICE_DAY_FIRST,
    /* The numbers that records give themselves: */
    PRACTICE_OTHER_NUMBER_IN_TITLE, /* than the file's */
    PRACTICE_OTHER_NUMBER_IN_KEY,
    /* Relations: */
    PRACTICE_FORWARD_ONLY,    /* a supersession stands only in the newer record's key */
    PRACTICE_UNPADDED_NUMBER, /* in a key, 42 and not 0042 */
    PRACTICE_UNQUOTED_NUMBER, /* and not "42" */
    PRACTICE_COUNT
} Practice;

typedef struct Style {
    RecordList records;
    Graph graph;
    RecordList stating[2]; /* whose bodies name a successor, and a predecessor */
    Share shares[PRACTICE_COUNT];
    bool is_polled[PRACTICE_COUNT];
} Style;

/* One for each collection, and then one for all the records together. */
Style *styles_make(Arena *arena, const Snapshot *snapshot);

static inline Style *style_of(const Snapshot *snapshot, const Record *record) {
    return &snapshot->styles[record->identity->collection];
}
static inline Style *style_of_all(const Snapshot *snapshot) {
    return &snapshot->styles[snapshot->catalog->collections.count];
}

static inline Practice practice_of_number(const OwnNumber *number) {
    return number->key && number->key->key != KEY_TITLE ? PRACTICE_OTHER_NUMBER_IN_KEY
                                                        : PRACTICE_OTHER_NUMBER_IN_TITLE;
}

Share style_share(Style *style, Practice practice);
/* The same for the record's collection. */
static inline Share share_with(const Snapshot *snapshot, const Record *record, Practice practice) {
    return style_share(style_of(snapshot, record), practice);
}

typedef struct {
    StatusCase usual;
    Share capitalised;
    size_t alike; /* are in the usual case */
} CaseVote;

/* The letter case of the statuses in that place. */
CaseVote style_status_case(const Style *style, Place place);
/* The status words other than the five, in lower case. Each example is a StatedStatus. */
Poll style_status_words(Arena *arena, const Style *style);
/* The spellings of the key `superseded-by`. */
Poll style_inverse_keys(Arena *arena, const Style *style);
/* Of the records that have that key with a value or as `[]`, those in which it is a list. */
Share style_lists(const Style *style, Key key);
/* The commonest in the supersession keys; a tie with IDs goes to them. */
ReferenceStyle style_references(const Style *style);
/* Unknown unless some date needs an order, and all that show one agree. */
DateOrder style_date_order(Style *style);

/* What the records are to be read with: `settings` itself, unless they have an order of dates or,
 * where nobody has chosen the settings, status words of their own. */
const Settings *style_settings(Arena *arena, Style *style, const Settings *settings);

#endif
