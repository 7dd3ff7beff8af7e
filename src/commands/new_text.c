/* Chooses what a new record is copied from, and writes its keys. */
#include "commands/new_text.h"

#include "base/lines.h"
#include "base/poll.h"
#include "base/utf8.h"
#include "edit/demands.h"
#include "snapshot/snapshot.h"
#include "style/style.h"
#include "tools/tool.h"
#include "words/decoration.h"

/* MADR 4's, less the optional ones that most teams drop. */
#define MADR_SECTIONS                                                                              \
    "## Context and Problem Statement\n\n## Considered Options\n\n## Decision Outcome\n\n"         \
    "### Consequences\n"

static Str label_part(Arena *arena, const Field *field) {
    return CONCAT(arena, field->place == IN_BODY ? STR("field ") : STR("key "),
                  text_recase(arena, field->label, RECASE_LOWER));
}

/* A part that no line can be taken for. */
#define ANY_FIELD STR("\nfield")

/* Labels and headings count by their words, and again as they are written. */
static void list_parts_of(Arena *arena, Example *example) {
    const Markdown *body = example->body;
    StrList *head = &example->head_parts;
    EACH (const Field, field, example->fields) {
        PUSH(arena, head, ANY_FIELD);
        PUSH(arena, head, label_part(arena, field));
        if (field->place == IN_BODY && field->statement)
            PUSH(arena, head, str_through(markdown_source(body, field->line), field->label));
    }
    for (size_t line = 0; line < body->lines.count; line++) {
        StrList *parts = line < example->head_end ? head : &example->parts;
        if (line < example->head_end || markdown_is_heading(body, line))
            PUSH(arena, parts, markdown_source(body, line));
        if (line != example->title && markdown_is_heading(body, line))
            PUSH(arena, parts, heading_part(arena, body, line));
    }
    str_list_sort_unique(head);
    EACH (const Str, part, *head)
        PUSH(arena, &example->parts, *part);
    str_list_sort_unique(&example->parts);
}

Share copier_share_of(const Copier *copier, Str part) {
    return (Share){poll_share(&copier->parts, part).yes, copier->record->models.count};
}

bool copier_expects(const Copier *copier, Str part) {
    const NewRecord *record = copier->record;
    const Example *models = record->models.items;
    return is_majority(copier_share_of(copier, part)) ||
           (record->models.count && str_list_has(models[0].parts, part) &&
            (str_list_has(record->template.parts, part) ||
             (record->models.count > 1 && str_list_has(models[1].parts, part))));
}

bool copier_drops(const Copier *copier, Str text) {
    Share without = {0};
    EACH (const Example, model, copier->record->models)
        share_cast(&without, !str_contains(model->body->text, text));
    return is_majority(without);
}

static void list_parts(NewRecord *record, Poll *parts) {
    EACH (Example, model, record->models) {
        list_parts_of(record->arena, model);
        EACH (const Str, part, model->parts)
            poll_cast(parts, *part, NULL);
    }
    if (record->template.record)
        list_parts_of(record->arena, &record->template);
}

/* The latest of those that have the most of what is expected, in all or in their heads. */
static const Example *choose_model(const Copier *copier, bool for_head) {
    const Example *best = NULL;
    size_t most = 0;
    EACH (const Example, model, copier->record->models) {
        size_t expected = 0;
        EACH (const Str, part, for_head ? model->head_parts : model->parts)
            expected += copier_expects(copier, *part);
        if (!best || expected > most) {
            best = model;
            most = expected;
        }
    }
    return best;
}

static bool has_fields_further_down(const Example *model) {
    EACH (const Field, field, model->fields)
        if (field->place == IN_BODY && field->line >= model->head_end &&
            (field->key == KEY_STATUS || field->key == KEY_DATE))
            return true;
    return false;
}

/* The record with the usual sections need not have the usual fields. */
static const Example *choose_head(const Copier *copier, const Example *model) {
    const Example *head = choose_model(copier, true);
    return has_fields_further_down(model) || has_fields_further_down(head) ? model : head;
}

void copier_add_line(Copier *copier, Str text) {
    buf_add(&copier->out, text);
    buf_add(&copier->out, copier->line_break);
}

void copier_add_paragraph(Copier *copier, Str text) {
    if (copier->out.len)
        copier_add_line(copier, (Str){0});
    copier_add_line(copier, text);
}

static bool states_relation(const Field *field) {
    return key_is_relation(key_meaning(field->key)) && field->value.len &&
           !says_nothing(str_trim_set(field->value, "[]\"'"));
}

