/* What new_text.c, new_body.c and new_sections.c share. */
#ifndef ADRFIX_COMMANDS_NEW_TEXT_H
#define ADRFIX_COMMANDS_NEW_TEXT_H

#include "base/buf.h"
#include "base/splicer.h"
#include "commands/new_record.h"

typedef struct {
    const NewRecord *record;
    Poll parts; /* each model's lines, labels and headings */
    Buf out;
    Str line_break;
    bool has[KEY_COUNT]; /* what the body states so far */
} Copier;

/* What is to be copied from one example's body. */
typedef struct {
    const Example *example;
    bool *keeps;    /* for each line */
    StrList *added; /* the headings to put before each line, and after the last */
    Splicer splicer;
} Copy;

static inline void keep_lines(Copy *copy, size_t from, size_t to, bool keeps) {
    for (size_t line = from; line < to; line++)
        copy->keeps[line] = keeps;
}

/* What counts of a heading among the `parts`: its words, less a remark in brackets. */
Str heading_part(Arena *arena, const Markdown *body, size_t line);
/* Of the models, those that have that part. */
Share copier_share_of(const Copier *copier, Str part);
/* Whether the next record will have it: most models do, or the latest does, and so does the one
 * before it or the template. */
bool copier_expects(const Copier *copier, Str part);
/* Most of the models have done without this text of the template. */
bool copier_drops(const Copier *copier, Str text);
void copier_add_line(Copier *copier, Str text);
void copier_add_paragraph(Copier *copier, Str text);
/* A model's field stays if most have it. What it says of other records is its own. */
bool copier_wants(const Copier *copier, const Example *example, const Field *field);
/* What the template has in the field, as it is written, if that is a placeholder or is the same as
 * in `like`; else empty. A made-up reference would be a finding, and two pages at the template's
 * address would break the site. */
Str new_offered_value(const NewRecord *record, const Field *like);

/* In new_sections.c. */
/* The first heading with that part; else NOT_FOUND. */
size_t example_heading(Arena *arena, const Example *example, Str part);
bool template_is_in_use(const Copier *copier, const Example *model);
/* Chooses the lines below the head. Of a template, `copy` keeps them all so far. */
void copy_sections(const Copier *copier, Copy *copy);
/* `<!-- optional -->`, and the like in more words. */
bool says_optional(Str text);

/* In new_body.c. `lines` are the example's. */
void copier_add_body(Copier *copier, const Example *example, Span lines, bool has_sections);

#endif
