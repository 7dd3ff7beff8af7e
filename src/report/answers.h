/* `adrfix show` and `adrfix for`. Their text fits a terminal; their JSON leaves nothing out. */
#ifndef ADRFIX_REPORT_ANSWERS_H
#define ADRFIX_REPORT_ANSWERS_H

#include "report/output.h"
#include "review/governance.h"

void show_text(Output out, const Snapshot *snapshot, const Record *record);
void show_json(Output out, const Snapshot *snapshot, const Record *record);
void rulings_text(Output out, Rulings rulings);
void rulings_json(Output out, Rulings rulings);

#endif
