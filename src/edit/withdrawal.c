/* Takes one statement of a supersession out of a record. */
#include "edit/supersession.h"

#include "markdown/label.h"
#include "style/style.h"
#include "words/lexicon.h"

/* A date after the status's word and outside a link, with what sets it off: ` (2024-05-16)`. */
static Str date_after(Arena *arena, const Record *record, Str rest) {
    static Pattern joint = WORDS("(?:[\\h,(]|(?&dash))++(?:(?&on)\\h+)?$");
    size_t link = str_find(rest, STR("]("));
    Date date = date_find(rest, str_until(rest, "["), record->settings->date_order);
    if (!date.written.len && link != NOT_FOUND)
        rest = str_from(rest, link + str_until(str_from(rest, link), ")"));
    date = date.written.len ? date : date_find(rest, rest.len, record->settings->date_order);
    Match match;
    if (!date.written.len ||
        !pattern_find(&joint, str_slice(rest, 0, span_of(rest, date.written).start), &match))
        return (Str){0};
    return CONCAT(arena, match.group[0], date.written,
                  str_has_any(match.group[0], "(") ? STR(")") : (Str){0});
}

/* The item without the relation; unset if nothing of it is left. Of a status, the word and any date
 * are, unless another item gives one. */
static Str item_without(Editor editor, const Record *record, const Relation *relation) {
    const Statement *statement = relation->statement;
    const Item *item = &statement->items.items[relation->item];
    Str text = item->text;
    Span own = span_of(text, relation->reference.text);
    Relations relations = record_relations_in(record, statement);
    if (relation > relations.items && relation[-1].item == relation->item)
        return CONCAT(editor.arena,
                      str_slice(text, 0, span_of(text, relation[-1].reference.text).end),
                      str_from(text, own.end));
    if (relation < &LAST(relations) && relation[1].item == relation->item)
        return CONCAT(editor.arena, str_slice(text, 0, own.start),
                      str_from(text, span_of(text, relation[1].reference.text).start));
    StatusText status = status_read(text, record->settings);
    if (statement->key != KEY_STATUS || !status.value)
        return (Str){0};
    EACH (const Item, other, statement->items) {
        Labelled field;
        Str value = label_split(other->text, &field) ? field.value : other->text;
        if (other != item && relation->key == KEY_SUPERSEDED_BY &&
            (status_read(other->text, record->settings).value ||
             status_read(value, record->settings).value))
            return (Str){0};
    }
    size_t word = span_of(text, status.word).start;
    Str lead = str_slice(text, 0, word < own.start ? word : own.start);
    return CONCAT(editor.arena, lead, status.word, str_from(lead, str_trim_end(lead, "*_").len),
                  date_after(editor.arena, record, str_from(text, word + status.word.len)));
}

/* It is all that a status lists below a bare `Supersedes:`. */
static bool is_alone_below_its_label(const Record *record, const Relation *relation) {
    Relations all = record_relations_in(record, relation->statement);
    bool goes_on = relation < &LAST(all) && relation[1].item == relation->item + 1 &&
                   relation[1].key == relation->key;
    if (goes_on || relation->item == 0 || relation->statement->key != KEY_STATUS)
        return false;
    Str above = str_trim_set(relation->statement->items.items[relation->item - 1].text, "*_: ");
    return relation->key == KEY_SUPERSEDES &&
           settings_label(record->settings, above) == KEY_SUPERSEDES;
}

/* With the blank line above it, and with its label or `## Links` if that has nothing else. */
static Span lines_of_item(const Record *record, const Relation *relation) {
    const Markdown *body = document_body(&record->document);
    Span item = relation->statement->items.items[relation->item].span;
    size_t first = markdown_line_at(body, item.start);
    size_t last = markdown_line_at(body, item.end - 1);
    bool is_last = last + 1 == markdown_next_heading(body, last + 1);
    if (relation->statement->form->is_navigation && is_last && markdown_is_heading(body, first - 1))
        first--;
    if (is_alone_below_its_label(record, relation))
        first =
            markdown_line_at(body, relation->statement->items.items[relation->item - 1].span.start);
    if (last + 1 < body->lines.count && markdown_is_adjacent(body, last + 1))
        return markdown_span(body, first, last + 1);
    return (Span){markdown_line(body, first - 1)->span.end, markdown_line(body, last)->span.end};
}

/* A field of that kind which another record leaves empty, as a template has it; or NULL. */
static const Statement *find_blank_like(Editor editor, const Record *record,
                                        const Statement *field) {
    EACH (const Record *const, other, style_of(editor.snapshot, record)->records) {
        const Statement *blank = record_statement(
            *other, field->key, statement_is_key(field) ? IN_FRONTMATTER : IN_BODY);
        if (blank && blank->form == field->form && statement_is_blank(blank))
            return blank;
    }
    return NULL;
}

RecordChange supersession_withdraw(Editor editor, const Record *record, const Relation *relation) {
    const Statement *statement = relation->statement;
    if (statement->shape == SHAPE_MAPPING)
        return (RecordChange){.obstacle = "its key holds more than references; edit it by hand"};
    bool is_key = statement_is_key(statement);
    Edit edit = {EDIT_REMOVE, .statement = statement, .item = relation->item,
                 .old_words = statement->items.items[relation->item].text,
                 .text = item_without(editor, record, relation)};
    const Statement *blank =
        statement->key == KEY_STATUS ? NULL : find_blank_like(editor, record, statement);
    if (str_is_set(edit.text)) {
        edit.kind = is_key ? EDIT_SET_ITEM : EDIT_REPLACE_WORDS;
    } else if (statement->items.count > 1 || statement->form->is_navigation) {
        edit = is_key ? (Edit){EDIT_REMOVE_ITEM, .statement = statement, .item = relation->item}
                      : (Edit){EDIT_REPLACE_TEXT, .span = lines_of_item(record, relation)};
    } else if (blank && is_key) {
        edit.kind = statement->shape == SHAPE_LIST ? EDIT_REMOVE_ITEM : EDIT_SET_VALUE;
    } else if (blank && blank->items.count) {
        edit.kind = EDIT_REPLACE_WORDS;
        edit.text = statement_text(blank);
    }
    return change_of(editor, edit);
}
