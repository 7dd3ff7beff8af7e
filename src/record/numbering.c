#include "record/numbering.h"

#include "base/pattern.h"
#include "base/utf8.h"

#define PREFIX "([A-Za-z][A-Za-z _-]{0,40}?)"
#define GAP "[-_ #\\x{A0}\\x{2011}]{0,2}"
#define NUMBER "(\\d{1,9})(?!\\w|[-.]\\d)"
#define PLACEHOLDER "(X{2,}|N{3,}|x{3,}|\\{\\w+\\})(?!\\w)"
#define LISTED_NUMBER "(\\d{1,9})(?:[.:](?!\\d)|\\s+[-\\x{2013}\\x{2014}]\\s)"
#define PADDED_NUMBER "(0\\d{2,8})(?!\\w|[-.]\\d)"

enum { LONGEST_NUMBER = 9 };

static bool is_own_prefix(Str prefix, const Identity *identity) {
    return str_among(prefix, "adr|madr|decision|decision record|architecture decision record") ||
           phrase_equal(prefix, identity->prefix);
}

/* These two spare most titles the pattern. This one reads `ADR-12: Title` and `12. Title`. */
static Str plainly_numbered(Str title, const Identity *identity) {
    Str prefix = str_slice(title, 0, str_skip(title, 0, is_letter));
    size_t start = prefix.len + (prefix.len && is_one_of(str_at(title, prefix.len), "- "));
    size_t end = str_skip(title, start, is_digit);
    bool has_mark = is_one_of(str_at(title, end), ".:") && str_at(title, end + 1) == ' ';
    bool is_plain =
        prefix.len ? (has_mark || end == title.len) && is_own_prefix(prefix, identity) : has_mark;
    return is_plain && end > start && end - start <= LONGEST_NUMBER ? str_slice(title, start, end)
                                                                    : (Str){0};
}

static bool may_be_numbered(Str title) {
    for (size_t at = 0; at < title.len; at++) {
        char c = title.data[at];
        if (is_digit(c) || c == '{' || (is_one_of(c, "XxN") && str_at(title, at + 1) == c))
            return true;
    }
    return false;
}

/* `12-factor apps`, `2024 roadmap` and `3.5 upgrade` open with no record's number. */
Str numbering_in_title(Str title, const Identity *identity) {
    static Pattern numbered = {.source = "^" TITLE_EMOJI "[*_\\[]*(?:" PREFIX GAP "(?:" NUMBER
                                         "|" PLACEHOLDER ")|" LISTED_NUMBER "|" PADDED_NUMBER ")"};
    if (identity->digits.len == 0 || identity->suffix)
        return (Str){0};
    Str plain = plainly_numbered(title, identity);
    Match match;
    if (plain.len || !may_be_numbered(title) || !pattern_find(&numbered, title, &match))
        return plain;
    if (match.group[1].len)
        return !is_own_prefix(match.group[1], identity) ? (Str){0}
               : match.group[2].len                     ? match.group[2]
                                                        : match.group[3];
    return match.group[4].len ? match.group[4] : match.group[5];
}

Str numbering_in_key(const Statement *statement, const Identity *identity) {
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
