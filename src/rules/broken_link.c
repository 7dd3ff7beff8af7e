#include "base/path.h"
#include "git/attributes.h"
#include "mention/follow.h"
#include "rules/check.h"

/* How far a paragraph is read on either side of a link, which keeps a long one linear. */
enum { PARAGRAPH_REACH = 512 };

static Diagnostic *report_dead(Check *check, const Record *holder, Spot spot, LinkTarget dead,
                               Relink relink) {
    Str file_part = dead.written;
    Str way =
        relink.path.len ? target_write(check->arena, &relink.base, dead, relink.path) : (Str){0};
    static const char *const ADVICE[] = {
        [FIT_NONE] = "correct the link, or remove it",
        [FIT_SEVERAL] = "several records have such a name, so link to the right one",
        [FIT_LIKELY] = "it may mean ",
        [FIT_SURE] = "link to "};
    spot = spot_about(spot, KEY_OTHER, file_part);
    spot.value = file_part;
    Diagnostic *diagnostic = check_report(check, holder, spot, "`%s` does not exist; %s%s%.*s%s",
                                          excerpt(check, file_part), ADVICE[relink.fit],
                                          way.len ? "`" : "", FMT(way), way.len ? "`" : "");
    diagnostic->safety = relink.fit == FIT_SURE ? FIX_SAFE : FIX_UNSAFE;
    if (relink.record)
        check_caused_by(check, diagnostic, check_record_of(check, relink.record));
    return diagnostic;
}

static bool leads_into_a_collection(const Check *check, Str path) {
    const Str *collection = catalog_collection_around(check->snapshot->catalog, path);
    return collection && (collection->len || name_of_path(path).kind != NAME_PLAIN);
}

