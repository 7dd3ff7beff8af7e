/* The commands that only look: list, graph and review. */
#include "base/utf8.h"
#include "cli/commands.h"
#include "report/diagram.h"
#include "report/review.h"
#include "report/summary.h"

static bool survey(Invocation *invocation, Corpus *corpus) {
    Session *session = invocation->run;
    bool ok = session_read(session) && session_survey(session, corpus);
    progress_line_clear(&invocation->progress);
    summary_notices(invocation->err, session);
    return ok;
}

static bool is_in_use(RowList rows, Str status) {
    EACH (const Row, row, rows)
        if (phrase_equal(row->status, status))
            return true;
    return false;
}

/* A synonym such as `draft` finds the records that it stands for. */
static bool read_status_filter(Session *session, RowList rows, Str *status) {
    StatusText read = status_read(*status, &session->settings);
    size_t index = 0;
    if (read.value && read.value != STATUS_OWN)
        *status = str_of(status_name(read.value));
    return !status->len || read.value || is_in_use(rows, *status) ||
           choice_find(STATUS_NAMES, *status, "status", &index, &session->error);
}

ExitStatus command_list(Invocation *invocation) {
    Session *session = invocation->run;
    Corpus corpus;
    if (!survey(invocation, &corpus))
        return EXIT_TROUBLE;
    RowList all = rows_of(&session->arena, &corpus, &session->workspace);
    Str domain = str_of(invocation->arguments.values[OPTION_DOMAIN]);
    Str status = str_of(invocation->arguments.values[OPTION_STATUS]);
    if (!read_status_filter(session, all, &status))
        return EXIT_TROUBLE;
    RowList rows = {0};
    EACH (const Row, row, all)
        if (session->workspace.files[record_index(row->record)].selected &&
            (!domain.len || phrase_equal(row->domain, domain)) &&
            (!status.len || phrase_equal(row->status, status)))
            PUSH(&session->arena, &rows, *row);
    if (has_option(invocation, OPTION_DOMAINS))
        listing_domains(invocation->out, rows, has_format(invocation, "json"));
    else if (has_format(invocation, "json"))
        listing_json(invocation->out, &corpus, rows);
    else
        listing_text(invocation->out, rows);
    return EXIT_CLEAN;
}

ExitStatus command_graph(Invocation *invocation) {
    Corpus corpus;
    if (!survey(invocation, &corpus))
        return EXIT_TROUBLE;
    Diagram diagram = diagram_of(&invocation->run->arena, &corpus, &invocation->run->workspace);
    if (has_format(invocation, "json"))
        diagram_json(invocation->out, &diagram);
    else if (has_format(invocation, "dot"))
        diagram_dot(invocation->out, &diagram);
    else
        diagram_mermaid(invocation->out, invocation->err, &diagram);
    return EXIT_CLEAN;
}

ExitStatus command_review(Invocation *invocation) {
    Session *session = invocation->run;
    Arena *arena = &session->arena;
    adrfix_enable(session, ADRFIX_CHANGED);
    Corpus corpus;
    Review review;
    if (!adrfix_plan(session) || !survey(invocation, &corpus) ||
        !git_add_lines(arena, session->workspace.root, &session->git, &session->error) ||
        !review_run(arena, &corpus, &session->workspace, &session->git, &review, &session->error))
        return EXIT_TROUBLE;
    ReviewReport report = {invocation->out, arena, session, &corpus, &review};
    if (has_format(invocation, "json"))
        review_json(&report);
    else
        review_markdown(&report);
    return session->summary.errors + session->summary.planned_errors ? EXIT_FINDINGS : EXIT_CLEAN;
}
