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
    PRACTICE_TOML,
    PRACTICE_STATUS, /* whether or not it can be read, but no template's placeholder */
    PRACTICE_DOMAIN,
    PRACTICE_FORWARD_KEYS,    /* all of `supersedes`, `depends-on` and `implements` */
    PRACTICE_LINKS_KEY,       /* relations under `links`, as adrs writes them */
    PRACTICE_ADR_TOOLS_SHAPE, /* `# 1. Title` on the first line, and a section for the status */
    /* Those with frontmatter: */
    PRACTICE_BELOW_COMMENT,
    /* With a status: */
    PRACTICE_STATUS_KEY,
    PRACTICE_STATUS_FAULT, /* in the body; no if it has none, or is only unfilled */
    PRACTICE_STATUS_LOOK,  /* if it can be read */
    /* With a remark on that key: */
    PRACTICE_REMARK_IN_STATUS, /* and not in `status-note` */
    /* With a date: */
    PRACTICE_DATE_FORM,       /* in the body */
    PRACTICE_OTHER_DATE_FORM, /* the same, of those that are not YYYY-MM-DD */
    PRACTICE_DATE_UNREAD,     /* see way_of_unread_date */
    PRACTICE_DATE_AMBIGUOUS,
    PRACTICE_DAY_FIRST,
    /* That give themselves a number: */
    PRACTICE_OTHER_NUMBER_IN_TITLE, /* than the file's */
    PRACTICE_OTHER_NUMBER_IN_KEY,
    /* That another supersedes: */
    PRACTICE_OLDER_SIDE,          /* where this one says so, */
    PRACTICE_NEWER_SIDE,          /* and where the other does */
    PRACTICE_SUCCESSOR_IN_STATUS, /* in the key */
    /* That another amends: */
    PRACTICE_AMENDED_SIDE, /* whether this one says so, */
    PRACTICE_AMENDED_FORM, /* and if it does, where */
    /* That name a record in frontmatter: */
    PRACTICE_SUPERSESSION_REFERENCES, /* in those two keys */
    PRACTICE_KEY_REFERENCES,          /* in any relation key */
    PRACTICE_STATUS_REFERENCES,
    PRACTICE_UNPADDED_NUMBER, /* in a key, 42 and not 0042 */
    PRACTICE_UNQUOTED_NUMBER, /* and not "42" */
    PRACTICE_COUNT
} Practice;

/* A record's answer. */
typedef enum {
    WAY_NONE, /* it does not have the choice */
    WAY_NO,
    WAY_YES,
    /* Of a status's fault: */
    WAY_UNKNOWN_WORD,
    WAY_AT_ODDS, /* with itself */
    /* Of a status's look: */
    WAY_LOWER,
    WAY_TITLE,
    WAY_UPPER,
    WAY_MARKED, /* something comes before the word */
    /* Of a date: */
    WAY_ISO,
    WAY_DIGITS, /* 23/01/2024 */
    WAY_WORDS,  /* 3 August 2022 */
    /* Of a place, as for one side of a supersession: */
    WAY_IN_KEY,
    WAY_IN_WORDS, /* of the status, or of the body */
    WAY_UNSTATED,
    /* Of a reference: */
    WAY_ID,
    WAY_OTHER_ID, /* `ADR-42` for `ADR-0042` */
    WAY_NUMBER,
    WAY_FILE,
    WAY_STEM,
    WAY_LINK,
    WAY_COUNT
} Way;

/* The commonest answer; zeroed if there is none. */
typedef struct {
    Way way;
    Share share;
    const Record *example;    /* the latest that gave it, */
    const Relation *relation; /* and of a practice of references, the one that it voted with */
} Usual;

typedef struct Style {
    RecordList records;
    const Snapshot *snapshot; /* without the styles */
    const StrList *guides;    /* NULL until style_guides has read them */
    const StrList *synonyms;  /* NULL until style_keeps_synonym has found them */
    const struct Style *of_all;
    RecordList stating[KEY_COUNT]; /* that have such a relation in words */
    Usual usual[PRACTICE_COUNT];
    bool is_polled[PRACTICE_COUNT];
    Share lists[KEY_COUNT]; /* see style_lists */
    bool has_lists[KEY_COUNT];
} Style;

/* One for each collection, and then one for all the records together. */
Style *styles_make(Arena *arena, const Snapshot *snapshot);

