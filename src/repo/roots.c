/* The part of workspace.h that finds the roots. */
#include "base/path.h"
#include "os/file.h"
#include "repo/workspace.h"

/* Not folded, since `..` after a symbolic link is for the system to follow. */
static Str as_written(Arena *arena, Str directory, Str written) {
    Str path = path_from_system(arena, written);
    return path_is_absolute(path) ? path : CONCAT(arena, directory, STR("/"), path);
}

/* The last part is not followed, because a record may be a symbolic link. */
static Str place_of_file(Arena *arena, Str path) {
    if (file_info(path).kind == FILE_REGULAR && file_real_path(arena, path, &path, NULL))
        return path;
    Str folder = path_folder(path);
    file_real_path(arena, path_folder(path), &folder, NULL);
    return path_join(arena, path_join(arena, (Str){0}, folder), path_name(path));
}

static bool is_a_stream(Arena *arena, Str path) {
    Str real;
    return str_among(path_folder(path), "/dev") || path_within(path, STR("/proc")) ||
           (!file_is_regular(path) && file_real_path(arena, path, &real, NULL));
}

static bool read_path(Arena *arena, Whereabouts where, Str written, NamedPath *named,
                      Error *error) {
    Str path = as_written(arena, where.directory, written);
    if (written.len && file_is_folder(path)) {
        named->is_folder = true;
        return file_real_path(arena, path, &named->path, NULL) ||
               error_from_errno(error, "read", written);
    }
    *named = (NamedPath){place_of_file(arena, path)};
    EACH (const Buffer, buffer, where.buffers)
        if (str_equal(buffer->path, named->path))
            return true;
    if (written.len == 0 || file_info(path).kind == FILE_ABSENT)
        return error_set(error, ERROR_USAGE, "%.*s: no such file or folder",
                         FMT(written.len ? written : STR("\"\"")));
    return !is_a_stream(arena, named->path) ||
           error_set(error, ERROR_USAGE,
                     "%.*s is no regular file; a record is checked by its name, among the others",
                     FMT(written));
}

static Str folder_of(NamedPath named) {
    return named.is_folder ? named.path : path_folder(named.path);
}

static bool holds(Arena *arena, Str folder, const char *name) {
    return file_exists(path_join(arena, folder, str_of(name)));
}

static bool has_settings(Arena *arena, Str folder) {
    return holds(arena, folder, CONFIG_NAME) || holds(arena, folder, MADR_LINT_CONFIG);
}

/* Empty if no folder at or above `start` marks a root. madr-lint's config marks one only where no
 * settings of adrfix's own govern it. */
static Str marked_root(Arena *arena, Str start) {
    Str of_madr_lint = {0};
    for (Str folder = start;; folder = path_folder(folder)) {
        if (holds(arena, folder, CONFIG_NAME))
            return folder;
        if (!of_madr_lint.len && holds(arena, folder, MADR_LINT_CONFIG))
            of_madr_lint = folder;
        if (holds(arena, folder, ".git"))
            return of_madr_lint.len ? of_madr_lint : folder;
        if (!path_has_name(folder))
            return of_madr_lint;
    }
}

static Str first_root(Arena *arena, Str directory, Str start) {
    Str root = marked_root(arena, start);
    if (root.len)
        return root;
    /* An unrelated directory must lend neither its records nor its place for the journal. */
    return path_within(start, directory) ? directory : start;
}

static Workspace *workspace_at(Arena *arena, Whereabouts where, WorkspaceList *workspaces,
                               Str root) {
    EACH (Workspace, known, *workspaces)
        if (str_equal(known->root, root))
            return known;
    Workspace workspace = {
        .arena = arena, .root = root, .directory = where.directory, .files.root = root};
    EACH (const Buffer, buffer, where.buffers)
        files_add_buffer(&workspace.files, arena,
                         (Buffer){path_relative(arena, root, buffer->path), buffer->text});
    PUSH(arena, workspaces, workspace);
    return &LAST(*workspaces);
}

/* Where there are no settings on either side, the first root serves. */
static Str root_for(Arena *arena, Whereabouts where, WorkspaceList workspaces, Str folder) {
    if (workspaces.count == 0)
        return first_root(arena, where.directory, folder);
    Str first = workspaces.items[0].root;
    Str own = marked_root(arena, folder);
    return own.len && (has_settings(arena, own) || has_settings(arena, first)) ? own : first;
}

/* Real as far as it exists. */
static Str place_of_asked(Arena *arena, Str path) {
    Str real = path;
    Str known = path;
    while (path_has_name(known) &&
           !(file_is_folder(known) && file_real_path(arena, known, &real, NULL)))
        known = path_folder(known);
    Str rest = str_trim_set(str_from(path, known.len), "/");
    return path_join(arena, path_has_name(known) ? real : known, rest);
}

/* The current directory's root serves, unless other settings or another repository hold it. */
static bool add_asked(Arena *arena, Whereabouts where, size_t order, WorkspaceList *workspaces,
                      Error *error) {
    Str written = where.asked.items[order];
    if (!written.len)
        return error_set(error, ERROR_USAGE, "a PATH is empty");
    Str path = place_of_asked(arena, as_written(arena, where.directory, written));
    bool is_folder = str_last(written) == '/' || file_is_folder(path);
    Str root = first_root(arena, where.directory, where.directory);
    Str own = marked_root(arena, is_folder ? path : path_folder(path));
    if (own.len && (has_settings(arena, own) || !path_within(path, root) ||
                    !marked_root(arena, where.directory).len))
        root = own;
    Workspace *workspace = workspace_at(arena, where, workspaces, root);
    PUSH(arena, &workspace->asked,
         (AskedPath){written, path_relative(arena, root, path), is_folder, order});
    return true;
}

bool roots_open(Arena *arena, Whereabouts where, WorkspaceList *workspaces, Error *error) {
    Str directory = path_or_dot(where.directory);
    if (!file_real_path(arena, directory, &where.directory, NULL))
        return error_from_errno(error, "enter", directory);
    if (!file_is_folder(where.directory))
        return error_set(error, ERROR_USAGE, "%.*s is no folder", FMT(directory));
    FREEZE(arena, &where.buffers);
    EACH (Buffer, buffer, where.buffers)
        buffer->path = place_of_file(arena, as_written(arena, where.directory, buffer->path));

    *workspaces = (WorkspaceList){0};
    Str last_folder = {0};
    Str root = {0};
    EACH (const Str, path, where.paths) {
        NamedPath named = {0};
        if (!read_path(arena, where, *path, &named, error))
            return false;
        root = str_equal(folder_of(named), last_folder)
                   ? root
                   : root_for(arena, where, *workspaces, folder_of(named));
        last_folder = folder_of(named);
        workspace_add_named(workspace_at(arena, where, workspaces, root), named);
    }
    for (size_t i = 0; i < where.asked.count; i++)
        if (!add_asked(arena, where, i, workspaces, error))
            return false;
    if (workspaces->count == 0)
        workspace_at(arena, where, workspaces, first_root(arena, where.directory, where.directory));
    return true;
}
