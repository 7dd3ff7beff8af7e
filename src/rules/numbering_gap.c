#include "base/poll.h"
#include "rules/check.h"

/* Subfolders may share one series, so a series is a collection's numbers under one prefix. */
static int compare_series(const Identity *a, const Identity *b) {
    return a->collection != b->collection ? COMPARE(a->collection, b->collection)
                                          : str_compare(a->prefix, b->prefix);
}

/* Within one number, the catalog has the records first. */
static int compare_identities(const void *left, const void *right) {
    const Identity *a = *(const Identity *const *)left;
    const Identity *b = *(const Identity *const *)right;
    int order = compare_series(a, b);
    order = order ? order : COMPARE(a->number, b->number);
    return order ? order : COMPARE(a->index, b->index);
}

static bool held_a_deleted_record(const Catalog *catalog, const Identity *before,
                                  const Identity *after) {
    for (size_t i = catalog->identities.count;
         i-- > 0 && catalog->identities.items[i].role == ROLE_DELETED;) {
        const Identity *gone = &catalog->identities.items[i];
        if (!compare_series(gone, after) && gone->number > before->number &&
            gone->number < after->number)
            return true;
    }
    return false;
}

static void report_gap(Check *check, const Identity *before, const Identity *after) {
    const Record *record = check_record_of(check, after);
    Str first = numbering_write(check->arena, before->number + 1, before->digits, (Str){0});
    Str last = numbering_write(check->arena, after->number - 1, before->digits, (Str){0});
    Str gap = str_equal(first, last) ? first : CONCAT(check->arena, first, STR(" to "), last);
    Diagnostic *diagnostic = check_report(
        check, record, spot_about(at_offset(record, 0), KEY_OTHER, first),
        "no record is numbered %.*s; restore what is missing, or renumber this one", FMT(gap));
    if (before->role == ROLE_RECORD)
        check_caused_by(check, diagnostic, check_record_of(check, before));
    diagnostic->in_scope |= held_a_deleted_record(check->snapshot->catalog, before, after);
}

/* A team that numbers records by their pull requests skips most. */
static void check_series(Check *check, const Identity *const *series, size_t count) {
    Share skipping = {0};
    for (size_t i = 1; i < count; i++)
        share_cast(&skipping, series[i]->number - series[i - 1]->number > 1);
    for (size_t i = 1; i < count && !is_habit(skipping); i++)
        if (series[i]->role == ROLE_RECORD && series[i]->number - series[i - 1]->number > 1)
            report_gap(check, series[i - 1], series[i]);
}

static void check_numbers(Check *check) {
    VEC(const Identity *) numbered = {0};
    EACH (const Identity, identity, check->snapshot->catalog->identities)
        if (identity->digits.len && identity->role != ROLE_DELETED)
            PUSH(check->arena, &numbered, identity);
    SORT(numbered, compare_identities);
    for (size_t start = 0, end = 1; end <= numbered.count; end++)
        if (end == numbered.count || compare_series(numbered.items[start], numbered.items[end])) {
            check_series(check, numbered.items + start, end - start);
            start = end;
        }
}

const Rule rule_numbering_gap = {
    .name = "numbering-gap",
    .stage = STAGE_REPORT,
    .runs = RUNS_ON_REQUEST,
    .level = LEVEL_WARN,
    .check_all = check_numbers,
    .finds = "Numbers that a collection skips",
    .why = "A record may have been lost. Each gap is reported once, on the record after it. "
           "Subfolders share their collection's numbers, and each prefix has its own. An excluded "
           "record, or one in AsciiDoc, fills its place. A series that skips at most steps, as "
           "ticket numbers do, is not reported.",
    .fix = "None.",
    .example = " # 0001-cache.md\n"
               " # 0004-queue.md\n",
};
