/* One version of a Markdown file: its bytes, and their one parse. An edit makes another.
 *
 * Most bodies hold nothing for a rule, and a parse costs five times what the rest of a check does.
 * So a body is parsed when it is first asked for, and whoever looks at every file scans the text
 * first. Such a scan errs towards yes, and says nothing of what the text means. */
#ifndef ADRFIX_FORMS_DOCUMENT_H
#define ADRFIX_FORMS_DOCUMENT_H

#include "config/settings.h"
#include "forms/statement.h"
#include "markdown/link.h"
#include "repo/catalog.h"

/* A body has a handful of statements. More than this is prose or data, and is left alone. */
enum { MAX_STATEMENTS = 256 };

typedef struct Parse Parse;

typedef struct {
    const Identity *identity;
    Str text;        /* whole, and a NUL follows; empty if the file is too large */
    Problem problem; /* if there is one, the document has no keys, and takes no edits */
    Frontmatter frontmatter;
    Parse *parse;
    bool has_labels;          /* see body_has_labels */
    bool has_too_many_fields; /* so none of them is read */
    Statements statements;    /* the frontmatter's first, each part in order */
} Document;

/* All but the statements. `text` must last as long as `arena`. */
Document document_open(Arena *arena, const Identity *identity, Str text);
/* Reads them, in place of any that other settings gave. */
void document_read_statements(Arena *arena, Document *document, const Settings *settings);

/* Only one thread at a time may ask these two of a document. */
const Markdown *document_body(const Document *document);
LinkList document_links(const Document *document);

static inline bool document_is_broken(const Document *document) {
    return document->problem.message.len > 0;
}
/* The frontmatter's statement with exactly this key, or NULL. */
const Statement *document_key(const Document *document, Str key);
/* Those in the frontmatter, and those in the body. */
Statements document_keys(const Document *document);
Statements document_fields(const Document *document);

/* What keeps the bytes from being read at all, such as their encoding; zeroed if nothing does. */
Problem document_check_bytes(Str text);

/* These are in body.c. The first is whether the text is worth parsing for statements: a label seems
 * to open a line or a part of one. */
bool body_has_labels(Str text, const Settings *settings);
/* Appends to `statements`, which is in `scratch`. What they point to is in `arena`. False,
 * with nothing appended, past MAX_STATEMENTS. */
bool body_read(Arena *arena, Arena *scratch, const Markdown *markdown, const Settings *settings,
               StatementList *statements);
/* The title's line, or NOT_FOUND if the text opens with a section such as "Context". */
size_t body_title(const Markdown *markdown, const Settings *settings);
bool body_is_links_heading(const Markdown *markdown, size_t heading, const Settings *settings);

#endif
