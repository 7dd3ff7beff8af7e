/* Adds the entries that an index lacks, moves those that stand under the wrong status, and says
 * what speaks against each. */
#include "index/parts.h"

#include "base/lines.h"
#include "base/path.h"
#include "base/utf8.h"
#include "style/style.h"
#include "words/decoration.h"
#include "words/edit_ban.h"
#include "words/lexicon.h"

/* The page is searched for so many missing records. */
enum { RECORDS_SOUGHT = 64 };

/* The entries of one folder and prefix, and of one status if the index has headings for those. */
typedef struct {
    Listings listings;
    bool is_split;          /* over several blocks */
    const IndexBlock *last; /* of those, on the page */
} Group;

typedef struct {
    const Index *index;
    Arena *arena;
    RecordList missing;
    Listings all;
    Map groups;
    bool has_status_headings;
    bool lists_retired;
    bool needs_proof;          /* that the page is an index: a whole entry, and one place for it */
    size_t appended;           /* to a list that counts */
    bool filled[STATUS_COUNT]; /* the vacancies that have got an entry */
    char *others;              /* the page's text, with spaces for the entries' first lines */
} Inserter;

static bool have_same_columns(Arena *arena, StrList a, StrList b) {
    return str_equal(str_join(arena, a, "|"), str_join(arena, b, "|"));
}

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
        if (!group->last || entry->span.start > group->last->entries.items->span.start)
            group->last = listing->block;
        group->is_split |= listing->block != group->listings.items[0].block;
    }
}

/* They are the records' numbers, or count on, unless they are all the same. */
static bool has_counting_markers(const IndexBlock *block) {
    Str lead = block->entries.items->lead;
    return str_has_any(lead, "0123456789") &&
           (block->entries.count == 1 || !str_equal(lead, LAST(block->entries).lead));
}

/* Where an entry goes, and what must come before its text. */
typedef struct {
    Slot slot;
    Vacancy vacancy; /* if its heading has no entry; the slot then only shows examples */
    bool has_group;  /* exactly one block is for such records */
    bool is_at_end;  /* several are, and the record before it is in the last of them */
} Destination;

static Destination find_destination(const Inserter *inserter, const Record *record) {
    Vacancy vacancy = inserter->index->read->vacancies[record_status(record)];
    Status heading = inserter->has_status_headings ? record_status(record) : STATUS_NONE;
    const Group *group =
        map_get(&inserter->groups, group_key(inserter->arena, record->identity, heading));
    Slot slot = order_find_slot(group ? group->listings : inserter->all, record->identity);
    if (slot.beside.entry->is_leaving) { /* It takes the break before it along. */
        slot.goes_after = true;
        slot.offset = slot.beside.entry->span.end;
    }
    const IndexBlock *block = slot.beside.block;
    if (group && order_is_emptied(block))
        return (Destination){slot, {slot.offset, block->columns}, !group->is_split};
    if (group || !heading || !vacancy.offset ||
        !have_same_columns(inserter->arena, vacancy.columns, block->columns))
        return (Destination){slot, .has_group = group && !group->is_split,
                             .is_at_end = group && slot.goes_after && block == group->last};
    slot.is_certain = true;
    return (Destination){slot, vacancy, true};
}

static Splice place_entry(Inserter *inserter, Destination to, const Record *record, Str entry) {
    Str text = inserter->index->read->text;
    if (!to.vacancy.offset)
        return order_insert(inserter->arena, text, to.slot, entry);
    bool opens_list = !to.vacancy.columns.count && !inserter->filled[record_status(record)];
    inserter->filled[record_status(record)] = true;
    Str gap = lines_break_of(text);
    return (Splice){{to.vacancy.offset, to.vacancy.offset},
                    CONCAT(inserter->arena, gap, opens_list ? gap : (Str){0}, entry)};
}

static uint64_t marker_of(const IndexEntry *entry) {
    return str_to_number(str_trim(entry->lead));
}

/* Unset if the markers after it would have to change. */
static Str lead_for(Inserter *inserter, Slot slot, const Identity *identity) {
    const IndexEntry *near = slot.beside.entry;
    if (!has_counting_markers(slot.beside.block))
        return near->lead;
    Span digits = {str_until(near->lead, "0123456789"), str_until(near->lead, ".)")};
    const IndexEntry *last = &LAST(slot.beside.block->entries);
    Str text = inserter->index->read->text;
    uint64_t marker = identity->number;
    if (marker_of(near) != near->number || marker_of(last) != last->number) {
        if (!slot.goes_after || is_digit(str_at(text, str_skip(text, slot.offset, is_space))))
            return (Str){0};
        marker = marker_of(near) + ++inserter->appended;
    }
    return str_format(inserter->arena, "%.*s%llu%.*s", FMT(str_slice(near->lead, 0, digits.start)),
                      (unsigned long long)marker, FMT(str_from(near->lead, digits.end)));
}

/* A comment or a sentence has its name, so the author knows of it; or a row has its number or its
 * title, and was written before the record was. */
