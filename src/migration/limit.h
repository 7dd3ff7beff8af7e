#ifndef ADRFIX_MIGRATION_LIMIT_H
#define ADRFIX_MIGRATION_LIMIT_H

/* How far a record's fields may move without breaking what reads it. `--ignore-readers` lifts every
 * limit. */
#include "snapshot/snapshot.h"

typedef enum {
    LIMIT_NONE,
    LIMIT_SITE, /* these two need the body, so the fields are copied */
    LIMIT_READER,
    LIMIT_TOOL, /* these three rule out frontmatter */
    LIMIT_SCRIPT,
    LIMIT_LIQUID,
} LimitKind;

typedef struct {
    LimitKind kind;
    Str cause; /* a clause that names the file */
} MigrationLimit;

static inline bool limit_bars_frontmatter(MigrationLimit limit) {
    return limit.kind >= LIMIT_TOOL;
}

/* The strictest. */
MigrationLimit migration_limit(const Snapshot *snapshot, Arena *arena, const Record *record);
/* Only those that rule out frontmatter. */
MigrationLimit frontmatter_limit(const Snapshot *snapshot, Arena *arena, const Record *record);

#endif
