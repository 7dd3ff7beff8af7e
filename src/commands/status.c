/* `adrfix status ID STATUS` and `adrfix supersede OLD NEW`. The functions that return text say why
 * they cannot, or return NULL. */
#include "commands/command.h"

#include "base/spelling.h"
#include "base/utf8.h"
#include "edit/status.h"
#include "edit/supersession.h"
#include "mention/mention.h"
#include "words/lexicon.h"

/* A deprecated or superseded record counts as once in force, and so would its claims. */
static const char *idle_claim(const CommandRun *command, const Record *record, Status wanted) {
    if (wanted != STATUS_DEPRECATED && wanted != STATUS_SUPERSEDED)
        return NULL;
    EACH (Edge *const, at, graph_node(&command_snapshot(command)->graph, record)->out) {
        const Edge *edge = *at;
        if (edge_is_whole_supersession(edge) && !edge_has_taken_effect(edge) &&
            record_status(edge->to) != STATUS_SUPERSEDED)
            return str_c(command->arena,
                         CONCAT(command->arena, STR("its claim to supersede "),
                                edge->to->identity->id,
                                STR(" never took effect, and would then count; edit it by hand")));
    }
    return NULL;
}

static const char *change_status(CommandRun *command, FileId file, RecordChange change,
                                 Status wanted) {
    const Record *record = command_record(command, file);
    const char *obstacle = idle_claim(command, record, wanted);
    if (!obstacle && record_status(record) != wanted)
        obstacle = status_unread_copy(command_editor(command), command->project->records[file]);
    if (!obstacle)
        obstacle = transaction_edit(&command->transaction, file, change, RELATIONS_FOLLOW_STATUS);
    if (obstacle)
        return obstacle;
    record = command_record(command, file);
    const StatedStatus *copy = record_status_in(record, IN_BODY);
    if (record_status(record) != wanted || (copy && copy->text.value && copy->text.value != wanted))
        return "the rest of its status would overrule the new one; edit it by hand";
    return NULL;
}

/* Where the change has an obstacle, a bare status may have none. True if it has become one. */
static bool makes_room(CommandRun *command, FileId file, RecordChange change) {
    RecordChange aside = status_set_aside(command_editor(command), command_record(command, file));
    return change.obstacle && aside.edits.count &&
           !transaction_edit(&command->transaction, file, aside, RELATIONS_STAY);
}

const char *command_set_status(CommandRun *command, FileId file, StatusText wanted) {
    RecordChange change =
        status_set(command_editor(command), command_record(command, file), wanted);
    if (makes_room(command, file, change))
        change = status_set(command_editor(command), command_record(command, file), wanted);
    return change_status(command, file, change, wanted.value);
}

/* As the records state it now, if they do. */
static const Edge *edge_between(const CommandRun *command, FileId older, FileId newer) {
    Edge unstated = {KEY_SUPERSEDES, command_record(command, newer),
                     command_record(command, older)};
    const Edge *stated =
        graph_find(&command_snapshot(command)->graph, KEY_SUPERSEDES, unstated.from, unstated.to);
    return stated ? stated : arena_copy(command->arena, &unstated, sizeof unstated);
}

/* The graph shows a cycle or a forbidden crossing only once a side is written. */
static bool check_pair(CommandRun *command, FileId older, FileId newer) {
    const Edge *edge = edge_between(command, older, newer);
    const char *fault = NULL;
    if (older == newer || edge->in_cycle)
        fault = "that would be a cycle; the older record comes first";
    else if (record_status(edge->from) == STATUS_REJECTED)
        fault = "it is rejected; change its status first";
    else if (edge->partial)
        fault = "the records say that it supersedes only a part; change that by hand first";
    else if (edge->forbidden)
        fault = "they are different kinds of record, which `cross-corpus` keeps apart";
    return !fault || error_set(command->error, ERROR_USAGE, "%.*s cannot supersede %.*s: %s",
                               FMT(edge->from->identity->id), FMT(edge->to->identity->id), fault);
}

/* Makes the record, at one end of `edge`, name the other. */
static const char *state_side(CommandRun *command, const Edge *edge, const Record *record) {
    return transaction_edit(&command->transaction, record_index(record),
                            supersession_state(command_editor(command), edge, record),
                            RELATIONS_MAY_GROW);
}

