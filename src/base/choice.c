#include "base/choice.h"

#include "base/spelling.h"
#include "base/utf8.h"

static bool is_listed(StrList words, Str word, const char *what, Error *error) {
    return str_list_has(words, word) || error_set(error, ERROR_USAGE, "unknown %s `%.*s`; %.*s",
                                                  what, FMT(utf8_excerpt(&error->arena, word)),
                                                  FMT(spelling_hint(&error->arena, word, words)));
}

bool choices_find(Choices choices, Str word, const char *what, size_t *value, Error *error) {
    StrList words = {0};
    for (size_t i = 0; i < choices.count; i++) {
        if (!choices.items[i])
            continue;
        PUSH(&error->arena, &words, str_of(choices.items[i]));
        *value = str_equal(LAST(words), word) ? i : *value;
    }
    return is_listed(words, word, what, error);
}

bool choice_is_among(const char *words, Str word, const char *what, Error *error) {
    StrList list = {0};
    for (Str rest = str_of(words); rest.len;)
        PUSH(&error->arena, &list, str_cut(&rest, '|'));
    return is_listed(list, word, what, error);
}
