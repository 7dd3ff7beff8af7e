/* Most bodies state nothing, or only at the top, and a scan of line starts is ten times as fast as
 * a parse. So only the head is parsed: the body up to the first heading after the last line that
 * could matter.
 *
 * The scan only proposes that heading. Unless the parse finds a real one there, the whole body is
 * parsed; and what stands above a heading reads the same whatever follows it. */
#ifndef ADRFIX_FORMS_HEAD_H
#define ADRFIX_FORMS_HEAD_H

#include "config/settings.h"
#include "markdown/markdown.h"

/* Returns where the head ends, which is past `reach`. `head` is left as it is if no line could
 * hold a statement and `reach` lies before the body. */
size_t head_read(Arena *arena, Str text, size_t body_start, const Settings *settings, size_t reach,
                 Markdown *head);

#endif
