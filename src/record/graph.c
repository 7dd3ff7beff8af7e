#include "record/graph.h"
#include <limits.h>

typedef struct {
    size_t relation;
    size_t from;
    size_t to;
} Ends;

static Str as_key(const Ends *ends) {
    return (Str){(const char *)ends, sizeof *ends};
}

const Edge *graph_find(const Graph *graph, Key relation, const Record *from, const Record *to) {
    Ends ends = {relation, record_index(from), record_index(to)};
    return map_get(&graph->by_ends, as_key(&ends));
}

bool relation_crosses_corpora(const Record *record, const Relation *stated) {
    Key relation = key_forward(stated->key);
    const Reference *reference = &stated->reference;
    return (relation == KEY_SUPERSEDES || relation == KEY_IMPLEMENTS) &&
           reference_is_found(reference) &&
           !str_equal(identity_corpus(record->identity), identity_corpus(reference->target));
}

static Edge *edge_for(Arena *arena, Graph *graph, Ends ends) {
    Edge *edge = map_get(&graph->by_ends, as_key(&ends));
    if (edge)
        return edge;
    Node *from = &graph->nodes.items[ends.from];
    Node *to = &graph->nodes.items[ends.to];
    edge = NEW(arena, Edge);
    *edge = (Edge){.relation = (Key)ends.relation, .from = from->record, .to = to->record};
    *map_slot(&graph->by_ends, as_key(arena_copy(arena, &ends, sizeof ends))) = edge;
    PUSH(arena, &graph->edges, edge);
    PUSH(arena, &from->out, edge);
    PUSH(arena, &to->in, edge);
    return edge;
}

static void note_relation(Edge *edge, const Relation *stated) {
    bool inverse = key_is_inverse(stated->key);
    bool qualified =
        reference_is_qualified(&stated->reference, (inverse ? edge->from : edge->to)->title.words);
    edge->claimed_by_source |= !inverse;
    edge->claimed_by_target |= inverse;
    edge->in_inverse_key |= stated->origin == ORIGIN_KEY && inverse;
    edge->in_forward_key |= stated->origin == ORIGIN_KEY && !inverse;
    edge->in_foreign_inverse |= stated->origin == ORIGIN_FOREIGN && inverse;
    edge->in_foreign_forward |= stated->origin == ORIGIN_FOREIGN && !inverse;
    edge->in_body |= stated->origin == ORIGIN_BODY;
    edge->is_limited |= qualified && stated->reference.is_limited;
    /* Mere prose in a body does not weaken what frontmatter states. */
    if (stated->origin == ORIGIN_BODY || stated->origin == ORIGIN_FOREIGN) {
        edge->partial |= qualified && !edge->in_frontmatter;
    } else {
        edge->partial = qualified || (edge->partial && edge->in_frontmatter);
        edge->in_frontmatter = true;
    }
    /* Nor does a successor's remark that names no limit weaken the older record's own word. */
    edge->is_conceded |= inverse && !qualified && edge->relation == KEY_SUPERSEDES;
    edge->partial &= !edge->is_conceded || edge->in_frontmatter;
    edge->partial |= edge->is_limited;
}

static void add_relations(Arena *arena, Graph *graph, Node *node, GraphOptions options) {
    const Record *record = node->record;
    node->edge_of_relation = NEW_ARRAY(arena, Edge *, record->relations.count);
    EACH (const Relation, stated, record->relations) {
        if (stated->reference.kind != REFERENCE_RESOLVED)
            continue;
        size_t own = record_index(record);
        size_t other = stated->reference.target->index;
        Key relation = key_forward(stated->key);
        Edge *edge = edge_for(arena, graph,
                              relation == stated->key ? (Ends){relation, own, other}
                                                      : (Ends){relation, other, own});
        note_relation(edge, stated);
        edge->forbidden = options.separate_corpora && relation_crosses_corpora(record, stated);
        node->edge_of_relation[stated - record->relations.items] = edge;
    }
}

static bool can_close_cycle(const Edge *edge) {
    return edge->relation == KEY_SUPERSEDES && edge->from != edge->to && !edge->partial;
}

typedef struct {
    size_t node;
    size_t next_edge;
} Visit;

/* The nodes with edges, in the order that a depth-first search leaves them. It keeps its own
 * stack, because a chain may be as long as the collection. */
static size_t finishing_order(Arena *arena, const Graph *graph, size_t *order) {
    bool *seen = NEW_ARRAY(arena, bool, graph->nodes.count);
    Visit *stack = arena_alloc(arena, (graph->edges.count + 1) * sizeof *stack);
    size_t finished = 0;
    for (size_t start = 0; start < graph->nodes.count; start++) {
        size_t depth = 0;
        if (!seen[start] && graph->nodes.items[start].out.count) {
            seen[start] = true;
            stack[depth++] = (Visit){start, 0};
        }
        while (depth) {
            Visit *top = &stack[depth - 1];
            EdgeList out = graph->nodes.items[top->node].out;
            if (top->next_edge == out.count) {
                order[finished++] = stack[--depth].node;
                continue;
            }
            const Edge *edge = out.items[top->next_edge++];
            if (can_close_cycle(edge) && !seen[record_index(edge->to)]) {
                seen[record_index(edge->to)] = true;
                stack[depth++] = (Visit){record_index(edge->to), 0};
            }
        }
    }
    return finished;
}

