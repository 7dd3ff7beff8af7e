#include "mention/fragment.h"

#include "base/path.h"
#include "base/spelling.h"
#include "base/utf8.h"

static Workspace *workspace_of(const Destinations *all) {
    return all->snapshot->cache->workspace;
}

/* A forge's or a browser's own, a footnote's, a script's route or query, or a placeholder. */
static bool names_no_heading(Str fragment) {
    static Pattern other = {.source = "^(?:(?i:top|readme)$|L\\d+(?:C\\d+)?(?:-L?\\d+(?:C\\d+)?)?$|"
                                      "(?:user-content-)?(?:fn|fnref|footnote)[-:\\d]|[/!^])|"
                                      "[={}<>$]|\\.\\.\\.|\\x{2026}"};
    return !fragment.len || pattern_find(&other, fragment, NULL);
}

Destination *destination_of(Destinations *all, Str holder, const Link *link) {
    Workspace *workspace = workspace_of(all);
    Arena *arena = all->arena;
    if (names_no_heading(link_fragment(link->target)))
        return NULL;
    LinkTarget target = link_target(holder, link);
    LinkBase base;
    Str path = target.holder;
    if (is_url(link->target) &&
        !(target_of_own_url(arena, workspace->root, workspace->catalog.remotes, &target) &&
          snapshot_is_default_branch(all->snapshot, target.base->branch)))
        return NULL;
    if (target.written.len && !target_resolve(workspace, arena, target, &base))
        return NULL;
    if (target.written.len)
        path = target_follow(arena, &base, target);
    if (!name_is_markdown(path))
        path = path_join(arena, path, STR("README.md")); /* which a forge shows for a folder */
    if (!all->by_path.arena) {
        all->by_path.arena = arena;
        for (FileId file = 0; file < all->snapshot->file_count; file++) {
            const Record *record = all->snapshot->records[file];
            MAP_ENTRY(&all->by_path, record->identity->path, Destination)->record = record;
        }
    }
    Destination *destination = MAP_ENTRY(&all->by_path, path, Destination);
    destination->path = path;
    return destination;
}

/* NULL if the text cannot be read. */
static Outline *outline_of_text(Arena *arena, Str text) {
    Document document = document_open(arena, NULL, text);
    return text.len && !document_check_bytes(text).message.len
               ? outline_read(arena, document_body(&document))
               : NULL;
}

/* GitHub puts the first before each anchor, and Bitbucket the second. */
static Str wanted_by(Arena *arena, const Link *link, SlugScheme *forge) {
    static Pattern prefix = {.source = "^(?:user-content-|(markdown-header-))"};
    Str fragment = link_decode(arena, link_fragment(link->target));
    Match match = {0};
    pattern_find(&prefix, fragment, &match);
    *forge = match.group[1].len ? SLUG_UNKNOWN : SLUG_AS_ON_A_FORGE;
    return str_from(fragment, match.group[0].len);
}

static ToolUses sites_of(const Destinations *all, const Destination *destination) {
    return tools_reading(workspace_of(all), all->arena, destination->path, TOOL_PUBLISHES);
}

/* The sites are looked for only if a forge has no such heading. */
static const Heading *find_heading(const Destinations *all, const Destination *destination,
                                   Outline *outline, const Link *link) {
    SlugScheme forge;
    Str wanted = wanted_by(all->arena, link, &forge);
    const Heading *heading = outline_find(outline, forge, wanted);
    ToolUses sites = heading ? (ToolUses){0} : sites_of(all, destination);
    EACH (const ToolUse *const, site, sites)
        heading = heading ? heading : outline_find(outline, (*site)->slugs, wanted);
    return heading;
}

static Outline *outline_of(Destinations *all, Destination *destination) {
    Arena *arena = all->arena;
    const Record *record = destination->record;
    if (!destination->outline && record && !record_is_broken(record))
        destination->outline = outline_read(arena, document_body(&record->document));
    else if (!destination->outline)
        destination->outline =
            outline_of_text(arena, record ? record->document.text
                                          : files_peek(&workspace_of(all)->files, arena,
                                                       destination->path, FILE_MAX_BYTES));
    return destination->outline;
}

bool destination_has(Destinations *all, Destination *destination, const Link *link) {
    Outline *outline = outline_of(all, destination);
    SlugScheme forge;
    return !outline || outline->is_partial ||
           outline_has_written(outline, wanted_by(all->arena, link, &forge)) ||
           find_heading(all, destination, outline, link);
}

/* The headings that pass some test. */
typedef struct {
    const Heading *last;
    size_t count;
} Fitting;

static void weigh(Fitting *fitting, const Heading *heading, bool fits) {
    if (fits)
        *fitting = (Fitting){heading, fitting->count + 1};
}

