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

/* Whether the text is worth parsing for them. */
bool anchors_may_be_in(Str text, const Settings *settings);
Anchors anchors_read(Arena *arena, const Viewpoint *from, LinkList links, const Settings *settings);

#endif
