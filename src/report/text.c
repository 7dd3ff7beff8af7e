#include "report/findings.h"

#include "base/lines.h"
#include "base/utf8.h"

/* In bytes: a long line is shown around the finding. */
enum { SHOWN_BEFORE = 60, SHOWN_AFTER = 100 };

static const char *finding_level(const adrfix_finding *finding) {
    return finding->fixed ? "fixed" : finding->severity == ADRFIX_ERROR ? "error" : "warning";
}

static Paint paint_of(const adrfix_finding *finding) {
    return finding->fixed                      ? PAINT_GREEN
           : finding->severity == ADRFIX_ERROR ? PAINT_RED
                                               : PAINT_YELLOW;
}

static void show_source(Output out, const Finding *found) {
    Str text = *found->text;
    size_t at = found->span.start;
    Str before = str_before(text, at, SHOWN_BEFORE);
    before = str_from(before, line_start(before, before.len));
    before = str_from(before, str_skip(before, 0, utf8_continues));
    Str after = line_rest(str_slice(text, at, str_skip(text, at + SHOWN_AFTER, utf8_continues)), 0);
    if (str_find_char(after, '\0') < 2 && at == 0)
        return; /* UTF-16 would show as noise. */
    before = str_from(before, utf8_bom_length(before));
    after = str_from(after, utf8_bom_length(after));

    Arena scratch = {0};
    Str gutter = str_format(&scratch, "%5zu | ", found->shown.line);
    output_text(out, PAINT_DIM, gutter);
    output_text(out, PAINT_NONE, before);
    output_text(out, PAINT_NONE, after);
    fputc('\n', out.stream);
    output_text(out, PAINT_DIM, str_format(&scratch, "%*s", (int)gutter.len, "| "));
    fprintf(out.stream, "%*s", (int)utf8_count(printable(&scratch, before)), "");
    output_text(out, paint_of(&found->shown), STR("^"));
    fputc('\n', out.stream);
    arena_free(&scratch);
}

void text_findings(Output out, FindingList findings) {
    EACH (const Finding, found, findings) {
        const adrfix_finding *finding = &found->shown;
        output_text(out, PAINT_BOLD, str_of(finding->path));
        fprintf(out.stream, ":%zu:%zu: ", finding->line, finding->column);
        output_text(out, paint_of(finding), str_of(finding_level(finding)));
        fputs(": ", out.stream);
        output_text(out, PAINT_NONE, str_of(finding->message));
        fputs(" [", out.stream);
        output_text(out, PAINT_CYAN, str_of(finding->rule));
        fputs("]\n", out.stream);
        if (out.for_people && !finding->fixed)
            show_source(out, found);
    }
}

void text_diff(Output out, const char *diff) {
    if (!out.for_people) {
        fputs(diff, out.stream);
        return;
    }
    size_t header_lines = str_starts(str_of(diff), STR("--- ")) ? 2 : 0;
    size_t number = 0;
    for (Str rest = str_of(diff); rest.len; number++) {
        Str line = str_trim_end(str_cut(&rest, '\n'), "\r");
        char sign = str_at(line, 0);
        Paint paint = sign == '+'   ? PAINT_GREEN
                      : sign == '-' ? PAINT_RED
                      : sign == '@' ? PAINT_CYAN
                                    : PAINT_NONE;
        output_text(out, number < header_lines ? PAINT_BOLD : paint, line);
        fputc('\n', out.stream);
    }
}

typedef struct {
    const char *rule;
    size_t found;
    size_t planned;
    bool written;
} Tally;

static int compare_tallies(const void *left, const void *right) {
    const Tally *a = left;
    const Tally *b = right;
    return a->found != b->found ? COMPARE(b->found, a->found) : strcmp(a->rule, b->rule);
}

void text_statistics(Output out, FindingList findings) {
    Tally tallies[RULE_COUNT];
    for (size_t i = 0; i < RULE_COUNT; i++)
        tallies[i] = (Tally){RULES[i]->name};
    EACH (const Finding, finding, findings) {
        Tally *tally = &tallies[rule_index(finding->diagnostic->rule)];
        tally->found++;
        tally->planned += finding->shown.planned;
        tally->written |= finding->shown.fixed;
    }
    vec_sort(tallies, RULE_COUNT, sizeof *tallies, compare_tallies);
    EACH_IN (const Tally, tally, tallies) {
        if (tally->planned)
            fprintf(out.stream, "%5zu  %s (%zu %s)\n", tally->found, tally->rule, tally->planned,
                    tally->written ? "fixed" : "fixable");
        else if (tally->found)
            fprintf(out.stream, "%5zu  %s\n", tally->found, tally->rule);
    }
}
