/* The part of status.h that looks for a status where none was read, and adds a first one. */
#include "edit/status.h"

#include "base/lines.h"
#include "edit/history.h"
#include "edit/keys.h"
#include "forms/blank.h"
#include "forms/form.h"
#include "markdown/table.h"
#include "status/supersession.h"
#include "style/style.h"
#include "words/decoration.h"
#include "words/lexicon.h"

/* The status that `text` is, with nothing more to it. */
static Status status_in(const Record *record, Str text) {
    StatusText status = status_read(text, record->settings);
    return status.has_tail ? STATUS_NONE : status.value;
}

/* `statut`, `adr-status`, `state: accepted`, or `status` within another key. */
static const Statement *find_foreign_key(const Record *record) {
    Statements keys = document_keys(&record->document);
    EACH (const Statement, key, keys) {
        if (key->key != KEY_OTHER)
            continue;
        if (settings_label(record->settings, key->label) == KEY_STATUS)
            return key;
        EACH (const Item, item, key->items)
            if (key->shape != SHAPE_LIST && status_in(record, item->text))
                return key;
    }
    return NULL;
}

/* What follows the label in `"status": "accepted"`, `status = "accepted"` or `<th>Status</th>`.
 * Unset if the line has no such label. */
static Str labelled_status(const Record *record, Str line) {
    static Pattern labelled = {.source = "(?:^|[\"'>{,]|<!--)\\h*(\\p{L}+)[\"']?\\h*(?:[:=]|(?=</))"
                                         "(?:[\\h:\"']|<[^<>]*+>)*+([^\"'<,>-]*)"};
    Match match;
    for (; pattern_find(&labelled, line, &match);
         line = str_from(line, span_of(line, match.group[1]).end))
        if (settings_label(record->settings, match.group[1]) == KEY_STATUS)
            return match.group[2];
    return (Str){0};
}

/* The status that the line shows: after a label, alone, as a badge, or in a title's brackets. */
static Status status_on_line(const Record *record, const Markdown *body, size_t line) {
    static Pattern bracketed = {.source = "^\\[[^][]+]|[[(][^][()]+[])]$"};
    Str content = markdown_content(body, line);
    Match match;
    if (markdown_is_heading(body, line))
        return pattern_find(&bracketed, content, &match)
                   ? status_in(record, str_trim_set(match.group[0], "[]()"))
                   : STATUS_NONE;
    Str value = labelled_status(record, markdown_source(body, line));
    if (str_is_set(value))
        return status_in(record, value);
    return markdown_is_text(body, line) ? status_in(record, content) : STATUS_NONE;
}

static size_t first_section(const Record *record, const Markdown *body) {
    size_t title = record->title.line;
    return markdown_next_heading(body, title == NOT_FOUND ? 0 : title + 1);
}

/* A table with a column of statuses, and dates in its rows. */
static bool opens_a_history(Arena *arena, const Record *record, const Markdown *body, size_t line) {
    if (table_end(body, line) <= line + 2 ||
        !history_find_date(record, markdown_source(body, line + 2)).written.len)
        return false;
    StrList labels = table_cells(arena, body, line);
    EACH (const Str, label, labels)
        if (settings_label(record->settings, without_decoration(*label)) == KEY_STATUS)
            return true;
    return false;
}

/* `*Proposed, 2024-01-05*`, or a status under a label that adrfix does not know. */
static bool may_state_a_status(const Markdown *body, size_t line) {
    enum { MOST_WORDS = 5 };
    Str content = markdown_content(body, line);
    return markdown_line(body, line)->kind == LINE_TEXT && str_count_words(content) <= MOST_WORDS &&
           status_is_mentioned(content, STATUS_NONE) &&
           !supersession_read_forward(without_leading_decoration(content)).key;
}

/* In a language that adrfix lacks, a status is a word below a heading of its own. */
static bool is_a_lone_word(const Markdown *body, size_t heading) {
    return markdown_is_text(body, heading + 1) &&
           markdown_next_heading(body, heading + 1) == heading + 2 &&
           !lexicon_get(TERM_HEADING, markdown_heading_name(body, heading)) &&
           str_count_words(markdown_content(body, heading + 1)) == 1 &&
           !is_one_of(str_last(markdown_content(body, heading + 1)), ".!?");
}

