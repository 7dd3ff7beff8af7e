/* The form of a new record: a template, else the latest record's skeleton, else a built-in one. */
#include "commands/new_record.h"

#include "base/buf.h"
#include "base/lines.h"
#include "base/path.h"
#include "base/poll.h"
#include "base/splicer.h"
#include "base/utf8.h"
#include "forms/blank.h"
#include "forms/body.h"
#include "forms/form.h"
#include "markdown/table.h"
#include "os/file.h"
#include "repo/templates.h"
#include "tools/tool.h"

enum { WORDS_IN_A_LABEL = 3 };

/* MADR 4's, less the optional ones that most teams drop. */
#define MADR_SECTIONS                                                                              \
    "## Context and Problem Statement\n\n## Considered Options\n\n## Decision Outcome\n\n### "     \
    "Consequences\n"

/* A record's fields and headings, less their values, its prose and its relations. */
typedef struct {
    const NewRecord *record;
    const Record *model;
    const Markdown *body; /* the model's */
    Poll parts;           /* each model's lines and labels */
    Buf out;
    size_t last; /* the line that was added last, or NOT_FOUND */
} Skeleton;

/* What the model's statements have in some span. */
typedef struct {
    bool has_label;
    bool has_slot; /* for the status or the date, which are filled in later */
    bool has_relation;
    StrList values; /* of the other statements */
} Use;

static Use use_in(const Skeleton *skeleton, Span span) {
    Statements fields = document_fields(&skeleton->model->document);
    Use use = {0};
    EACH (const Statement, field, fields) {
        bool is_here = span_holds(span, field->layout->label.start);
        bool is_slot =
            field->key == KEY_STATUS || field->key == KEY_DATE || field->key == KEY_CREATED;
        use.has_label |= is_here;
        use.has_relation |=
            is_here && key_is_relation(key_meaning(field->key)) && !statement_is_blank(field);
        use.has_slot |=
            is_slot && field->items.count && span_holds(span, field->items.items[0].span.start);
        EACH (const Item, item, field->items)
            if (!is_slot && span_holds(span, item->span.start) && !statement_is_blank(field))
                PUSH(skeleton->out.arena, &use.values,
                     str_slice(str_slice(skeleton->body->text, 0, span.end), item->span.start,
                               item->span.end));
    }
    return use;
}

static Use use_of(const Skeleton *skeleton, size_t line) {
    return use_in(skeleton, markdown_line(skeleton->body, line)->span);
}

static bool holds_fields(const Skeleton *skeleton, size_t first, size_t end) {
    return first < end && use_in(skeleton, markdown_span(skeleton->body, first, end)).has_label;
}

/* Of the models, those that have that line or label. */
static Share share_of(const Skeleton *skeleton, Str part) {
    return (Share){poll_share(&skeleton->parts, str_trim(part)).yes,
                   skeleton->record->models.count};
}

static bool is_shared(const Skeleton *skeleton, const Markdown *body, size_t line) {
    Share share = share_of(skeleton, markdown_source(body, line));
    return share.yes > 1 && !is_majority(share_against(share));
}

static void poll_parts(Poll *parts, const Markdown *body) {
    Map seen = {.arena = parts->arena};
    for (size_t line = 0; line < body->lines.count; line++) {
        LabelledList fields = new_fields_on(parts->arena, body, line, false);
        PUSH(parts->arena, &fields, (Labelled){str_trim(markdown_source(body, line))});
        EACH (const Labelled, field, fields)
            if (map_add(&seen, field->label))
                poll_cast(parts, field->label, NULL);
    }
}

static const Form *status_form(const Record *record) {
    const StatedStatus *status = record_stated_status(record);
    return status ? status->statement->form : NULL;
}

/* The latest, unless an earlier one in the same form has more of the headings that most have. */
static const Record *choose_model(const Skeleton *skeleton) {
    RecordList models = skeleton->record->models;
    const Record *best = models.items[0];
    size_t most = 0;
    EACH (const Record *const, model, models) {
        const Markdown *body = document_body(&(*model)->document);
        size_t usual = 0;
        for (size_t line = markdown_next_heading(body, 0); line < body->lines.count;
             line = markdown_next_heading(body, line + 1))
            usual += is_majority(share_of(skeleton, markdown_source(body, line)));
        if (usual > most && status_form(*model) == status_form(models.items[0])) {
            best = *model;
            most = usual;
        }
    }
    return best;
}

static void end_line(Skeleton *skeleton, Str text) {
    buf_add(&skeleton->out, text);
    buf_add(&skeleton->out, lines_break_of(skeleton->body->text));
}

