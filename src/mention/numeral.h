/* For the files of this folder: a number in a text, and the questions that mention.c asks of each.
 * An answer of MENTION_NONE passes it on to the next; one with no candidates ends the matter. */
#ifndef ADRFIX_MENTION_NUMERAL_H
#define ADRFIX_MENTION_NUMERAL_H

#include "mention/mention.h"

/* No name, link or row reaches further from its number, which keeps long lines linear. */
enum { TEXT_REACH = 512 };

typedef struct {
    TextFile *file;
    Span span; /* with any letter after the digits */
    Str digits;
    NamedList named; /* all that have this number */
    Str before;      /* the rest of its line, within reach */
    Str after;
    bool is_padded;
    bool runs_on; /* into letters, so it can only be part of a name: `014adr-types.md` */
} Numeral;

static inline Mention mention_at(MentionKind kind, const Numeral *numeral, NamedList candidates) {
    return (Mention){kind, numeral->span, numeral->span, .candidates = candidates};
}

static inline Mention mention_in_doubt(Mention mention, Certainty certainty, const char *reason) {
    mention.doubt = (Doubt){certainty, reason};
    return mention;
}

/* text_file.c. The first finds the next number from `*at` on that is looked for, and moves past it.
 */
bool numeral_next(TextFile *file, size_t *at, size_t end, Numeral *numeral);
/* Its line up to an offset, within reach. */
Str text_before(const TextFile *file, size_t offset);
/* With all that could be part of one file's name. */
Str text_name_around(const TextFile *file, Span span);
/* The URL that holds `offset`, up to there; else empty. */
Str text_url_before(const TextFile *file, size_t offset);
bool text_is_yaml(const TextFile *file);
bool text_in_code_block(const TextFile *file, size_t offset);
/* In a document, outside its frontmatter and its blocks of code. */
bool text_is_prose(const TextFile *file, size_t offset);
/* Whether the ID from `start` on is in prose, or in a comment or a sentence in code. */
bool numeral_is_in_running_text(const Numeral *numeral, size_t start);

/* written_name.c. A name with no number is asked about with an empty numeral at its start. */
Mention numeral_as_name(const Numeral *numeral);

/* bare_id.c. Whether it is written as an ID of that record; the answer has no candidates. */
Mention numeral_as_id_of(const Numeral *numeral, const Identity *record);
/* Where the record's prefix begins, if one stands before the digits; else NOT_FOUND. */
size_t id_prefix_start(const TextFile *file, size_t digits, const Identity *record);
/* `[ADR-3](…) to [ADR-7](…)`; `digits` lie in a link's text. */
bool link_text_ends_a_range(const TextFile *file, Span digits);

/* other_title.c. Why a title in a Markdown file speaks against the ID's meaning that record; else
 * NULL. */
const char *why_titled_otherwise(const Numeral *numeral, const Named *named);

/* candidates.c. `is_id` is for digits that their place shows to be one. */
Mention numeral_as_id(const Numeral *numeral, bool is_id);
Mention numeral_as_relation(const Numeral *numeral);
Mention numeral_as_own_number(const Numeral *numeral);
/* Where the reference is written; its whole item, if quoting hides that. */
Span relation_span(const Record *record, const Relation *relation);

#endif
