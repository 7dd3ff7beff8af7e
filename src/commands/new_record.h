/* The text of a new record. new_form.c finds its form: a template, or else the latest record with
 * what was its own taken out. new_fill.c fills that in, as the latest records are. */
#ifndef ADRFIX_COMMANDS_NEW_RECORD_H
#define ADRFIX_COMMANDS_NEW_RECORD_H

#include "markdown/label.h"
#include "style/stencil.h"

typedef struct {
    Arena *arena;
    const Snapshot *snapshot;
    RecordList models; /* the latest in its folder, latest first; there may be none */
    OwnParts own;
    StrList sections; /* those that the settings require */
    bool for_log4brains;
    bool needs_date;     /* `missing-date` runs */
    bool may_have_later; /* than the models: plain names do not tell the order */
    bool has_template;
} NewRecord;

/* Fails if the template cannot be read. */
bool new_text(NewRecord *record, Str *text, Error *error);

/* With the title, the number, the status and the date, and the required sections that it lacks. */
Str new_fill(const NewRecord *record, Str form);

typedef VEC(Labelled) LabelledList;

/* Those on a line, of which `**Status:** x | **Review:** y` has two, with any label. A row of a
 * table has one for each cell after the first. */
LabelledList new_fields_on(Arena *arena, const Markdown *body, size_t line, bool is_row);
/* For an `ID` or `Title` field of `model`, or of a template if that is NULL; else empty. */
Str new_own_value(const NewRecord *record, Labelled field, bool is_row, const Record *model);

#endif
