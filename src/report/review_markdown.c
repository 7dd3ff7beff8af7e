#include "report/findings.h"
#include "report/listing.h"
#include "report/review.h"

static void say(const ReviewReport *report, const char *markdown) {
    fputs(markdown, report->out.stream);
}

static void print_place(const ReviewReport *report, Str path, size_t line) {
    Str shown = workspace_show(report->snapshot->cache->workspace, report->arena, path);
    Str place = line ? str_format(report->arena, "%.*s:%zu", FMT(shown), line) : shown;
    if (str_has_any(place, "`<")) {
        markdown_text(report->out, place);
        return;
    }
    say(report, "`");
    output_text(report->out, PAINT_NONE, place);
    say(report, "`");
}

static void print_record(const ReviewReport *report, const Record *record) {
    markdown_text(report->out, record->identity->id);
    Str title = shown_title(record);
    if (title.len)
        markdown_text(report->out, str_format(report->arena, " (%.*s)", FMT(title)));
}

static void print_heading(const ReviewReport *report, const char *heading, size_t entries) {
    fprintf(report->out.stream, "\n## %s\n\n%s", heading, entries ? "" : "None.\n");
}

static void print_violations(const ReviewReport *report) {
    print_heading(report, "Possible violations", report->review->violations.count);
    EACH (const Violation, violation, report->review->violations) {
        say(report, "- ");
        print_place(report, violation->path, violation->line);
        say(report, " names ");
        markdown_text(report->out, violation->option);
        say(report, ", which ");
        print_record(report, violation->record);
        say(report, " passed over. Change the code, or supersede the record.\n");
    }
}

static void print_warnings(const ReviewReport *report) {
    print_heading(report, "Warnings", report->review->stale.count);
    EACH (const StaleCitation, stale, report->review->stale) {
        say(report, "- ");
        print_place(report, stale->citation.path, stale->citation.line);
        say(report, " cites ");
        markdown_text(report->out, stale->citation.written);
        say(report, ", which is ");
        say(report, stale->status);
        if (stale->latest) {
            say(report, "; the current decision is ");
            print_record(report, stale->latest);
        }
        say(report, ".\n");
    }
}

static void print_file(const ReviewReport *report, const GitChange *change) {
    say(report, "- ");
    print_place(report, change->path, 0);
    if (change->kind == GIT_RENAMED) {
        say(report, " (renamed from ");
        print_place(report, change->old_path, 0);
        say(report, ")");
    }
    say(report, change->kind == GIT_DELETED ? " (deleted)\n" : "\n");
}

static void print_quotation(const ReviewReport *report, const char *lead, Str text) {
    if (text.len == 0)
        return;
    say(report, lead);
    markdown_text(report->out, text);
    say(report, "\n");
}

/* A record is quoted once, under the first file that it covers. */
static void print_binding(const ReviewReport *report, const Binding *binding, bool *quoted) {
    say(report, "  - ");
    print_record(report, binding->record);
    if (binding->cited && binding->cited != binding->record) {
        say(report, ", in place of ");
        markdown_text(report->out, binding->cited->identity->id);
    }
    if (binding->cited)
        say(report, ", cited at ");
    else
        say(report, binding->reached.key.len ? ", which applies to " : ", which mentions ");
    print_place(report, binding->cited ? binding->file : binding->reached.path, binding->line);
    say(report, "\n");
    if (quoted[record_index(binding->record)])
        return;
    quoted[record_index(binding->record)] = true;
    const Decision *decision = snapshot_decision(report->snapshot, binding->record);
    print_quotation(report, "    > ", decision->outcome);
    EACH (const Str, consequence, decision->consequences)
        print_quotation(report, "    > - ", *consequence);
}

typedef struct {
    bool *quoted;   /* by record */
    Map first_file; /* by mentioned path: the file under which its records are listed */
} Listed;

/* A longer list of the records that mention a path is given only once. */
enum { RECORDS_WORTH_REPEATING = 10 };

static void print_covered(const ReviewReport *report, const ReviewedFile *file, Listed *listed) {
    Arena scratch = {0};
    Governed in_full = {file->governed.own};
    VEC(MentionedPath) in_brief = {0};
    EACH (const MentionedPath, mentioned, file->governed.mentioned) {
        void **first = map_slot(&listed->first_file, mentioned->path);
        if (*first && mentioned->bindings->count > RECORDS_WORTH_REPEATING)
            PUSH(&scratch, &in_brief, *mentioned);
        else
            PUSH(&scratch, &in_full.mentioned, *mentioned);
        *first = *first ? *first : arena_copy(report->arena, &file->change->path, sizeof(Str));
    }
    print_file(report, file->change);
    BindingList bindings = governed_bindings(&scratch, &in_full);
    EACH (const Binding, binding, bindings)
        print_binding(report, binding, listed->quoted);
    EACH (const MentionedPath, mentioned, in_brief) {
        fprintf(report->out.stream, "  - the %zu records that mention ",
                mentioned->bindings->count);
        print_place(report, mentioned->path, 0);
        say(report, ", listed under ");
        print_place(report, *(const Str *)map_get(&listed->first_file, mentioned->path), 0);
        say(report, "\n");
    }
    arena_free(&scratch);
}

void review_markdown(const ReviewReport *report) {
    say(report, "# Decision review\n\n" REVIEW_CAVEAT "\n\n## Findings\n\n");
    markdown_findings(report->out, report->result, "###");
    print_violations(report);
    print_warnings(report);
    size_t covered = 0;
    EACH (const ReviewedFile, file, report->review->files)
        covered += governed_by_any(&file->governed);
    print_heading(report, "Covered", covered);
    Listed listed = {NEW_ARRAY(report->arena, bool, report->snapshot->count), {report->arena}};
    EACH (const ReviewedFile, file, report->review->files)
        if (governed_by_any(&file->governed))
            print_covered(report, file, &listed);
    print_heading(report, "Unlinked", report->review->files.count - covered);
    EACH (const ReviewedFile, file, report->review->files)
        if (!governed_by_any(&file->governed))
            print_file(report, file->change);
}
