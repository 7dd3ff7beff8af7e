#include "writer/fixture.h"

#include <stdio.h>

#include "base/path.h"
#include "os/file.h"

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
    adrfix_set(run, ADRFIX_DIRECTORY, str_c(&test_arena, root));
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

void remove_temporaries(Str root, Str ending) {
    Tree tree = tree_read(root);
    EACH (const TreeFile, file, tree) {
        Str name = path_name(file->path);
        if (str_starts(name, STR(".adrfix-")) && !str_contains(name, STR("journal")) &&
            str_ends(name, ending))
            remove_file(root, file->path);
    }
}

void remove_file(Str root, Str path) {
    assert_int_equal(remove(str_c(&test_arena, path_join(&test_arena, root, path))), 0);
}

bool has_file(Str root, Str path) {
    return file_exists(path_join(&test_arena, root, path));
}

struct stat status_of(Str root, Str path) {
    struct stat info;
    assert_int_equal(lstat(str_c(&test_arena, path_join(&test_arena, root, path)), &info), 0);
    return info;
}

Str with_new_line(Str text) {
    return str_format(&test_arena, "%.*sA new line.\n", FMT(text));
}

void append_line(Str root, Str path) {
    scratch_write(root, path, with_new_line(scratch_read(root, path)));
}
