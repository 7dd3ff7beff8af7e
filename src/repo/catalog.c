#include "repo/catalog.h"

#include "base/path.h"
#include "base/utf8.h"
#include "git/git.h"
#include "repo/folder.h"
#include "words/lexicon.h"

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
                         .collection = collection,
                         .role = role};
    if (name.number.prefix.len)
        identity.prefix = str_map(arena, name.number.prefix, prefix_character);
    else
        identity.prefix =
            str_among(path_name(collection_folder), "odr|.odr") ? STR("ODR") : STR(USUAL_PREFIX);
    if (name.number.suffix)
        identity.sub = str_copy(arena, (Str){&name.number.suffix, 1});
    else if (role == ROLE_RECORD)
        identity.sub = name.part;
    if (name.kind == NAME_NUMBERED)
        identity.id = CONCAT(arena, identity.prefix, STR("-"), identity.digits, identity.sub);
    return identity;
}

Identity identity_of_path(Arena *arena, const Settings *settings, Str collection, Str path) {
    FileName name = {0};
    bool fits = name_is_document(path) && name_by_settings(arena, settings, path, &name, NULL) &&
                (name.fits_pattern || !settings->filename_pattern.source);
    return identity_make(arena, path, fits ? name : (FileName){0}, collection, 0, ROLE_COMPANION);
}

/* A retired record leaves its number to the one that took its place. */
static bool holds_live_records(Str place) {
    Status status = folder_status(place);
    return status != STATUS_DEPRECATED && status != STATUS_SUPERSEDED && !folder_is_archive(place);
}

bool identities_share_an_id(const Identity *a, const Identity *b) {
    if (a->number != b->number || !str_equal(a->sub, b->sub) || !str_equal(a->prefix, b->prefix))
        return false;
    /* With one title, it was copied rather than moved. */
    return str_equal(a->place, b->place) ||
           (str_equal(folder_unsorted(a->place), folder_unsorted(b->place)) &&
            holds_live_records(a->place) && holds_live_records(b->place) &&
            !str_equal(a->title, b->title));
}

/* Drafts and introductions share the number 0. */
bool identities_clash(const Identity *a, const Identity *b) {
    return a->number && identities_share_an_id(a, b) && !titles_are_versions(a->title, b->title);
}

Str identity_name(const Identity *identity) {
    return str_from(identity->path, identity->place.len + (identity->place.len > 0));
}

Share name_words_in(const Identity *identity, Str text) {
    Share found = {0};
    for (Str rest = identity->title; rest.len;) {
        size_t end = str_until(rest, "-_ ");
        share_cast(&found, word_is_in(text, str_slice(rest, 0, end)));
        rest = str_from(rest, str_skip_set(rest, end, "-_ "));
    }
    return found;
}

Str identity_corpus(const Identity *identity) {
    for (Str rest = identity->prefix; rest.len;)
        if (prefix_is_usual(str_cut(&rest, '-')))
            return STR(USUAL_PREFIX);
    return str_slice(identity->prefix, 0, str_find_char(identity->prefix, '-'));
}

typedef enum { BY_NUMBER, BY_STEM, HANDLE_COUNT } Handle;
typedef enum { IN_PLACE, IN_COLLECTION, ANYWHERE, REACH_COUNT } Reach;

/* A search stops at so many, so that thousands of namesakes cost it no more. */
enum { MOST_NAMESAKES = 100 };

/* Hash chains, in the catalog's order. A link is a position plus one; zero ends a chain. */
typedef struct {
    uint32_t *buckets;
    uint32_t *next; /* for each identity */
} Index;

struct CatalogIndexes {
    Index of[HANDLE_COUNT][REACH_COUNT];
    size_t bucket_mask;
};

/* A way along the chain that has those with `like`'s number or stem, within reach of it. */
typedef struct {
    const Catalog *catalog;
    const Identity *like;
    Handle handle;
    Reach reach;
    const Identity *at;
    size_t found;
} Walk;

