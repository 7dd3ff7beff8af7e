/* Where a path or a link's target leads, and how to write the way to another file alike. A forge
 * counts from the file's folder, or after a `/` from the repository's top. A site has bases of its
 * own. What takes the workspace is for one thread. */
#ifndef ADRFIX_TOOLS_TARGET_H
#define ADRFIX_TOOLS_TARGET_H

#include "markdown/link.h"
#include "repo/workspace.h"

bool is_url(Str text);

/* In these two, `path` is decoded, and stands in the file `holder`. The results are from the root.
 */
Str path_on_forge(Arena *arena, Str holder, Str path);
/* All that it may be meant for, whatever sites there are, the likeliest first: as a forge counts,
 * from the holder's page, from the root, and from each folder above the holder. */
StrList path_readings(Arena *arena, Str holder, Str path);

/* Without a leading `/` or `../`, which say only where it counts from. */
Str path_tail(Arena *arena, Str path);
/* By whole parts. */
bool path_ends_in(Str path, Str tail);
/* The folder from which `tail` leads to `path`. */
Str path_before_tail(Str path, Str tail);

typedef enum {
    TARGET_OTHER, /* a URL, a site's route or a placeholder */
    TARGET_FILE,
    TARGET_FOLDER, /* relative and with no extension, so it may be a route too */
} TargetKind;

TargetKind target_kind(Str target);

typedef enum {
    BASE_FILE,   /* the holder's folder */
    BASE_PAGE,   /* the holder's URL, on a site where each page is a folder */
    BASE_FOLDER, /* one folder, wherever the holder is */
} BaseKind;

/* One way to read a target. */
typedef struct {
    BaseKind kind;
    Str root;        /* absolute, like `folder` */
    Str folder;      /* of BASE_FOLDER */
    Str lead;        /* what stands for that folder, such as `/` */
    bool is_sites;   /* a site's folder, outside which it reaches nothing */
    bool is_shared;  /* the forge and all sites read the link so */
    Str file_end;    /* `.md`, say, where the link names the page that is made from the file */
    Str written_end; /* what the link has for that, such as `.html` */
    Str branch;      /* of a URL into this repository */
} LinkBase;

typedef struct {
    Str holder;           /* the file that has the link, from the root */
    Str written;          /* the path as in the link, without query or fragment; see link_path */
    bool is_html;         /* in `href` or `src` */
    const LinkBase *base; /* the only way to read it, if the text shows one; else NULL */
} LinkTarget;

/* A last `/` is left out. */
LinkTarget link_target(Str holder, const Link *link);
/* Whether the path reads as a record's name without its extension. */
bool target_may_be_a_stem(Str path);

/* If the target is a URL of a file in this repository, by git's remotes, it becomes that file's
 * path, on a base that has the branch or commit. */
bool target_of_own_url(Arena *arena, Str root, StrList remotes, LinkTarget *target);

typedef VEC(LinkBase) LinkBases;

/* Whether the target is live anywhere that it is read. `base` gets how, else the forge's way.
 * Sites and git are asked only about a target that the disk lacks. */
bool target_resolve(Workspace *workspace, Arena *arena, LinkTarget target, LinkBase *base);
/* Where it leads, from the root; if it is dead, on a forge. */
Str target_path(Workspace *workspace, Arena *arena, LinkTarget target);
/* The way from the same holder to `path`, which is from the root, as the live `example` goes. */
Str target_write_like(Workspace *workspace, Arena *arena, LinkTarget example, Str path);

/* Each way in which a dead target may have been meant, the forge's first. */
LinkBases target_bases(Workspace *workspace, Arena *arena, LinkTarget target);
/* The path, from the root, that the target has on that base. */
Str target_follow(Arena *arena, const LinkBase *base, LinkTarget target);
bool target_reaches(Arena *arena, const LinkBase *base, Str path);
/* What to write in place of `target.written`, so that it leads to `path` on that base; or as a
 * forge counts, if the base does not reach it. */
Str target_write(Arena *arena, const LinkBase *base, LinkTarget target, Str path);

#endif
