#include "mention/relink.h"

#include "base/path.h"
#include "repo/folder.h"

/* The ways in which a dead name can fit a record's, the closest first. */
typedef enum {
    BY_WHOLE_NAME,
    BY_PADDING,
    BY_SLUG,
    BY_SLUG_ALONE,
    BY_NUMBER_ALONE,
    LIKENESSES
} Likeness;

static Workspace *workspace_of(const Relinker *relinker) {
    return relinker->snapshot->cache->workspace;
}

static bool is_partial(Likeness likeness) {
    return likeness == BY_SLUG_ALONE || likeness == BY_NUMBER_ALONE;
}

/* Empty if the name has nothing to be compared by in that way. */
static Str key_of(Arena *arena, Str path, Likeness likeness) {
    FileName name = name_of_path(path);
    if (likeness == BY_WHOLE_NAME)
        return name.kind == NAME_PLAIN && name_is_front_page(path_name(path))
                   ? (Str){0}
                   : CONCAT(arena, STR("="), name.stem);
    if (name.kind == NAME_DATED && likeness == BY_SLUG)
        return CONCAT(arena, STR("@"),
                      str_map(arena,
                              str_from(name.stem, str_skip_set(name.stem, 0, "0123456789-_")),
                              to_lower));
    bool by_slug = likeness == BY_SLUG || likeness == BY_SLUG_ALONE;
    if (name.kind != NAME_NUMBERED || (by_slug && name.title.len == 0))
        return (Str){0};
    /* `adr-` is often left out; any other prefix is a series of its own. */
    Str prefix = str_map(arena, name.number.prefix, to_lower);
    prefix = is_partial(likeness) && prefix_is_usual(prefix) ? STR("") : prefix;
    unsigned long long number = by_slug ? 0 : str_to_number(name.number.digits);
    Str slug = likeness == BY_NUMBER_ALONE ? (Str){0} : str_map(arena, name.title, to_lower);
    return str_format(arena, "%d %.*s %llu%c %.*s", likeness, FMT(prefix), number,
                      name.number.suffix ? name.number.suffix : ' ', FMT(slug));
}

static void index_names(Relinker *relinker) {
    Arena *arena = relinker->lasting;
    relinker->by_name.arena = arena;
    for (size_t i = 0; i < relinker->snapshot->count; i++) {
        const Identity *identity = relinker->snapshot->records[i]->identity;
        for (Likeness likeness = 0; likeness < LIKENESSES; likeness++) {
            Str key = key_of(arena, identity->path, likeness);
            IdentityList *alike = key.len ? MAP_ENTRY(&relinker->by_name, key, IdentityList) : NULL;
            if (alike)
                PUSH(arena, alike, identity);
        }
    }
}

static Relink find_among(const IdentityList *alike, const Identity *holder, const Str *path_into) {
    Relink found = {0};
    for (size_t i = 0; alike && i < alike->count && found.fit != FIT_SEVERAL; i++) {
        const Identity *identity = alike->items[i];
        if (identity != holder && (!path_into || str_equal(*path_into, identity->place)))
            found =
                found.fit ? (Relink){FIT_SEVERAL} : (Relink){FIT_SURE, identity->path, identity};
    }
    return found;
}

/* A record in the folder that the link points into beats one elsewhere. */
static Relink find_alike(Relinker *relinker, const Identity *holder, Str path, Likeness likeness) {
    FileName name = name_of_path(path);
    Str place = name_place(name, path);
    const IdentityList *alike =
        map_get(&relinker->by_name, key_of(relinker->arena, path, likeness));
    Relink found = find_among(alike, holder, &place);
    if (!found.fit && !is_partial(likeness)) {
        found = find_among(alike, holder, NULL);
        const IdentityList *renumbered =
            map_get(&relinker->by_name, key_of(relinker->arena, path, BY_SLUG));
        if (found.fit && find_among(renumbered, holder, &place).fit)
            return (Relink){FIT_SEVERAL};
    }
    /* A title may recur on another day, and any file may have a plain name. */
    bool is_weak = is_partial(likeness) || (name.kind == NAME_DATED && likeness == BY_SLUG) ||
                   (name.kind == NAME_PLAIN && !collection_has_usual_name(path_folder(path)));
    found.fit = found.fit == FIT_SURE && is_weak ? FIT_LIKELY : found.fit;
    return found;
}

