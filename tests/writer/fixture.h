/* A collection whose repair moves links between files in both directions. */
#ifndef ADRFIX_TESTS_WRITER_FIXTURE_H
#define ADRFIX_TESTS_WRITER_FIXTURE_H

#include <adrfix/adrfix.h>
#include <sys/stat.h>

#include "support/test.h"

typedef struct {
    Str root;
    Tree old;
    Tree repaired;
} Fixture;

/* In a new scratch folder. */
Fixture fixture_new(void);
/* Puts the old files back, and nothing else. */
void fixture_reset(const Fixture *fixture);
adrfix *fixture_open(Str root);
/* The error; empty on success. */
Str fixture_write(Str root);
void assert_tree(Str root, Tree expected);

/* The staged files and backups whose names end so. The journal stays. */
void remove_temporaries(Str root, Str ending);
void remove_file(Str root, Str path);
bool has_file(Str root, Str path);
struct stat status_of(Str root, Str path);
Str with_new_line(Str text);
void append_line(Str root, Str path);

/* root/path, for a system call. */
#define IN(root, path) scratch_path(root, str_c(&test_arena, path))

#define JOURNAL STR(".adrfix-journal")
#define OLDER STR("adr/0001-a.md")
#define NEWER STR("adr/sub/0002-b.md")

#endif
