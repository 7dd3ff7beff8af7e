#include "rules/check.h"

static void check_record(Check *check, const Record *record) {
    EACH (const Link, link, record->links)
        if (link->origin != ORIGIN_BODY && link->reference.kind == REFERENCE_RESOLVED &&
            link->reference.target == record->identity)
            report(check, record, at_link(link),
                   "`%s` is this record itself; name the other one, or remove it",
                   excerpt(check, link->reference.text));
}

const Rule rule_self_reference = {
    .name = "self-reference",
    .stage = STAGE_REPORT,
    .level = LEVEL_ERROR,
    .check = check_record,
    .finds = "A record that refers to itself",
    .why =
        "It is usually left over from copying another record. The link makes no successor, and no "
        "fix mirrors or moves it.",
    .fix = "None.",
    .example = " # 0007-queue.md\n"
               " supersedes: ADR-0007\n",
};
