/* Looks words up in all the languages at once, in any script. Letter case is ignored, accents are
 * not, and spaces, hyphens and underscores stand for each other. */
#ifndef ADRFIX_WORDS_LEXICON_H
#define ADRFIX_WORDS_LEXICON_H

#include "base/pattern.h"
#include "words/language.h"

/* A code point in lower case; 0 for anything but a letter or a digit. */
typedef uint32_t Letter;

Letter letter_take_wide(Str text, size_t *at);

/* Reads the character at `*at`, and moves past it. */
static inline Letter letter_take(Str text, size_t *at) {
    char c = str_at(text, *at);
    if (!is_ascii(c))
        return letter_take_wide(text, at);
    ++*at;
    return is_alnum(c) ? (Letter)to_lower(c) : 0;
}

/* Whether `word` is in a script that has no spaces, or joins particles to its words. */
bool is_east_asian(Str word);
/* Whether a word can start or end at `at`. */
bool is_word_boundary(Str text, size_t at);
/* The length of `word` at the start of `text`, if a word ends there or it is a stem; else 0. */
size_t word_length(Str text, Str word);
/* Whether `word` is anywhere in `text`; whole, if its script parts words. */
bool word_is_in(Str text, Str word);

/* A bit for each of LANGUAGES. */
typedef uint32_t LanguageSet;

enum { ONLY_ENGLISH = 1 << LANGUAGE_ENGLISH, ANY_LANGUAGE = (1 << LANGUAGE_COUNT) - 1 };

typedef enum {
    TERM_LABEL,
    TERM_STATUS,
    TERM_MONTH,
    TERM_HEADING,
    TERM_LIST, /* plus its offset in Language, one of WORD_LISTS */
} TermKind;

typedef struct Term Term;
struct Term {
    Str spelling;
    size_t kind;
    unsigned meaning;      /* a Key, a Status, a RecordPart, or a month from 0 */
    LanguageSet languages; /* all that have it */
    Term *next;            /* in the index */
};

/* Whether a term is in a list that marks some, such as `everyday`. */
#define TERM_IS(term, list)                                                                        \
    (LISTED_LENGTH((term)->spelling, (term)->languages, list) == (term)->spelling.len)

/* The longest term that `text` starts with, as whole words; else NULL, and a length of 0. */
const Term *lexicon_find(TermKind kind, Str text, size_t *length);
/* A quick test for every line of every body, which errs towards yes: whether a key, a label or a
 * supersession could start here. */
bool lexicon_may_open_field(Str text);
/* The term that is all of `text`, or NULL. */
const Term *lexicon_get(TermKind kind, Str text);

/* Takes the first language out of `*set`; NULL once it is empty. */
const Language *languages_take(LanguageSet *set);
/* The length of the longest word at the start of `text` from one list of these languages. */
#define LISTED_LENGTH(text, languages, list)                                                       \
    listed_length(text, languages, offsetof(Language, list))
size_t listed_length(Str text, LanguageSet languages, size_t list_offset);
/* Whether all of `text` is a word of that list, in any language. */
#define IS_LISTED(text, list) is_listed(text, offsetof(Language, list))
bool is_listed(Str text, size_t list_offset);
/* False only if no word of that list is anywhere in `text`. Most texts are thus spared a pattern
 * of many words, which is slow to compile and to try at each word. */
#define MAY_HOLD(text, list) may_hold_listed(text, offsetof(Language, list))
bool may_hold_listed(Str text, size_t list_offset);

/* A Pattern in which `(?&by)` stands for any word of that one of WORD_LISTS, in any language and
 * letter case; `(?&superseded)` names that status.
 *
 *     static Pattern range = WORDS("\\d+ (?&conjunction) \\d+");
 */
#define WORDS(text)                                                                                \
    { .source = (text), .more_parts = list_as_pattern }
Str list_as_pattern(Arena *arena, Str name);

/* Whether the clause that `text` starts with holds a "not", outside links and brackets. */
bool clause_is_negated(Str text, LanguageSet languages);

#endif
