/* What a number in some text stands for. Every mention of a record, be it a link, a file name or an
 * ID, holds the record's number, and a renumbering changes those digits and nothing else. */
#ifndef ADRFIX_COMMANDS_MENTION_H
#define ADRFIX_COMMANDS_MENTION_H

#include "base/lines.h"
#include "commands/renumber.h"
#include "mention/id_shape.h"

/* A text file that is searched. */
typedef struct {
    Renumbering *renumbering;
    Arena *scratch;
    Str path;
    Str text;
    const Record *record; /* if it is one */
    const Bearer *self;   /* if it has such a number itself */
    bool has_own_ids;     /* only a name or a path in it can mean one of our records */
    bool is_markdown;
    bool is_index; /* by its name, or as a page among the records */
    /* These three only for Markdown: */
    size_t body; /* where the frontmatter ends */
    Markdown markdown;
    LinkList definitions;
    TextFile file; /* the same, for the questions that know of no renumbering */
    Map headings;  /* by their letters, once `has_headings` */
    bool has_headings;
    Map pages;         /* those that its links have led to */
    Position position; /* the last that was asked for */
    StrList *blame;    /* once asked for */
} Source;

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

Source *mention_source(Renumbering *renumbering, Arena *scratch, Str path, Str text);
/* The next number from `*at` on that some record gives up. `*at` moves past it. */
bool mention_next(const Source *source, size_t *at, size_t end, Numeral *numeral);
Meaning mention_read(Source *source, Numeral numeral);

/* The rest is for the files that answer. */

/* As part of a file's or folder's name, a path, a site's route or a wiki link. */
Meaning mention_as_name(const Source *source, Numeral numeral);
/* As the number that a document gives itself. */
Meaning mention_as_own_number(const Source *source, Numeral numeral);
/* As part of a link's `#fragment`, which follows the heading that it is made from. */
Meaning mention_as_anchor(Source *source, Numeral numeral);
/* As a reference in a relation, such as `supersedes: 12`. */
Meaning mention_as_relation(Source *source, Numeral numeral);
/* As an ID with nothing else to go by. `is_id` is for digits that their place shows to be one. */
Meaning mention_as_id(Source *source, Numeral numeral, bool is_id);

/* The URL that holds `offset`, up to there; else empty. */
Str mention_url_before(const Source *source, size_t offset);

static inline Str mention_before(const Source *source, size_t offset) {
    return text_before(source->text, offset);
}

static inline Str mention_after(const Source *source, size_t offset) {
    return text_after(source->text, offset);
}

static inline bool mention_in_code_block(const Source *source, size_t offset) {
    return text_in_code_block(&source->file, offset);
}

static inline size_t mention_prefix_start(const Source *source, size_t digits,
                                          const Identity *record) {
    return id_prefix_start(&source->renumbering->spellings, source->text, digits, record);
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