static inline Style *style_of(const Snapshot *snapshot, const Record *record) {
    return &snapshot->styles[record->identity->collection];
}
static inline Style *style_of_all(const Snapshot *snapshot) {
    return &snapshot->styles[snapshot->catalog->collections.count];
}

/* In the body, or as a remark on the status. */
static inline bool relation_is_in_words(const Relation *relation) {
    return relation->origin == ORIGIN_BODY ||
           (key_is_amendment(relation->key) && relation->statement->key != relation->key &&
            relation->statement->key != KEY_LINKS);
}

static inline Practice practice_of_number(const OwnNumber *number) {
    return number->key && number->key->key != KEY_TITLE ? PRACTICE_OTHER_NUMBER_IN_KEY
                                                        : PRACTICE_OTHER_NUMBER_IN_TITLE;
}

Usual style_usual(Style *style, Practice practice);
/* For a question of yes or no. */
Share style_share(Style *style, Practice practice);
/* The same for the record's collection. */
static inline Share share_with(const Snapshot *snapshot, const Record *record, Practice practice) {
    return style_share(style_of(snapshot, record), practice);
}
/* That of the record's collection; or the repository's, where too few there have the choice. */
Usual usual_with(const Snapshot *snapshot, const Record *record, Practice practice);
/* The same if it stands in the profile's place: it is a habit, and the settings allow that.
 */
Usual habit_of(const Snapshot *snapshot, const Record *record, Practice practice);

/* WAY_NONE if it cannot be read. */
Way way_of_status(const StatedStatus *status);
Way way_of_case(StatusCase letter_case);
/* WAY_NONE unless it gives a day. */
Way way_of_date(Str text);
/* Where it stands, if it has digits but no fix could write it as YYYY-MM-DD: `23/01/24`, `2024-03`,
 * `12024-03-01`. Else WAY_NO. */
Way way_of_unread_date(const Statement *statement);
/* Habits stand, and the records are enough to have some. With fewer, the profile decides. */
bool snapshot_has_own_ways(const Snapshot *snapshot);
/* Frontmatter and the body give different days. */
bool dates_differ(const Record *record);
/* It is plain. */
Way way_of_reference(const Reference *reference);
/* The way that the setting asks for. */
Way way_of_reference_style(ReferenceStyle style);

typedef struct {
    StatusCase usual;
    Share capitalised;
    size_t alike; /* are in the usual case */
} CaseVote;

/* The letter case of the statuses in that place. */
CaseVote style_status_case(const Style *style, Place place);
/* The texts in which the team says how it writes: its collection's README, and its template. */
StrList style_guides(Style *style);
/* The status words other than the five, in lower case. Each example is a StatedStatus. */
Poll style_status_words(Arena *arena, const Style *style);
/* Of a status that is unknown but plain to any reader, such as `Withdrawn. We kept the kiln.`, the
 * words before its remark; else empty. */
Str status_common_word(const StatedStatus *status);
/* Whether three records share a synonym such as `draft`; or the README, the template or a comment
 * from it defines it. */
bool style_keeps_synonym(Style *style, Str word);
/* A status that the team offers: among choices, as in `draft | accepted | rejected`, or in a
 * legend. */
typedef struct {
    StatusText status;
    Str mark; /* the emoji before it, if any */
} Offer;

typedef VEC(Offer) Offers;

/* Any status that stands alone between punctuation. */
Offers choices_in(Arena *arena, Str text, const Settings *settings);
/* Those of a page's lines of choices and its legend, if it has several statuses so. */
Offers offers_in(Arena *arena, Str text, const Settings *settings);
/* The spellings of a key in frontmatter. */
Poll style_spellings(Arena *arena, const Style *style, Key key);
/* Of the records that have that key with a value or as `[]`, those in which it is a list. */
Share style_lists(Style *style, Key key);
/* That of most supersession keys, if the setting has it; else IDs. */
ReferenceStyle style_references(Style *style);
/* Unknown unless some date needs an order, and all that show one agree. */
DateOrder style_date_order(Style *style);

/* What the records are to be read with: `settings` itself, unless they have an order of dates or,
 * where nobody has chosen the settings, status words of their own. */
const Settings *style_settings(Arena *arena, Style *style, const Settings *settings);

#endif
