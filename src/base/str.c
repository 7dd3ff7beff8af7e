#include "base/str.h"

#include <stdio.h>

bool str_equal_fold(Str a, Str b) {
    return a.len == b.len && str_starts_fold(a, b);
}

bool str_starts_fold(Str text, Str prefix) {
    if (text.len < prefix.len)
        return false;
    for (size_t i = 0; i < prefix.len; i++)
        if (to_lower(text.data[i]) != to_lower(prefix.data[i]))
            return false;
    return true;
}

bool str_among(Str text, const char *alternatives) {
    for (const char *at = alternatives; at && *at; at = at ? at + 1 : NULL) {
        size_t same = 0;
        while (same < text.len && at[same] && at[same] != '|' &&
               to_lower(at[same]) == to_lower(text.data[same]))
            same++;
        if (same == text.len && (at[same] == '|' || at[same] == '\0'))
            return true;
        at = strchr(at + same, '|');
    }
    return false;
}

int str_compare(Str a, Str b) {
    int order = memcmp(str_chars(a), str_chars(b), a.len < b.len ? a.len : b.len);
    return order ? order : COMPARE(a.len, b.len);
}

int str_compare_natural(Str a, Str b) {
    size_t i = 0;
    size_t j = 0;
    while (i < a.len && j < b.len) {
        int order = 0;
        if (is_digit(a.data[i]) && is_digit(b.data[j])) {
            order = COMPARE(str_to_number(str_from(a, i)), str_to_number(str_from(b, j)));
            i = str_skip(a, i, is_digit);
            j = str_skip(b, j, is_digit);
        } else {
            order = (unsigned char)a.data[i++] - (unsigned char)b.data[j++];
        }
        if (order)
            return order;
    }
    int order = COMPARE(a.len - i, b.len - j);
    return order ? order : str_compare(a, b);
}

static size_t offset_or_not_found(Str text, const char *found) {
    return found ? (size_t)(found - str_chars(text)) : NOT_FOUND;
}

enum { BLOCK = 128, LONGEST_QUICK_NEEDLE = 16 };

/* Whether the needle's first, middle and last bytes fit at one of a block of places. The compiler
 * turns this loop into a few vector instructions. */
static bool may_start_in_block(const char *block, Str needle) {
    size_t middle = needle.len / 2;
    size_t last = needle.len - 1;
    unsigned char fits = 0;
    for (size_t i = 0; i < BLOCK; i++)
        fits |= (block[i] == needle.data[0]) & (block[i + middle] == needle.data[middle]) &
                (block[i + last] == needle.data[last]);
    return fits;
}

/* memmem builds a table first, and then takes a step for every few bytes. That pays only for a
 * long needle. */
size_t str_find(Str text, Str needle) {
    if (needle.len == 0 || needle.len > LONGEST_QUICK_NEEDLE)
        return offset_or_not_found(
            text, memmem(str_chars(text), text.len, str_chars(needle), needle.len));
    for (size_t block = 0; block + needle.len <= text.len; block += BLOCK) {
        size_t places = text.len - needle.len + 1 - block;
        if (places >= BLOCK && !may_start_in_block(text.data + block, needle))
            continue;
        Str starts = str_slice(text, 0, block + (places < BLOCK ? places : BLOCK));
        for (size_t at = block, gap;
             (gap = str_find_char(str_from(starts, at), needle.data[0])) != NOT_FOUND;
             at += gap + 1)
            if (memcmp(text.data + at + gap, needle.data, needle.len) == 0)
                return at + gap;
    }
    return NOT_FOUND;
}

/* Not every system has memrchr. A word at a time, since most paths are searched so. */
size_t str_find_last(Str text, char c) {
    const uint64_t ones = UINT64_MAX / UINT8_MAX;
    size_t end = text.len;
    for (uint64_t word = 0; end >= sizeof word; end -= sizeof word) {
        memcpy(&word, text.data + end - sizeof word, sizeof word);
        word ^= ones * (unsigned char)c;
        if ((word - ones) & ~word & ones * 0x80) /* One of its bytes is zero. */
            break;
    }
    while (end && text.data[end - 1] != c)
        end--;
    return end ? end - 1 : NOT_FOUND;
}

bool str_contains(Str text, Str needle) {
    return str_find(text, needle) != NOT_FOUND;
}

