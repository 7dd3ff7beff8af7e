/* Memory that is freed all at once. A zeroed Arena is ready to use.
 * Running out of memory aborts: no caller could do anything better. */
#ifndef ADRFIX_BASE_ARENA_H
#define ADRFIX_BASE_ARENA_H

#include <stdbool.h>
#include <stddef.h>

typedef struct ArenaChunk ArenaChunk;

typedef struct {
    ArenaChunk *chunks;
    char *next;
    size_t left;
    size_t reserved;
    size_t adopted; /* of those bytes; they say nothing of how fast this arena grows */
    bool is_branch;
} Arena;

/* Uninitialised, and aligned for pointers and 64-bit integers. */
void *arena_alloc(Arena *arena, size_t size);
void *arena_zeroed(Arena *arena, size_t count, size_t size);
void *arena_copy(Arena *arena, const void *source, size_t size);
/* Moves all of `from` into `into`. */
void arena_adopt(Arena *into, Arena *from);
/* An arena for a few allocations that may come later, on any thread. It is freed with `arena`, or
 * with whichever adopts that. */
Arena *arena_branch(Arena *arena);
void arena_free(Arena *arena);

#define NEW(arena, Type) ((Type *)arena_zeroed(arena, 1, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_zeroed(arena, count, sizeof(Type)))

/* Returns the result of an allocation, or aborts if it failed. */
void *allocated(void *memory);

#endif
