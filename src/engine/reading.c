#include "engine/reading.h"

#include "engine/pages.h"
#include "os/file.h"

typedef struct {
    const Project *project;
    const Record **records;
    Error **failures; /* NULL for a record that was read */
    PageSearch pages;
} Reading;

static void read_record(const Reading *reading, FileId file, Arena *arena) {
    const Project *project = reading->project;
    Workspace *workspace = project->workspace;
    Error error = {0};
    if (!files_read(&workspace->files, file, arena, &error)) {
        reading->failures[file] = arena_copy(arena, &error, sizeof error);
        return;
    }
    RecordSource source = {&workspace->catalog.identities.items[file],
                           files_get(&workspace->files, file)->content.text,
                           .root = project_link_root(project)};
    reading->records[file] = record_read(arena, source, project->settings, &workspace->catalog);
}

/* The search for pages may take long, so it goes with the first job, even if that has no record. */
static void read_next(void *context, size_t file, Arena *arena) {
    Reading *reading = context;
    if (file == 0 && project_link_root(reading->project).len)
        pages_search(reading->project, arena, &reading->pages);
    if (file < project_count(reading->project))
        read_record(reading, file, arena);
}

bool reading_run(Project *project, Error *error) {
    Workspace *workspace = project->workspace;
    size_t count = project_count(project);
    Reading reading = {project, NEW_ARRAY(workspace->arena, const Record *, count),
                       NEW_ARRAY(workspace->arena, Error *, count)};
    parallel_for(workspace->arena, count ? count : 1, read_next, &reading,
                 progress_of(project->request->progress, "Reading"));
    project->records = reading.records;
    pages_add(project, &reading.pages);

    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        Error *failure = reading.failures[i];
        if (failure) {
            ok = ok && error_set(error, failure->code, "%.*s", FMT(failure->message));
            error_free(failure);
        }
    }
    return ok;
}
