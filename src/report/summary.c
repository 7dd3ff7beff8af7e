#include "report/summary.h"

#include "base/buf.h"
#include "base/poll.h"
#include "style/profile.h"

enum { NAMED_FOLDERS = 4 };

static void say(Output out, Str line) {
    output_text(out, PAINT_NONE, line);
    fputc('\n', out.stream);
}

void summary_notice(Output out, Str notice) {
    output_text(out, PAINT_YELLOW, STR("note: "));
    say(out, notice);
}

static Str describe_coverage(Arena *arena, const Coverage *coverage) {
    const Catalog *catalog = &coverage->workspace->catalog;
    Buf line = {.arena = arena};
    buf_format(&line, "Checked %zu", coverage->selected);
    if (coverage->selected < catalog->record_count)
        buf_format(&line, " of %zu", catalog->record_count);
    buf_format(&line, " record%s", plural(catalog->record_count));
    for (size_t i = 0; i < catalog->collections.count && i < NAMED_FOLDERS; i++) {
        Str folder = workspace_show(coverage->workspace, arena, catalog->collections.items[i]);
        buf_format(&line, "%s%.*s", i ? ", " : " in ",
                   FMT(str_is(folder, ".") ? STR("this folder") : folder));
    }
    if (catalog->collections.count > NAMED_FOLDERS)
        buf_format(&line, " and %zu more", catalog->collections.count - NAMED_FOLDERS);
    if (coverage->base.len)
        buf_format(&line, ", changed since %.*s", FMT(coverage->base));
    if (!coverage->names_profile)
        return CONCAT(arena, buf_str(&line), STR("."));
    buf_format(&line, "; profile %.*s",
               FMT(profile_describe(arena, coverage->settings->convention)));
    if (coverage->settings->from_madr_lint)
        buf_format(&line, ", as %.*s adjusts it", FMT(coverage->settings->file));
    if (coverage->settings->detected)
        buf_format(&line, " (detected: %.*s)", FMT(coverage->detection));
    buf_add_char(&line, '.');
    return buf_str(&line);
}

static Str describe_counts(Arena *arena, const Result *result, Mode mode) {
    Counts found = findings_count(result->findings);
    if (result->findings.count == 0)
        return result->set_aside ? STR("No new findings.") : STR("No findings.");
    Str fixes =
        str_format(arena, "%zu finding%s in %zu file%s", found.planned, plural(found.planned),
                   result->changed_files, plural(result->changed_files));
    if (mode == MODE_CHECK || found.planned == 0)
        return str_format(arena, "Found %zu error%s and %zu warning%s%s%.*s.", found.errors,
                          plural(found.errors), found.warnings, plural(found.warnings),
                          found.planned ? "; adrfix can fix " : "",
                          FMT(found.planned ? fixes : STR("")));
    Counts left = findings_count(result->remaining);
    return str_format(arena, "%s %.*s; %zu error%s and %zu warning%s %s.",
                      mode == MODE_WRITE ? "Fixed" : "Would fix", FMT(fixes), left.errors,
                      plural(left.errors), left.warnings, plural(left.warnings),
                      mode == MODE_WRITE ? "remain" : "would remain");
}

