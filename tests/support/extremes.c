#include "support/extremes.h"

#include <stdlib.h>

enum { KIB = 1024, MIB = 1024 * KIB };

static void write_record(Str root, size_t number, Str content) {
    Arena scratch = {0};
    scratch_write(root, str_format(&scratch, "adr/%05zu-r.md", number), content);
    arena_free(&scratch);
}

/* With the number for each "%zu", and padded for each "%05zu". */
static void add_filled(Buf *text, Str unit, size_t number) {
    for (size_t slot; (slot = str_find_char(unit, '%')) != NOT_FOUND;) {
        bool padded = str_at(unit, slot + 1) == '0';
        buf_add(text, str_slice(unit, 0, slot));
        buf_format(text, "%0*zu", padded ? 5 : 1, number);
        unit = str_from(unit, slot + (padded ? STR("%05zu") : STR("%zu")).len);
    }
    buf_add(text, unit);
}

/* `before`, then `repeated` so many times, numbered from 2, then `after`. */
static void write_list(Str root, const char *path, const char *before, const char *repeated,
                       size_t times, const char *after) {
    Arena scratch = {0};
    Buf text = {.arena = &scratch};
    buf_add(&text, str_of(before));
    for (size_t i = 0; i < times; i++)
        add_filled(&text, str_of(repeated), i + 2);
    buf_add(&text, str_of(after));
    scratch_write(root, str_of(path), buf_str(&text));
    arena_free(&scratch);
}

static void write_repeating(Str root, const char *before, const char *repeated, size_t times,
                            const char *after) {
    write_list(root, "adr/00001-r.md", before, repeated, times, after);
}

/* Numbered from 2. */
static void write_files(Str root, size_t count, const char *path, const char *content) {
    for (size_t i = 0; i < count; i++) {
        Arena scratch = {0};
        Buf name = {.arena = &scratch};
        Buf text = {.arena = &scratch};
        add_filled(&name, str_of(path), i + 2);
        add_filled(&text, str_of(content), i + 2);
        scratch_write(root, buf_str(&name), buf_str(&text));
        arena_free(&scratch);
    }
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
                    "\n\n## Status\n\nAccepted\n\n[b]: https://example.com\n");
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

static void repeated_items(Str root, size_t size) {
    write_repeating(root, "---\nstatus: accepted\nsupersedes: [", "2,", size, "]\n---\n");
    write_record(root, 2, STR("---\nstatus: accepted\n---\n"));
}

static void aliases_of_a_long_string(Str root, size_t size) {
    Buf text = {.arena = &test_arena};
    buf_add(&text, STR("---\nstatus: Accepted\nx: &x "));
    for (size_t i = 0; i < 20 * size; i++)
        buf_add(&text, STR("ADR-2 "));
    buf_add(&text, STR("\nrelated: ["));
    write_repeating(root, str_c(&test_arena, buf_str(&text)), "*x, ", size, "]\n---\n");
}

static void long_line_of_tags(Str root, size_t size) {
    write_repeating(root, "# T\n\n* Status: accepted\n* Tags: ", "a,", size / STR("a,").len, "\n");
}

static void long_line_of_references(Str root, size_t size) {
    write_repeating(root, "# T\n\n* Status: accepted\n* Supersedes: ", "2,", size / STR("2,").len,
                    "\n");
}

static void duplicates_cite_their_number(Str root, size_t size) {
    write_files(root, size, "adr/00001-topic%zu.md",
                "---\nstatus: accepted\nrelated: ADR-00001\n---\n");
}

static void many_collections(Str root, size_t size) {
    scratch_write(root, STR(".adrfix.yml"), STR("collections: [adr, \"p/*/adr\"]\n"));
    write_files(root, size, "p/%zu/adr/0001-a.md", "---\nstatus: accepted\n---\n");
    write_files(root, size, "p/%zu/adr/0002-b.md",
                "---\nstatus: accepted\nsupersedes: 0001-a.md\nrelated: ADR-0003\n---\n");
}

