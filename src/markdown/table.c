#include "markdown/table.h"

#include "markdown/label.h"

bool table_is_delimiter(Str line) {
    return str_skip_set(line, 0, "|-: \t") == line.len && str_has_any(line, "|") &&
           str_has_any(line, "-");
}

size_t table_end(const Markdown *markdown, size_t header) {
    if (!markdown_is_text(markdown, header) || !markdown_is_text(markdown, header + 1) ||
        !table_is_delimiter(markdown_content(markdown, header + 1)) ||
        !markdown_is_adjacent(markdown, header + 1))
        return header;
    size_t end = header + 2;
    while (markdown_is_text(markdown, end) && !markdown_line(markdown, end)->opens_block)
        end++;
    return end;
}

StrList table_split(Arena *arena, Str row) {
    StrList cells = {0};
    size_t start = str_at(row, 0) == '|' ? 1 : 0;
    for (size_t at = start; at <= row.len; at++) {
        if (at < row.len ? row.data[at] != '|' || row.data[at - 1] == '\\' : at == start)
            continue;
        PUSH(arena, &cells, str_slice(row, start, at));
        start = at + 1;
    }
    return cells;
}

StrList table_cells(Arena *arena, const Markdown *markdown, size_t row) {
    StrList cells = table_split(arena, markdown_content(markdown, row));
    EACH (Str, cell, cells)
        *cell = label_trim(*cell);
    return cells;
}
