/* `adrfix list`: the index of the records, with the derived inverses in its JSON. */
#ifndef ADRFIX_REPORT_LISTING_H
#define ADRFIX_REPORT_LISTING_H

#include "report/json.h"
#include "snapshot/snapshot.h"

/* A record as `list` and `graph` show it. What it lacks is empty. */
typedef struct {
    const Record *record;
    Str path;
    Str status; /* the standard word if there is one, else as written */
    Str date;
    Str domain;
    Str title;
} Row;

typedef VEC(Row) RowList;

Row row_of(Arena *arena, const Snapshot *snapshot, const Record *record);
/* A row for every record, in the catalog's order. */
RowList rows_of(Arena *arena, const Snapshot *snapshot);

/* For people: without a title, the words of the file's name, unless the ID has them. */
Str shown_title(const Record *record);

/* With `...` for the rest, in columns of a terminal. */
Str cut_to_width(Arena *arena, Str text, size_t limit);

void listing_text(Output out, const Snapshot *snapshot, RowList rows);
/* An index, with links from the folder that holds all their collections. */
void listing_markdown(Output out, const Snapshot *snapshot, RowList rows);
void listing_json(Output out, const Snapshot *snapshot, RowList rows);
void listing_domains(Output out, RowList rows, bool as_json);
json_t *json_row(const Snapshot *snapshot, const Row *row);

/* A relation as one record has it, be it stated there or derived. */
typedef struct {
    Str name; /* `supersedes`, `partly-superseded-by` */
    const Record *other;
} Tie;

typedef VEC(Tie) TieList;

TieList ties_of(Arena *arena, const Snapshot *snapshot, const Record *record);
/* What names `other` where `record` stands: its ID, or a path if that would mean another. */
Str id_seen_from(Arena *arena, const Snapshot *snapshot, const Record *record, const Record *other);

#endif
