#ifndef ADRFIX_RECORD_NUMBERING_H
#define ADRFIX_RECORD_NUMBERING_H

/* The number that a record gives itself, in its title or under a key such as `id`. */
#include "forms/statement.h"
#include "workspace/catalog.h"

/* The digits of `3. Title`, `ADR-0003: Title` or `[ADR 3] Title`, or a template's `XXX` in their
 * place, as a slice of `title`. Empty if it opens with no such number. */
Str numbering_in_title(Str title, const Identity *identity);
/* The same for a `title`, `id`, `adr` or `number` key, as a slice of its value. */
Str numbering_in_key(const Statement *statement, const Identity *identity);

static inline bool numbering_is_placeholder(Str number) {
    return number.len && !is_digit(str_at(number, 0));
}

bool numbering_agrees(Str number, const Identity *identity);
/* `value` written as `old` was: padded to its width, or not at all. After a placeholder, or where
 * `old` does not show it, the padding is that of `digits`, from a file's name. */
Str numbering_write(Arena *arena, uint64_t value, Str old, Str digits);

#endif
