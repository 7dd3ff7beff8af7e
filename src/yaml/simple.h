/* Most frontmatter is `key: value` lines and flat lists, and starting libfyaml costs more than
 * opening the file. This reads that subset, to the very tree that libfyaml gives; a test and the
 * `document` fuzzer compare the two. */
#ifndef ADRFIX_YAML_SIMPLE_H
#define ADRFIX_YAML_SIMPLE_H

#include "yaml/yaml.h"

/* NULL for anything else, valid or not. The text is UTF-8, with no control characters but tabs
 * and line breaks. */
YamlNode *yaml_parse_simple(Arena *arena, Str text, Span span);

#endif
