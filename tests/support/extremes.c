#include "support/extremes.h"

enum { KIB = 1024, MIB = 1024 * KIB };

static void write_record(Str root, size_t number, Str content) {
    Arena scratch = {0};
    scratch_write(root, str_format(&scratch, "adr/%05zu-r.md", number), content);
    arena_free(&scratch);
}

/* `before`, then `repeated` so many times with its count for any "%zu", then `after`. */
static void write_repeating(Str root, const char *before, const char *repeated, size_t times,
                            const char *after) {
    Arena scratch = {0};
    Buf text = {.arena = &scratch};
    Str unit = str_of(repeated);
    size_t slot = str_find(unit, STR("%zu"));
    buf_add(&text, str_of(before));
    for (size_t i = 0; i < times; i++) {
        buf_add(&text, str_slice(unit, 0, slot));
        if (slot != NOT_FOUND)
            buf_format(&text, "%zu%s", i + 2, repeated + slot + STR("%zu").len);
    }
    buf_add(&text, str_of(after));
    write_record(root, 1, buf_str(&text));
    arena_free(&scratch);
}

static void write_numbered(Str root, size_t count, const char *before, bool names_previous,
                           const char *after) {
    for (size_t i = 2; i < count + 2; i++) {
        Arena scratch = {0};
        write_record(root, i,
                     str_format(&scratch, "%s%05zu%s", before, names_previous ? i - 1 : 1, after));
        arena_free(&scratch);
    }
}

static void many_keys(Str root, size_t size) {
    write_repeating(root, "---\nstatus: Accepted\n", "k%zu: v\n", size, "---\n");
}

static void long_chain(Str root, size_t size) {
    write_record(root, 1, STR("---\nstatus: accepted\n---\n"));
    write_numbered(root, size, "---\nstatus: accepted\nsupersedes: ADR-", true, "\n---\n");
}

static void long_cycle(Str root, size_t size) {
    long_chain(root, size);
    write_record(root, 1, str_format(&test_arena, "---\nsupersedes: ADR-%05zu\n---\n", size + 1));
}

static void one_supersedes_many(Str root, size_t size) {
    write_repeating(root, "---\nstatus: accepted\nsupersedes: [", "ADR-%zu, ", size, "]\n---\n");
    write_numbered(root, size, "---\nstatus: accepted\nweight: ", false, "\n---\n");
}

static void many_move_into_one(Str root, size_t size) {
    write_record(root, 1, STR("---\nstatus: accepted\n---\n"));
    write_numbered(root, size, "---\nstatus: superseded\nsuperseded-by: ADR-", false, "\n---\n");
}

static void long_value(Str root, size_t size) {
    write_repeating(root, "---\nstatus: Accepted (", "a note ", size / STR("a note ").len / 2,
                    ")\n---\n");
}

static void long_line_of_links(Str root, size_t size) {
    write_repeating(root, "# T\n\n* Related: ", "[a][b] [c]( ", size / STR("[a][b] [c]( ").len,
                    "\n\n## Status\n\nAccepted\n");
}

static void one_domain(Str root, size_t size) {
    write_record(root, 1,
                 STR("---\nstatus: accepted\ndomain: state-management\n---\n# Use MobX\n"));
    write_numbered(root, size, "---\nstatus: accepted\ndomain: state-management\nweight: ", false,
                   "\n---\n# Use Redux\n");
}

static void many_dead_links(Str root, size_t size) {
    write_numbered(root, size, "---\nsupersedes: ADR-7", true, "\n---\n");
}

static void many_lines(Str root, size_t size) {
    write_repeating(root, "# T\n", "- a\n", size / STR("- a\n").len, "\n## Status\n\nAccepted\n");
}

static void deep_markdown(Str root, size_t size) {
    write_repeating(root, "# T\n\n", "- > ", size / STR("- > ").len,
                    "x\n\n## Status\n\nAccepted\n");
}

static void huge_record(Str root, size_t size) {
    write_repeating(root, "---\nstatus: Accepted\n---\n", "Some text here.\n",
                    size / STR("Some text here.\n").len, "");
}

static void deep_yaml(Str root, size_t size) {
    write_repeating(root, "---\nstatus: Accepted\nx: ", "[", size, "\n---\n");
}

static void alias_bomb(Str root, size_t size) {
    Buf text = {.arena = &test_arena};
    buf_add(&text, STR("---\nstatus: Accepted\nk0: &k0 [x, x]\n"));
    for (size_t i = 1; i < size; i++)
        buf_format(&text, "k%zu: &k%zu [*k%zu, *k%zu]\n", i, i, i - 1, i - 1);
    buf_add(&text, STR("---\n"));
    write_record(root, 1, buf_str(&text));
}

const Extreme EXTREMES[EXTREME_COUNT] = {
    {"20,000 keys", many_keys, 20000, "madr", NULL, true},
    {"a chain of 10,000", long_chain, 10000, "madr", NULL, true},
    {"a cycle of 10,000", long_cycle, 10000, "madr", "more) supersedes", true},
    {"one supersedes 5,000", one_supersedes_many, 5000, "madr", NULL, true},
    {"5,000 links move into one", many_move_into_one, 5000, "forward", NULL, true},
    {"a 100 KB status", long_value, 200 * (size_t)KIB, "madr", NULL, true},
    {"a 200 KB line of links", long_line_of_links, 200 * (size_t)KIB, "madr", NULL, true},
    {"200 KB of nested Markdown", deep_markdown, 200 * (size_t)KIB, "madr", NULL, true},
    {"10,000 in one domain", one_domain, 10000, "madr", "conflicts with ADR-00001", true},
    {"10,000 dead links", many_dead_links, 10000, "madr", "names no record", true},
    {"15 MiB of short lines", many_lines, 15 * (size_t)MIB, "madr", NULL, true},
    {"a 17 MiB record", huge_record, 17 * (size_t)MIB, "madr", "16 MiB", false},
    {"30,000 keys", many_keys, 30000, "madr", "256 KiB", false},
    {"64 levels of brackets", deep_yaml, 64, "madr", "64 levels", false},
    {"250,000 levels of brackets", deep_yaml, 250000, "madr", "64 levels", false},
    {"aliases that double 60 times", alias_bomb, 60, "madr", "aliases expand", false},
};

void extreme_write(const Extreme *extreme, Str root, size_t size) {
    extreme->write(root, size);
    scratch_write(root, BYSTANDER, STR("---\nstatus: Approved\n---\n"));
}
