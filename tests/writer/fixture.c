#include "writer/fixture.h"

static const struct {
    const char *path;
    const char *old;
    const char *repaired;
} FILES[] = {
    {"adr/0001-a.md",
     "---\nstatus: superseded\nsuperseded-by: ADR-0002\n---\n\n# The older "
     "record\n\nOne.\n\nTwo.\n",
     "---\nstatus: superseded\ndepends-on: [ADR-0003]\n---\n\n# The older "
     "record\n\nOne.\n\nTwo.\n"},
    {"adr/0003-c.md", "---\nstatus: accepted\ndepended-on-by: [ADR-0001]\n---\n",
     "---\nstatus: accepted\n---\n"},
    {"adr/0004-d.md", "---\nstatus: accepted\nrelated: ADR-0001\n---\n",
     "---\nstatus: accepted\nrelated: ADR-0001\n---\n"},
    {"adr/sub/0002-b.md", "---\nstatus: accepted\n---\n",
     "---\nstatus: accepted\nsupersedes: [ADR-0001]\n---\n"},
};

Fixture fixture_new(void) {
    Fixture fixture = {.root = scratch_new()};
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        tree_put(&fixture.old, str_of(FILES[i].path), str_of(FILES[i].old));
        tree_put(&fixture.repaired, str_of(FILES[i].path), str_of(FILES[i].repaired));
    }
    tree_write(fixture.root, fixture.old);
    return fixture;
}

void fixture_reset(const Fixture *fixture) {
    scratch_remove(fixture->root);
    tree_write(fixture->root, fixture->old);
}

adrfix *fixture_open(Str root) {
    adrfix *run = adrfix_new();
    adrfix_set(run, ADRFIX_DIRECTORY, root.data);
    adrfix_set(run, ADRFIX_PROFILE, "forward");
    return run;
}

Str fixture_write(Str root) {
    adrfix *run = fixture_open(root);
    bool ok = adrfix_write(run);
    Str error = str_copy(&test_arena, str_of(adrfix_error(run)));
    adrfix_free(run);
    return ok == (error.len == 0) ? error : STR("the result and the error disagree");
}

void assert_tree(Str root, Tree expected) {
    assert_text(tree_difference(tree_read(root), expected), "");
}
