/* `adrfix supersede OLD NEW` */
#include "commands/succession.h"
#include "commands/verbs.h"

static bool plan(adrfix *run, const Order *order, Action *action) {
    Transaction transaction;
    FileId older = 0;
    FileId newer = 0;
    if (!transaction_start(&transaction, run, action) ||
        !transaction_find(&transaction, order->operands.items[0], &older) ||
        !transaction_find(&transaction, order->operands.items[1], &newer) ||
        !succession_check(&transaction, older, newer) ||
        !transaction_require(&transaction, newer, "name the older record",
                             succession_name_predecessor(&transaction, older, newer)) ||
        !transaction_require(&transaction, older, "set the status",
                             succession_retire(&transaction, older, newer)) ||
        !transaction_finish(&transaction))
        return false;
    const Record *successor = transaction_record(&transaction, newer);
    if (record_status(successor) == STATUS_PROPOSED)
        session_notice(run, str_format(&run->arena,
                                       "%s itself is proposed, so neither record is in force now",
                                       id_of(&transaction.check, successor)));
    PUSH(&run->arena, &action->results,
         str_format(&run->arena, "%s is superseded by %s%s",
                    id_of(&transaction.check, transaction_record(&transaction, older)),
                    id_of(&transaction.check, successor), action->changes.count ? "" : " already"));
    return true;
}

const Verb verb_supersede = {.plan = plan};
