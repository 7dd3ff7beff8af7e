/* Compares the statuses in an index with the records'. */
#include "index/row.h"

#include "base/poll.h"

static bool quotes_status(const IndexEntry *entry) {
    const StatedStatus *own = record_stated_status(entry->record);
    return own && own->text.value && str_equal(entry->status, stated_status_text(own));
}

static bool is_standard(Status status) {
    return status != STATUS_NONE && status != STATUS_OWN;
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
    IndexList indexes = index_find(relinker, page, is_new ? changed : NULL);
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
        IndexList indexes = index_find(&relinker, snapshot->records[file], NULL);
        EACH (const Index, index, indexes)
            add_quotes(arena, index, quotes);
    }
    arena_free(&scratch);
    return quotes;
}
