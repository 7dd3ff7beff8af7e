/* Telling a reference from prose, without knowing which records exist. */
#ifndef ADRFIX_STATUS_NAMING_H
#define ADRFIX_STATUS_NAMING_H

#include "base/str.h"

/* Whether `text` opens with a link, a record's number or a file name. */
bool opens_with_reference(Str text);

/* The length of the references that `text` opens with, up to the first word of prose. */
size_t references_length(Str text);

#endif
