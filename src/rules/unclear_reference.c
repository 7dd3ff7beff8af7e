#include "rules/check.h"

static void check_record(Check *check, const Record *record) {
    EACH (const Link, link, record->links) {
        const Reference *reference = &link->reference;
        if (link->origin != ORIGIN_KEY || !settings_key_is_strict(check->settings, link->key))
            continue;
        if (reference->kind == REFERENCE_NUMBER)
            report(check, record, at_link(link),
                   "`%s` is no record's number; write an ID, or a URL if it is something else",
                   excerpt(check, reference->text));
        else if (reference->kind <= REFERENCE_INDIRECT && reference->remark == REMARK_QUALIFIER)
            report(check, record, at_link(link),
                   "`%s` is read as partial, so it is not mirrored and retires nothing; write the "
                   "ID alone if it is meant in full",
                   excerpt(check, reference->text));
    }
}

const Rule rule_unclear_reference = {
    .name = "unclear-reference",
    .stage = STAGE_REPORT,
    .level = LEVEL_WARN,
    .check = check_record,
    .finds = "A qualified reference, or a bare number that names no record",
    .why = "In the supersession keys, and those under `strict-references`, other tools read such a "
           "value as a whole link or as none.",
    .fix = "None. A qualified reference is kept as written and makes the pair partial.",
    .example = " supersedes: ADR-0012 (caching only)\n",
};
