#include "rules/links.h"

Str reference_to(const Check *check, const Record *holder, const Record *target) {
    return reference_write(check->arena, check->corpus->catalog, holder->identity,
                           target->identity);
}

Edit add_reference(const Check *check, const Record *holder, Key key, const Record *target) {
    const Field *field = record_field(holder, key, IN_FRONTMATTER);
    return (Edit){.kind = EDIT_ADD_ITEM,
                  .field = field,
                  .key = settings_key_name(check->settings, key),
                  .text = reference_to(check, holder, target),
                  .as_list = settings_key_is_list(check->settings, key),
                  .replaces = field && (field->shape <= SHAPE_LIST || field_is_blank(field)) &&
                              record_links_in(holder, field).count == 0};
}

Str superseded_text(const Check *check, StrList successors) {
    Str word =
        status_write(check->arena, check->settings, (StatusText){.value = STATUS_SUPERSEDED});
    if (!check->settings->convention.successor_in_status || successors.count == 0)
        return word;
    return str_format(check->arena, "%.*s by %s", FMT(word),
                      str_join(check->arena, successors, ", ").data);
}

StrList known_successors(const Check *check, const Record *record) {
    StrList successors = {0};
    EACH (Edge *const, at, graph_node(check->graph, record)->in) {
        const Edge *edge = *at;
        if (edge_is_stated_supersession(edge) && edge_has_taken_effect(edge))
            PUSH(check->arena, &successors, reference_to(check, record, edge->from));
    }
    str_list_sort_natural(successors);
    return successors;
}

void caused_by_successors(const Check *check, Finding *finding, const Record *record) {
    EACH (Edge *const, edge, graph_node(check->graph, record)->in)
        if ((*edge)->relation == KEY_SUPERSEDES)
            caused_by(check, finding, (*edge)->from);
}

const char *link_obstacle(const Check *check, const Record *record, const Link *link) {
    const Edge *edge = graph_edge_of(check->graph, record, link);
    if (link->reference.kind == REFERENCE_AMBIGUOUS)
        return "names more than one record";
    if (link->reference.kind == REFERENCE_URL)
        return "is an external link";
    if (!edge)
        return "names no record";
    if (link->reference.remark == REMARK_QUALIFIER)
        return "says more than a reference";
    if (edge->partial)
        return "is stated as partial elsewhere";
    if (edge->from == edge->to)
        return "names this record itself";
    if (edge->in_cycle)
        return "is part of a cycle";
    return edge->forbidden ? "names another corpus" : NULL;
}
