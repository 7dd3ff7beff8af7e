#include "discovery/evidence.h"

#include "base/path.h"
#include "base/pattern.h"
#include "base/poll.h"
#include "os/parallel.h"
#include "record/record.h"
#include "words/decoration.h"
#include "words/lexicon.h"

enum { BYTES_OF_EVIDENCE = 32 * 1024 };

/* A heading may go on with a translation or a subject: `Kontext (Context)`, `Decision: Redis`. */
static Evidence read_headings(Arena *scratch, Str text) {
    static Pattern titled = {.source = "(?i)(?:^" USUAL_PREFIX "|decision record)" ID_GAP "(\\d+)"};
    Evidence evidence = 0;
    Map numbers = {.arena = scratch};
    while (text.len) {
        Str line = str_cut(&text, '\n');
        if (str_at(line, 0) != '#')
            continue;
        Str name = without_decoration(str_from(line, str_skip_set(line, 0, "# \t0123456789.")));
        size_t length = 0;
        const Term *term = lexicon_find(TERM_HEADING, name, &length);
        Str rest = str_trim(str_from(name, length));
        if (rest.len && !is_one_of(rest.data[0], ":(/") && !str_starts(rest, STR("（")))
            term = NULL;
        if (term && term->meaning == PART_CONTEXT)
            evidence |= HAS_CONTEXT;
        if ((term && term->meaning == PART_DECISION) || IS_LISTED(name, consequences))
            evidence |= HAS_DECISION;
        Match match;
        if (pattern_find(&titled, name, &match))
            map_add(&numbers, match.group[1]);
    }
    if (numbers.count >= FEWEST_FOR_A_HABIT)
        evidence |= IS_A_LOG;
    /* A report has its record's ID for a title too, but does not set out a context. */
    return numbers.count && (evidence & HAS_CONTEXT) ? evidence | HAS_DECISION : evidence;
}

/* Tasks and posts are `done`, `pending` or a `draft`; only proposals are accepted or rejected.
 * Invoices are `approved` too, so another word than the five needs a record's opening section. */
static bool is_a_verdict(StatusText status, Evidence headings) {
    if (status.value == STATUS_NONE || status.completed)
        return false;
    if (status_named(status.word) || status.allowed || status.value == STATUS_SUPERSEDED)
        return true;
    bool is_a_draft = status.value == STATUS_PROPOSED &&
                      (IS_LISTED(status.word, everyday) || IS_LISTED(status.word, drafts));
    return (headings & HAS_CONTEXT) && !is_a_draft;
}

/* `Related: [ADR-002](ADR-002-glaze.md)` or `**Parent**: ADR-002 Glaze`, in ADR-002-phase-2.md */
static bool cites_namesake(Str path, Str text) {
    static Pattern link = {.source = "\\[(?:" ID_ANY_PREFIX ID_GAP ")?(\\d+)\\]"
                                     "\\((?:\\./)?([^\\s/#)]+)[#)]"};
    static Pattern field = WORDS("(?im)^[-*> ]*(?!(?&titles)|id|" USUAL_PREFIX
                                 ")\\pL[\\pL ]*\\**:[* ]*" USUAL_PREFIX ID_GAP "(\\d+) \\pL");
    Str own = digits_key(name_of_path(path).number.digits);
    Str head = str_slice(text, 0, str_find(text, STR("\n## ")));
    Str fields = head;
    for (Match match; pattern_next(&field, &fields, &match);)
        if (str_equal(digits_key(match.group[1]), own))
            return true;
    for (Match match; pattern_next(&link, &head, &match);)
        if (str_equal(digits_key(match.group[1]), own) &&
            str_equal(digits_key(name_of_path(match.group[2]).number.digits), own) &&
            !str_equal(match.group[2], path_name(path)))
            return true;
    return false;
}

static Evidence read_evidence(const Workspace *workspace, const Settings *settings, Str path) {
    if (!name_is_markdown(path))
        return 0;
    Arena scratch = {0};
    Str text = files_peek(&workspace->files, &scratch, path, BYTES_OF_EVIDENCE);
    if (text.len > BYTES_OF_EVIDENCE)
        text = str_slice(text, 0, str_find_last(str_slice(text, 0, BYTES_OF_EVIDENCE), '\n') + 1);
    Catalog catalog = {0};
    PUSH(&scratch, &catalog.identities,
         identity_make(&scratch, path, name_of_path(path), path_folder(path), 0, ROLE_RECORD));
    catalog_index(&scratch, &catalog);
    RecordSource source = {catalog.identities.items, str_copy(&scratch, text)};
    const StatedStatus *status =
        record_stated_status(record_read(&scratch, source, settings, &catalog));
    Evidence evidence = read_headings(&scratch, text);
    if (status)
        evidence |= is_a_verdict(status->text, evidence) ? HAS_STATUS | HAS_VERDICT : HAS_STATUS;
    if (cites_namesake(path, text))
        evidence |= CITES_NAMESAKE;
    arena_free(&scratch);
    return evidence;
}

static void note_weighed(Workspace *workspace, Str path) {
    workspace->weighed.arena = workspace->arena;
    map_add(&workspace->weighed, str_copy(workspace->arena, path));
}

Evidence evidence_of(Workspace *workspace, const Settings *settings, Str path) {
    note_weighed(workspace, path);
    return read_evidence(workspace, settings, path);
}

typedef struct {
    const Workspace *workspace;
    const Settings *settings;
    StrList paths;
    Evidence *found;
} Inquiry;

static void inquire(void *context, size_t index, Arena *arena) {
    (void)arena;
    const Inquiry *inquiry = context;
    inquiry->found[index] =
        read_evidence(inquiry->workspace, inquiry->settings, inquiry->paths.items[index]);
}

const Evidence *evidence_of_each(Workspace *workspace, const Settings *settings, Arena *arena,
                                 StrList paths) {
    EACH (const Str, path, paths)
        note_weighed(workspace, *path);
    Inquiry inquiry = {workspace, settings, paths, NEW_ARRAY(arena, Evidence, paths.count)};
    parallel_for(arena, paths.count, inquire, &inquiry, (Progress){0});
    return inquiry.found;
}

bool evidence_shows_a_record(Evidence evidence) {
    return (evidence & HAS_VERDICT) || ((evidence & HAS_STATUS) && (evidence & HAS_DECISION));
}

Evidence evidence_relied_on(const Workspace *workspace, const Settings *settings, Str path) {
    return map_get(&workspace->weighed, path) ? read_evidence(workspace, settings, path) : 0;
}
