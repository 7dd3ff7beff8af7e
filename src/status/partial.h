/* Words that limit a supersession to a part of the older record. */
#ifndef ADRFIX_STATUS_PARTIAL_H
#define ADRFIX_STATUS_PARTIAL_H

#include "words/vocabulary.h"

/* The relation that `text` opens with, if it says that it is partial: `Partly supersedes`,
 * `Superseded in part by`, `partially_superseded_by`. Else KEY_OTHER. */
Key partial_supersession(Str text);

typedef struct {
    Key key;
    Str phrase; /* "partly superseded" */
} PartialClaim;

/* The first such claim anywhere in `text`. */
PartialClaim partial_supersession_in(Str text);

/* Whether a remark says so outright, with "partly", "only" or "section". A word that is in `name`,
 * the record's own, does not count: "HTTPS only" may be its title. */
bool speaks_of_a_limit(Str remark, Str name);

#endif
