#include "actions/status_tail.h"

#include "base/lines.h"
#include "forms/addition.h"
#include "forms/form.h"
#include "markdown/label.h"
#include "rules/supersede_body.h"
#include "value/badge.h"
#include "value/decoration.h"
#include "value/marks.h"

static Edit rewrite(const StatedStatus *status, Str old, Str text) {
    return (Edit){EDIT_REPLACE_WORDS, .statement = status->statement, .item = status->item,
                  .old_words = old, .text = text};
}

/* The sentence may go on below, and half of it would be left standing. */
static bool runs_on(const Record *record, const Statement *statement) {
    static Pattern announces = {.source = "[:\\x{FF1A}][*_]*$"};
    Str text = str_span(record->document.text, statement->items.items[0].span);
    return statement->items.count > 1 || str_has_any(text, "\n") ||
           pattern_find(&announces, label_without_break(text), NULL);
}

/* `amends ADR-3` and `Deciders: Bo` still hold when the status has changed. */
static bool holds_other_facts(const Record *record, Str tail) {
    static Pattern names_a_record = {
        .source = "(?i)\\b(?:m?adr|odr)[- #]*\\d|\\]\\((?![a-z]+:)[^)]*\\.mdx?[#)]|\\[\\["};
    static Pattern field = {.source = "(\\p{L}[\\p{L} -]*)[*_]*[:\\x{FF1A}]"};
    Match match;
    for (Str rest = tail; pattern_find(&field, rest, &match);
         rest = str_from(rest, span_of(rest, match.group[0]).end))
        if (settings_label(record->settings, match.group[1]) != KEY_OTHER)
            return true;
    return pattern_find(&names_a_record, tail, NULL);
}

/* Words after a reference would make no sense under another label. */
static bool can_move_predecessors(const Record *record, const Statement *statement) {
    Relations relations = record_relations_in(record, statement);
    EACH (const Relation, relation, relations)
        if (relation->reference.remark != REMARK_NONE || !reference_is_ours(&relation->reference))
            return false;
    return statement->form->takes_siblings && !record_statement(record, KEY_SUPERSEDES, IN_BODY);
}

/* log4brains takes the whole value for the status, a badge would go on showing, and a heading's
 * `{#anchor}` must stay last. */
static bool can_be_struck(const Amendment *amendment, const Record *record, Str text) {
    Badge badge;
    return !snapshot_has_marker(&amendment->snapshot, record->identity->collection,
                                PEER_LOG4BRAINS) &&
           !badge_read(without_decoration(text), &badge) && !str_contains(text, STR("~~")) &&
           !str_contains(text, STR("{#"));
}

bool tail_has_one_line(const Record *record, const Statement *statement) {
    return !statement_has_lines(&record->document, statement) ||
           (statement->items.count == 1 &&
            line_start(record->document.text, statement->items.items[0].span.start) <=
                statement->layout->label.start);
}

const char *tail_take_off(Amendment *amendment, FileId file, Str *struck) {
    Arena *arena = amendment->arena;
    const Record *record = amendment_record(amendment, file);
    const StatedStatus *status = record_status_in(record, IN_BODY);
    Str old = label_without_break(stated_status_text(status));
    Str current = without_struck_start(old);
    StatusText text = status_read(current, record->settings);
    if (status->text.fault || text.fault || runs_on(record, status->statement))
        return SAYS_MORE;
    *struck = str_slice(old, 0, old.len - current.len);
    Restatement change = {0};
    Str rest = text.word;
    if (text.has_tail) {
        if (!can_be_struck(amendment, record, current) || holds_other_facts(record, current))
            return SAYS_MORE;
        *struck = CONCAT(arena, *struck, STR("~~"), current, STR("~~ "));
    } else if (text.relation != KEY_SUPERSEDES) {
        rest = current;
    } else if (status_is_in_force(text.value) && can_move_predecessors(record, status->statement)) {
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
