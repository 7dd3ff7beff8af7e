/* Writes an index's entries as its others are written. */
#include "index/parts.h"

#include "base/buf.h"
#include "base/utf8.h"
#include "snapshot/snapshot.h"
#include "style/style.h"
#include "words/decoration.h"
#include "words/lexicon.h"

#define NO_PICTURE "the index has no example of that status's emoji or badge"
#define CANNOT_FILL "a part of the entry cannot be filled in from the record"

typedef struct {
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

static const Record *sole_successor(const Snapshot *snapshot, const Record *record) {
    return graph_only_source(&snapshot->graph, record, edge_is_whole_supersession);
}

/* `Superseded by [0003](0003-c.md)`, for another pair. Unset if it says more than that. */
static Str name_successor_alike(const TextPlace *place, const IndexEntry *example, Str references,
                                const Record *record) {
    const Record *theirs = sole_successor(place->snapshot, example->record);
    const Record *ours = sole_successor(place->snapshot, record);
    if (!theirs || !ours || !str_is_slice_of(references, example->status))
        return (Str){0};
    Str rest = str_from(example->status, span_of(example->status, references).start);
    Link link = {0};
    link_read(str_from(rest, str_until(rest, "[")), place->definitions, &link);
    Stencil stencil = stencil_cut(place, rest, theirs, link.source, (Str){0});
    Str text = stencil_fill(place, &stencil, parts_of(ours));
    return text.len ? CONCAT(place->arena,
                             str_slice(example->status, 0, example->status.len - rest.len), text)
                    : (Str){0};
}

/* From the latest entry that has the same status and says nothing else. */
static Str copy_from_entry(const Index *index, const Record *record, const StatusText *own) {
    for (size_t i = 0; i < index->examples[own->value].count && i < ENTRIES_SEARCHED; i++) {
        const IndexEntry *entry = index->examples[own->value].items[i];
        StatusText read = status_read(entry->status, record->settings);
        Str text = read.relation ? name_successor_alike(&index->place, entry, read.rest, record)
                                 : entry->status;
        /* "Implemented" says more than "Accepted", unless it is the index's word for that. */
        if (!read.has_tail && str_is_set(text) &&
            (phrase_equal(read.word, own->word) ||
             phrase_equal(record_stated_status(entry->record)->text.word, own->word)))
            return text;
    }
    return (Str){0};
}

/* The entries have their records' own words for the status of `model`, and so translate nothing. */
static bool repeats_the_records(const Index *index, StatusText model) {
    for (size_t i = 0; i < index->examples[model.value].count && i < ENTRIES_SEARCHED; i++) {
        const StatedStatus *status =
            record_stated_status(index->examples[model.value].items[i]->record);
        if (status && phrase_equal(status->text.word, model.word))
            return true;
    }
    return false;
}

/* The record's own word, in the letter case of `model`; or the usual one, if the index translates,
 * or the word is misspelt, or is only the end of a phrase that names the successor. */
static Str word_like(const Index *index, const StatusText *own, StatusText model) {
    Arena *arena = index->place.arena;
    if (model.word.len == 0)
        model = *own;
    bool is_other =
        model.language && model.language != own->language && !repeats_the_records(index, model);
    bool is_verb = own->relation && !lexicon_get(TERM_STATUS, own->word);
    if (own->value != STATUS_OWN && (is_other || own->misspelt || is_verb))
        return status_word_like(arena, own->value, model);
    return text_in_case_of(arena, text_recase(arena, own->word, RECASE_TITLE), model.word);
}

static Str mark_of_newcomer(const Index *index, const Record *record) {
    const StatedStatus *stated = record_stated_status(record);
    return proposal_mark(style_guides(style_of(index->place.snapshot, record)), stated->text.word,
                         stated_status_text(stated));
}

Draft index_draft_status(const Index *index, const Record *record, Str model) {
    Arena *arena = index->place.arena;
    const StatedStatus *stated = record_stated_status(record);
    if (!stated || stated->text.fault)
        return (Draft){0};
    Str copied = copy_from_entry(index, record, &stated->text);
    if (copied.len)
        return (Draft){copied};
    StatusText read = status_read(model, record->settings);
    Str word = word_like(index, &stated->text, read);
    if (!str_is_slice_of(read.word, model))
        return (Draft){word, "the index has no example of that status"};
    Str before = str_slice(model, 0, span_of(model, read.word).start);
    Str marks = str_from(before, str_trim_end(before, "*_`").len);
    Str after = str_from(model, span_of(model, read.word).end);
    bool has_picture =
        marks.len < before.len || (!read.has_tail && !read.relation && after.len > marks.len);
    if (marks.len && str_starts(after, marks))
        word = CONCAT(arena, marks, word, marks);
    const char *doubt = has_picture ? NO_PICTURE : NULL;
    static Pattern emoji = {.source = "^" EMOJI_PATTERN "(\\h*)[*_`]*$"};
    Match match;
    if (!status_is_standard(stated->text.value) || !pattern_find(&emoji, before, &match))
        return (Draft){word, doubt};
    Str mark = index->read->legend.marks[stated->text.value];
    if (mark.len)
        return (Draft){CONCAT(arena, mark, match.group[1], word)};
    if (date_is_real(index->created))
        mark = mark_of_newcomer(index, record);
    return (Draft){mark.len ? CONCAT(arena, mark, match.group[1], word) : word, doubt};
}

Stencil index_cut_cell(const Index *index, const IndexEntry *entry, size_t column) {
    Str cell = column < entry->cells.count ? entry->cells.items[column] : STR("");
    return stencil_cut(&index->place, cell, entry->record, entry->link, entry->status);
}

static Str header_of(const Drafter *drafter, size_t column) {
    StrList headers = drafter->block->columns;
    return headers.count ? without_decoration(headers.items[column]) : (Str){0};
}

/* An emoji stands for the status. A checkbox, or a mark with a column of its own, may tell how far
 * the work has come, which no record says. */
static Draft fill_mark(const Drafter *drafter, const Recipe *recipe, Piece piece,
                       const Record *record) {
    if (str_at(piece.text, 0) == '[')
        return (Draft){STR("[ ]"), CANNOT_FILL};
    bool is_alone = header_of(drafter, recipe->column).len && recipe->stencil.pieces.count == 1;
    Str mark =
        index_status_mark(drafter->index, drafter->block, recipe->column, record, drafter->record);
    if (!mark.len && !is_alone && record == drafter->record && record_stated_status(record) &&
        date_is_real(drafter->index->created))
        return (Draft){mark_of_newcomer(drafter->index, record), NO_PICTURE};
    return (Draft){mark, is_alone ? CANNOT_FILL : NULL};
}

/* `entry` is the record's, if it is a neighbour. A status that is behind has its own finding. */
static Draft fill_piece(const Drafter *drafter, const Recipe *recipe, Piece piece,
                        const Record *record, const IndexEntry *entry) {
    if (piece.kind == PIECE_MARK)
        return fill_mark(drafter, recipe, piece, record);
    if (piece.kind == PIECE_STATUS && piece.text.len && !without_decoration(piece.text).len)
        return (Draft){index_status_mark(drafter->index, drafter->block, recipe->column, record,
                                         drafter->record)};
    if (piece.kind == PIECE_STATUS && entry && index_is_behind(entry->stated, entry->record))
        return (Draft){entry->status};
    if (piece.kind == PIECE_STATUS)
        return index_draft_status(drafter->index, record, piece.text);
    return (Draft){
        stencil_piece(&drafter->index->place, &recipe->stencil, piece, parts_of(record))};
}

/* Free words may have held the end of the code or emphasis that opens at `start`. */
static void close_marks(Buf *text, size_t start) {
    const Str marks[] = {STR("`"), STR("**")};
    size_t words = str_skip_set(buf_str(text), start, "*`");
    EACH_IN (const Str, mark, marks)
        if (words < text->len && str_contains(str_slice(buf_str(text), start, words), *mark) &&
            !str_contains(str_from(buf_str(text), words), *mark))
            buf_add(text, *mark);
}

/* What cannot be filled in is left out, with the punctuation that sets it off. */
static Draft fill(const Drafter *drafter, const Recipe *recipe, const Record *record,
                  const IndexEntry *entry) {
    Buf text = {.arena = drafter->index->place.arena};
    const char *doubt = NULL;
    bool lacks = false;
    bool lacks_mark = false; /* the space after it goes too */
    Str pending = {0};
    bool link_has_words = false;
    bool link_is_cut = false; /* its text loses a subtitle that only the example has */
    EACH (const Piece, piece, recipe->stencil.pieces) {
        Draft part = fill_piece(drafter, recipe, *piece, record, entry);
        if (lacks_mark && piece->kind == PIECE_LITERAL)
            part.text = str_from(part.text, str_skip_set(part.text, 0, " "));
        lacks_mark = piece->kind == PIECE_MARK && part.text.len == 0 && part.doubt;
        bool is_words = piece->in_link && piece->kind != PIECE_MARK && piece->kind != PIECE_LITERAL;
        if (is_words && !str_is_set(part.text) && !link_has_words)
            part = (Draft){record->identity->id, CANNOT_FILL};
        if (link_is_cut && !piece->in_link) {
            buf_add(&text, str_slice(pending, 0, str_skip_set(pending, 0, "*_`)")));
            close_marks(&text, str_find_last(buf_str(&text), '[') + 1);
            pending = (Str){0};
        }
        link_is_cut = is_words ? !str_is_set(part.text) : link_is_cut && piece->in_link;
        link_has_words = is_words || (link_has_words && piece->in_link);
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
    close_marks(&text, 0);
    return (Draft){str_trim(buf_str(&text)), lacks ? CANNOT_FILL : doubt};
}

/* A column such as "Supersedes" is filled in only for a record that has no relations: blank. */
static bool has_own_words(const Drafter *drafter, size_t column, const Record *record) {
    const Node *node = graph_node(&drafter->index->place.snapshot->graph, record);
    return node->in.count + node->out.count &&
           key_is_relation(settings_label(record->settings, header_of(drafter, column)));
}

static Recipe try_stencil(const Drafter *drafter, size_t column, Stencil stencil) {
    Recipe recipe = {column, stencil};
    for (size_t i = 0; i < drafter->neighbour_count; i++) {
        const IndexEntry *entry = drafter->neighbours[i];
        recipe.misses += !has_own_words(drafter, column, entry->record) &&
                         !str_equal(fill(drafter, &recipe, entry->record, entry).text,
                                    entry->cells.items[column]);
    }
    return recipe;
}

/* Of the neighbours' stencils, the one that gives most of their cells. */
static Recipe find_recipe(const Drafter *drafter, size_t column) {
    Recipe best = {column, .misses = SIZE_MAX};
    for (size_t i = 0; i < drafter->neighbour_count && best.misses; i++) {
        const IndexEntry *entry = drafter->neighbours[i];
        /* Striking out says something of the one record, such as that it is retired. */
        if (has_own_words(drafter, column, entry->record) ||
            str_contains(entry->cells.items[column], STR("~~")))
            continue;
        Recipe recipe = try_stencil(drafter, column, index_cut_cell(drafter->index, entry, column));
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
            if (piece->kind == PIECE_FREE && (piece->in_link || drafter->index->read->is_menu ||
                                              stands_over_titles(header_of(drafter, i)))) {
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

/* A number or a date that few neighbours have in that column is there by chance, as in a column of
 * other IDs. The first column names the record, however it is written. */
static bool fits_by_chance(const Drafter *drafter, const Recipe *recipe) {
    Key key = settings_label(drafter->record->settings, header_of(drafter, recipe->column));
    if (recipe->column == 0 || key == KEY_DATE || key == KEY_CREATED ||
        !is_majority((Share){recipe->misses, drafter->neighbour_count}))
        return false;
    const Piece *number = stencil_find(&recipe->stencil, PIECE_NUMBER);
    return (number ? !number->in_link : any_has(recipe, 1, PIECE_DATE)) &&
           !any_has(recipe, 1, PIECE_PATH) && !any_has(recipe, 1, PIECE_TITLE) &&
           !any_has(recipe, 1, PIECE_STATUS);
}

static Str join_cells(const Drafter *drafter, StrList cells) {
    Str model = drafter->neighbours[0]->text;
    Str space = str_contains(model, STR("| ")) ? STR(" ") : (Str){0};
    Buf row = {.arena = drafter->index->place.arena};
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

static bool holds_the_dates(const Drafter *drafter, size_t column) {
    Str header = header_of(drafter, column);
    Key key = settings_label(drafter->record->settings, header);
    return key == KEY_DATE || key == KEY_CREATED || IS_LISTED(header, writing_days);
}

/* A new record that has no date of its own is listed with the day, or the month, of its making. */
static Draft fill_date(const Drafter *drafter, size_t column, Draft unfilled) {
    const Index *index = drafter->index;
    if (!date_is_real(index->created) || !holds_the_dates(drafter, column))
        return unfilled;
    Date theirs = date_read(drafter->neighbours[0]->cells.items[column],
                            drafter->record->settings->date_order);
    return date_shows_form(theirs)
               ? (Draft){date_write_like(index->place.arena, index->created, theirs)}
               : unfilled;
}

Draft index_draft_row(const Index *index, Listing near, const Record *record) {
    const TextPlace *place = &index->place;
    const IndexBlock *block = near.block;
    Drafter drafter = {index, block, record};
    choose_neighbours(&drafter, (size_t)(near.entry - block->entries.items));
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
        gives_neighbours &=
            !str_has_any(str_span(index->read->text, drafter.neighbours[i]->span), "\n");
    if (!any_has(recipes, count, PIECE_TITLE))
        guess_title(&drafter, recipes, count);

    Draft row = {.doubt = gives_neighbours ? NULL
                                           : "its neighbours do not all follow from their records"};
    if (any_has(recipes, count, PIECE_TITLE))
        row.obstacle = title_fault(place->snapshot, record);
    StrList cells = {0};
    for (size_t i = 0; i < count; i++) {
        Draft cell = has_own_words(&drafter, i, record) || fits_by_chance(&drafter, &recipes[i])
                         ? (Draft){.doubt = CANNOT_FILL}
                         : fill(&drafter, &recipes[i], record, NULL);
        cell = cell.text.len ? cell : fill_date(&drafter, i, cell);
        PUSH(place->arena, &cells, cell.text);
        row.doubt = cell.doubt ? cell.doubt : row.doubt;
        row.has_gap |= cell.doubt != NULL;
    }
    row.text = block->columns.count ? join_cells(&drafter, cells) : cells.items[0];
    if (index->read->is_menu)
        row.text = menu_write_entry(place->arena, index->read, drafter.neighbours[0], row.text,
                                    record->identity->path);
    return row;
}
