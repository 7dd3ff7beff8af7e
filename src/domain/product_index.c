#include "domain/product_index.h"

/* A trie over the letters and digits of the names, in lower case: all that their spellings share.
 */
struct ProductIndex {
    Arena *arena;
    ProductIndex *child;
    ProductIndex *sibling;
    Str name; /* one that ends here */
    VEC(size_t) owners;
    char letter;
};

ProductIndex *product_index_new(Arena *arena) {
    ProductIndex *node = NEW(arena, ProductIndex);
    node->arena = arena;
    return node;
}

static ProductIndex *child_for(const ProductIndex *node, char letter) {
    ProductIndex *child = node->child;
    while (child && child->letter != to_lower(letter))
        child = child->sibling;
    return child;
}

/* Letters outside ASCII count too, or all Chinese names would be one. */
static bool is_spelt(char c) {
    return is_alnum(c) || !is_ascii(c);
}

void product_index_add(ProductIndex *index, Str name, size_t owner) {
    ProductIndex *node = index;
    for (size_t i = 0; i < name.len; i++) {
        if (!is_spelt(name.data[i]))
            continue;
        if (!child_for(node, name.data[i])) {
            ProductIndex *child = product_index_new(index->arena);
            child->letter = to_lower(name.data[i]);
            child->sibling = node->child;
            node->child = child;
        }
        node = child_for(node, name.data[i]);
    }
    node->name = name;
    PUSH(index->arena, &node->owners, owner);
}

static void note(const ProductIndex *node, ProductHits *hits) {
    if (node->owners.count && map_add(&hits->seen, node->name))
        EACH (const size_t, owner, node->owners)
            PUSH(hits->seen.arena, &hits->owners, *owner);
}

void product_index_scan(const ProductIndex *index, Str text, ProductHits *hits) {
    note(index, hits);
    for (size_t start = 0; index->child && start < text.len; start++) {
        if (!is_spelt(text.data[start]) || (start && is_alnum(text.data[start - 1])))
            continue;
        const ProductIndex *node = index;
        for (size_t at = start; node && at < text.len; at++) {
            if (!is_spelt(text.data[at]))
                continue;
            node = child_for(node, text.data[at]);
            if (node && !is_alnum(str_at(text, at + 1)))
                note(node, hits);
        }
    }
}
