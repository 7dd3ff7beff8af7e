/* What an index needs, beyond its mentions, when a record gets another title. */
#include "index/index.h"

/* A row with a bare number means the record beside `near`. */
static const Record *page_of(const Snapshot *snapshot, const TextFile *file, const Identity *near) {
    Identity *identity = arena_copy(file->arena, file->identity, sizeof *identity);
    identity->place = near->place;
    identity->collection = near->collection;
    RecordSource source = {identity, file->text, .root = snapshot->cache->workspace->root};
    return page_read(file->arena, source, snapshot->settings, snapshot->catalog);
}

static void add_unless_taken(Arena *arena, SpliceList *splices, Splice splice) {
    EACH (const Splice, other, *splices)
        if (other->span.start < splice.span.end && splice.span.start < other->span.end)
            return;
    PUSH(arena, splices, splice);
}

void index_retitle(const Snapshot *snapshot, const TextFile *file, const Record *record, Str title,
                   Following *following) {
    Arena *arena = file->arena;
    if (file->record || !file->body)
        return;
    const IndexPage *read =
        index_page_read(arena, page_of(snapshot, file, record->identity), snapshot->catalog);
    TextPlace place = {snapshot, arena, file->path, read->definitions};
    EACH (const IndexBlock *const, block, read->blocks)
        EACH (const IndexEntry, entry, (*block)->entries) {
            if (entry->identity != record->identity || entry->is_misshapen)
                continue;
            EACH (const Str, cell, entry->cells) {
                Stencil stencil = stencil_cut(&place, *cell, record, entry->link, entry->status);
                const Piece *old = stencil_find(&stencil, PIECE_TITLE);
                OwnParts parts = {record->identity, .title = title};
                if (old)
                    add_unless_taken(arena, &following->splices,
                                     (Splice){span_of(file->text, old->text),
                                              stencil_title(&place, *old, parts)});
            }
        }
    splices_sort(arena, &following->splices);
}
