#include "analysis/review.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "analysis/citations.h"
#include "analysis/product_name.h"
#include "base/file.h"
#include "base/path.h"

typedef struct {
    Arena *arena;
    const Snapshot *snapshot;
    Map mentions;
    const Record **latest;
    Review *review;
} Reviewer;

static void bind(Reviewer *reviewer, ReviewedFile *file, Binding binding) {
    EACH (const Binding, known, file->bindings)
        if (known->record == binding.record)
            return;
    PUSH(reviewer->arena, &file->bindings, binding);
}

static void weigh_citation(Reviewer *reviewer, ReviewedFile *file, const Citation *citation) {
    Lookup found = citation->found;
    StaleCitation stale = {
        .path = file->change->path, .line = citation->line, .cited = citation->text};
    if (found.count && found.best[0]->role != ROLE_DELETED) {
        if (found.count > 1 || found.indirect)
            return;
        stale.record = reviewer->snapshot->records[found.best[0]->index];
        Status status = snapshot_standing(reviewer->snapshot, stale.record);
        if (status == STATUS_ACCEPTED)
            bind(reviewer, file, (Binding){.record = stale.record, .line = citation->line});
        if (status != STATUS_SUPERSEDED && status != STATUS_DEPRECATED)
            return;
        stale.latest = graph_latest(&reviewer->snapshot->graph, stale.record, reviewer->latest);
        stale.latest = stale.latest == stale.record ? NULL : stale.latest;
    }
    PUSH(reviewer->arena, &reviewer->review->stale, stale);
}

static void bind_mentions(Reviewer *reviewer, ReviewedFile *file, Str path) {
    for (; path.len; path = path_folder(path)) {
        const RecordList *records = map_get(&reviewer->mentions, path);
        if (records)
            EACH (const Record *const, record, *records)
                bind(reviewer, file, (Binding){.record = *record, .mention = path});
    }
}

/* Each option's short name, and any product in it: "Redux with sagas" also gives Redux. */
static StrList forbidden_names(Reviewer *reviewer, const Record *record) {
    Arena *arena = reviewer->arena;
    const Decision *decision = snapshot_decision(reviewer->snapshot, record);
    StrList candidates = {0};
    EACH (const Str, option, decision->passed_over) {
        PUSH(arena, &candidates, option_name(*option));
        DomainWordList words =
            domain_words_in(arena, reviewer->snapshot->backdrop->domains, *option, true);
        EACH (const DomainWord *const, word, words)
            if (!(*word)->general)
                PUSH(arena, &candidates, (*word)->text);
    }
    StrList names = {0};
    EACH (const Str, name, candidates)
        if (name->len && product_name_find(decision->chosen, *name, NAME_ONLY) == NOT_FOUND &&
            find_whole_word(decision->chosen, *name, false) == NOT_FOUND)
            PUSH(arena, &names, *name);
    return names;
}

static void find_violations(Reviewer *reviewer, const GitChange *change, const Record *record) {
    StrList names = forbidden_names(reviewer, record);
    EACH (const AddedLine, line, change->added) {
        EACH (const Str, name, names) {
            if (product_name_find(line->text, *name, NAME_ONLY) == NOT_FOUND)
                continue;
            PUSH(reviewer->arena, &reviewer->review->violations,
                 (Violation){change->path, line->number, record, *name});
            break;
        }
    }
}

/* Binary files, links, submodules and very large files have no text to match. */
static bool read_text(Arena *arena, Str root, const GitChange *change, Str *text, Error *error) {
    Str path = path_join(arena, root, change->path);
    struct stat info;
    *text = (Str){0};
    if (change->kind == GIT_DELETED || lstat(C_PATH(path), &info) != 0 || !S_ISREG(info.st_mode) ||
        info.st_size > FILE_MAX_BYTES)
        return true;
    if (!file_read(arena, path, FILE_MAX_BYTES, text, NULL))
        return error_from_errno(error, "read", change->path);
    if (str_find_char(*text, '\0') != NOT_FOUND)
        *text = (Str){0};
    return true;
}

static void review_file(Reviewer *reviewer, Arena *scratch, const GitChange *change, Str text) {
    ReviewedFile file = {.change = change};
    CitationList citations = citations_in(reviewer->arena, reviewer->snapshot->catalog, text);
    EACH (const Citation, citation, citations)
        weigh_citation(reviewer, &file, citation);
    bind_mentions(reviewer, &file, change->path);
    bind_mentions(reviewer, &file, change->old_path);
    GitChange with_lines = *change;
    while (change->kind == GIT_UNTRACKED && file.bindings.count && text.len) {
        AddedLine line = {with_lines.added.count + 1, str_cut(&text, '\n')};
        PUSH(scratch, &with_lines.added, line);
    }
    EACH (const Binding, binding, file.bindings)
        find_violations(reviewer, &with_lines, binding->record);
    PUSH(reviewer->arena, &reviewer->review->files, file);
}

static bool is_among_the_records(const Catalog *catalog, Str path) {
    EACH (const Str, collection, catalog->collections)
        if (path_within(path, *collection) && name_is_markdown(path))
            return true;
    return false;
}

bool review_run(Arena *arena, const Snapshot *snapshot, const Workspace *workspace,
                const GitChanges *changes, Review *review, Error *error) {
    *review = (Review){0};
    Reviewer reviewer = {arena, snapshot, mentioned_paths(arena, snapshot),
                         NEW_ARRAY(arena, const Record *, snapshot->count), review};
    bool ok = true;
    EACH (const GitChange, change, changes->files) {
        if (!ok || change->in_submodule || is_among_the_records(snapshot->catalog, change->path) ||
            str_starts(path_name(change->path), STR(".adrfix-")))
            continue;
        Arena scratch = {0};
        Str text;
        ok = read_text(&scratch, workspace->root, change, &text, error);
        if (ok)
            review_file(&reviewer, &scratch, change, text);
        arena_free(&scratch);
    }
    return ok;
}
