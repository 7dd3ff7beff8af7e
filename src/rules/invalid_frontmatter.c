#include "base/lines.h"
#include "rules/check.h"
#include "yaml/requote.h"

/* In `tag:web`, YAML sees one word and no key. Returns the `tag:` of the first such line. */
static Str find_key_without_space(const Document *document) {
    static Pattern pair = {.source = "^([\\pL_][\\pL\\d_-]*:)(?!//)[^\\s:]"};
    Match match;
    for (Str rest = str_span(document->text, document->frontmatter.yaml); rest.len;)
        if (pattern_find(&pair, str_cut(&rest, '\n'), &match))
            return match.group[1];
    return (Str){0};
}

static void report_problem(Check *check, const Record *record) {
    const Document *document = &record->document;
    Problem problem = document->problem;
    Str key = problem.is_limit ? (Str){0} : find_key_without_space(document);
    size_t line = key.len ? span_of(document->text, key).start : 0;
    /* The parser stumbles there or further down; a fault above has another cause. */
    if (key.len && line <= problem.offset)
        check_report(check, record, at_offset(record, line),
                     "YAML reads no key in `%s`; put a space after `%s`",
                     excerpt(check, line_rest(document->text, line)), excerpt(check, key));
    else
        check_report(check, record, at_offset(record, problem.offset), "%.*s",
                     FMT(problem.message));
}

static void check_records(Check *check) {
    for (size_t i = 0; i < check->snapshot->count; i++) {
        const Record *record = check->snapshot->records[i];
        if (!record_is_broken(record))
            continue;
        SpliceList quotes;
        if (!requote(check->arena, record->document.text, &record->document.frontmatter, &quotes)) {
            report_problem(check, record);
            continue;
        }
        Span first = quotes.items[0].span;
        Spot spot = {.span = first, .value = str_span(record->document.text, first)};
        Diagnostic *diagnostic = check_report(
            check, record, spot, "YAML cannot read `%s`%s without quotes; put it in double quotes",
            excerpt(check, spot.value), quotes.count > 1 ? " and the values like it" : "");
        check_propose(check, diagnostic, record, (Edit){.kind = EDIT_QUOTE_VALUES});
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
