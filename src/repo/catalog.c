#include "repo/catalog.h"

#include "base/path.h"
#include "base/utf8.h"
#include "repo/folder.h"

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
                         .place = name_place(name, path),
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
            str_among(path_name(collection_folder), "odr|.odr") ? STR("ODR") : STR(USUAL_PREFIX);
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
        if (prefix_is_usual(str_cut(&rest, '-')))
            return STR(USUAL_PREFIX);
    return str_slice(identity->prefix, 0, str_find_char(identity->prefix, '-'));
}

typedef enum { BY_NUMBER, BY_STEM, HANDLE_COUNT } Handle;
typedef enum { IN_PLACE, IN_COLLECTION, ANYWHERE, REACH_COUNT } Reach;

/* Identities that no search of an index tells apart form one group, so that thousands of namesakes
 * cost a search no more than a few. Links are positions plus one; zero ends a chain. */
typedef struct {
    uint32_t next_group; /* in its bucket */
    uint32_t next_alike;
    uint32_t count; /* in the group, from this one on */
} Links;

typedef struct {
    uint32_t *buckets;
    Links *links; /* one for each identity */
} Index;

struct CatalogIndexes {
    Index of[HANDLE_COUNT][REACH_COUNT];
    size_t bucket_mask;
};

static uint64_t hash_of_reach(const Identity *identity, Reach reach) {
    return reach == IN_PLACE        ? str_hash(identity->place)
           : reach == IN_COLLECTION ? identity->collection * 0xC2B2AE3D27D4EB4FU
                                    : 0;
}

static uint32_t *bucket(const Catalog *catalog, const Index *index, uint64_t hash) {
    return &index->buckets[(hash * 0x9E3779B97F4A7C15U >> 32) & catalog->indexes->bucket_mask];
}

static Identity *chained(const Catalog *catalog, uint32_t link) {
    return link ? &catalog->identities.items[link - 1] : NULL;
}

static Identity *next_group(const Catalog *catalog, const Index *index, const Identity *identity) {
    return chained(catalog, index->links[identity->index].next_group);
}

static Identity *next_alike(const Catalog *catalog, const Index *index, const Identity *identity) {
    return chained(catalog, index->links[identity->index].next_alike);
}

static bool is_within(const Identity *a, const Identity *b, Reach reach) {
    return reach == IN_PLACE ? str_equal(a->place, b->place)
                             : reach == ANYWHERE || a->collection == b->collection;
}

static bool are_alike(const Identity *a, const Identity *b, Handle handle, Reach reach) {
    bool answer_alike = handle == BY_NUMBER ? a->number == b->number && a->suffix == b->suffix &&
                                                  str_equal(a->prefix, b->prefix)
                                            : reach != IN_PLACE && str_equal(a->stem, b->stem) &&
                                                  str_equal(path_name(a->path), path_name(b->path));
    return answer_alike && a->role == b->role && is_within(a, b, reach) &&
           (reach == ANYWHERE || a->collection == b->collection);
}

/* It becomes the first of its group. */
static void enter(const Catalog *catalog, const Identity *identity, Handle handle, uint64_t hash) {
    for (Reach reach = 0; reach < REACH_COUNT; reach++) {
        const Index *index = &catalog->indexes->of[handle][reach];
        uint32_t *link = bucket(catalog, index, hash + hash_of_reach(identity, reach));
        while (*link && !are_alike(identity, chained(catalog, *link), handle, reach))
            link = &index->links[*link - 1].next_group;
        Links old = *link ? index->links[*link - 1] : (Links){0};
        index->links[identity->index] = (Links){old.next_group, *link, old.count + 1};
        *link = (uint32_t)identity->index + 1;
    }
}

