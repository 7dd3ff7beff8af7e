/* Whether a link's `#fragment` names anything in its target, and if not, which heading it meant. */
#ifndef ADRFIX_MENTION_FRAGMENT_H
#define ADRFIX_MENTION_FRAGMENT_H

#include "markdown/anchor.h"
#include "mention/relink.h"

/* One of a file's earlier texts. */
typedef struct {
    Outline *outline; /* NULL if it cannot be read */
    Map headings;     /* their words */
} Version;

/* A Markdown file that links lead into. */
typedef struct {
    Str path;
    const Record *record; /* if the snapshot holds it, be it as a page */
    Outline *outline;     /* see destination_has */
    /* These are filled in as broken fragments need them. */
    StrList letters;       /* of each heading */
    VEC(Version) versions; /* the one on disk, and then git's */
} Destination;

/* Start with `{snapshot, arena}`. */
typedef struct {
    const Snapshot *snapshot;
    Arena *arena;
    Map by_path;
} Destinations;

/* NULL unless the link is live, leads to Markdown, and has a fragment that should name a heading or
 * an anchor. */
Destination *destination_of(Destinations *all, Str holder, const Link *link);
/* On a forge, or on a site that publishes it. True also if its text does not show. */
bool destination_has(Destinations *all, Destination *destination, const Link *link);

typedef struct {
    Fit fit;
    Str anchor; /* as a link writes it */
} Refit;

/* For a fragment that it lacks. git is asked unless a heading has the fragment's very letters. */
Refit destination_refit(Destinations *all, Destination *destination, const Link *link);

/* For a fragment that names a heading: its anchor by the same scheme, once the destination has the
 * headings of `edited`. FIT_NONE if it names none, and FIT_LIKELY, with no anchor, if the heading
 * changes and the scheme is not known. */
Refit destination_follow(Destinations *all, Destination *destination, const Link *link,
                         Outline *edited);

#endif
