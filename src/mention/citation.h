/* A citation: a record's ID, name or path in a text file that git does not ignore. One that may be
 * no ID, or another project's, is none. Whatever asks who cites a record asks here. */
#ifndef ADRFIX_MENTION_CITATION_H
#define ADRFIX_MENTION_CITATION_H

#include "mention/mention.h"

/* Whether citations are looked for there: not in a binary, vendored or excluded file, a fixture,
 * the baseline, or a file past the size limit. `path` is from the root. */
bool citations_are_sought_in(Names *names, Str path, Str text);
/* A quick look, which errs towards yes. It may run on several threads at once. */
bool citations_may_be_in(const Names *names, Str text);
/* That file as the snapshot has it, else as an editor or the disk does. NULL if it cannot be read,
 * or citations are not sought there. */
TextFile *citing_file_read(const Snapshot *snapshot, Arena *arena, Str path);

/* It is meant for a record of ours, be there such a record or not. */
bool mention_is_citation(const Mention *mention);

typedef struct {
    Mention mention;
    const Record *record; /* NULL if it names none, or may mean several */
} Citation;

typedef VEC(Citation) CitationList;

/* In the order of their starts. A link and the name or number in it may each be one, and so is a
 * record's own number. */
CitationList citations_in(TextFile *file);
/* Those of some whole lines. */
CitationList citations_within(TextFile *file, Span lines);

typedef struct {
    Str path; /* from the root */
    Str text; /* the whole file's */
    Span span;
    size_t line; /* counted from 1 */
} CitingLine;

typedef VEC(CitingLine) CitingLines;

/* The lines of all other files that cite the record, by path and line. */
CitingLines citations_of(const Snapshot *snapshot, Arena *arena, const Record *record);

/* The rest is in context.c. */

/* Of the file's `citations`, those that rely on a retired record, each record once a line. Records,
 * indexes, changelogs and a sentence that names the successor too only speak of the past. */
CitationList citations_gone_stale(const Snapshot *snapshot, TextFile *file, CitationList citations);
/* The IDs that nothing has, unless the writer knows it or has made them up. A dead link or path is
 * for relink.h. */
CitationList citations_of_nothing(TextFile *file, CitationList citations);
/* Whether they list half of a collection's records, one an entry, in whatever syntax. */
bool citations_make_an_index(TextFile *file, CitationList citations);
/* Whether the file is a document of its day, which nobody keeps up: dated, archived, a log, or a
 * table of data. */
bool text_is_history(const TextFile *file);
/* What such a file names may be gone, or never have come. */
bool text_is_plan_or_report(const TextFile *file);

/* Whether a team would mend a dead link in this file, which is no record. Not so in a document of
 * its day, or in a tool's notes. */
bool path_is_kept_up(const Catalog *catalog, Str path);

#endif
