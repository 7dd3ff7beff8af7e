/* Emoji that stand for statuses. The page's legend says what one means, or else its other entries.
 */
#include "index/parts.h"

#include "status/status.h"
#include "words/decoration.h"

/* An emoji is the same with or without the sign that asks for colour. */
static Str bare(Str mark) {
    return str_slice(mark, 0, str_find(mark, STR("\xEF\xB8\x8F")));
}

/* "Done" may tell how far the work has come, which no record says. */
static void explain(Legend *legend, Str mark, StatusText words) {
    Status status = words.completed ? STATUS_NONE : words.value;
    Status *meaning = MAP_ENTRY(&legend->meanings, bare(mark), Status);
    if (*meaning && (*meaning != STATUS_OWN || !status)) /* It may adorn other words first. */
        return;
    *meaning = status ? status : STATUS_OWN;
    if (!legend->marks[status].len)
        legend->marks[status] = mark;
}

/* `✅ Accepted` or `Accepted: ✅`, any number of times. */
static void read_legend_line(Legend *legend, Str line, const Settings *settings) {
#define JOINT "(?:[\\h*_`|:=(]|(?&dash))*+"
    static Pattern before = {.source = "^" JOINT "(\\pL[\\pL ]*)"};
    static Pattern after = {.source = "(\\pL++)" JOINT "$"};
    static Pattern emoji = {.source = EMOJI_PATTERN};
    for (Match mark, words; pattern_find(&emoji, line, &mark);) {
        Span span = span_of(line, mark.group[0]);
        StatusText status = pattern_find(&after, str_slice(line, 0, span.start), &words)
                                ? status_read(words.group[1], settings)
                                : (StatusText){0};
        line = str_from(line, span.end);
        if (status.value) {
            explain(legend, mark.group[0], status);
        } else if (pattern_find(&before, line, &words)) {
            explain(legend, mark.group[0],
                    status_read_first_word(str_trim(words.group[1]), settings));
            line = str_from(line, words.group[0].len);
        }
    }
}

Legend legend_read(Arena *arena, const Markdown *body, const Settings *settings) {
    Legend legend = {{arena}};
    for (size_t at = 0; at < body->lines.count; at++) {
        Str line = markdown_content(body, at);
        if (!str_has_any(line, "0123456789[")) /* An entry has one of those. */
            read_legend_line(&legend, line, settings);
    }
    return legend;
}

static Status in_legend(const Index *index, Str mark) {
    const Status *meaning = map_get(&index->read->legend.meanings, bare(mark));
    return meaning ? *meaning : STATUS_NONE;
}

static Str mark_in(const Index *index, const IndexEntry *entry, size_t column) {
    if (column < entry->cells.count && str_is_slice_of(entry->mark, entry->cells.items[column]))
        return entry->mark;
    Stencil stencil = index_cut_cell(index, entry, column);
    const Piece *piece = stencil_find(&stencil, PIECE_MARK);
    return piece ? piece->text : (Str){0};
}

/* Its emoji goes with its own words, which are out of date. */
static bool is_stale(const IndexEntry *entry) {
    return status_is_standard(entry->stated) && entry->stated != record_status(entry->record);
}

Str index_status_mark(const Index *index, const IndexBlock *block, size_t column,
                      const Record *record, const Record *except) {
    Status own = record_status(record);
    Poll marks = {.arena = index->place.arena};
    for (size_t i = 1;
         i <= block->entries.count && i <= ENTRIES_SEARCHED && marks.voters < NEIGHBOURS; i++) {
        const IndexEntry *entry = &block->entries.items[block->entries.count - i];
        if (entry->record == except || record_status(entry->record) != own || is_stale(entry))
            continue;
        Str mark = mark_in(index, entry, column);
        if (mark.len)
            poll_cast(&marks, mark, NULL);
        else
            poll_abstain(&marks);
    }
    Str usual = poll_majority(&marks).text;
    bool is_right = usual.len && (!in_legend(index, usual) || in_legend(index, usual) == own);
    return is_right || !status_is_standard(own) ? usual : index->read->legend.marks[own];
}

/* One that the record has in its title says nothing of a status. */
static bool has_mark(const IndexEntry *entry) {
    return entry->mark.len && !str_contains(entry->record->title.heading, entry->mark);
}

const Poll *index_poll_marks(const Index *index) {
    Poll *polls = NEW_ARRAY(index->place.arena, Poll, STATUS_COUNT);
    EACH (const IndexBlock *const, block, index->blocks)
        EACH (const IndexEntry, entry, (*block)->entries) {
            Poll *poll = &polls[is_stale(entry) ? entry->stated : record_status(entry->record)];
            poll->arena = index->place.arena;
            if (has_mark(entry))
                poll_cast(poll, bare(entry->mark), NULL);
            else
                poll_abstain(poll);
        }
    return polls;
}

/* With no legend, it is a slip if the other entries of its status agree on another, and it is no
 * habit itself. `listed` gets the status whose entries have it. */
static bool departs_from_habit(const Poll *polls, Str mark, Status own, Status *listed) {
    Str usual = poll_habit(&polls[own]).text;
    for (Status status = 0; status < STATUS_COUNT; status++)
        if (status_is_standard(status) && str_equal(poll_majority(&polls[status]).text, mark))
            *listed = status;
    return usual.len && !str_equal(usual, mark) &&
           poll_share(&polls[own], mark).yes < FEWEST_FOR_A_HABIT;
}

bool index_compare_mark(const Index *index, const Poll *polls, Listing listing, bool is_changed,
                        IndexChange *change) {
    const IndexEntry *entry = listing.entry;
    if (!has_mark(entry))
        return false;
    Status own = record_status(entry->record);
    Status listed = in_legend(index, entry->mark);
    bool differs = listed ? listed != own && status_is_standard(listed)
                          : departs_from_habit(polls, bare(entry->mark), own, &listed);
    bool words_suffice = entry->stated == own && !listed; /* The emoji means nothing else. */
    if (!is_changed && (!differs || words_suffice || !status_is_standard(own)))
        return false;
    size_t column = 0;
    while (!str_is_slice_of(entry->mark, entry->cells.items[column]))
        column++;
    Str mark = index_status_mark(index, listing.block, column, entry->record, entry->record);
    *change = (IndexChange){INDEX_OTHER_MARK, entry->record,
                            span_of(index->read->text, entry->mark), listed, mark};
    PUSH(index->place.arena, &change->splices, (Splice){change->span, mark});
    if (!mark.len)
        change->obstacle = "the index has no example of that status's emoji";
    if (!is_changed && !index_is_behind(listed, entry->record))
        change->doubt = INDEX_MAY_BE_RIGHT;
    return !str_equal(bare(mark), bare(entry->mark));
}
