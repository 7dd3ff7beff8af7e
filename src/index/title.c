/* The titles in an index: where its entries have them, and which are not their records'. */
#include "index/parts.h"

#include "base/buf.h"
#include "base/utf8.h"
#include "words/decoration.h"
#include "words/lexicon.h"

/* Its own link, or one that the cell opens with. */
static bool read_link(const Index *index, const IndexEntry *entry, Str cell, Link *link) {
    Str text = str_is_slice_of(entry->link, cell) ? entry->link : without_leading_decoration(cell);
    return !index->read->is_menu && link_read(text, index->read->definitions, link) &&
           link->kind != LINK_BRACKETS;
}

/* Less the emoji, the number and the punctuation before the words, and the like after them. */
static Str without_frame(Str words, const Identity *identity) {
    static Pattern joint = {.source =
                                "^(?:[\\h*_]|[" TITLE_JOINTS "](?![\\w])|" EMOJI_PATTERN ")*"};
    static Pattern end = {.source = "(?:[\\h(," TITLE_JOINTS "]|" EMOJI_PATTERN ")*+$"};
    Match match;
    Number number;
    pattern_find(&joint, words, &match);
    words = str_from(words, match.group[0].len);
    size_t id = number_read(words, &number);
    if (id && (numbering_agrees(number.digits, identity) || number_is_evident(number))) {
        words = str_from(words, id + (str_at(words, id) == '-'));
        pattern_find(&joint, words, &match);
        words = str_from(words, match.group[0].len);
    }
    for (size_t length = SIZE_MAX; length != words.len;) {
        length = words.len;
        if (pattern_find(&end, words, &match))
            words.len -= match.group[0].len;
        Str closed = str_trim_end(words, "*_");
        words = str_has_any(closed, "*") ? words : closed;
    }
    return words;
}

Str index_title_words(const Index *index, const IndexEntry *entry, TitlePlace place) {
    if (entry->is_misshapen || place.column >= entry->cells.count)
        return (Str){0};
    Str words = entry->cells.items[place.column];
    Link link;
    if (read_link(index, entry, words, &link))
        words = place.in_link ? link.text : str_from(words, span_of(words, link.source).end);
    else if (place.in_link)
        return (Str){0};
    if (entry->status.len && str_is_slice_of(entry->status, words))
        words.len = span_of(words, entry->status).start;
    return without_frame(words, entry->identity);
}

/* Its letters and digits, in small letters. */
static Str spoken(Arena *arena, Str text) {
    Buf letters = {.arena = arena};
    text = text_recase(arena, markdown_plain_text(arena, text), RECASE_LOWER);
    for (size_t start = 0, at = 0; at < text.len; start = at)
        if (letter_take(text, &at))
            buf_add(&letters, str_slice(text, start, at));
    return buf_str(&letters);
}

bool index_words_fit_record(const IndexEntry *entry, Str words) {
    return is_majority(name_words_in(entry->identity, words)) ||
           word_is_in(words, entry->record->title.words);
}

static bool is_the_title(Arena *arena, Str words, const Record *record) {
    Str title = record->title.words;
    Str said = spoken(arena, words);
    return said.len &&
           (str_equal(said, spoken(arena, title)) ||
            str_equal(said, spoken(arena, without_frame(title, record->identity))) ||
            str_equal(said, spoken(arena, str_from(title, title_lead(title).len))) ||
            str_equal(said, spoken(arena, without_frame(record->title.heading, record->identity))));
}

TitlePlace index_title_place(const Index *index) {
    const IndexBlock *first = index->blocks.items[0];
    size_t searched = 0;
    EACH (const IndexBlock *const, block, index->blocks)
        searched += (*block)->entries.count;
    searched = searched < ENTRIES_SEARCHED ? searched : ENTRIES_SEARCHED;
    for (size_t i = 0; i < 2 * first->entries.items->cells.count; i++) {
        TitlePlace place = {NULL, i / 2, i % 2};
        Share titled = {0};
        EACH (const IndexBlock *const, block, index->blocks)
            EACH (const IndexEntry, entry, (*block)->entries) {
                if (titled.all == searched ||
                    is_majority((Share){share_against(titled).yes, searched}))
                    break;
                bool has_it = is_the_title(index->place.arena,
                                           index_title_words(index, entry, place), entry->record);
                share_cast(&titled, has_it);
                place.example = has_it ? entry : place.example;
            }
        if (is_habit(titled))
            return place;
    }
    return (TitlePlace){0};
}

Str index_title_write(const Index *index, TitlePlace place, OwnParts parts) {
    Stencil stencil = index_cut_cell(index, place.example, place.column);
    const Piece *piece = stencil_find(&stencil, PIECE_TITLE);
    return stencil_title(&index->place, piece ? *piece : (Piece){PIECE_TITLE}, parts);
}

