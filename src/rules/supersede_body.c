#include "rules/supersede_body.h"

#include "analysis/wording.h"
#include "base/lines.h"
#include "base/utf8.h"
#include "forms/addition.h"
#include "value/decoration.h"

/* One record that is to name another. */
typedef struct {
    const Check *check;
    Arena *arena;
    const Record *record;
    const Record *other;
    const StatedStatus *status;
    Key key;
    Wording wording;
    Str link;
    Restatement result;
} Author;

bool status_is_one_word(const StatedStatus *status) {
    return !status->text.fault && status->text.word.len &&
           str_equal(without_decoration(stated_status_text(status)), status->text.word);
}

static bool has_peer(const Check *check, const Record *record, Peer peer) {
    return snapshot_has_marker(check->snapshot, record->identity->collection, peer);
}

static bool is_section(const StatedStatus *status) {
    return status->statement->form == &form_section;
}

bool body_owes_predecessor(const Check *check, const Edge *edge) {
    const Record *record = edge->from;
    Wording wording = {0};
    Arena scratch = {0};
    bool owes =
        edge->in_frontmatter || record_statement(record, KEY_SUPERSEDES, IN_BODY) ||
        has_peer(check, record, PEER_LOG4BRAINS) ||
        (is_section(record_stated_status(record)) && has_peer(check, record, PEER_ADR_TOOLS)) ||
        wording_find(check->snapshot, &scratch, record, KEY_SUPERSEDES, &wording);
    arena_free(&scratch);
    return owes;
}

static Str in_case_of(Arena *arena, Str words, Str model) {
    if (is_upper(str_at(model, 0)) && is_upper(str_last(model)) && model.len > 1)
        return str_map(arena, words, to_upper);
    return is_lower(str_at(model, 0)) ? str_map(arena, words, to_lower) : words;
}

/* What adr-tools, log4brains and MADR 2 write, in the language of the record's status. */
static Wording usual_wording(const Author *author) {
    const StatedStatus *status = author->status;
    const Identity *other = author->other->identity;
    const Language *language = status->text.language ? status->text.language : &ENGLISH;
    bool is_old = author->key == KEY_SUPERSEDED_BY;
    Phrase phrase = is_old ? language->superseded_by : language->supersedes;
    Wording wording = {is_old ? SEAT_STATUS : SEAT_STATUS_LINE, status->statement->form,
                       str_of(phrase.before), str_of(phrase.after)};
    wording.link = (LinkStyle){SYNTAX_INLINE_LINK, NAMING_NUMBER,
                               CONCAT(author->arena, other->prefix, STR("-")),
                               .width = other->digits.len, .path_end = STR(".md")};
    if (is_old)
        wording.lead = in_case_of(author->arena, wording.lead, status->text.word);
    if (is_section(status)) {
        wording.link.naming = NAMING_HEADING;
    } else if (has_peer(author->check, author->record, PEER_LOG4BRAINS)) {
        wording.link = (LinkStyle){
            SYNTAX_INLINE_LINK, NAMING_STEM,
            log4brains_package(author->check->snapshot->backdrop->workspace, other->collection),
            .path_end = STR(".md")};
        wording.seat = is_old ? SEAT_STATUS : SEAT_LINKS;
    } else if (!is_old) {
        wording.seat = SEAT_FIELD;
        wording.lead = wording.trail.len ? STR("Supersedes") : str_trim_end(wording.lead, " :");
    }
    return wording;
}

/* An example in another form still shows how links are written. */
static Wording choose_wording(const Author *author) {
    const Snapshot *snapshot = author->check->snapshot;
    Wording usual = usual_wording(author);
    Wording found = {0};
    if (wording_find(snapshot, author->arena, author->record, author->key, &found)) {
        bool fits = found.seat == SEAT_LINKS ||
                    (found.seat == SEAT_FIELD ? author->status->statement->form->takes_siblings
                                              : found.form == usual.form);
        if (fits)
            return found;
    } else if (!wording_find(snapshot, author->arena, author->record,
                             author->key == KEY_SUPERSEDES ? KEY_SUPERSEDED_BY : KEY_SUPERSEDES,
                             &found)) {
        return usual;
    }
    /* log4brains finds a record by the link's text. */
    usual.link = usual.link.naming == NAMING_STEM ? usual.link : found.link;
    return usual;
}

