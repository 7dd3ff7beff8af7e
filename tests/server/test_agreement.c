/* After each of a seeded series of edits, the server's diagnostics are what the command finds in a
 * copy where the buffers are saved; and fixing all gives what --write makes of that copy. */
#include "base/path.h"
#include "server/fixture.h"

enum { RECORDS = 6, FILES = RECORDS + 3, SEEDS = 24, STEPS = 32, FIX_EVERY = 8 };

#define PICK(seed, choices) (choices)[random_below(seed, COUNT_OF(choices))]

typedef struct {
    uint64_t seed;
    Editor editor;
    Str copy;
    Tree disk;
    Tree seen; /* the disk, with the buffers over it */
    bool is_open[FILES];
    bool is_broken[FILES];
    const char *usual_status; /* often enough to tip the profile, or to make a dialect */
    size_t first_file;        /* of those that are opened; the rest only have findings caused */
    size_t files_in_use;
} Trial;

static size_t compared;
static size_t fixed;

/* The last record exists only as a buffer. */
static const char *path_of(size_t file) {
    return file == RECORDS + 1 ? "docs/adr/README.md"
           : file == RECORDS + 2
               ? "docs/guide.md"
               : str_format(&test_arena, "docs/adr/%04zu-r%zu.md", file + 1, file + 1).data;
}

static void add_line(Buf *text, uint64_t *seed, const char *pattern) {
    char number = (char)('1' + random_below(seed, RECORDS + 2));
    for (; *pattern; pattern++)
        buf_add_char(text, (char)(*pattern == '@' ? number : *pattern));
    buf_add_char(text, '\n');
}

static Str make_text(Trial *trial, size_t file) {
    static const char *const STATUSES[] = {"accepted",
                                           "Accepted",
                                           "proposed",
                                           "superseded",
                                           "parked",
                                           "approved",
                                           "superseded by ADR-000@",
                                           "acepted"};
    static const char *const KEYS[] = {"supersedes: ADR-000@",  "superseded-by: ADR-000@",
                                       "Superseded_By: 000@",   "extends: ADR-000@",
                                       "date: 03/04/2020",      "date: 25/04/2020",
                                       "date: 04/25/2020",      "domain: state",
                                       "related: [000@-r@.md]", "# adrfix-disable status-value"};
    static const char *const PROSE[] = {"# Use Redux",
                                        "# @. Use Zustand",
                                        "See [ADR-000@](000@-r@.md).",
                                        "See [it](0009-r@.md).",
                                        "[ADR-0001](000@-r@.md)",
                                        "## Decision\n\nWe use Redux for state.",
                                        "* Status: accepted",
                                        "Some words."};
    static const char *const ENTRIES[] = {"- [ADR-000@](000@-r@.md)",
                                          "- [ADR-000@](000@-r@.md) Proposed",
                                          "- [old](adr/0009-r@.md)", "- words"};
    uint64_t *seed = &trial->seed;
    Buf text = {.arena = &test_arena};
    trial->is_broken[file] = false;
    if (file <= RECORDS && random_below(seed, 12)) {
        buf_add(&text, STR("---\nstatus: "));
        add_line(&text, seed, random_below(seed, 3) ? trial->usual_status : PICK(seed, STATUSES));
        size_t first = random_below(seed, COUNT_OF(KEYS));
        for (size_t i = 0; i < random_below(seed, 4); i++)
            add_line(&text, seed, KEYS[(first + 3 * i) % COUNT_OF(KEYS)]);
        trial->is_broken[file] = random_below(seed, 20) == 0;
        buf_add(&text, trial->is_broken[file] ? STR("tags: [\n---\n") : STR("---\n"));
    }
    for (size_t i = random_below(seed, file <= RECORDS ? 4 : 8); i > 0; i--) {
        add_line(&text, seed, file <= RECORDS ? PICK(seed, PROSE) : PICK(seed, ENTRIES));
        buf_add(&text, file <= RECORDS ? STR("\n") : STR(""));
    }
    return buf_str(&text);
}

