#include "document/requote.h"
#include "rules/check.h"

static void check_records(Check *check) {
    for (size_t i = 0; i < check->corpus->count; i++) {
        const Record *record = check->corpus->records[i];
        if (!record_is_broken(record))
            continue;
        Problem problem = record->document.problem;
        SpliceList quotes;
        if (!requote(check->arena, &record->document, &quotes)) {
            report(check, record, (Spot){.offset = problem.offset}, "%.*s", FMT(problem.message));
            continue;
        }
        Span first = quotes.items[0].span;
        Spot spot = {.offset = first.start, .value = str_span(record->document.text, first)};
        Finding *finding = report(
            check, record, spot, "YAML cannot read `%s`%s without quotes; put it in double quotes",
            excerpt(check, spot.value), quotes.count > 1 ? " and the values like it" : "");
        propose(check, finding, record, (Edit){.kind = EDIT_QUOTE_VALUES});
    }
}

const Rule rule_invalid_frontmatter = {
    .name = "invalid-frontmatter",
    .stage = STAGE_SYNTAX,
    .level = LEVEL_ERROR,
    .safety = FIX_SAFE,
    .check_all = check_records,
    .finds = "Frontmatter that cannot be read",
    .why = "YAML that does not parse or is no mapping, a repeated key, an unclosed fence, a UTF-16 "
           "file or a passed limit hides a record's status and links from every tool.",
    .fix =
        "Double-quotes one-line values that hold `: ` or start with `@`, if that alone makes the "
        "block parse. Otherwise the record is never edited, and its relations count as unknown, "
        "not absent.",
    .example = "-title: Desktop shell: Electron\n"
               "+title: \"Desktop shell: Electron\"\n",
};
