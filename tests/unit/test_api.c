/* The public header, and the limits that are too large for a golden case. */
#include <adrfix/adrfix.h>

#include "base/splice.h"
#include "engine/session.h"
#include "support/test.h"

#define OLD "adr/0001-a.md"
#define NEW_ONE "adr/0002-b.md"

static Str root;

static int set_up(void **state) {
    root = scratch_new();
    scratch_write(root, STR(OLD), STR("---\nstatus: accepted\n---\n"));
    scratch_write(root, STR(NEW_ONE), STR("---\nstatus: accepted\n---\n"));
    *state = adrfix_new();
    adrfix_set(*state, ADRFIX_DIRECTORY, root.data);
    return 0;
}

static int tear_down(void **state) {
    adrfix_free(*state);
    scratch_remove(root);
    return 0;
}

static void set_buffer(adrfix *run, const char *path, const char *text) {
    adrfix_set_buffer(run, path, text, strlen(text));
}

static size_t index_of(const adrfix *run, const char *rule) {
    size_t index = 0;
    while (adrfix_finding_at(run, index) && strcmp(adrfix_finding_at(run, index)->rule, rule) != 0)
        index++;
    assert_non_null(adrfix_finding_at(run, index));
    return index;
}

static Str edited(adrfix *run, size_t finding, const char *path) {
    SpliceList splices = {0};
    const adrfix_edit *edit = NULL;
    for (size_t i = 0; (edit = adrfix_edit_at(run, finding, i)); i++)
        if (strcmp(edit->path, path) == 0)
            PUSH(&test_arena, &splices, (Splice){{edit->start, edit->end}, str_of(edit->text)});
    return splices_apply(&test_arena, scratch_read(root, str_of(path)), splices);
}

static void a_buffer_stands_in_for_its_file(void **state) {
    adrfix *run = *state;
    set_buffer(run, NEW_ONE, "---\nstatus: accepted\nsupersedes: ADR-0001\n---\n");
    assert_true(adrfix_plan(run));
    assert_text(edited(run, index_of(run, "missing-back-reference"), OLD),
                "---\nstatus: accepted\nsuperseded-by: ADR-0002\n---\n");

    size_t unsafe = index_of(run, "superseded-status");
    assert_int_equal(adrfix_finding_at(run, unsafe)->fix, ADRFIX_FIX_UNSAFE);
    assert_false(adrfix_finding_at(run, unsafe)->planned);
    assert_text(edited(run, unsafe, OLD), "---\nstatus: superseded by ADR-0002\n---\n");

    assert_false(adrfix_write(run));
    assert_int_equal(adrfix_error_code(run), ADRFIX_FAILED_USAGE);
    assert_text(scratch_read(root, STR(OLD)), "---\nstatus: accepted\n---\n");
}

static void a_buffer_may_be_a_new_record(void **state) {
    adrfix *run = *state;
    set_buffer(run, "adr/0003-c.md", "---\nstatus: 'Caf\xC3\xA9' # adrfix-disable nope\n---\n");
    adrfix_set(run, ADRFIX_PATH, "adr/0003-c.md");
    adrfix_set(run, ADRFIX_PROFILE, "madr");
    assert_true(adrfix_plan(run));
    const adrfix_finding *finding = adrfix_finding_at(run, index_of(run, "status-value"));
    assert_string_equal(finding->path, "adr/0003-c.md");
    assert_true(finding->line == 2 && finding->column == 9 && finding->end_line == 2 &&
                finding->end_column == 15);
    assert_null(adrfix_edit_at(run, 0, 0));
    assert_contains(str_of(adrfix_notice_at(run, 0)), "unknown rule `nope`");
    assert_null(adrfix_notice_at(run, 1));
    assert_int_equal(adrfix_error_code(run), ADRFIX_OK);
}

static Str fingerprints_of(const char *text) {
    adrfix *run = adrfix_new();
    adrfix_set(run, ADRFIX_DIRECTORY, root.data);
    set_buffer(run, OLD, text);
    assert_true(adrfix_plan(run));
    StrList all = {0};
    size_t count = 0;
    for (; adrfix_finding_at(run, count); count++)
        PUSH(&test_arena, &all,
             str_copy(&test_arena, str_of(adrfix_finding_at(run, count)->fingerprint)));
    adrfix_free(run);
    str_list_sort_unique(&all);
    assert_int_equal(all.count, count);
    return str_join(&test_arena, all, " ");
}

static void a_fingerprint_follows_the_subject_not_the_line(void **state) {
    (void)state;
    Str before = fingerprints_of("---\nrelated: [ADR-0008, ADR-0009, ADR-0009]\n---\n");
    assert_text(
        fingerprints_of("---\ntitle: x\nRelated:\n- ADR-0009\n- ADR-0009\n- ADR-0008\n---\n"),
        before.data);
    assert_false(
        str_equal(fingerprints_of("---\nrelated: [ADR-0007, ADR-0009, ADR-0009]\n---\n"), before));
}

