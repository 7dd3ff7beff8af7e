/* Whether a record's title may be copied into an index or a link. */
#include "snapshot/snapshot.h"

#include "base/poll.h"
#include "base/utf8.h"
#include "words/decoration.h"
#include "words/lexicon.h"

/* People copy a recent record, so only so many on each side are compared. */
enum { RECORDS_COMPARED = 16 };

bool is_word_for_title(Str text) {
    return text.len && LISTED_LENGTH(text, ANY_LANGUAGE, titles) == text.len;
}

Str title_lead(Str title) {
    static Pattern lead = {.source = "^.{1,40}?(?:[:\\]]\\h+|\\x{FF1A}|\\h[" TITLE_JOINTS "]\\h+)"};
    Match match;
    return pattern_find(&lead, title, &match) ? match.group[0] : (Str){0};
}

/* `{short title}`, `<Title>`, `TBD`. "List of browsers" would be one only as a field's value. */
static bool is_unfilled(Str title) {
    bool is_one_piece = str_count_words(title) == 1 || is_one_of(str_at(title, 0), "<{");
    return without_brackets(title).len < title.len || (is_one_piece && is_placeholder(title)) ||
           is_word_for_title(title) || title_is_only_template(title);
}

/* The whole line was pasted, in the heading or under the key. */
static bool has_anothers_number_and_words(const Snapshot *snapshot, const Record *record) {
    const Identity *identity = record->identity;
    const Str titles[] = {title_in_key(record), record->title.heading};
    EACH_IN (const Str, title, titles) {
        Str number = numbering_in_title(*title, identity);
        if (number.len == 0 || numbering_is_placeholder(number) ||
            numbering_agrees(number, identity))
            continue;
        Lookup owner = catalog_find_number(snapshot->catalog, identity, (Number){.digits = number});
        if (owner.count == 0 || owner.best[0]->role != ROLE_RECORD)
            continue;
        const Title *theirs = &snapshot->records[owner.best[0]->index]->title;
        Str words = title_without_numbering(*title, identity);
        if (phrase_equal(words, theirs->words) || str_equal(*title, theirs->heading))
            return true;
    }
    return false;
}

const Record *title_owner(const Snapshot *snapshot, const Record *record) {
    Str title = record->title.words;
    size_t own = record_index(record);
    for (size_t at = own > RECORDS_COMPARED ? own - RECORDS_COMPARED : 0;
         at < snapshot->count && at <= own + RECORDS_COMPARED; at++) {
        const Record *other = snapshot->records[at];
        if (at != own && other->identity->collection == record->identity->collection &&
            phrase_equal(other->title.words, title) &&
            is_majority(name_words_in(other->identity, title)))
            return other;
    }
    return NULL;
}

/* `# ADR-0004: Short title of the decision`, whatever the template has for the number. */
static bool is_the_templates(const Snapshot *snapshot, const Record *record, Str title) {
    const Record *template = snapshot_template(snapshot, record->identity->place);
    Str words =
        template ? title_without_numbering(template->title.words, record->identity) : (Str){0};
    return phrase_equal(words, title) ||
           phrase_equal(str_from(words, title_lead(words).len), title);
}

static bool is_missing(const Record *record) {
    Str words = record->title.words;
    return words.len == 0 || numbering_is_whole_title(words, record->identity);
}

const char *title_fault(const Snapshot *snapshot, const Record *record) {
    Str words = record->title.words;
    if (is_missing(record))
        return NULL;
    if (record->title.is_cut)
        return "the record's title is cut short, because YAML reads ` #` as a comment";
    /* A successor may rightly have its predecessor's title, but then it is named after it too. */
    bool is_named_so = is_majority(name_words_in(record->identity, words));
    if (is_unfilled(words) || (!is_named_so && is_the_templates(snapshot, record, words)))
        return "the record's title is a placeholder";
    bool is_anothers = has_anothers_number_and_words(snapshot, record) ||
                       (!is_named_so && title_owner(snapshot, record));
    return is_anothers ? "the record has another record's title" : NULL;
}

bool title_can_be_copied(const Snapshot *snapshot, const Record *record) {
    return !is_missing(record) && !title_fault(snapshot, record);
}
