#include "rules/relations.h"

#include "base/path.h"
#include "rules/demands.h"

static Viewpoint viewpoint(const Check *check, const Record *holder) {
    return (Viewpoint){check->arena, check->snapshot->catalog, holder->identity};
}

static Str number_of(const Check *check, const Record *holder, const Identity *target) {
    const Census *census = snapshot_census(check->snapshot, holder);
    if (census->plain_numbers + census->quoted_numbers <= census->padded_numbers ||
        target->digits.len == 0)
        return target->digits;
    return str_format(check->arena, "%llu", (unsigned long long)target->number);
}

Str reference_to(const Check *check, const Record *holder, const Record *target) {
    const Identity *identity = target->identity;
    Viewpoint from = viewpoint(check, holder);
    ReferenceStyle style = check->settings->convention.reference_style;
    Str text = style == REFER_BY_NUMBER ? number_of(check, holder, identity)
               : style == REFER_BY_STEM ? identity->stem
               : style == REFER_BY_FILE
                   ? path_relative(check->arena, holder->identity->folder, identity->path)
                   : (Str){0};
    return text.len && reference_reads_back(&from, text, identity)
               ? text
               : reference_write(&from, identity);
}

static bool is_number(Str text) {
    return text.len && str_skip(text, 0, is_digit) == text.len;
}

bool reference_is_in_style(const Check *check, const Record *holder, const Reference *reference) {
    ReferenceStyle style = check->settings->convention.reference_style;
    if (style == REFER_BY_NUMBER && is_number(reference->text))
        return true;
    if (style == REFER_BY_FILE && reference->syntax == SYNTAX_TEXT &&
        name_is_markdown(reference->text))
        return true;
    return str_equal(reference->text,
                     reference_to(check, holder, check_record_of(check, reference->target)));
}

/* Unquoted, 0010 is eight to a YAML 1.1 reader. */
ValueType reference_type(const Check *check, const Record *holder, Str text) {
    const Census *census = snapshot_census(check->snapshot, holder);
    return is_number(text) && str_at(text, 0) != '0' &&
                   census->plain_numbers > census->quoted_numbers
               ? VALUE_NUMBER
               : VALUE_STRING;
}

Str successor_name(const Check *check, const Record *holder, const Record *successor) {
    Viewpoint from = viewpoint(check, holder);
    return reference_write(&from, successor->identity);
}

Edit add_reference(const Check *check, const Record *holder, Key key, const Record *target) {
    const Statement *statement = record_statement(holder, key, IN_FRONTMATTER);
    Str text = reference_to(check, holder, target);
    Manner manner = {.type = reference_type(check, holder, text),
                     .as_list = settings_key_is_list(check->settings, key),
                     .replaces =
                         statement &&
                         (shape_is_flat(statement->shape) || statement_is_blank(statement)) &&
                         record_relations_in(holder, statement).count == 0};
    return (Edit){EDIT_ADD_ITEM, manner, statement, settings_key_name(check->settings, key), text};
}

const char *addition_obstacle(const Check *check, const Record *holder, Key key,
                              const Record *target) {
    if (!holder->has_doubtful_reference)
        return NULL;
    EACH (const Relation, relation, holder->relations)
        if (relation->key == key && reference_may_mean(&relation->reference, target->identity))
            return str_c(check->arena, str_format(check->arena, "`%s` may mean that record already",
                                                  excerpt(check, relation->reference.text)));
    return NULL;
}

Str superseded_text(const Check *check, StrList successors) {
    Str word =
        status_write(check->arena, check->settings, (StatusText){.value = STATUS_SUPERSEDED});
    if (!check->settings->convention.successor_in_status || successors.count == 0)
        return word;
    return str_format(check->arena, "%.*s %s %.*s", FMT(word),
                      check->settings->convention.status_case == CASE_UPPER ? "BY" : "by",
                      FMT(str_join(check->arena, successors, ", ")));
}

StrList known_successors(const Check *check, const Record *record) {
    StrList successors = {0};
    EACH (Edge *const, at, graph_node(check->graph, record)->in) {
        const Edge *edge = *at;
        if (edge_is_whole_supersession(edge) && edge->in_frontmatter &&
            edge_has_taken_effect(edge) && !edge->crossed)
            PUSH(check->arena, &successors, successor_name(check, record, edge->from));
    }
    str_list_sort_natural(successors);
    return successors;
}

Str retired_text(const Check *check, const Record *record) {
    const StatedStatus *status = record_stated_status(record);
    Str text = superseded_text(check, known_successors(check, record));
    Str word = superseded_text(check, (StrList){0});
    bool word_will_do =
        !(status && status->text.relation) && demands_allow_words(check->settings, word);
    return word_will_do && !demands_allow_words(check->settings, text) ? word : text;
}

void caused_by_successors(const Check *check, Diagnostic *diagnostic, const Record *record) {
    EACH (Edge *const, edge, graph_node(check->graph, record)->in)
        if ((*edge)->relation == KEY_SUPERSEDES)
            check_caused_by(check, diagnostic, (*edge)->from);
}

static Str describe_claim(const Check *check, const Edge *edge) {
    if (edge->claimed_by_source)
        return str_format(check->arena, "only %s says that it supersedes %s",
                          id_of(check, edge->from), id_of(check, edge->to));
    return str_format(check->arena, "only %s says that it is superseded by %s",
                      id_of(check, edge->to), id_of(check, edge->from));
}

const char *describe_crossing(const Check *check, const Edge *edge) {
    return str_c(check->arena,
                 str_format(check->arena, "%.*s, and %.*s", FMT(describe_claim(check, edge)),
                            FMT(describe_claim(check, edge->crossed))));
}

const char *relation_obstacle(const Check *check, const Record *record, const Relation *relation) {
    static const char *const UNRESOLVED[] = {[REFERENCE_AMBIGUOUS] = "names more than one record",
                                             [REFERENCE_TORN] =
                                                 "names one record and leads to another",
                                             [REFERENCE_URL] = "is an external link"};
    const Edge *edge = graph_edge_of(check->graph, record, relation);
    if (!edge)
        return UNRESOLVED[relation->reference.kind] ? UNRESOLVED[relation->reference.kind]
                                                    : "names no record";
    if (relation->reference.remark == REMARK_QUALIFIER)
        return "says more than a reference";
    if (edge->partial)
        return "is stated as partial elsewhere";
    if (edge->from == edge->to)
        return "names this record itself";
    if (edge->in_cycle)
        return "is part of a cycle";
    if (edge->crossed)
        return str_c(check->arena,
                     str_format(check->arena, "is in doubt (%s)", describe_crossing(check, edge)));
    return edge->forbidden ? "names another corpus" : NULL;
}
