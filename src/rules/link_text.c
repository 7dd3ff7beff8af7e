#include "rules/check.h"
#include "tools/target.h"

static void report_torn(Check *check, const Record *holder, Spot spot, const Identity *target) {
    check_report(check, holder, spot_about_record(spot, KEY_OTHER, target),
                 "`%s` leads to %s, but its text names another record; correct one of them",
                 excerpt(check, spot.value), id_of(check, check_record_of(check, target)));
}

static bool is_torn(const Check *check, const Record *holder, const LinkFault *fault) {
    LinkBase base;
    return fault->torn && fault->torn->role == ROLE_RECORD &&
           (fault->kind == LINK_TORN ||
            target_resolve(check->snapshot->cache->workspace, check->arena,
                           link_target(holder->identity->path, &fault->link), &base));
}

static void check_files(Check *check) {
    for (FileId file = 0; file < check->snapshot->file_count; file++) {
        const Record *holder = check->snapshot->records[file];
        EACH (const Relation, relation, holder->relations)
            if (relation->reference.kind == REFERENCE_TORN &&
                !record_has_link_fault_in(holder, relation))
                report_torn(check, holder, at_relation(relation),
                            relation->reference.candidates->best[0]);
        EACH (const LinkFault, fault, holder->link_faults) {
            Str source = fault->link.source;
            Spot spot = {span_of(holder->document.text, source), STR("link"), source,
                         .in_body = true};
            if (is_torn(check, holder, fault))
                report_torn(check, holder, spot, fault->torn);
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
