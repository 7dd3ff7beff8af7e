/* A record's old title, or a draft's placeholder, goes with the mentions of that record: it is a
 * link's text, stands beside an ID, or is in the record's row of an index or a menu. */
#ifndef ADRFIX_MENTION_REWORD_H
#define ADRFIX_MENTION_REWORD_H

#include "mention/follow.h"

typedef struct {
    const Record *record;
    Str path;           /* its new one */
    StrList old_titles; /* each way in which it may be written; none if the title stays */
    Str title;          /* as plain text */
    Str digits;         /* that a draft gets; else empty */
    SpliceList own;     /* for the record's own heading and keys */
} Rewording;

/* A quick look, which errs towards yes. */
bool rewording_may_touch(const Rewording *rewording, Str path, Str text);
/* Adds to what moves_follow gave for the file, and takes its `obstacle`. For `title_cells`, see
 * index_title_cells. */
void rewording_follow(const Rewording *rewording, TextFile *file, const char *obstacle,
                      SpanList title_cells, Following *following);

#endif
