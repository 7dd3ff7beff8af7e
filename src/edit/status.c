#include "edit/status.h"

#include "base/lines.h"
#include "edit/keys.h"
#include "edit/shape.h"
#include "forms/edit.h"
#include "markdown/label.h"
#include "record/unread_status.h"
#include "status/status.h"
#include "style/style.h"
#include "words/date.h"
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
 * gives a history instead, and markup is a site's. */
static bool can_be_replaced(Editor editor, const Record *record, const StatedStatus *status) {
    static Pattern arrow = {.source = "(?&arrow)"};
    const Statement *statement = status->statement;
    Str text = stated_status_text(status);
    if (!editor.today || !status->text.fault)
        return status_is_bare(record, status);
    if ((statement_is_key(statement) && statement->shape == SHAPE_LIST &&
         statement->items.count > 1) ||
        pattern_find(&arrow, text, NULL) || holds_markup(text) ||
        date_in(record, text).written.len || is_dated_nearby(record, status))
        return false;
    return status->text.fault == STATUS_UNFILLED ||
           (status->text.fault == STATUS_UNKNOWN_WORD &&
            str_count_words(text) <= WORDS_IN_A_STATUS && !str_has_any(text, "0123456789[("));
}

static const char *refusal(Editor editor, const Record *record, const StatedStatus *old) {
    const char *reason = "its status says more than one word, and that is never overwritten";
    if (old->text.fault)
        reason = "its status cannot be read";
    else if (is_dated_nearby(record, old))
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

/* `Deciders: Bo` still holds when the status has changed, and so does `amends ADR-3`. */
static bool holds_a_field(const Record *record, Str text) {
    static Pattern field = {.source = "(\\pL[\\pL -]*?)[*_]*(?:(?&colon)|(?<=\\*\\*)\\h|"
                                      "\\h+(?:(?&dash)|(?&divider)|(?&arrow)|=)\\h)"};
    Match match;
    for (Str rest = text; pattern_next(&field, &rest, &match);)
        if (settings_label(record->settings, match.group[1]) != KEY_OTHER)
            return true;
    return false;
}

static bool names_a_record(Editor editor, const Record *record, Str text) {
    Viewpoint from = {editor.arena, editor.snapshot->catalog, record->identity};
    ReferenceList references = references_read(&from, text);
    EACH (const Reference, reference, references)
        if (reference_is_ours(reference))
            return true;
    return false;
}

/* `Accepted · Phase: 2 · Area: tills`: all that follows the word is other fields. */
static bool only_shares_its_line(StatusText status) {
    static Pattern fields = {
        .source =
            "^(?:\\h*(?&divider)\\h*[*_]*\\pL[\\pL -]*[*_]*(?&colon)[^|\\x{B7}\\x{2022}]*)+$"};
    return !status.relation && pattern_find(&fields, status.rest, NULL);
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
    Str words = now.words.whole.len ? now.words.whole : now.words.word;
    /* After a successor, those fields would read as a limit to the supersession. */
    if (only_shares_its_line(status) && str_starts(current, status.word))
        return (Splice){span_of(text, status.word), now.entry.len ? (Str){0} : words};
    if (pattern_find(&unfit, current, NULL) || record_relations_in(record, old->statement).count ||
        holds_a_field(record, current) || names_a_record(editor, record, current))
        return (Splice){0};
    return (Splice){span_of(text, current),
                    CONCAT(editor.arena, STR("~~"), current, STR("~~ "), words)};
}

static Date entry_date(const Record *record, const Item *entry) {
    return date_read(str_trim_set(entry->text, "|( "), record->settings->date_order);
}

Date status_entry_date(const Record *record, const StatedStatus *status) {
    return entry_date(record, &status->statement->items.items[status->item]);
}

/* Like the entry that counts, at the history's latest end. Entries that change no status, such as
 * "Updated", show the order too. The text is unset if more than marks stand around that entry's
 * date, as in a table. */
static Edit history_entry(Arena *arena, const Record *record, const StatedStatus *old, Date day,
                          Str words) {
    /* An emoji belongs to the old status; a dash or a colon of any script does not. */
    static Pattern marks = {.source =
                                "^([*_]*)\\{\\}((?:(?&colon))?\\1(?:\\h|(?&dash)|(?&colon))+)"};
    Items items = old->statement->items;
    const Item *first = &items.items[old->item];
    const Item *last = first;
    EACH (const Item, item, items) {
        if (date_is_real(entry_date(record, item))) {
            first = item < first ? item : first;
            last = item > last ? item : last;
        }
    }
    bool newest_first =
        date_number(entry_date(record, first)) > date_number(entry_date(record, last));
    Edit edit = {EDIT_ADD_ITEM, .manner.as_list = true, .statement = old->statement,
                 .item = (size_t)((newest_first ? first : last) - items.items),
                 .goes_first = newest_first};
    Str model = stated_status_text(old);
    Date latest = status_entry_date(record, old);
    Span date = span_of(model, latest.written);
    Str around = CONCAT(arena, str_slice(model, 0, date.start), STR("{}"),
                        str_from(model, date.end + latest.time.len));
    Match match;
    if (pattern_find(&marks, around, &match))
        edit.text = CONCAT(arena, match.group[1], date_write_like(arena, day, latest),
                           match.group[2], words);
    return edit;
}

/* A word is always dated, or nobody could tell which of the two holds. */
static Edit new_entry(Editor editor, const Record *record, const StatedStatus *old, NewStatus now) {
    Arena *arena = editor.arena;
    Str text = now.entry.len ? now.entry : now.words.word;
    if (date_is_real(status_entry_date(record, old)))
        return history_entry(arena, record, old, now.day, text);
    ShapeParts parts = {text, now.entry.len ? (Str){0} : leading_emoji(now.words.whole), now.day};
    Shaped alike =
        status_in_shape(arena, record->settings, IN_BODY, stated_status_text(old), parts);
    if (alike.is_dated && str_last(text) != '.' && !str_has_any(str_slice(text, 0, 1), "*_"))
        text = alike.text;
    else if (now.entry.len == 0)
        text = CONCAT(arena, with_mark(arena, parts.mark, text), STR(" ("),
                      date_day(arena, now.day), STR(")"));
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
    Badge badge;
    bool is_drawn = str_contains(text, STR("![")) || badge_read(without_decoration(text), &badge);
    /* Outside a history, a picture or a tick would go on showing the old status. */
    bool can_keep = (!old->text.fault || (editor.today && status_common_word(old).len)) &&
                    ((is_history && has_room) || (editor.today && !is_drawn && !is_ticked(text)));
    Splice splice = {0};
    if (can_be_replaced(editor, record, old)) {
        splice = new_word(text, old->text, now);
    } else if (can_keep && has_room) {
        PUSH(editor.arena, &change->edits, new_entry(editor, record, old, now));
        change->words = LAST(change->edits).text;
        if (!str_is_set(change->words))
            change->obstacle = "its status is a history, in a form that adrfix cannot write";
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
    const StatedStatus *first = record_stated_status(record);
    EACH (const StatedStatus, copy, record->statuses)
        if (first && copy != first && !statement_is_key(copy->statement) && copy->text.value &&
            (copy->text.value != wanted || wanted == STATUS_OWN) &&
            (editor.today ||
             (status_is_bare(record, copy) && copy->text.value == first->text.value)))
            return copy;
    return NULL;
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
    size_t above = record->title.line;
    if (above != NOT_FOUND) {
        above += markdown_is_underlined(body, above);
    } else if (status) {
        above = markdown_line_at(body, status->statement->items.items[status->item].span.start);
        while (above + 1 < markdown_next_heading(body, above + 1) &&
               markdown_is_adjacent(body, above + 1))
            above++;
    } else {
        return (RecordChange){.obstacle = "it has no title, so its form is unknown"};
    }
    RecordChange change = paragraph_after(editor, body, above, line);
    change.words = line;
    change.is_guess = true;
    return change;
}

RecordChange status_set_aside(Editor editor, const Record *record) {
    const StatedStatus *old = record_status_in(record, IN_BODY);
    const Statement *field = old ? old->statement : NULL;
    if (!field || !(old->text.has_tail || old->text.relation == KEY_SUPERSEDES) ||
        !field->form->takes_siblings || field->items.count > 1 || field->layout->goes_last ||
        record_statement(record, KEY_PREVIOUS_STATUS, IN_BODY) ||
        status_serves_log4brains(editor, record, old))
        return (RecordChange){0};
    Str said = stated_status_text(old);
    Str text = record->document.text;
    Span label = field->layout->label;
    Span value = field->items.items->span;
    Str colon = str_slice(text, label.end, value.start);
    if (lines_count_breaks(colon) || closes_bold(said) ||
        str_last(str_trim_end(said, EMPHASIS)) == ':' || holds_a_field(record, said))
        return (RecordChange){0};
    Str lead = str_slice(text, field->layout->lines.start, label.start);
    Str end = str_contains(line_rest(text, value.end), STR("<!--")) ? (Str){0}
                                                                    : line_rest(text, value.end);
    return replace_text(
        editor,
        (Splice){label, CONCAT(editor.arena, field->label, colon, old->text.word, end,
                               statement_gap(editor.arena, &record->document, field), lead,
                               label_beside(editor.arena, record, old, KEY_PREVIOUS_STATUS))});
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

static const char *unread_obstacle(Editor editor, const Record *record, UnreadStatus unread) {
    if (!unread.is_found)
        return NULL;
    if (unread.key)
        return str_c(editor.arena,
                     CONCAT(editor.arena, STR("its status is in `"), unread.key->label,
                            STR("`, and adrfix reads only the key `status`; "
                                "rename it, or edit it by hand")));
    return str_c(editor.arena,
                 str_format(editor.arena, "its status stands where it cannot be read, on line %zu",
                            position_at(record->document.text, unread.offset, (Position){0}).line));
}

const char *status_unread(Editor editor, const Record *record) {
    return unread_obstacle(editor, record, record_unread_status(record, BY_ANY_SIGN));
}

const char *status_unread_copy(Editor editor, const Record *record) {
    return unread_obstacle(editor, record, record_unread_copy(record));
}

/* For a record that has none, after the latest of its collection that has one in the body. */
static RecordChange add_status(Editor editor, const Record *record, StatusText wanted) {
    const Snapshot *snapshot = editor.snapshot;
    const Statement *field = record_statement(record, KEY_STATUS, IN_BODY);
    const Statement *key = record_statement(record, KEY_STATUS, IN_FRONTMATTER);
    const char *unread = status_unread(editor, record);
    if (!unread && record_value(record, KEY_STATUS))
        unread = "its status names only other records" BY_HAND;
    if (unread)
        return (RecordChange){.obstacle = unread};
    const Record *model = NULL;
    EACH (const Record *const, other, style_of(snapshot, record)->records) {
        const StatedStatus *status = record_status_in(*other, IN_BODY);
        model = status && !status->text.fault ? *other : model;
    }
    Share keys = share_with(snapshot, record, PRACTICE_STATUS_KEY);
    bool keeps_keys =
        record->document.frontmatter.exists
            ? !model || keys.yes
            : is_majority(keys) ||
                  (is_majority(share_with(snapshot, record, PRACTICE_FRONTMATTER)) && !model);
    if (key || (keeps_keys && !field)) {
        Str word = status_words(snapshot, editor.arena, record, IN_FRONTMATTER, wanted).word;
        return change_of(editor, set_key(editor, record, KEY_STATUS, word, VALUE_STRING));
    }
    StatusWords words =
        status_words(snapshot, editor.arena, model ? model : record, IN_BODY, wanted);
    Str value = words.whole.len ? words.whole : words.word;
    if (!field)
        return add_field(editor, record, model, value);
    return replace_text(
        editor, field->items.count
                    ? (Splice){field->items.items[0].span, value}
                    : blank_fill(editor.arena, document_body(&record->document), field, value));
}

/* Brings back what a supersession set aside, if that is the status wanted: struck words, or a note
 * where the other records have their remarks in the status. */
static bool restore(Editor editor, const Record *record, const StatedStatus *old, StatusText wanted,
                    RecordChange *change) {
    static Pattern struck = {.source = "^~~([^~]+)~~ [*_]*\\pL+[*_]*$"};
    const Statement *note = record_value(record, KEY_STATUS_NOTE);
    bool is_key = statement_is_key(old->statement);
    Match match;
    Str kept = {0};
    if (is_key && is_majority(share_with(editor.snapshot, record, PRACTICE_REMARK_IN_STATUS)))
        kept = statement_text(note);
    else if (!is_key && pattern_find(&struck, stated_status_text(old), &match))
        kept = match.group[1];
    if (old->text.value != STATUS_SUPERSEDED || (is_key && old->text.has_tail) || !kept.len ||
        !status_agrees(status_read_first_word(kept, record->settings), wanted))
        return false;
    PUSH(editor.arena, &change->edits,
         (Edit){EDIT_REPLACE_WORDS, .statement = old->statement, .item = old->item,
                .old_words = stated_status_text(old), .text = kept});
    if (is_key)
        PUSH(editor.arena, &change->edits, (Edit){EDIT_REMOVE, .statement = note});
    return true;
}

RecordChange status_set(Editor editor, const Record *record, StatusText wanted) {
    const StatedStatus *statuses[] = {record_stated_status(record),
                                      status_copy(editor, record, wanted.value)};
    if (!statuses[0])
        return add_status(editor, record, wanted);
    RecordChange change = {0};
    for (size_t i = 0; i < COUNT_OF(statuses) && statuses[i]; i++) {
        if (restore(editor, record, statuses[i], wanted, &change))
            continue;
        Place place = statement_is_key(statuses[i]->statement) ? IN_FRONTMATTER : IN_BODY;
        StatusWords words = status_words(editor.snapshot, editor.arena, record, place, wanted);
        if (place == IN_FRONTMATTER)
            status_set_key(editor, record, statuses[i], words.word, &change);
        else
            status_set_in_body(editor, record, statuses[i],
                               (NewStatus){wanted.value, words, .day = *editor.today}, &change);
    }
    return change;
}
