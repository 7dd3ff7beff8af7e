/* The old names, until their last callers ask for a trait. Use tools/tool.h. */
#ifndef ADRFIX_TOOLS_SITE_H
#define ADRFIX_TOOLS_SITE_H

#include "tools/tool.h"

typedef enum { PEER_ADR_TOOLS, PEER_LOG4BRAINS, PEER_STRUCTURIZR, PEER_ADRS, PEER_COUNT = 13 } Peer;

static inline Str peer_find(Workspace *workspace, Str path, Peer peer) {
    ToolUses uses = tools_reading(workspace, workspace->arena, path, ~0U);
    EACH (const ToolUse *const, use, uses)
        if ((*use)->tool == &TOOLS[peer] && TOOLS[peer].warning)
            return (*use)->settings;
    return (Str){0};
}

#define peer_warning(peer) TOOLS[peer].warning
#define peer_needs_the_body(peer) (TOOLS[peer].traits & TOOL_MISREADS_ANY_FRONTMATTER)
#define log4brains_package(workspace, i)                                                           \
    tool_package(workspace, (workspace)->catalog.collections.items[i])
#define snapshot_has_marker(snapshot, i, peer)                                                     \
    (peer_find((snapshot)->backdrop->workspace,                                                    \
               (snapshot)->backdrop->workspace->catalog.collections.items[i], peer)                \
         .len > 0)
#define snapshot_has_peer(snapshot, i, peer)                                                       \
    (snapshot_has_marker(snapshot, i, peer) ||                                                     \
     ((peer) == PEER_ADR_TOOLS &&                                                                  \
      is_majority(style_share(&(snapshot)->styles[i], PRACTICE_ADR_TOOLS_SHAPE))))

#endif
