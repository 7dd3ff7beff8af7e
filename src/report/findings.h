/* What a check has found, in each format. */
#ifndef ADRFIX_REPORT_FINDINGS_H
#define ADRFIX_REPORT_FINDINGS_H

#include "engine/result.h"
#include "report/output.h"

void text_findings(Output out, FindingList findings);
/* A count for each rule, the commonest first. */
void text_statistics(Output out, FindingList findings);
/* Byte for byte, unless it is for people. */
void text_diff(Output out, const char *diff);

/* GitHub Actions workflow annotations. */
void github_report(Output out, const Result *result);

/* SARIF 2.1.0; the result must have its patches. The safe fixes apply, singly or all together, to
 * the files as they are on disk. An unsafe one applies singly, and is marked in its description and
 * its properties. */
void sarif_report(Output out, const Result *result);

/* For a pull request: a heading for each rule, with `marks` before it, and a bullet a finding. */
void markdown_findings(Output out, const Result *result, const char *marks);
/* Prints text so that it renders as itself. */
void markdown_text(Output out, Str text);

#endif
