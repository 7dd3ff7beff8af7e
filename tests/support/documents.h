#ifndef ADRFIX_TESTS_SUPPORT_DOCUMENTS_H
#define ADRFIX_TESTS_SUPPORT_DOCUMENTS_H

/* Documents under the default settings. */
#include "forms/edit.h"

static inline Document document_of(Arena *arena, Str text) {
    static const Settings settings;
    Document document = document_open(arena, NULL, text);
    document_read_statements(arena, &document, &settings);
    return document;
}

#endif
