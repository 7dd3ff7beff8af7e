/* Marks around a status that are more than decoration: they strike it, tick it or draw it. */
#include "base/pattern.h"
#include "markdown/link.h"
#include "status/status.h"
#include "words/decoration.h"

#define STRIKE STR("~~")

Str without_struck_start(Str text) {
    for (;;) {
        Str start = without_leading_decoration(text);
        size_t close =
            str_starts(start, STRIKE) ? str_find(str_from(start, STRIKE.len), STRIKE) : NOT_FOUND;
        if (close == NOT_FOUND)
            return text;
        text = str_from(start, close + 2 * STRIKE.len);
        text = str_from(text, str_skip_set(text, 0, " *_"));
        if (str_starts(text, STR("->")) || str_starts(text, STR("→")))
            text = str_from(text, text.data[0] == '-' ? STR("->").len : STR("→").len);
    }
}

bool is_ticked(Str text) {
    return str_starts_fold(text, STR("[x] "));
}

Str without_wrapping(Str text) {
    /* A style could strike the text out. */
    static Pattern element = {
        .source = "(?i)^<(b|strong|em|i|span|font|mark|kbd)\\b(?![^<>]*line-through)[^<>]*>"
                  "([^<>]+)</\\1>$"};
    Match match;
    if (is_ticked(text))
        return str_from(text, STR("[x] ").len);
    return str_at(text, 0) == '<' && pattern_find(&element, text, &match) ? match.group[2] : text;
}

bool badge_read(Str text, Badge *badge) {
    /* `/badge/LABEL-MESSAGE-COLOUR`, where the label is optional and `--` is a hyphen. */
    static Pattern drawn = {.source =
                                "/badge/(?:(?:[^-/?]|--)*+-)?((?:[^-/?]|--)++)-[^-/?]++(?:\\?|$)"};
    bool is_linked = str_starts(text, STR("[!["));
    Link outer;
    Link image;
    Match match;
    if (!str_starts(str_from(text, is_linked), STR("![")) ||
        !link_read(text, (LinkList){0}, &outer) ||
        !link_read(str_from(text, is_linked), (LinkList){0}, &image))
        return false;
    *badge = (Badge){outer.source, image.text,
                     pattern_find(&drawn, image.target, &match) ? match.group[1] : (Str){0},
                     is_linked || image.kind != LINK_INLINE};
    return true;
}
