/* Which rules run. */
#include "engine/project.h"

static bool is_named(const Rule *rule, const char *name) {
    return name && strcmp(rule->name, name) == 0;
}

static bool suits_inverse_key(const Rule *rule, const Settings *settings) {
    bool has_key = settings->convention.inverse_key != NULL;
    return rule->runs != (has_key ? RUNS_WITHOUT_INVERSE_KEY : RUNS_WITH_INVERSE_KEY);
}

static bool mark_listed(const Settings *settings, const ListedName *listed, bool marks[RULE_COUNT],
                        Error *error) {
    return rules_mark(listed->name, marks, error) ||
           config_locate_error(settings, listed->line, error);
}

/* By the profile, or by a setting that would do nothing without it. */
static bool is_turned_on(const Rule *rule, const Settings *settings) {
    return rule->runs != RUNS_ON_REQUEST || is_named(rule, settings->convention.extra_rule) ||
           (rule == &rule_required_fields && settings->required_fields.count) ||
           (rule == &rule_required_sections && settings->required_sections.count);
}

static bool apply_settings(RuleSet *set, const Settings *settings, Error *error) {
    for (size_t i = 0; i < RULE_COUNT; i++) {
        set->levels[i] = is_turned_on(RULES[i], settings) ? RULES[i]->level : LEVEL_OFF;
        set->always_safe[i] = is_named(RULES[i], settings->convention.safe_fix);
    }
    EACH (const ListedName, listed, settings->rules) {
        bool named[RULE_COUNT] = {false};
        if (!mark_listed(settings, listed, named, error))
            return false;
        for (size_t i = 0; i < RULE_COUNT; i++) {
            if (!named[i])
                continue;
            set->levels[i] = listed->level;
            set->asked_for[i] = listed->level != LEVEL_OFF && !settings->from_madr_lint &&
                                str_is(listed->name, RULES[i]->name);
        }
    }
    EACH (const ListedName, listed, settings->safe_fixes)
        if (!mark_listed(settings, listed, set->always_safe, error))
            return false;
    return true;
}

static bool mark_names(StrList lists, bool marks[RULE_COUNT], Error *error) {
    EACH (const Str, list, lists) {
        Str rest = *list;
        do {
            if (!rules_mark(str_trim(str_cut(&rest, ',')), marks, error))
                return false;
        } while (rest.len);
    }
    return true;
}

bool rule_set_make(RuleSet *set, const Settings *settings, const RuleRequest *request,
                   Error *error) {
    *set = (RuleSet){0};
    bool selected[RULE_COUNT] = {false};
    bool ignored[RULE_COUNT] = {false};
    if (!apply_settings(set, settings, error) || !mark_names(request->select, selected, error) ||
        !mark_names(request->ignore, ignored, error))
        return false;
    size_t crossing = rule_index(&rule_cross_corpus);
    set->separate_corpora =
        (set->levels[crossing] != LEVEL_OFF || selected[crossing]) && !ignored[crossing];
    for (size_t i = 0; i < RULE_COUNT; i++) {
        const Rule *rule = RULES[i];
        bool needs_migrate = rule->stage == STAGE_MIGRATION && !request->migrate;
        if (selected[i] && needs_migrate)
            return error_set(error, ERROR_USAGE, "`%s` runs only with --migrate", rule->name);
        if (selected[i] && set->levels[i] == LEVEL_OFF)
            set->levels[i] = rule->level;
        bool wanted = !ignored[i] && (selected[i] || request->select.count == 0);
        set->asked_for[i] = wanted && (selected[i] || set->asked_for[i]);
        if (!wanted || needs_migrate || !suits_inverse_key(rule, settings))
            set->levels[i] = LEVEL_OFF;
        set->follows_links |= rule->follows_links && set->levels[i] != LEVEL_OFF;
        set->seeks_ids |= rule->check_file && set->levels[i] != LEVEL_OFF;
    }
    set->reads_any_file = set->seeks_ids || set->levels[rule_index(&rule_broken_link)] != LEVEL_OFF;
    return true;
}

bool rule_set_check(const RuleSet *set, const Settings *settings, Error *error) {
    for (size_t i = 0; i < RULE_COUNT; i++) {
        if (!set->asked_for[i] || suits_inverse_key(RULES[i], settings))
            continue;
        const char *key = settings->convention.inverse_key;
        error_set(
            error, ERROR_USAGE,
            "`%s` cannot run with `inverse-key: %s` (profile %s); change that setting, or the "
            "--profile",
            RULES[i]->name, key ? key : "none", PROFILES.items[settings->convention.profile]);
        EACH (const ListedName, listed, settings->rules)
            if (str_is(listed->name, RULES[i]->name) && listed->level != LEVEL_OFF)
                return config_locate_error(settings, listed->line, error);
        return false;
    }
    return true;
}