bool command_name_predecessor(CommandRun *command, FileId older, FileId newer) {
    const Edge *edge = edge_between(command, older, newer);
    if (!check_pair(command, older, newer))
        return false;
    if (edge->claimed_by_source &&
        supersession_is_stated(command_editor(command), edge, edge->from))
        return true;
    const char *obstacle = state_side(command, edge, edge->from);
    if (!obstacle && !edge_between(command, older, newer)->claimed_by_source)
        obstacle = "its form has no place for a predecessor";
    return command_require(command, newer, "name the older record", obstacle) &&
           check_pair(command, older, newer);
}

/* Marks the older record as superseded, and names its successor where its form does. */
static const char *retire(CommandRun *command, FileId older, FileId newer) {
    Editor editor = command_editor(command);
    const Record *record = command_record(command, older);
    const char *obstacle = NULL;
    if (!record_stated_status(record))
        obstacle =
            command_set_status(command, older, status_read(STR("superseded"), record->settings));
    const Edge *edge = edge_between(command, older, newer);
    if (!obstacle && command->project->settings->convention.inverse_key &&
        !supersession_is_in_words(editor, edge->to, KEY_SUPERSEDED_BY) &&
        !supersession_is_stated(editor, edge, edge->to))
        obstacle = state_side(command, edge, edge->to);
    if (obstacle)
        return obstacle;
    RecordChange change = supersession_retire(editor, edge_between(command, older, newer));
    if (makes_room(command, older, change))
        change = supersession_retire(editor, edge_between(command, older, newer));
    return change_status(command, older, change, STATUS_SUPERSEDED);
}

static bool read_wanted(const CommandRun *command, const Record *record, Str word,
                        StatusText *wanted) {
    /* The team's own word takes the place of "accepted" if it says as much, and to undo a
     * supersession is to go back to it. */
    Str own = record->settings->status_in_force;
    if (status_named(word) == STATUS_ACCEPTED && own.len &&
        (record_status(record) == STATUS_SUPERSEDED || IS_LISTED(own, in_force)))
        word = own;
    *wanted = status_read(word, record->settings);
    if (wanted->relation)
        return error_set(command->error, ERROR_USAGE,
                         "for a supersession, run `adrfix supersede OLD NEW`");
    if (wanted->value && !wanted->has_tail && str_equal(wanted->word, str_trim(word)))
        return true;
    StrList known = record->settings->statuses;
    FREEZE(command->arena, &known);
    for (Status status = STATUS_PROPOSED; status < STATUS_OWN; status++)
        PUSH(command->arena, &known, str_of(status_name(status)));
    return error_set(command->error, ERROR_USAGE, "unknown status `%.*s`; %.*s", FMT(word),
                     FMT(spelling_hint(command->arena, word, known)));
}

static void report(CommandRun *command, FileId file, const char *remark) {
    const Record *record = command_record(command, file);
    StatusText status = record_stated_status(record)->text;
    Str word = status.value == STATUS_OWN ? status.word : str_of(status_name(status.value));
    PUSH(
        command->arena, &command->output.results,
        str_format(command->arena, "%.*s is %.*s%s", FMT(record->identity->id), FMT(word), remark));
}

static bool retire_predecessors(CommandRun *command, FileId file) {
    const Record *record = command_record(command, file);
    EdgeList edges = graph_node(&command_snapshot(command)->graph, record)->out;
    EACH (Edge *const, at, edges) {
        const Edge *edge = *at;
        FileId older = record_index(edge->to);
        if (!edge_is_whole_supersession(edge) || record->limits_scope ||
            (record_status(edge->to) == STATUS_SUPERSEDED && edge->claimed_by_target))
            continue;
        const char *obstacle = edge->crossed ? supersession_crossing(command->arena, edge)
                                             : retire(command, older, file);
        if (!command_require(command, older, "mark the superseded record", obstacle))
            return false;
        if (command->transaction.splices[older].count)
            report(command, older, "");
    }
    return true;
}

/* The first of the record's statements of that supersession. An entry in a history stays, since a
 * later one makes it the past. */
