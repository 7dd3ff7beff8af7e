#include "record/unread_status.h"

#include "base/utf8.h"
#include "markdown/label.h"
#include "status/supersession.h"
#include "words/decoration.h"
#include "words/lexicon.h"

static Status bare_status(const Record *record, Str text) {
    StatusText status = status_read(text, record->settings);
    return status.has_tail ? STATUS_NONE : status.value;
}

/* `statut`, `state: accepted`, or `status` within another key. */
static bool is_foreign_key(const Record *record, const Statement *key) {
    EACH (const Item, item, key->items)
        if (key->shape != SHAPE_LIST && bare_status(record, item->text))
            return true;
    return settings_label(record->settings, key->label) == KEY_STATUS;
}

/* What follows the label in `"status": "accepted"`, `status = "accepted"`, `<th>Status</th>` or
 * `| Status |`. Unset if the line has no such label. */
static Str after_label(const Record *record, Str line) {
    static Pattern labelled = {
        .source = "(?:^|[\"'>{,|]|<!--)[\\h*]*(\\p{L}+)[\"'*]*\\h*(?:[:=]|(?=</|\\|))"
                  "(?:[\\h:\"']|<[^<>]*+>)*+([^\"'<,>|-]*)"};
    for (Match match; pattern_find(&labelled, line, &match);
         line = str_from(line, span_of(line, match.group[1]).end))
        if (settings_label(record->settings, match.group[1]) == KEY_STATUS)
            return match.group[2];
    return (Str){0};
}

/* `Status:` or `### Status`, wherever it stands outside code, a comment and an aside. */
static bool opens_with_label(const Record *record, const Markdown *body, size_t line) {
    const Line *own = markdown_line(body, line);
    Str text = without_leading_decoration(
        label_after_tags(str_trim_set(markdown_content(body, line), "| ")));
    size_t length = 0;
    bool is_markup = own->kind == LINE_HTML && !markdown_in_comment(body, own->span.start);
    return (own->kind == LINE_TEXT || own->kind == LINE_HEADING || is_markup) && !own->aside &&
           settings_label_at(record->settings, text, &length) == KEY_STATUS &&
           !is_alnum(str_at(text, str_skip(text, length, is_blank)));
}

/* The status that the line shows: after a label, alone, as a badge, or in a title's brackets. */
static Status status_on_line(const Record *record, const Markdown *body, size_t line) {
    static Pattern bracketed = {.source = "^\\[[^][]+]|[[(][^][()]+[])]$"};
    Str content = markdown_content(body, line);
    Match match;
    if (markdown_is_heading(body, line))
        return pattern_find(&bracketed, content, &match)
                   ? bare_status(record, str_trim_set(match.group[0], "[]()"))
                   : STATUS_NONE;
    Str value = after_label(record, markdown_source(body, line));
    if (str_is_set(value))
        return bare_status(record, value);
    return markdown_is_text(body, line) ? bare_status(record, content) : STATUS_NONE;
}

/* Above the first section a label is enough, and so is `*Proposed, 2024-01-05*`. */
static bool may_open_with_a_status(const Record *record, const Markdown *body, size_t line) {
    enum { MOST_WORDS = 5 };
    Str content = markdown_content(body, line);
    if (str_is_set(after_label(record, markdown_source(body, line))) &&
        !markdown_in_comment(body, markdown_line(body, line)->span.start))
        return true;
    return status_on_line(record, body, line) ||
           (markdown_line(body, line)->kind == LINE_TEXT &&
            str_count_words(content) <= MOST_WORDS && status_is_mentioned(content, STATUS_NONE) &&
            !supersession_read_forward(without_leading_decoration(content)).key);
}

/* Further down, code has statuses of its own, so a label needs a record's status: after it, or with
 * a date in the first row below it. */
static bool may_go_on_with_a_status(const Record *record, const Markdown *body, size_t line) {
    Str row = line + 2 < body->lines.count ? markdown_source(body, line + 2) : (Str){0};
    return str_is_set(after_label(record, markdown_source(body, line))) &&
           (status_on_line(record, body, line) ||
            (str_has_any(row, "|") && date_find(row, row.len, ORDER_DMY).written.len));
}

/* In a language that adrfix lacks, a status is a word below a heading of its own. */
static bool is_a_lone_word(const Markdown *body, size_t heading) {
    return markdown_is_text(body, heading + 1) &&
           markdown_next_heading(body, heading + 1) == heading + 2 &&
           !lexicon_get(TERM_HEADING, markdown_heading_name(body, heading)) &&
           str_count_words(markdown_content(body, heading + 1)) == 1 &&
           !is_one_of(str_last(markdown_content(body, heading + 1)), ".!?");
}

static size_t first_section(const Record *record, const Markdown *body) {
    size_t title = record->title.line;
    return markdown_next_heading(body, title == NOT_FOUND ? 0 : title + 1);
}

static bool may_hold_a_status(const Record *record, const Markdown *body, size_t line,
                              size_t sections) {
    if (line < sections)
        return may_open_with_a_status(record, body, line);
    return may_go_on_with_a_status(record, body, line) ||
           (line == sections && is_a_lone_word(body, line));
}

static UnreadStatus unread_on(const Markdown *body, size_t line) {
    return (UnreadStatus){true, span_of(body->text, markdown_content(body, line)).start};
}

static const Statement *unread_key(const Record *record) {
    Statements keys = document_keys(&record->document);
    EACH (const Statement, key, keys)
        if (key->key == KEY_OTHER && is_foreign_key(record, key))
            return key;
    return NULL;
}

UnreadStatus record_unread_status(const Record *record, StatusSign sign) {
    bool guesses = sign == BY_ANY_SIGN;
    const Statement *key = guesses ? unread_key(record) : NULL;
    if (key)
        return (UnreadStatus){true, statement_label_span(key).start, key};
    const Statement *blank = record_statement(record, KEY_STATUS, IN_BODY);
    if (blank && guesses)
        return (UnreadStatus){blank->layout->has_more, blank->layout->label.start};
    if (!guesses && !record->document.has_labels)
        return (UnreadStatus){0};
    const Markdown *body = document_body(&record->document);
    size_t sections = first_section(record, body);
    for (size_t line = 0; line < body->lines.count; line++)
        if (opens_with_label(record, body, line) ||
            (guesses && may_hold_a_status(record, body, line, sections)))
            return unread_on(body, line);
    return (UnreadStatus){0};
}

UnreadStatus record_unread_copy(const Record *record) {
    const Markdown *body = document_body(&record->document);
    const StatedStatus *own = record_status_in(record, IN_BODY);
    Statements keys = document_keys(&record->document);
    EACH (const Statement, key, keys)
        if (key->key == KEY_OTHER && key->shape == SHAPE_SCALAR && record_status(record) &&
            phrase_equal(statement_text(key), record_stated_status(record)->text.word))
            return (UnreadStatus){true, statement_label_span(key).start, key};
    size_t sections = record_status(record) ? first_section(record, body) : 0;
    for (size_t line = 0; line < sections; line++)
        if (!(own &&
              span_holds(own->statement->layout->lines, markdown_line(body, line)->span.start)) &&
            status_on_line(record, body, line) == record_status(record))
            return unread_on(body, line);
    return (UnreadStatus){0};
}
