#include "markdown/table.h"

#include "base/lines.h"
#include "base/poll.h"
#include "base/utf8.h"
#include "markdown/label.h"

bool table_is_delimiter(Str line) {
    return str_skip_set(line, 0, "|-: \t") == line.len && str_has_any(line, "|") &&
           str_has_any(line, "-");
}

size_t table_end(const Markdown *markdown, size_t header) {
    if (!markdown_is_text(markdown, header) || !markdown_is_text(markdown, header + 1) ||
        str_find_char(markdown_source(markdown, header + 1), '|') == NOT_FOUND ||
        !table_is_delimiter(markdown_content(markdown, header + 1)) ||
        !markdown_is_adjacent(markdown, header + 1))
        return header;
    size_t end = header + 2;
    while (markdown_is_text(markdown, end) && !markdown_line(markdown, end)->opens_block)
        end++;
    return end;
}

/* The cells of a trimmed line from bar to bar, with their padding. */
static StrList table_split(Arena *arena, Str row) {
    StrList cells = {0};
    size_t start = str_at(row, 0) == '|' ? 1 : 0;
    for (size_t at = start; at <= row.len; at++) {
        if (at < row.len ? row.data[at] != '|' || row.data[at - 1] == '\\' : at == start)
            continue;
        PUSH(arena, &cells, str_slice(row, start, at));
        start = at + 1;
    }
    return cells;
}

StrList table_cells(Arena *arena, const Markdown *markdown, size_t row) {
    StrList cells = table_split(arena, markdown_content(markdown, row));
    EACH (Str, cell, cells)
        *cell = label_trim(*cell);
    return cells;
}

typedef struct {
    Str line;
    StrList cells; /* with their padding */
} Row;

/* The header, and the rows that have as many cells. */
typedef struct {
    VEC(Row) rows;
    StrList delimiter;
} Table;

typedef enum { SET_LEFT, SET_CENTRED, SET_RIGHT } Justification;

typedef struct {
    size_t width;  /* from bar to bar */
    size_t margin; /* the spaces on each side of its widest cell */
    Justification justification;
    size_t rows_in_line; /* those that are as wide as the header */
} Column;

/* Has no rows if `text` does not open with a table. */
static Table read_table(Arena *arena, Str text) {
    Str header = str_trim(line_rest(text, 0));
    size_t at = line_next(text, 0);
    Str delimiter = str_trim(line_rest(text, at));
    Table table = {.delimiter = table_split(arena, delimiter)};
    Row row = {header, table_split(arena, header)};
    if (!table_is_delimiter(delimiter) || row.cells.count != table.delimiter.count)
        return table;
    for (; row.line.len; row.cells = table_split(arena, row.line)) {
        if (row.cells.count == table.delimiter.count)
            PUSH(arena, &table.rows, row);
        at = line_next(text, at);
        row.line = str_trim(line_rest(text, at));
    }
    return table;
}

static size_t spaces_before(Str cell) {
    return str_skip_set(cell, 0, " ");
}

static size_t spaces_after(Str cell) {
    return cell.len - str_trim_end(cell, " ").len;
}

static Column read_column(const Table *table, size_t at) {
    Str header = table->rows.items[0].cells.items[at];
    Str dashes = str_trim(table->delimiter.items[at]);
    Column column = {utf8_width(header), 1};
    if (str_last(dashes) == ':')
        column.justification = str_at(dashes, 0) == ':' ? SET_CENTRED : SET_RIGHT;
    EACH (const Row, row, table->rows) {
        Str cell = row->cells.items[at];
        column.rows_in_line += utf8_width(cell) == column.width;
        if (spaces_after(cell) == 0)
            column.margin = 0;
        /* Formatters follow the colons; people pad on the right whatever those say. */
        if (spaces_after(cell) > spaces_before(cell) + 1)
            column.justification = SET_LEFT;
    }
    return column;
}

/* The columns from the left in which most rows line up, if that is all but the last at least.
 * Fewer line up by chance: `| ADR |` over `| 001 |`. */
static size_t read_columns(const Table *table, Column *columns) {
    size_t all = table->delimiter.count;
    size_t closed = all - (str_last(table->rows.items[0].line) != '|');
    size_t count = 0;
    for (; count < closed; count++) {
        columns[count] = read_column(table, count);
        if (!is_majority((Share){columns[count].rows_in_line, table->rows.count}))
            break;
    }
    return count + 1 >= all ? count : 0;
}

typedef struct {
    Arena *arena;
    Str text; /* after the changes */
    SpliceList padding;
} Padder;

/* Makes a run of one character, at `start`, `wanted` long. */
static void resize_run(Padder *padder, size_t start, size_t length, size_t wanted, char filler) {
    size_t kept = wanted < length ? wanted : length;
    char *added = memset(arena_alloc(padder->arena, wanted - kept + 1), filler, wanted - kept);
    if (wanted != length)
        PUSH(padder->arena, &padder->padding,
             (Splice){{start + kept, start + length}, {added, wanted - kept}});
}

