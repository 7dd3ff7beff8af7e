/* Finds the statements in a record's body, in every form. */
#include "forms/builder.h"
#include "forms/document.h"
#include "status/supersession.h"
#include "words/decoration.h"
#include "words/lexicon.h"

enum { LONGEST_LABEL = 96 };

static bool is_line_markup(char c) {
    return !is_letter(c) && (is_digit(c) || is_one_of(c, " #*-|_+.>)\t\r`[{:"));
}

bool body_may_open_field(const Settings *settings, Str text) {
    return settings->labels.count || lexicon_may_open_field(text);
}

static bool opens_with_label(const Settings *settings, Str text) {
    text = str_from(text, str_skip(text, 0, is_line_markup));
    for (size_t before = SIZE_MAX;
         text.len < before && (!is_ascii(str_at(text, 0)) || str_at(text, 0) == '<');) {
        before = text.len;
        text = without_leading_decoration(label_after_tags(text));
        text = str_from(text, str_skip(text, 0, is_line_markup));
    }
    if (!body_may_open_field(settings, text))
        return false;
    size_t length = 0;
    /* Emphasis sets a verb apart as a label, and may close after a space of any width. */
    if (lexicon_find(TERM_LABEL, text, &length) &&
        !is_alnum(str_at(text, str_skip(text, length, is_blank))))
        return true;
    Key key = settings_label_at(settings, text, &length);
    if (key == KEY_SCOPE || key_is_verb(key) || partial_supersession(text))
        return true;
    return key_is_label(key) && !is_alnum(str_at(text, str_skip(text, length, is_blank)));
}

/* In a table's row, or after another field on its line: `|`, `**`, or a dot's last byte. */
static bool has_later_label(const Settings *settings, Str line) {
    size_t colon = str_find_char(line, ':');
    if ((colon == NOT_FOUND || str_at(line, colon + 1) == '/') &&
        str_find_char(line, '|') == NOT_FOUND)
        return false;
    for (size_t at = 1; at < line.len; at++) {
        char c = line.data[at];
        bool ends_a_mark =
            c == '|' || (c == '*' && line.data[at - 1] == '*') || c == '\xB7' || c == '\xA2';
        if (ends_a_mark && opens_with_label(settings, str_slice(line, at + 1, at + LONGEST_LABEL)))
            return true;
    }
    return false;
}

bool body_has_labels(Str text, const Settings *settings) {
    while (text.len) {
        Str line = str_cut(&text, '\n');
        if (line.len && (opens_with_label(settings, line) || has_later_label(settings, line)))
            return true;
    }
    return false;
}

static bool is_known_section(const Markdown *markdown, size_t heading, const Settings *settings) {
    Str name = without_decoration(markdown_heading_name(markdown, heading));
    return (key_names_section(settings_label(settings, name)) && !label_is_doubtful(name)) ||
           lexicon_get(TERM_HEADING, name);
}

size_t body_title(const Markdown *markdown, const Settings *settings) {
    size_t first = markdown_next_heading(markdown, 0);
    return first == markdown->lines.count || is_known_section(markdown, first, settings) ? NOT_FOUND
                                                                                         : first;
}

static bool split_heading(const Body *body, size_t heading, Labelled *split) {
    Str content = markdown_content(body->markdown, heading);
    Str name = label_trim(without_decoration(markdown_heading_name(body->markdown, heading)));
    *split = (Labelled){.label = name, .value = str_from(content, str_find(content, STR("<!--")))};
    if (key_names_section(settings_label(body->settings, name)))
        return true;
    return !markdown_is_underlined(body->markdown, heading) &&
           split_known_label(body, heading, split) && (split->has_colon || split->value.len) &&
           key_names_section(settings_label(body->settings, split->label));
}

/* Only the first section of a name counts. If there is another, the first stays in the body,
 * or the next run would take the other for the record's own. */
static bool pin_namesake(Body *body, Str label) {
    EACH (const Statement, statement, *body->statements)
        if (statement->form == &form_section && str_equal_fold(statement->label, label))
            return statement->layout->pinned = true;
    return false;
}

static void read_section(Body *body, size_t heading) {
    const Markdown *markdown = body->markdown;
    Labelled split;
    if (!split_heading(body, heading, &split) || pin_namesake(body, split.label))
        return;
    size_t first = heading + 1;
    if (markdown_is_underlined(markdown, heading)) {
        if (first == markdown->lines.count || markdown_line(markdown, first)->kind != LINE_MARKUP)
            return; /* only the first line of a longer heading */
        first++;
    }
    size_t end = markdown_next_heading(markdown, first);
    Builder builder = builder_start(body, &form_section, heading, split.label);
    builder.layout->tentative =
        split.has_colon || (split.value.len && !str_starts(split.value, STR("<!--")));
    /* Without it, the sections' numbers would have a gap. */
    builder.layout->pinned =
        is_digit(str_at(str_trim_set(markdown_content(markdown, heading), "*_"), 0));
    builder_add_value(&builder, split.value);
    builder.layout->has_more |= end < markdown_section_end(markdown, heading);
    /* With `---` right under it, the value itself has become the next heading. */
    builder.layout->has_more |=
        end == first && end < markdown->lines.count && markdown_is_underlined(markdown, end);
    if (end > first && markdown_line(markdown, end - 1)->kind == LINE_RULE)
        end--;
    builder_add_lines(&builder, first, end);
    builder_finish(&builder, end);
}

bool body_is_links_heading(const Markdown *markdown, size_t heading, const Settings *settings) {
    size_t length = 0;
    Str name = without_emoji(markdown_heading_name(markdown, heading));
    return settings_label_at(settings, name, &length) == KEY_LINKS && length == name.len;
}

