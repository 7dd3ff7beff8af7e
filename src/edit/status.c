#include "edit/status.h"

#include "base/buf.h"
#include "base/lines.h"
#include "edit/keys.h"
#include "forms/addition.h"
#include "forms/blank.h"
#include "markdown/label.h"
#include "status/marks.h"
#include "style/style.h"
#include "words/date_form.h"
#include "words/decoration.h"

#define EMPHASIS "*_"
#define BY_HAND "; edit it by hand"

static Date date_in(const Record *record, Str text) {
    return date_find(text, text.len, record->settings->date_order);
}

/* `2024-01-03` or `since 2024-01-03` below it, or a date in a comment beside it. */
static bool is_dated_nearby(const Record *record, const StatedStatus *status) {
    const Statement *statement = status->statement;
    Str text = record->document.text;
    size_t end = statement->items.items[status->item].span.end;
    if (date_in(record, statement_comment(statement, text, end)).written.len)
        return true;
    bool is_last = status->item + 1 == statement->items.count;
    Str below = is_last ? line_rest(text, line_next(text, end))
                        : statement->items.items[status->item + 1].text;
    Date date = date_in(record, below);
    if (statement_is_key(statement) || !date.written.len || str_has_any(below, "["))
        return false;
    /* Past the statement, a labelled date is a field of the record's. */
    Str before = str_slice(below, 0, span_of(below, date.written).start);
    return is_last ? str_count_words(before) <= 1 && !str_has_any(before, ":|*#") &&
                         !str_contains(before, STR("："))
                   : str_count_words(before) < WORDS_IN_A_STATUS;
}

/* A table of only `Date` and `Status` is a history with one row so far. */
static bool is_dated_in_its_row(const Record *record, const Statement *statement) {
    static Pattern two_cells = {.source = "^\\h*\\|?[^|]+\\|[^|]+\\|?\\h*$"};
    Str text = record->document.text;
    Str row = line_rest(text, line_start(text, statement->items.items[0].span.start));
    return statement->form == &form_columns && pattern_find(&two_cells, row, NULL) &&
           date_in(record, row).written.len;
}

bool status_is_bare(const Record *record, const StatedStatus *status) {
    return status_is_word_or_badge(stated_status_text(status), status->text) &&
           !is_dated_nearby(record, status) && !is_dated_in_its_row(record, status->statement);
}

/* A command also replaces an unknown word, or a template's choices. A list, an arrow or a date
 * gives a history instead. */
static bool can_be_replaced(Editor editor, const Record *record, const StatedStatus *status) {
    static Pattern arrow = {.source = "(?&arrow)"};
    const Statement *statement = status->statement;
    Str text = stated_status_text(status);
    if (!editor.today || !status->text.fault)
        return status_is_bare(record, status);
    if ((statement_is_key(statement) && statement->shape == SHAPE_LIST &&
         statement->items.count > 1) ||
        pattern_find(&arrow, text, NULL) || date_in(record, text).written.len ||
        is_dated_nearby(record, status))
        return false;
    return status->text.fault == STATUS_UNFILLED ||
           (status->text.fault == STATUS_UNKNOWN_WORD &&
            str_count_words(text) <= WORDS_IN_A_STATUS && !str_has_any(text, "0123456789[("));
}

static const char *refusal(Editor editor, const Record *record, const StatedStatus *old) {
    const char *reason = "its status says more than one word, and that is never overwritten";
    if (old->text.fault)
        reason = "its status cannot be read";
    else if (is_dated_nearby(record, old) || is_dated_in_its_row(record, old->statement))
        reason = "the date beside its status would pass for the new one's";
    return editor.today ? str_c(editor.arena, CONCAT(editor.arena, str_of(reason), STR(BY_HAND)))
                        : reason;
}