static void git(Str root, const char *arguments) {
    Str line = str_format(
        &test_arena, "git -c user.name=A -c user.email=a@example.com -c gc.auto=0 %s", arguments);
    if (process_run(root, words_of(line), STR("")).status != 0)
        abort();
}

/* The size is the number of records, and of files. */
static void all_cover_all(Str root, size_t size) {
    git(root, "init -q -b main");
    git(root, "commit -q --allow-empty -m Start");
    write_files(root, size, "adr/%05zu-r.md",
                "---\nstatus: accepted\n---\n# Store %zu\n\nFor `src/app`.\n\n"
                "## Considered Options\n\n* Zustand\n* Redux\n* Brand%zu\n\n"
                "## Decision Outcome\n\nChosen option: \"Zustand\", because it is small.\n");
    write_files(root, size, "src/app/%zu.js", "import { create } from 'zustand';\nlet a = %zu;\n");
}

static void write_plain_records(Str root, size_t count) {
    write_files(root, count, "adr/%05zu-topic%zu.md", "---\nstatus: accepted\n---\n# Topic %zu\n");
}

static void dead_links_in_a_record(Str root, size_t size) {
    write_plain_records(root, size);
    write_repeating(root, "---\nstatus: accepted\n---\n# T\n\n", "See [it](0%05zu-topic%zu.md).\n",
                    size, "");
}

static void dead_links_in_a_page(Str root, size_t size) {
    write_plain_records(root, size);
    write_list(root, "guide.md", "# Guide\n\n", "See [Topic %zu](adr/%05zu-old.md). ", size, "\n");
}

static void links_to_nothing(Str root, size_t size) {
    write_repeating(root, "---\nstatus: accepted\n---\n# T\n\n", "![it](img%zu/gone.png)\n", size,
                    "");
}

#define INDEX_HEAD "# Decisions\n\n| ADR | Title | Status |\n|---|---|---|\n"
#define INDEX_ROW(status) "| [%05zu](%05zu-topic%zu.md) | Topic %zu | " status " |\n"

static void index_lacks_half(Str root, size_t size) {
    write_plain_records(root, size - 2);
    Buf text = {.arena = &test_arena};
    buf_add(&text, STR(INDEX_HEAD));
    for (size_t number = 2; number < size; number++)
        if (number % 2 == 0 || number == 3)
            add_filled(&text, STR(INDEX_ROW("accepted")), number);
    scratch_write(root, STR("adr/README.md"), buf_str(&text));
}

static void index_is_stale(Str root, size_t size) {
    write_plain_records(root, size);
    write_list(root, "adr/README.md", INDEX_HEAD, INDEX_ROW("proposed"), size, "");
}

static void many_pages(Str root, size_t size) {
    write_plain_records(root, size);
    write_files(root, size, "guide/%zu/README.md", "See [it](../../adr/%zu-topic%zu.md).\n");
}

static void long_baseline(Str root, size_t size) {
    write_repeating(root, "---\nstatus: accepted\n---\n# T\n\n", "![it](gone%zu.png)\n", size, "");
    write_list(root, ".adrfix-baseline.json", "{\"version\": 1, \"findings\": [\n",
               "{\"file\": \"adr/00001-r.md\", \"rule\": \"broken-link\", "
               "\"value\": \"gone%zu.png\"},\n",
               size, "{\"file\": \"adr/00002-r.md\", \"rule\": \"broken-link\"}]}\n");
}

static void cited_by_many(Str root, size_t size) {
    write_record(root, 1, STR("---\nstatus: accepted\n---\n"));
    write_files(root, size, "adr/%05zu-r.md",
                "---\nstatus: accepted\nrelated: ADR-00001\n---\nSee [it](00001-r.md).\n");
}

