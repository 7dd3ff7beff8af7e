/* Seeded collections whose records state their fields in the body, with comments, code and line
 * endings in odd places. Each comes with what its author meant. */
#ifndef ADRFIX_TESTS_SUPPORT_BODIES_H
#define ADRFIX_TESTS_SUPPORT_BODIES_H

#include "forms/statement.h"

/* Each with the form of its statements. `## Metadata` only frames those of other forms. */
// clang-format off
#define BODY_FORMS(FORM)                                                                           \
    FORM(quote, &form_quote)                                                                       \
    FORM(columns, &form_columns)                                                                   \
    FORM(table, &form_table)                                                                       \
    FORM(shared_line, &form_shared_line)                                                           \
    FORM(list, &form_list)                                                                         \
    FORM(line, &form_line)                                                                         \
    FORM(sentence, &form_sentence)                                                                 \
    FORM(metadata, NULL)                                                                           \
    FORM(links, &form_links)                                                                       \
    FORM(section, &form_section)
// clang-format on

#define NUMBER_FORM(name, form) BODY_FORM_##name,
typedef enum { BODY_FORMS(NUMBER_FORM) BODY_FORM_COUNT } BodyForm;
#undef NUMBER_FORM

typedef struct {
    size_t number; /* from 1 */
    Str path;
    Str text;
    BodyForm form;
    const char *status;
    Str day;         /* as ISO 8601 */
    Str written_day; /* as it stands in the text */
    /* Numbers of records, or 0. Either side may be silent about a supersession. */
    size_t successor;
    size_t dependency;
    StrList words;  /* names, remarks and comments: each is made up, and stands once in the text */
    StrList asides; /* code, comments and prose, most of which look like statements */
} Body;

typedef SLICE(Body) Bodies;

Bodies bodies_generate(Arena *arena, uint64_t seed, size_t count);
void bodies_write(Str root, Bodies bodies);

#endif