void status_set_key(Editor editor, const Record *record, const StatedStatus *old, Str text,
                    RecordChange *change) {
    PUSH(editor.arena, &change->edits, set_key(editor, record, KEY_STATUS, text, VALUE_STRING));
    if (!old || (can_be_replaced(editor, record, old) && (editor.today || !old->text.completed)))
        return;
    if (editor.today && !statement_has_one_value(old->statement))
        change->obstacle = "its status is a list, which may be its history" BY_HAND;
    else if (!editor.today || old->text.relation || old->text.fault == STATUS_CUT ||
             is_dated_nearby(record, old) || record_value(record, KEY_STATUS_NOTE))
        change->obstacle = refusal(editor, record, old);
    else
        PUSH(editor.arena, &change->edits,
             set_key(editor, record, KEY_STATUS_NOTE, stated_status_text(old), VALUE_STRING));
}

/* Emphasis stays. An emoji, a badge or a colour stood for the old status, and goes with it. */
static Splice new_word(Str text, StatusText old, NewStatus now) {
    StatusWords words = now.words;
    const char *marks = str_has_any(words.word, "[") ? EMPHASIS "." : EMPHASIS ".`";
    bool is_same = old.value == now.value && !is_one_of(str_at(text, 0), "[{`!<");
    bool keeps_marks =
        old.word.len && (is_same || str_equal(str_trim_set(text, marks), old.word)) &&
        (!words.whole.len || str_equal(str_trim_set(words.whole, marks), words.word));
    if (keeps_marks)
        return (Splice){span_of(text, old.word), words.word};
    return (Splice){{0, text.len}, words.whole.len ? words.whole : words.word};
}

/* In `Accepted (supersedes X)`, X holds whatever the word is. An emoji would not. */
static bool only_adds_predecessors(const Record *record, const StatedStatus *status) {
    return status->text.relation == KEY_SUPERSEDES && !status->text.fault &&
           !status->text.has_tail && !is_dated_nearby(record, status) &&
           str_starts(str_trim_set(stated_status_text(status), EMPHASIS "`"), status->text.word);
}

/* `amends ADR-3` and `Deciders: Bo` still hold when the status has changed. */
static bool holds_other_facts(Editor editor, const Record *record, Str text) {
    static Pattern field = {.source = "(\\p{L}[\\p{L} -]*)[*_]*(?&colon)"};
    Match match;
    for (Str rest = text; pattern_find(&field, rest, &match);
         rest = str_from(rest, span_of(rest, match.group[0]).end))
        if (settings_label(record->settings, match.group[1]) != KEY_OTHER)
            return true;
    Viewpoint from = {editor.arena, editor.snapshot->catalog, record->identity};
    ReferenceList references = references_read(&from, text);
    EACH (const Reference, reference, references)
        if (reference_is_ours(reference))
            return true;
    return false;
}

/* `~~Accepted (for now)~~ Deprecated`. The text is unset where half a sentence would be left
 * standing, a fact would be struck too, or a heading's `{#anchor}` would not stay last. */
static Splice strike(Editor editor, const Record *record, const StatedStatus *old, NewStatus now) {
    static Pattern unfit = {.source = "(?&colon)[*_]*$|~~|\\{#"};
    Items items = old->statement->items;
    Str text = label_without_break(stated_status_text(old));
    Str current = without_struck_start(text);
    StatusText status = status_read(current, record->settings);
    if (items.count > 1 || str_has_any(str_span(record->document.text, items.items->span), "\n") ||
        is_dated_nearby(record, old) || status_serves_log4brains(editor, record, old))
        return (Splice){0};
    if (current.len < text.len && status_is_word_or_badge(current, status)) {
        Splice word = new_word(current, status, now);
        return (Splice){span_of(text, str_span(current, word.span)), word.text};
    }
    if (pattern_find(&unfit, current, NULL) || record_relations_in(record, old->statement).count ||
        holds_other_facts(editor, record, current))
        return (Splice){0};
    return (Splice){span_of(text, current),
                    CONCAT(editor.arena, STR("~~"), current, STR("~~ "),
                           now.words.whole.len ? now.words.whole : now.words.word)};
}

