/* `adrfix graph`: edges labelled with the forward key, nodes coloured by status. */
#ifndef ADRFIX_REPORT_DIAGRAM_H
#define ADRFIX_REPORT_DIAGRAM_H

#include "report/listing.h"

typedef struct {
    const Snapshot *snapshot;
    RowList rows;
    EdgeList edges;
} Diagram;

/* The selected records, and those that they are linked to. */
Diagram diagram_of(Arena *arena, const Snapshot *snapshot);

/* Says on `err` if the diagram is more than Mermaid draws. */
void diagram_mermaid(Output out, Output err, const Diagram *diagram);
void diagram_dot(Output out, const Diagram *diagram);
void diagram_json(Output out, const Diagram *diagram);

#endif
