#include "golden/findings.h"

#include <jansson.h>

#include "base/pattern.h"
#include "support/test.h"

static Str as_lines(const char *setting, StrList values) {
    Buf lines = {.arena = &test_arena};
    EACH (const Str, value, values)
        buf_format(&lines, "%s: %.*s\n", setting, FMT(*value));
    return buf_str(&lines);
}

void findings_check(const Case *golden, const char *setting, Str output) {
    static Pattern finding = {
        .source = "^(?:docs?/adr/)?(.+?:\\d+):\\d+: (error|warning): .* \\[([a-z-]+)\\]$"};
    StrList found = {0};
    for (Str rest = output; rest.len;) {
        Match match;
        if (pattern_find(&finding, str_cut(&rest, '\n'), &match))
            PUSH(&test_arena, &found, str_join(&test_arena, (StrList){match.group + 1, 3}, " "));
    }
    Str lines = as_lines(setting, found);
    if (!str_equal(lines, as_lines(setting, case_setting(golden, setting))))
        fail_test("the `%s` lines would be right as\n%.*s(end) for\n%.*s", setting, FMT(lines),
                  FMT(output));
}

void findings_check_none_raised(Str before, Str printed, Str after, StrList touched) {
    static Pattern finding = {.source = "^(.+?):\\d+:\\d+: (?:error|warning): .*( \\[[a-z-]+\\])$"};
    while (after.len) {
        Match match;
        if (pattern_find(&finding, str_cut(&after, '\n'), &match) &&
            str_list_has(touched, match.group[1]) && !str_contains(before, match.group[2]) &&
            !str_contains(printed, match.group[2]))
            fail_test("the command raised %.*s", FMT(match.group[0]));
    }
}

static Str text_of(json_t *value) {
    StrList items = {0};
    for (size_t i = 0; i < json_array_size(value); i++)
        PUSH(&test_arena, &items, str_of(json_string_value(json_array_get(value, i))));
    return json_is_array(value) ? str_join(&test_arena, items, ",")
                                : str_of(json_string_value(value));
}

void readings_check(const Case *golden, Str listing) {
    json_t *root = json_loads(str_chars(listing), 0, NULL);
    json_t *records = json_object_get(root, "records");
    StrList readings = case_setting(golden, "reads");
    EACH (const Str, reading, readings) {
        Str value = *reading;
        Str file = str_cut(&value, ' ');
        const char *key = str_c(&test_arena, str_cut(&value, '='));
        size_t matches = 0;
        for (size_t i = 0; i < json_array_size(records); i++) {
            json_t *record = json_array_get(records, i);
            matches += str_contains(text_of(json_object_get(record, "path")), file) &&
                       str_equal(text_of(json_object_get(record, key)), value);
        }
        if (matches != 1)
            fail_test("`reads: %.*s` does not hold of\n%.*s", FMT(*reading), FMT(listing));
    }
    json_decref(root);
}
