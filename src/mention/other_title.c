/* Whether an ID comes with a title that is not its record's, as in another series or in a citation
 * that has gone stale. */
#include "base/path.h"
#include "base/poll.h"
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

/* Of those words of `title`, the ones that are in either text. */
static Share words_among(Pattern *word, Str title, Str one, Str other) {
    Share found = {0};
    for (Match match; pattern_next(word, &title, &match);)
        share_cast(&found, word_is_in(one, match.group[0]) || word_is_in(other, match.group[0]));
    return found;
}

/* People shorten and reword a title, so it is another only if most of its longer words and acronyms
 * are foreign to the record's title and name, and it does not hold most of the name either. */
static bool has_another_title(const Numeral *numeral, const Named *named) {
    static Pattern telling = {.source = "\\p{L}{4,}|\\p{Lu}{2,}"};
    static Pattern any = {.source = "\\p{L}+"};
    const Identity *identity = &named->identity;
    if (identity->role != ROLE_RECORD)
        return false;
    Str own = numeral->file->names->records[identity->index]->title.words;
    Str cited = title_after(numeral);
    Share known = words_among(&telling, cited, own, identity->title);
    return is_majority(share_against(known)) && known.yes < FEWEST_FOR_A_HABIT &&
           !is_majority(words_among(&any, identity->title, cited, (Str){0}));
}

/* A log in one file heads each of its own decisions with an ID. Returns, of the headings that open
 * with a record's, those with another title. */
static Share find_own_entries(TextFile *file) {
    Share own = {0};
    file->own_entries.arena = file->arena;
    for (size_t line = 0; line < file->body->lines.count; line++) {
        if (!markdown_is_heading(file->body, line))
            continue;
        Span heading = span_of(file->text, markdown_content(file->body, line));
        size_t at = heading.start;
        Numeral first;
        if (!numeral_next(file, &at, heading.end, &first))
            continue;
        EACH (Named *const, named, first.named) {
            if (!(*named)->is_record ||
                id_prefix_start(file, first.span.start, &(*named)->identity) != heading.start)
                continue;
            bool is_own = has_another_title(&first, *named);
            share_cast(&own, is_own);
            if (is_own)
                map_add(&file->own_entries, (*named)->path);
        }
    }
    return own;
}

void text_add_rivals(TextFile *file, Map *rivals) {
    if (!file->body || file->is_foreign || !is_habit(find_own_entries(file)))
        return;
    Str reason =
        CONCAT(rivals->arena, workspace_show(file->names->workspace, file->arena, file->path),
               STR(" gives that number to another decision"));
    EACH (Named *const, named, file->names->all)
        if (map_get(&file->own_entries, (*named)->path))
            *map_slot(rivals, (*named)->path) = arena_copy(rivals->arena, &reason, sizeof reason);
}

/* Among the records, or with its title, an ID is the record's all the same. */
static const char *why_a_rivals(const Numeral *numeral, const Named *named) {
    const TextFile *file = numeral->file;
    const Str *reason = file->rivals ? map_get(file->rivals, named->path) : NULL;
    if (!reason || path_within(file->path, named->identity.place) ||
        (title_after(numeral).len && !has_another_title(numeral, named)))
        return NULL;
    return str_c(file->arena, *reason);
}

const char *why_titled_otherwise(const Numeral *numeral, const Named *named) {
    TextFile *file = numeral->file;
    if (file->self == named)
        return NULL;
    if (!file->body)
        return why_a_rivals(numeral, named);
    if (has_another_title(numeral, named))
        return "it comes with another title";
    if (!file->own_entries.arena)
        find_own_entries(file);
    return map_get(&file->own_entries, named->path) ? "a heading here gives it another title"
                                                    : why_a_rivals(numeral, named);
}