bool copier_wants(const Copier *copier, const Example *example, const Field *field) {
    if (example->record->is_template)
        return true;
    Str part = label_part(copier->out.arena, field);
    if (states_relation(field) || field->key == KEY_COMPLETED || field->key == KEY_STATUS_NOTE)
        return is_usual(copier->record, copier_share_of(copier, part)) &&
               (field->place == IN_FRONTMATTER ||
                (field->line < example->head_end && !key_is_supersession(field->key)));
    /* A template's other fields are often optional, and one record does not take them up for all.
     */
    bool is_taken_up = field->key == KEY_STATUS || field->key == KEY_DATE ||
                       copier->record->models.count < FEWEST_FOR_A_HABIT ||
                       str_list_has(copier->record->models.items[1].parts, part);
    return is_majority(copier_share_of(copier, part)) ||
           (is_taken_up && copier_expects(copier, part)) ||
           (field->key == KEY_STATUS && field->place == IN_BODY &&
            record_stated_status(example->record) &&
            record_stated_status(example->record)->statement == field->statement);
}

Str new_offered_value(const NewRecord *record, const Field *like) {
    const Field *field = example_field(&record->template, like);
    if (!field || states_relation(field))
        return STR("");
    Str written = field->place == IN_BODY
                      ? str_from(field->value, 0)
                      : str_span(record->template.body->text, field->statement->entry->value);
    bool is_default = str_equal(field->value, like->value) && !is_its_address(field);
    return is_default || is_placeholder(str_trim_set(written, "\"'")) ? written : STR("");
}

static Str key_line(const NewRecord *record, const Example *example, const Field *field) {
    const Statement *key = field->statement;
    Str whole = str_trim(str_span(example->body->text, statement_extent(key)));
    Str value = new_own_value(record, field);
    if (!str_is_set(value)) {
        Str shared = new_shared_value(record, field);
        if (shared.len)
            return shared;
        value = new_offered_value(record, field);
        if (example->record->is_template ? value.len > 0
                                         : statement_is_blank(key) && !str_has_any(whole, "\n"))
            return whole;
        bool is_list = key->shape == SHAPE_LIST ||
                       str_starts(str_trim(str_from(whole, str_until(whole, "\n"))), STR("- "));
        if (value.len == 0 || str_has_any(value, "\n") || str_starts(value, STR("- ")))
            value = is_list ? STR("[]") : STR("");
        if (value.len == 0 && key->shape == SHAPE_MAPPING && str_has_any(whole, "\n") &&
            !example->record->is_template)
            return new_nested_keys(record, example, whole);
    }
    return CONCAT(record->arena, field->label, value.len ? STR(": ") : STR(":"), value);
}

/* The first record of all is dated, and so is any where the settings demand it. */
static void add_date_key(Copier *copier, const Example *example) {
    const NewRecord *record = copier->record;
    Str wanted = record->snapshot->settings->date_key;
    bool is_due = wanted.len || record->needs_date || record->models.count == 0;
    EACH (const Field, field, example->fields)
        is_due &= wanted.len ? !phrase_equal(field->label, wanted) : field->key != KEY_DATE;
    if (is_due)
        copier_add_line(copier,
                        CONCAT(record->arena,
                               scalar_write(record->arena, wanted.len ? wanted : STR("date"),
                                            STYLE_PLAIN, false),
                               STR(": "), date_day(record->arena, record->own.day)));
}

/* What stands between a template's keys, less the comments that the records drop. */
static void add_between(Copier *copier, Str text) {
    while (text.len) {
        Str line = str_slice(text, 0, line_next(text, 0));
        bool is_whole_line = str_last(buf_str(&copier->out)) == '\n';
        if (!is_whole_line || str_at(line, 0) != '#' || !copier_drops(copier, str_trim(line)))
            buf_add(&copier->out, line);
        text = str_from(text, line.len);
    }
}

