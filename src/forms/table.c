/* The form `| Status | accepted |`: a table of two columns, whose fields run down. */
#include "markdown/table.h"
#include "forms/builder.h"
#include "status/status.h"
#include "words/date.h"
#include "words/lexicon.h"

typedef struct {
    bool has_two_cells;
    Str label;
    Str value;
    Key key;
    bool is_marked; /* the label is bold, or ends in a colon */
} Row;

static Row read_row(const BodyReader *reader, size_t line) {
    StrList cells = table_cells(reader->scratch, reader->markdown, line);
    if (cells.count != 2)
        return (Row){0};
    Str label = cell_label(cells.items[0]);
    return (Row){true, label, cells.items[1], settings_label(reader->settings, label),
                 label.len < cells.items[0].len};
}

static bool is_generic(Str cell) {
    cell = cell_label(cell);
    return str_skip_set(cell, 0, "-") == cell.len || IS_LISTED(cell, column_titles);
}

static bool is_valid(const BodyReader *reader, Row row) {
    if (row.key == KEY_STATUS)
        return !status_read(row.value, reader->settings).fault;
    if (row.key == KEY_DATE)
        return date_read(row.value, ORDER_DMY).kind != DATE_UNREADABLE;
    return !IS_LISTED(cell_label(row.value), people_columns);
}

/* Such as `| Accepted | 2019-02-05 |`. */
static bool dates_a_status(const BodyReader *reader, Row row) {
    return !status_read(row.label, reader->settings).fault &&
           date_is_real(date_read(row.value, ORDER_DMY));
}

/* `| Deciders | Role |` and `| Status | Done |` are the titles of columns. Above other fields, a
 * status or date that cannot be read is worth a finding, and is never moved. */
static bool header_is_a_field(const BodyReader *reader, Row header, size_t first_row, size_t end) {
    if (header.key == KEY_OTHER || is_generic(header.value))
        return false;
    bool valid = is_valid(reader, header);
    for (size_t line = first_row; line < end; line++) {
        Row row = read_row(reader, line);
        if (row.key != KEY_OTHER || (row.is_marked && header.is_marked) ||
            is_familiar_label(row.label) || dates_a_status(reader, row))
            return valid || header.key == KEY_STATUS || header.key == KEY_DATE;
    }
    return valid && first_row == end && !status_read(header.value, reader->settings).completed;
}

static size_t read_table(BodyReader *reader, size_t at, size_t limit) {
    (void)limit;
    size_t end = table_end(reader->markdown, at);
    Row header = end > at ? read_row(reader, at) : (Row){0};
    /* With a label over the second column, the fields run across, not down. */
    if (!header.has_two_cells || markdown_line(reader->markdown, at)->depth ||
        (settings_label(reader->settings, cell_label(header.value)) != KEY_OTHER &&
         !label_is_doubtful(cell_label(header.value))))
        return end;
    bool is_field = header_is_a_field(reader, header, at + 2, end);
    Frame *frame = NEW(reader->arena, Frame);
    *frame =
        (Frame){markdown_span(reader->markdown, at, at + 2), reader->frame,
                .must_stay = !is_field && !(is_generic(header.label) && is_generic(header.value))};
    for (size_t line = is_field ? at : at + 2; line < end; line += line == at ? 2 : 1) {
        Row row = read_row(reader, line);
        frame->holds_more |= row.key == KEY_OTHER;
        if (row.key == KEY_OTHER)
            continue;
        Builder builder = builder_start(reader, &form_table, line, row.label);
        builder.layout.frame = frame;
        builder.layout.goes_last = line == at;
        if (line == at)
            builder_mind_neighbours(&builder, end);
        builder_add_value(&builder, row.value);
        builder_finish(&builder, line + 1);
    }
    return end;
}

const Form form_table = {.read_lines = read_table,
                         .obstacle = form_obstacle,
                         .render = form_render,
                         .takes_siblings = true};