/* Further down, code has statuses of its own, so there it takes a label and a record's status. */
static size_t find_unread_line(Arena *arena, const Record *record, const Markdown *body) {
    size_t sections = first_section(record, body);
    for (size_t line = 0; line < body->lines.count; line++) {
        bool has_label = str_is_set(labelled_status(record, markdown_source(body, line)));
        bool is_advice = markdown_in_comment(body, markdown_line(body, line)->span.start);
        bool is_head = line < sections;
        if ((is_head && has_label && !is_advice) ||
            ((is_head || has_label) && status_on_line(record, body, line)) ||
            (is_head && may_state_a_status(body, line)) ||
            (line == sections && is_a_lone_word(body, line)) ||
            opens_a_history(arena, record, body, line))
            return line;
    }
    return record->unread_status ? markdown_line_at(body, record->unread_status) : NOT_FOUND;
}

static const char *unread_on(Editor editor, const Markdown *body, size_t line) {
    size_t offset = markdown_line(body, line)->span.start;
    return str_c(editor.arena,
                 str_format(editor.arena, "its status stands where it cannot be read, on line %zu",
                            position_at(body->text, offset, (Position){0}).line));
}

const char *status_unread_copy(Editor editor, const Record *record) {
    const Markdown *body = document_body(&record->document);
    const StatedStatus *own = record_status_in(record, IN_BODY);
    size_t sections = first_section(record, body);
    for (size_t line = 0; record_status(record) && line < sections; line++)
        if (!(own &&
              span_holds(own->statement->layout->lines, markdown_line(body, line)->span.start)) &&
            status_on_line(record, body, line) == record_status(record))
            return unread_on(editor, body, line);
    return NULL;
}

const char *status_unread(Editor editor, const Record *record) {
    Arena *arena = editor.arena;
    const Statement *key = find_foreign_key(record);
    if (key)
        return str_c(arena, str_format(arena,
                                       "its status is in `%.*s`, and adrfix reads only the key "
                                       "`status`; rename it, or edit it by hand",
                                       FMT(key->label)));
    const Markdown *body = document_body(&record->document);
    const Statement *blank = record_statement(record, KEY_STATUS, IN_BODY);
    if (blank)
        return blank->layout->has_more
                   ? unread_on(editor, body, markdown_line_at(body, blank->layout->label.start))
                   : NULL;
    size_t line = find_unread_line(editor.arena, record, body);
    return line == NOT_FOUND ? NULL : unread_on(editor, body, line);
}

static RecordChange change_of(Editor editor, Edit edit) {
    return (RecordChange){{arena_copy(editor.arena, &edit, sizeof edit), 1}};
}

static RecordChange replace_text(Editor editor, Splice splice) {
    return change_of(editor, (Edit){EDIT_REPLACE_TEXT, .span = splice.span, .text = splice.text});
}

static RecordChange paragraph_after(Editor editor, const Markdown *body, size_t line, Str text) {
    Str gap = lines_break_of(body->text);
    size_t end = markdown_line(body, line)->span.end;
    bool touches_next = line + 1 < body->lines.count && markdown_is_adjacent(body, line + 1);
    return replace_text(
        editor,
        (Splice){{end, end}, CONCAT(editor.arena, gap, gap, text, touches_next ? gap : (Str){0})});
}

RecordChange field_line_add(Editor editor, const Record *record, Str line) {
    const Markdown *body = document_body(&record->document);
    size_t title = record->title.line;
    if (title == NOT_FOUND)
        return (RecordChange){.obstacle =
                                  "it has neither a status nor a title, so its form is unknown"};
    const StatedStatus *status = record_status_in(record, IN_BODY);
    if (status && status->statement->form != &form_section) {
        size_t last = markdown_line_at(body, status->statement->layout->label.start);
        while (last + 1 < body->lines.count && markdown_is_adjacent(body, last + 1) &&
               markdown_line(body, last + 1)->kind == LINE_TEXT)
            last++;
        if (last > title)
            return paragraph_after(editor, body, last, line);
    }
    size_t below = title + markdown_is_underlined(body, title) + 1;
    bool joins_list = below < body->lines.count && markdown_line(body, below)->opens_item &&
                      record_has_body_metadata(record) &&
                      str_starts(markdown_source(body, below), str_slice(line, 0, 2));
    if (!joins_list)
        return paragraph_after(editor, body, below - 1, line);
    size_t start = markdown_line(body, below)->span.start;
    return replace_text(
        editor, (Splice){{start, start}, CONCAT(editor.arena, line, lines_break_of(body->text))});
}

