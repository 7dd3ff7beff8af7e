/* `Label: value`, as people write it in Markdown. */
#ifndef ADRFIX_DOCUMENT_LABEL_H
#define ADRFIX_DOCUMENT_LABEL_H

#include "base/str.h"

typedef enum {
    LABEL_UNKNOWN,
    LABEL_INLINE,  /* counts in a list, a line or a table */
    LABEL_SECTION, /* and as a heading */
    LABEL_LINK,    /* and, without a colon, under `## Links` */
} LabelUse;

/* The caller's vocabulary: `match` gives the longest label that `text` starts with. */
typedef struct {
    LabelUse (*match)(const void *context, Str text, size_t *length);
    const void *context;
} Labels;

typedef struct {
    Str label;
    Str value;
    bool has_colon; /* without one, the label is in bold */
} Labelled;

/* Splits at any label, known or not. */
bool label_split(Str line, Labelled *split);
/* Splits at a LABEL_LINK, which needs neither colon nor bold. */
bool label_split_link(const Labels *labels, Str line, Labelled *split);
/* How `label`, taken whole, may be used. */
LabelUse label_use(const Labels *labels, Str label);
/* A quick test that errs towards yes: could this source line open a field? */
bool label_may_open(const Labels *labels, Str line);
/* Trims white space, no-break spaces included. */
Str label_trim(Str text);

#endif
