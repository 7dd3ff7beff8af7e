#include "domain/product_name.h"

#include "base/buf.h"

#define JOINERS " -_./"

static bool is_word_character(char c) {
    return is_alnum(c) || c == '_';
}

/* The dots of ".NET" and "1.2" join no words. */
static bool is_joint(Str name, size_t at) {
    if (at == 0 || !is_one_of(name.data[at], JOINERS))
        return false;
    char before = name.data[at - 1];
    char after = str_at(name, at + 1);
    return is_alnum(before) && is_alnum(after) && !(is_digit(before) && is_digit(after));
}

/* The C of "StyledComponents", but not the X of "MobX". */
static bool starts_inner_word(Str name, size_t at) {
    return at > 0 && is_lower(name.data[at - 1]) && is_upper(name.data[at]) &&
           is_lower(str_at(name, at + 1));
}

/* How much of the start of `text` spells `name`; 0 if it does not. */
static size_t spelled_length(Str text, Str name) {
    size_t at = 0;
    for (size_t i = 0; i < name.len; i++) {
        bool joint = is_joint(name, i);
        if ((joint || starts_inner_word(name, i)) &&
            is_one_of(str_at(text, at), joint ? JOINERS : " -_"))
            at++;
        if (!joint && to_lower(str_at(text, at++)) != to_lower(name.data[i]))
            return 0;
    }
    return at;
}

size_t product_name_find(Str text, Str name, NameForms forms) {
    for (size_t at = 0; name.len && at < text.len; at++) {
        if (to_lower(text.data[at]) != to_lower(name.data[0]) ||
            (at && is_word_character(text.data[at - 1])))
            continue;
        Str rest = str_from(text, at);
        size_t end = spelled_length(rest, name);
        if (!end || ((str_is(name, "REST") || str_is(name, "React")) && !str_starts(rest, name)))
            continue;
        if (forms == NAME_OR_PLURAL && str_at(rest, end) == 's')
            end++;
        if (!is_word_character(str_at(rest, end)))
            return at;
    }
    return NOT_FOUND;
}

Str product_name_key(Arena *arena, Str name) {
    Buf key = {.arena = arena};
    for (size_t i = 0; i < name.len; i++)
        if (!is_joint(name, i))
            buf_add_char(&key, to_lower(name.data[i]));
    return buf_str(&key);
}
