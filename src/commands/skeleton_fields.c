/* The lines of a skeleton's body that hold fields. */
#include "commands/skeleton.h"

#include "base/splicer.h"
#include "forms/blank.h"
#include "markdown/label.h"
#include "markdown/table.h"

enum { WORDS_IN_A_LABEL = 3 };

static bool is_filled_later(Key key) {
    return key == KEY_STATUS || key == KEY_DATE || key == KEY_CREATED;
}

void skeleton_add_line(Skeleton *skeleton, size_t line, Str text) {
    bool is_adjacent = skeleton->last != NOT_FOUND;
    for (size_t at = skeleton->last + 1; is_adjacent && at <= line; at++)
        is_adjacent = markdown_is_adjacent(&skeleton->body, at);
    if (skeleton->out.len &&
        (!is_adjacent || (markdown_is_heading(&skeleton->body, line) && skeleton->last + 1 < line)))
        buf_add(&skeleton->out, skeleton->line_break);
    buf_add(&skeleton->out, CONCAT(skeleton->out.arena, text, skeleton->line_break));
    skeleton->last = line;
}

void skeleton_copy_line(Skeleton *skeleton, size_t line) {
    skeleton_add_line(skeleton, line, markdown_source(&skeleton->body, line));
}

/* What takes the place of `value` if the line is the `ID` or `Title` field; else empty. */
static Str own_value(const Skeleton *skeleton, size_t line, Str value) {
    Str content = markdown_content(&skeleton->body, line);
    bool is_row = str_at(content, 0) == '|';
    StrList cells = is_row ? table_cells(skeleton->out.arena, &skeleton->body, line) : (StrList){0};
    Labelled field = {0};
    if (cells.count == 2)
        field = (Labelled){cells.items[0], cells.items[1]};
    else if (is_row || !label_split(content, &field))
        return (Str){0};
    return str_equal(label_without_break(field.value), value)
               ? new_own_value(skeleton->record, (Labelled){field.label, value}, is_row,
                               skeleton->model)
               : (Str){0};
}

void skeleton_add_emptied(Skeleton *skeleton, size_t line, StrList values) {
    Str source = markdown_source(&skeleton->body, line);
    Splicer splicer = {skeleton->out.arena, source};
    EACH (const Str, value, values) {
        Span span = span_of(source, *value);
        Str own = own_value(skeleton, line, *value);
        if (value->len && (own.len || str_contains(source, STR("  |"))))
            PUSH(splicer.arena, &splicer.splices,
                 blank_keep_width(splicer.arena, source, (Splice){span, own}));
        else if (value->len)
            splicer_delete(&splicer, span.start - (str_at(source, span.start - 1) == ' '),
                           span.end);
    }
    splices_sort(splicer.arena, &splicer.splices);
    skeleton_add_line(skeleton, line, splices_apply(splicer.arena, source, splicer.splices));
}

Use skeleton_use(const Skeleton *skeleton, size_t line) {
    Span span = markdown_line(&skeleton->body, line)->span;
    Statements fields = document_fields(&skeleton->model->document);
    Use use = {0};
    EACH (const Statement, field, fields) {
        bool is_here = span_holds(span, field->layout->label.start);
        use.has_label |= is_here;
        use.has_relation |=
            is_here && key_is_relation(key_meaning(field->key)) && !statement_is_blank(field);
        use.has_slot |= is_filled_later(field->key) && field->items.count &&
                        span_holds(span, field->items.items[0].span.start);
        EACH (const Item, item, field->items)
            if (!is_filled_later(field->key) && span_holds(span, item->span.start) &&
                !statement_is_blank(field))
                PUSH(skeleton->out.arena, &use.values,
                     str_slice(skeleton->body.text, item->span.start,
                               item->span.end < span.end ? item->span.end : span.end));
    }
    return use;
}

bool skeleton_holds_fields(const Skeleton *skeleton, size_t first, size_t end) {
    for (size_t line = first; line < end; line++)
        if (skeleton_use(skeleton, line).has_label)
            return true;
    return false;
}

