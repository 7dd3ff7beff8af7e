#include "index/order.h"

#include "base/buf.h"
#include "base/path.h"
#include "base/poll.h"

/* An entry, as it will be. */
typedef struct {
    const IndexEntry *entry;
    Str text;
    int64_t rank; /* its new number; negative if the numbers fall */
    bool moves;
} NewEntry;

typedef VEC(NewEntry) NewEntries;

static Str after_entry(Str text, const IndexEntry *entry) {
    return str_slice(text, entry->span.end, entry[1].span.start);
}

/* The line break or blank line that parts the rows. */
static Str gap_of(Str text, const IndexBlock *block) {
    Str between = after_entry(text, block->entries.items);
    return str_slice(between, 0, str_skip_set(between, 0, "\r\n"));
}

/* 1 if the numbers rose, -1 if they fell. 0 if neither, or if the block has captions, or its
 * markers count. A row that names no record, as with a dead link, stays where it is. */
static int direction_of(Str text, const IndexBlock *block) {
    bool rises = !block->has_captions;
    bool falls = rises;
    for (const IndexEntry *entry = block->entries.items + 1; entry <= &LAST(block->entries);
         entry++) {
        Str between = after_entry(text, entry - 1);
        if (!str_starts(between, gap_of(text, block)) || !str_ends(between, gap_of(text, block)) ||
            !str_equal(entry[-1].lead, entry->lead) || str_has_any(entry->lead, "0123456789"))
            return 0;
        rises &= entry[-1].number <= entry->number;
        falls &= entry[-1].number >= entry->number;
    }
    return rises ? 1 : -falls;
}

/* Elsewhere than among the records, a few links may be in order by chance. */
static bool is_an_index(const Record *page, const Catalog *catalog, const IndexBlock *block,
                        Str place) {
    Share unlisted = {0};
    for (size_t i = 0; i < catalog->record_count; i++)
        if (str_equal(catalog->identities.items[i].place, place))
            share_cast(&unlisted, unlisted.all >= block->entries.count);
    return path_within(page->identity->path, place) || !is_majority(unlisted);
}

/* The span's text with those of `splices` that lie in it. It takes them off the front, and adds any
 * before them to `passed`. */
static Str apply_within(Arena *arena, Str text, Span span, SpliceList *splices,
                        SpliceList *passed) {
    SpliceList own = {0};
    for (; splices->count && splices->items->span.start < span.end;
         splices->items++, splices->count--) {
        Span old = splices->items->span;
        if (old.start < span.start)
            PUSH(arena, passed, *splices->items);
        else
            PUSH(arena, &own,
                 (Splice){{old.start - span.start, old.end - span.start}, splices->items->text});
    }
    return splices_apply(arena, str_span(text, span), own);
}

/* Those that stay come first among equals. */
static int compare_ranks(const void *left, const void *right) {
    const NewEntry *a = left;
    const NewEntry *b = right;
    if (a->rank != b->rank)
        return COMPARE(a->rank, b->rank);
    return a->moves != b->moves ? COMPARE(a->moves, b->moves) : COMPARE(a->entry, b->entry);
}

/* An entry leaves with the gap on one side of it, and arrives beside one that stays. `last` is the
 * last of those. */
static void add_moves(Arena *arena, Str text, NewEntries sorted, const IndexEntry *last, Str gap,
                      SpliceList *out) {
    Buf arriving = {.arena = arena};
    EACH (const NewEntry, now, sorted) {
        const IndexEntry *entry = now->entry;
        if (now->moves) {
            Span old = entry < last ? (Span){entry->span.start, entry->span.end + gap.len}
                                    : (Span){entry->span.start - gap.len, entry->span.end};
            PUSH(arena, out, (Splice){old, STR("")});
            buf_add(&arriving, CONCAT(arena, now->text, gap));
            continue;
        }
        if (arriving.len)
            PUSH(arena, out, (Splice){{entry->span.start, entry->span.start}, buf_str(&arriving)});
        if (!str_equal(now->text, str_span(text, entry->span)))
            PUSH(arena, out, (Splice){entry->span, now->text});
        arriving = (Buf){.arena = arena};
    }
    if (arriving.len)
        PUSH(
            arena, out,
            (Splice){{last->span.end, last->span.end},
                     CONCAT(arena, gap, str_slice(buf_str(&arriving), 0, arriving.len - gap.len))});
}

/* Returns `splices`, if the block needs no new order. */
static SpliceList reorder_block(Arena *arena, const Record *page, const Catalog *catalog,
                                const IndexBlock *block, const uint64_t *numbers,
                                SpliceList splices) {
    Str text = page->document.text;
    int direction = direction_of(text, block);
    NewEntries entries = {0};
    const IndexEntry *last = NULL;
    const Identity *moved = NULL;
    bool is_in_order = true;
    SpliceList rest = splices;
    SpliceList out = {0};
    EACH (const IndexEntry, entry, block->entries) {
        NewEntry now = {entry, apply_within(arena, text, entry->span, &rest, &out)};
        bool is_changed = entry->identity && !str_equal(now.text, str_span(text, entry->span));
        uint64_t number = is_changed ? numbers[entry->identity->index] : entry->number;
        now.rank = direction * (int64_t)number;
        now.moves = number != entry->number;
        moved = now.moves ? entry->identity : moved;
        last = now.moves ? last : entry;
        is_in_order &= entries.count == 0 || LAST(entries).rank <= now.rank;
        PUSH(arena, &entries, now);
    }
    if (is_in_order || !last || !moved || !is_an_index(page, catalog, block, moved->place))
        return splices;
    EACH (const Splice, splice, rest)
        PUSH(arena, &out, *splice);
    SORT(entries, compare_ranks);
    add_moves(arena, text, entries, last, gap_of(text, block), &out);
    return splices_sort(arena, &out) ? out : splices;
}

SpliceList index_reorder(Arena *arena, const Record *page, const Catalog *catalog,
                         const uint64_t *numbers, SpliceList splices) {
    IndexBlocks blocks = index_page_read(arena, page, catalog)->blocks;
    EACH (const IndexBlock *const, block, blocks)
        splices = reorder_block(arena, page, catalog, *block, numbers, splices);
    return splices;
}
