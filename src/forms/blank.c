#include "forms/blank.h"

#include "base/lines.h"
#include "base/utf8.h"
#include "forms/form.h"

Splice blank_fill(Arena *arena, const Markdown *body, const Statement *field, Str value) {
    size_t line = markdown_line_at(body, field->layout->label.start);
    Str gap = lines_break_of(body->text);
    if (field->form == &form_section) {
        line += markdown_is_underlined(body, line);
        size_t end = markdown_line(body, line)->span.end;
        bool touches_next = line + 1 < body->lines.count && markdown_is_adjacent(body, line + 1);
        return (Splice){{end, end}, CONCAT(arena, gap, gap, value, touches_next ? gap : (Str){0})};
    }
    Str text = str_slice(body->text, 0, markdown_line(body, line)->span.end);
    size_t at = str_skip_set(text, field->layout->label.end, "*_:");
    at += str_starts(str_from(text, at), STR("\xEF\xBC\x9A")) ? STR("\xEF\xBC\x9A").len
                                                              : 0; /* a wide colon */
    size_t next = str_skip(text, at, is_blank);
    bool is_cell = str_at(text, next) == '|' &&
                   str_has_any(str_slice(text, line_start(text, at), at), "|") &&
                   field->form == &form_table;
    at = str_skip_set(text, is_cell || str_at(text, next) == ':' ? next + 1 : at, "*_");
    bool is_last = str_trim(str_from(text, at)).len == 0 && text.len - at < 2;
    return (Splice){{at, is_last ? text.len : at},
                    CONCAT(arena, STR(" "), value, str_at(text, at) == '|' ? STR(" ") : (Str){0})};
}

Splice blank_keep_width(Arena *arena, Str text, Splice splice) {
    size_t bar = str_skip_set(text, splice.span.end, " ");
    if (str_at(text, bar) != '|' ||
        !str_contains(line_rest(text, line_start(text, bar)), STR("  |")))
        return splice;
    size_t room = utf8_count(str_slice(text, splice.span.start, bar));
    size_t width = utf8_count(splice.text);
    return (Splice){{splice.span.start, bar},
                    str_format(arena, "%.*s%*s", FMT(splice.text),
                               (int)(room > width ? room - width : bar > splice.span.end), "")};
}
