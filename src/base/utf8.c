#include "base/utf8.h"

#include "base/buf.h"

enum { LONGEST_CHARACTER = 4, EXCERPT_BYTES = 80 };

bool utf8_is_valid(Str text) {
    return utf8_valid_length(text) == text.len;
}

Str utf8_repair(Arena *arena, Str text) {
    size_t valid = utf8_valid_length(text);
    if (valid == text.len)
        return text;
    Buf repaired = {.arena = arena};
    for (; valid < text.len; valid = utf8_valid_length(text)) {
        buf_add(&repaired, str_slice(text, 0, valid));
        buf_add(&repaired, STR("\xEF\xBF\xBD"));
        text = str_from(text, valid + 1);
    }
    buf_add(&repaired, text);
    return buf_str(&repaired);
}

size_t utf8_count(Str text) {
    size_t count = 0;
    for (size_t i = 0; i < text.len; i++)
        count += !utf8_continues(text.data[i]);
    return count;
}

Str utf8_first(Str text) {
    if (is_ascii(str_at(text, 0)))
        return str_slice(text, 0, 1);
    Str longest = str_slice(text, 0, LONGEST_CHARACTER);
    return str_slice(text, 0, str_skip(longest, 1, utf8_continues));
}

Str utf8_last(Str text) {
    size_t len = 1;
    while (len < text.len && len < LONGEST_CHARACTER && utf8_continues(text.data[text.len - len]))
        len++;
    return str_from(text, text.len - len);
}

Str utf8_excerpt(Arena *arena, Str text) {
    text = str_trim(text);
    size_t end = str_until(str_slice(text, 0, EXCERPT_BYTES), "\r\n");
    if (end == text.len)
        return text;
    while (end > 0 && utf8_continues(text.data[end]))
        end--;
    return str_format(arena, "%.*s...", FMT(str_slice(text, 0, end)));
}

static bool same_letter(Str a, Str b) {
    static Pattern twice = {.source = "(?i)^(.)\\1$"};
    if (str_equal(a, b))
        return true;
    if (a.len == 1 || b.len == 1)
        return a.len == b.len && to_lower(a.data[0]) == to_lower(b.data[0]);
    char pair[2 * LONGEST_CHARACTER];
    memcpy(pair, a.data, a.len);
    memcpy(pair + a.len, b.data, b.len);
    return pattern_find(&twice, (Str){pair, a.len + b.len}, NULL);
}

static bool is_joiner(char c) {
    return c == ' ' || c == '-' || c == '_';
}

size_t phrase_length(Str text, Str phrase) {
    size_t at = 0;
    for (size_t i = 0; i < phrase.len;) {
        if (at == text.len)
            return 0;
        if (is_joiner(phrase.data[i]) && is_joiner(text.data[at])) {
            i = str_skip(phrase, i, is_joiner);
            at = str_skip(text, at, is_joiner);
            continue;
        }
        Str wanted = utf8_first(str_from(phrase, i));
        Str found = utf8_first(str_from(text, at));
        if (!same_letter(wanted, found))
            return 0;
        i += wanted.len;
        at += found.len;
    }
    return at;
}

bool phrase_equal(Str text, Str phrase) {
    return text.len && phrase_length(text, phrase) == text.len;
}
