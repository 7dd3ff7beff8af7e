#include "engine/verify.h"

#include "edit/demands.h"
#include "forms/verify.h"
#include "migration/limit.h"
#include "repo/inventory.h"
#include "repo/protection.h"

static Flaw flaw_in(const Transaction *transaction, FlawKind kind, FileId file, Str reason) {
    return (Flaw){kind, file, files_get(&transaction->project->workspace->files, file)->real_path,
                  reason, REFUSED_WRONG};
}

Flaw flaw_of_step(const Transaction *transaction, FileId file, Refusal refusal) {
    Flaw flaw = flaw_in(transaction, FLAW_MISREAD, file, str_of(refusal_reason(refusal)));
    flaw.refusal = refusal;
    return flaw;
}

/* An edit to a program must not open or close a comment. */
static Verdict verify_plain_text(Arena *scratch, Str path, Str old, Str now) {
    return program_comments(scratch, path, old).count == program_comments(scratch, path, now).count
               ? VERDICT_AS_MEANT
               : VERDICT_BODY_DIFFERS;
}

Refusal verify_edits(Arena *scratch, Str path, FileText old, EditList edits, SpliceList splices,
                     FileText now) {
    static const Refusal REFUSALS[] = {[VERDICT_AS_MEANT] = REFUSED_NOTHING,
                                       [VERDICT_BODY_DIFFERS] = REFUSED_BODY,
                                       [VERDICT_PAST_A_LIMIT] = REFUSED_LIMIT,
                                       [VERDICT_WRONG] = REFUSED_WRONG};
    Refusal refusal = REFUSALS[old.record ? edit_verify(scratch, &old.record->document, edits,
                                                        &now.record->document)
                                          : verify_plain_text(scratch, path, old.text, now.text)];
    if (!refusal && !(old.record && record_is_broken(old.record)) &&
        !suppressions_keep_their_reach(old.suppressions, splices, now.suppressions))
        return REFUSED_COMMENT;
    return refusal;
}

void verify_frontmatter(const Transaction *transaction, Arena *arena, const Record *old,
                        const Record *now, FlawList *flaws) {
    if (old->document.frontmatter.exists || !now->document.frontmatter.exists)
        return;
    MigrationLimit limit = frontmatter_limit(&transaction->snapshot, arena, old);
    if (limit.kind)
        PUSH(arena, flaws, flaw_in(transaction, FLAW_MISREAD, record_index(old), limit.cause));
}

static bool status_states(const Graph *graph, const Record *record, const Edge *edge) {
    EACH (const Relation, relation, record->relations)
        if (relation->statement->key == KEY_STATUS &&
            graph_edge_of(graph, record, relation) == edge)
            return true;
    return false;
}

/* Blames the edited ends of each edge of `one` that is not in `other`. A record that could not be
 * read had none to show. */
static void compare_edges(const Graph *one, const Graph *other, bool forwards,
                          RelationChange relations, bool *blamed) {
    EACH (Edge *const, at, one->edges) {
        const Edge *edge = *at;
        const Record *from = graph_node(other, edge->from)->record;
        const Record *to = graph_node(other, edge->to)->record;
        if ((from == edge->from && to == edge->to) ||
            (!forwards && (record_is_broken(from) || record_is_broken(to))))
            continue;
        const Edge *twin = graph_find(other, edge->relation, from, to);
        if (twin && (!forwards || twin->in_frontmatter || !edge->in_frontmatter))
            continue;
        if (relations == RELATIONS_FOLLOW_STATUS &&
            status_states(one, from != edge->from ? edge->from : edge->to, edge))
            continue;
        blamed[record_index(from)] |= from != edge->from;
        blamed[record_index(to)] |= to != edge->to;
    }
}

