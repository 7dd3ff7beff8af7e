#include "actions/restate.h"

#include "actions/status_tail.h"
#include "base/lines.h"
#include "edit/history.h"
#include "edit/status_words.h"
#include "forms/addition.h"
#include "forms/blank.h"
#include "forms/body.h"
#include "forms/form.h"
#include "rules/supersede_body.h"
#include "value/badge.h"
#include "value/date_form.h"
#include "value/decoration.h"

enum { WORDS_IN_A_STATUS = 3 };

static Markdown read_whole_body(const Amendment *amendment, const Record *record) {
    Str text = snapshot_text(&amendment->snapshot, amendment->arena, record);
    return markdown_read(amendment->arena, text,
                         (Span){record->document.frontmatter.end, text.len});
}

static const char *insert_after(Amendment *amendment, FileId file, const Markdown *body,
                                size_t line, Str text, bool is_adjacent) {
    Str gap = lines_break_of(body->text);
    size_t end = markdown_line(body, line)->span.end;
    bool touches_next =
        markdown_is_adjacent(body, line + 1) && !is_adjacent && line + 1 < body->lines.count;
    return amendment_edit(amendment, file,
                          (Edit){EDIT_REPLACE_TEXT, .span = {end, end},
                                 .text = CONCAT(amendment->arena, gap, is_adjacent ? (Str){0} : gap,
                                                text, touches_next ? gap : (Str){0})});
}

static size_t title_end(const Markdown *body, size_t title) {
    return title + markdown_is_underlined(body, title);
}

const char *restate_add_line(Amendment *amendment, FileId file, Str line) {
    const Record *record = amendment_record(amendment, file);
    Markdown body = read_whole_body(amendment, record);
    size_t title = body_title(&body, record->settings);
    if (title == NOT_FOUND)
        return "it has neither a status nor a title, so its form is unknown";
    const StatedStatus *status = record_status_in(record, IN_BODY);
    if (status && status->statement->form != &form_section) {
        size_t last = markdown_line_at(&body, status->statement->layout->label.start);
        while (last + 1 < body.lines.count && markdown_is_adjacent(&body, last + 1) &&
               markdown_line(&body, last + 1)->kind == LINE_TEXT)
            last++;
        if (last > title)
            return insert_after(amendment, file, &body, last, line, false);
    }
    size_t below = title_end(&body, title) + 1;
    bool joins_list = below < body.lines.count && markdown_line(&body, below)->opens_item &&
                      record_has_body_metadata(record) &&
                      str_starts(markdown_source(&body, below), str_slice(line, 0, 2));
    if (!joins_list)
        return insert_after(amendment, file, &body, below - 1, line, false);
    size_t start = markdown_line(&body, below)->span.start;
    return amendment_edit(
        amendment, file,
        (Edit){EDIT_REPLACE_TEXT, .span = {start, start},
               .text = CONCAT(amendment->arena, line, lines_break_of(body.text))});
}

