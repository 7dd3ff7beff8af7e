/* Keeps an index in the order of its numbers. */
#include "base/buf.h"
#include "base/path.h"
#include "commands/renumber.h"

typedef struct {
    Span span; /* without the line break */
    Str text;  /* as it will be */
    uint64_t old_number;
    uint64_t number;
} Row;

typedef VEC(Row) Rows;

/* The indentation and the `|` or bullet. A numbered list has none: its marks would be out of order.
 */
static Str mark_of(Str line) {
    static Pattern mark = {.source = "^[ \\t]*(?:\\||[-*+][ \\t])"};
    Match match;
    return pattern_find(&mark, line, &match) ? match.group[0] : (Str){0};
}

/* The number that opens the row, else that of its first link's file. */
static bool read_number(Str row, uint64_t *number) {
    static Pattern numbered = {.source =
                                   "^[\\s|*+_`\\[-]*(?:" ID_ANY_PREFIX ID_GAP
                                   ")?(\\d+)(?=[*_`]*\\s*[|\\]:.]|\\s+-\\s)"
                                   "|\\]\\(<?(?:[^()\\s]*/)?(?:" ID_ANY_PREFIX ID_GAP ")?(\\d+)"};
    Match match;
    if (!pattern_find(&numbered, row, &match))
        return false;
    *number = str_to_number(match.group[1].len ? match.group[1] : match.group[2]);
    return true;
}

static bool is_row(Str text, size_t start, Str mark) {
    uint64_t number = 0;
    Str line = line_rest(text, start);
    return mark.len && str_equal(mark_of(line), mark) && read_number(line, &number);
}

/* The run of rows around the line at `start`, with their line breaks. */
static Span find_block(Str text, size_t start) {
    Str mark = mark_of(line_rest(text, start));
    Span block = {start, start};
    while (block.end < text.len && is_row(text, block.end, mark))
        block.end = line_next(text, block.end);
    while (block.end > start && block.start &&
           is_row(text, line_start(text, block.start - 1), mark))
        block.start = line_start(text, block.start - 1);
    return block;
}

/* Whether no row goes on below the block, or stands apart from it for want of a number. */
static bool is_whole(Str text, Span block) {
    Str mark = mark_of(line_rest(text, block.start));
    size_t indent = str_skip(mark, 0, is_blank);
    Str next = line_rest(text, block.end);
    if (str_trim(next).len)
        return str_starts(str_trim(next), STR("<!--")) || str_at(next, 0) == '#' ||
               (mark_of(next).len && str_skip(next, 0, is_blank) < indent);
    size_t resumes = str_skip(text, block.end, is_space);
    next = resumes < text.len ? line_rest(text, line_start(text, resumes)) : (Str){0};
    return str_last(mark) == '|' ||
           (!str_equal(mark_of(next), mark) && str_skip(next, 0, is_blank) <= indent);
}

/* Takes the splices that lie in the block off the front of `splices`. */
static Rows read_rows(const TextFile *file, Span block, SpliceList *splices) {
    Str text = file->text;
    Rows rows = {0};
    for (size_t at = block.start; at < block.end; at = line_next(text, at)) {
        Row row = {{at, line_end(text, at)}};
        SpliceList own = {0};
        for (; splices->count && splices->items->span.start < row.span.end;
             splices->items++, splices->count--)
            PUSH(file->arena, &own,
                 (Splice){{splices->items->span.start - at, splices->items->span.end - at},
                          splices->items->text});
        row.text = splices_apply(file->arena, str_span(text, row.span), own);
        read_number(str_span(text, row.span), &row.old_number);
        read_number(row.text, &row.number);
        PUSH(file->arena, &rows, row);
    }
    return rows;
}

/* 1 if the numbers rose, -1 if they fell, 0 if neither. */
static int direction_of(Rows rows) {
    bool rises = true;
    bool falls = true;
    for (size_t i = 1; i < rows.count; i++) {
        rises &= rows.items[i - 1].old_number <= rows.items[i].old_number;
        falls &= rows.items[i - 1].old_number >= rows.items[i].old_number;
    }
    return rises ? 1 : falls ? -1 : 0;
}