/* A row may open with no bar, and then with no space either. */
static size_t left_margin(const Row *row, size_t at, Column column) {
    return at == 0 && str_at(row->line, 0) != '|' ? 0 : column.margin;
}

static size_t width_needed(const Row *row, size_t at, Column column) {
    return left_margin(row, at, column) + utf8_width(str_trim_set(row->cells.items[at], " ")) +
           column.margin;
}

static void pad_cell(Padder *padder, const Row *row, size_t at, Column column) {
    Str cell = row->cells.items[at];
    Span span = span_of(padder->text, cell);
    if (utf8_width(cell) == column.width || str_at(padder->text, span.end) != '|')
        return;
    size_t needed = width_needed(row, at, column);
    size_t spare = column.width > needed ? column.width - needed : 0;
    size_t left = left_margin(row, at, column);
    if (spaces_before(cell) == cell.len) {
        resize_run(padder, span.start, cell.len, left + spare + column.margin, ' ');
        return;
    }
    size_t shift = column.justification == SET_RIGHT ? spare : spare / 2;
    if (column.justification == SET_LEFT || left < column.margin)
        shift = 0;
    resize_run(padder, span.start, spaces_before(cell), left + shift, ' ');
    resize_run(padder, span.end - spaces_after(cell), spaces_after(cell),
               spare - shift + column.margin, ' ');
}

static void widen(Padder *padder, const Table *table, size_t at, Column *column) {
    Str dashes = table->delimiter.items[at];
    size_t before = column->width;
    EACH (const Row, row, table->rows) {
        size_t needed = width_needed(row, at, *column);
        column->width = needed > column->width ? needed : column->width;
    }
    if (dashes.len == before)
        resize_run(padder, span_of(padder->text, dashes).start + str_until(dashes, "-"), 0,
                   column->width - before, '-');
}

/* Beside a ragged column, one whose cells are padded to the width of its dashes keeps that. */
static bool read_padded_column(const Table *table, size_t at, Column *column) {
    *column = read_column(table, at);
    column->width = table->delimiter.items[at].len;
    Share in_line = {0};
    bool is_padded = false;
    EACH (const Row, row, table->rows) {
        Str cell = row->cells.items[at];
        share_cast(&in_line, utf8_width(cell) == column->width);
        is_padded |= utf8_width(cell) == column->width && spaces_after(cell) > 1;
    }
    return is_padded && is_habit(in_line);
}

static void pad_table(Padder *padder, Str before, Str after) {
    Arena *arena = padder->arena;
    Table old = read_table(arena, before);
    Table now = read_table(arena, after);
    if (old.rows.count < 2 || now.rows.count == 0 || old.delimiter.count != now.delimiter.count)
        return;
    Column *columns = NEW_ARRAY(arena, Column, old.delimiter.count);
    size_t count = read_columns(&old, columns);
    Map old_lines = {.arena = arena};
    EACH (const Row, row, old.rows)
        map_add(&old_lines, row->line);
    bool all_line_up = true;
    for (size_t at = 0; at < old.delimiter.count; at++) {
        if (at >= count && !read_padded_column(&old, at, &columns[at]))
            continue;
        all_line_up &= at < count && columns[at].rows_in_line == old.rows.count;
        if (all_line_up)
            widen(padder, &now, at, &columns[at]);
        EACH (const Row, row, now.rows)
            if (all_line_up || !map_get(&old_lines, row->line))
                pad_cell(padder, row, at, columns[at]);
    }
}

bool tables_keep_aligned(Arena *arena, Str text, size_t body, SpliceList *splices) {
    if (splices->count == 0 || LAST(*splices).span.end < body ||
        str_find_char(str_from(text, body), '|') == NOT_FOUND)
        return false;
    Markdown markdown = markdown_read(arena, text, (Span){body, text.len});
    Padder padder = {arena, splices_apply(arena, text, *splices)};
    SpliceCursor cursor = {*splices};
    for (size_t line = 0; line < markdown.lines.count; line++) {
        size_t end = table_end(&markdown, line);
        if (end == line)
            continue;
        Span span = markdown_span(&markdown, line, end);
        size_t start = splices_to_new(&cursor, span.start);
        Str after = str_slice(padder.text, start, splices_to_new(&cursor, span.end));
        if (!str_equal(str_span(text, span), after))
            pad_table(&padder, str_span(text, span), after);
        line = end - 1;
    }
    if (padder.padding.count == 0 || !splices_sort(arena, &padder.padding))
        return false;
    *splices = splices_compose(arena, *splices, padder.padding,
                               splices_apply(arena, padder.text, padder.padding));
    return true;
}