static Outcome run_on_copy(const Trial *trial, const char *options, const bool *named) {
    scratch_remove(trial->copy);
    tree_write(trial->copy, trial->seen);
    StrList command = words_of(str_format(&test_arena, "\"%s\" %s", adrfix_program.data, options));
    for (size_t file = 0; file < FILES; file++)
        if (named[file])
            PUSH(&test_arena, &command, str_of(path_of(file)));
    return process_run(trial->copy, command, STR(""));
}

static Str line_for(Str path, const int place[4], bool is_error, json_t *rule, json_t *message) {
    /* Only a plan tries a fix, and so knows that its result would be refused. */
    Str words = json_str(message);
    words = str_slice(words, 0, str_find(words, STR(" (by hand: the settings")));
    return str_format(&test_arena, "%.*s:%d:%d-%d:%d %d %s %.*s\n", FMT(path), place[0], place[1],
                      place[2], place[3], is_error, json_string_value(rule), FMT(words));
}

static StrList lines_of_command(Str report) {
    json_t *root = json_loadb(report.data, report.len, 0, NULL);
    StrList lines = {0};
    for (size_t i = 0; i < json_array_size(at(root, "findings")); i++) {
        json_t *one = json_array_get(at(root, "findings"), i);
        static const char *const KEYS[] = {"line", "column", "end-line", "end-column"};
        int place[4];
        for (size_t k = 0; k < COUNT_OF(KEYS); k++)
            place[k] = (int)json_integer_value(at(one, KEYS[k])) - 1;
        PUSH(&test_arena, &lines,
             line_for(json_str(at(one, "path")), place,
                      str_is(json_str(at(one, "severity")), "error"), at(one, "rule"),
                      at(one, "message")));
    }
    json_decref(root);
    str_list_sort_natural(lines);
    return lines;
}

static StrList lines_of_server(Editor *editor) {
    editor_settle(editor);
    StrList lines = {0};
    for (size_t file = 0; file < FILES; file++) {
        json_t *list = at(json_object_get(editor->diagnostics, editor_uri(editor, path_of(file))),
                          "diagnostics");
        for (size_t i = 0; i < json_array_size(list); i++) {
            json_t *one = json_array_get(list, i);
            static const char *const KEYS[] = {"range.start.line", "range.start.character",
                                               "range.end.line", "range.end.character"};
            int place[4];
            for (size_t k = 0; k < COUNT_OF(KEYS); k++)
                place[k] = (int)json_integer_value(at(one, KEYS[k]));
            PUSH(&test_arena, &lines,
                 line_for(str_of(path_of(file)), place,
                          json_integer_value(at(one, "severity")) == 1, at(one, "code"),
                          at(one, "message")));
        }
    }
    str_list_sort_natural(lines);
    return lines;
}

static void compare_findings(Trial *trial) {
    StrList shown = lines_of_server(&trial->editor);
    Outcome outcome = run_on_copy(trial, "--format json", trial->is_open);
    /* Only a plan can tell that a repair would tip the detected profile. */
    if (str_contains(outcome.err, STR("once repaired would be taken for")))
        return;
    StrList found = lines_of_command(outcome.out);
    bool any_broken = false;
    for (size_t file = 0; file < FILES; file++)
        any_broken |= trial->is_open[file] && trial->is_broken[file];
    compared += found.count;
    EACH (const Str, line, shown)
        if (!str_list_has(found, *line))
            fail_test("in %s, only the server finds %s", trial->copy.data, line->data);
    EACH (const Str, line, found)
        if (!any_broken && !str_list_has(shown, *line))
            fail_test("in %s, only the command finds %s", trial->copy.data, line->data);
    assert_true(any_broken || shown.count == found.count);
}

