#include "tools/tool.h"

#include "base/buf.h"
#include "base/path.h"
#include "base/utf8.h"
#include "repo/name.h"
#include "yaml/yaml.h"

struct Tools {
    VEC(ToolUse) uses;
    StrList static_folders;
};

typedef struct {
    Workspace *workspace;
    Arena scratch;
    Map with_markdown; /* folders, at any depth above such a file */
} Search;

static Str read_settings(const Workspace *workspace, Arena *arena, Str path) {
    Str text = files_peek(&workspace->files, arena, path, FILE_MAX_BYTES);
    return str_from(text, utf8_bom_length(text));
}

/* An ADR tool's folder that is not there may be an old name of any other near it. */
static Str records_folder(const Workspace *workspace, ToolUse use) {
    Arena *arena = workspace->arena;
    Str real;
    if (file_real_path(arena, path_join(arena, workspace->root, use.content), &real, NULL))
        return path_relative(arena, workspace->root, real);
    while (use.folder.len && !path_within(use.content, use.folder))
        use.folder = path_folder(use.folder);
    return use.folder;
}

static void add_content(Search *search, ToolUse use, Str folder) {
    use.content = path_join(search->workspace->arena, use.folder, folder);
    if (!(use.traits & TOOL_PUBLISHES))
        use.content = records_folder(search->workspace, use);
    else if (!map_get(&search->with_markdown, use.content))
        return;
    EACH (const ToolUse, known, search->workspace->tools->uses)
        if (str_equal(known->settings, use.settings) && str_equal(known->content, use.content))
            return;
    PUSH(search->workspace->arena, &search->workspace->tools->uses, use);
}

static void add_use(Search *search, Tool *tool, Str path) {
    static Pattern frontmatter_plugin = {"(?i)front.?matter|ya?ml-header"};
    static Pattern link_plugin = {"autorefs|mkdocstrings|auto_append"};
    static Pattern own_slugs = {"(?i)slugify|autoHeadingIDType|auto_id_prefix|heading_slug_func"};
    Match name;
    if (!pattern_find(&tool->file, path, &name))
        return;
    Str folder = str_trim_end(str_slice(path, 0, path.len - name.group[0].len), "/");
    ToolUse use = {tool, tool->traits, path, folder};
    /* Spares reading each `index.html` of a built site. */
    if (!tool->other_content.source && !map_get(&search->with_markdown, folder))
        return;
    Str text = read_settings(search->workspace, &search->scratch, path);
    bool has_common_name = str_is_set(name.group[1]);
    if (has_common_name && !pattern_find(&tool->sign, text, NULL))
        return;
    use.has_page_folders =
        tool->page_folders.source && pattern_find(&tool->page_folders, text, NULL);
    if ((use.traits & TOOL_PUBLISHES) && pattern_find(&frontmatter_plugin, text, NULL))
        use.traits &= ~(Traits)TOOL_MISREADS_NEW_FRONTMATTER;
    use.traits |= pattern_find(&link_plugin, text, NULL) ? TOOL_DEFINES_LINKS : 0;
    use.slugs = pattern_find(&own_slugs, text, NULL) ? SLUG_UNKNOWN : tool->slugs;
    const struct Tools *found = search->workspace->tools;
    size_t before = found->uses.count;
    for (Match other;
         tool->other_content.source && pattern_next(&tool->other_content, &text, &other);)
        add_content(search, use, str_trim(other.group[1]));
    if (found->uses.count == before || (use.traits & TOOL_HAS_SEVERAL_TOPS))
        add_content(search, use, str_of(tool->content));
    /* A script fills the content folder, from files that could be any. */
    if (found->uses.count == before)
        add_content(search, use, (Str){0});
}

