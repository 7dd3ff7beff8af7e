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

static json_t *json_data(const Session *session, const ReferenceData *data) {
    if (!data)
        return json_object();
    json_t *object = json_pack("{s:o, s:o}", "ref", json_text(data->ref), "direction",
                               json_text(data->direction));
    if (data->source) {
        Arena scratch = {0};
        json_object_set_new(
            object, "source",
            json_text(workspace_show(&session->workspace, &scratch, data->source->path)));
        json_object_set_new(object, "expected", json_text(data->expected));
        arena_free(&scratch);
    }
    return object;
}

json_t *json_findings(const Session *session) {
    static const char *const FIXES[] = {
        [ADRFIX_FIX_NONE] = "none", [ADRFIX_FIX_SAFE] = "safe", [ADRFIX_FIX_UNSAFE] = "unsafe"};
    json_t *findings = json_array();
    EACH (const Result, result, session->results) {
        const adrfix_finding *finding = &result->shown;
        json_array_append_new(
            findings,
            json_pack("{s:s, s:s, s:o, s:o, s:o, s:o, s:s, s:b, s:o}", "rule", finding->rule,
                      "severity", finding->severity == ADRFIX_ERROR ? "error" : "warning", "path",
                      json_text(str_of(finding->path)), "line", json_count(finding->line), "column",
                      json_count(finding->column), "message", json_text(str_of(finding->message)),
                      "fix", FIXES[finding->fix], "fixed", finding->fixed, "data",
                      json_data(session, result->data)));
    }
    return findings;
}

static json_t *json_summary(const Session *session) {
    Summary summary = session->summary;
    bool written = session->state == SESSION_WRITTEN;
    size_t unwritten_errors = written ? 0 : summary.planned_errors;
    size_t unwritten = written ? 0 : summary.planned;
    const struct {
        const char *name;
        size_t count;
    } counts[] = {
        {"records", summary.records},
        {"errors", summary.errors + unwritten_errors},
        {"warnings", summary.warnings + unwritten - unwritten_errors},
        {"fixable", unwritten},
        {"fixed", summary.planned - unwritten},
        {"unsafe", summary.unsafe},
        {"files", session->changed.count},
        {"migrated", summary.migrated},
        {"kept", summary.kept.records},
    };
    json_t *collections = json_array();
    Arena scratch = {0};
    EACH (const Str, folder, session->workspace.catalog.collections)
        json_array_append_new(collections,
                              json_text(workspace_show(&session->workspace, &scratch, *folder)));
    arena_free(&scratch);
    json_t *object =
        json_pack("{s:o, s:b, s:o}", "profile",
                  json_text(choice_name(PROFILE_NAMES, session->settings.convention.profile)),
                  "detected", session->settings.detected, "collections", collections);
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        json_object_set_new(object, counts[i].name, json_count(counts[i].count));
    return object;
}

void json_report(Output out, Session *session) {
    json_t *changes = json_array();
    const adrfix_change *change = NULL;
    for (size_t i = 0; (change = adrfix_change_at(session, i)); i++)
        json_array_append_new(changes,
                              json_pack("{s:o, s:o}", "path", json_text(str_of(change->path)),
                                        "diff", json_text(str_of(change->diff))));
    json_print(out, json_pack("{s:i, s:o, s:o, s:o}", "version", JSON_FORMAT_VERSION, "findings",
                              json_findings(session), "changes", changes, "summary",
                              json_summary(session)));
}
