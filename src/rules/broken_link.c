#include "base/path.h"
#include "base/utf8.h"
#include "mention/relink.h"
#include "rules/check.h"
#include "words/lexicon.h"

static Diagnostic *report_dead(Check *check, Arena *scratch, FileId file, Spot spot,
                               const DeadLink *dead) {
    static const char *const ADVICE[] = {
        [FIT_NONE] = "correct the link, or remove it",
        [FIT_SEVERAL] = "several records have such a name, so link to the right one",
        [FIT_LIKELY] = "it may mean ",
        [FIT_SURE] = "link to "};
    Relink relink = dead->relink;
    Str written = dead->target.written;
    Str way =
        relink.path.len ? target_write(scratch, &relink.base, dead->target, relink.path) : (Str){0};
    const char *fault =
        dead->lacks_extension ? "lacks the `.md` that the other links have" : "does not exist";
    if (dead->target.base && dead->target.base->branch.len)
        fault = "does not exist in this repository";
    spot = spot_about(spot, KEY_OTHER, written);
    spot.value = written;
    Str shown = utf8_excerpt(scratch, written);
    Diagnostic *diagnostic =
        check_report_in(check, file, spot, "`%.*s` %s; %s%s%.*s%s", FMT(shown), fault,
                        ADVICE[relink.fit], way.len ? "`" : "", FMT(way), way.len ? "`" : "");
    diagnostic->safety = relink.fit == FIT_SURE ? FIX_SAFE : FIX_UNSAFE;
    diagnostic->in_scope |= dead->was_deleted;
    if (relink.record)
        check_caused_by(check, diagnostic, check_record_of(check, relink.record));
    return diagnostic;
}

/* A name with other words, under a text with other words, was another record's. */
static bool shares_only_the_number(Check *check, const DeadLink *dead) {
    const Identity *record = dead->relink.record;
    FileName name = name_of_path(dead->target.written);
    if (dead->relink.fit != FIT_LIKELY || !record || !record->title.len || !name.title.len ||
        name.kind != NAME_NUMBERED || str_to_number(name.number.digits) != record->number)
        return false;
    Str title = check_record_of(check, record)->title.words;
    return !name_words_in(record, name.title).yes && !name_words_in(record, dead->link.text).yes &&
           !(title.len && word_is_in(dead->link.text, title));
}

static bool lies_in_a_key(const Record *record, size_t offset) {
    if (!record || offset >= record->document.frontmatter.end)
        return false;
    EACH (const Statement, statement, record->document.statements)
        if (statement_is_key(statement) && span_holds(statement_extent(statement), offset))
            return true;
    return false;
}

static void report_in_text(Check *check, const Relinker *relinker, FileId file, Str text,
                           DeadLink dead) {
    if (!dead.target.written.len)
        return;
    Arena *scratch = relinker->arena;
    if (!relinker->glances && shares_only_the_number(check, &dead))
        dead.relink = (Relink){0};
    if (!relinker->glances && !dead.was_deleted && !dead_link_is_wanted(check->snapshot, file))
        return;
    Spot spot = {span_of(text, dead.link.target), STR("link"), .in_body = true};
    Diagnostic *diagnostic = report_dead(check, scratch, file, spot, &dead);
    SpliceList splices = dead.relink.path.len
                             ? relink_mend(scratch, text, &dead.link, dead.target, dead.relink)
                             : (SpliceList){0};
    EACH (const Splice, splice, splices)
        check_propose_text(check, diagnostic, file,
                           (Splice){splice->span, str_copy(check->arena, splice->text)});
    if (splices.count &&
        lies_in_a_key(snapshot_text(check->snapshot, file).record, spot.span.start))
        check_withhold(check, diagnostic, "adrfix does not edit this key");
}

static void check_undefined(Check *check, Relinker *relinker, const Record *holder,
                            const Link *link) {
    UndefinedLink undefined = undefined_link_of(relinker, holder, link);
    if (!undefined.is_ours)
        return;
    Spot spot = {span_of(holder->document.text, link->source), STR("link"), link->target,
                 .in_body = true};
    Diagnostic *diagnostic =
        check_report(check, holder, spot, "the link `[%s]` has no definition; %s%s%s",
                     excerpt(check, link->target),
                     undefined.mended.len ? "it may mean `" : "add one, or remove the brackets",
                     excerpt(check, undefined.mended), undefined.mended.len ? "`" : "");
    diagnostic->safety = FIX_UNSAFE;
    if (undefined.mended.len)
        check_propose_text(check, diagnostic, record_index(holder),
                           (Splice){spot.span, str_copy(check->arena, undefined.mended)});
}

