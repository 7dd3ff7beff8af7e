#include "rules/check.h"

#include "base/utf8.h"

/* Past every field, so that only a comment for the whole file covers it. */
#define NEW_KEY_OFFSET (SIZE_MAX - 1)

Spot at_key(const Field *field) {
    return (Spot){field->key_span.start, field->key, field_text(field)};
}

Spot at_value(const Field *field) {
    return field->items.count ? at_item(field, 0) : at_key(field);
}

Spot at_item(const Field *field, size_t item) {
    return (Spot){field->items.items[item].span.start, field->key, field->items.items[item].text};
}

Spot at_link(const Link *link) {
    Spot spot = at_item(link->field, link->item);
    spot.value = link->reference.text;
    return spot;
}

Spot at_key_or_top(const Record *record, Key key) {
    const Field *field = record_field(record, key, IN_FRONTMATTER);
    return field ? at_key(field)
                 : (Spot){.offset = record->document.yaml.start, .key = str_of(key_name(key))};
}

Finding *report(Check *check, const Record *record, Spot spot, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Finding *finding = NEW(check->arena, Finding);
    *finding = (Finding){.rule = check->rule,
                         .record = record,
                         .spot = spot,
                         .message = str_vformat(check->arena, format, arguments),
                         .safety = check->rule->safety,
                         .in_scope = check->files[record_index(record)].selected};
    va_end(arguments);
    if (!is_silenced(check, check->rule, record, spot.offset))
        PUSH(check->arena, &check->findings, finding);
    return finding;
}

void caused_by(const Check *check, Finding *finding, const Record *cause) {
    finding->in_scope |= check->files[record_index(cause)].selected;
}

static const char *obstacle(Check *check, const Record *record, const Edit *edit) {
    if (check->frozen[record_index(record)])
        return "the result failed adrfix's own check";
    if (!edit_is_possible(&record->document, edit)) {
        if (record_is_broken(record))
            return "the other record's frontmatter is invalid";
        if (edit->field && edit->field->shape > SHAPE_LIST && !edit->field->locked)
            return "YAML reads the value as nested; write it in quotes, or as a plain list";
        return "a block scalar, anchor, alias, tag or tab is in the way";
    }
    size_t offset = edit->field ? edit->field->key_span.start : NEW_KEY_OFFSET;
    return is_silenced(check, check->rule, record, offset) ? "a comment silences this rule there"
                                                           : NULL;
}

bool can_edit(Check *check, const Record *record, Edit edit) {
    return !obstacle(check, record, &edit);
}

void propose(Check *check, Finding *finding, const Record *record, Edit edit) {
    if (finding->blocked)
        return;
    const char *reason = obstacle(check, record, &edit);
    if (!reason) {
        PUSH(check->arena, &finding->fix, (Operation){record, edit});
        return;
    }
    finding->blocked = true;
    finding->fix = (OperationList){0};
    finding->message = str_format(check->arena, "%s (by hand: %s)", finding->message.data, reason);
}

bool is_silenced(Check *check, const Rule *rule, const Record *record, size_t offset) {
    Silence *silence = &check->silences[record_index(record)];
    const Source *source = &check->corpus->sources[record_index(record)];
    if (!silence->looked)
        *silence = (Silence){.looked = true, .possible = suppressions_are_possible(source->text)};
    if (silence->possible && silence->record != record) {
        /* An edited record holds only its head; the rest is as on disk. */
        Str parts[] = {record->document.text,
                       str_from(source->text, source->record->document.head_end)};
        Arena *arena = check->corpus->lasting;
        Str text =
            record == source->record ? source->text : str_join(arena, (StrList){parts, 2}, "");
        silence->found = suppressions_read(arena, &record->document, text);
        silence->record = record;
    }
    return suppressions_cover(silence->found, rule->name, offset);
}

Edit set_value(const Check *check, const Record *record, Key key, Str text, ValueType type) {
    return (Edit){.kind = EDIT_SET_VALUE,
                  .field = record_field(record, key, IN_FRONTMATTER),
                  .key = settings_key_name(check->settings, key),
                  .text = text,
                  .type = type};
}

const char *id_of(const Check *check, const Record *record) {
    return str_copy(check->arena, record->identity->id).data;
}

const char *excerpt(const Check *check, Str text) {
    return str_copy(check->arena, utf8_excerpt(check->arena, text)).data;
}

const char *as_written(const Check *check, const Record *record, const Field *field, size_t item) {
    return excerpt(check, field->flow ? str_span(record->document.text, field->value)
                                      : field->items.items[item].text);
}
