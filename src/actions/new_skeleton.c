#include "actions/new_record.h"

#include "base/buf.h"
#include "base/lines.h"
#include "base/splicer.h"
#include "forms/blank.h"
#include "forms/body.h"
#include "forms/form.h"
#include "markdown/label.h"
#include "markdown/table.h"

enum { WORDS_IN_A_LABEL = 3, MODELS_COMPARED = 4 };

typedef struct {
    const NewRecord *record;
    const Record *model;
    Markdown body;
    Markdown *bodies; /* of all the models */
    Str line_break;
    Map counts; /* of each line and label, how many models have it */
    Buf out;
    size_t last; /* the line that was added last, or NOT_FOUND */
} Skeleton;

static Markdown read_body(const NewRecord *record, const Record *model) {
    Str text = snapshot_text(record->snapshot, record->arena, model);
    return markdown_read(record->arena, text, (Span){model->document.frontmatter.end, text.len});
}

static size_t count_of(const Skeleton *skeleton, Str text) {
    const size_t *count = map_get(&skeleton->counts, str_trim(text));
    return count ? *count : 0;
}

static bool is_filled_later(Key key) {
    return key == KEY_STATUS || key == KEY_DATE || key == KEY_CREATED;
}

/* They place a record in a site or a scheme. Any other key may name people, or a ticket. */
static bool is_structural(Str key) {
    static Pattern of_a_site = {
        .source = "^(?:show|hide)(?:[-_A-Z]|$)|(?i:layout|navigation|(?<![a-z])nav(?![a-z])|menu|"
                  "sidebar|breadcrumb|pagination|^section_?key)"};
    return str_among(key,
                     "parent|grand_parent|has_children|has_toc|toc|template|type|kind|"
                     "doc_type|doctype|schema|$schema|project|lang|language|license|comments") ||
           pattern_find(&of_a_site, key, NULL);
}

/* Such as `layout: adr`. Who decided, and about what, is never taken for granted. */
static bool is_constant(const NewRecord *record, const Statement *key) {
    Str value = str_span(record->models.items[0]->document.text, statement_extent(key));
    for (size_t i = 1; i < record->models.count && i < MODELS_COMPARED; i++) {
        const Document *other = &record->models.items[i]->document;
        const Statement *theirs = document_key(other, key->label);
        if (theirs && !str_equal(str_span(other->text, statement_extent(theirs)), value))
            return false;
    }
    return key->key == KEY_OTHER && record->models.count > 1 &&
           document_key(&record->models.items[1]->document, key->label) &&
           is_structural(key->label);
}

static void add_keys(Skeleton *skeleton) {
    const Document *document = &skeleton->record->models.items[0]->document;
    Buf *out = &skeleton->out;
    Statements keys = document_keys(document);
    if (keys.count == 0)
        return;
    buf_add(out, CONCAT(out->arena, STR("---"), skeleton->line_break));
    EACH (const Statement, key, keys) {
        bool is_own = key_is_relation(key_meaning(key->key)) || key->key == KEY_LINKS ||
                      key->key == KEY_COMPLETED || key->key == KEY_STATUS_NOTE;
        if (is_own && !statement_is_blank(key))
            continue;
        Str label = str_span(document->text, key->entry->key_span);
        Str whole = str_span(document->text, statement_extent(key));
        bool stays = is_constant(skeleton->record, key) ||
                     (statement_is_blank(key) && !str_has_any(whole, "\n"));
        buf_add(out, CONCAT(out->arena,
                            stays ? whole
                                  : CONCAT(out->arena, label,
                                           key->shape == SHAPE_LIST ? STR(": []") : STR(":")),
                            skeleton->line_break));
    }
    buf_add(out, CONCAT(out->arena, STR("---"), skeleton->line_break));
}

static void add_line(Skeleton *skeleton, size_t line, Str text) {
    bool is_adjacent = skeleton->last != NOT_FOUND;
    for (size_t at = skeleton->last + 1; is_adjacent && at <= line; at++)
        is_adjacent = markdown_is_adjacent(&skeleton->body, at);
    if (skeleton->out.len &&
        (!is_adjacent || (markdown_is_heading(&skeleton->body, line) && skeleton->last + 1 < line)))
        buf_add(&skeleton->out, skeleton->line_break);
    buf_add(&skeleton->out, CONCAT(skeleton->out.arena, text, skeleton->line_break));
    skeleton->last = line;
}

