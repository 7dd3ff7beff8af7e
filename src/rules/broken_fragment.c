#include "base/path.h"
#include "mention/fragment.h"
#include "rules/check.h"

/* The pages have headings and links of their own, which are not our business. */
static bool concerns_the_records(const Check *check, const Record *holder, const Destination *to) {
    const Catalog *catalog = check->snapshot->catalog;
    return !holder->is_page || (to->record && !to->record->is_page) ||
           path_is_among_records(catalog, to->path) ||
           path_is_among_records(catalog, holder->identity->path);
}

static void check_link(Check *check, Destinations *all, const Record *holder, const Link *link,
                       bool glances) {
    static const char *const ADVICE[] = {
        [FIT_NONE] = "correct the fragment, or remove it",
        [FIT_SEVERAL] = "several headings are like it, so link to the right one",
        [FIT_LIKELY] = "it may mean `#",
        [FIT_SURE] = "link to `#"};
    Destination *to = destination_of(all, holder->identity->path, link);
    if (!to || !concerns_the_records(check, holder, to))
        return;
    bool is_heeded = holder->is_page || check_heeds(check, record_index(holder)) ||
                     (to->record && snapshot_selects(check->snapshot, record_index(to->record)));
    if (!is_heeded || destination_has(all, to, link))
        return;
    Refit refit = glances ? (Refit){FIT_NONE} : destination_refit(all, to, link);
    if (!glances && !dead_link_is_wanted(check->snapshot, record_index(holder)))
        return;
    Str text = holder->document.text;
    Str fragment = link_fragment(link->target);
    Spot spot = {span_of(text, link->target), STR("link"), link->target, .in_body = true};
    Str file = to->record == holder ? STR("this file") : path_name(to->path);
    Diagnostic *diagnostic =
        check_report(check, holder, spot, "%.*s has no heading or anchor `#%s`; %s%.*s%s",
                     FMT(file), excerpt(check, fragment), ADVICE[refit.fit], FMT(refit.anchor),
                     refit.anchor.len ? "`" : "");
    diagnostic->safety = refit.fit == FIT_SURE ? FIX_SAFE : FIX_UNSAFE;
    if (to->record)
        check_caused_by(check, diagnostic, to->record);
    if (refit.anchor.len)
        check_propose_text(check, diagnostic, record_index(holder),
                           (Splice){span_of(text, fragment), str_copy(check->arena, refit.anchor)});
}

static void check_links(Check *check, Destinations *all, const Record *holder, bool glances) {
    EACH (const LinkFault, fault, holder->link_faults)
        if (fault->kind != LINK_UNDEFINED)
            check_link(check, all, holder, &fault->link, glances);
}

static void check_files(Check *check) {
    Arena scratch = {0};
    Destinations all = {check->snapshot, &scratch};
    for (FileId file = 0; file < check->snapshot->file_count; file++) {
        Look look = check_first_look(check, file);
        do
            check_links(check, &all, check->snapshot->records[file], look.glances);
        while (check_looks_again(check, &look));
    }
    arena_free(&scratch);
}

const Rule rule_broken_fragment = {
    .name = "broken-fragment",
    .stage = STAGE_REPORT,
    .level = LEVEL_WARN,
    .safety = FIX_SAFE,
    .check_all = check_files,
    .follows_links = true,
    .finds = "A link to a `#fragment` that no heading or anchor gives",
    .why = "The reader lands at the top of the file, and nothing says why. A fragment is live if a "
           "forge or the repository's site makes it from a heading, or the file has it as an `id`, "
           "a `name` or `{#id}`. Links into Markdown are checked, from a collection or into one.",
    .fix = "Safe if one heading has the same letters, or git shows that it was reworded above the "
           "same text. Unsafe if the one heading that fits has another number, more or fewer "
           "words, or only the link's text; or if the forge and the site would need different "
           "fragments.",
    .example = "-See [the costs](0006-storage.md#pros-&-cons).\n"
               "+See [the costs](0006-storage.md#pros--cons).\n",
};
