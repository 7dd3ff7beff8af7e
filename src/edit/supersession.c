#include "edit/supersession.h"

#include "edit/demands.h"
#include "edit/keys.h"
#include "edit/status.h"
#include "forms/addition.h"
#include "style/style.h"
#include "words/decoration.h"

/* A body that is to name the other record. */
typedef struct {
    Editor editor;
    const Record *record;
    const Record *other;
    const StatedStatus *status; /* in the body; NULL if it has none */
    Key key;
    Wording wording;
    RecordChange change;
} Author;

static Key key_for(const Edge *edge, const Record *record) {
    return edge->to == record ? KEY_SUPERSEDED_BY : KEY_SUPERSEDES;
}

static Author author_of(Editor editor, const Edge *edge, const Record *record) {
    Author author = {editor, record, edge_other(edge, record), record_status_in(record, IN_BODY),
                     key_for(edge, record)};
    author.wording = wording_of(editor, record, author.status, author.key, author.other);
    if (author.wording.link.len == 0)
        author.change.obstacle = "no link to that file's name would read back";
    return author;
}

static Str phrase_of(const Author *author) {
    Wording wording = author->wording;
    return CONCAT(author->editor.arena, wording.lead, wording.link, wording.trail);
}

static void add(Author *author, Edit edit) {
    Arena *arena = author->editor.arena;
    edit.statement = edit.statement ? edit.statement : author->status->statement;
    PUSH(arena, &author->change.edits, edit);
    author->change.words = edit.kind == EDIT_ADD_STATEMENT
                               ? CONCAT(arena, str_of(edit.key), STR(": "), edit.text)
                               : edit.text;
}

static void add_line(Author *author, Str text, bool as_bullet) {
    add(author, (Edit){EDIT_ADD_ITEM, .manner.as_list = as_bullet, .text = text,
                       .item = author->status->statement->items.count - 1});
}

/* After the statement's last reference, and before any full stop or verb that follows that. */
static void extend_references(Author *author, const Statement *statement) {
    Relations relations = record_relations_in(author->record, statement);
    const Relation *last = relations.count ? &LAST(relations) : NULL;
    if (!last || last->key != author->key ||
        !(reference_is_ours(&last->reference) || last->reference.kind == REFERENCE_URL)) {
        author->change.obstacle = "its field holds words, not references";
        return;
    }
    Str link = author->wording.link;
    Str named = str_trim_end(str_trim_set(last->reference.text, "*_"), ".*_");
    Edit edit = {EDIT_ADD_ITEM, {.as_list = true}, statement, .text = link, .item = last->item};
    if (!statement_has_lines(&author->record->document, statement) &&
        reference_is_plain(&last->reference) &&
        !str_ends(statement->items.items[last->item].text, named)) {
        edit.kind = EDIT_REPLACE_WORDS;
        edit.old_words = named;
        edit.text = CONCAT(author->editor.arena, named, STR(", "), link);
    }
    add(author, edit);
    author->change.words = link;
}

/* Anywhere but in the status's value: under the record's own label for it, if it has one. */
static void state_apart(Author *author) {
    Arena *arena = author->editor.arena;
    const Statement *own = record_statement(author->record, author->key, IN_BODY);
    Wording wording = author->wording;
    Str value = statement_text(own);
    if (own && own->items.count == 1 && (is_placeholder(value) || statement_is_blank(own)))
        add(author,
            (Edit){EDIT_REPLACE_WORDS, .statement = own, .old_words = value, .text = wording.link});
    else if (own && own->form->is_navigation && wording.placement != PLACED_IN_LINKS)
        add(author, (Edit){EDIT_ADD_LINK, .statement = own,
                           .text = CONCAT(arena, own->label, STR(" "), wording.link)});
    else if (own && !own->form->is_navigation && own->items.count)
        extend_references(author, own);
    else if (own && !own->form->is_navigation)
        add(author, (Edit){EDIT_ADD_ITEM, {.as_list = true}, own, .text = wording.link});
    else if (author->status && wording.placement == PLACED_IN_LINKS)
        add(author, (Edit){EDIT_ADD_LINK, .text = phrase_of(author)});
    else if (author->status && wording.placement == PLACED_IN_FIELD)
        add(author,
            (Edit){EDIT_ADD_STATEMENT, .key = str_c(arena, wording.lead), .text = wording.link});
    else if (author->status &&
             statement_has_lines(&author->record->document, author->status->statement))
        add_line(author, phrase_of(author), wording.is_bullet);
    else
        author->change.obstacle = "its form has no place for another field";
}

