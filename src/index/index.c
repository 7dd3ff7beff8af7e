/* Compares an index's entries with their records. */
#include "index/parts.h"

#include "base/path.h"
#include "repo/folder.h"
#include "style/style.h"
#include "words/decoration.h"
#include "words/lexicon.h"

bool index_is_behind(Status listed, const Record *record) {
    return status_is_standard(listed) && status_age(record_status(record)) > status_age(listed);
}

Splice index_reword(const Index *index, const IndexEntry *entry, Str part, Str text) {
    return index->read->is_menu ? menu_reword(index->place.arena, entry, part, text)
                                : (Splice){span_of(index->read->text, part), text};
}

static bool differs_from_record(Status listed, const IndexEntry *entry) {
    Status own = record_status(entry->record);
    return status_is_standard(own) && status_is_standard(listed) && own != listed;
}

size_t index_count_faults(Listing listing) {
    const IndexEntry *entry = listing.entry;
    size_t faults = entry->has_dead_link;
    faults += differs_from_record(entry->stated, entry);
    faults += differs_from_record(listing.block->heading, entry);
    return faults + !str_contains_fold(entry->text, entry->record->title.words);
}

static bool quotes_status(const IndexEntry *entry) {
    const StatedStatus *own = record_stated_status(entry->record);
    return own && own->text.value && str_equal(entry->status, stated_status_text(own));
}

/* Some entry says that the work is done, which its record does not. */
static bool tells_of_progress(const Index *index) {
    EACH (const IndexEntry *const, entry, index->examples[STATUS_ACCEPTED]) {
        const Record *record = (*entry)->record;
        if (status_read((*entry)->status, record->settings).completed &&
            !record_stated_status(record)->text.completed)
            return true;
    }
    return false;
}

static bool has_examples(const Index *index) {
    size_t count = 0;
    for (Status status = 0; status < STATUS_COUNT; status++)
        count += index->examples[status].count;
    return count > 0;
}

/* False if its words are in step, as far as can be told. */
static bool compare_status(const Index *index, const IndexEntry *entry, bool is_changed,
                           IndexChange *change) {
    Status own = record_status(entry->record);
    if (!entry->status.len || (!is_changed && !differs_from_record(entry->stated, entry)) ||
        (entry->mark.len && !without_decoration(entry->status).len))
        return false;
    StatusText written = status_read(entry->status, entry->record->settings);
    *change = (IndexChange){INDEX_OTHER_STATUS, entry->record,
                            span_of(index->read->text, entry->status), entry->stated};
    if (own == entry->stated && own != STATUS_OWN) { /* it may have a further successor now */
        change->obstacle = "the entry names its successors itself";
        return written.relation && !quotes_status(entry);
    }
    /* "Pending" may be said of the work on a decision that is accepted; "Proposed" cannot. */
    bool may_mean_work = !status_named(written.word);
    bool is_progress = !is_changed && tells_of_progress(index);
    if (is_progress && may_mean_work && own == STATUS_ACCEPTED && entry->stated == STATUS_PROPOSED)
        return false;
    bool is_sure = is_changed || index_is_behind(entry->stated, entry->record);
    if (written.has_tail || (written.relation && !is_sure)) {
        change->obstacle = "the entry says more than the status";
        return true;
    }
    Draft draft = index_draft_status(index, entry->record, entry->status);
    change->doubt = is_sure ? draft.doubt : INDEX_MAY_BE_RIGHT;
    bool says_done = is_progress && status_read(draft.text, entry->record->settings).completed;
    bool is_unproven = may_mean_work && (is_progress || !has_examples(index));
    if (!is_changed && !change->doubt && (says_done || is_unproven))
        change->doubt = "the index may tell how far the work has come";
    if (draft.text.len)
        PUSH(index->place.arena, &change->splices, (Splice){change->span, draft.text});
    return true;
}

