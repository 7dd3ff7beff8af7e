/* Which links and paths are dead, and where each was meant to lead. */
#ifndef ADRFIX_MENTION_RELINK_H
#define ADRFIX_MENTION_RELINK_H

#include "base/splice.h"
#include "git/attributes.h"
#include "mention/mention.h"
#include "tools/target.h"

typedef enum {
    FIT_NONE,
    FIT_SEVERAL,
    FIT_LIKELY, /* only its number, a name that others have too, or similar content */
    FIT_SURE,
} Fit;

typedef struct {
    Fit fit;
    Str path;               /* from the root */
    const Identity *record; /* if that is one */
    LinkBase base;          /* what the link counts from */
    bool is_by_name_alone;  /* neither git nor the link's folder shows it */
    bool may_be_live; /* where its file is really read: in a site, a book or a copy's original */
} Relink;

/* Start with `{snapshot, arena, lasting}`. The rest is filled in when a dead link needs it. */
typedef struct {
    const Snapshot *snapshot;
    Arena *arena;   /* for the answers; it may be freed between two links */
    Arena *lasting; /* for what follows */
    /* git's history is left alone. A link that may be a finding is then given as one. */
    bool glances;
    Map by_name;    /* the records */
    Map namesakes;  /* for each name that was asked about, the files and folders that have it */
    Map extensions; /* for each file and collection, the Share of its links that have `.md` */
    Map labels;     /* for each file with an undefined link, its Labels */
    GitAttributes *ignored;
    Protection *protection;
} Relinker;

/* relink.c. `holder` is the file that has the link. */
Relink relink_find(Relinker *relinker, const Identity *holder, LinkTarget dead);
/* The workspace's, which are told of all the dead links before the first question. */
Renames *relinker_renames(Relinker *relinker);

/* misplaced.c: the one file or folder that the dead `path`, which is from the root, would be if it
 * counted from the top or a folder up or down, or were in another letter case. */
Relink relink_misplaced(Relinker *relinker, LinkTarget dead, Str path);
/* For a link_is_on_a_disk: the file whose path from the root is the most of its end. */
Relink relink_from_a_disk(Relinker *relinker, LinkTarget dead);
/* Whether a file of the same name is in a folder of the same name, at another depth. */
bool relinker_knows_a_copy(Relinker *relinker, Str path);
/* Whether some file's path ends in `tail`. */
bool relinker_knows_tail(Relinker *relinker, Str tail);
/* git is asked only about Markdown. Any other file moves with its folder, as the Markdown there
 * shows, so a file of that name must have some around it. */
bool relinker_may_trace(Relinker *relinker, Str path);
/* Whether that is no Markdown, and no file has its name. */
bool relinker_has_lost(Relinker *relinker, Str path);

/* follow.c. Points the link there, as splices into `text`, which holds it. The fragment stays, and
 * an old path, name or number in its text follows. */
SpliceList relink_mend(Arena *arena, Str text, const Link *link, LinkTarget target, Relink relink);

typedef struct {
    Link link;
    LinkTarget target; /* nothing is written there if the link holds, or is not our business */
    Relink relink;
    bool lacks_extension; /* and that is all that is wrong with it */
    bool was_deleted;     /* since the base of --changed */
} DeadLink;

/* These are in dead_link.c. The first has the last word on a link that the disk lacks. */
DeadLink dead_link_of(Relinker *relinker, const Record *holder, const LinkFault *fault);
/* For a relation key that names no record. The link is a slice of the key's item. */
DeadLink dead_link_in_key(Relinker *relinker, const Record *record, const Relation *relation);

typedef struct {
    bool is_ours;
    Str mended; /* the whole link; empty if nothing fits */
} UndefinedLink;

/* For one of links_undefined. */
UndefinedLink undefined_link_of(Relinker *relinker, const Record *holder, const Link *link);

/* For a target_of_own_url that the disk lacks: whether it is one of the default branch, and that
 * has lost the file, or will with a rename that was made here. */
bool url_is_gone(Relinker *relinker, LinkTarget target);
/* Whether anyone would want to hear of a dead link or fragment in that file. */
bool dead_link_is_wanted(const Snapshot *snapshot, FileId file);
/* In a collection, and where that is the root, with a number or a date. */
bool path_is_among_records(const Catalog *catalog, Str path);
/* The block or the table's row that holds the link, within reach. */
Str link_paragraph(const Record *holder, const Link *link);
/* Whether the words around the link cite that record. A sentence that cites ADR-0002 and ADR-0003
 * does not mean ADR-0003 twice. */
bool link_is_beside_citation(const Snapshot *snapshot, const Record *holder, Str paragraph,
                             const Link *link, const Identity *record);

/* The rest is in dead_path.c: a path into a collection that is no link, in a text of any kind. */

/* Start with `{workspace, path, text}`. */
typedef struct {
    const Workspace *workspace;
    Str holder;
    Str text;
    size_t at;
} PathScan;

/* Finds the next that the disk lacks. It needs no parse, and may run on any thread. */
bool dead_path_next(PathScan *scan, Arena *arena, LinkTarget *dead);
/* Whether it would find any. */
bool dead_paths_may_be_in(const Workspace *workspace, Str path, Str text);
/* The last word on one. */
DeadLink dead_path_of(Relinker *relinker, TextFile *file, LinkTarget target);

#endif
