#ifndef ADRFIX_RECORD_SLIPS_H
#define ADRFIX_RECORD_SLIPS_H

/* Links and titles in a body that do not hold. Sound ones are many, and nothing is kept of them.
 *
 * A scan of the raw text judges whatever looks like a link or a title, and so says how much of the
 * file to parse. Only what the parse confirms is a slip. */
#include "config/settings.h"
#include "markdown/markdown.h"
#include "record/reference.h"

typedef enum {
    SLIP_DEAD_LINK,     /* the disk lacks its file; target_resolve has the last word */
    SLIP_NAMESAKE_LINK, /* live, but it would be from another folder too, so a move hides its fault
                         */
    SLIP_TORN_LINK,     /* its text names one record, and it leads to another */
    SLIP_TITLE_NUMBER,  /* the title's number is not the file's; the link's text is that number */
} SlipKind;

typedef struct {
    SlipKind kind;
    Link link;
    Str paragraph; /* the block or the table's row that holds a link */
} Slip;

typedef SLICE(const Slip) Slips;

/* Where links are followed from. */
typedef struct {
    Viewpoint from;
    Str root;
    bool is_page; /* no record, so only its links to the records are ours */
} LinkOrigin;

typedef struct {
    size_t reach; /* past the last thing that may be a slip; 0 if there is none */
    size_t links_to_records;
    bool has_numbered_title;
} SlipScan;

SlipScan slips_scan(const LinkOrigin *origin, Str text);
Slips slips_read(Arena *arena, const LinkOrigin *origin, const Markdown *head,
                 const Settings *settings);

/* Whether the text of a link to `target` names another record. */
bool link_is_torn(const Viewpoint *from, const Link *link, const Identity *target);

/* The part of a link's target that is a file's path, still encoded. Empty for a URL, a site's route
 * or a placeholder. */
Str link_file_part(Str target);
/* The same for a relative link with no extension, which is a folder's or a route. */
Str link_folder_part(Str target);
/* That path, decoded and from the root. */
Str link_file_path(Arena *arena, Str folder, Str file_part);

#endif