/* An entry that gives its status itself may stay where its status has no heading. */
static bool is_misplaced(const Index *index, Listing listing, bool is_changed) {
    Status own = record_status(listing.entry->record);
    Status heading = listing.block->heading;
    if (is_changed ? !heading || heading == own : !differs_from_record(heading, listing.entry))
        return false;
    bool has_a_home = index->read->vacancies[own].offset;
    EACH (const IndexBlock *const, block, index->blocks)
        has_a_home |= own && (*block)->heading == own;
    return has_a_home || !listing.entry->status.len;
}

typedef struct {
    const Index *index;
    const Record *changed;
    const Poll *marks;
    IndexChangeList *changes;
    Listings moving;
} Comparison;

/* An entry's status and its emoji are one fault. A command notes each that it cannot edit. */
static void add_change_of_mark(Arena *arena, IndexChangeList *found, IndexChange mark,
                               bool is_changed) {
    if (is_changed || !found->count)
        PUSH(arena, found, mark);
    else if (!mark.obstacle && found->items->splices.count)
        PUSH(arena, &found->items->splices, mark.splices.items[0]);
}

static void compare_entry(Comparison *comparison, const IndexBlock *block, IndexEntry *entry) {
    const Index *index = comparison->index;
    Arena *arena = index->place.arena;
    Listing listing = {block, entry};
    bool is_changed = comparison->changed != NULL;
    IndexChange change = {INDEX_MISSHAPEN_ROW, entry->record,
                          span_of(index->read->text, entry->text)};
    if (entry->has_wrong_link) {
        change.kind = INDEX_OTHER_LINK;
        change.obstacle = is_changed ? "its entry links to another record" : NULL;
        if (is_changed || entry->digits.len) /* An ID in the link's text is for `link-text`. */
            PUSH(arena, comparison->changes, change);
        return;
    }
    IndexChangeList found = {0};
    if (entry->is_misshapen || compare_status(index, entry, is_changed, &change))
        PUSH(arena, &found, change);
    if (!(found.count && str_is_slice_of(entry->mark, entry->status)) &&
        index_compare_mark(index, comparison->marks, listing, is_changed, &change))
        add_change_of_mark(arena, &found, change, is_changed);
    /* A check mends the entry in one pass, and moves it in the next. A command has only one. */
    entry->is_leaving = !entry->is_misshapen && (is_changed || !found.count) &&
                        is_misplaced(index, listing, is_changed);
    EACH (const IndexChange, each, found)
        PUSH(arena, comparison->changes, *each);
    if (entry->is_leaving)
        PUSH(arena, &comparison->moving, listing);
}

static bool same_words(Str a, Str b) {
    return str_equal_fold(str_trim(a), str_trim(b));
}

/* A second row may be for a section or an amendment, or have the link of the row that it was copied
 * from; and each group of a list may have the record. */
static bool is_doubled(Listing first, Listing second) {
    const IndexEntry *a = first.entry;
    const IndexEntry *b = second.entry;
    bool is_one_list = first.block == second.block ? !first.block->has_captions
                                                   : first.block->heading && second.block->heading;
    if (!is_one_list || a->is_misshapen || b->is_misshapen || !str_equal(a->digits, b->digits) ||
        !str_equal(str_from(a->target, link_path(a->target).len),
                   str_from(b->target, link_path(b->target).len)))
        return false;
    return a->cells.count == 1 || same_words(a->cells.items[0], b->cells.items[0]) ||
           a->has_dead_link || b->has_dead_link;
}

static bool is_in_order(Listing listing) {
    const IndexEntry *entry = listing.entry;
    if (entry == listing.block->entries.items || entry == &LAST(listing.block->entries))
        return true;
    return index_compare(entry[-1].identity, entry->identity) *
               index_compare(entry->identity, entry[1].identity) >=
           0;
}

/* It has a word, such as a note's, that is neither in the other entry nor its status or title. */
static bool says_more(const Index *index, const IndexEntry *spare, const IndexEntry *kept) {
    static Pattern word = {.source = "[\\pL\\pN]+"};
    Str page = index->read->text;
    Span span = {span_of(page, spare->text).start, spare->span.end};
    Str rest = markdown_plain_text(index->place.arena, str_span(page, span));
    for (Match match; pattern_next(&word, &rest, &match);)
        if (!word_is_in(str_span(page, kept->span), match.group[0]) &&
            !word_is_in(spare->status, match.group[0]) &&
            !word_is_in(spare->link, match.group[0]) &&
            !word_is_in(spare->record->title.words, match.group[0]))
            return true;
    return false;
}

