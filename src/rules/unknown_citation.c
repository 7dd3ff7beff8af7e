#include "mention/citation.h"
#include "rules/check.h"

static void check_file(Check *check, FileId file, TextFile *text) {
    CitationList unknown = citations_of_nothing(text, citations_in(text));
    EACH (const Citation, citation, unknown) {
        Span span = citation->mention.span;
        Spot spot = {span, STR("citation"), str_span(text->text, span)};
        check_report_in(check, file, spot, "`%s` names no record; correct it, or remove it",
                        excerpt(check, spot.value));
    }
}

const Rule rule_unknown_citation = {
    .name = "unknown-citation",
    .stage = STAGE_REPORT,
    .runs = RUNS_ON_REQUEST,
    .level = LEVEL_WARN,
    .check_file = check_file,
    .finds = "An ID in prose or in a comment that names no record",
    .why = "The reader cannot look the decision up. The records' index, templates, plans, reports, "
           "dated and archived documents, a web page's text and a "
           "test's data are passed over. So is an ID that is part of a name or a link, heads a "
           "section of some page, or is called new, former or reserved; and one that is not spelt "
           "as the records' are, or is more than 20 above the last.",
    .fix = "None.",
    .example = " // Retry twice, as ADR-0019 says.\n",
};