static Date entry_date(const Record *record, const Item *entry) {
    return date_read(str_trim_set(entry->text, "|( "), record->settings->date_order);
}

Date status_entry_date(const Record *record, const StatedStatus *status) {
    return entry_date(record, &status->statement->items.items[status->item]);
}

static size_t indentation(const Record *record, const Item *entry) {
    size_t start = line_start(record->document.text, entry->span.start);
    return str_skip(record->document.text, start, is_blank) - start;
}

/* At the history's latest end. Entries that change no status, such as "Updated", show the order
 * too; where all are of one day, the status that counts does. */
static Edit place_entry(const Record *record, const StatedStatus *status, Str text) {
    Items items = status->statement->items;
    const Item *own = &items.items[status->item];
    const Item *first = own;
    const Item *last = own;
    EACH (const Item, item, items) {
        if (!date_is_real(entry_date(record, item)) ||
            indentation(record, item) != indentation(record, own))
            continue;
        first = item < first ? item : first;
        last = item > last ? item : last;
    }
    int top = date_number(entry_date(record, first));
    int bottom = date_number(entry_date(record, last));
    bool newest_first = top > bottom || (top == bottom && own == first && last != own &&
                                         status_is_mentioned(last->text, status->text.value));
    return (Edit){EDIT_ADD_ITEM,
                  .manner.as_list = true,
                  .statement = status->statement,
                  .text = text,
                  .item = (size_t)((newest_first ? first : last) - items.items),
                  .goes_first = newest_first};
}

/* What closes the emphasis or the parenthesis that `head` leaves open. */
static Str closing_of(Arena *arena, Str head) {
    size_t start = str_until(head, EMPHASIS);
    Str emphasis = str_slice(head, start, str_skip_set(head, start, EMPHASIS));
    bool is_closed = str_has_any(str_from(head, start + emphasis.len), EMPHASIS);
    Str aside = str_from(head, str_find_last(head, '('));
    return CONCAT(arena, aside.len && !str_has_any(aside, ")") ? STR(")") : (Str){0},
                  is_closed ? (Str){0} : emphasis);
}

/* The entry that counts, with another day and other words, and with a row's further cells empty. */
static Str history_entry(Arena *arena, const Record *record, const StatedStatus *old, Date day,
                         Str words) {
    /* An emoji belongs to the old status; a dash or a colon of any script does not. */
    static Pattern separator = {
        .source =
            "^[\\x{0}-\\x{A0}\\x{B7}\\x{2010}-\\x{2022}\\x{2192}\\x{3000}\\x{FF01}-\\x{FF5E}]*"};
    Str model = stated_status_text(old);
    Date latest = status_entry_date(record, old);
    Span date = span_of(model, latest.written);
    Span word = span_of(model, old->text.word);
    Str between = str_slice(model, date.end + latest.time.len, word.start);
    if (old->text.relation && str_is_slice_of(old->text.rest, between)) /* as in Japanese */
        between.len = span_of(between, old->text.rest).start;
    Match match;
    between = pattern_find(&separator, between, &match) ? match.group[0] : STR(" ");
    Str head = CONCAT(arena, str_slice(model, 0, date.start), date_write_like(arena, day, latest),
                      str_trim_end(between, EMPHASIS "`[!"));
    Buf entry = {.arena = arena};
    buf_add(&entry, CONCAT(arena, head, words, closing_of(arena, head)));
    if (statement_item_is_row(&record->document, old->statement, old->item))
        for (size_t at = word.end; at < model.len; at++)
            if (model.data[at] == '|' && str_at(model, at - 1) != '\\')
                buf_add(&entry, STR(" |"));
    return buf_str(&entry);
}

static Edit new_entry(Arena *arena, const Record *record, const StatedStatus *old, NewStatus now) {
    Str text = now.entry.len ? now.entry : now.words.word;
    if (date_is_real(status_entry_date(record, old)))
        return place_entry(record, old, history_entry(arena, record, old, now.day, text));
    if (now.entry.len == 0)
        text = CONCAT(arena, text, STR(" ("), date_day(arena, now.day), STR(")"));
    return (Edit){EDIT_ADD_ITEM, .manner.as_list = true, .statement = old->statement, .text = text,
                  .item = old->statement->items.count - 1};
}

