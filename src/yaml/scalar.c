#include "yaml/scalar.h"

#include "base/pattern.h"

/* Characters that YAML forbids, or that YAML 1.1 reads as a line break. Returns the byte count. */
static size_t unprintable_at(Str text, size_t at, unsigned *code) {
    const unsigned char byte[] = {(unsigned char)str_at(text, at),
                                  (unsigned char)str_at(text, at + 1),
                                  (unsigned char)str_at(text, at + 2)};
    if (byte[0] < 0x80) {
        *code = byte[0];
        return is_control(text.data[at]) ? 1 : 0;
    }
    if (byte[0] == 0xC2) {
        *code = byte[1];
        return byte[1] < 0xA0 ? 2 : 0;
    }
    *code = (byte[0] & 0x0FU) << 12 | (byte[1] & 0x3FU) << 6 | (byte[2] & 0x3FU);
    bool special = *code == 0x2028 || *code == 0x2029 || *code == 0xFEFF || *code >= 0xFFFE;
    return (byte[0] & 0xF0) == 0xE0 && special ? 3 : 0;
}

bool scalar_is_printable(Str text) {
    unsigned code = 0;
    for (size_t i = 0; i < text.len; i++)
        if (unprintable_at(text, i, &code))
            return false;
    return true;
}

static bool reads_as_another_type(Str text) {
    static Pattern number_or_date = {
        .source = "(?i)^(?:[-+]?(?:0b[01_]+|0o[0-7_]+|0x[\\da-f_]+|\\.inf|\\.nan"
                  "|[\\d.][\\d_.:]*(?:e[-+]?\\d+)?)|\\d{4}-\\d\\d?-\\d\\d?(?:[t ]+\\d.*)?)$"};
    if (is_digit(text.data[0]) || is_one_of(text.data[0], "+."))
        return pattern_find(&number_or_date, text, NULL);
    return text.len <= STR("false").len &&
           str_among(text, "y|n|yes|no|on|off|true|false|null|~|=|<<");
}

bool scalar_breaks_flow(Str text) {
    return str_has_any(text, ",[]{}:?");
}

bool scalar_can_be_plain(Str text, bool in_flow) {
    if (text.len == 0 || is_one_of(text.data[0], " -?:,[]{}#&*!|>'\"%@`") ||
        is_one_of(str_last(text), " :"))
        return false;
    if (str_contains(text, STR(": ")) || str_contains(text, STR(" #")))
        return false;
    return !(in_flow && scalar_breaks_flow(text)) && scalar_is_printable(text) &&
           !reads_as_another_type(text);
}

static void add_single_quoted(Buf *out, Str text) {
    buf_add_char(out, '\'');
    for (size_t i = 0; i < text.len; i++)
        buf_add(out, text.data[i] == '\'' ? STR("''") : str_slice(text, i, i + 1));
    buf_add_char(out, '\'');
}

static void add_double_quoted(Buf *out, Str text) {
    buf_add_char(out, '"');
    for (size_t i = 0; i < text.len;) {
        unsigned code = 0;
        size_t escaped = unprintable_at(text, i, &code);
        if (escaped) {
            buf_format(out, "\\u%04X", code);
            i += escaped;
            continue;
        }
        if (is_one_of(text.data[i], "\"\\"))
            buf_add_char(out, '\\');
        buf_add_char(out, text.data[i++]);
    }
    buf_add_char(out, '"');
}

Str scalar_write(Arena *arena, Str text, ScalarStyle style, bool in_flow) {
    if (style == STYLE_PLAIN && scalar_can_be_plain(text, in_flow))
        return text;
    Buf out = {.arena = arena};
    if (style == STYLE_SINGLE && scalar_is_printable(text))
        add_single_quoted(&out, text);
    else
        add_double_quoted(&out, text);
    return buf_str(&out);
}
