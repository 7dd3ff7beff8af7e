#include "rules/rule.h"

#include "base/spelling.h"
#include "base/utf8.h"

#define ADDRESS_OF_RULE(name) &rule_##name,
const Rule *const RULES[RULE_COUNT] = {ALL_RULES(ADDRESS_OF_RULE)};

bool rule_find(Str name, size_t *index, Error *error) {
    Str names[RULE_COUNT];
    for (*index = 0; *index < RULE_COUNT; ++*index) {
        names[*index] = str_of(RULES[*index]->name);
        if (str_equal(name, names[*index]))
            return true;
    }
    return error_set(error, ERROR_USAGE, "unknown rule `%.*s`; %.*s `adrfix rules` lists them all",
                     FMT(utf8_excerpt(&error->arena, name)),
                     FMT(spelling_hint(&error->arena, name, (StrList){names, RULE_COUNT})));
}

bool rules_mark(Str name, bool marks[RULE_COUNT], Error *error) {
    bool is_theirs = false;
    for (size_t i = 0; i < RULE_COUNT; i++)
        if (madr_lint_name_means(name, RULES[i]->name))
            is_theirs = marks[i] = true;
    size_t index = 0;
    if (is_theirs || !rule_find(name, &index, error))
        return is_theirs;
    marks[index] = true;
    return true;
}

size_t rule_index(const Rule *rule) {
    size_t index = 0;
    while (index + 1 < RULE_COUNT && RULES[index] != rule)
        index++;
    return index;
}

const char *safety_name(Safety safety) {
    return safety == FIX_SAFE ? "safe" : safety == FIX_UNSAFE ? "unsafe" : "none";
}