static bool names_are_akin(Arena *arena, Str one, Str other) {
    for (Likeness likeness = 0; likeness < LIKENESSES; likeness++) {
        Str key = key_of(arena, one, likeness);
        if (key.len && str_equal(key, key_of(arena, other, likeness)))
            return true;
    }
    return false;
}

/* git pairs a deleted record with a new one from the same template. And a file that left a folder
 * says nothing of a document that was deleted there. */
static bool is_sure_rename(const Relinker *relinker, Renames *renames, Str from, Str to) {
    Rename own = renames_next(renames, from);
    if (!own.path.len)
        return !name_is_markdown(from) || !workspace_has(workspace_of(relinker), path_folder(from));
    return !own.is_edited || str_equal(path_name(from), path_name(to)) ||
           names_are_akin(relinker->arena, from, to);
}

/* Where the file that had `path` is now, if it is not gone. */
static Relink follow(Relinker *relinker, Renames *renames, Str path) {
    Fit fit = FIT_SURE;
    for (int i = 0; i < RENAMES_IN_A_ROW; i++) {
        if (workspace_has(workspace_of(relinker), path))
            return (Relink){fit, path};
        if (!relinker_may_trace(relinker, path))
            break;
        Str next = renames_follow(relinker->arena, renames, path);
        /* A template that became a record is gone. */
        if (!str_is_set(next) ||
            (name_is_template(name_of_path(path)) && !name_is_template(name_of_path(next))))
            break;
        fit = is_sure_rename(relinker, renames, path, next) ? fit : FIT_LIKELY;
        path = next;
    }
    return (Relink){0};
}

static Relink with_record(const Relinker *relinker, const Identity *holder, Relink found) {
    Viewpoint from = {relinker->arena, relinker->snapshot->catalog, holder};
    const Identity *record = record_at(&from, found.path);
    found.record = record && record->role == ROLE_RECORD ? record : NULL;
    return found;
}

static void expect_dead_links(Relinker *relinker, Renames *renames, const Record *holder) {
    Str from = holder->identity->path;
    bool has_any = false;
    EACH (const LinkFault, fault, holder->link_faults) {
        if (fault->kind != LINK_DEAD)
            continue;
        Arena scratch = {0};
        Str written = link_decode(&scratch, link_target(from, &fault->link).written);
        Str path = path_on_forge(&scratch, from, written);
        has_any |= !relinker_has_lost(relinker, path);
        if (relinker_may_trace(relinker, path))
            renames_expect_near(renames, path);
        arena_free(&scratch);
    }
    if (has_any)
        renames_expect(renames, from);
}

Renames *relinker_renames(Relinker *relinker) {
    bool is_first = !workspace_of(relinker)->renames;
    Renames *renames = workspace_renames(workspace_of(relinker));
    for (size_t i = 0; is_first && i < relinker->snapshot->file_count; i++)
        expect_dead_links(relinker, renames, relinker->snapshot->records[i]);
    return renames;
}

/* Either end may have moved: the file that was linked to, or the one that holds the link. */
static Relink ask_git(Relinker *relinker, const Identity *holder, const LinkBase *base,
                      LinkTarget dead) {
    if (relinker->glances ||
        relinker_has_lost(relinker, target_follow(relinker->arena, base, dead)))
        return (Relink){0};
    Renames *renames = relinker_renames(relinker);
    for (int i = 0; i < RENAMES_IN_A_ROW && str_is_set(dead.holder); i++) {
        Relink found = follow(relinker, renames, target_follow(relinker->arena, base, dead));
        if (found.fit && path_within(found.path, (Str){0}))
            return with_record(relinker, holder, found);
        if (base->kind == BASE_FOLDER)
            break;
        dead.holder = renames_previous(renames, dead.holder).path;
    }
    return (Relink){0};
}

