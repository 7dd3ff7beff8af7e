#include "git/git.h"
#include "index/index.h"
#include "index/position.h"
#include "rules/check.h"

/* One record's entry may have several faults. */
static Spot spot_about_part(Spot spot, const char *part, const Identity *record) {
    spot = spot_about_record(spot, KEY_OTHER, record);
    spot.subject.value = str_of(part);
    return spot;
}

static Str status_message(Check *check, const IndexChange *change, const char *id) {
    const char *own = status_name(record_status(change->record));
    if (!change->listed)
        return str_format(check->arena, "%s is %s, and the index marks such records with %.*s", id,
                          own, FMT(change->text));
    const char *advice = "correct one of them";
    if (index_is_behind(change->listed, change->record))
        advice = change->kind == INDEX_OTHER_HEADING ? "move its entry" : "update the index";
    return str_format(check->arena, "the index has %s as %s, but the record says %s; %s", id,
                      status_name(change->listed), own, advice);
}

static Diagnostic *report(Check *check, const Record *page, const IndexChange *change) {
    if (change->kind == INDEX_CONFLICT)
        return check_report(check, page, (Spot){change->span, STR("conflict")},
                            "a merge has left its conflict markers in the index; keep the entries "
                            "of both sides");
    const Identity *identity = change->record->identity;
    const char *id = id_of(check, change->record);
    const char *text = excerpt(check, str_trim(change->text));
    Spot spot = {change->span, STR("entry"), identity_name(identity)};
    switch (change->kind) {
    case INDEX_MISSHAPEN_ROW:
        return check_report(check, page, spot_about_record(spot, KEY_TITLE, identity),
                            "the row of %s has more or fewer cells than the header; give each, and "
                            "write a `|` within one as `\\|`",
                            id);
    case INDEX_MISSING_ENTRY:
        spot = spot_about_record(spot, KEY_OTHER, identity);
        if (change->others.count)
            return check_report(check, page, spot,
                                "the index lacks %s and %zu more records; add them", id,
                                change->others.count);
        return change->obstacle
                   ? check_report(check, page, spot, "the index lacks %s; add it", id)
                   : check_report(check, page, spot, "the index lacks %s; add `%s`", id, text);
    case INDEX_DOUBLED_ENTRY:
        return check_report(check, page, spot_about_part(spot, "double", identity),
                            "the index has %s twice; remove this entry", id);
    case INDEX_OTHER_LINK:
        return check_report(check, page, spot_about_part(spot, "link", identity),
                            "the entry of %s links to another record; correct the link", id);
    case INDEX_OTHER_TITLE:
        return check_report(check, page, spot_about_part(spot, "title", identity),
                            "the index gives %s another title; write `%s`", id, text);
    default:
        spot = (Spot){change->span, STR("status"), spot.value, KEY_STATUS};
        return check_report(check, page, spot_about_record(spot, KEY_STATUS, identity), "%.*s",
                            FMT(status_message(check, change, id)));
    }
}

/* A hook names the staged files, and a draft beside them is not in the commit. */
static bool is_unnamed_draft(const Check *check, const Record *record) {
    Git git = {check->arena, check->snapshot->cache->workspace->root};
    const char *path =
        str_c(check->arena, CONCAT(check->arena, STR(":(literal)"), record->identity->path));
    return !snapshot_selects(check->snapshot, record_index(record)) &&
           git_ask(git, GIT_ARGUMENTS("ls-files", "--others", "--", path)).len;
}

/* The index has it as superseded, and so has some record, at least in part. If it is the whole,
 * `superseded-status` asks for the record's status to follow. */
static bool is_borne_out(const Check *check, const IndexChange *change) {
    if (change->listed != STATUS_SUPERSEDED || status_is_retired(record_status(change->record)))
        return false;
    EACH (Edge *const, edge, graph_node(check->graph, change->record)->in)
        if ((*edge)->relation == KEY_SUPERSEDES && edge_has_taken_effect(*edge))
            return true;
    return false;
}

