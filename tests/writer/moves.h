/* A write of every kind of change, as renumbering makes it, given to the writer directly. */
#ifndef ADRFIX_TESTS_WRITER_MOVES_H
#define ADRFIX_TESTS_WRITER_MOVES_H

#include "patch/change.h"
#include "patch/writer.h"
#include "writer/fixture.h"

#define SCRIPT STR("tools/check.sh")
#define RENAMED_FROM STR("adr/0002-b.md")
#define RENAMED_TO STR("adr/0003-b.md")
#define CREATED STR("docs/empty/new/0001-n.md")

/* In a new scratch folder, which also has the empty folder docs/empty. */
Fixture moves_new(void);
void moves_reset(const Fixture *fixture);
FileChangeList moves_changes(Str root);
/* `expected`, with the folders that go with it and no others. */
void assert_moves_tree(const Fixture *fixture, Tree expected);

/* A change of the file at `old_path` as it is now. `text` replaces all of it, unless NULL. */
FileChange change_of(Str root, ChangeKind kind, Str old_path, Str path, const char *text);
/* These give the error; empty on success. */
Str apply_changes(Str root, FileChangeList changes);
Str apply_change(Str root, FileChange change);
Str recover_in(Str root, Scope scope);

#endif
