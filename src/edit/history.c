#include "edit/history.h"

#include "base/buf.h"
#include "base/lines.h"
#include "forms/addition.h"
#include "words/date_form.h"

static Date entry_date(const Record *record, const Item *entry) {
    return date_read(str_trim_set(entry->text, "|( "), record->settings->date_order);
}

Date history_date(const Record *record, const StatedStatus *status) {
    return entry_date(record, &status->statement->items.items[status->item]);
}

Date history_find_date(const Record *record, Str text) {
    return date_find(text, text.len, record->settings->date_order);
}

static size_t indentation(const Record *record, const Item *entry) {
    size_t start = line_start(record->document.text, entry->span.start);
    return str_skip(record->document.text, start, is_blank) - start;
}

/* Entries that change no status, such as "Updated", show the order too. */
static Edit place_entry(const Record *record, const StatedStatus *status) {
    Items items = status->statement->items;
    const Item *own = &items.items[status->item];
    const Item *first = own;
    const Item *last = own;
    EACH (const Item, item, items) {
        if (!date_is_real(entry_date(record, item)) ||
            indentation(record, item) != indentation(record, own))
            continue;
        first = item < first ? item : first;
        last = item > last ? item : last;
    }
    int top = date_number(entry_date(record, first));
    int bottom = date_number(entry_date(record, last));
    bool newest_first = top > bottom;
    if (top == bottom && own == first && last != own)
        newest_first = status_is_mentioned(last->text, status->text.value);
    return (Edit){EDIT_ADD_ITEM,
                  {.as_list = true},
                  status->statement,
                  .item = (size_t)((newest_first ? first : last) - items.items),
                  .goes_first = newest_first};
}

/* An emoji belongs to the old status; a dash or a colon of any script does not. */
static Str separator_in(Str between) {
    static Pattern separator = {
        .source =
            "^[\\x{0}-\\x{A0}\\x{B7}\\x{2010}-\\x{2022}\\x{2192}\\x{3000}\\x{FF01}-\\x{FF5E}]*"};
    Match match;
    return str_trim_end(pattern_find(&separator, between, &match) ? match.group[0] : STR(" "),
                        "*_`[!");
}

/* What closes the emphasis or the parenthesis that `head` leaves open. */
static Str closing_of(Arena *arena, Str head) {
    size_t start = str_until(head, "*_");
    Str emphasis = str_slice(head, start, str_skip_set(head, start, "*_"));
    bool is_closed = str_has_any(str_from(head, start + emphasis.len), "*_");
    Str aside = str_from(head, str_find_last(head, '('));
    return CONCAT(arena, aside.len && !str_has_any(aside, ")") ? STR(")") : (Str){0},
                  is_closed ? (Str){0} : emphasis);
}

/* The cells after the status, left empty. */
static Str empty_cells(Arena *arena, Str rest) {
    Buf cells = {.arena = arena};
    for (size_t i = 0; i < rest.len; i++)
        if (rest.data[i] == '|' && str_at(rest, i - 1) != '\\')
            buf_add(&cells, STR(" |"));
    return buf_str(&cells);
}

Edit history_entry(Arena *arena, const Record *record, const StatedStatus *status, Date date,
                   Str words) {
    Str model = stated_status_text(status);
    Date latest = history_date(record, status);
    Span day = span_of(model, latest.written);
    Span word = span_of(model, status->text.word);
    /* Where the successor comes first, as in Japanese, the word is not where the words start. */
    Str between = str_slice(model, day.end + latest.time.len, word.start);
    if (status->text.relation && str_is_slice_of(status->text.rest, between))
        between = str_slice(between, 0, span_of(between, status->text.rest).start);
    bool is_row = statement_item_is_row(&record->document, status->statement, status->item);
    Edit edit = place_entry(record, status);
    Str head = CONCAT(arena, str_slice(model, 0, day.start), date_write_like(arena, date, latest),
                      separator_in(between));
    edit.text = CONCAT(arena, head, words, closing_of(arena, head),
                       is_row ? empty_cells(arena, str_from(model, word.end)) : (Str){0});
    return edit;
}

Str history_dated_word(Arena *arena, const Record *record, const StatedStatus *status, Date date,
                       Str word) {
    Str model = stated_status_text(status);
    Span old = span_of(model, status->text.word);
    Str rest = str_from(model, old.end);
    Date latest = history_find_date(record, rest);
    if (date_is_real(latest) && !status->text.relation) {
        Span day = span_of(rest, latest.written);
        Str lead = str_slice(model, 0, old.start);
        Str between = str_slice(rest, 0, day.start);
        Str end = str_from(rest, day.end);
        if (str_count_words(between) <= 1 && !str_trim_set(lead, "*_| ").len &&
            !str_trim_set(end, ").*_| ").len)
            return CONCAT(arena, lead, word, between, date_write_like(arena, date, latest), end);
    }
    return CONCAT(arena, word, STR(" ("), date_day(arena, date), STR(")"));
}
