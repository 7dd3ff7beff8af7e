#include "os/stream.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

bool stream_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

bool input_wait(int milliseconds) {
    return poll(&(struct pollfd){STDIN_FILENO, POLLIN}, 1, milliseconds) != 0;
}

size_t input_read(char *bytes, size_t room) {
    ssize_t got = 0;
    while ((got = read(STDIN_FILENO, bytes, room)) < 0 && (errno == EINTR || errno == EAGAIN))
        input_wait(-1);
    return got > 0 ? (size_t)got : 0;
}
