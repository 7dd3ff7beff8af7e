#include "record/link_faults.h"

#include "base/path.h"
#include "base/pattern.h"
#include "os/file.h"
#include "record/resolve.h"
#include "words/decoration.h"

enum { LONGEST_EXTENSION = 10 };

/* Where links are followed from. */
typedef struct {
    Viewpoint from;
    Str root;
    bool is_page; /* no record, so only its links to the records are ours */
} LinkOrigin;

static bool can_be_a_path(Str path) {
    static Pattern no_file = {
        .source = "^(?:[A-Za-z][\\w+.-]*:|//|[@~]|[\\w.-]+\\.(?:com|org|net|io|dev|gov|edu)(?:/"
                  "|$)|www\\.)|[{}<>$*|]|\\.\\.\\.|\\x{2026}"
                  "|NNN|XXX|YYYY|xxx|nnnn|path/to/|-example\\.md$|\\.\\./"
                  "(?:blob|tree|wiki|issues|pull)/|\\.html?$"};
    return path.len && !is_url(path) && !pattern_find(&no_file, path, NULL);
}

static bool has_extension(Str path) {
    Str name = path_name(path);
    size_t dot = str_find_last(name, '.');
    Str extension = dot == NOT_FOUND || dot == 0 ? (Str){0} : str_from(name, dot + 1);
    return is_letter(str_at(extension, 0)) && extension.len <= LONGEST_EXTENSION &&
           str_skip(extension, 0, is_alnum) == extension.len;
}

Str link_file_part(Str target) {
    Str path = link_path(target);
    /* A site serves `/img/x.png` from some folder of its own. */
    bool is_route = str_at(path, 0) == '/' && !name_is_markdown(path);
    return has_extension(path) && !is_route && can_be_a_path(path) ? path : (Str){0};
}

Str link_folder_part(Str target) {
    Str path = str_trim_end(link_path(target), "/");
    return !has_extension(path) && str_at(path, 0) != '/' && str_has_any(target, "/") &&
                   can_be_a_path(path)
               ? path
               : (Str){0};
}

Str link_file_path(Arena *arena, Str folder, Str file_part) {
    Str path = link_decode(arena, file_part);
    return str_at(path, 0) == '/'
               ? path_join(arena, (Str){0}, str_from(path, str_skip_set(path, 0, "/")))
               : path_join(arena, folder, path);
}

static const Identity *identity_at(const Viewpoint *from, Str path) {
    Str folder = path_folder(path);
    const Identity *found =
        name_is_markdown(path)
            ? resolve_name(from, CONCAT(from->scratch, STR("/"), folder, STR("/"), path_name(path)))
                  .target
            : NULL;
    return found && found->role != ROLE_DELETED && str_equal(found->path, path) ? found : NULL;
}

/* A file's name may itself hold what looks like percent-encoding. */
static bool exists(const LinkOrigin *origin, Str path, Str file_part) {
    Arena *scratch = origin->from.scratch;
    return file_exists(path_join(scratch, origin->root, path)) ||
           file_exists(path_join(scratch, origin->root,
                                 path_join(scratch, origin->from.record->folder, file_part)));
}

static bool concerns_the_records(const Viewpoint *from, Str path) {
    const Str *target = catalog_collection_around(from->catalog, path);
    const Str *source = catalog_collection_around(from->catalog, from->record->path);
    if ((source && source->len) ||
        (target && (target->len || name_of_path(path).kind != NAME_PLAIN)))
        return true;
    /* That may be where the records were. */
    for (Str folder = path; folder.len; folder = path_folder(folder))
        if (str_contains_fold(path_name(folder), STR("adr")) ||
            str_contains_fold(path_name(folder), STR("decision")))
            return true;
    FileName name = name_of_path(path);
    /* A numbered name may be a record's old one, and then the rule looks closer. */
    return name_is_markdown(path) &&
           (name.kind != NAME_PLAIN ||
            catalog_find_name(from->catalog, from->record, NULL, path_name(path)).count);
}

static bool opens_with_id(Str text, const Identity *target) {
    Str id = is_digit(str_at(text, 0)) ? target->digits : target->id;
    return id.len && str_starts(text, id) && !is_alnum(str_at(text, id.len));
}

/* `[1](0005-x.md)` is a footnote's mark. */
bool link_is_torn(const Viewpoint *from, const Link *link, const Identity *target) {
    if (link->kind != LINK_INLINE || opens_with_id(link->text, target))
        return false;
    bool is_mark =
        str_skip(link->text, 0, is_digit) == link->text.len && str_at(link->text, 0) != '0';
    return !is_mark && str_has_any(link->text, "0123456789") &&
           resolve_link(from, link).kind == REFERENCE_TORN;
}

