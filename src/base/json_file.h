/* JSON files that people keep, on Jansson. Their faults are reported with a line. */
#ifndef ADRFIX_BASE_JSON_FILE_H
#define ADRFIX_BASE_JSON_FILE_H

#include <jansson.h>

#include "base/error.h"

typedef struct {
    Str name; /* for messages */
    Str text;
    json_t *root; /* an object; the caller releases it */
} JsonFile;

/* Fills in `root`. `flags` are Jansson's. */
bool json_file_parse(JsonFile *file, size_t flags, Error *error);
/* The line on which `value`, which is part of the file, starts. */
size_t json_file_line(const JsonFile *file, const json_t *value);
/* "NAME:LINE: " and the message. Always false. */
bool json_file_fail(const JsonFile *file, const json_t *value, Error *error, const char *format,
                    ...) PRINTF_LIKE(4, 5);

/* Unset if `value` is NULL or no string. It lasts as long as the value. */
Str json_str(const json_t *value);
/* With its quotes. `text` is UTF-8. */
Str json_quote(Arena *arena, Str text);

#endif
