#include "report/findings.h"

#include "base/buf.h"
#include "base/utf8.h"

static bool needs_escape(Str text, size_t at) {
    char c = text.data[at];
    if (c == '_')
        return !(at > 0 && is_alnum(text.data[at - 1]) && is_alnum(str_at(text, at + 1)));
    bool opens_a_block = (at == 0 && is_one_of(c, "#+-=")) ||
                         (is_one_of(c, ".)") && at > 0 && str_at(text, at + 1) == ' ' &&
                          str_skip(text, 0, is_digit) == at);
    return opens_a_block || is_one_of(c, "\\`*[]<>&|~$@");
}

void markdown_text(Output out, Str text) {
    Arena scratch = {0};
    text = printable(&scratch, text);
    Buf escaped = {.arena = &scratch};
    for (size_t at = 0; at < text.len; at++) {
        if (needs_escape(text, at))
            buf_add_char(&escaped, '\\');
        buf_add_char(&escaped, text.data[at]);
    }
    output_raw(out, buf_str(&escaped));
    arena_free(&scratch);
}

/* Messages quote values in backticks. Those stay code spans, unless a value could end one early
 * or a reader that ignores spans could take it for markup. */
static void print_message(Output out, Str message) {
    size_t backticks = 0;
    for (size_t at = 0; at < message.len; at++)
        backticks += message.data[at] == '`';
    if (backticks % 2 || str_contains(message, STR("``")) || str_contains(message, STR("](")) ||
        str_has_any(message, "<")) {
        markdown_text(out, message);
        return;
    }
    while (message.len) {
        markdown_text(out, str_cut(&message, '`'));
        if (message.len == 0)
            break;
        fputc('`', out.stream);
        output_text(out, PAINT_NONE, str_cut(&message, '`'));
        fputc('`', out.stream);
    }
}

static void print_bullet(Output out, const Finding *found) {
    Spot spot = found->diagnostic->spot;
    fputs("- ", out.stream);
    markdown_text(out, finding_id(found));
    fputs(": ", out.stream);
    markdown_text(out, spot.label.len ? spot.label : STR("file"));
    fputs(": ", out.stream);
    Arena scratch = {0};
    Str value = spot.label.len
                    ? utf8_excerpt(&scratch, spot.value)
                    : str_format(&scratch, "%s:%zu", found->shown.path, found->shown.line);
    markdown_text(out, value.len ? value : STR("(none)"));
    arena_free(&scratch);
    fputs(found->shown.fixed ? " \xE2\x80\x94 fixed: " : " \xE2\x80\x94 ", out.stream);
    print_message(out, str_of(found->shown.message));
    fputc('\n', out.stream);
}

void markdown_findings(Output out, const Result *result, const char *marks) {
    if (result->findings.count == 0)
        fputs("No findings.\n", out.stream);
    bool any = false;
    EACH_IN (const Rule *const, rule, RULES) {
        bool has_heading = false;
        EACH (const Finding, found, result->findings) {
            if (found->diagnostic->rule != *rule)
                continue;
            if (!has_heading)
                fprintf(out.stream, "%s%s %s\n\n", any ? "\n" : "", marks, (*rule)->name);
            has_heading = any = true;
            print_bullet(out, found);
        }
    }
}
