#include "analysis/peers.h"

#include "base/file.h"
#include "base/path.h"

static const struct {
    const char *files; /* "a|b"; in the collection's folder or one above it */
    const char *warning;
} PEERS[PEER_COUNT] = {
    [PEER_LOG4BRAINS] =
        {".log4brains.yml",
         "log4brains shows a record that has frontmatter as accepted, with no date, tags or "
         "successor, whether or not the body keeps them; do not migrate while you use it"},
    [PEER_ADR_TOOLS] = {".adr-dir",
                        "adr-tools takes a record's first line for its title, so with frontmatter "
                        "its contents page and new links read `[-]`, whether or not the body "
                        "stays; do not migrate while you use it"},
    [PEER_STRUCTURIZR] = {"", "Structurizr takes a record's first line for its title, so it "
                              "misreads one that has frontmatter, whether or not the body stays; "
                              "without its section, a status reads as Proposed"},
    [PEER_ADRS] = {"adrs.toml", "adrs needs `number`, `date` and `status` in any frontmatter, and "
                                "a migration writes no `number`"},
    [PEER_JEKYLL] = {"_config.yml", "Jekyll makes a page of a file that has frontmatter: its URL "
                                    "changes, and `{{ }}` and `{% %}` are evaluated, even in code"},
    [PEER_HUGO] = {"hugo.toml|hugo.yaml|hugo.json",
                   "Hugo reads `date` and `tags` from frontmatter, so a page's date and its place "
                   "in lists may change; a time that Hugo cannot read stays in the body"},
    [PEER_MKDOCS] = {"mkdocs.yml|mkdocs.yaml",
                     "MkDocs does not show frontmatter, and reads `Key: value` lines at the top "
                     "only in a file that has none, so those move all together or not at all"},
};

static bool has_marker(const Workspace *workspace, Str folder, Peer peer) {
    for (;; folder = path_folder(folder)) {
        for (Str names = str_of(PEERS[peer].files); names.len;)
            if (workspace_has(workspace, path_join(workspace->arena, folder, str_cut(&names, '|'))))
                return true;
        if (folder.len == 0)
            return false;
    }
}

static bool has_structurizr_model(Workspace *workspace) {
    StrList paths = workspace_tree(workspace);
    Arena scratch = {0};
    bool found = false;
    EACH (const Str, path, paths) {
        Str text;
        found =
            found || (str_ends(*path, STR(".dsl")) &&
                      file_read(&scratch, path_join(&scratch, workspace->root, *path),
                                FILE_MAX_BYTES, &text, NULL) &&
                      (str_contains(text, STR("!adrs")) || str_contains(text, STR("!decisions"))));
    }
    arena_free(&scratch);
    return found;
}

bool peers_has(Peers *peers, Workspace *workspace, size_t collection, Peer peer) {
    if (!peers->sought[peer])
        peers->found[peer] =
            peer == PEER_STRUCTURIZR
                ? has_structurizr_model(workspace)
                : has_marker(workspace, workspace->catalog.collections.items[collection], peer);
    peers->sought[peer] = true;
    return peers->found[peer];
}

const char *peer_warning(Peer peer) {
    return PEERS[peer].warning;
}
