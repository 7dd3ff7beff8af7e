#include "os/stream.h"

#include <io.h>

#include "os/clock.h"
#include "os/windows/win32.h"

/* A console that shows colours is asked to; an older one counts as no terminal. */
bool stream_is_terminal(FILE *stream) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the C runtime gives a handle as an integer */
    HANDLE handle = (HANDLE)_get_osfhandle(_fileno(stream));
    DWORD mode = 0;
    return GetConsoleMode(handle, &mode) &&
           (stream == stdin || SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING));
}

/* A pipe cannot be waited on, only asked. What is no pipe never makes a reader wait long. */
bool input_wait(int milliseconds) {
    enum { PAUSE_MILLISECONDS = 5 };
    int64_t end = clock_milliseconds() + milliseconds;
    for (DWORD ready = 0;; Sleep(PAUSE_MILLISECONDS)) {
        if (!PeekNamedPipe(GetStdHandle(STD_INPUT_HANDLE), NULL, 0, NULL, &ready, NULL) || ready)
            return true;
        if (milliseconds >= 0 && clock_milliseconds() >= end)
            return false;
    }
}

size_t input_read(char *bytes, size_t room) {
    DWORD got = 0;
    return ReadFile(GetStdHandle(STD_INPUT_HANDLE), bytes, (DWORD)room, &got, NULL) ? got : 0;
}
