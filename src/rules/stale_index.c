#include "git/git.h"
#include "index/index.h"
#include "rules/check.h"

static Diagnostic *report(Check *check, const Record *page, const IndexChange *change) {
    const Identity *identity = change->record->identity;
    const char *id = id_of(check, change->record);
    Spot spot = {change->span, STR("entry"), identity_name(identity)};
    if (change->kind == INDEX_MISSHAPEN_ROW)
        return check_report(check, page, spot_about_record(spot, KEY_TITLE, identity),
                            "the row of %s has more or fewer cells than the header; give each, and "
                            "write a `|` within one as `\\|`",
                            id);
    if (change->kind == INDEX_MISSING_ENTRY) {
        spot = spot_about_record(spot, KEY_OTHER, identity);
        return change->obstacle ? check_report(check, page, spot, "the index lacks %s; add it", id)
                                : check_report(check, page, spot, "the index lacks %s; add `%s`",
                                               id, excerpt(check, str_trim(change->splice.text)));
    }
    const char *advice = "correct one of them";
    if (index_is_behind(change->listed, change->record))
        advice = change->kind == INDEX_OTHER_HEADING ? "move its entry" : "update the index";
    spot = (Spot){change->span, STR("status"), spot.value, KEY_STATUS};
    return check_report(check, page, spot_about_record(spot, KEY_STATUS, identity),
                        "the index has %s as %s, but the record says %s; %s", id,
                        status_name(change->listed), status_name(record_status(change->record)),
                        advice);
}

/* A hook names the staged files, and a draft beside them is not in the commit. */
static bool is_unnamed_draft(const Check *check, const Record *record) {
    Git git = {check->arena, check->snapshot->cache->workspace->root};
    const char *path =
        str_c(check->arena, CONCAT(check->arena, STR(":(literal)"), record->identity->path));
    return !snapshot_selects(check->snapshot, record_index(record)) &&
           git_ask(git, GIT_ARGUMENTS("ls-files", "--others", "--", path)).len;
}

static void check_change(Check *check, const Record *page, const IndexChange *change) {
    Diagnostic *diagnostic = report(check, page, change);
    check_caused_by(check, diagnostic, change->record);
    check_withhold(check, diagnostic, change->obstacle);
    if (change->splice.text.len == 0)
        return;
    check_propose_text(check, diagnostic, record_index(page),
                       (Splice){change->splice.span, str_copy(check->arena, change->splice.text)});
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

static void check_pages(Check *check) {
    Arena scratch = {0};
    Relinker relinker = {check->snapshot, &scratch};
    for (FileId file = check->snapshot->count; file < check->snapshot->file_count; file++) {
        const Record *page = check->snapshot->records[file];
        IndexChangeList changes = index_changes(&relinker, page, NULL, false);
        EACH (const IndexChange, change, changes)
            check_change(check, page, change);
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
    .finds = "An index that lacks a record, gives it another status, or has a row out of shape",
    .why = "An index is a README, index or TOC file that lists at least half of a folder's records "
           "in a table or list. It is kept by hand, so it falls behind.",
    .fix = "Adds the entry. That is safe if the same recipe gives its neighbours' entries from "
           "their records, one place fits it, and nothing says that it was left out on purpose. A "
           "status follows the record only forward: proposed, accepted, retired. Otherwise the "
           "index may be the one that is right. A row with the wrong number of cells is never "
           "edited.",
    .example = " | [0002](0002-b.md) | Use queues | Accepted |\n"
               "+| [0003](0003-c.md) | Use Redis | Proposed |\n",
};
