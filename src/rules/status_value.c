#include "base/spelling.h"
#include "base/utf8.h"
#include "edit/demands.h"
#include "edit/supersession.h"
#include "record/values.h"
#include "rules/check.h"
#include "status/supersession.h"
#include "words/decoration.h"
#include "words/lexicon.h"

/* The status that `Acepted` is a slip for; else STATUS_NONE. Two letters off is another language:
 * `supersedido`. */
static Status slipped_from(Str text) {
    enum { MOST_SLIPS = 1 };
    Str word = str_slice(text, 0, str_skip(text, 0, is_letter));
    for (Status status = STATUS_PROPOSED; status <= STATUS_SUPERSEDED; status++) {
        size_t distance = spelling_distance(word, str_of(status_name(status)));
        if (distance && distance <= MOST_SLIPS)
            return status;
    }
    return STATUS_NONE;
}

static void report_fault(Check *check, const Record *record, const StatedStatus *status) {
    static const char *const ADVICE[] = {
        [STATUS_UNKNOWN_WORD] =
            "is no known status; allow it under `statuses`, or map it under `status-aliases`",
        [STATUS_UNFILLED] = "is a placeholder or a list of choices; write one status",
        [STATUS_DENIED] =
            "gives a status, and a mark or a remark that takes it back; write the one that holds",
        [STATUS_SECOND] =
            "may or may not overrule the status above it; keep one, or put a date before each",
        [STATUS_MIXED] =
            "goes on to say that the record is retired; put the status that holds first",
        [STATUS_CUT] =
            "is cut short, because YAML reads ` #` as a comment; put the whole value in quotes",
    };
    Spot spot = as_written(record, status->statement, status->item);
    Status meant = status->text.fault == STATUS_UNKNOWN_WORD
                       ? slipped_from(without_decoration(stated_status_text(status)))
                       : STATUS_NONE;
    if (meant)
        check_report(check, record, spot, "`%s` is no known status; it may mean `%s`",
                     excerpt(check, spot.value), status_name(meant));
    else
        check_report(check, record, spot, "`%s` %s", excerpt(check, spot.value),
                     ADVICE[status->text.fault]);
}

/* A check in CI may compare an index with the statuses that it quotes, so the two change together,
 * and only on request. `text` is the whole new status. */
static void reword_in_indexes(Check *check, Diagnostic *diagnostic, const Record *record,
                              Str text) {
    if (!check->status_quotes)
        check->status_quotes = index_status_quotes(check->arena, check->snapshot);
    StatusQuoteList quotes = check->status_quotes[record_index(record)];
    if (quotes.count == 0 || diagnostic->blocked)
        return;
    diagnostic->in_doubt = true;
    diagnostic->message = CONCAT(check->arena, diagnostic->message, STR(" (an index quotes it)"));
    EACH (const StatusQuote, quote, quotes)
        check_propose_text(check, diagnostic, record_index(quote->page),
                           (Splice){span_of(quote->page->document.text, quote->status), text});
}

static void check_body(Check *check, const Record *record, const StatedStatus *status) {
    if (!status->text.misspelt)
        return;
    Str title = text_recase(check->arena, str_of(status_name(status->text.value)), RECASE_TITLE);
    Str right = text_in_case_of(check->arena, title, status->text.word);
    Diagnostic *diagnostic =
        check_report(check, record, at_status(status), "`%.*s` is spelled `%.*s`",
                     FMT(status->text.word), FMT(right));
    diagnostic->replaced = (ReplacedWords){status->text.word, .label = status->statement->label};
    check_propose(check, diagnostic, record,
                  (Edit){.kind = EDIT_REPLACE_WORDS,
                         .statement = status->statement,
                         .item = status->item,
                         .old_words = status->text.word,
                         .text = right});
    Str old = stated_status_text(status);
    size_t word = str_find(old, status->text.word);
    reword_in_indexes(check, diagnostic, record,
                      CONCAT(check->arena, str_slice(old, 0, word), right,
                             str_from(old, word + status->text.word.len)));
}

