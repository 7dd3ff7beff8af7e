/* References, statuses and dates. */
#include "base/path.h"
#include "record/record.h"
#include "support/test.h"

typedef struct {
    const char *given;
    const char *expected;
} Pair;

static Catalog catalog_of(const char *paths) {
    Catalog catalog = {.collections = words_of(STR("docs/adr docs/odr"))};
    StrList files = words_of(str_of(paths));
    EACH (const Str, path, files) {
        size_t collection = path_within(*path, STR("docs/odr")) ? 1 : 0;
        FileName name = name_read(path_name(*path));
        PUSH(&test_arena, &catalog.identities,
             identity_make(&test_arena, *path, name, catalog.collections.items[collection],
                           collection, name.is_companion ? ROLE_COMPANION : ROLE_RECORD));
    }
    catalog_index(&test_arena, &catalog);
    return catalog;
}

static Str describe(const Catalog *catalog, const char *text) {
    static const char *const KINDS[] = {"",     "indirect", "ambiguous", "unknown",
                                        "torn", "number",   "foreign",   "url"};
    static const char *const REMARKS[] = {"", " noted", " partial"};
    StrList parts = {0};
    ReferenceList references = references_read(
        &(Viewpoint){&test_arena, catalog, catalog->identities.items}, str_of(text));
    EACH (const Reference, reference, references) {
        bool resolved = reference->kind == REFERENCE_RESOLVED;
        Str name = resolved ? reference->target->stem : str_of(KINDS[reference->kind]);
        PUSH(&test_arena, &parts,
             str_format(&test_arena, "%.*s%s", FMT(name),
                        resolved ? REMARKS[reference->remark] : ""));
    }
    return str_join(&test_arena, parts, ", ");
}

static const Pair REFERENCES[] = {
    {"ADR-0002", "0002-b"},
    {"adr 2", "0002-b"},
    {"ADR\u00A02", "0002-b"},
    {"ADR #2", "0002-b"},
    {"0010", "0010-c"},
    {"3", "0003-w"},
    {"0002-b.md", "0002-b"},
    {"0002-b", "0002-b"},
    {"old/0002-z.md", "0002-z"},
    {"/docs/adr/0010-c.md", "0010-c"},
    {"[ADR-0002](./0002-b.html)", "0002-b"},
    {"[ADR-0001](0002-b.md)", "torn"},
    {"[1. A](0002-b.md)", "torn"},
    {"[0001-a.md](0002-b.md)", "torn"},
    {"[ADR-0099](0002-b.md)", "torn"},
    {"[1 queue for all](0002-b.md)", "0002-b"},
    {"[ADR-0002](old/0002-z.md)", "0002-z"},
    {"[[0002-b|cache only]]", "0002-b partial"},
    {"[x](0002-b.md \"section 2\")", "0002-b partial"},
    {"[x](0002-b.md 'The queue')", "0002-b noted"},
    {"[Read-only replicas](0002-b.md)", "0002-b"},
    {"[[0002-b|the queue]]", "0002-b"},
    {"[x](0007%20a,%20b%20%23c.md)", "0007 a, b #c"},
    {"0007 a, b #c.md", "0007 a, b #c"},
    {"**ADR-0002**.", "0002-b"},
    {"[ADR 2](/adr/2)", "0002-b"},
    {"[ADR 1](/adr/2)", "foreign"},
    {"1, 2 and 10", "0001-a, 0002-b, 0010-c"},
    {"[a, b](0001-a.md), and ADR-2", "0001-a, 0002-b"},
    {"ADR-0002#2", "0002-b partial"},
    {"ADR-0002 (caching only), ADR-0001", "0002-b partial, 0001-a"},
    {"ADR-0002, caching only", "0002-b partial"},
    {"ADR-0002 parts 1 and 10", "0002-b partial"},
    {"the retry limit in ADR-0002", "0002-b partial"},
    {"[x](0002-b.md#limits)", "0002-b partial"},
    {"ADR-0002 (2024-05-24)", "0002-b noted"},
    {"ADR-0002 on 3 May 2024", "0002-b noted"},
    {"ADR-0005", "ambiguous"},
    {"0005-y", "0005-y"},
    {"ADR-0006", "indirect"},
    {"ONT-0071", "indirect"},
    {"ONT-0071a", "ONT-0071a-o"},
    {"ADR-0099", "unknown"},
    {"[ADR-0002](0002-gone.md)", "unknown"},
    {"77", "number"},
    {"PRD-002", "foreign"},
    {"src/db.c", "foreign"},
    {"../specs/0009-x.md", "foreign"},
    {"2 older decisions", "foreign"},
    {"https://example.com/0002-b.md", "url"},
    {"N/A", ""},
    {"None.", ""},
    {"false", ""},
    {"-", ""},
};

