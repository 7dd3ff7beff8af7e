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
 * Later releases may add enumerators, and members at the end of the structs. */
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
    ADRFIX_NO_BASELINE,
    ADRFIX_IGNORE_READERS,
} adrfix_flag;

typedef enum {
    ADRFIX_OK,
    ADRFIX_FAILED_USAGE,    /* a wrong option or PATH, or a call out of order */
    ADRFIX_FAILED_SETTINGS, /* they are wrong, or needed and missing */
    ADRFIX_FAILED_NO_RECORDS,
    ADRFIX_FAILED_FILE, /* one cannot be read or written */
    ADRFIX_FAILED_GIT,
    ADRFIX_FAILED_TRY_AGAIN,   /* a file changed meanwhile, or another run is writing */
    ADRFIX_FAILED_INTERRUPTED, /* an earlier write was, and a person must look at it */
} adrfix_code;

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
    bool planned;    /* the changes mend it */
    bool fixed;      /* and they have been written */
    size_t end_line; /* just past what it is about */
    size_t end_column;
    const char *fingerprint; /* stays the same while other parts of the file change */
} adrfix_finding;

/* Replaces the bytes [start, end) of a file, as it is on disk or in its buffer. */
typedef struct {
    const char *path; /* from the current directory */
    size_t start;
    size_t end;
    const char *text;
} adrfix_edit;

typedef struct {
    const char *path; /* from the root; of several roots, from the folder that holds them all */
    const char *diff; /* unified; ends in a NUL and holds none */
} adrfix_change;

ADRFIX_API const char *adrfix_version(void);

ADRFIX_API adrfix *adrfix_new(void);
/* `run` may be NULL. */
ADRFIX_API void adrfix_free(adrfix *run);

/* Call these before planning. The value is copied; a wrong one makes planning fail. */
ADRFIX_API void adrfix_set(adrfix *run, adrfix_option option, const char *value);
ADRFIX_API void adrfix_enable(adrfix *run, adrfix_flag flag);
/* The text, which is copied, stands in for the file at `path`, whether or not that exists. It adds
 * no PATH. A run with a buffer cannot write. */
ADRFIX_API void adrfix_set_buffer(adrfix *run, const char *path, const char *text, size_t length);

/* Reads the records and works out the findings and changes. Writes nothing. A run plans once. */
ADRFIX_API bool adrfix_plan(adrfix *run);
/* Writes the changes, all or none; plans first if need be. It also ends a write that was
 * interrupted, and fails if that, or anything else, has outdated an earlier plan. */
ADRFIX_API bool adrfix_write(adrfix *run);
/* Why a call returned false; else "". After a failure, later calls fail too. */
ADRFIX_API const char *adrfix_error(const adrfix *run);
ADRFIX_API adrfix_code adrfix_error_code(const adrfix *run);

/* Each of these gives NULL past the last. Findings are in order of path and position. They describe
 * the files as they are; after a write, what it fixed and what remains. Those in the baseline are
 * left out. */
ADRFIX_API const adrfix_finding *adrfix_finding_at(const adrfix *run, size_t index);
ADRFIX_API const adrfix_change *adrfix_change_at(adrfix *run, size_t index);
/* The fix of one finding alone, safe or not, in rising order within each file; none after a write.
 * The edits of two findings may overlap, so plan again between them. */
ADRFIX_API const adrfix_edit *adrfix_edit_at(adrfix *run, size_t finding, size_t index);
/* What the user should hear beside the findings, such as that a repair failed adrfix's own check.
 */
ADRFIX_API const char *adrfix_notice_at(const adrfix *run, size_t index);

#ifdef __cplusplus
}
#endif

#endif
