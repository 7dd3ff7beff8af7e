/* Which of a page's blocks are an index, and which records that lacks. */
#include "index/parts.h"

#include "base/path.h"
#include "mention/other_title.h"
#include "repo/folder.h"
#include "words/lexicon.h"

/* A long index that is meant to be whole has forgotten a few records, but not one in five. */
enum { MOST_LISTED_FOR_A_GAP = 4 };

static int compare_records(const void *a, const void *b) {
    return index_compare((*(const Record *const *)a)->identity,
                         (*(const Record *const *)b)->identity);
}

/* Which records some blocks name. */
typedef struct {
    bool *has; /* one for each record */
    size_t count;
    size_t entries;
    Map places;
} Listed;

static Listed list_records(const Index *index) {
    Arena *arena = index->place.arena;
    Listed listed = {NEW_ARRAY(arena, bool, index->place.snapshot->count), .places = {arena}};
    EACH (const IndexBlock *const, block, index->blocks) {
        listed.entries += (*block)->entries.count;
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

static void gather_examples(Index *index) {
    EACH (const IndexBlock *const, block, index->blocks) {
        for (size_t i = (*block)->entries.count; i-- > 0;) {
            const IndexEntry *entry = &(*block)->entries.items[i];
            if (entry->stated && entry->stated == record_status(entry->record))
                PUSH(index->place.arena, &index->examples[entry->stated], entry);
        }
    }
}

/* Of the records that it lists, those that come before the first that it lacks. */
static Share unbroken_run(const Index *index, const Listed *listed) {
    const Snapshot *snapshot = index->place.snapshot;
    const Record *gap = NULL;
    EACH (const Record *const, record, index->missing)
        gap = gap || record_is_template(*record) ? gap : *record;
    Share run = {0};
    for (size_t i = 0; i < snapshot->count; i++)
        if (listed->has[i])
            share_cast(&run,
                       !gap || index_compare(snapshot->records[i]->identity, gap->identity) < 0);
    return run;
}

/* An audit or a plan goes through the records as they were on its day. */
static bool is_report(const Catalog *catalog, const Identity *page) {
    FileName name = name_of_path(page->path);
    if (page_may_be_index(page->path) || page_is_menu(page->path))
        return false;
    if (name.kind == NAME_DATED || (title_is_paper(name.stem) && !name_is_manual(name.stem)))
        return true;
    return !folder_speaks_of_decisions(name.stem) &&
           !catalog_is_collection(catalog, page->folder) &&
           (title_is_paper(page->folder) || folder_is_archive(page->folder));
}

/* Its first words, before or after its title, are such as `> **Deprecated:** see the wiki`. */
static bool calls_itself_retired(const Record *page) {
    static Pattern banner = {.source = "\\A\\s*(?:# .*\\s+)?>[^\\pL\\n]*(\\pL+)\\h*[^\\pL\\h]"};
    Match match;
    return pattern_find(&banner, page->document.text, &match) &&
           status_is_retired(status_read(match.group[1], page->settings).value);
}

const IndexPage *index_candidate(const Record *page, const Catalog *catalog) {
    return page->lists && !is_report(catalog, page->identity) && !calls_itself_retired(page)
               ? index_page(page, catalog)
               : NULL;
}

Standing index_standing(const Catalog *catalog, const Identity *page, const Identity *record) {
    bool is_front_page = page_may_be_index(page->path);
    bool is_named = folder_speaks_of_decisions(path_name(page->path));
    if (str_equal(page->folder, record->place) ||
        str_equal(page->folder, catalog->collections.items[record->collection]))
        return is_front_page || is_named ? STANDING_OWN : STANDING_NEAR;
    if (is_named)
        return STANDING_NEAR;
    return is_front_page && path_within(record->path, page->folder) ? STANDING_ABOVE
                                                                    : STANDING_NONE;
}

bool index_is_a_sites_menu(const Record *page) {
    Str name = path_name(page->identity->path);
    return page_is_menu(name) || str_is(name, "SUMMARY.md") || str_is(name, "_sidebar.md");
}

static bool is_headed_as_a_selection(const Index *index) {
    static Pattern selecting = WORDS("(?i)(?<!\\p{Latin})(?&selections)(?!\\p{Latin})");
    return index->blocks.items[0]->section.len &&
           pattern_find(&selecting, index->blocks.items[0]->section, NULL);
}

/* Its entries give the records' titles, or nothing but their numbers; not what follows from each.
 */
static bool names_the_records(const Index *index) {
    Arena *arena = index->place.arena;
    Share naming = {0};
    EACH (const IndexBlock *const, block, index->blocks)
        EACH (const IndexEntry, entry, (*block)->entries) {
            Str words = markdown_plain_text(arena, entry->text);
            share_cast(&naming,
                       str_count_words(words) == 1 || index_words_fit_record(entry, words));
        }
    return is_majority(naming);
}

/* A page whose name does not say that it is an index must show it. */
static bool shows_its_purpose(const Index *index, bool is_beside_them) {
    const IndexBlock *block = index->blocks.items[0];
    Str path = index->page->identity->path;
    if (page_may_be_index(path) || index->read->is_menu)
        return true;
    bool is_announced = is_beside_them || block->heading ||
                        folder_speaks_of_decisions(path_name(path)) ||
                        folder_speaks_of_decisions(block->section);
    /* A log in one file, which the folder has taken over from, has no links. */
    bool may_be_a_log = index->is_far_behind && !block->entries.items->link.len;
    return is_announced && !may_be_a_log && !index->has_many_gaps && names_the_records(index);
}

static void find_missing(Index *index, const Listed *listed) {
    const Snapshot *snapshot = index->place.snapshot;
    const Identity *latest = NULL;
    for (size_t i = 0; i < snapshot->count; i++)
        if (!listed->has[i] && map_get(&listed->places, snapshot->records[i]->identity->place))
            PUSH(index->place.arena, &index->missing, snapshot->records[i]);
    SORT(index->missing, compare_records);
    for (size_t i = 0; index->missing.count && i < snapshot->count; i++)
        if (listed->has[i] &&
            (!latest || index_compare(latest, snapshot->records[i]->identity) < 0))
            latest = snapshot->records[i]->identity;
    size_t gaps = 0;
    EACH (const Record *const, record, index->missing)
        gaps += latest && index_compare((*record)->identity, latest) < 0;
    index->has_many_gaps = gaps > 1 && gaps * MOST_LISTED_FOR_A_GAP > listed->count;
    index->listed = listed->count;
    index->entry_count = listed->entries;
}

/* Fills in the rest. False if the blocks are no index. */
static bool complete(Index *index, const Record *newcomer) {
    Listed listed = list_records(index);
    find_missing(index, &listed);
    gather_examples(index);
    const Identity *page = index->page->identity;
    bool is_beside_them = map_get(&listed.places, page->folder);
    bool is_their_front_page =
        page_may_be_index(page->path) &&
        (is_beside_them || folder_speaks_of_decisions(path_name(page->path)));
    index->is_their_own =
        is_beside_them || index->read->is_menu || folder_speaks_of_decisions(path_name(page->path));
    bool is_tabled = index->blocks.items[0]->columns.count > 0;
    size_t missing =
        index->missing.count - (newcomer && map_get(&listed.places, newcomer->identity->place) &&
                                !listed.has[record_index(newcomer)]);
    bool has_enough = listed.count > 1 || is_beside_them || (is_tabled && !missing);
    index->is_far_behind = listed.count < missing;
    if (index->is_far_behind) { /* The first few and a scattering of others are a selection. */
        Share run = unbroken_run(index, &listed);
        has_enough = run.yes >= FEWEST_FOR_A_HABIT &&
                     (is_their_front_page ? !index->has_many_gaps : run.yes == run.all);
    }
    bool may_select = missing && !(is_their_front_page && !index->is_far_behind);
    return has_enough && !(may_select && is_headed_as_a_selection(index)) &&
           shows_its_purpose(index, is_beside_them);
}

/* One item in another section than a table cites its record. */
static bool is_a_citation(const IndexBlock *other, const IndexBlock *table) {
    return table->columns.count && !other->columns.count && other->entries.count == 1 &&
           !other->heading && !str_equal(other->section, table->section);
}

/* It is the whole index, unless other blocks list further records of its folders and do not mostly
 * repeat its own, or have its shape, as with a table for each tag. */
static bool stands_alone(const Index *alone, IndexBlocks all) {
    Arena *arena = alone->place.arena;
    const IndexBlock *block = alone->blocks.items[0];
    if (all.count == 1)
        return true;
    Listed own = list_records(alone);
    Str header = str_join(arena, block->columns, "|");
    Share repeated = {0};
    EACH (const IndexBlock *const, other, all) {
        if (is_a_citation(*other, block))
            continue;
        size_t before = repeated.all;
        EACH (const IndexEntry, entry, (*other)->entries)
            if (*other != block && map_get(&own.places, entry->identity->place))
                share_cast(&repeated, own.has[entry->identity->index]);
        if (header.len && repeated.all > before &&
            str_equal(header, str_join(arena, (*other)->columns, "|")))
            return false;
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
    LinkTarget target = {index->read->holder, link_path(entry->target)};
    const Identity *meant =
        entry->has_dead_link ? relink_find(relinker, index->page->identity, target).record : NULL;
    return meant ? meant : entry->identity;
}

/* In how many ways a column's cells agree with the records' statuses: in meaning, and in word. */
static size_t count_agreement(const IndexBlock *block, size_t column) {
    size_t count = 0;
    EACH (const IndexEntry, entry, block->entries) {
        const StatedStatus *own = record_stated_status(entry->record);
        if (entry->is_misshapen || !own)
            continue;
        StatusText listed = status_read(entry->cells.items[column], entry->record->settings);
        if (listed.value && listed.value == own->text.value)
            count += 1 + str_equal_fold(listed.word, own->text.word);
    }
    return count;
}

/* Of two columns of statuses, the one that is headed so may tell how far the work has come. */
static void choose_status_column(IndexBlock *block) {
    const IndexEntry *first = block->entries.items;
    if (!block->columns.count || !first->status.len)
        return;
    size_t headed = 0;
    while (!str_is_slice_of(first->status, first->cells.items[headed]))
        headed++;
    size_t best = headed;
    for (size_t column = 0; column < block->columns.count; column++)
        if (column != headed &&
            status_read(first->cells.items[column], first->record->settings).value &&
            count_agreement(block, column) > count_agreement(block, best))
            best = column;
    EACH (IndexEntry, entry, block->entries)
        if (best != headed && !entry->is_misshapen)
            index_entry_set_status(entry, entry->cells.items[best], entry->record->settings);
}

Index index_of_page(Relinker *relinker, const Record *page, const IndexPage *read) {
    Arena *arena = relinker->arena;
    Index all = {page, read,
                 .place = {relinker->snapshot, arena, read->holder, read->definitions,
                           read->is_menu ? TEXT_PLAIN : TEXT_INLINE}};
    EACH (const IndexBlock *const, written, read->blocks) {
        IndexBlock *block = index_block_like(arena, *written);
        EACH (const IndexEntry, entry, (*written)->entries)
            index_block_add(arena, block, entry, identity_of(relinker, &all, entry));
        EACH (IndexEntry, entry, block->entries)
            entry->record = relinker->snapshot->records[entry->identity->index];
        if (!block->entries.count)
            continue;
        choose_status_column(block);
        /* A lone table has a column for the status because its heading does not settle it. */
        if (read->blocks.count == 1 && !read->vacancies[STATUS_PROPOSED].offset &&
            block->columns.count && block->entries.items->stated)
            block->heading = STATUS_NONE;
        PUSH(arena, &all.blocks, block);
    }
    return all;
}

static bool is_another_series(const Index *all, const IndexBlock *block) {
    Share others = {0};
    EACH (const IndexEntry, entry, block->entries)
        share_cast(&others, row_is_another_decision(all->page->identity->path, block->columns,
                                                    entry->cells, entry->record));
    return is_unbroken_habit(others);
}

/* A list with no links, statuses or titles only remarks on the records that the page links to. */
static bool is_commentary(Arena *arena, const IndexBlock *block, const Map *linked) {
    if (block->columns.count || block->heading)
        return false;
    Share titled = {0};
    EACH (const IndexEntry, entry, block->entries) {
        if (entry->link.len || entry->stated || !map_get(linked, entry->identity->path))
            return false;
        share_cast(&titled, index_words_fit_record(entry, markdown_plain_text(arena, entry->text)));
    }
    return !is_majority(titled);
}

static IndexBlocks blocks_that_list_records(const Index *all) {
    Arena *arena = all->place.arena;
    Map linked = {.arena = arena};
    if (all->blocks.count > 1)
        EACH (const IndexBlock *const, block, all->blocks)
            EACH (const IndexEntry, entry, (*block)->entries)
                if (entry->link.len)
                    map_add(&linked, entry->identity->path);
    IndexBlocks blocks = {0};
    EACH (const IndexBlock *const, block, all->blocks)
        if (!is_another_series(all, *block) && !is_commentary(arena, *block, &linked))
            PUSH(arena, &blocks, *block);
    return blocks;
}

enum { BLOCKS_TRIED_ALONE = 64 };

IndexList indexes_among(const Index *all, const Record *newcomer) {
    Arena *arena = all->place.arena;
    IndexList indexes = {0};
    const Identity *page = all->page->identity;
    if (all->blocks.count == 0 || is_report(all->place.snapshot->catalog, page) ||
        page_tells_of_the_past(page->path, all->blocks.items[0]->entries.items->identity))
        return indexes;
    Index whole = {all->page, all->read, all->place};
    IndexBlocks blocks = blocks_that_list_records(all);
    SORT(blocks, compare_sizes);

    Map covered = {.arena = arena}; /* from a folder to the block that is its index */
    for (size_t i = 0; i < blocks.count; i++) {
        const IndexBlock *block = blocks.items[i];
        const IndexBlock *longer = map_get(&covered, block->entries.items->identity->place);
        /* A second, shorter list of the same folders is a selection. */
        if (longer && longer->entries.count > block->entries.count)
            continue;
        Index alone = {all->page, all->read, all->place, {&blocks.items[i], 1}};
        if (i < BLOCKS_TRIED_ALONE && !block->heading && stands_alone(&alone, blocks) &&
            complete(&alone, newcomer)) {
            PUSH(arena, &indexes, alone);
            EACH (const IndexEntry, entry, block->entries)
                *map_slot(&covered, entry->identity->place) = (void *)block;
        } else if (!longer) {
            PUSH(arena, &whole.blocks, block);
        }
    }
    if (whole.blocks.count && complete(&whole, newcomer))
        PUSH(arena, &indexes, whole);
    return indexes;
}
