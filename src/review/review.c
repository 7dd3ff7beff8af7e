#include "review/review.h"

#include "base/path.h"
#include "domain/product.h"
#include "mention/mention.h"
#include "os/file.h"
#include "review/mentioned_paths.h"
#include "words/lexicon.h"

typedef struct {
    Arena *arena;
    const Snapshot *snapshot;
    Map mentions;
    const Record **latest;
    Review *review;
    const StrList **forbidden; /* by record, once needed */
    Map indexes;               /* by mentioned path, once needed */
} Reviewer;

static bool is_new(Map *seen, const Record *record) {
    return map_add(seen, record->identity->path);
}

bool review_covers(const ReviewedFile *file) {
    return file->cited.count || file->mentioned.count;
}

BindingList review_bindings(Arena *arena, const ReviewedFile *file) {
    Map seen = {.arena = arena};
    BindingList bindings = {0};
    EACH (const Binding, binding, file->cited)
        if (is_new(&seen, binding->record))
            PUSH(arena, &bindings, *binding);
    EACH (const MentionedPath, mentioned, file->mentioned)
        EACH (const Record *const, record, *mentioned->records)
            if (is_new(&seen, *record))
                PUSH(arena, &bindings, (Binding){.record = *record, .mention = mentioned->path});
    return bindings;
}

static void weigh_citation(Reviewer *reviewer, ReviewedFile *file, TextFile *text,
                           const Mention *mention) {
    StaleCitation stale = {.path = file->change->path,
                           .line = text_line_at(text, mention->span.start),
                           .cited = str_copy(reviewer->arena, str_span(text->text, mention->span))};
    if (mention->candidates.count && mention->kind != MENTION_DEAD_PATH) {
        stale.record = mention_record(text, mention);
        if (!stale.record)
            return;
        Status status = snapshot_standing(reviewer->snapshot, stale.record);
        if (status == STATUS_ACCEPTED)
            PUSH(reviewer->arena, &file->cited,
                 (Binding){.record = stale.record, .line = stale.line});
        if (status != STATUS_SUPERSEDED && status != STATUS_DEPRECATED)
            return;
        stale.latest = graph_latest(&reviewer->snapshot->graph, stale.record, reviewer->latest);
        stale.latest = stale.latest == stale.record ? NULL : stale.latest;
    }
    PUSH(reviewer->arena, &reviewer->review->stale, stale);
}

static void bind_mentions(Reviewer *reviewer, ReviewedFile *file, bool is_old_name) {
    Str path = is_old_name ? file->change->old_path : file->change->path;
    for (; path.len; path = path_folder(path)) {
        const RecordList *records = map_get(&reviewer->mentions, path);
        /* A renamed file's two names share their upper folders. */
        if (records && (!is_old_name || !path_within(file->change->path, path)))
            PUSH(reviewer->arena, &file->mentioned, (MentionedPath){path, records});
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
            domain_words_in(arena, reviewer->snapshot->cache->domains, *option, true);
        EACH (const DomainWord *const, word, words)
            if (!(*word)->general)
                PUSH(arena, &candidates, (*word)->text);
    }
    StrList names = {0};
    EACH (const Str, name, candidates)
        if (name->len && product_name_find(decision->chosen, *name, NAME_ONLY) == NOT_FOUND &&
            !word_is_in(decision->chosen, *name))
            PUSH(arena, &names, *name);
    return names;
}

static StrList forbidden_by(Reviewer *reviewer, const Record *record) {
    const StrList **known = &reviewer->forbidden[record_index(record)];
    if (!*known) {
        StrList names = forbidden_names(reviewer, record);
        *known = arena_copy(reviewer->arena, &names, sizeof names);
    }
    return **known;
}

