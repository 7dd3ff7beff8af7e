#include "rules/check.h"

static void check_record(Check *check, const Record *record) {
    EACH (const Relation, relation, record->relations)
        if (relation->reference.kind == REFERENCE_RESOLVED &&
            relation->reference.target == record->identity &&
            !reference_is_qualified(&relation->reference, record->title.words))
            check_report(check, record, at_relation(relation),
                         "`%s` is this record itself; name the other one, or remove it",
                         excerpt(check, relation->reference.text));
}

const Rule rule_self_reference = {
    .name = "self-reference",
    .stage = STAGE_REPORT,
    .level = LEVEL_ERROR,
    .check = check_record,
    .finds = "A record that refers to itself",
    .why =
        "It is usually left over from copying another record. The link makes no successor, and no "
        "fix mirrors or moves it. With a qualifier, as in `ADR-0007 (first draft)`, it is no "
        "fault.",
    .fix = "None.",
    .example = " # 0007-queue.md\n"
               " supersedes: ADR-0007\n",
};
