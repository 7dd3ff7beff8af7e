/* Every other C library has this function. The build includes the header in base/str.c. */
#ifndef ADRFIX_OS_WINDOWS_MEMMEM_H
#define ADRFIX_OS_WINDOWS_MEMMEM_H

#include <stddef.h>

void *memmem(const void *text, size_t length, const void *needle, size_t needle_length);

#endif
