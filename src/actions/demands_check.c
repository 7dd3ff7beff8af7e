#include "actions/demands_check.h"

#include "base/path.h"
#include "edit/demands.h"
#include "engine/shortfall.h"

static void note(const Amendment *amendment, Str path, const Rule *rule, Str message) {
    Str shown = workspace_show(amendment->project->workspace, amendment->arena, path);
    session_notice(amendment->session, str_format(amendment->arena, "%.*s: %.*s [%s]", FMT(shown),
                                                  FMT(message), rule->name));
}

static Str status_rejection(Arena *arena, const Settings *settings, Str status) {
    return str_format(arena, "`%.*s` is not among the allowed statuses: `%.*s`", FMT(status),
                      FMT(str_join(arena, settings->only_statuses, "`, `")));
}

bool demands_check(const Amendment *amendment, FileId file, bool is_new) {
    const Record *old = amendment->project->records[file];
    const Record *now = amendment_record(amendment, file);
    if (!is_new && shortfall_in_status(now->settings, old, now)) {
        Str rejection = status_rejection(amendment->arena, now->settings,
                                         stated_status_text(record_stated_status(now)));
        return amendment_require(amendment, file, "set the status",
                                 str_c(amendment->arena, rejection));
    }
    if (shortfall_in_pairs(amendment->arena, &amendment->snapshot, old, now))
        session_notice(amendment->session,
                       str_format(amendment->arena,
                                  "%s gains a supersession key that `paired-keys` and madr-lint "
                                  "reject, until both records name each other as ADR-NNNN in keys",
                                  amendment_show(amendment, file)));
    return true;
}

void demands_check_first(const Amendment *amendment, Str path, Str status) {
    const Settings *settings = amendment->project->settings;
    if (amendment_runs(amendment, &rule_filename_format) &&
        !demands_allow_name(settings, path_name(path)))
        note(amendment, path, &rule_filename_format,
             str_format(amendment->arena, "the name does not match `%s`; rename the file",
                        demands_name_form(settings)));
    if (amendment_runs(amendment, &rule_status_value) && !demands_allow_words(settings, status))
        note(amendment, path, &rule_status_value,
             status_rejection(amendment->arena, settings, status));
}
