/* All that a set of edits does to each frontmatter key. Both the splices and their check are
 * derived from it. */
#ifndef ADRFIX_YAML_KEY_PLAN_H
#define ADRFIX_YAML_KEY_PLAN_H

#include "yaml/edit.h"

typedef struct {
    Str text;
    bool removed;
    bool changed;
} ItemPlan;

typedef struct {
    const YamlEntry *entry; /* NULL for a new key */
    Str key;                /* its name afterwards */
    ItemPlan *items;        /* one for each item of the entry */
    StrList added;
    Str comment;
    ValueType type;
    bool touched; /* the value changes */
    bool removed;
    bool overwritten; /* `added` is the whole new value */
    bool as_list;
    bool in_order;
} KeyPlan;

typedef VEC(KeyPlan) KeyPlanList;

/* One plan for each frontmatter entry, in order, then one for each new key. */
KeyPlanList key_plans_make(Arena *arena, const Frontmatter *frontmatter, YamlEditList edits);

#endif
