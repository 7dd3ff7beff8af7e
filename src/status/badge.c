#include "status/badge.h"

#include "base/pattern.h"
#include "markdown/link.h"

/* `/badge/LABEL-MESSAGE-COLOUR`, where the label is optional and `--` is a hyphen. */
static Str message_in(Str address) {
    static Pattern drawn = {.source =
                                "/badge/(?:(?:[^-/?]|--)*+-)?((?:[^-/?]|--)++)-[^-/?]++(?:\\?|$)"};
    Match match;
    return pattern_find(&drawn, address, &match) ? match.group[1] : (Str){0};
}

bool badge_read(Str text, Badge *badge) {
    bool is_linked = str_starts(text, STR("[!["));
    Link outer;
    Link image;
    if (!str_starts(str_from(text, is_linked), STR("![")) ||
        !link_read(text, (LinkList){0}, &outer) ||
        !link_read(str_from(text, is_linked), (LinkList){0}, &image))
        return false;
    *badge = (Badge){outer.source, image.text, message_in(image.target),
                     is_linked || image.kind != LINK_INLINE};
    return true;
}
