#include "base/map.h"

#include <limits.h>

enum { FIRST_CAPACITY = 4 };

struct MapSlot {
    Str key; /* NULL data marks a free slot */
    void *value;
};

/* Eight bytes at a step, since most keys are paths. Unlike str_hash, it is never stored. */
static uint64_t hash_of(Str key) {
    uint64_t hash = key.len;
    for (size_t at = 0; at < key.len; at += sizeof hash) {
        uint64_t word = 0;
        if (key.len - at >= sizeof word)
            memcpy(&word, key.data + at, sizeof word);
        else
            for (size_t i = at; i < key.len; i++)
                word = word << CHAR_BIT | (unsigned char)key.data[i];
        hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32;
    }
    return hash * 0x9E3779B97F4A7C15U;
}

static MapSlot *find(const Map *map, Str key) {
    uint64_t hash = hash_of(key);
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