static void references_are_read_as_people_write_them(void **state) {
    (void)state;
    Catalog catalog = catalog_of("docs/adr/0001-a.md docs/adr/0002-b.md docs/adr/0010-c.md "
                                 "docs/adr/0005-x.md docs/adr/0005-y.md "
                                 "\"docs/adr/0007 a, b #c.md\" docs/adr/old/0002-z.md "
                                 "docs/adr/old/0003-w.md docs/odr/ONT-0071a-o.md "
                                 "docs/adr/0006.notes.md");
    EACH_IN (const Pair, reference, REFERENCES)
        if (!str_is(describe(&catalog, reference->given), reference->expected))
            fail_test("%s is read as %s", reference->given,
                      describe(&catalog, reference->given).data);
    const Identity *files = catalog.identities.items;
    assert_text(reference_write(&(Viewpoint){&test_arena, &catalog, files}, &files[7]), "ADR-0003");
    assert_text(reference_write(&(Viewpoint){&test_arena, &catalog, files}, &files[6]),
                "old/0002-z.md");
}

static const Pair STATUS_TEXTS[] = {
    {"**Approved**", "accepted"},
    {"⌛️ Superseded", "superseded"},
    {":white_check_mark: Adopted", "accepted"},
    {"[ In Review ]", "proposed"},
    {"Done ✅", "accepted completed"},
    {"Implemented (27 of 28)", "accepted tail"},
    {"Accepted on 2024-03-01", "accepted tail"},
    {"Accepted March 3, 2024", "accepted tail"},
    {"Accepted — see below", "accepted tail"},
    {"Superseded (2024-01-01)", "superseded tail"},
    {"superceded by X", "superseded X"},
    {"Superseded (by ADR-17)", "superseded ADR-17"},
    {"Superseded [0019](a.md)", "superseded [0019](a.md)"},
    {"Superseded on 2024-01-01 by ADR-2", "superseded tail ADR-2"},
    {"accepted (supersedes ADR-1)", "accepted ADR-1"},
    {"on hold", "unknown"},
    {"Partly superseded", "unknown"},
    {"accepted-with-changes", "unknown"},
    {"Accepted with changes", "accepted tail"},
    {"Approved by the board", "accepted tail"},
    {"Accepted and applied in v7", "accepted tail"},
    {"Accepted at the March meeting", "accepted tail"},
    {"Rejected for now", "rejected tail"},
    {"Accepted but unused", "unknown"},
    {"Accepted and superseded", "mixed"},
    {"Superseded for new services", "unknown"},
    {"Replaced with ADR-2", "superseded ADR-2"},
    {"Proposal", "proposed"},
    {"Pending review", "proposed"},
    {"COMPLETE", "accepted completed"},
    {"Accepted (see the proposal)", "accepted tail"},
    {"Accepted / Complete", "accepted tail"},
    {"Accepted (builds on ADR-5, which superseded ADR-2)", "accepted tail"},
    {"Accepted ([ADR-3](c.md) was superseded by ADR-4)", "accepted tail"},
    {"Accepted (keeps a rule of the superseded ADR-2)", "accepted tail"},
    {"Accepted (ADR-9 supersedes this)", "mixed"},
    {"Accepted (see ADR-7; superseded by ADR-9)", "mixed"},
    {"Accepted (2024-01-01, superseded by ADR-9)", "mixed"},
    {"![Accepted](https://example.com/a.svg)", "accepted"},
    {"![Status: Draft](a.svg)", "proposed"},
    {"![Status](https://img.shields.io/badge/status-in_review-blue?style=flat)", "proposed"},
    {"![](https://img.shields.io/badge/rejected-red.svg)", "rejected"},
    {"[![Accepted](a.svg)](https://example.com/vote)", "accepted tail"},
    {"![Superseded](a.svg) by ADR-2", "superseded ADR-2"},
    {"![Accepted](https://img.shields.io/badge/adr-rejected-red)", "mixed"},
    {"![Status](https://img.shields.io/badge/status-not--accepted-red)", "unknown"},
    {"![Draft of the diagram](a.png)", "unknown"},
    {"~~Accepted~~", "unknown"},
    {"Accepted?", "unknown"},
    {"Drafting", "unknown"},
    {"proposed | accepted", "unfilled"},
    {"Implemented. Superseded by ADR-2", "mixed"},
    {"Proposed (not yet accepted)", "proposed tail"},
    {"Proposed, not implemented yet.", "proposed tail"},
    {"Proposed (accepted by two teams)", "proposed tail"},
    {"Accepted (2024-02-01). Proposed 2024-01-20", "accepted tail"},
    {"Accepted (rejected options are below)", "accepted tail"},
    {"Accepted; superseded by ADR-9 for the cache", "accepted tail"},
    {"Accepted. Amends ADR-3 (superseded by ADR-9)", "accepted tail"},
    {"Accepted (ADR-9 supersedes this record's cache)", "accepted tail"},
    {"Accepted (abandoned the old plan)", "accepted tail"},
    {"Accepted (2024-01-01), then reverted", "denied"},
    {"Accepted on 2024-01-01 and later superseded by ADR-9", "mixed"},
    {"Accepted — now deprecated", "mixed"},
    {"Accepted or rejected", "unfilled"},
    {"Proposed → Accepted", "accepted tail"},
    {"Proposed (→ accepted once it is merged)", "proposed tail"},
    {"Proposed 2024-01-01; accepted 2024-02-01", "accepted tail"},
    {"Accepted -> Superseded by ADR-9", "superseded tail ADR-9"},
    {"Deprecated. Superseded by ADR-9", "deprecated tail ADR-9"},
};

