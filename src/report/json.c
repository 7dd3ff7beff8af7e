#include "report/json.h"

#include "base/utf8.h"

json_t *json_text(Str text) {
    Arena scratch = {0};
    text = utf8_repair(&scratch, text);
    json_t *value = allocated(json_stringn_nocheck(str_chars(text), text.len));
    arena_free(&scratch);
    return value;
}

json_t *json_text_or_null(Str text) {
    return text.len ? json_text(text) : json_null();
}

json_t *json_count(size_t count) {
    return json_integer((json_int_t)count);
}

void json_print(Output out, json_t *value) {
    json_dumpf(allocated(value), out.stream,
               JSON_INDENT(2) | (out.for_people ? JSON_ENSURE_ASCII : 0));
    fputc('\n', out.stream);
    json_decref(value);
}

static json_t *json_data(const Finding *found) {
    const ReferenceData *data = found->diagnostic->data;
    if (!data)
        return json_object();
    json_t *object = json_pack("{s:o, s:o}", "ref", json_text(data->ref), "direction",
                               json_text(data->direction));
    if (data->source) {
        Arena scratch = {0};
        json_object_set_new(
            object, "source",
            json_text(workspace_show(found->workspace, &scratch, data->source->path)));
        json_object_set_new(object, "expected", json_text(data->expected));
        arena_free(&scratch);
    }
    return object;
}

json_t *json_findings(const Result *result) {
    static const char *const FIXES[] = {
        [ADRFIX_FIX_NONE] = "none", [ADRFIX_FIX_SAFE] = "safe", [ADRFIX_FIX_UNSAFE] = "unsafe"};
    json_t *findings = json_array();
    EACH (const Finding, found, result->findings) {
        const adrfix_finding *finding = &found->shown;
        json_array_append_new(
            findings,
            json_pack("{s:s, s:s, s:o, s:o, s:o, s:o, s:s, s:b, s:o, s:o, s:o, s:s}", "rule",
                      finding->rule, "severity",
                      finding->severity == ADRFIX_ERROR ? "error" : "warning", "path",
                      json_text(str_of(finding->path)), "line", json_count(finding->line), "column",
                      json_count(finding->column), "message", json_text(str_of(finding->message)),
                      "fix", FIXES[finding->fix], "fixed", finding->fixed, "data", json_data(found),
                      "end-line", json_count(finding->end_line), "end-column",
                      json_count(finding->end_column), "fingerprint", finding->fingerprint));
    }
    return findings;
}

static json_t *json_collections(const Result *result) {
    json_t *collections = json_array();
    Arena scratch = {0};
    EACH (const Coverage, coverage, result->coverage)
        EACH (const Str, folder, coverage->workspace->catalog.collections)
            json_array_append_new(
                collections, json_text(workspace_show(coverage->workspace, &scratch, *folder)));
    arena_free(&scratch);
    return collections;
}

static json_t *json_summary(const Result *result) {
    Counts found = findings_count(result->findings);
    size_t records = 0;
    const Coverage *first = result->coverage.items;
    EACH (const Coverage, coverage, result->coverage) {
        first = records == 0 && coverage->selected ? coverage : first;
        records += coverage->selected;
    }
    const struct {
        const char *name;
        size_t count;
    } counts[] = {
        {"records", records},
        {"errors", found.errors},
        {"warnings", found.warnings},
        {"fixable", result->written ? 0 : found.planned},
        {"fixed", result->written ? found.planned : 0},
        {"unsafe", found.unsafe},
        {"files", result->changed_files},
        {"migrated", result->migrated},
        {"kept", result->kept.records},
        {"baselined", result->set_aside},
    };
    json_t *object =
        json_pack("{s:s, s:b, s:o}", "profile", PROFILES.items[first->settings->convention.profile],
                  "detected", first->settings->detected, "collections", json_collections(result));
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        json_object_set_new(object, counts[i].name, json_count(counts[i].count));
    return object;
}

void json_report(Output out, const Result *result) {
    json_t *changes = json_array();
    for (size_t i = 0; i < result->changed_files; i++)
        json_array_append_new(changes, json_pack("{s:o, s:o}", "path",
                                                 json_text(str_of(result->changes[i].path)), "diff",
                                                 json_text(str_of(result->changes[i].diff))));
    json_print(out, json_pack("{s:i, s:o, s:o, s:o}", "version", JSON_FORMAT_VERSION, "findings",
                              json_findings(result), "changes", changes, "summary",
                              json_summary(result)));
}
