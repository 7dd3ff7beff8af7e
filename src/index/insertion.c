#include "index/insertion.h"

#include "base/lines.h"
#include "base/path.h"
#include "base/utf8.h"
#include "words/edit_ban.h"
#include "words/letters.h"

/* The page is searched for so many missing records, and so many of its other lists are tried. */
enum { RECORDS_SOUGHT = 64, OTHER_BLOCKS_TRIED = 16, ONE_IN = 5 };

typedef enum { UNORDERED, RISING, FALLING } Direction;

/* An entry, with the block that it stands in. */
typedef struct {
    const IndexBlock *block;
    size_t at;
    Direction direction;
} Listing;

/* The entries of one folder and prefix, and of one status if the index has headings for those. */
typedef struct {
    VEC(Listing) listings; /* in the records' order */
    bool is_split;         /* over several blocks */
} Group;

typedef struct {
    Listing beside;
    bool goes_after;
    bool has_its_block; /* exactly one fits the record */
    bool is_in_order;   /* exactly one position in that block does */
} Slot;

typedef struct {
    Relinker *relinker;
    const Index *index;
    TextPlace place;
    Group all;
    Map groups;
    bool has_status_headings;
    bool lists_retired;
    bool *is_entry;      /* for each byte: whether it is in an entry's first line */
    size_t counted_from; /* the offset at which a numbered list last grew, */
    uint64_t counted;    /* and the marker that it got */
} Inserter;

static const IndexEntry *entry_at(Listing listing) {
    return &listing.block->entries.items[listing.at];
}

static Direction direction_of(const IndexBlock *block) {
    size_t rises = 0;
    size_t falls = 0;
    for (size_t i = 1; i < block->entries.count; i++) {
        int order =
            index_compare(block->entries.items[i - 1].record, block->entries.items[i].record);
        rises += order < 0;
        falls += order > 0;
    }
    return falls * (ONE_IN - 1) <= rises   ? RISING
           : rises * (ONE_IN - 1) <= falls ? FALLING
                                           : UNORDERED;
}

static int compare_listings(const void *a, const void *b) {
    return index_compare(entry_at(*(const Listing *)a)->record,
                         entry_at(*(const Listing *)b)->record);
}

static Str group_key(Arena *arena, const Record *record, Status heading) {
    return str_format(arena, "%d %.*s %.*s", heading, FMT(record->identity->prefix),
                      FMT(record->identity->place));
}

static void list_groups(Inserter *inserter) {
    Arena *arena = inserter->place.arena;
    inserter->is_entry = NEW_ARRAY(arena, bool, inserter->index->read->text.len + 1);
    EACH (const IndexBlock *const, block, inserter->index->blocks) {
        Direction direction = direction_of(*block);
        inserter->has_status_headings |= (*block)->heading != STATUS_NONE;
        for (size_t i = 0; i < (*block)->entries.count; i++)
            PUSH(arena, &inserter->all.listings, (Listing){*block, i, direction});
    }
    SORT(inserter->all.listings, compare_listings);
    EACH (const Listing, listing, inserter->all.listings) {
        const IndexEntry *entry = entry_at(*listing);
        memset(inserter->is_entry + entry->span.start, true, entry->lead.len + entry->text.len);
        inserter->lists_retired |=
            status_is_retired(record_status(entry->record)) || entry->status.len;
        void **slot =
            map_slot(&inserter->groups, group_key(arena, entry->record, listing->block->heading));
        Group *group = *slot = *slot ? *slot : NEW(arena, Group);
        PUSH(arena, &group->listings, *listing);
        group->is_split |= listing->block != group->listings.items[0].block;
    }
}

/* Whether the record's predecessor and successor stand side by side; where it lacks one, whether
 * the other is the last of its kind in that direction. `next` is where it falls in the group. */
