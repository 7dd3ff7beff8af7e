#include "edit/demands.h"
#include "rules/check.h"

static void check_record(Check *check, const Record *record) {
    StrList missing = demands_missing_sections(check->arena, &record->document,
                                               demands_sections(check->arena, check->settings));
    EACH (const Str, section, missing) {
        Spot spot = at_offset(record, 0);
        spot.label = STR("section");
        spot.value = str_trim_end(*section, "*");
        check_report(check, record, spot, "no heading %s `%s`; add that section",
                     spot.value.len < section->len ? "starts with" : "reads",
                     excerpt(check, spot.value));
    }
}

const Rule rule_required_sections = {
    .name = "required-sections",
    .stage = STAGE_REPORT,
    .runs = RUNS_ON_REQUEST,
    .level = LEVEL_WARN,
    .check = check_record,
    .finds = "A missing section",
    .why = "The record leaves out a part of the team's template. The `required-sections` setting "
           "lists the headings and turns the rule on; the default is `Context and Problem "
           "Statement`, `Decision Outcome` and `Consequences`. Any level counts, and so does "
           "letter case.",
    .fix = "None.",
    .example = " ## Context and Problem Statement\n"
               " \n"
               " ## Consequences\n",
};
