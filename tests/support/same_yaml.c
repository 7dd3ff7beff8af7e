#include "support/same_yaml.h"

#include "yaml/simple.h"

static bool are_alike(const YamlNode *a, const YamlNode *b) {
    for (; a && b; a = a->next, b = b->next)
        if (a->kind != b->kind || a->style != b->style || a->flow != b->flow ||
            a->alias != b->alias || a->locked != b->locked || !str_equal(a->text, b->text) ||
            a->span.start != b->span.start || a->span.end != b->span.end ||
            !are_alike(a->first, b->first))
            return false;
    return !a && !b;
}

YamlAgreement yaml_agreement(Arena *arena, Str block) {
    Span whole = {0, block.len};
    YamlNode *chosen = NULL;
    YamlNode *full = NULL;
    Problem problem;
    if (!yaml_parse(arena, block, whole, &chosen, &problem) ||
        !yaml_parse_simple(arena, block, whole))
        return YAML_NOT_SIMPLE;
    return yaml_parse_fully(arena, block, whole, &full, &problem) && are_alike(chosen, full)
               ? YAML_READ_ALIKE
               : YAML_READ_DIFFERENTLY;
}
