#include "analysis/peers.h"

#include "base/file.h"
#include "base/path.h"
#include "base/utf8.h"
#include "workspace/site.h"
#include "yaml/yaml.h"

static const struct {
    const char *files; /* "a|b"; in the collection's folder or one above it */
    const char *warning;
    bool needs_the_body;
} PEERS[PEER_COUNT] = {
    [PEER_LOG4BRAINS] =
        {".log4brains.yml",
         "log4brains shows a record that has frontmatter as accepted, with no date, deciders, tags "
         "or successor, whether or not the body keeps them",
         .needs_the_body = true},
    [PEER_ADR_TOOLS] = {".adr-dir",
                        "adr-tools takes a record's first line for its title, so with frontmatter "
                        "its contents page and new links read `[-]`, whether or not the body "
                        "stays",
                        .needs_the_body = true},
    [PEER_STRUCTURIZR] = {"", "Structurizr takes a record's first line for its title, so it "
                              "misreads one that has frontmatter, whether or not the body stays; "
                              "without its section, a status reads as Proposed"},
    [PEER_ADRS] = {"adrs.toml", "adrs needs `number`, `date` and `status` in any frontmatter, and "
                                "a migration writes no `number`"},
    [PEER_JEKYLL] = {"", "Jekyll makes a page of a file that has frontmatter: its URL "
                         "changes, and `{{ }}` and `{% %}` are evaluated, even in code"},
    [PEER_HUGO] = {"",
                   "Hugo reads `date` and `tags` from frontmatter, so a page's date and its place "
                   "in lists may change; a time that Hugo cannot read stays in the body"},
    [PEER_MKDOCS] = {"",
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

static bool find_peer(Workspace *workspace, Str folder, Peer peer) {
    switch (peer) {
    case PEER_STRUCTURIZR:
        return has_structurizr_model(workspace);
    case PEER_JEKYLL:
        return site_publishing(workspace, folder, SITE_JEKYLL);
    case PEER_HUGO:
        return site_publishing(workspace, folder, SITE_HUGO);
    case PEER_MKDOCS:
        return site_publishing(workspace, folder, SITE_MKDOCS);
    default:
        return has_marker(workspace, folder, peer);
    }
}

bool peers_has(Peers *peers, Workspace *workspace, size_t collection, Peer peer) {
    if (!peers->sought[peer])
        peers->found[peer] =
            find_peer(workspace, workspace->catalog.collections.items[collection], peer);
    peers->sought[peer] = true;
    return peers->found[peer];
}

const char *peer_warning(Peer peer) {
    return PEERS[peer].warning;
}

bool peer_needs_the_body(Peer peer) {
    return PEERS[peer].needs_the_body;
}

static const YamlNode *child(const YamlNode *mapping, const char *key) {
    for (const YamlNode *at = mapping && mapping->kind == YAML_MAPPING ? mapping->first : NULL;
         at && at->next; at = at->next->next)
        if (str_is(at->text, key))
            return at->next;
    return NULL;
}

Str log4brains_package(const Workspace *workspace, size_t collection) {
    Arena scratch = {0};
    Str text;
    YamlNode *root = NULL;
    Problem problem;
    if (file_read(&scratch, path_join(&scratch, workspace->root, STR(".log4brains.yml")),
                  FILE_MAX_BYTES, &text, NULL))
        yaml_parse(&scratch, text, (Span){utf8_bom_length(text), text.len}, &root, &problem);
    const YamlNode *packages = child(child(root, "project"), "packages");
    Str found = {0};
    for (const YamlNode *package = packages ? packages->first : NULL; package;
         package = package->next) {
        const YamlNode *folder = child(package, "adrFolder");
        const YamlNode *name = child(package, "name");
        if (folder && name &&
            str_equal(path_join(&scratch, (Str){0}, folder->text),
                      workspace->catalog.collections.items[collection]))
            found = CONCAT(workspace->arena, name->text, STR("/"));
    }
    arena_free(&scratch);
    return found;
}
