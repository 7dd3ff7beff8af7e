/* Settles the conflicts that a merge has left in a page. Each side is a sound page by itself, so
 * the result is ours, with what theirs has done to the entries. */
#include "index/parts.h"

#include "markdown/table.h"

typedef struct {
    Arena *arena;
    const Index *sides;
    bool has_base;
    SpliceList splices; /* in our side */
} Merger;

static Str text_of(const Merger *merger, Side side, const IndexEntry *entry) {
    return without_layout(merger->arena, str_span(merger->sides[side].read->text, entry->span));
}

/* The link definitions of that side whose labels no other has. */
static LinkList added_definitions(const Merger *merger, Side side) {
    LinkList added = {0};
    EACH (const Link, definition, merger->sides[side].read->definitions) {
        size_t sides = 0;
        Link use;
        for (Side other = 0; other < SIDE_COUNT; other++)
            sides += link_read(definition->source, merger->sides[other].read->definitions, &use) &&
                     use.kind == LINK_REFERENCE;
        if (sides == 1)
            PUSH(merger->arena, &added, *definition);
    }
    return added;
}

/* Less the entries and the new definitions. */
static Str rest_of_page(const Merger *merger, Side side) {
    Arena *arena = merger->arena;
    Str text = merger->sides[side].read->text;
    SpliceList parts = {0};
    EACH (const IndexBlock *const, block, merger->sides[side].blocks)
        EACH (const IndexEntry, entry, (*block)->entries)
            PUSH(arena, &parts, (Splice){entry->span, STR("")});
    LinkList added = added_definitions(merger, side);
    EACH (const Link, definition, added)
        PUSH(arena, &parts, (Splice){span_of(text, definition->source), STR("")});
    splices_sort(arena, &parts);
    return without_layout(arena, splices_apply(arena, text, parts));
}

/* Each new one of theirs follows the one of ours whose label comes before its own, or else leads.
 * False if ours has none. */
static bool merge_definitions(Merger *merger) {
    const IndexPage *ours = merger->sides[SIDE_OURS].read;
    Str gap = lines_break_of(ours->text);
    LinkList added = added_definitions(merger, SIDE_THEIRS);
    EACH (const Link, definition, added) {
        if (!ours->definitions.count)
            return false;
        const Link *before = NULL;
        EACH (const Link, own, ours->definitions)
            if (str_compare_natural(own->text, definition->text) < 0 &&
                (!before || str_compare_natural(before->text, own->text) < 0))
                before = own;
        Span beside = span_of(ours->text, (before ? before : ours->definitions.items)->source);
        size_t at = before ? line_end(ours->text, beside.end) : beside.start;
        PUSH(merger->arena, &merger->splices,
             (Splice){{at, at},
                      before ? CONCAT(merger->arena, gap, definition->source)
                             : CONCAT(merger->arena, definition->source, gap)});
    }
    return true;
}

/* One side's version of a block. An entry's key is its record's path, with a count if the block has
 * that record more than once. */
typedef struct {
    Str *keys; /* one for each entry */
    Map by_key;
} Keyed;

static Keyed key_entries(const Merger *merger, Side side, size_t place) {
    Arena *arena = merger->arena;
    IndexBlocks blocks = merger->sides[side].blocks;
    bool is_known = blocks.count == merger->sides[SIDE_OURS].blocks.count &&
                    (side != SIDE_BASE || merger->has_base);
    size_t count = is_known ? blocks.items[place]->entries.count : 0;
    Keyed keyed = {NEW_ARRAY(arena, Str, count), {arena}};
    Map counts = {arena};
    for (size_t i = 0; i < count; i++) {
        IndexEntry *entry = &blocks.items[place]->entries.items[i];
        size_t earlier = (*MAP_ENTRY(&counts, entry->identity->path, size_t))++;
        keyed.keys[i] = str_format(arena, "%zu %.*s", earlier, FMT(entry->identity->path));
        *map_slot(&keyed.by_key, keyed.keys[i]) = entry;
    }
    return keyed;
}

/* What the entry says that its record cannot settle. */
static Str own_words(const Merger *merger, Side side, const IndexEntry *entry) {
    const Index *index = &merger->sides[side];
    TitlePlace place = index_title_place(index);
    const Str parts[] = {entry->status, entry->mark, entry->target,
                         place.example ? index_title_words(index, entry, place) : (Str){0}};
    Str text = str_span(index->read->text, entry->span);
    SpliceList splices = {0};
    EACH_IN (const Str, part, parts)
        if (str_is_slice_of(*part, text))
            PUSH(merger->arena, &splices, (Splice){span_of(text, *part), STR("")});
    splices_sort(merger->arena, &splices);
    return without_layout(merger->arena, splices_apply(merger->arena, text, splices));
}

/* Of two entries for one record, the one that changed; else the one that the record bears out.
 * SIDE_BASE if neither tells. */
static Side choose(const Merger *merger, Listing ours, const IndexEntry *base, Listing theirs) {
    Str our_text = text_of(merger, SIDE_OURS, ours.entry);
    Str their_text = text_of(merger, SIDE_THEIRS, theirs.entry);
    Str base_text = base ? text_of(merger, SIDE_BASE, base) : (Str){0};
    if (str_equal(our_text, their_text) || str_equal(base_text, their_text))
        return SIDE_OURS;
    if (str_equal(base_text, our_text))
        return SIDE_THEIRS;
    if (!str_equal(own_words(merger, SIDE_OURS, ours.entry),
                   own_words(merger, SIDE_THEIRS, theirs.entry)))
        return SIDE_BASE;
    return index_count_faults(theirs) < index_count_faults(ours) ? SIDE_THEIRS : SIDE_OURS;
}

