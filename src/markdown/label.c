#include "markdown/label.h"

#include "base/pattern.h"
#include "base/utf8.h"

enum { LONGEST_LABEL = 64 };

#define NARROW_SPACE STR("\xE2\x80\xAF") /* French typography puts one before a colon */
#define WIDE_COLON STR("\xEF\xBC\x9A")

Str label_trim(Str text) {
    if (is_alnum(str_at(text, 0)) && is_alnum(str_last(text)))
        return text;
    const Str spaces[] = {NO_BREAK_SPACE, NARROW_SPACE};
    for (size_t before = SIZE_MAX; text.len < before;) {
        before = text.len;
        text = str_trim(text);
        if (is_ascii(str_at(text, 0)) && is_ascii(str_last(text)))
            break;
        EACH_IN (const Str, space, spaces) {
            if (str_starts(text, *space))
                text = str_from(text, space->len);
            if (str_ends(text, *space))
                text.len -= space->len;
        }
    }
    return text;
}

static bool take(Str *text, Str prefix) {
    if (prefix.len == 0 || !str_starts(*text, prefix))
        return false;
    *text = label_trim(str_from(*text, prefix.len));
    return true;
}

static bool take_colon(Str *text) {
    return take(text, STR(":")) || take(text, WIDE_COLON);
}

/* `<b>Status:</b> accepted` or `<strong>Status</strong>: accepted` */
static bool split_in_tags(Str line, Labelled *split) {
    static Pattern bold = {.source = "(?i)^<(b|strong)>([^<>:]{1,64}?)((?&colon))? *</\\1>"};
    Match match;
    if (!pattern_find(&bold, line, &match))
        return false;
    Str rest = label_trim(str_from(line, match.group[0].len));
    bool has_colon = match.group[3].len || take_colon(&rest);
    *split = (Labelled){label_trim(match.group[2]), rest, has_colon, .is_bold = true};
    return true;
}

bool label_split(Str line, Labelled *split) {
    if (str_at(line, 0) == '<' && split_in_tags(line, split))
        return true;
    Str marks = str_slice(line, 0, str_skip_set(line, 0, "*_"));
    Str start = str_slice(line, marks.len, marks.len + LONGEST_LABEL);
    Str label = str_slice(start, 0, str_until(start, str_at(marks, 0) == '_' ? ":_[`" : ":*[`"));
    label = str_slice(label, 0, str_find(label, WIDE_COLON));
    Str rest = str_from(line, marks.len + label.len);
    if (label.len == 0 || is_space(label.data[0]) || str_starts(rest, STR("://")))
        return false;
    bool closed = take(&rest, marks);
    split->has_colon = take_colon(&rest);
    if (marks.len && !closed && split->has_colon && !take(&rest, marks)) {
        size_t close = str_find(rest, marks); /* **Status: accepted**, and whatever follows */
        if (close == NOT_FOUND)
            return false;
        rest.len -= close + marks.len == rest.len ? marks.len : 0;
    }
    split->label = label_trim(label);
    split->value = label_trim(rest);
    split->is_bold = marks.len > 0;
    return split->has_colon || closed;
}

Str label_after_tags(Str text) {
    while (str_at(text, 0) == '<' && is_letter(str_at(text, 1)))
        text = str_trim(str_from(text, str_until(text, ">") + 1));
    return text;
}

Str label_without_break(Str value) {
    static Pattern line_break = {.source = "(?i)\\h*(?:</?br\\h*/?>|\\\\)$"};
    Match match;
    return pattern_find(&line_break, value, &match)
               ? str_slice(value, 0, span_of(value, match.group[0]).start)
               : value;
}
