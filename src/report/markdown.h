/* A report for a pull request. */
#ifndef ADRFIX_REPORT_MARKDOWN_H
#define ADRFIX_REPORT_MARKDOWN_H

#include "engine/result.h"
#include "report/output.h"

/* One heading for each violated rule, with `marks` before it, and one bullet for each finding. */
void markdown_findings(Output out, const Result *result, const char *marks);
/* Prints text so that it renders as itself. */
void markdown_text(Output out, Str text);

#endif
