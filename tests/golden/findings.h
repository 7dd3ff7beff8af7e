#ifndef ADRFIX_TESTS_GOLDEN_FINDINGS_H
#define ADRFIX_TESTS_GOLDEN_FINDINGS_H

/* A case's `finds` and `left` lines: the whole list of findings. */
#include "golden/case.h"

/* Fails, and prints the right lines, unless the setting lists exactly the findings in `output`. */
void findings_check(const Case *golden, const char *setting, Str output);
/* Each `reads` line against the output of `list --format json`. */
void readings_check(const Case *golden, Str listing);
/* In the `touched` records, no rule finds anything that found nothing before the command, unless
 * the command has named it. */
void findings_check_none_raised(Str before, Str printed, Str after, StrList touched);

#endif
