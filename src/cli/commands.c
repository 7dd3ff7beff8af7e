/* The commands other than the check. */
#include "cli/commands.h"

#include "base/utf8.h"
#include "os/signals.h"
#include "os/stream.h"
#include "patch/change.h"
#include "report/answers.h"
#include "report/diagram.h"
#include "report/findings.h"
#include "report/review.h"
#include "report/rules.h"
#include "report/summary.h"
#include "server/server.h"
#include "snapshot/lookup.h"

void progress_erase(Invocation *invocation) {
    if (invocation->shows_progress) {
        fputs(ERASE_LINE, stderr);
        fflush(stderr);
    }
    invocation->shows_progress = false;
}

void print_lines(Output out, StrList lines) {
    EACH (const Str, line, lines) {
        output_text(out, PAINT_NONE, *line);
        fputc('\n', out.stream);
    }
    fflush(out.stream);
}

ExitStatus command_act(Invocation *invocation) {
    CommandInput input = {invocation->arguments.operands,
                          .is_dry_run = has_option(invocation, OPTION_DRY_RUN)};
    EACH (const GivenOption, given, invocation->arguments.given) {
        if (given->option == OPTION_SUPERSEDES)
            PUSH(&invocation->arena, &input.superseded, str_of(given->value));
        if (given->option == OPTION_SLUG)
            input.slug = str_of(given->value);
    }
    CommandOutput output = {0};
    bool ok = command_perform(invocation->run, COMMANDS[invocation->arguments.command].planner,
                              input, &output);
    progress_erase(invocation);
    if (!ok)
        return EXIT_TROUBLE;
    Str diff = input.is_dry_run ? diff_render_all(&invocation->arena, output.changes) : (Str){0};
    if (input.is_dry_run)
        text_diff(invocation->out, str_c(&invocation->arena, diff));
    else
        print_lines(invocation->out, output.results);
    fflush(invocation->out.stream);
    print_lines(input.is_dry_run ? invocation->err : invocation->out, output.leftovers);
    return output.leftovers.count || diff.len ? EXIT_FINDINGS : EXIT_CLEAN;
}

ExitStatus command_init(Invocation *invocation) {
    CommandOutput output = {0};
    bool ok = command_perform(invocation->run, init_command, (CommandInput){0}, &output);
    progress_erase(invocation);
    if (!ok)
        return EXIT_TROUBLE;
    if (has_option(invocation, OPTION_QUIET))
        return EXIT_CLEAN;
    Output out = invocation->out;
    Arena *arena = &invocation->arena;
    output_text(out, PAINT_NONE, output.results.items[0]);
    EACH (const Suggestion, suggestion, output.settings) {
        fputs("\n  ", out.stream);
        output_text(out, PAINT_BOLD,
                    str_format(arena, "%s: %.*s", suggestion->setting, FMT(suggestion->value)));
        output_text(out, PAINT_DIM, str_format(arena, "  # %.*s", FMT(suggestion->reason)));
    }
    fputs("\nNext: adrfix  # lists the findings\n", out.stream);
    return EXIT_CLEAN;
}

ExitStatus command_rules(Invocation *invocation) {
    if (has_format(invocation, "markdown"))
        rules_markdown(invocation->out);
    else if (has_format(invocation, "json"))
        rules_json(invocation->out);
    else
        rules_list(invocation->out);
    return EXIT_CLEAN;
}

ExitStatus command_explain(Invocation *invocation) {
    bool named[RULE_COUNT] = {false};
    if (!rules_mark(invocation->arguments.operands.items[0], named, &invocation->error))
        return EXIT_TROUBLE;
    for (size_t i = 0, shown = 0; i < RULE_COUNT; i++) {
        if (!named[i])
            continue;
        fputs(shown++ ? "\n" : "", invocation->out.stream);
        rules_explain(invocation->out, RULES[i]);
    }
    return EXIT_CLEAN;
}

static bool survey(Invocation *invocation, Snapshot *snapshot) {
    bool ok = run_survey(invocation->run, snapshot);
    progress_erase(invocation);
    return ok;
}

static bool is_in_use(RowList rows, Str status) {
    EACH (const Row, row, rows)
        if (phrase_equal(row->status, status))
            return true;
    return false;
}

