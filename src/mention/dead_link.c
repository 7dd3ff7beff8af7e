/* Whether a link that the disk lacks is dead, and ours to report. */
#include "base/path.h"
#include "base/poll.h"
#include "base/spelling.h"
#include "mention/citation.h"
#include "mention/relink.h"

/* How far a paragraph is read on either side of a link, which keeps a long one linear. */
enum { PARAGRAPH_REACH = 512 };

static Workspace *workspace_of(const Relinker *relinker) {
    return relinker->snapshot->cache->workspace;
}

bool path_is_among_records(const Catalog *catalog, Str path) {
    const Str *collection = catalog_collection_around(catalog, path);
    return collection && (collection->len || name_of_path(path).kind != NAME_PLAIN);
}

static bool was_deleted(const Catalog *catalog, Str path) {
    for (size_t i = catalog->identities.count;
         i-- > 0 && catalog->identities.items[i].role == ROLE_DELETED;)
        if (str_equal(catalog->identities.items[i].path, path))
            return true;
    return false;
}

/* `- [ ] [Caching](0013-caching.md)` names what is yet to be written. */
static bool is_a_task(Str paragraph) {
    static Pattern unticked = {.source = "^[ \\t>]*(?:[-*+]|\\d+[.)])[ \\t]+\\[ \\][ \\t]"};
    return pattern_find(&unticked, paragraph, NULL);
}

static bool opens_paragraph(const Markdown *body, size_t line) {
    return markdown_line(body, line)->opens_block || str_has_any(markdown_source(body, line), "|");
}

Str link_paragraph(const Record *holder, const Link *link) {
    const Markdown *body = document_body(&holder->document);
    Span span = span_of(body->text, link->source);
    size_t first = markdown_line_at(body, span.start);
    size_t end = markdown_line_at(body, span.end - 1) + 1;
    while (first > 0 && !opens_paragraph(body, first) &&
           markdown_line(body, first)->span.start + PARAGRAPH_REACH > span.start)
        first--;
    while (end < body->lines.count && !opens_paragraph(body, end) &&
           markdown_line(body, end)->span.start < span.end + PARAGRAPH_REACH)
        end++;
    return str_span(body->text, markdown_span(body, first, end));
}

/* An entity that link_decode does not know could stand for anything. */
static bool may_be_live(const Relinker *relinker, LinkTarget target) {
    static Pattern entity = {.source = "&\\w+;"};
    LinkBase base;
    return pattern_find(&entity, link_decode(relinker->arena, target.written), NULL) ||
           target_resolve(workspace_of(relinker), relinker->arena, target, &base);
}

static bool cites(const Snapshot *snapshot, const Record *holder, Str words,
                  const Identity *record) {
    Arena scratch = {0};
    TextFile *file =
        text_file_make(names_for(snapshot), &scratch, holder->identity->path, words, NULL);
    MentionList mentions = mentions_in(file);
    bool found = false;
    EACH (const Mention, mention, mentions)
        found |= named_is_among(names_at(file->names, record->path), mention->candidates);
    arena_free(&scratch);
    return found;
}

bool link_is_beside_citation(const Snapshot *snapshot, const Record *holder, Str paragraph,
                             const Link *link, const Identity *record) {
    Span own = span_of(paragraph, link->source);
    return cites(snapshot, holder, str_before(paragraph, own.start, PARAGRAPH_REACH), record) ||
           cites(snapshot, holder, str_slice(paragraph, own.end, own.end + PARAGRAPH_REACH),
                 record);
}

/* `ADR 34: [Queues](0034-queues.md)` would name two records, if only the link got a new number. */
static bool follows_its_number(Str paragraph, const Link *link, Number number) {
    static Pattern label = {.source = "(\\d+)[*_:. -]{1,6}$"};
    size_t start = span_of(paragraph, link->source).start;
    Str before = str_before(paragraph, start, PARAGRAPH_REACH);
    Match match;
    if (!pattern_find(&label, before, &match))
        return false;
    bool is_list_marker = span_of(paragraph, match.group[1]).start == 0;
    return !is_list_marker && str_to_number(match.group[1]) == str_to_number(number.digits);
}

/* So would `[decision #34](0034-queues.md)`, whose text is no ID that could follow. */
static bool has_its_number(Str text, Number number) {
    static Pattern digits = {.source = "(?<![\\w.])\\d++(?!\\.\\d)"};
    for (Match match; pattern_next(&digits, &text, &match);)
        if (str_to_number(match.group[0]) == str_to_number(number.digits))
            return true;
    return false;
}

