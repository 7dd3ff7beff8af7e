/* What new_text.c and new_body.c share. */
#ifndef ADRFIX_COMMANDS_NEW_TEXT_H
#define ADRFIX_COMMANDS_NEW_TEXT_H

#include "base/buf.h"
#include "commands/new_record.h"

typedef struct {
    const NewRecord *record;
    Poll parts; /* each model's lines, labels and headings */
    Buf out;
    Str line_break;
    bool has[KEY_COUNT]; /* what the body states so far */
} Copier;

/* What counts of a heading among the `parts`. */
Str heading_part(Arena *arena, const Markdown *body, size_t line);
/* Of the models, those that have that part. */
Share copier_share_of(const Copier *copier, Str part);
void copier_add_line(Copier *copier, Str text);
/* A model's field stays if most have it. What it says of other records is its own. */
bool copier_wants(const Copier *copier, const Example *example, const Field *field);
/* What the template has in the field, as it is written, if that is a placeholder or is the same as
 * in `like`; else empty. A made-up reference would be a finding, and two pages at the template's
 * address would break the site. */
Str new_offered_value(const NewRecord *record, const Field *like);

/* In new_body.c. `lines` are the example's. */
void copier_add_body(Copier *copier, const Example *example, Span lines);

#endif