/* A synonym such as `draft` finds the records that it stands for. */
static bool read_statuses(Invocation *invocation, const Settings *settings, RowList rows,
                          StrList *statuses) {
    EACH (const GivenOption, given, invocation->arguments.given) {
        if (given->option != OPTION_STATUS)
            continue;
        Str status = str_of(given->value);
        StatusText read = status_read(status, settings);
        size_t index = 0;
        if (read.value && read.value != STATUS_OWN)
            status = str_of(status_name(read.value));
        if (!read.value && !is_in_use(rows, status) &&
            !choices_find(STATUSES, status, "status", &index, &invocation->error))
            return false;
        PUSH(&invocation->arena, statuses, status);
    }
    return true;
}

static bool has_any_status(const Row *row, StrList statuses) {
    EACH (const Str, status, statuses)
        if (phrase_equal(row->status, *status))
            return true;
    return statuses.count == 0;
}

static void note_unread(Invocation *invocation, StrList ids) {
    enum { MOST_NAMED = 5 };
    Arena *arena = &invocation->arena;
    Str more = ids.count > MOST_NAMED ? str_format(arena, " and %zu more", ids.count - MOST_NAMED)
                                      : (Str){0};
    ids.count = more.len ? MOST_NAMED : ids.count;
    if (ids.count)
        summary_notice(invocation->err,
                       CONCAT(arena, STR("left out, as the status cannot be read: "),
                              str_join(arena, ids, ", "), more));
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
    StrList statuses = {0};
    if (!read_statuses(invocation, snapshot.settings, all, &statuses))
        return EXIT_TROUBLE;
    RowList rows = {0};
    StrList unread = {0};
    EACH (const Row, row, all) {
        if (!snapshot_selects(&snapshot, record_index(row->record)) ||
            (domain.len && !phrase_equal(row->domain, domain)) || !has_any_status(row, statuses))
            continue;
        if (!has_option(invocation, OPTION_IN_FORCE) || is_in_force(&snapshot, row->record))
            PUSH(&invocation->arena, &rows, *row);
        else if (may_be_in_force(&snapshot, row->record))
            PUSH(&invocation->arena, &unread, row->record->identity->id);
    }
    note_unread(invocation, unread);
    if (has_option(invocation, OPTION_DOMAINS))
        listing_domains(invocation->out, rows, has_format(invocation, "json"));
    else if (has_format(invocation, "json"))
        listing_json(invocation->out, &snapshot, rows);
    else if (has_format(invocation, "markdown"))
        listing_markdown(invocation->out, &snapshot, rows);
    else
        listing_text(invocation->out, &snapshot, rows);
    return EXIT_CLEAN;
}

ExitStatus command_show_record(Invocation *invocation) {
    Snapshot snapshot;
    FileId file = 0;
    if (!survey(invocation, &snapshot) ||
        !lookup_record(&invocation->arena, &snapshot, invocation->arguments.operands.items[0],
                       &file, &invocation->error))
        return EXIT_TROUBLE;
    if (has_format(invocation, "json"))
        show_json(invocation->out, &snapshot, snapshot.records[file]);
    else
        show_text(invocation->out, &snapshot, snapshot.records[file]);
    return EXIT_CLEAN;
}

/* Whatever they say of the files, it does not count. */
static StrList unread_in(Arena *arena, Rulings rulings) {
    StrList ids = {0};
    const Snapshot *seen = NULL;
    EACH (const Ruling, ruling, rulings) {
        const Snapshot *snapshot = ruling->snapshot;
        for (size_t i = 0; snapshot && snapshot != seen && i < snapshot->count; i++)
            if (may_be_in_force(snapshot, snapshot->records[i]))
                PUSH(arena, &ids, snapshot->records[i]->identity->id);
        seen = snapshot;
    }
    str_list_sort_unique(&ids);
    return ids;
}

ExitStatus command_for(Invocation *invocation) {
    Rulings rulings;
    bool ok = run_rule_on(invocation->run, invocation->arguments.operands, &rulings);
    progress_erase(invocation);
    if (!ok)
        return EXIT_TROUBLE;
    note_unread(invocation, unread_in(&invocation->arena, rulings));
    if (has_format(invocation, "json"))
        rulings_json(invocation->out, rulings);
    else
        rulings_text(invocation->out, rulings);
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
    progress_erase(invocation);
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

ExitStatus command_server(Invocation *invocation) {
    signals_survive_closed_pipe(); /* An editor that has gone ends the loop, not the process. */
    if (stream_is_terminal(stdin)) {
        fputs("adrfix: waiting for an editor to speak the Language Server Protocol on stdin\n",
              stderr);
        fflush(stderr);
    }
    if (!run_settle_options(invocation->run))
        return EXIT_TROUBLE;
    return server_run(invocation->run, stdout) ? EXIT_CLEAN : EXIT_FINDINGS;
}
