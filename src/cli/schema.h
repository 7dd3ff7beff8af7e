/* The JSON Schema of `.adrfix.yml`, for editors. */
#ifndef ADRFIX_CLI_SCHEMA_H
#define ADRFIX_CLI_SCHEMA_H

#include "base/str.h"

/* Each description is that setting's row in `manual`, which is docs/settings.md. */
void schema_print(Arena *arena, Str manual);

#endif
