#include "rules/check.h"

/* Only the name matters, so a broken record counts too. */
static void check_records(Check *check) {
    for (size_t i = 0; i < check->snapshot->count; i++) {
        const Record *record = check->snapshot->records[i];
        const Identity *twin = record->identity->twin;
        if (!twin)
            continue;
        Diagnostic *diagnostic =
            check_report(check, record, at_offset(record, 0),
                         "the number %.*s also belongs to %.*s; renumber one of them",
                         FMT(record->identity->digits), FMT(identity_name(twin)));
        check_caused_by(check, diagnostic, check_record_of(check, twin));
    }
}

const Rule rule_duplicate_number = {
    .name = "duplicate-number",
    .stage = STAGE_REPORT,
    .level = LEVEL_ERROR,
    .check_all = check_records,
    .finds = "Two records with one number in one folder",
    .why =
        "The number no longer names a record; until that is settled, each goes by its file name. "
        "Subfolders may number on their own, and these are no duplicates: a companion "
        "(`0005.notes.md`), "
        "an annex (`0005-x-annex1.md`), versions (`0005-v2-x.md`) and the number 0.",
    .fix = "None: renaming a file would break links that adrfix cannot see.",
    .example = " # 0005-cache.md\n"
               " # 0005-queue.md\n",
};
