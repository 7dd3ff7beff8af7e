#include "style/style.h"

#include "base/path.h"
#include "words/decoration.h"
#include "yaml/toml.h"

static void note_stating(Arena *arena, Style *style, const Record *record) {
    EACH (const Relation, relation, record->relations) {
        RecordList *stating = &style->stating[relation->key];
        if (relation_is_in_words(relation) && (stating->count == 0 || LAST(*stating) != record))
            PUSH(arena, stating, record);
    }
}

Style *styles_make(Arena *arena, const Snapshot *snapshot) {
    size_t all = snapshot->catalog->collections.count;
    Style *styles = NEW_ARRAY(arena, Style, all + 1);
    const Snapshot *kept = arena_copy(arena, snapshot, sizeof *snapshot);
    for (size_t i = 0; i <= all; i++)
        styles[i] = (Style){.snapshot = kept, .of_all = &styles[all]};
    for (size_t i = 0; i < snapshot->count; i++) {
        const Record *record = snapshot->records[i];
        Style *own = &styles[record->identity->collection];
        PUSH(arena, &styles[all].records, record);
        PUSH(arena, &own->records, record);
        note_stating(arena, own, record);
    }
    return styles;
}

StrList style_guides(Style *style) {
    enum { LONGEST_PAGE = 256 * 1024 };
    static const char *const NAMES[] = {"README.md", "readme.md", "index.md"};
    if (style->guides)
        return *style->guides;
    const Snapshot *snapshot = style->snapshot;
    const Identity *first = style->records.items[0]->identity;
    Arena *arena = snapshot->templates->arena;
    StrList *guides = NEW(arena, StrList);
    Str folder = snapshot->catalog->collections.items[first->collection];
    EACH_IN (const char *const, name, NAMES)
        PUSH(arena, guides,
             files_peek(&snapshot->cache->workspace->files, arena,
                        path_join(arena, folder, str_of(*name)), LONGEST_PAGE));
    const Record *template = snapshot_template(snapshot, first->place);
    if (template)
        PUSH(arena, guides, template->document.text);
    style->guides = guides;
    return *guides;
}

static bool has_key(const Record *record, Key key) {
    return record_statement(record, key, IN_FRONTMATTER) != NULL;
}

static bool has_adr_tools_shape(const Record *record) {
    Str text = record->document.text;
    size_t digits = str_skip(text, STR("# ").len, is_digit);
    if (!str_starts(text, STR("# ")) || digits == STR("# ").len || str_at(text, digits) != '.')
        return false;
    const Statement *status = record_statement(record, KEY_STATUS, IN_BODY);
    return status && status->form == &form_section;
}

static Way yes_or_no(bool yes) {
    return yes ? WAY_YES : WAY_NO;
}

Way way_of_date(Str text) {
    Date date = date_read(text, ORDER_DMY);
    if (date.kind == DATE_OTHER_FORM)
        return date_is_in_words(date) ? WAY_WORDS : WAY_DIGITS;
    return date.kind == DATE_ISO ? WAY_ISO : WAY_NONE;
}

static bool date_is_unread(const Statement *statement) {
    Str text = statement_text(statement);
    Date date = date_read(text, ORDER_DMY);
    if (date_is_real(date))
        return date.tail.len && statement_is_key(statement);
    return str_has_any(text, "0123456789") && !is_placeholder(text) &&
           date_find(text, text.len, ORDER_DMY).kind != DATE_IMPOSSIBLE;
}

Way way_of_unread_date(const Statement *statement) {
    if (!date_is_unread(statement))
        return WAY_NO;
    return statement_is_key(statement) ? WAY_IN_KEY : WAY_IN_WORDS;
}

static int day_in(const Record *record, Place place) {
    const Statement *statement = record_statement(record, KEY_DATE, place);
    return date_number(date_read(statement_text(statement), record->settings->date_order));
}

bool snapshot_has_own_ways(const Snapshot *snapshot) {
    return settings_let_habits_stand(snapshot->settings) && snapshot->count >= FEWEST_FOR_A_HABIT;
}

