#include "rules/check.h"

static void check_record(Check *check, const Record *record) {
    EACH (const Link, link, record->links)
        if (link->origin != ORIGIN_BODY && link_crosses_corpora(record, link))
            report(check, record, at_link(link),
                   "`%s` is in the %.*s corpus, and `%s` stays within %.*s; use `depends-on`",
                   excerpt(check, link->reference.text),
                   FMT(identity_corpus(link->reference.target)), key_name(link->key),
                   FMT(identity_corpus(record->identity)));
}

const Rule rule_cross_corpus = {
    .name = "cross-corpus",
    .stage = STAGE_REPORT,
    .runs = RUNS_ON_REQUEST,
    .level = LEVEL_ERROR,
    .check = check_record,
    .finds = "`supersedes` or `implements` naming a record of another corpus",
    .why = "Where an ADR corpus stands beside an ONT or ODR one, each has its own history. Only "
           "`depends-on` may cross.",
    .fix = "None, and no other fix creates such a link.",
    .example = " # 0007-queue.md\n"
               " implements: [ONT-0001]\n",
};
