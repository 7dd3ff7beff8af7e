#include "edit/supersession.h"

#include "edit/demands.h"
#include "edit/keys.h"
#include "edit/status.h"
#include "forms/edit.h"
#include "markdown/label.h"
#include "style/style.h"
#include "words/decoration.h"
#include "words/lexicon.h"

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
    return edge->to == record ? key_inverse(edge->relation) : edge->relation;
}

static Author author_of(Editor editor, const Edge *edge, const Record *record,
                        const StatedStatus *status) {
    Author author = {editor, record, edge_other(edge, record), status, key_for(edge, record)};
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

static void extend_references(Author *author, const Statement *statement) {
    Relations relations = record_relations_in(author->record, statement);
    const Relation *last = relations.count ? &LAST(relations) : NULL;
    if (last && last->key == author->key &&
        (reference_is_ours(&last->reference) || last->reference.kind == REFERENCE_URL))
        add(author, (Edit){EDIT_ADD_ITEM,
                           {.as_list = true},
                           statement,
                           .text = author->wording.link,
                           .item = last->item});
    else
        author->change.obstacle =
            str_c(author->editor.arena,
                  str_format(author->editor.arena,
                             "its field holds words, not references; clear `%.*s` first",
                             FMT(statement->label)));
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

/* Where no field can be added, there is a sentence if the caller `may_guess`. */
static RecordChange name_apart(Author *author, bool may_guess) {
    state_apart(author);
    bool has_no_place = author->change.obstacle ||
                        edit_obstacle(&author->record->document, &author->change.edits.items[0]);
    return may_guess && author->wording.link.len && has_no_place
               ? field_line_add(author->editor, author->record, author->wording.sentence)
               : author->change;
}

/* A command dates a new entry today. A repair records what happened on the successor's day. */
static Date entry_day(Author *author) {
    if (author->editor.today)
        return *author->editor.today;
    Date latest = status_entry_date(author->record, author->status);
    Date date = record_day(author->other);
    bool goes_back =
        date_number(date) < date_number(latest) &&
        author->status->text.value != STATUS_SUPERSEDED; /* successors come in any order */
    if (!date_is_real(latest) || (date_is_real(date) && !goes_back))
        return date;
    author->change.obstacle =
        date_is_real(date)
            ? "its status is a history, and the successor is dated before the last entry"
            : "its status is a history, and the successor has no date for a new entry";
    return latest;
}

static Str superseded_entry(const Author *author) {
    return author->wording.placement == PLACED_IN_STATUS ? phrase_of(author)
                                                         : author->wording.sentence;
}

/* True if it became a further entry, which names the successor. */
static bool set_superseded(Author *author, StatusWords words) {
    NewStatus now = {STATUS_SUPERSEDED, words, superseded_entry(author), entry_day(author)};
    return status_set_in_body(author->editor, author->record, author->status, now, &author->change);
}

/* A phrase with marks of its own leaves no room for the old status's emphasis. */
static StatusWords superseded_by(const Author *author) {
    Wording wording = author->wording;
    bool has_marks = str_has_any(wording.lead, "*_") || str_has_any(wording.trail, ".*_") ||
                     without_leading_decoration(wording.lead).len < wording.lead.len;
    return has_marks ? (StatusWords){.whole = superseded_entry(author)}
                     : (StatusWords){superseded_entry(author)};
}

/* The successor stands in the status, or under a label of its own, as the collection has it. */
static void retire_in_body(Author *author, bool needs_link) {
    const StatedStatus *status = author->status;
    bool is_retired =
        status->text.value == STATUS_SUPERSEDED && status_is_bare(author->record, status);
    bool apart = (author->wording.placement != PLACED_IN_STATUS || !needs_link ||
                  record_statement(author->record, KEY_SUPERSEDED_BY, IN_BODY)) &&
                 !status_serves_log4brains(author->editor, author->record, status);
    if (!apart)
        set_superseded(author, superseded_by(author));
    else if ((is_retired || !set_superseded(author, (StatusWords){author->wording.superseded})) &&
             needs_link && !author->change.obstacle)
        state_apart(author);
}

/* Retires the record too, if need be. */
static RecordChange name_successor_in_body(Editor editor, const Edge *edge) {
    const StatedStatus *status = record_stated_status(edge->to);
    Author author = author_of(editor, edge, edge->to, status);
    Wording wording = author.wording;
    if (status->text.relation != KEY_SUPERSEDED_BY || status->text.has_tail)
        retire_in_body(&author, !edge->claimed_by_target &&
                                    !supersession_is_left_out(editor, edge->to, author.key));
    else if (status_serves_log4brains(editor, edge->to, status))
        add(&author,
            (Edit){EDIT_ADD_LINK, .text = CONCAT(editor.arena, str_of(ENGLISH.superseded_by.before),
                                                 wording.link)});
    else if (!statement_has_lines(&edge->to->document, status->statement))
        extend_references(&author, status->statement);
    else if (date_is_real(status_entry_date(edge->to, status)))
        set_superseded(&author, (StatusWords){0});
    else
        add_line(&author,
                 wording.placement == PLACED_BELOW_STATUS ? phrase_of(&author)
                                                          : superseded_entry(&author),
                 true);
    return author.change;
}

/* As MADR's does: its `status` key offers `superseded by`, and it has no other field for that. */
static bool template_asks_for_status_alone(const Snapshot *snapshot, const Record *record) {
    static Pattern offer = WORDS("(?&supersession)\\pL* (?&by)");
    const Record *template = snapshot_template(snapshot, record->identity->place);
    const Statement *status =
        template ? record_statement(template, KEY_STATUS, IN_FRONTMATTER) : NULL;
    if (!status)
        return false;
    EACH (const Statement, statement, template->document.statements)
        if (key_is_supersession(statement->key))
            return false;
    return pattern_find(&offer, str_span(template->document.text, statement_extent(status)), NULL);
}

/* It has a key for the successor, and no field for the predecessor. */
static bool template_asks_for_successor_alone(const Snapshot *snapshot, const Record *record) {
    const Record *template = snapshot_template(snapshot, record->identity->place);
    return template && record_statement(template, KEY_SUPERSEDED_BY, IN_FRONTMATTER) &&
           !record_statement(template, KEY_SUPERSEDES, IN_FRONTMATTER) &&
           !record_statement(template, KEY_SUPERSEDES, IN_BODY);
}

/* One or two supersessions that follow the template are as good as a habit. */
static Way habit_of_side(Editor editor, const Record *record, Key key) {
    const Snapshot *snapshot = editor.snapshot;
    Practice side = key == KEY_SUPERSEDES ? PRACTICE_NEWER_SIDE : PRACTICE_OLDER_SIDE;
    Way habit = habit_of(snapshot, record, side).way;
    if (habit || !settings_let_habits_stand(snapshot->settings))
        return habit;
    Usual older = usual_with(snapshot, record, PRACTICE_OLDER_SIDE);
    Usual newer = usual_with(snapshot, record, PRACTICE_NEWER_SIDE);
    const Statement *status = record_statement(record, KEY_STATUS, IN_FRONTMATTER);
    /* Beside `statut`, keys in English would be strays. */
    if (older.way != WAY_IN_KEY && newer.way != WAY_IN_KEY && status &&
        settings_label_is_translated(record->settings, status->label))
        return key == KEY_SUPERSEDES ? WAY_UNSTATED : WAY_IN_WORDS;
    if (!is_majority(older.share) || newer.way != WAY_UNSTATED || !is_majority(newer.share))
        return WAY_NONE;
    bool follows_template =
        (older.way == WAY_IN_WORDS && template_asks_for_status_alone(snapshot, record)) ||
        (older.way == WAY_IN_KEY && template_asks_for_successor_alone(snapshot, record));
    return follows_template ? usual_with(snapshot, record, side).way : WAY_NONE;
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

/* Neither it nor its collection suggests keys: frontmatter may hold only a site's title. */
static bool takes_no_keys(Editor editor, const Edge *edge, const Record *record) {
    Share keys = share_with(editor.snapshot, record, PRACTICE_STATUS_KEY);
    bool has_frontmatter = record->document.frontmatter.exists ||
                           is_majority(share_with(editor.snapshot, record, PRACTICE_FRONTMATTER)) ||
                           (editor.today && is_majority(keys));
    return !edge->in_frontmatter &&
           (!has_frontmatter || (!keys.yes && is_habit(share_against(keys))));
}

#define FORM_IS_UNKNOWN "the record has no status, so its form is unknown"

/* In MADR 2, only the older record links. */
static bool owes_predecessor(Editor editor, const Edge *edge) {
    const Snapshot *snapshot = editor.snapshot;
    const Record *record = edge->from;
    const StatedStatus *status = record_stated_status(record);
    Usual usual = usual_with(snapshot, record, PRACTICE_NEWER_SIDE);
    return edge->in_frontmatter || has_side(record, KEY_SUPERSEDES) ||
           (is_habit(usual.share) && usual.way != WAY_UNSTATED) ||
           snapshot_tool(snapshot, record, TOOL_READS_FIELD_LIST) ||
           (status && status->statement->form == &form_section &&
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
    if (!supersession_is_in_words(editor, record, key) && !takes_no_keys(editor, edge, record))
        return false;
    if (is_old) /* Until it is retired, its status has no place for a successor. */
        return claims || record_status(record) != STATUS_SUPERSEDED;
    return claims || !owes_predecessor(editor, edge);
}

static RecordChange change_of_key(Editor editor, Edit addition) {
    RecordChange change = change_of(editor, addition);
    bool opens_a_list = addition.manner.as_list && !addition.statement;
    change.words = str_format(editor.arena, opens_a_list ? "%s: [%.*s]" : "%s: %.*s", addition.key,
                              FMT(addition.text));
    return change;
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
    RecordChange change = change_of_key(editor, addition);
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

/* The word stands alone, if the settings allow no more. */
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
    RecordChange change = {.words = text};
    bool is_retired = record_status(record) == STATUS_SUPERSEDED;
    if (!is_retired || can_gain_successors(editor, record, status))
        status_set_key(editor, record, is_retired ? NULL : status, text, &change);
    return change;
}

RecordChange supersession_state(Editor editor, const Edge *edge, const Record *record) {
    Key key = key_for(edge, record);
    bool in_words = supersession_is_in_words(editor, record, key);
    bool has_status_key = record_status_in(record, IN_FRONTMATTER) != NULL;
    RecordChange change = state_in_key(editor, edge, record);
    if (key == KEY_SUPERSEDES) {
        if (in_words ? !has_status_key || record_statement(record, key, IN_BODY)
                     : editor.today && takes_no_keys(editor, edge, record)) {
            Author author = author_of(editor, edge, record, record_status_in(record, IN_BODY));
            change = name_apart(&author, editor.today);
        }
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
    bool edits_body = editor.today || editor.snapshot->settings->convention.inverse_key;
    RecordChange change = {0};
    if (!status || statement_is_key(status->statement))
        change = retire_in_key(editor, edge);
    else if (!edits_body)
        change.obstacle = "under `inverse-key: none`, body text is left as it is";
    else if (!edge->claimed_by_target || status->text.value != STATUS_SUPERSEDED)
        change = name_successor_in_body(editor, edge);
    const StatedStatus *copy = edits_body ? status_copy(editor, record, STATUS_SUPERSEDED) : NULL;
    if (!copy)
        return change;
    /* A site shows no frontmatter, so there the copy has to lead on. */
    Author author = author_of(editor, edge, record, copy);
    author.change = change;
    set_superseded(&author, snapshot_tool(editor.snapshot, record, TOOL_PUBLISHES)
                                ? superseded_by(&author)
                                : (StatusWords){author.wording.superseded});
    return author.change;
}

/* `Accepted, amended by X`; false if the status says anything else. */
static bool amend_in_status(Author *author) {
    const StatedStatus *status = author->status;
    Str text = stated_status_text(status);
    Relations own = record_relations_in(author->record, status->statement);
    Splice splice = {{text.len, text.len}, phrase_of(author)};
    if (own.count && LAST(own).key == author->key && LAST(own).item == status->item &&
        reference_is_plain(&LAST(own).reference)) {
        size_t end = span_of(text, str_trim_end(LAST(own).reference.text, ".*_")).end;
        splice =
            (Splice){{end, end}, CONCAT(author->editor.arena, STR(", "), author->wording.link)};
    } else if (!status_is_bare(author->record, status) || str_last(text) == '.') {
        return false;
    }
    add(author,
        (Edit){statement_is_key(status->statement) ? EDIT_SET_VALUE : EDIT_REPLACE_WORDS,
               .item = status->item, .old_words = text,
               .text = splices_apply(author->editor.arena, text, (SpliceList){&splice, 1})});
    return true;
}

static RecordChange amend_in_words(Editor editor, const Edge *edge) {
    const Record *record = edge->to;
    Author author = author_of(editor, edge, record, record_stated_status(record));
    Placement placement = author.wording.placement;
    bool has_field = record_statement(record, author.key, IN_BODY);
    if (author.change.obstacle ||
        (placement == PLACED_IN_STATUS && !has_field && amend_in_status(&author)))
        return author.change;
    if (placement == PLACED_IN_SENTENCE && !has_field)
        return field_line_add(editor, record, phrase_of(&author));
    author.status = record_status_in(record, IN_BODY);
    if (placement == PLACED_IN_STATUS && !has_field)
        return field_line_add(editor, record, author.wording.sentence);
    RecordChange change = name_apart(&author, true);
    change.is_guess |= !has_field && !author.wording.is_copied;
    return change;
}

/* With no example of the older side, the claim shows whether keys are used. */
RecordChange amendment_state(Editor editor, const Edge *edge) {
    const Record *record = edge->to;
    Usual form = usual_with(editor.snapshot, record, PRACTICE_AMENDED_FORM);
    EACH (const Relation, claim, edge->from->relations)
        if (!form.way && graph_edge_of(&editor.snapshot->graph, edge->from, claim) == edge)
            form = (Usual){relation_is_in_words(claim) ? WAY_IN_WORDS : WAY_IN_KEY,
                           .example = edge->from, .relation = claim};
    bool has_key = record_statement(record, KEY_AMENDED_BY, IN_FRONTMATTER);
    if (!has_key && (form.way != WAY_IN_KEY || !record->document.frontmatter.exists))
        return amend_in_words(editor, edge);
    return change_of_key(editor,
                         form.way == WAY_IN_KEY
                             ? add_reference_like(editor, record, KEY_AMENDED_BY, edge->from, form)
                             : add_reference(editor, record, KEY_AMENDED_BY, edge->from));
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
                                             [REFERENCE_URL] = "may name another project's record"};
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
    return edge->forbidden ? "names another kind of record" : NULL;
}
