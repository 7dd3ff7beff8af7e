/* Whether an ID comes with a title that is not its record's, as in another series or in a citation
 * that has gone stale. */
#include "mention/other_title.h"

#include "base/path.h"
#include "base/poll.h"
#include "markdown/table.h"
#include "mention/numeral.h"
#include "repo/folder.h"
#include "words/decoration.h"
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
static bool is_another_title(Str cited, const Record *record) {
    static Pattern telling = {.source = "\\p{L}{4,}|\\p{Lu}{2,}"};
    static Pattern any = {.source = "\\p{L}+"};
    const Identity *identity = record->identity;
    Share known = words_among(&telling, cited, record->title.words, identity->title);
    return is_majority(share_against(known)) && known.yes < FEWEST_FOR_A_HABIT &&
           !is_majority(words_among(&any, identity->title, cited, (Str){0}));
}

/* NULL if it is no record. */
static const Record *record_of(const TextFile *file, const Named *named) {
    return named->identity.role == ROLE_RECORD ? file->names->records[named->identity.index] : NULL;
}

static bool has_another_title(const Numeral *numeral, const Named *named) {
    const Record *record = record_of(numeral->file, named);
    return record && is_another_title(title_after(numeral), record);
}

static void add_own_entry(TextFile *file, const Named *named, const char *reason) {
    *map_slot(&file->own_entries, named->path) = (void *)reason;
}

bool row_is_another_decision(Str path, StrList columns, StrList cells, const Record *record) {
    if (path_within(path, record->identity->place))
        return false;
    EACH (const Str, cell, cells)
        if (str_has_any(*cell, "[") ||
            (record->identity->title.len && str_contains(*cell, record->identity->stem)))
            return false;
    for (size_t i = 1; i < columns.count && i < cells.count; i++) {
        Str label = without_decoration(columns.items[i]);
        if (is_word_for_title(label) ||
            (str_count_words(label) == 1 && folder_speaks_of_decisions(label)))
            return is_another_title(cells.items[i], record);
    }
    return false;
}

static void find_in_table(TextFile *file, size_t header, size_t end) {
    StrList columns = table_cells(file->arena, file->body, header);
    NamedList listed = {0};
    Share own = {0};
    for (size_t row = header + 2; row < end; row++) {
        StrList cells = table_cells(file->arena, file->body, row);
        Number id;
        if (!cells.count || !number_read(without_leading_decoration(cells.items[0]), &id))
            continue;
        NamedList alike = names_with_number(file->names, id.digits);
        EACH (Named *const, named, alike) {
            const Record *record = record_of(file, *named);
            if (!record ||
                (id.prefix.len && !names_have_prefix(file->names, record->identity, id.prefix)))
                continue;
            share_cast(&own, row_is_another_decision(file->path, columns, cells, record));
            PUSH(file->arena, &listed, *named);
        }
    }
    if (is_unbroken_habit(own))
        EACH (Named *const, named, listed)
            add_own_entry(file, *named, "a table here gives it another title");
}

static void find_in_tables(TextFile *file) {
    for (size_t header = 0; header < file->body->lines.count; header++) {
        size_t end = table_end(file->body, header);
        if (end > header) {
            find_in_table(file, header, end);
            header = end - 1;
        }
    }
}

/* `doc/adr/0007-gateways.md` or `ADR-0007-gateways.md`, where no file has that name, is a record
 * of another repository or one that is gone. */
static void find_namesakes(TextFile *file) {
    size_t at = 0;
    for (Numeral numeral; numeral_next(file, &at, file->text.len, &numeral);) {
        Str written = text_name_around(file, numeral.span);
        if (!name_is_markdown(written) || map_get(&file->names->file_names, written) ||
            text_url_before(file, numeral.span.start).len)
            continue;
        FileName name = name_read(written);
        if (name.kind != NAME_NUMBERED || !str_is_slice_of(name.number.digits, numeral.digits))
            continue;
        EACH (Named *const, named, numeral.named) {
            const Record *record = record_of(file, *named);
            if (record &&
                id_prefix_start(file, numeral.span.start, record->identity) != NOT_FOUND &&
                is_another_title(name.title, record))
                add_own_entry(file, *named, "the file names another record with that number");
        }
    }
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
                add_own_entry(file, *named, "a heading here gives it another title");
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
    if (!file->own_entries.arena) {
        find_own_entries(file);
        find_in_tables(file);
        if (file->numbers) /* Only an edit needs to be so sure. */
            find_namesakes(file);
    }
    const char *reason = map_get(&file->own_entries, named->path);
    return reason ? reason : why_a_rivals(numeral, named);
}