static void doubt_a_second_citation(const Relinker *relinker, const Record *holder, Str paragraph,
                                    DeadLink *dead) {
    FileName old = name_of_path(dead->target.written);
    const Identity *record = dead->relink.record;
    if (!record || !record->digits.len || old.kind != NAME_NUMBERED ||
        str_to_number(old.number.digits) == record->number)
        return;
    bool text_follows =
        relink_mend(relinker->arena, paragraph, &dead->link, dead->target, dead->relink).count > 1;
    if (text_follows
            ? link_is_beside_citation(relinker->snapshot, holder, paragraph, &dead->link, record)
            : follows_its_number(paragraph, &dead->link, old.number) ||
                  has_its_number(dead->link.text, old.number))
        dead->relink.fit = FIT_LIKELY;
}

/* Where the dead link leads on a base that takes it into a collection; else on a forge. */
static Str likeliest_path(const Relinker *relinker, LinkTarget dead) {
    LinkBases bases = target_bases(workspace_of(relinker), relinker->arena, dead);
    EACH (const LinkBase, base, bases) {
        Str path = target_follow(relinker->arena, base, dead);
        if (base->kind != BASE_PAGE && path_is_among_records(relinker->snapshot->catalog, path))
            return path;
    }
    return target_follow(relinker->arena, bases.items, dead);
}

/* A folder that git ignores has what is built or kept private, such as diagrams or notes. */
static bool is_build_output(Relinker *relinker, Str path) {
    if (!relinker->ignored) {
        relinker->ignored = NEW(relinker->lasting, GitAttributes);
        *relinker->ignored = git_ignored_folders(relinker->lasting, workspace_of(relinker)->root);
    }
    return !path_within(path, STR("..")) && git_attributes_mark(relinker->ignored, path);
}

/* Of a file's relative links to Markdown and to records' names. */
static void cast_extensions(Share *share, Str text) {
    LinkScan scan = {text};
    for (Link link; link_scan_next(&scan, &link);) {
        Str path = str_trim_end(link_path(link.target), "/");
        if (!is_url(path) && (name_is_markdown(path) || target_may_be_a_stem(path)))
            share_cast(share, name_is_markdown(path));
    }
}

/* The file's links decide, or if it has no other, those of the records. */
static Share share_with_extension(Relinker *relinker, const Record *holder) {
    const Snapshot *snapshot = relinker->snapshot;
    relinker->extensions.arena = relinker->lasting;
    Share *share = MAP_ENTRY(&relinker->extensions, holder->identity->path, Share);
    if (!share->all)
        cast_extensions(share, holder->document.text);
    if (share->yes)
        return *share;
    share = MAP_ENTRY(&relinker->extensions, STR(""), Share);
    bool is_known = share->all;
    for (size_t i = 0; i < snapshot->count && !is_known; i++)
        cast_extensions(share, snapshot->records[i]->document.text);
    return *share;
}

static bool is_published(const Relinker *relinker, LinkTarget link) {
    return tool_reading(workspace_of(relinker), link.holder, TOOL_PUBLISHES);
}

/* A site may serve a page under its stem, so there it takes a habit to call the link a slip. */
static bool should_have_extension(Relinker *relinker, const Record *holder, LinkTarget target) {
    Share others = share_with_extension(relinker, holder);
    others.all -= others.all > others.yes;
    return is_published(relinker, target) ? is_habit(others) : is_majority(others);
}