bool dates_differ(const Record *record) {
    if (!record_statement(record, KEY_DATE, IN_BODY) || !has_key(record, KEY_DATE))
        return false;
    int head = day_in(record, IN_FRONTMATTER);
    int body = day_in(record, IN_BODY);
    return head && body && head != body;
}

static Way vote_on_date(const Record *record, Practice practice) {
    const Statement *statement = record_value(record, KEY_DATE);
    if (practice == PRACTICE_DATE_FORM || practice == PRACTICE_OTHER_DATE_FORM) {
        Way way = statement && !statement_is_key(statement) ? way_of_date(statement_text(statement))
                                                            : WAY_NONE;
        return way == WAY_ISO && practice == PRACTICE_OTHER_DATE_FORM ? WAY_NONE : way;
    }
    if (practice == PRACTICE_DATE_UNREAD)
        return statement ? way_of_unread_date(statement) : WAY_NONE;
    Date date = date_read(statement_text(statement), ORDER_UNKNOWN);
    if (practice == PRACTICE_DATE_AMBIGUOUS)
        return yes_or_no(date.kind == DATE_AMBIGUOUS);
    return date.shown_order ? yes_or_no(date.shown_order == ORDER_DMY) : WAY_NONE;
}

static Way vote_on_own_number(const Record *record, Practice practice) {
    EACH (const OwnNumber, number, record->numbers)
        if (practice_of_number(number) == practice)
            return yes_or_no(!numbering_is_placeholder(number->digits) &&
                             !numbering_agrees(number->digits, record->identity));
    return WAY_NONE;
}

/* Not a proposal's, whose predecessor is rightly silent. */
static const Edge *first_edge(EdgeList edges, Key relation) {
    EACH (Edge *const, edge, edges)
        if ((*edge)->relation == relation && (relation == KEY_AMENDS || edge_is_whole(*edge)) &&
            edge_has_taken_effect(*edge))
            return *edge;
    return NULL;
}

static Way way_of_side(bool in_key, bool is_stated) {
    if (in_key)
        return WAY_IN_KEY;
    return is_stated ? WAY_IN_WORDS : WAY_UNSTATED;
}

/* What one successor does is one choice, however many records it supersedes; but a record that
 * names it in words alone has chosen to do without keys. One that is still in force has chosen
 * nothing yet, unless a key is meant to say it all. */
static Way vote_on_side(const Record *record, Practice practice, const Graph *graph) {
    const Edge *edge = first_edge(graph_node(graph, record)->in, KEY_SUPERSEDES);
    if (!edge)
        return WAY_NONE;
    bool is_first = edge == first_edge(graph_node(graph, edge->from)->out, KEY_SUPERSEDES);
    Way older = way_of_side(edge->in_inverse_key, edge->claimed_by_target);
    Way newer = way_of_side(edge->in_forward_key, edge->claimed_by_source);
    if (practice == PRACTICE_NEWER_SIDE)
        return is_first || (older == WAY_IN_WORDS && newer == WAY_UNSTATED) ? newer : WAY_NONE;
    return older != WAY_UNSTATED || record_status(record) == STATUS_SUPERSEDED ||
                   (is_first && newer == WAY_IN_KEY)
               ? older
               : WAY_NONE;
}

/* The silence of all that one record amends is one choice. */
static Way vote_on_amendment(const Record *record, Practice practice, const Graph *graph,
                             const Relation **stated) {
    EACH (const Relation, relation, record->relations) {
        if (relation->key != KEY_AMENDED_BY || relation->reference.kind != REFERENCE_RESOLVED)
            continue;
        *stated = relation;
        if (practice == PRACTICE_AMENDED_SIDE)
            return WAY_YES;
        return relation_is_in_words(relation) ? WAY_IN_WORDS : WAY_IN_KEY;
    }
    const Edge *edge = first_edge(graph_node(graph, record)->in, KEY_AMENDS);
    return practice == PRACTICE_AMENDED_SIDE && edge &&
                   edge == first_edge(graph_node(graph, edge->from)->out, KEY_AMENDS)
               ? WAY_NO
               : WAY_NONE;
}

