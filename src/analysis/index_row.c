#include "analysis/index_row.h"

#include "analysis/stencil.h"
#include "base/buf.h"
#include "base/utf8.h"
#include "config/lexicon.h"
#include "markdown/table.h"
#include "value/decoration.h"

enum { EXAMPLES = 8 };

#define CANNOT_FILL "a part of the entry cannot be filled in from the record"

typedef struct {
    Relinker *relinker;
    Canvas canvas;
    const Index *index;
    const IndexBlock *block;
    const Record *record;
    const IndexEntry *examples[EXAMPLES]; /* the nearest first */
    size_t example_count;
    bool has_title;
    const char *doubt;
} Drafter;

/* What the examples have in one column. */
typedef struct {
    Stencil stencil;  /* the commonest shape */
    bool is_titled;   /* some example has its record's title in place of free words */
    bool is_constant; /* the free words are the same in all */
    bool is_unanimous;
} Column;

static Str text_of(const Drafter *drafter, const IndexEntry *entry, size_t column) {
    if (drafter->block->columns.count == 0)
        return markdown_content(drafter->index->markdown, entry->line);
    StrList cells = table_cells(drafter->canvas.arena, drafter->index->markdown, entry->line);
    return column < cells.count ? cells.items[column] : STR("");
}

static Stencil stencil_of(const Drafter *drafter, const IndexEntry *entry, size_t column) {
    return stencil_cut(&drafter->canvas, text_of(drafter, entry, column), entry->record,
                       entry->link, entry->status);
}

static const Piece *find_piece(const Stencil *stencil, PieceKind kind) {
    EACH (const Piece, piece, stencil->pieces)
        if (piece->kind == kind)
            return piece;
    return NULL;
}

/* That says something of the one record, such as that it is retired. */
static bool is_struck_out(Str shape) {
    return str_contains(shape, STR("~~"));
}

static Column read_column(const Drafter *drafter, size_t column) {
    Stencil stencils[EXAMPLES] = {0};
    Str shapes[EXAMPLES] = {0};
    size_t count = drafter->example_count;
    for (size_t i = 0; i < count; i++) {
        stencils[i] = stencil_of(drafter, drafter->examples[i], column);
        shapes[i] = stencil_shape(drafter->canvas.arena, &stencils[i]);
    }
    size_t best = 0;
    size_t most = 0;
    for (size_t i = 0; i < count; i++) {
        size_t votes = 0;
        for (size_t j = 0; j < count; j++)
            votes += str_equal(shapes[i], shapes[j]) && !is_struck_out(shapes[i]);
        best = votes > most ? i : best;
        most = votes > most ? votes : most;
    }
    const Piece *free = find_piece(&stencils[best], PIECE_FREE);
    Column found = {stencils[best], .is_constant = free && most > 1, .is_unanimous = most == count};
    for (size_t i = 0; i < count; i++) {
        const Piece *other = find_piece(&stencils[i], PIECE_FREE);
        if (!str_equal(shapes[i], shapes[best]))
            continue;
        found.is_constant = found.is_constant && other && str_equal(other->text, free->text);
        if (find_piece(&stencils[i], PIECE_TITLE) && !found.is_titled)
            found = (Column){stencils[i], true, false, found.is_unanimous};
    }
    return found;
}

/* Emoji tell the status, so they come from an entry that has this record's. */
static Str mark_for(const Drafter *drafter, size_t column) {
    Str mark = {0};
    size_t seen = 0;
    const IndexEntry *entries = drafter->block->entries.items;
    for (size_t i = drafter->block->entries.count; i-- > 0 && seen < EXAMPLES;) {
        if (entries[i].record == drafter->record ||
            record_status(entries[i].record) != record_status(drafter->record))
            continue;
        Stencil stencil = stencil_of(drafter, &entries[i], column);
        const Piece *piece = find_piece(&stencil, PIECE_MARK);
        if (!piece || (seen++ && !str_equal(piece->text, mark)))
            return (Str){0};
        mark = piece->text;
    }
    return mark;
}

static bool names_titles(Str header) {
    header = without_decoration(header);
    const Term *part = lexicon_get(TERM_HEADING, header);
    return (part && part->meaning == PART_DECISION) ||
           str_among(header, "title|name|subject|topic|adr|record|titel|titre|título|titolo|"
                             "Название|标题|タイトル|제목");
}

static Str free_words(Drafter *drafter, const Column *column, Piece piece, size_t at) {
    StrList headers = drafter->block->columns;
    if (column->is_constant && piece.in_link)
        return piece.text;
    if (drafter->has_title || column->is_constant)
        return (Str){0};
    bool is_title = piece.in_link || (headers.count && names_titles(headers.items[at]));
    if (!is_title && headers.count &&
        !str_among(without_decoration(headers.items[at]), "description|summary"))
        return (Str){0};
    drafter->has_title = true;
    drafter->doubt = is_title ? drafter->doubt : CANNOT_FILL;
    return stencil_piece(&drafter->canvas, &column->stencil, (Piece){PIECE_TITLE}, drafter->record);
}