static void find_uses(Workspace *workspace) {
    Search search = {workspace};
    search.with_markdown.arena = &search.scratch;
    Buf names = {.arena = &search.scratch};
    for (const Tool *tool = TOOLS; tool->name; tool++)
        buf_format(&names, "%s%s", names.len ? "|" : "", tool->file.source);
    /* They are tried only where a part of the path starts. */
    Str source = CONCAT(&search.scratch, STR("(?n)^(?:[^/]*+/)*?(?:"), buf_str(&names), STR(")"));
    Pattern any_name = {str_chars(source)};
    StrList paths = workspace_listing(workspace)->files;
    StrList settings = {0};
    EACH (const Str, path, paths) {
        Str folder = path_folder(*path);
        if (!name_is_markdown(*path)) {
            if (pattern_find(&any_name, *path, NULL) && workspace_has(workspace, *path))
                PUSH(&search.scratch, &settings, *path);
        } else if (!map_get(&search.with_markdown, folder) && workspace_has(workspace, *path)) {
            while (map_add(&search.with_markdown, folder))
                folder = path_folder(folder);
        }
    }
    str_list_sort_unique(&settings);
    for (Tool *tool = TOOLS; tool->name; tool++)
        EACH (const Str, path, settings)
            add_use(&search, tool, *path);
    pattern_free(&any_name);
    arena_free(&search.scratch);
}

static StrList find_static_folders(Workspace *workspace) {
    StrList paths = workspace_listing(workspace)->files;
    StrList found = {0};
    EACH (const Str, path, paths) {
        if (found.count && path_within(*path, LAST(found)))
            continue;
        for (Str rest = path_folder(*path); rest.len;) {
            Str name = str_cut(&rest, '/');
            if (str_is(name, "public") || str_is(name, "static")) {
                if (workspace_has(workspace, *path))
                    PUSH(workspace->arena, &found, str_through(*path, name));
                break;
            }
        }
    }
    str_list_sort_unique(&found);
    return found;
}

static const struct Tools *known_tools(Workspace *workspace) {
    if (!workspace->tools) {
        workspace->tools = NEW(workspace->arena, struct Tools);
        find_uses(workspace);
        workspace->tools->static_folders = find_static_folders(workspace);
    }
    return workspace->tools;
}

StrList tools_static_folders(Workspace *workspace) {
    return known_tools(workspace)->static_folders;
}

/* An ADR tool that reads a part of a collection counts for all of it. */
static bool reads(const ToolUse *use, Str path, Traits traits) {
    return (use->traits & traits) &&
           (path_within(path, use->content) ||
            (!(use->traits & TOOL_PUBLISHES) && path_within(use->content, path)));
}

ToolUses tools_reading(Workspace *workspace, Arena *arena, Str path, Traits traits) {
    const struct Tools *tools = known_tools(workspace);
    ToolUses found = {0};
    EACH (const ToolUse, use, tools->uses)
        if (reads(use, path, traits))
            PUSH(arena, &found, use);
    return found;
}

const ToolUse *tool_reading(Workspace *workspace, Str path, Traits traits) {
    const struct Tools *tools = known_tools(workspace);
    EACH (const ToolUse, use, tools->uses)
        if (reads(use, path, traits))
            return use;
    return NULL;
}

bool path_is_read_as_mdx(Workspace *workspace, Str path) {
    return str_ends(path, STR(".mdx")) || tool_reading(workspace, path, TOOL_READS_MDX);
}

Str tool_package(Workspace *workspace, Str collection) {
    const ToolUse *use = tool_reading(workspace, collection, TOOL_READS_FIELD_LIST);
    Str found = {0};
    if (!use)
        return found;
    Arena scratch = {0};
    Str text = read_settings(workspace, &scratch, use->settings);
    YamlNode *root = NULL;
    Problem problem;
    yaml_parse(&scratch, text, (Span){0, text.len}, &root, &problem);
    const YamlNode *packages = yaml_child(yaml_child(root, "project"), "packages");
    for (const YamlNode *package = packages ? packages->first : NULL; package;
         package = package->next) {
        const YamlNode *folder = yaml_child(package, "adrFolder");
        const YamlNode *name = yaml_child(package, "name");
        if (folder && name && str_equal(path_join(&scratch, use->folder, folder->text), collection))
            found = CONCAT(workspace->arena, name->text, STR("/"));
    }
    arena_free(&scratch);
    return found;
}
