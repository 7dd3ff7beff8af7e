/* Growable arrays in an arena:
 *
 *     VEC(Str) names = {0};
 *     PUSH(arena, &names, name);
 *     EACH (Str, name, names) ...
 */
#ifndef ADRFIX_BASE_VEC_H
#define ADRFIX_BASE_VEC_H

#include <stdlib.h>
#include <string.h>

#include "base/arena.h"

#define VEC(Type)                                                                                  \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count;                                                                              \
    }

/* The capacity is not stored: it is the count, rounded up to a power of two. */
static inline void *vec_make_room(Arena *arena, void *items, size_t count, size_t size) {
    if (count == 0)
        return arena_alloc(arena, size);
    if (count & (count - 1))
        return items;
    return memcpy(arena_alloc(arena, 2 * count * size), items, count * size);
}

#define PUSH(arena, vec, ...)                                                                      \
    do {                                                                                           \
        (vec)->items = vec_make_room(arena, (vec)->items, (vec)->count, sizeof *(vec)->items);     \
        (vec)->items[(vec)->count] = (__VA_ARGS__);                                                \
        (vec)->count++;                                                                            \
    } while (0)

/* Moves the items to `arena`, without room to spare: push nothing afterwards. */
#define FREEZE(arena, vec)                                                                         \
    ((vec)->items = arena_copy(arena, (vec)->items, (vec)->count * sizeof *(vec)->items))

#define SORT(vec, compare)                                                                         \
    ((vec).count > 1 ? qsort((vec).items, (vec).count, sizeof *(vec).items, compare) : (void)0)

#define LAST(vec) ((vec).items[(vec).count - 1])
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

// NOLINTBEGIN(bugprone-macro-parentheses): a type and a name cannot be put in parentheses
#define EACH(Type, item, vec)                                                                      \
    for (Type *item = (vec).items; item && item < (vec).items + (vec).count; item++)
#define EACH_IN(Type, item, array)                                                                 \
    for (Type *item = (array); item < (array) + COUNT_OF(array); item++)
// NOLINTEND(bugprone-macro-parentheses)

#endif
