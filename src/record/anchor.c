#include "record/anchor.h"

#include "base/path.h"

/* An emoji in a heading leaves a hyphen in its anchor. */
static Key section_named(Str fragment, const Settings *settings) {
    size_t length = 0;
    Key key =
        settings_label_at(settings, str_from(fragment, str_skip_set(fragment, 0, "-")), &length);
    return key_names_section(key) ? key : KEY_OTHER;
}

static bool may_have_anchors(Str text, const Settings *settings) {
    for (size_t at = 0, found; (found = str_find_char(str_from(text, at), '#')) != NOT_FOUND;) {
        at += found + 1;
        if (!is_one_of(str_at(text, at), "# ") && section_named(str_from(text, at), settings))
            return true;
    }
    return false;
}

Anchors anchors_read(Arena *arena, const Viewpoint *from, const Document *document,
                     const Settings *settings) {
    if (!may_have_anchors(document->text, settings))
        return (Anchors){0};
    VEC(Anchor) anchors = {0};
    LinkList links = document_links(document);
    EACH (const Link, link, links) {
        Str fragment = link->target;
        Str file = str_cut(&fragment, '#');
        Anchor anchor = {.section = fragment.len ? section_named(fragment, settings) : KEY_OTHER};
        if (anchor.section == KEY_OTHER)
            continue;
        anchor.target = file.len ? reference_resolve_link(from, file).target : from->record;
        if (anchor.target && anchor.target->role == ROLE_RECORD)
            PUSH(from->scratch, &anchors, anchor);
    }
    return (Anchors){COPY_OF(arena, anchors)};
}