/* Where no field can be added, a command writes a sentence. */
static RecordChange name_predecessor_in_body(Editor editor, const Edge *edge) {
    Author author = author_of(editor, edge, edge->from);
    state_apart(&author);
    bool has_no_place = author.change.obstacle ||
                        edit_obstacle(&edge->from->document, &author.change.edits.items[0]);
    return editor.today && author.wording.link.len && has_no_place
               ? field_line_add(editor, edge->from, author.wording.sentence)
               : author.change;
}

/* The day of a history's new entry is the successor's. Only a command may take today instead. */
static Date entry_day(Author *author) {
    Date latest = status_entry_date(author->record, author->status);
    Date date = record_day(author->other);
    bool goes_back =
        date_number(date) < date_number(latest) &&
        author->status->text.value != STATUS_SUPERSEDED; /* successors come in any order */
    if (!date_is_real(latest) || (date_is_real(date) && !goes_back))
        return date;
    if (author->editor.today)
        return *author->editor.today;
    author->change.obstacle =
        date_is_real(date)
            ? "its status is a history, and the successor is dated before the last entry"
            : "its status is a history, and the successor has no date for a new entry";
    return latest;
}

/* True if it became a further entry, which names the successor. */
static bool set_superseded(Author *author, StatusWords words) {
    Str entry = author->wording.placement == PLACED_IN_STATUS ? phrase_of(author)
                                                              : author->wording.sentence;
    NewStatus now = {STATUS_SUPERSEDED, words, entry, entry_day(author)};
    return status_set_in_body(author->editor, author->record, author->status, now, &author->change);
}

/* From `Accepted (supersedes X)` on a line, X moves to a field, as that still holds. Words after a
 * reference would make no sense under another label. */
static bool move_predecessors(Author *author) {
    Arena *arena = author->editor.arena;
    const StatedStatus *status = author->status;
    Relations relations = record_relations_in(author->record, status->statement);
    EACH (const Relation, relation, relations)
        if (relation->reference.remark != REMARK_NONE || !reference_is_ours(&relation->reference))
            return false;
    if (!author->editor.today || status->text.relation != KEY_SUPERSEDES || status->text.has_tail ||
        status->statement->items.count > 1 || !status->statement->form->takes_siblings ||
        record_statement(author->record, KEY_SUPERSEDES, IN_BODY))
        return false;
    add(author,
        (Edit){EDIT_ADD_STATEMENT, .text = status->text.rest,
               .key = str_c(arena, wording_predecessor_label(arena, author->record, status))});
    return true;
}

/* The successor stands in the status, or under a label of its own, as the collection has it. */
static void retire_in_body(Author *author, bool names_it_already) {
    const StatedStatus *status = author->status;
    Wording wording = author->wording;
    Str text = stated_status_text(status);
    bool is_retired =
        status->text.value == STATUS_SUPERSEDED && status_is_bare(author->record, status);
    bool apart = (wording.placement != PLACED_IN_STATUS || names_it_already ||
                  record_statement(author->record, KEY_SUPERSEDED_BY, IN_BODY) ||
                  (is_retired && is_badge(text))) &&
                 !status_serves_log4brains(author->editor, author->record, status);
    /* A phrase with marks of its own leaves no room for the old status's emphasis. */
    bool has_marks = str_has_any(wording.lead, "*_") || str_has_any(wording.trail, ".*_") ||
                     without_leading_decoration(wording.lead).len < wording.lead.len;
    StatusWords words = wording.superseded;
    if (!apart)
        words = has_marks ? (StatusWords){.whole = phrase_of(author)}
                          : (StatusWords){phrase_of(author)};
    if (move_predecessors(author))
        add(author, (Edit){EDIT_REPLACE_WORDS, .old_words = text,
                           .text = words.whole.len ? words.whole : words.word});
    else if (!(is_retired && apart) && set_superseded(author, words))
        return;
    if (apart && !names_it_already && !author->change.obstacle)
        state_apart(author);
}

