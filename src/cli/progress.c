#include "cli/progress.h"

#include <time.h>

#define QUIET_SECONDS 1.0
#define SECONDS_BETWEEN_UPDATES 0.1
#define ERASE_LINE "\r\x1B[K"

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void update(void *context, const char *activity, size_t done, size_t total) {
    ProgressLine *line = context;
    if (now() < line->next_update)
        return;
    line->next_update = now() + SECONDS_BETWEEN_UPDATES;
    line->shown = true;
    fprintf(line->stream, ERASE_LINE "%s %zu of %zu records", activity, done, total);
    fflush(line->stream);
}

Progress progress_line_start(ProgressLine *line, FILE *stream) {
    *line = (ProgressLine){.stream = stream, .next_update = now() + QUIET_SECONDS};
    return (Progress){.report = update, .context = line};
}

void progress_line_clear(ProgressLine *line) {
    if (line->shown) {
        fputs(ERASE_LINE, line->stream);
        fflush(line->stream);
    }
    line->shown = false;
}
