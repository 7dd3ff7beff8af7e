#include "base/utf8.h"

#include <utf8proc.h>

#include "base/buf.h"

enum { LONGEST_CHARACTER = 4, EXCERPT_BYTES = 80 };
enum { SHARP_S = 0xDF, EMOJI_PRESENTATION = 0xFE0F, REPLACEMENT = 0xFFFD };

static utf8proc_ssize_t decode(Str text, size_t at, Character *character) {
    return utf8proc_iterate((const utf8proc_uint8_t *)str_chars(text) + at,
                            (utf8proc_ssize_t)(text.len - at), character);
}

Character utf8_take(Str text, size_t *at) {
    Character character = 0;
    utf8proc_ssize_t length = decode(text, *at, &character);
    *at += length > 0 ? (size_t)length : 1;
    return length > 0 ? character : REPLACEMENT;
}

Character character_fold(Character character) {
    /* By way of the capital, so that Greek's two sigmas are one. */
    return utf8proc_tolower(utf8proc_toupper(character));
}

bool character_is_in_words(Character character) {
    utf8proc_category_t category = utf8proc_category(character);
    bool is_sign = character >= 0xFE00 && character <= EMOJI_PRESENTATION;
    return character == REPLACEMENT ||
           (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_MC && !is_sign) ||
           category == UTF8PROC_CATEGORY_ND;
}

size_t utf8_valid_length(Str text) {
    size_t at = str_skip(text, 0, is_ascii);
    Character character = 0;
    for (utf8proc_ssize_t length = 0; at < text.len && (length = decode(text, at, &character)) > 0;)
        at = str_skip(text, at + (size_t)length, is_ascii);
    return at;
}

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

static bool is_half_a_flag(Character character) {
    return utf8proc_get_property(character)->boundclass == UTF8PROC_BOUNDCLASS_REGIONAL_INDICATOR;
}

size_t utf8_width(Str text) {
    size_t width = 0;
    for (size_t at = 0; at < text.len;) {
        size_t start = at;
        Character first = utf8_take(text, &at);
        size_t columns = (size_t)utf8proc_charwidth(first);
        /* Accents, skin tones and joined emoji show as one character with their first. */
        utf8proc_int32_t state = 0;
        for (Character last = first; at < text.len && !is_ascii(text.data[at]);) {
            size_t next = at;
            Character following = utf8_take(text, &next);
            if (utf8proc_grapheme_break_stateful(last, following, &state))
                break;
            if (following == EMOJI_PRESENTATION || is_half_a_flag(following))
                columns = 2;
            last = following;
            at = next;
        }
        width += at == start + 1 ? 1 : columns;
    }
    return width;
}

Str text_recase(Arena *arena, Str text, Recasing recasing) {
    if (text.len && recasing == RECASE_LOWER && str_all(text, is_ascii))
        return str_map(arena, text, to_lower);
    Buf changed = {.arena = arena};
    for (size_t at = 0; at < text.len;) {
        size_t start = at;
        Character old = utf8_take(text, &at);
        bool upper = recasing == RECASE_UPPER || (recasing == RECASE_TITLE && start == 0);
        Character now = upper && old != SHARP_S ? utf8proc_toupper(old) : utf8proc_tolower(old);
        utf8proc_uint8_t bytes[LONGEST_CHARACTER];
        Str encoded = {(const char *)bytes, (size_t)utf8proc_encode_char(now, bytes)};
        buf_add(&changed, now == old ? str_slice(text, start, at) : encoded);
    }
    return text.len ? buf_str(&changed) : text;
}

