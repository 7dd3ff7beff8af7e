/* Whatever the simple reader takes, libfyaml reads to the same tree. */
#include "support/same_yaml.h"
#include "support/test.h"
#include "support/tree.h"

enum { BLOCKS = 60000, MOST_LINES = 5, MOST_PARTS = 4, ODD_ONE_IN = 6 };

static Str pick(uint64_t *seed, const char *const *choices, size_t count) {
    return str_of(choices[random_below(seed, count)]);
}

static void add_line(Buf *block, uint64_t *seed, Str line_break) {
    static const char *const STARTS[] = {"a: ",  "status: ", "b-c_1:  ", "k:", "k:",   "- ", "- ",
                                         "  - ", "  - ",     "   -  ",   "# ", "  # ", "",   " "};
    static const char *const USUAL[] = {"word",
                                        "two words",
                                        " ",
                                        "2024-01-02",
                                        "[a, b]",
                                        "[]",
                                        "[ \"x\" , 'y' ]",
                                        "\"q: #x\"",
                                        "''",
                                        " # note",
                                        "~",
                                        "é",
                                        "http://a/b#c",
                                        "承認"};
    static const char *const ODD[] = {":",
                                      ": ",
                                      "#",
                                      ",",
                                      "[",
                                      "]",
                                      "{",
                                      "}",
                                      "\"",
                                      "'",
                                      "\\",
                                      "-",
                                      "- ",
                                      "?",
                                      "? ",
                                      "&a",
                                      "*a",
                                      "!t",
                                      "|",
                                      ">",
                                      "%",
                                      "@",
                                      "`",
                                      "\t",
                                      "---",
                                      "...",
                                      "\xC2\x85",
                                      "\xC2\xA0",
                                      "\xE2\x80\xA8",
                                      "\xEF\xBB\xBF",
                                      "[a,]",
                                      "[a b ]",
                                      "(x)",
                                      "<<"};
    buf_add(block, pick(seed, STARTS, COUNT_OF(STARTS)));
    for (size_t parts = random_below(seed, MOST_PARTS); parts > 0; parts--)
        buf_add(block, random_below(seed, ODD_ONE_IN) ? pick(seed, USUAL, COUNT_OF(USUAL))
                                                      : pick(seed, ODD, COUNT_OF(ODD)));
    buf_add(block, line_break);
}

static void test_both_readers_agree(void **state) {
    (void)state;
    uint64_t seed = 1;
    size_t simple = 0;
    for (size_t i = 0; i < BLOCKS; i++) {
        Arena arena = {0};
        Buf block = {.arena = &arena};
        Str line_break = i % 4 ? STR("\n") : STR("\r\n");
        buf_add(&block, i % 2 ? CONCAT(&arena, STR("list:"), line_break) : STR(""));
        for (size_t lines = 1 + random_below(&seed, MOST_LINES); lines > 0; lines--)
            add_line(&block, &seed, line_break);
        YamlAgreement agreement = yaml_agreement(&arena, buf_str(&block));
        if (agreement == YAML_READ_DIFFERENTLY)
            fail_test("the readers differ on\n%s", block.data);
        simple += agreement == YAML_READ_ALIKE;
        arena_free(&arena);
    }
    assert_true(simple > BLOCKS / 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_both_readers_agree)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