static void cited_often(Str root, size_t size) {
    write_record(root, 1, STR("---\nstatus: accepted\n---\n"));
    write_list(root, "guide.md", "", "See [ADR-00001](adr/00001-r.md) and ADR-00001.\n", size, "");
    write_list(root, "code.c", "", "f(/* ADR-00001 */);", size, "\n");
    write_list(root, "adr/00002-r.md", "# T\n\n", "* [ADR-00001](00001-r.md)\n", size, "");
}

/* `times` of `unit`, numbered from 2, become the history of the branch `main`. It is in the
 * language of git fast-import. */
static void write_history(Str root, const char *first, const char *unit, size_t times,
                          const char *last) {
    Arena scratch = {0};
    Buf history = {.arena = &scratch};
    buf_add(&history, str_of(first));
    for (size_t i = 0; i < times; i++)
        add_filled(&history, str_of(unit), i + 2);
    buf_add(&history, str_of(last));
    git(root, "init -q -b main");
    if (process_run(root, words_of(STR("git fast-import --quiet")), buf_str(&history)).status != 0)
        abort();
    git(root, "reset -q --hard");
    arena_free(&scratch);
}

#define COMMIT(branch) "commit refs/heads/" branch "\ncommitter A <a@example.com> 0 +0000\ndata 0\n"
#define PUT(path, text) "M 644 inline " path "\ndata <<END\n" text "END\n"
#define ACCEPTED "---\nstatus: accepted\n---\n"

/* Each number was taken on the base branch, and again in the work tree. */
static void many_duplicates(Str root, size_t size) {
    write_history(root, COMMIT("main"), PUT("adr/%05zu-topic%zu.md", ACCEPTED "# %zu. Topic %zu\n"),
                  size, "");
    write_files(root, size, "adr/%05zu-rival%zu.md", ACCEPTED "# %zu. Rival %zu\n");
    write_list(root, "guide.md", "# Guide\n\n", "* [ADR-%05zu](adr/%05zu-rival%zu.md)\n", size, "");
}

/* Each commit of a branch adds a file that cites its record, whose number the base has taken. */
static void merged_twins(Str root, size_t size) {
    write_history(root,
                  COMMIT("main") PUT("adr/00001-r.md", ACCEPTED)
                      COMMIT("topic") "from refs/heads/main\n" PUT("adr/00002-queue.md", ACCEPTED)
                          COMMIT("main") PUT("adr/00002-cache.md", ACCEPTED),
                  COMMIT("topic") PUT("src/p%zu.c", "/* See ADR-00002. */\nint p%zu;\n"), size, "");
    git(root, "merge -q --no-edit topic");
}

static void links_to_nothing_in_a_page(Str root, size_t size) {
    write_plain_records(root, 3);
    write_list(root, "guide.md", "# Guide\n\n", "See [it](adr/gone%zu.md).\n", size, "");
}

static void huge_file_of_mentions(Str root, size_t size) {
    write_record(root, 1, STR(ACCEPTED));
    write_list(root, "guide.md", "", "See ADR-00001.\n", size / STR("See ADR-00001.\n").len + 1,
               "");
}

#define REPAIR "--dry-run --unsafe-fixes --profile madr"
#define SARIF "--format sarif --profile madr"
#define RENUMBER "renumber --dry-run adr/00001-r.md 70000"

