/* What a text can mention: the records, and the other files and folders that have a number. Also
 * how the repository spells its IDs, which is learnt where one can mean nothing else: in a record's
 * name or title, and in the text of a link to it. */
#ifndef ADRFIX_MENTION_NAMES_H
#define ADRFIX_MENTION_NAMES_H

#include "git/blame.h"
#include "repo/protection.h"
#include "snapshot/snapshot.h"

typedef struct {
    Str path;          /* a record in a folder of its own is named by that folder */
    Identity identity; /* as its name reads */
    Span digits;       /* in its name, with any letter after them; empty if it has no number */
    bool is_folder;
    bool is_record; /* an ID may mean it */
} Named;

typedef VEC(Named *) NamedList;

typedef struct {
    size_t collection;
    Str prefix;   /* as written */
    size_t width; /* 0 if the number is not padded */
} Spelling;

typedef VEC(Spelling) Spellings;

typedef struct Names {
    Workspace *workspace; /* its arena holds the rest */
    const Settings *settings;
    const Record *const *records; /* by their places in the catalog */
    NamedList all;
    Map by_path;
    Map by_number;     /* to a NamedList, as is the next */
    Map by_first_word; /* the records that have no number */
    Map file_names;    /* of the other files, with and without their extensions */
    Protection protection;
    Spellings spellings; /* by the records' names and titles */
    Spellings linked; /* by the links to them; this and the next two are learnt when first needed */
    Map words;  /* for each word of the pages, the Share of its uses that are in small letters */
    Map headed; /* the digits_key of each ID that opens a section's heading */
    bool has_read_links;
    bool has_read_headings;
    bool has_counted_words;
    bool asks_history; /* which of several records had a number when a line was written */
    Blamer blamer;
    Map commit_files;  /* from a commit to its numbered files; see files_then */
    Map removed_files; /* from a collection to the paths that it has lost, by number */
} Names;

/* Of the records and their companions. Made once for a workspace. */
Names *names_for(const Snapshot *snapshot);
/* Of those and the files in `tree`, and their folders. */
Names *names_make(Workspace *workspace, const Settings *settings, const Record *const *records,
                  StrList tree);

/* Any other file or folder, so that its name can be followed. */
Named *names_add(Names *names, Str path, bool is_folder);

/* Its name without the extension. */
Str named_stem(const Named *named);
/* Empty for what has no number. */
Str named_digits(const Named *named);
bool named_is_among(const Named *named, NamedList list);

NamedList names_with_number(const Names *names, Str digits);
/* The letters, digits, `-` and `_` that `text` starts with. */
Str first_word(Str text);
NamedList names_with_first_word(const Names *names, Str word);
/* What stands for the document: itself, or the folder whose front page it is. Else NULL. */
Named *names_at(const Names *names, Str path);

/* Whether anything in `text` could be a prefix, before digits or at its end. */
bool spellings_occur_in(const Spellings *spellings, Str text);
/* Whether `prefix` is the record's, in any letter case. */
bool names_have_prefix(Names *names, const Identity *record, Str prefix);
/* Whether the repository writes that prefix in that letter case, and pads so. */
bool names_have_spelling(Names *names, const Identity *record, Number written);
/* Whether an ID with that number heads a section anywhere, as in a log that is kept in one file. */
bool names_have_section(Names *names, Str digits);
/* Whether `word`, which stands beside an ID, may name another project. */
bool names_take_for_a_project(Names *names, Arena *scratch, Str word);

#endif