/* What the status should become. */
typedef struct {
    Str text;
    Str obstacle; /* why it cannot be rewritten */
    bool needs_note;
    bool only_dangles; /* its form is right, and `unknown-reference` says the rest */
} Target;

static Target read_relations(Check *check, const Record *record, const StatedStatus *status,
                             StrList *successors) {
    Target target = {.needs_note = status->text.has_tail, .only_dangles = true};
    Relations relations = record_relations_in(record, status->statement);
    if (status->text.relation && relations.count == 0)
        return (Target){.obstacle = STR("it names no record")};
    EACH (const Relation, relation, relations) {
        if (key_is_amendment(relation->key)) /* It is only a remark. */
            continue;
        const char *obstacle = relation_obstacle(check_editor(check), record, relation);
        const Edge *edge = graph_edge_of(check->graph, record, relation);
        bool is_kept = relation->key == KEY_SUPERSEDED_BY &&
                       supersession_is_in_words(check_editor(check), record, relation->key);
        if (!obstacle && !is_kept && !edge->in_forward_key &&
            !(edge->in_inverse_key && relation->key == KEY_SUPERSEDED_BY))
            obstacle = "is not in a relation key yet";
        if (obstacle && !target.obstacle.len)
            target.obstacle = str_format(check->arena, "`%s` %s",
                                         excerpt(check, relation->reference.text), obstacle);
        target.needs_note |= relation->reference.remark != REMARK_NONE;
        target.only_dangles &= relation->reference.remark == REMARK_NONE &&
                               relation->reference.kind != REFERENCE_FOREIGN &&
                               relation->reference.kind != REFERENCE_NUMBER;
        if (relation->key == KEY_SUPERSEDED_BY)
            PUSH(check->arena, successors,
                 edge && !relation_is_in_style(check_editor(check), record, relation)
                     ? successor_name(check_editor(check), record, edge->from)
                     : relation->reference.text);
    }
    return target;
}

/* It is the habit to state the relation there, and the references are written as the others are. */
static bool relations_stand(Check *check, const Record *record, const StatedStatus *status) {
    Relations relations = record_relations_in(record, status->statement);
    EACH (const Relation, relation, relations)
        if (reference_is_plain(&relation->reference) &&
            !relation_is_in_style(check_editor(check), record, relation))
            return false;
    return status->text.relation && relations.count &&
           supersession_is_in_words(check_editor(check), record, status->text.relation);
}

/* The status with only its word in the profile's form. "Implemented (27 of 28)" and a word amid the
 * text would read wrongly, and stay. */
static Str with_word(const Check *check, const StatedStatus *status, Str word) {
    Str old = str_trim_end(stated_status_text(status), "\n");
    Splice splice = {span_of(old, status->text.word), word};
    bool stays = IS_LISTED(status->text.word, completed) ||
                 !str_starts(without_leading_decoration(old), status->text.word);
    return stays ? old : splices_apply(check->arena, old, (SpliceList){&splice, 1});
}

/* A remark moves to `status-note` only where that is the team's place for one. */
static bool remark_stands(const Check *check, const Record *record) {
    const Snapshot *snapshot = check->snapshot;
    if (snapshot_has_own_ways(snapshot) && !check->migrates &&
        !check->settings->only_statuses.count)
        return usual_with(snapshot, record, PRACTICE_REMARK_IN_STATUS).way != WAY_NO;
    return habit_of(snapshot, record, PRACTICE_REMARK_IN_STATUS).way == WAY_YES;
}

