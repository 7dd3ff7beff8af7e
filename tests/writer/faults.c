#include "writer/faults.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <sys/types.h>

static FaultKind armed_kind;
static size_t fault_at;
static size_t kill_at;
static size_t done;
static bool links_forbidden;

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

void fault_forbid_links(bool forbidden) {
    links_forbidden = forbidden;
}

static bool fails(void) {
    if (fault_at == 0)
        return false;
    done++;
    if (done == kill_at || (done == fault_at && armed_kind != FAULT_ERROR))
        raise(done == fault_at && armed_kind == FAULT_INTERRUPT ? SIGINT : SIGKILL);
    if (done != fault_at || armed_kind != FAULT_ERROR)
        return false;
    errno = ENOSPC;
    return true;
}

#define WRAP(Result, name, parameters, arguments)                                                  \
    Result __real_##name parameters;                                                               \
    Result __wrap_##name parameters;                                                               \
    Result __wrap_##name parameters {                                                              \
        return fails() ? -1 : __real_##name arguments;                                             \
    }

// NOLINTBEGIN(bugprone-reserved-identifier): the linker dictates these names
WRAP(int, fsync, (int file), (file))
WRAP(int, fchmod, (int file, mode_t mode), (file, mode))
WRAP(int, rename, (const char *from, const char *to), (from, to))
WRAP(int, unlink, (const char *path), (path))
WRAP(int, flock, (int file, int operation), (file, operation))

int __real_link(const char *from, const char *to);
int __wrap_link(const char *from, const char *to);
int __wrap_link(const char *from, const char *to) {
    return fails() || links_forbidden ? -1 : __real_link(from, to);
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
