/* Scratch folders and child processes. A failure here aborts the test program. */
#ifndef ADRFIX_TESTS_SUPPORT_TREE_H
#define ADRFIX_TESTS_SUPPORT_TREE_H

#include "base/buf.h"

/* Never freed: a test program is short. */
extern Arena test_arena;

typedef struct {
    Str path;
    Str content;
} TreeFile;

typedef VEC(TreeFile) Tree;

/* A new, empty folder. */
Str scratch_new(void);
void scratch_remove(Str root);
void scratch_write(Str root, Str path, Str content);
Str scratch_read(Str root, Str path);
/* "root/path" */
const char *scratch_path(Str root, const char *path);

/* Every file but git's own, by path. */
Tree tree_read(Str root);
void tree_write(Str root, Tree tree);
const TreeFile *tree_find(Tree tree, Str path);
/* Adds the file, or replaces it. */
void tree_put(Tree *tree, Str path, Str content);
/* The path of a file that differs, or an empty slice. */
Str tree_difference(Tree a, Tree b);

typedef struct {
    int status; /* 128 plus the signal, if one ended it */
    Str out;
    Str err;
} Outcome;

Outcome process_run(Str folder, StrList command, Str input);
/* Splits at spaces outside double quotes. */
StrList words_of(Str line);

/* The same sequence on every machine. */
size_t random_below(uint64_t *seed, size_t bound);

#endif
