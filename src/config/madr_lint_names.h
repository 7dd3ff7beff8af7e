/* How madr-lint names its files, its rules and what it ignores. */
#ifndef ADRFIX_CONFIG_MADR_LINT_NAMES_H
#define ADRFIX_CONFIG_MADR_LINT_NAMES_H

#include "base/str.h"

#define MADR_LINT_CONFIG ".madrlintrc.json"
#define MADR_LINT_BASELINE ".madr-lint/baseline.json"

/* One of its rules may be several of ours. */
typedef struct {
    const char *theirs;
    const char *message; /* the ID that its baseline counts by */
    const char *ours;
    bool only_overlaps; /* ours finds much else, so it shares the baseline but not the name */
} MadrLintName;

typedef SLICE(const MadrLintName) MadrLintNames;

extern const MadrLintNames MADR_LINT_NAMES;

/* Whether `name` is madr-lint's for our `rule`. */
bool madr_lint_name_means(Str name, const char *rule);

/* Adds patterns for `exclude` that cover what a JavaScript glob does, at any depth. False, with
 * none added, if it negates, has a group or a range, or has too many alternatives. */
bool glob_translate(Arena *arena, Str glob, StrList *patterns);

#endif
