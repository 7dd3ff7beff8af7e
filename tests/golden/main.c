/* Runs golden cases: test_golden ADRFIX CASE_FOLDER
 * Every repair is also checked to parse, to equal its diff, and to settle. */
#include <stdio.h>

#include "base/lines.h"
#include "base/path.h"
#include "golden/case.h"
#include "golden/findings.h"
#include "golden/sarif.h"
#include "os/file.h"
#include "support/meaning.h"
#include "support/test.h"

static Str program;

typedef struct {
    Case golden;
    Str root;
    Str arguments;
    Tree before;
} Run;

static Outcome run_line(const Run *run, Str line, Str input) {
    return process_run(run->root, words_of(line), input);
}

static void git(const Run *run, const char *arguments) {
    Outcome outcome =
        run_line(run,
                 str_format(&test_arena, "git -c user.name=test -c user.email=test@example.com %s",
                            arguments),
                 (Str){0});
    if (outcome.status != 0)
        fail_test("git %s: %s", arguments, outcome.err.data);
}

static Outcome adrfix(const Run *run, const char *mode) {
    Outcome outcome = run_line(
        run, str_format(&test_arena, "\"%s\" %s %s", program.data, mode, run->arguments.data),
        (Str){0});
    if (outcome.status > 2 || str_contains(outcome.err, STR("own check")) ||
        str_contains(outcome.err, STR("Sanitizer")))
        fail_test("adrfix %s gave status %d:\n%s", mode, outcome.status, outcome.err.data);
    return outcome;
}

static void merge_main(const Run *run) {
    git(run, "add -A");
    git(run, "commit -q -m work");
    git(run, "checkout -q main");
    tree_write(run->root, run->golden.merged);
    git(run, "add -A");
    git(run, "commit -q -m merged");
    git(run, "checkout -q work");
    git(run, "merge -q --no-edit main");
}

static void set_up_tree(Run *run) {
    git(run, "init -q -b main");
    if (run->golden.base.count) {
        tree_write(run->root, run->golden.base);
        git(run, "add -A");
        git(run, "commit -q -m base");
        git(run, "checkout -q -b work");
    }
    tree_write(run->root, run->golden.input);
    if (run->golden.merged.count)
        merge_main(run);
    StrList commands = case_setting(&run->golden, "git");
    EACH (const Str, command, commands)
        git(run, command->data);
    run->before = tree_read(run->root);
}

static void assert_same_tree(Tree actual, Tree expected, const char *what) {
    Str path = tree_difference(actual, expected);
    const TreeFile *file = tree_find(actual, path);
    if (path.len)
        fail_test("%s: %.*s is\n%s", what, FMT(path), file ? file->content.data : "(missing)");
}

static bool means_the_same(Str a, Str b) {
    StrList pairs[2];
    Str bodies[2];
    if (!meaning_of(a, &pairs[0], &bodies[0]) || !meaning_of(b, &pairs[1], &bodies[1]))
        return false;
    str_list_sort_unique(&pairs[0]);
    str_list_sort_unique(&pairs[1]);
    return str_equal(bodies[0], bodies[1]) &&
           str_equal(str_join(&test_arena, pairs[0], "\n"), str_join(&test_arena, pairs[1], "\n"));
}

static void check_tree(const Run *run, Tree actual) {
    Tree expected = {0};
    EACH (const TreeFile, file, run->before)
        if (!tree_find(run->golden.gone, file->path))
            tree_put(&expected, file->path, file->content);
    EACH (const TreeFile, file, run->golden.want)
        tree_put(&expected, file->path, file->content);
    EACH (const TreeFile, file, run->golden.like) {
        const TreeFile *found = tree_find(actual, file->path);
        tree_put(&expected, file->path,
                 found && means_the_same(found->content, file->content) ? found->content
                                                                        : file->content);
    }
    assert_same_tree(actual, expected, "not as expected");
    EACH (const TreeFile, file, actual) {
        const TreeFile *old = tree_find(run->before, file->path);
        if (old && !str_equal(old->content, file->content) &&
            !means_the_same(file->content, file->content))
            fail_test("%s no longer parses", file->path.data);
    }
}

static void check_first_run(const Run *run, Outcome first) {
    Str printed = str_format(&test_arena, "%s%s", first.out.data, first.err.data);
    findings_check(&run->golden, "finds", printed);
    StrList phrases = case_setting(&run->golden, "says");
    EACH (const Str, phrase, phrases)
        assert_contains(printed, phrase->data);
    phrases = case_setting(&run->golden, "omits");
    EACH (const Str, phrase, phrases)
        if (str_contains(printed, *phrase))
            fail_test("`%s` is in:\n%s", phrase->data, printed.data);
    if (run->golden.stdout_text.data && !str_equal(first.out, run->golden.stdout_text))
        fail_test("stdout is\n%s", first.out.data);
}

static void check_status(const Run *run, Outcome outcome) {
    StrList exit = case_setting(&run->golden, "exit");
    if (outcome.status != (exit.count ? (int)str_to_number(exit.items[0]) : 0))
        fail_test("exit status %d:\n%s%s", outcome.status, outcome.out.data, outcome.err.data);
}

