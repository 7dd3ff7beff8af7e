#include "review/conflict.h"
#include "rules/check.h"

static void add_term(Buf *sum, const char *name, int tenths) {
    buf_format(sum, "%s%s 0.%d", sum->len ? " + " : "", name, tenths);
}

static void check_domains(Check *check) {
    ConflictList conflicts = conflicts_find(check->arena, check->snapshot);
    EACH (const Conflict, conflict, conflicts) {
        Buf sum = {.arena = check->arena};
        add_term(&sum, "same domain", SCORE_SAME_DOMAIN);
        if (conflict->both_accepted)
            add_term(&sum, "both accepted", SCORE_BOTH_ACCEPTED);
        add_term(&sum, "opposite outcomes", SCORE_OPPOSITE);
        if (conflict->far_apart)
            add_term(&sum, "over six months apart", SCORE_FAR_APART);
        int score = conflict_score(conflict);
        Diagnostic *diagnostic = check_report(
            check, conflict->later,
            spot_about_record(at_value(record_value(conflict->later, KEY_DOMAIN)), KEY_DOMAIN,
                              conflict->earlier->identity),
            "\"%s\" conflicts with %s, \"%s\" (%.*s = %d.%d); supersede or extend it",
            excerpt(check, conflict->later_choice), id_of(check, conflict->earlier),
            excerpt(check, conflict->earlier_choice), FMT(buf_str(&sum)), score / 10, score % 10);
        check_caused_by(check, diagnostic, conflict->earlier);
    }
}

const Rule rule_domain_conflict = {
    .name = "domain-conflict",
    .stage = STAGE_REPORT,
    .level = LEVEL_WARN,
    .check_all = check_domains,
    .finds = "Two live decisions in one domain with opposite outcomes",
    .why = "One is accepted, the other accepted or proposed, and neither supersedes or extends the "
           "other. The score is 0.3 for the domain, 0.2 if both are accepted, 0.4 for opposite "
           "outcomes and 0.1 for dates over six months apart; from 0.7 the later record gets one "
           "warning, for its worst conflict.",
    .fix = "None.",
    .example = " # 0001: Use Redux\n"
               " domain: state-management\n"
               " # 0002: Use Zustand\n"
               " domain: state-management\n",
};
