#ifndef ADRFIX_RECORD_ANCHOR_H
#define ADRFIX_RECORD_ANCHOR_H

/* Links such as `#status` or `0001-a.md#status`, which need that section to stay. */
#include "config/settings.h"
#include "markdown/markdown.h"
#include "record/reference.h"

typedef struct {
    const Identity *target;
    Key section;
} Anchor;

typedef SLICE(const Anchor) Anchors;

/* The offset past the last thing that may be such a link; 0 if there is none. */
size_t anchors_reach(Str text, const Settings *settings);
Anchors anchors_read(Arena *arena, const Viewpoint *from, const Markdown *head,
                     const Settings *settings);

#endif