/* For a Latin letter that does not decompose; else NULL. */
static const char *spelt_in_ascii(Character letter) {
    static const struct {
        Character letter;
        const char *ascii;
    } LETTERS[] = {{U'ß', "ss"}, {U'æ', "ae"}, {U'Æ', "Ae"}, {U'œ', "oe"},
                   {U'Œ', "Oe"}, {U'ø', "o"},  {U'Ø', "O"},  {U'ł', "l"},
                   {U'Ł', "L"},  {U'đ', "d"},  {U'Đ', "D"},  {U'ı', "i"}};
    for (size_t i = 0; i < COUNT_OF(LETTERS); i++)
        if (LETTERS[i].letter == letter)
            return LETTERS[i].ascii;
    return NULL;
}

Str word_without_accents(Arena *arena, Str word) {
    enum { MOST_PARTS = 4, DIAERESIS = 0x308 };
    Buf plain = {.arena = arena};
    for (size_t at = 0; at < word.len;) {
        Character letter = utf8_take(word, &at);
        utf8proc_int32_t parts[MOST_PARTS] = {0};
        utf8proc_decompose_char(letter, parts, MOST_PARTS, UTF8PROC_DECOMPOSE, NULL);
        if (spelt_in_ascii(letter))
            buf_add(&plain, str_of(spelt_in_ascii(letter)));
        else if (parts[0] <= INT8_MAX)
            buf_add_char(&plain, (char)parts[0]);
        else
            return word;
        if (parts[1] == DIAERESIS && is_one_of(to_lower((char)parts[0]), "aou"))
            buf_add_char(&plain, 'e');
    }
    return buf_str(&plain);
}

Str text_romanise(Arena *arena, Str text) {
    /* In the order of Unicode, from а to џ. */
    static const char *const LATIN[] = {
        "a", "b", "v",  "g", "d",  "e",  "zh", "z",  "i",  "y",    "k",  "l", "m", "n", "o",  "p",
        "r", "s", "t",  "u", "f",  "kh", "ts", "ch", "sh", "shch", "",   "y", "",  "e", "yu", "ya",
        "e", "e", "dj", "g", "ye", "dz", "i",  "yi", "j",  "lj",   "nj", "c", "k", "i", "u",  "dz"};
    Buf out = {.arena = arena};
    for (size_t at = 0; at < text.len;) {
        size_t start = at;
        Character letter = utf8_take(text, &at);
        Character small = utf8proc_tolower(letter);
        size_t index = (size_t)small - U'а';
        if (index >= COUNT_OF(LATIN))
            buf_add(&out, str_slice(text, start, at));
        else
            buf_add(&out, text_recase(arena, str_of(LATIN[index]),
                                      small == letter ? RECASE_LOWER : RECASE_TITLE));
    }
    return buf_str(&out);
}

static bool is_recased(Arena *arena, Str letter, Recasing recasing) {
    return !str_equal(letter, text_recase(arena, letter, recasing));
}

Str text_in_case_of(Arena *arena, Str words, Str model) {
    if (utf8_count(model) < 2)
        return words;
    if (is_recased(arena, utf8_first(model), RECASE_UPPER))
        return text_recase(arena, words, RECASE_LOWER);
    return is_recased(arena, utf8_last(model), RECASE_LOWER)
               ? text_recase(arena, words, RECASE_UPPER)
               : words;
}

static bool is_joiner(char c) {
    return c == ' ' || c == '-' || c == '_';
}

size_t phrase_length(Str text, Str phrase) {
    size_t at = 0;
    for (; at < phrase.len && is_lower(phrase.data[at]) && is_ascii(str_at(text, at)); at++)
        if (to_lower(str_at(text, at)) != phrase.data[at])
            return 0;
    for (size_t i = at; i < phrase.len;) {
        if (at == text.len)
            return 0;
        if (is_joiner(phrase.data[i]) && is_joiner(text.data[at])) {
            i = str_skip(phrase, i, is_joiner);
            at = str_skip(text, at, is_joiner);
        } else if (utf8_take_folded(phrase, &i) != utf8_take_folded(text, &at)) {
            return 0;
        }
    }
    return at;
}

bool phrase_equal(Str text, Str phrase) {
    return text.len && phrase_length(text, phrase) == text.len;
}