static void statuses_are_read_or_refused(void **state) {
    (void)state;
    static const char *const FAULTS[] = {"", "unknown", "unfilled", "mixed", "denied"};
    Settings settings = settings_default();
    EACH_IN (const Pair, pair, STATUS_TEXTS) {
        StatusText status = status_read(str_of(pair->given), &settings);
        Str read = str_format(&test_arena, "%s%s%s%s%s%.*s", FAULTS[status.fault],
                              status_name(status.value), status.completed ? " completed" : "",
                              status.has_tail ? " tail" : "", status.relation ? " " : "",
                              FMT(status.relation ? status.rest : STR("")));
        if (!str_is(read, pair->expected))
            fail_test("%s is read as %s", pair->given, read.data);
    }
}

static void dates_are_read_but_never_guessed(void **state) {
    (void)state;
    const Pair dates[] = {
        {"2024/1/2", "2024-01-02"},
        {"3 Jul 2024", "2024-07-03"},
        {"3\u00A0JULY  2024", "2024-07-03"},
        {"Sept. 3rd, 2024", "2024-09-03"},
        {"25.05.2020", "2020-05-25"},
        {"05/25/2020", "2020-05-25"},
        {"05.05.2020", "2020-05-05"},
        {"2025‑08‑19", "2025-08-19"},
        {"{ 2024-02-29 }", "2024-02-29"},
        {"25. März 2024", "2024-03-25"},
        {"1er août 2023", "2023-08-01"},
        {"5 de marzo de 2024", "2024-03-05"},
        {"5 de março de 2024", "2024-03-05"},
        {"9 Gennaio 2026", "2026-01-09"},
        {"18 mei 2026", "2026-05-18"},
        {"9 августа 2026 года", "2026-08-09"},
        {"2026年8月17日", "2026-08-17"},
        {"2026년 8월 1일", "2026-08-01"},
        {"2024-1-2 10:30", "2024-01-02 10:30"},
        {"2024-01-02T10:30:00+01:00", "2024-01-02T10:30:00+01:00"},
    };
    EACH_IN (const Pair, pair, dates) {
        Date date = date_read(str_of(pair->given), ORDER_UNKNOWN);
        assert_true(date_is_real(date));
        assert_text(date_day_and_time(&test_arena, date), pair->expected);
    }
    assert_int_equal(date_read(STR("03.05.2020"), ORDER_UNKNOWN).kind, DATE_AMBIGUOUS);
    assert_int_equal(date_number(date_read(STR("03.05.2020"), ORDER_DMY)), 20200503);
    assert_int_equal(date_number(date_read(STR("03.05.2020"), ORDER_MDY)), 20200305);
    assert_int_equal(date_read(STR("July 2025"), ORDER_DMY).kind, DATE_NO_DAY);
    assert_int_equal(date_read(STR("January , 2026"), ORDER_DMY).kind, DATE_NO_DAY);
    assert_int_equal(date_read(STR("janvier 2026"), ORDER_DMY).kind, DATE_NO_DAY);
    assert_int_equal(date_read(STR("2026年8月"), ORDER_DMY).kind, DATE_NO_DAY);
    assert_int_equal(date_read(STR("30 février 2024"), ORDER_DMY).kind, DATE_IMPOSSIBLE);
    assert_int_equal(date_read(STR("2023-02-29"), ORDER_DMY).kind, DATE_IMPOSSIBLE);
    assert_int_equal(date_read(STR("3/5/20"), ORDER_DMY).kind, DATE_UNREADABLE);
    assert_int_equal(date_read(STR("2024-023-2706"), ORDER_DMY).kind, DATE_UNREADABLE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(references_are_read_as_people_write_them),
        cmocka_unit_test(statuses_are_read_or_refused),
        cmocka_unit_test(dates_are_read_but_never_guessed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
