/* The form `**Status:** accepted | **Date:** 2024-03-05`: several fields on one line. */
#include "forms/builder.h"

#include "base/pattern.h"

enum { LONGEST_LINE = 1024 };

typedef VEC(Labelled) Fields;

/* Where the next field starts, and where the value before it ends. A plain label needs a mark
 * before it, or it could be a part of the value. */
static bool find_next(Str text, Str *value, Str *next) {
    static Pattern joint = {
        .source = "(?:\\s*(?:[,;]|(?&divider)|(?&long_dash)|\\s-\\s|&nbsp;|<br\\s*/?>))*\\s*"
                  "((?:(?<=[\\s>;|])\\*\\*[^*:]{1,40}(?::\\*\\*|\\*\\*\\s?:)).*)"
                  "|\\s+(?&divider)\\s+(\\pL[\\pL -]{0,39}:\\s.*)"};
    Match match;
    if (!pattern_find(&joint, text, &match))
        return false;
    *value = str_slice(text, 0, span_of(text, match.group[0]).start);
    *next = match.group[1].len ? match.group[1] : match.group[2];
    return true;
}

static Fields split_fields(Arena *scratch, Str text) {
    Fields fields = {0};
    Labelled field;
    for (bool more = true; more && label_split(text, &field) && field.has_colon;) {
        more = find_next(field.value, &field.value, &text);
        PUSH(scratch, &fields, field);
        if (!more)
            return fields;
    }
    return (Fields){0};
}

static size_t read_shared_line(BodyReader *reader, size_t at, size_t limit) {
    (void)limit;
    const Markdown *markdown = reader->markdown;
    const Line *line = markdown_line(markdown, at);
    Str text = markdown_source(markdown, at);
    size_t colon = str_find_char(text, ':');
    if (line->kind != LINE_TEXT || line->aside || line->depth > (line->opens_item ? 1 : 0) ||
        text.len > LONGEST_LINE || colon == NOT_FOUND || colon == str_find_last(text, ':'))
        return at;
    Fields fields = split_fields(reader->scratch, markdown_content(markdown, at));
    size_t known = 0;
    EACH (const Labelled, field, fields) {
        size_t label = span_of(markdown->text, field->label).start;
        if (markdown_in_code(markdown, label) || markdown_in_comment(markdown, label))
            return at;
        known += settings_label(reader->settings, field->label) != KEY_OTHER;
    }
    if (fields.count < 2 || known == 0)
        return at;

    Frame *frame = NEW(reader->arena, Frame);
    *frame = (Frame){markdown_span(markdown, at, at + 1), reader->frame,
                     .holds_more = known < fields.count || continues_a_value(reader, at + 1)};
    EACH (const Labelled, field, fields)
        builder_add_sharer(reader, &form_shared_line, frame, *field, (Span){at, at + 1});
    return at + 1;
}

const Form form_shared_line = {
    .read_lines = read_shared_line, .obstacle = form_obstacle, .render = form_render};
