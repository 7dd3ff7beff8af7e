#include "rules/check.h"

static bool lacks_domain(const Record *record) {
    return !record_is_broken(record) && !record_value(record, KEY_DOMAIN);
}

static void check_records(Check *check) {
    const Snapshot *snapshot = check->snapshot;
    for (size_t i = 0; i < snapshot->count; i++) {
        const Record *record = snapshot->records[i];
        const DomainWord *evidence =
            lacks_domain(record) ? snapshot_domain_evidence(snapshot, record) : NULL;
        if (!evidence)
            continue;
        Diagnostic *diagnostic = check_report(check, record, at_key_or_top(record, KEY_DOMAIN),
                                              "the decision is about %.*s; add `domain: %.*s`",
                                              FMT(evidence->text), FMT(evidence->domain));
        check_propose(
            check, diagnostic, record,
            set_key(check_editor(check), record, KEY_DOMAIN, evidence->domain, VALUE_STRING));
    }
}

const Rule rule_missing_domain = {
    .name = "missing-domain",
    .stage = STAGE_REPAIR,
    .runs = RUNS_ON_REQUEST,
    .level = LEVEL_WARN,
    .safety = FIX_UNSAFE,
    .check_all = check_records,
    .finds = "A record without a `domain`, where exactly one can be inferred",
    .why =
        "Only records with a domain are checked for conflicts. The evidence is whole words of the "
        "title or the chosen option: one product name, or two different general words.",
    .fix = "Adds the domain. Unsafe, because it is inferred.",
    .example = " status: Accepted\n"
               "+domain: testing\n"
               " ---\n"
               " # Use Vitest for unit tests\n",
};
