/* The body reader's spans are exact, and removing statements takes only their own lines. */
#include "base/lines.h"
#include "forms/edit.h"
#include "fuzz/fuzz.h"

static bool belongs_to_a_field(Statements fields, size_t offset) {
    EACH (const Statement, field, fields) {
        if (span_holds(field->layout->lines, offset))
            return true;
        for (const Frame *frame = field->layout->frame; frame; frame = frame->outer)
            if (span_holds(frame->lines, offset))
                return true;
    }
    return false;
}

static bool only_parts_blocks(Str line) {
    return markdown_looks_like_rule(line) || str_is(str_trim(line), ">");
}

static void check_spans(const Document *document, const Statement *field) {
    Span lines = field->layout->lines;
    REQUIRE(lines.start >= document->frontmatter.end && lines.start < lines.end &&
            lines.end <= document->text.len);
    REQUIRE(str_equal(str_span(document->text, statement_label_span(field)), field->label));
    EACH (const Item, item, field->items) {
        REQUIRE(item->span.start >= lines.start && item->span.end <= lines.end);
        Str source = str_span(document->text, item->span);
        REQUIRE(str_has_any(source, "\n") || str_equal(source, item->text));
    }
}

static void check_scan_misses_nothing(Arena *arena, const Document *document) {
    static const Settings settings;
    StatementList statements = {0};
    if (!document_is_broken(document) && !document->has_labels)
        body_read(arena, arena, document_body(document), &settings, &statements);
    REQUIRE(statements.count == 0);
}

static EditList removals(Arena *arena, const Document *document, Statements fields) {
    bool *leaving = NEW_ARRAY(arena, bool, fields.count);
    for (size_t i = 0; i < fields.count; i++)
        leaving[i] =
            !edit_obstacle(document, &(Edit){.kind = EDIT_REMOVE, .statement = &fields.items[i]});
    removal_settle(fields, leaving);
    EditList edits = {0};
    for (size_t i = 0; i < fields.count; i++)
        if (leaving[i])
            PUSH(arena, &edits, (Edit){.kind = EDIT_REMOVE, .statement = &fields.items[i]});
    return edits;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Document document = fuzz_parse(&arena, (Str){(const char *)data, size});
    Statements fields =
        document_is_broken(&document) ? (Statements){0} : document_fields(&document);
    EACH (const Statement, field, fields)
        check_spans(&document, field);
    check_scan_misses_nothing(&arena, &document);

    EditList edits = removals(&arena, &document, fields);
    if (edits.count && !document.frontmatter.closed && !document_key(&document, STR("fresh-key"))) {
        PUSH(&arena, &edits,
             (Edit){.kind = EDIT_SET_VALUE, .key = "fresh-key", .text = STR("value")});
        SpliceList splices;
        REQUIRE(edit_splices(&arena, &document, edits, &splices));
        EACH (const Splice, splice, splices)
            for (size_t at = splice->span.start; at < splice->span.end; at++)
                REQUIRE(is_space(document.text.data[at]) || belongs_to_a_field(fields, at) ||
                        only_parts_blocks(line_rest(document.text, line_start(document.text, at))));
        /* Blocks depend on their neighbours, so the check may well refuse; but it must not blame
         * adrfix. */
        Document after = fuzz_parse(&arena, splices_apply(&arena, document.text, splices));
        REQUIRE(edit_verify(&arena, &document, edits, &after) != VERDICT_WRONG);
    }
    arena_free(&arena);
    return 0;
}
