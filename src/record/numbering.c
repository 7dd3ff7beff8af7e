#include "record/numbering.h"

#include "base/pattern.h"
#include "base/utf8.h"
#include "words/id.h"

#define PREFIX "([A-Za-z][A-Za-z _-]{0,40}?)"
#define NUMBER "(\\d{1,9})(?!\\w|[-.]\\d)"
#define PLACEHOLDER "(" ID_PLACEHOLDER ")(?!\\w)"
#define LISTED_NUMBER "(\\d{1,9})(?:[.:](?!\\d)|\\s+(?&dash)\\s)"
#define PADDED_NUMBER "(0\\d{2,8})(?!\\w|[-.]\\d)"

/* `12-factor apps`, `2024 roadmap` and `3.5 upgrade` open with no record's number. */
Str numbering_in_title(Str title, const Identity *identity) {
    static Pattern numbered = {.source =
                                   "^" TITLE_EMOJI "[*_\\[]*(?|" PREFIX ID_GAP "(?|" NUMBER
                                   "|" PLACEHOLDER ")|()" LISTED_NUMBER "|()" PADDED_NUMBER ")"};
    Match match;
    if (identity->digits.len == 0 || identity->suffix || !pattern_find(&numbered, title, &match))
        return (Str){0};
    Str prefix = match.group[1];
    if (prefix.len && !prefix_is_general(prefix) && !phrase_equal(prefix, identity->prefix))
        return (Str){0};
    return match.group[2];
}

/* The same for a `title`, `id`, `adr` or `number` key, as a slice of its value. */
static Str numbering_in_key(const Statement *statement, const Identity *identity) {
    Str value = statement_text(statement);
    if (!statement_is_key(statement) || statement->shape != SHAPE_SCALAR ||
        identity->digits.len == 0 || identity->suffix)
        return (Str){0};
    if (statement->key == KEY_TITLE)
        return numbering_in_title(value, identity);
    if (statement->key != KEY_OTHER || !str_among(statement->label, "id|adr|number"))
        return (Str){0};
    return str_skip(value, 0, is_digit) == value.len ? value : numbering_in_title(value, identity);
}

OwnNumbers numbering_read(Arena *arena, const Document *document, const Title *title) {
    Arena scratch = {0};
    VEC(OwnNumber) numbers = {0};
    /* Under a title in frontmatter, `## 1. Introduction` is a section. */
    if (title->level == 1 && !document_is_broken(document)) {
        Str heading = str_span(document->text, title->span);
        Str digits = numbering_in_title(heading, document->identity);
        if (digits.len)
            PUSH(&scratch, &numbers,
                 (OwnNumber){NULL, heading, digits, span_of(document->text, digits)});
    }
    Statements keys = document_keys(document);
    EACH (const Statement, key, keys) {
        Str digits = numbering_in_key(key, document->identity);
        if (digits.len == 0)
            continue;
        Span span = str_is_slice_of(digits, document->text) ? span_of(document->text, digits)
                                                            : key->items.items[0].span;
        PUSH(&scratch, &numbers, (OwnNumber){key, statement_text(key), digits, span});
    }
    OwnNumbers kept = {COPY_OF(arena, numbers)};
    arena_free(&scratch);
    return kept;
}

bool numbering_is_whole_title(Str title, const Identity *identity) {
    Str number = numbering_in_title(title, identity);
    return number.len && span_of(title, number).end == title.len;
}

bool numbering_agrees(Str number, const Identity *identity) {
    return !numbering_is_placeholder(number) && str_to_number(number) == identity->number;
}

Str numbering_write(Arena *arena, uint64_t value, Str old, Str digits) {
    bool is_padded = str_at(old, 0) == '0' && old.len > 1;
    size_t width = is_padded                                                ? old.len
                   : numbering_is_placeholder(old) || old.len >= digits.len ? digits.len
                                                                            : 0;
    return str_format(arena, "%0*llu", (int)width, (unsigned long long)value);
}
