#include "tools/site.h"

#include "base/path.h"
#include "base/pattern.h"
#include "repo/name.h"

/* A setting in YAML, TOML, JSON or JavaScript, whose value is group 1. */
#define SETTING(key) "(?m)^[^#\\n]*?\\b" key "[\"']?[ \\t]*[:=][ \\t]*[\"']?([^\"'\\s#,]+)"
#define UNLESS(setting) "\\A(?!(?s:.*)" setting ")"

typedef struct {
    Generator generator;
    Pattern file; /* the end of the settings' path, below the site's folder */
    Pattern
        sign; /* what they must hold if `file` has matched a group: a name that others use too */
    const char *content;
    Pattern other_content; /* the setting that names another folder */
    Pattern page_folders;  /* matches the settings if each page is served as a folder */
} KnownSite;

static KnownSite KNOWN[SITE_KIND_COUNT] = {
    [SITE_MKDOCS] = {{"MkDocs"},
                     .file = {"(?<![^/])mkdocs\\.ya?ml$"},
                     .content = "docs",
                     .other_content = {SETTING("docs_dir")},
                     .page_folders = {UNLESS("(?m)^use_directory_urls: *[fF]alse")}},
    [SITE_HUGO] =
        {{"Hugo"},
         .file = {"(?<![^/])(?:config/_default/)?(?:hugo|(config))\\.(?:toml|ya?ml|json)$"},
         .sign = {"(?m)^\\s*\"?(?:baseURL|baseurl|contentDir|languageCode)\"?\\s*[:=]"},
         .content = "content",
         .other_content = {SETTING("(?:contentDir|source)")},
         .page_folders = {UNLESS("uglyURLs\\W+true")}},
    [SITE_JEKYLL] = {{"Jekyll", .evaluates_liquid = true},
                     .file = {"(?<![^/])_config\\.ya?ml$"},
                     .content = "",
                     .other_content = {SETTING("(?<![^\\n])source")},
                     .page_folders = {"(?m)^[ \\t]*permalink:\\W*(?:pretty|\\S*/[\"']?\\s*$)"}},
    [SITE_DOCUSAURUS] = {{"Docusaurus", .reads_mdx = true},
                         .file = {"(?<![^/])docusaurus\\.config\\.[cm]?[jt]s$"},
                         .content = "docs",
                         .other_content = {SETTING("path")}},
    [SITE_DOCSIFY] = {{"docsify"},
                      .file = {"(?<![^/])(index)\\.html$"},
                      .sign = {"\\$docsify"},
                      .content = ""},
    [SITE_MIDDLEMAN] = {{"Middleman"},
                        .file = {"(?<![^/])(config)\\.rb$"},
                        .sign = {"(?i)middleman|govuk_tech_docs|\\b(?:activate|set|configure) :"},
                        .content = "source",
                        .page_folders = {"(?m)^[ \\t]*activate :directory_indexes"}},
    [SITE_SPHINX] = {{"Sphinx"},
                     .file = {"(?<![^/])(conf)\\.py$"},
                     .sign = {"(?im)sphinx|myst|^(?:project|extensions|html_theme)\\s*="},
                     .content = ""},
    [SITE_MDBOOK] = {{"mdBook"},
                     .file = {"(?<![^/])book\\.toml$"},
                     .content = "src",
                     .other_content = {SETTING("src")}},
    [SITE_VITEPRESS] = {{"VitePress"},
                        .file = {"(?<![^/])\\.vitepress/config\\.m?[jt]s$"},
                        .content = "",
                        .other_content = {SETTING("srcDir")}},
    [SITE_STARLIGHT] = {{"Starlight"},
                        .file = {"(?<![^/])(astro)\\.config\\.m?[jt]s$"},
                        .sign = {"starlight"},
                        .content = "src/content/docs",
                        .page_folders = {UNLESS("format:\\s*[\"']file")}},
};

struct Sites {
    SiteList all;
    StrList static_folders;
};

typedef struct {
    Workspace *workspace;
    Arena scratch;
    Map with_markdown; /* folders, at any depth above such a file */
    SiteList found;
} Search;

