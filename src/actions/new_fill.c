#include "actions/new_record.h"

#include "actions/status_words.h"
#include "base/lines.h"
#include "base/splicer.h"
#include "base/utf8.h"
#include "forms/blank.h"
#include "forms/body.h"
#include "forms/form.h"
#include "markdown/label.h"
#include "record/numbering.h"
#include "rules/demands.h"
#include "value/decoration.h"
#include "yaml/requote.h"

enum { LONGEST_LEAD = 48, TITLES_THAT_SHARE_A_LEAD = 3 };

Str new_renumber(const NewRecord *record, Str text, const Identity *model) {
    for (size_t at = str_until(text, "0123456789");
         record->digits.len && model->digits.len && at < text.len;) {
        size_t end = str_skip(text, at, is_digit);
        Str digits = str_slice(text, at, end);
        /* `records/0023` is an address; `2024/05` and `issues/23` hold other numbers. */
        bool is_address = str_at(text, at - 1) == '/' && !is_digit(str_at(text, at - 2)) &&
                          str_at(digits, 0) == '0';
        if (str_to_number(digits) == model->number &&
            (is_address || !is_one_of(str_at(text, at - 1), "./:")))
            return CONCAT(
                record->arena, str_slice(text, 0, at),
                numbering_write(record->arena, record->number, digits, record->digits),
                str_from(text, end + (model->suffix && str_at(text, end) == model->suffix)));
        at = end + str_until(str_from(text, end), "0123456789");
    }
    return (Str){0};
}

/* Words and then a number, or words alone; with what sets them off. */
static Str lead_of(Str title) {
    static Pattern lead = {.source = "^(?:\\[?[\\p{L} "
                                     "_#-]{0,40}?\\d+[a-z]?\\]?(?:\\s*[" TITLE_JOINTS "])?"
                                     "\\s*(?=\\S)|[^:]{1,40}?(?::|\\s[\\x{2013}\\x{2014}-])\\s+)"};
    Match match;
    return pattern_find(&lead, title, &match) ? match.group[0] : (Str){0};
}

Str new_title_lead(const NewRecord *record, StrList examples) {
    Map votes = {.arena = record->arena};
    Str best = {0};
    size_t most = 0;
    size_t titled = 0;
    for (size_t i = 0; i < examples.count; i++) {
        Str lead = lead_of(examples.items[i]);
        Str numbered = new_renumber(record, lead, record->models.items[i]->identity);
        titled += examples.items[i].len > 0;
        lead = str_is_set(numbered) ? numbered
               : str_has_any(lead, "0123456789") || examples.count < TITLES_THAT_SHARE_A_LEAD
                   ? (Str){0}
                   : lead;
        void **slot = map_slot(&votes, lead);
        size_t *count = *slot = *slot ? *slot : NEW(record->arena, size_t);
        if (lead.len && ++*count > most) {
            best = lead;
            most = *count;
        }
    }
    return (str_has_any(best, "0123456789") ? 3 * most >= titled : 2 * most > titled) ? best
                                                                                      : (Str){0};
}

/* With no record to go by: `NUMBER. TITLE`, `ADR-XXXX: [Title]`. */
static Str lead_from_template(const NewRecord *record, Str heading) {
    static Pattern open = {
        .source = "^(|[A-Z]{2,5}?[- ]?)(?:NUMBER|X{2,}|x{2,}|N{2,}|0+|\\\\?\\{[^}]*(?i:num)[^}"
                  "]*\\})(\\s*[" TITLE_JOINTS "]\\s*)"};
    Match match;
    if (!record->digits.len || !pattern_find(&open, heading, &match))
        return (Str){0};
    return CONCAT(record->arena, match.group[1],
                  match.group[1].len
                      ? record->digits
                      : str_format(record->arena, "%llu", (unsigned long long)record->number),
                  match.group[2]);
}

/* With no `#` before it, a title such as `1. A` or `- A` would open a list. */
static Str escape_opening(Arena *arena, Str title) {
    size_t mark = str_skip(title, 0, is_digit);
    return is_one_of(str_at(title, mark), mark ? ".)" : "-+>#=~")
               ? CONCAT(arena, str_slice(title, 0, mark), STR("\\"), str_from(title, mark))
               : title;
}

static void fill_title(const NewRecord *record, Splicer *splicer, const Markdown *body,
                       size_t line) {
    StrList examples = {0};
    EACH (const Record *const, model, record->models)
        PUSH(record->arena, &examples, snapshot_decision(record->snapshot, *model)->heading);
    Str heading = markdown_content(body, line);
    heading = str_trim_end(str_slice(heading, 0, str_find(heading, STR("<!--"))), " \t");
    Str lead =
        examples.count ? new_title_lead(record, examples) : lead_from_template(record, heading);
    Span span = span_of(body->text, heading);
    Str title =
        CONCAT(record->arena, lead,
               markdown_escape(record->arena, record->title, str_ends(record->name, STR(".mdx"))));
    splicer_replace(splicer, span.start, span.end,
                    markdown_is_underlined(body, line) ? escape_opening(record->arena, title)
                                                       : title);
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

static void fill_field(const NewRecord *record, Splicer *splicer, const Markdown *body,
                       const Statement *field) {
    const Item *slot = find_slot(body, field);
    Str value = field->key == KEY_STATUS ? status_value(record, slot ? slot->text : (Str){0})
                                         : date_day(record->arena, record->day);
    PUSH(splicer->arena, &splicer->splices,
         slot ? blank_keep_width(record->arena, body->text, (Splice){slot->span, value})
              : blank_fill(record->arena, body, field, value));
}

/* A template may have `Status: Proposed | Accepted` where no statement counts. */
static void fill_stray_fields(const NewRecord *record, Splicer *splicer, const Markdown *body,
                              bool filled[KEY_COUNT]) {
    const Settings *settings = record->snapshot->settings;
    size_t end = 0;
    for (int headings = 0; headings < 3 && end < body->lines.count; headings++)
        end = markdown_next_heading(body, end + (headings > 0));
    for (size_t line = 0; line < end; line++) {
        Labelled split;
        if (!markdown_is_text(body, line) || !label_split(markdown_content(body, line), &split))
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

static Str fill_body(const NewRecord *record, Str text, bool *has_date) {
    Arena *arena = record->arena;
    const Settings *settings = record->snapshot->settings;
    Markdown body = markdown_read(arena, text, (Span){0, text.len});
    StatementList fields = {0};
    body_read(arena, arena, &body, settings, &fields);
    Splicer splicer = {arena, text};
    size_t title = body_title(&body, settings);
    if (title != NOT_FOUND)
        fill_title(record, &splicer, &body, title);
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
                      markdown_escape(record->arena, str_trim_end(*section, "* "),
                                      str_ends(record->name, STR(".mdx"))),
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
