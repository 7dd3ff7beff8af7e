/* Changes to frontmatter, said in keys rather than offsets. Style and quoting are settled here. */
#ifndef ADRFIX_YAML_EDIT_H
#define ADRFIX_YAML_EDIT_H

#include "base/splicer.h"
#include "yaml/frontmatter.h"

typedef enum {
    YAML_RENAME_KEY,
    YAML_SET_VALUE, /* to one scalar; adds the key if there is no entry */
    YAML_SET_ITEM,
    YAML_ADD_ITEM, /* a scalar grows into a list; adds the key if there is no entry */
    YAML_REMOVE_ITEM,
    YAML_MAKE_LIST,
    YAML_REMOVE_KEY,
} YamlEditKind;

typedef enum {
    VALUE_STRING,
    VALUE_DATE,
    VALUE_BOOLEAN,
    VALUE_NUMBER,
    VALUE_MAPPING, /* `{a: b, c: d}`, of plain words; only for adding to a list of such */
} ValueType;

/* How a new value is written. */
typedef struct {
    ValueType type;
    bool as_list;  /* an addition makes a list even if it has one item */
    bool replaces; /* the old value means "none", and gives way to an addition */
    bool in_order; /* an addition is not sorted among those made with it */
} Manner;

typedef struct {
    YamlEditKind kind;
    Manner manner;
    const YamlEntry *entry; /* NULL for a new key */
    const char *key;        /* the new key, or the new name */
    Str text;
    Str comment; /* for a new key */
    size_t item;
} YamlEdit;

typedef VEC(YamlEdit) YamlEditList;

/* Why the edit cannot be made without loss; NULL if it can. */
const char *yaml_edit_obstacle(Str text, const Frontmatter *frontmatter, const YamlEdit *edit);

/* Adds the splices for edits that have no obstacle, merged where they share a key. A new block is
 * set off from the body, whose first character will be `body_starts`, or NUL. */
void yaml_splice(Splicer *splicer, const Frontmatter *frontmatter, YamlEditList edits,
                 char body_starts);

/* Whether `after` has exactly the entries of `before` plus `edits`. */
bool yaml_verify(Arena *scratch, const Frontmatter *before, YamlEditList edits,
                 const Frontmatter *after);

/* Mends the commonest broken frontmatter, `title: Shell: Electron` and `deciders: @ines`, by
 * double-quoting such values; and `tag:web` by a space. False unless that alone makes it valid. */
bool requote(Arena *arena, Str text, const Frontmatter *broken, SpliceList *splices);

/* For this folder: all that a set of edits does to each key. Both the splices and their check are
 * derived from it. */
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
