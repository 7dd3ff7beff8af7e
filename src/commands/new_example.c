/* Reads a record or a template as something to copy from, with the fields that no form knows. */
#include "commands/new_record.h"

#include "base/utf8.h"
#include "forms/builder.h"
#include "markdown/label.h"
#include "markdown/table.h"
#include "words/date.h"
#include "words/decoration.h"
#include "words/lexicon.h"

enum { WORDS_IN_A_LABEL = 3, MOST_FIELDS = 256 };

/* In a section, guidance may stand before the place for the status. A quotation or a table is none.
 */
static Str value_of(const Markdown *body, const Statement *field) {
    if (statement_is_key(field))
        return statement_text(field);
    Str first = {0};
    EACH (const Item, item, field->items) {
        Str value = str_span(body->text, item->span);
        if (field->form != &form_section || field->key != KEY_STATUS)
            return value;
        if (markdown_line(body, markdown_line_at(body, item->span.start))->quoted ||
            str_at(value, 0) == '|')
            continue;
        Labelled again; /* `**Status**: Accepted`, under `## Status` */
        if (label_split(value, &again) && again.has_colon && again.value.len &&
            phrase_equal(again.label, field->label))
            return again.value;
        if (str_count_words(value) == 1 || status_is_mentioned(value, STATUS_NONE) ||
            is_placeholder(value))
            return value;
        first = first.len ? first : value;
    }
    return first;
}

/* The head goes on through the sections that hold statements. */
static size_t find_head_end(const Example *example) {
    const Markdown *body = example->body;
    size_t end = markdown_next_heading(body, example->title == NOT_FOUND ? 0 : example->title + 1);
    EACH (const Field, field, example->fields)
        if (field->place == IN_BODY && field->key != KEY_SCOPE &&
            !key_is_relation(key_meaning(field->key)) && field->line >= end &&
            field->line < markdown_next_heading(body, end + 1))
            end = markdown_next_heading(body, end + 1);
    return end;
}

/* A date or an ID before a colon is none. */
static bool may_be_label(Str words) {
    return str_count_words(words) <= WORDS_IN_A_LABEL && !is_digit(str_at(words, 0)) &&
           !is_digit(str_last(words));
}

/* Unless the forms have read it, or it lies in the value that stands for a section's status. */
static void add_unknown(Arena *arena, Example *example, Field unknown) {
    EACH (const Field, field, example->fields)
        if (str_is_slice_of(unknown.label, field->value) ||
            str_is_slice_of(field->label, unknown.label) ||
            (field->value.len && str_is_slice_of(field->value, unknown.value)))
            return;
    unknown.label = without_decoration(str_trim_end(unknown.label, ":*"));
    unknown.value = label_without_break(unknown.value);
    unknown.key = settings_label(example->record->settings, unknown.label);
    unknown.place = IN_BODY;
    unknown.start = span_of(example->body->text, unknown.label).start;
    if (may_be_label(unknown.label))
        PUSH(arena, &example->fields, unknown);
}

/* The fields of a table run down or across, as its statements do. */
static void read_table(Arena *arena, Example *example, size_t header, size_t end) {
    const Form *form = NULL;
    EACH (Field, field, example->fields) {
        if (field->statement && span_holds((Span){header, end}, field->line)) {
            form = field->statement->form;
            field->is_cell = true;
        }
    }
    StrList labels = table_cells(arena, example->body, header);
    for (size_t line = header; line < end; line += line == header ? 2 : 1) {
        StrList cells = table_cells(arena, example->body, line);
        if (form == &form_table && cells.count == 2 &&
            (line > header || is_familiar_label(without_decoration(cells.items[0]))))
            add_unknown(arena, example,
                        (Field){cells.items[0], cells.items[1], .line = line, .is_cell = true});
        for (size_t i = 0; form == &form_columns && line > header && i < cells.count; i++)
            add_unknown(arena, example,
                        (Field){labels.items[i], cells.items[i], .line = header, .is_cell = true});
    }
}

static void read_line(Arena *arena, Example *example, size_t line) {
    const Line *at = markdown_line(example->body, line);
    if ((at->kind != LINE_TEXT && at->kind != LINE_HEADING) || at->depth > at->opens_item)
        return;
    Str text = markdown_content(example->body, line);
    /* A site's label for the page, such as `(adr-0004)=`. */
    const Record *owner = example->record->is_template ? NULL : example->record;
    if (line + 1 == example->title && str_count_words(text) == 1 &&
        stencil_cut_id(arena, text, owner).pieces.count)
        PUSH(arena, &example->fields,
             (Field){STR("id"), text, .place = IN_BODY, .line = line, at->span.start});
    Fields fields = split_fields(arena, text);
    /* `3. Status:` may have its value in a bullet below it. */
    if (fields.count == 1 && fields.items[0].value.len == 0 &&
        line + 1 < example->body->lines.count &&
        markdown_line(example->body, line + 1)->depth > at->depth &&
        settings_label(example->record->settings, fields.items[0].label) == KEY_STATUS)
        fields.items[0].value = markdown_content(example->body, line + 1);
    /* In `**Decision** · Audience: all`, a caption stands before the first field. */
    Labelled first;
    if (fields.count && !fields.items[0].has_colon &&
        !settings_label(example->record->settings, fields.items[0].label) &&
        label_split(fields.items[0].value, &first) && first.has_colon && may_be_label(first.label))
        fields.items[0] = first;
    EACH (const Labelled, field, fields)
        add_unknown(arena, example, (Field){field->label, field->value, .line = line});
}

