/* The form `status: accepted`, between fences. */
#ifndef ADRFIX_FORMS_FRONTMATTER_H
#define ADRFIX_FORMS_FRONTMATTER_H

#include "forms/edit.h"

/* One for each entry. */
StatementList frontmatter_statements(Arena *arena, const Frontmatter *frontmatter);
YamlEdit frontmatter_edit(const Edit *edit);

#endif
