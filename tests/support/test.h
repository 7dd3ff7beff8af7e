/* cmocka, with what it needs included first, and assertions on slices. */
#ifndef ADRFIX_TESTS_SUPPORT_TEST_H
#define ADRFIX_TESTS_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define fail_test(...) (print_error(__VA_ARGS__), print_error("\n"), _fail(__FILE__, __LINE__))

#include "support/tree.h"

#define assert_text(actual, expected)                                                              \
    assert_string_equal(str_copy(&test_arena, actual).data, expected)
#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (!str_contains(text, str_of(part)))                                                     \
            fail_test("`%s` is not in:\n%.*s", part, FMT(text));                                   \
    } while (0)

#endif
