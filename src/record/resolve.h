/* Only index/entries.c includes this. It goes once that asks link_leads_to (reference.h). */
#ifndef ADRFIX_RECORD_RESOLVE_H
#define ADRFIX_RECORD_RESOLVE_H

#include "record/reference.h"
#include "tools/target.h"

static inline const Identity *resolve_exact(const Viewpoint *from, Str target) {
    return record_at(from, path_on_forge(from->scratch, from->record->path, link_path(target)));
}

#endif
