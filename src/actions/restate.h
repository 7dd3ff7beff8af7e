/* Sets a record's status, in its own form. Each function returns why it cannot, or NULL. */
#ifndef ADRFIX_ACTIONS_RESTATE_H
#define ADRFIX_ACTIONS_RESTATE_H

#include "actions/amendment.h"

/* A history gains an entry for `day`. What a status says beyond its word is kept. */
const char *restate_status(Amendment *amendment, FileId file, StatusText wanted, Date day);
/* Puts a line of its own below the title, or below the fields there. */
const char *restate_add_line(Amendment *amendment, FileId file, Str line);

/* A key such as `statut`, which holds the status though adrfix does not read it; or NULL. */
const Statement *restate_foreign_key(const Record *record);

#endif
