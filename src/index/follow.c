/* What an index needs, beyond its mentions, when a record gets another number or title. */
#include "index/parts.h"

/* A row with a bare number means the record beside `near`. */
static const Record *page_of(const Snapshot *snapshot, const TextFile *file, const Identity *near) {
    Identity *identity = arena_copy(file->arena, file->identity, sizeof *identity);
    identity->place = near->place;
    identity->collection = near->collection;
    RecordSource source = {identity, file->text, .root = snapshot->cache->workspace->root};
    return page_read(file->arena, source, snapshot->settings, snapshot->catalog);
}

static bool may_have_entries(const TextFile *file) {
    return !file->record && (file->body || page_is_menu(file->path));
}

/* It has no blocks unless the file has entries. */
static Index entries_in(const Snapshot *snapshot, const TextFile *file, const Identity *near) {
    if (!may_have_entries(file))
        return (Index){0};
    const Record *page = page_of(snapshot, file, near);
    return index_of_page(&(Relinker){snapshot, file->arena, file->arena}, page,
                         index_page_read(file->arena, page, snapshot->catalog));
}

IndexChange index_settle(const Snapshot *snapshot, const TextFile *file, const Identity *near) {
    if (!may_have_entries(file) || !conflicts_in(file->arena, file->text, file->body).count)
        return (IndexChange){0};
    Index sides[SIDE_COUNT];
    IndexChange change = index_merge(&(Relinker){snapshot, file->arena, file->arena},
                                     page_of(snapshot, file, near), sides);
    return change.kind == INDEX_CONFLICT && sides[SIDE_OURS].blocks.count ? change
                                                                          : (IndexChange){0};
}

static void add_unless_taken(Arena *arena, SpliceList *splices, Splice splice) {
    EACH (const Splice, other, *splices)
        if (other->span.start < splice.span.end && splice.span.start < other->span.end)
            return;
    PUSH(arena, splices, splice);
}

static Piece title_in(const Index *index, const IndexEntry *entry, size_t column) {
    Stencil stencil = index_cut_cell(index, entry, column);
    const Piece *title = stencil_find(&stencil, PIECE_TITLE);
    return title ? *title : (Piece){0};
}

/* How many entries have their records' titles in that column. */
static Share titles_in(const Index *index, const IndexBlock *block, size_t column) {
    Share titled = {0};
    EACH (const IndexEntry, entry, block->entries)
        if (titled.all < ENTRIES_SEARCHED)
            share_cast(&titled, title_in(index, entry, column).text.len);
    return titled;
}

/* Where the entries have their records' titles, one that is out of date gives way too. In another
 * column the same words may name a product; a splice that keeps them settles that. */
static void retitle(const Index *index, const IndexBlock *block, const IndexEntry *entry,
                    OwnParts parts, SpliceList *splices) {
    Arena *arena = index->place.arena;
    bool has_title_column = false;
    for (size_t column = 0; column < entry->cells.count; column++)
        has_title_column |= is_majority(titles_in(index, block, column));
    bool has_title = false;
    for (size_t column = 0; column < entry->cells.count; column++) {
        Piece old = title_in(index, entry, column);
        if (!old.text.len)
            continue;
        bool follows =
            old.in_link ||
            (has_title_column ? is_majority(titles_in(index, block, column)) : !has_title);
        add_unless_taken(
            arena, splices,
            index_reword(index, entry, old.text,
                         follows ? stencil_title(&index->place, old, parts) : old.text));
        has_title |= follows;
    }
    TitlePlace place = has_title ? (TitlePlace){0} : index_title_place(index);
    Str words = place.example ? index_title_words(index, entry, place) : (Str){0};
    if (words.len)
        add_unless_taken(arena, splices,
                         index_reword(index, entry, words, index_title_write(index, place, parts)));
}

void index_retitle(const Snapshot *snapshot, const TextFile *file, const Record *record, Str title,
                   Following *following) {
    Index index = entries_in(snapshot, file, record->identity);
    EACH (const IndexBlock *const, block, index.blocks)
        EACH (const IndexEntry, entry, (*block)->entries)
            if (entry->record == record && !entry->is_misshapen)
                retitle(&index, *block, entry, (OwnParts){record->identity, .title = title},
                        &following->splices);
    splices_sort(file->arena, &following->splices);
}

/* The digits that are the entry's record's, though no link says so: a twin's ID, which its title
 * settles, or the marker that twins share in a list that has the records' numbers. */
static Str unlinked_number(const IndexBlock *block, const IndexEntry *entry) {
    if (entry->is_misshapen)
        return (Str){0};
    if (!entry->link.len)
        return is_majority(name_words_in(entry->identity, entry->text)) ? entry->digits : (Str){0};
    Str marker = str_trim_set(entry->lead, " \t.)");
    bool counts = !str_equal(block->entries.items->lead, LAST(block->entries).lead);
    return entry->identity->twin && counts && is_digit(str_at(marker, 0)) &&
                   str_to_number(marker) == entry->identity->number
               ? marker
               : (Str){0};
}

static void settle_number(const TextFile *file, const IndexEntry *entry, Str digits,
                          uint64_t number, Following *following) {
    Span span = span_of(file->text, digits);
    if (number != entry->identity->number)
        add_unless_taken(
            file->arena, &following->splices,
            (Splice){span, numbering_write(file->arena, number, digits, entry->identity->digits)});
    size_t kept = 0;
    EACH (const Leftover, left, following->leftovers)
        if (!span_holds(left->span, span.start))
            following->leftovers.items[kept++] = *left;
    following->leftovers.count = kept;
}

SpliceList index_renumber(const Snapshot *snapshot, const TextFile *file, const Identity *near,
                          const uint64_t *numbers, Following *following) {
    Index all = entries_in(snapshot, file, near);
    IndexList indexes = all.blocks.count ? indexes_among(&all, NULL) : (IndexList){0};
    EACH (const Index, index, indexes)
        EACH (const IndexBlock *const, block, index->blocks)
            EACH (const IndexEntry, entry, (*block)->entries) {
                Str digits = unlinked_number(*block, entry);
                if (digits.len)
                    settle_number(file, entry, digits, numbers[entry->identity->index], following);
            }
    splices_sort(file->arena, &following->splices);
    SpliceList splices = following->splices;
    EACH (const Index, index, indexes)
        splices = order_after_renumbering(index, numbers, splices);
    return splices;
}