static void add_keys(Copier *copier, const Example *example) {
    const Frontmatter *frontmatter = &example->record->document.frontmatter;
    Str text = example->body->text;
    bool is_whole = example->record->is_template;
    size_t at = frontmatter->yaml.start;
    if (frontmatter->is_below_comment &&
        (is_whole || is_majority(share_with(copier->record->snapshot, example->record,
                                            PRACTICE_BELOW_COMMENT))))
        buf_add(&copier->out, str_slice(text, utf8_bom_length(text), at));
    else
        copier_add_line(copier, STR("---"));
    size_t empty = copier->out.len;
    EACH (const Field, field, example->fields) {
        if (field->place == IN_BODY || !copier_wants(copier, example, field))
            continue;
        Span extent = span_of(text, str_trim(str_span(text, statement_extent(field->statement))));
        add_between(copier, is_whole ? str_slice(text, at, extent.start) : (Str){0});
        Str line = key_line(copier->record, example, field);
        buf_add(&copier->out, line);
        buf_add(&copier->out, is_whole ? (Str){0} : copier->line_break);
        at = extent.end;
    }
    add_between(copier, is_whole ? str_slice(text, at, frontmatter->yaml.end) : (Str){0});
    if (copier->out.len == empty) {
        copier->out = (Buf){copier->out.arena};
        return;
    }
    add_date_key(copier, example);
    copier_add_line(copier, STR("---"));
}

static void add_required_sections(Copier *copier) {
    Arena *arena = copier->out.arena;
    Document document = document_open(arena, NULL, str_copy(arena, buf_str(&copier->out)));
    StrList missing = demands_missing_sections(arena, &document, copier->record->sections);
    EACH (const Str, section, missing)
        copier_add_paragraph(copier, CONCAT(arena, STR("## "),
                                            markdown_escape(arena, str_trim_end(*section, "* "))));
}

/* Under a tool that cannot read frontmatter, the form is that tool's. */
static Str first_form(const NewRecord *record) {
    if (record->for_log4brains)
        return STR("# Title\n\n- Status: proposed\n- Date: YYYY-MM-DD\n\n" MADR_SECTIONS);
    if (tool_reading(record->snapshot->cache->workspace, record->own.identity->place,
                     TOOL_MISREADS_ANY_FRONTMATTER | TOOL_MISREADS_NEW_FRONTMATTER))
        return STR("# NUMBER. TITLE\n\nDate: YYYY-MM-DD\n\n## Status\n\nProposed\n\n## Context\n\n"
                   "## Decision\n\n## Consequences\n");
    return STR("---\nstatus:\n---\n\n# Title\n\n" MADR_SECTIONS);
}

/* Else a template does. Where it has no fields either, both may have some that are not read. */
static bool models_give_head(const Copier *copier) {
    const NewRecord *record = copier->record;
    Share bare = {0};
    EACH (const Example, model, record->models)
        share_cast(&bare, model->title == 0 && model->head_end == 1 && model->fields.count == 0);
    if (record->models.count > 1 && (copier_expects(copier, ANY_FIELD) || is_majority(bare)))
        return true;
    return is_usual(record, share_against(copier_share_of(copier, ANY_FIELD))) &&
           record->template.fields.count;
}

static bool has_title(const Example *example) {
    return example->title != NOT_FOUND ||
           record_statement(example->record, KEY_TITLE, IN_FRONTMATTER);
}

/* Some leave the title to the file's name, and to a site's menu. */
static bool models_are_untitled(const NewRecord *record) {
    Share untitled = {0};
    EACH (const Example, model, record->models)
        share_cast(&untitled, !has_title(model) && model->record->identity->title.len);
    return is_habit(untitled);
}

Str new_text(NewRecord *record) {
    Arena *arena = record->arena;
    Example *template = &record->template;
    Copier copier = {record, .parts = {arena}, .out = {arena}};
    list_parts(record, &copier.parts);
    const Example *model = choose_model(&copier, false);
    if (!model && !template->record)
        *template =
            example_read(arena, template_of_text(record->snapshot, (Str){0}, first_form(record)));
    if (model && template->record && !template_is_in_use(&copier, model))
        *template = (Example){0};
    const Example *rest = model && !template->record ? model : template;
    const Example *head = models_give_head(&copier) ? choose_head(&copier, model) : rest;
    copier.line_break = lines_break_of(head->body->text);
    if (head->record->document.frontmatter.exists)
        add_keys(&copier, head);
    if (!has_title(head) && !models_are_untitled(record))
        copier_add_paragraph(&copier, CONCAT(arena, STR("# "), new_title(record, (Str){0})));
    copier_add_body(&copier, head,
                    (Span){0, head == rest ? head->body->lines.count : head->head_end},
                    head == rest);
    if (head != rest)
        copier_add_body(&copier, rest, (Span){rest->head_end, rest->body->lines.count}, true);
    add_required_sections(&copier);
    return buf_str(&copier.out);
}
