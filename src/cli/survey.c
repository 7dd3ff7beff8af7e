/* The commands that only look: list, graph and review. */
#include "base/utf8.h"
#include "cli/commands.h"
#include "report/diagram.h"
#include "report/review.h"

static bool survey(Invocation *invocation, Snapshot *snapshot) {
    bool ok = run_survey(invocation->run, snapshot);
    progress_line_clear(&invocation->progress);
    return ok;
}

static bool is_in_use(RowList rows, Str status) {
    EACH (const Row, row, rows)
        if (phrase_equal(row->status, status))
            return true;
    return false;
}

/* A synonym such as `draft` finds the records that it stands for. */
static bool read_status_filter(const Settings *settings, RowList rows, Str *status, Error *error) {
    StatusText read = status_read(*status, settings);
    size_t index = 0;
    if (read.value && read.value != STATUS_OWN)
        *status = str_of(status_name(read.value));
    return !status->len || read.value || is_in_use(rows, *status) ||
           choices_find(STATUSES, *status, "status", &index, error);
}

ExitStatus command_list(Invocation *invocation) {
    if (has_option(invocation, OPTION_DOMAINS) && has_format(invocation, "markdown")) {
        error_set(&invocation->error, ERROR_USAGE, "--domains has the formats text and json");
        return EXIT_TROUBLE;
    }
    Snapshot snapshot;
    if (!survey(invocation, &snapshot))
        return EXIT_TROUBLE;
    RowList all = rows_of(&invocation->arena, &snapshot);
    Str domain = str_of(invocation->arguments.values[OPTION_DOMAIN]);
    Str status = str_of(invocation->arguments.values[OPTION_STATUS]);
    if (!read_status_filter(snapshot.settings, all, &status, &invocation->error))
        return EXIT_TROUBLE;
    RowList rows = {0};
    EACH (const Row, row, all)
        if (snapshot_selects(&snapshot, record_index(row->record)) &&
            (!domain.len || phrase_equal(row->domain, domain)) &&
            (!status.len || phrase_equal(row->status, status)))
            PUSH(&invocation->arena, &rows, *row);
    if (has_option(invocation, OPTION_DOMAINS))
        listing_domains(invocation->out, rows, has_format(invocation, "json"));
    else if (has_format(invocation, "json"))
        listing_json(invocation->out, &snapshot, rows);
    else if (has_format(invocation, "markdown"))
        listing_markdown(invocation->out, &snapshot, rows);
    else
        listing_text(invocation->out, rows);
    return EXIT_CLEAN;
}

ExitStatus command_graph(Invocation *invocation) {
    Snapshot snapshot;
    if (!survey(invocation, &snapshot))
        return EXIT_TROUBLE;
    Diagram diagram = diagram_of(&invocation->arena, &snapshot);
    if (has_format(invocation, "json"))
        diagram_json(invocation->out, &diagram);
    else if (has_format(invocation, "dot"))
        diagram_dot(invocation->out, &diagram);
    else
        diagram_mermaid(invocation->out, invocation->err, &diagram);
    return EXIT_CLEAN;
}

ExitStatus command_review(Invocation *invocation) {
    Snapshot snapshot;
    Review review;
    bool ok = run_review(invocation->run, &snapshot, &review);
    progress_line_clear(&invocation->progress);
    if (!ok)
        return EXIT_TROUBLE;
    ReviewReport report = {invocation->out, &invocation->arena, run_result(invocation->run),
                           &snapshot, &review};
    if (!has_format(invocation, "json"))
        review_markdown(&report);
    else if (!review_json(&report, &invocation->error))
        return EXIT_TROUBLE;
    return findings_count(report.result->findings).errors ? EXIT_FINDINGS : EXIT_CLEAN;
}
