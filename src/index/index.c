#include "index/index.h"

#include "base/poll.h"

static int compare_records(const void *a, const void *b) {
    return index_compare((*(const Record *const *)a)->identity,
                         (*(const Record *const *)b)->identity);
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
            listed.count += !listed.has[entry->identity->index];
            listed.has[entry->identity->index] = true;
            if (entry == (*block)->entries.items ||
                !str_equal(entry[-1].identity->place, entry->identity->place))
                map_add(&listed.places, entry->identity->place);
        }
    }
    return listed;
}

static bool is_standard(Status status) {
    return status != STATUS_NONE && status != STATUS_OWN;
}

bool index_is_behind(Status listed, const Record *record) {
    return is_standard(listed) && status_age(record_status(record)) > status_age(listed);
}

static void gather_examples(Arena *arena, Index *index) {
    EACH (const IndexBlock *const, block, index->blocks) {
        for (size_t i = (*block)->entries.count; i-- > 0;) {
            const IndexEntry *entry = &(*block)->entries.items[i];
            if (entry->stated && entry->stated == record_status(entry->record))
                PUSH(arena, &index->examples[entry->stated], entry);
        }
    }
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

/* It is the whole index, unless the other blocks list further records of its folders, and do not
 * mostly repeat its own. */
static bool stands_alone(Arena *arena, const Snapshot *snapshot, Index *alone, IndexBlocks all) {
    const IndexBlock *block = alone->blocks.items[0];
    if (all.count == 1)
        return true;
    Listed own = list_records(arena, snapshot, alone->blocks);
    Str header = str_join(arena, block->columns, "|");
    Share repeated = {0};
    EACH (const IndexBlock *const, other, all) {
        size_t before = repeated.all;
        EACH (const IndexEntry, entry, (*other)->entries)
            if (*other != block && map_get(&own.places, entry->identity->place))
                share_cast(&repeated, own.has[entry->identity->index]);
        alone->has_rival |= header.len && repeated.all > before &&
                            str_equal(header, str_join(arena, (*other)->columns, "|"));
    }
    return repeated.all == 0 || is_majority(repeated);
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
        IndexBlock *block = index_block_like(arena, *read);
        EACH (const IndexEntry, entry, (*read)->entries)
            index_block_add(arena, block, entry, identity_of(relinker, index, entry));
        EACH (IndexEntry, entry, block->entries)
            entry->record = relinker->snapshot->records[entry->identity->index];
        if (block->entries.count)
            PUSH(arena, &blocks, block);
    }
    return blocks;
}

enum { BLOCKS_TRIED_ALONE = 64 };

typedef VEC(Index) IndexList;

/* `newcomer`, which may be NULL, does not count against the half. */
static IndexList find_indexes(Relinker *relinker, const Record *page, const Record *newcomer) {
    IndexList indexes = {0};
    Arena *arena = relinker->arena;
    const Snapshot *snapshot = relinker->snapshot;
    Index whole = {page, index_page(page, snapshot->catalog)};
    if (!whole.read)
        return indexes;
    whole.place = (TextPlace){snapshot, arena, page->identity->path, whole.read->definitions};
    IndexBlocks blocks = with_records(relinker, &whole);
    SORT(blocks, compare_sizes);

    Map covered = {.arena = arena}; /* from a folder to the block that is its index */
    for (size_t i = 0; i < blocks.count; i++) {
        const IndexBlock *block = blocks.items[i];
        const IndexBlock *longer = map_get(&covered, block->entries.items->identity->place);
        /* A second, shorter list of the same folders is a selection. */
        if (longer && longer->entries.count > block->entries.count)
            continue;
        Index alone = {page, whole.read, whole.place, {&blocks.items[i], 1}};
        if (i < BLOCKS_TRIED_ALONE && !block->heading &&
            stands_alone(arena, snapshot, &alone, blocks) &&
            complete(arena, snapshot, newcomer, &alone)) {
            PUSH(arena, &indexes, alone);
            EACH (const IndexEntry, entry, block->entries)
                *map_slot(&covered, entry->identity->place) = (void *)block;
        } else if (!longer) {
            PUSH(arena, &whole.blocks, block);
        }
    }
    if (whole.blocks.count && complete(arena, snapshot, newcomer, &whole))
        PUSH(arena, &indexes, whole);
    return indexes;
}

