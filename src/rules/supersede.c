#include "rules/supersede.h"

#include "analysis/phrasing.h"
#include "rules/relations.h"
#include "rules/supersede_body.h"
#include "value/decoration.h"

static Key key_for(const Edge *edge, const Record *record) {
    return edge->to == record ? KEY_SUPERSEDED_BY : KEY_SUPERSEDES;
}

/* A key that is there already, even an empty one, is where its author would look. */
static bool holds_in_body(const Record *record, Key key) {
    const StatedStatus *status = record_stated_status(record);
    return status && !statement_is_key(status->statement) &&
           !record_statement(record, key, IN_FRONTMATTER);
}

/* Why a record with no status must not be given its first frontmatter; else NULL. */
static const char *form_is_unknown(const Check *check, const Edge *edge, const Record *record) {
    const Census *census = snapshot_census(check->snapshot, record);
    return edge->in_frontmatter || record->document.frontmatter.exists ||
                   census_is_most(census, census->with_frontmatter)
               ? NULL
               : "the record has no status, so its form is unknown";
}

bool supersede_is_stated(const Check *check, const Edge *edge, const Record *record) {
    Key key = key_for(edge, record);
    bool is_old = key == KEY_SUPERSEDED_BY;
    if (is_old ? edge->in_inverse_key || edge->in_foreign_inverse
               : edge->in_forward_key || edge->in_foreign_forward)
        return true;
    if (!holds_in_body(record, key))
        return false;
    if (is_old) /* Until it is retired, its status has no place for a successor. */
        return edge->claimed_by_target || record_status(record) != STATUS_SUPERSEDED;
    return edge->claimed_by_source || !body_owes_predecessor(check, edge);
}

Restatement supersede_state(const Check *check, const Edge *edge, const Record *record) {
    Key key = key_for(edge, record);
    const Record *other = edge_other(edge, record);
    Restatement restatement = {0};
    if (holds_in_body(record, key)) {
        restatement = key == KEY_SUPERSEDES ? body_name_predecessor(check, edge)
                                            : body_name_successor(check, edge);
    } else {
        Edit addition = add_reference(check_editor(check), record, key, other);
        PUSH(check->arena, &restatement.edits, addition);
        restatement.spot = at_key_or_top(record, key);
        restatement.words = str_format(check->arena, "%s: %.*s", addition.key, FMT(addition.text));
        restatement.obstacle = form_is_unknown(check, edge, record);
    }
    const char *doubt = addition_obstacle(check_editor(check), record, key, other);
    restatement.obstacle = doubt ? doubt : restatement.obstacle;
    return restatement;
}

/* An emoji that stood for the old status goes with it. */
static Edit retire_copy(const Check *check, const StatedStatus *status) {
    Str value = stated_status_text(status);
    Span word = span_of(value, status->text.word);
    bool has_emoji = str_skip(value, 0, is_ascii) < word.start ||
                     str_skip(value, word.end, is_ascii) < value.len;
    return (Edit){.kind = EDIT_REPLACE_WORDS,
                  .statement = status->statement,
                  .item = status->item,
                  .old_words = has_emoji ? value : status->text.word,
                  .text = phrasing_superseded(check->arena, status->text)};
}

static Restatement retire_in_frontmatter(const Check *check, const Record *record,
                                         const StatedStatus *status) {
    Restatement restatement = {.spot =
                                   status ? at_status(status) : at_key_or_top(record, KEY_STATUS)};
    if (status && (!status_is_one_word(status) || status->text.completed)) {
        restatement.obstacle =
            status->text.fault ? "its status cannot be read" : "its status says more than one word";
        return restatement;
    }
    PUSH(check->arena, &restatement.edits,
         set_key(check_editor(check), record, KEY_STATUS, retired_text(check_editor(check), record),
                 VALUE_STRING));
    EACH (const StatedStatus, copy, record->statuses)
        if (status && check->settings->convention.inverse_key &&
            !statement_is_key(copy->statement) && status_is_one_word(copy) &&
            copy->text.value == status->text.value)
            PUSH(check->arena, &restatement.edits, retire_copy(check, copy));
    return restatement;
}

Restatement supersede_retire(const Check *check, const Edge *edge) {
    const Record *record = edge->to;
    const StatedStatus *status = record_stated_status(record);
    if (status && !statement_is_key(status->statement)) {
        if (check->settings->convention.inverse_key)
            return body_name_successor(check, edge);
        return (Restatement){.obstacle = "under `inverse-key: none`, body text is left as it is",
                             at_status(status)};
    }
    Restatement restatement = retire_in_frontmatter(check, record, status);
    /* A new key would contradict it. */
    const char *unknown = !status && record->unread_status
                              ? "its status stands where it cannot be read"
                              : form_is_unknown(check, edge, record);
    restatement.obstacle = unknown ? unknown : restatement.obstacle;
    return restatement;
}

void supersede_propose(Check *check, Diagnostic *diagnostic, const Record *record,
                       Restatement restatement) {
    check_withhold(check, diagnostic, restatement.obstacle);
    EACH (const Edit, edit, restatement.edits)
        check_propose(check, diagnostic, record, *edit);
}
