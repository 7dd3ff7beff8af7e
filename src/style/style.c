#include "style/style.h"

#include "base/pattern.h"
#include "forms/form.h"
#include "words/decoration.h"
#include "words/lexicon.h"

static void note_stating(Arena *arena, Style *style, const Record *record) {
    EACH (const Relation, relation, record->relations) {
        RecordList *stating = &style->stating[relation->key == KEY_SUPERSEDES];
        if (relation->origin == ORIGIN_BODY && key_is_supersession(relation->key) &&
            (stating->count == 0 || LAST(*stating) != record))
            PUSH(arena, stating, record);
    }
}

Style *styles_make(Arena *arena, const Snapshot *snapshot) {
    size_t all = snapshot->catalog->collections.count;
    Style *styles = NEW_ARRAY(arena, Style, all + 1);
    for (size_t i = 0; i <= all; i++)
        styles[i].graph = snapshot->graph;
    for (size_t i = 0; i < snapshot->count; i++) {
        const Record *record = snapshot->records[i];
        Style *own = &styles[record->identity->collection];
        PUSH(arena, &styles[all].records, record);
        PUSH(arena, &own->records, record);
        note_stating(arena, own, record);
    }
    return styles;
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

static bool is_number(Str text) {
    return str_skip(text, 0, is_digit) == text.len;
}

static void vote_on_date(Share *share, Practice practice, const Record *record) {
    const Statement *statement = record_value(record, KEY_DATE);
    if (!statement)
        return;
    Date date = date_read(statement_text(statement), ORDER_UNKNOWN);
    bool in_body = !statement_is_key(statement);
    if (practice == PRACTICE_DATE_BY_MONTH)
        share_cast(share, in_body && date.kind == DATE_NO_DAY);
    else if (practice == PRACTICE_DATE_IN_WORDS)
        share_cast(share, in_body && date_is_in_words(date));
    else if (practice == PRACTICE_DATE_AMBIGUOUS)
        share_cast(share, date.kind == DATE_AMBIGUOUS);
    else if (date.shown_order)
        share_cast(share, date.shown_order == ORDER_DMY);
}

static void vote_on_own_numbers(Share *share, Practice practice, const Record *record) {
    EACH (const OwnNumber, number, record->numbers)
        if (practice_of_number(number) == practice)
            share_cast(share, !numbering_is_placeholder(number->digits) &&
                                  !numbering_agrees(number->digits, record->identity));
}

static void vote_on_numbers(Share *share, Practice practice, const Record *record) {
    EACH (const Relation, relation, record->relations) {
        Str text = relation->reference.text;
        if (relation->origin != ORIGIN_KEY || !relation->reference.target || !is_number(text))
            continue;
        bool is_padded = str_at(text, 0) == '0';
        if (practice == PRACTICE_UNPADDED_NUMBER)
            share_cast(share, !is_padded);
        else if (!is_padded)
            share_cast(share,
                       relation->statement->items.items[relation->item].style == STYLE_PLAIN);
    }
}

/* A successor named in the status key alone speaks for neither side: no inverse key is lost or
 * missed there. Nor does a proposal, whose predecessor is rightly silent. */
static void vote_on_sides(Share *share, const Node *node) {
    EACH (Edge *const, at, node->in) {
        const Edge *edge = *at;
        bool is_supersession = edge_is_whole_supersession(edge);
        if (edge->in_inverse_key || (is_supersession && edge->in_body && edge->claimed_by_target))
            share_cast(share, false);
        else if (is_supersession && edge->in_forward_key && !edge->claimed_by_target &&
                 edge_has_taken_effect(edge))
            share_cast(share, true);
    }
}

static void vote_on_successor(Share *share, const StatedStatus *status, const Node *node) {
    if (status && statement_is_key(status->statement) && status->text.value == STATUS_SUPERSEDED &&
        (status->text.relation || node->in.count))
        share_cast(share, status->text.relation == KEY_SUPERSEDED_BY);
}

static bool has_links_key(const Record *record) {
    return record_relations_in(record, record_statement(record, KEY_LINKS, IN_FRONTMATTER)).count;
}

static void vote(Share *share, Practice practice, const Record *record, const Graph *graph) {
    const StatedStatus *status = record_stated_status(record);
    switch (practice) {
    case PRACTICE_FRONTMATTER:
        share_cast(share, record->document.frontmatter.exists);
        break;
    case PRACTICE_STATUS:
        share_cast(share, status ? status->text.fault != STATUS_UNFILLED : record->unread_status);
        break;
    case PRACTICE_DOMAIN:
        share_cast(share, has_key(record, KEY_DOMAIN));
        break;
    case PRACTICE_FORWARD_KEYS:
        share_cast(share, has_key(record, KEY_SUPERSEDES) && has_key(record, KEY_DEPENDS_ON) &&
                              has_key(record, KEY_IMPLEMENTS));
        break;
    case PRACTICE_LINKS_KEY:
        share_cast(share, has_links_key(record));
        break;
    case PRACTICE_ADR_TOOLS_SHAPE:
        share_cast(share, has_adr_tools_shape(record));
        break;
    case PRACTICE_STATUS_KEY:
        if (status)
            share_cast(share, statement_is_key(status->statement));
        break;
    case PRACTICE_SUCCESSOR_IN_STATUS:
        vote_on_successor(share, status, graph_node(graph, record));
        break;
    case PRACTICE_DATE_BY_MONTH:
    case PRACTICE_DATE_IN_WORDS:
    case PRACTICE_DATE_AMBIGUOUS:
    case PRACTICE_DAY_FIRST:
        vote_on_date(share, practice, record);
        break;
    case PRACTICE_OTHER_NUMBER_IN_TITLE:
    case PRACTICE_OTHER_NUMBER_IN_KEY:
        vote_on_own_numbers(share, practice, record);
        break;
    case PRACTICE_FORWARD_ONLY:
        vote_on_sides(share, graph_node(graph, record));
        break;
    case PRACTICE_UNPADDED_NUMBER:
    case PRACTICE_UNQUOTED_NUMBER:
        vote_on_numbers(share, practice, record);
        break;
    case PRACTICE_COUNT:
        break;
    }
}

Share style_share(Style *style, Practice practice) {
    if (!style->is_polled[practice])
        EACH (const Record *const, record, style->records)
            vote(&style->shares[practice], practice, *record, &style->graph);
    style->is_polled[practice] = true;
    return style->shares[practice];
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

/* The words of an unknown status, without a date or a tail; empty if they could be nobody's status.
 * Text that names a record, as in "Amended by ADR-7", is about that record. */
static Str own_word(Str text) {
    static Pattern words =
        WORDS("^(?:(?&iso_day)(?:[\\s:]|(?&dash))+)?(\\pL[\\pL\\pM_ -]*?)"
              "(?:$|\\s*[(,;:\\x{FF08}]|\\s*(?&long_dash)|\\s+-\\s|\\s+(?:(?&on)\\s+)?\\d{4})");
    Match match;
    if (!pattern_find(&words, without_decoration(text), &match))
        return (Str){0};
    Str word = str_trim(match.group[1]);
    bool is_a_word = str_count_words(word) <= WORDS_IN_A_STATUS && !is_placeholder(word) &&
                     !IS_LISTED(word, status_labels);
    return is_a_word ? word : (Str){0};
}

/* A word counts alike before and after it is learnt, so that the server can ask again. */
Poll style_status_words(Arena *arena, const Style *style) {
    Poll poll = {.arena = arena};
    EACH (const Record *const, record, style->records) {
        const StatedStatus *status = record_stated_status(*record);
        if (!status)
            continue;
        StatedStatus example = *status;
        StatusText *text = &example.text;
        if (text->fault == STATUS_UNKNOWN_WORD || text->value == STATUS_OWN)
            text->word = own_word(stated_status_text(status));
        else if (text->fault || status_named(text->word) || status_is_foreign(*text) ||
                 text->relation == KEY_SUPERSEDED_BY)
            continue;
        if (text->word.len)
            poll_cast(&poll, str_map(arena, text->word, to_lower),
                      arena_copy(arena, &example, sizeof example));
    }
    return poll;
}

Share style_lists(const Style *style, Key key) {
    Share lists = {0};
    EACH (const Record *const, record, style->records) {
        const Statement *statement = record_statement(*record, key, IN_FRONTMATTER);
        if (statement && (statement->shape == SHAPE_LIST || !statement_is_blank(statement)))
            share_cast(&lists, statement->shape == SHAPE_LIST);
    }
    return lists;
}

Poll style_inverse_keys(Arena *arena, const Style *style) {
    Poll poll = {.arena = arena};
    EACH (const Record *const, record, style->records) {
        const Statement *key = record_statement(*record, KEY_SUPERSEDED_BY, IN_FRONTMATTER);
        if (key)
            poll_cast(&poll, key->label, NULL);
    }
    return poll;
}

static ReferenceStyle written_as(const Reference *reference) {
    if (str_equal(reference->text, reference->target->id) || reference->syntax != SYNTAX_TEXT)
        return REFER_BY_ID;
    if (is_number(reference->text))
        return REFER_BY_NUMBER;
    if (name_is_markdown(reference->text))
        return REFER_BY_FILE;
    return str_equal(reference->text, reference->target->stem) ? REFER_BY_STEM : REFER_BY_ID;
}

ReferenceStyle style_references(const Style *style) {
    Arena scratch = {0};
    Poll poll = {.arena = &scratch};
    EACH (const Record *const, record, style->records)
        EACH (const Relation, relation, (*record)->relations)
            if (relation->origin == ORIGIN_KEY && key_is_supersession(relation->key) &&
                reference_is_plain(&relation->reference))
                poll_cast(&poll, str_of(REFERENCE_STYLES.items[written_as(&relation->reference)]),
                          &relation->reference);
    Answer commonest = poll_commonest(&poll);
    bool beats_ids =
        commonest.votes > poll_share(&poll, str_of(REFERENCE_STYLES.items[REFER_BY_ID])).yes;
    arena_free(&scratch);
    return beats_ids ? written_as(commonest.example) : REFER_BY_ID;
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

const Settings *style_settings(Arena *arena, Style *style, const Settings *settings) {
    Settings own = *settings;
    FREEZE(arena, &own.statuses);
    if (own.date_order == ORDER_UNKNOWN)
        own.date_order = style_date_order(style);
    Poll words = settings->detected ? style_status_words(arena, style) : (Poll){0};
    EACH (Answer *const, answer, words.answers) {
        Str word = ((const StatedStatus *)(*answer)->example)->text.word;
        if ((*answer)->votes >= FEWEST_FOR_A_HABIT &&
            status_read(word, settings).fault == STATUS_UNKNOWN_WORD)
            PUSH(arena, &own.statuses, str_copy(arena, word));
    }
    bool differs =
        own.date_order != settings->date_order || own.statuses.count > settings->statuses.count;
    return differs ? arena_copy(arena, &own, sizeof own) : settings;
}
