/* Mends links ahead of a move. Unlike a dead link's, their meaning is known: they still hold. */
#include "base/path.h"
#include "engine/live_state.h"
#include "engine/pages.h"
#include "mention/relink.h"
#include "record/page.h"
#include "record/page_lists.h"
#include "record/resolve.h"
#include "repo/tree.h"

typedef struct {
    const Project *project;
    Transaction *transaction;
    Relocations moves; /* from the root */
    Arena *arena;      /* lasts for one file, like the rest */
    const Record *holder;
    Str moved; /* the holder's new path */
    SpliceList splices;
} Mover;

static Str new_path(const Mover *mover, Str path) {
    return transaction_path(mover->transaction, path);
}

static bool is_near_records(const Workspace *workspace, Str path) {
    EACH (const Str, collection, workspace->catalog.collections)
        if (path_within(path, *collection))
            return true;
    return false;
}

static Relink relink_to(const Mover *mover, Str path, LinkBase base) {
    Str now = new_path(mover, path);
    Identity identity =
        identity_make(mover->arena, now, name_of_path(now), path_folder(now), 0, ROLE_RECORD);
    return (Relink){FIT_SURE, now, arena_copy(mover->arena, &identity, sizeof identity), base};
}

/* Whether the target is live, and would lead elsewhere after the move. If so, `target` gets the
 * holder's new path, and `path` the file's old one. */
static bool goes_astray(const Mover *mover, LinkTarget *target, LinkBase *base, Str *path) {
    if (target->written.len == 0 || is_url(target->written) ||
        !target_resolve(mover->project->workspace, mover->arena, *target, base))
        return false;
    *path = target_follow(mover->arena, base, *target);
    target->holder = mover->moved;
    if (base->is_sites) /* The site may move along. */
        base->folder =
            path_join(mover->arena, base->root,
                      new_path(mover, path_relative(mover->arena, base->root, base->folder)));
    return !str_equal(target_follow(mover->arena, base, *target), new_path(mover, *path));
}

/* The splices are into the link's source. */
static SpliceList follow_link(const Mover *mover, const Link *link) {
    const Workspace *workspace = mover->project->workspace;
    Str holder = mover->holder->identity->path;
    LinkTarget target = relink_target(holder, link);
    LinkBase base;
    Str path;
    if (!goes_astray(mover, &target, &base, &path) ||
        (mover->holder->is_page && !is_near_records(workspace, path) &&
         !is_near_records(workspace, holder)))
        return (SpliceList){0};
    return relink_mend(mover->arena, link, target, relink_to(mover, path, base));
}

/* A record named by its path, its file or its stem; unset if `name` stays. IDs are `renumber`'s. */
static Str follow_name(const Mover *mover, Str name, const Identity *target) {
    Str now = new_path(mover, target->path);
    if (str_equal(name, target->stem) && !str_equal(name, target->id))
        return name_of_path(now).stem;
    if (!name_is_markdown(name))
        return (Str){0};
    if (str_equal(name, target->path))
        return now;
    if (str_equal(name, path_name(target->path)) &&
        !str_equal(target->folder, mover->holder->identity->folder))
        return path_name(now);
    LinkTarget way = {mover->holder->identity->path, link_encode(mover->arena, name)};
    LinkBase base;
    Str path;
    return goes_astray(mover, &way, &base, &path) && str_equal(path, target->path)
               ? link_decode(mover->arena, target_write(mover->arena, &base, way, now))
               : (Str){0};
}

static void add_moved(Mover *mover, SpliceList *into, SpliceList splices, size_t offset) {
    EACH (const Splice, splice, splices)
        PUSH(mover->arena, into,
             (Splice){{offset + splice->span.start, offset + splice->span.end}, splice->text});
}

/* `name` is a slice of `text`. */
static void add_name(Mover *mover, SpliceList *into, Str text, Str name, const Identity *target) {
    Str now = target ? follow_name(mover, name, target) : (Str){0};
    if (now.len && !str_equal(now, name))
        PUSH(mover->arena, into, (Splice){span_of(text, name), now});
}