bool is_a_day(Str value) {
    Date date = date_read(value, ORDER_UNKNOWN);
    return (date_is_real(date) || date.kind == DATE_AMBIGUOUS) && date.tail.len == 0;
}

/* A day alone on the line below the title needs no label. */
static void read_bare_date(Arena *arena, Example *example) {
    const Markdown *body = example->body;
    if (example->title == NOT_FOUND)
        return;
    size_t line = example->title + 1 + markdown_is_underlined(body, example->title);
    if (line >= example->head_end || !markdown_is_text(body, line))
        return;
    Str day = markdown_content(body, line);
    if (is_a_day(str_trim_set(day, "*_")))
        PUSH(arena, &example->fields,
             (Field){STR("bare date"), day, KEY_DATE, IN_BODY, .line = line,
                     span_of(body->text, day).start});
}

static bool is_a_status(const Example *example, Str value) {
    StatusText status = status_read(value, example->record->settings);
    return status.value != STATUS_NONE && !status.fault && str_count_words(value) == 1;
}

/* In a language that adrfix does not know, the values show what `Stav` and `Durum` are: a field or
 * a section that holds one status word. The first day beside it is then the date. */
static void read_by_values(Arena *arena, Example *example) {
    const Markdown *body = example->body;
    EACH (const Field, field, example->fields)
        if (field->key == KEY_STATUS)
            return;
    bool has_status = false;
    EACH (Field, field, example->fields) {
        if (!has_status && field->key == KEY_OTHER && is_a_status(example, field->value)) {
            field->key = KEY_STATUS;
            has_status = true;
        }
    }
    for (size_t line = example->head_end; !has_status && line + 1 < body->lines.count;
         line = markdown_next_heading(body, line + 1)) {
        Str value = markdown_content(body, line + 1);
        has_status = markdown_section_end(body, line) == line + 2 && is_a_status(example, value);
        if (has_status)
            PUSH(arena, &example->fields,
                 (Field){markdown_heading_name(body, line), value, KEY_STATUS, IN_BODY,
                         .line = line, markdown_line(body, line)->span.start});
    }
    EACH (Field, field, example->fields) {
        if (has_status && is_a_day(field->value)) {
            field->key = field->key == KEY_OTHER ? KEY_DATE : field->key;
            return;
        }
    }
}

/* `## Decision date`, with nothing but its value. */
static void read_dating_sections(Arena *arena, Example *example) {
    const Markdown *body = example->body;
    for (size_t line = markdown_next_heading(body, 0); line + 1 < body->lines.count;
         line = markdown_next_heading(body, line + 1)) {
        Str name = markdown_heading_name(body, line);
        if (markdown_section_end(body, line) == line + 2 && markdown_is_text(body, line + 1) &&
            IS_LISTED(name, writing_days))
            PUSH(arena, &example->fields,
                 (Field){name, markdown_content(body, line + 1), KEY_OTHER, IN_BODY, .line = line,
                         markdown_line(body, line)->span.start});
    }
}

static int compare_starts(const void *a, const void *b) {
    return COMPARE(((const Field *)a)->start, ((const Field *)b)->start);
}

Example example_read(Arena *arena, const Record *record) {
    const Markdown *body = document_body(&record->document);
    /* Under a title in frontmatter, `## Introduction` is a section. */
    bool has_heading =
        record->title.level == 1 || !record_statement(record, KEY_TITLE, IN_FRONTMATTER);
    Example example = {record, body, has_heading ? record->title.line : NOT_FOUND};
    EACH (const Statement, statement, record->document.statements) {
        Span label = statement_label_span(statement);
        Field field = {str_span(body->text, label),
                       value_of(body, statement),
                       statement->key,
                       IN_BODY,
                       statement,
                       markdown_line_at(body, label.start),
                       label.start};
        if (statement_is_key(statement)) {
            field.place = IN_FRONTMATTER;
            field.line = NOT_FOUND;
        }
        /* A key such as `statut`, and a template's list of choices, state nothing. */
        if (settings_label(record->settings, field.label) == KEY_STATUS)
            field.key = KEY_STATUS;
        PUSH(arena, &example.fields, field);
    }
    read_dating_sections(arena, &example);
    SORT(example.fields, compare_starts);
    example.head_end = find_head_end(&example);
    for (size_t line = 0, next = 1; line < example.head_end && example.fields.count < MOST_FIELDS;
         line = next++) {
        if (table_end(body, line) > line) {
            next = table_end(body, line);
            read_table(arena, &example, line, next);
        } else if (line != example.title) {
            read_line(arena, &example, line);
        }
    }
    read_bare_date(arena, &example);
    SORT(example.fields, compare_starts);
    read_by_values(arena, &example);
    return example;
}

const Field *example_field(const Example *example, const Field *like) {
    EACH (const Field, field, example->fields)
        if (field->place == like->place && phrase_equal(field->label, like->label))
            return field;
    return NULL;
}
