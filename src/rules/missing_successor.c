#include "mention/citation.h"
#include "rules/check.h"
#include "words/lexicon.h"

static bool has_successor(const Check *check, const Record *record) {
    EACH (Edge *const, edge, graph_node(check->graph, record)->in)
        if ((*edge)->relation == KEY_SUPERSEDES && !edge_is_rejected(*edge) &&
            (edge_is_sound(*edge) || (*edge)->in_cycle))
            return true;
    EACH (const Relation, relation, record->relations)
        if (relation->key == KEY_SUPERSEDED_BY && relation->reference.kind != REFERENCE_RESOLVED)
            return true;
    return false;
}

/* A remark usually says what holds now, and that need not be a record. So does prose that goes on
 * from the status, or that comes back to it. */
static bool explains_itself(const Record *record) {
    static Pattern verb = WORDS("(?&supersession)");
    const StatedStatus *status = record_stated_status(record);
    Str text = record->document.text;
    if (status->text.has_tail || status->statement->items.count > 1)
        return true;
    status = record_status_in(record, IN_BODY);
    if (!status)
        return pattern_find(&verb, str_from(text, record->document.frontmatter.yaml.end), NULL);
    Span extent = statement_extent(status->statement);
    return (status->says_more && !str_contains(str_span(text, extent), STR("<!--"))) ||
           pattern_find(&verb, str_from(text, extent.end), NULL);
}

/* Above the heading that follows its status, in whatever words. */
static bool cites_a_later_record(const Snapshot *snapshot, const Record *record) {
    const Markdown *body = document_body(&record->document);
    const StatedStatus *status = record_status_in(record, IN_BODY);
    size_t line = record->title.line == NOT_FOUND ? 0 : record->title.line;
    if (status)
        line = markdown_line_at(body, status->statement->layout->label.start);
    size_t next = markdown_next_heading(body, line + 1);
    Span head = {0, next < body->lines.count ? markdown_line(body, next)->span.start
                                             : record->document.text.len};
    Arena scratch = {0};
    TextFile *file = citing_file_read(snapshot, &scratch, record->identity->path);
    CitationList citations = file ? citations_within(file, head) : (CitationList){0};
    bool cites = false;
    EACH (const Citation, citation, citations)
        cites |= citation->record &&
                 !identities_share_an_id(citation->record->identity, record->identity) &&
                 record_index(citation->record) > record_index(record) &&
                 !graph_find(&snapshot->graph, KEY_SUPERSEDES, citation->record, record);
    arena_free(&scratch);
    return cites;
}

/* A broken record's relations are unknown, not absent. UTF-16 cannot even be searched. */
static bool claims_may_be_hidden(const Snapshot *snapshot) {
    for (size_t i = 0; i < snapshot->count; i++) {
        Str text = snapshot->records[i]->document.text;
        if (record_is_broken(snapshot->records[i]) &&
            (str_contains_fold(text, str_of(key_name(KEY_SUPERSEDES))) ||
             str_find_char(text, '\0') != NOT_FOUND))
            return true;
    }
    return false;
}

static void check_records(Check *check) {
    const Snapshot *snapshot = check->snapshot;
    if (claims_may_be_hidden(snapshot))
        return;
    for (size_t i = 0; i < snapshot->count; i++) {
        const Record *record = snapshot->records[i];
        if (check_heeds(check, i) && record_status(record) == STATUS_SUPERSEDED &&
            !has_successor(check, record) && !explains_itself(record) &&
            !cites_a_later_record(snapshot, record))
            check_report(
                check, record,
                spot_about(at_status(record_stated_status(record)), KEY_STATUS, (Str){0}),
                "nothing says what supersedes this record; name its successor, or mark it as "
                "deprecated");
    }
}

const Rule rule_missing_successor = {
    .name = "missing-successor",
    .stage = STAGE_REPORT,
    .level = LEVEL_WARN,
    .check_all = check_records,
    .finds = "A record that says only that it is superseded, and that none claims",
    .why =
        "A reader learns that the decision is gone, but not what holds instead. Relations in the "
        "body count here, as does prose that speaks of the supersession, and a later record "
        "that is cited beside the status. While a record that "
        "cannot be read may hold such a claim, nothing is "
        "reported.",
    .fix = "None.",
    .example = " status: superseded\n",
};
