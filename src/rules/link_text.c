#include "rules/check.h"

static void check_record(Check *check, const Record *record) {
    EACH (const Relation, relation, record->relations) {
        if (relation->reference.kind != REFERENCE_TORN)
            continue;
        const Record *target = check_record_of(check, relation->reference.candidates->best[0]);
        check_report(check, record, at_relation(relation),
                     "`%s` leads to %s, but its text names another record; correct one of them",
                     excerpt(check, relation->reference.text), id_of(check, target));
    }
}

const Rule rule_link_text = {
    .name = "link-text",
    .stage = STAGE_REPORT,
    .level = LEVEL_WARN,
    .check = check_record,
    .finds = "A link whose text names one record, and its target another",
    .why = "One of the two is a slip, often from a renumbering, and nothing tells which. Such a "
           "link states no relation.",
    .fix = "None.",
    .example = " status: superseded by [ADR-0006](0005-fonts.md)\n",
};
