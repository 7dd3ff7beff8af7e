#include "base/lines.h"
#include "base/path.h"
#include "base/spelling.h"
#include "base/splice.h"
#include "base/utf8.h"
#include "os/file.h"
#include "os/folder.h"
#include "support/test.h"

static void paths_fold_and_relate(void **state) {
    (void)state;
    assert_text(path_join(&test_arena, STR("a/b"), STR("../c/./d")), "a/c/d");
    assert_text(path_join(&test_arena, STR("a"), STR("../../b")), "../b");
    assert_text(path_join(&test_arena, STR("a"), STR("/b/")), "/b");
    assert_text(path_relative(&test_arena, STR("a/b"), STR("a/c/d")), "../c/d");
    assert_text(path_relative(&test_arena, STR("/"), STR("/a")), "a");
    assert_text(path_relative(&test_arena, STR("/a/b"), STR("/a/b")), "");
    assert_false(path_within(STR("docs/adrs"), STR("docs/adr")));
    assert_false(path_within(STR("../a"), STR("")));
    assert_text(path_encode(&test_arena, STR("a b/\xC3\xA9#")), "a%20b/%C3%A9%23");
    assert_text(path_decode(&test_arena, STR("a%20b%zz%")), "a b%zz%");
}

static void columns_count_characters_after_the_bom(void **state) {
    (void)state;
    Str text = STR("\xEF\xBB\xBF\xC3\xA9x\r\nab");
    Position first = position_at(text, 5, (Position){0});
    assert_int_equal(first.line, 1);
    assert_int_equal(first.column, 2);
    Position second = position_at(text, 9, first);
    assert_int_equal(second.line, 2);
    assert_int_equal(second.column, 2);
}

static void broken_utf8_is_replaced(void **state) {
    (void)state;
    assert_text(utf8_repair(&test_arena, STR("Jos\xE9 \xC3\xA9")), "Jos\xEF\xBF\xBD \xC3\xA9");
    assert_false(utf8_is_valid(STR("\xED\xA0\x80")));
}

static void phrases_ignore_case_in_any_script(void **state) {
    (void)state;
    assert_true(phrase_equal(STR("ACCEPTÉ"), STR("accepté")));
    assert_true(phrase_equal(STR("Принято"), STR("принято")));
    assert_true(phrase_equal(STR("On-Hold"), STR("on hold")));
    assert_false(phrase_equal(STR("acceptè"), STR("accepté")));
}

static void letters_change_case_in_any_script(void **state) {
    (void)state;
    assert_text(text_recase(&test_arena, STR("Łódź ΟΔΟΣ"), RECASE_LOWER), "łódź οδοσ");
    assert_text(text_recase(&test_arena, STR("éCARTÉ"), RECASE_TITLE), "Écarté");
    assert_text(text_recase(&test_arena, STR("groß \xE9"), RECASE_UPPER), "GROß \xE9");
}

static void width_is_in_columns(void **state) {
    (void)state;
    assert_int_equal(utf8_width(STR("Cafe\u0301")), 4);
    assert_int_equal(utf8_width(STR("日本 ✅")), 7);
    assert_int_equal(utf8_width(STR("\u26A0\uFE0F")), 2);
    assert_int_equal(utf8_width(STR("\U0001F469\u200D\U0001F4BB")), 2);
    assert_int_equal(utf8_width(STR("\U0001F1F3\U0001F1F4")), 2);
}

static void numbers_sort_by_value(void **state) {
    (void)state;
    assert_true(str_compare_natural(STR("ADR-9"), STR("ADR-10")) < 0);
    assert_true(str_compare_natural(STR("ONT-0071a"), STR("ONT-0071")) > 0);
    assert_int_equal(spelling_distance(STR("porfile"), STR("profile")), 1);
}

static void only_a_near_name_is_suggested(void **state) {
    (void)state;
    StrList few = words_of(STR("text json markdown"));
    assert_text(spelling_nearest(STR("jsno"), few), "json");
    assert_text(spelling_nearest(STR("mark"), few), "markdown");
    assert_text(spelling_nearest(STR("x"), few), "");
    assert_text(spelling_hint(&test_arena, STR("yaml"), few),
                "the choices are text, json, markdown");
    assert_text(spelling_hint(&test_arena, STR("nine"), words_of(STR("a b c d e f g"))),
                "no known name is like it.");
}

static void a_runaway_pattern_is_an_error(void **state) {
    (void)state;
    Pattern pattern = {.source = "^(?<number>(a|aa)+)+$"};
    Error error = {0};
    Str found;
    assert_true(pattern_compile(&pattern, &error));
    assert_false(pattern_capture(&pattern,
                                 STR("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa.md"),
                                 "number", &found, &error));
    assert_contains(error.message, "limit");
    assert_true(pattern_capture(&pattern, STR("\xFF"), "number", &found, &error));
    assert_null(found.data);
    pattern_free(&pattern);
    error_free(&error);
}

static SpliceList random_splices(uint64_t *seed, size_t len) {
    SpliceList splices = {0};
    for (size_t at = random_below(seed, 4); at <= len; at += random_below(seed, 6)) {
        size_t end = at + random_below(seed, 4);
        end = end < len ? end : len;
        PUSH(&test_arena, &splices,
             (Splice){{at, end}, str_slice(STR("XYZ"), 0, random_below(seed, 4))});
        at = end;
    }
    return splices;
}

