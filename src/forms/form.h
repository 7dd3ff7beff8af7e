/* A form is one way of writing statements. It reads them, and renders the edits to them.
 * A new form is one file in this folder, and its name in BODY_FORMS. */
#ifndef ADRFIX_FORMS_FORM_H
#define ADRFIX_FORMS_FORM_H

#include "forms/edit.h"

/* What a form of the body reads from. */
typedef struct {
    Arena *arena;
    Arena *scratch;
    const Markdown *markdown;
    const Settings *settings;
    StatementList *statements;
    size_t first_heading;
    size_t first_section; /* the first heading after the title */
    const Frame *frame;   /* around the lines being read; may be NULL */
    size_t run_start;     /* the lines of the latest statements that touch each other */
    size_t run_end;
} BodyReader;

typedef VEC(const Statement *) StatementRefs;

/* What the forms render one document's edits into. */
typedef struct {
    const Document *document;
    Splicer splicer;
    YamlEditList keys;     /* these two are spliced once all are known, */
    StatementRefs leaving; /* because they share lines and frames */
    bool *added;           /* see addition_follows_another */
} Rendering;

struct Form {
    /* Above the first section: reads what starts at `line`, up to `limit`, and returns the line
     * after it; `line` itself if this is not its form. May be NULL. */
    size_t (*read_lines)(BodyReader *reader, size_t line, size_t limit);
    /* For each heading that is not nested in another section. May be NULL. */
    void (*read_section)(BodyReader *reader, size_t heading);
    /* Why the edit cannot be made without loss; NULL if it can. */
    const char *(*obstacle)(const Document *document, const Edit *edit);
    void (*render)(Rendering *rendering, const Edit *edit);
    bool takes_siblings; /* another statement can be written like one of its own, beside it */
    bool has_anchor;     /* a link can point to its statements */
    bool is_navigation;  /* its statements are there to be clicked, so no migration removes them */
};

/* In the order in which they are tried. */
// clang-format off
#define BODY_FORMS(FORM)                                                                           \
    FORM(quote)                                                                                    \
    FORM(columns)                                                                                  \
    FORM(table)                                                                                    \
    FORM(shared_line)                                                                              \
    FORM(list)                                                                                     \
    FORM(line)                                                                                     \
    FORM(sentence)                                                                                 \
    FORM(metadata)                                                                                 \
    FORM(links)                                                                                    \
    FORM(section)
// clang-format on

#define DECLARE_FORM(name) extern const Form form_##name;
DECLARE_FORM(frontmatter)
BODY_FORMS(DECLARE_FORM)

/* What the forms of the body share: correcting words, adding, and removing whole lines. */
const char *form_obstacle(const Document *document, const Edit *edit);
void form_render(Rendering *rendering, const Edit *edit);

/* Offers the lines [from, to) to each form. */
void body_read_lines(BodyReader *reader, size_t from, size_t to);

#endif
