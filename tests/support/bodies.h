/* Seeded collections whose records state their fields in the body, with comments, code and line
 * endings in odd places. Each comes with what its author meant. */
#ifndef ADRFIX_TESTS_SUPPORT_BODIES_H
#define ADRFIX_TESTS_SUPPORT_BODIES_H

#include "forms/form.h"

#define NUMBER_FORM(name) BODY_FORM_##name,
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
