/* The form `## Status`, with the value below it, of Nygard and adr-tools; or `## Status: accepted`.
 */
#include "forms/builder.h"
#include "words/decoration.h"

static bool split_heading(const BodyReader *reader, size_t heading, Labelled *split) {
    Str content = markdown_content(reader->markdown, heading);
    Str name = label_trim(without_decoration(markdown_heading_name(reader->markdown, heading)));
    *split = (Labelled){.label = name, .value = str_from(content, str_find(content, STR("<!--")))};
    if (key_names_section(settings_label(reader->settings, name)))
        return true;
    return !markdown_is_underlined(reader->markdown, heading) &&
           label_split(without_emoji(content), split) && split->has_colon &&
           key_names_section(settings_label(reader->settings, split->label));
}

/* Only the first section of a name counts. If there is another, the first stays in the body,
 * or the next run would take the other for the record's own. */
static bool pin_namesake(BodyReader *reader, Str label) {
    EACH (Statement, statement, *reader->statements) {
        if (statement->form != &form_section || !str_equal_fold(statement->label, label))
            continue;
        Layout pinned = *statement->layout;
        pinned.pinned = true;
        if (!statement->layout->pinned)
            statement->layout = arena_copy(reader->arena, &pinned, sizeof pinned);
        return true;
    }
    return false;
}

static void read_section(BodyReader *reader, size_t heading) {
    const Markdown *markdown = reader->markdown;
    Labelled split;
    if (!split_heading(reader, heading, &split) || pin_namesake(reader, split.label))
        return;
    size_t first = heading + 1;
    if (markdown_is_underlined(markdown, heading)) {
        if (first == markdown->lines.count || markdown_line(markdown, first)->kind != LINE_MARKUP)
            return; /* only the first line of a longer heading */
        first++;
    }
    size_t end = markdown_next_heading(markdown, first);
    Builder builder = builder_start(reader, &form_section, heading, split.label);
    builder.layout.tentative = split.has_colon;
    /* Without it, the sections' numbers would have a gap. */
    builder.layout.pinned =
        is_digit(str_at(str_trim_set(markdown_content(markdown, heading), "*_"), 0));
    builder_add_value(&builder, split.value);
    builder.layout.has_more |= end < markdown_section_end(markdown, heading);
    /* With `---` right under it, the value itself has become the next heading. */
    builder.layout.has_more |=
        end == first && end < markdown->lines.count && markdown_is_underlined(markdown, end);
    if (end > first && markdown_line(markdown, end - 1)->kind == LINE_RULE)
        end--;
    builder_add_lines(&builder, first, end);
    builder_mind_neighbours(&builder, end);
    builder_finish(&builder, end);
}

const Form form_section = {.read_section = read_section,
                           .obstacle = form_obstacle,
                           .render = form_render,
                           .has_anchor = true};