/* `text`, in place of the model's line, and as far from the last one. */
static void add_line(Skeleton *skeleton, size_t line, Str text) {
    const Markdown *body = skeleton->body;
    bool is_adjacent = skeleton->last != NOT_FOUND &&
                       (!markdown_is_heading(body, line) || skeleton->last + 1 == line);
    for (size_t at = skeleton->last + 1; is_adjacent && at <= line; at++)
        is_adjacent = markdown_is_adjacent(body, at);
    if (skeleton->out.len && !is_adjacent)
        end_line(skeleton, (Str){0});
    end_line(skeleton, text);
    skeleton->last = line;
    if (markdown_is_heading(body, line) && markdown_is_underlined(body, line))
        end_line(skeleton, markdown_source(body, ++skeleton->last));
}

static void copy_line(Skeleton *skeleton, size_t line) {
    add_line(skeleton, line, markdown_source(skeleton->body, line));
}

/* The line without the values of `fields` and of its statements, but for the status and the date.
 * What ends it, such as a hard break, stays. */
static void add_emptied(Skeleton *skeleton, size_t line, LabelledList fields, bool is_row) {
    Arena *arena = skeleton->out.arena;
    Str source = markdown_source(skeleton->body, line);
    StrList values = is_row && fields.count ? (StrList){0} : use_of(skeleton, line).values;
    EACH (const Str, value, values)
        PUSH(arena, &fields, (Labelled){.value = *value});
    Splicer splicer = {arena, source};
    size_t replaced = NOT_FOUND;
    EACH (const Labelled, field, fields) {
        Span span = span_of(source, field->value);
        Use use = use_in(skeleton, span_of(skeleton->body->text, field->value));
        if (field->value.len == 0 || use.has_slot || use.has_label || span.start == replaced)
            continue;
        Str own = new_own_value(skeleton->record, *field, is_row, skeleton->model);
        if (own.len || (is_row && str_contains(source, STR("  |")))) {
            PUSH(arena, &splicer.splices, blank_keep_width(arena, source, (Splice){span, own}));
            replaced = span.start;
        } else {
            splicer_delete(&splicer, span.start - (str_at(source, span.start - 1) == ' '),
                           span.end);
        }
    }
    splices_sort(arena, &splicer.splices);
    add_line(skeleton, line, splices_apply(arena, source, splicer.splices));
}

/* Its fields run down, or across above one row, whose first cell is then a value too. */
static void add_table(Skeleton *skeleton, size_t header, size_t end) {
    Arena *arena = skeleton->out.arena;
    add_emptied(skeleton, header, (LabelledList){0}, true);
    copy_line(skeleton, header + 1);
    for (size_t line = header + 2; line < end; line++) {
        Use use = use_of(skeleton, line);
        LabelledList fields = new_fields_on(arena, skeleton->body, line, true);
        if (use.has_slot && !use.has_label && fields.count)
            PUSH(arena, &fields, (Labelled){.value = fields.items[0].label});
        if (!use.has_relation)
            add_emptied(skeleton, line, fields, true);
    }
}

/* The fields with labels that adrfix does not know. One that no other record has on its shared line
 * goes whole. */
static LabelledList unknown_fields(const Skeleton *skeleton, LabelledList fields, size_t line) {
    Str text = markdown_source(skeleton->body, line);
    LabelledList unknown = {0};
    EACH (const Labelled, field, fields) {
        if (settings_label(skeleton->model->settings, field->label) != KEY_OTHER &&
            use_of(skeleton, line).has_label)
            continue;
        Share share = share_of(skeleton, field->label);
        bool is_own = field > fields.items && share.yes == 1 && is_majority(share_against(share));
        PUSH(skeleton->out.arena, &unknown, *field);
        if (is_own)
            LAST(unknown) = (Labelled){.value = str_slice(text, span_of(text, field[-1].value).end,
                                                          span_of(text, field->value).end)};
    }
    return unknown;
}

/* Keeps the fields among the lines [from, to), and drops the prose. */
static void add_fields(Skeleton *skeleton, size_t from, size_t to) {
    const Markdown *body = skeleton->body;
    for (size_t line = from, end = from + 1; line < to; line = end++) {
        if (table_end(body, line) > line) {
            end = table_end(body, line);
            if (holds_fields(skeleton, line, end))
                add_table(skeleton, line, end);
            continue;
        }
        Use use = use_of(skeleton, line);
        LabelledList fields = new_fields_on(skeleton->out.arena, body, line, false);
        /* A value below its label, such as a person in a nested list, is none. */
        bool is_field = fields.count && !use.values.count &&
                        markdown_line(body, line)->kind == LINE_TEXT &&
                        str_count_words(fields.items->label) <= WORDS_IN_A_LABEL &&
                        (fields.items->is_bold || share_of(skeleton, fields.items->label).yes > 1);
        if (use.has_slot || (!use.has_relation && (use.has_label || is_field)))
            add_emptied(skeleton, line, unknown_fields(skeleton, fields, line), false);
    }
}

