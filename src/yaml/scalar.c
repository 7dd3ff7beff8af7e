#include "yaml/yaml.h"

#include "base/utf8.h"

/* Characters that YAML forbids, or that YAML 1.1 reads as a line break. */
static bool is_unprintable(Character c) {
    return c < ' ' || (c >= 0x7F && c < 0xA0) || c == 0x2028 || c == 0x2029 || c == 0xFEFF ||
           c == 0xFFFE || c == 0xFFFF;
}

bool scalar_is_printable(Str text) {
    for (size_t at = 0; at < text.len;)
        if (is_unprintable(utf8_take(text, &at)))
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

Str scalar_write(Arena *arena, Str text, ScalarStyle style, bool in_flow) {
    if (style == STYLE_PLAIN && scalar_can_be_plain(text, in_flow))
        return text;
    bool is_single = style == STYLE_SINGLE && scalar_is_printable(text);
    char quote = is_single ? '\'' : '"';
    Buf out = {.arena = arena};
    buf_add_char(&out, quote);
    for (size_t start = 0, at = 0; at < text.len; start = at) {
        Character character = utf8_take(text, &at);
        if (character == quote || (character == '\\' && !is_single))
            buf_add(&out, is_single ? STR("'") : STR("\\"));
        if (is_unprintable(character))
            buf_format(&out, "\\u%04X", (unsigned)character);
        else
            buf_add(&out, str_slice(text, start, at));
    }
    buf_add_char(&out, quote);
    return buf_str(&out);
}
