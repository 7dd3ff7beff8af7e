/* Compares the two YAML readers. */
#ifndef ADRFIX_TESTS_SUPPORT_SAME_YAML_H
#define ADRFIX_TESTS_SUPPORT_SAME_YAML_H

#include "base/str.h"

typedef enum { YAML_NOT_SIMPLE, YAML_READ_ALIKE, YAML_READ_DIFFERENTLY } YamlAgreement;

YamlAgreement yaml_agreement(Arena *arena, Str block);

#endif