/* A checkbox, or a mark with a column of its own, may tell how far the work has come. */
static bool may_tell_progress(const Drafter *drafter, const Column *column, Piece mark, size_t at) {
    StrList headers = drafter->block->columns;
    return str_at(mark.text, 0) == '[' ||
           (headers.count && headers.items[at].len && column->stencil.pieces.count == 1);
}

/* An emoji that the example took from its title comes from this record's title too. */
static Str fill_mark(Drafter *drafter, const Column *column, Piece piece, size_t at) {
    if (may_tell_progress(drafter, column, piece, at))
        drafter->doubt = CANNOT_FILL;
    if (str_equal(piece.text, stencil_title_mark(&drafter->canvas, column->stencil.example))) {
        Str own = stencil_title_mark(&drafter->canvas, drafter->record);
        return own.len ? own : (Str){0};
    }
    Str mark = mark_for(drafter, at);
    return mark.len || str_at(piece.text, 0) != '[' ? mark : STR("[ ]");
}

static Str fill_piece(Drafter *drafter, const Column *column, Piece piece, size_t at) {
    if (piece.kind == PIECE_FREE)
        return free_words(drafter, column, piece, at);
    if (piece.kind == PIECE_MARK)
        return fill_mark(drafter, column, piece, at);
    if (piece.kind == PIECE_LITERAL && is_struck_out(piece.text))
        drafter->doubt = "its neighbours are struck out";
    if (piece.kind != PIECE_STATUS)
        return stencil_piece(&drafter->canvas, &column->stencil, piece, drafter->record);
    Draft status =
        index_draft_status(drafter->relinker, drafter->index, drafter->record, piece.text);
    drafter->doubt = status.doubt ? status.doubt : drafter->doubt;
    return status.text;
}

/* A column such as "Supersedes" is rightly blank for a record that has no relations. */
static bool may_be_blank(const Drafter *drafter, const Column *column, size_t at) {
    const Node *node = graph_node(&drafter->canvas.snapshot->graph, drafter->record);
    Key key = settings_label(drafter->record->settings,
                             without_decoration(drafter->block->columns.items[at]));
    return key_is_relation(key) ? node->in.count + node->out.count == 0 : column->is_unanimous;
}

static Str fill(Drafter *drafter, const Column *column, size_t at) {
    Buf text = {.arena = drafter->canvas.arena};
    bool is_blank = true;
    bool lacks = false;
    Str pending = {0}; /* punctuation, which waits for what it sets off */
    EACH (const Piece, piece, column->stencil.pieces) {
        Str part = fill_piece(drafter, column, *piece, at);
        is_blank &= piece->kind == PIECE_LITERAL;
        if (!str_is_set(part) && piece->in_link && piece->kind != PIECE_MARK) {
            part = drafter->record->identity->id;
            drafter->doubt = CANNOT_FILL;
        }
        bool closes_link = piece > column->stencil.pieces.items && piece[-1].kind == PIECE_PATH;
        lacks |= !str_is_set(part);
        if (piece->kind == PIECE_LITERAL && !str_has_any(part, "[]") && !closes_link) {
            pending = CONCAT(text.arena, pending, part);
        } else if (str_is_set(part)) {
            bool sets_off_nothing = lacks && (!text.len || str_last(buf_str(&text)) == '[');
            buf_add(&text, CONCAT(text.arena, sets_off_nothing ? (Str){0} : pending, part));
            pending = (Str){0};
        }
    }
    size_t closing_marks = text.len ? str_skip_set(pending, 0, "*_`") : 0;
    buf_add(&text, lacks ? str_slice(pending, 0, closing_marks) : pending);
    if (lacks || (is_blank && drafter->block->columns.count && !may_be_blank(drafter, column, at)))
        drafter->doubt = CANNOT_FILL;
    return str_trim(buf_str(&text));
}

/* From bar to bar. */
static Str with_padding(Str line, Str cell) {
    Span span = span_of(line, cell);
    while (span.start && line.data[span.start - 1] != '|')
        span.start--;
    return str_slice(line, span.start, str_skip(line, span.end, is_blank));
}

static size_t padded_width(const Index *index, Str cell) {
    const Markdown *markdown = index->markdown;
    Str line =
        markdown_source(markdown, markdown_line_at(markdown, span_of(markdown->text, cell).start));
    return utf8_count(with_padding(line, cell));
}

/* Its first and last rows are as wide as its header, in every column but the last. */
static bool is_aligned(const Index *index, const IndexBlock *block) {
    Arena scratch = {0};
    bool aligned = block->columns.count > 1;
    const size_t rows[] = {block->entries.items[0].line, LAST(block->entries).line};
    EACH_IN (const size_t, row, rows) {
        StrList cells = table_cells(&scratch, index->markdown, *row);
        for (size_t i = 0; i + 1 < block->columns.count; i++)
            aligned =
                aligned && i < cells.count &&
                padded_width(index, cells.items[i]) == padded_width(index, block->columns.items[i]);
    }
    arena_free(&scratch);
    return aligned;
}

