/* The form `Superseded by X`, with no colon, as a line of its own below the title. */
#include "forms/builder.h"

#include "status/naming.h"

static size_t read_sentence(BodyReader *reader, size_t at, size_t limit) {
    const Markdown *markdown = reader->markdown;
    const Line *line = markdown_line(markdown, at);
    Labelled split;
    if (line->kind != LINE_TEXT || line->aside || line->depth > (line->opens_item ? 1 : 0) ||
        split_known_label(reader, at, &split))
        return at;
    Str text = without_emoji(markdown_content(markdown, at));
    Key key = split_any_supersession(reader->settings, text, &split);
    if (key == KEY_OTHER ||
        !(line->opens_block || (reader->run_end == at && !is_lower(str_at(split.label, 0)))))
        return at;
    Str next = at + 1 < limit && continues_a_value(reader, at + 1)
                   ? markdown_content(markdown, at + 1)
                   : (Str){0};
    if (split.value.len < text.len && !opens_with_reference(split.value.len ? split.value : next))
        return at;

    Builder builder = builder_start(reader, &form_sentence, at, split.label);
    builder.statement.key = key;
    size_t end = builder_add_wrapped(&builder, split.value, at);
    builder.layout.has_more |=
        continues_a_value(reader, end) || line->quoted ||
        (end < limit && markdown_line(markdown, end)->depth > line->depth && line->depth);
    builder_mind_neighbours(&builder, end);
    builder_finish(&builder, end);
    return end;
}

const Form form_sentence = {
    .read_lines = read_sentence, .obstacle = form_obstacle, .render = form_render};
