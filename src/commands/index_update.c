#include "commands/index_update.h"

#include "base/path.h"
#include "edit/index_changes.h"
#include "record/page.h"

static void notify(Transaction *transaction, bool is_edited, FileId file, Str page,
                   const char *reason) {
    Arena *arena = transaction->arena;
    session_notice(transaction->session,
                   str_format(arena, "%s %.*s in %.*s: %s",
                              is_edited ? "look at the entry of" : "left the index as it is for",
                              FMT(transaction_record(transaction, file)->identity->id),
                              FMT(workspace_show(transaction->project->workspace, arena, page)),
                              reason));
}

static const char *obstacle_to(const IndexChange *change) {
    if (change->kind == INDEX_OTHER_HEADING)
        return "its entry belongs under another heading now";
    if (change->kind == INDEX_MISSHAPEN_ROW)
        return "its row has the wrong number of cells";
    return change->may_not_belong ? change->doubt : change->obstacle;
}

static void update_page(Transaction *transaction, FileId page, FileId file, bool is_new) {
    Relinker relinker = {&transaction->snapshot, transaction->arena};
    IndexChangeList changes = index_changes(&relinker, transaction_record(transaction, page),
                                            transaction_record(transaction, file), is_new);
    EditList edits = {0};
    const char *reason = NULL;
    EACH (const IndexChange, change, changes) {
        const char *obstacle = obstacle_to(change);
        if (!obstacle && change->splice.text.len)
            PUSH(transaction->arena, &edits,
                 (Edit){EDIT_REPLACE_TEXT, .span = change->splice.span,
                        .text = change->splice.text});
        if (obstacle || change->doubt)
            reason = obstacle ? obstacle : change->doubt;
    }
    const char *refusal = transaction_apply(transaction, page, (RecordChange){edits});
    if (refusal || reason)
        notify(transaction, !refusal && edits.count, file,
               transaction_record(transaction, page)->identity->path, refusal ? refusal : reason);
}

/* Why the file at `path` could not be read as a page; NULL if it could. */
static const char *reading_fault(Arena *scratch, const Workspace *workspace, Str path) {
    Str text;
    if (!file_read(scratch, path_join(scratch, workspace->root, path), FILE_MAX_BYTES, &text, NULL))
        return "the file cannot be read";
    Problem problem = document_check_bytes(text);
    return problem.message.len ? str_c(scratch, problem.message) : NULL;
}

/* Nobody can tell what such a file lists, so it counts where an index usually is: among the
 * records, or in the folder above them. */
static void notify_of_unread(Transaction *transaction, FileId file) {
    const Workspace *workspace = transaction->project->workspace;
    const Identity *identity = transaction_record(transaction, file)->identity;
    Str collection = workspace->catalog.collections.items[identity->collection];
    Arena scratch = {0};
    EACH (const Str, path, workspace->other_documents) {
        Str folder = path_folder(*path);
        bool is_near =
            path_within(identity->folder, folder) && path_within(folder, path_folder(collection));
        const char *fault =
            is_near && page_may_be_index(*path) ? reading_fault(&scratch, workspace, *path) : NULL;
        if (fault)
            notify(transaction, false, file, *path, fault);
    }
    arena_free(&scratch);
}

void index_update(Transaction *transaction, FileId record, bool is_new) {
    if (!transaction_runs(transaction, &rule_stale_index))
        return;
    for (FileId page = transaction->snapshot.count; page < transaction->snapshot.file_count; page++)
        if (!check_is_silenced(&rule_stale_index, transaction_record(transaction, page),
                               transaction_record(transaction, page)->document.text.len - 1))
            update_page(transaction, page, record, is_new);
    notify_of_unread(transaction, record);
}
