#include "record/values.h"
#include "rules/check.h"

static void drop(Check *check, const Record *record, const Field *field) {
    StrList values = {0};
    EACH (const Item, item, field->items)
        if (item->text.len)
            PUSH(check->arena, &values, item->text);
    Finding *finding = report(check, record, at_key(field), "`daci: drop` removes `%.*s: %s`",
                              FMT(field->key), str_join(check->arena, values, ", ").data);
    /* Nobody asked for this loss if the profile was only detected. */
    finding->safety = check->settings->detected ? FIX_UNSAFE : FIX_SAFE;
    propose(check, finding, record, (Edit){.kind = EDIT_REMOVE_FIELD, .field = field});
}

/* The other field for the same role: the one with MADR's name, else the first. */
static const Field *rival_of(const Record *record, const Field *field, Key role) {
    const Field *rival = document_field(&record->document, str_of(key_name(role)));
    EACH (const Field, other, record->document.fields)
        if (!rival && other != field && !field_in_body(other) &&
            key_is_people(record_key(record, other)) &&
            people_role(record, record_key(record, other)) == role)
            rival = other;
    return rival;
}

static void rename_to(Check *check, const Record *record, const Field *field, Key role) {
    const char *name = key_name(role);
    const Field *rival = rival_of(record, field, role);
    bool repeats =
        rival && (field_is_blank(field) || names_agree(check->arena, names_in(check->arena, field),
                                                       names_in(check->arena, rival)));
    if (rival && !repeats && !field_is_blank(rival)) {
        report(check, record, at_key(field),
               "`%.*s` and `%.*s` are one role but name different people; merge them into `%s`",
               FMT(field->key), FMT(rival->key), name);
        return;
    }
    bool name_is_taken = rival && str_is(rival->key, name);
    Finding *finding = report(check, record, at_key(field),
                              repeats && name_is_taken ? "`%.*s` adds nothing to `%s`; remove it"
                                                       : "rename `%.*s` to `%s`",
                              FMT(field->key), name);
    if (name_is_taken)
        propose(check, finding, record,
                (Edit){.kind = EDIT_REMOVE_FIELD, .field = repeats ? field : rival});
    if (!name_is_taken || !repeats)
        propose(check, finding, record,
                (Edit){.kind = EDIT_RENAME_KEY, .field = field, .key = name});
}

static void check_record(Check *check, const Record *record) {
    EACH (const Field, field, record->document.fields) {
        Key key = record_key(record, field);
        Key role =
            key_is_people(key) && !field_in_body(field) ? people_role(record, key) : KEY_OTHER;
        if (role == KEY_OTHER || role == KEY_CONTRIBUTORS)
            continue;
        if (check->settings->convention.daci == DACI_DROP)
            drop(check, record, field);
        else if (role != key ||
                 (role == KEY_DECISION_MAKERS && !str_is(field->key, key_name(role))))
            rename_to(check, record, field, role);
    }
}

const Rule rule_legacy_daci = {
    .name = "legacy-daci",
    .stage = STAGE_MIGRATION,
    .level = LEVEL_ERROR,
    .safety = FIX_SAFE,
    .check = check_record,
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
