/* Chooses the model of a skeleton, and the headings to keep. */
#include "commands/skeleton.h"

#include "base/lines.h"
#include "forms/body.h"
#include "forms/form.h"
#include "markdown/label.h"

static void copy_heading(Skeleton *skeleton, size_t line) {
    skeleton_copy_line(skeleton, line);
    if (markdown_is_underlined(&skeleton->body, line))
        skeleton_copy_line(skeleton, line + 1);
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
        StrList parts = skeleton_split_sharers(arena, markdown_content(body, line));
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
        bodies[i] = *document_body(&models.items[i]->document);
        count_lines(skeleton, &bodies[i]);
    }
    size_t most = 0;
    for (size_t i = 0; i < models.count; i++) {
        size_t usual = 0;
        for (size_t line = markdown_next_heading(&bodies[i], 0); line < bodies[i].lines.count;
             line = markdown_next_heading(&bodies[i], line + 1))
            usual += 2 * skeleton_count(skeleton, markdown_source(&bodies[i], line)) > models.count;
        if (i == 0 ||
            (usual > most && status_form(models.items[i]) == status_form(models.items[0]))) {
            skeleton->model = models.items[i];
            skeleton->body = bodies[i];
            most = usual;
        }
    }
}

static bool is_shared_text(const Skeleton *skeleton, Str text) {
    size_t count = skeleton_count(skeleton, text);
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
                skeleton_add_line(skeleton, line, heading);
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
    skeleton_add_emptied(skeleton, line, use.values);
    if (markdown_is_underlined(&skeleton->body, line))
        skeleton_copy_line(skeleton, line + 1);
}

/* A heading that few records have is about this one's subject; unless none is shared. */
static void add_sections(Skeleton *skeleton, size_t first) {
    const Markdown *body = &skeleton->body;
    size_t shared = 0;
    for (size_t line = first; line < body->lines.count;
         line = markdown_next_heading(body, line + 1))
        shared += is_shared(skeleton, line) && !skeleton_use(skeleton, line).has_label;
    uint8_t main_level = first < body->lines.count ? markdown_line(body, first)->level : 0;
    for (size_t line = first, next = 0; line < body->lines.count; line = next) {
        next = markdown_next_heading(body, line + 1);
        Use use = skeleton_use(skeleton, line);
        bool has_fields = skeleton_holds_fields(skeleton, line + 1, next) && line == first;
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
            if (skeleton_use(skeleton, at).has_slot)
                skeleton_copy_line(skeleton, at);
        if (has_fields && !use.has_label)
            skeleton_add_fields(skeleton, line + 1, next);
    }
}

/* Such as a licence. */
static void add_preamble(Skeleton *skeleton, size_t title) {
    bool is_whole = !skeleton_holds_fields(skeleton, 0, title);
    for (size_t line = 0; line < title; line++)
        is_whole &= is_shared(skeleton, line);
    for (size_t line = 0; is_whole && line < title; line++)
        skeleton_copy_line(skeleton, line);
    if (!is_whole)
        skeleton_add_fields(skeleton, 0, title);
}

Str new_skeleton(const NewRecord *record) {
    Skeleton skeleton = {record, record->models.items[0], .counts = {record->arena},
                         .out = {record->arena}, .last = NOT_FOUND};
    choose_model(&skeleton);
    const Record *model = skeleton.model;
    skeleton.line_break = lines_break_of(skeleton.body.text);
    skeleton_add_keys(&skeleton);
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
    skeleton_add_fields(&skeleton, below, first_section);
    add_sections(&skeleton, first_section);
    return buf_str(&skeleton.out);
}