/* Retires the record too, if need be. */
static RecordChange name_successor_in_body(Editor editor, const Edge *edge) {
    Author author = author_of(editor, edge, edge->to);
    const StatedStatus *status = author.status;
    Wording wording = author.wording;
    bool is_retired = status->text.value == STATUS_SUPERSEDED && !status->text.has_tail;
    bool names_another = is_retired && status->text.relation == KEY_SUPERSEDED_BY;
    bool is_history = date_is_real(status_entry_date(edge->to, status));
    bool is_in_status =
        wording.placement == PLACED_IN_STATUS || wording.placement == PLACED_BELOW_STATUS;
    if (is_retired && is_history && !names_another)
        add(&author, (Edit){EDIT_REPLACE_WORDS, .old_words = status->text.word,
                            .text = wording.sentence, .item = status->item});
    else if (!names_another)
        retire_in_body(&author, edge->claimed_by_target);
    else if (status_serves_log4brains(editor, edge->to, status))
        add(&author,
            (Edit){EDIT_ADD_LINK, .text = CONCAT(editor.arena, str_of(ENGLISH.superseded_by.before),
                                                 wording.link)});
    else if (!statement_has_lines(&edge->to->document, status->statement))
        extend_references(&author, status->statement);
    else if (is_history)
        set_superseded(&author, (StatusWords){0});
    else
        add_line(&author, is_in_status ? phrase_of(&author) : wording.sentence, true);
    return author.change;
}

static Way habit_of_side(Editor editor, const Record *record, Key key) {
    return habit_of(editor.snapshot, record,
                    key == KEY_SUPERSEDES ? PRACTICE_NEWER_SIDE : PRACTICE_OLDER_SIDE)
        .way;
}

/* It names another, or has a field for that. */
static bool has_side(const Record *record, Key key) {
    EACH (const Relation, relation, record->relations)
        if (relation->key == key && reference_is_plain(&relation->reference))
            return true;
    return record_statement(record, key, IN_FRONTMATTER) || record_statement(record, key, IN_BODY);
}

bool supersession_is_left_out(Editor editor, const Record *record, Key key) {
    return habit_of_side(editor, record, key) == WAY_UNSTATED && !has_side(record, key);
}

/* A key that is there already, even an empty one, is where its author would look. */
bool supersession_is_in_words(Editor editor, const Record *record, Key key) {
    const StatedStatus *status = record_stated_status(record);
    if (!status || record_statement(record, key, IN_FRONTMATTER))
        return false;
    Way habit = habit_of_side(editor, record, key);
    return !statement_is_key(status->statement) || habit == WAY_IN_WORDS || habit == WAY_UNSTATED;
}

/* It has no frontmatter, and nothing suggests giving it some. */
static bool takes_no_keys(Editor editor, const Edge *edge, const Record *record) {
    return !edge->in_frontmatter && !record->document.frontmatter.exists &&
           !is_majority(share_with(editor.snapshot, record, PRACTICE_FRONTMATTER));
}

#define FORM_IS_UNKNOWN "the record has no status, so its form is unknown"

