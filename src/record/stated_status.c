#include "record/stated_status.h"

#include "forms/builder.h"
#include "markdown/link.h"
#include "status/supersession.h"
#include "words/decoration.h"

enum { REACH_OF_A_DATE = 40, WORDS_OF_ADVICE = 10 };

/* `accepted (PR #12)` reaches every YAML reader as `accepted (PR`. */
static bool is_cut(Str source, const Statement *statement, StatusText status) {
    const Item *item = &statement->items.items[0];
    size_t comment = str_skip(source, item->span.end, is_blank);
    if (item->style != STYLE_PLAIN || str_at(source, comment) != '#')
        return false;
    size_t open = str_until(item->text, "([");
    bool unclosed = open < item->text.len && bracket_end(item->text, open) == NOT_FOUND;
    return unclosed ||
           ((status.has_tail || status.relation) && is_alnum(str_at(source, comment + 1)));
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

/* `Label: value`, or a table's `| Label | value |` other than the titles of its columns. */
static bool split_item(Str text, const Settings *settings, Labelled *split) {
    if (str_at(text, 0) != '|')
        return label_split(text, split);
    text = str_from(text, 1);
    Str label = str_trim_set(str_cut(&text, '|'), "*_: ");
    *split = (Labelled){label, str_trim(str_cut(&text, '|')), .has_colon = true};
    return settings_label(settings, label) != KEY_STATUS || !settings_label(settings, split->value);
}

static Entry read_entry(Str text, const Settings *settings, bool is_first, bool among_others) {
    Entry entry = {.text = text};
    Labelled split;
    if (split_item(text, settings, &split) && settings_label(settings, split.label) == KEY_STATUS)
        entry.text = split.value;
    Date date = date_read(str_trim_set(entry.text, "|( "), settings->date_order);
    entry.starts_with_date = date.kind != DATE_UNREADABLE && date.tail.len;
    if (entry.starts_with_date) {
        entry.date = date;
        entry.text =
            without_leading_punctuation(str_from(date.tail, str_skip_set(date.tail, 0, ")]")));
    }
    /* Further down, "Rejected options are listed below" is prose. */
    entry.status = (is_first ? status_read_first_word : status_read)(entry.text, settings);
    if (among_others && !entry.status.relation && !is_dated(&entry)) {
        /* "Accepted on DATE", "Withdrawn: DATE" */
        entry.date = date_find(entry.text, REACH_OF_A_DATE, settings->date_order);
        if (is_dated(&entry))
            entry.text.len = span_of(entry.text, entry.date.written).start;
    }
    return entry;
}

/* In a history, "Amended" and whole sentences leave the status as it was; "On hold" does not. */
static bool is_remark(const Entry *entry) {
    Str text = without_decoration(entry->text);
    if (LISTED_LENGTH(text, ANY_LANGUAGE, remarks))
        return true;
    if (LISTED_LENGTH(text, ANY_LANGUAGE, other_statuses) &&
        str_count_words(text) <= WORDS_IN_A_STATUS)
        return false;
    /* An unknown word before a date may be the label of a paragraph. */
    size_t after = entry->starts_with_date ? 0 : str_count_words(entry->date.tail);
    return (str_count_words(text) > WORDS_IN_A_STATUS || after >= WORDS_OF_ADVICE) &&
           !status_is_mentioned(text, STATUS_NONE);
}

/* What a template has left above the status. */
static bool is_advice(const Entry *entry) {
    return entry->status.fault == STATUS_UNFILLED ||
           (entry->status.fault == STATUS_UNKNOWN_WORD && !entry->status.is_partial &&
            !is_dated(entry) && str_count_words(entry->text) >= WORDS_OF_ADVICE);
}

/* Whether `next`, further down, gives the status in place of `current`. */
static bool takes_over(const Entry *current, const Entry *next) {
    bool readable = !next->status.fault;
    if ((readable ||
         (next->status.fault == STATUS_UNFILLED && current->status.fault != STATUS_UNFILLED)) &&
        is_advice(current))
        return true;
    if (!readable &&
        (!is_dated(next) || !(is_dated(current) || next->starts_with_date) || is_remark(next)))
        return false;
    bool both_readable = readable && !current->status.fault;
    if (date_is_real(current->date) && date_is_real(next->date)) {
        if (date_number(next->date) == date_number(current->date) && both_readable)
            return status_age(next->status.value) >= status_age(current->status.value);
        return date_number(next->date) >= date_number(current->date) ||
               (readable && current->status.fault && is_remark(current));
    }
    /* adr-tools takes `Accepted` away, and writes the successor below any `Amended by`. */
    if (!both_readable)
        return next->starts_with_date || is_dated(current) || (readable && is_remark(current));
    if (next->status.relation == KEY_SUPERSEDED_BY)
        return true;
    return is_dated(next) && status_age(next->status.value) >= status_age(current->status.value);
}

static void weigh(StatedStatus *result, Entry *current, const Entry *next, size_t item) {
    bool first = !current->status.value && !current->status.fault;
    bool only_names_successors =
        current->status.value == STATUS_SUPERSEDED && next->status.relation == KEY_SUPERSEDED_BY;
    result->says_more |=
        next->status.has_tail || next->starts_with_date || (!first && !only_names_successors);
    if (first || takes_over(current, next)) {
        result->rests_on_link = !first && !only_names_successors && !is_dated(next);
        result->item = item;
        *current = *next;
    } else if (next->status.value && current->status.value &&
               (!next->status.has_tail || is_ticked(next->text)) && !is_dated(next) &&
               !status_agrees(next->status, current->status)) {
        result->item = item;
        *current = (Entry){.status.fault = STATUS_SECOND};
    }
    result->text = current->status;
}

/* `Supersedes X`, or either relation under a label from the settings. */
static Key relation_line(Str text, const Settings *settings, bool follows_a_status,
                         Str *references) {
    Labelled split;
    Key key = split_supersession(settings, text, &split);
    if (!key_is_supersession(key)) {
        Supersession forward = supersession_read_forward(without_decoration(text));
        *references = forward.references;
        return forward.key;
    }
    *references = without_leading_colon(split.value);
    if (IS_LISTED(split.label, two_way) && !settings_own_label(settings, split.label) &&
        (!follows_a_status || references->len == 0))
        return KEY_OTHER;
    bool is_status_too = key == KEY_SUPERSEDED_BY && !settings_own_label(settings, split.label) &&
                         !says_nothing(split.value) && !is_placeholder(split.value);
    return is_status_too ? KEY_OTHER : key;
}

/* What shows that the other items of a section are not its status. */
typedef struct {
    bool has_label; /* `Status: accepted` */
    bool has_tick;
    bool has_unstruck;
} Pointers;

static bool is_struck(Str text) {
    Str rest = without_struck_start(text);
    return rest.len < text.len && without_decoration(rest).len == 0;
}

static Pointers find_pointers(Items items, const Settings *settings) {
    Pointers pointers = {0};
    EACH (const Item, item, items) {
        Labelled split;
        pointers.has_label |= split_item(item->text, settings, &split) &&
                              settings_label(settings, split.label) == KEY_STATUS;
        pointers.has_tick |= is_ticked(item->text);
        pointers.has_unstruck |= !is_struck(item->text);
    }
    return pointers;
}

/* Such as a `Date:` line inside the section, or a choice that was not taken. */
static bool is_beside_the_status(Str text, Pointers pointers, const Settings *settings) {
    if ((pointers.has_tick && str_starts(text, STR("[ ] "))) ||
        (pointers.has_unstruck && is_struck(text)))
        return true;
    Labelled split;
    if (!split_item(text, settings, &split))
        return false;
    Key key = settings_label(settings, split.label);
    if (key != KEY_OTHER)
        return key != KEY_STATUS && (!key_is_relation(key) || key_is_amendment(key));
    /* `Withdrawn: 2024-05-01` is an entry of the history. */
    return is_familiar_label(split.label) ||
           (pointers.has_label && split.has_colon && status_read(text, settings).fault &&
            !status_is_mentioned(split.label, STATUS_NONE) &&
            !LISTED_LENGTH(split.label, ANY_LANGUAGE, reversals));
}

/* "Proposta" is Italian under `Stato`, and Portuguese under `Estado`. */
static void settle_language(StatusText *status, Str label) {
    const Term *word = status_is_foreign(*status) ? lexicon_get(TERM_STATUS, status->word) : NULL;
    const Term *heading = word ? lexicon_get(TERM_LABEL, label) : NULL;
    LanguageSet both = heading ? word->languages & heading->languages : 0;
    if (both)
        status->language = languages_take(&both);
}

Date stated_status_date(const StatedStatus *status, const Settings *settings) {
    Date latest = {0};
    EACH (const Item, item, status->statement->items) {
        Entry entry =
            read_entry(item->text, settings, item == status->statement->items.items, true);
        if (!date_is_real(entry.date) || (entry.status.fault && is_remark(&entry)))
            continue;
        if (item == &status->statement->items.items[status->item])
            return entry.date;
        latest = date_number(entry.date) > date_number(latest) ? entry.date : latest;
    }
    return latest;
}

/* The relation that the status states; else a partial one, so that a successor's claim on the whole
 * record is seen to be partial. */
static void add_relation(Arena *scratch, StatusText status, Str text, size_t item,
                         RelationTextList *relations) {
    Supersession found = {status.relation, .references = status.rest};
    if (!found.key && status.value && status.value != STATUS_SUPERSEDED)
        found = partial_supersession_in(status.rest);
    if (!found.key)
        found = (Supersession){partial_supersession(without_leading_decoration(text)),
                               .references = text};
    if (found.key && (status.relation || str_has_any(found.references, "[0123456789")))
        PUSH(scratch, relations,
             (RelationText){found.key, item, found.references,
                            status.relation == KEY_SUPERSEDED_BY});
}

/* An item of the list below a bare `Supersedes:` or `Amended by:`, whose key is `open`. */
static bool is_listed_under(Key open, Str text) {
    return open && (opens_with_reference(text) ||
                    (open == KEY_SUPERSEDES && str_has_any(text, "[0123456789") &&
                     speaks_of_a_limit(text, (Str){0})));
}

/* Those that an item states, in a remark or as a line of its own. Returns the key that is open
 * after it. */
static Key add_amendments(Arena *scratch, Str text, size_t item, Key open,
                          RelationTextList *relations) {
    if (is_listed_under(open, text)) {
        PUSH(scratch, relations, (RelationText){open, item, text});
        return open;
    }
    for (Supersession found; (found = amendment_in(text)).key;) {
        if (found.references.len == 0)
            return found.key;
        PUSH(scratch, relations, (RelationText){found.key, item, found.references});
        text = str_from(text, span_of(text, found.references).end);
    }
    return KEY_OTHER;
}

static StatedStatus read_key(Arena *scratch, Str source, const Statement *statement,
                             const Settings *settings, RelationTextList *relations) {
    StatusText status = {.fault = STATUS_UNFILLED};
    if (statement_has_one_value(statement)) {
        status = status_read_first_word(statement_text(statement), settings);
        if (is_cut(source, statement, status))
            status = (StatusText){.fault = STATUS_CUT};
        add_relation(scratch, status, statement_text(statement), 0, relations);
        if (relations->count == 0 && (status.has_tail || status.fault))
            add_amendments(scratch, statement_text(statement), 0, KEY_OTHER, relations);
    }
    return (StatedStatus){statement, .text = status, .says_more = status.has_tail};
}

StatedStatus stated_status_read(Arena *scratch, Str source, const Statement *statement,
                                const Settings *settings, RelationTextList *relations) {
    if (statement_is_key(statement))
        return read_key(scratch, source, statement, settings, relations);
    StatedStatus result = {.statement = statement, .says_more = statement->layout->has_more};
    Entry current = {0};
    RelationTextList found = {0};
    bool has_several = statement->items.count > 1;
    Pointers pointers = has_several ? find_pointers(statement->items, settings) : (Pointers){0};
    Key open = KEY_OTHER;
    for (size_t i = 0; i < statement->items.count; i++) {
        Str text = statement->items.items[i].text;
        Str references = {0};
        size_t before = found.count;
        Key key = relation_line(text, settings, current.status.value != STATUS_NONE, &references);
        if (key != KEY_OTHER) {
            PUSH(scratch, &found, (RelationText){key, i, references});
        } else if (has_several && is_beside_the_status(text, pointers, settings)) {
            result.says_more = true;
        } else {
            Entry entry =
                read_entry(text, settings, !result.text.value && !result.text.fault, has_several);
            weigh(&result, &current, &entry, i);
            add_relation(scratch, entry.status, text, i, &found);
        }
        if (found.count == before)
            open = add_amendments(scratch, text, i, open, &found);
        else
            open = key == KEY_SUPERSEDES && references.len == 0 ? key : KEY_OTHER;
    }
    settle_language(&result.text, statement->label);
    /* A record that was superseded once and then restored has no successor. */
    EACH (const RelationText, relation, found)
        if (!relation->retires || result.text.value == STATUS_SUPERSEDED ||
            (result.text.value && relation->item == result.item))
            PUSH(scratch, relations, *relation);
    return result;
}