static void failures_have_codes(void **state) {
    scratch_write(root, STR(".adrfix.yml"), STR("profile: nope\n"));
    assert_false(adrfix_plan(*state));
    assert_int_equal(adrfix_error_code(*state), ADRFIX_FAILED_SETTINGS);

    Str empty = scratch_new();
    adrfix *run = adrfix_new();
    adrfix_set(run, ADRFIX_DIRECTORY, empty.data);
    assert_false(adrfix_plan(run));
    assert_int_equal(adrfix_error_code(run), ADRFIX_FAILED_NO_RECORDS);
    adrfix_free(run);
    scratch_remove(empty);
}

static Str padded(const char *start, size_t size, const char *end) {
    Buf text = {.arena = &test_arena};
    buf_add(&text, str_of(start));
    while (text.len + strlen(end) < size)
        buf_add_char(&text, 'x');
    buf_add(&text, str_of(end));
    return buf_str(&text);
}

static void a_huge_record_blocks_only_its_own_fixes(void **state) {
    scratch_write(root, STR(OLD), padded("---\nstatus: Accepted\n---\n", (size_t)17 << 20, "\n"));
    scratch_write(root, STR(NEW_ONE), STR("---\nstatus: Accepted\nrelated: ADR-0001\n---\n"));
    assert_true(adrfix_write(*state));
    assert_contains(scratch_read(root, STR(NEW_ONE)), "status: accepted");
    assert_contains(
        str_of(adrfix_finding_at(*state, index_of(*state, "invalid-frontmatter"))->message),
        "16 MiB");
}

static void check_refused_at_a_limit(adrfix *run, Str old) {
    scratch_write(root, STR(OLD), old);
    scratch_write(root, STR(NEW_ONE), STR("---\nstatus: Accepted\nsupersedes: ADR-0001\n---\n"));
    assert_true(adrfix_write(run));
    assert_true(str_equal(scratch_read(root, STR(OLD)), old));
    assert_contains(scratch_read(root, STR(NEW_ONE)), "status: accepted");
    assert_contains(
        str_of(adrfix_finding_at(run, index_of(run, "missing-back-reference"))->message),
        "past a limit");
    assert_null(adrfix_notice_at(run, 0));
}

static void no_fix_passes_the_limit_of_frontmatter(void **state) {
    check_refused_at_a_limit(*state, padded("---\nnote: ", (size_t)256 << 10, "\n---\n"));
}

static void no_fix_passes_the_limit_of_a_file(void **state) {
    check_refused_at_a_limit(*state, padded("---\nnote: x\n---\n", (size_t)16 << 20, "\n"));
}

static void the_baseline_counts_unless_it_is_turned_off(void **state) {
    scratch_write(root, STR(OLD), STR("---\nstatus: parked\n---\n"));
    scratch_write(root, STR(".adrfix-baseline.json"),
                  STR("{\"version\": 1, \"findings\": [{\"file\": \"" OLD "\", \"rule\": "
                      "\"status-value\", \"key\": \"status\", \"value\": \"parked\"}]}"));
    assert_true(adrfix_plan(*state));
    assert_null(adrfix_finding_at(*state, 0));

    adrfix *all = adrfix_new();
    adrfix_set(all, ADRFIX_DIRECTORY, root.data);
    adrfix_enable(all, ADRFIX_NO_BASELINE);
    assert_true(adrfix_plan(all));
    assert_int_equal(index_of(all, "status-value"), 0);
    adrfix_free(all);
}

/* What the program is after a fix that puts `words` in place of its citation; empty if refused. */
static Str with_citation(const RootPlan *planned, const char *words) {
    const Project *project = &planned->project;
    Snapshot start = project_snapshot(project, &test_arena, project->records);
    Check check = diagnose_start(project, &test_arena, &start, NULL);
    Diagnostic *fix = arena_copy(&test_arena, planned->plan.as_is.items[0], sizeof *fix);
    check.rule = fix->rule;
    check_propose_text(&check, fix, fix->file, (Splice){fix->spot.span, str_of(words)});
    Transaction transaction = transaction_begin(&test_arena, project, start);
    if (transaction_fix(&transaction, &test_arena, (DiagnosticList){&fix, 1}).count)
        return STR("");
    FileChange change = transaction_changes(&transaction).items[0];
    assert_text(change.path, "a.c");
    Str text = splices_apply(&test_arena, change.old.text, change.splices);
    assert_text(snapshot_text(&transaction.snapshot, fix->file).text, text.data);
    return text;
}

static void a_fix_may_edit_a_program(void **state) {
    adrfix *run = *state;
    scratch_write(root, STR("a.c"), STR("/* See ADR-0019. */\nrun();\n"));
    adrfix_set(run, ADRFIX_SELECT, "unknown-citation");
    assert_true(adrfix_plan(run));
    assert_text(with_citation(run->roots.items, "ADR-0002"), "/* See ADR-0002. */\nrun();\n");
    assert_text(with_citation(run->roots.items, "*/ stop(); /*"), "");
}

int main(void) {
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        TEST(a_buffer_stands_in_for_its_file),
        TEST(a_buffer_may_be_a_new_record),
        TEST(a_fingerprint_follows_the_subject_not_the_line),
        TEST(the_baseline_counts_unless_it_is_turned_off),
        TEST(a_fix_may_edit_a_program),
        TEST(failures_have_codes),
        TEST(a_huge_record_blocks_only_its_own_fixes),
        TEST(no_fix_passes_the_limit_of_frontmatter),
        TEST(no_fix_passes_the_limit_of_a_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