static RecordChange add_section(Editor editor, const Record *record, Str label, Str value) {
    const Markdown *body = document_body(&record->document);
    size_t next = first_section(record, body);
    Str gap = lines_break_of(body->text);
    /* Above the first section, prose would come to stand in the new one. */
    if (record->title.line == NOT_FOUND || next == body->lines.count)
        return field_line_add(editor, record, CONCAT(editor.arena, label, STR(": "), value));
    return paragraph_after(editor, body, next - 1,
                           CONCAT(editor.arena, STR("## "), label, gap, gap, value));
}

/* `Status:` or `## Status`, with nothing after it, or only `Supersedes X`. */
static RecordChange fill_field(Editor editor, const Record *record, const Statement *field,
                               Str value) {
    if (field->items.count == 0) {
        const Markdown *body = document_body(&record->document);
        return replace_text(editor, blank_fill(editor.arena, body, field, value));
    }
    if (statement_is_blank(field))
        return replace_text(editor, (Splice){field->items.items[0].span, value});
    size_t start = line_start(record->document.text, field->items.items[0].span.start);
    if (field->form != &form_section || start <= field->layout->label.start)
        return (RecordChange){.obstacle = "its status names only other records; edit it by hand"};
    Str gap = lines_break_of(record->document.text);
    return replace_text(editor, (Splice){{start, start}, CONCAT(editor.arena, value, gap, gap)});
}

/* The latest record of the collection that has a status in the body. */
static const Record *find_model(const Snapshot *snapshot, const Record *record) {
    for (size_t i = snapshot->count; i-- > 0;) {
        const StatedStatus *status = record_status_in(snapshot->records[i], IN_BODY);
        if (status && !status->text.fault &&
            snapshot->records[i]->identity->collection == record->identity->collection)
            return snapshot->records[i];
    }
    return NULL;
}

static RecordChange add_field_like(Editor editor, const Record *record, const Record *model,
                                   Str value) {
    const Statement *field = record_status_in(model, IN_BODY)->statement;
    if (field->form == &form_section)
        return add_section(editor, record, field->label, value);
    size_t start = line_start(model->document.text, field->layout->label.start);
    Str lead = str_slice(model->document.text, start, field->items.items[0].span.start);
    bool can_copy =
        !str_has_any(lead, "|\n") && field->layout->label.start - start <= STR("> - **").len;
    return field_line_add(editor, record,
                          CONCAT(editor.arena, can_copy ? lead : STR("Status: "), value));
}

RecordChange status_add(Editor editor, const Record *record, StatusText wanted) {
    const Snapshot *snapshot = editor.snapshot;
    const char *unread = status_unread(editor, record);
    if (unread)
        return (RecordChange){.obstacle = unread};
    const Statement *field = record_statement(record, KEY_STATUS, IN_BODY);
    const Statement *key = record_statement(record, KEY_STATUS, IN_FRONTMATTER);
    if (key && !statement_is_blank(key))
        return (RecordChange){.obstacle = "its status names only other records; edit it by hand"};
    const Record *model = find_model(snapshot, record);
    bool keeps_keys =
        record->document.frontmatter.exists
            ? !model || share_with(snapshot, record, PRACTICE_STATUS_KEY).yes
            : is_majority(share_with(snapshot, record, PRACTICE_FRONTMATTER)) && !model;
    if (key || (keeps_keys && !field)) {
        Str word = status_words(snapshot, editor.arena, record, IN_FRONTMATTER, wanted).word;
        return change_of(editor, set_key(editor, record, KEY_STATUS, word, VALUE_STRING));
    }
    StatusWords words =
        status_words(snapshot, editor.arena, model ? model : record, IN_BODY, wanted);
    Str value = words.whole.len ? words.whole : words.word;
    if (field)
        return fill_field(editor, record, field, value);
    if (model)
        return add_field_like(editor, record, model, value);
    return field_line_add(editor, record, CONCAT(editor.arena, STR("Status: "), value));
}