static bool is_in_order(const Group *group, size_t next, const Record *record) {
    Listing near = group->listings.items[next ? next - 1 : 0];
    size_t beyond = (next > 0) == (near.direction == RISING) ? near.at + 1 : near.at - 1;
    if (near.direction == UNORDERED)
        return false;
    if (next > 0 && next < group->listings.count)
        return group->listings.items[next].at == beyond;
    if (beyond >= near.block->entries.count)
        return true;
    const Identity *other = near.block->entries.items[beyond].record->identity;
    return !str_equal(other->place, record->identity->place) ||
           !str_equal(other->prefix, record->identity->prefix);
}

static Slot find_slot(const Inserter *inserter, const Record *record) {
    Status heading = inserter->has_status_headings ? record_status(record) : STATUS_NONE;
    const Group *own =
        map_get(&inserter->groups, group_key(inserter->place.arena, record, heading));
    const Group *group = own ? own : &inserter->all;
    size_t next = 0;
    for (size_t high = group->listings.count; next < high;) {
        size_t middle = next + (high - next) / 2;
        if (index_compare(entry_at(group->listings.items[middle])->record, record) < 0)
            next = middle + 1;
        else
            high = middle;
    }
    Slot slot = {group->listings.items[next ? next - 1 : 0]};
    slot.goes_after = (next > 0) == (slot.beside.direction == RISING);
    slot.has_its_block = own && !own->is_split;
    slot.is_in_order = is_in_order(group, next, record) && !slot.beside.block->has_captions;
    if (slot.beside.direction == UNORDERED) {
        slot.beside.at = slot.beside.block->entries.count - 1;
        slot.goes_after = true;
    }
    return slot;
}

static Str lead_for(Inserter *inserter, Listing beside, const Insertion *insertion,
                    bool goes_after) {
    const IndexEntry *entry = entry_at(beside);
    Str lead = entry->lead;
    size_t first = str_until(lead, "0123456789");
    const IndexBlock *block = beside.block;
    if (first == lead.len || (block->entries.count > 1 &&
                              str_equal(block->entries.items->lead, LAST(block->entries).lead)))
        return lead;
    Str digits = str_slice(lead, first, str_skip(lead, first, is_digit));
    uint64_t marker = str_to_number(digits);
    if (marker == entry->record->identity->number && insertion->record->identity->digits.len)
        marker = insertion->record->identity->number;
    else if (goes_after)
        marker = (inserter->counted_from == insertion->offset ? inserter->counted : marker) + 1;
    inserter->counted_from = insertion->offset;
    inserter->counted = marker;
    return str_format(inserter->relinker->arena, "%.*s%0*llu%.*s", (int)first, str_chars(lead),
                      str_at(digits, 0) == '0' ? (int)digits.len : 0, (unsigned long long)marker,
                      FMT(str_from(lead, first + digits.len)));
}

static bool follows_a_blank_line(Str text, const IndexEntry *entry) {
    return line_ends_at(text, line_start(text, entry->span.start - 1));
}

/* What parts two entries. */
static Str gap_in(Arena *arena, Str text, const IndexBlock *block) {
    Str gap = lines_break_of(text);
    bool is_loose = block->entries.count > 1 &&
                    follows_a_blank_line(text, &block->entries.items[1]) &&
                    follows_a_blank_line(text, &LAST(block->entries));
    return is_loose ? CONCAT(arena, gap, gap) : gap;
}

static int compare_starts(const void *a, const void *b) {
    return COMPARE(((const IndexEntry *)a)->span.start, ((const IndexEntry *)b)->span.start);
}

/* Past the entry, and past those that follow it for earlier records that are not written yet. */
static size_t end_of_entry(const Inserter *inserter, Listing beside, const Record *record) {
    const IndexBlock *all = beside.block->read;
    const IndexEntry *entry = bsearch(entry_at(beside), all->entries.items, all->entries.count,
                                      sizeof *entry, compare_starts);
    while (beside.direction == RISING && entry < &LAST(all->entries) &&
           !inserter->is_entry[entry[1].span.start] && entry[1].number &&
           entry[1].number < record->identity->number)
        entry++;
    return entry->span.end;
}

