/* The commands that act at once. */
#ifndef ADRFIX_COMMANDS_VERBS_H
#define ADRFIX_COMMANDS_VERBS_H

#include "engine/action.h"

extern const Verb verb_update_baseline;
extern const Verb verb_renumber;
extern const Verb verb_new;
extern const Verb verb_status;
extern const Verb verb_supersede;

#endif
