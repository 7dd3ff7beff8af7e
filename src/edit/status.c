#include "edit/status.h"

#include "base/lines.h"
#include "edit/history.h"
#include "edit/keys.h"
#include "forms/addition.h"
#include "markdown/label.h"
#include "status/marks.h"
#include "words/decoration.h"

enum { WORDS_BEFORE_A_DATE = 2 };

#define EMPHASIS "*_"
#define BY_HAND "; edit it by hand"

/* A table of only `Date` and `Status` is a history with one row so far. */
static bool is_dated_in_its_row(const Record *record, const Statement *statement) {
    static Pattern two_cells = {.source = "^\\h*\\|?[^|]+\\|[^|]+\\|?\\h*$"};
    Str text = record->document.text;
    Str row = line_rest(text, line_start(text, statement->items.items[0].span.start));
    return statement->form == &form_columns && pattern_find(&two_cells, row, NULL) &&
           history_find_date(record, row).written.len &&
           !history_find_date(record, statement_text(statement)).written.len;
}

/* `2024-01-03` or `since 2024-01-03` below it, or a date in a comment beside it. */
static bool is_dated_nearby(const Record *record, const StatedStatus *status) {
    Items items = status->statement->items;
    Str text = record->document.text;
    size_t end = items.items[status->item].span.end;
    bool is_key = statement_is_key(status->statement);
    if (history_find_date(record, statement_comment(status->statement, text, end)).written.len)
        return true;
    bool is_last = status->item + 1 == items.count;
    Str below =
        is_last ? line_rest(text, line_next(text, end)) : items.items[status->item + 1].text;
    Date date = history_find_date(record, below);
    if (is_key || !date.written.len || str_has_any(below, "["))
        return false;
    /* Past the statement, a labelled date is a field of the record's. */
    Str before = str_slice(below, 0, span_of(below, date.written).start);
    return is_last ? str_count_words(before) <= 1 && !str_has_any(before, ":|*#") &&
                         !str_contains(before, STR("："))
                   : str_count_words(before) <= WORDS_BEFORE_A_DATE;
}

static const char *refusal(Editor editor, const Record *record, const StatedStatus *old) {
    if (old->text.fault)
        return editor.today ? "its status cannot be read" BY_HAND : "its status cannot be read";
    if (is_dated_nearby(record, old) || is_dated_in_its_row(record, old->statement))
        return "the date beside its status would pass for the new one's";
    if (editor.today)
        return "its status says more than one word, and that is never overwritten" BY_HAND;
    return statement_is_key(old->statement)
               ? "its status says more than one word"
               : "its status says more than one word, and that is never overwritten";
}

bool status_is_bare(const Record *record, const StatedStatus *status) {
    return status_is_word_or_badge(stated_status_text(status), status->text) &&
           !is_dated_nearby(record, status) && !is_dated_in_its_row(record, status->statement);
}

/* An unknown word, or a template's choices. A list or an arrow gives a history instead. */
static bool says_nothing_to_keep(const Record *record, const StatedStatus *status) {
    static Pattern arrow = {.source = "(?&arrow)"};
    Str text = stated_status_text(status);
    if ((status->statement->shape == SHAPE_LIST && status->statement->items.count > 1 &&
         statement_is_key(status->statement)) ||
        pattern_find(&arrow, text, NULL) || history_find_date(record, text).written.len ||
        is_dated_nearby(record, status))
        return false;
    return status->text.fault == STATUS_UNFILLED ||
           (status->text.fault == STATUS_UNKNOWN_WORD &&
            str_count_words(text) <= WORDS_IN_A_STATUS && !str_has_any(text, "0123456789[("));
}

