/* The rules' own explanations. */
#ifndef ADRFIX_REPORT_RULES_H
#define ADRFIX_REPORT_RULES_H

#include "report/output.h"
#include "rules/rule.h"

void rules_list(Output out);
void rules_explain(Output out, const Rule *rule);
/* This is docs/rules.md. */
void rules_markdown(Output out);
void rules_json(Output out);

#endif
