/* Builds one statement of the body: its items, its comments and whatever else its lines hold. */
#ifndef ADRFIX_FORMS_BUILDER_H
#define ADRFIX_FORMS_BUILDER_H

#include "forms/form.h"
#include "markdown/label.h"

typedef struct {
    BodyReader *reader;
    Statement statement;
    Layout layout;
    size_t first_line;
    VEC(Item) items;
    StrList comments;
} Builder;

Builder builder_start(BodyReader *reader, const Form *form, size_t line, Str label);
/* Adds `value`, a slice of one line, as an item. */
void builder_add_value(Builder *builder, Str value);
/* Adds `value`, the end of `line`, with the lines that wrap it. Returns the line after them. */
size_t builder_add_wrapped(Builder *builder, Str value, size_t line);
/* Adds each paragraph line and bullet of the lines [from, to) as an item. Returns the line
 * after the last item, which wrapping may have taken past `to`. */
size_t builder_add_lines(Builder *builder, size_t from, size_t to);
/* Pins the statement if the text above would run into what follows the lines before `end` once
 * they are gone, as when `---` turns it into a heading. */
void builder_mind_neighbours(Builder *builder, size_t end);
/* Hands over the statement, which covers the lines before `end`. */
void builder_finish(Builder *builder, size_t end);

/* A whole statement that shares `lines`, given by their numbers, with the others of its frame. They
 * go all together or not at all. An unknown label is passed over. */
void builder_add_sharer(BodyReader *reader, const Form *form, const Frame *frame, Labelled field,
                        Span lines);
/* Whether the line would go with the statements from the `first` on. */
bool builder_has_taken(const BodyReader *reader, size_t first, size_t line);

/* Emphasis after the emoji stays. */
Str without_emoji(Str text);
Str cell_label(Str cell);
/* adrfix does not move these, but they show that a table holds fields. */
bool is_familiar_label(Str label);

/* Splits the line at a label that the settings know. */
bool split_known_label(const BodyReader *reader, size_t line, Labelled *split);
/* Splits `Supersedes X` or `Superseded by X`, which need neither colon nor bold. */
Key split_supersession(const Settings *settings, Str text, Labelled *split);
/* Or `Partly superseded by X`. */
Key split_any_supersession(const Settings *settings, Str text, Labelled *split);
/* Whether the line goes on with the paragraph above it, and is no field of its own. */
bool continues_a_value(const BodyReader *reader, size_t line);

#endif
