#include "document/label.h"

#include "base/utf8.h"

enum { LONGEST_LABEL = 64 };

#define NARROW_SPACE STR("\xE2\x80\xAF") /* French typography puts one before a colon */
#define WIDE_COLON STR("\xEF\xBC\x9A")

Str label_trim(Str text) {
    const Str spaces[] = {NO_BREAK_SPACE, NARROW_SPACE};
    for (size_t before = SIZE_MAX; text.len < before;) {
        before = text.len;
        text = str_trim(text);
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

bool label_split(Str line, Labelled *split) {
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
        if (!str_ends(rest, marks))
            return false;
        rest.len -= marks.len; /* **Status: accepted** */
    }
    split->label = label_trim(label);
    split->value = label_trim(rest);
    return split->has_colon || closed;
}

bool label_split_link(const Labels *labels, Str line, Labelled *split) {
    Str text = str_from(line, str_skip_set(line, 0, "*_"));
    size_t length = 0;
    if (labels->match(labels->context, text, &length) != LABEL_LINK ||
        is_alnum(str_at(text, length)))
        return false;
    *split = (Labelled){.label = str_slice(text, 0, length),
                        .value = label_trim(str_from(text, str_skip_set(text, length, "*_: ")))};
    return true;
}

LabelUse label_use(const Labels *labels, Str label) {
    size_t length = 0;
    LabelUse use = labels->match(labels->context, label, &length);
    return length == label.len ? use : LABEL_UNKNOWN;
}

static bool is_line_markup(char c) {
    return c == ' ' || c == '#' || c == '*' || c == '-' || c == '|' || c == '_' || c == '+' ||
           c == '\t' || c == NO_BREAK_SPACE.data[0] || c == NO_BREAK_SPACE.data[1];
}

bool label_may_open(const Labels *labels, Str line) {
    Str text = str_from(line, str_skip(line, 0, is_line_markup));
    size_t length = 0;
    LabelUse use = text.len ? labels->match(labels->context, text, &length) : LABEL_UNKNOWN;
    if (use == LABEL_UNKNOWN)
        return false;
    return use == LABEL_LINK || !is_alnum(str_at(text, str_skip(text, length, is_blank)));
}
