/* Where in an index a record's entry belongs. */
#include "index/parts.h"

#include "base/lines.h"

int index_compare(const Identity *a, const Identity *b) {
    if (!str_equal(a->place, b->place))
        return str_compare_natural(a->place, b->place);
    if (a->digits.len && b->digits.len && a->number != b->number && str_equal(a->prefix, b->prefix))
        return COMPARE(a->number, b->number);
    return str_compare_natural(a->stem, b->stem);
}

static int compare_listings(const void *a, const void *b) {
    return index_compare(((const Listing *)a)->entry->identity,
                         ((const Listing *)b)->entry->identity);
}

Listings order_list(Arena *arena, IndexBlocks blocks) {
    Listings listings = {0};
    EACH (const IndexBlock *const, block, blocks) {
        Share falling = {0};
        EACH (const IndexEntry, entry, (*block)->entries)
            if (entry > (*block)->entries.items)
                share_cast(&falling, index_compare(entry[-1].identity, entry->identity) > 0);
        EACH (const IndexEntry, entry, (*block)->entries)
            PUSH(arena, &listings, (Listing){*block, entry, is_majority(falling)});
    }
    SORT(listings, compare_listings);
    return listings;
}

Slot order_find_slot(Listings listings, const Identity *identity) {
    size_t next = 0;
    for (size_t high = listings.count; next < high;) {
        size_t middle = next + (high - next) / 2;
        if (index_compare(listings.items[middle].entry->identity, identity) < 0)
            next = middle + 1;
        else
            high = middle;
    }
    Listing near = listings.items[next ? next - 1 : 0];
    Slot slot = {near, (next > 0) != near.falls};
    slot.offset = slot.goes_after ? near.entry->span.end : near.entry->span.start;
    EACH (const IndexEntry *const, planned, near.entry->planned)
        if (slot.goes_after && !near.falls && (*planned)->number < identity->number)
            slot.offset = (*planned)->span.end;
    /* Its predecessor and successor stand side by side; or it lacks one, and the other is the last
     * of its kind in that direction. */
    size_t at = (size_t)(near.entry - near.block->entries.items);
    at = slot.goes_after ? at + 1 : at - 1;
    const IndexEntry *beyond =
        at < near.block->entries.count ? &near.block->entries.items[at] : NULL;
    if (next > 0 && next < listings.count)
        slot.is_certain = beyond == listings.items[next].entry;
    else
        slot.is_certain = !beyond || !str_equal(beyond->identity->place, identity->place) ||
                          !str_equal(beyond->identity->prefix, identity->prefix);
    slot.is_certain &= !near.block->has_captions;
    return slot;
}

static bool follows_a_blank_line(Str text, const IndexEntry *entry) {
    return line_ends_at(text, line_start(text, entry->span.start - 1));
}

static Str gap_in(Arena *arena, Str text, const IndexBlock *block) {
    Str gap = lines_break_of(text);
    bool is_loose = block->entries.count > 1 &&
                    follows_a_blank_line(text, &block->entries.items[1]) &&
                    follows_a_blank_line(text, &LAST(block->entries));
    return is_loose ? CONCAT(arena, gap, gap) : gap;
}

Splice order_insert(Arena *arena, Str text, Slot slot, Str entry) {
    Str gap = gap_in(arena, text, slot.beside.block);
    return (Splice){{slot.offset, slot.offset},
                    slot.goes_after ? CONCAT(arena, gap, entry) : CONCAT(arena, entry, gap)};
}

bool order_is_emptied(const IndexBlock *block) {
    EACH (const IndexEntry, entry, block->entries)
        if (!entry->is_leaving)
            return false;
    return true;
}

Splice order_remove(Arena *arena, Str text, const IndexBlock *block, const IndexEntry *entry) {
    Span span = entry->span;
    Str gap = gap_in(arena, text, block);
    Str before = str_slice(text, 0, span.start);
    /* A list that is left with no item needs no blank line either. */
    if (entry == block->entries.items && !block->columns.count && order_is_emptied(block) &&
        line_ends_at(text, line_next(text, LAST(block->entries).span.end)))
        span.start = str_trim_end(before, "\r\n").len;
    else if (str_ends(before, gap))
        span.start -= gap.len;
    else
        span.end = str_skip_set(text, span.end, "\r\n");
    return (Splice){span, STR("")};
}

/* A renumbered entry. */
typedef struct {
    const IndexEntry *entry;
    Identity identity; /* with its new number */
    Str text;          /* likewise */
} Move;

