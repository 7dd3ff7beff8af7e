#include "edit/demands.h"

#include "base/path.h"
#include "base/utf8.h"
#include "markdown/link.h"
#include "record/field.h"

bool demands_allow_words(const Settings *settings, Str status) {
    EACH (const Str, allowed, settings->only_statuses)
        if (setting_fits(status, *allowed, settings->match_status_case))
            return true;
    return settings->only_statuses.count == 0;
}

bool demands_allow_status(const Settings *settings, const StatedStatus *status) {
    Str text = stated_status_text(status);
    if (statement_is_key(status->statement))
        return status->statement->shape == SHAPE_SCALAR && demands_allow_words(settings, text);
    if (demands_allow_words(settings, str_trim_set(text, "*_` ")))
        return true;
    /* A list is read by programs. In other forms, a date or a remark may go with the status. */
    if (status->statement->form == &form_list || status->text.fault)
        return false;
    return !status->text.value || demands_allow_words(settings, status->text.word) ||
           (str_is_slice_of(status->text.word, text) &&
            demands_allow_words(settings, str_from(text, span_of(text, status->text.word).start)));
}

const Statement *demands_date(const Record *record) {
    Str key = record->settings->date_key;
    if (key.len == 0)
        return record_value(record, KEY_DATE);
    EACH (const Statement, statement, record->document.statements)
        if (phrase_equal(statement->label, key) && statement->items.count &&
            !statement_is_blank(statement))
            return statement;
    return NULL;
}

bool demands_allow_date(const Settings *settings, const Statement *date) {
    if (!settings->plain_dates || !(statement_is_key(date) || date->form == &form_list))
        return true;
    Str text =
        statement_is_key(date) ? statement_text(date) : str_trim_set(statement_text(date), "*_` ");
    Date read = date_read(text, ORDER_UNKNOWN);
    return read.kind == DATE_ISO &&
           (str_equal(read.written, text) ||
            (statement_is_key(date) && date->items.items[0].style == STYLE_PLAIN &&
             !read.tail.len && date_is_portable(read)));
}

Str demands_name(Arena *arena, const Record *record) {
    Str path = record->identity->path;
    return !record->is_page && name_of_path(path).is_folders
               ? CONCAT(arena, record->identity->stem, STR(".md"))
               : path_name(path);
}

bool demands_a_name(const Settings *settings) {
    bool is_listed = false;
    EACH (const ListedName, rule, settings->rules)
        is_listed |= str_is(rule->name, "filename-format") ||
                     madr_lint_name_means(rule->name, "filename-format");
    return settings->filename_format.source || (is_listed && !settings->habits);
}

bool demands_match_name(const Settings *settings, Str name) {
    static Pattern of_madr = {.source = "^[0-9]{4}-[a-z0-9-]+\\.md$"};
    if (!settings->filename_format.source)
        return pattern_find(&of_madr, name, NULL);
    /* A name on which the pattern gives up has failed the run already, when it was listed. */
    bool matches = false;
    return pattern_test(&settings->filename_format, name, &matches, NULL) && matches;
}

const char *demands_name_form(const Settings *settings) {
    const char *own = settings->filename_format.source;
    return own ? own : "NNNN-words-in-lower-case.md";
}

StrList demands_sections(Arena *arena, const Settings *settings) {
    Str of_madr[] = {STR("Context and Problem Statement"), STR("Decision Outcome"),
                     STR("Consequences")};
    return settings->required_sections.count
               ? settings->required_sections
               : (StrList){arena_copy(arena, of_madr, sizeof of_madr), COUNT_OF(of_madr)};
}

StrList demands_missing_sections(Arena *arena, const Document *document, StrList wanted) {
    Arena scratch = {0};
    const Markdown *body = document_body(document);
    bool *found = NEW_ARRAY(&scratch, bool, wanted.count);
    for (size_t line = 0; line < body->lines.count; line++) {
        if (markdown_line(body, line)->kind != LINE_HEADING)
            continue;
        Str heading = markdown_plain_text(&scratch, markdown_content(body, line));
        for (size_t i = 0; i < wanted.count; i++)
            found[i] |= setting_fits(heading, wanted.items[i], true);
    }
    StrList missing = {0};
    for (size_t i = 0; i < wanted.count; i++)
        if (!found[i])
            PUSH(arena, &missing, wanted.items[i]);
    arena_free(&scratch);
    return missing;
}

