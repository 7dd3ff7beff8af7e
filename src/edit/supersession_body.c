#include "edit/supersession_body.h"

#include "base/utf8.h"
#include "edit/history.h"
#include "edit/status.h"
#include "edit/wording.h"
#include "forms/addition.h"
#include "snapshot/title.h"
#include "words/decoration.h"
#include "words/lexicon.h"

/* One record that is to name another. */
typedef struct {
    Editor editor;
    Arena *arena;
    const Record *record;
    const Record *other;
    const StatedStatus *status;
    Key key;
    Wording wording;
    Str link;
    RecordChange result;
} Author;

static bool is_section(const StatedStatus *status) {
    return status->statement->form == &form_section;
}

bool body_owes_predecessor(Editor editor, const Edge *edge) {
    const Record *record = edge->from;
    Arena scratch = {0};
    bool owes = edge->in_frontmatter || record_statement(record, KEY_SUPERSEDES, IN_BODY) ||
                snapshot_tool(editor.snapshot, record, TOOL_READS_FIELD_LIST) ||
                (is_section(record_stated_status(record)) &&
                 snapshot_tool(editor.snapshot, record, TOOL_READS_STATUS_SECTION)) ||
                wording_find((Editor){&scratch, editor.snapshot}, record, KEY_SUPERSEDES);
    arena_free(&scratch);
    return owes;
}

/* It reads the successor from the status alone: `superseded by SLUG`, in English. */
static bool serves_log4brains(const Author *author) {
    return !is_section(author->status) &&
           snapshot_tool(author->editor.snapshot, author->record, TOOL_READS_FIELD_LIST);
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

static Str predecessor_label(Arena *arena, const Record *record) {
    const StatedStatus *status = record_stated_status(record);
    Str label = str_of(label_language(record, status_language(status->text))->supersedes.before);
    return text_in_case_of(arena, str_trim_end(label, " :"), status->statement->label);
}

/* What adr-tools, log4brains and MADR 2 write, in the language of the record's status. */
static Wording usual_wording(const Author *author) {
    const StatedStatus *status = author->status;
    const Snapshot *snapshot = author->editor.snapshot;
    const Identity *other = author->other->identity;
    const Language *language = status_language(status->text);
    bool is_old = author->key == KEY_SUPERSEDED_BY;
    Phrase phrase = is_old ? language->superseded_by : language->supersedes;
    Wording wording = {is_old ? PLACED_IN_STATUS : PLACED_BELOW_STATUS, status->statement->form,
                       is_old ? wording_superseded_by(author->arena, status->text)
                              : str_of(phrase.before),
                       str_of(phrase.after), .language = language};
    wording.link_text = wording_id(author->other);
    if (is_section(status)) {
        /* Below keys, which name IDs, a link does too. */
        if (status == record_stated_status(author->record) && !title_fault(snapshot, author->other))
            wording.link_text = author->other->title.heading;
    } else if (serves_log4brains(author)) {
        wording.link_text =
            CONCAT(author->arena,
                   tool_package(snapshot->cache->workspace,
                                snapshot->catalog->collections.items[other->collection]),
                   other->stem);
        wording.placement = is_old ? PLACED_IN_STATUS : PLACED_IN_LINKS;
        if (is_old && language == &ENGLISH)
            wording.lead = text_in_case_of(author->arena, str_of(phrase.before), status->text.word);
    } else if (!is_old) {
        wording.placement = PLACED_IN_FIELD;
        wording.lead = predecessor_label(author->arena, author->record);
    }
    return wording;
}

static bool example_fits(const Author *author, Wording example, Wording usual) {
    if (example.language && example.language != usual.language)
        return false;
    return example.placement == PLACED_IN_LINKS ||
           (example.placement == PLACED_IN_FIELD ? author->status->statement->form->takes_siblings
                                                 : example.form == usual.form);
}

static bool names_by_stem(const Stencil *link) {
    const Piece *stem = stencil_find(link, PIECE_STEM);
    return stem && stem->in_link && !stencil_find(link, PIECE_TITLE);
}

/* An example in another form or language still shows how links are written. */
static Wording choose_wording(const Author *author) {
    bool is_old = author->key == KEY_SUPERSEDED_BY;
    Wording usual = usual_wording(author);
    if (is_old && serves_log4brains(author))
        return usual;
    const Wording *example = wording_find(author->editor, author->record, author->key);
    const Wording *links = example ? example
                                   : wording_find(author->editor, author->record,
                                                  is_old ? KEY_SUPERSEDES : KEY_SUPERSEDED_BY);
    Wording chosen = example && example_fits(author, *example, usual) ? *example : usual;
    /* The example's slug may be of another package. */
    bool keeps_slug = serves_log4brains(author) && (!example || names_by_stem(&example->link));
    chosen.link = links && !keeps_slug ? links->link : usual.link;
    chosen.link_text = usual.link_text;
    return chosen;
}

/* The last reference under the record's own label for the relation, if it can serve as a model. */
static const Relation *own_example(const Record *record, Key key) {
    Relations relations = record_relations_in(record, record_statement(record, key, IN_BODY));
    const Relation *last = relations.count ? &LAST(relations) : NULL;
    return last && last->reference.kind == REFERENCE_RESOLVED &&
                   (last->reference.syntax == SYNTAX_INLINE_LINK ||
                    (last->reference.syntax != SYNTAX_DEFINED_LINK &&
                     reference_is_plain(&last->reference)))
               ? last
               : NULL;
}

/* `status` is the one in the body, and NULL if the record has none at all. */
static Author author_of(Editor editor, const Edge *edge, Key key, const StatedStatus *status) {
    const Record *record = key == KEY_SUPERSEDES ? edge->from : edge->to;
    Author author = {editor, editor.arena, record, edge_other(edge, record), status, key};
    if (status) {
        author.wording = choose_wording(&author);
    } else {
        const Wording *found = wording_find(editor, record, key);
        author.wording = found ? *found : (Wording){.link_text = wording_id(author.other)};
    }
    const Relation *example = own_example(record, key);
    if (example && !snapshot_tool(editor.snapshot, record, TOOL_READS_FIELD_LIST))
        author.wording.link = wording_link_like(editor, record, &example->reference);
    author.link = wording_link(editor, record, author.other, &author.wording);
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
                           .item = last->item});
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
    if (own && own->form->is_navigation && wording.placement != PLACED_IN_LINKS) {
        wording.placement = PLACED_IN_LINKS;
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
    else if (wording.placement == PLACED_IN_LINKS)
        add(author, (Edit){EDIT_ADD_LINK, .text = phrase_of(author)});
    else if (wording.placement == PLACED_IN_FIELD)
        add(author, (Edit){EDIT_ADD_STATEMENT, .key = str_c(author->arena, wording.lead),
                           .text = author->link});
    else if (statement_has_lines(&author->record->document, author->status->statement))
        add_line(author, phrase_of(author), wording.is_bullet);
    else
        author->result.obstacle = "its form has no place for another field";
}

