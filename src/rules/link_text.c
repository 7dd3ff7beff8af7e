#include "mention/follow.h"
#include "record/resolve.h"
#include "rules/check.h"

static void report_torn(Check *check, const Record *holder, Spot spot, const Reference *reference) {
    const Record *target = check_record_of(check, reference->candidates->best[0]);
    check_report(check, holder, spot_about_record(spot, KEY_OTHER, target->identity),
                 "`%s` leads to %s, but its text names another record; correct one of them",
                 excerpt(check, spot.value), id_of(check, target));
}

/* A link that only a site resolves is dead to the reading of a file, which knows no sites. */
static bool is_torn(const Check *check, const Viewpoint *from, const LinkFault *fault) {
    if (fault->kind != LINK_DEAD)
        return fault->kind == LINK_TORN;
    Reference reference = resolve_link(from, &fault->link);
    LinkBase base;
    return reference.kind == REFERENCE_TORN &&
           link_is_torn(from, &fault->link, reference.candidates->best[0]) &&
           target_resolve(check->snapshot->cache->workspace, check->arena,
                          link_target(from->record->path, &fault->link), &base);
}

static void check_files(Check *check) {
    for (FileId file = 0; file < check->snapshot->file_count; file++) {
        const Record *holder = check->snapshot->records[file];
        Viewpoint from = {check->arena, check->snapshot->catalog, holder->identity};
        EACH (const Relation, relation, holder->relations)
            if (relation->reference.kind == REFERENCE_TORN &&
                !record_has_link_fault_in(holder, relation))
                report_torn(check, holder, at_relation(relation), &relation->reference);
        EACH (const LinkFault, fault, holder->link_faults) {
            Reference reference =
                is_torn(check, &from, fault) ? resolve_link(&from, &fault->link) : (Reference){0};
            if (reference.kind == REFERENCE_TORN)
                report_torn(check, holder,
                            (Spot){span_of(holder->document.text, fault->link.source), STR("link"),
                                   fault->link.source, .in_body = true},
                            &reference);
        }
    }
}

const Rule rule_link_text = {
    .name = "link-text",
    .stage = STAGE_REPORT,
    .level = LEVEL_WARN,
    .check_all = check_files,
    .follows_links = true,
    .finds = "A link whose text names one record, and its target another",
    .why =
        "One of the two is a slip, often from a renumbering, and nothing tells which. Every link "
        "to a record is checked, in any Markdown file, and such a one states no relation.",
    .fix = "None.",
    .example = " status: superseded by [ADR-0006](0005-fonts.md)\n",
};
