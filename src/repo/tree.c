#include "repo/tree.h"

#include "base/path.h"
#include "git/git.h"
#include "os/folder.h"
#include "repo/folder.h"

FileTree tree_walk(Arena *arena, Str root, Str folder, WalkGuide guide, const void *context) {
    FileTree tree = {0};
    StrList folders = {0};
    PUSH(arena, &folders, folder);
    for (size_t i = 0; i < folders.count; i++) {
        Arena scratch = {0};
        Str parts[] = {folders.items[i], {0}};
        FolderListing listing;
        if (!folder_read(&scratch, path_join(&scratch, root, parts[0]), &listing, NULL))
            PUSH(arena, &tree.unreadable, parts[0]);
        EACH (const FolderEntry, entry, listing) {
            if (str_among(entry->name, ".git"))
                continue;
            parts[1] = entry->name;
            Str path = str_join(arena, (StrList){parts, 2}, parts[0].len ? "/" : "");
            if (entry->kind == FILE_LINK)
                PUSH(arena, &tree.links, path);
            WalkStep step = entry->kind == FILE_FOLDER ? guide(context, path) : WALK_SKIPS;
            if (entry->kind != FILE_FOLDER)
                PUSH(arena, &tree.files, path);
            else if (step != WALK_SKIPS)
                PUSH(arena, step == WALK_ENTERS ? &folders : &tree.repositories, path);
        }
        arena_free(&scratch);
    }
    return tree;
}

typedef struct {
    Git git;
    Map ignored;
} Project;

static WalkStep within_project(const void *context, Str folder) {
    const Project *project = context;
    Git git = project->git;
    if (folder_kind(path_name(folder)) == FOLDER_VENDORED || map_get(&project->ignored, folder))
        return WALK_SKIPS;
    return file_exists(CONCAT(git.arena, git.folder, STR("/"), folder, STR("/.git")))
               ? WALK_NOTES_A_REPOSITORY
               : WALK_ENTERS;
}

/* Each entry is "? PATH", or "TAG MODE OBJECT STAGE<tab>PATH". */
static FileTree read_listing(Git git, Str listing) {
    enum { TAG_UNTRACKED = '?', TAG_SPARSE = 'S' };
    FileTree tree = {0};
    while (listing.len) {
        Str path = str_cut(&listing, '\0');
        char tag = str_cut(&path, ' ').data[0];
        if (tag == TAG_UNTRACKED ? str_last(path) == '/'
                                 : str_starts(str_cut(&path, '\t'), STR(GIT_SUBMODULE_MODE)))
            PUSH(git.arena, &tree.repositories, str_trim_end(path, "/"));
        else if (tag == TAG_SPARSE && !file_exists(path_join(git.arena, git.folder, path)))
            PUSH(git.arena, &tree.sparse, path);
        else
            PUSH(git.arena, &tree.files, path);
    }
    return tree;
}

FileTree tree_survey(Arena *arena, Str root) {
    Git git = {arena, root};
    Str listing;
    if (git_top(git).len && git_run(git,
                                    GIT_ARGUMENTS("ls-files", "-z", "-t", "--stage", "--cached",
                                                  "--others", "--exclude-standard"),
                                    "", &listing, NULL))
        return read_listing(git, listing);
    return tree_walk(arena, root, (Str){0}, within_project, &(Project){git});
}

StrList tree_files(Arena *arena, Str root, const FileTree *tree) {
    Arena scratch = {0};
    StrList files = {0};
    EACH (const Str, path, tree->files) {
        FileKind kind = file_info(CONCAT(&scratch, root, STR("/"), *path)).kind;
        if (kind == FILE_REGULAR || kind == FILE_LINK)
            PUSH(arena, &files, *path);
    }
    arena_free(&scratch);
    str_list_sort_unique(&files);
    return files;
}

bool tree_list(Arena *arena, Str root, StrList *paths, Error *error) {
    FileTree tree = tree_survey(arena, root);
    *paths = tree_files(arena, root, &tree);
    return paths->count || folder_read(arena, root, &(FolderListing){0}, error);
}

/* git goes past a folder that it cannot read with no more than a warning, so this walks. */
FileTree tree_gaps(Arena *arena, Str root) {
    Project project = {{arena, root}, {.arena = arena}};
    Str listing = {0};
    if (git_top(project.git).len)
        git_run(project.git,
                GIT_ARGUMENTS("ls-files", "-z", "--others", "--ignored", "--directory",
                              "--exclude-standard"),
                "", &listing, NULL);
    while (listing.len)
        map_add(&project.ignored, str_trim_end(str_cut(&listing, '\0'), "/"));
    FileTree gaps = tree_walk(arena, root, (Str){0}, within_project, &project);
    str_list_sort_unique(&gaps.repositories);
    str_list_sort_unique(&gaps.unreadable);
    return gaps;
}
