#ifndef ADRFIX_ENGINE_RUN_H
#define ADRFIX_ENGINE_RUN_H

/* What the command needs of a run beyond the public header. After a failure, adrfix_error says why.
 */
#include "engine/result.h"
#include "os/parallel.h"
#include "review/review.h"

/* Hears of each notice when it arises, which is before any file is written. */
typedef struct {
    void (*notice)(void *context, Str text);
    void *context;
    Progress progress;
} Listener;

void run_listen(adrfix *run, Listener listener);

/* After adrfix_plan or adrfix_write. */
const Result *run_result(const adrfix *run);
/* These two add to the result what takes time, and few reports need. */
void run_add_diffs(adrfix *run);
void run_add_patches(adrfix *run);
/* Before planning: only the findings are wanted, so --changed keeps to what has changed. */
void run_only_report(adrfix *run);
/* Fails if adrfix_write would refuse the plan. */
bool run_check_writable(adrfix *run);

/* Before planning: leaves out each fix that would edit a file other than the buffers. */
void run_confine_to_buffers(adrfix *run);
/* Like adrfix_write, for a run that is confined to one buffer: it gives the text, and writes no
 * file.
 */
bool run_mend_buffer(adrfix *run, Str *mended);

/* For a run that lends its options to runs in other directories: fails if a profile or a rule is
 * unknown, and makes the path of --config absolute. */
bool run_settle_options(adrfix *run);

/* The records of one root, for the commands that only look. */
bool run_survey(adrfix *run, Snapshot *snapshot);
/* Plans for the changed records, and matches the other changes to the decisions. */
bool run_review(adrfix *run, Snapshot *snapshot, Review *review);
/* The decisions that govern each of `paths`, in its own root. */
bool run_rule_on(adrfix *run, StrList paths, Rulings *rulings);

#endif