/* For a link with no extension: what it would lead to with one. */
static DeadLink with_extension(Relinker *relinker, const Record *holder, DeadLink dead) {
    Arena *arena = relinker->arena;
    LinkTarget whole = dead.target;
    whole.written = CONCAT(arena, whole.written, STR(".md"));
    Str path = path_on_forge(arena, whole.holder, link_decode(arena, whole.written));
    dead.lacks_extension = workspace_has(workspace_of(relinker), path);
    if (dead.lacks_extension)
        dead.relink = (Relink){FIT_SURE, path, .base = {BASE_FILE, workspace_of(relinker)->root}};
    else if (may_be_live(relinker, dead.target))
        return (DeadLink){0};
    else
        dead.relink = relink_find(relinker, holder->identity, whole);
    dead.target.written = link_path(dead.link.target);
    if (relinker->glances && !dead.lacks_extension)
        return dead;
    bool is_ours = !holder->is_page || dead.relink.record ||
                   path_is_among_records(relinker->snapshot->catalog, path);
    if (!is_ours || !dead.relink.fit)
        return (DeadLink){0};
    if (should_have_extension(relinker, holder, dead.target))
        return dead;
    /* It goes without, as the others do. Then only a wrong name is a fault, if no site has routes.
     */
    dead.relink.base.file_end = STR(".md");
    dead.target.written = link_target(whole.holder, &dead.link).written;
    bool has_wrong_name =
        !dead.lacks_extension && str_equal(path_folder(path), path_folder(dead.relink.path));
    return has_wrong_name && !is_published(relinker, whole) ? dead : (DeadLink){0};
}

/* A page has many links that are none of the records' business. */
static bool is_ours(const Catalog *catalog, const Record *holder, Relink relink, Str path) {
    return !holder->is_page || relink.record || relink.fit == FIT_SEVERAL ||
           path_is_among_records(catalog, path) ||
           (relink.fit && (path_is_among_records(catalog, relink.path) ||
                           path_is_among_records(catalog, holder->identity->path)));
}

/* What has no extension may be a route, unless no site has any. */
static bool may_be_a_route(const Relinker *relinker, const DeadLink *dead) {
    Fit fit = dead->relink.fit;
    return target_kind(dead->target.written) != TARGET_FILE &&
           !link_is_on_a_disk(dead->target.written) && fit != FIT_SURE &&
           (fit != FIT_LIKELY || is_published(relinker, dead->target));
}

bool url_is_gone(Relinker *relinker, LinkTarget target) {
    const Snapshot *snapshot = relinker->snapshot;
    Arena *arena = relinker->arena;
    Workspace *workspace = snapshot->cache->workspace;
    Str path = target_follow(arena, target.base, target);
    if (!snapshot_is_default_branch(snapshot, target.base->branch) ||
        workspace_only_lacks(workspace, path))
        return false;
    Str tip = CONCAT(arena, STR("refs/remotes/origin/"), target.base->branch);
    return !git_files_at((Git){arena, workspace->root}, tip, path).count || relinker->glances ||
           str_is_set(renames_follow(arena, relinker_renames(relinker), path));
}

/* A URL becomes the path in it. */
static bool is_dead(Relinker *relinker, LinkFaultKind kind, LinkTarget *target) {
    Workspace *workspace = workspace_of(relinker);
    if (kind != LINK_DEAD_URL)
        return kind == LINK_DEAD && !may_be_live(relinker, *target);
    return target_of_own_url(relinker->arena, workspace->root, workspace->catalog.remotes,
                             target) &&
           url_is_gone(relinker, *target);
}

/* Its source is reported instead, if that is in the repository. An index's rows are the records'.
 */
static bool is_generated(Relinker *relinker, const Record *holder, const Link *link) {
    Str path = holder->identity->path;
    if (!holder->is_page || path_is_among_records(relinker->snapshot->catalog, path))
        return false;
    if (!relinker->protection) {
        relinker->protection = NEW(relinker->lasting, Protection);
        *relinker->protection = protection_make(relinker->lasting, workspace_of(relinker));
    }
    Str text = holder->document.text;
    return protection_covers_block(relinker->protection, path, text,
                                   span_of(text, link->source).start);
}

bool dead_link_is_wanted(const Snapshot *snapshot, FileId file) {
    return file < snapshot->count || !settings_let_habits_stand(snapshot->settings) ||
           path_is_kept_up(snapshot->catalog, snapshot_file(snapshot, file)->path);
}

