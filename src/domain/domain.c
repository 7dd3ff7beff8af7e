#include "domain/domain.h"

#include "base/buf.h"
#include "base/utf8.h"
#include "words/lexicon.h"

/* Rivals are joined by `/`, and general words stand between asterisks. A word may stand in
 * several groups. */
static const struct {
    const char *name;
    const char *words;
} BUILT_IN[] = {
    {"state-management",
     "Redux/Zustand/MobX,Redux/*Context*,Redux/*signals*,React Context,useState"},
    {"data-layer", "Prisma/Drizzle,PostgreSQL/MongoDB,*ORM*"},
    {"api-design", "REST/GraphQL/tRPC,OpenAPI,*endpoints*"},
    {"authentication", "OAuth,JWT/*session*,auth0,*tokens*"},
    {"testing", "Vitest/Jest,Playwright/Cypress,*coverage*"},
    {"styling", "Tailwind/styled-components/CSS modules,Tailwind/SCSS,Tailwind/CSS-in-JS"},
    {"frontend-framework", "React/Vue/Svelte/Angular,Next.js/Nuxt"},
    {"build-tooling", "Vite/Webpack/esbuild/turbopack"},
    {"deployment", "Docker,Kubernetes/Vercel/*serverless*"},
    {"monitoring", "Sentry/DataDog,*logging*,*metrics*"},
};

#define JOINERS " -_./"

static bool is_word_character(char c) {
    return is_alnum(c) || c == '_';
}

/* The dots of ".NET" and "1.2" join no words. */
static bool is_joint(Str name, size_t at) {
    if (at == 0 || !is_one_of(name.data[at], JOINERS))
        return false;
    char before = name.data[at - 1];
    char after = str_at(name, at + 1);
    return is_alnum(before) && is_alnum(after) && !(is_digit(before) && is_digit(after));
}

/* The C of "StyledComponents", but not the X of "MobX". */
static bool starts_inner_word(Str name, size_t at) {
    return at > 0 && is_lower(name.data[at - 1]) && is_upper(name.data[at]) &&
           is_lower(str_at(name, at + 1));
}

/* How much of the start of `text` spells `name`; 0 if it does not. */
static size_t spelled_length(Str text, Str name) {
    size_t at = 0;
    for (size_t i = 0; i < name.len; i++) {
        bool joint = is_joint(name, i);
        if ((joint || starts_inner_word(name, i)) &&
            is_one_of(str_at(text, at), joint ? JOINERS : " -_"))
            at++;
        if (!joint && to_lower(str_at(text, at++)) != to_lower(name.data[i]))
            return 0;
    }
    return at;
}

static size_t find_name(Str text, Str name, bool or_plural) {
    for (size_t at = 0; name.len && at < text.len; at++) {
        if (to_lower(text.data[at]) != to_lower(name.data[0]) ||
            (at && is_word_character(text.data[at - 1])))
            continue;
        Str rest = str_from(text, at);
        size_t end = spelled_length(rest, name);
        if (!end || ((str_is(name, "REST") || str_is(name, "React")) && !str_starts(rest, name)))
            continue;
        if (or_plural && str_at(rest, end) == 's')
            end++;
        if (!is_word_character(str_at(rest, end)))
            return at;
    }
    return NOT_FOUND;
}

bool product_is_named_in(Str text, Str name) {
    return find_name(text, name, false) != NOT_FOUND;
}

Str product_name_key(Arena *arena, Str name) {
    Buf key = {.arena = arena};
    for (size_t i = 0; i < name.len; i++)
        if (!is_joint(name, i))
            buf_add_char(&key, to_lower(name.data[i]));
    return buf_str(&key);
}

static char key_character(char c) {
    return (char)(c == ' ' || c == '_' ? '-' : to_lower(c));
}

Str domain_key(Arena *arena, Str domain) {
    return str_map(arena, domain, key_character);
}

static size_t add_word(Arena *arena, DomainTable *table, DomainWord word) {
    size_t at = 0;
    while (at < table->count && !(str_equal(table->items[at].domain, word.domain) &&
                                  str_equal_fold(table->items[at].text, word.text)))
        at++;
    if (at == table->count)
        PUSH(arena, table, word);
    table->items[at].general |= word.general;
    return at;
}

