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
static bool is_torn(const Check *check, const Viewpoint *from, const Slip *slip) {
    if (slip->kind != SLIP_DEAD_LINK)
        return slip->kind == SLIP_TORN_LINK;
    Reference reference = resolve_link(from, &slip->link);
    LinkBase base;
    return reference.kind == REFERENCE_TORN &&
           link_is_torn(from, &slip->link, reference.candidates->best[0]) &&
           target_resolve(check->snapshot->backdrop->workspace, check->arena,
                          link_target(from->record->path, &slip->link), &base);
}

static void check_files(Check *check) {
    for (FileId file = 0; file < check->snapshot->file_count; file++) {
        const Record *holder = check->snapshot->records[file];
        Viewpoint from = {check->arena, check->snapshot->catalog, holder->identity};
        EACH (const Relation, relation, holder->relations)
            if (relation->reference.kind == REFERENCE_TORN && !record_has_slip_in(holder, relation))
                report_torn(check, holder, at_relation(relation), &relation->reference);
        EACH (const Slip, slip, holder->slips) {
            Reference reference =
                is_torn(check, &from, slip) ? resolve_link(&from, &slip->link) : (Reference){0};
            if (reference.kind == REFERENCE_TORN)
                report_torn(check, holder,
                            (Spot){span_of(holder->document.text, slip->link.source), STR("link"),
                                   slip->link.source, .in_body = true},
                            &reference);
        }
    }
}

const Rule rule_link_text = {
    .name = "link-text",
    .stage = STAGE_REPORT,
    .level = LEVEL_WARN,
    .check_all = check_files,
    .needs_slips = true,
    .finds = "A link whose text names one record, and its target another",
    .why =
        "One of the two is a slip, often from a renumbering, and nothing tells which. Every link "
        "to a record is checked, in any Markdown file, and such a one states no relation.",
    .fix = "None.",
    .example = " status: superseded by [ADR-0006](0005-fonts.md)\n",
};
