#include "record/field.h"

#include "base/utf8.h"
#include "record/values.h"
#include "words/decoration.h"

/* By its label, by the key that the label stands for, or by the one that a migration gives it. */
static bool is_field(const Record *record, const Statement *statement, Str name) {
    const LabelSetting *own = settings_own_label(record->settings, statement->label);
    size_t length = 0;
    Key key = settings_label_at(record->settings, name, &length);
    if (phrase_equal(statement->label, name) || (own && phrase_equal(str_of(own->key_name), name)))
        return true;
    own = settings_own_label(record->settings, name);
    if (own && phrase_equal(statement->label, str_of(own->key_name)))
        return true;
    return length == name.len && *key_name(key) &&
           people_role(record, statement->key) == people_role(record, key);
}

static void look_among(Statements statements, const Record *record, Str name, NamedField *field) {
    EACH (const Statement, statement, statements) {
        if (!is_field(record, statement, name))
            continue;
        Str value = statement_is_key(statement)
                        ? statement_unquoted(statement, record->document.text)
                        : statement_text(statement);
        field->label = statement_label_span(statement);
        field->is_filled |= statement_is_blank(statement)
                                ? statement->form == &form_section && statement->layout->has_more
                                : !is_placeholder(value);
    }
}

/* The body is read again with the name for a label, so that no other rule takes it for one. */
NamedField record_field(const Record *record, Str name) {
    NamedField field = {.is_filled = key_read(name) == KEY_TITLE && record->title.words.len};
    look_among(record->document.statements, record, name, &field);
    if (field.is_filled)
        return field;
    Arena scratch = {0};
    Settings seeking = *record->settings;
    FREEZE(&scratch, &seeking.labels);
    PUSH(&scratch, &seeking.labels, (LabelSetting){name, KEY_SOUGHT, ""});
    StatementList found = {0};
    body_read(&scratch, &scratch, document_body(&record->document), &seeking, &found);
    look_among((Statements){found.items, found.count}, record, name, &field);
    arena_free(&scratch);
    return field;
}
