#include "rules/diagnostic.h"

uint64_t diagnostic_fingerprint(const Diagnostic *diagnostic, Str path) {
    Spot spot = diagnostic->spot;
    Arena scratch = {0};
    Str parts[] = {str_of(diagnostic->rule->name), path, str_of(key_name(spot.key)), spot.value};
    uint64_t hash = str_hash(str_join(&scratch, (StrList){parts, COUNT_OF(parts)}, "\n"));
    arena_free(&scratch);
    return hash;
}