static uint32_t *bucket_of(Walk walk) {
    uint64_t hash = walk.handle == BY_NUMBER ? walk.like->number : str_hash(walk.like->stem);
    if (walk.reach == IN_PLACE)
        hash += str_hash(walk.like->place);
    else if (walk.reach == IN_COLLECTION)
        hash += walk.like->collection * 0xC2B2AE3D27D4EB4FU;
    const CatalogIndexes *indexes = walk.catalog->indexes;
    return &indexes->of[walk.handle][walk.reach]
                .buckets[(hash * 0x9E3779B97F4A7C15U >> 32) & indexes->bucket_mask];
}

static bool is_within(const Identity *a, const Identity *b, Reach reach) {
    return reach == IN_PLACE ? str_equal(a->place, b->place)
                             : reach == ANYWHERE || a->collection == b->collection;
}

static bool walk_on(Walk *walk) {
    const uint32_t *next = walk->catalog->indexes->of[walk->handle][walk->reach].next;
    const Identity *like = walk->like;
    for (uint32_t link = walk->at ? next[walk->at->index] : *bucket_of(*walk); link;
         link = next[link - 1]) {
        const Identity *at = walk->at = &walk->catalog->identities.items[link - 1];
        if ((walk->handle == BY_NUMBER ? at->number == like->number
                                       : str_equal(at->stem, like->stem)) &&
            is_within(at, like, walk->reach))
            return walk->found++ < MOST_NAMESAKES;
    }
    return false;
}

static void enter(const Catalog *catalog, const Identity *identity, Handle handle) {
    for (Reach reach = 0; reach < REACH_COUNT; reach++) {
        uint32_t *bucket = bucket_of((Walk){catalog, identity, handle, reach});
        catalog->indexes->of[handle][reach].next[identity->index] = *bucket;
        *bucket = (uint32_t)identity->index + 1;
    }
}

