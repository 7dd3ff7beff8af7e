#include "tools/target.h"

#include "base/path.h"
#include "git/git.h"
#include "tools/tool.h"

enum { LONGEST_EXTENSION = 10 };

bool is_url(Str text) {
    size_t scheme = str_skip(text, 0, is_letter);
    return (scheme && str_starts(str_from(text, scheme), STR("://"))) ||
           str_starts(text, STR("mailto:")) || str_starts(text, STR("data:")) ||
           str_starts(text, STR("www."));
}

LinkTarget link_target(Str holder, const Link *link) {
    return (LinkTarget){holder, str_trim_end(link_path(link->target), "/"), link->is_html};
}

static bool has_extension(Str path) {
    Str name = path_name(path);
    size_t dot = str_find_last(name, '.');
    Str extension = dot == NOT_FOUND || dot == 0 ? (Str){0} : str_from(name, dot + 1);
    return is_letter(str_at(extension, 0)) && extension.len <= LONGEST_EXTENSION &&
           str_all(extension, is_alnum);
}

TargetKind target_kind(Str target) {
    static Pattern no_file = {
        .source = "^(?:[A-Za-z][\\w+.-]*:|//|[@~]|[\\w.-]+\\.(?:com|org|net|io|dev|gov|edu)(?:/|$)|"
                  "www\\.)|[{}<>$*|]|\\.\\.\\.|\\x{2026}|NNN|XXX|YYYY|xxx|nnnn|path/to/|"
                  "-example\\.md$|\\.\\./(?:blob|tree|wiki|issues|pull)/|\\.html?$"};
    Str path = link_path(target);
    /* A site serves `/img/x.png` from some folder of its own. */
    bool is_route = str_at(path, 0) == '/' && !name_is_markdown(path);
    if (!path.len || is_route || pattern_find(&no_file, path, NULL))
        return TARGET_OTHER;
    if (has_extension(str_trim_end(path, "/")))
        return str_last(path) == '/' ? TARGET_OTHER : TARGET_FILE;
    return str_has_any(target, "/") ? TARGET_FOLDER : TARGET_OTHER;
}

bool target_may_be_a_stem(Str path) {
    FileName name = name_read(path_name(path));
    return name.kind != NAME_PLAIN && (name.title.len || name.number.prefix.len) &&
           !has_extension(path) && !str_has_any(path, ":{}<>$*") && str_at(path, 0) != '/';
}

bool target_of_own_url(Arena *arena, Str root, StrList remotes, LinkTarget *target) {
    static Pattern in_branch = {
        .source = "^https?://(?|(raw\\.githubusercontent\\.com/[^/]+/[^/]+/)|([^/]+/.+?/)(?:-/)?"
                  "(?:blob|tree|raw|blame|edit|src)/(?:branch/)?)(?:refs/heads/)?"
                  "([^/]+)(/[^{}<>$*]+)$"};
    Match match;
    if (!remotes.count || !pattern_find(&in_branch, target->written, &match) ||
        remotes_judge(remotes, match.group[1]) != URL_IS_OURS)
        return false;
    LinkBase base = {BASE_FOLDER,
                     root,
                     git_top((Git){arena, root}),
                     STR("/"),
                     .is_shared = true,
                     .branch = match.group[2]};
    *target =
        (LinkTarget){target->holder, match.group[3], .base = arena_copy(arena, &base, sizeof base)};
    return true;
}

/* The folder that the holder's page is, on a site where each page is one. */
static Str page_of(Arena *arena, Str holder) {
    Str page = name_stem(path_name(holder));
    page = str_slice(page, 0, str_find(page, STR(".html"))); /* Middleman's `x.html.md` */
    return path_join(arena, path_folder(holder), name_is_front_page(page) ? STR("") : page);
}

Str path_on_forge(Arena *arena, Str holder, Str path) {
    size_t slashes = str_skip_set(path, 0, "/");
    return path_join(arena, slashes ? STR("") : path_folder(holder), str_from(path, slashes));
}

StrList path_readings(Arena *arena, Str holder, Str path) {
    StrList readings = {0};
    PUSH(arena, &readings, path_on_forge(arena, holder, path));
    if (str_starts(path, STR("../")) && !name_is_markdown(path))
        PUSH(arena, &readings, path_join(arena, page_of(arena, holder), path));
    if (str_starts(path, STR("../")) || !str_has_any(path, "/"))
        return readings;
    Str below = str_trim_set(path, "/");
    PUSH(arena, &readings, path_join(arena, STR(""), below));
    Str above = path_folder(below.len < path.len ? holder : path_folder(holder));
    for (; path_has_name(above); above = path_folder(above))
        PUSH(arena, &readings, path_join(arena, above, below));
    return readings;
}