static void copy_line(Skeleton *skeleton, size_t line) {
    add_line(skeleton, line, markdown_source(&skeleton->body, line));
}

static void copy_heading(Skeleton *skeleton, size_t line) {
    copy_line(skeleton, line);
    if (markdown_is_underlined(&skeleton->body, line))
        copy_line(skeleton, line + 1);
}

/* The line less `values`, which lie in it. What ends it, such as a hard break, stays. */
static void add_emptied(Skeleton *skeleton, size_t line, StrList values) {
    Str source = markdown_source(&skeleton->body, line);
    Splicer splicer = {skeleton->out.arena, source};
    EACH (const Str, value, values) {
        Span span = span_of(source, *value);
        if (value->len && str_contains(source, STR("  |")))
            PUSH(splicer.arena, &splicer.splices,
                 blank_keep_width(splicer.arena, source, (Splice){span}));
        else if (value->len)
            splicer_delete(&splicer, span.start - (str_at(source, span.start - 1) == ' '),
                           span.end);
    }
    splices_sort(splicer.arena, &splicer.splices);
    add_line(skeleton, line, splices_apply(splicer.arena, source, splicer.splices));
}

/* What the model's statements make of one line. */
typedef struct {
    bool has_label;
    bool has_slot; /* for the status or the date */
    bool has_relation;
    StrList values; /* of the other statements */
} Use;

static Use use_of(const Skeleton *skeleton, size_t line) {
    Span span = markdown_line(&skeleton->body, line)->span;
    Statements fields = document_fields(&skeleton->model->document);
    Use use = {0};
    EACH (const Statement, field, fields) {
        bool is_here = span_holds(span, field->layout->label.start);
        use.has_label |= is_here;
        use.has_relation |=
            is_here && key_is_relation(key_meaning(field->key)) && !statement_is_blank(field);
        use.has_slot |= is_filled_later(field->key) && field->items.count &&
                        span_holds(span, field->items.items[0].span.start);
        EACH (const Item, item, field->items)
            if (!is_filled_later(field->key) && span_holds(span, item->span.start) &&
                !statement_is_blank(field))
                PUSH(skeleton->out.arena, &use.values,
                     str_slice(skeleton->body.text, item->span.start,
                               item->span.end < span.end ? item->span.end : span.end));
    }
    return use;
}

static bool holds_fields(const Skeleton *skeleton, size_t first, size_t end) {
    for (size_t line = first; line < end; line++)
        if (use_of(skeleton, line).has_label)
            return true;
    return false;
}

/* In a row below its labels, all but the status and the date is the model's own. */
static StrList own_cells(const Skeleton *skeleton, StrList cells) {
    Statements fields = document_fields(&skeleton->model->document);
    StrList own = {0};
    EACH (const Str, cell, cells) {
        bool is_slot = false;
        EACH (const Statement, field, fields)
            is_slot |=
                cell->len && is_filled_later(field->key) && field->items.count &&
                span_holds(span_of(skeleton->body.text, *cell), field->items.items[0].span.start);
        if (!is_slot)
            PUSH(skeleton->out.arena, &own, *cell);
    }
    return own;
}

/* Its fields run down, or across above one row. */
static void add_table(Skeleton *skeleton, size_t header, size_t end) {
    for (size_t line = header; line < end; line++) {
        Use use = use_of(skeleton, line);
        StrList cells = table_cells(skeleton->out.arena, &skeleton->body, line);
        if (use.has_relation && line > header)
            continue;
        if (line > header + 1 && !use.has_label && !use.has_slot && cells.count > 1)
            use.values = (StrList){cells.items + 1, cells.count - 1};
        if (line > header + 1 && !use.has_label && use.has_slot)
            use.values = own_cells(skeleton, cells);
        add_emptied(skeleton, line, use.values);
    }
}

/* The parts of `**Status:** x | **Review:** y`. */
static StrList split_sharers(Arena *arena, Str line) {
    static Pattern joint = {.source = "\\s[|\\x{B7}\\x{2022}]\\s|$"};
    StrList parts = {0};
    Match match;
    while (line.len && pattern_find(&joint, line, &match)) {
        Span span = span_of(line, match.group[0]);
        PUSH(arena, &parts, str_slice(line, 0, span.start));
        line = str_from(line, span.end);
    }
    return parts;
}

