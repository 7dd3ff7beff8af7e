/* Findings and diffs for people. */
#ifndef ADRFIX_REPORT_TEXT_H
#define ADRFIX_REPORT_TEXT_H

#include "engine/session.h"
#include "report/output.h"

typedef enum { SHOW_ALL, SHOW_UNPLANNED } Shown;

void text_findings(Output out, const Session *session, Shown shown);
/* Byte for byte, unless it is for people. */
void text_diff(Output out, const char *diff);

#endif
