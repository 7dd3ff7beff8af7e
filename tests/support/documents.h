#ifndef ADRFIX_TESTS_SUPPORT_DOCUMENTS_H
#define ADRFIX_TESTS_SUPPORT_DOCUMENTS_H

/* Documents under the default settings. */
#include "forms/edit.h"
#include "forms/verify.h"

static inline Document document_of(Arena *arena, Str text) {
    static const Settings settings;
    Arena scratch = {0};
    Markdown head;
    Document document = document_read(arena, &scratch, text, (DocumentOptions){&settings}, &head);
    arena_free(&scratch);
    return document;
}

#endif
