#ifndef ADRFIX_RECORD_RESOLVE_H
#define ADRFIX_RECORD_RESOLVE_H

/* From one name, number or path to the record that it means. */
#include "record/reference.h"

/* An ID, a name or a path, with nothing else in it. */
Reference resolve_name(const Viewpoint *from, Str text);
/* `text` is the whole of `number`. */
Reference resolve_id(const Viewpoint *from, Str text, Number number);
/* By its target, checked against its text, with the remark that its text or title makes. */
Reference resolve_link(const Viewpoint *from, const Link *link);

/* The quick way for the commonest target, a record's exact relative path; else NULL. */
const Identity *resolve_exact(const Viewpoint *from, Str target);

bool is_url(Str text);

#endif
