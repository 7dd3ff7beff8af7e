/* One Markdown file as its original bytes, and the statements in them. */
#ifndef ADRFIX_FORMS_DOCUMENT_H
#define ADRFIX_FORMS_DOCUMENT_H

#include "config/settings.h"
#include "forms/statement.h"
#include "markdown/markdown.h"

typedef struct {
    Str text;        /* whole lines from the file's start: its head, and perhaps more */
    Problem problem; /* if there is one, the document has no statements */
    Frontmatter frontmatter;
    size_t head_end;       /* see head.h */
    Statements statements; /* the frontmatter's first, each part in order */
} Document;

typedef struct {
    const Settings *settings;
    size_t reach; /* the head must pass this offset, for something that the caller reads there */
    bool copies;  /* the text will not last, so the document keeps a copy of its start */
} DocumentOptions;

/* `head` gets the Markdown of the head, in `scratch`. It has no lines if nothing can be there. */
Document document_read(Arena *arena, Arena *scratch, Str text, DocumentOptions options,
                       Markdown *head);

static inline bool document_is_broken(const Document *document) {
    return document->problem.message.len > 0;
}
/* The frontmatter's statement with exactly this key, or NULL. */
const Statement *document_key(const Document *document, Str key);
/* Those in the frontmatter, and those in the body. */
Statements document_keys(const Document *document);
Statements document_fields(const Document *document);

/* The `Key: value` lines that open a file without frontmatter, which MkDocs and MultiMarkdown take
 * for its metadata. Empty if there are none. */
Span document_opening_pairs(const Document *document);
/* What keeps the bytes from being read at all, such as their encoding; zeroed if nothing does. */
Problem document_check_bytes(Str text);

#endif
