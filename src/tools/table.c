/* All that adrfix knows of other tools. docs/sites.md and docs/migration.md list them too. */
#include "tools/tool.h"

#define NAMED(name) "(?<![^/])" name "$"
/* A setting in YAML, TOML, JSON or JavaScript, whose value is group 1. */
#define SETTING(key) "(?m)^[^#\\n]*?\\b" key "[\"']?[ \\t]*[:=][ \\t]*[\"']?([^\"'\\s#,]+)"
#define UNLESS(setting) "\\A(?!(?s:.*)" setting ")"

#define STRUCTURIZR_IMPORT "(?m)^(?:[^#/\\n]*[ \\t{])?!(?:adrs|decisions)[ \\t]+\"?([^\"\\s}]+)"
#define JEKYLL_TRAITS (TOOL_PUBLISHES | TOOL_EVALUATES_LIQUID | TOOL_READS_DATE_KEY)
#define JEKYLL_WARNING                                                                             \
    "Jekyll makes a page of a file that has frontmatter: its URL changes, and `{{ }}` and "        \
    "`{% %}` are evaluated, even in code"
#define PYTHON_SLUGS                                                                               \
    (SLUG_JOINS_HYPHENS | SLUG_DROPS_ACCENTS | SLUG_DROPS_SCRIPTS | SLUG_REPEATS_WITH_LOW_LINE)
#define VUE_SLUGS                                                                                  \
    (SLUG_JOINS_HYPHENS | SLUG_DROPS_ACCENTS | SLUG_PARTS_AT_MARKS | SLUG_KEEPS_SYMBOLS |          \
     SLUG_GUARDS_DIGIT)
#define DOCUTILS_SLUGS                                                                             \
    (SLUG_JOINS_HYPHENS | SLUG_DROPS_ACCENTS | SLUG_DROPS_SCRIPTS | SLUG_PARTS_AT_MARKS |          \
     SLUG_STARTS_AT_LETTER)