static void find_violations(Reviewer *reviewer, const GitChange *change, const Record *record) {
    StrList names = forbidden_by(reviewer, record);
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

/* The records that mention a path, by the names that they forbid. */
static const ProductIndex *index_of(Reviewer *reviewer, const MentionedPath *mentioned) {
    void **slot = map_slot(&reviewer->indexes, mentioned->path);
    if (!*slot) {
        ProductIndex *index = *slot = product_index_new(reviewer->arena);
        EACH (const Record *const, record, *mentioned->records) {
            StrList names = forbidden_by(reviewer, *record);
            EACH (const Str, name, names)
                product_index_add(index, *name, record_index(*record));
        }
    }
    return *slot;
}

static int compare_indexes(const void *a, const void *b) {
    return COMPARE(*(const size_t *)a, *(const size_t *)b);
}

/* The file, with only those of the mentioning records whose names its new lines may hold. */
static ReviewedFile with_suspects(Reviewer *reviewer, Arena *scratch, const ReviewedFile *file,
                                  const GitChange *change) {
    ReviewedFile narrowed = {change, file->cited};
    EACH (const MentionedPath, mentioned, file->mentioned) {
        const ProductIndex *index = index_of(reviewer, mentioned);
        ProductHits hits = {.seen.arena = scratch};
        EACH (const AddedLine, line, change->added)
            product_index_scan(index, line->text, &hits);
        SORT(hits.owners, compare_indexes);
        RecordList *suspects = NEW(scratch, RecordList);
        EACH (const size_t, owner, hits.owners)
            PUSH(scratch, suspects, reviewer->snapshot->records[*owner]);
        PUSH(scratch, &narrowed.mentioned, (MentionedPath){mentioned->path, suspects});
    }
    return narrowed;
}

/* Binary files, links, submodules and very large files have no text to match. */
static bool read_text(Arena *arena, Str root, const GitChange *change, Str *text, Error *error) {
    Str path = path_join(arena, root, change->path);
    FileInfo info = file_info(path);
    *text = (Str){0};
    if (change->kind == GIT_DELETED || info.kind != FILE_REGULAR || info.size > FILE_MAX_BYTES)
        return true;
    if (!file_read(arena, path, FILE_MAX_BYTES, text, NULL))
        return error_from_errno(error, "read", change->path);
    if (str_find_char(*text, '\0') != NOT_FOUND)
        *text = (Str){0};
    return true;
}

static void review_file(Reviewer *reviewer, Arena *scratch, const GitChange *change, Str text) {
    ReviewedFile file = {.change = change};
    TextFile *searched =
        text_file_make(names_for(reviewer->snapshot), scratch, change->path, text, NULL);
    MentionList mentions = mentions_in(searched);
    EACH (const Mention, mention, mentions)
        if (mention_is_citation(mention))
            weigh_citation(reviewer, &file, searched, mention);
    bind_mentions(reviewer, &file, false);
    bind_mentions(reviewer, &file, true);
    GitChange with_lines = *change;
    while (change->kind == GIT_UNTRACKED && review_covers(&file) && text.len) {
        AddedLine line = {with_lines.added.count + 1, str_cut(&text, '\n')};
        PUSH(scratch, &with_lines.added, line);
    }
    ReviewedFile narrowed = with_suspects(reviewer, scratch, &file, &with_lines);
    BindingList suspects = review_bindings(scratch, &narrowed);
    EACH (const Binding, binding, suspects)
        find_violations(reviewer, &with_lines, binding->record);
    PUSH(reviewer->arena, &reviewer->review->files, file);
}

static bool is_among_the_records(const Catalog *catalog, Str path) {
    return name_is_markdown(path) && catalog_collection_around(catalog, path);
}

bool review_run(Arena *arena, const Snapshot *snapshot, const Workspace *workspace,
                const GitChanges *changes, Review *review, Error *error) {
    *review = (Review){0};
    Reviewer reviewer = {arena,
                         snapshot,
                         mentioned_paths(arena, snapshot),
                         NEW_ARRAY(arena, const Record *, snapshot->count),
                         review,
                         NEW_ARRAY(arena, const StrList *, snapshot->count),
                         {arena}};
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
