#include "report/findings.h"

#include "base/buf.h"
#include "base/lines.h"
#include "base/path.h"
#include "report/json.h"

/* In a message, braces mark placeholders and [text](target) is a link (sections 3.11.5 and 6). */
static json_t *message(Arena *arena, const char *plain) {
    Str text = str_of(plain);
    bool looks_like_a_link = str_contains(text, STR("]("));
    Buf escaped = {.arena = arena};
    for (size_t i = 0; i < text.len; i++) {
        if (is_one_of(text.data[i], "{}"))
            buf_add_char(&escaped, text.data[i]);
        else if (looks_like_a_link && is_one_of(text.data[i], "[]\\"))
            buf_add_char(&escaped, '\\');
        buf_add_char(&escaped, text.data[i]);
    }
    return json_pack("{s:o}", "text", json_text(buf_str(&escaped)));
}

static json_t *artifact(Arena *arena, Str path) {
    return json_pack("{s:o}", "uri", json_text(path_encode(arena, path)));
}

static json_t *region(size_t line, size_t column, size_t end_line, size_t end_column) {
    return json_pack("{s:o, s:o, s:o, s:o}", "startLine", json_count(line), "startColumn",
                     json_count(column), "endLine", json_count(end_line), "endColumn",
                     json_count(end_column));
}

static json_t *replacements(Arena *arena, const Patch *patch) {
    Str text = patch->text;
    json_t *list = json_array();
    Position end = {0};
    for (size_t i = 0; i < patch->splices.count;) {
        /* Touching splices become one, so that their order cannot matter. */
        Span span = {patch->splices.items[i].span.start, patch->splices.items[i].span.start};
        Buf inserted = {.arena = arena};
        for (; i < patch->splices.count && patch->splices.items[i].span.start == span.end; i++) {
            buf_add(&inserted, patch->splices.items[i].text);
            span.end = patch->splices.items[i].span.end;
        }
        Position start = position_at(text, span.start, end);
        end = position_at(text, span.end, start);
        json_array_append_new(list,
                              json_pack("{s:o, s:{s:o}}", "deletedRegion",
                                        region(start.line, start.column, end.line, end.column),
                                        "insertedContent", "text", json_text(buf_str(&inserted))));
    }
    return list;
}

static json_t *fixes(Arena *arena, const Finding *found) {
    if (!found->fix)
        return NULL;
    json_t *changes = json_array();
    EACH (const Patch, patch, found->fix->patches)
        json_array_append_new(changes, json_pack("{s:o, s:o}", "artifactLocation",
                                                 artifact(arena, patch->path), "replacements",
                                                 replacements(arena, patch)));
    bool unsafe = found->shown.fix == ADRFIX_FIX_UNSAFE && !found->shown.planned;
    Str description =
        str_format(arena, "%s%s", unsafe ? "Unsafe: " : "",
                   found->fix->is_joint ? "Make this fix and those that are bound up with it"
                                        : found->shown.message);
    return json_pack("[{s:o, s:o, s:o*}]", "description", message(arena, str_chars(description)),
                     "artifactChanges", changes, "properties",
                     unsafe ? json_pack("{s:b}", "unsafe", true) : NULL);
}

static json_t *describe_finding(Arena *arena, const Finding *found) {
    const adrfix_finding *finding = &found->shown;
    json_t *place = json_pack(
        "{s:o, s:o}", "artifactLocation", artifact(arena, str_of(finding->path)), "region",
        region(finding->line, finding->column, finding->end_line, finding->end_column));
    /* GitHub's code scanning reads only the second. */
    json_t *fingerprints = json_pack("{s:s, s:s}", "adrfix/v1", finding->fingerprint,
                                     "primaryLocationLineHash", finding->fingerprint);
    return json_pack("{s:s, s:o, s:s, s:o, s:[{s:o}], s:o, s:o*}", "ruleId", finding->rule,
                     "ruleIndex", json_count(rule_index(found->diagnostic->rule)), "level",
                     finding->severity == ADRFIX_ERROR ? "error" : "warning", "message",
                     message(arena, finding->message), "locations", "physicalLocation", place,
                     "partialFingerprints", fingerprints, "fixes", fixes(arena, found));
}

static json_t *describe_rules(Arena *arena) {
    json_t *rules = json_array();
    EACH_IN (const Rule *const, rule, RULES)
        json_array_append_new(
            rules, json_pack("{s:s, s:o, s:o, s:o, s:{s:s}}", "id", (*rule)->name,
                             "shortDescription", message(arena, (*rule)->finds), "fullDescription",
                             message(arena, (*rule)->why), "help", message(arena, (*rule)->fix),
                             "defaultConfiguration", "level",
                             (*rule)->level == LEVEL_ERROR ? "error" : "warning"));
    return rules;
}

void sarif_report(Output out, const Result *result) {
    Arena arena = {0};
    json_t *results = json_array();
    EACH (const Finding, found, result->findings)
        if (!found->shown.fixed)
            json_array_append_new(results, describe_finding(&arena, found));
    json_t *driver = json_pack("{s:s, s:s, s:o}", "name", "adrfix", "version", adrfix_version(),
                               "rules", describe_rules(&arena));
    json_print(out, json_pack("{s:s, s:s, s:[{s:{s:o}, s:s, s:s, s:o}]}", "$schema",
                              "https://json.schemastore.org/sarif-2.1.0.json", "version", "2.1.0",
                              "runs", "tool", "driver", driver, "defaultEncoding", "utf-8",
                              "columnKind", "unicodeCodePoints", "results", results));
    arena_free(&arena);
}
