/* YAML as a tree with byte spans, from libfyaml's events. libfyaml is called only here, and what
 * it misreads is dealt with here or, where that takes whole entries, in frontmatter.c. */
#ifndef ADRFIX_YAML_YAML_H
#define ADRFIX_YAML_YAML_H

#include "base/buf.h"

enum { YAML_MAX_DEPTH = 64 };

typedef enum { STYLE_PLAIN, STYLE_SINGLE, STYLE_DOUBLE, STYLE_BLOCK } ScalarStyle;
typedef enum { YAML_SCALAR, YAML_SEQUENCE, YAML_MAPPING } YamlKind;

typedef struct YamlNode YamlNode;
struct YamlNode {
    YamlKind kind;
    ScalarStyle style;
    bool flow;
    bool alias;      /* a copy of the anchored node that shares its children */
    bool locked;     /* it is or holds a block scalar, anchor, alias or tag */
    Str text;        /* decoded; a slice of the source where the two are the same */
    Span span;       /* with quotes and brackets; empty for an empty value */
    YamlNode *first; /* a mapping's children are key, value, key, value, ... */
    YamlNode *next;
};

/* A fault in the text. It is no Error, because the run goes on and reports it as a finding. */
typedef struct {
    Str message; /* empty if there is none */
    size_t offset;
    bool is_limit; /* the text is too large, not wrong */
} Problem;

/* Parses `span` of `text`; offsets count from the start of `text`.
 * `*root` is NULL if there is nothing but comments. */
bool yaml_parse(Arena *arena, Str text, Span span, YamlNode **root, Problem *problem);

/* Skips white space and comments. */
size_t yaml_next_token(Str text, size_t at);
/* The value of `key`; NULL if `mapping` is NULL, is no mapping, or lacks it. */
const YamlNode *yaml_child(const YamlNode *mapping, const char *key);
/* A value that is absent, `null` or `~`. */
bool yaml_is_null(const YamlNode *node);

/* scalar.c: writing one scalar. */

/* Whether YAML 1.1 and 1.2 readers both read `text`, unquoted, as that string. */
bool scalar_can_be_plain(Str text, bool in_flow);
/* Whether `text` needs no escapes, as it could not have in a comment. */
bool scalar_is_printable(Str text);
/* Whether unquoted `text` would fall apart between `[` and `]`. */
bool scalar_breaks_flow(Str text);
/* In `style` if that can hold the text, else in double quotes. */
Str scalar_write(Arena *arena, Str text, ScalarStyle style, bool in_flow);

#endif
