/* Counted slices of text. They own nothing and need not end in a NUL, so outside this folder
 * `data` is only indexed: print with FMT, and get a C string from str_c.
 * Letter case and character classes are ASCII's, whatever the locale. */
#ifndef ADRFIX_BASE_STR_H
#define ADRFIX_BASE_STR_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"
#include "base/vec.h"

typedef struct {
    const char *data;
    size_t len;
} Str;

typedef VEC(Str) StrList;

/* The bytes [start, end) of some text. */
typedef struct {
    size_t start;
    size_t end;
} Span;

#define NOT_FOUND SIZE_MAX
#define STR(literal) ((Str){"" literal, sizeof(literal) - 1})
/* The two arguments of "%.*s". */
#define FMT(text) (int)(text).len, str_chars(text)
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}
static inline bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}
static inline bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}
static inline bool is_letter(char c) {
    return is_upper(c) || is_lower(c);
}
static inline bool is_alnum(char c) {
    return is_letter(c) || is_digit(c);
}
static inline bool is_blank(char c) {
    return c == ' ' || c == '\t';
}
static inline bool is_space(char c) {
    return is_blank(c) || c == '\n' || c == '\r';
}
static inline bool is_ascii(char c) {
    return (unsigned char)c < 0x80;
}
static inline bool is_control(char c) {
    return (unsigned char)c < ' ' || c == 0x7F;
}
/* For a literal set this becomes a test of one bit, so all that take a set are expanded in place.
 */
#define TAKES_A_SET static inline __attribute__((always_inline))
TAKES_A_SET bool is_one_of(char c, const char *set) {
    size_t count = strlen(set);
#pragma GCC unroll 32
    for (size_t i = 0; i < count; i++)
        if (set[i] == c)
            return true;
    return false;
}
static inline char to_lower(char c) {
    return (char)(is_upper(c) ? c - 'A' + 'a' : c);
}
static inline char to_upper(char c) {
    return (char)(is_lower(c) ? c - 'a' + 'A' : c);
}

static inline const char *str_chars(Str text) {
    return text.data ? text.data : "";
}
static inline Str str_of(const char *text) {
    return (Str){text, text ? strlen(text) : 0};
}
/* Unlike an empty slice, a zeroed one stands for "no text at all". */
static inline bool str_is_set(Str text) {
    return text.data != NULL;
}
/* NUL past the end, so that scanners need no bounds checks. */
static inline char str_at(Str text, size_t index) {
    return (char)(index < text.len ? text.data[index] : '\0');
}
static inline char str_last(Str text) {
    return str_at(text, text.len - 1);
}
/* Bounds past the end are clamped. */
static inline Str str_slice(Str text, size_t start, size_t end) {
    end = end < text.len ? end : text.len;
    start = start < end ? start : end;
    return (Str){str_chars(text) + start, end - start};
}
static inline Str str_from(Str text, size_t start) {
    return str_slice(text, start, text.len);
}
/* At most `reach` bytes, which end at `end`. */
static inline Str str_before(Str text, size_t end, size_t reach) {
    return str_slice(text, end > reach ? end - reach : 0, end);
}
static inline Str str_span(Str text, Span span) {
    return str_slice(text, span.start, span.end);
}
/* Where `part`, a slice of `text`, lies in it. */
static inline Span span_of(Str text, Str part) {
    size_t start = (size_t)(part.data - text.data);
    return (Span){start, start + part.len};
}
static inline bool str_is_slice_of(Str part, Str text) {
    return (uintptr_t)part.data - (uintptr_t)text.data < text.len;
}
/* From the start of `first` to the end of `last`, two slices of one text. */
static inline Str str_through(Str first, Str last) {
    return (Str){first.data, span_of(first, last).end};
}
static inline bool span_holds(Span span, size_t offset) {
    return offset >= span.start && offset < span.end;
}
static inline bool str_equal(Str a, Str b) {
    return a.len == b.len && memcmp(str_chars(a), str_chars(b), a.len) == 0;
}
static inline bool str_is(Str text, const char *other) {
    return str_equal(text, str_of(other));
}
static inline bool str_starts(Str text, Str prefix) {
    return str_equal(str_slice(text, 0, prefix.len), prefix);
}
static inline bool str_ends(Str text, Str suffix) {
    return text.len >= suffix.len && str_equal(str_from(text, text.len - suffix.len), suffix);
}
/* The first index at or after `from` whose character fails `test`. */
static inline size_t str_skip(Str text, size_t from, bool (*test)(char)) {
    while (from < text.len && test(text.data[from]))
        from++;
    return from;
}
/* True of an empty text too. */
static inline bool str_all(Str text, bool (*test)(char)) {
    return str_skip(text, 0, test) == text.len;
}
TAKES_A_SET size_t str_skip_set(Str text, size_t from, const char *set) {
    while (from < text.len && is_one_of(text.data[from], set))
        from++;
    return from;
}

