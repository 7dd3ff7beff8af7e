#ifndef ADRFIX_RECORD_ANCHOR_H
#define ADRFIX_RECORD_ANCHOR_H

/* Links such as `#status` or `0001-a.md#status`, which need that section to stay. */
#include "forms/document.h"
#include "record/reference.h"

typedef struct {
    const Identity *target;
    Key section;
} Anchor;

typedef SLICE(const Anchor) Anchors;

Anchors anchors_read(Arena *arena, const Viewpoint *from, const Document *document,
                     const Settings *settings);

#endif
