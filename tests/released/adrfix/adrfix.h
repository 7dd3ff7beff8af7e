/* adrfix: repairs and migrates Architecture Decision Records.
 *
 *     adrfix *run = adrfix_new();
 *     adrfix_set(run, ADRFIX_PATH, "docs/adr");
 *     if (!adrfix_write(run))
 *         fprintf(stderr, "%s\n", adrfix_error(run));
 *     adrfix_free(run);
 *
 * A run owns everything it returns, until adrfix_free. Use it from one thread at a time.
 * The library prints nothing and never exits; it aborts only when memory runs out.
 * Later releases may add enumerators, and members at the end of the two structs. */
#ifndef ADRFIX_ADRFIX_H
#define ADRFIX_ADRFIX_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define ADRFIX_API __attribute__((visibility("default")))
#else
#define ADRFIX_API
#endif

typedef struct adrfix adrfix;

/* Each means what the command's option of that name means. */
typedef enum {
    ADRFIX_PATH,      /* adds a PATH */
    ADRFIX_DIRECTORY, /* -C, but the process stays where it is */
    ADRFIX_CONFIG,
    ADRFIX_PROFILE,
    ADRFIX_SELECT, /* adds comma-separated rules */
    ADRFIX_IGNORE, /* likewise */
    ADRFIX_BASE,   /* implies ADRFIX_CHANGED */
} adrfix_option;

typedef enum {
    ADRFIX_MIGRATE,
    ADRFIX_KEEP_BODY,
    ADRFIX_UNSAFE_FIXES,
    ADRFIX_CHANGED,
} adrfix_flag;

typedef enum { ADRFIX_WARNING, ADRFIX_ERROR } adrfix_severity;
typedef enum { ADRFIX_FIX_NONE, ADRFIX_FIX_SAFE, ADRFIX_FIX_UNSAFE } adrfix_fix;

typedef struct {
    const char *rule;
    const char *path;    /* from the current directory */
    const char *message; /* may quote any bytes of the record */
    size_t line;         /* from 1, in the file as it is on disk */
    size_t column;       /* from 1, in characters */
    adrfix_severity severity;
    adrfix_fix fix;
    bool planned; /* the changes mend it */
    bool fixed;   /* and they have been written */
} adrfix_finding;

typedef struct {
    const char *path; /* from the root */
    const char *diff; /* unified; ends in a NUL and holds none */
} adrfix_change;

ADRFIX_API const char *adrfix_version(void);

ADRFIX_API adrfix *adrfix_new(void);
/* `run` may be NULL. */
ADRFIX_API void adrfix_free(adrfix *run);

/* Call these before planning. The value is copied; a wrong one makes planning fail. */
ADRFIX_API void adrfix_set(adrfix *run, adrfix_option option, const char *value);
ADRFIX_API void adrfix_enable(adrfix *run, adrfix_flag flag);

/* Reads the records and works out the findings and changes. Writes nothing. A run plans once. */
ADRFIX_API bool adrfix_plan(adrfix *run);
/* Writes the changes, all or none; plans first if need be. It also ends a write that was
 * interrupted, and fails if that, or anything else, has outdated an earlier plan. */
ADRFIX_API bool adrfix_write(adrfix *run);
/* Why a call returned false; else "". After a failure, later calls fail too. */
ADRFIX_API const char *adrfix_error(const adrfix *run);

/* In order of path and position. NULL past the last. */
ADRFIX_API const adrfix_finding *adrfix_finding_at(const adrfix *run, size_t index);
ADRFIX_API const adrfix_change *adrfix_change_at(adrfix *run, size_t index);

#ifdef __cplusplus
}
#endif

#endif