static bool is_mentioned_elsewhere(const Inserter *inserter, const Record *record) {
    for (Str rest = {inserter->others, inserter->index->read->text.len}; rest.len;) {
        Str line = str_trim(str_cut(&rest, '\n'));
        Str opening = str_from(line, str_skip_set(line, 0, "|*_`[#+- "));
        bool is_row = is_one_of(str_at(line, 0), "|*+-0123456789") || str_has_any(line, "|");
        bool has_number = !is_digit(str_at(line, 0)) && record->identity->digits.len &&
                          word_length(opening, record->identity->digits);
        if (word_is_in(line, record->identity->stem) ||
            (record->identity->digits.len && word_is_in(line, record->identity->id)) ||
            (is_row && (has_number || word_is_in(line, record->title.words))))
            return true;
    }
    return false;
}

/* A link to it would be dead in every other clone. */
static bool is_ignored(const Inserter *inserter, const Record *record) {
    Workspace *workspace = inserter->index->place.snapshot->cache->workspace;
    StrList tree = workspace_listing(workspace)->files;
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

/* It is neither among the records nor a front page above them, so it may be a report. */
static bool is_index_by_content_alone(const Index *index) {
    const Identity *page = index->page->identity;
    const Identity *listed = index->blocks.items[0]->entries.items->identity;
    return !index->read->is_menu &&
           !(page_may_be_index(page->path) && path_within(listed->path, page->folder)) &&
           !catalog_collection_around(index->place.snapshot->catalog, page->path);
}

/* Whatever the index left out or grouped before, the last few records all went into that block. */
static bool takes_the_latest(const IndexBlock *block, const Identity *record) {
    size_t latest = 0;
    EACH (const IndexEntry, entry, block->entries)
        latest += str_equal(entry->identity->place, record->place) &&
                  entry->number < record->number &&
                  entry->number + FEWEST_FOR_A_HABIT >= record->number;
    return latest >= FEWEST_FOR_A_HABIT && !block->heading;
}

/* In the page's opening, or in a section that has entries. Other sections speak of other things. */
static bool is_banned(const Index *index) {
    Str text = index->read->text;
    if (index->read->is_menu)
        return edit_ban_in(text, false);
    size_t start = text.len;
    size_t end = 0;
    EACH (const IndexBlock *const, block, index->blocks) {
        size_t top =
            (*block)->section.len ? line_start(text, span_of(text, (*block)->section).start) : 0;
        start = top < start ? top : start;
        end = LAST((*block)->entries).span.end > end ? LAST((*block)->entries).span.end : end;
    }
    Str below = str_from(text, end);
    below = str_slice(below, 0, str_find(below, STR("\n#")));
    return edit_ban_in(str_slice(text, 0, str_find(text, STR("\n## "))), true) ||
           edit_ban_in(str_slice(text, start, end + below.len), true);
}

static IndexChange insert(Inserter *inserter, const Record *record) {
    Arena *arena = inserter->arena;
    Destination destination = find_destination(inserter, record);
    Slot slot = destination.slot;
    Draft row = index_draft_row(inserter->index, slot.beside, record);
    Str lead = lead_for(inserter, slot, record->identity);
    size_t neighbour = slot.beside.entry->span.start;
    IndexChange change = {INDEX_MISSING_ENTRY,
                          record,
                          {neighbour, line_end(inserter->index->read->text, neighbour)},
                          .text = CONCAT(arena, lead, row.text),
                          .doubt = row.doubt,
                          .obstacle = str_is_set(lead) ? row.obstacle : "the list is numbered",
                          .may_not_belong = !destination.has_group && !destination.is_at_end &&
                                            !takes_the_latest(slot.beside.block, record->identity)};
    change.may_not_belong |=
        inserter->needs_proof && (row.has_gap || !destination.has_group || !slot.is_certain);
    PUSH(arena, &change.splices, place_entry(inserter, destination, record, change.text));
    if (change.may_not_belong && inserter->has_status_headings &&
        record_status(record) == STATUS_PROPOSED)
        change.doubt = "the index has no one list for proposals; `adrfix status` adds it later";
    else if (!destination.has_group)
        change.doubt = "the index is grouped, and the record's group is not known";
    else if (!slot.is_certain && !row.doubt)
        change.doubt = "the index's order does not tell where it goes";
    else if (has_counting_markers(slot.beside.block) && !row.doubt)
        change.doubt = "the list is numbered";
    return change;
}

/* Takes the splices that lie in the entry out of `changes`, and gives its text with them. */
static Str take_edits(const Index *index, const IndexEntry *entry, IndexChangeList *changes) {
    SpliceList splices = {0};
    EACH (IndexChange, change, *changes)
        if (span_holds(entry->span, change->span.start) && change->splices.count &&
            !change->obstacle) {
            PUSH(index->place.arena, &splices, change->splices.items[0]);
            change->splices.count = 0;
        }
    splices_sort(index->place.arena, &splices);
    return splices_apply_within(index->place.arena, index->read->text, entry->span, splices);
}

static const char *obstacle_to_move(Arena *arena, Listing from, Destination to) {
    Listing beside = to.slot.beside;
    if (!to.has_group)
        return "the index has no one list for that status";
    if (!have_same_columns(arena, from.block->columns, beside.block->columns))
        return "the list for that status has other columns";
    if (has_counting_markers(beside.block) || from.entry->lead.len != beside.entry->lead.len)
        return "the list for that status is numbered, or indented otherwise";
    return NULL;
}

static int compare_moves(const void *a, const void *b) {
    return index_compare(((const Listing *)a)->entry->identity,
                         ((const Listing *)b)->entry->identity);
}

static void move_all(Inserter *inserter, Listings moving, bool takes_edits,
                     IndexChangeList *changes) {
    const Index *index = inserter->index;
    Arena *arena = inserter->arena;
    Str text = index->read->text;
    SORT(moving, compare_moves);
    for (size_t i = 0; i < moving.count; i++) {
        Listing from = moving.items[inserter->all.items[0].falls ? moving.count - 1 - i : i];
        const IndexEntry *entry = from.entry;
        Destination to = find_destination(inserter, entry->record);
        IndexChange change = {INDEX_OTHER_HEADING,
                              entry->record,
                              span_of(text, entry->text),
                              from.block->heading,
                              .doubt = takes_edits ? NULL : "its entry would move",
                              .obstacle = obstacle_to_move(arena, from, to)};
        if (!change.obstacle) {
            Str whole =
                takes_edits ? take_edits(index, entry, changes) : str_span(text, entry->span);
            whole = CONCAT(arena, to.slot.beside.entry->lead, str_from(whole, entry->lead.len));
            PUSH(arena, &change.splices, place_entry(inserter, to, entry->record, whole));
            PUSH(arena, &change.splices, order_remove(arena, text, from.block, entry));
        }
        PUSH(arena, changes, change);
    }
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

static bool belongs(const Index *index, const Record *record) {
    return (record_status(record) || !record_is_template(record)) &&
           !menu_leaves_out(index->place.arena, index->read, record->identity->path) &&
           !lies_aside(index->place.snapshot->catalog, index->page->identity, record->identity);
}

/* It lacks more than the record that a command adds. */
static bool lags(const Index *index) {
    size_t lacking = 0;
    EACH (const Record *const, record, index->missing)
        lacking += belongs(index, *record) && !status_is_retired(record_status(*record));
    return lacking > 1;
}

/* Why no record may be wanted on this page; else NULL. */
static const char *doubt_of_page(const Inserter *inserter, bool is_command) {
    const Index *index = inserter->index;
    if (is_banned(index))
        return "the page says that it is not to be edited";
    if (index->is_far_behind)
        return "the page lists fewer than half of the records";
    EACH (const IndexBlock *const, block, index->blocks)
        if (is_command && inserter->missing.count &&
            takes_the_latest(*block, inserter->missing.items[0]->identity))
            return NULL;
    if (index->has_many_gaps)
        return "the page may list only a selection";
    bool is_an_overview = !index->is_their_own && !index_is_a_sites_menu(index->page);
    return is_command && is_an_overview && lags(index) ? "the page lacks other records too" : NULL;
}

static bool links_to_records(const Index *index) {
    return index->blocks.items[0]->entries.items->link.len;
}

void index_place(const Index *index, Listings moving, RecordList missing, bool is_command,
                 IndexChangeList *changes) {
    const TextPlace *place = &index->place;
    Inserter inserter = {index, place->arena, .groups = {place->arena}};
    if (missing.count && has_ids_of_its_own(index))
        missing.count = 0;
    EACH (const Record *const, record, missing)
        if (belongs(index, *record))
            PUSH(place->arena, &inserter.missing, *record);
    if (inserter.missing.count + moving.count == 0)
        return;
    list_groups(&inserter);
    move_all(&inserter, moving, is_command, changes);
    inserter.needs_proof = is_command && !index->is_their_own && is_index_by_content_alone(index);
    const char *doubt = doubt_of_page(&inserter, is_command);
    bool is_utf8 = utf8_is_valid(index->read->text);
    bool falls = inserter.all.items[0].falls;
    for (size_t i = 0; i < inserter.missing.count; i++) {
        const Record *record = inserter.missing.items[falls ? inserter.missing.count - 1 - i : i];
        const char *absence = doubt_of_absence(&inserter, record);
        if (absence && !is_command && inserter.missing.count <= RECORDS_SOUGHT)
            continue; /* Nothing shows that it was forgotten. */
        if (!is_command && index->has_many_gaps && snapshot_has_own_ways(place->snapshot))
            continue; /* To leave records out is its habit. */
        absence = doubt ? doubt : absence;
        if (!is_command && !index->is_their_own && (absence || !links_to_records(index)))
            continue; /* An overview owes nobody a whole list, unless it plainly keeps one. */
        IndexChange change = insert(&inserter, record);
        Str text = change.text;
        if (!str_all(text, is_ascii) && utf8_is_valid(text) != is_utf8)
            change.obstacle = "the record and the page have different encodings";
        change.doubt = absence ? absence : change.doubt;
        change.may_not_belong |= doubt || (inserter.needs_proof && absence);
        PUSH(place->arena, changes, change);
    }
}
