#include "edit/demands.h"

#include "base/path.h"
#include "base/utf8.h"
#include "forms/form.h"
#include "markdown/link.h"

/* A final `*` stands for any text. */
static bool fits(Str text, Str wanted, bool match_case) {
    if (str_last(wanted) == '*') {
        wanted.len--;
        text = str_slice(text, 0, wanted.len);
    }
    if (match_case || str_equal(text, wanted))
        return str_equal(text, wanted);
    return str_skip(wanted, 0, is_ascii) == wanted.len ? str_equal_fold(text, wanted)
                                                       : phrase_equal(text, wanted);
}

bool demands_allow_words(const Settings *settings, Str status) {
    EACH (const Str, allowed, settings->only_statuses)
        if (fits(status, *allowed, settings->match_status_case))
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

bool demands_allow_name(const Settings *settings, Str name) {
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

StrList demands_sections_not_in(Arena *arena, Str text, size_t body_start, StrList wanted) {
    Arena scratch = {0};
    Markdown body = markdown_read(&scratch, text, (Span){body_start, text.len});
    bool *found = NEW_ARRAY(&scratch, bool, wanted.count);
    for (size_t line = 0; line < body.lines.count; line++) {
        if (markdown_line(&body, line)->kind != LINE_HEADING)
            continue;
        Str heading = markdown_plain_text(&scratch, markdown_content(&body, line));
        for (size_t i = 0; i < wanted.count; i++)
            found[i] |= fits(heading, wanted.items[i], true);
    }
    StrList missing = {0};
    for (size_t i = 0; i < wanted.count; i++)
        if (!found[i])
            PUSH(arena, &missing, wanted.items[i]);
    arena_free(&scratch);
    return missing;
}

StrList demands_missing_sections(Arena *arena, const Snapshot *snapshot, const Record *record,
                                 StrList wanted) {
    (void)snapshot;
    return demands_sections_not_in(arena, record->document.text, record->document.frontmatter.end,
                                   wanted);
}

const char *demands_obstacle(const Settings *settings, const Edit *edit) {
    const Statement *statement = edit->statement;
    if (edit->kind == EDIT_REMOVE && statement->form->has_anchor)
        EACH (const Str, section, settings->required_sections)
            if (fits(statement->label, *section, true))
                return "the settings require that section";
    if (edit->kind != EDIT_SET_VALUE || demands_allow_words(settings, edit->text))
        return NULL;
    return (statement ? statement->key : key_read(str_of(edit->key))) == KEY_STATUS
               ? "the settings do not allow that status"
               : NULL;
}
