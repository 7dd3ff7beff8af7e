/* A status that has one line, and says more there than a word. A command takes the rest off, sets
 * the status, and puts the rest back struck through: `~~Accepted (for now)~~ Deprecated`. */
#ifndef ADRFIX_ACTIONS_STATUS_TAIL_H
#define ADRFIX_ACTIONS_STATUS_TAIL_H

#include "actions/amendment.h"

#define SAYS_MORE                                                                                  \
    "its status says more than one word, and that is never overwritten; edit it by hand"

/* There is no place for a second entry, or the first stands in the heading. */
bool tail_has_one_line(const Record *record, const Statement *statement);
/* These return why they cannot, or NULL. `Supersedes X` moves to a field if it was in force. */
const char *tail_take_off(Amendment *amendment, FileId file, Str *struck);
const char *tail_put_back(Amendment *amendment, FileId file, Str struck);

#endif
