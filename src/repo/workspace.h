/* Where adrfix works: one root, the collections, and the files in them. */
#ifndef ADRFIX_REPO_WORKSPACE_H
#define ADRFIX_REPO_WORKSPACE_H

#include "config/settings.h"
#include "git/renames.h"
#include "os/parallel.h"
#include "repo/catalog.h"
#include "repo/files.h"
#include "repo/tree.h"

#define BASELINE_NAME ".adrfix-baseline.json"

typedef struct {
    Str path; /* absolute; the last part of a file's is not resolved */
    bool is_folder;
} NamedPath;

/* A file or folder that is asked about. It need not exist, and has no part in finding the records.
 */
typedef struct {
    Str written;
    Str path; /* from the root */
    bool is_folder;
    size_t order; /* among those of all roots */
} AskedPath;

/* What --changed narrows the work to; paths from the root. */
typedef struct {
    StrList changed;
    StrList in_submodules; /* changed too, but they make no collection of another project's */
    StrList deleted;
    Str merge_base;
    StrList gained; /* by the base branch since then */
} Narrowing;

/* A collection and its files; paths from the root. */
typedef struct {
    Str folder;
    bool is_whole;     /* all in it counts, subfolders too, with no evidence asked of them */
    bool is_unproven;  /* only the search found it, and nothing shows that it is the team's own */
    StrList left_out;  /* else, its numbered or dated files that do not read as records */
    StrList documents; /* those that may be records */
    StrList links;     /* its symbolic links */
    StrList deleted;   /* since the base of --changed */
} Found;

typedef VEC(Found) FoundList;

typedef struct Workspace {
    Arena *arena;
    Str root; /* absolute and real, like `directory` */
    Str directory;
    VEC(NamedPath) named; /* see workspace_add_named */
    Map named_paths;      /* the same, as a set */
    VEC(AskedPath) asked;
    const Narrowing *narrowing; /* may be NULL */
    FoundList finds;            /* in the order of the catalog's collections */
    Map weighed;                /* the files whose text had a part in finding the records */
    StrList empty_paths;        /* the PATHs that yield no record, as the user should see them */
    size_t named_records;
    Catalog catalog;
    /* Files in the collections that are not read, from the root: */
    StrList templates;
    StrList other_markup; /* AsciiDoc and reStructuredText records */
    StrList unmarked;     /* with no number or date, where others have one */
    StrList namesakes;    /* companions only by their number, and for want of a record's outline */
    FileStore files;      /* the records first, in the catalog's order */
    const FileTree *listing;      /* see workspace_listing */
    Task *lister;                 /* see workspace_start_listing */
    StrList documents;            /* see workspace_documents */
    StrList tree;                 /* see workspace_tree */
    Renames *renames;             /* see workspace_renames */
    struct Tools *tools;          /* see tool.h */
    const Map *absent;            /* see workspace_only_lacks */
    Map real_folders;             /* see target_bases */
    struct FileNames *file_names; /* see mention/misplaced.c */
    struct Names *names;          /* see mention/names.h */
} Workspace;

typedef struct {
    Str directory; /* stands for the current one, and may be empty */
    StrList paths;
    BufferList buffers; /* with paths as the user wrote them */
    StrList asked;      /* in place of PATHs; see AskedPath */
} Whereabouts;

typedef VEC(Workspace) WorkspaceList;

/* Sorts the PATHs by the root whose settings govern them: a workspace for each, at least one. */
bool roots_open(Arena *arena, Whereabouts where, WorkspaceList *workspaces, Error *error);

/* The text of a settings file; `name` is from the current directory. */
bool workspace_read_config(const Workspace *workspace, Str name, Str *text, Error *error);
/* Reads `config`, or if that is empty the root's own, if there is one. */
bool workspace_read_settings(const Workspace *workspace, Str config, const Profile *profile,
                             Settings *settings, Error *error);
/* Marks the records that the PATHs and --changed ask for. */
void workspace_select_files(Workspace *workspace);

/* Fails if there were no records where some must be. */
bool workspace_check_found(const Workspace *workspace, Error *error);
/* What git does not ignore. It is listed once, on first use. */
const FileTree *workspace_listing(Workspace *workspace);
/* Between these two, git lists the files beside other work. Discovery always ends with the second.
 */
void workspace_start_listing(Workspace *workspace);
void workspace_finish_listing(Workspace *workspace);
/* Of those files, sorted: the documents, though some may be gone, and all that exist. */
StrList workspace_documents(Workspace *workspace);
StrList workspace_tree(Workspace *workspace);
/* A question to these is slow in a long history. */
Renames *workspace_renames(Workspace *workspace);

void workspace_add_named(Workspace *workspace, NamedPath named);
/* Whether a PATH is or holds `path`, which is from the root; with no PATH, any file is. */
bool workspace_names(const Workspace *workspace, Str path);

/* A path from the root, as the user should see it: from the current directory. */
Str workspace_show(const Workspace *workspace, Arena *arena, Str path);
/* From the top of the git work tree, as a forge names files. */
Str workspace_show_from_top(const Workspace *workspace, Arena *arena, Str path);
/* Whether the root holds `path`. */
bool workspace_has(const Workspace *workspace, Str path);
/* Whether the repository has it though the disk may not: a sparse checkout leaves it out, or it
 * lies in a submodule. A file that was only deleted does not count. */
bool workspace_only_lacks(Workspace *workspace, Str path);
/* The nearest folder above `path` and below the root that has settings of its own; else empty. */
Str workspace_nested_root(const Workspace *workspace, Str path);
/* Whether the `exclude` setting covers it. */
bool path_is_excluded(Arena *scratch, const Settings *settings, Str path);
/* Or the file is vendored, a fixture, or in a folder with settings of its own. */
bool path_is_foreign(const Workspace *workspace, const Settings *settings, Arena *scratch,
                     Str path);
/* Whether the file's collection may be a copy, a fixture or another project's. */
bool path_is_unproven(const Workspace *workspace, Str path);
/* Whether `path`, a real path from the root, lies in the root or in a PATH. */
bool workspace_may_write(const Workspace *workspace, Str path);

#endif
