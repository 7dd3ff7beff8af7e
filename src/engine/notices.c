#include "engine/notices.h"

#include "patch/recovery.h"

static void notice(Session *session, Str text) {
    PUSH(&session->arena, &session->notices, text);
}

void notices_before_reading(Session *session) {
    if (recovery_is_pending(session->workspace.root))
        notice(session, STR("an interrupted write is pending; `adrfix --write` will finish it"));
    EACH (const Str, path, session->workspace.set_aside)
        notice(
            session,
            str_format(
                &session->arena,
                "%s was passed over, because other settings govern it; run adrfix on it separately",
                path->data));
}

static const char *path_of(Session *session, size_t record) {
    return workspace_show(&session->workspace, &session->arena,
                          session->records[record]->identity->path)
        .data;
}

/* Whoever wrote the comment believes that the record is protected. */
static void check_suppressions(Session *session, size_t record) {
    EACH (const Suppression, suppression, session->silences[record].found) {
        size_t index = 0;
        Error error = {0};
        bool is_ours = suppression->rule.len && !str_has_any(suppression->rule, "/");
        bool wrong = is_ours && !rule_find(suppression->rule, &index, &error);
        if (wrong)
            notice(session, str_format(&session->arena, "%s silences an %s",
                                       path_of(session, record), error.message.data));
        error_free(&error);
        if (wrong)
            return;
    }
}

void notices_after_planning(Session *session) {
    for (size_t i = 0; i < session->count; i++) {
        if (session->frozen[i])
            notice(session, str_format(&session->arena,
                                       "%s is left as it is, because its repair failed adrfix's "
                                       "own check; this is a bug in adrfix",
                                       path_of(session, i)));
        if (session->workspace.files[i].selected)
            check_suppressions(session, i);
    }
    if (!session->request.rules.migrate)
        return;
    if (workspace_has(&session->workspace, STR(".log4brains.yml")))
        notice(session, STR("log4brains cannot read frontmatter, and shows a record whose status "
                            "has moved there as accepted"));
    if (workspace_has(&session->workspace, STR(".adr-dir")))
        notice(session, STR("adr-tools cannot read frontmatter, so its commands will misread "
                            "migrated records"));
}
