#include "report/sarif.h"

#include "base/buf.h"
#include "base/lines.h"
#include "base/path.h"
#include "report/json.h"

/* Records whose changes must be made together. */
typedef struct {
    PatchList changes;
    bool tangled; /* its fixes overlap, or build on each other */
    bool given;
} Group;

typedef struct {
    Session *session;
    Arena arena;
    Group *groups;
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
        json_t *region = json_pack("{s:o, s:o, s:o, s:o}", "startLine", json_count(start.line),
                                   "startColumn", json_count(start.column), "endLine",
                                   json_count(end.line), "endColumn", json_count(end.column));
        json_array_append_new(list,
                              json_pack("{s:o, s:{s:o}}", "deletedRegion", region,
                                        "insertedContent", "text", json_text(buf_str(&inserted))));
    }
    return list;
}

static Group *group_of(Writer *writer, size_t record) {
    return &writer->groups[session_group(writer->session, record)];
}

static bool are_apart(Arena *arena, SpliceList splices) {
    size_t count = splices.count;
    bool apart = splices_sort(arena, &splices) && splices.count == count;
    for (size_t i = 1; apart && i < splices.count; i++)
        apart = splices.items[i - 1].span.start < splices.items[i].span.start;
    return apart;
}

static void find_groups(Writer *writer) {
    Session *session = writer->session;
    Arena *arena = &writer->arena;
    writer->groups = NEW_ARRAY(arena, Group, session->count);
    SpliceList *separately = NEW_ARRAY(arena, SpliceList, session->count);
    EACH (const Result, result, session->results) {
        group_of(writer, result->record)->tangled |=
            result->shown.planned && result->patches.count == 0;
        EACH (const Patch, patch, result->patches)
            EACH (const Splice, splice, patch->splices)
                PUSH(arena, &separately[patch->record], *splice);
    }
    EACH (const size_t, record, session->changed) {
        Group *group = group_of(writer, *record);
        group->tangled |= !are_apart(arena, separately[*record]);
        PUSH(arena, &group->changes, (Patch){*record, session->drafts[*record].splices});
    }
}

/* Any choice of fixes must apply, so tangled ones are given as one, on the first of their results.
 */
static json_t *fixes(Writer *writer, const Result *result) {
    Group *group = group_of(writer, result->record);
    bool stands_alone = !group->tangled;
    PatchList patches = stands_alone ? result->patches : group->changes;
    if (!result->shown.planned || patches.count == 0 || group->given)
        return NULL;
    group->given = group->tangled;
    json_t *changes = json_array();
    EACH (const Patch, patch, patches)
        json_array_append_new(
            changes,
            json_pack("{s:o, s:o}", "artifactLocation",
                      artifact(writer, writer->session->workspace.files[patch->record].real_path),
                      "replacements", replacements(writer, patch)));
    return json_pack("[{s:o, s:o}]", "description",
                     message(writer, stands_alone
                                         ? result->shown.message
                                         : "Make this fix and those that are bound up with it"),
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
    find_groups(&writer);
    json_t *results = json_array();
    EACH (const Result, result, session->results)
        if (!result->shown.fixed)
            json_array_append_new(results, describe_result(&writer, result));
    json_t *driver = json_pack("{s:s, s:s, s:o}", "name", "adrfix", "version", adrfix_version(),
                               "rules", describe_rules(&writer));
    json_print(out, json_pack("{s:s, s:s, s:[{s:{s:o}, s:s, s:s, s:o}]}", "$schema",
                              "https://json.schemastore.org/sarif-2.1.0.json", "version", "2.1.0",
                              "runs", "tool", "driver", driver, "defaultEncoding", "utf-8",
                              "columnKind", "unicodeCodePoints", "results", results));
    arena_free(&writer.arena);
}
