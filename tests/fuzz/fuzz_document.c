/* Any possible edit of any frontmatter gives a result that parses, means what was intended, and
 * leaves the other fields' bytes and the body alone. */
#include "fuzz/fuzz.h"

enum { FIELDS_TRIED = 4 };

static bool makes_sense(const Edit *edit) {
    const Statement *field = edit->statement;
    if (edit->kind == EDIT_SET_ITEM || edit->kind == EDIT_REMOVE_ITEM)
        return field->items.count > (edit->kind == EDIT_REMOVE_ITEM ? 1U : 0U);
    return edit->kind != EDIT_MAKE_LIST || field->shape == SHAPE_SCALAR;
}

static void try_edit(Arena *arena, const Document *document, Edit edit) {
    if (edit_obstacle(document, &edit))
        return;
    EditList edits = {&edit, 1};
    SpliceList splices;
    REQUIRE(edit_splices(arena, document, edits, &splices));
    Document after = fuzz_parse(arena, splices_apply(arena, document->text, splices));
    Verdict verdict = edit_verify(arena, document, edits, &after);
    if (verdict != VERDICT_AS_MEANT)
        fprintf(stderr, "edit %d gave:\n%s\n", (int)edit.kind, after.text.data);
    REQUIRE(verdict == VERDICT_AS_MEANT);
    REQUIRE(str_ends(after.text, str_from(document->text, document->frontmatter.end)));
    EACH (const Statement, field, document->statements)
        if (field != edit.statement && statement_is_key(field))
            REQUIRE(str_contains(after.text, str_span(document->text, field->entry->value)));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Document document = fuzz_parse(&arena, (Str){(const char *)data, size});
    REQUIRE(document.problem.offset <= size);
    SpliceList quotes;
    Edit edit = {.kind = EDIT_QUOTE_VALUES,
                 .key = "fresh-key",
                 .text = STR("a, b: #c"),
                 .comment = STR("note")};
    if (document_is_broken(&document) &&
        edit_splices(&arena, &document, (EditList){&edit, 1}, &quotes)) {
        document = fuzz_parse(&arena, splices_apply(&arena, document.text, quotes));
        REQUIRE(!document_is_broken(&document));
    }
    bool key_is_free = !document_key(&document, str_of(edit.key));
    edit.kind = EDIT_SET_VALUE;
    if (key_is_free)
        try_edit(&arena, &document, edit);
    for (size_t i = 0; key_is_free && i < document.statements.count && i < FIELDS_TRIED; i++) {
        edit.statement = &document.statements.items[i];
        edit.item = edit.statement->items.count ? size % edit.statement->items.count : 0;
        for (edit.kind = EDIT_RENAME; edit.kind <= EDIT_REMOVE; edit.kind++)
            if (statement_is_key(edit.statement) && makes_sense(&edit))
                try_edit(&arena, &document, edit);
    }
    arena_free(&arena);
    return 0;
}
