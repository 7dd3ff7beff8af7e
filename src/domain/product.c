#include "domain/product.h"

#include "base/buf.h"

#define JOINERS " -_./"

static bool is_word_character(char c) {
    return is_alnum(c) || c == '_';
}

/* The dots of ".NET" and "1.2" join no words. */
static bool is_joint(Str name, size_t at) {
    if (at == 0 || !is_one_of(name.data[at], JOINERS))
        return false;
    char before = name.data[at - 1];
    char after = str_at(name, at + 1);
    return is_alnum(before) && is_alnum(after) && !(is_digit(before) && is_digit(after));
}

/* The C of "StyledComponents", but not the X of "MobX". */
static bool starts_inner_word(Str name, size_t at) {
    return at > 0 && is_lower(name.data[at - 1]) && is_upper(name.data[at]) &&
           is_lower(str_at(name, at + 1));
}

/* How much of the start of `text` spells `name`; 0 if it does not. */
static size_t spelled_length(Str text, Str name) {
    size_t at = 0;
    for (size_t i = 0; i < name.len; i++) {
        bool joint = is_joint(name, i);
        if ((joint || starts_inner_word(name, i)) &&
            is_one_of(str_at(text, at), joint ? JOINERS : " -_"))
            at++;
        if (!joint && to_lower(str_at(text, at++)) != to_lower(name.data[i]))
            return 0;
    }
    return at;
}

size_t product_name_find(Str text, Str name, NameForms forms) {
    for (size_t at = 0; name.len && at < text.len; at++) {
        if (to_lower(text.data[at]) != to_lower(name.data[0]) ||
            (at && is_word_character(text.data[at - 1])))
            continue;
        Str rest = str_from(text, at);
        size_t end = spelled_length(rest, name);
        if (!end || ((str_is(name, "REST") || str_is(name, "React")) && !str_starts(rest, name)))
            continue;
        if (forms == NAME_OR_PLURAL && str_at(rest, end) == 's')
            end++;
        if (!is_word_character(str_at(rest, end)))
            return at;
    }
    return NOT_FOUND;
}

Str product_name_key(Arena *arena, Str name) {
    Buf key = {.arena = arena};
    for (size_t i = 0; i < name.len; i++)
        if (!is_joint(name, i))
            buf_add_char(&key, to_lower(name.data[i]));
    return buf_str(&key);
}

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
