/* Findings and diffs for people. */
#ifndef ADRFIX_REPORT_TEXT_H
#define ADRFIX_REPORT_TEXT_H

#include "engine/result.h"
#include "report/output.h"

void text_findings(Output out, FindingList findings);
/* Byte for byte, unless it is for people. */
void text_diff(Output out, const char *diff);

#endif