static void describe_migration(Output out, Arena *arena, const Result *result, Mode mode) {
    static const char *const REASONS[STAYS_REASONS] = {
        [STAYS_NOT] = "",
        [STAYS_SAYS_MORE] = "the text says more than the value, which was copied",
        [STAYS_LAYOUT] = "a table or the text around it needs the line; the value was copied",
        [STAYS_UNCLEAR] = "the value is unknown, ambiguous or not filled in",
        [STAYS_REFERENCE] = "a relation holds prose or a dead link, or is in doubt",
        [STAYS_TOO_MANY] = "the field has more than the limit of 5,000 values",
        [STAYS_DISAGREES] = "another field says something else",
        [STAYS_PEOPLE] = "with `daci: drop`, people stay where they are",
        [STAYS_UNTOUCHABLE] = "it is silenced, the settings reject it, or its key cannot be edited",
        [STAYS_LINKED] = "it links to the successor, or a link points to it; the value was copied",
        [STAYS_FOR_READERS] = "a site or a script reads the body; the value was copied",
        [STAYS_UNMIGRATED] = "a tool or a site would misread frontmatter, so nothing was moved",
    };
    Buf line = {.arena = arena};
    buf_format(&line, "%s %zu record%s; ", mode == MODE_WRITE ? "Migrated" : "Would migrate",
               result->migrated, plural(result->migrated));
    if (result->keeps_body)
        buf_add(&line, STR("every body stays as it is (--keep-body)."));
    else
        buf_format(&line, "%zu keep%s a field in the body%s", result->kept.records,
                   result->kept.records == 1 ? "s" : "", result->kept.records ? ":" : ".");
    say(out, buf_str(&line));
    for (StayReason reason = 0; reason < STAYS_REASONS; reason++)
        if (result->kept.by_reason[reason] && !result->keeps_body)
            say(out,
                str_format(arena, "%5zu  %s", result->kept.by_reason[reason], REASONS[reason]));
}

static void suggest(Output out, const char *flags, Str arguments, Str effect) {
    fputs("Next: ", out.stream);
    output_text(out, PAINT_BOLD, STR("adrfix "));
    output_text(out, PAINT_BOLD, str_of(flags));
    output_text(out, PAINT_BOLD, arguments);
    fputs("  ", out.stream);
    output_text(out, PAINT_DIM, effect);
    fputc('\n', out.stream);
}

/* Without settings this may be a first run, which should not end in a blank. */
static void suggest_a_start(Output out, Arena *arena, const Result *result, Str arguments) {
    Poll unfixable = {.arena = arena};
    EACH (const Finding, finding, result->remaining)
        if (finding->shown.fix == ADRFIX_FIX_NONE)
            poll_cast(&unfixable, str_of(finding->shown.rule), NULL);
    if (unfixable.voters)
        suggest(out, "explain ", poll_commonest(&unfixable).text,
                STR("# explains the commonest finding that has no fix"));
    if (findings_count(result->remaining).errors)
        suggest(out, "--update-baseline", arguments,
                STR("# sets the findings aside, so that only new ones count"));
    if (result->findings.count == 0 && !result->migratable && arguments.len == 0)
        suggest(out, "list", arguments, STR("# shows each record's status and relations"));
}

void summary_print(Output out, const Result *result, Mode mode, Str arguments) {
    Arena arena = {0};
    size_t unsafe = findings_count(result->remaining).unsafe;
    bool checked_any = false;
    EACH (const Coverage, coverage, result->coverage)
        checked_any |= coverage->selected > 0;
    EACH (const Coverage, coverage, result->coverage)
        if (coverage->selected || !checked_any)
            say(out, describe_coverage(&arena, coverage));
    say(out, describe_counts(&arena, result, mode));
    if (result->set_aside)
        say(out, str_format(&arena, "The baseline hides %zu finding%s; --no-baseline shows all.",
                            result->set_aside, plural(result->set_aside)));
    if (result->migrates)
        describe_migration(out, &arena, result, mode);
    EACH (const Str, remark, result->remarks)
        say(out, *remark);
    if (findings_count(result->findings).planned && mode != MODE_WRITE)
        suggest(out, "--write", arguments,
                mode == MODE_CHECK ? STR("# makes these fixes; --dry-run shows them first")
                                   : STR("# makes these changes"));
    if (unsafe)
        suggest(out, "--unsafe-fixes --dry-run", arguments,
                str_format(&arena, "# shows %zu more fix%s that would change what a record says",
                           unsafe, unsafe == 1 ? "" : "es"));
    if (result->migratable)
        suggest(out, "--migrate --dry-run", arguments,
                str_format(&arena, "# shows how %zu more record%s would move to frontmatter",
                           result->migratable, plural(result->migratable)));
    if (result->coverage.items->settings->detected && !result->migrates)
        suggest_a_start(out, &arena, result, arguments);
    arena_free(&arena);
}