/* The values there that are no statement's; and whole fields, if no other record has them. */
static void add_unknown_sharers(const Skeleton *skeleton, Str line, StrList *values) {
    StrList parts = split_sharers(skeleton->out.arena, line);
    EACH (const Str, part, parts) {
        Labelled split;
        if (!label_split(*part, &split) || !split.has_colon ||
            settings_label(skeleton->model->settings, split.label) != KEY_OTHER)
            continue;
        bool is_own = part > parts.items && skeleton->record->models.count > 2 &&
                      count_of(skeleton, split.label) < 2;
        PUSH(skeleton->out.arena, values,
             is_own ? str_slice(line, span_of(line, part[-1]).end, span_of(line, *part).end)
                    : split.value);
    }
}

/* Keeps the fields among the lines [from, to), and drops the prose. */
static void add_fields(Skeleton *skeleton, size_t from, size_t to) {
    for (size_t line = from, end = from + 1; line < to; line = end++) {
        size_t table = table_end(&skeleton->body, line);
        if (table > line) {
            end = table;
            if (holds_fields(skeleton, line, end))
                add_table(skeleton, line, end);
            continue;
        }
        Use use = use_of(skeleton, line);
        Labelled split;
        Str content = markdown_content(&skeleton->body, line);
        bool is_field = markdown_line(&skeleton->body, line)->kind == LINE_TEXT &&
                        label_split(content, &split) && split.has_colon &&
                        str_count_words(split.label) <= WORDS_IN_A_LABEL &&
                        (split.is_bold || count_of(skeleton, split.label) > 1);
        if (!use.has_label && !use.has_slot && use.values.count)
            continue; /* a value below its label, such as a person in a nested list */
        if (!use.has_label && !use.has_slot && is_field)
            PUSH(skeleton->out.arena, &use.values, str_trim_end(split.value, "\\"));
        if (use.has_label)
            add_unknown_sharers(skeleton, content, &use.values);
        if (use.has_slot || (!use.has_relation && (use.has_label || is_field)))
            add_emptied(skeleton, line, use.values);
    }
}

static void count_once(Arena *arena, Map *counts, Map *seen, Str text) {
    if (!map_add(seen, text))
        return;
    void **slot = map_slot(counts, text);
    size_t *count = *slot = *slot ? *slot : NEW(arena, size_t);
    ++*count;
}

static void count_lines(Skeleton *skeleton, const Markdown *body) {
    Arena *arena = skeleton->out.arena;
    Map seen = {.arena = arena};
    for (size_t line = 0; line < body->lines.count; line++) {
        Labelled split;
        count_once(arena, &skeleton->counts, &seen, str_trim(markdown_source(body, line)));
        StrList parts = split_sharers(arena, markdown_content(body, line));
        EACH (const Str, part, parts)
            if (label_split(*part, &split))
                count_once(arena, &skeleton->counts, &seen, split.label);
    }
}

static const Form *status_form(const Record *record) {
    const StatedStatus *status = record_stated_status(record);
    return status ? status->statement->form : NULL;
}

/* The latest, unless an earlier one in the same form has more of the headings that most have. */
static void choose_model(Skeleton *skeleton) {
    RecordList models = skeleton->record->models;
    Markdown *bodies = skeleton->bodies = NEW_ARRAY(skeleton->out.arena, Markdown, models.count);
    for (size_t i = 0; i < models.count; i++) {
        bodies[i] = read_body(skeleton->record, models.items[i]);
        count_lines(skeleton, &bodies[i]);
    }
    size_t most = 0;
    for (size_t i = 0; i < models.count; i++) {
        size_t usual = 0;
        for (size_t line = markdown_next_heading(&bodies[i], 0); line < bodies[i].lines.count;
             line = markdown_next_heading(&bodies[i], line + 1))
            usual += 2 * count_of(skeleton, markdown_source(&bodies[i], line)) > models.count;
        if (i == 0 ||
            (usual > most && status_form(models.items[i]) == status_form(models.items[0]))) {
            skeleton->model = models.items[i];
            skeleton->body = bodies[i];
            most = usual;
        }
    }
}

static bool is_shared_text(const Skeleton *skeleton, Str text) {
    size_t count = count_of(skeleton, text);
    return count > 1 && 3 * count > skeleton->record->models.count;
}

static bool is_shared(const Skeleton *skeleton, size_t line) {
    return is_shared_text(skeleton, markdown_source(&skeleton->body, line));
}

