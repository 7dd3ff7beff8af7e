#include "base/path.h"
#include "base/spelling.h"
#include "rules/check.h"

/* A suggestion compares against every record, so a flood of dead links gets only the first few. */
enum { COMPARISONS_FOR_SUGGESTIONS = 200000, NEAR_ID = 2, NEAR_NAME = 4 };

static uint64_t gap(uint64_t a, uint64_t b) {
    return a > b ? a - b : b - a;
}

static Str suggest(Check *check, const Record *record, Str text) {
    const Snapshot *snapshot = check->snapshot;
    if (check->comparisons > COMPARISONS_FOR_SUGGESTIONS)
        return (Str){0};
    check->comparisons += snapshot->count;
    Str wanted =
        name_stem(path_name(str_trim_set(str_from(text, str_find_last(text, '(') + 1), "[])")));
    Number number = {0};
    bool is_id = number_read(wanted, &number) == wanted.len;
    uint64_t value = str_to_number(number.digits);
    const Identity *nearest = NULL;
    size_t lowest = is_id ? NEAR_ID : NEAR_NAME;
    for (size_t i = 0; i < snapshot->count; i++) {
        const Identity *other = snapshot->records[i]->identity;
        bool same_number = number.digits.len && other->digits.len && other->number == value;
        size_t distance =
            same_number ? 1 : spelling_distance(wanted, is_id ? other->id : other->stem);
        bool nearer = distance < lowest ||
                      (distance == lowest &&
                       (!nearest || gap(other->number, value) < gap(nearest->number, value)));
        if (other != record->identity && nearer) {
            nearest = other;
            lowest = distance;
        }
    }
    return nearest ? str_format(check->arena, "; the nearest is %.*s", FMT(nearest->id)) : (Str){0};
}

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
    Str suggestion = suggest(check, record, reference->text);
    return str_format(check->arena, "names no record%.*s", FMT(suggestion));
}

static bool dangles(const Check *check, const Relation *relation) {
    Number number;
    switch (relation->reference.kind) {
    case REFERENCE_UNKNOWN:
    case REFERENCE_AMBIGUOUS:
        return true;
    case REFERENCE_FOREIGN: /* In a status this is prose, which `status-value` reports. */
        return relation->origin == ORIGIN_KEY &&
               settings_key_is_strict(check->settings, relation->key);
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
        if (!dangles(check, relation) || record_has_link_fault_in(record, relation))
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
           "record of a known collection, such as `PRD-002`.",
    .fix = "None. The message names the nearest ID, or the candidates.",
    .example = " supersedes: ADR-9999\n",
};
