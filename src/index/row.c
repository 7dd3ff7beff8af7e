#include "index/row.h"

#include "base/buf.h"
#include "markdown/table.h"
#include "snapshot/title.h"
#include "words/decoration.h"
#include "words/lexicon.h"

enum { NEIGHBOURS = 8 };

#define CANNOT_FILL "a part of the entry cannot be filled in from the record"

typedef struct {
    const TextPlace *place;
    const Index *index;
    const IndexBlock *block;
    const Record *record;
    const IndexEntry *neighbours[NEIGHBOURS]; /* the nearest first */
    size_t neighbour_count;
} Drafter;

/* How one column is written. */
typedef struct {
    size_t column;
    Stencil stencil;
    size_t misses; /* the neighbours whose cells it does not give */
} Recipe;

static Str cell_of(Arena *arena, const Index *index, const IndexBlock *block,
                   const IndexEntry *entry, size_t column) {
    if (block->columns.count == 0)
        return markdown_content(index->markdown, entry->line);
    StrList cells = table_cells(arena, index->markdown, entry->line);
    return column < cells.count ? cells.items[column] : STR("");
}

Stencil index_cut_cell(const TextPlace *place, const Index *index, const IndexBlock *block,
                       const IndexEntry *entry, size_t column) {
    return stencil_cut(place, cell_of(place->arena, index, block, entry, column), entry->record,
                       entry->link, entry->status);
}

static Str header_of(const Drafter *drafter, size_t column) {
    StrList headers = drafter->block->columns;
    return headers.count ? without_decoration(headers.items[column]) : (Str){0};
}

/* An emoji comes from the title if the example's did, else from the status. A checkbox, or a mark
 * with a column of its own, may tell how far the work has come, which no record says. */
static Draft fill_mark(const Drafter *drafter, const Recipe *recipe, Piece piece,
                       const Record *record) {
    const TextPlace *place = drafter->place;
    if (str_at(piece.text, 0) == '[')
        return (Draft){STR("[ ]"), CANNOT_FILL};
    if (str_equal(piece.text, opening_mark(recipe->stencil.example->title.heading))) {
        Str own = opening_mark(record->title.heading);
        return (Draft){own.len ? own : (Str){0}};
    }
    bool is_alone = header_of(drafter, recipe->column).len && recipe->stencil.pieces.count == 1;
    return (Draft){index_status_mark(place, drafter->index, drafter->block, recipe->column, record,
                                     drafter->record),
                   is_alone ? CANNOT_FILL : NULL};
}

/* `entry` is the record's, if it is a neighbour. A status that is behind has its own finding. */
static Draft fill_piece(const Drafter *drafter, const Recipe *recipe, Piece piece,
                        const Record *record, const IndexEntry *entry) {
    if (piece.kind == PIECE_MARK)
        return fill_mark(drafter, recipe, piece, record);
    if (piece.kind == PIECE_STATUS && entry && index_is_behind(entry->stated, entry->record))
        return (Draft){entry->status};
    if (piece.kind == PIECE_STATUS)
        return index_draft_status(drafter->place, drafter->index, record, piece.text);
    return (Draft){stencil_piece(drafter->place, &recipe->stencil, piece, parts_of(record))};
}

