#include "snapshot/snapshot.h"

#include "record/page.h"
#include "repo/folder.h"

SnapshotCache snapshot_cache_make(Workspace *workspace, const Settings *settings) {
    Arena *arena = workspace->arena;
    return (SnapshotCache){workspace,
                           domain_table(arena, settings),
                           NEW_ARRAY(arena, Prose, workspace->catalog.record_count),
                           NEW(arena, const uint64_t *),
                           .readers = readers_of(workspace),
                           .from_git = arena_copy(arena, &(Map){arena}, sizeof(Map))};
}

Snapshot snapshot_take(Arena *arena, const SnapshotCache *cache, const Settings *settings,
                       const Record *const *records, FileTexts plain_files, GraphOptions options) {
    const Catalog *catalog = &cache->workspace->catalog;
    options.forward_only = !settings->convention.inverse_key;
    return (Snapshot){cache,
                      settings,
                      catalog,
                      records,
                      catalog->record_count,
                      cache->workspace->files.files.count - plain_files.count,
                      graph_build(arena, records, catalog->record_count, options),
                      plain_files,
                      arena_copy(arena, &(Map){arena_branch(arena)}, sizeof(Map)),
                      arena_copy(arena, &(Map){arena_branch(arena)}, sizeof(Map))};
}

FileText plain_text_read(Arena *arena, Str path, Str text) {
    return (FileText){text, suppressions_in_text(arena, path, text)};
}

FileText snapshot_text(const Snapshot *snapshot, FileId file) {
    if (file >= snapshot->file_count)
        return snapshot->plain_files.items[file - snapshot->file_count];
    const Record *record = snapshot->records[file];
    return (FileText){record->document.text, record->suppressions, record};
}

const ToolUse *snapshot_tool(const Snapshot *snapshot, const Record *record, Traits traits) {
    Workspace *workspace = snapshot->cache->workspace;
    return tool_reading(workspace,
                        workspace->catalog.collections.items[record->identity->collection], traits);
}

/* For each record, a bit for each Key whose section another Markdown file links to. */
static const uint64_t *read_inbound_sections(Workspace *workspace, const Settings *settings) {
    const Catalog *catalog = &workspace->catalog;
    uint64_t *sections = NEW_ARRAY(workspace->arena, uint64_t, catalog->record_count);
    Arena paths = {0};
    Map records = {.arena = &paths};
    for (FileId file = 0; file < catalog->record_count; file++)
        map_add(&records, files_get(&workspace->files, file)->path);
    StrList tree = workspace_tree(workspace);
    EACH (const Str, path, tree) {
        if (!name_is_markdown(*path) || map_get(&records, *path))
            continue;
        Arena scratch = {0};
        Identity page = page_identity(*path);
        Document document = document_open(
            &scratch, &page, files_peek(&workspace->files, &scratch, *path, FILE_MAX_BYTES));
        Anchors anchors =
            anchors_read(&scratch, &(Viewpoint){&scratch, catalog, &page}, &document, settings);
        EACH (const Anchor, anchor, anchors)
            sections[anchor->target->index] |= UINT64_C(1) << anchor->section;
        arena_free(&scratch);
    }
    arena_free(&paths);
    return sections;
}

bool snapshot_links_to_section(const Snapshot *snapshot, const Record *record, Key section) {
    const uint64_t **inbound = snapshot->cache->inbound_sections;
    if (!*inbound)
        *inbound = read_inbound_sections(snapshot->cache->workspace, snapshot->settings);
    uint64_t sections =
        (*inbound)[record_index(record)] | graph_node(&snapshot->graph, record)->linked_sections;
    return sections >> section & 1U;
}

StrList snapshot_staged_renames(const Snapshot *snapshot) {
    Git git = {snapshot->cache->workspace->arena, snapshot->cache->workspace->root};
    const Str key = STR("/staged"); /* which is no file's path */
    const StrList *known = map_get(snapshot->cache->from_git, key);
    if (known)
        return *known;
    return *MAP_ENTRY(snapshot->cache->from_git, key, StrList) = git_staged_renames(git);
}

StrList snapshot_versions(const Snapshot *snapshot, Str path) {
    Git git = {snapshot->cache->workspace->arena, snapshot->cache->workspace->root};
    const StrList *known = map_get(snapshot->cache->from_git, path);
    if (known)
        return *known;
    return *MAP_ENTRY(snapshot->cache->from_git, str_copy(git.arena, path), StrList) =
               git_versions(git, path);
}