static Way vote_on_successor(const Record *record, const Graph *graph) {
    const StatedStatus *status = record_status_in(record, IN_FRONTMATTER);
    return status && status->text.value == STATUS_SUPERSEDED &&
                   (status->text.relation ||
                    first_edge(graph_node(graph, record)->in, KEY_SUPERSEDES))
               ? yes_or_no(status->text.relation == KEY_SUPERSEDED_BY)
               : WAY_NONE;
}

static Way way_of_fault(const StatedStatus *status) {
    StatusFault fault = status->text.fault;
    if (!fault || fault == STATUS_UNFILLED || statement_is_key(status->statement))
        return WAY_NO;
    return fault == STATUS_UNKNOWN_WORD ? WAY_UNKNOWN_WORD : WAY_AT_ODDS;
}

Way way_of_status(const StatedStatus *status) {
    Str word = status->text.word;
    if (!word.len)
        return WAY_NONE;
    if ((statement_is_key(status->statement) && status->statement->shape != SHAPE_SCALAR) ||
        !str_starts(str_trim_set(stated_status_text(status), " *"), word))
        return WAY_MARKED;
    if (!is_upper(str_at(word, 0)))
        return WAY_LOWER;
    return is_upper(str_last(word)) ? WAY_UPPER : WAY_TITLE;
}

Way way_of_case(StatusCase letter_case) {
    static const Way WAYS[] = {
        [CASE_LOWER] = WAY_LOWER, [CASE_TITLE] = WAY_TITLE, [CASE_UPPER] = WAY_UPPER};
    return WAYS[letter_case];
}

static Way vote_on_remark(const Record *record) {
    const StatedStatus *status = record_status_in(record, IN_FRONTMATTER);
    if (status && status->text.has_tail)
        return WAY_YES;
    return status && record_value(record, KEY_STATUS_NOTE) ? WAY_NO : WAY_NONE;
}

Way way_of_reference(const Reference *reference) {
    Str text = reference->text;
    if (reference->syntax != SYNTAX_TEXT)
        return WAY_LINK;
    if (str_equal(text, reference->target->id))
        return WAY_ID;
    if (str_all(text, is_digit))
        return WAY_NUMBER;
    if (name_is_markdown(text))
        return WAY_FILE;
    return str_ends(text, reference->target->stem) ? WAY_STEM : WAY_OTHER_ID;
}

Way way_of_reference_style(ReferenceStyle style) {
    static const Way WAYS[] = {[REFER_BY_ID] = WAY_ID,
                               [REFER_BY_NUMBER] = WAY_NUMBER,
                               [REFER_BY_FILE] = WAY_FILE,
                               [REFER_BY_STEM] = WAY_STEM};
    return WAYS[style];
}

static const Relation *first_reference(const Record *record, Practice practice) {
    Origin origin = practice == PRACTICE_STATUS_REFERENCES ? ORIGIN_STATUS : ORIGIN_KEY;
    EACH (const Relation, relation, record->relations)
        if (relation->origin == origin && reference_is_plain(&relation->reference) &&
            (practice == PRACTICE_KEY_REFERENCES || key_is_supersession(relation->key)))
            return relation;
    return NULL;
}

/* A successor that is no record still shows that files are named by their paths. */
static Way vote_on_other_file(const Record *record, Practice practice) {
    EACH (const Relation, relation, record->relations)
        if (practice == PRACTICE_SUPERSESSION_REFERENCES && relation->origin == ORIGIN_KEY &&
            key_is_supersession(relation->key) && !reference_is_found(&relation->reference) &&
            name_is_markdown(relation->reference.text))
            return WAY_FILE;
    return WAY_NONE;
}

