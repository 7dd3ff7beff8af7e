#include "writer/faults.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/test.h"

static FaultKind armed_kind;
static size_t fault_at;
static size_t kill_at;
static size_t done;
static FileSystem imitated = FILE_SYSTEM_FULL;
static void (*meanwhile)(void);

void fault_arm(FaultKind kind, size_t operation, size_t kill_after) {
    armed_kind = kind;
    fault_at = operation;
    kill_at = kill_after ? operation + kill_after : 0;
    done = 0;
}

bool fault_disarm(void) {
    bool happened = done >= fault_at;
    fault_at = 0;
    return happened;
}

void fault_call_at(size_t operation, void (*action)(void)) {
    fault_arm(FAULT_NONE, operation, 0);
    meanwhile = action;
}

void fault_imitate(FileSystem file_system) {
    imitated = file_system;
}

static bool fails(void) {
    if (fault_at == 0)
        return false;
    done++;
    FaultKind kind = done == fault_at ? armed_kind : FAULT_NONE;
    if (done == kill_at || kind == FAULT_KILL || kind == FAULT_INTERRUPT)
        raise(kind == FAULT_INTERRUPT ? SIGINT : SIGKILL);
    if (done == fault_at && armed_kind == FAULT_NONE)
        meanwhile();
    if (kind == FAULT_ERROR)
        errno = ENOSPC;
    return kind == FAULT_ERROR;
}

static bool is_lacking(FileSystem file_system, int reason) {
    if (imitated == file_system)
        errno = reason;
    return imitated == file_system;
}

bool fault_ends_child(void (*action)(Str root), Str root, FaultKind kind, size_t operation,
                      size_t kill_after) {
    pid_t child = fork();
    if (child == 0) {
        signal(SIGINT, SIG_DFL);
        fault_arm(kind, operation, kill_after);
        action(root);
        _exit(EXIT_SUCCESS);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) ? WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGINT
                                    : WEXITSTATUS(status) == 0);
    return WIFSIGNALED(status);
}

#define WRAP(Result, name, parameters, arguments)                                                  \
    Result __real_##name parameters;                                                               \
    Result __wrap_##name parameters;                                                               \
    Result __wrap_##name parameters {                                                              \
        return fails() ? -1 : __real_##name arguments;                                             \
    }

// NOLINTBEGIN(bugprone-reserved-identifier): the linker dictates these names
WRAP(int, fchmod, (int file, mode_t mode), (file, mode))
WRAP(int, rename, (const char *from, const char *to), (from, to))
WRAP(int, unlink, (const char *path), (path))
WRAP(int, flock, (int file, int operation), (file, operation))
WRAP(int, mkdir, (const char *path, mode_t mode), (path, mode))
WRAP(int, rmdir, (const char *path), (path))
WRAP(int, fremovexattr, (int file, const char *name), (file, name))
WRAP(int, fsetxattr, (int file, const char *name, const void *value, size_t size, int flags),
     (file, name, value, size, flags))

/* A kill loses no unflushed data, so the tests need not wait for the disk. */
int __wrap_fsync(int file);
int __wrap_fsync(int file) {
    (void)file;
    return fails() ? -1 : 0;
}

int __real_renameat2(int at, const char *from, int to_at, const char *to, unsigned flags);
int __wrap_renameat2(int at, const char *from, int to_at, const char *to, unsigned flags);
int __wrap_renameat2(int at, const char *from, int to_at, const char *to, unsigned flags) {
    return fails() || is_lacking(FILE_SYSTEM_LIKE_NFS, EINVAL)
               ? -1
               : __real_renameat2(at, from, to_at, to, flags);
}

int __real_link(const char *from, const char *to);
int __wrap_link(const char *from, const char *to);
int __wrap_link(const char *from, const char *to) {
    return fails() || is_lacking(FILE_SYSTEM_LIKE_FAT, EPERM) ? -1 : __real_link(from, to);
}

/* Writes come in two parts, so that a kill can leave half a file. */
ssize_t __real_write(int file, const void *bytes, size_t size);
ssize_t __wrap_write(int file, const void *bytes, size_t size);
ssize_t __wrap_write(int file, const void *bytes, size_t size) {
    enum { SHORT_WRITE = 48 };
    return fails()
               ? -1
               : __real_write(file, bytes, fault_at && size > SHORT_WRITE ? size / 2 + 1 : size);
}

int __real_close(int file);
int __wrap_close(int file);
int __wrap_close(int file) {
    int result = __real_close(file);
    return fails() ? -1 : result;
}

int __real_open(const char *path, int flags, ...);
int __wrap_open(const char *path, int flags, ...);
int __wrap_open(const char *path, int flags, ...) {
    va_list arguments;
    va_start(arguments, flags);
    int mode = flags & O_CREAT ? va_arg(arguments, int) : 0;
    va_end(arguments);
    return fails() ? -1 : __real_open(path, flags, mode);
}
// NOLINTEND(bugprone-reserved-identifier)
