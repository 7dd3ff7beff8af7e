#include "rules/check.h"

static void merge_references(Check *check, Diagnostic *diagnostic, const Statement *wrong,
                             const Statement *right) {
    const Record *record = check->snapshot->records[diagnostic->file];
    Map present = {.arena = check->arena};
    Relations kept = record_relations_in(record, right);
    EACH (const Relation, relation, kept)
        map_add(&present, reference_is_plain(&relation->reference)
                              ? relation->reference.target->path
                              : relation->reference.text);
    Relations moving = record_relations_in(record, wrong);
    EACH (const Relation, relation, moving) {
        const Reference *reference = &relation->reference;
        if (map_add(&present,
                    reference_is_plain(reference) ? reference->target->path : reference->text))
            check_propose(check, diagnostic, record,
                          (Edit){.kind = EDIT_ADD_ITEM,
                                 .statement = right,
                                 .text = reference->text,
                                 .manner.replaces = kept.count == 0});
    }
}

/* `Status` beside `Title`, `Version` and `Tags`. */
static bool is_in_their_case(const Check *check, const Record *record, Str label, Str name) {
    Share capitalised = {0};
    Statements keys = document_keys(&record->document);
    EACH (const Statement, key, keys)
        share_cast(&capitalised, is_upper(str_at(key->label, 0)));
    return snapshot_has_own_ways(check->snapshot) && !check->migrates &&
           str_equal_fold(label, name) && is_habit(capitalised);
}

static void check_key(Check *check, const Record *record, const Statement *statement, Key key) {
    const char *name = settings_key_name(check->settings, key);
    const Statement *right = document_key(&record->document, str_of(name));
    if (!right &&
        (str_equal(statement->label, template_spelling(check_editor(check), record, key)) ||
         is_in_their_case(check, record, statement->label, str_of(name))))
        return;
    if (!right) {
        Diagnostic *diagnostic =
            check_report(check, record, at_key(statement), "rename `%s` to `%s`",
                         excerpt(check, statement->label), name);
        diagnostic->replaced.old_words = statement->label;
        check_propose(check, diagnostic, record,
                      (Edit){.kind = EDIT_RENAME, .statement = statement, .key = name});
        return;
    }
    bool same = statement->items.count == 1 && right->items.count == 1 &&
                str_equal(statement_text(statement), statement_text(right));
    bool mergeable = same || statement_is_blank(statement) ||
                     (key_is_relation(key) && shape_is_flat(statement->shape));
    Diagnostic *diagnostic =
        check_report(check, record, at_key(statement), "`%s` is another spelling of `%s`; %s",
                     excerpt(check, statement->label), name,
                     mergeable ? "merge the two" : "their values differ, so keep the right one");
    diagnostic->replaced.old_words = statement->label;
    if (mergeable) {
        merge_references(check, diagnostic, key_is_relation(key) ? statement : NULL, right);
        check_propose(check, diagnostic, record,
                      (Edit){.kind = EDIT_REMOVE, .statement = statement});
    }
}

static void check_record(Check *check, const Record *record) {
    Statements keys = document_keys(&record->document);
    EACH (const Statement, statement, keys) {
        Key key = key_read(statement->label); /* A repair never translates a key. */
        bool has_one_spelling =
            key == KEY_STATUS || key == KEY_DATE || settings_key_is_strict(check->settings, key);
        if (has_one_spelling && !str_is(statement->label, settings_key_name(check->settings, key)))
            check_key(check, record, statement, key);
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
        "keys are read in any spelling and never renamed. With no settings, the spelling in the "
        "collection's template stands, and so does a capital among keys that mostly have one.",
    .fix =
        "Renames the key in place. If both spellings exist, merges the references into the right "
        "one; two different statuses or dates have no fix.",
    .example = "-superseded_by: ADR-0042\n"
               "+superseded-by: ADR-0042\n",
};
