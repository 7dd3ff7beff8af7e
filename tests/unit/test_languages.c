/* The tables of the languages, and what is read with them. */
#include "record/record.h"
#include "support/test.h"
#include "words/decoration.h"
#include "words/lexicon.h"

#define LINK "[ADR-0002](0002-b.md)"

typedef struct {
    const char *given;
    const char *expected;
} Pair;

/* The record `0001-a.md`, beside `0002-b.md`. */
static const Record *record_of(const char *body) {
    static Settings settings;
    settings = settings_default();
    Catalog *catalog = NEW(&test_arena, Catalog);
    *catalog = (Catalog){.collections = words_of(STR("adr"))};
    StrList names = words_of(STR("0001-a.md 0002-b.md"));
    EACH (const Str, name, names)
        PUSH(&test_arena, &catalog->identities,
             identity_make(&test_arena, str_format(&test_arena, "adr/%.*s", FMT(*name)),
                           name_read(*name), STR("adr"), 0, ROLE_RECORD));
    catalog_index(&test_arena, catalog);
    Str text = str_format(&test_arena, "# Title\n\n%s\n", body);
    return record_read(&test_arena, (RecordSource){catalog->identities.items, text}, &settings,
                       catalog);
}

/* The status, then each relation to the other record. */
static void assert_read_as(const char *body, const char *expected) {
    static const char *const FAULTS[] = {"", "unknown", "unfilled", "mixed", "second"};
    const Record *record = record_of(body);
    const StatedStatus *status = record_stated_status(record);
    Str read = str_of(!status              ? "none"
                      : status->text.fault ? FAULTS[status->text.fault]
                                           : status_name(status->text.value));
    EACH (const Relation, relation, record->relations)
        if (relation->reference.target)
            read = str_format(&test_arena, "%.*s, %s%s", FMT(read), key_name(relation->key),
                              relation->reference.remark == REMARK_QUALIFIER ? " in part" : "");
    if (!str_is(read, expected))
        fail_test("%s is read as %s", body, read.data);
}

static void assert_status_section(const char *lines, const char *expected) {
    assert_read_as(str_format(&test_arena, "## Status\n\n%s", lines).data, expected);
}

static void assert_terms(size_t language, TermKind kind, const char *const *lists, unsigned count) {
    for (unsigned meaning = 0; meaning < count; meaning++) {
        for (Str words = str_of(lists[meaning]); words.len;) {
            Str word = str_cut(&words, '|');
            const Term *term = lexicon_get(kind, word);
            if (!term || term->meaning != meaning ||
                (kind == TERM_LABEL && settings_label(&(Settings){0}, word) != meaning) ||
                !(term->languages & 1U << language))
                fail_test("%.*s does not mean what its table says", FMT(word));
        }
    }
}

static void assert_among_statuses(const Language *language, const char *list) {
    for (Str words = str_of(list); words.len;) {
        Str word = str_cut(&words, '|');
        const Term *term = lexicon_get(TERM_STATUS, word);
        if (!term || !str_among(word, language->statuses[term->meaning]))
            fail_test("%.*s is no status in %s", FMT(word), language->name);
    }
}

static void no_word_has_two_meanings(void **state) {
    (void)state;
    for (size_t i = 0; i < LANGUAGE_COUNT; i++) {
        const Language *language = LANGUAGES[i];
        assert_terms(i, TERM_LABEL, language->labels, KEY_COUNT);
        assert_terms(i, TERM_STATUS, language->statuses, STATUS_COUNT);
        assert_terms(i, TERM_MONTH, language->months, MONTHS);
        assert_terms(i, TERM_HEADING, language->headings, PART_COUNT);
        assert_among_statuses(language, language->completed);
        assert_among_statuses(language, language->misspelt);
        assert_among_statuses(language, language->everyday);
        assert_among_statuses(language, language->two_way);
        assert_among_statuses(language, language->drafts);
        for (Str labels = str_of(language->labels[KEY_SUPERSEDES]); labels.len;) {
            const Term *status = lexicon_get(TERM_STATUS, str_cut(&labels, '|'));
            assert_true(!status || TERM_IS(status, two_way));
        }
    }
}

static void what_is_written_reads_back(void **state) {
    (void)state;
    for (size_t i = 0; i < LANGUAGE_COUNT; i++) {
        Phrase by = LANGUAGES[i]->superseded_by;
        Phrase of = LANGUAGES[i]->supersedes;
        Str retired = str_format(&test_arena, "%s" LINK "%s", by.before, by.after);
        assert_status_section(retired.data, "superseded, superseded-by");
        assert_ptr_equal(status_read(retired, &(Settings){0}).language, LANGUAGES[i]);
        assert_status_section(str_format(&test_arena, "Accepted\n\n%s", retired.data).data,
                              "superseded, superseded-by");
        assert_status_section(str_format(&test_arena, "%sADR-0002%s", by.before, by.after).data,
                              "superseded, superseded-by");
        assert_status_section(
            str_format(&test_arena, "Accepted\n\n%s" LINK "%s", of.before, of.after).data,
            "accepted, supersedes");
        assert_read_as(
            str_format(&test_arena, "## Links\n\n* %s" LINK "%s", of.before, of.after).data,
            "none, supersedes");
    }
}

