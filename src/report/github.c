#include "report/github.h"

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

void github_report(Output out, const Session *session) {
    EACH (const Result, result, session->results) {
        const adrfix_finding *finding = &result->shown;
        fprintf(out.stream, "::%s file=",
                finding->fixed                      ? "notice"
                : finding->severity == ADRFIX_ERROR ? "error"
                                                    : "warning");
        Arena scratch = {0};
        Str path = session->records[result->record]->identity->path;
        print_escaped(out, workspace_show_from_top(&session->workspace, &scratch, path).data,
                      SPECIAL_IN_PROPERTY);
        arena_free(&scratch);
        fprintf(out.stream, ",line=%zu,col=%zu,title=%s::%s", finding->line, finding->column,
                finding->rule, finding->fixed ? "fixed: " : "");
        print_escaped(out, finding->message, SPECIAL_IN_DATA);
        fputc('\n', out.stream);
    }
}