const char *demands_obstacle(const Settings *settings, const Edit *edit) {
    const Statement *statement = edit->statement;
    if (edit->kind == EDIT_REMOVE && statement->form->has_anchor)
        EACH (const Str, section, settings->required_sections)
            if (setting_fits(statement->label, *section, true))
                return "the settings require that section";
    if (edit->kind != EDIT_SET_VALUE || demands_allow_words(settings, edit->text))
        return NULL;
    return (statement ? statement->key : key_read(str_of(edit->key))) == KEY_STATUS
               ? "the settings do not allow that status"
               : NULL;
}

static bool status_is_newly_rejected(const Settings *settings, const Record *old,
                                     const Record *now) {
    const StatedStatus *was = record_stated_status(old);
    const StatedStatus *is = record_stated_status(now);
    if (!settings->only_statuses.count || !is || demands_allow_status(settings, is))
        return false;
    return !was || demands_allow_status(settings, was) ||
           !str_equal(was->text.word, is->text.word) ||
           statement_is_key(was->statement) != statement_is_key(is->statement);
}

static bool date_is_newly_rejected(const Settings *settings, const Record *old, const Record *now) {
    const Statement *was = demands_date(old);
    const Statement *is = demands_date(now);
    return is && !demands_allow_date(settings, is) &&
           (!was || demands_allow_date(settings, was) ||
            !str_equal(statement_text(was), statement_text(is)));
}

Str demands_status_rejection(Arena *arena, const Settings *settings, Str status) {
    return str_format(arena, "`%.*s` is not among the allowed statuses: `%.*s`", FMT(status),
                      FMT(str_join(arena, settings->only_statuses, "`, `")));
}

Str demands_newly_unmet(Arena *arena, const Snapshot *after, const Record *old, const Record *now) {
    const Settings *settings = after->settings;
    if (status_is_newly_rejected(settings, old, now))
        return demands_status_rejection(arena, settings,
                                        stated_status_text(record_stated_status(now)));
    if (settings->plain_dates && date_is_newly_rejected(settings, old, now))
        return STR("`plain-dates` would reject its date");
    EACH (const Str, name, settings->required_fields)
        if (!record_field(now, *name).is_filled && record_field(old, *name).is_filled)
            return STR("it would lose a required field");
    StrList wanted = settings->required_sections;
    if (wanted.count && demands_missing_sections(arena, &now->document, wanted).count >
                            demands_missing_sections(arena, &old->document, wanted).count)
        return STR("it would lose a required section");
    return (Str){0};
}

/* `paired-keys` reads as madr-lint does: only `NNNN-*` has an ID, and only a string refers. */
static Str plain_id(Arena *arena, const Record *record) {
    enum { ID_DIGITS = 4 };
    Str name = path_name(record->identity->path);
    return str_skip(name, 0, is_digit) == ID_DIGITS && str_at(name, ID_DIGITS) == '-'
               ? CONCAT(arena, STR("ADR-"), str_slice(name, 0, ID_DIGITS))
               : (Str){0};
}

static StrList strings_under(Arena *arena, const Record *record, Key key) {
    const Statement *statement = document_key(&record->document, str_of(key_name(key)));
    StrList strings = {0};
    if (!statement || !shape_is_flat(statement->shape))
        return strings;
    EACH (const Item, item, statement->items)
        if (item->style != STYLE_PLAIN ||
            !(str_all(item->text, is_digit) || str_among(item->text, "~|null|true|false")))
            PUSH(arena, &strings, item->text);
    return strings;
}

bool demands_gain_a_lone_key(Arena *arena, const Snapshot *after, const Record *old,
                             const Record *now) {
    static const Key SIDES[] = {KEY_SUPERSEDES, KEY_SUPERSEDED_BY};
    Str id = after->settings->paired_keys ? plain_id(arena, now) : (Str){0};
    Viewpoint from = {arena, after->catalog, now->identity};
    for (size_t side = 0; id.len && side < COUNT_OF(SIDES); side++) {
        StrList had = strings_under(arena, old, SIDES[side]);
        StrList has = strings_under(arena, now, SIDES[side]);
        EACH (const Str, text, has) {
            Reference named = resolve_name(&from, *text);
            const Record *other =
                named.kind == REFERENCE_RESOLVED ? after->records[named.target->index] : NULL;
            if (!str_list_has(had, *text) &&
                !(other && str_equal(*text, plain_id(arena, other)) &&
                  str_list_has(strings_under(arena, other, SIDES[1 - side]), id)))
                return true;
        }
    }
    return false;
}
