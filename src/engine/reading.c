#include "engine/reading.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/file.h"
#include "base/lines.h"

enum { CHANGED_MEANWHILE = -1 };

typedef struct {
    Session *session;
    int root;
    int *failures; /* an errno for each record */
    bool of_all;
} Reading;

static bool read_file(const Reading *reading, size_t index, Arena *arena, Str *text) {
    Str path = reading->session->workspace.catalog.identities.items[index].path;
    bool ok = file_read(arena, reading->root, path, DOCUMENT_MAX_BYTES, text);
    reading->failures[index] = ok ? 0 : errno;
    return ok;
}

static Str part_to_keep(Str text, const Settings *settings) {
    if (suppressions_are_possible(text) || decision_may_have_scope(text))
        return text;
    Labels labels = settings_labels(settings);
    size_t end = document_head_end(text, &labels);
    for (int i = 0; i < DIFF_CONTEXT_LINES; i++)
        end = line_next(text, end);
    return str_slice(text, 0, end);
}

static void read_head(void *context, size_t index, Arena *arena) {
    const Reading *reading = context;
    Session *session = reading->session;
    const Catalog *catalog = &session->workspace.catalog;
    Arena scratch = {0};
    Str text;
    if (read_file(reading, index, &scratch, &text)) {
        Str kept = str_copy(arena, part_to_keep(text, &session->settings));
        session->records[index] = record_read(arena, &catalog->identities.items[index], kept,
                                              &session->settings, catalog);
        session->sources[index] =
            (Source){kept, text.len, str_fingerprint(text), session->records[index]};
    }
    arena_free(&scratch);
}

static bool lacks_prose(const Reading *reading, size_t index) {
    const Source *source = &reading->session->sources[index];
    return source->text.len < source->size &&
           (reading->of_all || record_is_broken(source->record) ||
            record_value(source->record, KEY_DOMAIN));
}

static void read_rest(void *context, size_t index, Arena *arena) {
    const Reading *reading = context;
    Source *source = &reading->session->sources[index];
    Str text;
    if (!lacks_prose(reading, index) || !read_file(reading, index, arena, &text))
        return;
    if (str_starts(text, source->text) && str_fingerprint(text) == source->fingerprint)
        source->text = text;
    else
        reading->failures[index] = CHANGED_MEANWHILE;
}

static bool read_each(Reading *reading, Job job) {
    Session *session = reading->session;
    const Workspace *workspace = &session->workspace;
    reading->failures = NEW_ARRAY(&session->arena, int, session->count);
    reading->root = open(workspace->root.data, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (reading->root < 0)
        return fail_errno(&session->error, "read", workspace->root);
    parallel_for(&session->arena, session->count, job, reading,
                 progress_of(session->request.progress, "Reading"));
    close(reading->root);
    for (size_t i = 0; i < session->count; i++) {
        if (!reading->failures[i])
            continue;
        Str path =
            workspace_show(workspace, &session->arena, workspace->catalog.identities.items[i].path);
        errno = reading->failures[i];
        if (errno == CHANGED_MEANWHILE)
            return fail(&session->error, "%s changed while adrfix was running; run it again",
                        path.data);
        return errno == EINVAL
                   ? fail(&session->error, "cannot read %s: it is no regular file", path.data)
                   : fail_errno(&session->error, "read", path);
    }
    return true;
}

bool reading_heads(Session *session) {
    session->count = session->workspace.catalog.record_count;
    session->sources = NEW_ARRAY(&session->arena, Source, session->count);
    session->records = NEW_ARRAY(&session->arena, const Record *, session->count);
    session->domains = domain_table(&session->arena, &session->settings);
    return read_each(&(Reading){.session = session}, read_head);
}

bool reading_prose(Session *session, bool of_all) {
    Reading reading = {.session = session, .of_all = of_all};
    for (size_t i = 0; i < session->count; i++)
        if (lacks_prose(&reading, i))
            return read_each(&reading, read_rest);
    return true;
}
