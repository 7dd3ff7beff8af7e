#include "base/utf8.h"
#include "rules/carry.h"

typedef VEC(Carriage) CarriageList;

/* Moving a field also normalises it, so it stays where the rule for its form is silenced. */
static bool is_untouchable(Check *check, const Record *record, const Carriage *carriage) {
    size_t offset = carriage->field->key_span.start;
    Key key = record_key(record, carriage->field);
    const Rule *form = key == KEY_STATUS ? &rule_status_value
                       : key == KEY_DATE ? &rule_date_format
                                         : check->rule;
    if (is_silenced(check, check->rule, record, offset) || is_silenced(check, form, record, offset))
        return true;
    EACH (const Operation, operation, carriage->operations)
        if (!can_edit(check, operation->record, operation->edit))
            return true;
    return false;
}

/* The edit that can take a comment along: one that makes a new key in this record. */
static Edit *comment_holder(const Record *record, const Carriage *carriage) {
    Str comment = carriage->field->layout->comment;
    if (!scalar_is_printable(comment) || !utf8_is_valid(comment))
        return NULL;
    EACH (Operation, operation, carriage->operations)
        if (operation->record == record && !operation->edit.field)
            return &operation->edit;
    return NULL;
}

/* Two fields for one key: the second waits, and is compared with the first in the next pass. */
static bool key_is_taken(CarriageList earlier, const Carriage *carriage) {
    EACH (const Carriage, other, earlier)
        if (other->key && carriage->key && other->operations.count &&
            strcmp(other->key, carriage->key) == 0)
            return true;
    return false;
}

/* Unless frontmatter takes its place at the top, a `---` after the field could become a fence. */
static bool guards_the_top(const Record *record, const Carriage *carriage) {
    EACH (const Operation, operation, carriage->operations)
        if (operation->record == record)
            return false;
    return carriage->field->layout->leads && !record->document.has_frontmatter;
}

static CarriageList plan_fields(Check *check, const Record *record) {
    CarriageList carriages = {0};
    EACH (const Field, field, record->document.fields) {
        if (!field_in_body(field) || record_key(record, field) == KEY_OTHER)
            continue;
        Carriage carriage = carry_field(check, record, field);
        if (is_untouchable(check, record, &carriage) || key_is_taken(carriages, &carriage))
            carriage = (Carriage){.field = field, .kept = KEPT_UNTOUCHABLE};
        if (carriage.kept == KEPT_NOT && field->layout->comment.len &&
            !comment_holder(record, &carriage))
            carriage.kept = KEPT_SAYS_MORE;
        if (carriage.kept == KEPT_NOT &&
            (field->layout->pinned || check->keep_body || guards_the_top(record, &carriage)))
            carriage.kept = KEPT_LAYOUT;
        PUSH(check->arena, &carriages, carriage);
    }
    return carriages;
}

/* A table needs its header while any row remains, and a header of titles needs a row. */
static void keep_tables_whole(CarriageList carriages) {
    const Table *seen = NULL;
    EACH (Carriage, first, carriages) {
        const Table *table = first->field->layout->table;
        if (!table || table == seen)
            continue;
        seen = table;
        size_t leaving = 0;
        EACH (const Carriage, row, carriages)
            leaving += row->field->layout->table == table && row->kept == KEPT_NOT;
        bool needed = table->header == HEADER_IS_A_ROW
                          ? leaving < table->rows
                          : table->header == HEADER_TITLES && leaving == table->rows;
        if (needed && first->kept == KEPT_NOT)
            first->kept = KEPT_LAYOUT;
    }
}

static void tally(Check *check, CarriageList carriages) {
    bool reasons[KEPT_REASONS] = {false};
    bool any = false;
    EACH (const Carriage, carriage, carriages)
        reasons[carriage->kept] |= carriage->field->form != FORM_LINK;
    for (Kept reason = KEPT_SAYS_MORE; reason < KEPT_REASONS; reason++) {
        check->tally.by_reason[reason] += reasons[reason];
        any |= reasons[reason];
    }
    check->tally.records += any;
}

static bool has_work(const Carriage *carriage) {
    return carriage->operations.count || carriage->kept == KEPT_NOT;
}

static Str describe(Check *check, CarriageList carriages) {
    StrList labels[3] = {0};
    EACH (const Carriage, carriage, carriages) {
        size_t action = carriage->operations.count == 0 ? 2 : carriage->kept == KEPT_NOT ? 0 : 1;
        if (has_work(carriage))
            PUSH(check->arena, &labels[action], carriage->field->key);
    }
    static const char *const BEFORE[] = {"move `", "copy `", "remove `"};
    static const char *const AFTER[] = {"` into frontmatter", "` into frontmatter",
                                        "` from the body, where it adds nothing"};
    Buf message = {.arena = check->arena};
    for (size_t action = 0; action < COUNT_OF(labels); action++) {
        if (labels[action].count == 0)
            continue;
        buf_add(&message, message.len ? STR("; ") : (Str){0});
        buf_add(&message, str_of(BEFORE[action]));
        buf_add(&message, str_join(check->arena, labels[action], "`, `"));
        buf_add(&message, str_of(AFTER[action]));
    }
    return buf_str(&message);
}

static void propose_carriage(Check *check, Finding *finding, const Carriage *carriage) {
    const Record *record = finding->record;
    if (carriage->kept == KEPT_NOT && carriage->field->layout->comment.len)
        comment_holder(record, carriage)->comment = carriage->field->layout->comment;
    EACH (Operation, operation, carriage->operations) {
        operation->edit.text = str_copy(check->arena, operation->edit.text);
        propose(check, finding, operation->record, operation->edit);
    }
    if (carriage->kept == KEPT_NOT)
        propose(check, finding, record,
                (Edit){.kind = EDIT_REMOVE_FIELD, .field = carriage->field});
}

static void check_record(Check *check, const Record *record) {
    /* Every record of a legacy collection has a finding, so its workings are not kept. */
    Arena scratch = {0};
    Check planning = *check;
    planning.arena = &scratch;
    CarriageList carriages = plan_fields(&planning, record);
    keep_tables_whole(carriages);
    if (!check->keep_body && check->files[record_index(record)].selected)
        tally(check, carriages);
    /* One fix for the record, because what may leave a table depends on all its rows. */
    Finding *finding = NULL;
    EACH (const Carriage, carriage, carriages) {
        if (carriage->stuck)
            report(check, record, at_link(carriage->stuck),
                   "`%s` %s, so this supersession stays in the body",
                   excerpt(check, carriage->stuck->reference.text), carriage->obstacle);
        if (has_work(carriage) && !finding)
            finding = report(check, record, at_key(carriage->field), "%s",
                             describe(&planning, carriages).data);
        if (has_work(carriage))
            propose_carriage(check, finding, carriage);
    }
    arena_free(&scratch);
}

const Rule rule_body_metadata = {
    .name = "body-metadata",
    .stage = STAGE_MIGRATION,
    .level = LEVEL_WARN,
    .safety = FIX_SAFE,
    .check = check_record,
    .finds = "Metadata in the body: a list, lines, a table or a section",
    .why = "Current tools read the status, date, people and relations from frontmatter.",
    .fix = "Moves each field that arrives valid. Text is removed only when all of it was carried "
           "over; otherwise the value is copied and the text stays, as it always does with "
           "`--keep-body`. A supersession with prose or a dead link in it has no fix.",
    .example = "+---\n"
               "+status: accepted\n"
               "+---\n"
               "+\n"
               " # Use PostgreSQL\n"
               "-\n"
               "-* Status: Accepted\n",
};
