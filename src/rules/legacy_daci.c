#include "record/values.h"
#include "rules/check.h"

static void drop(Check *check, const Record *record, const Statement *statement) {
    StrList values = {0};
    EACH (const Item, item, statement->items)
        if (item->text.len)
            PUSH(check->arena, &values, item->text);
    Diagnostic *diagnostic =
        check_report(check, record, at_key(statement), "`daci: drop` removes `%.*s: %.*s`",
                     FMT(statement->label), FMT(str_join(check->arena, values, ", ")));
    /* Nobody asked for this loss if the profile was only detected. */
    diagnostic->safety = check->settings->detected ? FIX_UNSAFE : FIX_SAFE;
    check_propose(check, diagnostic, record, (Edit){.kind = EDIT_REMOVE, .statement = statement});
}

/* The other field for the same role: the one with MADR's name, else the first. */
static const Statement *rival_of(const Record *record, const Statement *statement, Key role) {
    const Statement *rival = document_key(&record->document, str_of(key_name(role)));
    Statements keys = document_keys(&record->document);
    EACH (const Statement, other, keys)
        if (!rival && other != statement && key_is_people(other->key) &&
            people_role(record, other->key) == role)
            rival = other;
    return rival;
}

static void rename_to(Check *check, const Record *record, const Statement *statement, Key role) {
    const char *name = key_name(role);
    const Statement *rival = rival_of(record, statement, role);
    bool repeats =
        rival && (statement_is_blank(statement) ||
                  names_agree(check->arena, names_in(check->arena, statement, PARTED_BY_COMMAS),
                              names_in(check->arena, rival, PARTED_BY_COMMAS)));
    if (rival && !repeats && !statement_is_blank(rival)) {
        check_report(
            check, record, at_key(statement),
            "`%.*s` and `%.*s` are one role but name different people; merge them into `%s`",
            FMT(statement->label), FMT(rival->label), name);
        return;
    }
    bool name_is_taken = rival && str_is(rival->label, name);
    Diagnostic *diagnostic =
        check_report(check, record, at_key(statement),
                     repeats && name_is_taken ? "`%.*s` adds nothing to `%s`; remove it"
                                              : "rename `%.*s` to `%s`",
                     FMT(statement->label), name);
    diagnostic->replaced.old_words = statement->label;
    if (name_is_taken)
        check_propose(check, diagnostic, record,
                      (Edit){.kind = EDIT_REMOVE, .statement = repeats ? statement : rival});
    if (!name_is_taken || !repeats)
        check_propose(check, diagnostic, record,
                      (Edit){.kind = EDIT_RENAME, .statement = statement, .key = name});
}

static void check_record(Check *check, const Record *record) {
    Statements keys = document_keys(&record->document);
    EACH (const Statement, statement, keys) {
        Key key = statement->key;
        Key role = key_is_people(key) ? people_role(record, key) : KEY_OTHER;
        if (role == KEY_OTHER || role == KEY_CONTRIBUTORS)
            continue;
        bool drops = check->settings->convention.daci == DACI_DROP;
        if (!drops && role == key &&
            (role != KEY_DECISION_MAKERS || str_is(statement->label, key_name(role))))
            continue;
        MigrationLimit limit = frontmatter_limit(check->snapshot, check->arena, record);
        if (limit.kind)
            tally_limit(check->arena, &check->tally, record, limit);
        else if (drops)
            drop(check, record, statement);
        else
            rename_to(check, record, statement, role);
    }
}

static void check_templates(Check *check) {
    for (FileId file = check->snapshot->count; file < check->snapshot->file_count; file++)
        if (check->snapshot->records[file]->is_template)
            check_record(check, check->snapshot->records[file]);
}

const Rule rule_legacy_daci = {
    .name = "legacy-daci",
    .stage = STAGE_MIGRATION,
    .level = LEVEL_ERROR,
    .safety = FIX_SAFE,
    .check = check_record,
    .check_all = check_templates,
    .finds = "People fields under their legacy names",
    .why =
        "MADR 4 calls them `decision-makers`, `consulted` and `informed`; the forward convention "
        "has none.",
    .fix = "With `daci: rename`, `deciders` and `approver` become `decision-makers`, and beside a "
           "driver or approver `contributors` becomes `consulted`. Two keys for one role with "
           "different people have no fix. With `daci: drop` the people fields are removed and each "
           "value is printed; that is unsafe where the profile was only detected.",
    .example = "-deciders: [Ines, Tom]\n"
               "+decision-makers: [Ines, Tom]\n",
};
