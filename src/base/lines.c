#include "base/lines.h"

#include "base/utf8.h"

size_t line_start(Str text, size_t offset) {
    size_t newline = str_find_last(str_slice(text, 0, offset), '\n');
    return newline == NOT_FOUND ? 0 : newline + 1;
}

size_t line_end(Str text, size_t offset) {
    size_t end = line_next(text, offset);
    if (end > offset && text.data[end - 1] == '\n')
        end--;
    return end > offset && text.data[end - 1] == '\r' ? end - 1 : end;
}

size_t line_next(Str text, size_t offset) {
    size_t newline = str_find_char(str_from(text, offset), '\n');
    return newline == NOT_FOUND ? text.len : offset + newline + 1;
}

Str line_rest(Str text, size_t offset) {
    return str_slice(text, offset, line_end(text, offset));
}

bool line_begins_at(Str text, size_t offset) {
    Str before = str_trim_end(str_slice(text, 0, offset), " \t");
    return before.len == 0 || str_last(before) == '\n';
}

bool line_ends_at(Str text, size_t offset) {
    size_t end = str_skip_set(text, offset, " \t\r");
    return end >= text.len || text.data[end] == '\n';
}

/* In blocks, which the compiler turns into a few vector instructions. */
size_t lines_count_breaks(Str text) {
    enum { BLOCK = 64 };
    size_t count = 0;
    size_t at = 0;
    for (; at + BLOCK <= text.len; at += BLOCK) {
        uint8_t in_block = 0;
        for (size_t i = 0; i < BLOCK; i++)
            in_block = (uint8_t)(in_block + (text.data[at + i] == '\n'));
        count += in_block;
    }
    for (; at < text.len; at++)
        count += text.data[at] == '\n';
    return count;
}

Position position_at(Str text, size_t offset, Position known) {
    if (known.line == 0 || known.offset > offset)
        known = (Position){utf8_bom_length(text), 1, 1};
    if (offset <= known.offset)
        return known;
    Str between = str_slice(text, known.offset, offset);
    size_t breaks = lines_count_breaks(between);
    size_t characters = utf8_count(str_from(between, line_start(between, between.len)));
    return (Position){offset, known.line + breaks, (breaks ? 1 : known.column) + characters};
}

Str lines_break_of(Str text) {
    return str_ends(str_slice(text, 0, line_next(text, 0)), STR("\r\n")) ? STR("\r\n") : STR("\n");
}
