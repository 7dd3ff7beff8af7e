/* Fields of any form under a first heading such as `## Metadata`. */
#include "forms/builder.h"

#include "status/status.h"
#include "words/lexicon.h"

/* A migration copies the status into frontmatter, and a repair may retire the record there. */
static bool may_stem_from(StatusText key, StatusText in_body) {
    return key.value == STATUS_SUPERSEDED || status_agrees(key, in_body);
}

/* Under a heading such as `Overview`, `Status:` may be an option's or a ticket's. */
static bool is_the_records_own(const BodyReader *reader, size_t first) {
    StatusText key = {0};
    bool has_key = false;
    bool has_status = false;
    for (size_t i = 0; i < reader->statements->count; i++) {
        const Statement *statement = &reader->statements->items[i];
        if (statement->key != KEY_STATUS)
            continue;
        StatusText status = status_read(statement_text(statement), reader->settings);
        if (statement_is_key(statement)) {
            key = status;
            has_key = true;
        } else if (i < first) {
            return false;
        } else {
            has_status |= !status.fault && (!has_key || may_stem_from(key, status));
        }
    }
    return has_status && reader->statements->count >= first + 2;
}

/* They are read only because they stand together, so none can leave. */
static void pin_from(BodyReader *reader, size_t first) {
    for (size_t i = first; i < reader->statements->count; i++) {
        Layout pinned = *reader->statements->items[i].layout;
        pinned.pinned = true;
        reader->statements->items[i].layout = arena_copy(reader->arena, &pinned, sizeof pinned);
    }
}

static void read_metadata(BodyReader *reader, size_t heading) {
    const Markdown *markdown = reader->markdown;
    Str name = without_emoji(markdown_heading_name(markdown, heading));
    bool is_generic = IS_LISTED(name, metadata_headings);
    if (heading != reader->first_section || !(is_generic || IS_LISTED(name, overviews)))
        return;
    size_t top = heading + 1 + markdown_is_underlined(markdown, heading);
    size_t end = markdown_next_heading(markdown, top);
    if (top >= end)
        return;
    Frame *frame = NEW(reader->arena, Frame);
    *frame = (Frame){markdown_span(markdown, heading, top),
                     .holds_more = end < markdown_section_end(markdown, heading),
                     .must_stay = is_digit(str_at(markdown_content(markdown, heading), 0))};
    size_t first = reader->statements->count;
    reader->frame = frame;
    body_read_lines(reader, top, end);
    reader->frame = NULL;
    if (!is_generic && !is_the_records_own(reader, first))
        reader->statements->count = first;
    if (!is_generic)
        pin_from(reader, first);
    for (size_t line = top; line < end; line++)
        frame->holds_more |= markdown_line(markdown, line)->kind != LINE_RULE &&
                             !builder_has_taken(reader, first, line);
}

/* Its statements are those of the forms that it frames. */
const Form form_metadata = {.read_section = read_metadata};
