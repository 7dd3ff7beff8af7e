/* Growable arrays in an arena:
 *
 *     VEC(Str) names = {0};
 *     PUSH(arena, &names, name);
 *     EACH (Str, name, names) ...
 */
#ifndef ADRFIX_BASE_VEC_H
#define ADRFIX_BASE_VEC_H

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"

#define VEC(Type)                                                                                  \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity; /* may be less than the count, where the items are borrowed */            \
    }

/* A view of items that belong to something else. Nothing can be pushed on it. */
#define SLICE(Type)                                                                                \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count;                                                                              \
    }

static inline void *vec_make_room(Arena *arena, void *items, size_t count, size_t *capacity,
                                  size_t size) {
    if (count < *capacity)
        return items;
    *capacity = count ? 2 * count : 1;
    void *larger = arena_alloc(arena, *capacity * size);
    return count ? memcpy(larger, items, count * size) : larger;
}

#define PUSH(arena, vec, ...)                                                                      \
    do {                                                                                           \
        (vec)->items = vec_make_room(arena, (vec)->items, (vec)->count, &(vec)->capacity,          \
                                     sizeof *(vec)->items);                                        \
        (vec)->items[(vec)->count] = (__VA_ARGS__);                                                \
        (vec)->count++;                                                                            \
    } while (0)

/* The two members of a SLICE: a copy of the items in `arena`, with no room to spare. */
#define COPY_OF(arena, vec)                                                                        \
    arena_copy(arena, (vec).items, (vec).count * sizeof *(vec).items), (vec).count

/* Moves the items to `arena`. */
#define FREEZE(arena, vec)                                                                         \
    ((vec)->capacity = (vec)->count,                                                               \
     (vec)->items = arena_copy(arena, (vec)->items, (vec)->count * sizeof *(vec)->items))

/* Equal items keep their order. With qsort they do only on some systems. */
void vec_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));
#define SORT(vec, compare) vec_sort((vec).items, (vec).count, sizeof *(vec).items, compare)

#define LAST(vec) ((vec).items[(vec).count - 1])
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

// NOLINTBEGIN(bugprone-macro-parentheses): a type and a name cannot be put in parentheses
#define EACH(Type, item, vec)                                                                      \
    for (Type *item = (vec).items; item && item < (vec).items + (vec).count; item++)
#define EACH_IN(Type, item, array)                                                                 \
    for (Type *item = (array); item < (array) + COUNT_OF(array); item++)
// NOLINTEND(bugprone-macro-parentheses)

/* For SORT, of `uint64_t`. */
static inline int compare_numbers(const void *a, const void *b) {
    return COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

#endif
