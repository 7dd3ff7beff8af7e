#include "rules/check.h"

static void check_record(Check *check, const Record *record) {
    if (record_value(record, KEY_DOMAIN))
        return;
    Arena scratch = {0};
    const DomainWord *evidence =
        domain_infer(&scratch, check->snapshot->cache->domains, record->title.words,
                     snapshot_decision(check->snapshot, record)->chosen);
    arena_free(&scratch);
    if (!evidence)
        return;
    Diagnostic *diagnostic = check_report(check, record, at_key_or_top(record, KEY_DOMAIN),
                                          "the decision is about %.*s; add `domain: %.*s`",
                                          FMT(evidence->text), FMT(evidence->domain));
    check_propose(check, diagnostic, record,
                  set_key(check_editor(check), record, KEY_DOMAIN, evidence->domain, VALUE_STRING));
}

const Rule rule_missing_domain = {
    .name = "missing-domain",
    .stage = STAGE_REPAIR,
    .runs = RUNS_ON_REQUEST,
    .level = LEVEL_WARN,
    .safety = FIX_UNSAFE,
    .check = check_record,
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
