#include "markdown/markdown.h"

#include "base/lines.h"
#include "base/pattern.h"
#include "base/utf8.h"
#include "markdown/label.h"

size_t markdown_line_at(const Markdown *markdown, size_t offset) {
    size_t low = 0;
    for (size_t high = markdown->lines.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (markdown_line(markdown, middle)->span.end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Span markdown_span(const Markdown *markdown, size_t first, size_t end) {
    return (Span){markdown_line(markdown, first)->span.start,
                  line_next(markdown->text, markdown_line(markdown, end - 1)->span.end)};
}

bool markdown_is_text(const Markdown *markdown, size_t line) {
    if (line >= markdown->lines.count)
        return false;
    const Line *found = markdown_line(markdown, line);
    return found->kind == LINE_TEXT && !found->quoted && !found->aside;
}

bool markdown_is_adjacent(const Markdown *markdown, size_t line) {
    return line > 0 && line < markdown->lines.count &&
           markdown_span(markdown, line - 1, line).end == markdown_line(markdown, line)->span.start;
}

Str markdown_content(const Markdown *markdown, size_t line) {
    const Line *found = markdown_line(markdown, line);
    Str text = str_trim(markdown_source(markdown, line));
    if (found->quoted)
        text = str_from(text, str_skip_set(text, 0, "> \t"));
    if (found->kind == LINE_HEADING && str_at(text, 0) == '#') {
        Str open = str_trim_end(text, "#");
        text = str_from(is_blank(str_last(open)) ? open : text, str_skip_set(text, 0, "#"));
    } else if (found->opens_item) {
        size_t mark = str_skip(text, 0, is_digit);
        if (is_one_of(str_at(text, mark), mark ? ".)" : "-*+") &&
            (is_blank(str_at(text, mark + 1)) ||
             str_starts(str_from(text, mark + 1), NO_BREAK_SPACE)))
            text = str_from(text, mark + 1);
    }
    return label_trim(text);
}

int spans_compare(const void *a, const void *b) {
    return COMPARE(((const Span *)a)->start, ((const Span *)b)->start);
}

static int compare_with_span(const void *offset, const void *element) {
    const Span *span = element;
    return *(const size_t *)offset < span->start ? -1 : *(const size_t *)offset >= span->end;
}

bool spans_hold(const void *items, size_t count, size_t size, size_t offset) {
    return count && bsearch(&offset, items, count, size, compare_with_span);
}

bool markdown_in_code(const Markdown *markdown, size_t offset) {
    size_t line = markdown_line_at(markdown, offset);
    if (line < markdown->lines.count && markdown_line(markdown, line)->kind == LINE_CODE)
        return true;
    return spans_hold(markdown->inline_code.items, markdown->inline_code.count, sizeof(Span),
                      offset);
}

bool markdown_in_comment(const Markdown *markdown, size_t offset) {
    return spans_hold(markdown->comments.items, markdown->comments.count, sizeof(Comment), offset);
}

bool markdown_is_heading(const Markdown *markdown, size_t line) {
    const Line *found = markdown_line(markdown, line);
    return found->kind == LINE_HEADING && found->opens_block && !found->depth && !found->quoted &&
           !found->aside;
}

bool markdown_is_underlined(const Markdown *markdown, size_t line) {
    return markdown_line(markdown, line)->kind == LINE_HEADING &&
           str_at(str_trim_set(markdown_source(markdown, line), "> \t"), 0) != '#';
}

size_t markdown_next_heading(const Markdown *markdown, size_t from) {
    while (from < markdown->lines.count && !markdown_is_heading(markdown, from))
        from++;
    return from;
}

size_t markdown_section_end(const Markdown *markdown, size_t heading) {
    size_t end = markdown_next_heading(markdown, heading + 1);
    while (end < markdown->lines.count &&
           markdown_line(markdown, end)->level > markdown_line(markdown, heading)->level)
        end = markdown_next_heading(markdown, end + 1);
    return end;
}

Str markdown_heading_name(const Markdown *markdown, size_t line) {
    Str name = markdown_content(markdown, line);
    name = str_trim_set(str_slice(name, 0, str_find(name, STR("<!--"))), "*_: \t");
    size_t numbering = str_skip_set(name, 0, "0123456789.");
    return is_blank(str_at(name, numbering)) ? str_trim(str_from(name, numbering)) : name;
}

bool markdown_includes_files(const Markdown *markdown) {
    static Pattern include = {
        .source = "(?m)^[ \\t]*(?:-+8<-+|(?:\\{[%!]|\\{\\{[#<%])[- ]*(?:include|import|readfile)|"
                  "[`:]{3,}\\{include\\}|<!-- *@include|\\[!INCLUDE|import .*\\.mdx?[\"']|"
                  "::: \\w+\\.\\w)"};
    Str rest = markdown->text;
    for (Match match; pattern_find(&include, rest, &match);
         rest = str_from(rest, line_next(rest, span_of(rest, match.group[0]).end)))
        if (!markdown_in_code(markdown, span_of(markdown->text, match.group[0]).start))
            return true;
    return false;
}

bool markdown_looks_like_rule(Str line) {
    static Pattern rule = {.source = "^([-*_])(?:[ \\t]*+\\1){2,}+$"};
    return is_one_of(str_at(str_trim(line), 0), "-*_") && pattern_find(&rule, str_trim(line), NULL);
}
