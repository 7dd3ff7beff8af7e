#include "snapshot/census.h"

#include "forms/form.h"

static bool is_like_adr_tools(const Record *record) {
    Str text = record->document.text;
    size_t digits = str_skip(text, STR("# ").len, is_digit);
    if (!str_starts(text, STR("# ")) || digits == STR("# ").len || str_at(text, digits) != '.')
        return false;
    const Statement *status = record_statement(record, KEY_STATUS, IN_BODY);
    return status && status->form == &form_section;
}

static void count_numbers(Census *census, const Record *record) {
    EACH (const Relation, relation, record->relations) {
        Str text = relation->reference.text;
        if (relation->origin != ORIGIN_KEY || !relation->reference.target ||
            str_skip(text, 0, is_digit) < text.len)
            continue;
        if (str_at(text, 0) == '0')
            census->padded_numbers++;
        else if (relation->statement->items.items[relation->item].style == STYLE_PLAIN)
            census->plain_numbers++;
        else
            census->quoted_numbers++;
    }
}

static void count_status(Census *census, const Record *record) {
    const StatedStatus *status = record_stated_status(record);
    census->with_status += status || record->unread_status;
    if (!status)
        return;
    census->unfilled += status->text.fault == STATUS_UNFILLED;
    census->has_mixed_forms |=
        census->status_form && census->status_form != status->statement->form;
    census->status_form = census->has_mixed_forms ? NULL : status->statement->form;
}

static void count_date(Census *census, const Record *record) {
    const Statement *date =
        record_statement(record, KEY_DATE, IN_BODY) ? record_value(record, KEY_DATE) : NULL;
    if (!date || statement_is_key(date))
        return;
    Date day = record_date(record);
    census->dated_by_month += day.kind == DATE_NO_DAY;
    census->dated_in_words += date_is_in_words(day);
}

static void note_stating(Arena *arena, Census *census, const Record *record) {
    EACH (const Relation, relation, record->relations) {
        RecordList *stating = &census->stating[relation->key == KEY_SUPERSEDES];
        if (relation->origin == ORIGIN_BODY && key_is_supersession(relation->key) &&
            (stating->count == 0 || LAST(*stating) != record))
            PUSH(arena, stating, record);
    }
}

Census *census_take(Arena *arena, const Catalog *catalog, const Record *const *records) {
    Census *all = NEW_ARRAY(arena, Census, catalog->collections.count);
    for (size_t i = 0; i < catalog->record_count; i++) {
        const Record *record = records[i];
        Census *census = &all[record->identity->collection];
        census->records++;
        census->with_frontmatter += record->document.frontmatter.exists;
        census->with_links +=
            record_relations_in(record, record_statement(record, KEY_LINKS, IN_FRONTMATTER)).count;
        census->like_adr_tools += is_like_adr_tools(record);
        count_date(census, record);
        count_numbers(census, record);
        count_status(census, record);
        note_stating(arena, census, record);
    }
    return all;
}
