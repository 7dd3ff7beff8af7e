/* The form `* Supersedes X` under `## Links`, of MADR 2 and log4brains. */
#include "forms/builder.h"

static void read_links(BodyReader *reader, size_t heading) {
    const Markdown *markdown = reader->markdown;
    if (!str_among(markdown_heading_name(markdown, heading), "links"))
        return;
    size_t end = markdown_next_heading(markdown, heading + 1);
    for (size_t at = heading + 1; at < end; at++) {
        Labelled split;
        if (!markdown_is_text(markdown, at) || markdown_line(markdown, at)->depth > 1 ||
            !markdown_line(markdown, at)->opens_block ||
            !split_supersession(reader->settings, markdown_content(markdown, at), &split))
            continue;
        Builder builder = builder_start(reader, &form_links, at, split.label);
        builder.layout.pinned = true;
        builder_finish(&builder, builder_add_wrapped(&builder, split.value, at));
    }
}

const Form form_links = {.read_section = read_links,
                         .obstacle = form_obstacle,
                         .render = form_render,
                         .is_navigation = true};