static void read_links(Body *body, size_t heading) {
    const Markdown *markdown = body->markdown;
    if (!body_is_links_heading(markdown, heading, body->settings))
        return;
    size_t end = markdown_next_heading(markdown, heading + 1);
    for (size_t at = heading + 1; at < end; at++) {
        const Line *line = markdown_line(markdown, at);
        Labelled split;
        Key key =
            markdown_is_text(markdown, at) && line->depth <= 1 && line->opens_block
                ? split_any_supersession(body->settings, markdown_content(markdown, at), &split)
                : KEY_OTHER;
        if (key == KEY_OTHER)
            continue;
        Builder builder = builder_start(body, &form_links, at, split.label);
        builder.statement.key = key;
        builder.layout->pinned = true;
        size_t next = builder_add_wrapped(&builder, split.value, at);
        size_t nested = next;
        while (nested < end && markdown_line(markdown, nested)->depth > 1)
            nested++;
        builder_finish(&builder, builder_add_lines(&builder, next, nested));
    }
}

static bool has_status(const Body *body, size_t first) {
    for (size_t i = first; i < body->statements->count; i++)
        if (body->statements->items[i].layout && body->statements->items[i].key == KEY_STATUS)
            return true;
    return false;
}

/* Whether the line would go with the statements from the `first` on. */
static bool is_taken(const Body *body, size_t first, size_t line) {
    size_t offset = markdown_line(body->markdown, line)->span.start;
    for (size_t i = first; i < body->statements->count; i++) {
        const Layout *layout = body->statements->items[i].layout;
        if (span_holds(layout->lines, offset) ||
            (!layout->frame->holds_more && span_holds(layout->frame->lines, offset)))
            return true;
    }
    return false;
}

/* It directly follows the title, and names no part of the record, no option and no field. */
static bool may_be_subtitle(const Body *body, size_t heading, Str name) {
    const Term *part = lexicon_get(TERM_HEADING, name);
    return heading == body->first_heading + 1 && (!part || part->meaning == PART_OTHER) &&
           !LISTED_LENGTH(name, ANY_LANGUAGE, option) && !IS_LISTED(name, option_headings) &&
           !opens_with_label(body->settings, name);
}

/* Fields of any form under a first heading such as `## Metadata`. Under a subtitle or `## Overview`
 * they could be a ticket's, so they count only together, for want of a status above, and never
 * leave. */
static void read_metadata(Body *body, size_t heading) {
    const Markdown *markdown = body->markdown;
    Str name = without_emoji(markdown_heading_name(markdown, heading));
    bool is_overview = !IS_LISTED(name, metadata_headings);
    size_t top = heading + 1 + markdown_is_underlined(markdown, heading);
    size_t end = markdown_next_heading(markdown, top);
    if (top >= end ||
        (is_overview && (!may_be_subtitle(body, heading, name) || has_status(body, 0))))
        return;
    Frame *frame = body_frame(body, heading, top);
    frame->holds_more = end < markdown_section_end(markdown, heading);
    frame->must_stay = is_digit(str_at(markdown_content(markdown, heading), 0));
    StatementList *statements = body->statements;
    size_t first = statements->count;
    body->frame = frame;
    body_read_lines(body, top, end);
    body->frame = NULL;
    if (is_overview && (statements->count < first + 2 || !has_status(body, first)))
        statements->count = first;
    for (size_t i = first; is_overview && i < statements->count; i++) {
        statements->items[i].layout->pinned = true;
        statements->items[i].layout->tentative |= statements->items[i].key == KEY_STATUS;
    }
    for (size_t line = top; line < end; line++)
        frame->holds_more |=
            markdown_line(markdown, line)->kind != LINE_RULE && !is_taken(body, first, line);
}

/* A second `# Title`, or a line of code or of a table that happens to start with `#`. */
static bool is_stray_title(const Body *body, size_t heading) {
    const Markdown *markdown = body->markdown;
    Labelled split;
    return heading < markdown->lines.count && markdown_line(markdown, heading)->level == 1 &&
           !is_known_section(markdown, heading, body->settings) &&
           !(split_heading(body, heading, &split) && split.has_colon);
}

bool body_read(Arena *arena, Arena *scratch, const Markdown *markdown, const Settings *settings,
               StatementList *statements) {
    Body body = {arena,    scratch,    markdown,
                 settings, statements, markdown_next_heading(markdown, 0)};
    size_t title = body_title(markdown, settings);
    size_t at = markdown_next_heading(markdown, title == NOT_FOUND ? 0 : title + 1);
    /* With text between the two, the second is a section. */
    if (title != NOT_FOUND && at == title + 1 && is_stray_title(&body, at))
        at = markdown_next_heading(markdown, at + 1);
    size_t keys = statements->count;
    body_read_lines(&body, 0, body.first_heading);
    body_read_lines(&body, body.first_heading, at);
    if (at < markdown->lines.count)
        read_metadata(&body, at);
    for (uint8_t main_level = UINT8_MAX; at < markdown->lines.count;
         at = markdown_next_heading(markdown, at + 1)) {
        if (markdown_line(markdown, at)->level > main_level)
            continue; /* An amendment's `### Status` is not the record's. */
        if (!is_stray_title(&body, at))
            main_level = markdown_line(markdown, at)->level;
        read_links(&body, at);
        read_section(&body, at);
    }
    if (statements->count - keys <= MAX_STATEMENTS)
        return true;
    statements->count = keys;
    return false;
}
