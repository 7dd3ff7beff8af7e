/* `adrfix init`: finds the collections, and writes the settings that need the fewest changes. */
#ifndef ADRFIX_ENGINE_INIT_H
#define ADRFIX_ENGINE_INIT_H

#include "analysis/house_style.h"
#include "engine/session.h"

/* `path` gets the new file, as the user should see it. It never overwrites one. */
bool init_run(Session *session, SuggestionList *written, Str *path);

#endif
