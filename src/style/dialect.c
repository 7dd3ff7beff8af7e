#include "style/dialect.h"

#include "base/map.h"
#include "base/pattern.h"
#include "base/utf8.h"
#include "words/decoration.h"

enum { WORDS_IN_A_STATUS = 3 };

/* Text that names a record, as in "Amended by ADR-7", is about that record. */
Str dialect_word(const StatedStatus *status) {
    static Pattern words = {
        .source =
            "^(?:\\d{4}-\\d\\d-\\d\\d[\\s:\\x{2013}\\x{2014}-]+)?(\\pL[\\pL\\pM_ "
            "-]*?)(?:$|\\s*[(,;:\\x{2013}\\x{2014}\\x{FF08}]|\\s+-\\s|\\s+(?:on\\s+)?\\d{4})"};
    Str text = without_decoration(stated_status_text(status));
    Match match;
    if (status->text.fault != STATUS_UNKNOWN_WORD || !pattern_find(&words, text, &match))
        return (Str){0};
    Str word = str_trim(match.group[1]);
    return str_count_words(word) <= WORDS_IN_A_STATUS && !is_placeholder(word) &&
                   !str_among(word, "status|state")
               ? word
               : (Str){0};
}

typedef struct {
    size_t day_first;
    size_t month_first;
    size_t ambiguous;
    Map uses;
} Tally;

static void count_word(Arena *arena, Arena *scratch, const Record *record, Tally *tally,
                       Dialect *dialect) {
    const StatedStatus *status = record_stated_status(record);
    Str word = status ? dialect_word(status) : (Str){0};
    if (word.len == 0)
        return;
    tally->uses.arena = scratch;
    void **slot = map_slot(&tally->uses, str_map(scratch, word, to_lower));
    StrList *uses = *slot = *slot ? *slot : NEW(scratch, StrList);
    PUSH(scratch, uses, word);
    if (uses->count == RECORDS_THAT_SHARE_A_WORD)
        PUSH(arena, &dialect->words, uses->items[0]);
}

static void count_date(const Record *record, Tally *tally) {
    Str text = statement_text(record_value(record, KEY_DATE));
    Date date =
        str_skip(text, 0, is_digit) == STR("YYYY").len ? (Date){0} : date_read(text, ORDER_UNKNOWN);
    tally->day_first += date.shown_order == ORDER_DMY;
    tally->month_first += date.shown_order == ORDER_MDY;
    tally->ambiguous += date.kind == DATE_AMBIGUOUS;
}

Dialect *dialects_find(Arena *arena, const Catalog *catalog, const Record *const *records,
                       const Settings *settings) {
    Arena scratch = {0};
    Dialect *dialects = NEW_ARRAY(arena, Dialect, catalog->collections.count);
    Tally *tallies = NEW_ARRAY(&scratch, Tally, catalog->collections.count);
    for (size_t i = 0; i < catalog->record_count; i++) {
        size_t collection = records[i]->identity->collection;
        if (settings->detected)
            count_word(arena, &scratch, records[i], &tallies[collection], &dialects[collection]);
        if (settings->date_order == ORDER_UNKNOWN)
            count_date(records[i], &tallies[collection]);
    }
    for (size_t i = 0; i < catalog->collections.count; i++)
        if (tallies[i].ambiguous && !tallies[i].day_first != !tallies[i].month_first)
            dialects[i].date_order = tallies[i].day_first ? ORDER_DMY : ORDER_MDY;
    arena_free(&scratch);
    return dialects;
}
