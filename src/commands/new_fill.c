#include "commands/new_record.h"

#include "base/lines.h"
#include "base/splicer.h"
#include "base/utf8.h"
#include "edit/demands.h"
#include "edit/wording.h"
#include "forms/blank.h"
#include "forms/body.h"
#include "forms/form.h"
#include "markdown/label.h"
#include "words/date_form.h"
#include "words/decoration.h"
#include "yaml/requote.h"

/* Of `Borrador / Aceptado`: a template in another language than its records keeps to its own. */
static Str foreign_choice(Str choices, const Settings *settings) {
    while (choices.len) {
        size_t end = str_until(choices, "|/");
        Str choice = without_decoration(str_trim_set(str_slice(choices, 0, end), "{}[]<> "));
        StatusText status = status_read(choice, settings);
        if (status.value == STATUS_PROPOSED && status_is_foreign(status) &&
            str_equal(choice, status.word) && demands_allow_words(settings, choice))
            return choice;
        choices = str_from(choices, end + 1);
    }
    return (Str){0};
}

static Str proposed_like(const NewRecord *record, Str old) {
    const Settings *settings =
        record->models.count ? record->models.items[0]->settings : record->snapshot->settings;
    StatusText own = status_read(old, settings);
    if (record->has_template && own.value == STATUS_PROPOSED && !own.has_tail && !own.relation &&
        str_equal(without_decoration(old), own.word) && !is_one_of(str_at(old, 0), "[{<") &&
        demands_allow_words(settings, own.word))
        return old;
    const Record *model = NULL;
    EACH (const Record *const, at, record->models)
        model =
            !model && record_status_in(*at, IN_BODY) && !record_status_in(*at, IN_BODY)->text.fault
                ? *at
                : model;
    Str choice = record->has_template ? foreign_choice(old, settings) : (Str){0};
    if (choice.len && !(model && status_is_foreign(record_status_in(model, IN_BODY)->text)))
        return choice;
    if (!model && settings->only_statuses.count)
        return status_words_alone(record->arena, settings, status_read(STR("proposed"), settings));
    if (!model)
        return str_contains(old, STR("proposed")) ? STR("proposed") : STR("Proposed");
    StatusWords words = status_words(record->snapshot, record->arena, model, IN_BODY,
                                     status_read(STR("proposed"), settings));
    return words.whole.len ? words.whole : words.word;
}

/* A history's first entry keeps its shape. */
static Str status_value(const NewRecord *record, Str old) {
    static Pattern entry = {
        .source = "^(?:\\d{4}-\\d\\d-\\d\\d|YYYY-MM-DD)([\\s:\\x{2013}\\x{2014}-]+)(.+)"};
    Match match;
    if (!pattern_find(&entry, old, &match))
        return proposed_like(record, old);
    return CONCAT(record->arena, date_day(record->arena, record->day), match.group[1],
                  proposed_like(record, match.group[2]));
}

/* In a section, guidance may stand before the place for the value. A quotation is guidance. */
static const Item *find_slot(const Markdown *body, const Statement *field) {
    if (field->form != &form_section)
        return field->items.count ? field->items.items : NULL;
    const Item *slot = NULL;
    EACH (const Item, item, field->items) {
        if (markdown_line(body, markdown_line_at(body, item->span.start))->quoted)
            continue;
        if (field->key != KEY_STATUS || str_count_words(item->text) == 1 ||
            status_is_mentioned(item->text, STATUS_NONE) || is_placeholder(item->text))
            return item;
        slot = slot ? slot : item;
    }
    return slot;
}

/* With the month by name, where that is the collection's style. */
static Str date_value(const NewRecord *record) {
    const Record *model = record->models.count ? record->models.items[0] : NULL;
    const Census *census = model ? snapshot_census(record->snapshot, model) : NULL;
    return model && date_is_in_words(record_date(model)) && !record->needs_date &&
                   record->snapshot->settings->detected &&
                   census_is_habit(census, census->dated_in_words)
               ? date_write_like(record->arena, record->day, record_date(model))
               : date_day(record->arena, record->day);
}

static void fill_field(const NewRecord *record, Splicer *splicer, const Markdown *body,
                       const Statement *field) {
    const Item *slot = find_slot(body, field);
    Str value = field->key == KEY_STATUS ? status_value(record, slot ? slot->text : (Str){0})
                                         : date_value(record);
    Splice splice = slot ? blank_keep_width(record->arena, body->text, (Splice){slot->span, value})
                         : blank_fill(record->arena, body, field, value);
    /* log4brains takes the whole rest of the line for the value, the template's comment too. */
    if (record->for_log4brains && field->form == &form_list &&
        str_starts(str_trim(line_rest(body->text, splice.span.end)), STR("<!--")))
        splice.span.end = line_end(body->text, splice.span.end);
    PUSH(splicer->arena, &splicer->splices, splice);
}

static bool is_about_the_record(const Settings *settings, Str line) {
    Labelled split;
    if (!label_split(line, &split))
        return false;
    Key key = settings_label(settings, split.label);
    return key == KEY_STATUS || key == KEY_DATE ||
           str_among(without_decoration(split.label), "author|authors|owner");
}

/* The line below a last rule that has no heading after it; else the number of lines. */
static size_t footer_start(const Markdown *body) {
    for (size_t line = body->lines.count; line-- > 0 && !markdown_is_heading(body, line);)
        if (markdown_line(body, line)->kind == LINE_RULE && line + 1 < body->lines.count)
            return line + 1;
    return body->lines.count;
}

