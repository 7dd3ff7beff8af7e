#include "words/lexicon.h"

#include "base/buf.h"
#include "base/utf8.h"
#include "os/parallel.h"

enum { BUCKETS = 4096, LONGEST_CLAUSE = 1024, FIRST_EAST_ASIAN = 0x2E80 };

#define ADDRESS_OF_LANGUAGE(name) &(name),
const Language *const LANGUAGES[LANGUAGE_COUNT] = {ALL_LANGUAGES(ADDRESS_OF_LANGUAGE)};

_Static_assert(LANGUAGE_COUNT < 31, "LanguageSet has a bit for each language");

#define NAME_LIST(name) {#name, offsetof(Language, name)},
static const struct {
    const char *name;
    size_t offset;
} LISTS[] = {{"superseded", offsetof(Language, statuses[STATUS_SUPERSEDED])},
             WORD_LISTS(NAME_LIST)};

Letter letter_take_wide(Str text, size_t *at) {
    Character character = utf8_take(text, at);
    return character_is_in_words(character) ? (Letter)character_fold(character) : 0;
}

bool is_east_asian(Str word) {
    size_t at = 0;
    return letter_take(word, &at) >= FIRST_EAST_ASIAN;
}

bool is_word_boundary(Str text, size_t at) {
    if (at == 0 || at >= text.len)
        return true;
    if (is_ascii(text.data[at - 1]) && is_ascii(text.data[at]))
        return !is_alnum(text.data[at - 1]) || !is_alnum(text.data[at]);
    if (utf8_continues(text.data[at]))
        return false;
    size_t previous = at - utf8_last(str_slice(text, 0, at)).len;
    Letter before = letter_take(text, &previous);
    Letter after = letter_take(text, &at);
    /* Chinese, Japanese and Korean need no space next to `ADR-7`. */
    return !before || !after || (before >= FIRST_EAST_ASIAN) != (after >= FIRST_EAST_ASIAN);
}

size_t word_length(Str text, Str word) {
    /* Most words of a list fail at their first letter. */
    if (is_lower(str_at(word, 0)) && word.data[0] != to_lower(str_at(text, 0)))
        return 0;
    if (str_last(word) == '*')
        return phrase_length(text, str_slice(word, 0, word.len - 1));
    size_t length = phrase_length(text, word);
    return is_word_boundary(text, length) ? length : 0;
}

bool word_is_in(Str text, Str word) {
    if (is_east_asian(word))
        return str_contains(text, word);
    for (size_t at = 0; at < text.len; at++)
        if (word_length(str_from(text, at), word) && is_word_boundary(text, at))
            return true;
    return false;
}

static const char *list_at(const Language *language, size_t offset) {
    return *(const char *const *)((const char *)language + offset);
}

/* It is built on first use, and lasts as long as the process. */
static Term *buckets[BUCKETS];
static Arena terms;
static Once once;

enum { OPENINGS = 1 << 14 };
static bool opens_a_field[OPENINGS];

/* A hash of the first word's first letters; OPENINGS unless they are all ASCII. */
static size_t opening_of(Str text) {
    size_t hash = 0;
    for (size_t at = 0; at < KEY_OPENING_LETTERS; at++) {
        char c = str_at(text, at);
        if (!is_ascii(c))
            return OPENINGS;
        if (!is_letter(c))
            break;
        hash = hash * 31 + (size_t)to_lower(c);
    }
    return hash % OPENINGS;
}

static void note_openings(const char *list) {
    for (Str words = str_of(list); words.len;) {
        size_t opening = opening_of(str_cut(&words, '|'));
        if (opening < OPENINGS)
            opens_a_field[opening] = true;
    }
}

/* A list is short, and may have a word of one letter, so only the others are parted by two. */
static Term **bucket_of(size_t kind, Str text) {
    size_t at = 0;
    Letter first = letter_take(text, &at);
    Letter second = kind < TERM_LIST ? letter_take(text, &at) : 0;
    return &buckets[(first * 37 + second + kind * 997) % BUCKETS];
}

static Term *term_for(size_t kind, Str spelling) {
    Term **place = bucket_of(kind, spelling);
    while (*place && !((*place)->kind == kind && str_equal((*place)->spelling, spelling)))
        place = &(*place)->next;
    if (!*place)
        *place = arena_copy(&terms, &(Term){spelling, kind}, sizeof(Term));
    return *place;
}

static void add_terms(size_t language, size_t kind, const char *const *lists, unsigned count) {
    for (unsigned meaning = 0; meaning < count; meaning++) {
        for (Str words = str_of(lists[meaning]); words.len;) {
            Term *term = term_for(kind, str_cut(&words, '|'));
            term->meaning = meaning;
            term->languages |= 1U << language;
        }
    }
}

static void build_index(void) {
    for (size_t i = 0; i < LANGUAGE_COUNT; i++) {
        const Language *language = LANGUAGES[i];
        add_terms(i, TERM_LABEL, language->labels, KEY_COUNT);
        const char *const openers[] = {language->partly, language->partial, language->superseding,
                                       language->statuses[STATUS_SUPERSEDED]};
        EACH_IN (const char *const, list, openers)
            note_openings(*list);
        for (Key key = 0; key < KEY_COUNT; key++) {
            note_openings(key_name(key));
            note_openings(language->labels[key]);
        }
        add_terms(i, TERM_STATUS, language->statuses, STATUS_COUNT);
        add_terms(i, TERM_MONTH, language->months, MONTHS);
        add_terms(i, TERM_HEADING, language->headings, PART_COUNT);
        for (size_t list = 0; list < COUNT_OF(LISTS); list++) {
            const char *words = list_at(language, LISTS[list].offset);
            add_terms(i, TERM_LIST + LISTS[list].offset, &words, 1);
        }
    }
}

bool lexicon_may_open_field(Str text) {
    run_once(&once, build_index);
    size_t opening = opening_of(text);
    return opening == OPENINGS || opens_a_field[opening];
}

static const Term *find_longest(size_t kind, LanguageSet languages, Str text, size_t *length) {
    run_once(&once, build_index);
    const Term *found = NULL;
    *length = 0;
    for (const Term *term = *bucket_of(kind, text); term; term = term->next) {
        if (term->kind != kind || !(term->languages & languages))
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
    return find_longest(kind, ANY_LANGUAGE, text, length);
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

size_t listed_length(Str text, LanguageSet languages, size_t list_offset) {
    size_t length = 0;
    find_longest(TERM_LIST + list_offset, languages, text, &length);
    return length;
}

bool is_listed(Str text, size_t list_offset) {
    return text.len && listed_length(text, ANY_LANGUAGE, list_offset) == text.len;
}

bool may_hold_listed(Str text, size_t list_offset) {
    for (size_t at = 0; at < text.len; at++) {
        if (is_letter(str_at(text, at - 1)) && is_letter(text.data[at]))
            continue;
        Str rest = str_from(text, at);
        if (is_east_asian(rest) || listed_length(rest, ANY_LANGUAGE, list_offset))
            return true;
    }
    return false;
}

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