/* Below a line of several fields it is one more, with their emphasis; elsewhere a sentence. */
static Str predecessor_line(const Author *author) {
    const StatedStatus *status = author->status;
    if (status && status->statement->form == &form_shared_line) {
        Str text = author->record->document.text;
        Span label = status->statement->layout->label;
        Str before = str_slice(text, 0, label.start);
        Str marks = str_from(before, str_trim_end(before, "*_").len);
        Str between = str_slice(text, label.end, status->statement->items.items[0].span.start);
        return CONCAT(author->arena, marks, predecessor_label(author->arena, author->record),
                      between, author->link, str_contains(between, marks) ? (Str){0} : marks);
    }
    Phrase phrase = status ? status_language(status->text)->supersedes : ENGLISH.supersedes;
    return CONCAT(author->arena, str_of(phrase.before), author->link, str_of(phrase.after));
}

static bool can_be_made(const Author *author) {
    EACH (const Edit, edit, author->result.edits)
        if (edit_obstacle(&author->record->document, edit))
            return false;
    return author->result.edits.count && !author->result.obstacle;
}

RecordChange body_name_predecessor(Editor editor, const Edge *edge) {
    Author author = author_of(editor, edge, KEY_SUPERSEDES, record_stated_status(edge->from));
    const Statement *own = record_statement(edge->from, KEY_SUPERSEDES, IN_BODY);
    if (author.status)
        state_apart(&author);
    else if (own && !own->form->is_navigation)
        extend_references(&author, own);
    if (!editor.today || !author.link.len || can_be_made(&author))
        return author.result;
    /* No field can be added beside its status, or it has none. */
    return field_line_add(editor, edge->from, predecessor_line(&author));
}

/* The day of a history's new entry is the successor's. Only a command may take today instead. */
static Date entry_day(Author *author) {
    Date latest = history_date(author->record, author->status);
    Date date = record_date(author->other);
    const StatedStatus *theirs = record_stated_status(author->other);
    if (!date_is_real(date) && theirs)
        date = stated_status_date(theirs, author->other->settings);
    bool goes_back =
        date_number(date) < date_number(latest) &&
        author->status->text.value != STATUS_SUPERSEDED; /* successors come in any order */
    if (!date_is_real(latest) || (date_is_real(date) && !goes_back))
        return date;
    if (author->editor.today)
        return *author->editor.today;
    author->result.obstacle =
        date_is_real(date)
            ? "its status is a history, and the successor is dated before the last entry"
            : "its status is a history, and the successor has no date for a new entry";
    return latest;
}