static void add_group(Arena *arena, DomainTable *table, Str domain, Str rivals, bool general) {
    VEC(size_t) group = {0};
    while (rivals.len) {
        Str word = str_trim(str_cut(&rivals, '/'));
        DomainWord entry = {str_trim_set(word, "*"), domain,
                            .general = general || str_at(word, 0) == '*'};
        if (entry.text.len)
            PUSH(arena, &group, add_word(arena, table, entry));
    }
    EACH (const size_t, word, group)
        EACH (const size_t, rival, group)
            if (*rival != *word)
                PUSH(arena, &table->items[*word].rivals, *rival);
}

static bool is_replaced(const Settings *settings, Str domain) {
    EACH (const DomainSetting, own, settings->domains)
        if (phrase_equal(own->name, domain))
            return true;
    return false;
}

DomainTable domain_table(Arena *arena, const Settings *settings) {
    DomainTable table = {0};
    for (size_t i = 0; i < COUNT_OF(BUILT_IN); i++)
        for (Str rest = str_of(BUILT_IN[i].words);
             rest.len && !is_replaced(settings, str_of(BUILT_IN[i].name));)
            add_group(arena, &table, str_of(BUILT_IN[i].name), str_cut(&rest, ','), false);
    /* In the settings, a lone word in lower case is a general one. */
    EACH (const DomainSetting, own, settings->domains)
        EACH (const Str, words, own->words)
            add_group(arena, &table, own->name, *words,
                      str_skip(*words, 0, is_lower) == words->len);
    return table;
}

bool domain_word_counts_in(const DomainWord *word, Str domain) {
    return !word->general || phrase_equal(domain, word->domain);
}

static size_t find_word(Str text, const DomainWord *word) {
    return find_name(text, word->text, word->general);
}

static bool is_left_behind(Str text, size_t word) {
    static Pattern turning_away =
        WORDS("(?&abandoning) (?:[a-z]+ing )?(?:(?&articles) )?"
              "(?:[\\w.]+(?:, | (?&conjunction) | (?&disjunction) |/))*$");
    return pattern_find(&turning_away, str_slice(text, 0, word), NULL);
}

bool product_is_left_behind_in(Str text, Str name) {
    size_t at = find_name(text, name, false);
    return at != NOT_FOUND && is_left_behind(text, at);
}

/* A general word often has another before it: "instead of server-side sessions". */
static bool is_adopted(Str text, const DomainWord *word, size_t at) {
    Str before = str_trim_end(str_slice(text, 0, at), " ");
    size_t space = is_alnum(str_last(before)) ? str_find_last(before, ' ') : NOT_FOUND;
    return !is_left_behind(text, at) &&
           !(word->general && space != NOT_FOUND && is_left_behind(text, space + 1));
}

DomainWordList domain_words_in(Arena *arena, DomainTable table, Str text, bool only_adopted) {
    DomainWordList found = {0};
    EACH (const DomainWord, word, table) {
        size_t at = find_word(text, word);
        if (at != NOT_FOUND && (!only_adopted || is_adopted(text, word, at)))
            PUSH(arena, &found, word);
    }
    return found;
}

/* "React Context" is no evidence of React. */
static DomainWordList without_parts(Arena *arena, DomainWordList words) {
    DomainWordList whole = {0};
    EACH (const DomainWord *const, word, words) {
        bool is_part = false;
        EACH (const DomainWord *const, other, words)
            is_part |= (*other)->text.len > (*word)->text.len && !(*other)->general &&
                       find_word((*other)->text, *word) != NOT_FOUND;
        if (!is_part)
            PUSH(arena, &whole, *word);
    }
    return whole;
}

const DomainWord *domain_infer(Arena *scratch, DomainTable table, Str title, Str chosen) {
    Str text = str_format(scratch, "%.*s; %.*s", FMT(title), FMT(chosen));
    DomainWordList words = without_parts(scratch, domain_words_in(scratch, table, text, false));
    const DomainWord *evidence = NULL;
    for (size_t i = 0; i < words.count; i++) {
        const DomainWord *word = words.items[i];
        /* The words come in the table's order, so those of one domain stand together. */
        if (word->general && !(i > 0 && str_equal(words.items[i - 1]->domain, word->domain)))
            continue;
        if (evidence && !str_equal(evidence->domain, word->domain))
            return NULL;
        if (!evidence || is_left_behind(text, find_word(text, evidence)))
            evidence = word;
    }
    return evidence;
}
