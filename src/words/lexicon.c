#include "words/lexicon.h"

#include "base/buf.h"
#include "os/parallel.h"

enum { LETTERS = 26, BUCKETS = 2048, LONGEST_CLAUSE = 1024 };
enum { LONG_OPENING_LETTERS = 5, LONG_OPENINGS = 4096 };

_Static_assert(LANGUAGE_COUNT < 31, "LanguageSet has a bit for each language");

/* By the first two letters. It is built on first use, and lasts as long as the process. */
static Term *buckets[BUCKETS];
static Arena terms;
static Once once;

/* For the first two letters of a label or a key, a bit for each third. */
static uint32_t label_openings[LETTERS][LETTERS];

/* From 0 to 25 for an ASCII letter, and more for anything else. */
static inline unsigned letter_number(Str text, size_t at) {
    return ((unsigned char)str_at(text, at) | 0x20U) - 'a';
}

/* For those whose first five are letters, a bit for each hash of the five; and the openings of the
 * others. "Context" and "Consequences" are in every record, and open as "consulted" does. */
static uint64_t long_openings[LONG_OPENINGS / 64];
static uint32_t short_openings[LETTERS][LETTERS];

/* LONG_OPENINGS unless all five are letters. */
static inline unsigned long_opening(Str text) {
    unsigned hash = 0;
    for (size_t at = 0; at < LONG_OPENING_LETTERS; at++) {
        if (letter_number(text, at) >= LETTERS)
            return LONG_OPENINGS;
        hash = hash * LETTERS + letter_number(text, at);
    }
    return hash * 2654435761U >> 20U;
}

static void note_opening(Str label) {
    unsigned first = letter_number(label, 0);
    unsigned second = letter_number(label, 1);
    unsigned third = letter_number(label, 2);
    if (first >= LETTERS || second >= LETTERS)
        return;
    uint32_t bit = 1U << (third < LETTERS ? third : LETTERS);
    unsigned hash = long_opening(label);
    label_openings[first][second] |= bit;
    if (hash == LONG_OPENINGS)
        short_openings[first][second] |= bit;
    else
        long_openings[hash / 64] |= (uint64_t)1 << hash % 64;
}

static inline Term **bucket_of(TermKind kind, Str text) {
    size_t at = 0;
    Letter first = letter_take(text, &at);
    Letter second = letter_take(text, &at);
    return &buckets[(first * 37 + second + kind * 997) % BUCKETS];
}

static Term *term_for(TermKind kind, Str spelling) {
    Term **place = bucket_of(kind, spelling);
    while (*place && !((*place)->kind == kind && str_equal((*place)->spelling, spelling)))
        place = &(*place)->next;
    if (!*place)
        *place = arena_copy(&terms, &(Term){spelling, kind}, sizeof(Term));
    return *place;
}

static void add_terms(size_t language, TermKind kind, const char *const *lists, unsigned count) {
    for (unsigned meaning = 0; meaning < count; meaning++) {
        for (Str words = str_of(lists[meaning]); words.len;) {
            Term *term = term_for(kind, str_cut(&words, '|'));
            if (kind == TERM_LABEL)
                note_opening(term->spelling);
            term->meaning = meaning;
            term->languages |= 1U << language;
        }
    }
}

static void mark_terms(TermKind kind, const char *list, size_t mark_offset) {
    for (Str words = str_of(list); words.len;)
        *(bool *)((char *)term_for(kind, str_cut(&words, '|')) + mark_offset) = true;
}

static void build_index(void) {
    for (size_t i = 0; i < LANGUAGE_COUNT; i++) {
        const Language *language = LANGUAGES[i];
        add_terms(i, TERM_LABEL, language->labels, KEY_COUNT);
        add_terms(i, TERM_STATUS, language->statuses, STATUS_COUNT);
        add_terms(i, TERM_MONTH, language->months, MONTHS);
        add_terms(i, TERM_HEADING, language->headings, PART_COUNT);
        add_terms(i, TERM_METADATA, &language->metadata_headings, 1);
        add_terms(i, TERM_COLUMN, &language->column_titles, 1);
        add_terms(i, TERM_NOTHING, &language->nothing, 1);
        mark_terms(TERM_LABEL, language->doubtful_labels, offsetof(Term, doubtful));
        mark_terms(TERM_STATUS, language->completed, offsetof(Term, completed));
        mark_terms(TERM_STATUS, language->misspelt, offsetof(Term, misspelt));
        mark_terms(TERM_STATUS, language->everyday, offsetof(Term, everyday));
        mark_terms(TERM_STATUS, language->two_way, offsetof(Term, two_way));
    }
    key_visit_spellings(note_opening);
}

static inline void need_index(void) {
    run_once(&once, build_index);
}

bool lexicon_may_start_label(Str text) {
    need_index();
    unsigned first = letter_number(text, 0);
    unsigned second = letter_number(text, 1);
    unsigned third = letter_number(text, 2);
    if (first >= LETTERS || second >= LETTERS)
        return !is_ascii(str_at(text, first < LETTERS));
    uint32_t thirds = label_openings[first][second];
    if (third >= LETTERS || !(thirds >> third & 1U))
        return third >= LETTERS && thirds != 0;
    unsigned hash = long_opening(text);
    return hash == LONG_OPENINGS || short_openings[first][second] >> third & 1U ||
           long_openings[hash / 64] >> hash % 64 & 1U;
}

