/* The text of a new record. The latest records give its head, which is its keys, title and fields,
 * and say which sections it has; a template gives the text in those. Where one of the two is
 * lacking, the other gives all. new_text.c chooses those two, new_body.c and new_sections.c the
 * lines to copy, and new_fields.c and new_status.c the values in them.
 */
#ifndef ADRFIX_COMMANDS_NEW_RECORD_H
#define ADRFIX_COMMANDS_NEW_RECORD_H

#include "base/poll.h"
#include "style/stencil.h"

/* A statement, or what looks like one but has a label that adrfix does not know. */
typedef struct {
    Str label;
    Str value; /* in the body, a slice of the text */
    Key key;
    Place place;
    const Statement *statement; /* may be NULL */
    size_t line;                /* of its label in the body */
    size_t start;               /* of its label in the text */
    bool is_cell;
} Field;

static inline bool is_its_address(const Field *field) {
    return str_among(field->label, "permalink|slug|url");
}

/* A record or a template, as something to copy from. */
typedef struct {
    const Record *record;
    const Markdown *body;
    size_t title;       /* its line, or NOT_FOUND */
    size_t head_end;    /* the line of the first section that holds no fields */
    VEC(Field) fields;  /* the keys first; those of the body in order */
    StrList parts;      /* its lines, labels and headings, sorted; new_text.c lists them */
    StrList head_parts; /* its labels, and those above `head_end` */
} Example;

typedef struct {
    Arena *arena;
    const Snapshot *snapshot;
    OwnParts own;
    RecordList series;   /* the records that it joins, latest first; there may be none */
    VEC(Example) models; /* the latest of those */
    Example template;    /* its record is NULL if there is none */
    StrList sections;    /* those that the settings require */
    bool form_is_new;    /* the models are only those that have taken it up */
    bool for_log4brains;
    bool needs_date; /* `missing-date` runs */
} NewRecord;

/* Of a share of the models. Few may have a new form yet, and then all of those will do. */
static inline bool is_usual(const NewRecord *record, Share share) {
    return is_habit(share) || (record->form_is_new && share.all && share.yes == share.all);
}

/* The latest two have two votes each: together they outvote the rest, and one alone does not. */
static inline void cast_by_age(const NewRecord *record, const Example *model, Poll *poll,
                               Str answer) {
    poll_cast(poll, answer, model);
    if (model < record->models.items + 2)
        poll_cast(poll, answer, model);
}

Str new_text(NewRecord *record);

/* In new_example.c. */
Example example_read(Arena *arena, const Record *record);
/* The first with that label in that place; else NULL. */
const Field *example_field(const Example *example, const Field *like);
/* A date and nothing else, be its order of day and month known or not. */
bool is_a_day(Str value);

/* In new_status.c. A proposal, in the team's word and in the shape of the models' statuses. */
Str new_status(const NewRecord *record, const Field *field);

/* In new_fields.c. */
/* As Markdown for a heading; `old` is the template's. */
Str new_title(const NewRecord *record, Str old);
/* Today in the form of `theirs`; empty if that does not show its form. */
Str new_day_like(const NewRecord *record, Date theirs);
/* The value of a field that is the new record's own, such as its status, date or ID, as it is to be
 * written. Unset for any other field. */
Str new_own_value(const NewRecord *record, const Field *field);
/* For any other field, the value that goes without saying, as the models write it, and of a key
 * with its name; else unset. */
Str new_shared_value(const NewRecord *record, const Field *field);
/* The key `whole` of a model with the keys in it, but not their values. */
Str new_nested_keys(const NewRecord *record, const Example *model, Str whole);

#endif
