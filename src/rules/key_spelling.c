#include "rules/check.h"

static void merge_references(Check *check, Finding *finding, const Field *wrong,
                             const Field *right) {
    const Record *record = finding->record;
    Map present = {.arena = check->arena};
    LinkRange kept = record_links_in(record, right);
    EACH (const Link, link, kept)
        map_add(&present, reference_is_plain(&link->reference) ? link->reference.target->path
                                                               : link->reference.text);
    LinkRange moving = record_links_in(record, wrong);
    EACH (const Link, link, moving) {
        const Reference *reference = &link->reference;
        if (map_add(&present,
                    reference_is_plain(reference) ? reference->target->path : reference->text))
            propose(check, finding, record,
                    (Edit){.kind = EDIT_ADD_ITEM,
                           .field = right,
                           .text = reference->text,
                           .replaces = kept.count == 0});
    }
}

static void check_field(Check *check, const Record *record, const Field *field, Key key) {
    const char *name = settings_key_name(check->settings, key);
    const Field *right = document_field(&record->document, str_of(name));
    if (!right) {
        Finding *finding = report(check, record, at_key(field), "rename `%s` to `%s`",
                                  excerpt(check, field->key), name);
        propose(check, finding, record,
                (Edit){.kind = EDIT_RENAME_KEY, .field = field, .key = name});
        return;
    }
    bool same = field->items.count == 1 && right->items.count == 1 &&
                str_equal(field_text(field), field_text(right));
    bool mergeable =
        same || field_is_blank(field) || (key_is_relation(key) && field->shape <= SHAPE_LIST);
    Finding *finding =
        report(check, record, at_key(field), "`%s` is another spelling of `%s`; %s",
               excerpt(check, field->key), name,
               mergeable ? "merge the two" : "their values differ, so keep the right one");
    if (mergeable) {
        merge_references(check, finding, key_is_relation(key) ? field : NULL, right);
        propose(check, finding, record, (Edit){.kind = EDIT_REMOVE_FIELD, .field = field});
    }
}

static void check_record(Check *check, const Record *record) {
    EACH (const Field, field, record->document.fields) {
        Key key = record_key(record, field);
        bool has_one_spelling =
            key == KEY_STATUS || key == KEY_DATE || settings_key_is_strict(check->settings, key);
        if (has_one_spelling && !field_in_body(field) &&
            !str_is(field->key, settings_key_name(check->settings, key)))
            check_field(check, record, field, key);
    }
}

const Rule rule_key_spelling = {
    .name = "key-spelling",
    .stage = STAGE_REPAIR,
    .level = LEVEL_ERROR,
    .safety = FIX_SAFE,
    .check = check_record,
    .finds = "Another spelling of `status`, `date` or a supersession key",
    .why =
        "Tools look for one spelling, and miss `superseded_by`, `supersededBy` or `Superseded By`. "
        "Under `strict-references` this covers `depends-on` and `implements` too; other relation "
        "keys are read in any spelling and never renamed.",
    .fix =
        "Renames the key in place. If both spellings exist, merges the references into the right "
        "one; two different statuses or dates have no fix.",
    .example = "-superseded_by: ADR-0042\n"
               "+superseded-by: ADR-0042\n",
};
