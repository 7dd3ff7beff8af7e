/* The records as they stand at one moment, with their graph, and their prose read on demand. */
#ifndef ADRFIX_ANALYSIS_CORPUS_H
#define ADRFIX_ANALYSIS_CORPUS_H

#include "analysis/domain.h"
#include "base/file.h"
#include "base/parallel.h"
#include "record/graph.h"

/* A record's file as it is on disk, and what no edit changes. */
typedef struct {
    Str text; /* only its start, unless the prose is needed; see engine/reading.h */
    FileStamp stamp;
    const Record *record;
    const Decision *decision;
    const DomainWord *domain_evidence;
    bool domain_known;
    bool scope_known;
    bool has_scope;
} Source;

typedef struct {
    Arena *lasting; /* for what is noted in the sources */
    const Settings *settings;
    const Catalog *catalog;
    Source *sources;
    const Record *const *records;
    size_t count;
    Graph graph;
    DomainTable domains;
} Corpus;

const Decision *corpus_decision(const Corpus *corpus, const Record *record);
/* Reads the decisions of the `wanted` records ahead, on every core. */
void corpus_read_decisions(const Corpus *corpus, bool (*wanted)(const Record *record));
/* See domain_infer. */
const DomainWord *corpus_domain_evidence(const Corpus *corpus, const Record *record);
/* A record in force that, by frontmatter, supersedes all of `record`; or NULL. */
const Record *corpus_successor_in_force(const Corpus *corpus, const Record *record);
/* The record's status, but superseded where it only fails to say so. */
Status corpus_standing(const Corpus *corpus, const Record *record);
/* The `domain` that a record states. */
Str record_domain(const Record *record);

#endif
