#ifndef ADRFIX_TOOLS_PEERS_H
#define ADRFIX_TOOLS_PEERS_H

/* Other programs that read a collection, known by the files that they keep. */
#include "repo/workspace.h"

typedef enum {
    PEER_LOG4BRAINS,
    PEER_ADR_TOOLS,
    PEER_STRUCTURIZR,
    PEER_ADRS,
    PEER_JEKYLL,
    PEER_HUGO,
    PEER_MKDOCS,
    PEER_MDBOOK,
    PEER_DOCSIFY,
    PEER_COUNT,
} Peer;

/* What has been looked for so far, for one collection. Start with zeroes. */
typedef struct {
    bool sought[PEER_COUNT];
    Str files[PEER_COUNT];
} Peers;

/* The program's file that covers the collection, from the root; else empty. */
Str peer_find(Workspace *workspace, Str collection, Peer which);
/* The same, sought once. */
Str peers_file(Peers *peers, Workspace *workspace, size_t collection, Peer peer);

/* What frontmatter does to the program. */
const char *peer_warning(Peer peer);
/* Whether that rules out a migration. */
bool peer_needs_the_body(Peer peer);

/* "NAME/" if log4brains knows the collection as a package; else empty. */
Str log4brains_package(const Workspace *workspace, size_t collection);

#endif
