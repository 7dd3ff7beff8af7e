/* The YAML block at the top of a file, as entries with spans in the file's own bytes. Nothing is
 * ever emitted from this model: a block changes only by splices (see edit.h). */
#ifndef ADRFIX_YAML_FRONTMATTER_H
#define ADRFIX_YAML_FRONTMATTER_H

#include "yaml/yaml.h"

enum { FRONTMATTER_MAX_BYTES = 256 * 1024 };

#define FRONTMATTER_NOT_AT_START                                                                   \
    "frontmatter must open at the very start of the file; move what stands before `---`"

typedef enum {
    SHAPE_EMPTY,
    SHAPE_SCALAR,
    SHAPE_LIST,
    SHAPE_NESTED,  /* lists in a list, such as an unquoted [[wiki link]] */
    SHAPE_MAPPING, /* holds a mapping, such as a template's { accepted } */
} Shape;

static inline bool shape_is_flat(Shape shape) {
    return shape != SHAPE_NESTED && shape != SHAPE_MAPPING;
}

typedef struct {
    Str text; /* decoded */
    Span span;
    ScalarStyle style;
} Item;

typedef SLICE(const Item) Items;

typedef struct {
    Str key;
    Span key_span;
    Span value;  /* as written; if empty, just after the colon */
    Items items; /* for the two nested shapes, every scalar within */
    Shape shape;
    bool flow;
    bool locked; /* read, but never edited */
} YamlEntry;

typedef SLICE(const YamlEntry) YamlEntries;

typedef struct {
    Span yaml;   /* between the fences */
    Span braces; /* set if the whole block is one flow mapping */
    size_t end;  /* where the body starts, whether or not there is a block */
    YamlEntries entries;
    bool exists;
    bool is_below_comment; /* such as a licence; no site takes it for frontmatter there */
    bool closed;           /* no key may be added, as where it might hide one that `<<` merges in */
} Frontmatter;

/* Finds the fences, and no more. */
bool frontmatter_locate(Str text, Frontmatter *frontmatter, Problem *problem);
/* Reads the entries of a block that has been located. They point into `text`. */
bool frontmatter_read(Arena *arena, Str text, Frontmatter *frontmatter, Problem *problem);

/* From the key to the end of the value. */
static inline Span entry_extent(const YamlEntry *entry) {
    return (Span){entry->key_span.start, entry->value.end};
}

/* Whether a line after the first is indented with a tab. libfyaml accepts that after some values
 * and not after others, so no edit may bring the two together. */
bool yaml_has_tab_indentation(Str text);

/* Where the comment starts within `line` of the block, or NOT_FOUND. `entry` is the one that the
 * line may belong to, and `*item` a cursor into its items: start it at 0. */
size_t frontmatter_find_comment(Str text, Span line, const YamlEntry *entry, size_t *item);

#endif
