/* What the names of files and folders say. */
#include "base/path.h"
#include "record/title.h"
#include "repo/catalog.h"
#include "repo/folder.h"
#include "support/test.h"

typedef struct {
    const char *given;
    const char *expected;
} Pair;

static Str id_of(const char *given) {
    Str path = str_of(given);
    return identity_make(&test_arena, path, name_of_path(path), path_folder(path), 0, ROLE_RECORD)
        .id;
}

static void file_names_give_ids(void **state) {
    (void)state;
    const Pair names[] = {
        {"0042-x.md", "ADR-0042"},
        {"ADR-0042-x.md", "ADR-0042"},
        {"adr0042-x.md", "ADR-0042"},
        {"ADR-0042.mdx", "ADR-0042"},
        {"ONT-0071a-x.md", "ONT-0071a"},
        {"ODH-ADR-DW-0001-x.md", "ODH-ADR-DW-0001"},
        {"2021-06-05_001-x.md", "ADR-001"},
        {"20200926-x.md", "20200926-x"},
        {"2020-09-26-x.md", "2020-09-26-x"},
        {"use-nx.md", "use-nx"},
        {"use-java-8.md", "use-java-8"},
        {"S3-storage.md", "S3-storage"},
        {"2fa-rollout.md", "2fa-rollout"},
        {"ADR-2024-003-x.md", "ADR-2024-003"},
        {"2494-tags.md", "ADR-2494"},
        {"docs/odr/0003-x.md", "ODR-0003"},
        {"0007-x/README.md", "ADR-0007"},
        {"2022-02-03-x/index.mdx", "2022-02-03-x"},
        {"2024/README.md", "README"},
        {"0007-x/notes.md", "notes"},
        {"[deprecated] 0010-x.md", "ADR-0010"},
        {"(old)ADR-3-x.md", "ADR-3"},
        {"[draft] use-x.md", "[draft] use-x"},
        {"[0010-x.md", "[0010-x"},
        {"001adr-bake.md", "ADR-001"},
        {"010rfc-bake.md", "ADR-010"},
        {"100ms-budget.md", "100ms-budget"},
        {"0001-a.adoc", "ADR-0001"},
    };
    EACH_IN (const Pair, name, names)
        assert_text(id_of(name->given), name->expected);
}

static void templates_and_indexes_are_no_records(void **state) {
    (void)state;
    assert_true(name_is_index_or_template(name_read(STR("0000-模板.md"))));
    assert_true(name_is_index_or_template(name_read(STR("0000-adr-template.md"))));
    assert_true(name_is_index_or_template(name_read(STR("_index.md"))));
    assert_false(name_is_index_or_template(name_read(STR("0023-template-engine.md"))));
}

static void versions_differ_in_little_else(void **state) {
    (void)state;
    assert_true(titles_are_versions(STR("v1-images"), STR("v2-pictures")));
    assert_true(titles_are_versions(STR("images"), STR("images-v2")));
    assert_true(titles_are_versions(STR("v2-images"), STR("images")));
    assert_false(titles_are_versions(STR("v6-upgrade"), STR("queue")));
    assert_false(titles_are_versions(STR("api-v2"), STR("vue-v3")));
    assert_false(titles_are_versions(STR("v2-a"), STR("v2-b")));
}

static void annexes_are_told_by_whole_words(void **state) {
    (void)state;
    assert_true(title_is_annex(STR("keys-annex1")));
    assert_true(title_is_annex(STR("Appendix-A")));
    assert_false(title_is_annex(STR("annexation")));
    assert_false(title_is_annex(STR("amendment-process")));
    assert_text(title_annotated(STR("keys-implementation-notes")), "keys");
    assert_text(title_annotated(STR("keys-pt-br")), "keys");
    assert_false(str_is_set(title_annotated(STR("footnotes"))));
}

static void usual_names_may_be_spelled_freely(void **state) {
    (void)state;
    assert_true(collection_has_usual_name(STR("docs/Decision Records")));
    assert_true(collection_has_usual_name(STR("ArchitectureDecisionLog")));
    assert_true(collection_has_usual_name(STR(".adr")));
    assert_false(collection_has_usual_name(STR("adr-tools")));
}

static void a_title_opens_with_a_number_or_none(void **state) {
    (void)state;
    static const Pair TITLES[] = {
        {"12. Cache", "12"},     {"ADR-0012: Cache", "0012"}, {"Decision 12", "12"},
        {"ADR12. Cache", "12"},  {"**ADR #12** Cache", "12"}, {"0012 Cache", "0012"},
        {"12 - Cache", "12"},    {"ADR-XXX: Cache", "XXX"},   {"ADR {n}: Cache", "{n}"},
        {"Use Java 17", ""},     {"Java 17: why", ""},        {"12-factor apps", ""},
        {"3.5 upgrade", ""},     {"2024 roadmap", ""},        {"ADR 1234567890: x", ""},
        {"Cache everything", ""}};
    Identity identity = {.prefix = STR("ADR"), .digits = STR("0007"), .number = 7};
    EACH_IN (const Pair, title, TITLES)
        assert_text(numbering_in_title(str_of(title->given), &identity), title->expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(file_names_give_ids),
        cmocka_unit_test(a_title_opens_with_a_number_or_none),
        cmocka_unit_test(templates_and_indexes_are_no_records),
        cmocka_unit_test(versions_differ_in_little_else),
        cmocka_unit_test(annexes_are_told_by_whole_words),
        cmocka_unit_test(usual_names_may_be_spelled_freely),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
