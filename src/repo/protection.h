/* The files that are not ours to edit: generated, vendored, lock and minified files, changelogs,
 * patches, database migrations, and those whose checksum is kept. */
#ifndef ADRFIX_REPO_PROTECTION_H
#define ADRFIX_REPO_PROTECTION_H

#include "git/attributes.h"
#include "markdown/markdown.h"
#include "repo/workspace.h"

/* It remembers what it has read, so make one for each round of questions. */
typedef struct {
    const Catalog *catalog;
    GitAttributes generated;
    GitAttributes vendored;
    Str root;
    Map searched;    /* the folders whose checksum files were read */
    Map checksummed; /* the paths that those list */
    Map blocks;      /* for each path, the SpanList of its generated ones */
} Protection;

Protection protection_make(Arena *arena, const Workspace *workspace);
/* Why the file is not to be edited, to follow its name: "is a lock file". NULL if it may be.
 * `path` is from the root, and `text` may be only the file's start. */
const char *protection_reason(Protection *protection, Str path, Str text);

/* Whether the offset lies between two comments such as `<!-- BEGIN GENERATED -->` and
 * `<!-- END GENERATED -->`, in a file that is ours otherwise. */
bool protection_covers_block(Protection *protection, Str path, Str text, size_t offset);

/* Whether it is minified, or marked `linguist-vendored`: other people's code, whatever its folder.
 */
bool protection_takes_for_vendored(Protection *protection, Str path, Str text);

bool path_is_changelog(Str path);

#endif
