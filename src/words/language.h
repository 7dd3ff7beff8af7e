/* The words of one language, as data. A list is "one|another", in lower case; NULL is empty. */
#ifndef ADRFIX_WORDS_LANGUAGE_H
#define ADRFIX_WORDS_LANGUAGE_H

#include "words/vocabulary.h"

/* Each has a file `language_NAME.c`. A word that several share counts as the first one's. */
#define ALL_LANGUAGES(LANGUAGE)                                                                    \
    LANGUAGE(ENGLISH)                                                                              \
    LANGUAGE(GERMAN)                                                                               \
    LANGUAGE(FRENCH)                                                                               \
    LANGUAGE(SPANISH)                                                                              \
    LANGUAGE(PORTUGUESE)                                                                           \
    LANGUAGE(ITALIAN)                                                                              \
    LANGUAGE(DUTCH)                                                                                \
    LANGUAGE(RUSSIAN)                                                                              \
    LANGUAGE(CHINESE)                                                                              \
    LANGUAGE(JAPANESE)                                                                             \
    LANGUAGE(KOREAN)

enum { MONTHS = 12 };

/* The sections of a record. */
typedef enum { PART_OTHER, PART_CONTEXT, PART_DECISION, PART_COUNT } RecordPart;

/* The words around a reference. */
typedef struct {
    const char *before;
    const char *after;
} Phrase;

/* How a file says that it is not to be edited. */
typedef struct {
    const char *generated;
    const char *do_not_edit;
    const char *fillers; /* "this", "is": they may come before those two, and before an object */
    const char *objects; /* "file", "by": they may come before too, and show what is meant */
    const char *parts;   /* objects that are less than the file: "section" */
} BanWords;

typedef struct {
    const char *name;
    Phrase superseded_by; /* how adrfix writes these two, where a collection has no example */
    Phrase supersedes;

    const char *labels[KEY_COUNT];    /* besides the keys' own spellings */
    const char *doubtful_labels;      /* those of them that count only before a valid value */
    const char *headings[PART_COUNT]; /* a record without a title opens with one */
    const char *metadata_headings;    /* of a section that holds only fields */
    const char *column_titles;        /* over a table of fields: "field", "value" */
    const char *nothing;              /* "none" */
    const char *placeholders;         /* how a template's `[list the people]` starts */
    const char *titles;               /* "title": over a column of them, or in place of one */

    const char *statuses[STATUS_COUNT];
    /* These four mark some of the statuses. */
    const char *completed;
    const char *misspelt;
    const char *everyday; /* inside a tail it is only a word */
    const char *two_way;  /* before a reference it may mean "supersedes" too */

    const char *by;          /* between "superseded" and the successor */
    const char *on;          /* before a date */
    const char *conjunction; /* "and" */
    const char *tails;       /* other words with which a status goes on */
    const char *remarks;     /* how an entry of a history starts that changes no status */
    const char *parts;       /* "partly" */
    const char *negations;   /* those that can follow the verb */
    const char *denials;     /* as a whole tail, they take the status back: "no" */
    const char *reversals;   /* and so does a tail that starts with one of these: "withdrawn" */
    /* Phrases that do not just start with a status or a label; `%` is the references. */
    const char *successor_phrases;
    const char *predecessor_phrases;

    const char *months[MONTHS];
    const char *dates; /* Y is the year, M a month's name, N its number, and D the day */

    const char *citing;    /* before an ID they are no name, even with a capital: "see" */
    const char *outsiders; /* before an ID they make it another project's: "upstream" */
    BanWords ban;
} Language;

#define DECLARE_LANGUAGE(name) extern const Language name;
ALL_LANGUAGES(DECLARE_LANGUAGE)

#define NUMBER_LANGUAGE(name) LANGUAGE_##name,
enum { ALL_LANGUAGES(NUMBER_LANGUAGE) LANGUAGE_COUNT };

extern const Language *const LANGUAGES[LANGUAGE_COUNT];

#endif
