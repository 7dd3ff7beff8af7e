/* `adrfix status ID STATUS` */
#include "actions/succession.h"
#include "actions/verbs.h"
#include "base/spelling.h"
#include "base/utf8.h"
#include "rules/relations.h"

static bool read_wanted(const Amendment *amendment, const Record *record, Str word,
                        StatusText *wanted) {
    *wanted = status_read(word, record->settings);
    if (wanted->relation)
        return error_set(&amendment->session->error, ERROR_USAGE,
                         "for a supersession, run `adrfix supersede OLD NEW`");
    if (wanted->value && !wanted->has_tail && str_equal(wanted->word, str_trim(word)))
        return true;
    StrList known = record->settings->statuses;
    FREEZE(amendment->arena, &known);
    for (Status status = STATUS_PROPOSED; status < STATUS_OWN; status++)
        PUSH(amendment->arena, &known, str_of(status_name(status)));
    return error_set(&amendment->session->error, ERROR_USAGE, "unknown status `%.*s`; %.*s",
                     FMT(word), FMT(spelling_hint(amendment->arena, word, known)));
}

static void report(const Amendment *amendment, FileId file, const char *remark) {
    const Record *record = amendment_record(amendment, file);
    StatusText status = record_stated_status(record)->text;
    Str word = status.value == STATUS_OWN ? status.word : str_of(status_name(status.value));
    PUSH(amendment->arena, &amendment->action->results,
         str_format(amendment->arena, "%s is %.*s%s", id_of(&amendment->check, record), FMT(word),
                    remark));
}

static bool retire_predecessors(Amendment *amendment, FileId file) {
    const Record *record = amendment_record(amendment, file);
    EdgeList edges = graph_node(&amendment->snapshot.graph, record)->out;
    EACH (Edge *const, at, edges) {
        const Edge *edge = *at;
        FileId older = record_index(edge->to);
        if (!edge_is_whole_supersession(edge) || record->limits_scope ||
            (record_status(edge->to) == STATUS_SUPERSEDED && edge->claimed_by_target))
            continue;
        const char *obstacle = edge->crossed ? describe_crossing(&amendment->check, edge)
                                             : succession_retire(amendment, older, file);
        if (!amendment_require(amendment, older, "mark the superseded record", obstacle))
            return false;
        if (amendment->splices[older].count)
            report(amendment, older, "");
    }
    return true;
}

static const char *set_status(Amendment *amendment, FileId file, StatusText wanted) {
    const Record *record = amendment_record(amendment, file);
    const Edge *retirement = snapshot_retirement(&amendment->snapshot, record);
    if (wanted.value == STATUS_SUPERSEDED && retirement && !retirement->crossed)
        return succession_retire(amendment, file, record_index(retirement->from));
    const StatedStatus *status = record_stated_status(record);
    if (status && status_agrees(status->text, wanted) &&
        (status_named(wanted.word) || phrase_equal(wanted.word, status->text.word)))
        return NULL;
    EACH (const Relation, relation, record->relations)
        if (relation->key == KEY_SUPERSEDED_BY && relation->reference.remark != REMARK_QUALIFIER &&
            record_status(record) == STATUS_SUPERSEDED)
            return "it names a successor; take that out of both records by hand first";
    return succession_set_status(amendment, file, wanted);
}

static bool plan(adrfix *run, const Order *order, Action *action) {
    Amendment amendment;
    FileId file = 0;
    StatusText wanted;
    if (!amendment_start(&amendment, run, action) ||
        !amendment_find(&amendment, order->operands.items[0], &file) ||
        !read_wanted(&amendment, amendment_record(&amendment, file), order->operands.items[1],
                     &wanted) ||
        !amendment_require(&amendment, file, "set the status",
                           set_status(&amendment, file, wanted)))
        return false;
    report(&amendment, file, amendment.splices[file].count ? "" : " already");
    return (wanted.value != STATUS_ACCEPTED || retire_predecessors(&amendment, file)) &&
           amendment_finish(&amendment);
}

const Verb verb_status = {.plan = plan};