FlawList verify_relations(const Transaction *transaction, Arena *arena, const Graph *after,
                          RelationChange relations) {
    const Graph *before = &transaction->snapshot.graph;
    bool *blamed = NEW_ARRAY(arena, bool, after->nodes.count);
    if (relations != RELATIONS_MAY_SHRINK)
        compare_edges(before, after, true, relations, blamed);
    if (relations == RELATIONS_STAY || relations == RELATIONS_MAY_SHRINK)
        compare_edges(after, before, false, relations, blamed);
    FlawList flaws = {0};
    for (FileId file = 0; file < after->nodes.count; file++)
        if (blamed[file])
            PUSH(arena, &flaws, flaw_of_step(transaction, file, REFUSED_BODY));
    return flaws;
}

/* Some show only at the end: a key's other side is written by a later step, or by none. */
static void verify_demands(const Transaction *transaction, FlawList *flaws) {
    Arena *arena = transaction->arena;
    Arena scratch = {0};
    for (FileId file = 0; file < transaction->snapshot.count; file++) {
        const Record *old = transaction->project->records[file];
        const Record *now = transaction->records[file];
        /* Quotes only bring to light what a broken record said all along. */
        if (!transaction->splices[file].count || record_is_broken(old))
            continue;
        /* A draft is there to be edited. */
        Str reason = transaction_creates(transaction, file)
                         ? (Str){0}
                         : demands_newly_unmet(&scratch, &transaction->snapshot, old, now);
        if (reason.len)
            PUSH(arena, flaws, flaw_in(transaction, FLAW_DEMAND, file, str_copy(arena, reason)));
        else if (demands_gain_a_lone_key(&scratch, &transaction->snapshot, old, now))
            PUSH(arena, flaws,
                 flaw_in(transaction, FLAW_LONE_KEY, file,
                         STR("gains a supersession key that `paired-keys` and madr-lint reject, "
                             "until both records name each other as ADR-NNNN in keys")));
    }
    arena_free(&scratch);
}

/* Each identity keeps its index. */
static Catalog catalog_after_renames(const Transaction *transaction) {
    Arena *arena = transaction->arena;
    const Catalog *before = &transaction->project->workspace->catalog;
    Catalog catalog = {.remotes = before->remotes};
    EACH (const Str, folder, before->collections)
        PUSH(arena, &catalog.collections, transaction_path(transaction, *folder));
    EACH (const Identity, old, before->identities) {
        Str path = transaction_path(transaction, old->path);
        Identity now = *old;
        if (!str_equal(path, old->path)) {
            Str folder = transaction_path(transaction, before->collections.items[old->collection]);
            now = inventory_identify(arena, transaction->project->settings, folder, path);
        }
        now.collection = old->collection;
        now.role = old->role;
        now.twin = NULL;
        PUSH(arena, &catalog.identities, now);
    }
    catalog_index(arena, &catalog);
    return catalog;
}

/* A reference that was in doubt may come to name one of those that it could mean. */
static bool means_the_same(const Catalog *before, const Reference *old, const Reference *now) {
    if (now->kind == REFERENCE_URL) /* It is never edited. */
        return true;
    if (reference_is_found(old))
        return reference_is_found(now) && now->target->index == old->target->index;
    if (!reference_is_found(now) || old->kind == REFERENCE_TORN)
        return true;
    return reference_may_mean(old, &before->identities.items[now->target->index]);
}

static Flaw flaw_of_reference(const Transaction *transaction, FileId file, const Reference *old,
                              const Reference *now) {
    Arena *arena = transaction->arena;
    bool is_lost = reference_is_found(old);
    Str target =
        workspace_show(transaction->project->workspace, arena, (is_lost ? old : now)->target->path);
    Flaw flaw = flaw_in(transaction, is_lost ? FLAW_LOST : FLAW_INVENTED, file,
                        str_format(arena, "`%.*s` would %s %.*s", FMT(old->text),
                                   is_lost ? "no longer name" : "come to name", FMT(target)));
    if (reference_is_found(now) && !str_equal(old->text, now->text)) /* The edit did that. */
        flaw.kind = FLAW_MISREAD;
    return flaw;
}

#define READS_DIFFERENTLY STR("it would no longer read as it does")