static void add_link(Mover *mover, SpliceList *into, Str text, const Link *link) {
    Viewpoint from = {mover->arena, &mover->project->workspace->catalog, mover->holder->identity};
    Str name = str_slice(link->target, 0, str_until(link->target, "#"));
    if (link->kind == LINK_INLINE || link->kind == LINK_DEFINITION)
        add_moved(mover, into, follow_link(mover, link), span_of(text, link->source).start);
    else if (link->kind == LINK_WIKI)
        add_name(mover, into, text, name, resolve_name(&from, name).target);
}

/* One item's references, but for a body's links, which are found with the others. */
static void add_item(Mover *mover, Relations relations, EditList *edits) {
    const Statement *statement = relations.items->statement;
    bool is_key = statement_is_key(statement);
    Str text =
        is_key ? statement->items.items[relations.items->item].text : mover->holder->document.text;
    SpliceList in_key = {0};
    SpliceList *into = is_key ? &in_key : &mover->splices;
    EACH (const Relation, relation, relations) {
        Str written = relation->reference.text;
        Link link;
        if (!str_is_slice_of(written, text))
            continue;
        if (relation->reference.syntax == SYNTAX_TEXT)
            add_name(mover, into, text, str_slice(written, 0, str_until(written, " #")),
                     relation->reference.target);
        else if (is_key && link_read(written, (LinkList){0}, &link))
            add_link(mover, into, text, &link);
    }
    if (in_key.count == 0 || !splices_sort(mover->arena, &in_key))
        return;
    Edit edit = {EDIT_REPLACE_WORDS, .statement = statement, .item = relations.items->item,
                 .text = splices_apply(mover->arena, text, in_key)};
    if (!edit_obstacle(&mover->holder->document, &edit))
        PUSH(mover->arena, edits, edit);
}

static SpliceList follow_all(Mover *mover) {
    const Record *holder = mover->holder;
    mover->moved = new_path(mover, holder->identity->path);

    Str text = holder->document.text;
    Markdown body =
        markdown_read(mover->arena, text, (Span){holder->document.frontmatter.end, text.len});
    LinkList links = links_in(mover->arena, &body);
    EACH (const Link, link, links)
        if (!page_lists_obstacle(holder->lists, span_of(text, link->source).start + 1))
            add_link(mover, &mover->splices, text, link);
    EditList edits = {0};
    for (Relations rest = holder->relations; rest.count;)
        add_item(mover, relations_take_item(&rest), &edits);
    SpliceList in_keys;
    if (edits.count && edit_splices(mover->arena, &holder->document, edits, &in_keys))
        add_moved(mover, &mover->splices, in_keys, 0);
    return splices_sort(mover->arena, &mover->splices) ? mover->splices : (SpliceList){0};
}

/* A way to something that moves, from something that does not, spells out its name. */
static bool may_be_touched(const Mover *mover, Str path, Str text) {
    EACH (const Relocation, move, mover->moves) {
        Str name = name_stem(path_name(move->from));
        if (path_within(path, move->from) || str_contains(text, name) ||
            !str_equal(path_encode(mover->arena, name), name))
            return true;
    }
    return false;
}

static const Record *read_whole(const Mover *mover, const Identity *identity, Str text) {
    const Project *project = mover->project;
    RecordSource source = {identity, text, .root = project->workspace->root};
    if (identity->role != ROLE_RECORD)
        return page_read(mover->arena, source, project->settings, &project->workspace->catalog);
    Record *record =
        record_read(mover->arena, source, project->settings, &project->workspace->catalog);
    record->document.text = text;
    return record;
}

static void follow_in_file(Mover mover, const Identity *identity) {
    const Workspace *workspace = mover.project->workspace;
    Arena scratch = {0};
    mover.arena = &scratch;
    bool is_record = identity->role == ROLE_RECORD;
    Str own = is_record ? files_get(&workspace->files, identity->index)->real_path : identity->path;
    Str path = path_join(&scratch, workspace->root, own);
    const Buffer *buffer = live_buffer(workspace, &scratch, own);
    Str text = buffer ? buffer->text : (Str){0};
    Str real;
    /* A page that is a symbolic link is mended once, as its target. */
    if ((buffer || file_read(&scratch, path, FILE_MAX_BYTES, &text, NULL)) &&
        text.len <= FILE_MAX_BYTES && may_be_touched(&mover, identity->path, text) &&
        (is_record || !file_real_path(&scratch, path, &real, NULL) || str_equal(real, path)) &&
        workspace_may_write(workspace, own) &&
        (is_record || !pages_exclude(mover.project, &scratch, identity->path))) {
        mover.holder = read_whole(&mover, identity, text);
        SpliceList splices = follow_all(&mover);
        if (splices.count)
            transaction_follow(mover.transaction, own,
                               (FileContent){str_copy(workspace->arena, text)},
                               splices_copy(workspace->arena, splices));
    }
    arena_free(&scratch);
}