/* Two files with one number are told apart by their whole names. Call it before `enter`. */
static void find_twin(Catalog *catalog, Identity *identity) {
    for (Reach reach = IN_PLACE; reach < ANYWHERE; reach++)
        for (Walk walk = {catalog, identity, BY_NUMBER, reach};
             !identity->twin && walk_on(&walk);) {
            Identity *other = &catalog->identities.items[walk.at->index];
            if (other->role != ROLE_RECORD || !identities_share_an_id(identity, other))
                continue;
            identity->id = identity->stem;
            other->id = other->stem;
            if (identities_clash(identity, other)) {
                identity->twin = other;
                other->twin = identity;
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
                        NEW_ARRAY(arena, uint32_t, identities)};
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
        enter(catalog, identity, BY_STEM);
        if (identity->digits.len == 0)
            continue;
        if (map_add(&prefixes, identity->prefix))
            PUSH(arena, &catalog->prefixes, identity->prefix);
        if (identity->role == ROLE_RECORD)
            find_twin(catalog, identity);
        enter(catalog, identity, BY_NUMBER);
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
    for (Str folder = *own; path_has_name(folder); folder = path_folder(folder)) {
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
    const Identity *from;
    Lookup lookup;
    int rank;
} Search;

/* A wider reach meets those of the narrower ones again. */
static void consider(Search *search, const Walk *walk, int rank) {
    const Identity *found = walk->at;
    bool in_place = is_within(found, search->from, IN_PLACE);
    bool in_collection = is_within(found, search->from, IN_COLLECTION);
    rank += (in_place ? 0 : RANK_OTHER_PLACE) + (in_collection ? 0 : RANK_OTHER_COLLECTION) +
            (found->role == ROLE_DELETED ? RANK_DELETED : 0);
    rank |= found->role == ROLE_COMPANION ? RANK_INDIRECT : 0;
    if (rank > search->rank || (walk->reach != IN_PLACE && in_place) ||
        (walk->reach == ANYWHERE && in_collection))
        return;
    if (rank < search->rank)
        search->lookup = (Lookup){.indirect = (rank & RANK_INDIRECT) != 0};
    search->rank = rank;
    if (search->lookup.count++ < NAMED_CANDIDATES)
        search->lookup.best[search->lookup.count - 1] = found;
}

Lookup catalog_find_number(const Catalog *catalog, const Identity *from, Number number) {
    if (stands_for_own_prefix(catalog, from, number.prefix))
        number.prefix = (Str){0};
    Identity like = *from;
    like.number = str_to_number(number.digits);
    Search search = {from, .rank = RANK_NONE};
    for (Reach reach = 0; reach < REACH_COUNT && search.rank >= RANK_OTHER_PLACE; reach++)
        for (Walk walk = {catalog, &like, BY_NUMBER, reach}; walk_on(&walk);)
            if ((!number.suffix || str_at(walk.at->sub, 0) == number.suffix) &&
                (number.prefix.len ? phrase_equal(number.prefix, walk.at->prefix)
                                   : walk.at->collection == from->collection))
                consider(&search, &walk,
                         (str_at(walk.at->sub, 0) == number.suffix ? 0 : RANK_INDIRECT) +
                             (str_equal(walk.at->prefix, from->prefix) ? 0 : RANK_OTHER_PREFIX));
    return search.lookup;
}

Lookup catalog_find_name(const Catalog *catalog, const Identity *from, const Str *folder,
                         Str name) {
    /* README.md goes by the name of the record's own folder. */
    bool is_front_page = folder && name_is_front_page(name);
    Identity like = {.place = folder ? *folder : from->place,
                     .stem = name_bare(name),
                     .collection = from->collection};
    if (is_front_page)
        like = (Identity){.place = path_folder(*folder), .stem = path_name(*folder)};
    Search search = {from, .rank = RANK_NONE};
    Reach widest = folder ? IN_PLACE : ANYWHERE;
    for (Reach reach = 0; reach <= widest && search.rank >= RANK_OTHER_PLACE; reach++)
        for (Walk walk = {catalog, &like, BY_STEM, reach}; walk_on(&walk);)
            if ((!is_front_page || str_equal(walk.at->folder, *folder)) &&
                (!name_is_document(name) || str_equal(path_name(walk.at->path), name)))
                consider(&search, &walk, 0);
    return search.lookup;
}

const Identity *catalog_find_file(const Catalog *catalog, Str folder, Str name) {
    Identity like = {.place = folder, .stem = str_slice(name, 0, str_find_last(name, '.'))};
    for (Walk walk = {catalog, &like, BY_STEM, IN_PLACE}; walk_on(&walk);)
        if (walk.at->role != ROLE_DELETED && str_equal(walk.at->folder, folder) &&
            str_equal(path_name(walk.at->path), name))
            return walk.at;
    return NULL;
}

/* The host is left out: SSH has aliases for it, and raw files have one of their own. */
StrList remotes_read(Arena *arena, Str root) {
    static Pattern address = {
        .source = "\\n(?!file:)(?:[\\w+]+://[^/]+/|[^/:]+:(?!//)/?)(.+?)(?:\\.git)?/?$"};
    Git git = {arena, root};
    StrList remotes = {0};
    Str listing = {0};
    if (git_top(git).len)
        git_run(git, GIT_ARGUMENTS("config", "-z", "--get-regexp", "^remote\\..*\\.url$"), "",
                &listing, NULL);
    for (Match match; listing.len;)
        if (pattern_find(&address, str_cut(&listing, '\0'), &match))
            PUSH(arena, &remotes, CONCAT(arena, STR("/"), match.group[1], STR("/")));
    return remotes;
}

UrlOwner remotes_judge(StrList remotes, Str start) {
    UrlOwner owner = remotes.count ? URL_IS_FOREIGN : URL_MAY_BE_OURS;
    EACH (const Str, remote, remotes) {
        if (str_contains_fold(start, *remote))
            return URL_IS_OURS;
        /* A fork has the name alone in common with its source. */
        Str name = str_from(*remote, str_find_last(str_trim_end(*remote, "/"), '/'));
        if (str_contains_fold(start, name))
            owner = URL_MAY_BE_OURS;
    }
    return owner;
}

UrlOwner remotes_judge_file(StrList remotes, Str url, Str path) {
    Str start = str_slice(url, 0, url.len - path.len);
    return str_ends(url, path) && str_last(start) == '/' ? remotes_judge(remotes, start)
                                                         : URL_IS_FOREIGN;
}
