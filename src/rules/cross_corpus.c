#include "rules/check.h"

static void check_record(Check *check, const Record *record) {
    EACH (const Relation, relation, record->relations)
        if (relation_crosses_corpora(record, relation))
            check_report(
                check, record, at_relation(relation),
                "`%s` is among the %.*s records, and `%s` stays within %.*s; use `depends-on`",
                excerpt(check, relation->reference.text),
                FMT(identity_corpus(relation->reference.target)), key_name(relation->key),
                FMT(identity_corpus(record->identity)));
}

const Rule rule_cross_corpus = {
    .name = "cross-corpus",
    .stage = STAGE_REPORT,
    .runs = RUNS_ON_REQUEST,
    .level = LEVEL_ERROR,
    .check = check_record,
    .finds = "`supersedes` or `implements` naming another kind of record, such as an ODR",
    .why = "Where ADRs stand beside ONT or ODR records, each kind has its own history. Only "
           "`depends-on` may cross.",
    .fix = "None, and no other fix creates such a link.",
    .example = " # 0007-queue.md\n"
               " implements: [ONT-0001]\n",
};
