#include "markdown/table.h"

#include "markdown/label.h"

static bool is_delimiter(Str line) {
    return str_skip_set(line, 0, "|-: \t") == line.len && str_has_any(line, "|") &&
           str_has_any(line, "-");
}

size_t table_end(const Markdown *markdown, size_t header) {
    if (!markdown_is_text(markdown, header) || !markdown_is_text(markdown, header + 1) ||
        !is_delimiter(markdown_content(markdown, header + 1)) ||
        !markdown_is_adjacent(markdown, header + 1))
        return header;
    size_t end = header + 2;
    while (markdown_is_text(markdown, end) && !markdown_line(markdown, end)->opens_block)
        end++;
    return end;
}

StrList table_cells(Arena *arena, const Markdown *markdown, size_t row) {
    Str text = markdown_content(markdown, row);
    StrList cells = {0};
    size_t start = str_at(text, 0) == '|' ? 1 : 0;
    for (size_t at = start; at <= text.len; at++) {
        if (at < text.len ? text.data[at] != '|' || text.data[at - 1] == '\\' : at == start)
            continue;
        PUSH(arena, &cells, label_trim(str_slice(text, start, at)));
        start = at + 1;
    }
    return cells;
}