/* `../README.md` leads somewhere from most folders. */
static bool has_namesake(const LinkOrigin *origin, Str part) {
    const Viewpoint *from = &origin->from;
    Str folder = from->record->folder;
    bool leaves_or_is_below =
        str_starts(part, STR("../")) || !catalog_is_collection(from->catalog, folder);
    if (origin->is_page || str_at(part, 0) == '/' || !leaves_or_is_below)
        return false;
    return name_is_front_page(path_name(part)) ||
           file_exists(path_join(from->scratch, origin->root,
                                 link_file_path(from->scratch, path_folder(folder), part)));
}

/* It may as well be a site's route, so it is reported only if git knows of a move. */
static LinkFaultKind judge_folder(const LinkOrigin *origin, Str part) {
    const Viewpoint *from = &origin->from;
    if (part.len == 0)
        return LINK_HOLDS;
    Str path = link_file_path(from->scratch, from->record->folder, part);
    Reference route =
        resolve_name(from, CONCAT(from->scratch, link_decode(from->scratch, part), STR("/")));
    bool is_route = reference_is_found(&route) && !name_of_path(route.target->path).is_folders;
    bool is_live = is_route || exists(origin, path, part) ||
                   exists(origin, CONCAT(from->scratch, path, STR(".md")), part);
    return is_live ? LINK_HOLDS : LINK_DEAD;
}

static LinkFaultKind judge(const LinkOrigin *origin, const Link *link) {
    const Viewpoint *from = &origin->from;
    if ((link->kind != LINK_INLINE && link->kind != LINK_DEFINITION) || is_url(link->target))
        return LINK_HOLDS;
    const Identity *target = resolve_exact(from, link->target);
    Str part = link_path(link->target);
    if (!target) {
        if (part.len == 0)
            return LINK_HOLDS;
        Str path = link_file_path(from->scratch, from->record->folder, part);
        if (origin->is_page && !concerns_the_records(from, path))
            return LINK_HOLDS;
        if (link_file_part(link->target).len == 0)
            return judge_folder(origin, link_folder_part(link->target));
        target = identity_at(from, path);
        if (!target && !exists(origin, path, part))
            return LINK_DEAD;
        if (!target)
            return has_namesake(origin, part) ? LINK_NAMESAKE : LINK_HOLDS;
    }
    return link_is_torn(from, link, target) ? LINK_TORN : LINK_HOLDS;
}

/* Whether anything that looks like a link passes the test, in whatever block it stands. */
static bool may_have_link(const LinkOrigin *origin, Str text,
                          bool (*test)(const LinkOrigin *origin, const Link *link)) {
    for (const char *mark = "[="; *mark; mark++) {
        size_t found = 0;
        for (size_t at = 0; (found = str_find_char(str_from(text, at), *mark)) != NOT_FOUND; at++) {
            at += found;
            Link link;
            if (link_may_be_at(text, at, &link) && test(origin, &link))
                return true;
        }
    }
    return false;
}

static bool is_faulty(const LinkOrigin *origin, const Link *link) {
    return judge(origin, link) != LINK_HOLDS;
}

static bool may_lead_to_records(const LinkOrigin *origin, const Link *link) {
    const Viewpoint *from = &origin->from;
    Str part = link_path(link->target);
    return resolve_exact(from, link->target) ||
           (part.len && !is_url(part) &&
            concerns_the_records(from, link_file_path(from->scratch, from->record->folder, part)));
}

bool text_may_link_to_records(const Viewpoint *from, Str text) {
    return may_have_link(&(LinkOrigin){*from}, text, may_lead_to_records);
}

static bool opens_paragraph(const Markdown *markdown, size_t line) {
    return markdown_line(markdown, line)->opens_block ||
           str_has_any(markdown_source(markdown, line), "|");
}

static Span paragraph_around(const Markdown *markdown, Span span) {
    size_t first = markdown_line_at(markdown, span.start);
    size_t end = markdown_line_at(markdown, span.end - 1) + 1;
    while (first > 0 && !opens_paragraph(markdown, first))
        first--;
    while (end < markdown->lines.count && !opens_paragraph(markdown, end))
        end++;
    return markdown_span(markdown, first, end);
}

LinkFaults link_faults_read(Arena *arena, const Document *document, const Catalog *catalog,
                            Str root) {
    Arena scratch = {0};
    LinkOrigin origin = {
        {&scratch, catalog, document->identity}, root, document->identity->role != ROLE_RECORD};
    VEC(LinkFault) link_faults = {0};
    Span around = {0};
    LinkList links = may_have_link(&origin, document->text, is_faulty) ? document_links(document)
                                                                       : (LinkList){0};
    EACH (const Link, link, links) {
        LinkFaultKind kind = judge(&origin, link);
        if (kind == LINK_HOLDS)
            continue;
        Span source = span_of(document->text, link->source);
        if (source.end > around.end)
            around = paragraph_around(document_body(document), source);
        PUSH(&scratch, &link_faults, (LinkFault){kind, *link, str_span(document->text, around)});
    }
    LinkFaults kept = {COPY_OF(arena, link_faults)};
    arena_free(&scratch);
    return kept;
}