static Author author_of(const Check *check, const Record *record, const Record *other, Key key) {
    Author author = {check, check->arena, record, other, record_stated_status(record), key};
    author.wording = choose_wording(&author);
    author.link = wording_link(check->snapshot, check->arena, record, other, author.wording.link);
    author.result.spot = at_status(author.status);
    if (author.link.len == 0)
        author.result.obstacle = "no link to that file's name would read back";
    return author;
}

static Str phrase_of(const Author *author) {
    return CONCAT(author->arena, author->wording.lead, author->link, author->wording.trail);
}

static void add(Author *author, Edit edit) {
    edit.statement = edit.statement ? edit.statement : author->status->statement;
    PUSH(author->arena, &author->result.edits, edit);
    author->result.words = edit.kind == EDIT_ADD_STATEMENT
                               ? CONCAT(author->arena, str_of(edit.key), STR(": "), edit.text)
                               : edit.text;
}

static void add_line(Author *author, Str text, bool as_bullet) {
    add(author, (Edit){EDIT_ADD_ITEM,
                       {.as_list = as_bullet},
                       .text = text,
                       .item = author->status->statement->items.count - 1});
}

/* Anywhere but in the status's value: under the record's own label for it, if it has one. */
static void state_apart(Author *author) {
    const Statement *own = record_statement(author->record, author->key, IN_BODY);
    Wording wording = author->wording;
    if (own && own->form->is_navigation && wording.seat != SEAT_LINKS) {
        wording.seat = SEAT_LINKS;
        author->wording = (Wording){.lead = CONCAT(author->arena, own->label, STR(" "))};
    }
    bool is_placeholder_only = own && own->items.count == 1 &&
                               (is_placeholder(statement_text(own)) || statement_is_blank(own));
    if (is_placeholder_only)
        add(author, (Edit){EDIT_REPLACE_WORDS, .statement = own, .old_words = statement_text(own),
                           .text = author->link});
    else if (own && !own->form->is_navigation)
        add(author, (Edit){EDIT_ADD_ITEM,
                           {.as_list = true},
                           own,
                           .text = author->link,
                           .item = own->items.count - 1});
    else if (wording.seat == SEAT_LINKS)
        add(author, (Edit){EDIT_ADD_LINK, .text = phrase_of(author)});
    else if (wording.seat == SEAT_FIELD)
        add(author, (Edit){EDIT_ADD_STATEMENT, .key = str_c(author->arena, wording.lead),
                           .text = author->link});
    else if (statement_has_lines(&author->record->document, author->status->statement))
        add_line(author, phrase_of(author), wording.is_bullet);
    else
        author->result.obstacle = "its form has no place for another field";
}

Restatement body_name_predecessor(const Check *check, const Edge *edge) {
    Author author = author_of(check, edge->from, edge->to, KEY_SUPERSEDES);
    state_apart(&author);
    return author.result;
}

static Date entry_date(const Author *author, size_t item) {
    Str text = author->status->statement->items.items[item].text;
    return date_read(str_trim_set(text, "|( "), author->record->settings->date_order);
}

/* The past stays. The new entry is the latest one with another date and status. */
static void add_entry(Author *author, Date latest) {
    const StatedStatus *status = author->status;
    Str model = stated_status_text(status);
    Date date = record_date(author->other);
    const StatedStatus *theirs = record_stated_status(author->other);
    if (!date_is_real(date) && theirs)
        date = stated_status_date(theirs, author->other->settings);
    if (!date_is_real(date) || date_number(date) < date_number(latest)) {
        author->result.obstacle =
            date_is_real(date)
                ? "its status is a history, and the successor is dated before the last entry"
                : "its status is a history, and the successor has no date for a new entry";
        return;
    }
    if (!statement_has_lines(&author->record->document, status->statement)) {
        author->result.obstacle =
            "its status has a date, and its form has no place for a second entry";
        return;
    }
    Span day = span_of(model, latest.written);
    Str between =
        str_slice(model, day.end + latest.time.len, span_of(model, status->text.word).start);
    between = str_slice(between, 0,
                        str_skip(between, 0, is_ascii) < between.len &&
                                !str_contains(between, STR("\xE2\x80"))
                            ? str_skip(between, 0, is_ascii)
                            : between.len);
    Str emphasis = str_from(between, str_trim_end(between, "*_").len);
    Str phrase = author->wording.seat == SEAT_STATUS
                     ? phrase_of(author)
                     : CONCAT(author->arena, usual_wording(author).lead, author->link,
                              usual_wording(author).trail);
    Str text =
        CONCAT(author->arena, str_slice(model, 0, day.start),
               latest.kind == DATE_ISO || date.kind == DATE_ISO ? date_day(author->arena, date)
                                                                : date.written,
               str_slice(between, 0, between.len - emphasis.len), phrase);
    bool newest_first = status->item == 0 && status->statement->items.count > 1 &&
                        date_is_real(entry_date(author, 1));
    add(author, (Edit){EDIT_ADD_ITEM,
                       {.as_list = true},
                       .text = text,
                       .item = status->item,
                       .goes_first = newest_first});
}

