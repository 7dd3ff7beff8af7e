#include "base/path.h"
#include "mention/citation.h"
#include "rules/check.h"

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

/* `CS0182` is a compiler's code where the records are `CS-001`, and `ADR #12` may be an issue. */
static bool is_spelt_like(Names *names, Str written, Number id, const Identity *record) {
    if (str_has_any(written, "#") ||
        (id.prefix.len && !names_have_prefix(names, record, id.prefix)))
        return false;
    bool has_gap = !is_digit(str_at(written, id.prefix.len));
    if (id.prefix.len && !has_gap && !prefix_is_usual(id.prefix) &&
        !(str_starts_fold(record->stem, id.prefix) &&
          is_digit(str_at(record->stem, id.prefix.len))))
        return false;
    return id.digits.len == record->digits.len || names_have_spelling(names, record, id);
}

/* A number far above the last record's belongs to some other series. */
static bool fits_a_series(const TextFile *file, const Mention *mention) {
    enum { MOST_AHEAD = 20 };
    const Catalog *catalog = &file->names->workspace->catalog;
    Str written = str_span(file->text, mention->span);
    Number id;
    if (!number_read(written, &id))
        id = (Number){.digits = str_span(file->text, mention->digits)};
    for (size_t i = catalog->identities.count; i-- > 0;) {
        const Identity *record = &catalog->identities.items[i];
        if (record->digits.len && str_to_number(id.digits) <= record->number + MOST_AHEAD &&
            is_spelt_like(file->names, written, id, record))
            return true;
    }
    return false;
}

static void check_file(Check *check, FileId file, TextFile *text) {
    /* The records' own index tells what became of a number. */
    if (text->is_index && catalog_is_collection(check->snapshot->catalog, path_folder(text->path)))
        return;
    CitationList unknown = citations_of_nothing(text, citations_in(text));
    size_t link = 0;
    EACH (const Citation, citation, unknown) {
        const Mention *mention = &citation->mention;
        if (mention->kind != MENTION_ID || is_in_a_link(text, &link, mention->span.start) ||
            is_in_a_relation(text->record, mention->span.start) || !fits_a_series(text, mention))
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
    .why = "The reader cannot look the decision up. The records' index, templates, plans, reports, "
           "dated and archived documents, a web page's text and a "
           "test's data are passed over. So is an ID that is part of a name or a link, heads a "
           "section of some page, or is called new, former or reserved; and one that is not spelt "
           "as the records' are, or is more than 20 above the last.",
    .fix = "None.",
    .example = " // Retry twice, as ADR-0019 says.\n",
};
