#include "cli/progress.h"

#include "os/clock.h"

enum { QUIET_MILLISECONDS = 1000, MILLISECONDS_BETWEEN_UPDATES = 100 };

#define ERASE_LINE "\r\x1B[K"

static void update(void *context, const char *activity, size_t done, size_t total) {
    ProgressLine *line = context;
    if (clock_milliseconds() < line->next_update)
        return;
    line->next_update = clock_milliseconds() + MILLISECONDS_BETWEEN_UPDATES;
    line->shown = true;
    fprintf(line->stream, ERASE_LINE "%s %zu of %zu records", activity, done, total);
    fflush(line->stream);
}

Progress progress_line_start(ProgressLine *line, FILE *stream) {
    *line =
        (ProgressLine){.stream = stream, .next_update = clock_milliseconds() + QUIET_MILLISECONDS};
    return (Progress){.report = update, .context = line};
}

void progress_line_clear(ProgressLine *line) {
    if (line->shown) {
        fputs(ERASE_LINE, line->stream);
        fflush(line->stream);
    }
    line->shown = false;
}