static int compare_moves(const void *a, const void *b) {
    return index_compare(&((const Move *)a)->identity, &((const Move *)b)->identity);
}

/* Whether it stands at the slot, as far as the entries that stay are concerned. */
static bool stands_at(Slot slot, const IndexEntry *entry) {
    const IndexBlock *staying = slot.beside.block;
    const IndexEntry *after = slot.beside.entry + slot.goes_after;
    return (after == staying->entries.items || after[-1].span.start < entry->span.start) &&
           (after > &LAST(staying->entries) || after->span.start > entry->span.start) &&
           (slot.offset <= entry->span.start || !slot.goes_after);
}

/* What the moves within one list take. */
typedef struct {
    SpanList left; /* the entries */
    SpliceList splices;
} Moved;

/* An entry leaves with the gap on one side of it. One whose marker counts stays, unless that has
 * been given the new number too. */
static void move_entry(Arena *arena, Str text, Listings staying, const Move *move, Moved *moved) {
    Span span = move->entry->span;
    Slot slot = order_find_slot(staying, &move->identity);
    bool marker_fits = str_equal(move->entry->lead, slot.beside.entry->lead) ||
                       !str_starts(move->text, move->entry->lead);
    if (!slot.is_certain || stands_at(slot, move->entry) || !marker_fits)
        return;
    PUSH(arena, &moved->left, span);
    if (span.start < slot.beside.block->entries.items->span.start)
        span.end = str_skip_set(text, span.end, "\r\n");
    else
        span.start = str_trim_end(str_slice(text, 0, span.start), "\r\n").len;
    PUSH(arena, &moved->splices, order_insert(arena, text, slot, move->text));
    PUSH(arena, &moved->splices, (Splice){span, STR("")});
}

/* The splices in an entry go with it. */
static SpliceList with_moves(Arena *arena, SpliceList splices, Moved moved) {
    SORT(moved.left, spans_compare);
    SpliceList all = {0};
    EACH (const Splice, splice, splices)
        if (!spans_hold(moved.left.items, moved.left.count, sizeof(Span), splice->span.start))
            PUSH(arena, &all, *splice);
    EACH (const Splice, splice, moved.splices)
        PUSH(arena, &all, *splice);
    return splices_sort(arena, &all) ? all : splices;
}

/* Those that start in the span or at its end. */
static SpliceList splices_near(SpliceList splices, Span span) {
    size_t first = 0;
    for (size_t high = splices.count; first < high;) {
        size_t middle = first + (high - first) / 2;
        if (splices.items[middle].span.start < span.start)
            first = middle + 1;
        else
            high = middle;
    }
    size_t end = first;
    while (end < splices.count && splices.items[end].span.start <= span.end)
        end++;
    return end > first ? (SpliceList){splices.items + first, end - first} : (SpliceList){0};
}

SpliceList order_after_renumbering(const Index *index, const uint64_t *numbers,
                                   SpliceList splices) {
    Arena *arena = index->place.arena;
    Str text = index->read->text;
    EACH (const IndexBlock *const, block, index->blocks) {
        IndexBlock *staying = index_block_like(arena, *block);
        VEC(Move) moves = {0};
        EACH (const IndexEntry, entry, (*block)->entries) {
            Move move = {entry, .text = splices_apply_within(arena, text, entry->span,
                                                             splices_near(splices, entry->span))};
            Str old = str_span(text, entry->span);
            bool is_defined_apart = entry->target.len && !str_is_slice_of(entry->target, old);
            bool has_wrong_cells = entry->is_misshapen && !entry->has_wrong_link;
            if (numbers[entry->identity->index] == entry->identity->number || has_wrong_cells ||
                (str_equal(move.text, old) && !is_defined_apart)) {
                index_block_add(arena, staying, entry, entry->identity);
                continue;
            }
            move.identity = *entry->identity;
            move.identity.number = numbers[entry->identity->index];
            PUSH(arena, &moves, move);
        }
        const IndexBlock *only = staying;
        Listings listings = order_list(arena, (IndexBlocks){&only, 1});
        SORT(moves, compare_moves);
        Moved moved = {0};
        for (size_t i = 0; listings.count && i < moves.count; i++) {
            size_t at = listings.items->falls ? moves.count - 1 - i : i;
            move_entry(arena, text, listings, &moves.items[at], &moved);
        }
        splices = moved.left.count ? with_moves(arena, splices, moved) : splices;
    }
    return splices;
}