Tool TOOLS[] = {
    {"adr-tools", TOOL_MISREADS_ANY_FRONTMATTER | TOOL_READS_STATUS_SECTION,
     .warning = "adr-tools takes a record's first line for its title, so with frontmatter its "
                "contents page "
                "and new links read `[-]`, whether or not the body stays",
     .file = {NAMED("\\.adr-dir")}, .other_content = {"(\\S[^\\r\\n]*)"}},
    {"log4brains", TOOL_MISREADS_ANY_FRONTMATTER | TOOL_READS_FIELD_LIST,
     .warning = "log4brains shows a record that has frontmatter as accepted, with no date, "
                "deciders, tags or "
                "successor, whether or not the body keeps them",
     .file = {NAMED("\\.log4brains\\.yml")},
     .other_content = {"\\badrFolder:[ \\t]*[\"']?([^\"'#,}\\r\\n]+)"}},
    {"Structurizr", TOOL_MISREADS_ANY_FRONTMATTER | TOOL_READS_STATUS_SECTION,
     .warning =
         "Structurizr takes a record's first line for its title, so it misreads one that has "
         "frontmatter, whether or not the body stays; without its section, a status reads as "
         "Proposed",
     .file = {NAMED("([^/]+)\\.dsl")}, .sign = {STRUCTURIZR_IMPORT},
     .other_content = {STRUCTURIZR_IMPORT}},
    {"adrs", TOOL_MISREADS_NEW_FRONTMATTER | TOOL_READS_LINKS_KEY,
     .warning =
         "adrs needs `number`, `date` and `status` in any frontmatter, and a migration writes no "
         "`number`",
     .file = {NAMED("adrs\\.toml")}, .other_content = {SETTING("adr_dir")}},

    {"MkDocs", TOOL_PUBLISHES | TOOL_HIDES_OPENING_PAIRS | TOOL_REWRITES_FILE_LINKS,
     .warning = "MkDocs does not show frontmatter, but its Material theme marks each page that has "
                "a `status` "
                "key with an icon in the menu",
     .file = {NAMED("mkdocs\\.ya?ml")}, .content = "docs", .other_content = {SETTING("docs_dir")},
     .page_folders = {UNLESS("(?m)^use_directory_urls: *[fF]alse")}, .slugs = PYTHON_SLUGS},
    {"Zensical", TOOL_PUBLISHES | TOOL_REWRITES_FILE_LINKS, .file = {NAMED("zensical\\.toml")},
     .content = "docs", .other_content = {SETTING("docs_dir")},
     .page_folders = {UNLESS("(?m)^use_directory_urls *= *false")}, .slugs = PYTHON_SLUGS},
    {"Hugo", TOOL_PUBLISHES | TOOL_READS_DATE_KEY,
     .warning = "Hugo reads `date` and `tags` from frontmatter, so a page's date and its place in "
                "lists may "
                "change; a time that Hugo cannot read stays in the body",
     .file = {NAMED("(?:config/_default/)?(?:hugo|(config))\\.(?:toml|ya?ml|json)")},
     .sign = {"(?m)^\\s*\"?(?:baseURL|baseurl|contentDir|languageCode)\"?\\s*[:=]"},
     .content = "content", .other_content = {SETTING("(?:contentDir|source)")},
     .page_folders = {UNLESS("uglyURLs\\W+true")}},
    {"Jekyll", JEKYLL_TRAITS, .warning = JEKYLL_WARNING, .file = {NAMED("_config\\.ya?ml")},
     .other_content = {SETTING("(?<![^\\n])source")},
     .page_folders = {"(?m)^[ \\t]*permalink:\\W*(?:pretty|\\S*/[\"']?\\s*$)"}},
    /* GitHub's action needs no settings. */
    {"Jekyll", JEKYLL_TRAITS, .warning = JEKYLL_WARNING,
     .file = {NAMED("\\.github/workflows/([^/]+)\\.ya?ml")},
     .sign = {"(?m)^[^#\\n]*actions/jekyll-build-pages"}, .other_content = {SETTING("source")}},
    {"Eleventy", TOOL_PUBLISHES | TOOL_READS_DATE_KEY,
     .file = {NAMED("(?:\\.eleventy|eleventy\\.config)\\.[cm]?[jt]s")},
     .other_content = {SETTING("input")}, .page_folders = {"\\A"}, .slugs = SLUG_UNKNOWN},
    {"Docusaurus", TOOL_PUBLISHES | TOOL_READS_MDX | TOOL_HAS_SEVERAL_TOPS,
     .file = {NAMED("docusaurus\\.config\\.[cm]?[jt]s")}, .content = "docs",
     .other_content = {SETTING("path")}},
    {"docsify", TOOL_PUBLISHES | TOOL_MISREADS_NEW_FRONTMATTER | TOOL_LINKS_FROM_TOP,
     .warning = "docsify shows frontmatter as text, unless its plugin takes it out",
     .file = {NAMED("(index)\\.html")}, .sign = {"\\$docsify"},
     .slugs = SLUG_JOINS_HYPHENS | SLUG_KEEPS_SYMBOLS | SLUG_GUARDS_DIGIT},
    {"mdBook", TOOL_PUBLISHES | TOOL_MISREADS_NEW_FRONTMATTER | TOOL_CALLS_README_INDEX,
     .warning = "mdBook shows frontmatter as text, unless a preprocessor takes it out",
     .file = {NAMED("book\\.toml")}, .content = "src", .other_content = {SETTING("src")}},
    {"Middleman", TOOL_PUBLISHES, .file = {NAMED("(config)\\.rb")},
     .sign = {"(?i)middleman|govuk_tech_docs|\\b(?:activate|set|configure) :"}, .content = "source",
     .page_folders = {"(?m)^[ \\t]*activate :directory_indexes"}, .slugs = SLUG_UNKNOWN},
    {"Sphinx", TOOL_PUBLISHES, .file = {NAMED("(conf)\\.py")},
     .sign = {"(?im)sphinx|myst|^(?:project|extensions|html_theme)\\s*="}, .slugs = DOCUTILS_SLUGS},
    {"VitePress", TOOL_PUBLISHES, .file = {NAMED("\\.vitepress/config\\.m?[jt]s")},
     .other_content = {SETTING("srcDir")}, .slugs = VUE_SLUGS},
    {"VuePress", TOOL_PUBLISHES, .file = {NAMED("\\.vuepress/config\\.\\w+")}, .slugs = VUE_SLUGS},
    {"Starlight", TOOL_PUBLISHES, .file = {NAMED("(astro)\\.config\\.m?[jt]s")},
     .sign = {"starlight"}, .content = "src/content/docs",
     .page_folders = {UNLESS("format:\\s*[\"']file")}},
    {"DocFX", TOOL_PUBLISHES, .file = {NAMED("docfx\\.json")}},
    {"GitBook", TOOL_PUBLISHES, .file = {NAMED("\\.gitbook\\.ya?ml")},
     .other_content = {SETTING("root")}, .slugs = SLUG_UNKNOWN},
    {"Quarto", TOOL_PUBLISHES, .file = {NAMED("_quarto\\.ya?ml")},
     .slugs = SLUG_JOINS_HYPHENS | SLUG_KEEPS_DOTS | SLUG_STARTS_AT_LETTER},
    {"Mintlify", TOOL_PUBLISHES | TOOL_READS_MDX, .file = {NAMED("(?:mint|(docs))\\.json")},
     .sign = {"mintlify|\"navigation\"\\s*:"}, .slugs = SLUG_UNKNOWN},
    {0},
};

const Tool *const TOOL_KNOWN_BY_SHAPE = &TOOLS[0];
