/* Other programs that read the records: ADR tools and site generators. Each is a row of table.c,
 * known by its settings file. Other code asks for a trait, never for a name. */
#ifndef ADRFIX_TOOLS_TOOL_H
#define ADRFIX_TOOLS_TOOL_H

#include "base/pattern.h"
#include "markdown/anchor.h"
#include "repo/workspace.h"

typedef enum {
    TOOL_PUBLISHES = 1 << 0, /* a site, whose pages show the body alone */
    TOOL_MISREADS_ANY_FRONTMATTER = 1 << 1,
    TOOL_MISREADS_NEW_FRONTMATTER = 1 << 2, /* such as adrfix would start */
    TOOL_EVALUATES_LIQUID = 1 << 3,         /* in any file that has frontmatter */
    TOOL_READS_MDX = 1 << 4,                /* a bare `{` or `<` fails the build */
    TOOL_READS_DATE_KEY = 1 << 5,           /* and fails on a placeholder there */
    TOOL_HIDES_OPENING_PAIRS = 1 << 6,      /* `Key: value` lines, while there is no frontmatter */
    TOOL_READS_FIELD_LIST = 1 << 7,         /* `- Status: superseded by SLUG`, to the line's end */
    TOOL_READS_STATUS_SECTION = 1 << 8,     /* with the relations in it */
    TOOL_READS_LINKS_KEY = 1 << 9,          /* and no other relation key */
    TOOL_LINKS_FROM_TOP = 1 << 10,          /* `a/b.md` counts from the content folder */
    TOOL_HAS_SEVERAL_TOPS = 1 << 11,        /* it may count from any of those, or from the site's */
    TOOL_REWRITES_FILE_LINKS = 1 << 12,     /* to an image, say, and not only those to pages */
    TOOL_CALLS_README_INDEX = 1 << 13,      /* `index.md` leads to `README.md` */
    TOOL_DEFINES_LINKS = 1 << 14, /* a plugin resolves `[text][label]` with no definition */
} Trait;

typedef unsigned Traits;
#define ANY_TRAIT (~0U)

typedef struct {
    const char *name;
    Traits traits;
    SlugScheme slugs;    /* how a site makes an anchor from a heading */
    const char *warning; /* what frontmatter does to it; may be NULL */
    Pattern file;        /* the end of the settings' path, below the tool's folder */
    Pattern
        sign; /* what they must hold if `file` has matched a group: a name that others use too */
    const char *content;   /* the folder that it reads; NULL for its own */
    Pattern other_content; /* the setting that names another, in group 1 */
    Pattern page_folders;  /* matches the settings if each page is served as a folder */
} Tool;

/* The table ends with a row that has no name. */
extern Tool TOOLS[];
/* The one that may leave no file, and is known by the records' shape. */
extern const Tool *const TOOL_KNOWN_BY_SHAPE;

/* A tool in this project, once for each folder that it reads. Paths are from the root. */
typedef struct {
    const Tool *tool;
    Traits traits; /* the tool's, less those that these settings turn off */
    Str settings;  /* the file */
    Str folder;    /* the tool's own */
    Str content;
    bool has_page_folders; /* `x.md` is served as `x/` */
    SlugScheme slugs;      /* the tool's, unless these settings choose another */
} ToolUse;

typedef VEC(const ToolUse *) ToolUses;

/* Those that read the file or folder at `path`, and have any of the traits. The first call lists
 * the project's files, so it is for one thread, and for when the answer is needed. */
ToolUses tools_reading(Workspace *workspace, Arena *arena, Str path, Traits traits);
/* The first of them, or NULL. */
const ToolUse *tool_reading(Workspace *workspace, Str path, Traits traits);

/* Whether the file is MDX, by its name or to a site, so that `{` needs an escape. */
bool path_is_read_as_mdx(Workspace *workspace, Str path);
/* The project's folders named `public` or `static`, which a site of any kind serves at its top. */
StrList tools_static_folders(Workspace *workspace);
/* "NAME/" if the tool that reads a field list knows the collection as a package; else empty. */
Str tool_package(Workspace *workspace, Str collection);

#endif
