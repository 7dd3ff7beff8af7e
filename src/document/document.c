#include "document/document.h"

#include "base/lines.h"
#include "base/utf8.h"
#include "document/body.h"
#include "document/frontmatter.h"

static Problem check_bytes(Str text) {
    size_t nul = str_find_char(text, '\0');
    if (text.len > DOCUMENT_MAX_BYTES)
        return (Problem){STR("the file is larger than the limit of 16 MiB"), 0};
    if (str_starts(text, STR("\xFF\xFE")) || str_starts(text, STR("\xFE\xFF")) ||
        (nul < 2 && text.len > nul + 2 && text.data[nul + 2] == '\0'))
        return (Problem){STR("the file is saved as UTF-16; save it as UTF-8"), 0};
    if (nul != NOT_FOUND)
        return (Problem){STR("the file holds a NUL byte; remove it"), nul};
    size_t first_cr = str_find_char(line_rest(text, 0), '\r');
    if (first_cr != NOT_FOUND)
        return (Problem){STR("a line ends in a lone CR; save the file with LF or CRLF"), first_cr};
    return (Problem){0};
}

static Document start(Str text) {
    return (Document){.text = text,
                      .problem = check_bytes(text),
                      .body_start = utf8_bom_length(text),
                      .head_end = text.len};
}

size_t document_head_end(Str text, const Labels *labels) {
    Document document = start(text);
    if (!document_is_broken(&document))
        frontmatter_locate(&document);
    return document_is_broken(&document) ? text.len : body_head_end(&document, labels);
}

Document document_parse(Arena *arena, Str text, const Labels *labels) {
    Document document = start(text);
    Arena scratch = {0};
    if (!document_is_broken(&document))
        frontmatter_read(arena, &scratch, &document);
    if (document_is_broken(&document)) {
        document.fields = (FieldList){0};
        document.problem.message = str_copy(arena, document.problem.message);
    } else {
        body_read(arena, &scratch, &document, labels);
    }
    FREEZE(arena, &document.fields);
    arena_free(&scratch);
    return document;
}

const Field *document_field(const Document *document, Str key) {
    EACH (const Field, field, document->fields)
        if (!field_in_body(field) && str_equal(field->key, key))
            return field;
    return NULL;
}

Str field_text(const Field *field) {
    return field && field->items.count ? field->items.items[0].text : (Str){0};
}

Span field_extent(const Field *field) {
    return field->layout ? field->layout->lines : (Span){field->key_span.start, field->value.end};
}

Str document_line_break(const Document *document) {
    Str first_line = str_slice(document->text, 0, line_next(document->text, 0));
    return str_ends(first_line, STR("\r\n")) ? STR("\r\n") : STR("\n");
}