static Target find_target(Check *check, const Record *record, const StatedStatus *status) {
    Editor editor = check_editor(check);
    Str word = status_write(check->arena, check->settings, status->text);
    StrList successors = {0};
    Target target = read_relations(check, record, status, &successors);
    if (relations_stand(check, record, status) ||
        (target.needs_note && remark_stands(check, record)))
        return (Target){with_word(check, status, word)};
    if (!status->text.relation)
        successors = successors_in_status(editor, record, NULL);
    target.text = status->text.value != STATUS_SUPERSEDED || status->text.allowed
                      ? word
                      : superseded_by_text(editor, record, successors);
    if (target.obstacle.len || (!target.needs_note && !status->text.completed))
        return target;
    const Statement *note = record_statement(record, KEY_STATUS_NOTE, IN_FRONTMATTER);
    const Statement *completed = record_value(record, KEY_COMPLETED);
    if (target.needs_note && note && !statement_is_blank(note))
        target.obstacle = STR("`status-note`, where the rest would go, is taken");
    else if (!target.needs_note && completed && truth_of(completed) != TRUTH_TRUE)
        target.obstacle = STR("`completed` says otherwise");
    return target;
}

/* Those who write in capitals differ on `SUPERSEDED BY` and `SUPERSEDED by`. */
static bool is_written_as(Str old, Str target) {
    Str lead = STR("SUPERSEDED BY ");
    return str_equal(old, target) ||
           (str_starts(target, lead) && str_starts(old, STR("SUPERSEDED by ")) &&
            str_equal(str_from(old, lead.len), str_from(target, lead.len)));
}

/* `accepted, amended by ADR 35`. Where `superseded by X` is the form, this is of a piece with it,
 * so it stays unless the profile is enforced. */
static bool points_to_a_later_change(const Check *check, const StatedStatus *status, Str word) {
    Str remark = without_leading_punctuation(inside_remark(status->text.rest));
    size_t verb = LISTED_LENGTH(remark, ONLY_ENGLISH, remarks);
    Str agent = str_trim(str_from(remark, verb));
    size_t by = LISTED_LENGTH(agent, ONLY_ENGLISH, by);
    bool is_partial = partial_supersession_in(remark).key == KEY_SUPERSEDED_BY &&
                      str_has_any(remark, "0123456789");
    return settings_let_habits_stand(check->settings) &&
           check->settings->convention.successor_in_status &&
           status->text.value == STATUS_ACCEPTED && !status->text.relation &&
           status->statement->shape == SHAPE_SCALAR &&
           str_starts(statement_text(status->statement), word) &&
           (is_partial || (verb && opens_with_reference(str_trim(str_from(agent, by)))));
}

/* `superseded by [ADR-0005](0005-x.md)` is MADR 3's form, and an ID would lose the link. So only a
 * habit of writing it otherwise speaks against it. */
static bool links_to_successors(const Check *check, const Record *record,
                                const StatedStatus *status) {
    Relations relations = record_relations_in(record, status->statement);
    EACH (const Relation, relation, relations)
        if (!reference_is_plain(&relation->reference) ||
            relation->reference.syntax != SYNTAX_INLINE_LINK)
            return false;
    return relations.count && snapshot_has_own_ways(check->snapshot) &&
           check->settings->convention.successor_in_status &&
           str_starts(statement_text(status->statement), STR("superseded by [")) &&
           !habit_of(check->snapshot, record, PRACTICE_STATUS_REFERENCES).way;
}

/* It says which successors, or in which style, otherwise than the others' statuses do. */
static bool names_them_unusually(Check *check, const Record *record, const StatedStatus *status) {
    Way naming = habit_of(check->snapshot, record, PRACTICE_SUCCESSOR_IN_STATUS).way;
    if (status->text.value != STATUS_SUPERSEDED)
        return false;
    if (!status->text.relation)
        return naming == WAY_YES;
    return habit_of(check->snapshot, record, PRACTICE_STATUS_REFERENCES).way;
}

/* That the profile would write it otherwise is no slip: the other records must do so too. Only a
 * synonym or a misspelling is converted without that. */