static Way vote_on_number(const Record *record, Practice practice) {
    const Relation *relation = first_reference(record, PRACTICE_KEY_REFERENCES);
    if (!relation || way_of_reference(&relation->reference) != WAY_NUMBER)
        return WAY_NONE;
    bool is_padded = str_at(relation->reference.text, 0) == '0';
    if (practice == PRACTICE_UNPADDED_NUMBER)
        return yes_or_no(!is_padded);
    return is_padded
               ? WAY_NONE
               : yes_or_no(relation->statement->items.items[relation->item].style == STYLE_PLAIN);
}

static bool has_forward_keys(const Record *record) {
    return has_key(record, KEY_SUPERSEDES) && has_key(record, KEY_DEPENDS_ON) &&
           has_key(record, KEY_IMPLEMENTS);
}

static Way vote(const Record *record, Practice practice, const Graph *graph,
                const Relation **relation) {
    const StatedStatus *status = record_stated_status(record);
    const Frontmatter *frontmatter = &record->document.frontmatter;
    switch (practice) {
    case PRACTICE_FRONTMATTER:
        return yes_or_no(frontmatter->exists);
    case PRACTICE_TOML:
        return yes_or_no(opens_with_toml(record->document.text));
    case PRACTICE_BELOW_COMMENT:
        return frontmatter->exists ? yes_or_no(frontmatter->is_below_comment) : WAY_NONE;
    case PRACTICE_STATUS:
        return yes_or_no(status ? status->text.fault != STATUS_UNFILLED : record->unread_status);
    case PRACTICE_DOMAIN:
        return yes_or_no(has_key(record, KEY_DOMAIN));
    case PRACTICE_FORWARD_KEYS:
        return yes_or_no(has_forward_keys(record));
    case PRACTICE_LINKS_KEY:
        return yes_or_no(
            record_relations_in(record, record_statement(record, KEY_LINKS, IN_FRONTMATTER)).count);
    case PRACTICE_ADR_TOOLS_SHAPE:
        return yes_or_no(has_adr_tools_shape(record));
    case PRACTICE_STATUS_KEY:
        return status ? yes_or_no(statement_is_key(status->statement)) : WAY_NONE;
    case PRACTICE_STATUS_FAULT:
        return status ? way_of_fault(status) : WAY_NONE;
    case PRACTICE_STATUS_LOOK:
        return status ? way_of_status(status) : WAY_NONE;
    case PRACTICE_REMARK_IN_STATUS:
        return vote_on_remark(record);
    case PRACTICE_DATE_FORM:
    case PRACTICE_OTHER_DATE_FORM:
    case PRACTICE_DATE_UNREAD:
    case PRACTICE_DATE_AMBIGUOUS:
    case PRACTICE_DAY_FIRST:
        return vote_on_date(record, practice);
    case PRACTICE_OTHER_NUMBER_IN_TITLE:
    case PRACTICE_OTHER_NUMBER_IN_KEY:
        return vote_on_own_number(record, practice);
    case PRACTICE_OLDER_SIDE:
    case PRACTICE_NEWER_SIDE:
        return vote_on_side(record, practice, graph);
    case PRACTICE_AMENDED_SIDE:
    case PRACTICE_AMENDED_FORM:
        return vote_on_amendment(record, practice, graph, relation);
    case PRACTICE_SUCCESSOR_IN_STATUS:
        return vote_on_successor(record, graph);
    case PRACTICE_SUPERSESSION_REFERENCES:
    case PRACTICE_KEY_REFERENCES:
    case PRACTICE_STATUS_REFERENCES:
        *relation = first_reference(record, practice);
        return *relation ? way_of_reference(&(*relation)->reference)
                         : vote_on_other_file(record, practice);
    case PRACTICE_UNPADDED_NUMBER:
    case PRACTICE_UNQUOTED_NUMBER:
        return vote_on_number(record, practice);
    case PRACTICE_COUNT:
        break;
    }
    return WAY_NONE;
}

Usual style_usual(Style *style, Practice practice) {
    Usual *usual = &style->usual[practice];
    if (style->is_polled[practice])
        return *usual;
    style->is_polled[practice] = true;
    size_t votes[WAY_COUNT] = {0};
    EACH (const Record *const, record, style->records) {
        const Relation *relation = NULL;
        Way way = vote(*record, practice, &style->snapshot->graph, &relation);
        if (way == WAY_NONE)
            continue;
        usual->share.all++;
        if (++votes[way] >= usual->share.yes)
            *usual = (Usual){way, {votes[way], usual->share.all}, *record, relation};
    }
    return *usual;
}

