#include "engine/results.h"

#include "base/lines.h"

static const ReferenceData *keep_data(Arena *arena, const ReferenceData *data) {
    if (!data)
        return NULL;
    ReferenceData kept = {data->ref, data->direction, data->source,
                          str_copy(arena, data->expected)};
    return arena_copy(arena, &kept, sizeof kept);
}

Result *results_add(Session *session, const Finding *finding, bool planned) {
    Arena *arena = &session->arena;
    size_t rule = rule_index(finding->rule);
    size_t record = record_index(finding->record);
    bool safe = finding->safety == FIX_SAFE || session->rules.always_safe[rule];
    Result result = {
        .shown =
            {.rule = finding->rule->name,
             .path =
                 workspace_show(&session->workspace, arena, finding->record->identity->path).data,
             .message = str_copy(arena, finding->message).data,
             .severity = session->rules.levels[rule] == LEVEL_ERROR ? ADRFIX_ERROR : ADRFIX_WARNING,
             .fix = !finding->fix.count ? ADRFIX_FIX_NONE
                    : safe              ? ADRFIX_FIX_SAFE
                                        : ADRFIX_FIX_UNSAFE,
             .planned = planned},
        .rule = finding->rule,
        .record = record,
        .offset = splices_to_old(&session->drafts[record].cursor, finding->spot.offset),
        .final_offset = finding->spot.offset,
        .order = session->results.count,
        .key = finding->spot.key,
        .data = keep_data(arena, finding->data),
    };
    result.value =
        result.data && result.data->expected.len ? result.data->expected : finding->spot.value;
    PUSH(arena, &session->results, result);
    return &LAST(session->results);
}

static int compare_results(const void *left, const void *right) {
    const Result *a = left;
    const Result *b = right;
    if (a->record != b->record)
        return COMPARE(a->record, b->record);
    return a->offset != b->offset ? COMPARE(a->offset, b->offset) : COMPARE(a->order, b->order);
}

static bool awaits_migration(const Record *record) {
    const Field *date = record_value(record, KEY_DATE);
    const StatusField *status = record_status_field(record);
    return (status && field_in_body(status->field) && !status->text.fault) ||
           (date && field_in_body(date) &&
            date_is_real(date_read(field_text(date), ORDER_UNKNOWN))) ||
           record_field(record, KEY_DECIDERS, IN_FRONTMATTER);
}

static void summarise(Session *session, const Check *last_pass) {
    Summary summary = {.kept = last_pass->tally};
    for (size_t i = 0; i < session->count; i++) {
        bool selected = session->workspace.files[i].selected;
        summary.records += selected;
        summary.migratable +=
            selected && !session->request.rules.migrate && awaits_migration(session->records[i]);
    }
    size_t last_migrated = NOT_FOUND;
    EACH (const Result, result, session->results) {
        const adrfix_finding *shown = &result->shown;
        bool is_error = shown->severity == ADRFIX_ERROR;
        summary.planned += shown->planned;
        summary.planned_errors += shown->planned && is_error;
        summary.errors += !shown->planned && is_error;
        summary.warnings += !shown->planned && !is_error;
        summary.unsafe += !shown->planned && shown->fix == ADRFIX_FIX_UNSAFE;
        if (shown->planned && result->rule->stage == STAGE_MIGRATION &&
            result->record != last_migrated) {
            summary.migrated++;
            last_migrated = result->record;
        }
    }
    session->summary = summary;
}

static void note_neighbours(Session *session, EdgeList edges, const Record *record, bool *noted) {
    EACH (Edge *const, edge, edges) {
        size_t other = record_index(edge_other(*edge, record));
        if (!noted[other] && session->drafts[other].splices.count == 0)
            PUSH(&session->arena, &session->relied_on, other);
        noted[other] = true;
    }
}

/* A fix relies on what the records linked to its own say. */
static void list_changes(Session *session, const Check *last_pass) {
    bool *noted = NEW_ARRAY(last_pass->arena, bool, session->count);
    for (size_t i = 0; i < session->count; i++) {
        if (session->drafts[i].splices.count == 0)
            continue;
        PUSH(&session->arena, &session->changed, i);
        const Node *node = &last_pass->graph->nodes.items[i];
        note_neighbours(session, node->in, node->record, noted);
        note_neighbours(session, node->out, node->record, noted);
    }
}

void results_finish(Session *session, const Check *last_pass) {
    EACH (Finding *const, finding, last_pass->findings)
        if ((*finding)->in_scope)
            results_add(session, *finding, false);
    SORT(session->results, compare_results);
    results_locate(session);
    summarise(session, last_pass);
    list_changes(session, last_pass);
}

void results_locate(Session *session) {
    bool written = session->state == SESSION_WRITTEN;
    Position position = {0};
    EACH (Result, result, session->results) {
        if (result == session->results.items || result[-1].record != result->record)
            position = (Position){0};
        if (written && result->shown.planned)
            result->final_offset =
                splices_to_new(&session->drafts[result->record].cursor, result->offset);
        position = position_at(session_text_on_disk(session, result->record),
                               written ? result->final_offset : result->offset, position);
        result->shown.line = position.line;
        result->shown.column = position.column;
        result->shown.fixed = written && result->shown.planned;
    }
}
