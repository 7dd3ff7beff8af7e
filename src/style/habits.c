#include "style/habits.h"

static WordUse *count_word(WordCount *count, Str word, Str key, Readers *readers) {
    Arena *arena = count->places.arena;
    void **place = map_slot(&count->places, key);
    if (!*place) {
        *place = arena_copy(arena, &count->uses.count, sizeof(size_t));
        PUSH(arena, &count->uses, (WordUse){word});
    }
    WordUse *use = &count->uses.items[*(size_t *)*place];
    use->uses++;
    use->is_held |= readers_holding(readers, word) != NULL;
    return use;
}

static void count_status(Arena *arena, Habits *habits, const Record *record, Readers *readers) {
    const StatedStatus *status = record_stated_status(record);
    if (!status)
        return;
    StatusText text = status->text;
    Str unknown = dialect_word(status);
    if (unknown.len)
        count_word(&habits->statuses, unknown, str_map(arena, unknown, to_lower), readers);
    if (text.fault)
        return;
    if (!status_named(text.word) && (!text.language || text.language == &ENGLISH) &&
        text.relation != KEY_SUPERSEDED_BY) {
        WordUse *use =
            count_word(&habits->statuses, text.word, str_map(arena, text.word, to_lower), readers);
        use->is_suspect = text.misspelt;
        use->is_held |= !text.misspelt && statement_is_key(status->statement) &&
                        readers_holding(readers, status->statement->label);
    }
    if (!statement_is_key(status->statement))
        return;
    case_tally_add(&habits->cases, text, (Str){0});
    if (text.value == STATUS_SUPERSEDED) {
        habits->naming_successor += text.relation == KEY_SUPERSEDED_BY;
        habits->hiding_successor +=
            !text.relation && graph_node(&habits->snapshot->graph, record)->in.count;
    }
}

Habits habits_count(Arena *arena, const Snapshot *snapshot, Readers *readers) {
    Habits habits = {snapshot, .inverse_keys.places.arena = arena, .statuses.places.arena = arena};
    for (size_t i = 0; i < snapshot->count; i++) {
        const Record *record = snapshot->records[i];
        count_status(arena, &habits, record, readers);
        const Statement *inverse = record_statement(record, KEY_SUPERSEDED_BY, IN_FRONTMATTER);
        if (inverse)
            count_word(&habits.inverse_keys, inverse->label, inverse->label, readers);
        Date date = record_date(record);
        habits.day_first += date.shown_order == ORDER_DMY;
        habits.month_first += date.shown_order == ORDER_MDY;
        habits.ambiguous_dates +=
            date_read(statement_text(record_value(record, KEY_DATE)), ORDER_UNKNOWN).kind ==
            DATE_AMBIGUOUS;
    }
    EACH (Edge *const, edge, snapshot->graph.edges)
        habits.forward_only += (*edge)->relation == KEY_SUPERSEDES && (*edge)->in_forward_key &&
                               !(*edge)->claimed_by_target;
    return habits;
}

static ReferenceStyle style_of(const Reference *reference) {
    if (str_equal(reference->text, reference->target->id) || reference->syntax != SYNTAX_TEXT)
        return REFER_BY_ID;
    if (str_skip(reference->text, 0, is_digit) == reference->text.len)
        return REFER_BY_NUMBER;
    if (name_is_markdown(reference->text))
        return REFER_BY_FILE;
    return str_equal(reference->text, reference->target->stem) ? REFER_BY_STEM : REFER_BY_ID;
}

ReferenceStyle habits_reference_style(const Record *const *records, size_t count) {
    size_t uses[REFER_STYLE_COUNT] = {0};
    for (size_t i = 0; i < count; i++)
        EACH (const Relation, relation, records[i]->relations)
            if (relation->origin == ORIGIN_KEY && key_is_supersession(relation->key) &&
                reference_is_plain(&relation->reference))
                uses[style_of(&relation->reference)]++;
    ReferenceStyle commonest = REFER_BY_ID;
    for (ReferenceStyle style = 0; style < REFER_STYLE_COUNT; style++)
        commonest = uses[style] > uses[commonest] ? style : commonest;
    return commonest;
}

bool habits_allow_forward_only(const Habits *habits, Profile profile) {
    EACH (const WordUse, use, habits->inverse_keys.uses)
        if (use->is_held)
            return false;
    return habits->forward_only && convention_of(profile).inverse_key;
}
