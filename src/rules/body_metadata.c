#include "forms/edit.h"
#include "rules/check.h"

typedef VEC(FieldMove) MoveList;

/* Moving a statement also normalises it, so it stays where the rule for its value is silenced. */
static bool is_untouchable(Check *check, const Record *record, const FieldMove *move) {
    size_t offset = statement_label_span(move->statement).start;
    Key key = move->statement->key;
    const Rule *of_value = key == KEY_STATUS ? &rule_status_value
                           : key == KEY_DATE ? &rule_date_format
                                             : check->rule;
    if (check_is_silenced(check->rule, record, offset) ||
        check_is_silenced(of_value, record, offset))
        return true;
    EACH (const Operation, operation, move->operations)
        if (check_obstacle(check, check->snapshot->records[operation->file], operation->edit))
            return true;
    return false;
}

/* Two fields for one key: the second waits, and is compared with the first in the next pass. */
static bool key_is_taken(MoveList earlier, const FieldMove *move) {
    EACH (const FieldMove, other, earlier)
        if (other->key && move->key && other->operations.count &&
            strcmp(other->key, move->key) == 0)
            return true;
    return false;
}

/* Unless frontmatter takes its place at the top, a `---` after the field could become a fence. */
static bool guards_the_top(const Record *record, const FieldMove *move) {
    EACH (const Operation, operation, move->operations)
        if (operation->file == record_index(record))
            return false;
    return move->statement->layout->leads && !record->document.frontmatter.exists;
}

static Edit removal_of(const FieldMove *move) {
    return (Edit){.kind = EDIT_REMOVE, .statement = move->statement};
}

/* At the end of its paragraph, the backslash that breaks the line above would show. */
static bool follows_a_kept_break(const Record *record, MoveList earlier, const Statement *field) {
    if (earlier.count == 0 || LAST(earlier).stays == STAYS_NOT)
        return false;
    Span above = LAST(earlier).statement->layout->lines;
    return above.end == field->layout->lines.start &&
           str_last(str_trim(str_span(record->document.text, above))) == '\\';
}

/* For a statement whose value has arrived whole. */
static StayReason reason_to_stay(Check *check, const Record *record, const FieldMove *move,
                                 MigrationLimit limit) {
    const Statement *statement = move->statement;
    if (limit.kind)
        return STAYS_FOR_READERS;
    if (statement->form->has_anchor && !check->keep_body && !record->is_template &&
        snapshot_links_to_section(check->snapshot, record, statement->key))
        return STAYS_LINKED;
    bool needed = check->keep_body || guards_the_top(record, move) ||
                  check_obstacle(check, record, removal_of(move));
    return needed ? STAYS_LAYOUT : STAYS_NOT;
}

/* One for each statement of the body. */
static MoveList plan_moves(Check *check, const Record *record, MigrationLimit limit) {
    Statements fields = document_fields(&record->document);
    bool *leaving = NEW_ARRAY(check->arena, bool, fields.count);
    MoveList moves = {0};
    EACH (const Statement, field, fields) {
        FieldMove move = statement_is_metadata(field)
                             ? move_plan(check_editor(check), record, field)
                             : (FieldMove){field, STAYS_UNCLEAR};
        if (limit_bars_frontmatter(limit))
            move = (FieldMove){field, STAYS_UNMIGRATED};
        else if (is_untouchable(check, record, &move) || key_is_taken(moves, &move))
            move = (FieldMove){field, STAYS_UNTOUCHABLE};
        if (move.stays == STAYS_NOT)
            move.stays = reason_to_stay(check, record, &move, limit);
        if (move.stays == STAYS_NOT && follows_a_kept_break(record, moves, field))
            move.stays = STAYS_LAYOUT;
        leaving[moves.count] = move.stays == STAYS_NOT;
        PUSH(check->arena, &moves, move);
    }
    removal_settle(fields, leaving);
    for (size_t i = 0; i < moves.count; i++)
        if (!leaving[i] && moves.items[i].stays == STAYS_NOT)
            moves.items[i].stays = STAYS_LAYOUT;
    return moves;
}

static void tally(Check *check, const Record *record, MoveList moves, MigrationLimit limit) {
    bool reasons[STAYS_REASONS] = {false};
    bool any = false;
    EACH (const FieldMove, move, moves)
        if (move->stays != STAYS_NOT && statement_is_metadata(move->statement) &&
            !move->statement->form->is_navigation)
            any = reasons[move->stays] = true;
    for (StayReason reason = 0; reason < STAYS_REASONS; reason++)
        check->tally.by_reason[reason] += reasons[reason];
    check->tally.records += any;
    if (limit.kind && (reasons[STAYS_UNMIGRATED] || (any && !check->keep_body)))
        tally_limit(check->arena, &check->tally, record, limit);
}

static bool has_work(const FieldMove *move) {
    return move->operations.count || move->stays == STAYS_NOT;
}

static Str describe(Check *check, MoveList moves) {
    StrList labels[3] = {0};
    EACH (const FieldMove, move, moves) {
        size_t action = move->operations.count == 0 ? 2 : move->stays == STAYS_NOT ? 0 : 1;
        if (has_work(move))
            PUSH(check->arena, &labels[action], move->statement->label);
    }
    static const char *const BEFORE[] = {"move `", "copy `", "remove `"};
    static const char *const AFTER[] = {"` into frontmatter", "` into frontmatter",
                                        "` from the body, where it adds nothing"};
    StrList clauses = {0};
    for (size_t action = 0; action < COUNT_OF(labels); action++)
        if (labels[action].count)
            PUSH(check->arena, &clauses,
                 CONCAT(check->arena, str_of(BEFORE[action]),
                        str_join(check->arena, labels[action], "`, `"), str_of(AFTER[action])));
    return str_join(check->arena, clauses, "; ");
}