/* What the other records have in place of `## 3. Its own words`, so that no number is skipped. */
static void add_usual_of_number(Skeleton *skeleton, size_t line) {
    static Pattern numbered = {.source = "^#+ +\\d+[.)]? "};
    Match match;
    if (!pattern_find(&numbered, markdown_source(&skeleton->body, line), &match))
        return;
    for (size_t i = 0; i < skeleton->record->models.count; i++) {
        const Markdown *body = &skeleton->bodies[i];
        for (size_t at = markdown_next_heading(body, 0); at < body->lines.count;
             at = markdown_next_heading(body, at + 1)) {
            Str heading = markdown_source(body, at);
            if (str_starts(heading, match.group[0]) && is_shared_text(skeleton, heading)) {
                add_line(skeleton, line, heading);
                return;
            }
        }
    }
}

/* `## Deciders: Ann` loses its value. */
static void add_heading(Skeleton *skeleton, size_t line, Use use) {
    Labelled split;
    if (!use.has_slot && !use.values.count &&
        label_split(markdown_content(&skeleton->body, line), &split) && split.has_colon &&
        settings_label(skeleton->model->settings, split.label) != KEY_OTHER)
        PUSH(skeleton->out.arena, &use.values, split.value);
    add_emptied(skeleton, line, use.values);
    if (markdown_is_underlined(&skeleton->body, line))
        copy_line(skeleton, line + 1);
}

/* A heading that few records have is about this one's subject; unless none is shared. */
static void add_sections(Skeleton *skeleton, size_t first) {
    const Markdown *body = &skeleton->body;
    size_t shared = 0;
    for (size_t line = first; line < body->lines.count;
         line = markdown_next_heading(body, line + 1))
        shared += is_shared(skeleton, line) && !use_of(skeleton, line).has_label;
    uint8_t main_level = first < body->lines.count ? markdown_line(body, first)->level : 0;
    for (size_t line = first, next = 0; line < body->lines.count; line = next) {
        next = markdown_next_heading(body, line + 1);
        Use use = use_of(skeleton, line);
        bool has_fields = holds_fields(skeleton, line + 1, next) && line == first;
        bool is_usual =
            shared ? is_shared(skeleton, line) : markdown_line(body, line)->level <= main_level;
        if (use.has_relation || !(is_usual || use.has_label || has_fields)) {
            if (!use.has_relation)
                add_usual_of_number(skeleton, line);
            next = markdown_section_end(body, line);
            continue;
        }
        add_heading(skeleton, line, use);
        for (size_t at = line + 1; use.has_label && at < next; at++)
            if (use_of(skeleton, at).has_slot)
                copy_line(skeleton, at);
        if (has_fields && !use.has_label)
            add_fields(skeleton, line + 1, next);
    }
}

/* Such as a licence. */
static void add_preamble(Skeleton *skeleton, size_t title) {
    bool is_whole = !holds_fields(skeleton, 0, title);
    for (size_t line = 0; line < title; line++)
        is_whole &= is_shared(skeleton, line);
    for (size_t line = 0; is_whole && line < title; line++)
        copy_line(skeleton, line);
    if (!is_whole)
        add_fields(skeleton, 0, title);
}

Str new_skeleton(const NewRecord *record) {
    Skeleton skeleton = {record, record->models.items[0], .counts = {record->arena},
                         .out = {record->arena}, .last = NOT_FOUND};
    choose_model(&skeleton);
    const Record *model = skeleton.model;
    skeleton.line_break = lines_break_of(skeleton.body.text);
    add_keys(&skeleton);
    size_t title = body_title(&skeleton.body, model->settings);
    size_t below = 0;
    if (title != NOT_FOUND && (markdown_line(&skeleton.body, title)->level == 1 ||
                               !record_statement(model, KEY_TITLE, IN_FRONTMATTER))) {
        add_preamble(&skeleton, title);
        copy_heading(&skeleton, title);
        below = title + 1;
    } else if (!record_statement(model, KEY_TITLE, IN_FRONTMATTER)) {
        buf_add(&skeleton.out,
                CONCAT(record->arena, skeleton.out.len ? skeleton.line_break : (Str){0},
                       STR("# Title"), skeleton.line_break));
    }
    size_t first_section = markdown_next_heading(&skeleton.body, below);
    add_fields(&skeleton, below, first_section);
    add_sections(&skeleton, first_section);
    return buf_str(&skeleton.out);
}
