/* The name and the text of a new record, after the collection's latest ones. */
#ifndef ADRFIX_COMMANDS_NEW_RECORD_H
#define ADRFIX_COMMANDS_NEW_RECORD_H

#include "base/splicer.h"
#include "markdown/label.h"
#include "markdown/markdown.h"
#include "snapshot/snapshot.h"

typedef struct {
    Arena *arena;
    const Snapshot *snapshot;
    RecordList models; /* the latest in its folder, latest first; there may be none */
    Str title;         /* as typed */
    Date day;
    uint64_t number;
    bool for_log4brains;
    bool is_mdx;
    bool needs_date;     /* `missing-date` runs */
    StrList sections;    /* those that the settings require */
    bool may_have_later; /* than the models: plain names do not tell the order */
    bool has_template;
    Str digits; /* these two come from new_name */
    Str name;   /* from its folder */
} NewRecord;

/* Fills in the name, which stays empty if it would have nothing in it. */
void new_name(NewRecord *record);
/* The text of the nearest template to `place`; empty if there is none that serves. */
bool new_template(const NewRecord *record, const Workspace *workspace, Str place, Str *form,
                  Error *error);
/* The latest record's fields and headings, with what was its own taken out. */
Str new_skeleton(const NewRecord *record);
/* A template or a skeleton, with the title, the number, the status and the date filled in, and the
 * required sections that it lacks added. */
Str new_fill(const NewRecord *record, Str form);

/* The parts of new_fill. */
Str new_fill_keys(const NewRecord *record, Str yaml, Str line_break, bool body_has_date);
void new_fill_title(const NewRecord *record, Splicer *splicer, const Markdown *body, size_t line);
/* The body with its `ID` and `Title` fields filled in, and without the advice to copy it. */
Str new_fill_head(const NewRecord *record, Str text);
/* For an `ID` or `Title` field of `model`, or of a template if that is NULL; else empty. */
Str new_own_value(const NewRecord *record, Labelled field, bool is_row, const Record *model);
/* Whether a key or a field is the one that the checks take for the date. */
bool new_is_the_date(const NewRecord *record, Str label, Key key);
/* What stands before the title where `examples`, the models' titles, have it: `4. `, `ADR: `. */
Str new_title_lead(const NewRecord *record, StrList examples);
/* `text` with the number of `model`, wherever that stands by itself, replaced by the new one;
 * unset if it is not there. */
Str new_renumber(const NewRecord *record, Str text, const Identity *model);

#endif
