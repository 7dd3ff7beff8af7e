/* The form `> **Status:** accepted`. */
#include "forms/builder.h"

static bool is_in_quote(const Markdown *markdown, size_t line, size_t limit) {
    return line < limit && !markdown_line(markdown, line)->aside &&
           (markdown_line(markdown, line)->quoted ||
            str_is(str_trim(markdown_source(markdown, line)), ">"));
}

static bool is_field(const BodyReader *reader, size_t at, Labelled *split) {
    const Line *line = markdown_line(reader->markdown, at);
    return line->kind == LINE_TEXT && line->depth == (line->opens_item ? 1 : 0) &&
           split_known_label(reader, at, split) && split->has_colon &&
           (split->is_bold || line->opens_block || !is_lower(str_at(split->label, 0)));
}

/* The `>` below a field goes with it. */
static size_t read_field(BodyReader *reader, const Frame *frame, size_t at, Labelled split,
                         size_t limit) {
    const Markdown *markdown = reader->markdown;
    Builder builder = builder_start(reader, &form_quote, at, split.label);
    builder.layout.frame = frame;
    size_t end = builder_add_wrapped(&builder, split.value, at);
    Labelled next;
    bool goes_on = end < limit && markdown_line(markdown, end)->kind != LINE_MARKUP;
    builder.layout.has_more |=
        continues_a_value(reader, end) ||
        (goes_on && markdown_line(markdown, end)->depth > markdown_line(markdown, at)->depth);
    while (end < limit && markdown_line(markdown, end)->kind == LINE_MARKUP)
        end++;
    builder.layout.has_more |= builder.items.count == 0 && end < limit &&
                               !label_split(markdown_content(markdown, end), &next);
    builder_finish(&builder, end);
    return end;
}

static size_t read_quote(BodyReader *reader, size_t first, size_t limit) {
    const Markdown *markdown = reader->markdown;
    if (!is_in_quote(markdown, first, limit))
        return first;
    size_t end = first + 1;
    while (is_in_quote(markdown, end, limit) && markdown_is_adjacent(markdown, end))
        end++;
    Frame *frame = NEW(reader->arena, Frame);
    *frame = (Frame){markdown_span(markdown, first, end), reader->frame};
    for (size_t at = first, next = 0; at < end; at = next) {
        Labelled split;
        next = form_shared_line.read_lines(reader, at, end);
        next = next > at ? next : form_sentence.read_lines(reader, at, end);
        frame->holds_more |= next > at;
        if (next == at && is_field(reader, at, &split))
            next = read_field(reader, frame, at, split, end);
        frame->holds_more |= next == at && markdown_line(markdown, at)->kind != LINE_MARKUP;
        next += next == at;
    }
    return end;
}

const Form form_quote = {.read_lines = read_quote,
                         .obstacle = form_obstacle,
                         .render = form_render,
                         .takes_siblings = true};