static bool was_deleted(const Check *check, Str path) {
    const Catalog *catalog = check->snapshot->catalog;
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

/* The block or the table's row that holds the link, within reach. */
static Str paragraph_around(const Record *holder, const Link *link) {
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
static bool may_be_live(const Check *check, LinkTarget target) {
    static Pattern entity = {.source = "&\\w+;"};
    LinkBase base;
    return pattern_find(&entity, link_decode(check->arena, target.written), NULL) ||
           target_resolve(check->snapshot->cache->workspace, check->arena, target, &base);
}

static bool cites(const Check *check, const Record *holder, Str words, const Identity *record) {
    Arena scratch = {0};
    TextFile *file =
        text_file_make(names_for(check->snapshot), &scratch, holder->identity->path, words, NULL);
    MentionList mentions = mentions_in(file);
    bool found = false;
    EACH (const Mention, mention, mentions)
        found |= named_is_among(names_at(file->names, record->path), mention->candidates);
    arena_free(&scratch);
    return found;
}

/* A sentence that cites ADR-0002 and ADR-0003 does not mean ADR-0003 twice. */
static bool would_cite_twice(const Check *check, const Record *holder, Str paragraph,
                             const Link *link, LinkTarget dead, Relink relink) {
    FileName old = name_of_path(dead.written);
    if (!relink.record || !relink.record->digits.len || old.kind != NAME_NUMBERED ||
        str_to_number(old.number.digits) == relink.record->number)
        return false;
    bool text_follows = relink_mend(check->arena, paragraph, link, dead, relink).count > 1;
    Span own = span_of(paragraph, link->source);
    size_t from = own.start > PARAGRAPH_REACH ? own.start - PARAGRAPH_REACH : 0;
    return text_follows &&
           (cites(check, holder, str_slice(paragraph, from, own.start), relink.record) ||
            cites(check, holder, str_slice(paragraph, own.end, own.end + PARAGRAPH_REACH),
                  relink.record));
}

/* Where the dead link leads on a base that takes it into a collection; else on a forge. */
static Str path_among_records(const Check *check, LinkTarget dead) {
    LinkBases bases = target_bases(check->snapshot->cache->workspace, check->arena, dead);
    EACH (const LinkBase, base, bases) {
        Str path = target_follow(check->arena, base, dead);
        if (base->kind != BASE_PAGE && leads_into_a_collection(check, path))
            return path;
    }
    return target_follow(check->arena, bases.items, dead);
}

/* Such as a diagram that is drawn from its source into a folder that git ignores. */
static bool is_build_output(GitAttributes *ignored, Str path) {
    return !name_is_document(path) && !path_within(path, STR("..")) &&
           git_attributes_mark(ignored, path);
}

static void check_link(Check *check, Relinker *relinker, GitAttributes *ignored,
                       const Record *holder, const Link *link) {
    LinkTarget dead = link_target(holder->identity->path, link);
    if (may_be_live(check, dead))
        return;
    Str path = path_among_records(check, dead);
    Relink relink = relink_find(relinker, holder, dead);
    Str paragraph = paragraph_around(holder, link);
    bool is_ours =
        !holder->is_page || relink.record || relink.fit == FIT_SEVERAL ||
        leads_into_a_collection(check, path) ||
        (relink.fit == FIT_SURE && (leads_into_a_collection(check, relink.path) ||
                                    leads_into_a_collection(check, holder->identity->path)));
    if (!is_ours || (target_kind(link->target) == TARGET_FOLDER && relink.fit != FIT_SURE) ||
        (relink.fit == FIT_NONE && is_a_task(paragraph) && !was_deleted(check, path)))
        return;
    if (relink.fit == FIT_NONE && is_build_output(ignored, path))
        return;
    if (would_cite_twice(check, holder, paragraph, link, dead, relink))
        relink.fit = FIT_LIKELY;
    Spot spot = {span_of(holder->document.text, link->target), STR("link"), .in_body = true};
    Diagnostic *diagnostic = report_dead(check, holder, spot, dead, relink);
    diagnostic->in_scope |= was_deleted(check, path);
    SpliceList splices = relink.path.len
                             ? relink_mend(check->arena, holder->document.text, link, dead, relink)
                             : (SpliceList){0};
    EACH (const Splice, splice, splices)
        check_propose(check, diagnostic, holder,
                      (Edit){EDIT_REPLACE_TEXT, .span = splice->span, .text = splice->text});
}

/* Where nothing fits, `unknown-reference` says all there is to say. */
static void check_reference(Check *check, Relinker *relinker, const Record *record,
                            const Relation *relation) {
    Str item = relation->statement->items.items[relation->item].text;
    Str text = relation->reference.text;
    Link link = {LINK_DEFINITION, .source = text, .target = text};
    if (relation->reference.syntax == SYNTAX_INLINE_LINK && !link_read(text, (LinkList){0}, &link))
        return;
    LinkTarget dead = link_target(record->identity->path, &link);
    if (!name_is_markdown(dead.written) || !target_kind(link.target) || may_be_live(check, dead))
        return;
    Relink relink = relink_find(relinker, record, dead);
    if (!relink.record)
        return;
    if (would_cite_twice(check, record, item, &link, dead, relink))
        relink.fit = FIT_LIKELY;
    Diagnostic *diagnostic = report_dead(check, record, at_relation(relation), dead, relink);
    SpliceList splices = relink_mend(check->arena, item, &link, dead, relink);
    if (link.kind != LINK_INLINE)
        LAST(splices).text = path_decode(check->arena, LAST(splices).text);
    check_propose(check, diagnostic, record,
                  (Edit){EDIT_REPLACE_WORDS, .statement = relation->statement,
                         .item = relation->item,
                         .text = splices_apply(check->arena, item, splices)});
}

static void check_files(Check *check) {
    Relinker relinker = {check->snapshot, check->arena};
    GitAttributes ignored =
        git_ignored_folders(check->arena, check->snapshot->cache->workspace->root);
    for (FileId file = 0; file < check->snapshot->file_count; file++) {
        const Record *holder = check->snapshot->records[file];
        EACH (const LinkFault, fault, holder->link_faults)
            if (fault->kind == LINK_DEAD)
                check_link(check, &relinker, &ignored, holder, &fault->link);
        EACH (const Relation, relation, holder->relations)
            if ((relation->origin == ORIGIN_KEY || relation->origin == ORIGIN_STATUS) &&
                relation->reference.kind == REFERENCE_UNKNOWN)
                check_reference(check, &relinker, holder, relation);
    }
}

const Rule rule_broken_link = {
    .name = "broken-link",
    .stage = STAGE_NAMES,
    .level = LEVEL_WARN,
    .safety = FIX_SAFE,
    .check_all = check_files,
    .follows_links = true,
    .finds = "A link, image or link definition whose file is missing",
    .why = "Links die when a record is renamed, renumbered or moved. One is dead only if neither a "
           "forge nor the repository's site resolves it. Every link in a record is checked; in any "
           "other Markdown file, those into a collection or to a record's name. URLs, site routes, "
           "placeholders, templates, changelogs, code and comments are not, nor are images and "
           "other assets in a folder that `.gitignore` names.",
    .fix = "Safe if git knows of the rename, or one other record fits: the same name in another "
           "folder, or the same prefix and slug under another number. The link counts from where "
           "it did, the fragment stays, and an old number in its text follows. Unsafe if only the "
           "number fits, if it is unclear where the link counts from, or if the paragraph names "
           "the new number already. A stale file name in a relation key is mended alike.",
    .example = "-See [ADR-0006](0006-store-content.md#decision).\n"
               "+See [ADR-0007](0007-store-content.md#decision).\n",
};