/* The status has lines of its own, and does not stand in its heading. */
static bool has_room_for_entries(const Record *record, const Statement *statement) {
    return statement_has_lines(&record->document, statement) &&
           (statement->items.count > 1 ||
            line_start(record->document.text, statement->items.items[0].span.start) >
                statement->layout->label.start);
}

bool status_set_in_body(Editor editor, const Record *record, const StatedStatus *old, NewStatus now,
                        RecordChange *change) {
    Str text = stated_status_text(old);
    bool is_history = date_is_real(status_entry_date(record, old));
    bool has_room = has_room_for_entries(record, old->statement);
    /* Outside a history, a picture or a tick would go on showing the old status. */
    bool can_keep =
        !old->text.fault && ((is_history && has_room) ||
                             (editor.today && !str_contains(text, STR("![")) && !is_ticked(text)));
    Splice splice = {0};
    if (can_be_replaced(editor, record, old)) {
        splice = new_word(text, old->text, now);
    } else if (can_keep && only_adds_predecessors(record, old) && !now.entry.len) {
        splice = (Splice){span_of(text, old->text.word), now.words.word};
    } else if (can_keep && has_room) {
        PUSH(editor.arena, &change->edits, new_entry(editor.arena, record, old, now));
        change->words = LAST(change->edits).text;
        return true;
    } else if (can_keep) {
        splice = strike(editor, record, old, now);
    }
    bool stands_alone = status_serves_log4brains(editor, record, old);
    if (!str_is_set(splice.text))
        change->obstacle = refusal(editor, record, old);
    else if (stands_alone && old->statement->layout->comment.len)
        change->obstacle = "log4brains takes the comment for a part of the status; move it";
    change->words = splice.text;
    /* From the item's start, so that the words are not found in a struck status before them. */
    PUSH(editor.arena, &change->edits,
         (Edit){EDIT_REPLACE_WORDS, .statement = old->statement, .item = old->item,
                .old_words = str_slice(text, 0, splice.span.end),
                .text = CONCAT(editor.arena, str_slice(text, 0, splice.span.start), splice.text),
                .drops_comment = stands_alone});
    return false;
}

const StatedStatus *status_copy(Editor editor, const Record *record, Status wanted) {
    const StatedStatus *key = record_status_in(record, IN_FRONTMATTER);
    const StatedStatus *copy = record_status_in(record, IN_BODY);
    if (!key || !copy || !copy->text.value || (copy->text.value == wanted && wanted != STATUS_OWN))
        return NULL;
    return editor.today || (status_is_bare(record, copy) && copy->text.value == key->text.value)
               ? copy
               : NULL;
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
    const StatedStatus *status = record_status_in(record, IN_BODY);
    size_t title = record->title.line;
    if (title == NOT_FOUND)
        return (RecordChange){.obstacle = "it has no title, so its form is unknown"};
    size_t last = title + markdown_is_underlined(body, title);
    if (status && status->statement->form != &form_section &&
        status->statement->layout->label.start > record->title.span.start) {
        last = markdown_line_at(body, status->statement->layout->label.start);
        while (last + 1 < body->lines.count && markdown_is_adjacent(body, last + 1) &&
               markdown_line(body, last + 1)->kind == LINE_TEXT)
            last++;
    } else if (last + 1 < body->lines.count && markdown_line(body, last + 1)->opens_item &&
               record_has_body_metadata(record) &&
               str_starts(markdown_source(body, last + 1), str_slice(line, 0, 2))) {
        size_t list = markdown_line(body, last + 1)->span.start;
        return replace_text(
            editor, (Splice){{list, list}, CONCAT(editor.arena, line, lines_break_of(body->text))});
    }
    return paragraph_after(editor, body, last, line);
}