/* In a comment or a sentence: its author knows of it. */
static bool is_mentioned_elsewhere(const Inserter *inserter, const Record *record) {
    Str text = inserter->index->read->text;
    Str stem = record->identity->stem;
    for (size_t at = 0, found; (found = str_find(str_from(text, at), stem)) != NOT_FOUND;
         at += stem.len) {
        at += found;
        if (!is_alnum(str_at(text, at - 1)) && !is_alnum(str_at(text, at + stem.len)) &&
            !inserter->is_entry[at])
            return true;
    }
    return false;
}

static bool may_stand_for(Str row, const Record *record) {
    Str opening = str_from(row, str_skip_set(row, 0, "|*_`[# "));
    return (is_digit(str_at(opening, 0)) && record->identity->digits.len &&
            str_to_number(opening) == record->identity->number) ||
           (record->title.words.len && word_is_in(row, record->title.words));
}

/* A row that was written before its record has no link, or a wrong one. */
static bool has_unlinked_row(const Inserter *inserter, const Record *record) {
    const IndexPage *page = inserter->index->read;
    EACH (const Str, row, page->rows)
        if (!inserter->is_entry[span_of(page->text, *row).start] && may_stand_for(*row, record))
            return true;
    return false;
}

/* A link to it would be dead in every other clone. */
static bool is_ignored(const Inserter *inserter, const Record *record) {
    Workspace *workspace = inserter->relinker->snapshot->cache->workspace;
    StrList tree = workspace_tree(workspace);
    return !str_list_has(tree, record->identity->path) &&
           workspace_has(workspace, record->identity->path) &&
           str_list_has(tree, inserter->index->page->identity->path);
}

static Str collection_of(const Snapshot *snapshot, const Index *index) {
    return snapshot->catalog->collections.items[index->missing.items[0]->identity->collection];
}

/* A README that is neither among the records nor above them is some component's, and names those
 * that bear on it. */
static bool lies_aside(const Snapshot *snapshot, const Index *index) {
    const Identity *page = index->page->identity;
    Str collection = collection_of(snapshot, index);
    return str_starts_fold(path_name(page->path), STR("readme")) &&
           !path_within(page->folder, collection) && !path_within(collection, page->folder);
}

static bool has_own_index(Relinker *relinker, Str collection) {
    const Snapshot *snapshot = relinker->snapshot;
    for (size_t file = snapshot->count; file < snapshot->file_count; file++)
        if (path_within(snapshot->records[file]->identity->folder, collection) &&
            index_find(relinker, snapshot->records[file], NULL).count)
            return true;
    return false;
}

/* Older records that are left out one after another look meant. */
static bool may_be_a_selection(const Inserter *inserter) {
    const Index *index = inserter->index;
    size_t gaps = 0;
    EACH (const Record *const, record, index->missing)
        gaps += index_compare(*record, entry_at(LAST(inserter->all.listings))->record) < 0;
    return (gaps > 1 && gaps * (ONE_IN - 1) > index->listed) ||
           lies_aside(inserter->relinker->snapshot, index);
}

/* A table for each tag: the longest passes for the index, but the record may belong in another. */
static bool fits_another_block(const Inserter *inserter, const IndexBlock *block,
                               const Record *record, Str row) {
    Arena *arena = inserter->place.arena;
    IndexBlocks others = inserter->index->others;
    for (size_t i = 0; i < others.count && i < OTHER_BLOCKS_TRIED; i++) {
        const IndexBlock *other = others.items[i];
        if (other->columns.count != block->columns.count ||
            !str_equal(other->entries.items[0].record->identity->place, record->identity->place))
            continue;
        bool is_alike =
            block->columns.count
                ? str_equal(str_join(arena, block->columns, "|"),
                            str_join(arena, other->columns, "|"))
                : str_equal(
                      row,
                      index_draft_row(&inserter->place, inserter->index, other, 0, record).text);
        if (is_alike)
            return true;
    }
    return false;
}