/* Other projects have records of the same names, and other series the same slugs. */
static bool may_mean_a_namesake(const Relinker *relinker, Str written, Str path,
                                const Identity *record) {
    Str folder = path_folder(path);
    Str tail = path_tail(relinker->arena, path_folder(link_decode(relinker->arena, written)));
    if (str_equal(folder, record->folder))
        return false;
    if (record->folder.len && tail.len > record->folder.len && path_ends_in(tail, record->folder))
        return true;
    if (!path_within(path, (Str){0}))
        return !path_ends_in(record->folder, tail);
    return !str_equal(name_of_path(path).stem, record->stem) &&
           !path_within(folder,
                        relinker->snapshot->catalog->collections.items[record->collection]) &&
           workspace_has(workspace_of(relinker), folder);
}

static Relink find_by_name(Relinker *relinker, const Identity *holder, Str written, Str path) {
    Relink found = {0};
    for (Likeness likeness = 0; likeness < LIKENESSES && !found.fit && name_is_markdown(path);
         likeness++)
        found = find_alike(relinker, holder, path, likeness);
    if (found.fit == FIT_SURE && may_mean_a_namesake(relinker, written, path, found.record))
        found.fit = FIT_LIKELY;
    return found;
}

/* The evidence that a dead link counted from some base, the weakest first. */
typedef enum {
    SHOWN_BY_NOTHING,
    SHOWN_BY_ALL_READERS, /* they agree on this base, so the mended link holds everywhere */
    SHOWN_BY_FOLDER,      /* only the file's name is wrong */
    SHOWN_BY_GIT,
} Evidence;

typedef struct {
    Relink relink;
    Evidence evidence;
} Guess;

static Guess guess_on(Relinker *relinker, const Identity *holder, const LinkBase *base,
                      LinkTarget dead) {
    Guess guess = {ask_git(relinker, holder, base, dead), SHOWN_BY_GIT};
    if (guess.relink.fit != FIT_SURE) {
        Str path = target_follow(relinker->arena, base, dead);
        Relink named = find_by_name(relinker, holder, dead.written, path);
        Relink near = named.fit == FIT_SURE ? (Relink){0} : relink_misplaced(relinker, dead, path);
        if (near.fit == FIT_SURE || (near.fit && !named.fit))
            named = with_record(relinker, holder, near);
        if (named.fit == FIT_SURE || !guess.relink.fit)
            guess.relink = named;
        guess.evidence = base->is_shared ? SHOWN_BY_ALL_READERS : SHOWN_BY_NOTHING;
        if (guess.relink.path.len && str_equal(path_folder(path), path_folder(guess.relink.path)))
            guess.evidence = SHOWN_BY_FOLDER;
    }
    guess.relink.base = *base;
    if (guess.relink.path.len && !target_reaches(relinker->arena, base, guess.relink.path))
        return (Guess){0};
    return guess;
}

/* Whether a link that stays within a site would leave it, if it led to `path`. */
static bool would_leave_site(const Relinker *relinker, LinkTarget dead, Str path) {
    Arena *arena = relinker->arena;
    Str old = path_on_forge(arena, dead.holder, link_decode(arena, dead.written));
    ToolUses sites = tools_reading(workspace_of(relinker), arena, dead.holder, TOOL_PUBLISHES);
    EACH (const ToolUse *const, site, sites)
        if (path_within(old, (*site)->content) && !path_within(path, (*site)->content))
            return true;
    return false;
}

/* Whether the link would lead to `path` from some other folder: the top of a site or a wiki that
 * has left no sign, the page that includes a snippet, or the original of a translation. Not so if
 * only the number of `../` is wrong. */