static void check_change(Check *check, const Record *page, const IndexChange *change) {
    bool has_record = change->kind != INDEX_CONFLICT;
    if (has_record && is_borne_out(check, change))
        return;
    Diagnostic *diagnostic = report(check, page, change);
    if (has_record)
        check_caused_by(check, diagnostic, change->record);
    EACH (const Record *const, other, change->others)
        check_caused_by(check, diagnostic, *other);
    check_withhold(check, diagnostic, change->obstacle);
    if (change->splices.count == 0)
        return;
    SpliceList splices = splices_copy(check->arena, change->splices);
    EACH (const Splice, splice, splices)
        check_propose_text(check, diagnostic, record_index(page), *splice);
    const char *doubt = change->doubt;
    if (!doubt && change->kind == INDEX_MISSING_ENTRY &&
        snapshot_selects(check->snapshot, record_index(page)) &&
        is_unnamed_draft(check, change->record))
        doubt = "git does not track the record";
    if (doubt && !diagnostic->blocked) {
        diagnostic->safety = FIX_UNSAFE;
        diagnostic->message =
            str_format(check->arena, "%.*s (%s)", FMT(diagnostic->message), doubt);
    }
}

static void check_positions(Check *check) {
    UnplacedList all = index_find_unplaced(check->arena, check->snapshot);
    EACH (const Unplaced, unplaced, all) {
        Diagnostic *diagnostic = check_report(
            check, unplaced->record,
            spot_about(at_offset(unplaced->record, 0), KEY_OTHER, unplaced->key),
            "the site's menu places the other records by `%.*s`, which this one lacks; add it",
            FMT(unplaced->key));
        diagnostic->safety = FIX_UNSAFE;
        EACH (const Edit, edit, unplaced->edits)
            check_propose(check, diagnostic, unplaced->record, *edit);
    }
}

static void check_page(Check *check, Relinker *relinker, const Record *page, bool glances) {
    relinker->glances = glances;
    IndexChangeList changes = index_changes(relinker, page, NULL, (Date){0});
    EACH (const IndexChange, change, changes)
        check_change(check, page, change);
}

static void check_pages(Check *check) {
    check_positions(check);
    Arena scratch = {0};
    Relinker relinker = {check->snapshot, &scratch, &scratch};
    for (FileId file = check->snapshot->count; file < check->snapshot->file_count; file++) {
        Look look = check_first_look(check, file);
        /* Once a dead link has needed the renames, they cost little. */
        look.glances &= !check->snapshot->cache->workspace->renames;
        do
            check_page(check, &relinker, check->snapshot->records[file], look.glances);
        while (check_looks_again(check, &look));
    }
    arena_free(&scratch);
}

const Rule rule_stale_index = {
    .name = "stale-index",
    .stage = STAGE_REPORT,
    .level = LEVEL_WARN,
    .safety = FIX_SAFE,
    .check_all = check_pages,
    .follows_links = true,
    .finds = "An index that is out of step with the records, or holds conflict markers",
    .why = "An index is any page, or the `nav` of mkdocs.yml, that lists half of a folder's "
           "records or the first three in a row. It is kept by hand, so an entry goes missing, is "
           "doubled, or keeps an old status, emoji or heading. Only the index closest to the "
           "records is asked for a missing entry, and not if the page mentions the record or "
           "leaves out all retired ones. A title is reported only if it is another record's, or "
           "git shows that the record once had it. Where a site orders its menu by a key such as "
           "`nav_order`, a record without it is reported too.",
    .fix = "Adds a missing entry. That is safe if its neighbours are all written from their "
           "records in the same way, one place fits it, and the page is not far behind or a "
           "selection. A status or emoji safely follows the record forward: proposed, accepted, "
           "retired. It is unsafe to take one back, to remove, move or retitle an entry, to add "
           "such a key, and to settle a merge. So is any edit of a page that only its content "
           "shows to be an index. A row with the wrong number of cells or another record's link is "
           "never edited, and a double with words of its own is not removed.",
    .example = " | [0002](0002-b.md) | Use queues | Accepted |\n"
               "+| [0003](0003-c.md) | Use Redis | Proposed |\n",
};
