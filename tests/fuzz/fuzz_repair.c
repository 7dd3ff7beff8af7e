/* A whole repair parses, settles, and keeps what no rule owns. The input is a byte that picks the
 * options, then up to three records with a form feed between them. */
#include "base/lines.h"
#include "base/utf8.h"
#include "engine/session.h"
#include "fuzz/fuzz.h"
#include "support/tree.h"

enum { RECORDS = 3, MIGRATE = 4, UNSAFE = 8, KEEP_BODY = 16 };

static const char *const PATHS[RECORDS] = {"adr/0001-a.md", "adr/0002-b.md", "adr/0003-c.md"};
static Str root;

static void remove_root(void) {
    scratch_remove(root);
}

static adrfix *plan(unsigned options) {
    static const char *const NAMES[] = {"madr", "forward", "blueprint", "madr"};
    adrfix *run = adrfix_new();
    adrfix_set(run, ADRFIX_DIRECTORY, root.data);
    adrfix_set(run, ADRFIX_PROFILE, NAMES[options % COUNT_OF(NAMES)]);
    if (options & MIGRATE)
        adrfix_enable(run, ADRFIX_MIGRATE);
    if (options & MIGRATE && options & KEEP_BODY)
        adrfix_enable(run, ADRFIX_KEEP_BODY);
    if (options & UNSAFE)
        adrfix_enable(run, ADRFIX_UNSAFE_FIXES);
    REQUIRE(adrfix_plan(run));
    for (size_t i = 0; adrfix_notice_at(run, i); i++)
        REQUIRE(!strstr(adrfix_notice_at(run, i), "own check"));
    return run;
}

/* Only such a record has its supersessions written into the body. */
static bool has_status_in_body(const Document *document) {
    Statements fields = document_fields(document);
    EACH (const Statement, field, fields)
        if (field->key == KEY_STATUS)
            return true;
    return false;
}

static bool is_of_links(const Document *document, size_t start) {
    Statements fields = document_fields(document);
    EACH (const Statement, field, fields)
        if (field->form == &form_links && field->layout->lines.start == start)
            return true;
    Str line = line_rest(document->text, start);
    return line.len == 0 || str_is(line, "## Links");
}

/* Where the first section after the last field starts. */
static size_t head_end(const Document *document) {
    const Markdown *body = document_body(document);
    Statements fields = document_fields(document);
    if (fields.count == 0)
        return line_next(document->text, document->frontmatter.end);
    size_t next =
        markdown_next_heading(body, markdown_line_at(body, LAST(fields).layout->lines.end));
    return next < body->lines.count ? markdown_line(body, next)->span.start : document->text.len;
}

/* Past the head every line stays, and only a link may come between them, with its heading. */
static void check_tail(const Document *before, const Document *after) {
    size_t now = after->text.len;
    for (size_t old = before->text.len, end = head_end(before); old > end;) {
        REQUIRE(now > 0);
        now = line_start(after->text, now - 1);
        size_t start = line_start(before->text, old - 1);
        if (str_equal(line_rest(before->text, start), line_rest(after->text, now)))
            old = start;
        else
            REQUIRE(is_of_links(after, now));
    }
}

static size_t body_breaks(const Document *document) {
    return lines_count_breaks(str_from(document->text, document->frontmatter.end));
}

/* These rules mend links and numbers wherever they stand. One such fix may tip a habit, and so call
 * for another in a file that had no finding. */
static bool has_fix_in_prose(const adrfix *run, FileId file) {
    bool has_later_fix = run->roots.items->plan.files[file].has_later_fix;
    const adrfix_finding *finding = NULL;
    for (size_t i = 0; (finding = adrfix_finding_at(run, i)); i++)
        if (finding->planned &&
            (has_later_fix || str_ends(str_of(finding->path), str_of(PATHS[file]))) &&
            str_among(str_of(finding->rule),
                      "broken-link|broken-fragment|link-text|number-mismatch"))
            return true;
    return false;
}

static void check_untouched(Arena *arena, Str old, Str repaired, bool migrating, bool in_prose) {
    Document before = fuzz_parse(arena, old);
    Document after = fuzz_parse(arena, repaired);
    REQUIRE(!document_is_broken(&after));
    REQUIRE(str_starts(old, UTF8_BOM) == str_starts(repaired, UTF8_BOM));
    REQUIRE((str_last(old) == '\n') == (str_last(repaired) == '\n') || old.len <= UTF8_BOM.len ||
            migrating);
    bool may_grow = has_status_in_body(document_is_broken(&before) ? &after : &before);
    if (!in_prose && !document_is_broken(&before) &&
        !str_ends(repaired, str_from(old, head_end(&before)))) {
        REQUIRE(may_grow);
        check_tail(&before, &after);
    }
    EACH (const Statement, field, before.statements)
        if (statement_is_key(field) && field->key == KEY_OTHER)
            REQUIRE(str_contains(repaired, str_span(old, statement_extent(field))));
    REQUIRE(migrating || body_breaks(&after) >= body_breaks(&before));
    REQUIRE(migrating || may_grow || !before.frontmatter.exists ||
            body_breaks(&after) == body_breaks(&before));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (root.len == 0) {
        root = scratch_new();
        atexit(remove_root);
    }
    Str rest = str_from((Str){(const char *)data, size}, 1);
    unsigned options = size ? data[0] : 0;
    Str texts[RECORDS];
    for (size_t i = 0; i < RECORDS; i++) {
        texts[i] = str_cut(&rest, '\f');
        scratch_write(root, str_of(PATHS[i]), texts[i]);
    }

    adrfix *run = plan(options);
    const RootPlan *root_plan = run->roots.items;
    EACH (const FileId, file, root_plan->plan.changed) {
        Str repaired =
            splices_apply(&run->arena, texts[*file], root_plan->plan.transaction.splices[*file]);
        REQUIRE(*adrfix_change_at(run, (size_t)(file - root_plan->plan.changed.items))->diff);
        check_untouched(&run->arena, texts[*file], repaired, options & MIGRATE,
                        has_fix_in_prose(run, *file));
        scratch_write(root, str_of(PATHS[*file]), repaired);
    }
    if (root_plan->plan.changed.count) {
        adrfix *again = plan(options);
        const adrfix_change *change = adrfix_change_at(again, 0);
        if (change)
            fprintf(stderr, "a second run gives:\n%s", change->diff);
        REQUIRE(!change);
        adrfix_free(again);
    }
    adrfix_free(run);
    return 0;
}
