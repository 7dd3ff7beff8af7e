#include "actions/amendment.h"

#include "actions/demands_check.h"
#include "actions/index_update.h"
#include "actions/result_check.h"
#include "actions/today.h"
#include "analysis/migration_limit.h"
#include "base/path.h"
#include "engine/diagnose.h"
#include "engine/house.h"
#include "engine/notices.h"
#include "engine/revise.h"

static void renew(Amendment *amendment) {
    const Project *project = amendment->project;
    amendment->snapshot = project_snapshot(project, amendment->arena, amendment->records);
    amendment->check =
        diagnose_start(project, amendment->arena, &amendment->snapshot,
                       NEW_ARRAY(amendment->arena, Refusal, project_file_count(project)));
}

bool amendment_start(Amendment *amendment, Session *session, Action *action) {
    Project *project = &session->parts.items[0].project;
    Arena *arena = &session->arena;
    notices_before_reading(session, project);
    if (!project_read(project, &session->error))
        return false;
    if (project->settings->detected && project_count(project))
        house_adopt(project);
    size_t count = project_file_count(project);
    *amendment =
        (Amendment){session,
                    project,
                    arena,
                    action,
                    .records = arena_copy(arena, project->records, count * sizeof(Record *)),
                    .splices = NEW_ARRAY(arena, SpliceList, count)};
    renew(amendment);
    return today(arena, &amendment->today, &session->error);
}

const char *amendment_show(const Amendment *amendment, FileId file) {
    return str_c(amendment->arena, workspace_show(amendment->project->workspace, amendment->arena,
                                                  amendment->records[file]->identity->path));
}

const char *amendment_apply(Amendment *amendment, FileId file, RecordChange change) {
    const Record *record = amendment->records[file];
    if (record_is_broken(record))
        return str_c(amendment->arena, CONCAT(amendment->arena, STR("its frontmatter is invalid: "),
                                              record->document.problem.message));
    if (change.obstacle || change.edits.count == 0)
        return change.obstacle;
    EACH (const Edit, edit, change.edits) {
        const char *obstacle = edit_obstacle(&record->document, edit);
        if (obstacle)
            return obstacle;
    }
    files_text(&amendment->project->workspace->files, file, amendment->arena);
    Revision revision =
        revise(amendment->project, amendment->arena, amendment->arena, record, change.edits);
    if (revision.refusal)
        return refusal_reason(revision.refusal);
    if (revision.record->document.frontmatter.exists && !record->document.frontmatter.exists) {
        MigrationLimit limit = frontmatter_limit(&amendment->snapshot, amendment->arena, record);
        if (limit.kind)
            return str_c(amendment->arena, limit.cause);
    }
    amendment->splices[file] = splices_compose(amendment->arena, amendment->splices[file],
                                               revision.splices, revision.record->document.text);
    amendment->records[file] = revision.record;
    renew(amendment);
    return NULL;
}

const char *amendment_edit(Amendment *amendment, FileId file, Edit edit) {
    return amendment_apply(amendment, file, (RecordChange){{&edit, 1}});
}

bool amendment_require(const Amendment *amendment, FileId file, const char *task,
                       const char *obstacle) {
    return !obstacle || error_set(&amendment->session->error, ERROR_USAGE, "cannot %s in %s: %s",
                                  task, amendment_show(amendment, file), obstacle);
}

bool amendment_finish(Amendment *amendment) {
    const FileStore *store = &amendment->project->workspace->files;
    Arena *arena = amendment->arena;
    for (FileId file = 0; file < amendment->snapshot.count; file++)
        if ((amendment_is_new(amendment, file) || amendment->splices[file].count) &&
            !demands_check(amendment, file, amendment_is_new(amendment, file)))
            return false;
    if (!result_check(amendment))
        return false;
    for (FileId file = 0; file < amendment->snapshot.count; file++)
        if (amendment_is_new(amendment, file) ||
            record_status(amendment->records[file]) !=
                record_status(amendment->project->records[file]) ||
            (amendment->splices[file].count &&
             record_status(amendment->records[file]) == STATUS_OWN))
            index_update(amendment, file, amendment_is_new(amendment, file));
    for (FileId file = 0; file < store->files.count; file++) {
        const File *stored = files_get(store, file);
        if (amendment_is_new(amendment, file))
            PUSH(arena, &amendment->action->changes,
                 change_create(arena, stored->path,
                               splices_apply(arena, stored->kept.text, amendment->splices[file])));
        else if (amendment->splices[file].count)
            PUSH(arena, &amendment->action->changes,
                 (FileChange){stored->real_path, stored->kept, amendment->splices[file],
                              CHANGE_MODIFY});
    }
    return files_check(store, &amendment->session->error);
}