/* The ways in which a heading can fit a fragment, the closest first. */
typedef enum { BY_LETTERS, BY_WORDS, BY_LINK_TEXT, BY_START, BY_SPELLING, NEARNESSES } Nearness;

static Str without_numbering(Str letters) {
    return str_from(letters, str_skip(letters, 0, is_digit));
}

/* Whether `whole` is `start` and further words. */
static bool goes_on_from(Arena *arena, Str whole, Str start) {
    for (size_t at = 1; at < whole.len; at++)
        if (is_one_of(whole.data[at], " -") && start.len &&
            str_equal(anchor_letters(arena, str_slice(whole, 0, at)), start))
            return true;
    return false;
}

/* `has` and `wants` are the letters to compare. */
static bool is_near(Arena *arena, Nearness nearness, Str heading, Str has, Str wanted, Str wants) {
    enum { LETTERS_PER_SLIP = 8, LONGEST_COMPARED = 64 };
    if (nearness == BY_START)
        return (str_starts(has, wants) && goes_on_from(arena, heading, wants)) ||
               (str_starts(wants, has) && goes_on_from(arena, wanted, has));
    if (nearness == BY_SPELLING)
        return wants.len < LONGEST_COMPARED &&
               spelling_is_within(has, wants, wants.len / LETTERS_PER_SLIP);
    if (nearness != BY_LETTERS) {
        has = without_numbering(has);
        wants = without_numbering(wants);
    }
    return has.len && str_equal(has, wants);
}

static Fitting find_near(Destination *destination, Nearness nearness, Str wanted, Str link_text) {
    const Outline *outline = destination->outline;
    const Heading *headings = outline->headings.items;
    StrList *letters = &destination->letters;
    for (size_t i = letters->count; i < outline->headings.count; i++)
        PUSH(outline->arena, letters, anchor_letters(outline->arena, headings[i].words));
    Fitting fitting = {0};
    Arena scratch = {0};
    Str wants = anchor_letters(&scratch, nearness == BY_LINK_TEXT ? link_text : wanted);
    for (size_t i = 0; i < letters->count; i++)
        weigh(&fitting, &headings[i],
              is_near(&scratch, nearness, headings[i].words, letters->items[i], wanted, wants));
    arena_free(&scratch);
    return fitting;
}

/* The first line below the heading that is no heading. */
static Str opening_of(const Outline *outline, const Heading *heading) {
    const Markdown *body = outline->body;
    size_t line = heading->line + 1;
    while (line < body->lines.count && (markdown_line(body, line)->kind == LINE_HEADING ||
                                        markdown_line(body, line)->kind == LINE_MARKUP))
        line++;
    return line < body->lines.count ? str_trim(markdown_source(body, line)) : (Str){0};
}

/* Empty past either end. */
static Str words_at(const Outline *outline, const Heading *heading, int step) {
    size_t place = (size_t)(heading - outline->headings.items + step);
    return place < outline->headings.count ? outline->headings.items[place].words : (Str){0};
}

/* What has become of the heading `old`: one that is new since that version, and opens the same
 * text, or stands between the same headings. `fit` is sure if the text and one of those agree. */
static const Heading *find_reworded(const Version *version, const Heading *old, const Outline *now,
                                    Fit *fit) {
    const Outline *then = version->outline;
    Str opening = opening_of(then, old);
    Fitting by_text = {0};
    Fitting by_place = {0};
    Fitting by_both = {0};
    EACH (const Heading, heading, now->headings) {
        if (map_get(&version->headings, heading->words) ||
            markdown_line(now->body, heading->line)->level !=
                markdown_line(then->body, old->line)->level)
            continue;
        bool has_text = opening.len && str_equal(opening, opening_of(now, heading));
        bool follows = str_equal(words_at(then, old, -1), words_at(now, heading, -1));
        bool precedes = str_equal(words_at(then, old, 1), words_at(now, heading, 1));
        weigh(&by_text, heading, has_text);
        weigh(&by_place, heading, follows && precedes);
        weigh(&by_both, heading, has_text && (follows || precedes));
    }
    *fit = by_both.count == 1 ? FIT_SURE : FIT_LIKELY;
    Fitting best = by_both.count ? by_both : by_text;
    best = best.count ? best : by_place;
    return best.count == 1 ? best.last : NULL;
}

static Version version_of(Arena *arena, Str text) {
    Version version = {outline_of_text(arena, text), {arena}};
    for (size_t i = 0; version.outline && i < version.outline->headings.count; i++)
        map_add(&version.headings, version.outline->headings.items[i].words);
    return version;
}

/* The latest version that had the heading tells. That may be the one on disk, if another fix of
 * this run has changed it. */
