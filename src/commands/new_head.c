/* What a form says about itself above its first section: its ID, its title, "copy this file". */
#include "commands/new_record.h"

#include "base/buf.h"
#include "forms/blank.h"
#include "forms/body.h"
#include "markdown/label.h"
#include "markdown/link.h"
#include "markdown/table.h"
#include "record/numbering.h"
#include "words/decoration.h"
#include "words/lexicon.h"

/* `ADR-XXX` gets the number, as wide as the placeholder. Unset if there is none in `old`. */
static Str id_value(const NewRecord *record, Str old) {
    static Pattern gap = {.source = "(?<![A-Za-z0-9])(?:X{2,}|x{2,}|N{2,}|0{2,})(?![A-Za-z0-9])"};
    Match match;
    if (!record->digits.len || !pattern_find(&gap, old, &match))
        return (Str){0};
    Span span = span_of(old, match.group[0]);
    return str_format(record->arena, "%.*s%0*llu%.*s", FMT(str_slice(old, 0, span.start)),
                      (int)match.group[0].len, (unsigned long long)record->number,
                      FMT(str_from(old, span.end)));
}

/* With a link or a slug beside the number, the rest would still be the model's. */
static Str id_like(const NewRecord *record, Str old, const Record *model) {
    static Pattern only_an_id = {.source = "^[*_`]*[\\p{L}_ #-]*\\d+[a-z]?[*_`]*$"};
    return pattern_find(&only_an_id, old, NULL) ? new_renumber(record, old, model->identity)
                                                : (Str){0};
}

/* A `Title` may also be a person's. */
static bool is_title_of(Str value, const Record *model) {
    Str title = model->title.words;
    return title.len == 0 || numbering_is_whole_title(title, model->identity) ||
           str_equal_fold(without_decoration(value), title);
}

/* In a cell a bar is escaped, even within code. */
static Str title_value(const NewRecord *record, bool is_row) {
    Str title = markdown_escape(record->arena, record->title, record->is_mdx);
    Buf value = {.arena = record->arena};
    for (size_t at = 0; at < title.len; at++) {
        if (is_row && title.data[at] == '|')
            buf_add_char(&value, '\\');
        buf_add_char(&value, title.data[at]);
    }
    return buf_str(&value);
}

Str new_own_value(const NewRecord *record, Labelled field, bool is_row, const Record *model) {
    Str label = without_decoration(field.label);
    if (label_is_for_id(label))
        return model ? id_like(record, field.value, model) : id_value(record, field.value);
    if (IS_LISTED(label, title) && (!model || is_title_of(field.value, model)))
        return title_value(record, is_row);
    return (Str){0};
}

static void fill_field(const NewRecord *record, Splicer *splicer, Labelled field, bool is_row) {
    field.value = label_without_break(field.value);
    Str value = new_own_value(record, field, is_row, NULL);
    if (value.len && field.value.len)
        PUSH(record->arena, &splicer->splices,
             blank_keep_width(record->arena, splicer->text,
                              (Splice){span_of(splicer->text, field.value), value}));
}

static void fill_table(const NewRecord *record, Splicer *splicer, const Markdown *body,
                       size_t header, size_t end) {
    for (size_t row = header + 2; row < end; row++) {
        StrList cells = table_cells(record->arena, body, row);
        if (cells.count == 2)
            fill_field(record, splicer, (Labelled){cells.items[0], cells.items[1]}, true);
    }
}

/* Only a paragraph of one line: a longer one goes on with advice that still holds. */
static bool asks_to_be_copied(const Markdown *body, size_t line) {
    static Pattern request = WORDS("^[*_]*(?&copy_this)");
    return markdown_line(body, line)->kind == LINE_TEXT && !markdown_is_adjacent(body, line) &&
           line + 1 < body->lines.count && !markdown_is_adjacent(body, line + 1) &&
           pattern_find(&request, markdown_content(body, line), NULL);
}

Str new_fill_head(const NewRecord *record, Str text) {
    if (!record->has_template)
        return text;
    Markdown body = markdown_read(record->arena, text, (Span){0, text.len});
    size_t title = body_title(&body, record->snapshot->settings);
    size_t end = markdown_next_heading(&body, title == NOT_FOUND ? 0 : title + 1);
    Splicer splicer = {record->arena, text};
    for (size_t line = 0, next = 1; line < end; line = next++) {
        Labelled field;
        size_t table = table_end(&body, line);
        if (table > line) {
            fill_table(record, &splicer, &body, line, table);
            next = table;
        } else if (asks_to_be_copied(&body, line)) {
            splicer_delete(&splicer, markdown_line(&body, line)->span.start,
                           markdown_line(&body, next)->span.start);
        } else if (markdown_is_text(&body, line) && markdown_line(&body, line)->depth < 2 &&
                   label_split(markdown_content(&body, line), &field) && field.has_colon) {
            fill_field(record, &splicer, field, false);
        }
    }
    return splices_apply(record->arena, text, splicer.splices);
}
