/* What a number in some text stands for. Every mention of a record, be it a link, a file name or an
 * ID, holds the record's number, and a renumbering changes those digits and nothing else. */
#ifndef ADRFIX_ACTIONS_MENTION_H
#define ADRFIX_ACTIONS_MENTION_H

#include "actions/renumber.h"
#include "base/lines.h"

/* No name, link or row reaches further from its number, which keeps long lines linear. */
enum { MENTION_REACH = 512 };

/* A text file that is searched. */
typedef struct {
    Renumbering *renumbering;
    Arena *scratch;
    Str path;
    Str text;
    const Record *record; /* if it is one */
    const Bearer *self;   /* if it has such a number itself */
    bool is_markdown;
    bool is_index; /* by its name, or as a page among the records */
    /* These three only for Markdown: */
    size_t body; /* where the frontmatter ends */
    Markdown markdown;
    LinkList definitions;
    Position position; /* the last that was asked for */
    StrList *blame;    /* once asked for */
} Source;

typedef struct {
    Span span; /* with the suffix */
    Str digits;
    uint64_t value;
    char suffix;
} Numeral;

typedef enum {
    MEANS_UNSAID, /* the question does not apply; ask the next */
    MEANS_OTHER,  /* something that keeps its number */
    MEANS_MOVED,
    MEANS_UNCLEAR,
} MeaningKind;

typedef struct {
    MeaningKind kind;
    const Move *move;  /* the one that is meant, or may be */
    const char *doubt; /* why it is unclear */
    size_t end;        /* of a name, in which no further number counts; else 0 */
} Meaning;

/* The next number from `*at` on that some record gives up. `*at` moves past it. */
bool mention_next(const Source *source, size_t *at, size_t end, Numeral *numeral);
Meaning mention_read(Source *source, Numeral numeral);

/* The rest is for the files that answer. */

/* As part of a file's or folder's name, a path, a site's route or a wiki link. */
Meaning mention_as_name(const Source *source, Numeral numeral);
/* As the number that a document gives itself, or in a link to its title. */
Meaning mention_as_own_number(const Source *source, Numeral numeral);
Meaning mention_as_title_anchor(const Source *source, Numeral numeral);
/* As a reference in a relation, such as `supersedes: 12`. */
Meaning mention_as_relation(Source *source, Numeral numeral);
/* As an ID with nothing else to go by. `is_id` is for digits that their place shows to be one. */
Meaning mention_as_id(Source *source, Numeral numeral, bool is_id);

typedef enum {
    ID_NONE,
    ID_LIKELY, /* a person must decide: it is part of an identifier or a range, or lacks a prefix */
    ID_SURE,
} IdShape;

/* Whether the number is written as an ID of that record would be. */
IdShape mention_id_shape(const Source *source, Numeral numeral, const Identity *record);
/* Where such a record's prefix begins, if one stands before the number; else NOT_FOUND. */
size_t mention_prefix_start(const Source *source, size_t digits, const Identity *record);
/* The URL that holds `offset`, up to there; else empty. */
Str mention_url_before(const Source *source, size_t offset);

/* The text of its line on either side of an offset, within reach. */
Str mention_before(const Source *source, size_t offset);
Str mention_after(const Source *source, size_t offset);
bool mention_in_code_block(const Source *source, size_t offset);

static inline bool numeral_is_padded(Numeral numeral) {
    return number_is_padded((Number){.digits = numeral.digits});
}

static inline bool bearer_has(const Bearer *bearer, Numeral numeral) {
    return bearer->identity.number == numeral.value && bearer->identity.suffix == numeral.suffix;
}

static inline Meaning meaning_of(const Move *move) {
    return (Meaning){move ? MEANS_MOVED : MEANS_OTHER, move};
}

/* A doubt about something that keeps its number is of no interest. */
static inline Meaning meaning_in_doubt(const Move *move, const char *doubt) {
    return (Meaning){move ? MEANS_UNCLEAR : MEANS_OTHER, move, doubt};
}

#endif
