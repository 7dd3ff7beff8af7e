/* A table may list a series of its own, whose IDs look like the records'. */
#ifndef ADRFIX_MENTION_OTHER_TITLE_H
#define ADRFIX_MENTION_OTHER_TITLE_H

#include "record/record.h"

/* For a row that opens with the record's ID, in the page at `path`: whether it gives another title,
 * and nothing else ties it to the record. A table is another series if that is an unbroken habit.
 */
bool row_is_another_decision(Str path, StrList columns, StrList cells, const Record *record);

#endif
