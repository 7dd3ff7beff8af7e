/* What the readers of the body's forms share: body.c has the sections, lines.c the forms that take
 * a line, and tables.c the tables. */
#ifndef ADRFIX_FORMS_BUILDER_H
#define ADRFIX_FORMS_BUILDER_H

#include "config/settings.h"
#include "forms/document.h"
#include "markdown/label.h"
#include "markdown/markdown.h"

typedef struct {
    Arena *arena;
    Arena *scratch;
    const Markdown *markdown;
    const Settings *settings;
    StatementList *statements;
    size_t first_heading;
    const Frame *frame; /* around the lines being read; may be NULL */
} Body;

/* Whether a label or a verb may start right there. Most lines are prose, and stop at this. */
bool body_may_open_field(const Settings *settings, Str text);
/* Reads the statements among the lines [from, to). */
void body_read_lines(Body *body, size_t from, size_t to);
/* Returns the line after the table that starts at `line`; `line` itself if none does. */
size_t body_read_table(Body *body, size_t line);
/* Around the lines [from, to), within the present frame. */
Frame *body_frame(const Body *body, size_t from, size_t to);

/* One statement under construction. */
typedef struct {
    Body *body;
    Statement statement;
    Layout *layout;
    size_t first_line;
    VEC(Item) items;
    StrList comments;
} Builder;

Builder builder_start(Body *body, const Form *form, size_t line, Str label);
/* Adds `value`, a slice of one line, as an item. */
void builder_add_value(Builder *builder, Str value);
/* Adds `value`, the end of `line`, with the lines that wrap it. Returns the line after them. */
size_t builder_add_wrapped(Builder *builder, Str value, size_t line);
/* Adds each paragraph line and bullet of the lines [from, to) as an item. Returns the line
 * after the last item, which wrapping may have taken past `to`. */
size_t builder_add_lines(Builder *builder, size_t from, size_t to);
/* Hands over the statement, which covers the lines before `end`. Returns `end`. */
size_t builder_finish(Builder *builder, size_t end);

typedef VEC(Labelled) Fields;

/* Those on one line, with any labels. */
Fields split_fields(Arena *scratch, Str text);

/* Statements that share the lines [from, to), and so go all together or not at all. Returns their
 * frame. */
Frame *builder_add_sharers(Body *body, const Form *form, Fields fields, size_t from, size_t to);

/* Emphasis after the emoji stays. */
Str without_emoji(Str text);
/* adrfix does not move these, but they show that a table holds fields. */
bool is_familiar_label(Str label);
/* Splits the line at a label that the settings know. Any mark is as good as a colon if a
 * neighbouring line has it too. */
bool split_known_label(const Body *body, size_t line, Labelled *split);
/* Splits `Supersedes X`, `Amended by X` and the like, which need neither colon nor bold. */
Key split_supersession(const Settings *settings, Str text, Labelled *split);
/* Or `Partly superseded by X`. */
Key split_any_supersession(const Settings *settings, Str text, Labelled *split);
/* Whether the line goes on with the paragraph above it, and is no field of its own. */
bool continues_a_value(const Body *body, size_t line);

#endif