static bool ends_with_amendments(const Markdown *body) {
    static Pattern log = {.source = "(?i)amend|change ?log|history|revision|updates"};
    for (size_t line = body->lines.count; line-- > 0;)
        if (markdown_is_heading(body, line))
            return pattern_find(&log, markdown_content(body, line), NULL);
    return false;
}

/* The lines that open the footer. A date that follows `Approved by`, or stands among amendments, is
 * of something still to come. */
static Span find_footer(const Settings *settings, const Markdown *body) {
    if (ends_with_amendments(body))
        return (Span){0};
    size_t start = footer_start(body);
    size_t end = start;
    while (end < body->lines.count && is_about_the_record(settings, markdown_content(body, end)))
        end++;
    return (Span){start, end};
}

/* A template may have `Status: Proposed | Accepted` where no statement counts. */
static void fill_stray_fields(const NewRecord *record, Splicer *splicer, const Markdown *body,
                              bool filled[KEY_COUNT]) {
    const Settings *settings = record->snapshot->settings;
    size_t end = 0;
    for (int headings = 0; headings < 3 && end < body->lines.count; headings++)
        end = markdown_next_heading(body, end + (headings > 0));
    Span footer = find_footer(settings, body);
    for (size_t line = 0; line < body->lines.count; line++) {
        Labelled split;
        if ((line >= end && !span_holds(footer, line)) || !markdown_is_text(body, line) ||
            !label_split(markdown_content(body, line), &split))
            continue;
        Key key = settings_label(settings, split.label);
        size_t bar = str_until(split.value, "|/");
        bool is_choice = bar < split.value.len &&
                         status_is_mentioned(str_slice(split.value, 0, bar), STATUS_NONE);
        Str value = key == KEY_STATUS && is_choice ? proposed_like(record, split.value)
                    : key == KEY_DATE && str_equal_fold(split.value, STR("YYYY-MM-DD"))
                        ? date_day(record->arena, record->day)
                        : (Str){0};
        if (!value.len || filled[key])
            continue;
        Span span = span_of(body->text, split.value);
        splicer_replace(splicer, span.start, span.end, value);
        filled[key] = true;
    }
}

static Str fill_body(const NewRecord *record, Str form, bool *has_date) {
    Arena *arena = record->arena;
    Str text = new_fill_head(record, form);
    const Settings *settings = record->snapshot->settings;
    Markdown body = markdown_read(arena, text, (Span){0, text.len});
    StatementList fields = {0};
    body_read(arena, arena, &body, settings, &fields);
    Splicer splicer = {arena, text};
    size_t title = body_title(&body, settings);
    if (title != NOT_FOUND)
        new_fill_title(record, &splicer, &body, title);
    bool filled[KEY_COUNT] = {false};
    EACH (const Statement, field, fields) {
        bool is_the_date = new_is_the_date(record, field->label, field->key);
        if (((field->key == KEY_STATUS || field->key == KEY_DATE || field->key == KEY_CREATED) &&
             !filled[field->key]) ||
            (is_the_date && !*has_date))
            fill_field(record, &splicer, &body, field);
        filled[field->key] = true;
        *has_date |= is_the_date;
    }
    if (record->has_template)
        fill_stray_fields(record, &splicer, &body, filled);
    *has_date |= filled[KEY_DATE] && settings->date_key.len == 0;
    return splices_sort(arena, &splicer.splices) ? splices_apply(arena, text, splicer.splices)
                                                 : text;
}

static Str with_required_sections(const NewRecord *record, Str form, Str line_break) {
    Frontmatter frontmatter;
    Problem problem;
    size_t body_start = frontmatter_locate(form, &frontmatter, &problem) ? frontmatter.end : 0;
    StrList missing = demands_sections_not_in(record->arena, form, body_start, record->sections);
    EACH (const Str, section, missing)
        form = CONCAT(record->arena, form, line_break, STR("## "),
                      markdown_escape(record->arena, str_trim_end(*section, "* "), record->is_mdx),
                      line_break);
    return form;
}

Str new_fill(const NewRecord *record, Str form) {
    Arena *arena = record->arena;
    form = str_from(form, utf8_bom_length(form));
    Str line_break = lines_break_of(form);
    form = str_last(form) == '\n' ? form : CONCAT(arena, form, line_break);
    form = with_required_sections(record, form, line_break);
    Frontmatter frontmatter;
    Problem problem;
    bool has_date = false;
    if (!frontmatter_locate(form, &frontmatter, &problem) || !frontmatter.exists)
        return fill_body(record, form, &has_date);
    Str body = fill_body(record, str_copy(arena, str_from(form, frontmatter.end)), &has_date);
    Str text = CONCAT(arena, str_slice(form, 0, frontmatter.yaml.start),
                      new_fill_keys(record, str_span(form, frontmatter.yaml), line_break, has_date),
                      str_slice(form, frontmatter.yaml.end, frontmatter.end), body);
    SpliceList quotes = {0};
    bool needs_quotes = frontmatter_locate(text, &frontmatter, &problem) &&
                        !frontmatter_read(arena, text, &frontmatter, &problem) &&
                        requote(arena, text, &frontmatter, &quotes);
    return needs_quotes ? splices_apply(arena, text, quotes) : text;
}
