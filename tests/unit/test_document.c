/* Reading documents, with a case for each pitfall of libfyaml and md4c. */
#include "base/lines.h"
#include "support/documents.h"
#include "support/test.h"

static Document parse(Str text) {
    /* An exact copy, so that ASan sees any read past the end. */
    return document_of(&test_arena, (Str){arena_copy(&test_arena, text.data, text.len), text.len});
}

/* "key=item|item;" for each field. */
static Str fields_of(const char *text) {
    Document document = parse(str_of(text));
    assert_text(document.problem.message, "");
    Buf out = {.arena = &test_arena};
    EACH (const Statement, field, document.statements) {
        buf_format(&out, "%.*s=", FMT(field->label));
        EACH (const Item, item, field->items)
            buf_format(&out, "%s%.*s", item == field->items.items ? "" : "|", FMT(item->text));
        buf_add_char(&out, ';');
    }
    return buf_str(&out);
}

static void bad_input_names_its_line_and_cause(void **state) {
    (void)state;
    const struct {
        Str text;
        size_t line;
        const char *cause;
    } cases[] = {
        {STR("---\na: b\nc: \0\nd: e\n---\n"), 3, "NUL"},
        {STR("---\na: b\n---\n\nx\0"), 5, "NUL"},
        {STR("---\na: Jos\xE9\nd: e\n---\n"), 2, "UTF-8"},
        {STR("-\0-\0-\0\n\0"), 1, "UTF-16"},
        {STR("---\ra: b\r---\r"), 1, "lone CR"},
        {STR("---\na: b\rc: d\n---\n"), 2, "control character"},
        {STR("---\n? a:\t- b\n---\n"), 2, "tabs"},
        {STR("---\na: b\n\"a\": c\n---\n"), 3, "repeated"},
        {STR("---\na:\n  x: 1\n  x: 2\n---\n"), 4, "repeated"},
        {STR("---\na: b\n"), 1, "never closed"},
        {STR("---\nstatus:\naccepted\n---\n"), 3, "does not parse"},
        {STR("---\n- a\n---\n"), 2, "not a mapping"},
        {STR("---\na: b\n--- c\n---\n"), 2, "second YAML document"},
        {STR("---\na: **Accepted**\n---\n"), 2, "alias"},
        {STR("---\na: b\nc: [oops\n---\n"), 3, "does not parse"},
        {STR("---\na:\n\t- b\n---\n"), 3, "tab"},
        {STR("\n---\nstatus: accepted\n---\n"), 2, "very start"},
        {STR("--- # meta\nstatus: accepted\n---\n"), 1, "fence"},
        {STR("---yaml\nstatus: accepted\n---\n"), 1, "fence"},
        {STR("+++\nstatus = 'accepted'\n+++\n"), 1, "TOML"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Document document = parse(cases[i].text);
        assert_contains(document.problem.message, cases[i].cause);
        assert_int_equal(position_at(cases[i].text, document.problem.offset, (Position){0}).line,
                         cases[i].line);
        assert_int_equal(document.statements.count, 0);
        /* An error must not spoil the next parse. */
        assert_text(fields_of("---\na: b\n---\n"), "a=b;");
    }
}

static void frontmatter_is_read_in_every_style(void **state) {
    (void)state;
    assert_text(fields_of("---\n---\n"), "");
    assert_text(fields_of("---\n# only a comment\n---"), "");
    assert_text(fields_of("---\na:\nb: ''\nc: [x,\ny\n]\n...\n"), "a=;b=;c=x|y;");
    assert_text(fields_of("--- \r\n{\"a\": \"\\u00e9\"}\r\n---\t\r\n"), "a=\xC3\xA9;");
    assert_text(fields_of("---\na: &x [p, q]\nb: *x\n---\n"), "a=p|q;b=p|q;");
    assert_text(fields_of("---\ntitle: Pourquoi ? Parce que\t# why\n---\n"),
                "title=Pourquoi ? Parce que;");
}

static void an_empty_block_scalar_hides_no_key(void **state) {
    (void)state;
    const char *const texts[] = {
        "---\na:\n  b: |\n # c\nstatus: x\n---\n", "---\n a:\n   b: |\n # c\n status: x\n---\n",
        "---\n a:\n  - |\n # c\n status: x\n---\n", "---\n a: |\n # c\n status: x\n---\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Document document = parse(str_of(texts[i]));
        assert_true(document_is_broken(&document) || document_key(&document, STR("status")));
    }
}

static void spans_cover_exactly_the_value(void **state) {
    (void)state;
    Document document =
        parse(STR("---\na: 'x' # c\nb:\n  - y # d\n\n# e\nc:   # f\nd: [ z ]\n---\n"));
    const char *const values[] = {"'x'", "- y", "", "[ z ]"};
    assert_int_equal(document.statements.count, COUNT_OF(values));
    for (size_t i = 0; i < COUNT_OF(values); i++)
        assert_text(str_span(document.text, document.statements.items[i].entry->value), values[i]);
    assert_int_equal(document.text.data[document.statements.items[2].entry->value.start - 1], ':');
}

static void body_fields_are_found_in_every_form(void **state) {
    (void)state;
    assert_text(
        fields_of(
            "\xEF\xBB\xBF# T\n- **Status**: a\n+ __Date:__ b\n* Tags : c <!-- optional -->\n"),
        "Status=a;Date=b;Tags=c;");
    assert_text(fields_of("T\n===\n**Status: a**  \n**Date** b<br>\n"), "Status=a;Date=b;");
    assert_text(fields_of("# T\nText above.\n| Status | a |\n|--|--|\n| Date | b \\| c\n"),
                "Status=a;Date=b \\| c;");
    assert_text(fields_of("# T\n\nStatus\n------\na\n\n## Deciders:\n- b\n- c\n"),
                "Status=a;Deciders=b|c;");
    assert_text(fields_of("# T\n* Deciders: a,\n  b\n* Informed:\n  * c\n  * d\n"),
                "Deciders=a, b;Informed=c|d;");
    assert_text(fields_of("#\u00A0T\n*\u00A0DATE:\u00A0a\n\n##\u00A0status \nb\n"),
                "DATE=a;status=b;");
    assert_text(fields_of("# T\n## Context\n## Links\n* Supersedes [a](b"), "Supersedes=[a](b;");
}

static Document with_long_field(const char *label) {
    Buf text = {.arena = &test_arena};
    buf_format(&text, "---\na: b\n---\n# T\n\n%s: 2", label);
    while (text.len < 1100000)
        buf_add(&text, STR(", 2"));
    return parse(buf_str(&text));
}

static void references_in_a_body_have_a_limit(void **state) {
    (void)state;
    const char *const labels[] = {"Supersedes", "Related", "Status"};
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        Document document = with_long_field(labels[i]);
        assert_contains(document.problem.message, "limit of 1 MiB");
        assert_int_equal(document_keys(&document).count + document_fields(&document).count, 0);
    }
    assert_text(with_long_field("Tags").problem.message, "");
}

