/* TOML frontmatter, which is recognised but never read. */
#ifndef ADRFIX_YAML_TOML_H
#define ADRFIX_YAML_TOML_H

#include "base/str.h"

bool opens_with_toml(Str text);

#endif
