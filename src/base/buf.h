/* Text under construction, in an arena. Start with `Buf out = {.arena = arena}`. */
#ifndef ADRFIX_BASE_BUF_H
#define ADRFIX_BASE_BUF_H

#include "base/str.h"

typedef struct {
    Arena *arena;
    char *data;
    size_t len;
    size_t capacity;
} Buf;

void buf_add(Buf *buf, Str text);
void buf_add_char(Buf *buf, char c);
void buf_format(Buf *buf, const char *format, ...) PRINTF_LIKE(2, 3);
/* Valid until the next addition; ends in a NUL. */
Str buf_str(const Buf *buf);

#endif
