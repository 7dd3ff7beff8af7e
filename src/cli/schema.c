#include "cli/schema.h"

#include "base/json_file.h"
#include "markdown/link.h"
#include "rules/rule.h"

/* The marks of code stay, unlike in markdown_plain_text. */
static Str without_links(Arena *arena, Str text) {
    for (size_t at = 0; at < text.len; at++) {
        Link link;
        if (text.data[at] == '[' && link_read(str_from(text, at), (LinkList){0}, &link) &&
            link.kind == LINK_INLINE)
            text = str_replace_slice(arena, text, link.source, link.text);
    }
    return text;
}

static const char *description_of(Arena *arena, Str manual, const char *name) {
    Str opening = str_format(arena, "| `%s` | ", name);
    Str cell = {0};
    while (manual.len) {
        Str line = str_cut(&manual, '\n');
        if (str_starts(line, opening))
            cell = str_trim_end(str_from(line, opening.len), " |");
    }
    return str_c(arena, without_links(arena, cell));
}

static json_t *value_schema(const SettingForm *form) {
    if (form->is_flag)
        return json_pack("{s:s}", "type", "boolean");
    if (form->is_list) /* One value stands for a list of one. */
        return json_pack("{s:[sss], s:{s:[ss]}}", "type", "array", "string", "null", "items",
                         "type", "string", "number");
    if (!form->choices)
        return json_pack("{s:s}", "type", "string");
    json_t *words = json_array();
    EACH (const char *const, word, *form->choices)
        if (*word)
            json_array_append_new(words, json_string(*word));
    return json_pack("{s:o}", "enum", words);
}

static json_t *rule_schemas(const SettingForm *form) {
    json_t *rules = json_object();
    EACH_IN (const Rule *const, rule, RULES) {
        json_t *level = value_schema(form);
        json_object_set_new(level, "description", json_string((*rule)->finds));
        json_object_set_new(rules, (*rule)->name, level);
    }
    EACH (const MadrLintName, name, MADR_LINT_NAMES)
        json_object_set_new(rules, name->theirs, value_schema(form));
    return rules;
}

static json_t *setting_schema(const SettingForm *form) {
    if (form->choices == &LEVELS)
        return json_pack("{s:[ss], s:o, s:b}", "type", "object", "null", "properties",
                         rule_schemas(form), "additionalProperties", false);
    if (form->is_mapping)
        return json_pack("{s:[ss], s:o}", "type", "object", "null", "additionalProperties",
                         value_schema(form));
    return value_schema(form);
}

void schema_print(Arena *arena, Str manual) {
    json_t *settings = json_object();
    SettingForms forms = config_forms(arena);
    EACH (const SettingForm, form, forms) {
        json_t *schema = setting_schema(form);
        json_object_set_new(schema, "description",
                            json_string(description_of(arena, manual, form->name)));
        json_object_set_new(settings, form->name, schema);
    }
    json_t *whole =
        json_pack("{s:s, s:s, s:[ss], s:o, s:b}", "$schema",
                  "http://json-schema.org/draft-07/schema#", "title", ".adrfix.yml", "type",
                  "object", "null", "properties", settings, "additionalProperties", false);
    json_dumpf(whole, stdout, JSON_INDENT(2));
    putchar('\n');
    json_decref(whole);
}
