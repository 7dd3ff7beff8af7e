/* The part of index_row.h that words a status. */
#include "index/row.h"

#include "base/buf.h"
#include "base/utf8.h"
#include "words/decoration.h"
#include "words/lexicon.h"

enum { ENTRIES_SEARCHED = 512, MARKS_COMPARED = 8 };

static const Record *sole_successor(const Snapshot *snapshot, const Record *record) {
    const Record *successor = NULL;
    EACH (Edge *const, edge, graph_node(&snapshot->graph, record)->in) {
        if (!edge_is_whole_supersession(*edge))
            continue;
        if (successor)
            return NULL;
        successor = (*edge)->from;
    }
    return successor;
}

/* `Superseded by [0003](0003-c.md)`, for another pair. Unset if it says more than that. */
static Str name_successor_alike(const TextPlace *place, const IndexEntry *example, Str references,
                                const Record *record) {
    const Record *theirs = sole_successor(place->snapshot, example->record);
    const Record *ours = sole_successor(place->snapshot, record);
    if (!theirs || !ours || !str_is_slice_of(references, example->status))
        return (Str){0};
    Str rest = str_from(example->status, span_of(example->status, references).start);
    Link link = {0};
    link_read(str_from(rest, str_until(rest, "[")), place->definitions, &link);
    Stencil stencil = stencil_cut(place, rest, theirs, link.source, (Str){0});
    Str text = stencil_fill(place, &stencil, parts_of(ours));
    return text.len ? CONCAT(place->arena,
                             str_slice(example->status, 0, example->status.len - rest.len), text)
                    : (Str){0};
}

/* From the latest entry that has the same status and says nothing else. */
static Str copy_from_entry(const TextPlace *place, const Index *index, const Record *record,
                           const StatusText *own) {
    Str synonym = {0};
    for (size_t i = 0; i < index->examples[own->value].count && i < ENTRIES_SEARCHED; i++) {
        const IndexEntry *entry = index->examples[own->value].items[i];
        StatusText read = status_read(entry->status, place->snapshot->settings);
        Str text =
            read.relation ? name_successor_alike(place, entry, read.rest, record) : entry->status;
        if (read.has_tail || !str_is_set(text))
            continue;
        /* "Implemented" says more than "Accepted", unless it is the index's word for that. */
        if (phrase_equal(read.word, own->word) ||
            phrase_equal(record_stated_status(entry->record)->text.word, own->word))
            return text;
        synonym = synonym.len || read.completed || own->completed || own->value == STATUS_OWN
                      ? synonym
                      : text;
    }
    return synonym;
}

static Str word_like(Arena *arena, const StatusText *own, StatusText model) {
    const Language *language = model.language ? model.language : own->language;
    if (own->value != STATUS_OWN && (!language || language == &ENGLISH) &&
        (own->language != language || own->misspelt || own->relation))
        return status_in_case_of(arena, own->value, model.word);
    if (own->value != STATUS_OWN && own->language != language)
        return (Str){0};
    bool is_plain = str_skip(own->word, 0, is_ascii) == own->word.len && model.word.len > 1 &&
                    is_letter(str_at(model.word, 0));
    if (!is_plain)
        return own->word;
    Str rest = str_map(arena, str_from(own->word, 1),
                       is_upper(str_at(model.word, 1)) ? to_upper : to_lower);
    return CONCAT(arena,
                  str_map(arena, str_slice(own->word, 0, 1),
                          is_upper(str_at(model.word, 0)) ? to_upper : to_lower),
                  rest);
}

Draft index_draft_status(const TextPlace *place, const Index *index, const Record *record,
                         Str model) {
    Arena *arena = place->arena;
    const StatedStatus *stated = record_stated_status(record);
    if (!stated || stated->text.fault)
        return (Draft){0};
    Str whole = stated_status_text(stated);
    bool links_hold = str_equal(record->identity->folder, index->page->identity->folder);
    if (index->quotes_remarks && (stated->text.has_tail || stated->text.relation) &&
        !str_has_any(whole, links_hold ? "|\n" : "|\n["))
        return (Draft){whole};
    Str copied = copy_from_entry(place, index, record, &stated->text);
    if (copied.len)
        return (Draft){copied};
    StatusText read = status_read(model, place->snapshot->settings);
    Str word = word_like(arena, &stated->text, read);
    if (word.len == 0 || !str_is_slice_of(read.word, model))
        return (Draft){stated->text.word, "the index has no example of that status"};
    Str before = str_slice(model, 0, span_of(model, read.word).start);
    Str marks = str_from(before, str_trim_end(before, "*_`").len);
    Str after = str_from(model, span_of(model, read.word).end);
    bool has_picture =
        marks.len < before.len || (!read.has_tail && !read.relation && after.len > marks.len);
    bool is_wrapped = marks.len && str_starts(after, marks);
    return (Draft){is_wrapped ? CONCAT(arena, marks, word, marks) : word,
                   has_picture ? "the index has no example of that status's emoji or badge" : NULL};
}

Str index_status_mark(const TextPlace *place, const Index *index, const IndexBlock *block,
                      size_t column, const Record *record, const Record *except) {
    Str marks[MARKS_COMPARED];
    size_t seen = 0;
    for (size_t i = 1; i <= block->entries.count && i <= ENTRIES_SEARCHED && seen < MARKS_COMPARED;
         i++) {
        const IndexEntry *entry = &block->entries.items[block->entries.count - i];
        if (entry->record == except || record_status(entry->record) != record_status(record))
            continue;
        Stencil stencil = index_cut_cell(place, index, block, entry, column);
        const Piece *piece = stencil_find(&stencil, PIECE_MARK);
        marks[seen++] = piece ? piece->text : (Str){0};
    }
    for (size_t i = 0; i < seen; i++) {
        size_t same = 0;
        for (size_t j = 0; j < seen; j++)
            same += str_equal(marks[i], marks[j]);
        if (2 * same > seen)
            return marks[i];
    }
    return (Str){0};
}
