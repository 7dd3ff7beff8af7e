/* `adrfix supersede OLD NEW` */
#include "actions/succession.h"
#include "actions/today.h"
#include "actions/verbs.h"

static bool plan(adrfix *run, const Order *order, Action *action) {
    Amendment amendment;
    FileId older = 0;
    FileId newer = 0;
    Date day;
    if (!today(&run->arena, &day, &run->error) || !amendment_start(&amendment, run, action) ||
        !amendment_find(&amendment, order->operands.items[0], &older) ||
        !amendment_find(&amendment, order->operands.items[1], &newer) ||
        !succession_check(&amendment, older, newer) ||
        !amendment_require(&amendment, newer, "name the older record",
                           succession_name_predecessor(&amendment, older, newer)) ||
        !amendment_require(&amendment, older, "set the status",
                           succession_retire(&amendment, older, newer, day)) ||
        !amendment_finish(&amendment))
        return false;
    const Record *successor = amendment_record(&amendment, newer);
    Status status = record_status(successor);
    if (status == STATUS_PROPOSED || status == STATUS_REJECTED)
        session_notice(run,
                       str_format(&run->arena, "%s itself is %s, so neither record is in force now",
                                  id_of(&amendment.check, successor), status_name(status)));
    PUSH(&run->arena, &action->results,
         str_format(&run->arena, "%s is superseded by %s%s",
                    id_of(&amendment.check, amendment_record(&amendment, older)),
                    id_of(&amendment.check, successor), action->changes.count ? "" : " already"));
    return true;
}

const Verb verb_supersede = {.plan = plan};
