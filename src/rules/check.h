/* What a rule works with:
 *
 *     Finding *finding = report(check, record, at_value(field), "say what is wrong");
 *     propose(check, finding, record, (Edit){.kind = EDIT_SET_VALUE, .field = field, ...});
 */
#ifndef ADRFIX_RULES_CHECK_H
#define ADRFIX_RULES_CHECK_H

#include "analysis/corpus.h"
#include "document/edit.h"
#include "record/suppression.h"
#include "rules/migration_tally.h"
#include "rules/rule.h"
#include "workspace/workspace.h"

/* Where in a record a finding is, and what stands there. */
typedef struct {
    size_t offset;
    Str key;
    Str value;
} Spot;

typedef struct {
    const Record *record;
    Edit edit;
} Operation;

typedef VEC(Operation) OperationList;

/* What the two reference rules add for programs. */
typedef struct {
    Str ref;
    Str direction;
    const Identity *source;
    Str expected;
} ReferenceData;

typedef struct {
    const Rule *rule;
    const Record *record;
    Spot spot;
    Str message;
    const ReferenceData *data;
    OperationList fix; /* applied whole or not at all */
    Safety safety;
    bool blocked;  /* a proposed edit cannot be made, so there is no fix */
    bool in_scope; /* it is in, or caused by, a record that was asked for */
} Finding;

typedef struct {
    bool looked;
    bool possible;
    const Record *record; /* the version that `found` was read from */
    SuppressionList found;
} Silence;

struct Check {
    Arena *arena; /* lasts for this pass */
    const Corpus *corpus;
    const Settings *settings;
    const Graph *graph;
    const RecordFile *files;
    const bool *frozen; /* records that must not be edited */
    Silence *silences;  /* one for each record; outlives the pass */
    bool keep_body;
    const Rule *rule;
    VEC(Finding *) findings;
    MigrationTally tally;
    size_t comparisons; /* spent on suggestions */
};

Spot at_key(const Field *field);
Spot at_value(const Field *field);
Spot at_item(const Field *field, size_t item);
Spot at_link(const Link *link);
/* At the key's field, else at the top of the record. */
Spot at_key_or_top(const Record *record, Key key);

Finding *report(Check *check, const Record *record, Spot spot, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* The finding also counts when only `cause` was asked for. */
void caused_by(const Check *check, Finding *finding, const Record *cause);
/* Adds an edit to the finding's fix. If it cannot be made, the finding has no fix and says why. */
void propose(Check *check, Finding *finding, const Record *record, Edit edit);
bool can_edit(Check *check, const Record *record, Edit edit);
bool is_silenced(Check *check, const Rule *rule, const Record *record, size_t offset);

/* Sets `key` in frontmatter, whether or not it is there yet. */
Edit set_value(const Check *check, const Record *record, Key key, Str text, ValueType type);

/* For "%s" in messages: a record's ID, and a value cut to one short line. */
const char *id_of(const Check *check, const Record *record);
const char *excerpt(const Check *check, Str text);
/* An item, or the whole value where YAML takes its brackets for a collection. */
const char *as_written(const Check *check, const Record *record, const Field *field, size_t item);

#endif
