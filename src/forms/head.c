#include "forms/head.h"

#include "base/lines.h"
#include "base/utf8.h"

static bool is_line_markup(char c) {
    return c == ' ' || c == '#' || c == '*' || c == '-' || c == '|' || c == '_' || c == '+' ||
           c == '.' || is_digit(c) || c == '\t' || c == NO_BREAK_SPACE.data[0] ||
           c == NO_BREAK_SPACE.data[1];
}

/* It errs towards yes. */
static bool may_hold_a_label(const Settings *settings, Str line) {
    Str text = str_from(line, str_skip(line, 0, is_line_markup));
    size_t length = 0;
    Key key = text.len ? settings_label_at(settings, text, &length) : KEY_OTHER;
    if (key == KEY_SCOPE || key_is_supersession(key))
        return true;
    return key_is_label(key) && !is_alnum(str_at(text, str_skip(text, length, is_blank)));
}

/* Statements use link definitions, and whether a rule frames them depends on the other rules. */
static bool may_bear_on_a_statement(Str line) {
    char first = str_at(line, str_skip(line, 0, is_blank));
    if (first == '[')
        return str_contains(line, STR("]:"));
    return (first == '-' || first == '*' || first == '_') && markdown_looks_like_rule(line);
}

static bool looks_like_a_heading(Str line) {
    size_t marks = str_skip_set(line, 0, "#");
    return marks >= 1 && marks <= STR("######").len && str_at(line, marks) == ' ' &&
           str_trim_set(line, "# \t\r").len;
}

/* NOT_FOUND if there is nothing to parse. */
static size_t propose_end(Str text, size_t body_start, const Settings *settings, size_t reach) {
    Str rest = str_from(text, body_start);
    size_t end = 0;
    bool wanted = false;
    bool open = false;
    while (rest.len) {
        bool within_reach = text.len - rest.len < reach;
        Str line = str_cut(&rest, '\n');
        if (line.len == 0)
            continue;
        if (within_reach || may_hold_a_label(settings, line)) {
            wanted = open = true;
        } else if (may_bear_on_a_statement(line)) {
            open = true;
        } else if (open && looks_like_a_heading(line)) {
            open = false;
            end = text.len - rest.len;
        }
    }
    return !wanted ? NOT_FOUND : open ? text.len : end;
}

size_t head_read(Arena *arena, Str text, size_t body_start, const Settings *settings, size_t reach,
                 Markdown *head) {
    size_t end = propose_end(text, body_start, settings, reach);
    if (end == NOT_FOUND)
        return line_next(text, body_start);
    *head = markdown_read(arena, text, (Span){body_start, end});
    if (end == text.len || markdown_is_heading(head, head->lines.count - 1))
        return end;
    *head = markdown_read(arena, text, (Span){body_start, text.len});
    return text.len;
}