bool str_equal_fold(Str a, Str b);
bool str_starts_fold(Str text, Str prefix);
/* Whether `text`, in any letter case, is one of the alternatives in "a|b|c". */
bool str_among(Str text, const char *alternatives);
int str_compare(Str a, Str b);
/* Runs of digits compare as numbers: ADR-9 comes before ADR-10. */
int str_compare_natural(Str a, Str b);

size_t str_find(Str text, Str needle);
static inline size_t str_find_char(Str text, char c) {
    const char *found = memchr(str_chars(text), c, text.len);
    return found ? (size_t)(found - text.data) : NOT_FOUND;
}
size_t str_find_last(Str text, char c);
/* The index of the first character that is in `set`, or the length. */
TAKES_A_SET size_t str_until(Str text, const char *set) {
    if (strlen(set) == 1)
        return str_slice(text, 0, str_find_char(text, set[0])).len;
    size_t at = 0;
    while (at < text.len && !is_one_of(text.data[at], set))
        at++;
    return at;
}
bool str_contains(Str text, Str needle);
bool str_contains_fold(Str text, Str needle);
TAKES_A_SET bool str_has_any(Str text, const char *set) {
    return str_until(text, set) < text.len;
}
size_t str_count_words(Str text);

Str str_trim(Str text);
TAKES_A_SET Str str_trim_end(Str text, const char *set) {
    while (text.len && is_one_of(text.data[text.len - 1], set))
        text.len--;
    return text;
}
TAKES_A_SET Str str_trim_set(Str text, const char *set) {
    return str_trim_end(str_from(text, str_skip_set(text, 0, set)), set);
}
/* Returns the text before the first `separator`, and moves `rest` past it. */
static inline Str str_cut(Str *rest, char separator) {
    Str before = str_slice(*rest, 0, str_find_char(*rest, separator));
    *rest = str_from(*rest, before.len + 1);
    return before;
}
/* The value of the leading digits; saturates. */
uint64_t str_to_number(Str digits);
uint64_t str_hash(Str text);

const char *str_c(Arena *arena, Str text);
Str str_copy(Arena *arena, Str text);
Str str_map(Arena *arena, Str text, char (*convert)(char));
/* `text`, with `other` in the place of its slice `part`. */
Str str_replace_slice(Arena *arena, Str text, Str part, Str other);
Str str_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
Str str_vformat(Arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
Str str_join(Arena *arena, StrList parts, const char *separator);

#define CONCAT(arena, ...)                                                                         \
    str_join(arena, (StrList){(Str[]){__VA_ARGS__}, COUNT_OF(((Str[]){__VA_ARGS__}))}, "")

bool str_list_has(StrList list, Str text);
void str_list_sort_natural(StrList list);
/* Sorts by bytes and drops repeats. */
void str_list_sort_unique(StrList *list);

#endif
