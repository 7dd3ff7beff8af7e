/* The closing words on stderr: what was looked at, what was found, and what to run next. */
#ifndef ADRFIX_REPORT_SUMMARY_H
#define ADRFIX_REPORT_SUMMARY_H

#include "engine/result.h"
#include "report/output.h"

typedef enum { MODE_CHECK, MODE_DRY_RUN, MODE_WRITE } Mode;

void summary_notice(Output out, Str notice);
/* `arguments` are the user's own, less the mode, each with a space before it. */
void summary_print(Output out, const Result *result, Mode mode, Str arguments);

#endif