bool snapshot_is_default_branch(const Snapshot *snapshot, Str branch) {
    Git git = {snapshot->cache->workspace->arena, snapshot->cache->workspace->root};
    StrList *names = MAP_ENTRY(snapshot->cache->from_git, STR(""), StrList);
    if (!names->count)
        *names = git_default_branches(git);
    return str_list_has(*names, branch);
}

const Decision *snapshot_decision(const Snapshot *snapshot, const Record *record) {
    Arena *arena = snapshot->cache->workspace->arena;
    Prose *prose = &snapshot->cache->prose[record_index(record)];
    uint64_t title_hash = str_hash(record->title.words);
    if (!prose->decision || prose->title_hash != title_hash) {
        prose->title_hash = title_hash;
        Decision decision = decision_read(arena, record);
        prose->decision = arena_copy(arena, &decision, sizeof decision);
    }
    return prose->decision;
}

const Edge *snapshot_retirement(const Snapshot *snapshot, const Record *record) {
    const Edge *found = NULL;
    EACH (Edge *const, at, graph_node(&snapshot->graph, record)->in) {
        const Edge *edge = *at;
        if (edge_is_whole_supersession(edge) && record_is_in_force(edge->from) &&
            !edge->from->limits_scope &&
            (!found || (found->crossed && !edge->crossed) ||
             (!found->in_frontmatter && edge->in_frontmatter && !edge->crossed)))
            found = edge;
    }
    return found;
}

Status snapshot_retired_as(const Snapshot *snapshot, const Record *record) {
    bool names_whole = false;
    bool names_partial = false;
    EACH (Edge *const, edge, graph_node(&snapshot->graph, record)->in) {
        if ((*edge)->relation != KEY_SUPERSEDES || !(*edge)->claimed_by_target)
            continue;
        names_whole |= edge_is_whole(*edge) && !(*edge)->from->limits_scope;
        names_partial |= (*edge)->is_limited;
    }
    const Edge *retirement = snapshot_retirement(snapshot, record);
    Status status = retirement && !retirement->crossed ? STATUS_SUPERSEDED : record_status(record);
    if (status == STATUS_SUPERSEDED && names_partial && !names_whole && !retirement)
        return STATUS_NONE;
    if (status == STATUS_NONE)
        status = names_whole ? STATUS_SUPERSEDED : folder_status(record->identity->place);
    return status_is_retired(status) ? status : STATUS_NONE;
}

/* A record that says that it is superseded means it, whatever remark follows its successor. */
static bool leads_to_successor(const Edge *edge) {
    return edge->relation == KEY_SUPERSEDES && edge_is_sound(edge) && edge_has_taken_effect(edge) &&
           (!edge->partial || edge->claimed_by_target);
}

static RecordList find_current(const Snapshot *snapshot, Arena *arena, const Record *record) {
    Arena scratch = {0};
    Map seen = {.arena = &scratch};
    RecordList reached = {0};
    RecordList current = {0};
    map_add(&seen, record->identity->path);
    PUSH(&scratch, &reached, record);
    for (size_t i = 0; i < reached.count; i++) {
        if (!snapshot_retired_as(snapshot, reached.items[i])) {
            PUSH(arena, &current, reached.items[i]);
            continue;
        }
        EACH (Edge *const, edge, graph_node(&snapshot->graph, reached.items[i])->in)
            if (leads_to_successor(*edge) && map_add(&seen, (*edge)->from->identity->path))
                PUSH(&scratch, &reached, (*edge)->from);
    }
    arena_free(&scratch);
    return current;
}

/* NULL unless the record is retired, and has exactly one. */
static const Record *only_successor(const Snapshot *snapshot, const Record *record) {
    const Record *only = graph_only_source(&snapshot->graph, record, leads_to_successor);
    return snapshot_retired_as(snapshot, record) ? only : NULL;
}

/* The records of a chain share one answer, so it is walked once. That of a circle is empty. */
RecordList snapshot_current(const Snapshot *snapshot, const Record *record) {
    Map *known = snapshot->current;
    const RecordList *answer = map_get(known, record->identity->path);
    if (answer)
        return *answer;
    RecordList *shared = NEW(known->arena, RecordList);
    while (!(answer = map_get(known, record->identity->path))) {
        *map_slot(known, record->identity->path) = shared;
        const Record *next = only_successor(snapshot, record);
        if (!next)
            return *shared = find_current(snapshot, known->arena, record);
        record = next;
    }
    return *shared = *answer;
}
