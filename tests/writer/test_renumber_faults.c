/* A whole renumbering, killed at each of its file operations. */
#include "commands/commands.h"
#include "support/test.h"
#include "writer/faults.h"

typedef struct {
    const char *path;
    const char *text;
} Entry;

#define OLD_FILE "docs/adr/0002-b.md"
#define QUEUE                                                                                      \
    { "docs/adr/0002-queue.md", "# 2. Queue\n\nDate: 2024-01-01\n" }

static const Entry BEFORE[] = {
    QUEUE,
    {OLD_FILE, "# 2. B\n\nDate: 2024-02-01\n\n![](0002-b/map.svg)\n"},
    {"docs/adr/0002-b/map.svg", "map\n"},
    {"src/b.c", "/* docs/adr/0002-b.md */\n"},
};

static const Entry AFTER[] = {
    QUEUE,
    {"docs/adr/0003-b.md", "# 3. B\n\nDate: 2024-02-01\n\n![](0003-b/map.svg)\n"},
    {"docs/adr/0003-b/map.svg", "map\n"},
    {"src/b.c", "/* docs/adr/0003-b.md */\n"},
};

static Tree tree_of(const Entry *entries) {
    Tree tree = {0};
    for (size_t i = 0; i < COUNT_OF(BEFORE); i++)
        tree_put(&tree, str_of(entries[i].path), str_of(entries[i].text));
    return tree;
}

static bool holds(Str root, const Entry *entries) {
    return tree_difference(tree_read(root), tree_of(entries)).len == 0;
}

static adrfix *run_in(Str root) {
    adrfix *run = adrfix_new();
    adrfix_set(run, ADRFIX_DIRECTORY, root.data);
    return run;
}

static void renumber(Str root, StrList operands) {
    adrfix *run = run_in(root);
    command_perform(run, renumber_command, (CommandInput){operands}, &(CommandOutput){0});
    adrfix_free(run);
}

static void settle(Str root) {
    renumber(root, (StrList){0});
}

static void renumber_by_name(Str root) {
    renumber(root, words_of(STR(OLD_FILE)));
}

static void repair(Str root) {
    adrfix *run = run_in(root);
    if (!adrfix_write(run))
        fail_test("%s", adrfix_error(run));
    adrfix_free(run);
}

/* Returns how often the tree ended up as it was before. */
static size_t kill_at_each_step(void (*next_write)(Str root)) {
    size_t undone = 0;
    size_t finished = 0;
    for (size_t step = 1;; step++) {
        Str root = scratch_new();
        tree_write(root, tree_of(BEFORE));
        bool was_killed = fault_ends_child(settle, root, FAULT_KILL, step, 0);
        bool was_done = holds(root, AFTER);
        if (was_killed)
            next_write(root);
        if (!holds(root, AFTER) && (!was_killed || !holds(root, BEFORE)))
            fail_test("killed at step %zu, %.*s is wrong", step,
                      FMT(tree_difference(tree_read(root), tree_of(AFTER))));
        undone += holds(root, BEFORE);
        finished += !was_done && holds(root, AFTER);
        scratch_remove(root);
        if (!was_killed)
            break;
    }
    assert_true(finished > 0);
    return undone;
}

static void a_repair_finishes_or_undoes_it(void **state) {
    (void)state;
    assert_true(kill_at_each_step(repair) > 0);
}

static void the_same_command_finishes_it(void **state) {
    (void)state;
    assert_int_equal(kill_at_each_step(settle), 0);
}

static void naming_the_file_moves_it_once(void **state) {
    (void)state;
    assert_int_equal(kill_at_each_step(renumber_by_name), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_repair_finishes_or_undoes_it),
                                       cmocka_unit_test(the_same_command_finishes_it),
                                       cmocka_unit_test(naming_the_file_moves_it_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