/* How many spaces to add or, if it is negative, to take away. */
static ptrdiff_t repadding(const Index *index, const IndexBlock *block, Str old, Str text) {
    Str page = index->markdown->text;
    size_t end = span_of(page, old).end;
    size_t bar = str_skip_set(page, end, " ");
    if (str_at(page, bar) != '|' || bar == end || !is_aligned(index, block) ||
        padded_width(index, old) < padded_width(index, block->columns.items[block->status_column]))
        return 0;
    ptrdiff_t change = (ptrdiff_t)utf8_count(old) - (ptrdiff_t)utf8_count(text);
    ptrdiff_t spare = (ptrdiff_t)(bar - end) - 1;
    return change < -spare ? -spare : change;
}

static Str join_cells(const Drafter *drafter, StrList cells) {
    Str model = markdown_content(drafter->index->markdown, drafter->examples[0]->line);
    bool aligned = is_aligned(drafter->index, drafter->block);
    Str space = str_contains(model, STR("| ")) ? STR(" ") : (Str){0};
    Buf row = {.arena = drafter->canvas.arena};
    for (size_t i = 0; i < cells.count; i++) {
        bool opens = i > 0 || str_at(model, 0) == '|';
        bool closes = i + 1 < cells.count || str_last(model) == '|';
        Str cell = CONCAT(row.arena, opens ? space : (Str){0}, cells.items[i],
                          closes && cells.items[i].len ? space : (Str){0});
        size_t width =
            aligned && closes ? padded_width(drafter->index, drafter->block->columns.items[i]) : 0;
        size_t own = utf8_count(cell);
        buf_format(&row, "%s%.*s%*s", opens ? "|" : "", FMT(cell),
                   (int)(width > own ? width - own : 0), "");
    }
    buf_add(&row, str_last(model) == '|' ? STR("|") : (Str){0});
    return buf_str(&row);
}

static void choose_examples(Drafter *drafter, size_t near) {
    const IndexBlock *block = drafter->block;
    size_t longer = 0;
    for (size_t step = 0; step < 2 * (size_t)EXAMPLES && drafter->example_count < EXAMPLES;
         step++) {
        size_t at = step % 2 ? near + (step + 1) / 2 : near - step / 2;
        if (at >= block->entries.count)
            continue;
        const IndexEntry *entry = drafter->examples[drafter->example_count++] =
            &block->entries.items[at];
        longer += entry->end > entry->line + 1;
    }
    if (2 * longer > drafter->example_count)
        drafter->doubt = "the other entries have further lines";
}

Draft index_draft_row(Relinker *relinker, const Index *index, const IndexBlock *block, size_t near,
                      const Record *record) {
    Arena *arena = relinker->arena;
    Drafter drafter = {relinker,
                       {relinker->snapshot, arena, index->page, index->definitions},
                       index,
                       block,
                       record};
    choose_examples(&drafter, near);
    size_t count = block->columns.count ? block->columns.count : 1;
    Column *columns = NEW_ARRAY(arena, Column, count);
    bool has_path = false;
    for (size_t i = 0; i < count; i++) {
        columns[i] = read_column(&drafter, i);
        drafter.has_title |= columns[i].is_titled;
        has_path |= find_piece(&columns[i].stencil, PIECE_PATH) != NULL;
    }
    StrList cells = {0};
    for (size_t i = 0; i < count; i++)
        PUSH(arena, &cells, fill(&drafter, &columns[i], i));
    if (!has_path &&
        !str_equal(drafter.examples[0]->record->identity->place, record->identity->place))
        drafter.doubt = "its neighbours lie in another folder";
    return (Draft){block->columns.count ? join_cells(&drafter, cells) : cells.items[0],
                   drafter.doubt};
}

Restated index_restate(Relinker *relinker, const Index *index, const IndexBlock *block,
                       const IndexEntry *entry) {
    if (status_read(entry->status, relinker->snapshot->settings).has_tail)
        return (Restated){.obstacle = "the entry says more than the status"};
    Draft draft = index_draft_status(relinker, index, entry->record, entry->status);
    ptrdiff_t padding =
        block->columns.count ? repadding(index, block, entry->status, draft.text) : 0;
    Span span = span_of(index->markdown->text, entry->status);
    span.end += padding < 0 ? (size_t)-padding : 0;
    return (Restated){{span, str_format(relinker->arena, "%.*s%*s", FMT(draft.text),
                                        padding > 0 ? (int)padding : 0, "")},
                      draft.doubt};
}

Restated index_restate_mark(Relinker *relinker, const Index *index, const IndexBlock *block,
                            const IndexEntry *entry) {
    Drafter drafter = {relinker,
                       {relinker->snapshot, relinker->arena, index->page, index->definitions},
                       index,
                       block,
                       entry->record};
    Stencil stencil = block->columns.count ? (Stencil){0} : stencil_of(&drafter, entry, 0);
    const Piece *old = find_piece(&stencil, PIECE_MARK);
    Str mark = old ? mark_for(&drafter, 0) : (Str){0};
    if (!old || str_equal(mark, old->text))
        return (Restated){0};
    return mark.len ? (Restated){{span_of(index->markdown->text, old->text), mark}}
                    : (Restated){.obstacle = "the index has no example of that status's emoji"};
}