static void propose_move(Check *check, Diagnostic *diagnostic, const FieldMove *move) {
    const Record *record = check->snapshot->records[diagnostic->file];
    EACH (const StatedStatus, status, record->statuses)
        if (status->statement == move->statement && !status->text.allowed &&
            !status_named(status->text.word) && status->text.language == &ENGLISH &&
            status->text.value != STATUS_SUPERSEDED)
            diagnostic->replaced.old_words = status->text.word;
    EACH (Operation, operation, move->operations) {
        operation->edit.text = str_copy(check->arena, operation->edit.text);
        operation->edit.comment = str_copy(check->arena, operation->edit.comment);
        check_propose(check, diagnostic, check->snapshot->records[operation->file],
                      operation->edit);
    }
    if (move->stays == STAYS_NOT)
        check_propose(check, diagnostic, record, removal_of(move));
}

static void leave_template(Check *check, const Record *template, const char *reason) {
    Str path =
        workspace_show(check->snapshot->cache->workspace, check->arena, template->identity->path);
    PUSH(check->arena, &check->tally.notices,
         str_format(check->arena,
                    "the template %.*s is left as it is, because %s; new records will have its "
                    "form until you change it",
                    FMT(path), reason));
}

/* `new` fills a status and a date in both places; any other field would have to be filled twice.
 * A template whose status or date has no way into frontmatter stays whole. */
static void settle_template(Check *check, const Record *template, MoveList moves,
                            MigrationLimit limit) {
    bool is_stuck = template->unread_status;
    EACH (FieldMove, move, moves) {
        Key key = move->statement->key;
        if (move->stays == STAYS_NOT)
            continue;
        if (key != KEY_STATUS && key != KEY_DATE)
            move->operations.count = 0;
        else if (!record_statement(template, key, IN_FRONTMATTER))
            is_stuck |= move->operations.count == 0 ||
                        (move->stays == STAYS_SAYS_MORE && !limit.kind && !check->keep_body);
    }
    if (!is_stuck)
        return;
    EACH (FieldMove, move, moves)
        *move = (FieldMove){move->statement, STAYS_UNCLEAR};
    if (limit_bars_frontmatter(limit))
        tally_limit(check->arena, &check->tally, template, limit);
    else
        leave_template(check, template, "its status or date cannot move with all that it says");
}

static void check_record(Check *check, const Record *record) {
    if (document_fields(&record->document).count == 0 && !record->is_template)
        return;
    /* Every record of a legacy collection has a finding, so its workings are not kept. */
    Arena scratch = {0};
    Check planning = *check;
    planning.arena = &scratch;
    MigrationLimit limit = migration_limit(check->snapshot, &scratch, record);
    MoveList moves = plan_moves(&planning, record, limit);
    if (record->is_template)
        settle_template(check, record, moves, limit);
    else if (snapshot_selects(check->snapshot, record_index(record)))
        tally(check, record, moves, limit);
    /* One fix for the record, because what may leave a table depends on all its rows. */
    Diagnostic *diagnostic = NULL;
    EACH (const FieldMove, move, moves) {
        if (move->stuck)
            check_report(check, record, at_relation(move->stuck),
                         "`%s` %s, so this supersession stays in the body",
                         excerpt(check, move->stuck->reference.text), move->obstacle);
        if (has_work(move) && !diagnostic)
            diagnostic = check_report(check, record, at_key(move->statement), "%s",
                                      str_c(&scratch, describe(&planning, moves)));
        if (has_work(move))
            propose_move(check, diagnostic, move);
    }
    arena_free(&scratch);
}

bool check_would_migrate(Check *check, const Record *record) {
    Check copying = *check;
    copying.rule = &rule_body_metadata;
    copying.migrates = copying.keep_body = true;
    MoveList moves =
        plan_moves(&copying, record, frontmatter_limit(check->snapshot, check->arena, record));
    EACH (const FieldMove, move, moves)
        if (move->operations.count &&
            (move->statement->key == KEY_STATUS || move->statement->key == KEY_DATE))
            return true;
    return false;
}

/* MADR's own is no YAML either, and has the new form all the same. */
static bool seems_migrated(Str text) {
    return str_contains(text, STR("\nstatus:")) && !str_contains(text, STR("\ndeciders:"));
}

static void check_templates(Check *check) {
    for (FileId file = check->snapshot->count; file < check->snapshot->file_count; file++) {
        const Record *page = check->snapshot->records[file];
        if (page->is_template && !record_is_broken(page))
            check_record(check, page);
        else if (page->is_template && !seems_migrated(page->document.text))
            leave_template(check, page, "its frontmatter or its text cannot be read");
    }
}

const Rule rule_body_metadata = {
    .name = "body-metadata",
    .stage = STAGE_MIGRATION,
    .level = LEVEL_WARN,
    .safety = FIX_SAFE,
    .check = check_record,
    .check_all = check_templates,
    .finds = "Metadata in the body: a list, lines, a table or a section",
    .why = "Current tools read the status, date, people and relations from frontmatter.",
    .fix =
        "Moves each field that arrives valid. Text is removed only when all of it has moved, "
        "and no link needs it; otherwise the value is copied and the text stays, as it always "
        "does with `--keep-body`, and where a site or a script reads it. A supersession with prose "
        "or a dead link in it has no fix. Nothing moves under a tool that cannot read frontmatter.",
    .example = "+---\n"
               "+status: accepted\n"
               "+---\n"
               "+\n"
               " # Use PostgreSQL\n"
               "-\n"
               "-* Status: Accepted\n",
};
