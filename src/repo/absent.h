/* What the repository has, though the disk may lack it. */
#ifndef ADRFIX_REPO_ABSENT_H
#define ADRFIX_REPO_ABSENT_H

#include "repo/workspace.h"

/* Whether `path`, from the root, is a file or folder that a sparse checkout leaves out, or lies in
 * a submodule. A file that was only deleted is not. The first call asks git. */
bool absent_holds(Workspace *workspace, Str path);
/* The files below the root that a sparse checkout leaves out, from the root. */
StrList absent_files(Workspace *workspace);

#endif
