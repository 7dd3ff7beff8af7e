/* --statistics: a count for each rule. */
#ifndef ADRFIX_REPORT_STATISTICS_H
#define ADRFIX_REPORT_STATISTICS_H

#include "engine/result.h"
#include "report/output.h"

/* The commonest rule first. */
void statistics_print(Output out, FindingList findings);

#endif