DeadLink dead_link_of(Relinker *relinker, const Record *holder, const LinkFault *fault) {
    const Catalog *catalog = relinker->snapshot->catalog;
    DeadLink dead = {fault->link, link_target(holder->identity->path, &fault->link)};
    DeadLink mended =
        fault->may_lack_extension ? with_extension(relinker, holder, dead) : (DeadLink){0};
    if (mended.target.written.len)
        return mended;
    if (!is_dead(relinker, fault->kind, &dead.target))
        return (DeadLink){0};
    Str path = likeliest_path(relinker, dead.target);
    Str paragraph = link_paragraph(holder, &dead.link);
    dead.relink = relink_find(relinker, holder->identity, dead.target);
    dead.was_deleted = was_deleted(catalog, path);
    if (relinker->glances)
        return dead;
    bool is_to_come = !dead.relink.fit && ((is_a_task(paragraph) && !dead.was_deleted) ||
                                           is_build_output(relinker, path));
    bool is_read_elsewhere = dead.relink.may_be_live && holder->is_page &&
                             !path_is_among_records(catalog, holder->identity->path);
    if (is_to_come || is_read_elsewhere || is_generated(relinker, holder, &dead.link) ||
        !is_ours(catalog, holder, dead.relink, path) ||
        (fault->kind == LINK_DEAD && may_be_a_route(relinker, &dead)))
        return (DeadLink){0};
    /* Generators leave HTML as it is, so its paths may count from the page that one builds. */
    if (dead.link.is_html && dead.relink.is_by_name_alone && dead.relink.fit == FIT_SURE &&
        !str_equal_fold(path, dead.relink.path))
        dead.relink.fit = FIT_LIKELY;
    doubt_a_second_citation(relinker, holder, paragraph, &dead);
    return dead;
}

/* Where nothing fits, `unknown-reference` says all there is to say. */
DeadLink dead_link_in_key(Relinker *relinker, const Record *record, const Relation *relation) {
    Str text = relation->reference.text;
    DeadLink dead = {{LINK_DEFINITION, .source = text, .target = text}};
    if (relation->reference.syntax == SYNTAX_INLINE_LINK &&
        !link_read(text, (LinkList){0}, &dead.link))
        return (DeadLink){0};
    dead.target = link_target(record->identity->path, &dead.link);
    if (!name_is_markdown(dead.target.written) || !target_kind(dead.link.target) ||
        may_be_live(relinker, dead.target))
        return (DeadLink){0};
    dead.relink = relink_find(relinker, record->identity, dead.target);
    doubt_a_second_citation(relinker, record, relation->statement->items.items[relation->item].text,
                            &dead);
    return dead.relink.record || relinker->glances ? dead : (DeadLink){0};
}

typedef struct {
    StrList unused;   /* it defines them, and no link has them */
    bool may_be_more; /* another file, or the site, may define some */
} Labels;

static const Labels *labels_of(Relinker *relinker, const Record *holder) {
    Str path = holder->identity->path;
    Labels *labels = map_get(&relinker->labels, path);
    if (labels)
        return labels;
    relinker->labels.arena = relinker->lasting;
    labels = MAP_ENTRY(&relinker->labels, path, Labels);
    labels->may_be_more = markdown_includes_files(document_body(&holder->document)) ||
                          tool_reading(workspace_of(relinker), path, TOOL_DEFINES_LINKS);
    LinkList links = document_links(&holder->document);
    Map used = {relinker->arena};
    EACH (const Link, link, links)
        if (link->kind == LINK_REFERENCE)
            map_add(&used, link->target);
    EACH (const Link, link, links)
        if (link->kind == LINK_DEFINITION && !map_get(&used, link->target))
            PUSH(relinker->lasting, &labels->unused, link->text);
    return labels;
}

UndefinedLink undefined_link_of(Relinker *relinker, const Record *holder, const Link *link) {
    Arena *arena = relinker->arena;
    Workspace *workspace = workspace_of(relinker);
    Str path = holder->identity->path;
    Viewpoint from = {arena, &workspace->catalog, holder->identity};
    Reference named = resolve_name(&from, link->target);
    Str text = str_slice(link->source, 0, str_find_char(link->source, ']') + 1);
    /* The label `1` only counts the links. */
    bool counts = str_all(link->target, is_digit) && str_at(link->target, 0) != '0';
    bool names_a_record =
        named.kind == REFERENCE_RESOLVED && named.target != holder->identity && !counts;
    if ((holder->is_page && !names_a_record && !path_is_among_records(&workspace->catalog, path)) ||
        labels_of(relinker, holder)->may_be_more)
        return (UndefinedLink){0};
    if (names_a_record) {
        Str way = path_relative(arena, path_folder(path), named.target->path);
        return (UndefinedLink){true,
                               CONCAT(arena, text, STR("("), link_encode(arena, way), STR(")"))};
    }
    Str label = spelling_nearest(link->target, labels_of(relinker, holder)->unused);
    return (UndefinedLink){true,
                           label.len ? CONCAT(arena, text, STR("["), label, STR("]")) : label};
}
