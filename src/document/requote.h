/* Mends the commonest broken frontmatter: `title: Shell: Electron` and `deciders: @ines`. */
#ifndef ADRFIX_DOCUMENT_REQUOTE_H
#define ADRFIX_DOCUMENT_REQUOTE_H

#include "base/splice.h"
#include "document/document.h"

/* Double-quotes such values. False unless that alone makes the frontmatter valid. */
bool requote(Arena *arena, const Document *broken, SpliceList *splices);

#endif
