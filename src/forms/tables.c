/* Fields in a table: running down two columns, or across a header and one row. */
#include "forms/builder.h"
#include "markdown/table.h"
#include "status/status.h"
#include "words/date.h"
#include "words/lexicon.h"

static Str cell_label(Str cell) {
    return without_emoji(label_trim(str_trim_set(cell, "*_: ")));
}

static bool read_across(Body *body, size_t at, size_t end) {
    StrList labels = table_cells(body->scratch, body->markdown, at);
    StrList values = table_cells(body->scratch, body->markdown, end - 1);
    Fields fields = {0};
    size_t familiar = 0;
    bool has_status = false;
    for (size_t i = 0; i < labels.count && labels.count == values.count; i++) {
        Str label = cell_label(labels.items[i]);
        Key key = settings_label(body->settings, label);
        familiar += key != KEY_OTHER || is_familiar_label(label);
        has_status |= key == KEY_STATUS && !status_read(values.items[i], body->settings).fault;
        PUSH(body->scratch, &fields, (Labelled){label, values.items[i]});
    }
    /* Beside `Option`, the status would be that option's. */
    return has_status && (familiar > 1 || labels.count == 1) &&
           builder_add_sharers(body, &form_columns, fields, at, end);
}

typedef struct {
    bool has_two_cells;
    Str label;
    Str value;
    Key key;
    bool is_marked; /* the label is bold, or ends in a colon */
} Row;

static Row read_row(const Body *body, size_t line) {
    StrList cells = table_cells(body->scratch, body->markdown, line);
    if (cells.count != 2)
        return (Row){0};
    Str label = cell_label(cells.items[0]);
    return (Row){true, label, cells.items[1], settings_label(body->settings, label),
                 label.len < cells.items[0].len};
}

static bool is_generic(Str cell) {
    cell = cell_label(cell);
    return str_skip_set(cell, 0, "-") == cell.len || IS_LISTED(cell, column_titles);
}

/* `| Deciders | Role |` and `| Status | Done |` are the titles of columns. Above other fields, a
 * status or date that cannot be read is worth a finding, and is never moved. */
static bool header_is_a_field(const Body *body, Row header, size_t first_row, size_t end) {
    if ((header.key != KEY_STATUS && header.key != KEY_DATE) || is_generic(header.value))
        return false;
    for (size_t line = first_row; line < end; line++) {
        Row row = read_row(body, line);
        if (row.key != KEY_OTHER || (row.is_marked && header.is_marked) ||
            is_familiar_label(row.label) || date_is_real(date_read(row.value, ORDER_DMY)))
            return true;
    }
    StatusText status = status_read(header.value, body->settings);
    return first_row == end &&
           (header.key == KEY_DATE ? date_read(header.value, ORDER_DMY).kind != DATE_UNREADABLE
                                   : status.value && !status.completed);
}

static void read_down(Body *body, size_t at, size_t end) {
    Row header = read_row(body, at);
    Str second = cell_label(header.value);
    /* With a label over the second column, the fields run across, not down. */
    if (!header.has_two_cells ||
        (settings_label(body->settings, second) != KEY_OTHER && !label_is_doubtful(second)))
        return;
    bool is_field = header_is_a_field(body, header, at + 2, end);
    Frame *frame = body_frame(body, at, at + 2);
    frame->must_stay = !is_field && !(is_generic(header.label) && is_generic(header.value));
    for (size_t line = is_field ? at : at + 2; line < end; line += line == at ? 2 : 1) {
        Row row = read_row(body, line);
        frame->holds_more |= row.key == KEY_OTHER;
        if (row.key == KEY_OTHER)
            continue;
        Builder builder = builder_start(body, &form_table, line, row.label);
        builder.layout->frame = frame;
        builder.layout->goes_last = line == at;
        builder_add_value(&builder, row.value);
        builder_finish(&builder, line + 1);
    }
}

size_t body_read_table(Body *body, size_t line) {
    size_t end = table_end(body->markdown, line);
    bool has_one_row = end == line + 3;
    if (end > line && !markdown_line(body->markdown, line)->depth &&
        !(has_one_row && read_across(body, line, end)))
        read_down(body, line, end);
    return end;
}
