/* SARIF 2.1.0. The fixes apply, singly or all together, to the files as they are on disk. */
#ifndef ADRFIX_REPORT_SARIF_H
#define ADRFIX_REPORT_SARIF_H

#include "engine/session.h"
#include "report/output.h"

/* The session must have been planned with `keep_patches`. */
void sarif_report(Output out, Session *session);

#endif
