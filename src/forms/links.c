/* The form `* Supersedes X` under `## Links`, of MADR 2 and log4brains. */
#include "forms/addition.h"
#include "forms/builder.h"

#include "base/lines.h"

static bool is_links_heading(const Markdown *markdown, size_t heading, const Settings *settings) {
    size_t length = 0;
    Str name = without_emoji(markdown_heading_name(markdown, heading));
    return settings_label_at(settings, name, &length) == KEY_LINKS && length == name.len;
}

static void read_links(BodyReader *reader, size_t heading) {
    const Markdown *markdown = reader->markdown;
    if (!is_links_heading(markdown, heading, reader->settings))
        return;
    size_t end = markdown_next_heading(markdown, heading + 1);
    for (size_t at = heading + 1; at < end; at++) {
        const Line *line = markdown_line(markdown, at);
        Labelled split;
        Key key =
            markdown_is_text(markdown, at) && line->depth <= 1 && line->opens_block
                ? split_any_supersession(reader->settings, markdown_content(markdown, at), &split)
                : KEY_OTHER;
        if (key == KEY_OTHER)
            continue;
        Builder builder = builder_start(reader, &form_links, at, split.label);
        builder.statement.key = key;
        builder.layout.pinned = true;
        size_t next = builder_add_wrapped(&builder, split.value, at);
        size_t nested = next;
        while (nested < end && markdown_line(markdown, nested)->depth > 1)
            nested++;
        builder_finish(&builder, builder_add_lines(&builder, next, nested));
    }
}

static const char *obstacle(const Document *document, const Edit *edit) {
    return edit->kind == EDIT_ADD_LINK ? NULL : form_obstacle(document, edit);
}

/* That of the first bullet among the lines [from, to); else empty. */
static Str bullet_in(const Markdown *markdown, size_t from, size_t to) {
    for (; from < to; from++) {
        Str source = markdown_source(markdown, from);
        if (markdown_is_text(markdown, from) && markdown_line(markdown, from)->opens_item &&
            is_one_of(str_at(str_trim(source), 0), "-*+"))
            return str_slice(source, 0, span_of(source, markdown_content(markdown, from)).start);
    }
    return (Str){0};
}

/* What is indented under a bullet, such as code, belongs to it. */
static bool is_in_list(const Markdown *markdown, size_t line) {
    const Line *own = markdown_line(markdown, line);
    if (own->kind == LINE_TEXT)
        return own->depth > 0;
    while (line && is_blank(str_at(markdown_source(markdown, line), 0)) &&
           markdown_line(markdown, line)->depth == 0)
        line--;
    return markdown_line(markdown, line)->depth > 0 &&
           is_blank(str_at(markdown->text, own->span.start));
}

/* After the section's last bullet, or in a new section at the end of the file. */
static void add_link(Rendering *rendering, const Edit *edit) {
    static const Settings built_in;
    Splicer *splicer = &rendering->splicer;
    Arena *arena = splicer->arena;
    Str text = splicer->text;
    Str eol = lines_break_of(text);
    const Markdown *body = document_body(rendering->document);
    size_t heading = markdown_next_heading(body, 0);
    while (heading < body->lines.count && !is_links_heading(body, heading, &built_in))
        heading = markdown_next_heading(body, heading + 1);
    size_t end = markdown_next_heading(body, heading + 1 < body->lines.count ? heading + 1
                                                                             : body->lines.count);
    size_t last = end - 1;
    Str bullet = heading < end ? bullet_in(body, heading, end) : (Str){0};
    while (bullet.len && !is_in_list(body, last))
        last--;

    Str opening = {0};
    if (bullet.len == 0 && !addition_follows_another(rendering, edit))
        opening = heading < end ? eol : CONCAT(arena, eol, STR("## Links"), eol, eol);
    bullet = bullet.len ? bullet : bullet_in(body, 0, body->lines.count);
    splicer_insert(splicer, markdown_line(body, last)->span.end,
                   CONCAT(arena, eol, opening, bullet.len ? bullet : STR("- "), edit->text));
}

static void render(Rendering *rendering, const Edit *edit) {
    (edit->kind == EDIT_ADD_LINK ? add_link : form_render)(rendering, edit);
}

const Form form_links = {
    .read_section = read_links, .obstacle = obstacle, .render = render, .is_navigation = true};
