#include "bench/samples.h"

#include <sys/wait.h>
#include <unistd.h>

enum { LINKED_EVERY = 10, OTHER_FILES = 30000, FILES_IN_A_FOLDER = 20, FOLDERS_IN_A_PACKAGE = 50 };

#define PROSE                                                                                      \
    STR("\n## Context and Problem Statement\n\n"                                                   \
        "Services write their events to a table that other teams read directly, so every\n"        \
        "change of its columns needs a meeting. The load doubles each year.\n\n"                   \
        "* Good, because it is simple and the team knows it\n"                                     \
        "* Bad, because [readers](https://example.com/readers) depend on its `layout`\n")

Str sample_path(Arena *arena, size_t number) {
    return str_format(arena, "docs/adr/%06zu-a-decision.md", number);
}

static Str link_to(Arena *arena, size_t number) {
    return str_format(arena, "[ADR-%06zu](%06zu-a-decision.md)", number, number);
}

static bool is_old(size_t number) {
    return number % LINKED_EVERY == LINKED_EVERY - 1;
}

static Str filled_up(Buf *text) {
    while (text->len < RECORD_BYTES)
        buf_add(text, PROSE);
    return str_slice(buf_str(text), 0, RECORD_BYTES);
}

/* Each tenth record supersedes the one before it, which lacks the back-reference. */
static Str record_text(Arena *arena, SampleKind kind, size_t number) {
    Buf text = {.arena = arena};
    if (kind == SAMPLE_LEGACY) {
        Str status = is_old(number)
                         ? CONCAT(arena, STR("superseded by "), link_to(arena, number + 1))
                         : STR("accepted");
        buf_format(&text,
                   "# Decision %zu\n\n* Status: %s\n* Deciders: Ines, Tom\n* Date: 2024-03-01\n",
                   number, status.data);
        return filled_up(&text);
    }
    buf_add(&text, is_old(number)
                       ? str_format(arena, "---\nstatus: superseded by ADR-%06zu\n", number + 1)
                       : STR("---\nstatus: accepted\n"));
    buf_add(&text, STR("date: 2024-03-01\ndecision-makers: [Ines, Tom]\ntags: [storage, api]\n"));
    if (number % LINKED_EVERY == 0)
        buf_format(&text, "supersedes: ADR-%06zu\n", number - 1);
    buf_format(&text, "---\n\n# Decision %zu\n%.*s\nThis builds on %s.\n", number, FMT(PROSE),
               link_to(arena, number / 2 + 1).data);
    return filled_up(&text);
}

static void write_records(Str root, SampleKind kind, size_t count) {
    Buf index = {.arena = &test_arena};
    buf_add(&index, STR("# Decisions\n\n| ADR | Title | Status |\n|---|---|---|\n"));
    for (size_t number = 1; number <= count; number++) {
        Arena scratch = {0};
        scratch_write(root, sample_path(&scratch, number), record_text(&scratch, kind, number));
        buf_format(&index, "| %s | Decision %zu | %s |\n", link_to(&scratch, number).data, number,
                   is_old(number) ? "superseded" : "accepted");
        arena_free(&scratch);
    }
    if (kind == SAMPLE_LEGACY)
        return;
    scratch_write(root, STR("docs/adr/README.md"), buf_str(&index));
    /* Without it, the missing back-references would be a habit, and nothing would be repaired. */
    scratch_write(root, STR(".adrfix.yml"), STR("profile: madr\n"));
}

/* Each guide links to code, and a tenth of them to a record. */
static void write_other_files(Str root, size_t records) {
    for (size_t i = 0; i < OTHER_FILES; i++) {
        Arena scratch = {0};
        size_t folder = i / FILES_IN_A_FOLDER;
        bool is_guide = i % LINKED_EVERY == 0;
        Buf text = {.arena = &scratch};
        buf_format(&text, is_guide ? "# Guide\n\nSee [the code](file%zu.c).\n" : "int file%zu;\n",
                   i + is_guide);
        if (i % ((size_t)LINKED_EVERY * LINKED_EVERY) == 0)
            buf_format(&text, "And [why](../../../%s).\n",
                       sample_path(&scratch, folder % records + 1).data);
        scratch_write(root,
                      str_format(&scratch, "src/package%zu/module%zu/file%zu.%s",
                                 folder / FOLDERS_IN_A_PACKAGE, folder, i, is_guide ? "md" : "c"),
                      is_guide ? filled_up(&text) : buf_str(&text));
        arena_free(&scratch);
    }
}

static bool git(Str root, const char *arguments) {
    return process_run(root, words_of(str_format(&test_arena, "git %s", arguments)), (Str){0})
               .status == 0;
}

Str sample_write(SampleKind kind, size_t records) {
    Str root = scratch_new();
    /* In a child, because a program inherits the peak memory of the process that starts it. */
    if (fork() == 0) {
        write_records(root, kind, records);
        if (kind == SAMPLE_REPOSITORY)
            write_other_files(root, records);
        _exit(kind == SAMPLE_REPOSITORY && !(git(root, "init -q") && git(root, "add -A")));
    }
    int status = 0;
    if (wait(&status) < 0 || status != 0)
        exit(EXIT_FAILURE);
    sync();   /* Else writing back would compete with the runs. */
    sleep(3); /* adrfix hashes a file that is so new that its time cannot tell two saves apart. */
    return root;
}
