#include "forms/head.h"

#include <limits.h>

#include "base/lines.h"
#include "base/utf8.h"
#include "markdown/label.h"
#include "status/partial.h"
#include "words/decoration.h"
#include "words/lexicon.h"

enum { LONGEST_LABEL = 96 };

static bool is_line_markup(char c) {
    static const bool MARKUP[UCHAR_MAX + 1] = {
        [' '] = true,  ['#'] = true,  ['*'] = true, ['-'] = true, ['|'] = true,
        ['_'] = true,  ['+'] = true,  ['.'] = true, ['>'] = true, [')'] = true,
        ['\t'] = true, ['\r'] = true, ['`'] = true, ['['] = true, ['{'] = true};
    return MARKUP[(unsigned char)c] || is_digit(c);
}

/* It errs towards yes. */
static bool opens_with_label(const Settings *settings, Str text) {
    text = str_from(text, str_skip(text, 0, is_line_markup));
    for (size_t before = SIZE_MAX;
         text.len < before &&
         (!is_ascii(str_at(text, 0)) || str_at(text, 0) == ':' || str_at(text, 0) == '<');) {
        before = text.len;
        text = without_leading_decoration(label_after_tags(label_trim(text)));
        text = str_from(text, str_at(text, 0) == ':');
        text = str_from(text, str_skip(text, 0, is_line_markup));
    }
    if (!lexicon_may_start_label(text) && settings->labels.count == 0 &&
        to_lower(str_at(text, 0)) != 'p' /* "partly" */)
        return false;
    size_t length = 0;
    Key key = text.len ? settings_label_at(settings, text, &length) : KEY_OTHER;
    if (key == KEY_SCOPE || key_is_supersession(key) || partial_supersession(text))
        return true;
    return key_is_label(key) && !is_alnum(str_at(text, str_skip(text, length, is_blank)));
}

/* Most lines are prose, which this tells from their first letters. */
static inline bool is_plain_prose(const Settings *settings, Str line) {
    Str text = str_from(line, str_skip(line, 0, is_line_markup));
    return is_letter(str_at(text, 0)) && to_lower(text.data[0]) != 'p' &&
           settings->labels.count == 0 && !lexicon_may_start_label(text);
}

/* In a table's row, or after another field on its line. */
static bool has_later_label(const Settings *settings, Str line) {
    for (size_t at = 1; at < line.len; at++) {
        char c = line.data[at];
        bool ends_a_mark =
            c == '|' || (c == '*' && line.data[at - 1] == '*') || c == '\xB7' || c == '\xA2';
        if (ends_a_mark && opens_with_label(settings, str_slice(line, at + 1, at + LONGEST_LABEL)))
            return true;
    }
    return false;
}

/* The next of these characters in the text, so that most lines need no look at all. */
typedef struct {
    char mark;
    size_t at;
} Lookahead;

static bool line_has(Lookahead *next, Str text, Span line) {
    if (next->at < line.start) {
        size_t found = str_find_char(str_from(text, line.start), next->mark);
        next->at = found == NOT_FOUND ? NOT_FOUND : line.start + found;
    }
    return next->at < line.end;
}

/* Statements use link definitions, and whether a rule frames them depends on the other rules. */
static bool may_bear_on_a_statement(Str line) {
    size_t at = str_skip(line, 0, is_blank);
    char first = str_at(line, at);
    if (is_letter(first))
        return false;
    size_t inner = at; /* A definition may stand in a quotation or an item. */
    while (str_at(line, inner) != '[' && is_line_markup(str_at(line, inner)))
        inner++;
    if (str_at(line, inner) == '[')
        return str_contains(line, STR("]:"));
    return (first == '-' || first == '*' || first == '_') &&
           str_at(line, str_skip(line, at + 1, is_blank)) == first &&
           markdown_looks_like_rule(line);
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
    Lookahead bar = {'|', str_find_char(text, '|')};
    Lookahead colon = {':', str_find_char(text, ':')};
    while (rest.len) {
        bool within_reach = text.len - rest.len < reach;
        if (rest.data[0] == '\n') {
            rest = str_from(rest, 1);
            continue;
        }
        Str line = str_cut(&rest, '\n');
        Span span = span_of(text, line);
        bool has_more = line_has(&bar, text, span) ||
                        (line_has(&colon, text, span) && str_at(text, colon.at + 1) != '/');
        if (within_reach || (!is_plain_prose(settings, line) && opens_with_label(settings, line)) ||
            (has_more && has_later_label(settings, line))) {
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