static void lookalikes_are_not_fields(void **state) {
    (void)state;
    const char *const texts[] = {
        "# T\n\n    Status: a\n",
        "# T\n~~~\n## Status\na\n~~~\n",
        "# T\n<!--\nStatus: a\n-->\n",
        "# T\nText <!-- a\nStatus: a\n-->\n",
        "# T\nText `a\nStatus: a` b\n",
        "# T\n* Options\n  * Status: a\n",
        "# T\nWe chose the\ndate: a\n",
        "# T\n| Date | Status |\n|--|--|\n| a | b |\n",
        "# T\n## Context\nStatus: a\n### Status\nb\n",
        "## Context\nDate: a\n",
        "# T\n{/*\nStatus: a\n*/}\n",
        "# T\n{% comment %}\n\nStatus: a\n\n{% endcomment %}\n",
        "# T\n:::note\n\nStatus: a\n\n:::\n",
        "# T\n!!! note\n\n    Status: a\n",
        "# T\n> [!NOTE]\n> Status: a\n",
        "# T\n| Deciders | Role |\n|--|--|\n| a | b |\n",
        "# T\n## Status quo\na\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_text(fields_of(texts[i]), "");
}

static void text_is_quoted_unless_every_reader_keeps_it(void **state) {
    (void)state;
    const char *const quoted[] = {"@ines", "a: b", "PR #12", "no",         "Off",  "0042",
                                  "1e3",   "0x1F", "12:30",  "2024-01-02", ".5",   "~",
                                  "",      " a",   "- a",    "a:",         "a\tb", "="};
    const char *const plain[] = {"ADR-0042", "20240105-cafe", "../ui/0001-a.md", "Ines R.",
                                 "a#b",      "C++",           "Jos\xC3\xA9",     "a, b"};
    for (size_t i = 0; i < COUNT_OF(quoted); i++)
        assert_false(scalar_can_be_plain(str_of(quoted[i]), false));
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        assert_true(scalar_can_be_plain(str_of(plain[i]), false));
    assert_text(scalar_write(&test_arena, STR("a, b"), STYLE_PLAIN, true), "\"a, b\"");
    assert_text(scalar_write(&test_arena, STR("it's"), STYLE_SINGLE, false), "'it''s'");
    assert_text(scalar_write(&test_arena, STR("a\"\\\xE2\x80\xA8"), STYLE_SINGLE, false),
                "\"a\\\"\\\\\\u2028\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_input_names_its_line_and_cause),
        cmocka_unit_test(frontmatter_is_read_in_every_style),
        cmocka_unit_test(an_empty_block_scalar_hides_no_key),
        cmocka_unit_test(spans_cover_exactly_the_value),
        cmocka_unit_test(body_fields_are_found_in_every_form),
        cmocka_unit_test(references_in_a_body_have_a_limit),
        cmocka_unit_test(lookalikes_are_not_fields),
        cmocka_unit_test(text_is_quoted_unless_every_reader_keeps_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