const Extreme EXTREMES[] = {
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
    {"900 aliases of 108 KB", aliases_of_a_long_string, 900, "madr", "aliases expand", false},
    {"a 14 MB line of references", long_line_of_references, 14 * (size_t)MIB, "madr", "1 MiB",
     false},
    {"a 14 MB line of tags", long_line_of_tags, 14 * (size_t)MIB, .scales = true,
     .command = {"--migrate " REPAIR, 1, "limit of 5,000 values", 1}},
    {"SARIF: 2,000 repeated items", repeated_items, 2000, .scales = true,
     .command = {SARIF, 1, "those that are bound up with it", 1}},
    {"SARIF: one supersedes 10,000", one_supersedes_many, 10000, .scales = true,
     .command = {SARIF, 1, "\"text\": \"Unsafe: ", 10000}},
    {"SARIF: 10,000 unsafe fixes", dead_links_in_a_page, 10000, .scales = true,
     .command = {SARIF, 1, "\"text\": \"Unsafe: ", 12}},
    {"10,000 cite their shared number", duplicates_cite_their_number, 10000, .scales = true,
     .command = {SARIF, 1, "\"ruleId\": \"duplicate-number\"", 10000}},
    {"5,000 collections", many_collections, 5000, .scales = true,
     .command = {REPAIR, 1, "+status: superseded", 5000}},
    {"review: 2,000 cover 2,000", all_cover_all, 2000, .scales = true,
     .command = {"review --base main", 1, "(Store 2)", 1}},
    {"the same as JSON", all_cover_all, 2000,
     .command = {"review --base main --format json", 2, "limit of 250,000 pairs", 1}},
    {"10,000 dead links in a record", dead_links_in_a_record, 10000, .scales = true,
     .command = {REPAIR, 1, "+See [it](", 10000}},
    {"10,000 dead links in a line", dead_links_in_a_page, 10000, .scales = true,
     .command = {REPAIR, 1, "-topic", 10000}},
    {"10,000 links to nothing", links_to_nothing, 10000, .scales = true,
     .command = {"", 1, "gone.png", 10000}},
    {"an index lacks 5,000 of 10,000", index_lacks_half, 10000, .scales = true,
     .command = {REPAIR, 1, "\n+| [", 4999}},
    {"10,000 stale statuses", index_is_stale, 10000, .scales = true,
     .command = {REPAIR, 1, "| accepted |", 10001}},
    {"5,000 pages", many_pages, 5000, .scales = true, .command = {REPAIR, 1, "+See [it](", 5000}},
    {"a baseline of 100,000", long_baseline, 100000, .scales = true,
     .command = {"--format json", 1, "\"baselined\": 100000", 1}},
    {"the same, updated", long_baseline, 100000, .scales = true,
     .command = {"--update-baseline --dry-run", 1, "\n+    {", 100001}},
    {"renumber: 10,000 cite it", cited_by_many, 10000, .scales = true,
     .command = {RENUMBER, 1, "+related: ADR-70000", 10000}},
    {"renumber: 10,000 in a file", cited_often, 10000, .scales = true,
     .command = {RENUMBER, 1, "ADR-70000", 40000}},
    {"renumber: 1,000 duplicates", many_duplicates, 1000, .scales = true,
     .command = {"renumber --dry-run", 1, "\n+* [ADR-0", 1000}},
    {"renumber: 500 commits merged", merged_twins, 500, .scales = true,
     .command = {"renumber --dry-run", 1, "+/* See ADR-00003.", 500}},
    {"renumber: 16 MiB of mentions", huge_file_of_mentions, 16 * (size_t)MIB,
     .command = {RENUMBER, 1, "too large to edit", 10000}},
    {"200,000 dead links in a page", links_to_nothing_in_a_page, 200000, .scales = true,
     .command = {"--select broken-link", 0, "does not exist", 200000}},
    {"200,000 dead links, and a fix", links_to_nothing_in_a_page, 200000,
     .command = {"", 1, "does not exist", 200000}},
};

const size_t EXTREME_COUNT = COUNT_OF(EXTREMES);

StrList extreme_command_line(const Extreme *extreme, Str program) {
    if (extreme->command.arguments)
        return words_of(
            str_format(&test_arena, "\"%.*s\" %s", FMT(program), extreme->command.arguments));
    return words_of(str_format(&test_arena,
                               "\"%.*s\" --dry-run --migrate --unsafe-fixes --profile %s",
                               FMT(program), extreme->profile));
}

void extreme_write(const Extreme *extreme, Str root, size_t size) {
    extreme->write(root, size);
    scratch_write(root, BYSTANDER, STR("---\nstatus: Approved\n---\n"));
}
