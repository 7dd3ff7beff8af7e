#include "commands/transaction.h"

#include "base/path.h"
#include "commands/demands_check.h"
#include "commands/index_update.h"
#include "commands/result_check.h"
#include "commands/today.h"
#include "engine/diagnose.h"
#include "engine/house.h"
#include "engine/notices.h"
#include "engine/revise.h"
#include "snapshot/migration_limit.h"

static void renew(Transaction *transaction) {
    const Project *project = transaction->project;
    transaction->snapshot = project_snapshot(project, transaction->arena, transaction->records);
    transaction->check =
        diagnose_start(project, transaction->arena, &transaction->snapshot,
                       NEW_ARRAY(transaction->arena, Refusal, project_file_count(project)));
}

bool transaction_start(Transaction *transaction, Session *session, Action *action) {
    Project *project = &session->parts.items[0].project;
    Arena *arena = &session->arena;
    notices_before_reading(session, project);
    if (!project_read(project, &session->error))
        return false;
    if (project->settings->detected && project_count(project))
        house_adopt(project);
    size_t count = project_file_count(project);
    *transaction =
        (Transaction){session,
                      project,
                      arena,
                      action,
                      .records = arena_copy(arena, project->records, count * sizeof(Record *)),
                      .splices = NEW_ARRAY(arena, SpliceList, count)};
    renew(transaction);
    return today(arena, &transaction->today, &session->error);
}

const char *transaction_show(const Transaction *transaction, FileId file) {
    return str_c(transaction->arena,
                 workspace_show(transaction->project->workspace, transaction->arena,
                                transaction->records[file]->identity->path));
}

const char *transaction_apply(Transaction *transaction, FileId file, RecordChange change) {
    const Record *record = transaction->records[file];
    if (record_is_broken(record))
        return str_c(transaction->arena,
                     CONCAT(transaction->arena, STR("its frontmatter is invalid: "),
                            record->document.problem.message));
    if (change.obstacle || change.edits.count == 0)
        return change.obstacle;
    EACH (const Edit, edit, change.edits) {
        const char *obstacle = edit_obstacle(&record->document, edit);
        if (obstacle)
            return obstacle;
    }
    files_text(&transaction->project->workspace->files, file, transaction->arena);
    Revision revision =
        revise(transaction->project, transaction->arena, transaction->arena, record, change.edits);
    if (revision.refusal)
        return refusal_reason(revision.refusal);
    if (revision.record->document.frontmatter.exists && !record->document.frontmatter.exists) {
        MigrationLimit limit =
            frontmatter_limit(&transaction->snapshot, transaction->arena, record);
        if (limit.kind)
            return str_c(transaction->arena, limit.cause);
    }
    transaction->splices[file] = splices_compose(transaction->arena, transaction->splices[file],
                                                 revision.splices, revision.record->document.text);
    transaction->records[file] = revision.record;
    renew(transaction);
    return NULL;
}

const char *transaction_edit(Transaction *transaction, FileId file, Edit edit) {
    return transaction_apply(transaction, file, (RecordChange){{&edit, 1}});
}

bool transaction_require(const Transaction *transaction, FileId file, const char *task,
                         const char *obstacle) {
    return !obstacle || error_set(&transaction->session->error, ERROR_USAGE, "cannot %s in %s: %s",
                                  task, transaction_show(transaction, file), obstacle);
}

bool transaction_finish(Transaction *transaction) {
    const FileStore *store = &transaction->project->workspace->files;
    Arena *arena = transaction->arena;
    for (FileId file = 0; file < transaction->snapshot.count; file++)
        if ((transaction_is_new(transaction, file) || transaction->splices[file].count) &&
            !demands_check(transaction, file, transaction_is_new(transaction, file)))
            return false;
    if (!result_check(transaction))
        return false;
    for (FileId file = 0; file < transaction->snapshot.count; file++)
        if (transaction_is_new(transaction, file) ||
            record_status(transaction->records[file]) !=
                record_status(transaction->project->records[file]) ||
            (transaction->splices[file].count &&
             record_status(transaction->records[file]) == STATUS_OWN))
            index_update(transaction, file, transaction_is_new(transaction, file));
    for (FileId file = 0; file < store->files.count; file++) {
        const File *stored = files_get(store, file);
        if (transaction_is_new(transaction, file))
            PUSH(
                arena, &transaction->action->changes,
                change_create(arena, stored->path,
                              splices_apply(arena, stored->kept.text, transaction->splices[file])));
        else if (transaction->splices[file].count)
            PUSH(arena, &transaction->action->changes,
                 (FileChange){stored->real_path, stored->kept, transaction->splices[file],
                              CHANGE_MODIFY});
    }
    return files_check(store, &transaction->session->error);
}
