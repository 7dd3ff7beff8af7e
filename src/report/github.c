#include "report/findings.h"

#include "base/buf.h"

#define SPECIAL_IN_DATA "%\r\n"
#define SPECIAL_IN_PROPERTY SPECIAL_IN_DATA ":,"

static void print_escaped(Output out, const char *text, const char *special) {
    Arena scratch = {0};
    Buf escaped = {.arena = &scratch};
    for (; *text; text++) {
        if (is_one_of(*text, special))
            buf_format(&escaped, "%%%02X", (unsigned)*text);
        else
            buf_add_char(&escaped, *text);
    }
    output_text(out, PAINT_NONE, buf_str(&escaped));
    arena_free(&scratch);
}

void github_report(Output out, const Result *result) {
    EACH (const Finding, found, result->findings) {
        const adrfix_finding *finding = &found->shown;
        fprintf(out.stream, "::%s file=",
                finding->fixed                      ? "notice"
                : finding->severity == ADRFIX_ERROR ? "error"
                                                    : "warning");
        Arena scratch = {0};
        print_escaped(out,
                      str_c(&scratch, workspace_show_from_top(found->workspace, &scratch,
                                                              finding_path(found))),
                      SPECIAL_IN_PROPERTY);
        arena_free(&scratch);
        fprintf(out.stream, ",line=%zu,col=%zu,title=%s::%s", finding->line, finding->column,
                finding->rule, finding->fixed ? "fixed: " : "");
        print_escaped(out, finding->message, SPECIAL_IN_DATA);
        fputc('\n', out.stream);
    }
}
