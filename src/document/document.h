/* One Markdown file as its original bytes plus spans. Nothing is ever emitted from this model:
 * a document changes only by splices into its text (see edit.h). */
#ifndef ADRFIX_DOCUMENT_DOCUMENT_H
#define ADRFIX_DOCUMENT_DOCUMENT_H

#include "document/label.h"
#include "document/yaml.h"

enum { DOCUMENT_MAX_BYTES = 16 * 1024 * 1024, FRONTMATTER_MAX_BYTES = 256 * 1024 };

typedef enum {
    FORM_FRONTMATTER,
    FORM_LINE,    /* `**Status:** accepted`, with or without a bullet */
    FORM_TABLE,   /* `| Status | accepted |` */
    FORM_SECTION, /* `## Status` */
    FORM_LINK,    /* `* Supersedes X` under `## Links`; never removed */
} FieldForm;

typedef enum {
    SHAPE_EMPTY,
    SHAPE_SCALAR,
    SHAPE_LIST,
    SHAPE_NESTED,  /* lists in a list, such as an unquoted [[wiki link]] */
    SHAPE_MAPPING, /* holds a mapping, such as a template's { accepted } */
} FieldShape;

/* A scalar in frontmatter; in the body, a value, bullet or paragraph. */
typedef struct {
    Str text;
    Span span;
    ScalarStyle style;
} Item;

typedef enum { HEADER_IS_A_ROW, HEADER_EMPTY, HEADER_TITLES } TableHeader;

typedef struct {
    TableHeader header;
    Span frame;  /* the header and delimiter lines */
    size_t rows; /* with the header, if that is a row like the others */
} Table;

/* How a field stands in the body. */
typedef struct {
    Span lines;
    Str comment; /* its trailing HTML comments, less the template's `optional` */
    const Table *table;
    bool has_more;  /* its lines hold something that is no item, such as code */
    bool pinned;    /* removing it would change how the text around it reads */
    bool leads;     /* no heading stands above it, so what follows could come to open the file */
    bool tentative; /* it may be prose: only a valid value makes it a field */
} Layout;

typedef struct {
    Str key; /* or label, as written */
    Span key_span;
    Span value;           /* frontmatter: as written; if empty, just after the colon */
    VEC(Item) items;      /* for the two nested shapes, every scalar within */
    const Layout *layout; /* NULL in frontmatter */
    FieldForm form;
    FieldShape shape;
    bool flow;
    bool locked; /* read, but never edited */
} Field;

typedef VEC(Field) FieldList;

typedef struct {
    Str text;
    Problem problem; /* if there is one, the document has no fields */
    Span yaml;       /* between the fences */
    Span braces;     /* set if the whole frontmatter is one flow mapping */
    size_t body_start;
    size_t head_end;  /* no metadata lies beyond, so edits may leave the rest uncopied */
    FieldList fields; /* frontmatter first, each part in order */
    bool has_frontmatter;
    bool closed; /* no key may be added, as where it might hide one that `<<` merges in */
} Document;

/* How much of `text` a parse needs: any longer prefix of whole lines gives the same document. */
size_t document_head_end(Str text, const Labels *labels);
/* The document points into `text`. */
Document document_parse(Arena *arena, Str text, const Labels *labels);

static inline bool document_is_broken(const Document *document) {
    return document->problem.message.len > 0;
}
static inline bool field_in_body(const Field *field) {
    return field->form != FORM_FRONTMATTER;
}
/* The frontmatter's field with exactly this key, or NULL. */
const Field *document_field(const Document *document, Str key);
/* The first item's text, if there is one. */
Str field_text(const Field *field);
/* The bytes that belong to the field, from its key on. */
Span field_extent(const Field *field);
/* The line break that new lines get. */
Str document_line_break(const Document *document);

#endif
