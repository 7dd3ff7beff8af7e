/* What libfyaml 0.7 wants of POSIX. It maps files and asks a terminal for its size, and adrfix
 * gives it neither, so each of these only fails. */
#ifndef ADRFIX_RELEASE_FYAML_ON_WINDOWS_H
#define ADRFIX_RELEASE_FYAML_ON_WINDOWS_H

#include <malloc.h>

#define MAP_FAILED ((void *)-1)
#define mmap(...) MAP_FAILED
#define munmap(...) (-1)
#define sysconf(page_size) 4096

struct termios {
    int unused;
};
#define tcgetattr(...) (-1)
#define tcsetattr(...) (-1)
#define cfmakeraw(...) ((void)0)

typedef int fd_set;
#define FD_ZERO(...) ((void)0)
#define FD_SET(...) ((void)0)
#define FD_ISSET(...) 0
#define select(...) (-1)

#endif
