#include "mention/spellings.h"

#include "base/path.h"
#include "base/utf8.h"
#include "record/page.h"
#include "repo/inventory.h"
#include "words/lexicon.h"

/* Longer words are no names, and more spellings no habit. */
enum { LONGEST_WORD = 32, MOST_SPELLINGS = 4096 };

static size_t width_of(Number number) {
    return str_at(number.digits, 0) == '0' ? number.digits.len : 0;
}

static void add(Spellings *spellings, const Identity *record, Number written) {
    Spelling new = {record->collection, written.prefix, width_of(written)};
    for (size_t i = spellings->known.count; i-- > 0;) {
        const Spelling *old = &spellings->known.items[i];
        if (old->collection == record->collection &&
            old->width == new.width &&str_equal(old->prefix, new.prefix))
            return;
    }
    new.prefix = str_copy(spellings->arena, new.prefix);
    if (new.prefix.len && spellings->known.count < MOST_SPELLINGS)
        PUSH(spellings->arena, &spellings->known, new);
}

/* `text` is a title or a link's text. "EC2 instances" opens with no ID, even in record 2. */
static void learn_from_label(Spellings *spellings, const Identity *record, Str text) {
    Number written;
    if (!number_read(str_trim_set(text, "*_`[ "), &written) || written.prefix.len < 2 ||
        str_to_number(written.digits) != record->number)
        return;
    bool is_acronym = str_skip(written.prefix, 0, is_upper) == written.prefix.len;
    if (spellings_have_prefix(spellings, record, written.prefix) ||
        (is_acronym && !catalog_knows_prefix(spellings->catalog, written.prefix) &&
         (number_is_padded(written) || str_ends(written.prefix, STR("DR")))))
        add(spellings, record, written);
}

static bool is_small_or_wide(char c) {
    return is_lower(c) || !is_ascii(c);
}

/* NULL for a word that was never counted. */
static long *score_of(const Spellings *spellings, Str word) {
    char small[LONGEST_WORD];
    word = str_slice(word, 0, LONGEST_WORD);
    for (size_t i = 0; i < word.len; i++)
        small[i] = to_lower(word.data[i]);
    return map_get(&spellings->words, (Str){small, word.len});
}

/* Only words between spaces count, so none in a path or a URL. */
static void count_words(Spellings *spellings, Str text) {
    for (char before = '\0'; text.len;) {
        Str word = str_slice(text, 0, str_until(text, " \r\n"));
        text = str_from(text, word.len + 1);
        bool is_name = is_upper(str_at(word, 0));
        bool counts = word.len <= LONGEST_WORD && is_letter(str_at(word, 0)) &&
                      str_skip(word, 1, is_small_or_wide) == word.len &&
                      (!is_name || is_lower(before));
        before = str_last(word);
        if (!counts)
            continue;
        long *score = score_of(spellings, word);
        if (!score)
            score = *map_slot(&spellings->words, str_map(spellings->arena, word, to_lower)) =
                NEW(spellings->arena, long);
        *score += is_name ? -1 : 1;
    }
}

static void learn_from_text(Spellings *spellings, const Identity *holder, Str text) {
    static Pattern title = {.source = "(?m)^(?:# |title: *[\"']?)(.*)"};
    static Pattern link = {.source = "\\[([^][\\n]{3,200})\\](?:\\(|: +)<?([^\\s#)>:]+)[\\s#)>]"};
    Match match;
    if (holder->role == ROLE_RECORD && holder->digits.len && pattern_find(&title, text, &match))
        learn_from_label(spellings, holder, match.group[1]);
    for (Str rest = text; rest.len;) {
        Str line = str_slice(rest, 0, str_find_char(rest, '\n') + 1);
        line = line.len ? line : rest;
        rest = str_from(rest, line.len);
        while (pattern_find(&link, line, &match)) {
            Lookup found =
                catalog_find_name(spellings->catalog, holder, NULL, path_name(match.group[2]));
            if (found.count == 1 && found.best[0]->digits.len)
                learn_from_label(spellings, found.best[0], match.group[1]);
            line = str_from(line, span_of(line, match.group[0]).end);
        }
    }
    count_words(spellings, text);
}