static void add_content(Search *search, Site site, Str folder) {
    site.content = path_join(search->workspace->arena, site.folder, folder);
    if (!map_get(&search->with_markdown, site.content))
        return;
    EACH (const Site, known, search->found)
        if (str_equal(known->settings, site.settings) && str_equal(known->content, site.content))
            return;
    PUSH(search->workspace->arena, &search->found, site);
}

static void add_site(Search *search, SiteKind kind, Str path) {
    KnownSite *known = &KNOWN[kind];
    Match name;
    if (!pattern_find(&known->file, path, &name))
        return;
    Str folder = str_trim_end(str_slice(path, 0, path.len - name.group[0].len), "/");
    Site site = {kind, &known->generator, path, folder};
    /* Spares reading each `index.html` of a built site. */
    if (!known->other_content.source && !map_get(&search->with_markdown, folder))
        return;
    Str text = {0};
    file_read(&search->scratch, path_join(&search->scratch, search->workspace->root, path),
              FILE_MAX_BYTES, &text, NULL);
    bool has_common_name = str_is_set(name.group[1]);
    if (has_common_name && !pattern_find(&known->sign, text, NULL))
        return;
    site.has_page_folders =
        known->page_folders.source && pattern_find(&known->page_folders, text, NULL);
    size_t before = search->found.count;
    for (Match other;
         known->other_content.source && pattern_find(&known->other_content, text, &other);
         text = str_from(text, span_of(text, other.group[0]).end))
        add_content(search, site, other.group[1]);
    /* In Docusaurus, a `path` may be that of a blog or of further docs. */
    if (search->found.count == before || kind == SITE_DOCUSAURUS)
        add_content(search, site, str_of(known->content));
    /* A script fills the content folder, from files that could be any. */
    if (search->found.count == before)
        add_content(search, site, (Str){0});
}

static SiteList find_sites(Workspace *workspace) {
    static Pattern may_be_settings = {
        "(?:mkdocs|hugo|conf|config|index|book)\\.(?:ya?ml|toml|json|[cm]?[jt]s|html|rb|py)$"};
    Search search = {workspace};
    search.with_markdown.arena = &search.scratch;
    StrList paths = workspace_tree(workspace);
    EACH (const Str, path, paths)
        if (name_is_markdown(*path))
            for (Str folder = path_folder(*path); map_add(&search.with_markdown, folder);)
                folder = path_folder(folder);
    EACH (const Str, path, paths)
        if (pattern_find(&may_be_settings, path_name(*path), NULL))
            for (SiteKind kind = 0; kind < SITE_KIND_COUNT; kind++)
                add_site(&search, kind, *path);
    arena_free(&search.scratch);
    return search.found;
}

static StrList find_static_folders(Workspace *workspace) {
    StrList paths = workspace_tree(workspace);
    StrList found = {0};
    EACH (const Str, path, paths) {
        if (found.count && path_within(*path, LAST(found)))
            continue;
        for (Str rest = path_folder(*path); rest.len;) {
            Str name = str_cut(&rest, '/');
            if (str_is(name, "public") || str_is(name, "static")) {
                PUSH(workspace->arena, &found, str_through(*path, name));
                break;
            }
        }
    }
    return found;
}

static const struct Sites *known_sites(Workspace *workspace) {
    if (!workspace->sites) {
        workspace->sites = NEW(workspace->arena, struct Sites);
        workspace->sites->all = find_sites(workspace);
        workspace->sites->static_folders = find_static_folders(workspace);
    }
    return workspace->sites;
}

StrList sites_static_folders(Workspace *workspace) {
    return known_sites(workspace)->static_folders;
}

SiteList sites_publishing(Workspace *workspace, Arena *arena, Str path) {
    SiteList all = known_sites(workspace)->all;
    SiteList publishing = {0};
    EACH (const Site, site, all)
        if (path_within(path, site->content))
            PUSH(arena, &publishing, *site);
    return publishing;
}

const Site *site_publishing(Workspace *workspace, Str path, SiteKind kind) {
    SiteList all = known_sites(workspace)->all;
    EACH (const Site, site, all)
        if (site->kind == kind && path_within(path, site->content))
            return site;
    return NULL;
}

bool path_is_read_as_mdx(Workspace *workspace, Str path) {
    SiteList all = known_sites(workspace)->all;
    EACH (const Site, site, all)
        if (site->generator->reads_mdx && path_within(path, site->content))
            return true;
    return str_ends(path, STR(".mdx"));
}
