/* What an index needs, beyond its mentions, when a record gets another number or title. */
#include "index/parts.h"

#include "words/decoration.h"
#include "words/lexicon.h"

/* A row with a bare number means the record beside `near`. */
static const Record *page_of(const Snapshot *snapshot, const TextFile *file, Str text,
                             const Identity *near) {
    Identity *identity = arena_copy(file->arena, file->identity, sizeof *identity);
    identity->place = near->place;
    identity->collection = near->collection;
    RecordSource source = {identity, text, .root = snapshot->cache->workspace->root};
    return page_read(file->arena, source, snapshot->settings, snapshot->catalog);
}

static bool may_have_entries(const TextFile *file) {
    return !file->record && (file->body || page_is_menu(file->path));
}

static Index read_entries(const Snapshot *snapshot, const TextFile *file, const Identity *near) {
    const Record *page = page_of(snapshot, file, file->text, near);
    return index_of_page(&(Relinker){snapshot, file->arena, file->arena}, page,
                         index_page_read(file->arena, page, snapshot->catalog));
}

static IndexList indexes_in(const Snapshot *snapshot, const TextFile *file, const Identity *near) {
    Index all = may_have_entries(file) ? read_entries(snapshot, file, near) : (Index){0};
    return all.blocks.count ? indexes_among(&all, NULL) : (IndexList){0};
}

/* Adds what puts `number` into each use of the definition's label on its side. False if the label
 * is used outside the conflicts too, where it may mean either record. */
static bool relabel(const TextFile *file, const Conflicts *conflicts, const Link *definition,
                    const Identity *record, uint64_t number, SpliceList *splices) {
    Str label = definition->text;
    Side side = conflicts_side_at(conflicts, span_of(file->text, label).start);
    EACH (const Link, link, file->links) {
        Str own = link_label(link);
        if (!str_equal_fold(own, label))
            continue;
        Side own_side = conflicts_side_at(conflicts, span_of(file->text, own).start);
        if (own_side == SIDE_COUNT)
            return false;
        Str digits = str_from(own, str_until(own, "0123456789"));
        digits.len = str_skip(digits, 0, is_digit);
        if (own_side == side && digits.len && numbering_agrees(digits, record))
            PUSH(file->arena, splices,
                 (Splice){span_of(file->text, digits),
                          numbering_write(file->arena, number, digits, record->digits)});
    }
    return true;
}

/* Both sides may have defined `[ADR-4]`. Only the markers show which use goes with which, so the
 * label of the record that moves takes its new number while they are still there. */
static SpliceList part_labels(const TextFile *file, const Conflicts *conflicts,
                              const uint64_t *numbers) {
    Viewpoint from = {file->arena, &file->names->workspace->catalog, file->identity};
    SpliceList splices = {0};
    EACH (const Link, link, file->links) {
        Link use;
        bool is_contested = link->kind == LINK_DEFINITION &&
                            link_read(link->source, file->definitions, &use) && use.is_contested;
        const Identity *record = is_contested ? link_leads_to(&from, link) : NULL;
        if (record && record->role == ROLE_RECORD && numbers[record->index] != record->number &&
            !relabel(file, conflicts, link, record, numbers[record->index], &splices))
            return (SpliceList){0};
    }
    return splices_sort(file->arena, &splices) ? splices : (SpliceList){0};
}

IndexChange index_settle(const Snapshot *snapshot, const TextFile *file, const Identity *near,
                         const uint64_t *numbers) {
    Arena *arena = file->arena;
    Conflicts conflicts =
        may_have_entries(file) ? conflicts_in(arena, file->text, file->body) : (Conflicts){0};
    if (!conflicts.count)
        return (IndexChange){0};
    SpliceList labels = part_labels(file, &conflicts, numbers);
    Str text = splices_apply(arena, file->text, labels);
    Index sides[SIDE_COUNT];
    IndexChange change = index_merge(&(Relinker){snapshot, arena, arena},
                                     page_of(snapshot, file, text, near), sides);
    if (change.kind != INDEX_CONFLICT || !sides[SIDE_OURS].blocks.count)
        return (IndexChange){0};
    if (!change.obstacle)
        change.splices = splices_compose(arena, labels, change.splices,
                                         splices_apply(arena, text, change.splices));
    return change;
}

static bool has_the_title(Arena *arena, const IndexEntry *entry, size_t column) {
    return index_words_fit_record(entry, markdown_plain_text(arena, entry->cells.items[column]));
}

