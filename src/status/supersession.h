/* "Supersedes X" and "superseded by X", in each language's word order. */
#ifndef ADRFIX_STATUS_SUPERSESSION_H
#define ADRFIX_STATUS_SUPERSESSION_H

#include "words/lexicon.h"

typedef struct {
    Key key;        /* KEY_OTHER if there is none */
    Str verb;       /* the label, or the phrase's last words */
    Str references; /* with any remark after them, which makes the pair partial */
    bool is_dated;  /* a date follows, and is not in `references` */
    const Language *language;
} Supersession;

/* One of the languages' phrases, if `text` starts with it. */
Supersession supersession_read_phrase(Str text);
/* "Supersedes X" in any language, as a label or a phrase, if `text` starts with it. */
Supersession supersession_read_forward(Str text);
/* Whether the words of a "superseded by" phrase of these languages are anywhere in `text`. */
bool supersession_phrase_is_in(Str text, LanguageSet languages);
/* Whether the verb at `at` in `tail` stands in parentheses, and tells of other records, as in
 * "(builds on ADR-5, which superseded ADR-2)". */
bool supersession_is_of_others(Str tail, size_t at);

#endif
