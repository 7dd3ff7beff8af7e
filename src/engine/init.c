#include "engine/init.h"

#include "base/file.h"
#include "base/path.h"
#include "patch/disk.h"
#include "workspace/collections.h"

static void use_collections(Session *session, StrList folders) {
    session->settings.collections = (MentionList){0};
    EACH (const Str, folder, folders)
        PUSH(&session->arena, &session->settings.collections,
             (Mention){.name = path_or_dot(*folder)});
}

/* Numbered files alone could be a book's chapters. Records have a status, and some are in force. */
static bool holds_records(const Session *session, size_t collection, bool by_name) {
    size_t records = 0;
    size_t with_status = 0;
    bool any_in_force = false;
    for (size_t i = 0; i < session->count; i++) {
        if (session->records[i]->identity->collection != collection)
            continue;
        records++;
        with_status += record_status(session->records[i]) != STATUS_NONE;
        any_in_force |= status_is_in_force(record_status(session->records[i]));
    }
    return by_name ? records > 0 : 2 * with_status > records && any_in_force;
}

static bool overlaps_any(Str folder, StrList others) {
    EACH (const Str, other, others)
        if (path_within(folder, *other) || path_within(*other, folder))
            return true;
    return false;
}

static bool find_collections(Session *session) {
    Arena *arena = &session->arena;
    const Workspace *workspace = &session->workspace;
    StrList by_name = {0};
    StrList by_numbers = {0};
    collections_anywhere(arena, workspace->root, &by_name, &by_numbers);
    StrList all = {0};
    EACH (const Str, folder, by_name)
        PUSH(arena, &all, *folder);
    EACH (const Str, folder, by_numbers)
        if (!overlaps_any(*folder, all))
            PUSH(arena, &all, *folder);
    use_collections(session, all);
    if (all.count && !session_reload(session) && workspace->catalog.record_count)
        return false;
    StrList chosen = {0};
    for (size_t i = 0; i < workspace->catalog.collections.count; i++) {
        Str folder = workspace->catalog.collections.items[i];
        if (holds_records(session, i,
                          str_list_has(by_name, path_join(arena, workspace->root, folder))))
            PUSH(arena, &chosen, folder);
    }
    if (chosen.count == 0)
        return error_set(&session->error, ERROR_USAGE,
                         "found no records in %s; write " CONFIG_NAME
                         " with `collections: [FOLDER]`",
                         workspace->root.data);
    use_collections(session, chosen);
    return session_reload(session);
}

static Str write_config(Arena *arena, SuggestionList suggestions) {
    Buf text = {.arena = arena};
    buf_add(&text, STR("# Settings for adrfix. `man adrfix` describes them all.\n"));
    EACH (const Suggestion, suggestion, suggestions)
        buf_format(&text, "\n# %c%.*s.\n%s: %.*s\n", to_upper(suggestion->reason.data[0]),
                   FMT(str_from(suggestion->reason, 1)), suggestion->setting,
                   FMT(suggestion->value));
    buf_add(&text, STR("\n# Each rule can be off, warn or error; `adrfix rules` lists them.\n"
                       "# rules: {duplicate-number: warn}\n"));
    return buf_str(&text);
}

bool init_run(Session *session, SuggestionList *written, Str *path) {
    Arena *arena = &session->arena;
    const Workspace *workspace = &session->workspace;
    if (!workspace_open(&session->workspace, arena, session->request.directory, (StrList){0},
                        &session->error))
        return session_fail(session);
    *path = workspace_show(workspace, arena, STR(CONFIG_NAME));
    if (workspace_has(workspace, STR(CONFIG_NAME))) {
        error_set(&session->error, ERROR_USAGE,
                  "%s exists already; edit it, or delete it and run `adrfix init` again",
                  path->data);
        return session_fail(session);
    }
    Corpus corpus;
    if (!session_open(session) || !find_collections(session) || !session_survey(session, &corpus))
        return session_fail(session);
    Detection detection = {session->settings.convention, STR("chosen with --profile")};
    if (session->settings.detected)
        detection = convention_detect(arena, corpus.records, corpus.count,
                                      workspace_has(workspace, ONTOLOGY_FOLDER));
    *written = house_style(arena, &corpus, detection, session->settings.detected);
    return disk_create(path_join(arena, workspace->root, STR(CONFIG_NAME)),
                       write_config(arena, *written), &session->error) ||
           session_fail(session);
}
