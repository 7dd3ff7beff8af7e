/* The form `* Status: accepted`, of MADR 2 and log4brains. */
#include "forms/builder.h"

/* The end of what is nested in a bullet, looking from the line `from` on. */
static size_t end_of_bullet(const Markdown *markdown, size_t from, size_t limit) {
    for (; from < limit; from++) {
        const Line *line = markdown_line(markdown, from);
        bool is_nested = line->kind == LINE_MARKUP || line->kind == LINE_RULE ||
                         line->depth > (line->opens_item ? 1 : 0);
        if (!is_nested || !is_blank(markdown->text.data[line->span.start]))
            break;
    }
    return from;
}

/* Unindented lines that continue a bullet are a paragraph without it, and `---` would underline
 * that. */
static bool shields_lazy_lines(const Markdown *markdown, size_t from) {
    size_t end = from;
    while (markdown_is_text(markdown, end) && !markdown_line(markdown, end)->opens_block)
        end++;
    return end > from && markdown_is_adjacent(markdown, end) &&
           (markdown_line(markdown, end)->kind == LINE_MARKUP ||
            markdown_line(markdown, end)->kind == LINE_RULE);
}

/* Only another field, a rule or a heading shows that a bare label has no value. */
static bool may_be_its_value(const Markdown *markdown, size_t line, size_t limit) {
    Labelled split;
    return line < limit && markdown_line(markdown, line)->kind != LINE_RULE &&
           !(label_split(markdown_content(markdown, line), &split) && split.has_colon &&
             markdown_is_text(markdown, line));
}

static size_t read_bullet(BodyReader *reader, size_t at, size_t limit) {
    const Markdown *markdown = reader->markdown;
    const Line *line = markdown_line(markdown, at);
    Labelled split;
    if (!markdown_is_text(markdown, at) || !line->opens_item || line->depth != 1 ||
        is_digit(str_at(str_trim(markdown_source(markdown, at)), 0)) ||
        !split_known_label(reader, at, &split))
        return at;
    Builder builder = builder_start(reader, &form_list, at, split.label);
    builder.layout.tentative = !split.has_colon;
    size_t end = builder_add_wrapped(&builder, split.value, at);
    end = builder_add_lines(&builder, end, end_of_bullet(markdown, end, limit));
    builder.layout.has_more |= continues_a_value(reader, end) ||
                               (builder.items.count == 0 && may_be_its_value(markdown, end, limit));
    builder.layout.pinned |= shields_lazy_lines(markdown, end);
    builder_mind_neighbours(&builder, end);
    builder_finish(&builder, end);
    return end;
}

const Form form_list = {.read_lines = read_bullet,
                        .obstacle = form_obstacle,
                        .render = form_render,
                        .takes_siblings = true};
