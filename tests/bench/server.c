/* The server's part of the benchmark. */
#include "bench/server.h"

#include "bench/samples.h"
#include "bench/timing.h"
#include "server/editor.h"

enum { FEW_EDITS = 10, MANY_EDITS = 10000, KINDS = 3 };

static double resident_mib(const Editor *editor) {
    char line[256];
    double kib = 0;
    FILE *status =
        fopen(str_format(&test_arena, "/proc/%d/status", (int)editor->process).data, "r");
    while (status && fgets(line, sizeof line, status))
        if (str_starts(str_of(line), STR("VmRSS:")))
            kib = (double)str_to_number(str_trim(str_from(str_of(line), STR("VmRSS:").len)));
    if (status)
        fclose(status);
    return kib / 1024;
}

/* Each text is new. They take turns: a key, then only prose, then YAML that is half typed. */
static Str edited(Arena *arena, Str text, size_t number) {
    size_t kind = number % KINDS;
    return str_format(arena, "---\nrelated: [ADR-%06zu%s\n%.*s%s", number / KINDS + 1,
                      kind == 2 ? "" : "]", FMT(str_from(text, STR("---\n").len)),
                      kind == 1 ? "\nMore words.\n" : "");
}

/* Until the diagnostics of that very version have arrived. */
static double time_edit(Editor *editor, const char *path, const char *uri, Str text) {
    double start = now();
    editor_change(editor, path, text);
    while (json_integer_value(json_object_get(json_object_get(editor->diagnostics, uri),
                                              "version")) != editor->counter)
        json_decref(editor_receive(editor));
    return now() - start;
}

static int compare_times(const void *a, const void *b) {
    return COMPARE(*(const double *)a, *(const double *)b);
}

/* One after another, each with its diagnostics; then an edit of each. */
static double time_open_files(Str root, size_t count) {
    Editor editor = editor_start(root, ABLE_CLIENT);
    double start = now();
    for (size_t i = 0; i < 2 * count; i++) {
        Str path = sample_path(&test_arena, i % count + 1);
        if (i < count)
            editor_open(&editor, path.data);
        else
            editor_change(&editor, path.data,
                          CONCAT(&test_arena, scratch_read(root, path), STR("\nMore words.\n")));
        editor_settle(&editor);
    }
    double seconds = now() - start;
    editor_stop(&editor);
    return seconds;
}

void bench_open_files(Str program, Str root) {
    adrfix_program = program;
    double few = time_open_files(root, 20);
    double many = time_open_files(root, 200);
    printf("%-34s %7.1f ms\n%-34s %7.1f ms   %5.1f times as long (12)\n", "opening and editing 20",
           few * 1e3, "opening and editing 200", many * 1e3, many / few);
    fflush(stdout);
}

void bench_server(Str program, Str root, Str record, double full_run) {
    static const char *const NAMES[KINDS] = {"a key", "prose", "half-typed YAML"};
    static double times[KINDS][MANY_EDITS / KINDS + 1];
    adrfix_program = program;
    const char *path = str_c(&test_arena, record);
    Str text = scratch_read(root, record);
    Editor editor = editor_start(root, ABLE_CLIENT);
    const char *uri = editor_uri(&editor, path);
    double start = now();
    editor_open(&editor, path);
    editor_settle(&editor);
    printf("%-34s %7.1f ms\n%-34s %7.1f ms\n", "a full run", full_run * 1e3, "opening a record",
           (now() - start) * 1e3);
    double early = 0;
    for (size_t i = 0; i < MANY_EDITS; i++) {
        Arena scratch = {0};
        times[i % KINDS][i / KINDS] = time_edit(&editor, path, uri, edited(&scratch, text, i));
        arena_free(&scratch);
        early = i + 1 == FEW_EDITS ? resident_mib(&editor) : early;
    }
    for (size_t kind = 0; kind < KINDS; kind++) {
        qsort(times[kind], MANY_EDITS / KINDS, sizeof(double), compare_times);
        double median = times[kind][MANY_EDITS / KINDS / 2];
        printf("an edit of %-23s %7.1f ms   %5.3f of a full run (0.1)\n", NAMES[kind], median * 1e3,
               median / full_run);
    }
    double late = resident_mib(&editor);
    printf("%-34s %7.1f MiB  %5.3f of the %.1f MiB after ten (1.2)\n", "memory after 10,000 edits",
           late, late / early, early);
    editor_stop(&editor);
}