static void add_row(Buf *out, Str row, Str line_break, bool break_first) {
    buf_add(out, break_first ? line_break : row);
    buf_add(out, break_first ? row : line_break);
}

typedef VEC(const Row *) RowOrder;

/* For each row, and for the end, those with a new number that belong just before it. */
static RowOrder *find_places(Arena *scratch, Rows rows) {
    int direction = direction_of(rows);
    RowOrder *places = NEW_ARRAY(scratch, RowOrder, rows.count + 1);
    EACH (const Row, row, rows) {
        if (row->number == row->old_number)
            continue;
        size_t place = 0;
        while (place < rows.count && (rows.items[place].number != rows.items[place].old_number ||
                                      COMPARE(rows.items[place].number, row->number) != direction))
            place++;
        RowOrder *arriving = &places[place];
        PUSH(scratch, arriving, row);
        size_t at = arriving->count - 1;
        for (; at && COMPARE(arriving->items[at - 1]->number, row->number) == direction; at--)
            arriving->items[at] = arriving->items[at - 1];
        arriving->items[at] = row;
    }
    return places;
}

/* Where the text ends without a line break, each row goes with the break before it. */
static void add_moves(const TextFile *file, Rows rows, Span block, SpliceList *out) {
    Arena *arena = file->arena;
    Str text = file->text;
    bool break_first = LAST(rows).span.end == text.len;
    const RowOrder *places = find_places(file->arena, rows);
    for (size_t i = 0; i <= rows.count; i++) {
        const Row *row = i < rows.count ? &rows.items[i] : NULL;
        size_t start = !row          ? block.end
                       : break_first ? line_end(text, line_start(text, row->span.start - 1))
                                     : row->span.start;
        Buf arriving = {.arena = arena};
        EACH (const Row *const, moved, places[i])
            add_row(&arriving, (*moved)->text, lines_break_of(text), break_first);
        if (arriving.len)
            PUSH(arena, out, (Splice){{start, start}, buf_str(&arriving)});
        if (row && row->number != row->old_number)
            PUSH(arena, out,
                 (Splice){{start, break_first ? row->span.end : line_next(text, start)}, STR("")});
        else if (row && !str_equal(row->text, str_span(text, row->span)))
            PUSH(arena, out, (Splice){row->span, row->text});
    }
}

/* Elsewhere, a few links may be in order by chance. */
static bool is_an_index(const Renumbering *renumbering, Str path, Rows rows) {
    size_t records = 0;
    bool is_among_them = false;
    EACH (const NewNumber, change, renumbering->numbers)
        is_among_them |= path_within(path, change->record->place);
    EACH (const Identity, identity, renumbering->workspace->catalog.identities)
        records += identity->role == ROLE_RECORD &&
                   str_equal(identity->place, renumbering->numbers.items[0].record->place);
    return is_among_them || 2 * rows.count >= records;
}

static bool is_out_of_order(Rows rows) {
    int direction = direction_of(rows);
    for (size_t i = 1; direction && i < rows.count; i++)
        if (COMPARE(rows.items[i - 1].number, rows.items[i].number) == direction)
            return true;
    return false;
}

SpliceList renumber_order_rows(const Renumbering *renumbering, const TextFile *file,
                               SpliceList splices) {
    Arena *arena = file->arena;
    Str text = file->text;
    SpliceList out = {0};
    while (splices.count) {
        size_t at = splices.items->span.start;
        Span block = find_block(text, line_start(text, at));
        SpliceList rest = splices;
        Rows rows = read_rows(file, block, &rest);
        bool is_movable = rows.count && (block.start || LAST(rows).span.end < text.len) &&
                          at >= file->body_start && !text_in_code_block(file, at);
        if (is_movable && is_out_of_order(rows) && is_whole(text, block) &&
            is_an_index(renumbering, file->path, rows)) {
            add_moves(file, rows, block, &out);
            splices = rest;
            continue;
        }
        size_t end = rows.count ? block.end : line_next(text, at);
        for (; splices.count && splices.items->span.start < end; splices.items++, splices.count--)
            PUSH(arena, &out, *splices.items);
    }
    return out;
}
