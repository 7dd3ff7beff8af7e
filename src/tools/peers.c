#include "tools/peers.h"

#include "base/path.h"
#include "base/pattern.h"
#include "base/utf8.h"
#include "os/file.h"
#include "tools/site.h"
#include "yaml/yaml.h"

typedef struct {
    const char *warning;
    const char *file; /* in the collection's folder or one above it; `*.x` may be anywhere */
    Pattern folders;  /* group 1 is one that the tool reads, from that file */
    SiteKind site;    /* if there is no file */
    bool needs_the_body;
} KnownPeer;

static KnownPeer PEERS[PEER_COUNT] = {
    [PEER_LOG4BRAINS] =
        {"log4brains shows a record that has frontmatter as accepted, with no date, "
         "deciders, tags or successor, whether or not the body keeps them",
         ".log4brains.yml",
         {"\\badrFolder:[ \\t]*[\"']?([^\"'#,}\\r\\n]+)"},
         .needs_the_body = true},
    [PEER_ADR_TOOLS] = {"adr-tools takes a record's first line for its title, so with frontmatter "
                        "its contents page and new links read `[-]`, whether or not the body stays",
                        ".adr-dir",
                        {"(\\S[^\\r\\n]*)"},
                        .needs_the_body = true},
    [PEER_STRUCTURIZR] = {"Structurizr takes a record's first line for its title, so it misreads "
                          "one that has frontmatter, whether or not the body stays; without its "
                          "section, a status reads as Proposed",
                          "*.dsl",
                          {"(?m)^(?:[^#/\\n]*[ \\t{])?!(?:adrs|decisions)[ \\t]+\"?([^\"\\s}]+)"},
                          .needs_the_body = true},
    [PEER_ADRS] = {"adrs needs `number`, `date` and `status` in any frontmatter, and a migration "
                   "writes no `number`",
                   "adrs.toml"},
    [PEER_JEKYLL] = {"Jekyll makes a page of a file that has frontmatter: its URL changes, and "
                     "`{{ }}` and `{% %}` are evaluated, even in code",
                     .site = SITE_JEKYLL},
    [PEER_HUGO] = {"Hugo reads `date` and `tags` from frontmatter, so a page's date and its place "
                   "in lists may change; a time that Hugo cannot read stays in the body",
                   .site = SITE_HUGO},
    [PEER_MKDOCS] =
        {"MkDocs does not show frontmatter, but its Material theme marks each page that "
         "has a `status` key with an icon in the menu",
         .site = SITE_MKDOCS},
    [PEER_MDBOOK] = {"mdBook shows frontmatter as text, unless a preprocessor takes it out",
                     .site = SITE_MDBOOK},
    [PEER_DOCSIFY] = {"docsify shows frontmatter as text, unless its plugin takes it out",
                      .site = SITE_DOCSIFY},
};

typedef enum { NAMES_NO_FOLDER, NAMES_OTHERS, NAMES_THIS } Naming;

/* A folder that is not there may be an old name of this one. */
static Naming naming_of(const Workspace *workspace, Str file, Pattern *folders, Str collection) {
    Arena scratch = {0};
    Str text = {0};
    file_read(&scratch, path_join(&scratch, workspace->root, file), FILE_MAX_BYTES, &text, NULL);
    Naming naming = NAMES_NO_FOLDER;
    for (Match match;
         naming != NAMES_THIS && folders->source && pattern_find(folders, text, &match);
         text = str_from(text, span_of(text, match.group[0]).end)) {
        Str folder = path_join(&scratch, path_folder(file), str_trim(match.group[1]));
        Str real;
        bool is_another =
            file_real_path(&scratch, path_join(&scratch, workspace->root, folder), &real, NULL);
        if (is_another) {
            folder = path_relative(&scratch, workspace->root, real);
            is_another = !path_within(folder, collection) && !path_within(collection, folder);
        }
        naming = is_another ? NAMES_OTHERS : NAMES_THIS;
    }
    arena_free(&scratch);
    return naming;
}

static Str file_above(const Workspace *workspace, Str collection, KnownPeer *peer) {
    for (Str folder = collection;; folder = path_folder(folder)) {
        Str file = path_join(workspace->arena, folder, str_of(peer->file));
        if (workspace_has(workspace, file) &&
            naming_of(workspace, file, &peer->folders, collection) != NAMES_OTHERS)
            return file;
        if (folder.len == 0)
            return (Str){0};
    }
}

static Str file_anywhere(Workspace *workspace, Str collection, KnownPeer *peer) {
    StrList paths = workspace_tree(workspace);
    EACH (const Str, path, paths)
        if (str_ends(*path, str_from(str_of(peer->file), 1)) &&
            naming_of(workspace, *path, &peer->folders, collection) == NAMES_THIS)
            return *path;
    return (Str){0};
}

Str peer_find(Workspace *workspace, Str collection, Peer which) {
    KnownPeer *peer = &PEERS[which];
    if (peer->file && peer->file[0] == '*')
        return file_anywhere(workspace, collection, peer);
    if (peer->file)
        return file_above(workspace, collection, peer);
    const Site *site = site_publishing(workspace, collection, peer->site);
    return site ? site->settings : (Str){0};
}

Str peers_file(Peers *peers, Workspace *workspace, size_t collection, Peer peer) {
    if (!peers->sought[peer])
        peers->files[peer] =
            peer_find(workspace, workspace->catalog.collections.items[collection], peer);
    peers->sought[peer] = true;
    return peers->files[peer];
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