/* An emoji that stood for the old status goes with it. */
static void replace_status(Author *author, Str text, bool keeps_emphasis) {
    const StatedStatus *status = author->status;
    Str value = stated_status_text(status);
    Str word = status->text.word;
    bool has_emoji = str_skip(value, 0, is_ascii) < span_of(value, word).start ||
                     str_at(value, 0) == ':' ||
                     str_skip(value, span_of(value, word).end, is_ascii) < value.len;
    bool is_wrapped = is_one_of(str_at(value, 0), "[{`");
    bool whole =
        !keeps_emphasis || is_wrapped || (has_emoji && status->text.value != STATUS_SUPERSEDED);
    add(author, (Edit){EDIT_REPLACE_WORDS, .old_words = whole ? value : word, .text = text,
                       .item = status->item});
}

static Str superseded_word(const Author *author) {
    Wording usual = usual_wording(author);
    Str word = status_read(CONCAT(author->arena, usual.lead, author->link, usual.trail),
                           author->record->settings)
                   .word;
    return word.len
               ? word
               : status_in_case_of(author->arena, STATUS_SUPERSEDED, author->status->text.word);
}

/* The status is one word. */
static void restate_status(Author *author, bool names_it_already) {
    bool is_retired = author->status->text.value == STATUS_SUPERSEDED;
    bool apart = author->wording.seat != SEAT_STATUS ||
                 (record_statement(author->record, KEY_SUPERSEDED_BY, IN_BODY) &&
                  !has_peer(author->check, author->record, PEER_LOG4BRAINS));
    if (!apart && !names_it_already) {
        Wording wording = author->wording;
        replace_status(author, phrase_of(author),
                       is_alnum(str_at(wording.lead, 0)) && !str_has_any(wording.lead, "*_") &&
                           !str_has_any(wording.trail, ".*_"));
        return;
    }
    if (!is_retired)
        replace_status(author, superseded_word(author), true);
    if (!names_it_already)
        state_apart(author);
}

/* Beside the successors that the status names. */
static void add_successor(Author *author) {
    const StatedStatus *status = author->status;
    if (!statement_has_lines(&author->record->document, status->statement)) {
        add(author, (Edit){EDIT_ADD_ITEM, .text = author->link});
        return;
    }
    author->wording = author->wording.seat == SEAT_FIELD || author->wording.seat == SEAT_LINKS
                          ? usual_wording(author)
                          : author->wording;
    add_line(author, phrase_of(author), true);
}

Restatement body_name_successor(const Check *check, const Edge *edge) {
    Author author = author_of(check, edge->to, edge->from, KEY_SUPERSEDED_BY);
    const StatedStatus *status = author.status;
    Date date = entry_date(&author, status->item);
    if (status->text.fault)
        author.result.obstacle = "its status cannot be read";
    else if (date_is_real(date) && status->text.value != STATUS_SUPERSEDED)
        add_entry(&author, date);
    else if (status_is_one_word(status))
        restate_status(&author, edge->claimed_by_target);
    else if (status->text.relation == KEY_SUPERSEDED_BY && !status->text.has_tail)
        add_successor(&author);
    else if (date_is_real(date) && !status->text.has_tail)
        replace_status(&author,
                       CONCAT(check->arena, usual_wording(&author).lead, author.link,
                              usual_wording(&author).trail),
                       true);
    else
        author.result.obstacle =
            "its status says more than one word, and that is never overwritten";
    return author.result;
}
