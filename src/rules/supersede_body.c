#include "rules/supersede_body.h"

#include "analysis/phrasing.h"
#include "analysis/wording.h"
#include "config/lexicon.h"
#include "edit/history.h"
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

/* It reads the successor from the status alone: `superseded by SLUG`, in English. */
static bool serves_log4brains(const Author *author) {
    return !is_section(author->status) && has_peer(author->check, author->record, PEER_LOG4BRAINS);
}

/* Many write English statuses under their own labels: `Статус: Approved`. */
static const Language *label_language(const Record *record, const Language *of_status) {
    Str label = record_stated_status(record)->statement->label;
    const Term *term = settings_label_is_translated(record->settings, label)
                           ? lexicon_get(TERM_LABEL, label)
                           : NULL;
    LanguageSet languages = term && of_status == &ENGLISH ? term->languages : 0;
    const Language *language = languages_take(&languages);
    return language && !languages ? language : of_status;
}

Str body_predecessor_label(Arena *arena, const Record *record) {
    const StatedStatus *status = record_stated_status(record);
    Str label = str_of(label_language(record, status_language(status->text))->supersedes.before);
    return phrasing_in_case_of(arena, str_trim_end(label, " :"), status->statement->label);
}

/* What adr-tools, log4brains and MADR 2 write, in the language of the record's status. */
static Wording usual_wording(const Author *author) {
    const StatedStatus *status = author->status;
    const Identity *other = author->other->identity;
    const Language *language = status_language(status->text);
    bool is_old = author->key == KEY_SUPERSEDED_BY;
    Phrase phrase = is_old ? language->superseded_by : language->supersedes;
    Wording wording = {is_old ? SEAT_STATUS : SEAT_STATUS_LINE, status->statement->form,
                       is_old ? phrasing_superseded_by(author->arena, status->text)
                              : str_of(phrase.before),
                       str_of(phrase.after), .language = language};
    wording.link = wording_usual_link(author->check->snapshot, author->arena, author->other);
    if (is_section(status)) {
        wording.link.naming = NAMING_HEADING;
    } else if (serves_log4brains(author)) {
        wording.link = (LinkStyle){
            SYNTAX_INLINE_LINK, NAMING_STEM,
            log4brains_package(author->check->snapshot->backdrop->workspace, other->collection),
            .path_end = STR(".md")};
        wording.seat = is_old ? SEAT_STATUS : SEAT_LINKS;
        if (is_old && language == &ENGLISH)
            wording.lead =
                phrasing_in_case_of(author->arena, str_of(phrase.before), status->text.word);
    } else if (!is_old) {
        wording.seat = SEAT_FIELD;
        wording.lead = body_predecessor_label(author->arena, author->record);
    }
    return wording;
}

static bool example_fits(const Author *author, Wording example, Wording usual) {
    if (example.language && example.language != usual.language)
        return false;
    return example.seat == SEAT_LINKS ||
           (example.seat == SEAT_FIELD ? author->status->statement->form->takes_siblings
                                       : example.form == usual.form);
}

