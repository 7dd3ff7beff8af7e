#include "snapshot/title.h"

#include "base/path.h"
#include "base/utf8.h"
#include "record/numbering.h"
#include "repo/templates.h"
#include "words/decoration.h"
#include "words/lexicon.h"

/* People copy a recent record, so only so many on each side are compared. */
enum { RECORDS_COMPARED = 16 };
/* A name with this percentage of its words in a title is named after it. */
enum { FAIR_FIT = 50 };

bool is_word_for_title(Str text) {
    return text.len && LISTED_LENGTH(text, ANY_LANGUAGE, titles) == text.len;
}

/* `{short title}`, `<Title>`, `TBD`. "List of browsers" would be one only as a field's value. */
static bool is_unfilled(Str title) {
    bool is_one_piece = str_count_words(title) == 1 || is_one_of(str_at(title, 0), "<{");
    return without_brackets(title).len < title.len || (is_one_piece && is_placeholder(title)) ||
           is_word_for_title(title) || title_is_only_template(title);
}

/* The percentage of the words of the file's name that are in `title`. */
static size_t fit_of_name(const Record *record, Str title) {
    size_t words = 0;
    size_t found = 0;
    for (Str rest = record->identity->title; rest.len; words++) {
        size_t end = str_until(rest, "-_ ");
        found += word_is_in(title, str_slice(rest, 0, end));
        rest = str_from(rest, str_skip_set(rest, end, "-_ "));
    }
    return words ? 100 * found / words : 0;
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

/* A successor may rightly have its predecessor's title, but then it is named after it too. */
static bool fits_another_name(const Snapshot *snapshot, const Record *record, Str title) {
    size_t fit = fit_of_name(record, title);
    size_t own = record_index(record);
    for (size_t at = own > RECORDS_COMPARED ? own - RECORDS_COMPARED : 0;
         fit < FAIR_FIT && at < snapshot->count && at <= own + RECORDS_COMPARED; at++) {
        const Record *other = snapshot->records[at];
        if (other->identity->collection == record->identity->collection &&
            fit_of_name(other, title) > fit && phrase_equal(other->title.words, title))
            return true;
    }
    return false;
}

/* `# ADR-0004: Short title of the decision`, as the collection's own template has it. */
static bool is_the_templates(const Snapshot *snapshot, const Record *record, Str title) {
    static Pattern title_line = {.source = "(?m)^(?:# |title:)(?:[^:.\\n]*[:.] )?(.*)"};
    if (fit_of_name(record, title) >= FAIR_FIT)
        return false;
    const Workspace *workspace = snapshot->cache->workspace;
    Arena scratch = {0};
    Str path = template_for(&scratch, workspace, record->identity->place);
    Str text;
    Match match;
    bool is_same = path.len &&
                   file_read(&scratch, path_join(&scratch, workspace->root, path), FILE_MAX_BYTES,
                             &text, NULL) &&
                   pattern_find(&title_line, str_from(text, utf8_bom_length(text)), &match) &&
                   phrase_equal(str_trim_set(match.group[1], " \r\"'"), title);
    arena_free(&scratch);
    return is_same;
}

TitleFault title_fault(const Snapshot *snapshot, const Record *record) {
    const Title *title = &record->title;
    if (title->words.len == 0 || numbering_is_whole_title(title->words, record->identity))
        return TITLE_MISSING;
    if (title->is_cut)
        return TITLE_CUT;
    if (is_unfilled(title->words) || is_the_templates(snapshot, record, title->words))
        return TITLE_UNFILLED;
    return has_anothers_number_and_words(snapshot, record) ||
                   fits_another_name(snapshot, record, title->words)
               ? TITLE_ANOTHERS
               : TITLE_SOUND;
}

const char *title_fault_reason(TitleFault fault) {
    static const char *const REASONS[] = {
        [TITLE_MISSING] = "the record has no title",
        [TITLE_UNFILLED] = "the record's title is a placeholder",
        [TITLE_CUT] = "the record's title is cut short, because YAML reads ` #` as a comment",
        [TITLE_ANOTHERS] = "the record has another record's title"};
    return REASONS[fault];
}
