#include "base/spelling.h"

enum { COMPARED_BYTES = 64, FEW_NAMES = 6 };

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

size_t spelling_distance(Str a, Str b) {
    a = str_slice(a, 0, COMPARED_BYTES);
    b = str_slice(b, 0, COMPARED_BYTES);
    size_t cost[COMPARED_BYTES + 1][COMPARED_BYTES + 1];
    for (size_t i = 0; i <= a.len; i++) {
        for (size_t j = 0; j <= b.len; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            bool differs = to_lower(a.data[i - 1]) != to_lower(b.data[j - 1]);
            size_t best = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                                cost[i - 1][j - 1] + (differs ? 1 : 0));
            bool swapped =
                i > 1 && j > 1 && a.data[i - 1] == b.data[j - 2] && a.data[i - 2] == b.data[j - 1];
            cost[i][j] = swapped ? least(best, cost[i - 2][j - 2] + 1) : best;
        }
    }
    return cost[a.len][b.len];
}

Str spelling_hint(Arena *arena, Str wrong, StrList names) {
    Str nearest = {0};
    size_t lowest = SIZE_MAX;
    EACH (const Str, name, names) {
        size_t distance =
            wrong.len && str_contains(*name, wrong) ? 1 : spelling_distance(wrong, *name);
        if (distance < lowest) {
            lowest = distance;
            nearest = *name;
        }
    }
    if (names.count > FEW_NAMES)
        return str_format(arena, "did you mean `%.*s`?", FMT(nearest));
    Str all = str_join(arena, names, ", ");
    return str_format(arena, "did you mean `%.*s`? The choices are %.*s", FMT(nearest), FMT(all));
}
