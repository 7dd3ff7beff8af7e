#include "base/map.h"

enum { FIRST_CAPACITY = 4 };

struct MapSlot {
    Str key; /* NULL data marks a free slot */
    void *value;
};

static MapSlot *find(const Map *map, Str key) {
    uint64_t hash = str_hash(key);
    size_t mask = map->capacity - 1;
    size_t at = (size_t)(hash ^ (hash >> 32)) & mask;
    while (map->slots[at].key.data && !str_equal(map->slots[at].key, key))
        at = (at + 1) & mask;
    return &map->slots[at];
}

static void grow(Map *map) {
    Map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    map->slots = NEW_ARRAY(map->arena, MapSlot, map->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].key.data)
            *find(map, old.slots[i].key) = old.slots[i];
}

void *map_get(const Map *map, Str key) {
    return map->count ? find(map, key)->value : NULL;
}

void **map_slot(Map *map, Str key) {
    if (2 * map->count >= map->capacity)
        grow(map);
    MapSlot *slot = find(map, key);
    if (!slot->key.data) {
        slot->key = (Str){str_chars(key), key.len};
        map->count++;
    }
    return &slot->value;
}

void *map_entry(Map *map, Str key, size_t size) {
    void **slot = map_slot(map, key);
    if (!*slot)
        *slot = arena_zeroed(map->arena, 1, size);
    return *slot;
}

bool map_add(Map *map, Str key) {
    void **slot = map_slot(map, key);
    bool is_new = !*slot;
    *slot = map->arena;
    return is_new;
}
