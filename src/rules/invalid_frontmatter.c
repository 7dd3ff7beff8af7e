#include "base/lines.h"
#include "rules/check.h"
#include "yaml/edit.h"
#include "yaml/toml.h"

static Diagnostic *report_mends(Check *check, const Record *record, SpliceList mends) {
    Str text = record->document.text;
    EACH (const Splice, mend, mends) {
        if (mend->span.start < mend->span.end)
            continue;
        size_t line = line_start(text, mend->span.start);
        Diagnostic *diagnostic =
            check_report(check, record, at_offset(record, line),
                         "YAML reads no key in `%s`; put a space after `%s`",
                         excerpt(check, line_rest(text, line)),
                         excerpt(check, str_slice(text, line, mend->span.start)));
        diagnostic->in_doubt = true; /* A site may act on the new key. */
        return diagnostic;
    }
    Spot spot = {.span = mends.items[0].span, .value = str_span(text, mends.items[0].span)};
    return check_report(
        check, record, spot, "YAML cannot read `%s`%s without quotes; put it in double quotes",
        excerpt(check, spot.value), mends.count > 1 ? " and the values like it" : "");
}

/* A habit stands where no site has to find the block. */
static bool is_misplaced(const Check *check, const Record *record) {
    return record->document.frontmatter.is_below_comment &&
           (habit_of(check->snapshot, record, PRACTICE_BELOW_COMMENT).way != WAY_YES ||
            snapshot_tool(check->snapshot, record, TOOL_PUBLISHES));
}

static void check_records(Check *check) {
    for (size_t i = 0; i < check->snapshot->count; i++) {
        const Record *record = check->snapshot->records[i];
        const Document *document = &record->document;
        SpliceList mends;
        if (is_misplaced(check, record))
            check_report(
                check, record,
                at_offset(record, line_start(document->text, document->frontmatter.yaml.start - 1)),
                FRONTMATTER_NOT_AT_START);
        if (!record_is_broken(record) ||
            (opens_with_toml(document->text) &&
             habit_of(check->snapshot, record, PRACTICE_TOML).way == WAY_YES))
            continue;
        if (requote(check->arena, document->text, &document->frontmatter, &mends))
            check_propose(check, report_mends(check, record, mends), record,
                          (Edit){.kind = EDIT_QUOTE_VALUES});
        else
            check_report(check, record, at_offset(record, document->problem.offset), "%.*s",
                         FMT(document->problem.message));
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
           "file or a passed limit hides a record's status and links from every tool. A block "
           "below a comment is read; it is reported unless that is the habit and no site publishes "
           "the records. TOML that is the habit gets one note instead.",
    .fix =
        "Double-quotes one-line values that hold `: ` or start with a mark that YAML reserves, "
        "such as a backtick, `@` or `*`, if that alone makes the "
        "block parse; adding the space that `tag:web` lacks is unsafe. Otherwise the record is "
        "never edited. Its body is still read, and other relations count as unknown, not absent.",
    .example = "-title: Desktop shell: Electron\n"
               "+title: \"Desktop shell: Electron\"\n",
};
