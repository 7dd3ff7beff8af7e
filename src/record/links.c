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
    bool is_mark = str_all(text, is_digit) && str_at(text, 0) != '0';
    return link->kind == LINK_INLINE && !agrees && !is_mark && str_has_any(text, "0123456789") &&
           resolve_link(from, link).kind == REFERENCE_TORN;
}

static LinkFault judge_url(const Viewpoint *from, Str root, const Link *link, bool *is_ours) {
    LinkTarget target = link_target(from->record->path, link);
    if (!target_of_own_url(from->scratch, root, from->catalog->remotes, &target))
        return (LinkFault){0};
    Str path = target_follow(from->scratch, target.base, target);
    *is_ours = from->record->role == ROLE_RECORD || concerns_the_records(from, path);
    return (LinkFault){*is_ours && !exists(from, root, path) ? LINK_DEAD_URL : LINK_HOLDS};
}

/* What has no extension may be a folder, a site's route, or a page that has lost its own. */
static LinkFault judge_bare(const Viewpoint *from, Str root, const Link *link, Str path) {
    Str written = link_path(link->target);
    if (exists(from, root, path))
        return (LinkFault){0};
    bool has_page = exists(from, root, CONCAT(from->scratch, path, STR(".md")));
    Reference route = reference_resolve_link(from, written);
    bool holds = has_page || !target_kind(link->target) ||
                 (reference_is_found(&route) && !name_of_path(route.target->path).is_folders);
    return (LinkFault){holds ? LINK_HOLDS : LINK_DEAD,
                       .may_lack_extension =
                           str_at(written, 0) != '/' &&
                           (has_page || target_may_be_a_stem(str_trim_end(written, "/")))};
}

static LinkFault judge_path(const Viewpoint *from, Str root, const Link *link, bool *is_ours) {
    Str written = link_path(link->target);
    const Identity *target = record_behind(from, written);
    *is_ours = target || from->record->role == ROLE_RECORD;
    if (target)
        return is_torn(from, link, target) ? (LinkFault){LINK_TORN, .torn = target}
                                           : (LinkFault){0};
    Str path = written.len ? path_of(from, written) : (Str){0};
    *is_ours = *is_ours || concerns_the_records(from, path);
    if (!*is_ours || !written.len)
        return (LinkFault){0};
    if (target_kind(link->target) != TARGET_FILE && !link_is_on_a_disk(written))
        return judge_bare(from, root, link, path);
    /* A file's name may itself hold what looks like percent-encoding. */
    if (exists(from, root, path) ||
        exists(from, root, path_join(from->scratch, from->record->folder, written)))
        return (LinkFault){0};
    target = link_leads_to(from, link);
    return (LinkFault){LINK_DEAD, .torn = target && is_torn(from, link, target) ? target : NULL};
}

/* Whether the link is to be kept. */
static bool judge(const Viewpoint *from, Str root, const Link *link, LinkFault *fault) {
    if (link->kind != LINK_INLINE && link->kind != LINK_DEFINITION)
        return false;
    bool is_ours = false;
    bool is_remote = is_url(link->target) && !link_is_on_a_disk(link->target);
    *fault = (is_remote ? judge_url : judge_path)(from, root, link, &is_ours);
    fault->link = *link;
    return fault->kind || fault->may_lack_extension || (is_ours && link_fragment(link->target).len);
}

/* Whether anything that looks like a link would be, in whatever block it stands. */
static bool may_have_faults(const Viewpoint *from, Str root, Str text) {
    LinkScan scan = {text};
    LinkFault fault;
    for (Link link; link_scan_next(&scan, &link);)
        if (judge(from, root, &link, &fault))
            return true;
    return false;
}

static bool may_have_undefined_links(Str text) {
    for (size_t at; (at = str_find_char(text, ']')) != NOT_FOUND; text = str_from(text, at + 1))
        if (str_at(text, at + 1) == '[')
            return true;
    return false;
}

/* For a page's link. One into its own text matters only among the records. */
static bool link_matters(const Viewpoint *from, Str root, const Link *link) {
    Str written = link_path(link->target);
    if (is_url(written) && !link_is_on_a_disk(written)) {
        bool is_ours = false;
        judge_url(from, root, link, &is_ours);
        return is_ours;
    }
    if (!written.len)
        return link->target.len && concerns_the_records(from, written);
    return record_behind(from, written) || concerns_the_records(from, path_of(from, written));
}

bool page_matters(const Identity *page, Str text, const Catalog *catalog, Str root) {
    if (text.len > FILE_MAX_BYTES || str_find_char(text, '\0') != NOT_FOUND)
        return false;
    bool matters = page_may_list(page, text, catalog);
    Arena scratch = {0};
    Viewpoint from = {&scratch, catalog, page};
    LinkScan scan = {text};
    for (Link link; !matters && link_scan_next(&scan, &link);)
        matters = link_matters(&from, root, &link);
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
    LinkFault fault;
    EACH (const Link, link, links)
        if (judge(&from, root, link, &fault))
            PUSH(&scratch, &faults, fault);
    links = may_have_undefined_links(document->text)
                ? links_undefined(&scratch, document_body(document))
                : (LinkList){0};
    EACH (const Link, link, links)
        PUSH(&scratch, &faults, (LinkFault){LINK_UNDEFINED, *link});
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
        Str fragment = link_fragment(link->target);
        Str file = link_path(link->target);
        Anchor anchor = {.section = fragment.len ? section_named(fragment, settings) : KEY_OTHER};
        if (anchor.section == KEY_OTHER)
            continue;
        anchor.target = file.len ? reference_resolve_link(from, file).target : from->record;
        if (anchor.target && anchor.target->role == ROLE_RECORD)
            PUSH(from->scratch, &anchors, anchor);
    }
    return (Anchors){COPY_OF(arena, anchors)};
}
