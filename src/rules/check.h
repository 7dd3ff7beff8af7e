#ifndef ADRFIX_RULES_CHECK_H
#define ADRFIX_RULES_CHECK_H

/* What a rule works with:
 *
 *     Diagnostic *found = check_report(check, record, at_value(statement), "say what is wrong");
 *     check_propose(check, found, record, (Edit){.kind = EDIT_SET_VALUE, .statement = ...});
 */
#include "edit/keys.h"
#include "index/index.h"
#include "migration/move.h"
#include "rules/diagnostic.h"
#include "style/style.h"

/* Why a file takes no edits: an earlier try at them went wrong. */
typedef enum {
    REFUSED_NOTHING,
    REFUSED_BODY,     /* the text around an edit would read differently; keys may still be edited */
    REFUSED_LIMIT,    /* the result would be too large */
    REFUSED_COMMENT,  /* a suppression comment would cover more */
    REFUSED_UNPAIRED, /* the result would fall short of the settings; other fields may be edited */
    REFUSED_UNWANTED, /* it still would */
    REFUSED_WRONG,    /* a bug */
} Refusal;

/* NULL for REFUSED_NOTHING. */
const char *refusal_reason(Refusal refusal);

struct Check {
    Arena *arena; /* holds the diagnostics */
    const Snapshot *snapshot;
    const Settings *settings;
    const Graph *graph;
    const Refusal *refusals; /* one for each file; may be NULL */
    const bool *heeded;      /* see check_heeds; NULL for all */
    const bool *asked_for;   /* by its name, for each rule */
    const Map *baselined;    /* how many findings of each signature are set aside; may be NULL */
    bool migrates;
    bool keep_body;
    const Rule *rule;
    DiagnosticList diagnostics;
    MigrationTally tally;
    const StatusQuoteList *status_quotes; /* NULL until a rule needs them */
};

Spot at_key(const Statement *statement);
Spot at_value(const Statement *statement);
Spot at_item(const Statement *statement, size_t item);
Spot at_status(const StatedStatus *status);
Spot at_relation(const Relation *relation);
/* At the key, else at the top of the record. */
Spot at_key_or_top(const Record *record, Key key);
/* The line that holds `offset`, from there on. */
Spot at_offset(const Record *record, size_t offset);

Diagnostic *check_report(Check *check, const Record *record, Spot spot, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* The same in any text file. */
Diagnostic *check_report_in(Check *check, FileId file, Spot spot, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* The diagnostic also counts when only `cause` was asked for. */
void check_caused_by(const Check *check, Diagnostic *diagnostic, const Record *cause);
/* Or when one of the record's successors was. */
void check_caused_by_successors(const Check *check, Diagnostic *diagnostic, const Record *record);
/* Adds an edit to the fix. If it cannot be made, there is no fix, and the message says why. */
void check_propose(Check *check, Diagnostic *diagnostic, const Record *record, Edit edit);
void check_propose_change(Check *check, Diagnostic *diagnostic, const Record *record,
                          RecordChange change);
/* Likewise, for a span of any text file. */
void check_propose_text(Check *check, Diagnostic *diagnostic, FileId file, Splice splice);
/* The same for a reason of the rule's own; NULL is none. */
void check_withhold(Check *check, Diagnostic *diagnostic, const char *reason);
/* Why the edit cannot be made; NULL if it can. */
const char *check_obstacle(const Check *check, const Record *record, Edit edit);
bool check_is_silenced(const Rule *rule, const Record *record, size_t offset);

/* False if nobody will look at the diagnostics that are in the record, unless they are caused by
 * one that it has no relation to. A rule may then save itself the work. */
static inline bool check_heeds(const Check *check, FileId record) {
    return !check->heeded || check->heeded[record];
}

/* git's history is slow to read. So where a file's findings may go unseen, because a hook has named
 * other files or the baseline holds them, a rule first takes a glance without it. */
typedef struct {
    bool glances;
    size_t first; /* of the file's diagnostics */
} Look;

Look check_first_look(const Check *check, FileId file);
/* If somebody would see a diagnostic of the glance, drops them all: the rule must look in full. */
bool check_looks_again(Check *check, Look *look);

/* The record with that identity, which must be one's. */
static inline const Record *check_record_of(const Check *check, const Identity *identity) {
    return check->snapshot->records[identity->index];
}

static inline Editor check_editor(const Check *check) {
    return (Editor){check->arena, check->snapshot};
}

/* Whether a migration would bring the record's status or date into frontmatter. This is in
 * body_metadata.c. */
bool check_would_migrate(Check *check, const Record *record);

/* For "%s" in messages: a record's ID, and a value cut to one short line. */
const char *id_of(const Check *check, const Record *record);
const char *excerpt(const Check *check, Str text);
/* The file's path, as one word of a command line. */
const char *as_operand(const Check *check, const Record *file);
/* An item, or the whole value where YAML takes its brackets for a collection. */
Spot as_written(const Record *record, const Statement *statement, size_t item);

#endif
