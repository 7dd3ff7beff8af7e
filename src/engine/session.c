#include "engine/session.h"

#include "document/requote.h"
#include "engine/notices.h"
#include "engine/reading.h"

bool session_fail(Session *session) {
    session->state = SESSION_FAILED;
    return false;
}

void session_close(Session *session) {
    settings_free(&session->settings);
    error_free(&session->error);
    arena_free(&session->arena);
}

bool session_open(Session *session) {
    const Request *request = &session->request;
    size_t index = 0;
    if (request->profile.data &&
        !choice_find(PROFILE_NAMES, request->profile, "profile", &index, &session->error))
        return false;
    Profile profile = (Profile)index;
    if (request->keep_body && !request->rules.migrate)
        return error_set(&session->error, ERROR_USAGE, "--keep-body works only with --migrate");
    return workspace_open(&session->workspace, &session->arena, request->directory, request->paths,
                          &session->error) &&
           workspace_read_settings(&session->workspace, request->config,
                                   request->profile.data ? &profile : NULL, &session->settings,
                                   &session->error) &&
           rule_set_make(&session->rules, &session->settings, &request->rules, &session->error);
}

static bool discover(Session *session) {
    Narrowing narrowing = {0};
    if (session->request.changed &&
        !git_changes(&session->arena, session->workspace.root, session->request.base, &session->git,
                     &session->error))
        return false;
    EACH (const GitChange, change, session->git.files) {
        if (change->kind != GIT_DELETED)
            PUSH(&session->arena,
                 change->in_submodule ? &narrowing.in_submodules : &narrowing.changed,
                 change->path);
        if (change->kind == GIT_DELETED || change->kind == GIT_RENAMED)
            PUSH(&session->arena, &narrowing.deleted,
                 change->kind == GIT_DELETED ? change->path : change->old_path);
    }
    return workspace_discover(&session->workspace, &session->settings,
                              session->request.changed ? &narrowing : NULL, &session->error);
}

bool session_find(Session *session) {
    if (session->state != SESSION_NEW)
        return session->state != SESSION_FAILED;
    session->state = SESSION_FOUND;
    return (session_open(session) && discover(session)) || session_fail(session);
}

bool session_read(Session *session) {
    if (!session_find(session) || session->state != SESSION_FOUND)
        return session->state != SESSION_FAILED;
    session->state = SESSION_READ;
    notices_before_reading(session);
    return reading_heads(session) || session_fail(session);
}

bool session_reload(Session *session) {
    return discover(session) && reading_heads(session);
}

Corpus session_corpus(Session *session, Arena *arena, const Record *const *records) {
    GraphOptions options = {.separate_corpora = session->rules.separate_corpora,
                            .body_links_close_cycles = session->request.rules.migrate};
    return (Corpus){.lasting = &session->arena,
                    .settings = &session->settings,
                    .catalog = &session->workspace.catalog,
                    .sources = session->sources,
                    .records = records,
                    .count = session->count,
                    .graph = graph_build(arena, records, session->count, options),
                    .domains = session->domains};
}

bool session_survey(Session *session, Corpus *corpus) {
    if (!reading_prose(session, true))
        return false;
    Arena *arena = &session->arena;
    const Record **records = NEW_ARRAY(arena, const Record *, session->count);
    Source *sources = NEW_ARRAY(arena, Source, session->count);
    for (size_t i = 0; i < session->count; i++) {
        Source source = {.text = session->sources[i].text, .record = session->sources[i].record};
        SpliceList quotes;
        if (record_is_broken(source.record) && requote(arena, &source.record->document, &quotes)) {
            source.text = splices_apply(arena, source.text, quotes);
            source.record = record_read(arena, source.record->identity, source.text,
                                        &session->settings, &session->workspace.catalog);
        }
        sources[i] = source;
        records[i] = source.record;
    }
    *corpus = session_corpus(session, arena, records);
    corpus->sources = sources;
    return true;
}

FileChange session_change(const Session *session, size_t record) {
    const Source *source = &session->sources[record];
    return (FileChange){session->workspace.files[record].real_path,
                        {source->text, source->stamp},
                        session->drafts[record].splices};
}

size_t session_group(Session *session, size_t record) {
    Draft *drafts = session->drafts;
    while (drafts[record].partner != record)
        record = drafts[record].partner = drafts[drafts[record].partner].partner;
    return record;
}

Str session_text_on_disk(const Session *session, size_t record) {
    return session->state == SESSION_WRITTEN ? session->records[record]->document.text
                                             : session->sources[record].text;
}
