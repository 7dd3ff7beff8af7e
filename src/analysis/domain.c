#include "analysis/domain.h"

#include "base/utf8.h"

/* Rivals are joined by `/`, and general words stand between asterisks. */
static const struct {
    const char *name;
    const char *words;
} BUILT_IN[] = {
    {"state-management", "Redux/Zustand/MobX,useState,*signals*"},
    {"data-layer", "Prisma/Drizzle,PostgreSQL/MongoDB,*ORM*"},
    {"api-design", "REST/GraphQL/tRPC,OpenAPI,*endpoints*"},
    {"authentication", "OAuth,JWT,auth0,*session*,*tokens*"},
    {"testing", "Vitest/Jest,Playwright/Cypress,*coverage*"},
    {"styling", "Tailwind/styled-components/CSS modules"},
    {"frontend-framework", "React/Vue/Svelte/Angular,Next.js/Nuxt"},
    {"build-tooling", "Vite/Webpack/esbuild/turbopack"},
    {"deployment", "Docker,Kubernetes/Vercel/*serverless*"},
    {"monitoring", "Sentry/DataDog,*logging*,*metrics*"},
};

static char key_character(char c) {
    return (char)(c == ' ' || c == '_' ? '-' : to_lower(c));
}

Str domain_key(Arena *arena, Str domain) {
    return str_map(arena, domain, key_character);
}

static void add_group(Arena *arena, DomainTable *table, Str domain, Str rivals, bool general) {
    size_t group = table->count;
    while (rivals.len) {
        Str word = str_trim(str_cut(&rivals, '/'));
        DomainWord entry = {str_trim_set(word, "*"), domain, group,
                            general || str_at(word, 0) == '*'};
        if (entry.text.len)
            PUSH(arena, table, entry);
    }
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

bool word_needs_exact_case(Str word) {
    return str_is(word, "REST") || str_is(word, "React");
}

static bool is_left_behind(Str text, size_t word) {
    static Pattern turning_away = {
        .source = "(?i)\\b(?:from|over|instead of|rather than|not(?: "
                  "use)?|no|without|replac(?:e|es|ing)|remove|"
                  "drop|avoid|stop using|retire) (?:the )?(?:[\\w.]+(?:, | and | or |/))*$"};
    return pattern_find(&turning_away, str_slice(text, 0, word), NULL);
}

DomainWordList domain_words_in(Arena *arena, DomainTable table, Str text, bool only_adopted) {
    DomainWordList found = {0};
    EACH (const DomainWord, word, table) {
        size_t at = find_whole_word(text, word->text, word_needs_exact_case(word->text));
        if (at != NOT_FOUND && !(only_adopted && is_left_behind(text, at)))
            PUSH(arena, &found, word);
    }
    return found;
}

const DomainWord *domain_infer(Arena *scratch, DomainTable table, const Decision *decision) {
    Str text = str_format(scratch, "%.*s; %.*s", FMT(decision->title), FMT(decision->chosen));
    DomainWordList words = domain_words_in(scratch, table, text, false);
    const DomainWord *evidence = NULL;
    for (size_t i = 0; i < words.count; i++) {
        const DomainWord *word = words.items[i];
        /* The words come in the table's order, so those of one domain stand together. */
        if (word->general && !(i > 0 && str_equal(words.items[i - 1]->domain, word->domain)))
            continue;
        if (evidence && !str_equal(evidence->domain, word->domain))
            return NULL;
        if (!evidence || is_left_behind(text, find_whole_word(text, evidence->text, false)))
            evidence = word;
    }
    return evidence;
}
