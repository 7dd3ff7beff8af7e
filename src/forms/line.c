/* The form `**Status:** accepted`, bold or plain. */
#include "forms/builder.h"

static bool is_labelled(const Markdown *markdown, size_t line) {
    Labelled split;
    return label_split(markdown_content(markdown, line), &split);
}

/* After a bare label, the value may be the list or paragraph below it. */
static size_t read_value_below(Builder *builder, Labelled own, size_t from, size_t limit) {
    const Markdown *markdown = builder->reader->markdown;
    Labelled next;
    if (from >= limit || markdown_line(markdown, from)->kind == LINE_RULE ||
        (markdown_is_text(markdown, from) && split_known_label(builder->reader, from, &next)))
        return from;
    bool is_bullet = markdown_is_text(markdown, from) && markdown_line(markdown, from)->opens_item;
    if (!is_bullet && markdown_is_text(markdown, from) &&
        label_split(markdown_content(markdown, from), &next) && next.has_colon) {
        /* `Ines: lead` may be the value, or the next field; two bold labels are two fields. */
        builder->layout.has_more |= !own.is_bold || !next.is_bold;
        return from;
    }
    size_t end = from + 1;
    while (end < limit &&
           (markdown_is_adjacent(markdown, end) || markdown_line(markdown, end)->depth) &&
           !(markdown_line(markdown, end)->depth <= 1 &&
             split_known_label(builder->reader, end, &next)))
        end++;
    builder->layout.tentative = !is_bullet;
    return builder_add_lines(builder, from, end);
}

static size_t read_line(BodyReader *reader, size_t at, size_t limit) {
    const Markdown *markdown = reader->markdown;
    const Line *line = markdown_line(markdown, at);
    char first = str_at(markdown_source(markdown, at), 0);
    Labelled split;
    if (!markdown_is_text(markdown, at) || line->opens_item || (line->depth && is_blank(first)) ||
        !split_known_label(reader, at, &split))
        return at;
    if (!line->opens_block && is_lower(first) && !is_labelled(markdown, at - 1))
        return at; /* a sentence that happens to wrap before "date:" */
    Builder builder = builder_start(reader, &form_line, at, split.label);
    builder.layout.tentative = !split.has_colon;
    size_t end = builder_add_wrapped(&builder, split.value, at);
    if (builder.items.count == 0)
        end = read_value_below(&builder, split, end, limit);
    builder.layout.has_more |= continues_a_value(reader, end);
    builder_mind_neighbours(&builder, end);
    builder_finish(&builder, end);
    return end;
}

const Form form_line = {.read_lines = read_line,
                        .obstacle = form_obstacle,
                        .render = form_render,
                        .takes_siblings = true};
