/* Reads the records. Most rules need only the head of a file, so the rest is not kept: that saves
 * more than half the memory, and the time to fault it in. */
#ifndef ADRFIX_ENGINE_READING_H
#define ADRFIX_ENGINE_READING_H

#include "engine/session.h"

/* Reads and parses every record of the catalog. */
bool reading_heads(Session *session);
/* Reads the rest of the records that have a domain or are broken; with `of_all`, of every one. */
bool reading_prose(Session *session, bool of_all);

#endif
