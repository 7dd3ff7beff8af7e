/* What is kept of a body's links: those that may not hold, and those to a record's sections. They
 * are found while the files are read, on every core, and a file with neither is not parsed for
 * them. So a rule about links starts from these, and not from every file's links. */
#ifndef ADRFIX_RECORD_LINKS_H
#define ADRFIX_RECORD_LINKS_H

#include "forms/document.h"
#include "record/reference.h"

typedef enum {
    LINK_HOLDS,     /* it is kept only for its fragment, or for the extension that it may lack */
    LINK_DEAD,      /* the disk lacks its file; target_resolve has the last word */
    LINK_TORN,      /* its text names one record, and it leads to another */
    LINK_DEAD_URL,  /* into this repository; url_is_gone has the last word */
    LINK_UNDEFINED, /* see links_undefined */
} LinkFaultKind;

typedef struct {
    LinkFaultKind kind;
    Link link;
    const Identity
        *torn; /* where a torn link leads; a dead one is torn too, if a site resolves it */
    bool may_lack_extension; /* only a site could resolve it as it is */
} LinkFault;

typedef SLICE(const LinkFault) LinkFaults;

/* Follows the links from `root`. Of a file that is no record, only those to the records. */
LinkFaults link_faults_read(Arena *arena, const Document *document, const Catalog *catalog,
                            Str root);
/* Whether a rule could have anything to say of a page's text; it is not parsed for that. */
bool page_matters(const Identity *page, Str text, const Catalog *catalog, Str root);

/* A link such as `#status` or `0001-a.md#status`, which needs that section to stay. */
typedef struct {
    const Identity *target;
    Key section;
} Anchor;

typedef SLICE(const Anchor) Anchors;

Anchors anchors_read(Arena *arena, const Viewpoint *from, const Document *document,
                     const Settings *settings);

#endif
