/* The record that a place in a document points to, and how a record is described there. */
#ifndef ADRFIX_SERVER_CURSOR_H
#define ADRFIX_SERVER_CURSOR_H

#include "server/documents.h"

typedef struct {
    Arena *arena;
    const Snapshot *snapshot;
    const Record *holder; /* a record; or a page, made up if the engine has none */
    Str text;
    size_t offset;
} Cursor;

typedef struct {
    const Record *record; /* NULL if nothing there names one */
    Span span;
} Pointer;

Cursor cursor_at(Arena *arena, const OpenDocument *document, size_t offset);
/* By the widest mention there. */
Pointer cursor_follow(const Cursor *cursor);
/* The ID, name or path around the cursor; it may be empty. */
Span cursor_word(const Cursor *cursor);

Str cursor_title_of(const Record *record);
/* As written where it is not one of the standard five; empty if there is none. */
Str cursor_status_of(const Cursor *cursor, const Record *record);

#endif