static StatusWords superseded_words(const Author *author) {
    bool is_badge = wording_badge(stated_status_text(author->status)).len;
    return (StatusWords){wording_superseded(author->arena, author->status->text),
                         is_badge ? author->wording.badge : (Str){0}};
}

/* Marks of its own leave no room for the old status's emphasis. */
static StatusWords superseded_by_words(const Author *author) {
    Wording wording = author->wording;
    bool has_marks = str_has_any(wording.lead, "*_") || str_has_any(wording.trail, ".*_") ||
                     without_leading_decoration(wording.lead).len < wording.lead.len;
    return has_marks ? (StatusWords){.whole = phrase_of(author)} : (StatusWords){phrase_of(author)};
}

/* True if it became a further entry, which names the successor. */
static bool set_status(Author *author, StatusWords words) {
    Str entry =
        author->wording.placement == PLACED_IN_STATUS ? phrase_of(author) : usual_phrase(author);
    NewStatus now = {STATUS_SUPERSEDED, words, entry, entry_day(author)};
    return status_set_in_body(author->editor, author->record, author->status, now, &author->result);
}

/* From `Accepted (supersedes X)` on a line, X moves to a field, as that still holds. Words after a
 * reference would make no sense under another label. */
static bool move_predecessors(Author *author) {
    const StatedStatus *status = author->status;
    const Statement *statement = status->statement;
    Relations relations = record_relations_in(author->record, statement);
    EACH (const Relation, relation, relations)
        if (relation->reference.remark != REMARK_NONE || !reference_is_ours(&relation->reference))
            return false;
    if (!author->editor.today || status->text.relation != KEY_SUPERSEDES || status->text.has_tail ||
        statement->items.count > 1 || !statement->form->takes_siblings ||
        record_statement(author->record, KEY_SUPERSEDES, IN_BODY))
        return false;
    add(author,
        (Edit){EDIT_ADD_STATEMENT, .text = status->text.rest,
               .key = str_c(author->arena, predecessor_label(author->arena, author->record))});
    return true;
}

/* The successor stands in the status, or under a label of its own, as the collection has it. */
static void retire(Author *author, bool names_it_already) {
    const StatedStatus *status = author->status;
    Str text = stated_status_text(status);
    bool is_retired =
        status->text.value == STATUS_SUPERSEDED && status_is_bare(author->record, status);
    bool apart = (author->wording.placement != PLACED_IN_STATUS || names_it_already ||
                  record_statement(author->record, KEY_SUPERSEDED_BY, IN_BODY) ||
                  (is_retired && wording_badge(text).len)) &&
                 !serves_log4brains(author);
    StatusWords words = apart ? superseded_words(author) : superseded_by_words(author);
    if (move_predecessors(author))
        add(author, (Edit){EDIT_REPLACE_WORDS, .old_words = text,
                           .text = words.whole.len ? words.whole : words.word});
    else if (!(is_retired && apart) && set_status(author, words))
        return;
    if (apart && !names_it_already && !author->result.obstacle)
        state_apart(author);
}

/* Beside the successors that the status names. */
static void add_successor(Author *author) {
    const StatedStatus *status = author->status;
    if (serves_log4brains(author)) { /* It would take a list for one slug. */
        add(author, (Edit){EDIT_ADD_LINK,
                           .text = CONCAT(author->arena, str_of(ENGLISH.superseded_by.before),
                                          author->link)});
    } else if (!statement_has_lines(&author->record->document, status->statement)) {
        extend_references(author, status->statement);
    } else if (date_is_real(history_date(author->record, status))) {
        set_status(author, (StatusWords){0});
    } else {
        bool is_in_status = author->wording.placement == PLACED_IN_STATUS ||
                            author->wording.placement == PLACED_BELOW_STATUS;
        add_line(author, is_in_status ? phrase_of(author) : usual_phrase(author), true);
    }
}

RecordChange body_name_successor(Editor editor, const Edge *edge) {
    const StatedStatus *status = record_stated_status(edge->to);
    Author author = author_of(editor, edge, KEY_SUPERSEDED_BY, status);
    bool is_retired = status->text.value == STATUS_SUPERSEDED && !status->text.has_tail;
    if (is_retired && status->text.relation == KEY_SUPERSEDED_BY)
        add_successor(&author);
    else if (is_retired && date_is_real(history_date(edge->to, status)))
        add(&author, (Edit){EDIT_REPLACE_WORDS, .old_words = status->text.word,
                            .text = usual_phrase(&author), .item = status->item});
    else
        retire(&author, edge->claimed_by_target);
    return author.result;
}

void body_retire_copy(Editor editor, const Edge *edge, const StatedStatus *copy,
                      RecordChange *change) {
    Author author = author_of(editor, edge, KEY_SUPERSEDED_BY, copy);
    author.result = *change;
    set_status(&author, superseded_words(&author));
    *change = author.result;
}
