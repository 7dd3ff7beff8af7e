/* The sites that are built from a project's Markdown files, known by their settings. */
#ifndef ADRFIX_TOOLS_SITE_H
#define ADRFIX_TOOLS_SITE_H

#include "repo/workspace.h"

typedef enum {
    SITE_MKDOCS,
    SITE_HUGO,
    SITE_JEKYLL,
    SITE_DOCUSAURUS,
    SITE_DOCSIFY,
    SITE_MIDDLEMAN,
    SITE_SPHINX,
    SITE_MDBOOK,
    SITE_VITEPRESS,
    SITE_STARLIGHT,
    SITE_KIND_COUNT,
} SiteKind;

typedef struct {
    const char *name;
    bool reads_mdx;        /* a bare `{` or `<` fails the build */
    bool evaluates_liquid; /* in any file that has frontmatter */
} Generator;

/* Paths are from the root. A site with several content folders comes once for each. */
typedef struct Site {
    SiteKind kind;
    const Generator *generator;
    Str settings;          /* the file */
    Str folder;            /* the site's own */
    Str content;           /* the folder that it publishes */
    bool has_page_folders; /* `x.md` is served as `x/` */
} Site;

typedef VEC(Site) SiteList;

/* Those that publish the file or folder at `path`, from the root. The first call lists the
 * project's files, so it is for one thread, and for when the answer is needed. */
SiteList sites_publishing(Workspace *workspace, Arena *arena, Str path);
/* The first such site of that kind, or NULL. */
const Site *site_publishing(Workspace *workspace, Str path, SiteKind kind);
/* Whether the file is MDX, by its name or to a site, so that `{` needs an escape. */
bool path_is_read_as_mdx(Workspace *workspace, Str path);
/* The project's folders named `public` or `static`, which a site of any kind serves at its top. */
StrList sites_static_folders(Workspace *workspace);

#endif
