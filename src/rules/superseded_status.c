#include "rules/relations.h"
#include "value/decoration.h"

static bool is_one_word(const StatedStatus *status) {
    return !status->text.fault && !status->text.completed && status->text.word.len &&
           str_equal(without_decoration(stated_status_text(status)), status->text.word);
}

/* An emoji that stood for the old status goes with it. */
static Edit retire_in_body(const Check *check, const StatedStatus *status) {
    Str value = stated_status_text(status);
    bool has_emoji = str_skip(value, 0, is_ascii) < value.len;
    return (Edit){.kind = EDIT_REPLACE_WORDS,
                  .statement = status->statement,
                  .item = status->item,
                  .old_words = has_emoji ? value : status->text.word,
                  .text = status_in_case_of(check->arena, STATUS_SUPERSEDED, status->text.word)};
}

static void check_record(Check *check, const Record *record) {
    if (graph_node(check->graph, record)->in.count == 0 ||
        record_status(record) == STATUS_SUPERSEDED)
        return;
    const Edge *retirement = snapshot_retirement(check->snapshot, record);
    if (!retirement)
        return;
    const StatedStatus *status = record_stated_status(record);
    Diagnostic *diagnostic =
        check_report(check, record, status ? at_status(status) : at_key_or_top(record, KEY_STATUS),
                     "%s is in force and supersedes this record; mark it as superseded",
                     id_of(check, retirement->from));
    caused_by_successors(check, diagnostic, record);
    if (retirement->crossed)
        check_withhold(check, diagnostic, describe_crossing(check, retirement));
    if (status && !is_one_word(status))
        return;
    if (!status || statement_is_key(status->statement))
        check_propose(check, diagnostic, record,
                      set_key(check, record, KEY_STATUS,
                              superseded_text(check, known_successors(check, record)),
                              VALUE_STRING));
    EACH (const StatedStatus, copy, record->statuses)
        if (status && !statement_is_key(copy->statement) && is_one_word(copy) &&
            copy->text.value == status->text.value)
            check_propose(check, diagnostic, record, retire_in_body(check, copy));
}

const Rule rule_superseded_status = {
    .name = "superseded-status",
    .stage = STAGE_REPAIR,
    .level = LEVEL_ERROR,
    .safety = FIX_UNSAFE,
    .check = check_record,
    .finds = "A record that is not marked superseded, though its successor is in force",
    .why = "Two records claim to govern one question. It is no finding if the supersession is "
           "partial, or the successor has a `Supersession scope` heading.",
    .fix = "Sets the status, and a one-word copy of it in the body. Unsafe, because it retires a "
           "decision; `safe-fixes` and the blueprint profile make it safe. No fix if the status is "
           "unreadable or says more than one word, or where claims cross.",
    .example = "-status: accepted\n"
               "+status: superseded by ADR-0042\n"
               " superseded-by: ADR-0042\n",
};