static bool is_headed_title(const IndexBlock *block, size_t column) {
    return column < block->columns.count &&
           is_word_for_title(without_decoration(block->columns.items[column]));
}

/* By its header, or by what the other entries have there. With no others, the title comes first. */
static bool is_for_titles(const Index *index, const IndexBlock *block, const IndexEntry *own,
                          size_t column) {
    Arena *arena = index->place.arena;
    if (is_headed_title(block, column))
        return true;
    Share titled = {0};
    EACH (const IndexEntry, entry, block->entries)
        if (entry->record != own->record && !entry->is_misshapen && titled.all < ENTRIES_SEARCHED)
            share_cast(&titled, has_the_title(arena, entry, column));
    if (titled.all)
        return is_majority(titled);
    for (size_t other = 0; other < own->cells.count; other++)
        if (is_headed_title(block, other) || (other < column && has_the_title(arena, own, other)))
            return false;
    return true;
}

SpanList index_title_cells(const Snapshot *snapshot, const TextFile *file, const Record *record) {
    Index all = file->body ? read_entries(snapshot, file, record->identity) : (Index){0};
    SpanList cells = {0};
    EACH (const IndexBlock *const, block, all.blocks)
        EACH (const IndexEntry, entry, (*block)->entries)
            for (size_t i = 0;
                 entry->record == record && !entry->is_misshapen && i < entry->cells.count; i++)
                if (is_for_titles(&all, *block, entry, i))
                    PUSH(file->arena, &cells, span_of(file->text, entry->cells.items[i]));
    return cells;
}

/* A remark after the old title is the entry's own, and stays. Words that run on from it may make no
 * sense after the new one. */
static void retitle(const Index *index, const IndexEntry *entry, TitlePlace place,
                    const Rewording *rewording, Following *following) {
    static Pattern more_words = {.source = "^ +[\\p{L}\\d]"};
    Str words = index_title_words(index, entry, place);
    if (!words.len)
        return;
    Str written =
        index_title_write(index, place, (OwnParts){entry->identity, .title = rewording->title});
    Span span = index_reword(index, entry, words, written).span;
    if (splices_touch(following->splices, span))
        return;
    size_t old = word_length(words, entry->record->title.words);
    if (old && pattern_find(&more_words, str_from(words, old), NULL))
        PUSH(index->place.arena, &following->leftovers,
             (Leftover){span, rewording->path, "the entry's own words run on from the old title"});
    else
        PUSH(index->place.arena, &following->splices,
             index_reword(index, entry, old ? str_slice(words, 0, old) : words, written));
}

void index_retitle(const Snapshot *snapshot, const TextFile *file, const Rewording *rewording,
                   Following *following) {
    IndexList indexes = indexes_in(snapshot, file, rewording->record->identity);
    EACH (const Index, index, indexes) {
        TitlePlace place = index_title_place(index);
        EACH (const IndexBlock *const, block, index->blocks)
            EACH (const IndexEntry, entry, (*block)->entries)
                if (entry->record == rewording->record && place.example && !entry->is_misshapen &&
                    entry->cells.count == place.example->cells.count &&
                    is_for_titles(index, *block, entry, place.column))
                    retitle(index, entry, place, rewording, following);
    }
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
    if (number != entry->identity->number && !splices_touch(following->splices, span))
        PUSH(file->arena, &following->splices,
             (Splice){span, numbering_write(file->arena, number, digits, entry->identity->digits)});
    size_t kept = 0;
    EACH (const Leftover, left, following->leftovers)
        if (!span_holds(left->span, span.start))
            following->leftovers.items[kept++] = *left;
    following->leftovers.count = kept;
}

SpliceList index_renumber(const Snapshot *snapshot, const TextFile *file, const Identity *near,
                          const uint64_t *numbers, Following *following) {
    IndexList indexes = indexes_in(snapshot, file, near);
    EACH (const Index, index, indexes)
        EACH (const IndexBlock *const, block, index->blocks)
            EACH (const IndexEntry, entry, (*block)->entries) {
                Str digits = unlinked_number(*block, entry);
                if (digits.len)
                    settle_number(file, entry, digits, numbers[entry->identity->index], following);
            }
    splices_sort(file->arena, &following->splices);
    SpliceList splices = following->splices;
    /* An entry that moved might change sides. */
    if (indexes.count && conflicts_in(file->arena, file->text, file->body).count)
        return splices;
    EACH (const Index, index, indexes)
        splices = order_after_renumbering(index, numbers, splices);
    return splices;
}