static void learn_from_name(Spellings *spellings, const Identity *record) {
    static Pattern acronym = {.source = "(?i)(?:^|/)([a-z]{1,3}dr)s?(?:/|$)"}; /* docs/madr */
    Match match;
    add(spellings, record, name_of_path(record->path).number);
    if (pattern_find(&acronym, record->place, &match))
        add(spellings, record, (Number){str_map(spellings->arena, match.group[1], to_upper)});
}

Spellings spellings_learn(Workspace *workspace, const Settings *settings,
                          const Record *const *records) {
    const Catalog *catalog = &workspace->catalog;
    Spellings spellings = {workspace->arena, catalog, path_name(workspace->root),
                           .words.arena = workspace->arena};
    Arena scratch = {0};
    for (FileId id = 0; id < catalog->record_count; id++)
        learn_from_name(&spellings, &catalog->identities.items[id]);
    for (FileId id = 0; id < catalog->record_count; id++)
        learn_from_text(&spellings, records[id]->identity, records[id]->document.text);
    StrList tree = workspace_tree(workspace);
    EACH (const Str, path, tree) {
        Identity page = page_identity(*path);
        if (name_is_markdown(*path) && !catalog_find_file(catalog, page.folder, path_name(*path)) &&
            !inventory_is_foreign(workspace, settings, &scratch, *path))
            learn_from_text(&spellings, &page,
                            files_peek(&workspace->files, &scratch, *path, FILE_MAX_BYTES));
        arena_free(&scratch);
    }
    return spellings;
}

bool spellings_occur_in(const Spellings *spellings, Str text) {
    static Pattern usual = {.source = ID_USUAL_PREFIX};
    EACH (const Spelling, known, spellings->known)
        if (str_contains_fold(text, known->prefix))
            return true;
    return pattern_find(&usual, text, NULL);
}

bool spellings_have_prefix(const Spellings *spellings, const Identity *record, Str prefix) {
    EACH (const Spelling, known, spellings->known)
        if (known->collection == record->collection && str_equal_fold(known->prefix, prefix) &&
            !catalog_knows_prefix(spellings->catalog, prefix))
            return true;
    return catalog_is_prefix_of(spellings->catalog, record, prefix);
}

/* Capitals, the file's own padding and no padding need no example. */
bool spellings_have(const Spellings *spellings, const Identity *record, Number written) {
    bool has_case = !is_lower(str_last(written.prefix));
    bool has_width = !width_of(written) || str_equal(written.digits, record->digits);
    EACH (const Spelling, known, spellings->known) {
        if (known->collection != record->collection)
            continue;
        has_case |= str_equal(known->prefix, written.prefix);
        has_width |= known->width == width_of(written);
    }
    return has_case && has_width;
}

static bool is_common_word(const Spellings *spellings, Str word) {
    const long *score = score_of(spellings, word);
    return word.len == 1 || (score && *score > 0) || word_is_in(spellings->project, word) ||
           LISTED_LENGTH(word, ANY_LANGUAGE, citing) == word.len ||
           LISTED_LENGTH(word, ANY_LANGUAGE, tails) == word.len ||
           LISTED_LENGTH(word, ANY_LANGUAGE, remarks) == word.len ||
           lexicon_get(TERM_STATUS, word) || lexicon_get(TERM_LABEL, word) ||
           lexicon_get(TERM_HEADING, word);
}

/* `Cosmos`, `billing-api` and `cosmos/ibc`, but not `See`, `superseded-by` or `and/or`. */
bool spellings_take_for_a_name(const Spellings *spellings, Str word) {
    Str last = str_from(word, str_find_last(word, '-') + 1);
    if (last.len < word.len && !IS_LISTED(last, citing) && !word_is_in(spellings->project, word))
        return true;
    bool needs_evidence = is_upper(str_at(word, 0)) || str_has_any(word, "/");
    while (word.len) {
        Str part = str_slice(word, 0, str_until(word, "-/"));
        word = str_from(word, part.len + 1);
        if (part.len && (LISTED_LENGTH(part, ANY_LANGUAGE, outsiders) == part.len ||
                         (needs_evidence && !is_common_word(spellings, part))))
            return true;
    }
    return false;
}
