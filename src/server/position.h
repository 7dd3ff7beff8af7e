/* The protocol's positions. They count from 0, and unlike in the engine a lone CR ends a line. */
#ifndef ADRFIX_SERVER_POSITION_H
#define ADRFIX_SERVER_POSITION_H

#include <jansson.h>

#include "base/str.h"

typedef enum { ENCODING_UTF16, ENCODING_UTF8 } Encoding;

/* Start with `{text, encoding, start}`. Rising offsets cost one pass over the text. */
typedef struct {
    Str text;
    Encoding encoding;
    size_t start; /* what lies before it, the editor does not show: a byte order mark */
    size_t offset;
    size_t line;
    size_t character;
} Ruler;

json_t *ruler_range(Ruler *ruler, Span span);
/* The span, grown so that it splits no character and no CRLF. */
Span span_widen(Str text, Span span);

/* False if the value is malformed. What lies past the end of a line or the text is at that end. */
bool position_read(Str text, Encoding encoding, const json_t *position, size_t *offset);
bool range_read(Str text, Encoding encoding, const json_t *range, Span *span);
/* The whole lines that the span touches, without the last break. */
Span span_lines(Str text, Span span);

#endif
