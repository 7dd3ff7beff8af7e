/* What a file has besides its text: owner, mode, extended attributes and ACL. */
#ifndef ADRFIX_OS_POSIX_ATTRIBUTES_H
#define ADRFIX_OS_POSIX_ATTRIBUTES_H

#include "base/error.h"

/* Gives the new, open `file` those of `model`, and takes away any that it inherited. */
bool attributes_copy(Str model, int file, Error *error);

#endif
