#include "base/path.h"
#include "rules/check.h"
#include "tools/target.h"
#include "words/lexicon.h"

static Str describe(Check *check, const Record *record, const Reference *reference) {
    if (reference->kind == REFERENCE_AMBIGUOUS) {
        StrList names = {0};
        for (size_t i = 0; i < reference->candidates->count && i < NAMED_CANDIDATES; i++)
            PUSH(check->arena, &names,
                 path_relative(check->arena, record->identity->folder,
                               reference->candidates->best[i]->path));
        Str listed = str_join(check->arena, names, ", ");
        return str_format(check->arena, "could be any of %zu records (%.*s); write the file's name",
                          reference->candidates->count, FMT(listed));
    }
    if (reference->target)
        return str_format(check->arena, "names %.*s, which this change deletes",
                          FMT(path_name(reference->target->path)));
    return STR("names no record");
}

/* `ADR-0009 (planned)`, `ADR-0002 (withdrawn)`: its author knows that there is no such record. */
static bool is_marked_as_absent(const Relation *relation) {
    static Pattern marked = WORDS("(?:[(,:]|(?&dash))[\\s*_]*"
                                  "(?:(?&other_statuses)|(?&drafts)|(?&to_come))");
    return relation->origin == ORIGIN_BODY && !key_is_supersession(relation->key) &&
           pattern_find(&marked, relation->reference.text, NULL);
}

/* A guide or a specification may take a record's place. */
static bool names_a_file(const Check *check, const Record *record, Str text) {
    StrList paths = path_readings(check->arena, record->identity->path, text);
    EACH (const Str, path, paths)
        if (name_is_document(*path) && workspace_has(check->snapshot->cache->workspace, *path))
            return true;
    return false;
}

/* `ADR-002-billing` may be the record of another project, called billing. */
static bool may_be_another_projects(Str text) {
    Str name = str_slice(text, 0, str_until(text, " "));
    return !name_is_document(name) && !str_has_any(name, "/[") && name_read(name).title.len;
}

/* A `Related:` line is read by people, who can tell what it means from the words around it. */
static bool is_said_in_passing(const Check *check, const Relation *relation) {
    return relation->origin == ORIGIN_BODY && !key_is_supersession(relation->key) &&
           snapshot_has_own_ways(check->snapshot);
}

/* What takes a record's place, or what it replaces, may be a guide, a release or a practice. */
static bool names_something_else(const Check *check, const Record *record, Str text) {
    enum { FEWEST_WORDS_OF_PROSE = 4 };
    if (snapshot_has_own_ways(check->snapshot))
        return !name_is_document(text) || names_a_file(check, record, text);
    return settings_let_habits_stand(check->settings) &&
           (names_a_file(check, record, text) || str_count_words(text) >= FEWEST_WORDS_OF_PROSE);
}

/* The words beside it may say whose record it is, which of two, or that it is gone. Only a
 * successor has to be found. */
static bool is_explained(const Check *check, const Relation *relation) {
    return relation->reference.remark == REMARK_QUALIFIER && relation->key != KEY_SUPERSEDED_BY &&
           snapshot_has_own_ways(check->snapshot);
}

static bool dangles(const Check *check, const Record *record, const Relation *relation) {
    Number number;
    switch (relation->reference.kind) {
    case REFERENCE_UNKNOWN:
        return !is_marked_as_absent(relation) &&
               !(is_said_in_passing(check, relation) &&
                 may_be_another_projects(relation->reference.text));
    case REFERENCE_AMBIGUOUS: /* `duplicate-number` has the cause. */
        return relation->origin != ORIGIN_BODY || !snapshot_has_own_ways(check->snapshot);
    case REFERENCE_FOREIGN: /* In a status this is prose, which `status-value` reports. */
        return relation->origin == ORIGIN_KEY &&
               settings_key_is_strict(check->settings, relation->key) &&
               !names_something_else(check, record, relation->reference.text);
    case REFERENCE_NUMBER: /* In the strict keys it is `unclear-reference`; elsewhere 0042 is ours
                              and 42 anyone's. */
        return !settings_key_is_strict(check->settings, relation->key) &&
               number_read(relation->reference.text, &number) && number_is_padded(number);
    default:
        return false;
    }
}

static void check_record(Check *check, const Record *record) {
    EACH (const Relation, relation, record->relations) {
        const Reference *reference = &relation->reference;
        if (!dangles(check, record, relation) || is_explained(check, relation) ||
            record_has_link_fault_in(record, relation))
            continue;
        Diagnostic *diagnostic = check_report(
            check, record, at_relation(relation), "`%s` %s", excerpt(check, reference->text),
            str_c(check->arena, describe(check, record, reference)));
        ReferenceData data = {.ref = reference->text,
                              .direction =
                                  str_of(settings_key_name(check->settings, relation->key))};
        diagnostic->data = arena_copy(check->arena, &data, sizeof data);
        diagnostic->in_scope |= reference->target != NULL;
        for (size_t i = 0;
             reference->candidates && i < reference->candidates->count && i < NAMED_CANDIDATES; i++)
            if (reference->candidates->best[i]->role == ROLE_RECORD)
                check_caused_by(check, diagnostic,
                                check_record_of(check, reference->candidates->best[i]));
    }
}

const Rule rule_unknown_reference = {
    .name = "unknown-reference",
    .stage = STAGE_REPORT,
    .level = LEVEL_ERROR,
    .check = check_record,
    .finds = "A reference to no record, or to several",
    .why = "The link leads nowhere. Every relation key is checked. URLs are left alone; so is, "
           "outside the supersession keys and `strict-references`, whatever is not shaped like a "
           "record of a known collection, such as `PRD-002`, and in a body one that is marked as "
           "absent, such as `ADR-0009 (planned)`. With no settings, a supersession key may name "
           "any document that exists, or hold prose; and in a body a reference may be ambiguous, "
           "and only a supersession must not run on as `ADR-002-billing` does. Among three or more "
           "records, any reference but a successor stands if words beside it explain it.",
    .fix = "None. If several records fit, the message names them.",
    .example = " supersedes: ADR-9999\n",
};
