/* The relations between records: one edge for each pair and relation, however often and from
 * whichever side it is stated. */
#ifndef ADRFIX_RECORD_GRAPH_H
#define ADRFIX_RECORD_GRAPH_H

#include "base/map.h"
#include "record/record.h"

typedef struct Edge Edge;
struct Edge {
    Key relation; /* the forward key */
    const Record *from;
    const Record *to; /* for `supersedes`, the older record */
    bool in_forward_key;
    bool in_inverse_key;
    bool in_frontmatter;     /* by a key or a status */
    bool in_foreign_forward; /* in another tool's key */
    bool in_foreign_inverse;
    bool in_body;
    bool claimed_by_source;
    bool claimed_by_target;
    bool partial;
    bool is_limited;  /* some statement says so outright */
    bool is_conceded; /* the older record says that it is superseded, with no qualifier */
    bool in_cycle;
    bool forbidden;      /* it crosses corpora where that is not allowed */
    const Edge *crossed; /* a claim that this one is at odds with; see mark_crossings */
};

typedef VEC(Edge *) EdgeList;

typedef struct {
    const Record *record;
    EdgeList out;
    EdgeList in;
    Edge **edge_of_relation;  /* one for each of the record's relations; NULL where it resolves to
                                 none */
    uint64_t linked_sections; /* a bit for each Key whose heading some link points to */
    bool in_cycle;
} Node;

typedef struct {
    bool separate_corpora;
    bool forward_only; /* older records are not expected to name their successors */
} GraphOptions;

typedef struct {
    VEC(Node) nodes; /* in the catalog's order */
    EdgeList edges;
    Map by_ends;
} Graph;

Graph graph_build(Arena *arena, const Record *const *records, size_t count, GraphOptions options);

static inline const Node *graph_node(const Graph *graph, const Record *record) {
    return &graph->nodes.items[record_index(record)];
}
static inline const Edge *graph_edge_of(const Graph *graph, const Record *record,
                                        const Relation *relation) {
    return graph_node(graph, record)->edge_of_relation[relation - record->relations.items];
}
const Edge *graph_find(const Graph *graph, Key relation, const Record *from, const Record *to);
/* Where exactly one edge into `to` passes the test, the record that it comes from; else NULL. */
const Record *graph_only_source(const Graph *graph, const Record *to, bool (*test)(const Edge *));

/* No self-reference, cycle or forbidden crossing. */
bool edge_is_sound(const Edge *edge);
/* Sound and not partial: only such an edge is mirrored, moved, or retires a record. */
bool edge_is_whole(const Edge *edge);
bool edge_is_whole_supersession(const Edge *edge);
/* A supersession has not, if only a successor that is not in force claims it. */
bool edge_has_taken_effect(const Edge *edge);
/* Only a rejected record claims it, and that supersedes nothing. */
bool edge_is_rejected(const Edge *edge);
/* The record at the far end from `record`. */
const Record *edge_other(const Edge *edge, const Record *record);
/* Whether `relation` would cross from one corpus to another where only `depends-on` may. */
bool relation_crosses_corpora(const Record *record, const Relation *relation);
/* The end of the supersession chain from `record`; the record itself if it has no successor.
 * `memo` has a slot for each record, zeroed at first. */
const Record *graph_latest(const Graph *graph, const Record *record, const Record **memo);

#endif