/* In a row below its labels, all but the status and the date is the model's own. */
static StrList own_cells(const Skeleton *skeleton, StrList cells) {
    Statements fields = document_fields(&skeleton->model->document);
    StrList own = {0};
    EACH (const Str, cell, cells) {
        bool is_slot = false;
        EACH (const Statement, field, fields)
            is_slot |=
                cell->len && is_filled_later(field->key) && field->items.count &&
                span_holds(span_of(skeleton->body.text, *cell), field->items.items[0].span.start);
        if (!is_slot)
            PUSH(skeleton->out.arena, &own, *cell);
    }
    return own;
}

/* Its fields run down, or across above one row. */
static void add_table(Skeleton *skeleton, size_t header, size_t end) {
    for (size_t line = header; line < end; line++) {
        Use use = skeleton_use(skeleton, line);
        StrList cells = table_cells(skeleton->out.arena, &skeleton->body, line);
        if (use.has_relation && line > header)
            continue;
        if (line > header + 1 && !use.has_label && !use.has_slot && cells.count > 1)
            use.values = (StrList){cells.items + 1, cells.count - 1};
        if (line > header + 1 && !use.has_label && use.has_slot)
            use.values = own_cells(skeleton, cells);
        skeleton_add_emptied(skeleton, line, use.values);
    }
}

StrList skeleton_split_sharers(Arena *arena, Str line) {
    static Pattern joint = {.source = "\\s[|\\x{B7}\\x{2022}]\\s|$"};
    StrList parts = {0};
    Match match;
    while (line.len && pattern_find(&joint, line, &match)) {
        Span span = span_of(line, match.group[0]);
        PUSH(arena, &parts, str_slice(line, 0, span.start));
        line = str_from(line, span.end);
    }
    return parts;
}

/* The values there that are no statement's; and whole fields, if no other record has them. */
static void add_unknown_sharers(const Skeleton *skeleton, Str line, StrList *values) {
    StrList parts = skeleton_split_sharers(skeleton->out.arena, line);
    EACH (const Str, part, parts) {
        Labelled split;
        if (!label_split(*part, &split) || !split.has_colon ||
            settings_label(skeleton->model->settings, split.label) != KEY_OTHER)
            continue;
        bool is_own = part > parts.items && skeleton->record->models.count > 2 &&
                      skeleton_count(skeleton, split.label) < 2;
        PUSH(skeleton->out.arena, values,
             is_own ? str_slice(line, span_of(line, part[-1]).end, span_of(line, *part).end)
                    : split.value);
    }
}

void skeleton_add_fields(Skeleton *skeleton, size_t from, size_t to) {
    for (size_t line = from, end = from + 1; line < to; line = end++) {
        size_t table = table_end(&skeleton->body, line);
        if (table > line) {
            end = table;
            if (skeleton_holds_fields(skeleton, line, end))
                add_table(skeleton, line, end);
            continue;
        }
        Use use = skeleton_use(skeleton, line);
        Labelled split;
        Str content = markdown_content(&skeleton->body, line);
        bool is_field = markdown_line(&skeleton->body, line)->kind == LINE_TEXT &&
                        label_split(content, &split) && split.has_colon &&
                        str_count_words(split.label) <= WORDS_IN_A_LABEL &&
                        (split.is_bold || skeleton_count(skeleton, split.label) > 1);
        if (!use.has_label && !use.has_slot && use.values.count)
            continue; /* a value below its label, such as a person in a nested list */
        if (!use.has_label && !use.has_slot && is_field)
            PUSH(skeleton->out.arena, &use.values, label_without_break(split.value));
        if (use.has_label)
            add_unknown_sharers(skeleton, content, &use.values);
        if (use.has_slot || (!use.has_relation && (use.has_label || is_field)))
            skeleton_add_emptied(skeleton, line, use.values);
    }
}