/* In MADR 2, only the older record links. */
static bool owes_predecessor(Editor editor, const Edge *edge) {
    const Snapshot *snapshot = editor.snapshot;
    const Record *record = edge->from;
    Usual usual = usual_with(snapshot, record, PRACTICE_NEWER_SIDE);
    return edge->in_frontmatter || has_side(record, KEY_SUPERSEDES) ||
           (is_habit(usual.share) && usual.way != WAY_UNSTATED) ||
           snapshot_tool(snapshot, record, TOOL_READS_FIELD_LIST) ||
           (record_stated_status(record)->statement->form == &form_section &&
            snapshot_tool(snapshot, record, TOOL_READS_STATUS_SECTION));
}

bool supersession_is_stated(Editor editor, const Edge *edge, const Record *record) {
    Key key = key_for(edge, record);
    bool is_old = key == KEY_SUPERSEDED_BY;
    bool claims = is_old ? edge->claimed_by_target : edge->claimed_by_source;
    if ((is_old ? edge->in_inverse_key || edge->in_foreign_inverse
                : edge->in_forward_key || edge->in_foreign_forward) ||
        supersession_is_left_out(editor, record, key))
        return true;
    if (!supersession_is_in_words(editor, record, key))
        return claims && takes_no_keys(editor, edge, record);
    if (is_old) /* Until it is retired, its status has no place for a successor. */
        return claims || record_status(record) != STATUS_SUPERSEDED;
    return claims || !owes_predecessor(editor, edge);
}

/* adrs reads relations from `links` alone. A pair that has begun with keys goes on with them. */
static RecordChange state_in_key(Editor editor, const Edge *edge, const Record *record) {
    Key key = key_for(edge, record);
    bool uses_links = !edge->in_forward_key && !edge->in_inverse_key &&
                      !record_statement(record, key, IN_FRONTMATTER) &&
                      (share_with(editor.snapshot, record, PRACTICE_LINKS_KEY).yes ||
                       snapshot_tool(editor.snapshot, record, TOOL_READS_LINKS_KEY));
    Edit addition = (uses_links ? add_links_entry : add_reference)(editor, record, key,
                                                                   edge_other(edge, record));
    RecordChange change = change_of(editor, addition);
    change.words = CONCAT(editor.arena, str_of(addition.key), STR(": "), addition.text);
    change.obstacle = takes_no_keys(editor, edge, record) ? FORM_IS_UNKNOWN : NULL;
    return change;
}

/* Whether `superseded by X` says nothing that would be lost if it were written anew. */
static bool can_gain_successors(Editor editor, const Record *record, const StatedStatus *status) {
    Relations relations = record_relations_in(record, status->statement);
    EACH (const Relation, relation, relations) {
        const Edge *edge = graph_edge_of(&editor.snapshot->graph, record, relation);
        if (!reference_is_plain(&relation->reference) || !edge_is_whole(edge) || edge->crossed)
            return false;
    }
    return !status->text.has_tail && status_names_successors(editor, record);
}

/* The word stands alone, if the settings allow no more. A copy in the body follows. */
static RecordChange retire_in_key(Editor editor, const Edge *edge) {
    const Settings *settings = editor.snapshot->settings;
    const Record *record = edge->to;
    const StatedStatus *status = record_stated_status(record);
    const Record *further =
        supersession_is_in_words(editor, record, KEY_SUPERSEDED_BY) ? edge->from : NULL;
    Str text = superseded_by_text(editor, record, successors_in_status(editor, record, further));
    Str word = superseded_by_text(editor, record, (StrList){0});
    if (!(status && status->text.relation) && demands_allow_words(settings, word) &&
        !demands_allow_words(settings, text))
        text = word;
    Author author = {0};
    if (status_copy(editor, record, STATUS_SUPERSEDED) &&
        (editor.today || settings->convention.inverse_key)) {
        author = author_of(editor, edge, record);
        set_superseded(&author, author.wording.superseded);
    }
    bool is_retired = record_status(record) == STATUS_SUPERSEDED;
    if (!is_retired || can_gain_successors(editor, record, status))
        status_set_key(editor, record, is_retired ? NULL : status, text, &author.change);
    author.change.words = text;
    return author.change;
}