bool str_contains_fold(Str text, Str needle) {
    for (size_t i = 0; i + needle.len <= text.len; i++)
        if (needle.len == 0 || (to_lower(text.data[i]) == to_lower(needle.data[0]) &&
                                str_starts_fold(str_from(text, i), needle)))
            return true;
    return false;
}

size_t str_count_words(Str text) {
    size_t words = 0;
    for (size_t i = 0; i < text.len; i++)
        words += !is_space(text.data[i]) && (i == 0 || is_space(text.data[i - 1]));
    return words;
}

Str str_trim(Str text) {
    while (text.len && is_space(text.data[text.len - 1]))
        text.len--;
    return str_from(text, str_skip(text, 0, is_space));
}

uint64_t str_to_number(Str digits) {
    uint64_t number = 0;
    for (size_t i = 0; is_digit(str_at(digits, i)); i++) {
        if (number >= UINT64_MAX / 10)
            return UINT64_MAX;
        number = number * 10 + (uint64_t)(digits.data[i] - '0');
    }
    return number;
}

/* FNV-1a. Journals store these hashes, so the function must not change. */
uint64_t str_hash(Str text) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < text.len; i++)
        hash = (hash ^ (unsigned char)text.data[i]) * 0x100000001b3U;
    return hash;
}

static char *new_text(Arena *arena, size_t len) {
    char *text = arena_alloc(arena, len + 1);
    text[len] = '\0';
    return text;
}

Str str_copy(Arena *arena, Str text) {
    return (Str){memcpy(new_text(arena, text.len), str_chars(text), text.len), text.len};
}

const char *str_c(Arena *arena, Str text) {
    return str_copy(arena, text).data;
}

Str str_map(Arena *arena, Str text, char (*convert)(char)) {
    char *converted = new_text(arena, text.len);
    for (size_t i = 0; i < text.len; i++)
        converted[i] = convert(text.data[i]);
    return (Str){converted, text.len};
}

Str str_replace_slice(Arena *arena, Str text, Str part, Str other) {
    Span span = span_of(text, part);
    return CONCAT(arena, str_slice(text, 0, span.start), other, str_from(text, span.end));
}

Str str_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Str text = str_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

enum { USUAL_LENGTH = 512 };

Str str_vformat(Arena *arena, const char *format, va_list arguments) {
    char usual[USUAL_LENGTH];
    va_list again;
    va_copy(again, arguments);
    int len = vsnprintf(usual, sizeof usual, format, arguments);
    char *text = allocated(len < 0 ? NULL : new_text(arena, (size_t)len));
    if (len < USUAL_LENGTH)
        memcpy(text, usual, (size_t)len);
    else
        vsnprintf(text, (size_t)len + 1, format, again);
    va_end(again);
    return (Str){text, (size_t)len};
}

Str str_join(Arena *arena, StrList parts, const char *separator) {
    Str between = str_of(separator);
    size_t len = 0;
    for (size_t i = 0; i < parts.count; i++)
        len += parts.items[i].len + (i ? between.len : 0);
    char *joined = new_text(arena, len);
    size_t at = 0;
    for (size_t i = 0; i < parts.count; i++) {
        if (i) {
            memcpy(joined + at, str_chars(between), between.len);
            at += between.len;
        }
        memcpy(joined + at, str_chars(parts.items[i]), parts.items[i].len);
        at += parts.items[i].len;
    }
    return (Str){joined, len};
}

bool str_list_has(StrList list, Str text) {
    EACH (const Str, item, list)
        if (str_equal(*item, text))
            return true;
    return false;
}

static int compare_items(const void *a, const void *b) {
    return str_compare(*(const Str *)a, *(const Str *)b);
}

static int compare_naturally(const void *a, const void *b) {
    return str_compare_natural(*(const Str *)a, *(const Str *)b);
}

void str_list_sort_natural(StrList list) {
    SORT(list, compare_naturally);
}

void str_list_sort_unique(StrList *list) {
    size_t sorted = 1; /* git's lists mostly are. */
    while (sorted < list->count && str_compare(list->items[sorted - 1], list->items[sorted]) <= 0)
        sorted++;
    if (sorted < list->count)
        SORT(*list, compare_items);
    size_t kept = 0;
    EACH (const Str, item, *list)
        if (kept == 0 || !str_equal(*item, list->items[kept - 1]))
            list->items[kept++] = *item;
    list->count = kept;
}
