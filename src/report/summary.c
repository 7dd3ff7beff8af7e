#include "report/summary.h"

#include "base/buf.h"

enum { NAMED_FOLDERS = 4 };

static void say(Output out, Str line) {
    output_text(out, PAINT_NONE, line);
    fputc('\n', out.stream);
}

void summary_notices(Output out, const Session *session) {
    EACH (const Str, notice, session->notices) {
        output_text(out, PAINT_YELLOW, STR("note: "));
        say(out, *notice);
    }
}

static Str describe_scope(Arena *arena, const Session *session) {
    StrList collections = session->workspace.catalog.collections;
    size_t records = session->summary.records;
    Buf line = {.arena = arena};
    buf_format(&line, "Checked %zu", records);
    if (records < session->count)
        buf_format(&line, " of %zu", session->count);
    buf_format(&line, " record%s", plural(session->count));
    for (size_t i = 0; i < collections.count && i < NAMED_FOLDERS; i++)
        buf_format(&line, "%s%.*s", i ? ", " : " in ",
                   FMT(workspace_show(&session->workspace, arena, collections.items[i])));
    if (collections.count > NAMED_FOLDERS)
        buf_format(&line, " and %zu more", collections.count - NAMED_FOLDERS);
    if (session->request.changed)
        buf_format(&line, ", changed since %.*s", FMT(session->git.base));
    buf_format(&line, "; profile %.*s",
               FMT(convention_describe(arena, session->settings.convention)));
    if (session->settings.detected)
        buf_format(&line, " (detected: %.*s)", FMT(session->detection.reason));
    buf_add_char(&line, '.');
    return buf_str(&line);
}

static Str describe_counts(Arena *arena, const Session *session, Mode mode) {
    Summary summary = session->summary;
    size_t files = session->changed.count;
    if (session->results.count == 0)
        return STR("No findings.");
    Str fixes = str_format(arena, "%zu finding%s in %zu file%s", summary.planned,
                           plural(summary.planned), files, plural(files));
    if (mode == MODE_CHECK || summary.planned == 0) {
        size_t errors = summary.errors + summary.planned_errors;
        size_t warnings = session->results.count - errors;
        return str_format(arena, "Found %zu error%s and %zu warning%s%s%s.", errors, plural(errors),
                          warnings, plural(warnings), summary.planned ? "; adrfix can fix " : "",
                          summary.planned ? fixes.data : "");
    }
    return str_format(arena, "%s %s; %zu error%s and %zu warning%s %s.",
                      mode == MODE_WRITE ? "Fixed" : "Would fix", fixes.data, summary.errors,
                      plural(summary.errors), summary.warnings, plural(summary.warnings),
                      mode == MODE_WRITE ? "remain" : "would remain");
}

static void describe_migration(Output out, Arena *arena, const Session *session, Mode mode) {
    static const char *const REASONS[KEPT_REASONS] = {
        [KEPT_SAYS_MORE] = "the text says more than the value, which was copied",
        [KEPT_LAYOUT] = "a table or the text around it needs the line; the value was copied",
        [KEPT_UNCLEAR] = "the value is unknown, ambiguous or not filled in",
        [KEPT_REFERENCE] = "a relation holds prose or a dead link",
        [KEPT_DISAGREES] = "another field says something else",
        [KEPT_PEOPLE] = "with `daci: drop`, people stay where they are",
        [KEPT_UNTOUCHABLE] = "it is silenced, or its key cannot be edited",
    };
    Summary summary = session->summary;
    Buf line = {.arena = arena};
    buf_format(&line, "%s %zu record%s; ", mode == MODE_WRITE ? "Migrated" : "Would migrate",
               summary.migrated, plural(summary.migrated));
    if (session->request.keep_body)
        buf_add(&line, STR("every body stays as it is (--keep-body)."));
    else
        buf_format(&line, "%zu keep%s a field in the body%s", summary.kept.records,
                   summary.kept.records == 1 ? "s" : "", summary.kept.records ? ":" : ".");
    say(out, buf_str(&line));
    for (Kept reason = KEPT_SAYS_MORE; reason < KEPT_REASONS; reason++)
        if (summary.kept.by_reason[reason])
            say(out,
                str_format(arena, "%5zu  %s", summary.kept.by_reason[reason], REASONS[reason]));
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

void summary_print(Output out, const Session *session, Mode mode, Str arguments) {
    Arena arena = {0};
    Summary summary = session->summary;
    say(out, describe_scope(&arena, session));
    say(out, describe_counts(&arena, session, mode));
    if (session->request.rules.migrate)
        describe_migration(out, &arena, session, mode);
    if (summary.planned && mode != MODE_WRITE)
        suggest(out, "--write", arguments,
                mode == MODE_CHECK ? STR("# makes these fixes; --dry-run shows them first")
                                   : STR("# makes these changes"));
    if (summary.unsafe)
        suggest(out, "--unsafe-fixes --dry-run", arguments,
                str_format(&arena, "# shows %zu more fix%s that would change what a record says",
                           summary.unsafe, summary.unsafe == 1 ? "" : "es"));
    if (summary.migratable)
        suggest(out, "--migrate --dry-run", arguments,
                str_format(&arena, "# shows the migration of %zu record%s with legacy metadata",
                           summary.migratable, plural(summary.migratable)));
    arena_free(&arena);
}