static const Relation *find_claim(const CommandRun *command, FileId file, FileId older,
                                  FileId newer) {
    const Record *record = command_record(command, file);
    const Edge *edge = edge_between(command, older, newer);
    const StatedStatus *status = record_status_in(record, IN_BODY);
    bool has_history = file == older && status && date_is_real(status_entry_date(record, status));
    EACH (const Relation, relation, record->relations)
        if (graph_edge_of(&command_snapshot(command)->graph, record, relation) == edge &&
            !(has_history && relation->statement == status->statement))
            return relation;
    return NULL;
}

static bool withdraw(CommandRun *command, FileId file, FileId older, FileId newer) {
    for (const Relation *claim; (claim = find_claim(command, file, older, newer));) {
        RecordChange change =
            supersession_withdraw(command_editor(command), command_record(command, file), claim);
        if (!command_require(
                command, file, "take the supersession out",
                transaction_edit(&command->transaction, file, change, RELATIONS_MAY_SHRINK)))
            return false;
    }
    return true;
}

/* Lists the lines on which the record may still speak of that supersession, in words that are read
 * as no relation. The older one's status tells of the past. False if there is none. */
static bool list_remains(CommandRun *command, FileId file, FileId older, FileId newer) {
    static Pattern verb = WORDS("(?&supersession)|(?&superseded)|(?&superseding)|(?&replacing)");
    const Record *record = command_record(command, file);
    const Identity *other = command_record(command, file == older ? newer : older)->identity;
    const StatedStatus *status = file == older ? record_status_in(record, IN_BODY) : NULL;
    Str text = record->document.text;
    TextFile *searched = text_file_make(names_for(command_snapshot(command)), command->arena,
                                        record->identity->path, text, record);
    MentionList mentions = mentions_in(searched);
    size_t end = 0;
    EACH (const Mention, mention, mentions) {
        const Record *named = mention_record(searched, mention);
        size_t at = mention->span.start;
        if (at < end || !named || !str_equal(named->identity->path, other->path) ||
            (status && span_holds(statement_extent(status->statement), at)) ||
            !pattern_find(&verb, line_rest(text, line_start(text, at)), NULL))
            continue;
        end = line_next(text, at);
        PUSH(command->arena, &command->output.leftovers,
             str_format(command->arena, "%s:%zu: this may still say that %.*s supersedes %.*s",
                        command_show(command, file), text_line_at(searched, at),
                        FMT(command_record(command, newer)->identity->id),
                        FMT(command_record(command, older)->identity->id)));
    }
    return end > 0;
}

/* Says so only once the result shows it. */
static void report_undone(CommandRun *command, FileId older, FileId newer) {
    bool remains = list_remains(command, newer, older, newer);
    if (!list_remains(command, older, older, newer) && !remains)
        PUSH(command->arena, &command->output.results,
             CONCAT(command->arena, command_record(command, newer)->identity->id,
                    STR(" no longer supersedes "), command_record(command, older)->identity->id));
}

typedef VEC(FileId) FileIds;

/* A superseded record that is to count again has no successor, on either side. */
static bool undo_supersessions(CommandRun *command, FileId file, StatusText wanted,
                               FileIds *successors) {
    const Record *record = command_record(command, file);
    if (record_status(record) != STATUS_SUPERSEDED || status_is_retired(wanted.value))
        return true;
    EdgeList edges = graph_node(&command_snapshot(command)->graph, record)->in;
    EACH (Edge *const, at, edges) {
        const Edge *edge = *at;
        FileId newer = record_index(edge->from);
        if (!edge_is_whole_supersession(edge) || !edge_has_taken_effect(edge))
            continue;
        if (!withdraw(command, newer, file, newer) || !withdraw(command, file, file, newer))
            return false;
        PUSH(command->arena, successors, newer);
    }
    return true;
}

