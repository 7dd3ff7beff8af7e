#include "index/index.h"

#include "base/poll.h"

int index_compare(const Record *a, const Record *b) {
    const Identity *one = a->identity;
    const Identity *other = b->identity;
    if (!str_equal(one->place, other->place))
        return str_compare_natural(one->place, other->place);
    if (one->digits.len && other->digits.len && one->number != other->number &&
        str_equal(one->prefix, other->prefix))
        return COMPARE(one->number, other->number);
    return str_compare_natural(one->stem, other->stem);
}

static int compare_records(const void *a, const void *b) {
    return index_compare(*(const Record *const *)a, *(const Record *const *)b);
}

/* Which records some blocks name. */
typedef struct {
    bool *has; /* one for each record */
    size_t count;
    Map places;
} Listed;

static Listed list_records(Arena *arena, const Snapshot *snapshot, IndexBlocks blocks) {
    Listed listed = {NEW_ARRAY(arena, bool, snapshot->count), .places = {arena}};
    EACH (const IndexBlock *const, block, blocks) {
        EACH (const IndexEntry, entry, (*block)->entries) {
            listed.count += !listed.has[record_index(entry->record)];
            listed.has[record_index(entry->record)] = true;
            if (entry == (*block)->entries.items ||
                !str_equal(entry[-1].record->identity->place, entry->record->identity->place))
                map_add(&listed.places, entry->record->identity->place);
        }
    }
    return listed;
}

bool index_entry_quotes_status(const IndexEntry *entry) {
    const StatedStatus *own = record_stated_status(entry->record);
    return own && own->text.value && str_equal(entry->status, stated_status_text(own));
}

bool index_is_behind(Status listed, const Record *record) {
    Status own = record_status(record);
    return (listed == STATUS_PROPOSED && own == STATUS_ACCEPTED) ||
           ((listed == STATUS_PROPOSED || listed == STATUS_ACCEPTED) && status_is_retired(own));
}

static void gather_examples(Arena *arena, Index *index) {
    Share quoted = {0};
    Share quoted_remarks = {0};
    EACH (const IndexBlock *const, block, index->blocks) {
        for (size_t i = (*block)->entries.count; i-- > 0;) {
            const IndexEntry *entry = &(*block)->entries.items[i];
            if (!entry->stated || entry->stated != record_status(entry->record))
                continue;
            PUSH(arena, &index->examples[entry->stated], entry);
            StatusText own = record_stated_status(entry->record)->text;
            share_cast(&quoted, index_entry_quotes_status(entry));
            if (own.has_tail || own.relation)
                share_cast(&quoted_remarks, index_entry_quotes_status(entry));
        }
    }
    index->quotes_statuses = is_majority(quoted);
    index->quotes_remarks = is_majority(quoted_remarks);
}

/* False if the blocks list too few to be an index. */
static bool complete(Arena *arena, const Snapshot *snapshot, const Record *newcomer, Index *index) {
    Listed listed = list_records(arena, snapshot, index->blocks);
    for (size_t i = 0; i < snapshot->count; i++)
        if (!listed.has[i] && map_get(&listed.places, snapshot->records[i]->identity->place))
            PUSH(arena, &index->missing, snapshot->records[i]);
    SORT(index->missing, compare_records);
    index->listed = listed.count;
    gather_examples(arena, index);
    bool is_beside_them = map_get(&listed.places, index->page->identity->folder);
    bool is_tabled = index->blocks.items[0]->columns.count > 0;
    size_t missing =
        index->missing.count - (newcomer && map_get(&listed.places, newcomer->identity->place) &&
                                !listed.has[record_index(newcomer)]);
    return listed.count >= missing &&
           (listed.count > 1 || is_beside_them || (is_tabled && !missing));
}

/* It is the whole index, unless the other blocks mostly list further records of its folders. */
static bool stands_alone(Arena *arena, const Snapshot *snapshot, const IndexBlock *block,
                         IndexBlocks all) {
    if (all.count == 1)
        return true;
    Listed own = list_records(arena, snapshot, (IndexBlocks){&block, 1});
    size_t repeated = 0;
    size_t further = 0;
    EACH (const IndexBlock *const, other, all) {
        EACH (const IndexEntry, entry, (*other)->entries) {
            if (*other != block && map_get(&own.places, entry->record->identity->place))
                ++*(own.has[record_index(entry->record)] ? &repeated : &further);
        }
    }
    return further == 0 || repeated > 2 * further;
}

