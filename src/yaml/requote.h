/* Mends the commonest broken frontmatter: `title: Shell: Electron` and `deciders: @ines`. */
#ifndef ADRFIX_YAML_REQUOTE_H
#define ADRFIX_YAML_REQUOTE_H

#include "base/splice.h"
#include "yaml/frontmatter.h"

/* Double-quotes such values. False unless that alone makes the frontmatter valid. */
bool requote(Arena *arena, Str text, const Frontmatter *broken, SpliceList *splices);

#endif