Share style_share(Style *style, Practice practice) {
    Usual usual = style_usual(style, practice);
    return usual.way == WAY_YES ? usual.share : share_against(usual.share);
}

Usual usual_with(const Snapshot *snapshot, const Record *record, Practice practice) {
    Usual own = style_usual(style_of(snapshot, record), practice);
    if (own.share.all >= FEWEST_FOR_A_HABIT)
        return own;
    Usual of_all = style_usual(style_of_all(snapshot), practice);
    return is_habit(of_all.share) ? of_all : own;
}

Usual habit_of(const Snapshot *snapshot, const Record *record, Practice practice) {
    Usual usual = settings_let_habits_stand(snapshot->settings)
                      ? usual_with(snapshot, record, practice)
                      : (Usual){0};
    return is_habit(usual.share) ? usual : (Usual){0};
}

static bool is_no_letter(char c) {
    return !is_letter(c);
}

CaseVote style_status_case(const Style *style, Place place) {
    Share capitalised = {0};
    Share upper = {0};
    EACH (const Record *const, record, style->records) {
        const StatedStatus *status = record_status_in(*record, place);
        if (!status)
            continue;
        StatusText text = status->text;
        Str word = text.word.len ? text.word : stated_status_text(status);
        bool has_capital = is_upper(str_at(word, str_skip(word, 0, is_no_letter)));
        share_cast(&capitalised, has_capital);
        /* Only the words that `status-case` governs; `WIP` is written so in title case too. */
        if (has_capital && !text.fault && !text.allowed && !status_is_foreign(text) &&
            !str_among(word, "wip"))
            share_cast(&upper, is_upper(str_last(word)));
    }
    if (!is_majority(capitalised))
        return (CaseVote){CASE_LOWER, capitalised, capitalised.all - capitalised.yes};
    if (is_majority(upper))
        return (CaseVote){CASE_UPPER, capitalised, upper.yes};
    return (CaseVote){CASE_TITLE, capitalised, capitalised.yes - upper.yes};
}

Share style_lists(Style *style, Key key) {
    if (style->has_lists[key])
        return style->lists[key];
    Share lists = {0};
    EACH (const Record *const, record, style->records) {
        const Statement *statement = record_statement(*record, key, IN_FRONTMATTER);
        if (statement && (statement->shape == SHAPE_LIST || !statement_is_blank(statement)))
            share_cast(&lists, statement->shape == SHAPE_LIST);
    }
    style->has_lists[key] = true;
    return style->lists[key] = lists;
}

Poll style_spellings(Arena *arena, const Style *style, Key key) {
    Poll poll = {.arena = arena};
    EACH (const Record *const, record, style->records) {
        const Statement *statement = record_statement(*record, key, IN_FRONTMATTER);
        if (statement)
            poll_cast(&poll, statement->label, NULL);
    }
    return poll;
}

ReferenceStyle style_references(Style *style) {
    Usual usual = style_usual(style, PRACTICE_SUPERSESSION_REFERENCES);
    for (ReferenceStyle choice = 0; choice < REFER_STYLE_COUNT; choice++)
        if (is_majority(usual.share) && usual.way == way_of_reference_style(choice))
            return choice;
    return REFER_BY_ID;
}

/* No majority will do: a wrong order would turn a date into another day. */
DateOrder style_date_order(Style *style) {
    if (!style_share(style, PRACTICE_DATE_AMBIGUOUS).yes)
        return ORDER_UNKNOWN;
    Share day_first = style_share(style, PRACTICE_DAY_FIRST);
    if (day_first.all && day_first.yes == 0)
        return ORDER_MDY;
    return day_first.all && day_first.yes == day_first.all ? ORDER_DMY : ORDER_UNKNOWN;
}