static const Heading *ask_history(Destinations *all, Destination *destination, const Link *link,
                                  Fit *fit) {
    StrList texts = snapshot_versions(all->snapshot, destination->path);
    Str on_disk = {0};
    if (destination->record)
        on_disk = snapshot_file(all->snapshot, record_index(destination->record))->content.text;
    for (size_t i = 0; i <= texts.count; i++) {
        if (i == destination->versions.count)
            PUSH(all->arena, &destination->versions,
                 version_of(all->arena, i ? texts.items[i - 1] : on_disk));
        const Version *then = &destination->versions.items[i];
        const Heading *old =
            then->outline ? find_heading(all, destination, then->outline, link) : NULL;
        if (old)
            return find_reworded(then, old, destination->outline, fit);
    }
    return NULL;
}

/* Whether a site that has left no sign here would give the heading that anchor. */
static bool is_some_sites(Outline *outline, const Heading *heading, Str wanted) {
    for (const Tool *tool = TOOLS; tool->name; tool++)
        if (!(tool->slugs & SLUG_UNKNOWN) && outline_find(outline, tool->slugs, wanted) == heading)
            return true;
    return false;
}

/* In the manner of the link's own fragment. */
static Str write_anchor(Arena *arena, const Link *link, Str anchor) {
    SlugScheme forge;
    Str wanted = wanted_by(arena, link, &forge);
    Str written = link_fragment(link->target);
    Str prefix = str_slice(written, 0, link_decode(arena, written).len - wanted.len);
    /* An emoji leaves its variation selector in the anchor, where nobody would see it. */
    bool is_encoded = (str_has_any(written, "%") && !str_all(wanted, is_ascii)) ||
                      str_contains(anchor, STR("\uFE0F"));
    return CONCAT(arena, prefix, (is_encoded ? path_encode : link_encode)(arena, anchor));
}

Refit destination_refit(Destinations *all, Destination *destination, const Link *link) {
    Outline *outline = destination->outline;
    SlugScheme forge;
    Str wanted = wanted_by(all->arena, link, &forge);
    ToolUses sites = sites_of(all, destination);
    Fitting near = find_near(destination, BY_LETTERS, wanted, link->text);
    Fit fit = FIT_SURE;
    if (near.count == 1 && !sites.count && is_some_sites(outline, near.last, wanted))
        fit = FIT_LIKELY;
    if (!near.count) {
        const Heading *reworded = ask_history(all, destination, link, &fit);
        weigh(&near, reworded, reworded);
    }
    for (Nearness nearness = BY_WORDS; nearness < NEARNESSES && !near.count; nearness++) {
        near = find_near(destination, nearness, wanted, link->text);
        fit = FIT_LIKELY;
    }
    if (near.count != 1)
        return (Refit){near.count ? FIT_SEVERAL : FIT_NONE};
    /* Where the readers disagree, the link can serve only one of them. */
    Str anchor = outline_anchor(outline, forge, near.last);
    EACH (const ToolUse *const, site, sites) {
        Str own = outline_anchor(outline, (*site)->slugs, near.last);
        fit = str_equal(own, anchor) ? fit : FIT_LIKELY;
        anchor = own;
    }
    if (!anchor.len)
        return (Refit){FIT_NONE};
    return (Refit){fit, write_anchor(all->arena, link, anchor)};
}

Refit destination_follow(Destinations *all, Destination *destination, const Link *link,
                         Outline *edited) {
    SlugScheme forge;
    Str wanted = wanted_by(all->arena, link, &forge);
    Outline *outline = outline_of(all, destination);
    if (!outline || outline->headings.count != edited->headings.count ||
        outline_has_written(outline, wanted))
        return (Refit){FIT_NONE};
    ToolUses sites = sites_of(all, destination);
    /* A wiki's link has the heading's own words. */
    bool is_wiki = link->kind == LINK_WIKI;
    Refit refit = {FIT_NONE};
    for (size_t i = 0; i <= sites.count; i++) {
        SlugScheme scheme = is_wiki           ? SLUG_UNKNOWN
                            : i < sites.count ? sites.items[i]->slugs
                                              : forge;
        const Heading *old = outline_find(outline, scheme, wanted);
        if (!old)
            continue;
        const Heading *now = &edited->headings.items[old - outline->headings.items];
        Str before = is_wiki ? old->words : outline_anchor(outline, scheme, old);
        Str after = is_wiki ? now->words : outline_anchor(edited, scheme, now);
        if (str_equal(before, after) && (!old->id.len || str_equal(old->words, now->words)))
            return (Refit){FIT_SURE, link_fragment(link->target)};
        if (str_equal_fold(before, wanted) && after.len && !str_has_any(after, "#|[]^"))
            return (Refit){FIT_SURE, is_wiki ? after : write_anchor(all->arena, link, after)};
        refit.fit = FIT_LIKELY;
    }
    return refit;
}