static void statuses_are_read_in_each_word_order(void **state) {
    (void)state;
    const Pair statuses[] = {
        {"ACCEPTÉE", "accepted"},
        {"ПРИНЯТО", "accepted"},
        {"Принято rev 2", "accepted"},
        {"This ADR is superseded by ADR-2", "superseded, superseded-by"},
        {"Accepted (the cache is superseded by ADR-2)", "accepted, superseded-by in part"},
        {"Accepted (the cache of ADR-7 is superseded by ADR-2)", "accepted"},
        {"Accepted, and will be superseded by ADR-2", "accepted"},
        {"Accepted\n\nRejected options follow (2024-01-01)", "accepted"},
        {"Superada pela ADR-2", "superseded, superseded-by"},
        {"已接受。", "accepted"},
        {"已接受 / Accepted", "accepted"},
        {"대체됨 (Superseded)", "superseded"},
        {"Beschlossen am 30.09.2026", "accepted"},
        {"Aprobado por el comité", "accepted"},
        {"Ersetzt", "superseded"},
        {"Ersetzt am 3. Mai 2024 durch ADR-2", "superseded, superseded-by"},
        {"durch ADR-2 abgelöst", "superseded, superseded-by"},
        {"Akzeptiert (ersetzt ADR-2)", "accepted, supersedes"},
        {"Akzeptiert, löst ADR-2 ab", "accepted, supersedes"},
        {"Aceptada — sustituye a ADR-2", "accepted, supersedes"},
        {"заменён ADR-2", "superseded, superseded-by"},
        {"已被ADR-2取代", "superseded, superseded-by"},
        {"已被 ADR-2 取代（2026-01-02）", "superseded, superseded-by"},
        {"已被 ADR-2 取代（仅缓存）", "superseded, superseded-by in part"},
        {"已取代（被 ADR-2）", "superseded, superseded-by"},
        {"已接受\n\n取代：" LINK, "accepted, supersedes"},
        {"置き換え済み（→ " LINK "）", "superseded, superseded-by"},
        {"置き換え済み（ADR-2 により置き換え）", "superseded, superseded-by"},
        {"採用\n\n" LINK " を置き換える", "accepted, supersedes"},
        {"승인됨\n\nADR-2를 대체한다.", "accepted, supersedes"},
        {"Принято (частично заменено ADR-2)", "accepted, superseded-by in part"},
    };
    EACH_IN (const Pair, status, statuses)
        assert_status_section(status->given, status->expected);
}

static void no_direction_is_guessed(void **state) {
    (void)state;
    const Pair statuses[] = {
        {"Ersetzt ADR-2", "unknown"},
        {"Ersetzt: " LINK, "unknown"},
        {"已取代 ADR-2", "unknown"},
        {"Remplace par ADR-2", "unknown"},
        {"Teilweise ersetzt durch ADR-2", "unknown"},
        {"被 ADR-2 部分取代", "unknown"},
        {"ADR-2로 대체 예정", "unknown"},
        {"ADR-1은 ADR-2로 대체됨", "unknown"},
        {"已被 ADR-2 取代？", "unknown"},
        {"Nicht akzeptiert", "unknown"},
        {"承認待ち", "unknown"},
        {"승인 대기", "unknown"},
        {"Propuesta | Aceptada", "unfilled"},
        {"Akzeptiert, später ersetzt durch ADR-2", "mixed"},
        {"已接受（已被 ADR-2 取代）", "mixed"},
        {"Aanvaard\n\nVervangt " LINK " niet", "accepted"},
        {"Akzeptiert\n\nErsetzt ADR-2 **nicht**.", "accepted"},
        {"Acceptée\n\nRemplace pas ADR-2", "accepted"},
        {"승인됨\n\n" LINK "를 대체하지 않는다", "accepted"},
        {"승인됨\n\nADR-2를 대체 안 함", "accepted"},
        {"採用\n\nADR-2 を置き換えるものではない", "accepted"},
    };
    EACH_IN (const Pair, status, statuses)
        assert_status_section(status->given, status->expected);
}

static void labels_count_in_every_form(void **state) {
    (void)state;
    const Pair bodies[] = {
        {"- **Statut** : acceptée\n- **Remplace** : ADR-2", "accepted, supersedes"},
        {"- **Remplacé par\u00A0:** ADR-2", "none, superseded-by"},
        {"**状态**：已采纳\n**取代**：ADR-2", "accepted, supersedes"},
        {"| Поле | Значение |\n|---|---|\n| СТАТУС | Принято |", "accepted"},
        {"## 상태 (Status)\n\n승인됨 (Accepted)", "accepted"},
        {"## Status / 状态\n\nAccepted", "accepted"},
        {"- 置き換え先: ADR-2", "none, superseded-by"},
        {"- 置き換え元: ADR-2", "none, supersedes"},
        {"- 替代方案: ADR-2", "none"},
        {"## État\n\nLe store garde tout.", "none"},
        {"| Field | Data |\n|---|---|\n| Status | accepted |", "accepted"},
        {"## Estado actual\n\nAceptado", "none"},
    };
    EACH_IN (const Pair, body, bodies)
        assert_read_as(body->given, body->expected);
    assert_null(record_value(record_of("## Data\n\nOrders are kept."), KEY_DATE));
    assert_int_equal(date_number(record_date(record_of("- Data: 2024-03-01"))), 20240301);
    assert_true(says_nothing(STR("なし")));
    assert_false(says_nothing(STR("Keine Ahnung")));
}

static void the_label_tells_a_shared_word_s_language(void **state) {
    (void)state;
    assert_ptr_equal(record_stated_status(record_of("Stato: Proposta"))->text.language, &ITALIAN);
    assert_ptr_equal(record_stated_status(record_of("Estado: Proposta"))->text.language,
                     &PORTUGUESE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_word_has_two_meanings),
        cmocka_unit_test(what_is_written_reads_back),
        cmocka_unit_test(statuses_are_read_in_each_word_order),
        cmocka_unit_test(no_direction_is_guessed),
        cmocka_unit_test(labels_count_in_every_form),
        cmocka_unit_test(the_label_tells_a_shared_word_s_language),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