RecordChange supersession_state(Editor editor, const Edge *edge, const Record *record) {
    Key key = key_for(edge, record);
    bool in_words = supersession_is_in_words(editor, record, key);
    bool has_status_key = record_status_in(record, IN_FRONTMATTER) != NULL;
    RecordChange change = state_in_key(editor, edge, record);
    if (key == KEY_SUPERSEDES) {
        if (in_words ? !has_status_key || record_statement(record, key, IN_BODY)
                     : editor.today && takes_no_keys(editor, edge, record))
            change = name_predecessor_in_body(editor, edge);
    } else if (in_words && !has_status_key) {
        change = name_successor_in_body(editor, edge);
    } else if (in_words && can_gain_successors(editor, record, record_stated_status(record))) {
        change = retire_in_key(editor, edge);
    }
    const char *doubt = addition_obstacle(editor, record, key, edge_other(edge, record));
    change.obstacle = doubt ? doubt : change.obstacle;
    return change;
}

RecordChange supersession_retire(Editor editor, const Edge *edge) {
    const Record *record = edge->to;
    const StatedStatus *status = record_stated_status(record);
    const char *obstacle = status ? NULL : status_unread(editor, record);
    if (!status && !obstacle && takes_no_keys(editor, edge, record))
        obstacle = FORM_IS_UNKNOWN;
    if (obstacle)
        return (RecordChange){.obstacle = obstacle};
    if (!status || statement_is_key(status->statement))
        return retire_in_key(editor, edge);
    if (!editor.today && !editor.snapshot->settings->convention.inverse_key)
        return (RecordChange){.obstacle = "under `inverse-key: none`, body text is left as it is"};
    if (edge->claimed_by_target && status->text.value == STATUS_SUPERSEDED)
        return (RecordChange){0};
    if (!supersession_is_left_out(editor, record, KEY_SUPERSEDED_BY))
        return name_successor_in_body(editor, edge);
    Author author = author_of(editor, edge, record);
    if (status->text.value != STATUS_SUPERSEDED)
        set_superseded(&author, author.wording.superseded);
    return author.change;
}

static Str describe_claim(Arena *arena, const Edge *edge) {
    Str older = edge->to->identity->id;
    Str newer = edge->from->identity->id;
    if (edge->claimed_by_source)
        return CONCAT(arena, STR("only "), newer, STR(" says that it supersedes "), older);
    return CONCAT(arena, STR("only "), older, STR(" says that it is superseded by "), newer);
}

const char *supersession_crossing(Arena *arena, const Edge *edge) {
    return str_c(arena, CONCAT(arena, describe_claim(arena, edge), STR(", and "),
                               describe_claim(arena, edge->crossed)));
}

const char *relation_obstacle(Editor editor, const Record *record, const Relation *relation) {
    static const char *const UNRESOLVED[] = {[REFERENCE_AMBIGUOUS] = "names more than one record",
                                             [REFERENCE_TORN] =
                                                 "names one record and leads to another",
                                             [REFERENCE_URL] = "is an external link"};
    const Edge *edge = graph_edge_of(&editor.snapshot->graph, record, relation);
    if (!edge)
        return UNRESOLVED[relation->reference.kind] ? UNRESOLVED[relation->reference.kind]
                                                    : "names no record";
    if (relation->reference.remark == REMARK_QUALIFIER)
        return "says more than a reference";
    if (edge->partial)
        return "is stated as partial elsewhere";
    if (edge->from == edge->to)
        return "names this record itself";
    if (edge->in_cycle)
        return "is part of a cycle";
    if (edge->crossed)
        return str_c(editor.arena, str_format(editor.arena, "is in doubt (%s)",
                                              supersession_crossing(editor.arena, edge)));
    return edge->forbidden ? "names another corpus" : NULL;
}
