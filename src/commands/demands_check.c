#include "commands/demands_check.h"

#include "base/path.h"
#include "edit/demands.h"
#include "engine/shortfall.h"

static void note(const Transaction *transaction, Str path, const Rule *rule, Str message) {
    Str shown = workspace_show(transaction->project->workspace, transaction->arena, path);
    session_notice(transaction->session, str_format(transaction->arena, "%.*s: %.*s [%s]",
                                                    FMT(shown), FMT(message), rule->name));
}

static Str status_rejection(Arena *arena, const Settings *settings, Str status) {
    return str_format(arena, "`%.*s` is not among the allowed statuses: `%.*s`", FMT(status),
                      FMT(str_join(arena, settings->only_statuses, "`, `")));
}

bool demands_check(const Transaction *transaction, FileId file, bool is_new) {
    const Record *old = transaction->project->records[file];
    const Record *now = transaction_record(transaction, file);
    if (!is_new && shortfall_in_status(now->settings, old, now)) {
        Str rejection = status_rejection(transaction->arena, now->settings,
                                         stated_status_text(record_stated_status(now)));
        return transaction_require(transaction, file, "set the status",
                                   str_c(transaction->arena, rejection));
    }
    if (shortfall_in_pairs(transaction->arena, &transaction->snapshot, old, now))
        session_notice(transaction->session,
                       str_format(transaction->arena,
                                  "%s gains a supersession key that `paired-keys` and madr-lint "
                                  "reject, until both records name each other as ADR-NNNN in keys",
                                  transaction_show(transaction, file)));
    return true;
}

void demands_check_first(const Transaction *transaction, Str path, Str status) {
    const Settings *settings = transaction->project->settings;
    if (transaction_runs(transaction, &rule_filename_format) &&
        !demands_allow_name(settings, path_name(path)))
        note(transaction, path, &rule_filename_format,
             str_format(transaction->arena, "the name does not match `%s`; rename the file",
                        demands_name_form(settings)));
    if (transaction_runs(transaction, &rule_status_value) && !demands_allow_words(settings, status))
        note(transaction, path, &rule_status_value,
             status_rejection(transaction->arena, settings, status));
}