/* Signs that the record was left out on purpose, or has an entry that was not recognised. */
static const char *doubt_of_absence(const Inserter *inserter, const Record *record, bool searches) {
    if (!inserter->lists_retired && status_is_retired(record_status(record)))
        return "the index lists no retired record";
    if (!searches)
        return "the index lacks too many records to look for each";
    if (record_is_template(record))
        return "it may be a template";
    if (is_mentioned_elsewhere(inserter, record))
        return "the page mentions it elsewhere";
    if (has_unlinked_row(inserter, record))
        return "an entry that does not link to it may stand for it";
    return is_ignored(inserter, record) ? "git ignores the record" : NULL;
}

static Insertion insert(Inserter *inserter, const Record *record) {
    Arena *arena = inserter->place.arena;
    Str text = inserter->index->read->text;
    Slot slot = find_slot(inserter, record);
    Listing beside = slot.beside;
    Span neighbour = {entry_at(beside)->span.start, line_end(text, entry_at(beside)->span.start)};
    Draft row = index_draft_row(&inserter->place, inserter->index, beside.block, beside.at, record);
    Insertion insertion = {
        record, neighbour,
        slot.goes_after ? end_of_entry(inserter, beside, record) : neighbour.start, row};
    Str gap = gap_in(arena, text, beside.block);
    Str line = CONCAT(arena, lead_for(inserter, beside, &insertion, slot.goes_after), row.text);
    insertion.draft.text = slot.goes_after ? CONCAT(arena, gap, line) : CONCAT(arena, line, gap);

    insertion.may_not_belong =
        !slot.has_its_block || fits_another_block(inserter, beside.block, record, row.text);
    if (insertion.may_not_belong)
        insertion.draft.doubt = "the index is grouped, and the record's group is not known";
    else if (!slot.is_in_order && !row.doubt)
        insertion.draft.doubt = "the index's order does not tell where it goes";
    return insertion;
}

InsertionList index_insertions(Relinker *relinker, const Index *index, const Record *only) {
    InsertionList insertions = {0};
    if (index->missing.count == 0 ||
        (lies_aside(relinker->snapshot, index) &&
         has_own_index(relinker, collection_of(relinker->snapshot, index))))
        return insertions;
    Arena *arena = relinker->arena;
    Inserter inserter = {relinker, index, index_place(relinker, index), .groups = {arena}};
    list_groups(&inserter);
    if (inserter.all.listings.count == 0)
        return insertions;
    const char *doubt = may_be_a_selection(&inserter) ? "the page may list only a selection" : NULL;
    if (edit_ban_in(index->read->text, true))
        doubt = "the page says that it is not to be edited";
    bool is_utf8 = utf8_is_valid(index->read->text);
    bool searches = only || index->missing.count <= RECORDS_SOUGHT;
    bool falls = inserter.all.listings.items[0].direction == FALLING;
    for (size_t i = 0; i < index->missing.count; i++) {
        const Record *record = index->missing.items[falls ? index->missing.count - 1 - i : i];
        if ((only && record != only) || (!record_status(record) && record_is_template(record)))
            continue;
        Insertion insertion = insert(&inserter, record);
        Draft *draft = &insertion.draft;
        if (str_skip(draft->text, 0, is_ascii) < draft->text.len &&
            utf8_is_valid(draft->text) != is_utf8)
            draft->obstacle = "the record and the page have different encodings";
        const char *absence = doubt ? doubt : doubt_of_absence(&inserter, record, searches);
        draft->doubt = absence ? absence : draft->doubt;
        insertion.may_not_belong |= doubt != NULL;
        PUSH(arena, &insertions, insertion);
    }
    return insertions;
}
