/* "Supersedes X", "superseded by X" and "amends X", in each language's word order. */
#ifndef ADRFIX_STATUS_SUPERSESSION_H
#define ADRFIX_STATUS_SUPERSESSION_H

#include "words/id.h"
#include "words/lexicon.h"

/* For a pattern: a link or an ID. */
#define NAMED_RECORD "(?:\\[[^][]*+\\](?:\\([^()]*+\\))?|" ID_EVIDENT ")"

/* These two tell references from prose, without knowing which records exist. The first is whether
 * `text` opens with a link, a record's number or a file name. */
bool opens_with_reference(Str text);
/* The length of the references that `text` opens with, up to the first word of prose. */
size_t references_length(Str text);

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

/* The first "amends X" or "amended by X" in a status that is said of the record itself. Its
 * `references` end before any second one, and are empty if a list of them may follow. */
Supersession amendment_in(Str status);

/* The relation that `text` opens with, if it says that it is partial: `Partly supersedes`,
 * `Superseded in part by`, `partially_superseded_by`. Else KEY_OTHER. */
Key partial_supersession(Str text);
/* The first that the remark on a status tells of: "partly superseded by X", "the cache was
 * superseded by X". Its `references` start at the verb, so that they are read as qualified. */
Supersession partial_supersession_in(Str remark);
/* Whether a remark says so outright, with "partly", "only" or "section". A word that is in `name`,
 * the record's own, does not count: "HTTPS only" may be its title. */
bool speaks_of_a_limit(Str remark, Str name);

#endif
