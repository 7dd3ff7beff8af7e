/* The body reader's spans are exact, and removing fields takes only their own lines. */
#include "base/lines.h"
#include "document/outline.h"
#include "fuzz/fuzz.h"

static bool belongs_to_a_field(const Document *document, size_t offset) {
    EACH (const Field, field, document->fields) {
        const Layout *layout = field->layout;
        if (layout && ((offset >= layout->lines.start && offset < layout->lines.end) ||
                       (layout->table && offset >= layout->table->frame.start &&
                        offset < layout->table->frame.end)))
            return true;
    }
    return false;
}

static void check_spans(const Document *document, const Field *field) {
    Span lines = field->layout->lines;
    REQUIRE(lines.start >= document->body_start && lines.start < lines.end &&
            lines.end <= document->head_end);
    REQUIRE(str_equal(str_span(document->text, field->key_span), field->key));
    EACH (const Item, item, field->items) {
        REQUIRE(item->span.start >= lines.start && item->span.end <= lines.end);
        Str source = str_span(document->text, item->span);
        REQUIRE(str_has_any(source, "\n") || str_equal(source, item->text));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Document document = fuzz_parse(&arena, (Str){(const char *)data, size});
    EditList edits = {0};
    EACH (const Field, field, document.fields) {
        if (!field_in_body(field))
            continue;
        check_spans(&document, field);
        Edit removal = {.kind = EDIT_REMOVE_FIELD, .field = field};
        if (edit_is_possible(&document, &removal))
            PUSH(&arena, &edits, removal);
    }
    if (edits.count && !document.closed && !document_field(&document, STR("fresh-key"))) {
        PUSH(&arena, &edits,
             (Edit){.kind = EDIT_SET_VALUE, .key = "fresh-key", .text = STR("value")});
        SpliceList splices;
        REQUIRE(edit_splices(&arena, &document, edits, &splices));
        EACH (const Splice, splice, splices)
            for (size_t at = splice->span.start; at < splice->span.end; at++)
                REQUIRE(is_space(document.text.data[at]) ||
                        outline_is_rule(document.text, line_start(document.text, at)) ||
                        belongs_to_a_field(&document, at));
        Document after = fuzz_parse(&arena, splices_apply(&arena, document.text, splices));
        REQUIRE(edit_verify(&arena, &document, edits, &after));
    }
    arena_free(&arena);
    return 0;
}