static const char *set_status(CommandRun *command, FileId file, StatusText wanted) {
    const Record *record = command_record(command, file);
    const Edge *retirement = snapshot_retirement(command_snapshot(command), record);
    if (wanted.value == STATUS_SUPERSEDED && retirement && !retirement->crossed)
        return retire(command, file, record_index(retirement->from));
    const StatedStatus *status = record_stated_status(record);
    if (status && status_agrees(status->text, wanted) &&
        (status_named(wanted.word) || phrase_equal(wanted.word, status->text.word)))
        return NULL;
    bool is_history = status && date_is_real(status_entry_date(record, status));
    EACH (const Relation, relation, record->relations)
        if (relation->key == KEY_SUPERSEDED_BY && relation->reference.remark != REMARK_QUALIFIER &&
            record_status(record) == STATUS_SUPERSEDED &&
            (!is_history || status_is_retired(wanted.value)))
            return relation->reference.kind == REFERENCE_RESOLVED && status_is_retired(wanted.value)
                       ? "it names a successor; to undo that, set it to accepted first"
                       : "it names a successor; take that out by hand first";
    EACH (Edge *const, edge, graph_node(&command_snapshot(command)->graph, record)->out)
        if (wanted.value == STATUS_REJECTED && edge_is_whole_supersession(*edge) &&
            record_status((*edge)->to) == STATUS_SUPERSEDED && (*edge)->claimed_by_target)
            return str_c(command->arena,
                         CONCAT(command->arena, (*edge)->to->identity->id,
                                STR(" is superseded by it, and a rejected record supersedes "
                                    "nothing; set that one to accepted first")));
    return command_set_status(command, file, wanted);
}

bool status_command(CommandRun *command) {
    const Str *operands = command->input.operands.items;
    FileId file = 0;
    StatusText wanted;
    FileIds successors = {0};
    if (!command_open(command) || !command_read(command) ||
        !command_find(command, operands[0], &file) ||
        !read_wanted(command, command_record(command, file), operands[1], &wanted) ||
        !undo_supersessions(command, file, wanted, &successors) ||
        !command_require(command, file, "set the status", set_status(command, file, wanted)))
        return false;
    EACH (const FileId, newer, successors)
        report_undone(command, file, *newer);
    report(command, file, command->transaction.splices[file].count ? "" : " already");
    bool takes_effect =
        !status_is_retired(wanted.value) && record_is_in_force(command_record(command, file));
    return (!takes_effect || retire_predecessors(command, file)) && command_finish(command);
}

/* It has no status to name a predecessor beside, and leaves out another. To name one would make
 * that one due. */
static bool leaves_out_others(const CommandRun *command, const Record *record) {
    EACH (Edge *const, edge, graph_node(&command_snapshot(command)->graph, record)->out)
        if (!record_stated_status(record) && edge_is_whole_supersession(*edge) &&
            !(*edge)->claimed_by_source &&
            supersession_is_stated(command_editor(command), *edge, record))
            return true;
    return false;
}

/* The newer record stays as it is where that is the habit or its own way, if the older one can name
 * it. */
static bool supersede(CommandRun *command, FileId older, FileId newer) {
    const Record *successor = command_record(command, newer);
    bool is_left_out =
        supersession_is_left_out(command_editor(command), successor, KEY_SUPERSEDES) ||
        leaves_out_others(command, successor);
    return (is_left_out ? check_pair : command_name_predecessor)(command, older, newer) &&
           command_require(command, older, "set the status", retire(command, older, newer)) &&
           (edge_between(command, older, newer)->claimed_by_target
                ? check_pair(command, older, newer)
                : command_name_predecessor(command, older, newer));
}

bool supersede_command(CommandRun *command) {
    const Str *operands = command->input.operands.items;
    FileId older = 0;
    FileId newer = 0;
    if (!command_open(command) || !command_read(command) ||
        !command_find(command, operands[0], &older) ||
        !command_find(command, operands[1], &newer) || !supersede(command, older, newer) ||
        !command_finish(command))
        return false;
    const Record *successor = command_record(command, newer);
    if (record_status(successor) == STATUS_PROPOSED)
        session_notice(command->session,
                       CONCAT(command->arena, successor->identity->id,
                              STR(" itself is proposed, so neither record is in force now")));
    PUSH(command->arena, &command->output.results,
         CONCAT(command->arena, command_record(command, older)->identity->id,
                STR(" is superseded by "), successor->identity->id,
                command->output.changes.count ? STR("") : STR(" already")));
    return true;
}
