#include "actions/status_tail.h"

#include "forms/form.h"
#include "rules/supersede_body.h"
#include "value/badge.h"
#include "value/decoration.h"
#include "value/marks.h"

static Edit rewrite(const StatedStatus *status, Str old, Str text) {
    return (Edit){EDIT_REPLACE_WORDS, .statement = status->statement, .item = status->item,
                  .old_words = old, .text = text};
}

/* A break belongs to the line, not to the old status. */
static Str without_final_break(Str text) {
    static Pattern line_break = {.source = "(?i)\\h*(?:<br\\h*/?>|\\\\)$"};
    Match match;
    return pattern_find(&line_break, text, &match)
               ? str_slice(text, 0, span_of(text, match.group[0]).start)
               : text;
}

/* The sentence may go on below, and half of it would be left standing. */
static bool runs_on(const Record *record, const Statement *statement) {
    return statement->items.count > 1 ||
           str_has_any(str_span(record->document.text, statement->items.items[0].span), "\n");
}

/* Words after a reference would make no sense under another label. */
static bool can_move_predecessors(const Record *record, const Statement *statement) {
    Relations relations = record_relations_in(record, statement);
    EACH (const Relation, relation, relations)
        if (relation->reference.remark != REMARK_NONE || !reference_is_ours(&relation->reference))
            return false;
    return statement->form->takes_siblings && !record_statement(record, KEY_SUPERSEDES, IN_BODY);
}

/* log4brains takes the whole value for the status, and a badge would go on showing. */
static bool can_be_struck(const Amendment *amendment, const Record *record, Str text) {
    Badge badge;
    return !snapshot_has_marker(&amendment->snapshot, record->identity->collection,
                                PEER_LOG4BRAINS) &&
           !badge_read(without_decoration(text), &badge) && !str_contains(text, STR("~~"));
}

const char *tail_take_off(Amendment *amendment, FileId file, Str *struck) {
    Arena *arena = amendment->arena;
    const Record *record = amendment_record(amendment, file);
    const StatedStatus *status = record_status_in(record, IN_BODY);
    Str old = without_final_break(stated_status_text(status));
    Str current = without_struck_start(old);
    StatusText text = status_read(current, record->settings);
    if (status->text.fault || text.fault || runs_on(record, status->statement))
        return SAYS_MORE;
    *struck = str_slice(old, 0, old.len - current.len);
    Restatement change = {0};
    Str rest = text.word;
    if (text.has_tail) {
        if (!can_be_struck(amendment, record, current))
            return SAYS_MORE;
        *struck = CONCAT(arena, *struck, STR("~~"), current, STR("~~ "));
    } else if (text.relation != KEY_SUPERSEDES) {
        rest = current;
    } else if (can_move_predecessors(record, status->statement)) {
        PUSH(arena, &change.edits,
             (Edit){EDIT_ADD_STATEMENT, .statement = status->statement, .text = text.rest,
                    .key = str_c(arena, body_predecessor_label(arena, record))});
    } else {
        return SAYS_MORE;
    }
    if (!str_equal(old, rest))
        PUSH(arena, &change.edits, rewrite(status, old, rest));
    const char *obstacle = amendment_apply(amendment, file, change);
    bool loses_a_relation =
        amendment_record(amendment, file)->relations.count < record->relations.count;
    return obstacle || !loses_a_relation ? obstacle : SAYS_MORE;
}

const char *tail_put_back(Amendment *amendment, FileId file, Str struck) {
    const StatedStatus *status = record_status_in(amendment_record(amendment, file), IN_BODY);
    Str now = stated_status_text(status);
    return struck.len ? amendment_edit(amendment, file,
                                       rewrite(status, now, CONCAT(amendment->arena, struck, now)))
                      : NULL;
}
