/* Reads one status, as people write it. */
#ifndef ADRFIX_STATUS_STATUS_H
#define ADRFIX_STATUS_STATUS_H

#include "config/settings.h"
#include "words/language.h"

typedef enum {
    STATUS_READABLE,
    STATUS_UNKNOWN_WORD,
    STATUS_UNFILLED, /* a template's placeholder, or a list of choices */
    STATUS_MIXED,    /* its remark says that the whole record is retired */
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
    bool allowed;    /* in the `statuses` setting, so never mapped */
    bool has_tail;   /* it says more than the status and the references */
    bool runs_on;    /* and nothing sets that off from the word: `Accepted rev 2` */
    bool is_partial; /* an unknown word such as `Superseded in part`, which is still in force */
    Str word;
    Str rest;                 /* the references if there is a relation, else the tail */
    const Language *language; /* of the word; NULL for one from the settings */
} StatusText;

/* Where `text` is known to be a status: it is its first word, and what follows is a remark. */
StatusText status_read_first_word(Str text, const Settings *settings);
/* Where it could be anything, "Approved vendor list" is none: the word must not run on. */
StatusText status_read(Str text, const Settings *settings);
/* Whether any word of `text` is a status other than `except`, or speaks of superseding. */
bool status_is_mentioned(Str text, Status except);
/* Nothing but statuses to choose from, as in `proposed | accepted | superseded by`. */
bool status_lists_choices(Str text, const Settings *settings);
bool status_agrees(StatusText a, StatusText b);
/* The status alone, in the settings' form. */
Str status_write(Arena *arena, const Settings *settings, StatusText status);

/* Drops the struck-through text that `text` starts with, as in `~~Proposed~~ Accepted`. */
Str without_struck_start(Str text);
/* What follows `[x]`, or is inside `<b>`, `<span>` and the like; else `text`. */
Str without_wrapping(Str text);
bool is_ticked(Str text);

/* A status as a picture: `![Accepted](https://img.shields.io/badge/adr-accepted-green)`, or a
 * site's component, `<adr-status status="accepted"/>`. */
typedef struct {
    Str source;
    Str text;       /* the alternative text */
    Str message;    /* what its address or its attribute asks to draw; may be empty */
    bool says_more; /* it is a link or a component, or needs a link definition */
} Badge;

/* Reads the badge that `text` starts with. */
bool badge_read(Str text, Badge *badge);

static inline bool status_is_foreign(StatusText status) {
    return status.language && status.language != &ENGLISH;
}
static inline bool status_is_standard(Status status) {
    return status != STATUS_NONE && status != STATUS_OWN;
}
static inline bool status_is_retired(Status status) {
    return status == STATUS_REJECTED || status == STATUS_DEPRECATED || status == STATUS_SUPERSEDED;
}
/* A record is proposed, then accepted, and then retired. */
static inline int status_age(Status status) {
    return status_is_retired(status) ? 2 : status == STATUS_ACCEPTED;
}

#endif
