#ifndef ADRFIX_RULES_MOVER_H
#define ADRFIX_RULES_MOVER_H

/* What the parts of a move share. Each part returns why the text must stay, if it must. */
#include "rules/move.h"

typedef struct {
    Check *check;
    const Record *record;
    const Statement *statement;
    Move move;
} Mover;

static inline void mover_add(Mover *mover, const Record *record, Edit edit) {
    PUSH(mover->check->arena, &mover->move.operations, (Operation){record_index(record), edit});
}

static inline void mover_set(Mover *mover, Key key, Str text, ValueType type) {
    mover_add(mover, mover->record,
              set_key(check_editor(mover->check), mover->record, key, text, type));
}

/* In move_relations.c. */
StayReason move_relation(Mover *mover);
StayReason move_status(Mover *mover);
/* In move_placeholder.c. */
StayReason move_placeholder(Mover *mover);

#endif
