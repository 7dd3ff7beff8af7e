#include "support/tree.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/path.h"
#include "os/file.h"

enum { OPEN_FOLDERS = 16, SIGNALLED = 128, NOT_STARTED = 127 };

Arena test_arena;

static void require(bool ok, const char *what) {
    if (!ok) {
        perror(what);
        abort();
    }
}

Str scratch_new(void) {
    const char *parent = getenv("TMPDIR");
    char *name = allocated(
        strdup(str_format(&test_arena, "%s/adrfix-XXXXXX", parent ? parent : "/tmp").data));
    Str root = {0};
    require(mkdtemp(name) && file_real_path(&test_arena, str_of(name), &root, NULL), name);
    free(name);
    return root;
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *place) {
    (void)info, (void)type, (void)place;
    return remove(path);
}

void scratch_remove(Str root) {
    require(nftw(root.data, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0, root.data);
}

const char *scratch_path(Str root, const char *path) {
    return path_join(&test_arena, root, str_of(path)).data;
}

static void make_folder(Arena *scratch, Str folder) {
    folder = str_copy(scratch, folder);
    if (file_is_folder(folder))
        return;
    make_folder(scratch, path_folder(folder));
    require(mkdir(folder.data, S_IRWXU | S_IRGRP | S_IXGRP | S_IROTH | S_IXOTH) == 0, folder.data);
}

void scratch_write(Str root, Str path, Str content) {
    Arena scratch = {0};
    path = path_join(&scratch, root, path);
    make_folder(&scratch, path_folder(path));
    FILE *file = fopen(path.data, "wb");
    require(file && fwrite(str_chars(content), 1, content.len, file) == content.len &&
                fclose(file) == 0,
            path.data);
    arena_free(&scratch);
}

Str scratch_read(Str root, Str path) {
    Str content;
    path = path_join(&test_arena, root, path);
    require(file_read(&test_arena, path, SIZE_MAX - 2, &content, NULL), path.data);
    return content;
}

/* nftw passes no context. */
static Tree *walked;
static Str walked_root;

static int read_entry(const char *path, const struct stat *info, int type, struct FTW *place) {
    (void)info, (void)place;
    Str relative = path_relative(&test_arena, walked_root, str_of(path));
    if (type == FTW_F && !path_within(relative, STR(".git")))
        PUSH(&test_arena, walked, (TreeFile){relative, scratch_read(walked_root, relative)});
    return 0;
}

static int compare_paths(const void *a, const void *b) {
    return str_compare(((const TreeFile *)a)->path, ((const TreeFile *)b)->path);
}

Tree tree_read(Str root) {
    Tree tree = {0};
    walked = &tree;
    walked_root = root;
    require(nftw(root.data, read_entry, OPEN_FOLDERS, FTW_PHYS) == 0, root.data);
    walked = NULL;
    SORT(tree, compare_paths);
    return tree;
}

void tree_write(Str root, Tree tree) {
    EACH (const TreeFile, file, tree)
        scratch_write(root, file->path, file->content);
}

const TreeFile *tree_find(Tree tree, Str path) {
    EACH (const TreeFile, file, tree)
        if (str_equal(file->path, path))
            return file;
    return NULL;
}

void tree_put(Tree *tree, Str path, Str content) {
    const TreeFile *old = tree_find(*tree, path);
    if (old)
        tree->items[old - tree->items].content = content;
    else
        PUSH(&test_arena, tree, (TreeFile){path, content});
}

Str tree_difference(Tree a, Tree b) {
    EACH (const TreeFile, file, a) {
        const TreeFile *other = tree_find(b, file->path);
        if (!other || !str_equal(file->content, other->content))
            return file->path;
    }
    EACH (const TreeFile, file, b)
        if (!tree_find(a, file->path))
            return file->path;
    return (Str){0};
}

static Str take_content(FILE *file) {
    Buf content = {.arena = &test_arena};
    char block[BUFSIZ];
    require(fseek(file, 0, SEEK_SET) == 0, "fseek");
    for (size_t got; (got = fread(block, 1, sizeof block, file)) > 0;)
        buf_add(&content, (Str){block, got});
    fclose(file);
    return buf_str(&content);
}

Outcome process_run(Str folder, StrList command, Str input) {
    const char **arguments = NEW_ARRAY(&test_arena, const char *, command.count + 1);
    for (size_t i = 0; i < command.count; i++)
        arguments[i] = str_copy(&test_arena, command.items[i]).data;
    FILE *streams[] = {allocated(tmpfile()), allocated(tmpfile()), allocated(tmpfile())};
    fwrite(str_chars(input), 1, input.len, streams[STDIN_FILENO]);
    require(fseek(streams[STDIN_FILENO], 0, SEEK_SET) == 0, "fseek");
    pid_t child = fork();
    require(child >= 0, "fork");
    if (child == 0) {
        for (int i = 0; i <= STDERR_FILENO; i++)
            dup2(fileno(streams[i]), i);
        if (arguments[0] && chdir(folder.data) == 0)
            execvp(arguments[0], (char *const *)arguments);
        _exit(NOT_STARTED);
    }
    int status = 0;
    require(waitpid(child, &status, 0) == child, "waitpid");
    fclose(streams[STDIN_FILENO]);
    return (Outcome){WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status),
                     take_content(streams[STDOUT_FILENO]), take_content(streams[STDERR_FILENO])};
}

StrList words_of(Str line) {
    StrList words = {0};
    while ((line = str_trim(line)).len) {
        bool quoted = line.data[0] == '"';
        line = str_from(line, quoted ? 1 : 0);
        PUSH(&test_arena, &words, str_cut(&line, quoted ? '"' : ' '));
    }
    return words;
}

size_t random_below(uint64_t *seed, size_t bound) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*seed >> 33) % bound;
}
