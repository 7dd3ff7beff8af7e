#include "report/output.h"

#include "base/buf.h"
#include "base/utf8.h"

static bool is_plain(char c) {
    return is_ascii(c) && !is_control(c);
}

/* C1 controls, line separators, and the marks that reorder text. */
static bool steers(Str character) {
    static Pattern steering = {.source = "[\\x{80}-\\x{9F}\\x{2028}-\\x{202E}\\x{2066}-\\x{2069}]"};
    return is_one_of(character.data[0], "\xC2\xE2") && pattern_find(&steering, character, NULL);
}

Str printable(Arena *arena, Str text) {
    if (str_all(text, is_plain))
        return text;
    Buf safe = {.arena = arena};
    for (text = utf8_repair(arena, text); text.len; text = str_from(text, utf8_first(text).len)) {
        Str character = utf8_first(text);
        if (character.data[0] == '\t')
            buf_add_char(&safe, ' ');
        else if (is_control(character.data[0]))
            buf_format(&safe, "\\x%02X", (unsigned)character.data[0]);
        else
            buf_add(&safe, steers(character) ? STR("\xEF\xBF\xBD") : character);
    }
    return buf_str(&safe);
}

void output_raw(Output out, Str text) {
    fwrite(str_chars(text), 1, text.len, out.stream);
}

void output_text(Output out, Paint paint, Str text) {
    static const char *const CODES[] = {
        [PAINT_BOLD] = "1",   [PAINT_DIM] = "2",     [PAINT_RED] = "31",
        [PAINT_GREEN] = "32", [PAINT_YELLOW] = "33", [PAINT_CYAN] = "36"};
    bool painted = out.colour && paint != PAINT_NONE;
    Arena scratch = {0};
    if (painted)
        fprintf(out.stream, "\x1B[%sm", CODES[paint]);
    output_raw(out, printable(&scratch, text));
    if (painted)
        fputs("\x1B[0m", out.stream);
    arena_free(&scratch);
}

const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}
