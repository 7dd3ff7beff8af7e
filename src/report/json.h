/* JSON output, on Jansson. */
#ifndef ADRFIX_REPORT_JSON_H
#define ADRFIX_REPORT_JSON_H

#include <jansson.h>

#include "engine/result.h"
#include "report/output.h"

enum { JSON_FORMAT_VERSION = 1 };

/* The result must have its diffs. */
void json_report(Output out, const Result *result);

/* For the other JSON formats. Each returns a new reference. */
json_t *json_findings(const Result *result);
/* Bytes that are not UTF-8 become U+FFFD. */
json_t *json_text(Str text);
json_t *json_text_or_null(Str text);
json_t *json_count(size_t count);
/* Takes the reference. */
void json_print(Output out, json_t *value);

#endif
