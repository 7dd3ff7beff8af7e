/* Plans the move of one field from the body into frontmatter, and counts why fields stay. */
#ifndef ADRFIX_MIGRATION_MOVE_H
#define ADRFIX_MIGRATION_MOVE_H

#include "edit/editor.h"

typedef enum {
    STAYS_NOT,
    STAYS_SAYS_MORE, /* the value is copied all the same */
    STAYS_LAYOUT,    /* so is this one */
    STAYS_UNCLEAR,
    STAYS_REFERENCE,
    STAYS_TOO_MANY,
    STAYS_DISAGREES,
    STAYS_PEOPLE,
    STAYS_UNTOUCHABLE,
    STAYS_LINKED,
    STAYS_FOR_READERS,
    STAYS_UNMIGRATED,
    STAYS_REASONS,
} StayReason;

typedef struct {
    const Statement *statement;
    StayReason stays;         /* why its text must stay, if it must */
    OperationList operations; /* none if frontmatter holds the value already */
    const char *key;          /* the one key that it sets, if it is no relation */
    const Relation *stuck;    /* a supersession that cannot move, and why */
    const char *obstacle;
} FieldMove;

FieldMove move_plan(Editor editor, const Record *record, const Statement *statement);

/* In limit.c: how far a record's fields may move without breaking what reads it. `--ignore-readers`
 * lifts every limit. */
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

/* A limit, and the files that it has held back; paths from the root. */
typedef struct {
    MigrationLimit limit;
    StrList paths;
} Limited;

/* In records, for the closing summary. */
typedef struct {
    VEC(Limited) limited;
    StrList notices; /* about templates */
    size_t records;
    size_t by_reason[STAYS_REASONS];
} MigrationTally;

/* Notes for the user that the limit has held this file back. */
void tally_limit(Arena *arena, MigrationTally *tally, const Record *record, MigrationLimit limit);

#endif
