#include "analysis/index_insertion.h"

#include "analysis/index_row.h"
#include "base/lines.h"
#include "base/path.h"
#include "base/pattern.h"
#include "base/utf8.h"
#include "config/edit_ban.h"

/* Past so many missing records, the page is not searched for each. */
enum { RECORDS_SOUGHT = 64, ONE_IN = 5 };

static const char GROUPED[] = "the index is grouped";

typedef enum { UNORDERED, RISING, FALLING } Direction;

typedef struct {
    const IndexBlock *block;
    size_t at;
    Direction direction;
} Seat;

typedef VEC(Seat) SeatList;

typedef struct {
    Relinker *relinker;
    const Index *index;
    SeatList seats[STATUS_COUNT]; /* in the records' order: all, and those under each heading */
    bool *is_entry;               /* for each line */
    size_t counted_from;          /* the offset at which a numbered list last grew, */
    uint64_t counted;             /* and the marker that it got */
} Inserter;

static const IndexEntry *entry_at(Seat seat) {
    return &seat.block->entries.items[seat.at];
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

static int compare_seats(const void *a, const void *b) {
    return index_compare(entry_at(*(const Seat *)a)->record, entry_at(*(const Seat *)b)->record);
}

static void list_seats(Inserter *inserter) {
    Arena *arena = inserter->relinker->arena;
    inserter->is_entry = NEW_ARRAY(arena, bool, inserter->index->markdown->lines.count + 1);
    EACH (const IndexBlock *const, block, inserter->index->blocks) {
        Direction direction = direction_of(*block);
        for (size_t i = 0; i < (*block)->entries.count; i++) {
            PUSH(arena, &inserter->seats[STATUS_NONE], (Seat){*block, i, direction});
            if ((*block)->heading)
                PUSH(arena, &inserter->seats[(*block)->heading], (Seat){*block, i, direction});
            inserter->is_entry[(*block)->entries.items[i].line] = true;
        }
    }
    EACH_IN (SeatList, seats, inserter->seats)
        SORT(*seats, compare_seats);
}

/* The entry next to which the record belongs. */
static Seat find_seat(const Inserter *inserter, const Record *record, bool *goes_after) {
    SeatList seats = inserter->seats[record_status(record)];
    seats = seats.count ? seats : inserter->seats[STATUS_NONE];
    size_t low = 0;
    for (size_t high = seats.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (index_compare(entry_at(seats.items[middle])->record, record) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    bool follows = low == seats.count ||
                   (low && str_equal(entry_at(seats.items[low - 1])->record->identity->place,
                                     record->identity->place));
    Seat seat = seats.items[low - follows];
    *goes_after = seat.direction == UNORDERED || follows == (seat.direction == RISING);
    seat.at = seat.direction == UNORDERED ? seat.block->entries.count - 1 : seat.at;
    return seat;
}

/* The indentation and the bullet. */
static Str lead_of(const Inserter *inserter, const IndexEntry *entry) {
    Str line = markdown_source(inserter->index->markdown, entry->line);
    return str_slice(line, 0,
                     span_of(line, markdown_content(inserter->index->markdown, entry->line)).start);
}

static Str lead_for(Inserter *inserter, Seat seat, const Insertion *insertion, bool goes_after) {
    const IndexEntry *entry = entry_at(seat);
    Str lead = lead_of(inserter, entry);
    size_t first = str_until(lead, "0123456789");
    const IndexBlock *block = seat.block;
    if (first == lead.len ||
        (block->entries.count > 1 && str_equal(lead_of(inserter, block->entries.items),
                                               lead_of(inserter, &LAST(block->entries)))))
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

static bool is_loose(const Inserter *inserter, const IndexBlock *block) {
    return !block->columns.count && block->entries.count > 1 &&
           !markdown_is_adjacent(inserter->index->markdown, block->entries.items[1].line) &&
           !markdown_is_adjacent(inserter->index->markdown, LAST(block->entries).line);
}

static bool is_planned_before(const Inserter *inserter, size_t line, const Record *record) {
    const Markdown *markdown = inserter->index->markdown;
    if (line >= markdown->lines.count || inserter->is_entry[line] ||
        !markdown_is_adjacent(markdown, line))
        return false;
    Link link;
    Str text = markdown_content(markdown, line);
    for (size_t at = 0; at < text.len; at++)
        if (text.data[at] == '[' && link_read(str_from(text, at), (LinkList){0}, &link) &&
            link.kind == LINK_INLINE) {
            FileName name = name_of_path(link_file_part(link.target));
            return name.kind == NAME_NUMBERED && record->identity->digits.len &&
                   str_to_number(name.number.digits) < record->identity->number;
        }
    return false;
}

/* Past the entry, and past those that follow it for earlier records that are not written yet. */
static size_t end_of_seat(const Inserter *inserter, Seat seat, const Record *record) {
    const Markdown *markdown = inserter->index->markdown;
    size_t end = entry_at(seat)->end;
    uint8_t depth = markdown_line(markdown, entry_at(seat)->line)->depth;
    while (seat.direction == RISING && is_planned_before(inserter, end, record) &&
           markdown_line(markdown, end)->depth == depth)
        for (end++; end < markdown->lines.count && depth &&
                    markdown_line(markdown, end)->depth >=
                        depth + markdown_line(markdown, end)->opens_item;)
            end++;
    return markdown_line(markdown, end - 1)->span.end;
}

static Insertion insert(Inserter *inserter, const Record *record) {
    Arena *arena = inserter->relinker->arena;
    const Markdown *markdown = inserter->index->markdown;
    bool goes_after = true;
    Seat seat = find_seat(inserter, record, &goes_after);
    const IndexEntry *entry = entry_at(seat);
    Draft draft = index_draft_row(inserter->relinker, inserter->index, seat.block, seat.at, record);
    Span neighbour = markdown_line(markdown, entry->line)->span;
    Insertion insertion = {record, neighbour,
                           goes_after ? end_of_seat(inserter, seat, record) : neighbour.start,
                           .doubt = draft.doubt};
    Str gap = lines_break_of(markdown->text);
    gap = is_loose(inserter, seat.block) ? CONCAT(arena, gap, gap) : gap;
    Str line = CONCAT(arena, lead_for(inserter, seat, &insertion, goes_after), draft.text);
    insertion.text = goes_after ? CONCAT(arena, gap, line) : CONCAT(arena, line, gap);
    if (seat.direction == UNORDERED && !insertion.doubt)
        insertion.doubt = "the index is in no order that adrfix knows";
    return insertion;
}

/* In a comment or a sentence: its author knows of it. */
static bool is_mentioned_elsewhere(const Inserter *inserter, const Record *record) {
    const Markdown *markdown = inserter->index->markdown;
    Str stem = record->identity->stem;
    for (size_t at = 0, found; (found = str_find(str_from(markdown->text, at), stem)) != NOT_FOUND;
         at += stem.len) {
        at += found;
        if (!is_alnum(str_at(markdown->text, at - 1)) &&
            !is_alnum(str_at(markdown->text, at + stem.len)) &&
            !inserter->is_entry[markdown_line_at(markdown, at)])
            return true;
    }
    return false;
}

static bool may_stand_for(const Inserter *inserter, size_t line, const Record *record) {
    Str text = markdown_content(inserter->index->markdown, line);
    Str title = snapshot_decision(inserter->relinker->snapshot, record)->title;
    Str opening = str_from(text, str_skip_set(text, 0, "|*_`[# "));
    if (is_digit(str_at(opening, 0)) && record->identity->digits.len &&
        str_to_number(opening) == record->identity->number)
        return true;
    for (size_t at = 0; title.len && at < text.len; at++)
        if (!is_alnum(str_at(text, at - 1)) && str_starts_fold(str_from(text, at), title) &&
            !is_alnum(str_at(text, at + title.len)))
            return true;
    return false;
}

/* A row that was written before its record has no link, or a wrong one. */
static bool has_unlinked_row(const Inserter *inserter, const Record *record) {
    const Markdown *markdown = inserter->index->markdown;
    for (size_t line = 0; line < markdown->lines.count; line++)
        if (!inserter->is_entry[line] && markdown_line(markdown, line)->kind != LINE_CODE &&
            (markdown_line(markdown, line)->opens_item ||
             str_has_any(markdown_source(markdown, line), "|")) &&
            may_stand_for(inserter, line, record))
            return true;
    return false;
}

/* A link to it would be dead in every other clone. */
static bool is_ignored(const Inserter *inserter, const Record *record) {
    Workspace *workspace = inserter->relinker->snapshot->backdrop->workspace;
    StrList tree = workspace_tree(workspace);
    return !str_list_has(tree, record->identity->path) &&
           workspace_has(workspace, record->identity->path) &&
           str_list_has(tree, inserter->index->page->identity->path);
}

static const char *doubt_of_one(const Inserter *inserter, const Insertion *insertion) {
    Str text = insertion->text;
    if (str_skip(text, 0, is_ascii) < text.len &&
        utf8_is_valid(text) != utf8_is_valid(inserter->index->markdown->text))
        return "the record and the page have different encodings";
    if (inserter->index->missing.count > RECORDS_SOUGHT)
        return NULL;
    if (record_is_template(inserter->relinker->arena, insertion->record))
        return "it may be a template";
    if (is_mentioned_elsewhere(inserter, insertion->record))
        return "the page mentions it elsewhere";
    if (has_unlinked_row(inserter, insertion->record))
        return "an entry that does not link to it may stand for it";
    return is_ignored(inserter, insertion->record) ? "git ignores the record" : NULL;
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

/* Older records that are left out one after another, or all that are retired, look meant. */
static const char *doubt_of_all(const Inserter *inserter, bool *lists_retired) {
    const Index *index = inserter->index;
    SeatList seats = inserter->seats[STATUS_NONE];
    size_t gaps = 0;
    EACH (const Record *const, record, index->missing)
        gaps += index_compare(*record, entry_at(LAST(seats))->record) < 0;
    EACH (const Seat, seat, seats)
        *lists_retired |= status_is_retired(record_status(entry_at(*seat)->record)) ||
                          entry_at(*seat)->status.len;
    if (edit_ban_in(index->markdown->text, true))
        return "the page says that it is not to be edited";
    if (index->blocks.count > 1 || index->blocks.items[0]->heading)
        return GROUPED;
    return (gaps > 1 && gaps * (ONE_IN - 1) > index->listed) ||
                   lies_aside(inserter->relinker->snapshot, index)
               ? "the page may list only a selection"
               : NULL;
}

/* A heading for its status, or a list of nothing but its folder's or its prefix's records. */
static bool has_its_group(const Inserter *inserter, const Record *record) {
    if (inserter->index->blocks.count < 2)
        return false;
    if (record_status(record) && inserter->seats[record_status(record)].count)
        return true;
    if (inserter->index->missing.count > RECORDS_SOUGHT)
        return false;
    bool goes_after = true;
    const IndexBlock *block = find_seat(inserter, record, &goes_after).block;
    EACH (const Seat, seat, inserter->seats[STATUS_NONE]) {
        const Identity *listed = entry_at(*seat)->record->identity;
        bool is_akin = str_equal(listed->place, record->identity->place) &&
                       str_equal(listed->prefix, record->identity->prefix);
        if (is_akin != (seat->block == block))
            return false;
    }
    return !block->heading;
}

InsertionList index_insertions(Relinker *relinker, const Index *index) {
    InsertionList insertions = {0};
    if (index->missing.count == 0 ||
        (lies_aside(relinker->snapshot, index) &&
         has_own_index(relinker, collection_of(relinker->snapshot, index))))
        return insertions;
    Inserter inserter = {relinker, index};
    list_seats(&inserter);
    bool lists_retired = false;
    const char *doubt = doubt_of_all(&inserter, &lists_retired);
    bool falls = inserter.seats[STATUS_NONE].items[0].direction == FALLING;
    for (size_t i = 0; i < index->missing.count; i++) {
        const Record *record = index->missing.items[falls ? index->missing.count - 1 - i : i];
        if (!record_status(record) && record_is_template(relinker->arena, record))
            continue;
        Insertion insertion = insert(&inserter, record);
        insertion.may_not_belong = doubt && !(doubt == GROUPED && has_its_group(&inserter, record));
        const char *own_doubt = doubt ? NULL : doubt_of_one(&inserter, &insertion);
        if (doubt)
            insertion.doubt = doubt;
        else if (!lists_retired && status_is_retired(record_status(record)))
            insertion.doubt = "the index lists no retired record";
        else if (own_doubt)
            insertion.doubt = own_doubt;
        PUSH(relinker->arena, &insertions, insertion);
    }
    return insertions;
}