/* The other side has taken it out, and this one has left it as it was. */
static bool was_removed(const Merger *merger, Side side, const IndexEntry *entry,
                        const IndexEntry *base) {
    return base && str_equal(text_of(merger, side, entry), text_of(merger, SIDE_BASE, base));
}

/* Where the order does not tell, theirs follows what ours has added after the entry `shared`, which
 * is NULL before the first that both have. */
static Slot slot_after(const IndexBlock *ours, const IndexEntry *shared, const Keyed *keyed) {
    const IndexEntry *next = shared ? shared + 1 : ours->entries.items;
    while (next <= &LAST(ours->entries) &&
           !map_get(&keyed[SIDE_THEIRS].by_key, keyed[SIDE_OURS].keys[next - ours->entries.items]))
        next++;
    if (next == ours->entries.items)
        return (Slot){{ours, next}, false, next->span.start};
    return (Slot){{ours, next - 1}, true, next[-1].span.end};
}

/* False if the two sides disagree on an entry. */
static bool merge_block(Merger *merger, size_t place) {
    Arena *arena = merger->arena;
    const IndexBlock *ours = merger->sides[SIDE_OURS].blocks.items[place];
    const IndexBlock *theirs = merger->sides[SIDE_THEIRS].blocks.items[place];
    Str text = merger->sides[SIDE_OURS].read->text;
    Keyed keyed[SIDE_COUNT];
    for (Side side = 0; side < SIDE_COUNT; side++)
        keyed[side] = key_entries(merger, side, place);
    Listings listings = order_list(arena, (IndexBlocks){&ours, 1});
    const IndexEntry *shared = NULL;
    EACH (const IndexEntry, entry, theirs->entries) {
        Str key = keyed[SIDE_THEIRS].keys[entry - theirs->entries.items];
        const IndexEntry *own = map_get(&keyed[SIDE_OURS].by_key, key);
        const IndexEntry *base = map_get(&keyed[SIDE_BASE].by_key, key);
        Str whole = str_span(merger->sides[SIDE_THEIRS].read->text, entry->span);
        Side side = own ? choose(merger, (Listing){ours, own}, base, (Listing){theirs, entry})
                        : SIDE_THEIRS;
        if (side == SIDE_BASE)
            return false;
        shared = own ? own : shared;
        if (own && side == SIDE_THEIRS)
            PUSH(arena, &merger->splices, (Splice){own->span, whole});
        if (own || was_removed(merger, SIDE_THEIRS, entry, base))
            continue;
        Slot slot = order_find_slot(listings, entry->identity);
        slot = slot.is_certain ? slot : slot_after(ours, shared, keyed);
        PUSH(arena, &merger->splices, order_insert(arena, text, slot, whole));
    }
    EACH (const IndexEntry, entry, ours->entries) {
        Str key = keyed[SIDE_OURS].keys[entry - ours->entries.items];
        if (!map_get(&keyed[SIDE_THEIRS].by_key, key) &&
            was_removed(merger, SIDE_OURS, entry, map_get(&keyed[SIDE_BASE].by_key, key)))
            PUSH(arena, &merger->splices, order_remove(arena, text, ours, entry));
    }
    return true;
}

/* Says why it cannot; else NULL. */
static const char *merge_blocks(Merger *merger) {
    const Index *ours = &merger->sides[SIDE_OURS];
    const Index *theirs = &merger->sides[SIDE_THEIRS];
    if (ours->blocks.count != theirs->blocks.count ||
        !str_equal(rest_of_page(merger, SIDE_OURS), rest_of_page(merger, SIDE_THEIRS)) ||
        !merge_definitions(merger))
        return "the two sides differ in more than their entries";
    bool ok = true;
    for (size_t place = 0; ok && place < ours->blocks.count; place++)
        ok = merge_block(merger, place);
    return ok && splices_sort(merger->arena, &merger->splices)
               ? NULL
               : "the two sides have entries for one record that it cannot decide between";
}

IndexChange index_merge(Relinker *relinker, const Record *page, Index sides[SIDE_COUNT]) {
    Arena *arena = relinker->arena;
    const Snapshot *snapshot = relinker->snapshot;
    Conflicts conflicts = page_conflicts(arena, page);
    if (conflicts.count == 0)
        return (IndexChange){0};
    for (Side side = 0; side < SIDE_COUNT; side++) {
        RecordSource source = {page->identity,
                               splices_apply(arena, page->document.text, conflicts.leaving[side]),
                               snapshot->cache->workspace->root};
        const Record *alone = page_read(arena, source, page->settings, snapshot->catalog);
        sides[side] =
            index_of_page(relinker, alone, index_page_read(arena, alone, snapshot->catalog));
    }
    Merger merger = {arena, sides, conflicts.has_base};
    IndexChange change = {INDEX_CONFLICT, .span = conflicts.marker,
                          .doubt = "it would settle a merge", .obstacle = merge_blocks(&merger)};
    if (change.obstacle)
        return change;
    const Document *ours = &sides[SIDE_OURS].page->document;
    if (!sides[SIDE_OURS].read->is_menu)
        tables_keep_aligned(arena, ours->text, ours->frontmatter.end, &merger.splices);
    change.splices = splices_compose(arena, conflicts.leaving[SIDE_OURS], merger.splices,
                                     splices_apply(arena, ours->text, merger.splices));
    return change;
}
