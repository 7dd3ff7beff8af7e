/* Compares the statuses in an index with the records'. */
#include "index/row.h"

typedef struct {
    TextPlace place;
    const Index *index;
    const Record *changed;
    IndexChangeList *changes;
} Comparison;

static bool is_standard(Status status) {
    return status != STATUS_NONE && status != STATUS_OWN;
}

static void restate_words(const Comparison *comparison, const IndexEntry *entry,
                          IndexChange *change) {
    const TextPlace *place = &comparison->place;
    if (status_read(entry->status, place->snapshot->settings).has_tail) {
        change->obstacle = "the entry says more than the status";
        return;
    }
    Draft draft = index_draft_status(place, comparison->index, entry->record, entry->status);
    change->splice = (Splice){change->span, draft.text};
    change->doubt = draft.doubt;
}

/* For a list that tells the status by an emoji alone. False if there is nothing to change. */
static bool restate_mark(const Comparison *comparison, const IndexBlock *block,
                         const IndexEntry *entry, IndexChange *change) {
    const TextPlace *place = &comparison->place;
    Stencil stencil = index_cut_cell(place, entry, 0);
    const Piece *old = block->columns.count ? NULL : stencil_find(&stencil, PIECE_MARK);
    if (!old)
        return false;
    Str mark = index_status_mark(place, block, 0, entry->record, entry->record);
    change->splice = (Splice){span_of(comparison->index->read->text, old->text), mark};
    change->obstacle = mark.len ? NULL : "the index has no example of that status's emoji";
    return !str_equal(mark, old->text);
}

/* The status is the same, but the record may name a further successor than its entry does. */
static bool lacks_successor(const IndexEntry *entry, IndexChange *change) {
    change->obstacle = "the entry names its successors itself";
    return status_read(entry->status, entry->record->settings).relation &&
           !index_entry_quotes_status(entry);
}

/* False if the entry is in step, as far as can be told. */
static bool compare_entry(const Comparison *comparison, const IndexBlock *block,
                          const IndexEntry *entry, IndexChange *change) {
    Status own = record_status(entry->record);
    bool has_words = entry->status.len > 0;
    Str text = has_words ? entry->status : entry->text;
    *change = (IndexChange){INDEX_OTHER_STATUS, entry->record,
                            span_of(comparison->index->read->text, text),
                            has_words ? entry->stated : block->heading};
    if (entry->is_misshapen) {
        change->kind = INDEX_MISSHAPEN_ROW;
        return true;
    }
    if (!comparison->changed &&
        (!is_standard(own) || !is_standard(change->listed) || own == change->listed))
        return false;
    if (!has_words && block->heading && block->heading != own) {
        change->kind = INDEX_OTHER_HEADING;
        return true;
    }
    if (!has_words)
        return restate_mark(comparison, block, entry, change);
    if (own == change->listed && own != STATUS_OWN)
        return lacks_successor(entry, change);
    if (comparison->changed || index_is_behind(change->listed, entry->record))
        restate_words(comparison, entry, change);
    return true;
}

static void compare_entries(const Comparison *comparison) {
    IndexChange change;
    EACH (const IndexBlock *const, block, comparison->index->blocks)
        EACH (const IndexEntry, entry, (*block)->entries)
            if ((!comparison->changed || entry->record == comparison->changed) &&
                compare_entry(comparison, *block, entry, &change))
                PUSH(comparison->place.arena, comparison->changes, change);
}

IndexChangeList index_changes(Relinker *relinker, const Record *page, const Record *changed,
                              bool is_new) {
    IndexChangeList changes = {0};
    IndexList indexes = index_find(relinker, page, is_new ? changed : NULL);
    EACH (const Index, index, indexes) {
        TextPlace place = {relinker->snapshot, relinker->arena, page->identity->path,
                           index->read->definitions};
        compare_entries(&(Comparison){place, index, changed, &changes});
        if (!changed || is_new)
            index_insert(&place, index, changed, &changes);
    }
    return changes;
}

static void add_quotes(Arena *arena, const Index *index, StatusQuoteList *quotes) {
    EACH (const IndexBlock *const, block, index->blocks)
        EACH (const IndexEntry, entry, (*block)->entries)
            if (index_entry_quotes_status(entry))
                PUSH(arena, &quotes[record_index(entry->record)],
                     (StatusQuote){index->page, entry->status});
}

const StatusQuoteList *index_status_quotes(Arena *arena, const Snapshot *snapshot) {
    StatusQuoteList *quotes = NEW_ARRAY(arena, StatusQuoteList, snapshot->count);
    Arena scratch = {0};
    Relinker relinker = {snapshot, &scratch};
    for (FileId file = snapshot->count; file < snapshot->file_count; file++) {
        IndexList indexes = index_find(&relinker, snapshot->records[file], NULL);
        EACH (const Index, index, indexes)
            if (index->quotes_statuses)
                add_quotes(arena, index, quotes);
    }
    arena_free(&scratch);
    return quotes;
}
