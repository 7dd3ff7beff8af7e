/* Which rules run, and how loudly: the profile, then the settings, then the flags. */
#ifndef ADRFIX_ENGINE_RULE_SET_H
#define ADRFIX_ENGINE_RULE_SET_H

#include "rules/rule.h"

typedef struct {
    StrList select; /* each comma-separated */
    StrList ignore;
    bool migrate;
} RuleRequest;

typedef struct {
    Level levels[RULE_COUNT];
    bool always_safe[RULE_COUNT];
    bool asked_for[RULE_COUNT];
    bool
        separate_corpora; /* no fix may link two corpora, even if the rule itself is not selected */
} RuleSet;

bool rule_set_make(RuleSet *set, const Settings *settings, const RuleRequest *request,
                   Error *error);
/* Fails if a rule was asked for that `inverse-key` rules out. Call it once the profile is known. */
bool rule_set_check(const RuleSet *set, const Settings *settings, Error *error);
/* Whether a rule runs that looks at every text file. */
bool rule_set_reads_any_file(const RuleSet *set);

#endif
