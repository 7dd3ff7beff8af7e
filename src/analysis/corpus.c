#include "analysis/corpus.h"

static const Decision *read_decision(Arena *arena, Source *source) {
    if (!source->decision) {
        Decision decision = decision_read(arena, source->record, source->text);
        source->decision = arena_copy(arena, &decision, sizeof decision);
    }
    return source->decision;
}

const Decision *corpus_decision(const Corpus *corpus, const Record *record) {
    return read_decision(corpus->lasting, &corpus->sources[record_index(record)]);
}

static void read_job(void *sources, size_t index, Arena *arena) {
    read_decision(arena, ((Source **)sources)[index]);
}

void corpus_read_decisions(const Corpus *corpus, bool (*wanted)(const Record *record)) {
    Arena scratch = {0};
    VEC(Source *) unread = {0};
    for (size_t i = 0; i < corpus->count; i++)
        if (!corpus->sources[i].decision && wanted(corpus->records[i]))
            PUSH(&scratch, &unread, &corpus->sources[i]);
    parallel_for(corpus->lasting, unread.count, read_job, unread.items, (Progress){0});
    arena_free(&scratch);
}

const DomainWord *corpus_domain_evidence(const Corpus *corpus, const Record *record) {
    Source *source = &corpus->sources[record_index(record)];
    if (!source->domain_known) {
        Arena scratch = {0};
        source->domain_evidence =
            domain_infer(&scratch, corpus->domains, corpus_decision(corpus, record));
        source->domain_known = true;
        arena_free(&scratch);
    }
    return source->domain_evidence;
}

static bool has_scope(const Corpus *corpus, const Record *record) {
    Source *source = &corpus->sources[record_index(record)];
    if (!source->scope_known)
        source->has_scope = decision_has_scope(source->record, source->text);
    source->scope_known = true;
    return source->has_scope;
}

const Record *corpus_successor_in_force(const Corpus *corpus, const Record *record) {
    EACH (Edge *const, at, graph_node(&corpus->graph, record)->in) {
        const Edge *edge = *at;
        if (edge_is_stated_supersession(edge) && status_is_in_force(record_status(edge->from)) &&
            !has_scope(corpus, edge->from))
            return edge->from;
    }
    return NULL;
}

Status corpus_standing(const Corpus *corpus, const Record *record) {
    return corpus_successor_in_force(corpus, record) ? STATUS_SUPERSEDED : record_status(record);
}

Str record_domain(const Record *record) {
    return str_trim(field_text(record_value(record, KEY_DOMAIN)));
}
