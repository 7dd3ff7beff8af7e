#include "record/links.h"

#include "base/path.h"
#include "record/page.h"
#include "tools/target.h"
#include "words/lexicon.h"

static Str path_of(const Viewpoint *from, Str written) {
    return path_on_forge(from->scratch, from->record->path, link_decode(from->scratch, written));
}

/* Most links are a record's bare name, which needs no path to be built. */
static const Identity *record_behind(const Viewpoint *from, Str written) {
    if (!name_is_markdown(written))
        return NULL;
    const Identity *found = catalog_find_file(from->catalog, from->record->folder, written);
    return found ? found : record_at(from, path_of(from, written));
}

static bool exists(const Viewpoint *from, Str root, Str path) {
    return file_exists(path_join(from->scratch, root, path));
}

static bool concerns_the_records(const Viewpoint *from, Str path) {
    static Pattern former_folder = WORDS("(?i)adr|(?&decisions)");
    const Str *target = catalog_collection_around(from->catalog, path);
    const Str *source = catalog_collection_around(from->catalog, from->record->path);
    /* A numbered name may be a record's old one, and then the rule looks closer. */
    bool is_numbered = name_of_path(path).kind != NAME_PLAIN;
    return (source && source->len) || (target && (target->len || is_numbered)) ||
           (name_is_markdown(path) &&
            (is_numbered ||
             catalog_find_name(from->catalog, from->record, NULL, path_name(path)).count)) ||
           pattern_find(&former_folder, path, NULL);
}

static bool is_torn(const Viewpoint *from, const Link *link, const Identity *target) {
    Str text = link->text;
    Str id = is_digit(str_at(text, 0)) ? target->digits : target->id;
    bool agrees = id.len && str_starts(text, id) && !is_alnum(str_at(text, id.len));
    /* `[1](0005-x.md)` is a footnote's mark. */
    bool is_mark = str_skip(text, 0, is_digit) == text.len && str_at(text, 0) != '0';
    return link->kind == LINK_INLINE && !agrees && !is_mark && str_has_any(text, "0123456789") &&
           resolve_link(from, link).kind == REFERENCE_TORN;
}

/* What may be a folder may as well be a site's route, or a page without its extension. */
static bool folder_holds(const Viewpoint *from, Str root, Str written, Str path) {
    Reference route = reference_resolve_link(from, written);
    return (reference_is_found(&route) && !name_of_path(route.target->path).is_folders) ||
           exists(from, root, path) || exists(from, root, CONCAT(from->scratch, path, STR(".md")));
}

static LinkFault judge(const Viewpoint *from, Str root, const Link *link) {
    if ((link->kind != LINK_INLINE && link->kind != LINK_DEFINITION) || is_url(link->target))
        return (LinkFault){0};
    Str written = link_path(link->target);
    const Identity *target = record_behind(from, written);
    if (target)
        return (LinkFault){is_torn(from, link, target) ? LINK_TORN : LINK_HOLDS, .torn = target};
    TargetKind kind = target_kind(link->target);
    Str path = kind ? path_of(from, written) : (Str){0};
    if (!kind || (from->record->role != ROLE_RECORD && !concerns_the_records(from, path)))
        return (LinkFault){0};
    if (kind == TARGET_FOLDER)
        return (LinkFault){folder_holds(from, root, written, path) ? LINK_HOLDS : LINK_DEAD};
    /* A file's name may itself hold what looks like percent-encoding. */
    if (exists(from, root, path) ||
        exists(from, root, path_join(from->scratch, from->record->folder, written)))
        return (LinkFault){0};
    target = link_leads_to(from, link);
    return (LinkFault){LINK_DEAD, .torn = target && is_torn(from, link, target) ? target : NULL};
}

/* Whether anything that looks like a link is faulty, in whatever block it stands. */
static bool may_have_faults(const Viewpoint *from, Str root, Str text) {
    LinkScan scan = {text};
    for (Link link; link_scan_next(&scan, &link);)
        if (judge(from, root, &link).kind)
            return true;
    return false;
}

bool page_matters(const Identity *page, Str text, const Catalog *catalog) {
    if (text.len > FILE_MAX_BYTES || str_find_char(text, '\0') != NOT_FOUND)
        return false;
    bool matters = catalog_is_collection(catalog, page->folder) && page_may_be_index(page->path);
    Arena scratch = {0};
    Viewpoint from = {&scratch, catalog, page};
    LinkScan scan = {text};
    for (Link link; !matters && link_scan_next(&scan, &link);) {
        Str written = link_path(link.target);
        matters =
            written.len && !is_url(written) &&
            (record_behind(&from, written) || concerns_the_records(&from, path_of(&from, written)));
    }
    arena_free(&scratch);
    return matters;
}

LinkFaults link_faults_read(Arena *arena, const Document *document, const Catalog *catalog,
                            Str root) {
    Arena scratch = {0};
    Viewpoint from = {&scratch, catalog, document->identity};
    VEC(LinkFault) faults = {0};
    LinkList links =
        may_have_faults(&from, root, document->text) ? document_links(document) : (LinkList){0};
    EACH (const Link, link, links) {
        LinkFault fault = judge(&from, root, link);
        fault.link = *link;
        if (fault.kind)
            PUSH(&scratch, &faults, fault);
    }
    LinkFaults kept = {COPY_OF(arena, faults)};
    arena_free(&scratch);
    return kept;
}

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
