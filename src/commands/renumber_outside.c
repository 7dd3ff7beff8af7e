/* What may name a record but is not among the root's files on disk. None of it is edited, and all
 * of it is either searched or listed. */
#include "base/buf.h"
#include "base/path.h"
#include "commands/renumber.h"
#include "git/git.h"

/* Whether a partial clone lacks some file of HEAD. To ask for it would fetch it. */
static bool lacks_files(Git git) {
    Str objects;
    return !git_run(git,
                    GIT_ARGUMENTS("rev-list", "--objects", "--no-object-names", "--missing=print",
                                  "--no-walk", "HEAD"),
                    "", &objects, NULL) ||
           str_has_any(objects, "?");
}

/* "PATH<NUL>NUMBER<NUL>TEXT" for each line in git's index that has one of the numbers. */
static bool grep_index(const Renumbering *renumbering, Git git, Str *lines) {
    StrList numbers = {0};
    EACH (const NewNumber, change, renumbering->numbers)
        PUSH(git.arena, &numbers,
             str_format(git.arena, "%llu", (unsigned long long)change->record->number));
    Str pattern = CONCAT(git.arena, STR("(^|[^1-9])("), str_join(git.arena, numbers, "|"),
                         STR(")([^0-9]|$)"));
    Error error = {0};
    /* It also fails where nothing matches, but then in silence. */
    bool ok = git_run(git,
                      GIT_ARGUMENTS("grep", "--cached", "-znIE", "--no-color", "--no-column",
                                    "--no-full-name", "--no-recurse-submodules",
                                    str_c(git.arena, pattern)),
                      "", lines, &error) ||
              !error.message.len;
    error_free(&error);
    return ok;
}

/* The lines that git found of the first file, with empty ones in place of the others. */
static Str take_file(Arena *arena, Str *lines, Str path) {
    Buf text = {.arena = arena};
    size_t line = 1;
    while (str_starts(*lines, path) && str_at(*lines, path.len) == '\0' && lines->len) {
        str_cut(lines, '\0');
        for (uint64_t number = str_to_number(str_cut(lines, '\0')); line < number; line++)
            buf_add_char(&text, '\n');
        buf_add(&text, str_cut(lines, '\n'));
    }
    return buf_str(&text);
}

static void search_sparse(Renumbering *renumbering, Arena *scratch) {
    StrList sparse = renumbering->gaps.sparse;
    Git git = {scratch, renumbering->workspace->root};
    Str lines;
    if (lacks_files(git) || !grep_index(renumbering, git, &lines)) {
        renumber_leave(renumbering, (Str){0}, 0,
                       STR("this clone lacks files outside the sparse checkout, so those were not "
                           "searched; `git sparse-checkout disable` brings them"));
        return;
    }
    Map is_sparse = {.arena = scratch};
    EACH (const Str, path, sparse)
        map_add(&is_sparse, *path);
    while (lines.len) {
        Str path = str_slice(lines, 0, str_find_char(lines, '\0'));
        Arena arena = {0};
        Str text = take_file(&arena, &lines, path);
        if (map_get(&is_sparse, path))
            renumber_search(renumbering, &arena,
                            (Searched){str_copy(renumbering->arena, path),
                                       .obstacle = "the file is outside the sparse checkout"},
                            text);
        arena_free(&arena);
    }
}

static bool has_such_a_number(const Renumbering *renumbering, Str path) {
    FileName name = name_of_path(path);
    return name_is_document(path) && name.kind == NAME_NUMBERED &&
           map_get(&renumbering->moves.numbers, digits_key(name.number.digits));
}

/* `folder` is absolute. Its bare IDs are its own if it has a document with that number, or is a
 * part that the root only uses. */
static void search_tree(Renumbering *renumbering, Arena *scratch, Str folder, bool is_a_part) {
    Str root = renumbering->workspace->root;
    StrList listed;
    if (!tree_list(scratch, folder, &listed, NULL))
        return;
    StrList paths = {0};
    Searched file = {.obstacle = "the file is outside this project", .has_own_ids = is_a_part};
    EACH (const Str, path, listed) {
        Str absolute = path_join(scratch, folder, *path);
        if (!is_a_part && path_within(absolute, root))
            continue;
        PUSH(scratch, &paths, path_relative(renumbering->arena, root, absolute));
        file.has_own_ids |= has_such_a_number(renumbering, *path);
    }
    EACH (const Str, path, paths) {
        file.path = *path;
        if (!map_get(&renumbering->unedited, *path))
            renumber_entry(renumbering, file);
    }
}

void renumber_search_outside(Renumbering *renumbering) {
    Arena scratch = {0};
    Str root = renumbering->workspace->root;
    EACH (const Str, folder, renumbering->gaps.unreadable)
        renumber_leave(renumbering, *folder, 0, STR("it cannot be read, so it was not searched"));
    if (renumbering->gaps.sparse.count)
        search_sparse(renumbering, &scratch);
    EACH (const Str, folder, renumbering->gaps.repositories)
        search_tree(renumbering, &scratch, path_join(&scratch, root, *folder), true);
    for (Str top = git_top((Git){&scratch, root}); top.len;
         top = git_ask((Git){&scratch, top},
                       GIT_ARGUMENTS("rev-parse", "--show-superproject-working-tree")))
        if (!str_equal(top, root))
            search_tree(renumbering, &scratch, top, false);
    arena_free(&scratch);
}
