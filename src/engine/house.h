#ifndef ADRFIX_ENGINE_HOUSE_H
#define ADRFIX_ENGINE_HOUSE_H

/* Finds the settings that suit the records best, by planning a repair under each likely set. */
#include "engine/plan.h"
#include "style/house_style.h"

/* Those that leave the fewest errors, and then make the fewest changes. */
SuggestionList house_choose(const Project *project);

/* Makes them the project's. */
void house_adopt(Project *project);

/* Plans, unless a script depends on words that the plan would replace. Then it takes the house's
 * settings, and plans again. Returns that script, or NULL. */
const Reader *house_plan(Project *project, Plan *plan, Str *held_words);
/* The first script that holds words which one of the plan's rewordings does away with; or NULL. */
const Reader *house_find_reader(const Project *project, const Plan *plan, Str *held_words);

#endif