static int compare_sizes(const void *left, const void *right) {
    const IndexBlock *a = *(const IndexBlock *const *)left;
    const IndexBlock *b = *(const IndexBlock *const *)right;
    return a->entries.count != b->entries.count
               ? COMPARE(b->entries.count, a->entries.count)
               : COMPARE(a->entries.items[0].span.start, b->entries.items[0].span.start);
}

/* A row whose link is dead still stands for the record that it was meant to lead to. */
static const Identity *identity_of(Relinker *relinker, const Index *index,
                                   const IndexEntry *entry) {
    const Record *page = index->page;
    Link link;
    const Identity *meant =
        entry->has_dead_link && link_read(entry->link, index->read->definitions, &link)
            ? relink_find(relinker, page, link_target(page->identity->path, &link)).record
            : NULL;
    return meant ? meant : entry->identity;
}

static IndexBlocks with_records(Relinker *relinker, const Index *index) {
    Arena *arena = relinker->arena;
    IndexBlocks blocks = {0};
    EACH (const IndexBlock *const, read, index->read->blocks) {
        IndexBlock *block = arena_copy(arena, *read, sizeof *block);
        FREEZE(arena, &block->entries);
        block->entries.count = 0;
        block->read = *read;
        EACH (const IndexEntry, entry, (*read)->entries) {
            const Identity *identity = identity_of(relinker, index, entry);
            if (!identity)
                continue;
            block->entries.items[block->entries.count++] = *entry;
            LAST(block->entries).record = relinker->snapshot->records[identity->index];
        }
        if (block->entries.count)
            PUSH(arena, &blocks, block);
    }
    return blocks;
}

enum { BLOCKS_TRIED_ALONE = 64 };

IndexList index_find(Relinker *relinker, const Record *page, const Record *newcomer) {
    IndexList indexes = {0};
    Arena *arena = relinker->arena;
    const Snapshot *snapshot = relinker->snapshot;
    Index whole = {page, index_page(page, snapshot->catalog)};
    if (!whole.read)
        return indexes;
    IndexBlocks blocks = with_records(relinker, &whole);
    SORT(blocks, compare_sizes);

    Map covered = {.arena = arena};
    bool *is_taken = NEW_ARRAY(arena, bool, blocks.count);
    for (size_t i = 0; i < blocks.count && i < BLOCKS_TRIED_ALONE; i++) {
        Index alone = whole;
        alone.blocks = (IndexBlocks){&blocks.items[i], 1};
        if (blocks.items[i]->heading || !stands_alone(arena, snapshot, blocks.items[i], blocks) ||
            !complete(arena, snapshot, newcomer, &alone))
            continue;
        /* A second, shorter list of the same folders is a selection. */
        const size_t *known =
            map_get(&covered, blocks.items[i]->entries.items[0].record->identity->place);
        if (known && *known > alone.listed)
            continue;
        PUSH(arena, &indexes, alone);
        is_taken[i] = true;
        size_t *listed = arena_copy(arena, &alone.listed, sizeof alone.listed);
        EACH (const IndexEntry, entry, blocks.items[i]->entries)
            if (blocks.count > 1 || entry == blocks.items[i]->entries.items)
                *map_slot(&covered, entry->record->identity->place) = listed;
    }
    IndexBlocks others = {0};
    for (size_t i = 0; i < blocks.count; i++) {
        Str place = blocks.items[i]->entries.items[0].record->identity->place;
        if (!is_taken[i])
            PUSH(arena, map_get(&covered, place) ? &others : &whole.blocks, blocks.items[i]);
    }
    if (whole.blocks.count && complete(arena, snapshot, newcomer, &whole))
        PUSH(arena, &indexes, whole);
    EACH (Index, index, indexes)
        index->others = others;
    return indexes;
}
