#include "mention/citation.h"
#include "rules/check.h"
#include "words/lexicon.h"

/* Its target says what is meant. `next` starts at 0, and the offsets must rise. */
static bool is_in_a_link(const TextFile *text, size_t *next, size_t offset) {
    for (; *next < text->links.count; ++*next) {
        const Link *link = &text->links.items[*next];
        Span span = span_of(text->text, link->source);
        if (span.end > offset)
            return span.start <= offset && link->target.len;
    }
    return false;
}

/* That is for `unknown-reference`. */
static bool is_in_a_relation(const Record *record, size_t offset) {
    Statements statements = record ? record->document.statements : (Statements){0};
    EACH (const Statement, statement, statements)
        if (span_holds(statement_extent(statement), offset))
            return record_relations_in(record, statement).count > 0;
    return false;
}

static bool is_word_for_absent(Str word) {
    return IS_LISTED(word, absent) || IS_LISTED(word, to_come) || IS_LISTED(word, archives);
}

/* The writer knows that there is no such record, or keeps the decision elsewhere. */
static bool is_meant_so(TextFile *text, const Mention *mention) {
    return text_calls_it(text, mention->span, is_word_for_absent) ||
           text_is_test_data(text, mention->span.start) ||
           names_have_section(text->names, str_span(text->text, mention->digits));
}

static void check_file(Check *check, FileId file, TextFile *text) {
    if ((name_is_markdown(text->path) && name_is_template(name_of_path(text->path))) ||
        text_is_history(text))
        return;
    CitationList citations = citations_in(text);
    size_t link = 0;
    EACH (const Citation, citation, citations) {
        const Mention *mention = &citation->mention;
        if (mention->kind != MENTION_ID || mention->doubt.certainty != CERTAIN ||
            !citation_is_dead(citation) || is_in_a_link(text, &link, mention->span.start) ||
            is_in_a_relation(text->record, mention->span.start) || is_meant_so(text, mention))
            continue;
        Spot spot = {mention->span, STR("citation"), str_span(text->text, mention->span)};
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
    .why = "The reader cannot look the decision up. Templates, dated and archived documents and a "
           "test's data are passed over. So is an ID that is part of a name or a link, heads a "
           "section of some page, or is called new, former or reserved.",
    .fix = "None.",
    .example = " // Retry twice, as ADR-0019 says.\n",
};
