#include "record/anchor.h"

#include "base/path.h"

/* An emoji in a heading leaves a hyphen in its anchor. */
static Key section_named(Str fragment, const Settings *settings) {
    size_t length = 0;
    Key key =
        settings_label_at(settings, str_from(fragment, str_skip_set(fragment, 0, "-")), &length);
    return key_names_section(key) ? key : KEY_OTHER;
}

size_t anchors_reach(Str text, const Settings *settings) {
    size_t reach = 0;
    for (size_t at = 0, found; (found = str_find_char(str_from(text, at), '#')) != NOT_FOUND;) {
        at += found + 1;
        if (!is_one_of(str_at(text, at), "# ") && section_named(str_from(text, at), settings))
            reach = at;
    }
    return reach;
}

Anchors anchors_read(Arena *arena, const Viewpoint *from, const Markdown *head,
                     const Settings *settings) {
    VEC(Anchor) anchors = {0};
    LinkList links = links_in(from->scratch, head);
    EACH (const Link, link, links) {
        Str fragment = link->target;
        Str file = str_cut(&fragment, '#');
        Anchor anchor = {.section = section_named(fragment, settings)};
        if (anchor.section == KEY_OTHER)
            continue;
        anchor.target = file.len ? reference_resolve_link(from, file).target : from->record;
        if (anchor.target && anchor.target->role == ROLE_RECORD)
            PUSH(from->scratch, &anchors, anchor);
    }
    return (Anchors){COPY_OF(arena, anchors)};
}
