/* Moves a template's field. Its value is no value, so it goes word for word, as a string. */
#include "rules/mover.h"

#include "base/utf8.h"
#include "forms/form.h"
#include "record/values.h"

/* NULL for a field that a migration leaves in the body of the records, too. */
static const char *key_for(const Mover *mover) {
    const Settings *settings = mover->check->settings;
    Key key = mover->statement->key;
    if (mover->statement->form->is_navigation ||
        (key_is_people(key) && settings->convention.daci == DACI_DROP) ||
        (key_is_inverse(key) && !settings->convention.inverse_key))
        return NULL;
    if (key == KEY_CUSTOM)
        return settings_own_label(settings, mover->statement->label)->key_name;
    return settings_key_name(settings, key_is_people(key) ? people_role(mover->record, key) : key);
}

/* Even `<!-- optional -->`, which a record has no more use for. */
static StrList comments_of(const Mover *mover) {
    static Pattern comment = {.source = "(?s)<!--(.*?)-->"};
    Str lines = str_span(mover->record->document.text, mover->statement->layout->lines);
    StrList comments = {0};
    for (Match match; pattern_find(&comment, lines, &match);
         lines = str_from(lines, span_of(lines, match.group[0]).end))
        for (Str rest = str_trim(match.group[1]); rest.len;)
            PUSH(mover->check->arena, &comments, str_trim(str_cut(&rest, '\n')));
    return comments;
}

/* These fail their build on a `date` that is none. */
static bool site_reads_the_date(const Mover *mover) {
    return snapshot_tool(mover->check->snapshot, mover->record, TOOL_READS_DATE_KEY);
}

static bool has_arrived(const Document *document, const Statement *key, Str value, Str comment) {
    return (value.len == 0 || str_equal(statement_text(key), value)) &&
           str_contains(str_span(document->text, document->frontmatter.yaml), comment);
}

StayReason move_placeholder(Mover *mover) {
    Arena *arena = mover->check->arena;
    const Statement *field = mover->statement;
    const Document *document = &mover->record->document;
    mover->move.key = key_for(mover);
    if (!mover->move.key)
        return STAYS_UNCLEAR;
    bool is_whole = field->items.count <= 1 && !field->layout->has_more;
    Str value = is_whole ? statement_text(field) : (Str){0};
    StrList comments = is_whole ? comments_of(mover) : (StrList){0};
    if (value.len && field->key == KEY_DATE && site_reads_the_date(mover)) {
        PUSH(arena, &comments, value);
        value = (Str){0};
    }
    Str comment = str_join(arena, comments, "; ");
    if (!utf8_is_valid(value) || !utf8_is_valid(comment) || !scalar_is_printable(comment))
        return STAYS_UNCLEAR;
    const Statement *key = document_key(document, str_of(mover->move.key));
    if (key)
        return is_whole && has_arrived(document, key, value, comment) ? STAYS_NOT : STAYS_DISAGREES;
    bool as_list = field->key == KEY_TAGS && value.len;
    mover_add(mover, mover->record,
              (Edit){.kind = as_list ? EDIT_ADD_ITEM : EDIT_SET_VALUE,
                     .manner.as_list = as_list,
                     .key = mover->move.key,
                     .text = value,
                     .comment = comment});
    return is_whole ? STAYS_NOT : STAYS_SAYS_MORE;
}
