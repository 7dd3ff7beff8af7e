#ifndef ADRFIX_ENGINE_NOTICES_H
#define ADRFIX_ENGINE_NOTICES_H

/* What the user should hear beside the findings. */
#include "engine/session.h"

/* What adrfix has not taken from its config. */
void notices_about_madr_lint(Session *session, const Project *project);
void notices_before_reading(Session *session, const Project *project);
/* `held_words` are what the root's reader holds, if it has one. */
void notices_after_planning(Session *session, const RootPlan *root_plan, Str held_words);

#endif