/* What cannot be filled in is left out, with the punctuation that sets it off. */
static Draft fill(const Drafter *drafter, const Recipe *recipe, const Record *record,
                  const IndexEntry *entry) {
    Buf text = {.arena = drafter->place->arena};
    const char *doubt = NULL;
    bool lacks = false;
    Str pending = {0};
    EACH (const Piece, piece, recipe->stencil.pieces) {
        Draft part = fill_piece(drafter, recipe, *piece, record, entry);
        if (!str_is_set(part.text) && piece->in_link && piece->kind != PIECE_MARK)
            part = (Draft){record->identity->id, CANNOT_FILL};
        doubt = part.doubt ? part.doubt : doubt;
        lacks |= !str_is_set(part.text);
        bool closes_link = piece > recipe->stencil.pieces.items && piece[-1].kind == PIECE_PATH;
        if (piece->kind == PIECE_LITERAL && !str_has_any(part.text, "[]") && !closes_link) {
            pending = CONCAT(text.arena, pending, part.text);
        } else if (str_is_set(part.text)) {
            bool sets_off_nothing = lacks && (!text.len || str_last(buf_str(&text)) == '[');
            buf_add(&text, CONCAT(text.arena, sets_off_nothing ? (Str){0} : pending, part.text));
            pending = (Str){0};
        }
    }
    size_t closing_marks = text.len ? str_skip_set(pending, 0, "*_`)") : 0;
    buf_add(&text, lacks ? str_slice(pending, 0, closing_marks) : pending);
    return (Draft){str_trim(buf_str(&text)), lacks ? CANNOT_FILL : doubt};
}

/* A column such as "Supersedes" is filled in only for a record that has no relations: blank. */
static bool has_own_words(const Drafter *drafter, size_t column, const Record *record) {
    const Node *node = graph_node(&drafter->place->snapshot->graph, record);
    return node->in.count + node->out.count &&
           key_is_relation(settings_label(record->settings, header_of(drafter, column)));
}

static Recipe try_stencil(const Drafter *drafter, size_t column, Stencil stencil) {
    Recipe recipe = {column, stencil};
    for (size_t i = 0; i < drafter->neighbour_count; i++) {
        const IndexEntry *entry = drafter->neighbours[i];
        Str cell = cell_of(drafter->place->arena, drafter->index, drafter->block, entry, column);
        recipe.misses += !has_own_words(drafter, column, entry->record) &&
                         !str_equal(fill(drafter, &recipe, entry->record, entry).text, cell);
    }
    return recipe;
}

/* Striking out says something of the one record, such as that it is retired. */
static void drop_strikes(Arena *arena, Stencil *stencil) {
    EACH (Piece, piece, stencil->pieces)
        for (size_t at;
             piece->kind == PIECE_LITERAL && (at = str_find(piece->text, STR("~~"))) != NOT_FOUND;)
            piece->text =
                CONCAT(arena, str_slice(piece->text, 0, at), str_from(piece->text, at + 2));
}

/* Free words in a link's text may be the same for all: `[read](…)`. Elsewhere they may be so by
 * chance, as an owner's name is. */
static Stencil with_fixed_link_text(Arena *arena, Stencil stencil) {
    FREEZE(arena, &stencil.pieces);
    EACH (Piece, piece, stencil.pieces)
        if (piece->kind == PIECE_FREE && piece->in_link)
            piece->kind = PIECE_LITERAL;
    return stencil;
}

/* Of the neighbours' stencils, the one that gives most of their cells. */
static Recipe find_recipe(const Drafter *drafter, size_t column) {
    Arena *arena = drafter->place->arena;
    Recipe best = {column, .misses = SIZE_MAX};
    for (size_t i = 0; i < drafter->neighbour_count && best.misses; i++) {
        const IndexEntry *entry = drafter->neighbours[i];
        if (has_own_words(drafter, column, entry->record))
            continue;
        Stencil stencil =
            index_cut_cell(drafter->place, drafter->index, drafter->block, entry, column);
        drop_strikes(arena, &stencil);
        Recipe recipe = try_stencil(drafter, column, stencil);
        if (recipe.misses && drafter->neighbour_count > 1 && stencil_find(&stencil, PIECE_FREE)) {
            Recipe fixed = try_stencil(drafter, column, with_fixed_link_text(arena, stencil));
            recipe = fixed.misses ? recipe : fixed;
        }
        best = recipe.misses < best.misses ? recipe : best;
    }
    return best;
}

