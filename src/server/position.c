#include "server/position.h"

#include "base/utf8.h"

static size_t units_of(char byte, Encoding encoding) {
    if (encoding == ENCODING_UTF8)
        return 1;
    return utf8_continues(byte) ? 0 : (unsigned char)byte >= 0xF0 ? 2 : 1;
}

static bool is_break(char c) {
    return c == '\n' || c == '\r';
}

static bool is_in_line(char c) {
    return !is_break(c);
}

static bool splits_crlf(Str text, size_t offset) {
    return str_at(text, offset) == '\n' && str_at(text, offset - 1) == '\r';
}

static json_t *measure(Ruler *ruler, size_t offset) {
    if (offset < ruler->offset || ruler->offset < ruler->start)
        *ruler = (Ruler){ruler->text, ruler->encoding, ruler->start, ruler->start};
    for (; ruler->offset < offset && ruler->offset < ruler->text.len; ruler->offset++) {
        char c = ruler->text.data[ruler->offset];
        ruler->line += is_break(c) && !splits_crlf(ruler->text, ruler->offset);
        ruler->character = is_break(c) ? 0 : ruler->character + units_of(c, ruler->encoding);
    }
    return json_pack("{sI sI}", "line", (json_int_t)ruler->line, "character",
                     (json_int_t)ruler->character);
}

json_t *ruler_range(Ruler *ruler, Span span) {
    span = span_widen(ruler->text, span);
    json_t *start = measure(ruler, span.start);
    Ruler ahead = *ruler;
    return json_pack("{so so}", "start", start, "end", measure(&ahead, span.end));
}

static bool is_inside_a_unit(Str text, size_t offset) {
    return offset && (utf8_continues(str_at(text, offset)) || splits_crlf(text, offset));
}

Span span_widen(Str text, Span span) {
    while (is_inside_a_unit(text, span.start))
        span.start--;
    while (is_inside_a_unit(text, span.end))
        span.end++;
    return span;
}

static bool read_count(const json_t *object, const char *key, uint64_t *count) {
    const json_t *value = json_object_get(object, key);
    *count = (uint64_t)json_integer_value(value);
    return json_is_integer(value) && json_integer_value(value) >= 0;
}

bool position_read(Str text, Encoding encoding, const json_t *position, size_t *offset) {
    uint64_t line = 0;
    uint64_t character = 0;
    if (!read_count(position, "line", &line) || !read_count(position, "character", &character))
        return false;
    size_t at = 0;
    for (; line && at < text.len; line--) {
        at = str_skip(text, at, is_in_line);
        at += at < text.len;
        at += splits_crlf(text, at);
    }
    for (uint64_t units = 0; at < text.len && is_in_line(text.data[at]); at++) {
        if (units >= character && !utf8_continues(text.data[at]))
            break;
        units += units_of(text.data[at], encoding);
    }
    *offset = at;
    return true;
}

bool range_read(Str text, Encoding encoding, const json_t *range, Span *span) {
    return position_read(text, encoding, json_object_get(range, "start"), &span->start) &&
           position_read(text, encoding, json_object_get(range, "end"), &span->end) &&
           span->start <= span->end;
}

Span span_lines(Str text, Span span) {
    while (span.start && is_in_line(str_at(text, span.start - 1)))
        span.start--;
    span.end = str_skip(text, span.end, is_in_line);
    return span;
}
