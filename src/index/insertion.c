/* Adds the entries that an index lacks, and says what speaks against each. */
#include "index/index.h"

#include "base/lines.h"
#include "base/path.h"
#include "base/poll.h"
#include "base/utf8.h"
#include "words/decoration.h"
#include "words/edit_ban.h"
#include "words/lexicon.h"

/* The page is searched for so many missing records. */
enum { RECORDS_SOUGHT = 64 };
/* A long index that is meant to be whole has forgotten a few records, but not one in five. */
enum { MOST_LISTED_FOR_A_GAP = 4 };

/* The entries of one folder and prefix, and of one status if the index has headings for those. */
typedef struct {
    Listings listings;
    bool is_split; /* over several blocks */
} Group;

typedef struct {
    const Index *index;
    Arena *arena;
    RecordList missing;
    Listings all;
    Map groups;
    bool has_status_headings;
    bool lists_retired;
    char *others; /* the page's text, with spaces for the entries' first lines */
} Inserter;

static Str group_key(Arena *arena, const Identity *identity, Status heading) {
    return str_format(arena, "%d %.*s %.*s", heading, FMT(identity->prefix), FMT(identity->place));
}

static void list_groups(Inserter *inserter) {
    Arena *arena = inserter->arena;
    Str text = inserter->index->read->text;
    inserter->others = arena_copy(arena, str_chars(text), text.len);
    inserter->all = order_list(arena, inserter->index->blocks);
    EACH (const Listing, listing, inserter->all) {
        const IndexEntry *entry = listing->entry;
        memset(inserter->others + entry->span.start, ' ', entry->lead.len + entry->text.len);
        inserter->has_status_headings |= listing->block->heading != STATUS_NONE;
        inserter->lists_retired |=
            status_is_retired(record_status(entry->record)) || entry->status.len;
        void **slot =
            map_slot(&inserter->groups, group_key(arena, entry->identity, listing->block->heading));
        Group *group = *slot = *slot ? *slot : NEW(arena, Group);
        PUSH(arena, &group->listings, *listing);
        group->is_split |= listing->block != group->listings.items[0].block;
    }
}

/* They are the records' numbers, or count on, unless they are all the same. */
static bool has_counting_markers(const IndexBlock *block) {
    Str lead = block->entries.items->lead;
    return str_has_any(lead, "0123456789") &&
           (block->entries.count == 1 || !str_equal(lead, LAST(block->entries).lead));
}

/* A comment or a sentence has its name, so the author knows of it; or a row has its number or its
 * title, and was written before the record was. */
static bool is_mentioned_elsewhere(const Inserter *inserter, const Record *record) {
    for (Str rest = {inserter->others, inserter->index->read->text.len}; rest.len;) {
        Str line = str_trim(str_cut(&rest, '\n'));
        Str opening = str_from(line, str_skip_set(line, 0, "|*_`[#+- "));
        bool is_row = is_one_of(str_at(line, 0), "|*+-0123456789") || str_has_any(line, "|");
        bool has_number = is_digit(str_at(opening, 0)) && !is_digit(str_at(line, 0)) &&
                          record->identity->digits.len &&
                          str_to_number(opening) == record->identity->number;
        if (word_is_in(line, record->identity->stem) ||
            (is_row && (has_number || word_is_in(line, record->title.words))))
            return true;
    }
    return false;
}

/* A link to it would be dead in every other clone. */
static bool is_ignored(const Inserter *inserter, const Record *record) {
    Workspace *workspace = inserter->index->place.snapshot->cache->workspace;
    StrList tree = workspace_tree(workspace);
    return !str_list_has(tree, record->identity->path) &&
           workspace_has(workspace, record->identity->path) &&
           str_list_has(tree, inserter->index->page->identity->path);
}

/* Signs that the record was left out on purpose, or has an entry that was not recognised. */
static const char *doubt_of_absence(const Inserter *inserter, const Record *record) {
    if (!inserter->lists_retired && status_is_retired(record_status(record)))
        return "the index lists no retired record";
    if (inserter->missing.count > RECORDS_SOUGHT)
        return "the index lacks too many records to look for each";
    if (record_is_template(record))
        return "it may be a template";
    if (is_mentioned_elsewhere(inserter, record))
        return "the page mentions it elsewhere";
    return is_ignored(inserter, record) ? "git ignores the record" : NULL;
}