static bool repeats_title(const IndexEntry *entry) {
    return str_contains(entry->text, entry->record->title.words);
}

/* A quick look, which spares most indexes the rest. */
static bool may_have_a_stray_title(const Index *index) {
    Share repeating = {0};
    EACH (const IndexBlock *const, block, index->blocks)
        EACH (const IndexEntry, entry, (*block)->entries)
            share_cast(&repeating, repeats_title(entry));
    return repeating.yes && repeating.yes < repeating.all;
}

/* Without its subtitle or its remark. */
static Str first_clause(Str title) {
    static Pattern rest = {.source =
                               "[,;:.]\\h|\\h\\(|\\h(?&dash)+\\h|[\\x{FF08}\\x{FF0C}\\x{FF1A}]"};
    Match match;
    return pattern_find(&rest, title, &match)
               ? str_slice(title, 0, span_of(title, match.group[0]).start)
               : title;
}

/* One is the other cut short, as where the entry drops a subtitle or adds a remark. */
static bool differs_in_length(Arena *arena, Str words, const Record *record) {
    words = markdown_plain_text(arena, words);
    return word_length(words, record->title.words) || word_length(record->title.words, words);
}

/* Of its words, by their stems, those that the record's title lacks. People shorten a title and
 * change its small words, which are not counted. */
static Share foreign_words(Arena *arena, Str words, const Record *record) {
    static Pattern word = {.source = "\\p{Han}|(\\pL{4,5})\\pL*"};
    Str title = spoken(arena, record->title.words);
    Share foreign = {0};
    for (Match match; pattern_next(&word, &words, &match);)
        share_cast(&foreign,
                   !str_contains(title, spoken(arena, match.group[match.group[1].len > 0])));
    return foreign;
}

typedef struct {
    const IndexEntry *entry;
    Str words;
} Stray;

typedef VEC(Stray) Strays;

static Strays find_strays(const Index *index, TitlePlace place) {
    Arena *arena = index->place.arena;
    Strays strays = {0};
    EACH (const IndexBlock *const, block, index->blocks)
        EACH (const IndexEntry, entry, (*block)->entries) {
            Str words = entry->is_leaving || repeats_title(entry)
                            ? (Str){0}
                            : index_title_words(index, entry, place);
            if (words.len && !is_the_title(arena, words, entry->record) &&
                !differs_in_length(arena, words, entry->record) &&
                title_can_be_copied(index->place.snapshot, entry->record))
                PUSH(arena, &strays, (Stray){entry, words});
        }
    return strays;
}

/* Git shows that the record had these words for its title once. */
static bool was_the_title(const Index *index, Str words, const Record *record) {
    const Snapshot *snapshot = index->place.snapshot;
    StrList versions = snapshot_versions(snapshot, record->identity->path);
    bool was = false;
    for (size_t i = 0; !was && i < versions.count; i++) {
        Arena scratch = {0};
        RecordSource source = {record->identity, str_copy(&scratch, versions.items[i])};
        was = is_the_title(&scratch, words,
                           record_read(&scratch, source, record->settings, snapshot->catalog));
        arena_free(&scratch);
    }
    return was;
}

/* An entry may have its own words. They are at fault only if they are another record's title, or a
 * former one of its own. Git is slow, so it is asked only about words that differ clearly. */
void index_compare_titles(const Index *index, IndexChangeList *changes) {
    Arena *arena = index->place.arena;
    TitlePlace place = may_have_a_stray_title(index) ? index_title_place(index) : (TitlePlace){0};
    Strays strays = place.example ? find_strays(index, place) : (Strays){0};
    Map titles = {arena};
    for (size_t i = 0; strays.count && i < index->place.snapshot->count; i++)
        map_add(&titles, index->place.snapshot->records[i]->title.words);
    EACH (const Stray, stray, strays) {
        const Record *record = stray->entry->record;
        Share foreign = foreign_words(arena, first_clause(stray->words), record);
        bool differs = strays.count > 1 ? is_majority(foreign) : foreign.yes > 0;
        if (!map_get(&titles, stray->words) &&
            !(differs && was_the_title(index, stray->words, record)))
            continue;
        Str title = index_title_write(index, place, parts_of(record));
        Splice splice = index_reword(index, stray->entry, stray->words, title);
        IndexChange change = {INDEX_OTHER_TITLE, record, splice.span, .text = title,
                              .doubt = "the entry may have its own words on purpose"};
        PUSH(arena, &change.splices, splice);
        PUSH(arena, changes, change);
    }
}
