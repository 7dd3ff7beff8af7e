/* The template from which a folder's records are written, read as a record is. */
#ifndef ADRFIX_SNAPSHOT_TEMPLATE_H
#define ADRFIX_SNAPSHOT_TEMPLATE_H

#include "snapshot/snapshot.h"

/* NULL if `place` has none. It may be broken. Each folder's is read once for a snapshot. */
const Record *snapshot_template(const Snapshot *snapshot, Str place);
/* `text` must last, and a NUL follow it. */
const Record *template_of_text(const Snapshot *snapshot, Str path, Str text);

#endif