static bool breaks_no_habit(Check *check, const Record *record, const StatedStatus *status) {
    const Snapshot *snapshot = check->snapshot;
    Str text = str_trim_end(statement_text(status->statement), "\n");
    if (!snapshot_has_own_ways(snapshot) || check->migrates ||
        check->settings->only_statuses.count ||
        !(status_named(status->text.word) || status->text.allowed) || str_trim(text).len < text.len)
        return false;
    Way due = way_of_case(check->settings->convention.status_case);
    Usual look = usual_with(snapshot, record, PRACTICE_STATUS_LOOK);
    if (way_of_status(status) != due)
        return look.way != due && (is_majority(look.share) || look.share.yes >= FEWEST_FOR_A_HABIT);
    if (status->text.has_tail || status->text.relation == KEY_SUPERSEDES)
        return remark_stands(check, record);
    return !names_them_unusually(check, record, status);
}

static void check_frontmatter(Check *check, const Record *record, const StatedStatus *status) {
    const Statement *statement = status->statement;
    Target target = find_target(check, record, status);
    Str old = statement_text(statement);
    if (statement->shape == SHAPE_SCALAR && is_written_as(str_trim_end(old, "\n"), target.text) &&
        (target.only_dangles || !target.obstacle.len))
        return;
    if (breaks_no_habit(check, record, status) ||
        points_to_a_later_change(check, status, target.text) ||
        links_to_successors(check, record, status))
        return;
    if (target.obstacle.len) {
        check_report(check, record, at_value(statement),
                     "the status `%s` is not in the profile's form, and stays because %.*s",
                     excerpt(check, old), FMT(target.obstacle));
        return;
    }
    bool completes =
        status->text.completed && !target.needs_note && !record_value(record, KEY_COMPLETED);
    Spot spot = as_written(record, statement, 0);
    Diagnostic *diagnostic =
        !str_equal(old, target.text) && str_equal(str_trim(old), target.text)
            ? check_report(check, record, spot, "remove the spaces around the status `%s`",
                           excerpt(check, target.text))
            : check_report(check, record, spot, "write the status `%s` as `%s`%s",
                           excerpt(check, spot.value), excerpt(check, target.text),
                           target.needs_note ? ", and keep the old text in `status-note`"
                           : completes       ? ", with `completed: true`"
                                             : "");
    diagnostic->replaced = (ReplacedWords){status->text.word, .label = statement->label};
    diagnostic->in_doubt |= status->text.runs_on && target.needs_note; /* `accepted but unused` */
    if (status->text.value == STATUS_SUPERSEDED)
        check_caused_by_successors(check, diagnostic, record);
    check_propose(check, diagnostic, record,
                  (Edit){.kind = EDIT_SET_VALUE, .statement = statement, .text = target.text});
    if (target.needs_note)
        check_propose(check, diagnostic, record,
                      set_key(check_editor(check), record, KEY_STATUS_NOTE, old, VALUE_STRING));
    if (completes)
        check_propose(
            check, diagnostic, record,
            set_key(check_editor(check), record, KEY_COMPLETED, STR("true"), VALUE_BOOLEAN));
    reword_in_indexes(check, diagnostic, record, target.text);
}

/* In place of any other finding that has no fix, whose advice would not help. */
static void report_not_allowed(Check *check, const Record *record, const StatedStatus *status,
                               size_t first) {
    if (check->diagnostics.count > first && LAST(check->diagnostics)->fix.count)
        return;
    check->diagnostics.count = first;
    Spot spot = as_written(record, status->statement, status->item);
    Str message =
        demands_status_rejection(check->arena, check->settings, str_of(excerpt(check, spot.value)));
    check_report(check, record, spot, "%.*s", FMT(message));
}

/* Nobody needs to be told that `On hold` is none of the five, unless that keeps it from migrating,
 * or the settings are enforced. Among enough records any word but a slip was chosen, though of keys
 * some must be readable, and it must not be hedged by quotes or a question mark. A body that seems
 * at odds with itself has more likely been misread, unless it says so in few words, and few others
 * do. */
