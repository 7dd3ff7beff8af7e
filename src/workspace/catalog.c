#include "workspace/catalog.h"

#include "base/map.h"
#include "base/path.h"
#include "base/utf8.h"

#define USUAL_PREFIX STR("ADR")

/* Lower is better; the parts add up. */
enum {
    RANK_OTHER_PREFIX = 1,
    RANK_INDIRECT = 2,
    RANK_OTHER_PLACE = 4,
    RANK_OTHER_COLLECTION = 8,
    RANK_DELETED = 16,
    RANK_NONE = 32,
};

static char prefix_character(char c) {
    return (char)(c == '_' || c == ' ' ? '-' : to_upper(c));
}

Identity identity_make(Arena *arena, Str path, FileName name, Str collection_folder,
                       size_t collection, Role role) {
    Identity identity = {.path = path,
                         .folder = path_folder(path),
                         .place = path_folder(name.is_folders ? path_folder(path) : path),
                         .stem = name.stem,
                         .title = name.title,
                         .id = name.stem,
                         .digits = name.number.digits,
                         .number = str_to_number(name.number.digits),
                         .suffix = name.number.suffix,
                         .collection = collection,
                         .role = role};
    if (name.number.prefix.len)
        identity.prefix = str_map(arena, name.number.prefix, prefix_character);
    else
        identity.prefix =
            str_among(path_name(collection_folder), "odr|.odr") ? STR("ODR") : USUAL_PREFIX;
    if (name.kind == NAME_NUMBERED) {
        Str parts[] = {
            identity.prefix, STR("-"), identity.digits, {&identity.suffix, identity.suffix != 0}};
        identity.id = str_join(arena, (StrList){parts, COUNT_OF(parts)}, "");
    }
    return identity;
}

Str identity_name(const Identity *identity) {
    return str_from(identity->path, identity->place.len + (identity->place.len > 0));
}

Str identity_corpus(const Identity *identity) {
    for (Str rest = identity->prefix; rest.len;)
        if (str_equal(str_cut(&rest, '-'), USUAL_PREFIX))
            return USUAL_PREFIX;
    return str_slice(identity->prefix, 0, str_find_char(identity->prefix, '-'));
}

static uint32_t *bucket(const Catalog *catalog, CatalogIndex index, Str text, uint64_t number) {
    uint64_t hash = (str_hash(text) + number) * 0x9E3779B97F4A7C15U;
    return &catalog->buckets[index][(hash >> 32) & catalog->bucket_mask];
}

/* Chains hold positions plus one, so that zero ends them. */
static Identity *chained(const Catalog *catalog, uint32_t link) {
    return link ? &catalog->identities.items[link - 1] : NULL;
}

static void chain(Identity *identity, CatalogIndex index, uint32_t *head) {
    identity->next[index] = *head;
    *head = (uint32_t)identity->index + 1;
}

/* Two files with one number are told apart by their whole names. */
static void find_twin(const Catalog *catalog, Identity *identity) {
    Identity *other = chained(catalog, identity->next[BY_PLACE_AND_NUMBER]);
    for (; other; other = chained(catalog, other->next[BY_PLACE_AND_NUMBER])) {
        if (other->role != ROLE_RECORD || other->number != identity->number ||
            other->suffix != identity->suffix || !str_equal(other->prefix, identity->prefix) ||
            !str_equal(other->place, identity->place))
            continue;
        identity->id = identity->stem;
        other->id = other->stem;
        /* Drafts and introductions share the number 0. */
        if (identity->number == 0)
            return;
        if (!titles_are_versions(identity->title, other->title)) {
            identity->twin = other;
            other->twin = identity;
            return;
        }
    }
}

void catalog_index(Arena *arena, Catalog *catalog) {
    while (catalog->bucket_mask < catalog->identities.count)
        catalog->bucket_mask = 2 * catalog->bucket_mask + 1;
    for (CatalogIndex index = 0; index < INDEX_COUNT; index++)
        catalog->buckets[index] = NEW_ARRAY(arena, uint32_t, catalog->bucket_mask + 1);
    Map prefixes = {.arena = arena};
    for (size_t i = catalog->identities.count; i-- > 0;) {
        Identity *identity = &catalog->identities.items[i];
        identity->index = i;
        catalog->record_count += identity->role == ROLE_RECORD;
        chain(identity, BY_STEM, bucket(catalog, BY_STEM, identity->stem, 0));
        if (identity->digits.len == 0)
            continue;
        if (map_add(&prefixes, identity->prefix))
            PUSH(arena, &catalog->prefixes, identity->prefix);
        chain(identity, BY_NUMBER, bucket(catalog, BY_NUMBER, (Str){0}, identity->number));
        chain(identity, BY_PLACE_AND_NUMBER,
              bucket(catalog, BY_PLACE_AND_NUMBER, identity->place, identity->number));
        if (identity->role == ROLE_RECORD)
            find_twin(catalog, identity);
    }
}