/* Kosaraju's algorithm: walking the edges backwards in that order collects one cycle at a time. */
static void mark_cycles(Arena *arena, Graph *graph) {
    size_t *order = NEW_ARRAY(arena, size_t, graph->nodes.count);
    size_t *group = NEW_ARRAY(arena, size_t, graph->nodes.count);
    size_t *stack = arena_alloc(arena, (graph->edges.count + 1) * sizeof *stack);
    for (size_t i = finishing_order(arena, graph, order); i > 0; i--) {
        size_t depth = 0;
        if (!group[order[i - 1]]) {
            group[order[i - 1]] = i;
            stack[depth++] = order[i - 1];
        }
        while (depth) {
            Node *node = &graph->nodes.items[stack[--depth]];
            EACH (Edge *, edge, node->in) {
                size_t from = record_index((*edge)->from);
                if (!can_close_cycle(*edge) || (group[from] && group[from] != i))
                    continue;
                (*edge)->in_cycle = true;
                node->in_cycle = true;
                if (!group[from])
                    stack[depth++] = from;
                group[from] = i;
            }
        }
    }
}

static void cross(EdgeList edges) {
    Edge *by_source = NULL;
    Edge *by_target = NULL;
    for (int round = 0; round < 2; round++) { /* to find them, and to mark them */
        EACH (Edge *const, at, edges) {
            Edge *edge = *at;
            if (!edge_is_whole_supersession(edge) ||
                edge->claimed_by_source == edge->claimed_by_target)
                continue;
            *(edge->claimed_by_source ? &by_source : &by_target) = edge;
            if (!edge->crossed)
                edge->crossed = edge->claimed_by_source ? by_target : by_source;
        }
    }
}

/* A record names one partner, which is silent, and is silent about another that names it. A
 * renumbering leaves this, so one of the two claims is probably meant for the other record. */
static void mark_crossings(const Node *node, GraphOptions options) {
    if (node->in.count > 1)
        cross(node->in);
    if (node->out.count > 1 && !options.forward_only)
        cross(node->out);
}

static void mark_linked_sections(Graph *graph, const Record *record) {
    _Static_assert(KEY_COUNT <= sizeof(uint64_t) * CHAR_BIT, "a key has no bit");
    EACH (const Anchor, anchor, record->anchors)
        graph->nodes.items[anchor->target->index].linked_sections |= UINT64_C(1) << anchor->section;
}

Graph graph_build(Arena *arena, const Record *const *records, size_t count, GraphOptions options) {
    Graph graph = {.nodes = {NEW_ARRAY(arena, Node, count), count}, .by_ends = {.arena = arena}};
    for (size_t i = 0; i < count; i++)
        graph.nodes.items[i].record = records[i];
    EACH (Node, node, graph.nodes)
        if (node->record->relations.count)
            add_relations(arena, &graph, node, options);
    mark_cycles(arena, &graph);
    EACH (const Node, node, graph.nodes) {
        mark_crossings(node, options);
        mark_linked_sections(&graph, node->record);
    }
    return graph;
}

const Record *graph_only_source(const Graph *graph, const Record *to, bool (*test)(const Edge *)) {
    const Record *only = NULL;
    EACH (Edge *const, edge, graph_node(graph, to)->in) {
        if (!test(*edge))
            continue;
        if (only)
            return NULL;
        only = (*edge)->from;
    }
    return only;
}

bool edge_is_sound(const Edge *edge) {
    return edge->from != edge->to && !edge->in_cycle && !edge->forbidden;
}

bool edge_is_whole(const Edge *edge) {
    return edge && edge_is_sound(edge) && !edge->partial;
}

bool edge_is_whole_supersession(const Edge *edge) {
    return edge->relation == KEY_SUPERSEDES && edge_is_whole(edge);
}

bool edge_has_taken_effect(const Edge *edge) {
    return edge->claimed_by_target || !record_stated_status(edge->from) ||
           record_is_in_force(edge->from);
}

bool edge_is_rejected(const Edge *edge) {
    return !edge->claimed_by_target && record_status(edge->from) == STATUS_REJECTED;
}

const Record *edge_other(const Edge *edge, const Record *record) {
    return edge->from == record ? edge->to : edge->from;
}

/* Of several successors, one in force is preferred. */
static const Record *successor(const Graph *graph, const Record *record) {
    const Record *found = NULL;
    EACH (Edge *const, edge, graph_node(graph, record)->in) {
        if (!edge_is_whole_supersession(*edge))
            continue;
        if (record_is_in_force((*edge)->from))
            return (*edge)->from;
        if (!found && edge_has_taken_effect(*edge))
            found = (*edge)->from;
    }
    return found;
}

const Record *graph_latest(const Graph *graph, const Record *record, const Record **memo) {
    /* Marking the way also ends a cycle that only the bodies state. */
    const Record *latest = record;
    for (const Record *next; !memo[record_index(latest)]; latest = next ? next : latest) {
        next = successor(graph, latest);
        memo[record_index(latest)] = latest;
    }
    latest = memo[record_index(latest)];
    for (const Record *at = record; at && memo[record_index(at)] != latest;
         at = successor(graph, at))
        memo[record_index(at)] = latest;
    return latest;
}
