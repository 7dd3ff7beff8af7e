/* Edits between `[` and `]`, or `{` and `}`, on one line or many. */
#ifndef ADRFIX_YAML_SPLICE_FLOW_H
#define ADRFIX_YAML_SPLICE_FLOW_H

#include "base/splicer.h"

/* An item of a flow list, or a pair of a flow mapping. */
typedef struct {
    Span span;
    bool removed;
} FlowEntry;

typedef VEC(FlowEntry) FlowEntryList;

/* Removes entries from the collection at `brackets` and appends `added`, which is YAML. */
void splice_flow(Splicer *splicer, Span brackets, FlowEntryList entries, StrList added);

#endif
