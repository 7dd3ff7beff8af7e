#ifndef ADRFIX_CONFIG_LANGUAGE_H
#define ADRFIX_CONFIG_LANGUAGE_H

/* The words of one language, as data. */

/* The words around a reference. */
typedef struct {
    const char *before;
    const char *after;
} Phrase;

typedef struct {
    const char *name;
    Phrase superseded_by; /* how adrfix writes these two, where a collection has no example */
    Phrase supersedes;
} Language;

extern const Language ENGLISH;

#endif