static void follow_in_files(Mover mover) {
    Workspace *workspace = mover.project->workspace;
    Map seen = {.arena = workspace->arena};
    for (FileId file = 0; file < project_count(mover.project); file++) {
        map_add(&seen, files_get(&workspace->files, file)->path);
        map_add(&seen, files_get(&workspace->files, file)->real_path);
        follow_in_file(mover, &workspace->catalog.identities.items[file]);
    }
    StrList paths = workspace_tree(workspace);
    FREEZE(workspace->arena, &paths);
    EACH (const Buffer, buffer, workspace->files.buffers)
        PUSH(workspace->arena, &paths, buffer->path);
    EACH (const Str, path, paths) {
        Identity page = page_identity(*path);
        if (name_is_markdown(*path) && map_add(&seen, *path))
            follow_in_file(mover, &page);
    }
}

/* The editor renames in any case. So a file whose edits are flawed is left as it is, and a
 * reference that no edit keeps gets a warning. */
static bool relink_project(Project *project, Relocations moves, Arena *arena, PatchList *patches,
                           StrList *warnings, Error *error) {
    const Workspace *workspace = project->workspace;
    if (!project_read(project, error))
        return false;
    Transaction transaction = transaction_begin(
        workspace->arena, project, project_snapshot(project, workspace->arena, project->records));
    EACH (const Relocation, move, moves)
        transaction_rename(&transaction, move->from, move->to);
    follow_in_files((Mover){project, &transaction, moves});
    FlawList flaws = transaction_verify(&transaction);
    EACH (const Flaw, flaw, flaws) {
        bool is_left = flaw->kind == FLAW_MISREAD || flaw->kind == FLAW_PROTECTED;
        if (is_left)
            transaction_leave(&transaction, flaw->path);
        PUSH(arena, warnings,
             CONCAT(arena, path_join(arena, workspace->root, flaw->path), STR(": "), flaw->reason,
                    is_left ? STR(", so adrfix leaves its links as they are") : STR("")));
    }
    live_add_patches(&transaction, arena, patches);
    return true;
}

/* The files that a hook would pass, so that the same collections are found. */
static StrList paths_to_name(const Live *live, Arena *arena, Relocations moves) {
    StrList paths = {0};
    EACH (const Held, held, live->held)
        PUSH(arena, &paths, held->open.path);
    EACH (const Relocation, move, moves) {
        Str from = path_join(arena, live->root, move->from);
        StrList below = {0};
        if (file_is_regular(from))
            PUSH(arena, &paths, from);
        else if (file_is_folder(from) && tree_list(arena, from, &below, NULL))
            EACH (const Str, path, below) {
                Str file = path_join(arena, from, *path);
                if (name_is_markdown(file) && file_is_regular(file))
                    PUSH(arena, &paths, file);
            }
    }
    return paths;
}

bool live_relink(const Live *live, Arena *arena, Relocations moves, PatchList *patches,
                 StrList *warnings, Error *error) {
    Relocations inside = {0};
    EACH (const Relocation, move, moves)
        if (path_within(move->from, live->root) && path_within(move->to, live->root) &&
            !str_equal(move->from, live->root))
            PUSH(arena, &inside,
                 (Relocation){path_relative(arena, live->root, move->from),
                              path_relative(arena, live->root, move->to)});
    if (inside.count == 0)
        return true;
    Session *session = live_start_run(live, paths_to_name(live, arena, inside));
    session->request.only_looks = true;
    bool ok = session_find(session);
    EACH (Part, part, session->parts)
        if (ok && project_count(&part->project) &&
            str_equal(part->project.workspace->root, live->root))
            ok = relink_project(&part->project, inside, arena, patches, warnings, &session->error);
    ok = ok || session->error.code == ERROR_NO_RECORDS ||
         error_set(error, session->error.code, "%.*s", FMT(session->error.message));
    adrfix_free(session);
    return ok;
}
