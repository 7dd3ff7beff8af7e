/* What the name of a folder says of it. */
#ifndef ADRFIX_REPO_FOLDER_H
#define ADRFIX_REPO_FOLDER_H

#include "words/vocabulary.h"

typedef enum {
    FOLDER_ORDINARY,
    FOLDER_VENDORED, /* other people's code, which is never entered */
    FOLDER_DATA,     /* fixtures and bundles: their links and programs are not the team's */
    FOLDER_ASIDE,    /* tests, samples and copies: what looks like a record there is none */
} FolderKind;

FolderKind folder_kind(Str name);
/* By any folder above the file. */
bool path_is_vendored_or_data(Str path);
/* A test, an example or a template: by those too, or by a program's name. */
bool path_holds_samples(Str path);

/* `docs`, `documentation`, `architecture`: what lies in it is the documents of the folder above. */
bool folder_is_docs(Str folder);
/* `docs/adr`, `Decision Records`, `09-decisions` */
bool collection_has_usual_name(Str folder);
/* Any word of the path does, in any language. */
bool folder_speaks_of_decisions(Str path);
/* The outermost folder with a usual name that holds `path`, of those below `root`; else empty. */
Str collection_around(Arena *arena, Str root, Str path);

/* Some teams sort their records into `accepted`, `drafts` and so on. STATUS_NONE for any other. */
Status folder_status(Str folder);
/* `adr/archive`, `adr/_old`, `adr-archive` */
bool folder_is_archive(Str folder);
/* It is one, or lies in one. */
bool folder_lies_in_archive(Str folder);
/* By any folder above the file, whatever it holds: `docs/old-docs/api/orders.md`. */
bool path_is_shelved(Str path);
/* Less the folders at its end that only sort by status or archive. */
Str folder_unsorted(Str folder);

#endif
