#include "tools/target.h"

#include "base/path.h"
#include "git/git.h"
#include "markdown/escape.h"
#include "repo/absent.h"
#include "tools/tool.h"

static bool is_rooted(LinkTarget target) {
    return str_at(target.written, 0) == '/';
}

static LinkBase folder_base(const Workspace *workspace, Arena *arena, Str folder, Str lead) {
    return (LinkBase){BASE_FOLDER, workspace->root, path_join(arena, workspace->root, folder),
                      lead};
}

static LinkBase forge_base(const Workspace *workspace, Arena *arena, LinkTarget target) {
    if (!is_rooted(target))
        return (LinkBase){BASE_FILE, workspace->root};
    return folder_base(workspace, arena, (Str){0}, STR("/"));
}

/* Absolute. */
static Str start_of(Arena *arena, const LinkBase *base, Str holder) {
    if (base->kind == BASE_FOLDER)
        return base->folder;
    Str folder = path_join(arena, base->root, path_folder(holder));
    Str page = name_stem(path_name(holder));
    page = str_slice(page, 0, str_find(page, STR(".html"))); /* Middleman's `x.html.md` */
    return base->kind == BASE_FILE || name_is_front_page(page) ? folder
                                                               : path_join(arena, folder, page);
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

bool target_would_leave_site(Workspace *workspace, Arena *arena, LinkTarget target, Str path) {
    LinkBase forge = forge_base(workspace, arena, target);
    Str old = target_follow(arena, &forge, target);
    ToolUses sites = tools_reading(workspace, arena, target.holder, TOOL_PUBLISHES);
    EACH (const ToolUse *const, site, sites)
        if (path_within(old, (*site)->content) && !path_within(path, (*site)->content))
            return true;
    return false;
}

static size_t climbs_in(Str way) {
    size_t climbs = 0;
    while (str_is(str_cut(&way, '/'), ".."))
        climbs++;
    return climbs;
}

/* `adr/a.md` for `docs/adr/a.md`, in `includes/`. Not so if only the number of `../` is wrong. */
static bool is_right_from_elsewhere(Arena *arena, LinkTarget target, Str path) {
    Str old = path_folder(path_join(arena, (Str){0}, link_decode(arena, target.written)));
    Str now = path_relative(arena, path_folder(target.holder), path_folder(path));
    Str old_folders = str_from(old, climbs_in(old) * STR("../").len);
    Str new_folders = str_from(now, climbs_in(now) * STR("../").len);
    if (climbs_in(now) <= climbs_in(old) || (climbs_in(old) && str_equal(old_folders, new_folders)))
        return false;
    return !old_folders.len || str_ends(CONCAT(arena, STR("/"), path_folder(path)),
                                        CONCAT(arena, STR("/"), old_folders));
}

bool target_may_be_read_elsewhere(Workspace *workspace, Arena *arena, LinkTarget target, Str path) {
    if (is_rooted(target)) {
        Str written = path_folder(link_decode(arena, target.written));
        return str_at(written, 0) == '/' &&
               (written.len == 1 || str_ends(path_folder(path), written));
    }
    const Str *collection = catalog_collection_around(&workspace->catalog, path);
    return !(collection && path_within(target.holder, *collection)) &&
           is_right_from_elsewhere(arena, target, path);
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

LinkBases target_bases(Workspace *workspace, Arena *arena, LinkTarget target) {
    LinkBases bases = {0};
    PUSH(arena, &bases, forge_base(workspace, arena, target));
    bases.items[0].is_shared = !is_rooted(target);
    /* The root may be a package, and a record a symbolic link, written for its real place. */
    Str holder = path_join(arena, workspace->root, target.holder);
    Str other = {0};
    if (is_rooted(target))
        other = git_top((Git){arena, workspace->root});
    else if (file_real_path(arena, holder, &other, NULL))
        other = path_folder(other);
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

static bool is_live(Workspace *workspace, Arena *arena, const LinkBase *base, LinkTarget target) {
    Str path = target_follow(arena, base, target);
    return workspace_has(workspace, path) || files_buffer(&workspace->files, path) ||
           absent_holds(workspace, path);
}

/* A link may name the page that is made from a file. */
static bool resolve_page(Workspace *workspace, Arena *arena, LinkTarget target, LinkBase *base) {
    static const struct {
        const char *written;
        const char *file;
    } ENDS[] = {{"", ".md"},      {"", ".mdx"},          {"", ".html.md"},
                {".html", ".md"}, {".html", ".html.md"}, {"index.html", "README.md"}};
    if (str_is(path_name(target.written), "index.md") &&
        tool_reading(workspace, target.holder, TOOL_CALLS_README_INDEX)) {
        base->written_end = STR("index.md");
        base->file_end = STR("README.md");
        return is_live(workspace, arena, base, target);
    }
    for (size_t i = 0; i < COUNT_OF(ENDS) && !name_is_markdown(target.written); i++) {
        base->written_end = str_of(ENDS[i].written);
        base->file_end = str_of(ENDS[i].file);
        if (str_ends(target.written, base->written_end) && is_live(workspace, arena, base, target))
            return true;
    }
    return false;
}

bool target_resolve(Workspace *workspace, Arena *arena, LinkTarget target, LinkBase *base) {
    *base = forge_base(workspace, arena, target);
    if (is_live(workspace, arena, base, target))
        return true;
    LinkBases bases = target_bases(workspace, arena, target);
    add_static_bases(workspace, arena, target, &bases);
    EACH (const LinkBase, other, bases) {
        *base = *other;
        if (is_live(workspace, arena, base, target) || resolve_page(workspace, arena, target, base))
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
