/* Regular expressions, on PCRE2. Text that is not UTF-8 is matched around.
 *
 *     static Pattern year = {.source = "^(\\d{4})"};
 *     Match match;
 *     if (pattern_find(&year, text, &match)) ... match.group[1] ...
 *
 * In adrfix's own patterns, `(?&dash)` stands for that one of PARTS in pattern.c. One that is made
 * with WORDS (words/lexicon.h) can name the languages' lists too.
 */
#ifndef ADRFIX_BASE_PATTERN_H
#define ADRFIX_BASE_PATTERN_H

#include "base/error.h"

/* Compiled on first use; safe to share between threads. */
typedef struct {
    const char *source;
    Str (*more_parts)(Arena *arena, Str name); /* gives NULL data for an unknown name */
    _Atomic(void *) code;
    _Atomic(void *) machine_code;
    _Atomic(size_t) bytes_searched;
} Pattern;

enum { MATCH_GROUPS = 10 };

typedef struct {
    Str group[MATCH_GROUPS]; /* slices of the subject; NULL data where a group took no part */
} Match;

/* For adrfix's own patterns. `match` may be NULL. */
bool pattern_find(Pattern *pattern, Str subject, Match *match);
/* The same, and moves `rest` past the match, which must not be empty. */
bool pattern_next(Pattern *pattern, Str *rest, Match *match);

/* For users' patterns, which may be wrong or run away. */
bool pattern_compile(Pattern *pattern, Error *error);
bool pattern_has_group(const Pattern *pattern, const char *name);
/* In these two, reaching a match limit is an error. `*found` gets NULL data if there is no match.
 */
bool pattern_capture(const Pattern *pattern, Str subject, const char *group, Str *found,
                     Error *error);
bool pattern_test(const Pattern *pattern, Str subject, bool *matches, Error *error);
void pattern_free(Pattern *pattern);

#endif
