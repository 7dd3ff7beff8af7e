/* Whether an ID comes with a title that is not its record's, as in another series or in a citation
 * that has gone stale. */
#include "mention/numeral.h"
#include "words/lexicon.h"

/* Of `ADR-3: Stack low - why`, `Stack low`. A sentence is a remark, and gives nothing. */
static Str title_after(const Numeral *numeral) {
    static Pattern titled = {.source = "^[*_`]*(?::|\\h+[-\\x{2013}\\x{2014}])[*_]*\\h+[*_\"]*"
                                       "(\\p{Lu}.*?)(?:\\h[-\\x{2013}\\x{2014}]\\h|[(|*\\]\"]|$)"};
    Match match;
    Str title = pattern_find(&titled, numeral->after, &match) ? str_trim(match.group[1]) : (Str){0};
    return str_last(title) == '.' ? (Str){0} : title;
}

/* People shorten and reword a title, so it is another only if the record's title and name have
 * neither two of its longer words and acronyms, nor half of them. */
static bool has_another_title(const Numeral *numeral, const Named *named) {
    static Pattern telling = {.source = "\\p{L}{4,}|\\p{Lu}{2,}"};
    const Identity *identity = &named->identity;
    if (identity->role != ROLE_RECORD)
        return false;
    Str own = numeral->file->names->records[identity->index]->title.words;
    Str rest = title_after(numeral);
    size_t words = 0;
    size_t shared = 0;
    for (Match match; pattern_find(&telling, rest, &match);
         rest = str_from(rest, span_of(rest, match.group[0]).end)) {
        words++;
        shared += word_is_in(own, match.group[0]) || word_is_in(identity->title, match.group[0]);
    }
    return shared < 2 && 2 * shared < words;
}

/* A log in one file heads each of its own decisions with an ID. */
static void find_own_entries(TextFile *file) {
    file->own_entries.arena = file->arena;
    for (size_t line = 0; line < file->body->lines.count; line++) {
        if (!markdown_is_heading(file->body, line))
            continue;
        Span heading = span_of(file->text, markdown_content(file->body, line));
        size_t at = heading.start;
        Numeral first;
        if (!numeral_next(file, &at, heading.end, &first))
            continue;
        EACH (Named *const, named, first.named)
            if (id_prefix_start(file, first.span.start, &(*named)->identity) == heading.start &&
                has_another_title(&first, *named))
                map_add(&file->own_entries, (*named)->path);
    }
}

const char *why_titled_otherwise(const Numeral *numeral, const Named *named) {
    TextFile *file = numeral->file;
    if (!file->body || file->self == named)
        return NULL;
    if (has_another_title(numeral, named))
        return "it comes with another title";
    if (!file->own_entries.arena)
        find_own_entries(file);
    return map_get(&file->own_entries, named->path) ? "a heading here gives it another title"
                                                    : NULL;
}