/* What the other records have in place of `## 3. Its own words`, so that no number is skipped. */
static void add_usual_of_number(Skeleton *skeleton, size_t line) {
    static Pattern numbered = {.source = "^#+ +\\d+[.)]? "};
    Match match;
    if (!pattern_find(&numbered, markdown_source(skeleton->body, line), &match))
        return;
    EACH (const Record *const, model, skeleton->record->models) {
        const Markdown *body = document_body(&(*model)->document);
        for (size_t at = 0; at < body->lines.count; at++) {
            if (str_starts(markdown_source(body, at), match.group[0]) &&
                is_shared(skeleton, body, at)) {
                add_line(skeleton, line, markdown_source(body, at));
                return;
            }
        }
    }
}

/* `## Deciders: Ann` loses its value. */
static void add_heading(Skeleton *skeleton, size_t line) {
    LabelledList fields = new_fields_on(skeleton->out.arena, skeleton->body, line, false);
    if (fields.count && settings_label(skeleton->model->settings, fields.items->label) == KEY_OTHER)
        fields.count = 0;
    add_emptied(skeleton, line, fields, false);
}

/* A heading that few records have is about this one's subject; unless none is shared. */
static void add_sections(Skeleton *skeleton, size_t first) {
    const Markdown *body = skeleton->body;
    bool any_is_shared = false;
    for (size_t line = first; line < body->lines.count;
         line = markdown_next_heading(body, line + 1))
        any_is_shared |= is_shared(skeleton, body, line) && !use_of(skeleton, line).has_label;
    for (size_t line = first, next = 0; line < body->lines.count; line = next) {
        next = markdown_next_heading(body, line + 1);
        Use use = use_of(skeleton, line);
        bool has_fields = line == first && holds_fields(skeleton, line + 1, next);
        bool is_usual = any_is_shared
                            ? is_shared(skeleton, body, line)
                            : markdown_line(body, line)->level <= markdown_line(body, first)->level;
        if (use.has_relation || !(is_usual || use.has_label || has_fields)) {
            if (!use.has_relation)
                add_usual_of_number(skeleton, line);
            next = markdown_section_end(body, line);
            continue;
        }
        add_heading(skeleton, line);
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
        is_whole &= is_shared(skeleton, skeleton->body, line);
    for (size_t line = 0; is_whole && line < title; line = skeleton->last + 1)
        copy_line(skeleton, line);
    if (!is_whole)
        add_fields(skeleton, 0, title);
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

/* The latest record's key, as the new one has it; empty if it has none. */
static Str key_line(const NewRecord *record, const Statement *key) {
    RecordList models = record->models;
    Str text = models.items[0]->document.text;
    Str whole = str_span(text, statement_extent(key));
    Poll values = {.arena = record->arena};
    EACH (const Record *const, model, models) {
        const Statement *theirs = document_key(&(*model)->document, key->label);
        if (theirs)
            poll_cast(&values, str_span((*model)->document.text, statement_extent(theirs)), NULL);
    }
    bool is_own = key_is_relation(key_meaning(key->key)) || key->key == KEY_LINKS ||
                  key->key == KEY_COMPLETED || key->key == KEY_STATUS_NOTE;
    /* Such as `draft: true`. One that the two latest have may be the start of a habit. */
    bool is_rare = key->key == KEY_OTHER &&
                   is_majority(share_against((Share){values.voters, models.count})) &&
                   !document_key(&models.items[1]->document, key->label);
    if ((is_own && !statement_is_blank(key)) || is_rare)
        return (Str){0};
    /* Such as `layout: adr`. Who decided, and about what, is never taken for granted. */
    Share same = poll_share(&values, whole);
    bool is_constant = same.yes > 1 && is_majority(same) && is_structural(key->label);
    if (is_constant || (statement_is_blank(key) && !str_has_any(whole, "\n")))
        return whole;
    return CONCAT(record->arena, str_span(text, key->entry->key_span),
                  key->shape == SHAPE_LIST ? STR(": []") : STR(":"));
}

static void add_keys(Skeleton *skeleton) {
    Statements keys = document_keys(&skeleton->record->models.items[0]->document);
    if (keys.count == 0)
        return;
    end_line(skeleton, STR("---"));
    EACH (const Statement, key, keys) {
        Str line = key_line(skeleton->record, key);
        if (line.len)
            end_line(skeleton, line);
    }
    end_line(skeleton, STR("---"));
}

static Str skeleton_of(const NewRecord *record) {
    Skeleton skeleton = {record, .parts = {record->arena}, .out = {record->arena},
                         .last = NOT_FOUND};
    EACH (const Record *const, model, record->models)
        poll_parts(&skeleton.parts, document_body(&(*model)->document));
    const Record *model = skeleton.model = choose_model(&skeleton);
    const Markdown *body = skeleton.body = document_body(&model->document);
    add_keys(&skeleton);
    size_t title = model->title.line;
    bool has_key = record_statement(model, KEY_TITLE, IN_FRONTMATTER);
    size_t below = 0;
    if (title != NOT_FOUND && (markdown_line(body, title)->level == 1 || !has_key)) {
        add_preamble(&skeleton, title);
        copy_line(&skeleton, title);
        below = title + 1;
    } else if (!has_key) {
        if (skeleton.out.len)
            end_line(&skeleton, (Str){0});
        end_line(&skeleton, STR("# Title"));
    }
    size_t first_section = markdown_next_heading(body, below);
    add_fields(&skeleton, below, first_section);
    add_sections(&skeleton, first_section);
    return buf_str(&skeleton.out);
}

/* A record under a template's name: its title asks for nothing, and it has chosen an option by
 * name, or was accepted on a real day. Prose alone proves nothing, as guidance is prose too. */
static bool is_filled_in(const NewRecord *record, Str text) {
    static Pattern asks = {.source = "(?i)[\\[{<]|xx|nnn|title|template|(?<!\\d)0+(?!\\d)"};
    static Pattern chosen = {.source = "(?mi)^chosen option: \"(?!option)[^\"\\[{<]+\""};
    static Pattern has_gaps = {.source = "\\{.*\\}|\\[[^]]{2,}\\](?![(\\[:])|<!--|<[^>:]+>|YYYY"};
    static Pattern accepted = {.source = "(?mi)^\\W*(?:status\\W+)?accepted\\W*$"};
    static Pattern day = {.source = "\\b20\\d\\d-\\d\\d-\\d\\d\\b"};
    Frontmatter frontmatter;
    Problem problem;
    size_t start = frontmatter_locate(text, &frontmatter, &problem) ? frontmatter.end : 0;
    Markdown body = markdown_read(record->arena, text, (Span){start, text.len});
    size_t title = body_title(&body, record->snapshot->settings);
    return title != NOT_FOUND && !pattern_find(&asks, markdown_content(&body, title), NULL) &&
           !pattern_find(&has_gaps, str_from(text, start), NULL) &&
           (pattern_find(&chosen, text, NULL) ||
            (pattern_find(&accepted, text, NULL) && pattern_find(&day, text, NULL)));
}

/* Under a tool that cannot read frontmatter, the form is that tool's. */
static Str first_form(const NewRecord *record, Workspace *workspace, Str place) {
    if (record->for_log4brains)
        return STR("# Title\n\n- Status: proposed\n- Date: YYYY-MM-DD\n\n" MADR_SECTIONS);
    if (tool_reading(workspace, place,
                     TOOL_MISREADS_ANY_FRONTMATTER | TOOL_MISREADS_NEW_FRONTMATTER))
        return STR("# NUMBER. TITLE\n\nDate: YYYY-MM-DD\n\n## Status\n\nProposed\n\n## Context\n\n"
                   "## Decision\n\n## Consequences\n");
    return STR("---\nstatus:\n---\n\n# Title\n\n" MADR_SECTIONS);
}

bool new_text(NewRecord *record, Str *text, Error *error) {
    Workspace *workspace = record->snapshot->cache->workspace;
    Str place = record->own.identity->place;
    Str path = template_for(record->arena, workspace, place);
    Str form = {0};
    if (path.len && !file_read(record->arena, path_join(record->arena, workspace->root, path),
                               FILE_MAX_BYTES, &form, error))
        return false;
    if (form.len > FILE_MAX_BYTES || !utf8_is_valid(form) || str_find_char(form, '\0') != NOT_FOUND)
        return error_set(error, ERROR_FILE, "the template %.*s is not UTF-8 text of at most 16 MiB",
                         FMT(workspace_show(workspace, record->arena, path)));
    record->has_template =
        str_trim(form).len && !(record->models.count && is_filled_in(record, form));
    if (!record->has_template)
        form = record->models.count ? skeleton_of(record) : first_form(record, workspace, place);
    *text = new_fill(record, form);
    return true;
}