Str path_tail(Arena *arena, Str path) {
    Str tail = path_join(arena, STR(""), str_trim_set(path, "/"));
    while (str_starts(tail, STR("../")) || str_is(tail, ".."))
        str_cut(&tail, '/');
    return tail;
}

bool path_ends_in(Str path, Str tail) {
    return !tail.len || (str_ends(path, tail) &&
                         (path.len == tail.len || str_at(path, path.len - tail.len - 1) == '/'));
}

Str path_before_tail(Str path, Str tail) {
    for (; path_has_name(tail); tail = path_folder(tail))
        path = path_folder(path);
    return path;
}

static bool is_rooted(LinkTarget target) {
    return str_at(target.written, 0) == '/';
}

static LinkBase folder_base(const Workspace *workspace, Arena *arena, Str folder, Str lead) {
    return (LinkBase){BASE_FOLDER, workspace->root, path_join(arena, workspace->root, folder),
                      lead};
}

static LinkBase forge_base(const Workspace *workspace, Arena *arena, LinkTarget target) {
    if (target.base)
        return *target.base;
    if (!is_rooted(target))
        return (LinkBase){BASE_FILE, workspace->root};
    return folder_base(workspace, arena, (Str){0}, STR("/"));
}

/* Absolute. */
static Str start_of(Arena *arena, const LinkBase *base, Str holder) {
    if (base->kind == BASE_FOLDER)
        return base->folder;
    return path_join(arena, base->root,
                     base->kind == BASE_FILE ? path_folder(holder) : page_of(arena, holder));
}

static Str swap_end(Arena *arena, Str path, Str old_end, Str new_end) {
    if (!str_ends(path, old_end))
        return path;
    return CONCAT(arena, str_slice(path, 0, path.len - old_end.len), new_end);
}

Str target_follow(Arena *arena, const LinkBase *base, LinkTarget target) {
    Str way = str_trim_set(link_decode(arena, str_from(target.written, base->lead.len)), "/");
    way = swap_end(arena, way, base->written_end, base->file_end);
    return path_relative(arena, base->root,
                         path_join(arena, start_of(arena, base, target.holder), way));
}

bool target_reaches(Arena *arena, const LinkBase *base, Str path) {
    return !base->is_sites || path_within(path_join(arena, base->root, path), base->folder);
}

Str target_write(Arena *arena, const LinkBase *base, LinkTarget target, Str path) {
    if (!target_reaches(arena, base, path))
        return target_write(arena, &(LinkBase){BASE_FILE, base->root}, target, path);
    path = path_join(arena, base->root, swap_end(arena, path, base->file_end, base->written_end));
    Str way = link_encode(arena, path_relative(arena, start_of(arena, base, target.holder), path));
    if (base->lead.len)
        return CONCAT(arena, base->lead, way);
    bool keeps_dot =
        str_starts(target.written, STR("./")) && way.len && !str_starts(way, STR("../"));
    return keeps_dot ? CONCAT(arena, STR("./"), way) : path_or_dot(way);
}

/* A generator rewrites a link to a page's source, and MkDocs any to a file in Markdown's syntax.
 * The browser is left with the rest. */
static bool counts_from_page(const ToolUse *site, LinkTarget target) {
    if (!site->has_page_folders || name_is_markdown(target.written))
        return false;
    return !(site->traits & TOOL_REWRITES_FILE_LINKS) || target.is_html ||
           !str_has_any(path_name(target.written), ".");
}

static void add_site_folder(const Workspace *workspace, Arena *arena, Str folder, Str lead,
                            LinkBases *bases) {
    PUSH(arena, bases, folder_base(workspace, arena, folder, lead));
    LAST(*bases).is_sites = true;
}

static void add_site_bases(const Workspace *workspace, Arena *arena, const ToolUse *site,
                           LinkTarget target, LinkBases *bases) {
    bool is_bare =
        !str_starts(target.written, STR("./")) && !str_starts(target.written, STR("../"));
    bool has_several_tops = site->traits & TOOL_HAS_SEVERAL_TOPS;
    if (is_rooted(target) || (has_several_tops && is_bare)) {
        Str lead = is_rooted(target) ? STR("/") : (Str){0};
        add_site_folder(workspace, arena, site->content, lead, bases);
        if (has_several_tops)
            add_site_folder(workspace, arena, site->folder, lead, bases);
    } else if ((site->traits & TOOL_LINKS_FROM_TOP) && !str_starts(target.written, STR("../"))) {
        add_site_folder(workspace, arena, site->content, (Str){0}, bases);
        bases->items[0].is_shared = false;
    } else if (counts_from_page(site, target)) {
        PUSH(arena, bases, (LinkBase){BASE_PAGE, workspace->root});
        bases->items[0].is_shared = false;
    }
}