static bool is_meant_so(const Check *check, const Record *record, const StatedStatus *status) {
    enum { MOST_WORDS_OF_A_CONTRADICTION = 12 };
    const Snapshot *snapshot = check->snapshot;
    StatusFault fault = status->text.fault;
    if (!fault || fault == STATUS_UNFILLED || !settings_let_habits_stand(check->settings) ||
        check->migrates)
        return false;
    Str text = without_decoration(stated_status_text(status));
    bool is_chosen = fault == STATUS_UNKNOWN_WORD && snapshot_has_own_ways(snapshot) && text.len &&
                     !slipped_from(text);
    if (statement_is_key(status->statement))
        return is_chosen && !str_has_any(text, "\"?") &&
               usual_with(snapshot, record, PRACTICE_STATUS_LOOK).way;
    if (fault == STATUS_UNKNOWN_WORD)
        return is_chosen || status->text.is_partial ||
               LISTED_LENGTH(text, ANY_LANGUAGE, other_statuses);
    return habit_of(snapshot, record, PRACTICE_STATUS_FAULT).way == WAY_AT_ODDS ||
           (snapshot_has_own_ways(snapshot) &&
            (fault == STATUS_SECOND || str_count_words(text) > MOST_WORDS_OF_A_CONTRADICTION));
}

static bool is_aliased(const Settings *settings, Str word) {
    EACH (const StatusAlias, alias, settings->status_aliases)
        if (phrase_equal(alias->word, word))
            return true;
    return false;
}

/* To a team that defines it, `draft` may be another stage than `proposed`. */
static bool is_own_synonym(const Check *check, const Record *record, StatusText status) {
    return settings_let_habits_stand(check->settings) && !check->settings->only_statuses.count &&
           !status.allowed && !status_named(status.word) &&
           !is_aliased(check->settings, status.word) &&
           style_keeps_synonym(style_of(check->snapshot, record), status.word);
}

static void check_record(Check *check, const Record *record) {
    const StatedStatus *status = record_stated_status(record);
    bool has_list = check->settings->only_statuses.count > 0;
    if (!status || is_meant_so(check, record, status) ||
        (has_list && demands_allow_status(check->settings, status)))
        return;
    if (status->text.fault == STATUS_UNFILLED && !has_list && record_is_template(record))
        return;
    size_t first = check->diagnostics.count;
    if (status->text.fault)
        report_fault(check, record, status);
    else if (!statement_is_key(status->statement))
        check_body(check, record, status);
    else if (!status_is_foreign(status->text) && !is_own_synonym(check, record, status->text))
        check_frontmatter(check, record, status);
    if (has_list)
        report_not_allowed(check, record, status, first);
    if (check->diagnostics.count == first)
        return;
    Diagnostic *found = LAST(check->diagnostics);
    /* People write prose in a body, but a list of the allowed statuses leaves no doubt. */
    found->is_hint = !statement_is_key(status->statement) && !has_list;
    if (!status->text.fault) /* The references after the word may be mended meanwhile. */
        found->spot = spot_about(found->spot, KEY_STATUS, status->text.word);
}

const Rule rule_status_value = {
    .name = "status-value",
    .stage = STAGE_REPAIR,
    .level = LEVEL_ERROR,
    .safety = FIX_SAFE,
    .check = check_record,
    .follows_links = true,
    .finds = "A status outside the profile's form",
    .why = "Indexes and linters know five statuses: proposed, accepted, rejected, deprecated and "
           "superseded. In the body, which counts only where frontmatter has no status, just an "
           "unreadable or misspelt one is a finding, and a warning. With no settings, the "
           "collection's own words and remarks stand, and a synonym that it defines or that three "
           "records share. Among three or more records, so does any word that is no slip for one "
           "of the five, and any letter case, remark or way to name a successor that breaks no "
           "habit. With `only-statuses`, that "
           "list alone decides.",
    .fix =
        "Drops decoration and maps synonyms. \"Implemented\" also sets `completed: true`, and a "
        "status with a remark is kept word for word in `status-note`. An unknown word, an unfilled "
        "template or a second status has no fix. Where an index quotes the statuses, the fix "
        "rewords its entry too, and is unsafe.",
    .example = "-status: Approved (2024-03-01)\n"
               "+status: accepted\n"
               "+status-note: Approved (2024-03-01)\n",
};