static bool may_be_read_elsewhere(const Relinker *relinker, LinkTarget dead, Str path) {
    Arena *arena = relinker->arena;
    Str old = path_folder(path_join(arena, (Str){0}, link_decode(arena, dead.written)));
    Str tail = path_tail(arena, old);
    bool fits = path_ends_in(path_folder(path), tail);
    if (!fits || str_at(old, 0) == '/')
        return fits;
    const Str *collection = catalog_collection_around(relinker->snapshot->catalog, path);
    /* A bare name is right only among the records, so a page beside them has just left out the
     * way, unless it is in a copy of their folder. */
    if (collection && !old.len && path_within(dead.holder, path_folder(*collection)) &&
        !folder_speaks_of_decisions(path_folder(dead.holder)))
        return false;
    Str now = path_relative(arena, path_folder(dead.holder), path_folder(path));
    Str new_tail = path_tail(arena, now);
    return !(collection && path_within(dead.holder, *collection)) &&
           now.len - new_tail.len > old.len - tail.len &&
           (old.len == tail.len || !str_equal(tail, new_tail));
}

/* Whether a link among current pages would lead into an archive, though a current page has that
 * name. It would work again, and hide that it is out of date. */
static bool passes_over_a_current_page(const Relinker *relinker, LinkTarget dead, Str path) {
    if (!path_is_shelved(path) || path_is_shelved(dead.holder) || path_is_shelved(dead.written))
        return false;
    Str name = path_name(path);
    StrList listed = workspace_listing(workspace_of(relinker))->files;
    EACH (const Str, other, listed)
        if (path_ends_in(*other, name) && !path_is_shelved(*other) &&
            workspace_has(workspace_of(relinker), *other))
            return true;
    return false;
}

Relink relink_find(Relinker *relinker, const Identity *holder, LinkTarget dead) {
    Relink local =
        link_is_on_a_disk(dead.written) ? relink_from_a_disk(relinker, dead) : (Relink){0};
    if (local.fit == FIT_SURE || (local.fit && !with_record(relinker, holder, local).record))
        return with_record(relinker, holder, local);
    if (relinker->by_name.count == 0)
        index_names(relinker);
    LinkBases bases = target_bases(workspace_of(relinker), relinker->arena, dead);
    Guess best = {0};
    Str best_way = {0};
    bool is_in_doubt = false;
    EACH (const LinkBase, base, bases) {
        Guess guess = guess_on(relinker, holder, base, dead);
        if (!guess.relink.fit || (best.relink.fit && guess.evidence < best.evidence))
            continue;
        bool is_tie = best.relink.fit && guess.evidence == best.evidence;
        Str way = target_write(relinker->arena, base, dead, guess.relink.path);
        if (is_tie && str_equal(best.relink.path, guess.relink.path) && str_equal(way, best_way))
            continue;
        best_way = way;
        is_in_doubt = is_tie;
        best = guess; /* in a tie, the site's */
    }
    if (best.relink.fit == FIT_SURE && passes_over_a_current_page(relinker, dead, best.relink.path))
        best.relink.fit = FIT_LIKELY;
    if (dead.base)
        return best.relink;
    /* In `/Users/ann/shop/docs/adr/…`, the `/` is neither the repository's top nor a site's. */
    if (best.relink.record && best.evidence == SHOWN_BY_NOTHING && best.relink.base.lead.len &&
        path_ends_in(dead.written, best.relink.path))
        best.relink.base = (LinkBase){BASE_FILE, best.relink.base.root};
    if (!best.relink.path.len)
        return best.relink;
    bool is_by_name_alone = best.evidence < SHOWN_BY_FOLDER && !best.relink.base.is_sites;
    best.relink.is_by_name_alone = is_by_name_alone;
    best.relink.may_be_live =
        is_by_name_alone && may_be_read_elsewhere(relinker, dead, best.relink.path);
    /* A script may copy the file with its links, which then cannot be right in both. */
    is_in_doubt |= is_by_name_alone && relinker_knows_a_copy(relinker, dead.holder);
    if (is_in_doubt || best.relink.may_be_live ||
        would_leave_site(relinker, dead, best.relink.path))
        best.relink.fit = FIT_LIKELY;
    return best.relink;
}
