#include "rules/check.h"

static Str title_of(const Check *check, const Reference *reference) {
    return reference->kind == REFERENCE_RESOLVED
               ? check_record_of(check, reference->target)->title.words
               : (Str){0};
}

static void check_record(Check *check, const Record *record) {
    EACH (const Relation, relation, record->relations) {
        const Reference *reference = &relation->reference;
        if (relation->origin != ORIGIN_KEY ||
            !settings_key_is_strict(check->settings, relation->key))
            continue;
        if (reference->kind == REFERENCE_NUMBER)
            check_report(
                check, record, at_relation(relation),
                "`%s` is no record's number; write an ID, or a URL if it is something else",
                excerpt(check, reference->text));
        else if (reference_is_found(reference) && !snapshot_has_own_ways(check->snapshot) &&
                 reference_is_qualified(reference, title_of(check, reference)))
            check_report(
                check, record, at_relation(relation),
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
           "value as a whole link or as none. With no settings and three or more records, a "
           "qualifier stands.",
    .fix = "None. A qualified reference is kept as written and makes the pair partial. The "
           "record's own title after its ID is no qualifier.",
    .example = " supersedes: ADR-0012 (caching only)\n",
};
