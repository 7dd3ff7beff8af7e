#include "base/buf.h"

enum { FIRST_CAPACITY = 32 };

void buf_add(Buf *buf, Str text) {
    size_t needed = buf->len + text.len + 1;
    if (!buf->data || needed > buf->capacity) {
        size_t doubled = buf->capacity ? 2 * buf->capacity : FIRST_CAPACITY;
        buf->capacity = needed > doubled ? needed : doubled;
        buf->data =
            memcpy(arena_alloc(buf->arena, buf->capacity), str_chars(buf_str(buf)), buf->len);
    }
    memcpy(buf->data + buf->len, str_chars(text), text.len);
    buf->len += text.len;
    buf->data[buf->len] = '\0';
}

void buf_add_char(Buf *buf, char c) {
    if (buf->len + 1 >= buf->capacity) {
        buf_add(buf, (Str){&c, 1});
        return;
    }
    buf->data[buf->len++] = c;
    buf->data[buf->len] = '\0';
}

void buf_format(Buf *buf, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buf_add(buf, str_vformat(buf->arena, format, arguments));
    va_end(arguments);
}

Str buf_str(const Buf *buf) {
    return (Str){buf->len ? buf->data : "", buf->len};
}