static bool stands_over_titles(Str header) {
    const Term *part = lexicon_get(TERM_HEADING, header);
    return is_word_for_title(header) || (part && part->meaning == PART_DECISION);
}

/* Where the entries shorten their titles, the whole one is the best that can be offered. */
static void guess_title(const Drafter *drafter, Recipe *recipes, size_t count) {
    for (size_t i = 0; i < count; i++)
        EACH (Piece, piece, recipes[i].stencil.pieces)
            if (piece->kind == PIECE_FREE &&
                (piece->in_link || stands_over_titles(header_of(drafter, i)))) {
                piece->kind = PIECE_TITLE;
                return;
            }
}

static bool any_has(const Recipe *recipes, size_t count, PieceKind kind) {
    for (size_t i = 0; i < count; i++)
        if (stencil_find(&recipes[i].stencil, kind))
            return true;
    return false;
}

static Str join_cells(const Drafter *drafter, StrList cells) {
    Str model = markdown_content(drafter->index->markdown, drafter->neighbours[0]->line);
    Str space = str_contains(model, STR("| ")) ? STR(" ") : (Str){0};
    Buf row = {.arena = drafter->place->arena};
    for (size_t i = 0; i < cells.count; i++) {
        if (i > 0 || str_at(model, 0) == '|')
            buf_format(&row, "|%.*s", FMT(space));
        buf_add(&row, cells.items[i]);
        if (cells.items[i].len && (i + 1 < cells.count || str_last(model) == '|'))
            buf_add(&row, space);
    }
    if (str_last(model) == '|')
        buf_add_char(&row, '|');
    return buf_str(&row);
}

static void choose_neighbours(Drafter *drafter, size_t near) {
    const IndexBlock *block = drafter->block;
    for (size_t step = 0; step < 2 * (size_t)NEIGHBOURS && drafter->neighbour_count < NEIGHBOURS;
         step++) {
        size_t at = step % 2 ? near + (step + 1) / 2 : near - step / 2;
        if (at < block->entries.count && !block->entries.items[at].is_misshapen)
            drafter->neighbours[drafter->neighbour_count++] = &block->entries.items[at];
    }
}

Draft index_draft_row(const TextPlace *place, const Index *index, const IndexBlock *block,
                      size_t near, const Record *record) {
    Drafter drafter = {place, index, block, record};
    choose_neighbours(&drafter, near);
    if (drafter.neighbour_count == 0)
        return (Draft){.obstacle = "the rows around it have the wrong number of cells"};
    size_t count = block->columns.count ? block->columns.count : 1;
    Recipe *recipes = NEW_ARRAY(place->arena, Recipe, count);
    bool gives_neighbours = true;
    for (size_t i = 0; i < count; i++) {
        recipes[i] = find_recipe(&drafter, i);
        gives_neighbours &= recipes[i].misses == 0;
    }
    for (size_t i = 0; i < drafter.neighbour_count; i++)
        gives_neighbours &= drafter.neighbours[i]->end == drafter.neighbours[i]->line + 1;
    if (!any_has(recipes, count, PIECE_TITLE))
        guess_title(&drafter, recipes, count);

    Draft row = {.doubt = gives_neighbours ? NULL
                                           : "its neighbours do not all follow from their records"};
    TitleFault fault = title_fault(place->snapshot, record);
    if (fault != TITLE_MISSING && any_has(recipes, count, PIECE_TITLE))
        row.obstacle = title_fault_reason(fault);
    StrList cells = {0};
    for (size_t i = 0; i < count; i++) {
        Draft cell = has_own_words(&drafter, i, record) ? (Draft){.doubt = CANNOT_FILL}
                                                        : fill(&drafter, &recipes[i], record, NULL);
        PUSH(place->arena, &cells, cell.text);
        row.doubt = cell.doubt ? cell.doubt : row.doubt;
    }
    row.text = block->columns.count ? join_cells(&drafter, cells) : cells.items[0];
    return row;
}