/* The entry that agrees best with the record stays; of equals, the one in its place. */
static void find_doubles(const Index *index, IndexChangeList *changes) {
    Arena *arena = index->place.arena;
    Listing *kept = NEW_ARRAY(arena, Listing, index->place.snapshot->count);
    EACH (const IndexBlock *const, block, index->blocks)
        EACH (const IndexEntry, entry, (*block)->entries) {
            Listing *first = &kept[entry->identity->index];
            Listing spare = {*block, entry};
            if (!first->entry || !is_doubled(*first, spare)) {
                *first = spare;
                continue;
            }
            if (2 * index_count_faults(spare) + !is_in_order(spare) <
                2 * index_count_faults(*first) + !is_in_order(*first)) {
                spare = *first;
                *first = (Listing){*block, entry};
            }
            IndexChange change = {INDEX_DOUBLED_ENTRY, entry->record,
                                  span_of(index->read->text, spare.entry->text),
                                  .doubt = "the two may say different things"};
            if (!index->read->is_menu && says_more(index, spare.entry, first->entry)) {
                change.obstacle = "it has words that the other lacks, so move those there first";
            } else {
                spare.block->entries.items[spare.entry - spare.block->entries.items].is_leaving =
                    true;
                PUSH(arena, &change.splices,
                     order_remove(arena, index->read->text, spare.block, spare.entry));
            }
            PUSH(arena, changes, change);
        }
}

/* A check asks for a record only if the index lists others of its kind. Which of two with one
 * number is missing is not known until `duplicate-number` is settled. */
static bool is_due(const Index *index, const Identity *record) {
    if (record->twin || (folder_is_archive(record->place) &&
                         !str_equal(record->place, index->page->identity->folder)))
        return false;
    EACH (const IndexBlock *const, block, index->blocks)
        EACH (const IndexEntry, entry, (*block)->entries)
            if (str_equal(entry->identity->prefix, record->prefix) &&
                !entry->identity->digits.len == !record->digits.len)
                return true;
    return false;
}

/* A record that it had no place for may get one with its new status. */
static bool has_list_for(const Index *index, const Record *record) {
    EACH (const IndexBlock *const, block, index->blocks)
        if ((*block)->heading && (*block)->heading == record_status(record))
            return true;
    return false;
}

static void compare_index(const Index *index, const Record *changed, bool is_new,
                          IndexChangeList *changes) {
    Comparison comparison = {index, changed, index_poll_marks(index), changes};
    if (!changed && index->entry_count > index->listed)
        find_doubles(index, changes);
    EACH (const IndexBlock *const, block, index->blocks)
        EACH (IndexEntry, entry, (*block)->entries)
            if ((!changed || entry->record == changed) && !entry->is_leaving)
                compare_entry(&comparison, *block, entry);
    if (!changed)
        index_compare_titles(index, changes);
    RecordList missing = {0};
    EACH (const Record *const, record, index->missing)
        if (changed ? *record == changed && (is_new || has_list_for(index, changed))
                    : is_due(index, (*record)->identity))
            PUSH(index->place.arena, &missing, *record);
    index_place(index, comparison.moving, missing, changed != NULL, changes);
}

static IndexList indexes_in(Relinker *relinker, const Record *page, const Record *newcomer) {
    const IndexPage *read = index_candidate(page, relinker->snapshot->catalog);
    if (!read)
        return (IndexList){0};
    Index all = index_of_page(relinker, page, read);
    return indexes_among(&all, newcomer);
}

