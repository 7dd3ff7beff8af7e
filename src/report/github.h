/* GitHub Actions workflow annotations. */
#ifndef ADRFIX_REPORT_GITHUB_H
#define ADRFIX_REPORT_GITHUB_H

#include "engine/result.h"
#include "report/output.h"

void github_report(Output out, const Result *result);

#endif
