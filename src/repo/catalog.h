/* Which records exist and what each is called. Edits never change it. */
#ifndef ADRFIX_REPO_CATALOG_H
#define ADRFIX_REPO_CATALOG_H

#include "base/poll.h"
#include "repo/name.h"

typedef enum {
    ROLE_RECORD,
    ROLE_COMPANION, /* makes its number exist, and is never read */
    ROLE_DELETED,   /* gone since the base of --changed */
} Role;

typedef struct CatalogIndexes CatalogIndexes;

typedef struct Identity Identity;
struct Identity {
    Str path; /* from the root */
    Str folder;
    Str place; /* where it is numbered: its folder, or the one above a folder of its own */
    Str stem;
    Str title;
    Str id;
    Str prefix; /* in capitals; the collection's own where the name has none */
    Str digits; /* empty if the record has no number */
    Str sub;    /* what follows them in the ID: the `a` of 0071a, or the `.1` of a part */
    uint64_t number;
    size_t collection;
    size_t index;         /* in the catalog */
    const Identity *twin; /* another record that has no right to this number */
    Role role;
};

typedef VEC(const Identity *) IdentityList;

typedef struct {
    VEC(Identity) identities; /* the records first, by path */
    size_t record_count;
    StrList collections; /* their folders, from the root */
    Map by_folder;       /* to each of those */
    StrList prefixes;
    StrList remotes; /* see remotes_read */
    CatalogIndexes *indexes;
} Catalog;

enum { NAMED_CANDIDATES = 4 };

typedef struct {
    const Identity *best[NAMED_CANDIDATES]; /* the first few of `count` equally good ones */
    size_t count;
    bool indirect; /* only a companion or a sub-record answers to the name */
} Lookup;

Identity identity_make(Arena *arena, Str path, FileName name, Str collection_folder,
                       size_t collection, Role role);
/* What a file would be called in that collection, by its name alone: it may be in another commit.
 * It has no digits unless it is a numbered document. */
Identity identity_of_path(Arena *arena, const Settings *settings, Str collection, Str path);
/* They have one number, in one folder or in two that sort records by status. */
bool identities_share_an_id(const Identity *a, const Identity *b);
/* And they are duplicates, not versions of each other. */
bool identities_clash(const Identity *a, const Identity *b);
/* As `0003-cache/README.md` has. */
static inline bool identity_has_own_folder(const Identity *identity) {
    return identity->place.len < identity->folder.len;
}
/* Its file's name, with its folder's if it has one of its own. */
Str identity_name(const Identity *identity);
/* Of the words in its file's name, those that `text` has. */
Share name_words_in(const Identity *identity, Str text);
/* ADR, ONT, ...: the family of prefixes that the record belongs to. */
Str identity_corpus(const Identity *identity);

/* Call once `collections` is filled in; the queries of collections then work. */
void catalog_index_collections(Arena *arena, Catalog *catalog);
/* Call once `identities` is filled in too. */
void catalog_index(Arena *arena, Catalog *catalog);
bool catalog_is_collection(const Catalog *catalog, Str folder);
/* The innermost collection that is the path or holds it; NULL if none does. */
const Str *catalog_collection_around(const Catalog *catalog, Str path);
/* The collection whose series and habits a path shares: that one, or for an archive beside a
 * collection, the collection. It is what Identity has; SIZE_MAX if there is none. */
size_t catalog_collection_of(const Catalog *catalog, Str path);
bool catalog_knows_prefix(const Catalog *catalog, Str prefix);
/* Whether it is written as one of ours, be there such a record or not: with a prefix that the
 * records have, or padded. */
bool catalog_takes_for_id(const Catalog *catalog, Number number);
/* Whether an ID with `prefix` can mean the record. */
bool catalog_is_prefix_of(const Catalog *catalog, const Identity *record, Str prefix);
/* Looks in `from`'s place, then its collection, then wherever the prefix is at home. */
Lookup catalog_find_number(const Catalog *catalog, const Identity *from, Number number);
/* A file name or stem, or the name of a record's own folder; `folder`, from the root, may be NULL
 * to look as for a number. */
Lookup catalog_find_name(const Catalog *catalog, const Identity *from, const Str *folder, Str name);
/* The record or companion at exactly that path, unless it is a folder's front page; else NULL. */
const Identity *catalog_find_file(const Catalog *catalog, Str folder, Str name);

/* Whether a URL is of this repository, by git's remotes. */
typedef enum { URL_IS_FOREIGN, URL_MAY_BE_OURS, URL_IS_OURS } UrlOwner;

/* `/owner/name/` for each remote that is on a server. */
StrList remotes_read(Arena *arena, Str root);
/* `start` is the URL up to the file's path in the repository, with the `/` before that. */
UrlOwner remotes_judge(StrList remotes, Str start);
/* Whether the decoded `url` is that of the file or folder at `path`, in any branch or commit. */
UrlOwner remotes_judge_file(StrList remotes, Str url, Str path);

#endif
