#include "report/sarif.h"

#include "base/buf.h"
#include "base/lines.h"
#include "base/path.h"
#include "report/json.h"

/* Every result of a group repeats the group's changes, so a large one is left to --write. */
enum { LARGEST_GROUP = 32 };

typedef struct {
    Session *session;
    Arena arena;
    PatchList *groups; /* the whole changes of each group of records */
} Writer;

/* In a message, braces mark placeholders and [text](target) is a link (sections 3.11.5 and 6). */
static json_t *message(Writer *writer, const char *plain) {
    Str text = str_of(plain);
    bool looks_like_a_link = str_contains(text, STR("]("));
    Buf escaped = {.arena = &writer->arena};
    for (size_t i = 0; i < text.len; i++) {
        if (is_one_of(text.data[i], "{}"))
            buf_add_char(&escaped, text.data[i]);
        else if (looks_like_a_link && is_one_of(text.data[i], "[]\\"))
            buf_add_char(&escaped, '\\');
        buf_add_char(&escaped, text.data[i]);
    }
    return json_pack("{s:o}", "text", json_text(buf_str(&escaped)));
}

static json_t *artifact(Writer *writer, Str path) {
    Str shown = workspace_show(&writer->session->workspace, &writer->arena, path);
    return json_pack("{s:o}", "uri", json_text(path_encode(&writer->arena, shown)));
}

static json_t *replacements(Writer *writer, const Patch *patch) {
    Str text = writer->session->sources[patch->record].text;
    json_t *list = json_array();
    Position end = {0};
    for (size_t i = 0; i < patch->splices.count;) {
        /* Touching splices become one, so that their order cannot matter. */
        Span span = {patch->splices.items[i].span.start, patch->splices.items[i].span.start};
        Buf inserted = {.arena = &writer->arena};
        for (; i < patch->splices.count && patch->splices.items[i].span.start == span.end; i++) {
            buf_add(&inserted, patch->splices.items[i].text);
            span.end = patch->splices.items[i].span.end;
        }
        Position start = position_at(text, span.start, end);
        end = position_at(text, span.end, start);
        json_t *region =
            json_pack("{s:o, s:o, s:o, s:o, s:o, s:o}", "startLine", json_count(start.line),
                      "startColumn", json_count(start.column), "endLine", json_count(end.line),
                      "endColumn", json_count(end.column), "byteOffset", json_count(span.start),
                      "byteLength", json_count(span.end - span.start));
        json_array_append_new(list,
                              json_pack("{s:o, s:{s:o}}", "deletedRegion", region,
                                        "insertedContent", "text", json_text(buf_str(&inserted))));
    }
    return list;
}

/* A fix that builds on others is given with them: all that happens to its group of records. */
static json_t *fixes(Writer *writer, const Result *result) {
    bool stands_alone = result->patches.count > 0;
    PatchList patches = stands_alone
                            ? result->patches
                            : writer->groups[session_group(writer->session, result->record)];
    if (!result->shown.planned || patches.count == 0 ||
        (!stands_alone && patches.count > LARGEST_GROUP))
        return NULL;
    json_t *changes = json_array();
    EACH (const Patch, patch, patches)
        json_array_append_new(
            changes,
            json_pack("{s:o, s:o}", "artifactLocation",
                      artifact(writer, writer->session->workspace.files[patch->record].real_path),
                      "replacements", replacements(writer, patch)));
    return json_pack("[{s:o, s:o}]", "description",
                     message(writer, stands_alone ? result->shown.message
                                                  : "Make this fix and those that it builds on"),
                     "artifactChanges", changes);
}

static json_t *describe_result(Writer *writer, const Result *result) {
    const adrfix_finding *finding = &result->shown;
    json_t *place = json_pack(
        "{s:o, s:{s:o, s:o}}", "artifactLocation",
        artifact(writer, writer->session->records[result->record]->identity->path), "region",
        "startLine", json_count(finding->line), "startColumn", json_count(finding->column));
    return json_pack("{s:s, s:o, s:s, s:o, s:[{s:o}], s:o*}", "ruleId", finding->rule, "ruleIndex",
                     json_count(rule_index(result->rule)), "level",
                     finding->severity == ADRFIX_ERROR ? "error" : "warning", "message",
                     message(writer, finding->message), "locations", "physicalLocation", place,
                     "fixes", fixes(writer, result));
}

static json_t *describe_rules(Writer *writer) {
    json_t *rules = json_array();
    EACH_IN (const Rule *const, rule, RULES)
        json_array_append_new(
            rules, json_pack("{s:s, s:o, s:o, s:o, s:{s:s}}", "id", (*rule)->name,
                             "shortDescription", message(writer, (*rule)->finds), "fullDescription",
                             message(writer, (*rule)->why), "help", message(writer, (*rule)->fix),
                             "defaultConfiguration", "level",
                             (*rule)->level == LEVEL_ERROR ? "error" : "warning"));
    return rules;
}

void sarif_report(Output out, Session *session) {
    Writer writer = {.session = session};
    writer.groups = NEW_ARRAY(&writer.arena, PatchList, session->count);
    EACH (const size_t, record, session->changed) {
        PatchList *group = &writer.groups[session_group(session, *record)];
        PUSH(&writer.arena, group, (Patch){*record, session->drafts[*record].splices});
    }
    json_t *results = json_array();
    EACH (const Result, result, session->results)
        if (!result->shown.fixed)
            json_array_append_new(results, describe_result(&writer, result));
    json_t *driver = json_pack("{s:s, s:s, s:o}", "name", "adrfix", "version", adrfix_version(),
                               "rules", describe_rules(&writer));
    json_print(out, json_pack("{s:s, s:s, s:[{s:{s:o}, s:s, s:o}]}", "$schema",
                              "https://json.schemastore.org/sarif-2.1.0.json", "version", "2.1.0",
                              "runs", "tool", "driver", driver, "columnKind", "unicodeCodePoints",
                              "results", results));
    arena_free(&writer.arena);
}
