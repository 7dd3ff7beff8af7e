#include "record/status_field.h"

#include "record/date.h"
#include "record/decoration.h"
#include "record/record.h"

enum { WORDS_IN_A_STATUS = 3, REACH_OF_A_DATE = 40 };

/* `accepted (PR #12)` reaches every YAML reader as `accepted (PR`. */
static bool is_cut(const Document *document, const Field *field, StatusText status) {
    const Item *item = &field->items.items[0];
    size_t comment = str_skip(document->text, item->span.end, is_blank);
    if (item->style != STYLE_PLAIN || str_at(document->text, comment) != '#')
        return false;
    size_t open = str_until(item->text, "([");
    bool unclosed = open < item->text.len && bracket_end(item->text, open) == NOT_FOUND;
    return unclosed ||
           ((status.has_tail || status.relation) && is_alnum(str_at(document->text, comment + 1)));
}

static StatusField read_frontmatter(const Document *document, const Field *field,
                                    const Settings *settings) {
    StatusField result = {.field = field, .text.fault = STATUS_UNFILLED};
    if (field_has_one_value(field)) {
        result.text = status_read(field_text(field), settings);
        if (is_cut(document, field, result.text))
            result.text = (StatusText){.fault = STATUS_CUT};
    }
    result.says_more = result.text.has_tail;
    return result;
}

/* One line or bullet of a status in the body. */
typedef struct {
    StatusText status;
    Str text; /* without the date, if the status is unreadable */
    Date date;
    bool starts_with_date;
} Entry;

static bool is_dated(const Entry *entry) {
    return entry->date.kind != DATE_UNREADABLE;
}

/* As in "Accepted on DATE" or "Withdrawn: DATE". */
static void find_later_date(Entry *entry, DateOrder order) {
    Str start = str_slice(entry->text, 0, REACH_OF_A_DATE);
    for (size_t at = 1; at < start.len && !is_dated(entry); at++) {
        if (!is_one_of(start.data[at - 1], " (") || !is_alnum(start.data[at]))
            continue;
        entry->date = date_read(str_slice(entry->text, at, at + REACH_OF_A_DATE), order);
        if (is_dated(entry))
            entry->text = str_slice(entry->text, 0, at);
    }
}

static Entry read_entry(Str text, const Settings *settings, bool among_others) {
    Entry entry = {.text = text};
    Labelled split;
    if (label_split(text, &split) && key_read(split.label) == KEY_STATUS)
        entry.text = split.value;
    Date date = date_read(str_trim_set(entry.text, "|( "), settings->date_order);
    entry.starts_with_date = date.kind != DATE_UNREADABLE && date.tail.len;
    if (entry.starts_with_date) {
        entry.date = date;
        entry.text =
            without_leading_punctuation(str_from(date.tail, str_skip_set(date.tail, 0, ")]")));
    }
    entry.status = status_read(entry.text, settings);
    if (among_others && !entry.status.relation)
        find_later_date(&entry, settings->date_order);
    return entry;
}

/* In a history, "Amended" and whole sentences leave the status as it was; "On hold" does not. */
static bool is_remark(const Entry *entry) {
    Str text = without_decoration(entry->text);
    Str first = str_slice(text, 0, str_skip(text, 0, is_letter));
    if (str_among(
            first,
            "updated|update|last|amended|amends|revised|edited|reviewed|clarified|extended|date"))
        return true;
    return str_count_words(text) > WORDS_IN_A_STATUS && !status_is_mentioned(text, STATUS_NONE);
}

/* A record is proposed, then accepted, and then anything else. */
static int age_of(Status status) {
    return status == STATUS_PROPOSED ? 0 : status == STATUS_ACCEPTED ? 1 : 2;
}

/* Whether `next`, further down, gives the status in place of `current`. */
static bool takes_over(const Entry *current, const Entry *next) {
    bool readable = !next->status.fault;
    if (!readable &&
        (is_remark(next) || !is_dated(next) || !(is_dated(current) || next->starts_with_date)))
        return false;
    if (date_is_real(current->date) && date_is_real(next->date))
        return date_number(next->date) >= date_number(current->date);
    if (!readable || current->status.fault)
        return next->starts_with_date || is_dated(current);
    if (next->status.relation == KEY_SUPERSEDED_BY)
        return true;
    return is_dated(next) && age_of(next->status.value) >= age_of(current->status.value);
}

static void weigh(StatusField *result, Entry *current, const Entry *next, size_t item) {
    bool first = !current->status.value && !current->status.fault;
    bool only_names_successors =
        current->status.value == STATUS_SUPERSEDED && next->status.relation == KEY_SUPERSEDED_BY;
    result->says_more |=
        next->status.has_tail || next->starts_with_date || (!first && !only_names_successors);
    if (first || takes_over(current, next)) {
        result->rests_on_link = !first && !only_names_successors && !is_dated(next);
        result->item = item;
        *current = *next;
    } else if (next->status.value && current->status.value && !next->status.has_tail &&
               !is_dated(next) && !status_agrees(next->status, current->status)) {
        result->item = item;
        *current = (Entry){.status.fault = STATUS_SECOND};
    }
    result->text = current->status;
}

/* `Supersedes X`, or either relation under a label from the settings. */
static Key relation_line(Str text, const Settings *settings, Str *references) {
    Labels labels = settings_labels(settings);
    Labelled split;
    if (!label_split_link(&labels, text, &split))
        return KEY_OTHER;
    *references = split.value;
    const LabelSetting *own = settings_label(settings, split.label);
    Key key = own ? own->key : key_read(split.label);
    bool is_status_too = key == KEY_SUPERSEDED_BY && !own && !says_nothing(split.value) &&
                         !is_placeholder(split.value);
    return is_status_too ? KEY_OTHER : key;
}

/* Such as a `Date:` line inside the section. */
static bool is_another_field(Str text) {
    Labelled split;
    Key key = label_split(text, &split) ? key_read(split.label) : KEY_OTHER;
    return key == KEY_DATE || key == KEY_TAGS || key_is_people(key);
}

StatusField status_field_read(Arena *scratch, const Document *document, const Field *field,
                              const Settings *settings, RelationTextList *relations) {
    if (!field_in_body(field)) {
        StatusField result = read_frontmatter(document, field, settings);
        if (result.text.relation)
            PUSH(scratch, relations, (RelationText){result.text.relation, 0, result.text.rest});
        return result;
    }
    StatusField result = {.field = field, .says_more = field->layout->has_more};
    Entry current = {0};
    RelationTextList in_statuses = {0};
    for (size_t i = 0; i < field->items.count; i++) {
        Str references = {0};
        Key key = relation_line(field->items.items[i].text, settings, &references);
        if (key != KEY_OTHER) {
            PUSH(scratch, relations, (RelationText){key, i, references});
            continue;
        }
        if (is_another_field(field->items.items[i].text) && field->items.count > 1) {
            result.says_more = true;
            continue;
        }
        Entry entry = read_entry(field->items.items[i].text, settings, field->items.count > 1);
        weigh(&result, &current, &entry, i);
        if (entry.status.relation)
            PUSH(scratch, &in_statuses,
                 (RelationText){entry.status.relation, i, entry.status.rest});
    }
    /* A record that was superseded once and then restored has no successor. */
    EACH (const RelationText, relation, in_statuses)
        if (relation->key == KEY_SUPERSEDES || result.text.value == STATUS_SUPERSEDED)
            PUSH(scratch, relations, *relation);
    return result;
}
