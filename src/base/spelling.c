#include "base/spelling.h"

enum {
    COMPARED_BYTES = 64,
    FEW_NAMES = 6,
    LETTERS_PER_SLIP = 3,
    MOST_SLIPS = 3,
    SHORTEST_PART = 3
};

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Or any number from `enough` on, if it is that far. */
static size_t distance_up_to(Str a, Str b, size_t enough) {
    a = str_slice(a, 0, COMPARED_BYTES);
    b = str_slice(b, 0, COMPARED_BYTES);
    if (a.len >= b.len + enough || b.len >= a.len + enough)
        return enough;
    size_t cost[COMPARED_BYTES + 1][COMPARED_BYTES + 1];
    for (size_t i = 0; i <= a.len; i++) {
        size_t lowest = i;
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
            lowest = least(lowest, cost[i][j]);
        }
        if (lowest >= enough)
            return enough;
    }
    return cost[a.len][b.len];
}

size_t spelling_distance(Str a, Str b) {
    return distance_up_to(a, b, COMPARED_BYTES + 1);
}

bool spelling_is_within(Str a, Str b, size_t slips) {
    return distance_up_to(a, b, slips + 1) <= slips;
}

Str spelling_nearest(Str wrong, StrList names) {
    size_t letters = str_trim_set(wrong, "-").len;
    size_t lowest = least(letters / LETTERS_PER_SLIP, MOST_SLIPS) + 1;
    Str nearest = {0};
    EACH (const Str, name, names) {
        size_t distance = distance_up_to(wrong, *name, lowest);
        if (letters >= SHORTEST_PART && str_contains(*name, wrong))
            distance = least(distance, 1);
        if (distance < lowest) {
            lowest = distance;
            nearest = *name;
        }
    }
    return nearest;
}

Str spelling_hint(Arena *arena, Str wrong, StrList names) {
    Str nearest = spelling_nearest(wrong, names);
    if (names.count > FEW_NAMES)
        return nearest.len ? str_format(arena, "did you mean `%.*s`?", FMT(nearest))
                           : STR("no known name is like it.");
    Str all = str_join(arena, names, ", ");
    if (!nearest.len)
        return str_format(arena, "the choices are %.*s", FMT(all));
    return str_format(arena, "did you mean `%.*s`? The choices are %.*s", FMT(nearest), FMT(all));
}