/* Absolute; empty if the file is not on disk. A page may ask for each of many links. */
static Str real_folder_of(Workspace *workspace, Str holder) {
    Arena *arena = workspace->real_folders.arena = workspace->arena;
    Str *folder = map_get(&workspace->real_folders, holder);
    if (folder)
        return *folder;
    folder = MAP_ENTRY(&workspace->real_folders, str_copy(arena, holder), Str);
    Str real;
    if (file_real_path(arena, path_join(arena, workspace->root, holder), &real, NULL))
        *folder = path_folder(real);
    return *folder;
}

LinkBases target_bases(Workspace *workspace, Arena *arena, LinkTarget target) {
    LinkBases bases = {0};
    PUSH(arena, &bases, forge_base(workspace, arena, target));
    if (target.base)
        return bases;
    bases.items[0].is_shared = !is_rooted(target);
    /* The root may be a package, and a record a symbolic link, written for its real place. */
    Str other = is_rooted(target) ? git_top((Git){arena, workspace->root})
                                  : real_folder_of(workspace, target.holder);
    if (other.len && !str_equal(other, start_of(arena, bases.items, target.holder))) {
        LinkBase base = folder_base(workspace, arena, other, bases.items[0].lead);
        PUSH(arena, &bases, base);
        bases.items[0].is_shared = false;
    }
    ToolUses sites = tools_reading(workspace, arena, target.holder, TOOL_PUBLISHES);
    EACH (const ToolUse *const, site, sites)
        add_site_bases(workspace, arena, *site, target, &bases);
    return bases;
}

/* Such a folder is served at a site's top, to which `../` may climb from any page. */
static void add_static_bases(Workspace *workspace, Arena *arena, LinkTarget target,
                             LinkBases *bases) {
    size_t lead = is_rooted(target) ? 1 : 0;
    while (!name_is_markdown(target.written) &&
           str_starts(str_from(target.written, lead), STR("../")))
        lead += STR("../").len;
    StrList folders = tools_static_folders(workspace);
    EACH (const Str, folder, folders)
        if (!str_starts(str_from(target.written, lead), STR("..")))
            add_site_folder(workspace, arena, *folder, str_slice(target.written, 0, lead), bases);
}

/* A link may name the page that is made from a file. `base` gets the ends that make it live. */
static bool is_live(Workspace *workspace, Arena *arena, LinkTarget target, LinkBase *base) {
    static const struct {
        const char *written;
        const char *file;
    } ENDS[] = {{"", ""},
                {"", ".md"},
                {"", ".mdx"},
                {"", ".html.md"},
                {".html", ".md"},
                {".html", ".html.md"},
                {"index.html", "README.md"},
                {"index.md", "README.md"}};
    for (size_t i = 0; i < COUNT_OF(ENDS); i++) {
        base->written_end = str_of(ENDS[i].written);
        base->file_end = str_of(ENDS[i].file);
        bool is_source = name_is_markdown(base->written_end);
        if (i && (!str_ends(target.written, base->written_end) ||
                  is_source != name_is_markdown(target.written) ||
                  (is_source && !tool_reading(workspace, target.holder, TOOL_CALLS_README_INDEX))))
            continue;
        Str path = target_follow(arena, base, target);
        if (workspace_has(workspace, path) || files_buffer(&workspace->files, path) ||
            workspace_only_lacks(workspace, path))
            return true;
    }
    return false;
}

bool target_resolve(Workspace *workspace, Arena *arena, LinkTarget target, LinkBase *base) {
    *base = forge_base(workspace, arena, target);
    if (workspace_has(workspace, target_follow(arena, base, target)))
        return true;
    if (target.base)
        return false;
    LinkBases bases = target_bases(workspace, arena, target);
    add_static_bases(workspace, arena, target, &bases);
    EACH (const LinkBase, other, bases) {
        *base = *other;
        if (is_live(workspace, arena, target, base))
            return true;
    }
    *base = bases.items[0];
    return false;
}

Str target_path(Workspace *workspace, Arena *arena, LinkTarget target) {
    LinkBase base;
    target_resolve(workspace, arena, target, &base);
    return target_follow(arena, &base, target);
}

Str target_write_like(Workspace *workspace, Arena *arena, LinkTarget example, Str path) {
    LinkBase base;
    target_resolve(workspace, arena, example, &base);
    return target_write(arena, &base, example, path);
}
