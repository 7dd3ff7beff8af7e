#include "base/arena.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 8, FIRST_CHUNK = 8 * 1024, LARGEST_CHUNK = 1024 * 1024 };

struct ArenaChunk {
    ArenaChunk *older;
    Arena *branch; /* if that is what the chunk holds */
};

static _Noreturn void run_out_of_memory(void) {
    fputs("adrfix: out of memory\n", stderr);
    fflush(stderr); /* It may be buffered, and abort() flushes nothing. */
    abort();
}

void *allocated(void *memory) {
    if (!memory)
        run_out_of_memory();
    return memory;
}

static char *add_chunk(Arena *arena, size_t size) {
    ArenaChunk *chunk = allocated(malloc(size));
    *chunk = (ArenaChunk){arena->chunks};
    arena->chunks = chunk;
    arena->reserved += size;
    return (char *)(chunk + 1);
}

static size_t next_chunk_size(const Arena *arena) {
#ifdef ADRFIX_SANITIZE
    (void)arena;
    return 0; /* Each allocation gets a chunk of its own, so that ASan sees overruns. */
#else
    if (arena->is_branch)
        return 0;
    size_t own = arena->reserved - arena->adopted;
    size_t size = own < LARGEST_CHUNK ? own : LARGEST_CHUNK;
    return size > FIRST_CHUNK ? size : FIRST_CHUNK;
#endif
}

void *arena_alloc(Arena *arena, size_t size) {
    if (size > PTRDIFF_MAX) /* The sums below would wrap around. */
        run_out_of_memory();
    size_t padded = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (padded > arena->left || !arena->next) {
        size_t chunk_size = next_chunk_size(arena);
        if (size >= chunk_size / 4)
            return add_chunk(arena, sizeof(ArenaChunk) + size);
        arena->next = add_chunk(arena, chunk_size);
        arena->left = chunk_size - sizeof(ArenaChunk);
    }
    void *memory = arena->next;
    arena->next += padded;
    arena->left -= padded;
    return memory;
}

void *arena_zeroed(Arena *arena, size_t count, size_t size) {
    if (size && count > SIZE_MAX / size)
        run_out_of_memory();
    return memset(arena_alloc(arena, count * size), 0, count * size);
}

void *arena_copy(Arena *arena, const void *source, size_t size) {
    return size ? memcpy(arena_alloc(arena, size), source, size) : NULL;
}

void arena_adopt(Arena *into, Arena *from) {
    ArenaChunk **end = &from->chunks;
    while (*end)
        end = &(*end)->older;
    *end = into->chunks;
    into->chunks = from->chunks;
    into->reserved += from->reserved;
    into->adopted += from->reserved;
    *from = (Arena){0};
}

Arena *arena_branch(Arena *arena) {
    Arena *branch = (void *)add_chunk(arena, sizeof(ArenaChunk) + sizeof(Arena));
    *branch = (Arena){.is_branch = true};
    arena->chunks->branch = branch;
    return branch;
}

void arena_free(Arena *arena) {
    while (arena->chunks) {
        ArenaChunk *older = arena->chunks->older;
        if (arena->chunks->branch)
            arena_free(arena->chunks->branch);
        free(arena->chunks);
        arena->chunks = older;
    }
    *arena = (Arena){0};
}