/* A page of a higher standing is an index of the record's folder. */
static bool is_outranked(Relinker *relinker, Standing standing, const Identity *record) {
    const Snapshot *snapshot = relinker->snapshot;
    for (FileId file = snapshot->count; file < snapshot->file_count; file++) {
        const Record *page = snapshot->records[file];
        if (!page->lists || index_is_a_sites_menu(page) ||
            index_standing(snapshot->catalog, page->identity, record) <= standing)
            continue;
        IndexList indexes = indexes_in(relinker, page, NULL);
        EACH (const Index, index, indexes)
            EACH (const IndexBlock *const, block, index->blocks)
                if (str_equal((*block)->entries.items->identity->place, record->place))
                    return true;
    }
    return false;
}

/* Only the records' foremost index owes them all an entry. A page with no standing may be meant to
 * stay as it was, so it is never edited safely, and is left alone if there is a better one. With no
 * settings it is only asked for an entry that is plainly due. */
static IndexChangeList weigh_standing(Relinker *relinker, const Record *page, IndexChangeList all) {
    Map outranked = {.arena = relinker->arena};
    IndexChangeList kept = {0};
    EACH (IndexChange, change, all) {
        const Identity *record = change->record->identity;
        Standing standing = index_standing(relinker->snapshot->catalog, page->identity, record);
        if (standing == STANDING_NONE && snapshot_has_own_ways(relinker->snapshot) &&
            (change->doubt || change->kind != INDEX_MISSING_ENTRY))
            continue;
        if (standing == STANDING_NONE ||
            (standing != STANDING_OWN && change->kind == INDEX_MISSING_ENTRY)) {
            bool is_known = map_get(&outranked, record->place);
            bool *answer = MAP_ENTRY(&outranked, record->place, bool);
            *answer = is_known ? *answer : is_outranked(relinker, standing, record);
            if (*answer)
                continue;
        }
        if (standing == STANDING_NONE && !change->doubt)
            change->doubt = "the page may not be meant to follow the records";
        PUSH(relinker->arena, &kept, *change);
    }
    return kept;
}

static bool is_doubtful_addition(const IndexChange *change) {
    return change->may_not_belong && change->doubt && !change->obstacle;
}

/* That a page lacks many records, which it may not be meant to have, is one fault. */
static IndexChangeList join_additions(Arena *arena, IndexChangeList all) {
    enum { MOST_TOLD_APART = 5 };
    size_t count = 0;
    EACH (const IndexChange, change, all)
        count += is_doubtful_addition(change);
    if (count <= MOST_TOLD_APART)
        return all;
    IndexChangeList joined = {0};
    IndexChange *first = NULL;
    EACH (IndexChange, change, all) {
        if (!is_doubtful_addition(change)) {
            PUSH(arena, &joined, *change);
        } else if (!first) {
            first = change;
        } else {
            PUSH(arena, &first->others, change->record);
            PUSH(arena, &first->splices, change->splices.items[0]);
        }
    }
    PUSH(arena, &joined, *first);
    return joined;
}

IndexChangeList index_changes(Relinker *relinker, const Record *page, const Record *changed,
                              Date created) {
    IndexChangeList changes = {0};
    Index sides[SIDE_COUNT];
    IndexChange merge = page->lists ? index_merge(relinker, page, sides) : (IndexChange){0};
    if (merge.kind == INDEX_CONFLICT) {
        if (indexes_among(&sides[SIDE_OURS], NULL).count ||
            indexes_among(&sides[SIDE_THEIRS], NULL).count)
            PUSH(relinker->arena, &changes, merge);
        return changes;
    }
    bool is_new = date_is_real(created);
    IndexList indexes = indexes_in(relinker, page, is_new ? changed : NULL);
    EACH (Index, index, indexes) {
        index->created = created;
        compare_index(index, changed, is_new, &changes);
    }
    if (changed)
        return changes;
    if (!index_is_a_sites_menu(page))
        changes = weigh_standing(relinker, page, changes);
    return join_additions(relinker->arena, changes);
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
    Relinker relinker = {snapshot, &scratch, &scratch};
    for (FileId file = snapshot->count; file < snapshot->file_count; file++) {
        IndexList indexes = indexes_in(&relinker, snapshot->records[file], NULL);
        EACH (const Index, index, indexes)
            add_quotes(arena, index, quotes);
    }
    arena_free(&scratch);
    return quotes;
}
