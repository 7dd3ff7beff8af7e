#include "record/numbering.h"

#include "base/pattern.h"
#include "base/utf8.h"

static bool is_own_prefix(Str prefix, const Identity *identity) {
    return str_among(prefix, "adr|madr|decision|decision record|architecture decision record") ||
           phrase_equal(prefix, identity->prefix);
}

/* `12-factor apps`, `2024 roadmap` and `3.5 upgrade` open with no record's number. */
Str numbering_in_title(Str title, const Identity *identity) {
    static Pattern numbered = {.source = "^[*_\\[]*(?:([A-Za-z][A-Za-z _-]{0,40}?)[-_ "
                                         "#\\x{A0}\\x{2011}]{0,2}(?:(\\d{1,9})(?![\\w]|[-.]\\d)|(X{"
                                         "2,}|N{3,}|x{3,}|\\{\\w+\\})(?!\\w))"
                                         "|(\\d{1,9})(?:[.:](?!\\d)|\\s+[-\\x{2013}\\x{2014}]\\s)|("
                                         "0\\d{2,8})(?![\\w]|[-.]\\d))"};
    Match match;
    if (identity->digits.len == 0 || identity->suffix || !pattern_find(&numbered, title, &match))
        return (Str){0};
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
