/* The main job: list the findings, show the repair, or make it. */
#include "cli/commands.h"
#include "patch/change.h"
#include "report/findings.h"
#include "report/json.h"
#include "report/summary.h"

static void print_text(Invocation *invocation, Mode mode) {
    const Result *result = run_result(invocation->run);
    bool counts = has_option(invocation, OPTION_STATISTICS);
    if (mode != MODE_DRY_RUN) {
        (counts ? text_statistics : text_findings)(invocation->out, result->findings);
        return;
    }
    const adrfix_change *change = NULL;
    for (size_t i = 0; (change = adrfix_change_at(invocation->run, i)); i++)
        text_diff(invocation->out, change->diff);
    fflush(invocation->out.stream);
    if (counts)
        text_statistics(invocation->err, result->findings);
    else
        text_findings(invocation->err, result->remaining);
}

static void print_report(Invocation *invocation, Mode mode) {
    const Result *result = run_result(invocation->run);
    if (has_format(invocation, "json")) {
        run_add_diffs(invocation->run);
        json_report(invocation->out, result);
    } else if (has_format(invocation, "sarif")) {
        run_add_patches(invocation->run);
        sarif_report(invocation->out, result);
    } else if (has_format(invocation, "github")) {
        github_report(invocation->out, result);
    } else if (has_format(invocation, "markdown")) {
        markdown_findings(invocation->out, result, "##");
    } else {
        print_text(invocation, mode);
    }
    fflush(invocation->out.stream);
    if (has_option(invocation, OPTION_STATISTICS) && !has_format(invocation, "text"))
        text_statistics(invocation->err, result->findings);
}

static ExitStatus judge(const adrfix *run, Mode mode) {
    const adrfix_finding *finding = NULL;
    for (size_t i = 0; (finding = adrfix_finding_at(run, i)); i++)
        if ((finding->severity == ADRFIX_ERROR && !finding->fixed) ||
            (mode == MODE_DRY_RUN && finding->planned))
            return EXIT_FINDINGS;
    return EXIT_CLEAN;
}

static bool read_max_warnings(Invocation *invocation, uint64_t *most) {
    Str digits = str_of(invocation->arguments.values[OPTION_MAX_WARNINGS]);
    *most = digits.len ? str_to_number(digits) : UINT64_MAX;
    return str_all(digits, is_digit) ||
           error_set(&invocation->error, ERROR_USAGE,
                     "--max-warnings takes a number from 0 up, not `%.*s`", FMT(digits));
}

static ExitStatus update_baseline(Invocation *invocation) {
    static const Option EXCLUDED[] = {OPTION_WRITE, OPTION_MAX_WARNINGS, OPTION_STATISTICS,
                                      OPTION_FORMAT};
    EACH_IN (const Option, option, EXCLUDED) {
        if (!has_option(invocation, *option))
            continue;
        error_set(&invocation->error, ERROR_USAGE,
                  "--update-baseline does not go with --%s; run one after the other",
                  OPTIONS[*option].name);
        return EXIT_TROUBLE;
    }
    CommandInput input = {.is_dry_run = has_option(invocation, OPTION_DRY_RUN)};
    CommandOutput output = {0};
    bool ok = command_perform(invocation->run, baseline_command, input, &output);
    progress_erase(invocation);
    if (!ok)
        return EXIT_TROUBLE;
    if (input.is_dry_run) {
        text_diff(invocation->out,
                  str_c(&invocation->arena, diff_render_all(&invocation->arena, output.changes)));
        return output.changes.count ? EXIT_FINDINGS : EXIT_CLEAN;
    }
    if (!has_option(invocation, OPTION_QUIET))
        print_lines(invocation->err, output.results);
    return EXIT_CLEAN;
}

ExitStatus command_check(Invocation *invocation) {
    bool reads_stdin = has_option(invocation, OPTION_STDIN_FILENAME);
    if (reads_stdin && !stdin_take(invocation))
        return EXIT_TROUBLE;
    if (has_option(invocation, OPTION_UPDATE_BASELINE))
        return update_baseline(invocation);
    uint64_t most_warnings = 0;
    if (!read_max_warnings(invocation, &most_warnings))
        return EXIT_TROUBLE;
    adrfix *run = invocation->run;
    Mode mode = has_option(invocation, OPTION_WRITE)     ? MODE_WRITE
                : has_option(invocation, OPTION_DRY_RUN) ? MODE_DRY_RUN
                                                         : MODE_CHECK;
    /* An editor may merge a filter's stderr into its buffer, so that gets only what is asked for.
     */
    bool is_filter = reads_stdin && mode == MODE_WRITE;
    if (mode == MODE_CHECK)
        run_only_report(run);
    if (is_filter)
        run_listen(run, (Listener){0});
    /* The diff is the write, so what --write would refuse, --dry-run refuses too. */
    bool ok = mode == MODE_WRITE
                  ? (reads_stdin ? stdin_print_mended(invocation) : adrfix_write(run))
                  : adrfix_plan(run) && (mode == MODE_CHECK || run_check_writable(run));
    progress_erase(invocation);
    if (!ok)
        return EXIT_TROUBLE;
    if (!is_filter || has_option(invocation, OPTION_FORMAT) ||
        has_option(invocation, OPTION_STATISTICS))
        print_report(invocation, mode);
    if (!is_filter && !has_option(invocation, OPTION_QUIET))
        summary_print(invocation->err, run_result(run), mode,
                      arguments_repeat(&invocation->arena, &invocation->arguments));
    size_t warnings = findings_count(run_result(run)->findings).warnings;
    /* Even with --quiet, since nothing else would explain the exit status. */
    if (warnings > most_warnings && !is_filter)
        fprintf(invocation->err.stream, "Too many warnings: %zu, and --max-warnings is %llu.\n",
                warnings, (unsigned long long)most_warnings);
    return warnings > most_warnings ? EXIT_FINDINGS : judge(run, mode);
}