/* An example in another form or language still shows how links are written. */
static Wording choose_wording(const Author *author) {
    const Snapshot *snapshot = author->check->snapshot;
    bool is_old = author->key == KEY_SUPERSEDED_BY;
    Wording usual = usual_wording(author);
    Wording found = {0};
    if (is_old && serves_log4brains(author))
        return usual;
    bool has_example = wording_find(snapshot, author->arena, author->record, author->key, &found);
    if (!has_example && !wording_find(snapshot, author->arena, author->record,
                                      is_old ? KEY_SUPERSEDES : KEY_SUPERSEDED_BY, &found))
        return usual;
    Wording chosen = has_example && example_fits(author, found, usual) ? found : usual;
    /* The example's slug may be of another package. */
    bool keeps_slug =
        serves_log4brains(author) && (!has_example || found.link.naming == NAMING_STEM);
    chosen.link = keeps_slug ? usual.link : found.link;
    return chosen;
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

static Str usual_phrase(const Author *author) {
    Wording usual = usual_wording(author);
    return CONCAT(author->arena, usual.lead, author->link, usual.trail);
}

/* After the statement's last reference, and before any full stop or verb that follows that. */
static void extend_references(Author *author, const Statement *statement) {
    Relations relations = record_relations_in(author->record, statement);
    const Relation *last = relations.count ? &relations.items[relations.count - 1] : NULL;
    if (!last || last->key != author->key ||
        !(reference_is_ours(&last->reference) || last->reference.kind == REFERENCE_URL)) {
        author->result.obstacle = "its field holds words, not references";
        return;
    }
    Str item = statement->items.items[last->item].text;
    Str named = str_trim_end(str_trim_set(last->reference.text, "*_"), ".*_");
    size_t at = str_find(item, named);
    if (statement_has_lines(&author->record->document, statement) || str_ends(item, named) ||
        at == NOT_FOUND || !reference_is_plain(&last->reference)) {
        add(author, (Edit){EDIT_ADD_ITEM,
                           {.as_list = true},
                           statement,
                           .text = author->link,
                           .item = statement->items.count - 1});
        return;
    }
    add(author,
        (Edit){EDIT_REPLACE_WORDS, .statement = statement, .old_words = named,
               .text = CONCAT(author->arena, named, STR(", "), author->link), .item = last->item});
    author->result.words = author->link;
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
    else if (own && !own->form->is_navigation && own->items.count)
        extend_references(author, own);
    else if (own && !own->form->is_navigation)
        add(author, (Edit){EDIT_ADD_ITEM, {.as_list = true}, own, .text = author->link});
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

static void add_entry(Author *author, Date latest) {
    const StatedStatus *status = author->status;
    Date date = record_date(author->other);
    const StatedStatus *theirs = record_stated_status(author->other);
    if (!date_is_real(date) && theirs)
        date = stated_status_date(theirs, author->other->settings);
    bool goes_back = date_number(date) < date_number(latest) &&
                     status->text.value != STATUS_SUPERSEDED; /* successors come in any order */
    if (!date_is_real(date) || goes_back) {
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
    add(author, history_entry(author->arena, author->record, date,
                              author->wording.seat == SEAT_STATUS ? phrase_of(author)
                                                                  : usual_phrase(author)));
}

/* An emoji that stood for the old status goes with it. */
static void replace_status(Author *author, Str text, bool keeps_emphasis) {
    const StatedStatus *status = author->status;
    Str value = stated_status_text(status);
    Str word = status->text.word;
    bool has_emoji = str_skip(value, 0, is_ascii) < span_of(value, word).start ||
                     str_at(value, 0) == ':' ||
                     str_skip(value, span_of(value, word).end, is_ascii) < value.len;
    bool is_wrapped = is_one_of(str_at(value, 0), "[{`!");
    bool whole =
        !keeps_emphasis || is_wrapped || (has_emoji && status->text.value != STATUS_SUPERSEDED);
    add(author, (Edit){EDIT_REPLACE_WORDS, .old_words = whole ? value : word, .text = text,
                       .item = status->item});
}

static Str superseded_word(const Author *author) {
    if (author->wording.badge.len && wording_badge(stated_status_text(author->status)).len)
        return author->wording.badge;
    return phrasing_superseded(author->arena, author->status->text);
}

/* The status is one word, or a picture of one. */
static void restate_status(Author *author, bool names_it_already) {
    bool is_retired = author->status->text.value == STATUS_SUPERSEDED;
    bool apart = author->wording.seat != SEAT_STATUS || names_it_already ||
                 record_statement(author->record, KEY_SUPERSEDED_BY, IN_BODY);
    if (is_retired && wording_badge(stated_status_text(author->status)).len) {
        state_apart(author);
        return;
    }
    if (!apart || serves_log4brains(author)) {
        Wording wording = author->wording;
        replace_status(author, phrase_of(author),
                       !str_has_any(wording.lead, "*_") && !str_has_any(wording.trail, ".*_") &&
                           without_leading_decoration(wording.lead).len == wording.lead.len);
        return;
    }
    if (!is_retired)
        replace_status(author, superseded_word(author), true);
    if (!names_it_already)
        state_apart(author);
}

/* Beside the successors that the status names. */
static void add_successor(Author *author, Date latest) {
    const StatedStatus *status = author->status;
    if (serves_log4brains(author)) { /* It would take a list for one slug. */
        add(author, (Edit){EDIT_ADD_LINK,
                           .text = CONCAT(author->arena, str_of(ENGLISH.superseded_by.before),
                                          author->link)});
    } else if (!statement_has_lines(&author->record->document, status->statement)) {
        extend_references(author, status->statement);
    } else if (date_is_real(latest)) {
        add_entry(author, latest);
    } else {
        bool is_in_status =
            author->wording.seat == SEAT_STATUS || author->wording.seat == SEAT_STATUS_LINE;
        add_line(author, is_in_status ? phrase_of(author) : usual_phrase(author), true);
    }
}

Restatement body_name_successor(const Check *check, const Edge *edge) {
    Author author = author_of(check, edge->to, edge->from, KEY_SUPERSEDED_BY);
    const StatedStatus *status = author.status;
    Date date = history_date(edge->to);
    if (status->text.fault)
        author.result.obstacle = "its status cannot be read";
    else if (date_is_real(date) && status->text.value != STATUS_SUPERSEDED)
        add_entry(&author, date);
    else if (status_is_one_word(status) ||
             (wording_badge(stated_status_text(status)).len && !status->text.has_tail))
        restate_status(&author, edge->claimed_by_target);
    else if (status->text.relation == KEY_SUPERSEDED_BY && !status->text.has_tail)
        add_successor(&author, date);
    else if (date_is_real(date) && !status->text.has_tail)
        replace_status(&author, usual_phrase(&author), true);
    else
        author.result.obstacle =
            "its status says more than one word, and that is never overwritten";
    return author.result;
}
