/* `adrfix review`, for a pull request. */
#ifndef ADRFIX_REPORT_REVIEW_H
#define ADRFIX_REPORT_REVIEW_H

#include "engine/result.h"
#include "report/output.h"
#include "review/review.h"

#define REVIEW_CAVEAT                                                                              \
    "This review matches text. It cannot tell whether the code follows the decisions."

typedef struct {
    Output out;
    Arena *arena;
    const Result *result;
    const Snapshot *snapshot;
    const Review *review;
} ReviewReport;

void review_markdown(const ReviewReport *report);
/* Prints nothing if it fails. */
bool review_json(const ReviewReport *report, Error *error);

#endif
