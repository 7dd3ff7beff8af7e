/* Keeps findings beyond their pass, with positions in the files as they are on disk. */
#ifndef ADRFIX_ENGINE_RESULTS_H
#define ADRFIX_ENGINE_RESULTS_H

#include "engine/session.h"

Result *results_add(Session *session, const Finding *finding, bool planned);
/* Adds what the last pass still finds, sorts, counts, and lists the changed records. */
void results_finish(Session *session, const Check *last_pass);
/* Sets lines and columns, and after a write marks what is fixed. */
void results_locate(Session *session);

#endif