static const char *add_section(Amendment *amendment, FileId file, Str heading, Str value) {
    const Record *record = amendment_record(amendment, file);
    Markdown body = read_whole_body(amendment, record);
    size_t title = body_title(&body, record->settings);
    size_t next = markdown_next_heading(&body, title == NOT_FOUND ? 0 : title + 1);
    Str gap = lines_break_of(body.text);
    /* Above the first section, prose would come to stand in the new one. */
    if (title == NOT_FOUND || next == body.lines.count)
        return restate_add_line(
            amendment, file,
            CONCAT(amendment->arena, str_trim_set(heading, "# "), STR(": "), value));
    return insert_after(amendment, file, &body, next - 1,
                        CONCAT(amendment->arena, heading, gap, gap, value), false);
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

/* `Status:` or `## Status`, with nothing after it. */
static const char *fill_blank(Amendment *amendment, FileId file, const Statement *field,
                              Str value) {
    const Record *record = amendment_record(amendment, file);
    if (field->items.count)
        return amendment_edit(
            amendment, file,
            (Edit){EDIT_REPLACE_TEXT, .span = field->items.items[0].span, .text = value});
    Markdown body = read_whole_body(amendment, record);
    Splice splice = blank_fill(amendment->arena, &body, field, value);
    return amendment_edit(amendment, file,
                          (Edit){EDIT_REPLACE_TEXT, .span = splice.span, .text = splice.text});
}

/* `## Status` with only `Supersedes X` below it. */
static const char *put_above_relations(Amendment *amendment, FileId file, const Statement *field,
                                       Str value) {
    Str text = amendment_record(amendment, file)->document.text;
    size_t start = line_start(text, field->items.items[0].span.start);
    Str gap = lines_break_of(text);
    if (field->form != &form_section || start <= field->layout->label.start)
        return SAYS_MORE;
    return amendment_edit(amendment, file,
                          (Edit){EDIT_REPLACE_TEXT, .span = {start, start},
                                 .text = CONCAT(amendment->arena, value, gap, gap)});
}

const Statement *restate_foreign_key(const Record *record) {
    Statements keys = document_keys(&record->document);
    EACH (const Statement, key, keys)
        if (key->key == KEY_OTHER && settings_label(record->settings, key->label) == KEY_STATUS)
            return key;
    return NULL;
}

/* In the form that the collection's other records have. */
static const char *give_status(Amendment *amendment, FileId file, StatusText wanted) {
    const Record *record = amendment_record(amendment, file);
    const Snapshot *snapshot = &amendment->snapshot;
    const Census *census = snapshot_census(snapshot, record);
    const Statement *blank = record_statement(record, KEY_STATUS, IN_BODY);
    const Statement *foreign = restate_foreign_key(record);
    if (foreign)
        return str_c(amendment->arena, str_format(amendment->arena,
                                                  "its status is in `%.*s`, and adrfix reads only "
                                                  "the key `status`; rename it, or edit it by hand",
                                                  FMT(foreign->label)));
    const Record *model = find_model(snapshot, record);
    bool keeps_keys =
        record->document.frontmatter.exists
            ? !model || census->status_form == &form_frontmatter || census->has_mixed_forms
            : census_is_most(census, census->with_frontmatter) && !model;
    const Statement *key = record_statement(record, KEY_STATUS, IN_FRONTMATTER);
    if (key && !statement_is_blank(key))
        return SAYS_MORE;
    if (key || (keeps_keys && !blank))
        return amendment_edit(
            amendment, file,
            set_key(check_editor(&amendment->check), record, KEY_STATUS,
                    status_words(snapshot, amendment->arena, record, IN_FRONTMATTER, wanted).word,
                    VALUE_STRING));
    StatusWords words =
        status_words(snapshot, amendment->arena, model ? model : record, IN_BODY, wanted);
    Str value = words.whole.len ? words.whole : words.word;
    if (blank)
        return (statement_is_blank(blank) ? fill_blank : put_above_relations)(amendment, file,
                                                                              blank, value);
    if (record->unread_status)
        return "it seems to have a status that adrfix cannot read";
    const Statement *field = model ? record_status_in(model, IN_BODY)->statement : NULL;
    Str source = model ? model->document.text : (Str){0};
    if (field && field->form == &form_section)
        return add_section(amendment, file,
                           str_format(amendment->arena, "## %.*s", FMT(field->label)), value);
    size_t start = field ? line_start(source, field->layout->label.start) : 0;
    Str lead = field ? str_slice(source, start, field->items.items[0].span.start) : (Str){0};
    bool can_copy = field && !str_has_any(lead, "|\n") &&
                    field->layout->label.start - start <= STR("> - **").len;
    return restate_add_line(amendment, file,
                            CONCAT(amendment->arena, can_copy ? lead : STR("Status: "), value));
}

/* An unknown word, or a template's choices. */
static bool says_nothing_to_keep(const StatedStatus *status) {
    Str text = stated_status_text(status);
    return status->text.fault == STATUS_UNFILLED ||
           (status->text.fault == STATUS_UNKNOWN_WORD &&
            str_count_words(text) <= WORDS_IN_A_STATUS && !str_has_any(text, "0123456789[("));
}

/* An emoji that stood for the old status goes with it; emphasis stays. */
static Edit replace_word(const StatedStatus *status, StatusWords words) {
    Str old = stated_status_text(status);
    bool is_plain = str_equal(str_trim_set(old, "*_`."), status->text.word);
    bool keeps_marks =
        is_plain && (!words.whole.len || str_equal(str_trim_set(words.whole, "*_`."), words.word));
    return (Edit){EDIT_REPLACE_WORDS, .statement = status->statement, .item = status->item,
                  .old_words = keeps_marks ? status->text.word : old,
                  .text = keeps_marks || !words.whole.len ? words.word : words.whole};
}

static const char *restate_on_one_line(Amendment *amendment, FileId file, StatusWords words) {
    Str struck = {0};
    const char *obstacle = tail_take_off(amendment, file, &struck);
    const StatedStatus *status = record_status_in(amendment_record(amendment, file), IN_BODY);
    if (obstacle || !status_is_one_word(status))
        return obstacle ? obstacle : SAYS_MORE;
    obstacle = amendment_edit(amendment, file, replace_word(status, words));
    return obstacle ? obstacle : tail_put_back(amendment, file, struck);
}

/* Below a heading, a tail can stay. The date shows readers which status counts. */
static const char *append_status(Amendment *amendment, FileId file, const StatedStatus *status,
                                 StatusWords words, Date day) {
    Badge badge; /* It would go on showing the old status. */
    if (status->text.fault || badge_read(stated_status_text(status), &badge))
        return SAYS_MORE;
    if (tail_has_one_line(amendment_record(amendment, file), status->statement))
        return restate_on_one_line(amendment, file, words);
    Str text =
        CONCAT(amendment->arena, words.word, STR(" ("), date_day(amendment->arena, day), STR(")"));
    return amendment_edit(amendment, file,
                          (Edit){EDIT_ADD_ITEM,
                                 {.as_list = true},
                                 status->statement,
                                 .text = text,
                                 .item = status->statement->items.count - 1});
}

/* `Accepted on 2024-05-16`: below a heading it stays, and the new status follows it. */
static const char *restate_dated(Amendment *amendment, FileId file, const StatedStatus *status,
                                 StatusWords words, Date day) {
    const Record *record = amendment_record(amendment, file);
    Str old = stated_status_text(status);
    Date date = stated_status_date(status, record->settings);
    if (!date_is_real(date) || !str_is_slice_of(date.written, old) || status->text.fault ||
        status->text.relation)
        return append_status(amendment, file, status, words, day);
    Span word_at = span_of(old, status->text.word);
    Span date_at = span_of(old, date.written);
    Str between = str_slice(old, word_at.end, date_at.start);
    if (date_at.start < word_at.end || str_count_words(between) > 1 ||
        str_trim_set(str_from(old, date_at.end), ").*_ ").len)
        return append_status(amendment, file, status, words, day);
    Str text = CONCAT(amendment->arena,
                      str_trim_set(str_slice(old, 0, word_at.start), "*_").len
                          ? (Str){0}
                          : str_slice(old, 0, word_at.start),
                      words.word, between, date_write_like(amendment->arena, day, date),
                      str_from(old, date_at.end));
    bool grows = statement_has_lines(&record->document, status->statement);
    return amendment_edit(amendment, file,
                          grows ? (Edit){EDIT_ADD_ITEM,
                                         {.as_list = true},
                                         status->statement,
                                         .text = text,
                                         .item = status->item}
                                : (Edit){EDIT_REPLACE_WORDS, .statement = status->statement,
                                         .item = status->item, .old_words = old, .text = text});
}

static const char *restate_in_body(Amendment *amendment, FileId file, StatusText wanted, Date day) {
    const Record *record = amendment_record(amendment, file);
    const StatedStatus *status = record_status_in(record, IN_BODY);
    StatusWords words =
        status_words(&amendment->snapshot, amendment->arena, record, IN_BODY, wanted);
    if (date_is_real(history_date(record)))
        return amendment_edit(amendment, file,
                              history_entry(amendment->arena, record, day, words.word));
    if (status_is_one_word(status) || says_nothing_to_keep(status))
        return amendment_edit(amendment, file, replace_word(status, words));
    if (status->text.relation == KEY_SUPERSEDES && !status->text.has_tail)
        return amendment_edit(amendment, file,
                              (Edit){EDIT_REPLACE_WORDS, .statement = status->statement,
                                     .item = status->item, .old_words = status->text.word,
                                     .text = words.word});
    return restate_dated(amendment, file, status, words, day);
}

static const char *restate_in_frontmatter(Amendment *amendment, FileId file, StatusText wanted,
                                          Date day) {
    const Record *record = amendment_record(amendment, file);
    const StatedStatus *status = record_status_in(record, IN_FRONTMATTER);
    const StatedStatus *copy = record_status_in(record, IN_BODY);
    if (!status_is_one_word(status) && !says_nothing_to_keep(status))
        return SAYS_MORE;
    Restatement edits = {0};
    Str word =
        status_words(&amendment->snapshot, amendment->arena, record, IN_FRONTMATTER, wanted).word;
    PUSH(amendment->arena, &edits.edits,
         (Edit){EDIT_SET_VALUE, .statement = status->statement, .text = word});
    if (copy && status_is_one_word(copy) && !status_agrees(copy->text, wanted))
        PUSH(amendment->arena, &edits.edits,
             replace_word(copy, status_words(&amendment->snapshot, amendment->arena, record,
                                             IN_BODY, wanted)));
    bool copy_says_more =
        copy && !status_is_one_word(copy) && status_agrees(copy->text, status->text);
    const char *obstacle = amendment_apply(amendment, file, edits);
    if (obstacle || !copy_says_more)
        return obstacle;
    obstacle = restate_in_body(amendment, file, wanted, day);
    copy = record_status_in(amendment_record(amendment, file), IN_BODY);
    return obstacle || (copy && copy->text.value == wanted.value) ? obstacle : SAYS_MORE;
}

const char *restate_status(Amendment *amendment, FileId file, StatusText wanted, Date day) {
    const Record *record = amendment_record(amendment, file);
    const StatedStatus *status = record_stated_status(record);
    if (record_is_broken(record))
        return amendment_apply(amendment, file, (Restatement){0});
    const char *obstacle = !status ? give_status(amendment, file, wanted)
                           : statement_is_key(status->statement)
                               ? restate_in_frontmatter(amendment, file, wanted, day)
                               : restate_in_body(amendment, file, wanted, day);
    if (obstacle || record_status(amendment_record(amendment, file)) == wanted.value)
        return obstacle;
    return "the rest of its status would overrule the new one; edit it by hand";
}
