#ifndef ADRFIX_RECORD_LINK_FAULTS_H
#define ADRFIX_RECORD_LINK_FAULTS_H

/* Links in a body that do not hold. They are found while the files are read, on every core, and a
 * file whose links all hold is not parsed for them. So a rule about links starts from these, and
 * not from every file's links. */
#include "forms/document.h"
#include "record/reference.h"

typedef enum {
    LINK_HOLDS,
    LINK_DEAD,     /* the disk lacks its file; target_resolve has the last word */
    LINK_NAMESAKE, /* live, but it would be from another folder too, so a move hides its fault
                    */
    LINK_TORN,     /* its text names one record, and it leads to another */
} LinkFaultKind;

typedef struct {
    LinkFaultKind kind;
    Link link;
    Str paragraph; /* the block or the table's row that holds a link */
} LinkFault;

typedef SLICE(const LinkFault) LinkFaults;

/* Follows the links from `root`. Of a file that is no record, only those to the records. */
LinkFaults link_faults_read(Arena *arena, const Document *document, const Catalog *catalog,
                            Str root);
/* Whether a text that is no record's is worth parsing for its links. It errs towards yes. */
bool text_may_link_to_records(const Viewpoint *from, Str text);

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
