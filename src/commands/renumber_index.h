/* Keeps an index in the order of its numbers. */
#ifndef ADRFIX_COMMANDS_RENUMBER_INDEX_H
#define ADRFIX_COMMANDS_RENUMBER_INDEX_H

#include "commands/renumber.h"

/* `splices` change numbers in a page that may be an index. The result also moves each row that has
 * a new number to its place, if its table or list is an index, was in order, and has one line for
 * each row. */
SpliceList renumber_order_rows(const Renumbering *renumbering, const TextFile *file,
                               SpliceList splices);

#endif
