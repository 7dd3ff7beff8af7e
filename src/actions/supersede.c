/* `adrfix supersede OLD NEW` */
#include "actions/succession.h"
#include "actions/verbs.h"

static bool plan(adrfix *run, const Order *order, Action *action) {
    Amendment amendment;
    FileId older = 0;
    FileId newer = 0;
    if (!amendment_start(&amendment, run, action) ||
        !amendment_find(&amendment, order->operands.items[0], &older) ||
        !amendment_find(&amendment, order->operands.items[1], &newer) ||
        !succession_check(&amendment, older, newer) ||
        !amendment_require(&amendment, newer, "name the older record",
                           succession_name_predecessor(&amendment, older, newer)) ||
        !amendment_require(&amendment, older, "set the status",
                           succession_retire(&amendment, older, newer)) ||
        !amendment_finish(&amendment))
        return false;
    const Record *successor = amendment_record(&amendment, newer);
    if (record_status(successor) == STATUS_PROPOSED)
        session_notice(run, str_format(&run->arena,
                                       "%s itself is proposed, so neither record is in force now",
                                       id_of(&amendment.check, successor)));
    PUSH(&run->arena, &action->results,
         str_format(&run->arena, "%s is superseded by %s%s",
                    id_of(&amendment.check, amendment_record(&amendment, older)),
                    id_of(&amendment.check, successor), action->changes.count ? "" : " already"));
    return true;
}

const Verb verb_supersede = {.plan = plan};
