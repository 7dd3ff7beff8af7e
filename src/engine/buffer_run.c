/* A run whose only product is the new text of its one buffer. */
#include "engine/session.h"

void run_confine_to_buffers(adrfix *run) {
    run->request.edits_only_buffers = true;
}

bool run_mend_buffer(adrfix *run, Str *mended) {
    if (!session_plan(run))
        return false;
    const Part *part = run->parts.items;
    *mended = run->request.where.buffers.items[0].text;
    if (part->plan.changed.count)
        *mended = splices_apply(&run->arena, *mended,
                                part->plan.versions[part->plan.changed.items[0]].splices);
    run->state = SESSION_WRITTEN;
    session_list_findings(run);
    return true;
}