static const Term *longest_from(const Term *term, TermKind kind, Str text, size_t *length) {
    const Term *found = NULL;
    char third = to_lower(str_at(text, 2));
    char fourth = to_lower(str_at(text, 3));
    for (; term; term = term->next) {
        char wanted = str_at(term->spelling, 2); /* a quick way to rule most of them out */
        if (term->kind != kind || (is_lower(wanted) && wanted != third))
            continue;
        char next = str_at(term->spelling, 3);
        if (is_lower(wanted) && is_lower(next) && next != fourth)
            continue;
        size_t own = word_length(text, term->spelling);
        if (own > *length) {
            *length = own;
            found = term;
        }
    }
    return found;
}

const Term *lexicon_find(TermKind kind, Str text, size_t *length) {
    need_index();
    *length = 0;
    const Term *first = *bucket_of(kind, text);
    return first ? longest_from(first, kind, text, length) : NULL;
}

const Term *lexicon_get(TermKind kind, Str text) {
    size_t length = 0;
    const Term *term = lexicon_find(kind, text, &length);
    return length == text.len ? term : NULL;
}

const Language *languages_take(LanguageSet *set) {
    for (size_t i = 0; *set && i < LANGUAGE_COUNT; i++) {
        if (*set & 1U << i) {
            *set &= ~(1U << i);
            return LANGUAGES[i];
        }
    }
    return NULL;
}

static const char *list_at(const Language *language, size_t offset) {
    return *(const char *const *)((const char *)language + offset);
}

size_t listed_length(Str text, LanguageSet languages, size_t list_offset) {
    size_t longest = 0;
    for (const Language *language; (language = languages_take(&languages));) {
        size_t length = word_length_among(text, list_at(language, list_offset));
        longest = length > longest ? length : longest;
    }
    return longest;
}

bool is_listed(Str text, size_t list_offset) {
    return text.len && listed_length(text, ANY_LANGUAGE, list_offset) == text.len;
}

#define NAME_LIST(name) {#name, offsetof(Language, name)},
static const struct {
    const char *name;
    size_t offset;
} LISTS[] = {{"accepted", offsetof(Language, statuses[STATUS_ACCEPTED])},
             {"superseded", offsetof(Language, statuses[STATUS_SUPERSEDED])},
             {"decision", offsetof(Language, headings[PART_DECISION])},
             WORD_LISTS(NAME_LIST)};

static int longer_first(const void *a, const void *b) {
    return COMPARE(((const Str *)b)->len, ((const Str *)a)->len);
}

/* Each word comes after a `|`. */
static void add_alternative(Buf *out, Str word) {
    buf_add_char(out, '|');
    for (size_t at = 0; at < word.len; at++) {
        char c = word.data[at];
        if (is_one_of(c, "-_ "))
            buf_add(out, STR("[-_ ]"));
        else if (is_ascii(c) && !is_alnum(c))
            buf_format(out, "\\%c", c);
        else
            buf_add_char(out, c);
    }
}

static Str words_as_pattern(Arena *arena, size_t list_offset) {
    StrList words = {0};
    EACH_IN (const Language *const, language, LANGUAGES)
        for (Str list = str_of(list_at(*language, list_offset)); list.len;)
            PUSH(arena, &words, str_cut(&list, '|'));
    str_list_sort_unique(&words);
    SORT(words, longer_first);
    Buf whole = {.arena = arena};
    Buf anywhere = {.arena = arena};
    EACH (const Str, word, words) {
        Str stem = str_trim_end(*word, "*");
        add_alternative(stem.len < word->len || is_east_asian(stem) ? &anywhere : &whole, stem);
    }
    Str first = whole.len ? str_from(buf_str(&whole), 1) : STR("(?!)");
    return CONCAT(arena, STR("(?i:(?<![\\pL\\pM])(?:"), first, STR(")(?![\\pL\\pM])"),
                  buf_str(&anywhere), STR(")"));
}

Str list_as_pattern(Arena *arena, Str name) {
    for (size_t i = 0; i < COUNT_OF(LISTS); i++)
        if (str_is(name, LISTS[i].name))
            return words_as_pattern(arena, LISTS[i].offset);
    return (Str){0};
}

bool clause_is_negated(Str text, LanguageSet languages) {
    size_t depth = 0;
    for (size_t at = 0; at < text.len && at < LONGEST_CLAUSE; at++) {
        char c = text.data[at];
        depth += is_one_of(c, "([");
        depth -= depth && is_one_of(c, ")]");
        if (c == '\n' || (!depth && is_one_of(c, ".;") && str_at(text, at + 1) == ' '))
            break;
        if (!depth && is_one_of(c, " *_") &&
            LISTED_LENGTH(str_from(text, at + 1), languages, negations))
            return true;
    }
    return false;
}