static bool quotes_status(const IndexEntry *entry) {
    const StatedStatus *own = record_stated_status(entry->record);
    return own && own->text.value && str_equal(entry->status, stated_status_text(own));
}

static void restate_words(const Index *index, const IndexEntry *entry, IndexChange *change) {
    if (status_read(entry->status, entry->record->settings).has_tail) {
        change->obstacle = "the entry says more than the status";
        return;
    }
    Draft draft = index_draft_status(index, entry->record, entry->status);
    change->splice = (Splice){change->span, draft.text};
    change->doubt = draft.doubt;
}

/* For a list that tells the status by an emoji alone. False if there is nothing to change. */
static bool restate_mark(const Index *index, const IndexBlock *block, const IndexEntry *entry,
                         IndexChange *change) {
    Stencil stencil = index_cut_cell(index, entry, 0);
    const Piece *old = block->columns.count ? NULL : stencil_find(&stencil, PIECE_MARK);
    if (!old)
        return false;
    Str mark = index_status_mark(index, block, 0, entry->record, entry->record);
    change->splice = (Splice){span_of(index->read->text, old->text), mark};
    change->obstacle = mark.len ? NULL : "the index has no example of that status's emoji";
    return !str_equal(mark, old->text);
}

/* False if the entry is in step, as far as can be told. */
static bool compare_entry(const Index *index, const IndexBlock *block, const IndexEntry *entry,
                          bool is_changed, IndexChange *change) {
    Status own = record_status(entry->record);
    bool has_words = entry->status.len > 0;
    *change =
        (IndexChange){entry->is_misshapen ? INDEX_MISSHAPEN_ROW : INDEX_OTHER_STATUS, entry->record,
                      span_of(index->read->text, has_words ? entry->status : entry->text),
                      has_words ? entry->stated : block->heading};
    if (entry->is_misshapen)
        return true;
    if (!is_changed && (!is_standard(own) || !is_standard(change->listed) || own == change->listed))
        return false;
    if (!has_words && block->heading && block->heading != own) {
        change->kind = INDEX_OTHER_HEADING;
        return true;
    }
    if (!has_words)
        return restate_mark(index, block, entry, change);
    if (own == change->listed && own != STATUS_OWN) { /* it may have a further successor now */
        change->obstacle = "the entry names its successors itself";
        return status_read(entry->status, entry->record->settings).relation &&
               !quotes_status(entry);
    }
    if (is_changed || index_is_behind(change->listed, entry->record))
        restate_words(index, entry, change);
    return true;
}

IndexChangeList index_changes(Relinker *relinker, const Record *page, const Record *changed,
                              bool is_new) {
    IndexChangeList changes = {0};
    IndexChange change;
    IndexList indexes = find_indexes(relinker, page, is_new ? changed : NULL);
    EACH (const Index, index, indexes) {
        EACH (const IndexBlock *const, block, index->blocks)
            EACH (const IndexEntry, entry, (*block)->entries)
                if ((!changed || entry->record == changed) &&
                    compare_entry(index, *block, entry, changed != NULL, &change))
                    PUSH(relinker->arena, &changes, change);
        if (!changed || is_new)
            index_insert(index, changed, &changes);
    }
    return changes;
}

/* Where only a few entries have their record's words, that is chance. */
static void add_quotes(Arena *arena, const Index *index, StatusQuoteList *quotes) {
    Share quoting = {0};
    for (Status status = 0; status < STATUS_COUNT; status++)
        EACH (const IndexEntry *const, entry, index->examples[status])
            share_cast(&quoting, quotes_status(*entry));
    for (Status status = 0; is_majority(quoting) && status < STATUS_COUNT; status++)
        EACH (const IndexEntry *const, entry, index->examples[status])
            if (quotes_status(*entry))
                PUSH(arena, &quotes[(*entry)->identity->index],
                     (StatusQuote){index->page, (*entry)->status});
}

const StatusQuoteList *index_status_quotes(Arena *arena, const Snapshot *snapshot) {
    StatusQuoteList *quotes = NEW_ARRAY(arena, StatusQuoteList, snapshot->count);
    Arena scratch = {0};
    Relinker relinker = {snapshot, &scratch};
    for (FileId file = snapshot->count; file < snapshot->file_count; file++) {
        IndexList indexes = find_indexes(&relinker, snapshot->records[file], NULL);
        EACH (const Index, index, indexes)
            add_quotes(arena, index, quotes);
    }
    arena_free(&scratch);
    return quotes;
}