/* Why no record may be wanted on this page; else NULL. */
static const char *doubt_of_page(const Inserter *inserter) {
    if (edit_ban_in(inserter->index->read->text, true))
        return "the page says that it is not to be edited";
    size_t gaps = 0;
    EACH (const Record *const, record, inserter->index->missing)
        gaps += index_compare((*record)->identity, LAST(inserter->all).entry->identity) < 0;
    return gaps > 1 && gaps * MOST_LISTED_FOR_A_GAP > inserter->index->listed
               ? "the page may list only a selection"
               : NULL;
}

static IndexChange insert(const Inserter *inserter, const Record *record) {
    Arena *arena = inserter->arena;
    Str text = inserter->index->read->text;
    Status heading = inserter->has_status_headings ? record_status(record) : STATUS_NONE;
    const Group *group = map_get(&inserter->groups, group_key(arena, record->identity, heading));
    Slot slot = order_find_slot(group ? group->listings : inserter->all, record->identity);
    Draft row = index_draft_row(inserter->index, slot.beside, record);
    size_t neighbour = slot.beside.entry->span.start;
    IndexChange change = {
        INDEX_MISSING_ENTRY,
        record,
        {neighbour, line_end(text, neighbour)},
        .splice = order_insert(arena, text, slot, CONCAT(arena, slot.beside.entry->lead, row.text)),
        .doubt = row.doubt,
        .obstacle = row.obstacle,
        .may_not_belong = !group || group->is_split || inserter->index->has_rival};
    if (change.may_not_belong)
        change.doubt = "the index is grouped, and the record's group is not known";
    else if (!slot.is_certain && !row.doubt)
        change.doubt = "the index's order does not tell where it goes";
    if (has_counting_markers(slot.beside.block))
        change.obstacle = "the list is numbered";
    return change;
}

/* A README that is neither among the records nor above them is some component's, and names those
 * that bear on it. */
static bool lies_aside(const Catalog *catalog, const Identity *page, const Identity *record) {
    Str collection = catalog->collections.items[record->collection];
    return str_starts_fold(path_name(page->path), STR("readme")) &&
           !path_within(page->folder, collection) && !path_within(collection, page->folder);
}

/* Most entries open with an ID that is not their record's, as in a table of former numbers. No
 * other record has such an ID. */
static bool has_ids_of_its_own(const Index *index) {
    Share foreign = {0};
    EACH (const IndexBlock *const, block, index->blocks)
        EACH (const IndexEntry, entry, (*block)->entries) {
            Number id;
            Str cell = without_leading_decoration(entry->cells.items[0]);
            share_cast(&foreign, number_read(cell, &id) && id.prefix.len &&
                                     !numbering_agrees(id.digits, entry->identity) &&
                                     !str_contains(entry->record->title.heading, id.digits));
        }
    return is_habit(foreign);
}

void index_insert(const Index *index, const Record *only, IndexChangeList *changes) {
    const TextPlace *place = &index->place;
    Inserter inserter = {index, place->arena, .groups = {place->arena}};
    EACH (const Record *const, record, index->missing)
        if ((!only || *record == only) &&
            (record_status(*record) || !record_is_template(*record)) &&
            !lies_aside(place->snapshot->catalog, index->page->identity, (*record)->identity))
            PUSH(place->arena, &inserter.missing, *record);
    if (inserter.missing.count == 0 || has_ids_of_its_own(index))
        return;
    list_groups(&inserter);
    const char *doubt = doubt_of_page(&inserter);
    bool is_utf8 = utf8_is_valid(index->read->text);
    bool falls = inserter.all.items[0].falls;
    for (size_t i = 0; i < inserter.missing.count; i++) {
        const Record *record = inserter.missing.items[falls ? inserter.missing.count - 1 - i : i];
        IndexChange change = insert(&inserter, record);
        Str text = change.splice.text;
        if (str_skip(text, 0, is_ascii) < text.len && utf8_is_valid(text) != is_utf8)
            change.obstacle = "the record and the page have different encodings";
        const char *absence = doubt ? doubt : doubt_of_absence(&inserter, record);
        change.doubt = absence ? absence : change.doubt;
        change.may_not_belong |= doubt != NULL;
        PUSH(place->arena, changes, change);
    }
}
