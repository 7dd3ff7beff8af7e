/* The main job: list the findings, show the repair, or make it. */
#include "cli/commands.h"
#include "report/github.h"
#include "report/json.h"
#include "report/markdown.h"
#include "report/sarif.h"
#include "report/summary.h"
#include "report/text.h"

static void print_text(Invocation *invocation, Mode mode) {
    const Result *result = run_result(invocation->run);
    if (mode != MODE_DRY_RUN) {
        text_findings(invocation->out, result->findings);
        return;
    }
    const adrfix_change *change = NULL;
    for (size_t i = 0; (change = adrfix_change_at(invocation->run, i)); i++)
        text_diff(invocation->out, change->diff);
    fflush(invocation->out.stream);
    text_findings(invocation->err, result->remaining);
}

static void print_report(Invocation *invocation, Mode mode) {
    const Result *result = run_result(invocation->run);
    if (has_format(invocation, "json")) {
        run_add_diffs(invocation->run);
        json_report(invocation->out, result);
    } else if (has_format(invocation, "sarif")) {
        run_add_offers(invocation->run);
        sarif_report(invocation->out, result);
    } else if (has_format(invocation, "github")) {
        github_report(invocation->out, result);
    } else if (has_format(invocation, "markdown")) {
        markdown_findings(invocation->out, result, "##");
    } else {
        print_text(invocation, mode);
    }
    fflush(invocation->out.stream);
}

static ExitStatus judge(const adrfix *run, Mode mode) {
    const adrfix_finding *finding = NULL;
    for (size_t i = 0; (finding = adrfix_finding_at(run, i)); i++)
        if ((finding->severity == ADRFIX_ERROR && !finding->fixed) ||
            (mode == MODE_DRY_RUN && finding->planned))
            return EXIT_FINDINGS;
    return EXIT_CLEAN;
}

ExitStatus command_check(Invocation *invocation) {
    adrfix *run = invocation->run;
    Mode mode = has_option(invocation, OPTION_WRITE)     ? MODE_WRITE
                : has_option(invocation, OPTION_DRY_RUN) ? MODE_DRY_RUN
                                                         : MODE_CHECK;
    /* The diff is the write, so what --write would refuse, --dry-run refuses too. */
    bool ok = mode == MODE_WRITE
                  ? adrfix_write(run)
                  : adrfix_plan(run) && (mode == MODE_CHECK || run_check_writable(run));
    progress_line_clear(&invocation->progress);
    if (!ok)
        return EXIT_TROUBLE;
    print_report(invocation, mode);
    if (!has_option(invocation, OPTION_QUIET))
        summary_print(invocation->err, run_result(run), mode,
                      arguments_repeat(&invocation->arena, &invocation->arguments));
    return judge(run, mode);
}