static void composed_splices_have_the_effect_of_both(void **state) {
    (void)state;
    uint64_t seed = 1;
    Str text = STR("abcdefghijklmnopqrst");
    for (int round = 0; round < 3000; round++) {
        SpliceList first = random_splices(&seed, text.len);
        Str middle = splices_apply(&test_arena, text, first);
        SpliceList second = random_splices(&seed, middle.len);
        Str result = splices_apply(&test_arena, middle, second);
        SpliceCursor cursor = {.splices = splices_compose(&test_arena, first, second, result)};
        assert_text(splices_apply(&test_arena, text, cursor.splices), result.data);
        for (size_t at = 0; at < result.len; at++)
            assert_true(splices_to_old(&cursor, at) <= text.len);
        cursor = (SpliceCursor){.splices = first};
        for (size_t at = 0; at < middle.len; at++)
            if (is_lower(middle.data[at]))
                assert_int_equal(splices_to_old(&cursor, at), middle.data[at] - 'a');
    }
}

static void a_long_text_is_formatted_whole(void **state) {
    (void)state;
    for (int width = 500; width < 530; width++) {
        Str text = str_format(&test_arena, "%*d", width, 7);
        assert_int_equal(text.len, width);
        assert_string_equal(text.data + text.len - 2, " 7");
    }
}

static char as_an_a(char c) {
    (void)c;
    return 'a';
}

static Str letters(int count) {
    return str_map(&test_arena, str_format(&test_arena, "%*s", count, ""), as_an_a);
}

static void a_needle_is_found_at_any_place(void **state) {
    (void)state;
    const Str needles[] = {STR("x"), STR(".md"), STR("aab"), STR("more than sixteen bytes")};
    EACH_IN (const Str, needle, needles)
        for (int before = 0; before < 300; before++) {
            Str lead = letters(before);
            Str text = CONCAT(&test_arena, lead, *needle, lead, *needle);
            assert_int_equal(str_find(text, *needle), before);
            Str cut = str_slice(text, 0, lead.len + needle->len);
            assert_int_equal(str_find(cut, *needle), before);
            assert_int_equal(str_find(str_slice(cut, 0, cut.len - 1), *needle), NOT_FOUND);
        }
    assert_int_equal(str_find(STR("a"), STR("")), 0);
}

static void a_byte_is_found_and_counted_at_any_place(void **state) {
    (void)state;
    for (int before = 0; before < 70; before++)
        for (int after = 0; after < 70; after++) {
            Str text = CONCAT(&test_arena, letters(before), STR("\n\x8A\n\v"), letters(after));
            assert_int_equal(str_find_last(text, '\n'), before + 2);
            assert_int_equal(str_find_last(text, '\x8A'), before + 1);
            assert_int_equal(str_find_last(text, '/'), NOT_FOUND);
            assert_int_equal(lines_count_breaks(text), 2);
        }
}

static void a_wildcard_may_end_in_anything(void **state) {
    (void)state;
    assert_true(wildcard_matches(STR("*.log"), STR("a.log")));
    assert_true(wildcard_matches(STR("*.py[co]"), STR("a.pyc")));
    assert_true(wildcard_matches(STR("a\\b"), STR("ab")));
    assert_true(wildcard_matches(STR("a?"), STR("ab")));
    assert_false(wildcard_matches(STR("*.log"), STR("a.logs")));
    assert_false(wildcard_matches(STR("log"), STR("catalog")));
}

static void a_text_is_loaded_whole_and_an_image_not(void **state) {
    (void)state;
    Str root = scratch_new();
    Str text = CONCAT(&test_arena, letters(100000), STR("end"));
    scratch_write(root, STR("long.txt"), text);
    scratch_write(root, STR("image.png"), CONCAT(&test_arena, STR("PNG\0"), text));
    FileContent content;
    assert_true(file_load_text(&test_arena, root, STR("long.txt"), &content));
    assert_text(content.text, text.data);
    assert_false(file_load_text(&test_arena, root, STR("image.png"), &content));
    scratch_remove(root);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_fold_and_relate),
        cmocka_unit_test(a_needle_is_found_at_any_place),
        cmocka_unit_test(a_byte_is_found_and_counted_at_any_place),
        cmocka_unit_test(a_wildcard_may_end_in_anything),
        cmocka_unit_test(a_text_is_loaded_whole_and_an_image_not),
        cmocka_unit_test(a_long_text_is_formatted_whole),
        cmocka_unit_test(columns_count_characters_after_the_bom),
        cmocka_unit_test(broken_utf8_is_replaced),
        cmocka_unit_test(phrases_ignore_case_in_any_script),
        cmocka_unit_test(letters_change_case_in_any_script),
        cmocka_unit_test(width_is_in_columns),
        cmocka_unit_test(numbers_sort_by_value),
        cmocka_unit_test(only_a_near_name_is_suggested),
        cmocka_unit_test(a_runaway_pattern_is_an_error),
        cmocka_unit_test(composed_splices_have_the_effect_of_both),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