static void check_key(Check *check, Relinker *relinker, const Record *record,
                      const Relation *relation) {
    DeadLink dead = dead_link_in_key(relinker, record, relation);
    if (!dead.target.written.len)
        return;
    Str item = relation->statement->items.items[relation->item].text;
    Diagnostic *diagnostic =
        report_dead(check, relinker->arena, record_index(record), at_relation(relation), &dead);
    if (!dead.relink.record)
        return;
    SpliceList splices = relink_mend(check->arena, item, &dead.link, dead.target, dead.relink);
    if (dead.link.kind != LINK_INLINE)
        LAST(splices).text = path_decode(check->arena, LAST(splices).text);
    check_propose(check, diagnostic, record,
                  (Edit){EDIT_REPLACE_WORDS, .statement = relation->statement,
                         .item = relation->item,
                         .text = splices_apply(check->arena, item, splices)});
}

static void check_labels(Check *check, Relinker *relinker, const Record *holder) {
    EACH (const LinkFault, fault, holder->link_faults) {
        if (fault->kind == LINK_UNDEFINED)
            check_undefined(check, relinker, holder, &fault->link);
        arena_free(relinker->arena);
    }
}

static void check_links(Check *check, Relinker *relinker, const Record *holder) {
    EACH (const LinkFault, fault, holder->link_faults) {
        if (fault->kind != LINK_UNDEFINED)
            report_in_text(check, relinker, record_index(holder), holder->document.text,
                           dead_link_of(relinker, holder, fault));
        arena_free(relinker->arena);
    }
    EACH (const Relation, relation, holder->relations) {
        if ((relation->origin == ORIGIN_KEY || relation->origin == ORIGIN_STATUS) &&
            relation->reference.kind == REFERENCE_UNKNOWN)
            check_key(check, relinker, holder, relation);
        arena_free(relinker->arena);
    }
}

static void check_paths(Check *check, Relinker *relinker, FileId file) {
    const Snapshot *snapshot = check->snapshot;
    FileText now = snapshot_text(snapshot, file);
    const File *stored = snapshot_file(snapshot, file);
    if (stored->paths_hold && str_is_slice_of(now.text, stored->content.text))
        return;
    PathScan scan = {snapshot->cache->workspace, stored->path, now.text};
    Arena scratch = {0};
    TextFile *text = NULL;
    for (LinkTarget dead; dead_path_next(&scan, relinker->arena, &dead);) {
        if (!text)
            text = text_file_make(names_for(snapshot), &scratch, scan.holder, now.text, now.record);
        report_in_text(check, relinker, file, now.text, dead_path_of(relinker, text, dead));
        arena_free(relinker->arena);
    }
    arena_free(relinker->arena);
    arena_free(&scratch);
}

static void check_targets(Check *check, Relinker *relinker, FileId file, bool glances) {
    relinker->glances = glances;
    if (file < check->snapshot->file_count)
        check_links(check, relinker, check->snapshot->records[file]);
    check_paths(check, relinker, file);
}

static void check_files(Check *check) {
    const Snapshot *snapshot = check->snapshot;
    Arena scratch = {0};
    Arena lasting = {0};
    Relinker relinker = {snapshot, &scratch, &lasting};
    for (FileId file = 0; file < snapshot->file_count + snapshot->plain_files.count; file++) {
        if (file < snapshot->file_count)
            check_labels(check, &relinker, snapshot->records[file]);
        Look look = check_first_look(check, file);
        do
            check_targets(check, &relinker, file, look.glances);
        while (check_looks_again(check, &look));
    }
    arena_free(&lasting);
}

const Rule rule_broken_link = {
    .name = "broken-link",
    .stage = STAGE_NAMES,
    .level = LEVEL_WARN,
    .safety = FIX_SAFE,
    .check_all = check_files,
    .follows_links = true,
    .finds = "A link, or a path into a collection, whose file is missing",
    .why = "Links die when a record is renamed, renumbered or moved. One is dead only if neither a "
           "forge nor the repository's site resolves it. Every link in a record is checked; in any "
           "other Markdown file, those into a collection or to a record's name; in any text file, "
           "a path into a collection. So are URLs into this repository's default branch, reference "
           "links with no definition, and links that lack the `.md` that the others have. Site "
           "routes, placeholders, templates, changelogs and fixtures are not, nor are files in a "
           "folder that `.gitignore` names, or a page's links that hold from some other folder or "
           "stand in a generated block. With no settings, a plan, a report or another page of its "
           "day has no finding, nor has a page deep in a tool's hidden folder, or a path in a "
           "program's strings or data.",
    .fix =
        "Safe if git knows of the rename, or one other file fits: the same path in another letter "
        "case or at another depth, a record's name in another folder, or its prefix and slug under "
        "another number. The link counts from where it did, the fragment stays, and an old number "
        "in its text follows. Unsafe if only a file's name fits, or the number and some of its "
        "words, if it leads into an archive while a current page has that name, if it is unclear "
        "where the link counts from, if the paragraph names the new number already, or for a path "
        "outside comments and prose. A stale file name in a relation key is mended alike.",
    .example = "-See [ADR-0006](0006-store-content.md#decision).\n"
               "+See [ADR-0007](0007-store-content.md#decision).\n",
};
