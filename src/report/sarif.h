/* SARIF 2.1.0. The safe fixes apply, singly or all together, to the files as they are on disk. An
 * unsafe one applies singly, and is marked in its description and its properties. */
#ifndef ADRFIX_REPORT_SARIF_H
#define ADRFIX_REPORT_SARIF_H

#include "engine/result.h"
#include "report/output.h"

/* The result must have its patches. */
void sarif_report(Output out, const Result *result);

#endif
