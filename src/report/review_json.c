#include "report/json.h"
#include "report/review.h"

static json_t *json_path(const ReviewReport *report, Str path) {
    return path.len
               ? json_text(workspace_show(report->snapshot->cache->workspace, report->arena, path))
               : json_null();
}

static json_t *json_id(const Record *record) {
    return record ? json_text(record->identity->id) : json_null();
}

static json_t *json_binding(const ReviewReport *report, const Binding *binding) {
    const Decision *decision = snapshot_decision(report->snapshot, binding->record);
    json_t *consequences = json_array();
    EACH (const Str, consequence, decision->consequences)
        json_array_append_new(consequences, json_text(*consequence));
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "id", json_id(binding->record), "path",
                     json_path(report, binding->record->identity->path), "title",
                     json_text_or_null(binding->record->title.words), "line",
                     binding->line ? json_count(binding->line) : json_null(), "mention",
                     json_path(report, binding->reached.path), "outcome",
                     json_text_or_null(decision->outcome), "consequences", consequences);
}

/* All files below a mentioned path get the same entry, so `made` keeps one in memory. */
static json_t *shared_binding(const ReviewReport *report, json_t *made, const Binding *binding) {
    Arena scratch = {0};
    const char *key = str_chars(str_format(&scratch, "%zu %zu %.*s", record_index(binding->record),
                                           binding->line, FMT(binding->reached.path)));
    if (!json_object_get(made, key))
        json_object_set_new_nocheck(made, key, json_binding(report, binding));
    json_t *entry = json_incref(json_object_get(made, key));
    arena_free(&scratch);
    return entry;
}

static json_t *json_files(const ReviewReport *report, bool covered) {
    json_t *made = json_object();
    json_t *files = json_array();
    EACH (const ReviewedFile, file, report->review->files) {
        if (governed_by_any(&file->governed) != covered)
            continue;
        json_t *records = json_array();
        Arena scratch = {0};
        BindingList bindings = governed_bindings(&scratch, &file->governed);
        EACH (const Binding, binding, bindings)
            json_array_append_new(records, shared_binding(report, made, binding));
        arena_free(&scratch);
        json_array_append_new(
            files, json_pack("{s:o, s:o, s:b, s:o}", "path", json_path(report, file->change->path),
                             "from", json_path(report, file->change->old_path), "deleted",
                             file->change->kind == GIT_DELETED, "records", records));
    }
    json_decref(made);
    return files;
}

/* The format repeats a record under each file that it covers, and readers rely on that. */
static bool is_within_the_limit(const Review *review) {
    enum { MAX_BINDINGS = 250000 };
    size_t bindings = 0;
    for (size_t i = 0; i < review->files.count && bindings <= MAX_BINDINGS; i++) {
        Arena scratch = {0};
        bindings += governed_bindings(&scratch, &review->files.items[i].governed).count;
        arena_free(&scratch);
    }
    return bindings <= MAX_BINDINGS;
}

bool review_json(const ReviewReport *report, Error *error) {
    if (!is_within_the_limit(report->review))
        return error_set(error, ERROR_USAGE,
                         "as JSON, this review would pass the limit of 250,000 pairs of a file and "
                         "a record that covers it; use `--format markdown`, or a nearer `--base`");
    json_t *violations = json_array();
    EACH (const Violation, violation, report->review->violations)
        json_array_append_new(violations, json_pack("{s:o, s:o, s:o, s:o}", "path",
                                                    json_path(report, violation->path), "line",
                                                    json_count(violation->line), "record",
                                                    json_id(violation->record), "option",
                                                    json_text(violation->option)));
    json_t *warnings = json_array();
    EACH (const StaleCitation, stale, report->review->stale) {
        const LapsedCitation *cited = &stale->citation;
        json_array_append_new(
            warnings, json_pack("{s:o, s:o, s:o, s:s, s:o}", "path", json_path(report, cited->path),
                                "line", json_count(cited->line), "record",
                                cited->record ? json_id(cited->record) : json_text(cited->written),
                                "status", stale->status, "replacement", json_id(stale->latest)));
    }
    json_print(report->out, json_pack("{s:i, s:s, s:o, s:o, s:o, s:o, s:o, s:o}", "version",
                                      JSON_FORMAT_VERSION, "note", REVIEW_CAVEAT, "base",
                                      json_text(report->result->coverage.items[0].base), "findings",
                                      json_findings(report->result), "violations", violations,
                                      "warnings", warnings, "covered", json_files(report, true),
                                      "unlinked", json_files(report, false)));
    return true;
}
