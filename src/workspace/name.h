/* Record numbers, in file names and in references. */
#ifndef ADRFIX_WORKSPACE_NAME_H
#define ADRFIX_WORKSPACE_NAME_H

#include "base/str.h"

typedef struct {
    Str prefix; /* as written; empty for a bare number */
    Str digits;
    char suffix; /* the `a` of ONT-0071a, or NUL */
} Number;

/* Reads `ADR-0042`, `adr 42`, `ADR #42` or `0042` at the start. Returns its length, or 0. */
size_t number_read(Str text, Number *number);
bool number_is_padded(Number number);

typedef enum { NAME_PLAIN, NAME_DATED, NAME_NUMBERED } NameKind;

typedef struct {
    NameKind kind;
    Str stem;
    Number number;
    bool is_companion; /* 0005.notes.md */
} FileName;

/* Without `.md`, `.mdx` or `.markdown`. */
Str name_stem(Str file_name);
bool name_is_markdown(Str file_name);
FileName name_read(Str file_name);
/* A README, an index or a template. */
bool name_is_furniture(FileName name);

#endif
