#include "engine/reading.h"

#include "engine/pages.h"
#include "os/file.h"

typedef struct {
    const Project *project;
    const Record **records;
    Error **failures; /* NULL for a record that was read */
    PageSearch pages;
} Reading;

static bool needs_text(const Project *project, const Record *record) {
    for (size_t i = 0; i < RULE_COUNT; i++)
        if (project->rules.levels[i] != LEVEL_OFF && RULES[i]->needs_text &&
            RULES[i]->needs_text(record))
            return true;
    return project->request->keeps_text;
}

static void read_record(const Reading *reading, size_t file, Arena *arena) {
    Workspace *workspace = reading->project->workspace;
    Arena scratch = {0};
    Error error = {0};
    RecordSource source = {&workspace->catalog.identities.items[file], .copies = true,
                           .root = project_link_root(reading->project)};
    if (files_read(&workspace->files, file, &scratch, &source.text, &error)) {
        const Record *record =
            record_read(arena, source, reading->project->settings, &workspace->catalog);
        bool keeps_all = record->unread && source.text.len <= FILE_MAX_BYTES &&
                         needs_text(reading->project, record);
        files_keep(&workspace->files, file,
                   keeps_all ? str_copy(arena, source.text) : record->document.text);
        reading->records[file] = record;
    } else {
        reading->failures[file] = arena_copy(arena, &error, sizeof error);
    }
    arena_free(&scratch);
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
