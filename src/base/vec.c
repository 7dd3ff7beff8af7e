#include "base/vec.h"

typedef struct {
    size_t size;
    int (*compare)(const void *, const void *);
    char *spare; /* room for half of the items */
} Sorter;

static void merge_sort(const Sorter *sorter, char *items, size_t count) {
    if (count < 2)
        return;
    size_t size = sorter->size;
    size_t half = count / 2;
    char *right = items + half * size;
    merge_sort(sorter, items, half);
    merge_sort(sorter, right, count - half);
    if (sorter->compare(right - size, right) <= 0)
        return;
    char *left = memcpy(sorter->spare, items, half * size);
    const char *left_end = left + half * size;
    const char *right_end = items + count * size;
    for (char *out = items; left < left_end; out += size) {
        char **next = right < right_end && sorter->compare(right, left) < 0 ? &right : &left;
        memcpy(out, *next, size);
        *next += size;
    }
}

void vec_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    if (count < 2)
        return;
    Sorter sorter = {size, compare, allocated(malloc(count / 2 * size))};
    merge_sort(&sorter, items, count);
    free(sorter.spare);
}