static bool has_prefix(const Catalog *catalog, Str prefix) {
    EACH (const Str, known, catalog->prefixes)
        if (phrase_equal(prefix, *known))
            return true;
    return false;
}

bool catalog_knows_prefix(const Catalog *catalog, Str prefix) {
    return str_equal_fold(prefix, USUAL_PREFIX) || has_prefix(catalog, prefix);
}

typedef struct {
    Lookup lookup;
    int rank;
} Search;

static void consider(Search *search, const Identity *from, const Identity *candidate, int rank) {
    rank += (str_equal(candidate->place, from->place) ? 0 : RANK_OTHER_PLACE) +
            (candidate->collection == from->collection ? 0 : RANK_OTHER_COLLECTION) +
            (candidate->role == ROLE_DELETED ? RANK_DELETED : 0);
    rank |= candidate->role == ROLE_COMPANION ? RANK_INDIRECT : 0;
    if (rank < search->rank)
        *search = (Search){{.indirect = (rank & RANK_INDIRECT) != 0}, rank};
    if (rank == search->rank && search->lookup.count++ < NAMED_CANDIDATES)
        search->lookup.best[search->lookup.count - 1] = candidate;
}

static Search search_numbers(const Catalog *catalog, const Identity *from, Number number,
                             CatalogIndex index) {
    Search search = {.rank = RANK_NONE};
    uint64_t value = str_to_number(number.digits);
    Str place = index == BY_NUMBER ? (Str){0} : from->place;
    const Identity *found = chained(catalog, *bucket(catalog, index, place, value));
    for (; found; found = chained(catalog, found->next[index])) {
        bool in_reach = number.prefix.len ? phrase_equal(number.prefix, found->prefix)
                                          : found->collection == from->collection;
        if (found->number != value || !in_reach ||
            (number.suffix && found->suffix != number.suffix))
            continue;
        consider(&search, from, found,
                 (found->suffix == number.suffix ? 0 : RANK_INDIRECT) +
                     (str_equal(found->prefix, from->prefix) ? 0 : RANK_OTHER_PREFIX));
    }
    return search;
}

Lookup catalog_find_number(const Catalog *catalog, const Identity *from, Number number) {
    /* Where the files are called RFC-7 or ODH-ADR-7, people still write ADR-7. */
    if (str_equal_fold(number.prefix, USUAL_PREFIX) && !has_prefix(catalog, USUAL_PREFIX) &&
        !str_among(identity_corpus(from), "ont|odr"))
        number.prefix = (Str){0};
    Search search = search_numbers(catalog, from, number, BY_PLACE_AND_NUMBER);
    if (search.rank >= RANK_OTHER_PLACE)
        search = search_numbers(catalog, from, number, BY_NUMBER);
    return search.lookup;
}

/* README.md, in the folder of a record. */
static Lookup find_front_page(const Catalog *catalog, const Identity *from, Str folder, Str name) {
    Search search = {.rank = RANK_NONE};
    const Identity *found = chained(catalog, *bucket(catalog, BY_STEM, path_name(folder), 0));
    for (; found; found = chained(catalog, found->next[BY_STEM]))
        if (str_equal(found->folder, folder) && found->place.len < folder.len &&
            (!name_is_document(name) || str_equal(path_name(found->path), name)))
            consider(&search, from, found, 0);
    return search.lookup;
}

Lookup catalog_find_name(const Catalog *catalog, const Identity *from, const Str *folder,
                         Str name) {
    if (folder && name_is_front_page(name))
        return find_front_page(catalog, from, *folder, name);
    Search search = {.rank = RANK_NONE};
    Str stem = name_bare(name);
    const Identity *found = chained(catalog, *bucket(catalog, BY_STEM, stem, 0));
    for (; found; found = chained(catalog, found->next[BY_STEM])) {
        bool same_name =
            str_equal(stem.len < name.len ? path_name(found->path) : found->stem, name);
        if (same_name && (!folder || str_equal(found->place, *folder)))
            consider(&search, from, found, 0);
    }
    return search.lookup;
}

const Identity *catalog_find_file(const Catalog *catalog, Str folder, Str name) {
    Str stem = str_slice(name, 0, str_find_last(name, '.'));
    const Identity *found = chained(catalog, *bucket(catalog, BY_STEM, stem, 0));
    for (; found; found = chained(catalog, found->next[BY_STEM]))
        if (found->role != ROLE_DELETED && str_equal(found->folder, folder) &&
            found->path.len == folder.len + (folder.len > 0) + name.len &&
            str_ends(found->path, name))
            return found;
    return NULL;
}