#define NAMES_ONLY_OTHERS "its status names only other records" BY_HAND

/* `Status:` or `## Status`, with nothing after it, or only `Supersedes X`. */
static RecordChange fill_field(Editor editor, const Record *record, const Statement *field,
                               Str value) {
    const Document *document = &record->document;
    if (field->items.count == 0)
        return replace_text(editor,
                            blank_fill(editor.arena, document_body(document), field, value));
    if (statement_is_blank(field))
        return replace_text(editor, (Splice){field->items.items[0].span, value});
    size_t start = line_start(document->text, field->items.items[0].span.start);
    if (field->form != &form_section || start <= field->layout->label.start)
        return (RecordChange){.obstacle = NAMES_ONLY_OTHERS};
    Str gap = lines_break_of(document->text);
    return replace_text(editor, (Splice){{start, start}, CONCAT(editor.arena, value, gap, gap)});
}

/* As a section or a line like the model's, which may be NULL. */
static RecordChange add_field(Editor editor, const Record *record, const Record *model, Str value) {
    const Statement *field = model ? record_status_in(model, IN_BODY)->statement : NULL;
    Str lead = STR("Status: ");
    if (field && field->form == &form_section) {
        const Markdown *body = document_body(&record->document);
        size_t title = record->title.line;
        size_t next = title == NOT_FOUND ? title : markdown_next_heading(body, title + 1);
        Str gap = lines_break_of(body->text);
        if (next < body->lines.count) /* Else prose would come to stand in the new section. */
            return paragraph_after(editor, body, next - 1,
                                   CONCAT(editor.arena, STR("## "), field->label, gap, gap, value));
        lead = CONCAT(editor.arena, field->label, STR(": "));
    } else if (field) {
        size_t start = line_start(model->document.text, field->layout->label.start);
        Str own = str_slice(model->document.text, start, field->items.items[0].span.start);
        if (!str_has_any(own, "|\n") && field->layout->label.start - start <= STR("> - **").len)
            lead = own;
    }
    return field_line_add(editor, record, CONCAT(editor.arena, lead, value));
}

/* For a record that has none, after the latest of its collection that has one in the body. */
static RecordChange add_status(Editor editor, const Record *record, StatusText wanted) {
    const Snapshot *snapshot = editor.snapshot;
    const Statement *field = record_statement(record, KEY_STATUS, IN_BODY);
    const Statement *key = record_statement(record, KEY_STATUS, IN_FRONTMATTER);
    const char *unread = status_unread(editor, record);
    if (unread || (key && !statement_is_blank(key)))
        return (RecordChange){.obstacle = unread ? unread : NAMES_ONLY_OTHERS};
    const Record *model = NULL;
    EACH (const Record *const, other, style_of(snapshot, record)->records) {
        const StatedStatus *status = record_status_in(*other, IN_BODY);
        model = status && !status->text.fault ? *other : model;
    }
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
    return field ? fill_field(editor, record, field, value)
                 : add_field(editor, record, model, value);
}

RecordChange status_set(Editor editor, const Record *record, StatusText wanted) {
    const StatedStatus *old = record_stated_status(record);
    if (!old)
        return add_status(editor, record, wanted);
    RecordChange change = {0};
    if (statement_is_key(old->statement)) {
        Str text = status_words(editor.snapshot, editor.arena, record, IN_FRONTMATTER, wanted).word;
        if (only_adds_predecessors(record, old)) {
            Splice word = {span_of(stated_status_text(old), old->text.word), text};
            text = splices_apply(editor.arena, stated_status_text(old), (SpliceList){&word, 1});
            old = NULL;
        }
        status_set_key(editor, record, old, text, &change);
        old = status_copy(editor, record, wanted.value);
    }
    if (old) {
        StatusWords words = status_words(editor.snapshot, editor.arena, record, IN_BODY, wanted);
        status_set_in_body(editor, record, old,
                           (NewStatus){wanted.value, words, .day = *editor.today}, &change);
    }
    return change;
}
