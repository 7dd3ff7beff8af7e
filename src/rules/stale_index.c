#include "analysis/index_insertion.h"
#include "analysis/index_row.h"
#include "rules/check.h"

typedef struct {
    Check *check;
    Relinker *relinker;
    const Index *index;
} Reviser;

/* How far a status is along a record's life. */
static int stage_of(Status status) {
    return status == STATUS_PROPOSED ? 0 : status == STATUS_ACCEPTED ? 1 : 2;
}

static bool is_standard(Status status) {
    return status != STATUS_NONE && status != STATUS_OWN;
}

static void doubt_fix(Check *check, Diagnostic *diagnostic, const char *doubt) {
    if (!doubt || diagnostic->blocked)
        return;
    diagnostic->safety = FIX_UNSAFE;
    diagnostic->message = str_format(check->arena, "%.*s (%s)", FMT(diagnostic->message), doubt);
}

static void check_status(const Reviser *reviser, const IndexBlock *block, const IndexEntry *entry) {
    Check *check = reviser->check;
    const Record *page = reviser->index->page;
    Status own = record_status(entry->record);
    Status listed = entry->status.len ? entry->stated : block->heading;
    if (!is_standard(own) || !is_standard(listed) || own == listed)
        return;
    bool is_behind = stage_of(own) > stage_of(listed);
    Str place =
        entry->status.len ? entry->status : markdown_content(reviser->index->markdown, entry->line);
    Spot spot = {span_of(page->document.text, place), STR("status"),
                 identity_name(entry->record->identity), KEY_STATUS};
    Diagnostic *diagnostic =
        check_report(check, page, spot_about_record(spot, KEY_STATUS, entry->record->identity),
                     "the index has %s as %s, but the record says %s; %s",
                     id_of(check, entry->record), status_name(listed), status_name(own),
                     !is_behind          ? "correct one of them"
                     : entry->status.len ? "update the index"
                                         : "move its entry");
    check_caused_by(check, diagnostic, entry->record);
    if (!is_behind || entry->status.len == 0)
        return;
    Restated restated = index_restate(reviser->relinker, reviser->index, block, entry);
    check_withhold(check, diagnostic, restated.obstacle);
    check_propose(check, diagnostic, page,
                  (Edit){EDIT_REPLACE_TEXT, .span = restated.splice.span,
                         .text = str_copy(check->arena, restated.splice.text)});
    doubt_fix(check, diagnostic, restated.doubt);
}

static void check_missing(const Reviser *reviser) {
    Check *check = reviser->check;
    const Record *page = reviser->index->page;
    InsertionList insertions = index_insertions(reviser->relinker, reviser->index);
    EACH (const Insertion, insertion, insertions) {
        Spot spot = {insertion->neighbour, STR("entry"),
                     identity_name(insertion->record->identity)};
        Diagnostic *diagnostic = check_report(
            check, page, spot_about_record(spot, KEY_OTHER, insertion->record->identity),
            "the index lacks %s; add `%s`", id_of(check, insertion->record),
            excerpt(check, str_trim(insertion->text)));
        check_caused_by(check, diagnostic, insertion->record);
        check_propose(check, diagnostic, page,
                      (Edit){EDIT_REPLACE_TEXT, .span = {insertion->offset, insertion->offset},
                             .text = str_copy(check->arena, insertion->text)});
        doubt_fix(check, diagnostic, insertion->doubt);
    }
}

static void check_pages(Check *check) {
    Arena scratch = {0};
    Relinker relinker = {check->snapshot, &scratch};
    for (FileId file = check->snapshot->count; file < check->snapshot->file_count; file++) {
        IndexList indexes = index_find(&relinker, check->snapshot->records[file], NULL);
        EACH (const Index, index, indexes) {
            Reviser reviser = {check, &relinker, index};
            EACH (const IndexBlock *const, block, index->blocks)
                EACH (const IndexEntry, entry, (*block)->entries)
                    check_status(&reviser, *block, entry);
            check_missing(&reviser);
        }
    }
    arena_free(&scratch);
}

const Rule rule_stale_index = {
    .name = "stale-index",
    .stage = STAGE_REPORT,
    .level = LEVEL_WARN,
    .safety = FIX_SAFE,
    .check_all = check_pages,
    .needs_slips = true,
    .finds = "An index that lacks a record, or gives it another status",
    .why = "An index is a README, index or TOC file that lists at least half of a folder's records "
           "in a table or list. It is kept by hand, so it falls behind.",
    .fix = "Adds the entry in order, shaped like its neighbours. That is unsafe if a column cannot "
           "be filled in, the index is grouped, or the record may have been left out on purpose. A "
           "status follows the record only forward: proposed, accepted, retired. Otherwise the "
           "index may be the one that is right.",
    .example = " | [0002](0002-b.md) | Use queues | Accepted |\n"
               "+| [0003](0003-c.md) | Use Redis | Proposed |\n",
};
