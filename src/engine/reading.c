#include "engine/reading.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/file.h"
#include "base/lines.h"

typedef struct {
    Session *session;
    int root;
    Error *failures; /* one for each record */
    bool of_all;
} Reading;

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
    FileContent content;
    if (file_read_at(&scratch, reading->root, catalog->identities.items[index].path,
                     DOCUMENT_MAX_BYTES, &content, &reading->failures[index])) {
        Str kept = str_copy(arena, part_to_keep(content.text, &session->settings));
        session->records[index] = record_read(arena, &catalog->identities.items[index], kept,
                                              &session->settings, catalog);
        session->sources[index] = (Source){kept, content.stamp, session->records[index]};
    }
    arena_free(&scratch);
}

static bool lacks_prose(const Reading *reading, size_t index) {
    const Source *source = &reading->session->sources[index];
    return source->text.len < source->stamp.size && source->stamp.size <= DOCUMENT_MAX_BYTES &&
           (reading->of_all || record_is_broken(source->record) ||
            record_value(source->record, KEY_DOMAIN));
}

static void read_rest(void *context, size_t index, Arena *arena) {
    const Reading *reading = context;
    Source *source = &reading->session->sources[index];
    if (lacks_prose(reading, index))
        file_read_again(arena, reading->session->workspace.root, source->record->identity->path,
                        (FileContent){source->text, source->stamp}, &source->text,
                        &reading->failures[index]);
}

static bool read_each(Reading *reading, Job job) {
    Session *session = reading->session;
    const Workspace *workspace = &session->workspace;
    reading->failures = NEW_ARRAY(&session->arena, Error, session->count);
    reading->root = open(workspace->root.data, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (reading->root < 0)
        return error_from_errno(&session->error, "read", workspace->root);
    parallel_for(&session->arena, session->count, job, reading,
                 progress_of(session->request.progress, "Reading"));
    close(reading->root);
    bool ok = true;
    for (size_t i = 0; i < session->count; i++) {
        Error *failure = &reading->failures[i];
        if (ok && failure->code)
            ok = error_set(&session->error, failure->code, "%.*s", FMT(failure->message));
        error_free(failure);
    }
    return ok;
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
