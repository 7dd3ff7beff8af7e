/* `adrfix status ID STATUS` */
#include "base/spelling.h"
#include "base/utf8.h"
#include "commands/succession.h"
#include "commands/verbs.h"
#include "rules/relations.h"

static bool read_wanted(const Transaction *transaction, const Record *record, Str word,
                        StatusText *wanted) {
    *wanted = status_read(word, record->settings);
    if (wanted->relation)
        return error_set(&transaction->session->error, ERROR_USAGE,
                         "for a supersession, run `adrfix supersede OLD NEW`");
    if (wanted->value && !wanted->has_tail && str_equal(wanted->word, str_trim(word)))
        return true;
    StrList known = record->settings->statuses;
    FREEZE(transaction->arena, &known);
    for (Status status = STATUS_PROPOSED; status < STATUS_OWN; status++)
        PUSH(transaction->arena, &known, str_of(status_name(status)));
    return error_set(&transaction->session->error, ERROR_USAGE, "unknown status `%.*s`; %.*s",
                     FMT(word), FMT(spelling_hint(transaction->arena, word, known)));
}

static void report(const Transaction *transaction, FileId file, const char *remark) {
    const Record *record = transaction_record(transaction, file);
    StatusText status = record_stated_status(record)->text;
    Str word = status.value == STATUS_OWN ? status.word : str_of(status_name(status.value));
    PUSH(transaction->arena, &transaction->action->results,
         str_format(transaction->arena, "%s is %.*s%s", id_of(&transaction->check, record),
                    FMT(word), remark));
}

static bool retire_predecessors(Transaction *transaction, FileId file) {
    const Record *record = transaction_record(transaction, file);
    EdgeList edges = graph_node(&transaction->snapshot.graph, record)->out;
    EACH (Edge *const, at, edges) {
        const Edge *edge = *at;
        FileId older = record_index(edge->to);
        if (!edge_is_whole_supersession(edge) || record->limits_scope ||
            (record_status(edge->to) == STATUS_SUPERSEDED && edge->claimed_by_target))
            continue;
        const char *obstacle = edge->crossed ? describe_crossing(&transaction->check, edge)
                                             : succession_retire(transaction, older, file);
        if (!transaction_require(transaction, older, "mark the superseded record", obstacle))
            return false;
        if (transaction->splices[older].count)
            report(transaction, older, "");
    }
    return true;
}

static const char *set_status(Transaction *transaction, FileId file, StatusText wanted) {
    const Record *record = transaction_record(transaction, file);
    const Edge *retirement = snapshot_retirement(&transaction->snapshot, record);
    if (wanted.value == STATUS_SUPERSEDED && retirement && !retirement->crossed)
        return succession_retire(transaction, file, record_index(retirement->from));
    const StatedStatus *status = record_stated_status(record);
    if (status && status_agrees(status->text, wanted) &&
        (status_named(wanted.word) || phrase_equal(wanted.word, status->text.word)))
        return NULL;
    EACH (const Relation, relation, record->relations)
        if (relation->key == KEY_SUPERSEDED_BY && relation->reference.remark != REMARK_QUALIFIER &&
            record_status(record) == STATUS_SUPERSEDED)
            return "it names a successor; take that out of both records by hand first";
    return succession_set_status(transaction, file, wanted);
}

static bool plan(adrfix *run, const Order *order, Action *action) {
    Transaction transaction;
    FileId file = 0;
    StatusText wanted;
    if (!transaction_start(&transaction, run, action) ||
        !transaction_find(&transaction, order->operands.items[0], &file) ||
        !read_wanted(&transaction, transaction_record(&transaction, file), order->operands.items[1],
                     &wanted) ||
        !transaction_require(&transaction, file, "set the status",
                             set_status(&transaction, file, wanted)))
        return false;
    report(&transaction, file, transaction.splices[file].count ? "" : " already");
    return (wanted.value != STATUS_ACCEPTED || retire_predecessors(&transaction, file)) &&
           transaction_finish(&transaction);
}

const Verb verb_status = {.plan = plan};