static void compare_fixes(Trial *trial, size_t file) {
    json_t *reply = editor_request(
        &trial->editor, "textDocument/codeAction",
        parse("{'textDocument': {'uri': '%s'}, 'context': {'only': ['source.fixAll']}, 'range':"
              "{'start': {'line': 0, 'character': 0}, 'end': {'line': 0, 'character': 0}}}",
              editor_uri(&trial->editor, path_of(file))));
    bool named[FILES] = {false};
    named[file] = true;
    run_on_copy(trial, "--write", named);
    Tree mended = editor_apply(&trial->editor, at(reply, "result.0.edit"), trial->seen);
    Str differing = tree_difference(mended, tree_read(trial->copy));
    if (differing.len)
        fail_test("--write made this of %.*s:\n%.*s\nThe server said: %s", FMT(differing),
                  FMT(scratch_read(trial->copy, differing)), dump(reply).data);
    fixed += tree_difference(mended, trial->seen).len > 0;
}

static void step(Trial *trial, size_t number) {
    size_t file = (trial->first_file + random_below(&trial->seed, trial->files_in_use)) % FILES;
    const char *path = path_of(file);
    const TreeFile *saved = tree_find(trial->disk, str_of(path));
    size_t open = 0;
    for (size_t i = 0; i < FILES; i++)
        open += trial->is_open[i];
    if (trial->is_open[file] && open > 1 && saved && random_below(&trial->seed, 4) == 0) {
        editor_tell(&trial->editor, "didClose", path);
        tree_put(&trial->seen, saved->path, saved->content);
        trial->is_open[file] = false;
    } else {
        Str text = make_text(trial, file);
        tree_put(&trial->seen, str_of(path), text);
        if (trial->is_open[file])
            editor_change(&trial->editor, path, text);
        else
            editor_open_uri(&trial->editor, editor_uri(&trial->editor, path), text);
        trial->is_open[file] = true;
    }
    compare_findings(trial);
    if (trial->is_open[file] && number % FIX_EVERY == 0)
        compare_fixes(trial, file);
}

static void run_trial(size_t number) {
    static const char *const SURROUNDINGS[][3] = {
        {"accepted"},
        {"Accepted"},
        {"parked"},
        {"accepted", "check-adrs.py", "assert status in ('approved', 'acepted')\n"},
        {"accepted", ".adrfix.yml", "profile: forward\n"},
        {"Accepted", ".adrfix.yml", "profile: blueprint\n"},
        {"accepted", ".adrfix.yml", "profile: madr\n"},
        {"Accepted", ".madrlintrc.json", "{}\n"}};
    const char *const *around = SURROUNDINGS[number % COUNT_OF(SURROUNDINGS)];
    Trial trial = {number, .copy = scratch_new(), .usual_status = around[0],
                   .first_file = number % FILES,
                   .files_in_use = number % 3 ? 1 + number % 3 : FILES};
    for (size_t file = 0; file < FILES; file++)
        if (file != RECORDS)
            tree_put(&trial.disk, str_of(path_of(file)), make_text(&trial, file));
    if (around[1])
        tree_put(&trial.disk, str_of(around[1]), str_of(around[2]));
    trial.seen = trial.disk;
    FREEZE(&test_arena, &trial.seen);
    Str root = scratch_new();
    tree_write(root, trial.disk);
    trial.editor = editor_start(root, ABLE_CLIENT);
    for (size_t i = 0; i < STEPS; i++)
        step(&trial, i);
    editor_stop(&trial.editor);
    assert_text(tree_difference(tree_read(root), trial.disk), "");
    scratch_remove(root);
    scratch_remove(trial.copy);
}

static void the_server_agrees_with_the_command(void **state) {
    (void)state;
    size_t seeds = getenv("SEEDS") ? str_to_number(str_of(getenv("SEEDS"))) : SEEDS;
    for (size_t number = 0; number < seeds; number++)
        run_trial(number);
    print_message("%zu findings compared, and %zu repairs\n", compared, fixed);
    assert_true(compared > seeds * STEPS && fixed > seeds);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_server_agrees_with_the_command)};
    return find_program(argc, argv) ? cmocka_run_group_tests(tests, NULL, NULL) : EXIT_FAILURE;
}