static void compare_records(const Transaction *transaction, const Record *old, const Record *now,
                            SpliceList splices, FlawList *flaws) {
    FileId file = record_index(old);
    bool same = old->relations.count == now->relations.count &&
                record_is_broken(old) == record_is_broken(now) &&
                record_status(old) == record_status(now) &&
                suppressions_keep_their_reach(transaction->project->records[file]->suppressions,
                                              splices, now->suppressions);
    for (size_t i = 0; same && i < old->relations.count; i++) {
        const Relation *before = &old->relations.items[i];
        const Relation *after = &now->relations.items[i];
        same = before->key == after->key;
        if (same &&
            !means_the_same(transaction->snapshot.catalog, &before->reference, &after->reference))
            PUSH(transaction->arena, flaws,
                 flaw_of_reference(transaction, file, &before->reference, &after->reference));
    }
    if (!same)
        PUSH(transaction->arena, flaws,
             flaw_in(transaction, FLAW_MISREAD, file, READS_DIFFERENTLY));
}

/* Reads the records again under the new names. `edited` has the changes by their old paths. */
static void verify_renames(const Transaction *transaction, const Map *edited, FlawList *flaws) {
    Catalog catalog = catalog_after_renames(transaction);
    for (FileId file = 0; file < catalog.record_count; file++) {
        const Record *old = transaction->records[file];
        const FileChange *change = map_get(edited, transaction_change(transaction, file).path);
        if (!change && !old->relations.count)
            continue;
        Arena scratch = {0};
        RecordSource source = {&catalog.identities.items[file], old->document.text};
        if (change)
            source = (RecordSource){source.identity,
                                    splices_apply(&scratch, change->old.text, change->splices)};
        compare_records(transaction, old, record_read(&scratch, source, old->settings, &catalog),
                        change ? change->splices : (SpliceList){0}, flaws);
        arena_free(&scratch);
    }
}

static size_t count_links(Arena *scratch, Str text) {
    Document document = document_open(scratch, NULL, text);
    return document_links(&document).count;
}

/* A new name may hold a character that ends the link which it stands in. */
static bool follows_soundly(const FileChange *change) {
    Arena scratch = {0};
    SpliceList splices = change->splices;
    bool ok = splices_sort(&scratch, &splices) &&
              (!name_is_markdown(change->path) ||
               count_links(&scratch, change->old.text) ==
                   count_links(&scratch, splices_apply(&scratch, change->old.text, splices)));
    arena_free(&scratch);
    return ok;
}

static FileId file_at(const Project *project, Str path) {
    for (FileId file = 0; file < project_file_count(project); file++)
        if (str_equal(files_get(&project->workspace->files, file)->real_path, path))
            return file;
    return NOT_FOUND;
}

FlawList transaction_verify(const Transaction *transaction) {
    Arena *arena = transaction->arena;
    const Project *project = transaction->project;
    FlawList flaws = {0};
    verify_demands(transaction, &flaws);
    if (transaction->makes_fixes)
        return flaws;
    Protection protection = protection_make(arena, project->workspace);
    FileChangeList changes = transaction_changes(transaction);
    Map edited = {.arena = arena};
    EACH (FileChange, change, changes) {
        Str path = change_source(change);
        if (change->kind == CHANGE_CREATE || change->splices.count == 0)
            continue;
        Str reason = str_of(protection_reason(&protection, path, change->old.text));
        if (reason.len)
            PUSH(arena, &flaws,
                 (Flaw){FLAW_PROTECTED, file_at(project, path), path,
                        CONCAT(arena, STR("it "), reason)});
        else if (map_get(&transaction->file_at, path) && !follows_soundly(change))
            PUSH(arena, &flaws,
                 (Flaw){FLAW_MISREAD, file_at(project, path), path, READS_DIFFERENTLY});
        else
            *map_slot(&edited, path) = change;
    }
    if (transaction->renames.count)
        verify_renames(transaction, &edited, &flaws);
    return flaws;
}
