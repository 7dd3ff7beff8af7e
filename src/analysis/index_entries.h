/* The part of index.h that reads single tables and lists. */
#ifndef ADRFIX_ANALYSIS_INDEX_ENTRIES_H
#define ADRFIX_ANALYSIS_INDEX_ENTRIES_H

#include "analysis/index.h"

/* Those with an entry. `index` has only its page, Markdown and definitions. */
IndexBlocks index_read_blocks(Relinker *relinker, const Index *index);

#endif