/* Those that it leaves empty. */
static void remove_with_folders(const Run *run, Str path) {
    while (path.len && remove(scratch_path(run->root, str_c(&test_arena, path))) == 0)
        path = path_folder(path);
}

static Tree patched_by(const Run *run, const char *tool, Str diff) {
    Outcome applied = diff.len ? run_line(run, str_of(tool), diff) : (Outcome){0};
    if (applied.status != 0)
        fail_test("`%s` rejects the diff: %s%s\n%s", tool, applied.out.data, applied.err.data,
                  diff.data);
    Tree patched = tree_read(run->root);
    EACH (const TreeFile, file, patched)
        if (!tree_find(run->before, file->path))
            remove_with_folders(run, file->path);
    tree_write(run->root, run->before);
    return patched;
}

static void check_repair(const Run *run) {
    check_first_run(run, adrfix(run, ""));
    Outcome preview = adrfix(run, "--dry-run");
    assert_same_tree(tree_read(run->root), run->before, "changed without --write");
    assert_true(preview.out.len == 0 || preview.status == 1);
    Tree by_git =
        patched_by(run, "git -c core.autocrlf=false apply --whitespace=nowarn", preview.out);
    Tree by_patch = patched_by(run, "patch -p1 --fuzz=0 --force", preview.out);

    Tree by_sarif = sarif_apply(run->before, adrfix(run, "--format sarif").out);

    Outcome write = adrfix(run, "--write");
    Tree written = tree_read(run->root);
    check_tree(run, written);
    check_status(run, write);
    assert_same_tree(by_git, written, "git apply differs from --write");
    assert_same_tree(by_patch, written, "patch differs from --write");
    assert_same_tree(by_sarif, written, "the SARIF fixes differ from --write");
    adrfix(run, "--write");
    assert_same_tree(tree_read(run->root), written, "a second --write changed");
    findings_check(&run->golden, "left", adrfix(run, "").out);
}

static void check_action(const Run *run, const char *command) {
    Outcome preview = adrfix(run, str_format(&test_arena, "--dry-run %s", command).data);
    assert_same_tree(tree_read(run->root), run->before, "changed by --dry-run");
    Tree by_git =
        patched_by(run, "git -c core.autocrlf=false apply --whitespace=nowarn", preview.out);
    Str found_before = adrfix(run, "").out;
    Outcome done = adrfix(run, command);
    Tree written = tree_read(run->root);
    check_tree(run, written);
    check_first_run(run, done);
    check_status(run, done);
    assert_same_tree(by_git, written, "git apply differs from the command");
    Str left = adrfix(run, "").out;
    findings_check(&run->golden, "left", left);
    StrList touched = {0};
    EACH (const TreeFile, file, written) {
        const TreeFile *old = tree_find(run->before, file->path);
        if (!old || !str_equal(old->content, file->content))
            PUSH(&test_arena, &touched, file->path);
    }
    if (!str_contains(str_of(command), STR("renumber"))) /* It lists what it leaves. */
        findings_check_none_raised(found_before, done.err, left, touched);
}

static void test_case(void **state) {
    const TreeFile *file = *state;
    Run run = {.golden = case_read(file->content), .root = scratch_new()};
    StrList command = case_setting(&run.golden, "command");
    run.arguments =
        str_join(&test_arena, command.count ? command : case_setting(&run.golden, "args"), " ");
    set_up_tree(&run);
    if (case_setting(&run.golden, "reads").count)
        readings_check(&run.golden,
                       run_line(&run,
                                str_format(&test_arena, "\"%s\" list --format json", program.data),
                                (Str){0})
                           .out);
    StrList does = case_setting(&run.golden, "does");
    if (does.count) {
        check_action(&run, does.items[0].data);
    } else if (command.count) {
        Outcome outcome = adrfix(&run, "");
        check_first_run(&run, outcome);
        check_status(&run, outcome);
        check_tree(&run, tree_read(run.root));
    } else {
        check_repair(&run);
    }
    scratch_remove(run.root);
}

int main(int argc, char **argv) {
    Str folder;
    if (argc != 3 || !file_real_path(&test_arena, str_of(argv[1]), &program, NULL) ||
        !file_real_path(&test_arena, str_of(argv[2]), &folder, NULL)) {
        fputs("usage: test_golden ADRFIX CASE_FOLDER\n", stderr);
        return EXIT_FAILURE;
    }
    setenv("SOURCE_DATE_EPOCH", "1735732800", 1); /* 2025-01-01 */
    Tree files = tree_read(folder);
    VEC(struct CMUnitTest) tests = {0};
    EACH (TreeFile, file, files)
        PUSH(&test_arena, &tests,
             (struct CMUnitTest){
                 .name = file->path.data, .test_func = test_case, .initial_state = file});
    return tests.count == 0 ||
           _cmocka_run_group_tests(argv[2], tests.items, tests.count, NULL, NULL);
}
