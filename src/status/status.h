/* Reads one status, as people write it. */
#ifndef ADRFIX_STATUS_STATUS_H
#define ADRFIX_STATUS_STATUS_H

#include "config/settings.h"
#include "words/language.h"

typedef enum {
    STATUS_READABLE,
    STATUS_UNKNOWN_WORD,
    STATUS_UNFILLED, /* a template's placeholder, or a list of choices */
    STATUS_MIXED,    /* the rest names another status, or a supersession */
    STATUS_DENIED,   /* a mark or the tail takes it back: `❌ Accepted`, `Accepted: no` */
    STATUS_SECOND,   /* a section gives two, and no dates to order them */
    STATUS_CUT,      /* YAML took the end of it for a comment */
} StatusFault;

typedef struct {
    Status value; /* STATUS_NONE if there is a fault */
    StatusFault fault;
    Key relation;   /* if it states one: KEY_SUPERSEDED_BY or KEY_SUPERSEDES */
    bool completed; /* "implemented", with no tail */
    bool misspelt;
    bool allowed;  /* in the `statuses` setting, so never mapped */
    bool has_tail; /* it says more than the status and the references */
    Str word;
    Str rest;                 /* the references if there is a relation, else the tail */
    const Language *language; /* of the word; NULL for one from the settings */
} StatusText;

StatusText status_read(Str text, const Settings *settings);
/* Whether any word of `text` is a status other than `except`, or speaks of superseding. */
bool status_is_mentioned(Str text, Status except);
/* Nothing but statuses to choose from, as in `proposed | accepted | superseded by`. */
bool status_lists_choices(Str text, const Settings *settings);
bool status_agrees(StatusText a, StatusText b);
/* The status alone, in the settings' form. */
Str status_write(Arena *arena, const Settings *settings, StatusText status);
/* `status` in the letter case of `model`. */
Str status_in_case_of(Arena *arena, Status status, Str model);

static inline bool status_is_foreign(StatusText status) {
    return status.language && status.language != &ENGLISH;
}
static inline bool status_is_in_force(Status status) {
    return status == STATUS_ACCEPTED || status == STATUS_DEPRECATED || status == STATUS_SUPERSEDED;
}
static inline bool status_is_retired(Status status) {
    return status == STATUS_REJECTED || status == STATUS_DEPRECATED || status == STATUS_SUPERSEDED;
}

#endif
