#include "record/status_field.h"

#include "record/date.h"
#include "record/decoration.h"
#include "record/record.h"

enum { WORDS_IN_A_STATUS = 3 };

/* `accepted (PR #12)` reaches every YAML reader as `accepted (PR`. */
static bool is_cut(const Document *document, const Field *field, StatusText status) {
    const Item *item = &field->items.items[0];
    size_t comment = str_skip(document->text, item->span.end, is_blank);
    if (item->style != STYLE_PLAIN || str_at(document->text, comment) != '#')
        return false;
    size_t open = str_until(item->text, "([");
    bool unclosed = open < item->text.len && bracket_end(item->text, open) == NOT_FOUND;
    return unclosed || (status.rest.len && is_alnum(str_at(document->text, comment + 1)));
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
    Str text;
    int day; /* YYYYMMDD; 0 if undated, 1 if the date is not a real day */
    bool starts_with_date;
} Entry;

static Entry read_entry(Str text, const Settings *settings) {
    Entry entry = {.text = text};
    Labelled split;
    if (label_split(text, &split) && key_read(split.label) == KEY_STATUS)
        entry.text = split.value;
    Date date = date_read(str_trim_set(entry.text, "|( "), settings->date_order);
    entry.starts_with_date = date.kind != DATE_UNREADABLE && date.tail.len;
    if (entry.starts_with_date)
        entry.text =
            without_leading_punctuation(str_from(date.tail, str_skip_set(date.tail, 0, ")]")));
    entry.status = status_read(entry.text, settings);
    if (!entry.starts_with_date && entry.status.has_tail) {
        Str tail = without_leading_punctuation(entry.status.rest);
        date = date_read(str_starts(tail, STR("on ")) ? str_from(tail, 2) : tail,
                         settings->date_order);
    }
    if (date.kind != DATE_UNREADABLE && (entry.starts_with_date || entry.status.has_tail))
        entry.day = date_is_real(date) ? date_number(date) : 1;
    return entry;
}

/* In a history, "Amended" and whole sentences leave the status as it was; "On hold" does not. */
static bool is_remark(Entry entry) {
    Str text = without_decoration(entry.text);
    Str first = str_slice(text, 0, str_skip(text, 0, is_letter));
    if (str_among(first,
                  "updated|update|amended|amends|revised|edited|reviewed|clarified|extended"))
        return true;
    return str_count_words(text) > WORDS_IN_A_STATUS && !status_is_mentioned(text, STATUS_NONE);
}

typedef struct {
    StatusField result;
    int day;
    bool found;
} Choice;

static void weigh(Choice *choice, Entry entry, size_t item) {
    StatusText *current = &choice->result.text;
    bool readable = entry.status.fault == STATUS_READABLE;
    bool takes_over = !choice->found;
    if (entry.day)
        takes_over |=
            (entry.day >= choice->day || entry.day == 1) && (readable || !is_remark(entry));
    else if (readable && !current->fault)
        takes_over |= entry.status.relation == KEY_SUPERSEDED_BY;
    if (takes_over) {
        choice->result.says_more |= choice->found && (current->value != entry.status.value ||
                                                      current->relation != KEY_SUPERSEDED_BY);
        choice->result.item = item;
        *current = entry.status;
        choice->day =
            entry.day > choice->day && (readable || choice->found) ? entry.day : choice->day;
        choice->found = true;
    } else if (!entry.day && readable && !entry.status.has_tail && !current->fault &&
               entry.status.value != current->value) {
        *current = (StatusText){.fault = STATUS_MIXED};
    }
    choice->result.says_more |= !takes_over || entry.status.has_tail || entry.starts_with_date;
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
    bool is_status_too = key == KEY_SUPERSEDED_BY && !own && !says_nothing(split.value);
    return is_status_too ? KEY_OTHER : key;
}

StatusField status_field_read(Arena *scratch, const Document *document, const Field *field,
                              const Settings *settings, RelationTextList *relations) {
    if (!field_in_body(field)) {
        StatusField result = read_frontmatter(document, field, settings);
        if (result.text.relation)
            PUSH(scratch, relations, (RelationText){result.text.relation, 0, result.text.rest});
        return result;
    }
    Choice choice = {.result = {.field = field, .says_more = field->layout->has_more}};
    RelationTextList in_statuses = {0};
    for (size_t i = 0; i < field->items.count; i++) {
        Str references = {0};
        Key key = relation_line(field->items.items[i].text, settings, &references);
        if (key != KEY_OTHER) {
            PUSH(scratch, relations, (RelationText){key, i, references});
            continue;
        }
        Entry entry = read_entry(field->items.items[i].text, settings);
        weigh(&choice, entry, i);
        if (entry.status.relation)
            PUSH(scratch, &in_statuses,
                 (RelationText){entry.status.relation, i, entry.status.rest});
    }
    /* A record that was superseded once and then restored has no successor. */
    EACH (const RelationText, relation, in_statuses)
        if (relation->key == KEY_SUPERSEDES || choice.result.text.value == STATUS_SUPERSEDED)
            PUSH(scratch, relations, *relation);
    return choice.result;
}
