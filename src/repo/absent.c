#include "repo/absent.h"

#include "base/path.h"
#include "base/pattern.h"
#include "git/git.h"

/* Paths are from `top`. */
typedef struct Absent {
    Str top;
    Map sparse; /* files, and the folders above them */
    Map submodules;
} Absent;

/* An archive of the repository has this file, and no index. */
static void read_gitmodules(Absent *absent, Arena *arena) {
    static Pattern entry = {.source = "(?m)^[ \\t]*path[ \\t]*=[ \\t]*\"?([^\"\\r\\n]+)"};
    Str text = {0};
    file_read(arena, path_join(arena, absent->top, STR(".gitmodules")), FILE_MAX_BYTES, &text,
              NULL);
    for (Match match; pattern_find(&entry, text, &match);
         text = str_from(text, span_of(text, match.group[0]).end))
        map_add(&absent->submodules, path_join(arena, (Str){0}, str_trim(match.group[1])));
}

static const Absent *absent_of(Workspace *workspace) {
    if (workspace->absent)
        return workspace->absent;
    Arena *arena = workspace->arena;
    Str top = git_top((Git){arena, workspace->root});
    Absent *absent = workspace->absent = NEW(arena, Absent);
    *absent = (Absent){top.len ? top : workspace->root, {arena}, {arena}};
    FileTree tree = str_equal(absent->top, workspace->root) ? *workspace_listing(workspace)
                                                            : tree_survey(arena, absent->top);
    EACH (const Str, path, tree.sparse)
        for (Str above = *path; above.len && map_add(&absent->sparse, above);)
            above = path_folder(above);
    EACH (const Str, folder, tree.repositories)
        map_add(&absent->submodules, *folder);
    read_gitmodules(absent, arena);
    return absent;
}

StrList absent_files(Workspace *workspace) {
    return workspace_listing(workspace)->sparse;
}

bool absent_holds(Workspace *workspace, Str path) {
    const Absent *absent = absent_of(workspace);
    if (absent->sparse.count == 0 && absent->submodules.count == 0)
        return false;
    Arena scratch = {0};
    path = path_relative(&scratch, absent->top, path_join(&scratch, workspace->root, path));
    bool holds = map_get(&absent->sparse, path);
    for (; path.len && !holds; path = path_folder(path))
        holds = map_get(&absent->submodules, path);
    arena_free(&scratch);
    return holds;
}
