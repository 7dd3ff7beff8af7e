#include "review/review.h"

#include "base/path.h"

/* A rejected record is cited for why something is not done, and a proposal for what is to come. */
static void warn_of(Arena *arena, const Snapshot *snapshot, LapsedCitation citation,
                    Review *review) {
    StaleCitation stale = {citation, "missing"};
    if (citation.record) {
        Status status = snapshot_retired_as(snapshot, citation.record);
        if (status != STATUS_SUPERSEDED && status != STATUS_DEPRECATED)
            return;
        RecordList current = snapshot_current(snapshot, citation.record);
        stale.status = status_name(status);
        stale.latest = current.count ? current.items[0] : NULL;
    }
    PUSH(arena, &review->stale, stale);
}

static bool is_reviewed(const Snapshot *snapshot, const GitChange *change) {
    Str path = change->path;
    return !change->in_submodule && !str_starts(path_name(path), STR(".adrfix-")) &&
           !(name_is_markdown(path) && catalog_collection_around(snapshot->catalog, path));
}

Review review_run(Arena *arena, const Snapshot *snapshot, const GitChanges *changes) {
    Review review = {0};
    Governance *governance = governance_make(arena, snapshot);
    Violations violations = violations_make(arena, snapshot, changes);
    EACH (const GitChange, change, changes->files) {
        if (!is_reviewed(snapshot, change))
            continue;
        Arena scratch = {0};
        TextFile *text =
            change->kind == GIT_DELETED ? NULL : citing_file_read(snapshot, &scratch, change->path);
        Governed governed = {0};
        governance_add_citations(governance, text, &governed);
        governance_add_path(governance, change->path, &governed);
        governance_add_path(governance, change->old_path, &governed);
        if (text && governed_by_any(&governed))
            violations_find(&violations, text, change, &governed);
        arena_free(&scratch);
        EACH (const LapsedCitation, citation, governed.lapsed)
            warn_of(arena, snapshot, *citation, &review);
        PUSH(arena, &review.files, (ReviewedFile){change, governed});
    }
    review.violations = violations.found;
    return review;
}
