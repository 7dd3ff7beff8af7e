/* A rule reads a snapshot and reports diagnostics, each with the edits that would mend it.
 * It carries its own explanation, for `adrfix explain` and docs/rules.md. */
#ifndef ADRFIX_RULES_RULE_H
#define ADRFIX_RULES_RULE_H

#include "mention/mention.h"

typedef struct Check Check;

/* A stage's fixes are made once the stages before it have none left; see engine/plan.c. */
typedef enum { STAGE_SYNTAX, STAGE_NAMES, STAGE_MIGRATION, STAGE_REPAIR, STAGE_REPORT } Stage;

static const Stage STAGES[] = {STAGE_SYNTAX, STAGE_NAMES, STAGE_MIGRATION, STAGE_REPAIR,
                               STAGE_REPORT};

typedef enum {
    RUNS_ALWAYS,
    RUNS_ON_REQUEST, /* where a profile, the `rules` setting or --select turns it on */
    RUNS_WITH_INVERSE_KEY,
    RUNS_WITHOUT_INVERSE_KEY,
} Condition;

typedef enum { FIX_NONE, FIX_SAFE, FIX_UNSAFE } Safety;

typedef struct {
    const char *name;
    Stage stage;
    Condition runs;
    Level level;
    Safety safety;                                     /* of its usual fix */
    void (*check)(Check *check, const Record *record); /* for each that parses; see check_heeds */
    void (*check_all)(Check *check);                   /* or once */
    /* or for each text file that was asked for, be it a record, a page or a program */
    void (*check_file)(Check *check, FileId file, TextFile *text);

    bool follows_links; /* and the pages; see record/link_faults.h */
    const char *finds;
    const char *why;
    const char *fix;     /* what it does, and when it is unsafe or absent */
    const char *example; /* as a diff */
} Rule;

/* In order of priority: of two fixes for one key, the later waits for the next pass. */
#define ALL_RULES(RULE)                                                                            \
    RULE(invalid_frontmatter)                                                                      \
    RULE(body_metadata)                                                                            \
    RULE(legacy_daci)                                                                              \
    RULE(authored_inverse)                                                                         \
    RULE(key_spelling)                                                                             \
    RULE(reference_format)                                                                         \
    RULE(missing_back_reference)                                                                   \
    RULE(status_value)                                                                             \
    RULE(superseded_status)                                                                        \
    RULE(completed_boolean)                                                                        \
    RULE(date_format)                                                                              \
    RULE(missing_domain)                                                                           \
    RULE(unknown_reference)                                                                        \
    RULE(unknown_citation)                                                                         \
    RULE(retired_citation)                                                                         \
    RULE(unclear_reference)                                                                        \
    RULE(link_text)                                                                                \
    RULE(missing_status)                                                                           \
    RULE(missing_date)                                                                             \
    RULE(required_fields)                                                                          \
    RULE(unfilled_template)                                                                        \
    RULE(required_sections)                                                                        \
    RULE(filename_format)                                                                          \
    RULE(unnumbered_record)                                                                        \
    RULE(numbering_gap)                                                                            \
    RULE(missing_successor)                                                                        \
    RULE(self_reference)                                                                           \
    RULE(supersession_cycle)                                                                       \
    RULE(cross_corpus)                                                                             \
    RULE(duplicate_number)                                                                         \
    RULE(extends_superseded)                                                                       \
    RULE(conflicting_metadata)                                                                     \
    RULE(domain_conflict)                                                                          \
    RULE(broken_link)                                                                              \
    RULE(broken_fragment)                                                                          \
    RULE(number_mismatch)                                                                          \
    RULE(stale_index)

#define DECLARE_RULE(name) extern const Rule rule_##name;
ALL_RULES(DECLARE_RULE)

#define NUMBER_RULE(name) RULE_NUMBER_##name,
enum { ALL_RULES(NUMBER_RULE) RULE_COUNT };

extern const Rule *const RULES[RULE_COUNT];

/* The rule's place in RULES; else an error that suggests the nearest name. */
bool rule_find(Str name, size_t *index, Error *error);
/* Marks the rules that `name` stands for, which may be madr-lint's name for several. */
bool rules_mark(Str name, bool marks[RULE_COUNT], Error *error);
size_t rule_index(const Rule *rule);
const char *safety_name(Safety safety);

#endif