/* A repair does not overwrite a word that it does not know. */
static bool can_be_replaced(Editor editor, const Record *record, const StatedStatus *status) {
    return status_is_bare(record, status) || (editor.today && says_nothing_to_keep(record, status));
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

/* log4brains takes the whole rest of the line for the status. */
static bool must_stand_alone(Editor editor, const Record *record, const StatedStatus *status) {
    return status->statement->form == &form_list &&
           snapshot_tool(editor.snapshot, record, TOOL_READS_FIELD_LIST);
}

static void replace(Editor editor, const Record *record, const StatedStatus *old, Splice splice,
                    RecordChange *change) {
    bool stands_alone = must_stand_alone(editor, record, old);
    if (stands_alone && old->statement->layout->comment.len)
        change->obstacle = "log4brains takes the comment for a part of the status; move it";
    change->words = splice.text;
    PUSH(editor.arena, &change->edits,
         (Edit){EDIT_REPLACE_WORDS, .statement = old->statement, .item = old->item,
                .old_words = str_span(stated_status_text(old), splice.span), .text = splice.text,
                .drops_comment = stands_alone});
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

/* `Accepted (supersedes X)`: X holds whatever the word is. */
static bool only_adds_predecessors(const Record *record, const StatedStatus *status) {
    return status->text.relation == KEY_SUPERSEDES && !status->text.fault &&
           !status->text.has_tail && !is_dated_nearby(record, status);
}

/* The word of `✅ **Accepted** (supersedes X)`, with the emoji before it. */
static Splice new_first_word(Arena *arena, const StatedStatus *old, Str word) {
    Str text = stated_status_text(old);
    Span span = span_of(text, old->text.word);
    Str lead = str_slice(text, 0, span.start);
    Str opening = str_slice(lead, 0, str_skip_set(lead, 0, EMPHASIS "`"));
    Str rest = str_from(lead, opening.len);
    return (Splice){
        {0, span.end},
        CONCAT(arena, opening, str_from(rest, str_trim_end(rest, EMPHASIS "`").len), word)};
}

/* The sentence may go on below, and half of it would be left standing. */
static bool runs_on(const Record *record, const Statement *statement) {
    static Pattern announces = {.source = "(?&colon)[*_]*$"};
    Str text = str_span(record->document.text, statement->items.items[0].span);
    return statement->items.count > 1 || str_has_any(text, "\n") ||
           pattern_find(&announces, label_without_break(text), NULL);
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

/* `~~Accepted (for now)~~ Deprecated`. A heading's `{#anchor}` would have to stay last. */
static void strike(Editor editor, const Record *record, const StatedStatus *old, NewStatus now,
                   RecordChange *change) {
    Arena *arena = editor.arena;
    Str text = label_without_break(stated_status_text(old));
    Str current = without_struck_start(text);
    Str past = str_slice(text, 0, text.len - current.len);
    StatusText status = status_read(current, record->settings);
    Str words = now.words.whole.len ? now.words.whole : now.words.word;
    bool is_word = past.len && status_is_word_or_badge(current, status);
    bool must_stay = record_relations_in(record, old->statement).count ||
                     holds_other_facts(editor, record, current) ||
                     str_contains(current, STR("~~")) || str_contains(current, STR("{#"));
    if (runs_on(record, old->statement) || is_dated_nearby(record, old) ||
        must_stand_alone(editor, record, old) || (must_stay && !is_word)) {
        change->obstacle = refusal(editor, record, old);
        return;
    }
    if (is_word) {
        Splice word = new_word(current, status, now);
        words = splices_apply(arena, current, (SpliceList){&word, 1});
    } else {
        past = CONCAT(arena, past, STR("~~"), current, STR("~~ "));
    }
    replace(editor, record, old, (Splice){{0, text.len}, CONCAT(arena, past, words)}, change);
}

/* The status has lines of its own, and does not stand in its heading. */
static bool has_room_for_entries(const Record *record, const Statement *statement) {
    return statement_has_lines(&record->document, statement) &&
           (statement->items.count > 1 ||
            line_start(record->document.text, statement->items.items[0].span.start) >
                statement->layout->label.start);
}

static Edit new_entry(Arena *arena, const Record *record, const StatedStatus *old, NewStatus now) {
    if (date_is_real(history_date(record, old)))
        return history_entry(arena, record, old, now.day,
                             now.entry.len ? now.entry : now.words.word);
    return (Edit){EDIT_ADD_ITEM,
                  {.as_list = true},
                  old->statement,
                  .text = now.entry.len
                              ? now.entry
                              : history_dated_word(arena, record, old, now.day, now.words.word),
                  .item = old->statement->items.count - 1};
}

bool status_set_in_body(Editor editor, const Record *record, const StatedStatus *old, NewStatus now,
                        RecordChange *change) {
    Str text = stated_status_text(old);
    bool is_history = date_is_real(history_date(record, old));
    bool has_room = has_room_for_entries(record, old->statement);
    /* Outside a history, a picture or a tick would go on showing the old status. */
    bool can_keep =
        !old->text.fault && ((is_history && has_room) ||
                             (editor.today && !str_contains(text, STR("![")) && !is_ticked(text)));
    if (can_be_replaced(editor, record, old)) {
        replace(editor, record, old, new_word(text, old->text, now), change);
    } else if (!can_keep) {
        change->obstacle = refusal(editor, record, old);
    } else if (only_adds_predecessors(record, old) && !is_history && !now.entry.len) {
        replace(editor, record, old, new_first_word(editor.arena, old, now.words.word), change);
    } else if (has_room) {
        PUSH(editor.arena, &change->edits, new_entry(editor.arena, record, old, now));
        change->words = LAST(change->edits).text;
        return true;
    } else {
        strike(editor, record, old, now, change);
    }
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

RecordChange status_set(Editor editor, const Record *record, StatusText wanted) {
    const StatedStatus *old = record_stated_status(record);
    if (!old)
        return status_add(editor, record, wanted);
    RecordChange change = {0};
    if (statement_is_key(old->statement)) {
        Str word = status_words(editor.snapshot, editor.arena, record, IN_FRONTMATTER, wanted).word;
        if (only_adds_predecessors(record, old)) {
            Splice first = new_first_word(editor.arena, old, word);
            word = splices_apply(editor.arena, stated_status_text(old), (SpliceList){&first, 1});
            old = NULL;
        }
        status_set_key(editor, record, old, word, &change);
        old = status_copy(editor, record, wanted.value);
    }
    if (old) {
        StatusWords words = status_words(editor.snapshot, editor.arena, record, IN_BODY, wanted);
        status_set_in_body(editor, record, old,
                           (NewStatus){wanted.value, words, .day = *editor.today}, &change);
    }
    return change;
}
