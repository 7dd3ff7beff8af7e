#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "git/git.h"
#include "os/file.h"
#include "repo/tree.h"
#include "support/test.h"

static void run(Str root, const char *command) {
    Outcome outcome = process_run(root, words_of(str_of(command)), (Str){0});
    if (outcome.status != 0)
        fail_test("%s: %.*s", command, FMT(outcome.err));
}

static Str project_with(const char *files) {
    Str root = scratch_new();
    StrList names = words_of(str_of(files));
    EACH (const Str, name, names)
        scratch_write(root, *name, STR("text\n"));
    return root;
}

static Str listed(Str root) {
    StrList paths;
    assert_true(tree_list(&test_arena, root, &paths, NULL));
    return str_join(&test_arena, paths, "|");
}

/* `PATH` is `folder` alone while the files are listed. */
static Str listed_with_path(Str root, Str folder) {
    const char *before = str_c(&test_arena, str_of(getenv("PATH")));
    setenv("PATH", str_c(&test_arena, folder), 1);
    Str paths = listed(root);
    setenv("PATH", before, 1);
    return paths;
}

static void git_lists_what_it_does_not_ignore(void **state) {
    (void)state;
    Str root = project_with("b/kept b/gone b/sparse vendor/v out/built out/forced module/m");
    scratch_write(root, STR(".gitignore"), STR("out/\n"));
    run(root, "git init -q");
    run(root, "git -C module init -q");
    run(root, "git -C module add m");
    run(root, "git -C module -c user.name=a -c user.email=a@example.com commit -qm m");
    run(root, "git add -f b vendor out/forced module");
    run(root, "git update-index --skip-worktree b/sparse b/kept");
    run(root, "rm b/gone b/sparse");
    run(root, "git init -q nested");
    scratch_write(root, STR("nested/n"), STR(""));
    scratch_write(root, STR("b/a new\tone"), STR(""));
    assert_text(listed(root), ".gitignore|b/a new\tone|b/kept|out/forced|vendor/v");
    assert_text(listed(path_join(&test_arena, root, STR("b"))), "a new\tone|kept");
    scratch_remove(root);
}

static void without_a_repository_git_is_not_started(void **state) {
    (void)state;
    Str root = project_with("z .hidden/h a/vendor a/node_modules/n vendor/v third_party/t");
    assert_int_equal(symlink("a", scratch_path(root, "link")), 0);
    Str tools = scratch_new();
    scratch_write(tools, STR("git"), STR("#!/bin/sh\nprintf '? from-git'\n"));
    assert_int_equal(chmod(scratch_path(tools, "git"), S_IRWXU), 0);
    assert_text(listed_with_path(root, tools), ".hidden/h|a/vendor|link|z");
    scratch_write(root, STR(".git"), STR(""));
    scratch_write(root, STR("from-git"), STR(""));
    assert_text(listed_with_path(root, tools), "from-git");
    scratch_remove(tools);
    scratch_remove(root);
}

static void folders_are_walked_if_git_refuses_or_is_missing(void **state) {
    (void)state;
    Str root = project_with(".git/broken a/b vendor/v");
    assert_text(listed(root), "a/b");
    run(root, "git init -q");
    assert_text(listed(root), "a/b|vendor/v");
    assert_text(listed_with_path(root, root), "a/b");
    scratch_remove(root);

    StrList paths;
    Error error = {0};
    assert_false(tree_list(&test_arena, root, &paths, &error));
    assert_int_equal(error.code, ERROR_FILE);
    error_free(&error);
}

static void the_status_of_git_is_known_with_sigchld_ignored(void **state) {
    (void)state;
    Git git = {&test_arena, scratch_new()};
    Str output;
    signal(SIGCHLD, SIG_IGN);
    bool good = git_run(git, GIT_ARGUMENTS("version"), "", &output, NULL);
    bool bad = git_run(git, GIT_ARGUMENTS("--no-such-option"), "", &output, NULL);
    assert_true(signal(SIGCHLD, SIG_DFL) == SIG_IGN);
    assert_true(good);
    assert_false(bad);
    scratch_remove(git.folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(git_lists_what_it_does_not_ignore),
        cmocka_unit_test(without_a_repository_git_is_not_started),
        cmocka_unit_test(folders_are_walked_if_git_refuses_or_is_missing),
        cmocka_unit_test(the_status_of_git_is_known_with_sigchld_ignored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