/* Two files with one number are told apart by their whole names. */
static void find_twin(const Catalog *catalog, Identity *identity) {
    const Index *index = &catalog->indexes->of[BY_NUMBER][IN_PLACE];
    for (Identity *other = identity; (other = next_alike(catalog, index, other));) {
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

static CatalogIndexes *empty_indexes(Arena *arena, size_t identities) {
    CatalogIndexes *indexes = NEW(arena, CatalogIndexes);
    while (indexes->bucket_mask < identities)
        indexes->bucket_mask = 2 * indexes->bucket_mask + 1;
    for (Handle handle = 0; handle < HANDLE_COUNT; handle++)
        for (Reach reach = 0; reach < REACH_COUNT; reach++)
            indexes->of[handle][reach] =
                (Index){NEW_ARRAY(arena, uint32_t, indexes->bucket_mask + 1),
                        NEW_ARRAY(arena, Links, identities)};
    return indexes;
}

void catalog_index_collections(Arena *arena, Catalog *catalog) {
    catalog->by_folder = (Map){.arena = arena};
    EACH (Str, folder, catalog->collections)
        *map_slot(&catalog->by_folder, *folder) = folder;
}

void catalog_index(Arena *arena, Catalog *catalog) {
    catalog_index_collections(arena, catalog);
    catalog->indexes = empty_indexes(arena, catalog->identities.count);
    Map prefixes = {.arena = arena};
    for (size_t i = catalog->identities.count; i-- > 0;) {
        Identity *identity = &catalog->identities.items[i];
        identity->index = i;
        catalog->record_count += identity->role == ROLE_RECORD;
        enter(catalog, identity, BY_STEM, str_hash(identity->stem));
        if (identity->digits.len == 0)
            continue;
        if (map_add(&prefixes, identity->prefix))
            PUSH(arena, &catalog->prefixes, identity->prefix);
        enter(catalog, identity, BY_NUMBER, identity->number);
        if (identity->role == ROLE_RECORD)
            find_twin(catalog, identity);
    }
}

bool catalog_is_collection(const Catalog *catalog, Str folder) {
    return map_get(&catalog->by_folder, folder) != NULL;
}

const Str *catalog_collection_around(const Catalog *catalog, Str path) {
    return path_find_around(&catalog->by_folder, path);
}

/* The only collection in the folder `parent` that is no archive; else NULL. */
static const Str *live_collection_in(const Catalog *catalog, Str parent) {
    const Str *only = NULL;
    EACH (const Str, folder, catalog->collections) {
        if (!folder->len || !str_equal(path_folder(*folder), parent) || folder_is_archive(*folder))
            continue;
        if (only)
            return NULL;
        only = folder;
    }
    return only;
}

size_t catalog_collection_of(const Catalog *catalog, Str path) {
    const Str *own = catalog_collection_around(catalog, path);
    if (!own)
        return SIZE_MAX;
    for (Str folder = *own; folder.len > 1; folder = path_folder(folder)) {
        if (!folder_is_archive(folder))
            continue;
        /* docs/archive/adr is that of docs/adr, and so is docs/archive if it stands alone. */
        Arena scratch = {0};
        Str below = str_from(*own, folder.len + 1);
        const Str *live =
            map_get(&catalog->by_folder, path_join(&scratch, path_folder(folder), below));
        arena_free(&scratch);
        live = live || below.len ? live : live_collection_in(catalog, path_folder(folder));
        if (live)
            return (size_t)(live - catalog->collections.items);
    }
    return (size_t)(own - catalog->collections.items);
}

static bool has_prefix(const Catalog *catalog, Str prefix) {
    EACH (const Str, known, catalog->prefixes)
        if (phrase_equal(prefix, *known))
            return true;
    return false;
}

bool catalog_knows_prefix(const Catalog *catalog, Str prefix) {
    return prefix_is_usual(prefix) || has_prefix(catalog, prefix);
}

bool catalog_takes_for_id(const Catalog *catalog, Number number) {
    return number.prefix.len ? catalog_knows_prefix(catalog, number.prefix)
                             : number_is_padded(number);
}

/* Where the files are called RFC-7 or ODH-ADR-7, people still write ADR-7. */
static bool stands_for_own_prefix(const Catalog *catalog, const Identity *record, Str prefix) {
    return prefix_is_usual(prefix) && !has_prefix(catalog, prefix) &&
           !str_among(identity_corpus(record), "ont|odr");
}

bool catalog_is_prefix_of(const Catalog *catalog, const Identity *record, Str prefix) {
    return prefix.len &&
           (phrase_equal(prefix, record->prefix) || stands_for_own_prefix(catalog, record, prefix));
}

typedef struct {
    const Catalog *catalog;
    const Identity *from;
    Lookup lookup;
    int rank;
} Search;

/* The named candidates are the first in the catalog. */
static void name_candidate(Lookup *lookup, const Identity *candidate) {
    for (size_t i = 0; candidate && i < NAMED_CANDIDATES; i++) {
        const Identity *held = lookup->best[i];
        if (held && held->index < candidate->index)
            continue;
        lookup->best[i] = candidate;
        candidate = held;
    }
}

/* A group counts as being as far off as its index reaches. Any of it that is nearer gets its better
 * rank from a narrower index. */
static void consider(Search *search, Handle handle, Reach reach, const Identity *first, int rank) {
    const Index *index = &search->catalog->indexes->of[handle][reach];
    rank += (reach == IN_PLACE && is_within(first, search->from, IN_PLACE) ? 0 : RANK_OTHER_PLACE) +
            (reach != ANYWHERE && is_within(first, search->from, IN_COLLECTION)
                 ? 0
                 : RANK_OTHER_COLLECTION) +
            (first->role == ROLE_DELETED ? RANK_DELETED : 0);
    rank |= first->role == ROLE_COMPANION ? RANK_INDIRECT : 0;
    if (rank > search->rank)
        return;
    if (rank < search->rank)
        search->lookup = (Lookup){.indirect = (rank & RANK_INDIRECT) != 0};
    search->rank = rank;
    search->lookup.count += index->links[first->index].count;
    for (size_t i = 0; first && i < NAMED_CANDIDATES; i++) {
        name_candidate(&search->lookup, first);
        first = next_alike(search->catalog, index, first);
    }
}

static void search_numbers(Search *search, Number number, Reach reach) {
    const Catalog *catalog = search->catalog;
    const Identity *from = search->from;
    const Index *index = &catalog->indexes->of[BY_NUMBER][reach];
    uint64_t value = str_to_number(number.digits);
    const Identity *found =
        chained(catalog, *bucket(catalog, index, value + hash_of_reach(from, reach)));
    for (; found; found = next_group(catalog, index, found)) {
        if (found->number != value || !is_within(found, from, reach) ||
            (number.suffix && found->suffix != number.suffix) ||
            !(number.prefix.len ? phrase_equal(number.prefix, found->prefix)
                                : reach != ANYWHERE && found->collection == from->collection))
            continue;
        consider(search, BY_NUMBER, reach, found,
                 (found->suffix == number.suffix ? 0 : RANK_INDIRECT) +
                     (str_equal(found->prefix, from->prefix) ? 0 : RANK_OTHER_PREFIX));
    }
}

Lookup catalog_find_number(const Catalog *catalog, const Identity *from, Number number) {
    if (stands_for_own_prefix(catalog, from, number.prefix))
        number.prefix = (Str){0};
    Search search = {catalog, from, .rank = RANK_NONE};
    for (Reach reach = 0; reach < REACH_COUNT && search.rank >= RANK_OTHER_PLACE; reach++)
        search_numbers(&search, number, reach);
    return search.lookup;
}

static const Identity *first_with_stem(const Catalog *catalog, Str stem, const Identity *near,
                                       Reach reach) {
    return chained(catalog, *bucket(catalog, &catalog->indexes->of[BY_STEM][reach],
                                    str_hash(stem) + hash_of_reach(near, reach)));
}

/* README.md, in the folder of a record. */
static void search_front_pages(Search *search, Str folder, Str name) {
    const Catalog *catalog = search->catalog;
    const Identity *found = first_with_stem(catalog, path_name(folder),
                                            &(Identity){.place = path_folder(folder)}, IN_PLACE);
    for (; found; found = next_group(catalog, &catalog->indexes->of[BY_STEM][IN_PLACE], found))
        if (str_equal(found->folder, folder) && found->place.len < folder.len &&
            (!name_is_document(name) || str_equal(path_name(found->path), name)))
            consider(search, BY_STEM, IN_PLACE, found, 0);
}

static void search_names(Search *search, Str name, const Identity *near, Reach reach) {
    const Catalog *catalog = search->catalog;
    Str stem = name_bare(name);
    const Identity *found = first_with_stem(catalog, stem, near, reach);
    for (; found; found = next_group(catalog, &catalog->indexes->of[BY_STEM][reach], found))
        if (str_equal(stem.len < name.len ? path_name(found->path) : found->stem, name) &&
            is_within(found, near, reach))
            consider(search, BY_STEM, reach, found, 0);
}

Lookup catalog_find_name(const Catalog *catalog, const Identity *from, const Str *folder,
                         Str name) {
    Search search = {catalog, from, .rank = RANK_NONE};
    if (folder && name_is_front_page(name))
        search_front_pages(&search, *folder, name);
    else if (folder)
        search_names(&search, name, &(Identity){.place = *folder}, IN_PLACE);
    else
        for (Reach reach = 0; reach < REACH_COUNT && search.rank >= RANK_OTHER_PLACE; reach++)
            search_names(&search, name, from, reach);
    return search.lookup;
}

const Identity *catalog_find_file(const Catalog *catalog, Str folder, Str name) {
    Str stem = str_slice(name, 0, str_find_last(name, '.'));
    const Str places[] = {folder, path_folder(folder)};
    EACH_IN (const Str, place, places) {
        const Identity *found =
            first_with_stem(catalog, stem, &(Identity){.place = *place}, IN_PLACE);
        for (; found; found = next_group(catalog, &catalog->indexes->of[BY_STEM][IN_PLACE], found))
            if (found->role != ROLE_DELETED && str_equal(found->folder, folder) &&
                found->path.len == folder.len + (folder.len > 0) + name.len &&
                str_ends(found->path, name))
                return found;
    }
    return NULL;
}
