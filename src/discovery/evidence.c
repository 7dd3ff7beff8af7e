#include "discovery/evidence.h"

#include "base/path.h"
#include "base/pattern.h"
#include "os/file.h"
#include "record/record.h"
#include "words/decoration.h"
#include "words/lexicon.h"

enum { BYTES_OF_EVIDENCE = 32 * 1024 };

static Str read_start(Arena *scratch, const Workspace *workspace, Str path) {
    Str text = files_peek(&workspace->files, scratch, path, BYTES_OF_EVIDENCE);
    if (text.len > BYTES_OF_EVIDENCE)
        text = str_slice(text, 0, str_find_last(str_slice(text, 0, BYTES_OF_EVIDENCE), '\n') + 1);
    return str_copy(scratch, text);
}

typedef struct {
    bool has[PART_COUNT];
} Outline;

/* A heading may go on with a translation or a subject: `Kontext (Context)`, `Decision: Redis`. */
static Outline read_outline(Str text) {
    static Pattern telling = {.source = "(?i)^(?:" USUAL_PREFIX ID_GAP "\\d|consequences$)|"
                                        "decision record" ID_GAP "\\d"};
    Outline outline = {0};
    while (text.len) {
        Str line = str_cut(&text, '\n');
        if (str_at(line, 0) != '#')
            continue;
        Str name = without_decoration(str_from(line, str_skip_set(line, 0, "# \t0123456789.")));
        size_t length = 0;
        const Term *term = lexicon_find(TERM_HEADING, name, &length);
        Str rest = str_trim(str_from(name, length));
        if (term && (!rest.len || is_one_of(rest.data[0], ":(/") || str_starts(rest, STR("（"))))
            outline.has[term->meaning] = true;
        outline.has[PART_DECISION] |= pattern_find(&telling, name, NULL);
    }
    return outline;
}

/* Tasks and posts are `done`, `pending` or a `draft`; only proposals are accepted or rejected.
 * Invoices are `approved` too, so another word than the five needs a record's opening section. */
static bool is_a_verdict(StatusText status, Outline outline) {
    if (status.value == STATUS_NONE || status.completed)
        return false;
    if (status_named(status.word) || status.allowed || status.value == STATUS_SUPERSEDED)
        return true;
    bool is_a_draft = status.value == STATUS_PROPOSED &&
                      (IS_LISTED(status.word, everyday) || IS_LISTED(status.word, drafts));
    return outline.has[PART_CONTEXT] && !is_a_draft;
}

static Evidence read_evidence(Arena *scratch, const Settings *settings, Str path, Str text) {
    Catalog catalog = {0};
    PUSH(scratch, &catalog.identities,
         identity_make(scratch, path, name_of_path(path), path_folder(path), 0, ROLE_RECORD));
    catalog_index(scratch, &catalog);
    const Record *record =
        record_read(scratch, (RecordSource){catalog.identities.items, text}, settings, &catalog);
    const StatedStatus *status = record_stated_status(record);
    Outline outline = read_outline(text);
    if (!status)
        return outline.has[PART_CONTEXT] && outline.has[PART_DECISION] ? EVIDENCE_OUTLINE
                                                                       : EVIDENCE_NONE;
    if (outline.has[PART_DECISION])
        return EVIDENCE_DECISION;
    return is_a_verdict(status->text, outline) ? EVIDENCE_VERDICT : EVIDENCE_STATUS;
}

Evidence evidence_of(const Workspace *workspace, const Settings *settings, Str path) {
    if (!name_is_markdown(path))
        return EVIDENCE_NONE;
    Arena scratch = {0};
    Evidence evidence =
        read_evidence(&scratch, settings, path, read_start(&scratch, workspace, path));
    arena_free(&scratch);
    return evidence;
}

bool evidence_shows_a_record(const Workspace *workspace, const Settings *settings, Str path) {
    Evidence evidence = evidence_of(workspace, settings, path);
    return evidence == EVIDENCE_VERDICT || evidence == EVIDENCE_DECISION;
}
