/* The Markdown files that git has seen renamed: staged, or in the latest commits. A long history is
 * slow to read, so git is asked only about the top-level folders that a question leads to, and
 * compares texts only in the commits that could answer it. All paths are from git's folder. */
#ifndef ADRFIX_GIT_RENAMES_H
#define ADRFIX_GIT_RENAMES_H

#include "git/git.h"

/* How far a chain of renames is followed, which may go in a circle. */
enum { RENAMES_IN_A_ROW = 16 };

typedef struct Renames Renames;

typedef struct {
    Str path;       /* the other name; unset if there is none */
    bool is_edited; /* git paired the two by similar content, not by the same */
} Rename;

Renames *renames_open(Git git);
/* Questions about that file, or about what is or was near `path`, are to come. git's next answer
 * then covers them too, which saves a walk through the history. */
void renames_expect(Renames *renames, Str path);
void renames_expect_near(Renames *renames, Str path);

/* The latest rename from that path, and the latest to it. */
Rename renames_next(Renames *renames, Str path);
Rename renames_previous(Renames *renames, Str path);
/* The next name of a file or folder, by its own rename or that of a folder above it; or unset. */
Str renames_follow(Arena *arena, Renames *renames, Str path);

#endif
