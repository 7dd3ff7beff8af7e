/* A hash table from text to pointers. Start with `Map map = {.arena = arena}`.
 * Keys are not copied. */
#ifndef ADRFIX_BASE_MAP_H
#define ADRFIX_BASE_MAP_H

#include "base/str.h"

typedef struct MapSlot MapSlot;

typedef struct {
    Arena *arena;
    MapSlot *slots;
    size_t count;
    size_t capacity;
} Map;

/* NULL if the key is absent. */
void *map_get(const Map *map, Str key);
/* Where the key's value is stored, NULL for a new key. Valid until the next insertion. */
void **map_slot(Map *map, Str key);
/* The key's value, which for a new key is made in the map's arena, and zeroed. */
#define MAP_ENTRY(map, key, Type) ((Type *)map_entry(map, key, sizeof(Type)))
void *map_entry(Map *map, Str key, size_t size);
/* For use as a set. False if the key was there already. */
bool map_add(Map *map, Str key);

#endif
