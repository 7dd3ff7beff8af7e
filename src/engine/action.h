/* A change that the user asks for by name, such as a renumbering. It is made at once, in one root,
 * and holds only what follows from the request. */
#ifndef ADRFIX_ENGINE_ACTION_H
#define ADRFIX_ENGINE_ACTION_H

#include <adrfix/adrfix.h>

#include "patch/change.h"

typedef struct {
    FileChangeList changes; /* with paths from the root */
    StrList results;        /* lines for stdout, such as the path of a new file */
    StrList leftovers;      /* `FILE:LINE: ...`, for each place that a person must look at */
    bool written;
} Action;

/* What the command line says. */
typedef struct {
    StrList operands;
    StrList superseded; /* --supersedes */
    bool only_plans;
} Order;

/* One such command. After a failure, the run's error says why. */
typedef struct {
    /* Before the root is known: checks the operands, and adds any PATH that they imply. May be
     * NULL. */
    bool (*prepare)(adrfix *run, const Order *order);
    /* With the records listed but not read, and other writers kept out. */
    bool (*plan)(adrfix *run, const Order *order, Action *action);
    bool takes_changed; /* else --base only names the base branch */
} Verb;

/* Plans, and writes unless the order says not to. */
bool action_run(adrfix *run, const Verb *verb, const Order *order, Action *action);

#endif
