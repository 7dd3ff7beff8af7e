#include "analysis/relink.h"
#include "base/lines.h"
#include "base/path.h"
#include "rules/check.h"

static Diagnostic *report_dead(Check *check, const Record *holder, Spot spot, Str file_part,
                               Relink relink) {
    Str way =
        relink.path.len ? relink_write(check->arena, holder, file_part, relink.path) : (Str){0};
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
static bool is_a_task(Str text, const Link *link) {
    static Pattern unticked = {.source = "^[ \\t>]*(?:[-*+]|\\d+[.)])[ \\t]+\\[ \\][ \\t]"};
    enum { LONGEST_LEAD = 256 };
    size_t at = span_of(text, link->source).start;
    Str before = str_slice(text, at > LONGEST_LEAD ? at - LONGEST_LEAD : 0, at);
    return pattern_find(&unticked, str_from(before, line_start(before, before.len)), NULL);
}

static void check_link(Check *check, Relinker *relinker, const Record *holder, const Link *link) {
    Str folder_part = link_folder_part(link->target);
    Str file_part = folder_part.len ? folder_part : link_file_part(link->target);
    Str path = link_file_path(check->arena, holder->identity->folder, file_part);
    Relink relink = relink_find(relinker, holder, file_part);
    bool is_ours =
        !holder->is_page || relink.record || relink.fit == FIT_SEVERAL ||
        leads_into_a_collection(check, path) ||
        (relink.fit == FIT_SURE && (leads_into_a_collection(check, relink.path) ||
                                    leads_into_a_collection(check, holder->identity->path)));
    if (!is_ours || (folder_part.len && relink.fit != FIT_SURE) ||
        (relink.fit == FIT_NONE && is_a_task(holder->document.text, link) &&
         !was_deleted(check, path)))
        return;
    Span source = span_of(holder->document.text, link->source);
    Spot spot = {span_of(holder->document.text, link->target), STR("link"), .in_body = true};
    Diagnostic *diagnostic = report_dead(check, holder, spot, file_part, relink);
    diagnostic->in_scope |= was_deleted(check, path);
    SpliceList splices = relink.path.len
                             ? relink_mend(check->arena, holder, link, file_part, relink)
                             : (SpliceList){0};
    EACH (const Splice, splice, splices)
        check_propose(
            check, diagnostic, holder,
            (Edit){EDIT_REPLACE_TEXT,
                   .span = {source.start + splice->span.start, source.start + splice->span.end},
                   .text = splice->text});
}

/* Where nothing fits, `unknown-reference` says all there is to say. */
static void check_reference(Check *check, Relinker *relinker, const Record *record,
                            const Relation *relation) {
    Str item = relation->statement->items.items[relation->item].text;
    Str text = relation->reference.text;
    Link link = {LINK_DEFINITION, .source = text, .target = text};
    if (relation->reference.syntax == SYNTAX_INLINE_LINK && !link_read(text, (LinkList){0}, &link))
        return;
    Str file_part = link_file_part(link.target);
    Relink relink =
        name_is_markdown(file_part) ? relink_find(relinker, record, file_part) : (Relink){0};
    if (!relink.record)
        return;
    Diagnostic *diagnostic = report_dead(check, record, at_relation(relation), file_part, relink);
    Str mended = splices_apply(check->arena, link.source,
                               relink_mend(check->arena, record, &link, file_part, relink));
    Span place = span_of(item, link.source);
    check_propose(
        check, diagnostic, record,
        (Edit){EDIT_REPLACE_WORDS, .statement = relation->statement, .item = relation->item,
               .text = CONCAT(check->arena, str_slice(item, 0, place.start),
                              link.kind == LINK_INLINE ? mended : path_decode(check->arena, mended),
                              str_from(item, place.end))});
}

static void check_files(Check *check) {
    Relinker relinker = {check->snapshot, check->arena};
    for (FileId file = 0; file < check->snapshot->file_count; file++) {
        const Record *holder = check->snapshot->records[file];
        EACH (const Slip, slip, holder->slips)
            if (slip->kind == SLIP_DEAD_LINK)
                check_link(check, &relinker, holder, &slip->link);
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
    .needs_slips = true,
    .finds = "A relative link, image or link definition whose file is missing",
    .why = "Links die when a record is renamed, renumbered or moved. Every such link in a record "
           "is checked; in any other Markdown file, those into a collection or to a record's name. "
           "URLs, site routes, placeholders, templates, changelogs, code and comments are not.",
    .fix = "Safe if git knows of the rename, or one other record fits: the same name in another "
           "folder, or the same prefix and slug under another number. The fragment stays, and an "
           "old number in the link's text follows. Unsafe if only the number fits. A stale file "
           "name in a relation key is mended alike.",
    .example = "-See [ADR-0006](0006-store-content.md#decision).\n"
               "+See [ADR-0007](0007-store-content.md#decision).\n",
};
