/* Fills in the form of a new record. */
#include "commands/new_record.h"

#include "base/buf.h"
#include "base/lines.h"
#include "base/poll.h"
#include "base/splicer.h"
#include "base/utf8.h"
#include "edit/demands.h"
#include "edit/wording.h"
#include "forms/blank.h"
#include "forms/body.h"
#include "forms/form.h"
#include "markdown/table.h"
#include "record/numbering.h"
#include "style/style.h"
#include "words/date_form.h"
#include "words/decoration.h"
#include "words/lexicon.h"
#include "yaml/requote.h"

static Str fill(const NewRecord *record, TextKind kind, Stencil stencil) {
    TextPlace place = {record->snapshot, record->arena, record->own.identity->path, .kind = kind};
    return stencil_fill(&place, &stencil, record->own);
}

static Str bare_title(const NewRecord *record, TextKind kind) {
    return fill(record, kind, stencil_cut_title(record->arena, (Str){0}, NULL));
}

/* One more than the highest, where most of the `texts` are numbers, and not all the same. */
static Str count_on(Arena *arena, StrList texts) {
    Poll numbers = {.arena = arena};
    Str highest = {0};
    EACH (const Str, text, texts) {
        if (text->len == 0 || str_skip(*text, 0, is_digit) < text->len)
            continue;
        poll_cast(&numbers, *text, NULL);
        highest = str_to_number(*text) >= str_to_number(highest) ? *text : highest;
    }
    return numbers.answers.count > 1 && is_majority((Share){numbers.voters, texts.count})
               ? numbering_write(arena, str_to_number(highest) + 1, highest, highest)
               : (Str){0};
}

/* `examples` has a title of each model. A number leads up to it unless most have none, and words
 * such as `ADR: ` where they are the habit. */
static Str usual_title(NewRecord record, TextKind kind, StrList examples) {
    Arena *arena = record.arena;
    VEC(Stencil) stencils = {0};
    StrList numbers = {0};
    for (size_t i = 0; i < examples.count; i++) {
        if (examples.items[i].len == 0)
            continue;
        PUSH(arena, &stencils, stencil_cut_title(arena, examples.items[i], record.models.items[i]));
        const Piece *number = stencil_find(&LAST(stencils), PIECE_NUMBER);
        PUSH(arena, &numbers, number ? number->text : (Str){0});
    }
    Identity identity = *record.own.identity;
    if (identity.digits.len == 0 && !record.may_have_later) { /* only the titles have numbers */
        identity.digits = count_on(arena, numbers);
        identity.number = str_to_number(identity.digits);
        record.own.identity = &identity;
    }
    Poll numbered = {.arena = arena};
    Poll worded = {.arena = arena};
    EACH (const Stencil, stencil, stencils) {
        Str title = fill(&record, kind, *stencil);
        if (title.len)
            poll_cast(stencil_find(stencil, PIECE_NUMBER) ? &numbered : &worded, title, NULL);
    }
    if (numbered.voters && numbered.voters >= worded.voters)
        return poll_commonest(&numbered).text;
    return poll_habit(&worded).votes ? poll_habit(&worded).text : bare_title(&record, kind);
}

/* The first of a template's `draft | accepted` that is a word for a proposal. */
static Str proposed_choice(Str choices, const Settings *settings) {
    while (choices.len) {
        size_t end = str_until(choices, "|/");
        Str choice = without_decoration(str_trim_set(str_slice(choices, 0, end), "{}[]<>\"' "));
        StatusText status = status_read(choice, settings);
        if (status.value == STATUS_PROPOSED && str_equal(choice, status.word) &&
            demands_allow_words(settings, choice))
            return choice;
        choices = str_from(choices, end + 1);
    }
    return (Str){0};
}

/* In place of `old`. A template's word stays if it is the only one, or in another language than the
 * records. */
static Str proposed_like(const NewRecord *record, Str old, Place place) {
    const Record *model = NULL;
    EACH (const Record *const, at, record->models)
        if (!model && record_status_in(*at, place) && !record_status_in(*at, place)->text.fault)
            model = *at;
    const Settings *settings = model ? model->settings : record->snapshot->settings;
    Str choice = record->has_template ? proposed_choice(old, settings) : (Str){0};
    StatusText chosen = status_read(choice, settings);
    bool is_alone = choice.len && !is_one_of(str_at(old, 0), "[{<") &&
                    str_equal(without_decoration(old), choice);
    if (is_alone && (place == IN_BODY || chosen.allowed || status_named(choice)))
        return old;
    if (status_is_foreign(chosen) &&
        !(model && status_is_foreign(record_status_in(model, place)->text)))
        return choice;
    StatusText proposed = status_read(STR("proposed"), settings);
    if (model) {
        StatusWords words = status_words(record->snapshot, record->arena, model, place, proposed);
        return words.whole.len && place == IN_BODY ? words.whole : words.word;
    }
    if (place == IN_FRONTMATTER || settings->only_statuses.count)
        return status_words_alone(record->arena, settings, proposed);
    return str_contains(old, proposed.word)
               ? proposed.word
               : text_recase(record->arena, proposed.word, RECASE_TITLE);
}

/* Whether a key or a field is the one that the checks take for the date. */
static bool is_the_date(const NewRecord *record, Str label, Key key) {
    Str wanted = record->snapshot->settings->date_key;
    return wanted.len ? phrase_equal(label, wanted)
                      : key == KEY_DATE || (key == KEY_CREATED && !record->needs_date);
}

/* One key, with the lines that continue it. A template's frontmatter is often no YAML, so it is
 * read by lines. */
typedef struct {
    Str key;
    Str head;  /* up to the colon */
    Str value; /* on the key's line */
    Str comment;
    size_t end;
} Pair;

static bool read_pair(Str yaml, size_t at, Pair *pair) {
    static Pattern opening = {
        .source = "^([\"']?([\\w\\p{L}][\\w\\p{L} .-]*?)[\"']?[ \\t]*:)(?:[ "
                  "\\t]+(\"(?:[^\"\\\\]|\\\\.)*\"|'[^']*'|[^#\\s].*?|)([ \\t]+#.*|#.*)?)?[ \\t]*$"};
    Match match;
    if (!pattern_find(&opening, line_rest(yaml, at), &match))
        return false;
    *pair =
        (Pair){match.group[2], match.group[1], match.group[3], match.group[4], line_next(yaml, at)};
    while (pair->end < yaml.len &&
           (is_blank(yaml.data[pair->end]) || str_starts(str_from(yaml, pair->end), STR("- "))))
        pair->end = line_next(yaml, pair->end);
    return true;
}

/* Its value in each model. */
static StrList values_of(const NewRecord *record, Str key) {
    StrList values = {0};
    EACH (const Record *const, model, record->models) {
        const Statement *statement = document_key(&(*model)->document, key);
        PUSH(record->arena, &values,
             statement && statement->shape == SHAPE_SCALAR ? str_trim(statement_text(statement))
                                                           : (Str){0});
    }
    return values;
}

static const Item *latest_value(const NewRecord *record, Str key) {
    EACH (const Record *const, model, record->models) {
        const Statement *statement = document_key(&(*model)->document, key);
        if (statement && !statement_is_blank(statement) && statement->items.count)
            return statement->items.items;
    }
    return NULL;
}

static Str quoted_like(const NewRecord *record, Str key, Str text) {
    const Item *example = latest_value(record, key);
    ScalarStyle style = example && example->style != STYLE_BLOCK ? example->style : STYLE_PLAIN;
    bool is_bare = style == STYLE_PLAIN && str_skip_set(text, 0, "0123456789-") == text.len;
    return is_bare ? text : scalar_write(record->arena, text, style, false);
}

/* `id`, `permalink`, `title: ADR-0004`: a key that holds the number or the name of most models. */
static Str id_value(const NewRecord *record, Str key, bool is_title) {
    StrList values = values_of(record, key);
    Poll ids = {.arena = record->arena};
    for (size_t i = 0; i < values.count; i++) {
        const Record *model = record->models.items[i];
        Str value = values.items[i];
        bool may_be_id = is_title ? numbering_is_whole_title(value, model->identity)
                                  : str_count_words(value) <= 2;
        Str id = may_be_id ? fill(record, TEXT_PLAIN, stencil_cut_id(record->arena, value, model))
                           : (Str){0};
        if (id.len)
            poll_cast(&ids, id, NULL);
        else if (value.len)
            poll_abstain(&ids);
    }
    if (ids.voters == 0 && label_is_for_id(key))
        return record->own.identity->digits;
    return poll_majority(&ids).text;
}

static Str title_value(const NewRecord *record, Str key) {
    Str id = id_value(record, key, true);
    if (id.len)
        return quoted_like(record, key, id);
    Str title = usual_title(*record, TEXT_PLAIN, values_of(record, key));
    return is_digit(str_at(title, 0)) ? scalar_write(record->arena, title, STYLE_DOUBLE, false)
                                      : quoted_like(record, key, title);
}

/* A key such as `statut` is not read as the status, but shows the language. */
static Str status_value(const NewRecord *record, Pair pair) {
    const Settings *settings = record->snapshot->settings;
    const Item *example = key_read(pair.key) == KEY_STATUS ? NULL : latest_value(record, pair.key);
    if (!example || proposed_choice(pair.value, settings).len)
        return proposed_like(record, str_trim_set(pair.value, "\"'"), IN_FRONTMATTER);
    Str words =
        str_of(status_language(status_read(example->text, settings))->statuses[STATUS_PROPOSED]);
    return str_cut(&words, '|');
}

static Str other_value(const NewRecord *record, Pair pair) {
    Str number = id_value(record, pair.key, false);
    /* A place in a site's menu need not be the record's number. */
    if (number.len == 0 && str_among(pair.key, "nav_order|order|weight|position|sidebar_position"))
        number = count_on(record->arena, values_of(record, pair.key));
    if (number.len)
        return quoted_like(record, pair.key, number);
    /* Two pages at the template's address would break the site. */
    return str_among(pair.key, "permalink|slug|url") && !is_placeholder(pair.value) &&
                   str_contains_fold(pair.value, STR("template"))
               ? STR("")
               : (Str){0};
}

static bool is_day_of_writing(const Settings *settings, Str key) {
    static Pattern stamp = {
        .source =
            "(?i)^(?:(?:date|last)[-_]?)?(?:created|updated|modified)(?:[-_]?(?:at|on|date))?$"};
    return key_read(key) == KEY_DATE || key_read(key) == KEY_CREATED ||
           (key.len && phrase_equal(key, settings->date_key)) || str_among(key, "lastmod") ||
           pattern_find(&stamp, key, NULL);
}

/* Unset if the pair stays as it is. */
static Str value_for(const NewRecord *record, Pair pair) {
    Key key = key_read(pair.key);
    if (key == KEY_STATUS || settings_label(record->snapshot->settings, pair.key) == KEY_STATUS)
        return quoted_like(record, pair.key, status_value(record, pair));
    if (key == KEY_TITLE || str_among(pair.key, "sidebar_label|linkTitle"))
        return title_value(record, pair.key);
    if (is_day_of_writing(record->snapshot->settings, pair.key))
        return quoted_like(record, pair.key, date_day(record->arena, record->own.day));
    if (key == KEY_OTHER)
        return other_value(record, pair);
    if (!key_is_relation(key_meaning(key)) ||
        (pair.value.len && says_nothing(str_trim_set(pair.value, "[]\"'"))))
        return (Str){0};
    /* A made-up reference would be a finding. */
    return str_at(pair.value, 0) == '[' ? STR("[]") : STR("");
}

static Str fill_keys(const NewRecord *record, Str yaml, Str line_break, bool body_has_date) {
    Buf out = {.arena = record->arena};
    bool has_date = body_has_date;
    for (size_t at = 0, end = 0; at < yaml.len; at = end) {
        Pair pair = {.end = line_next(yaml, at)};
        Str value = read_pair(yaml, at, &pair) ? value_for(record, pair) : (Str){0};
        end = pair.end;
        has_date |= is_the_date(record, pair.key, key_read(pair.key));
        if (str_is_set(value))
            buf_add(&out, CONCAT(out.arena, pair.head, value.len ? STR(" ") : value, value,
                                 str_at(pair.comment, 0) == '#' ? STR(" ") : STR(""), pair.comment,
                                 line_break));
        else
            buf_add(&out, str_slice(yaml, at, end));
    }
    Str date_key = record->snapshot->settings->date_key;
    date_key = date_key.len ? date_key : STR("date");
    if (!has_date)
        buf_add(&out,
                CONCAT(out.arena, scalar_write(out.arena, date_key, STYLE_PLAIN, false), STR(": "),
                       quoted_like(record, date_key, date_day(out.arena, record->own.day)),
                       line_break));
    return buf_str(&out);
}

LabelledList new_fields_on(Arena *arena, const Markdown *body, size_t line, bool is_row) {
    static Pattern joint = {.source = "\\s[|\\x{B7}\\x{2022}]\\s|$"};
    LabelledList fields = {0};
    StrList cells = is_row ? table_cells(arena, body, line) : (StrList){0};
    for (size_t i = 1; i < cells.count; i++)
        PUSH(arena, &fields, (Labelled){cells.items[0], cells.items[i]});
    Match match;
    for (Str rest = markdown_content(body, line);
         !is_row && rest.len && pattern_find(&joint, rest, &match);) {
        Span span = span_of(rest, match.group[0]);
        Labelled field;
        if (label_split(str_slice(rest, 0, span.start), &field) && field.has_colon)
            PUSH(arena, &fields, field);
        else if (fields.count) /* the joint is a part of the value */
            LAST(fields).value = str_through(LAST(fields).value, str_slice(rest, 0, span.start));
        rest = str_from(rest, span.end);
    }
    EACH (Labelled, field, fields)
        field->value = label_without_break(field->value);
    return fields;
}

Str new_own_value(const NewRecord *record, Labelled field, bool is_row, const Record *model) {
    /* With a link or a slug beside the number, the rest would still be the model's. */
    static Pattern only_an_id = {.source = "^[*_`]*[\\p{L}_ #-]*\\d+[a-z]?[*_`]*$"};
    Str label = without_decoration(field.label);
    if (label_is_for_id(label) && (!model || pattern_find(&only_an_id, field.value, NULL)))
        return fill(record, TEXT_PLAIN, stencil_cut_id(record->arena, field.value, model));
    /* A `Title` may also be a person's. */
    bool is_its_title = !model || model->title.words.len == 0 ||
                        numbering_is_whole_title(model->title.words, model->identity) ||
                        str_equal_fold(without_decoration(field.value), model->title.words);
    return IS_LISTED(label, title) && is_its_title
               ? bare_title(record, is_row ? TEXT_INLINE : TEXT_LINE)
               : (Str){0};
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
        PUSH(record->arena, &examples, (*model)->title.heading);
    Str heading = markdown_content(body, line);
    /* A comment in place of the title is its placeholder; one after it is guidance. */
    if (!str_starts(heading, STR("<!--")) || !str_ends(heading, STR("-->")))
        heading = str_trim_end(str_slice(heading, 0, str_find(heading, STR("<!--"))), " \t");
    Str title = examples.count
                    ? usual_title(*record, TEXT_LINE, examples)
                    : fill(record, TEXT_LINE, stencil_cut_title(record->arena, heading, NULL));
    title = title.len ? title : bare_title(record, TEXT_LINE);
    Span span = span_of(body->text, heading);
    size_t end = markdown_line(body, line)->span.end;
    span.end = str_skip(body->text, span.end, is_blank) == end ? end : span.end;
    splicer_replace(splicer, span.start, span.end,
                    markdown_is_underlined(body, line) ? escape_opening(record->arena, title)
                                                       : title);
}

/* A history's first entry keeps its shape. */
static Str status_entry(const NewRecord *record, Str old) {
    static Pattern entry = {
        .source = "^(?:\\d{4}-\\d\\d-\\d\\d|YYYY-MM-DD)([\\s:\\x{2013}\\x{2014}-]+)(.+)"};
    Match match;
    if (!pattern_find(&entry, old, &match))
        return proposed_like(record, old, IN_BODY);
    return CONCAT(record->arena, date_day(record->arena, record->own.day), match.group[1],
                  proposed_like(record, match.group[2], IN_BODY));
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
    return model && date_is_in_words(record_date(model)) && !record->needs_date &&
                   record->snapshot->settings->detected &&
                   is_habit(share_with(record->snapshot, model, PRACTICE_DATE_IN_WORDS))
               ? date_write_like(record->arena, record->own.day, record_date(model))
               : date_day(record->arena, record->own.day);
}

static void fill_field(const NewRecord *record, Splicer *splicer, const Markdown *body,
                       const Statement *field) {
    const Item *slot = find_slot(body, field);
    Str value = field->key == KEY_STATUS ? status_entry(record, slot ? slot->text : (Str){0})
                                         : date_value(record);
    Splice splice = slot ? blank_keep_width(record->arena, body->text, (Splice){slot->span, value})
                         : blank_fill(record->arena, body, field, value);
    /* log4brains takes the whole rest of the line for the value, the template's comment too. */
    if (record->for_log4brains && field->form == &form_list &&
        str_starts(str_trim(line_rest(body->text, splice.span.end)), STR("<!--")))
        splice.span.end = line_end(body->text, splice.span.end);
    PUSH(splicer->arena, &splicer->splices, splice);
}

/* The lines below a last rule that are about the record itself. A date that follows `Approved by`,
 * or stands among amendments, is of something still to come. */
static Span find_footer(const Settings *settings, const Markdown *body) {
    static Pattern log = {.source = "(?i)amend|change ?log|history|revision|updates"};
    size_t start = 0;
    size_t line = body->lines.count;
    while (line-- > 0 && !markdown_is_heading(body, line))
        if (!start && markdown_line(body, line)->kind == LINE_RULE && line + 1 < body->lines.count)
            start = line + 1;
    if (!start || (line != NOT_FOUND && pattern_find(&log, markdown_content(body, line), NULL)))
        return (Span){0};
    Span footer = {start, start};
    for (Labelled field;
         footer.end < body->lines.count && label_split(markdown_content(body, footer.end), &field);
         footer.end++) {
        Key key = settings_label(settings, field.label);
        if (key != KEY_STATUS && key != KEY_DATE &&
            !IS_LISTED(without_decoration(field.label), authors))
            break;
    }
    return footer;
}

/* A template may have `Status: Proposed | Accepted` where no statement counts: in its first two
 * sections, or in a footer. */
static void fill_stray_fields(const NewRecord *record, Splicer *splicer, const Markdown *body,
                              bool filled[KEY_COUNT]) {
    const Settings *settings = record->snapshot->settings;
    size_t end = 0;
    for (int headings = 0; headings < 3 && end < body->lines.count; headings++)
        end = markdown_next_heading(body, end + (headings > 0));
    Span footer = find_footer(settings, body);
    for (size_t line = 0; line < body->lines.count; line++) {
        Labelled field;
        if ((line >= end && !span_holds(footer, line)) || !markdown_is_text(body, line) ||
            !label_split(markdown_content(body, line), &field))
            continue;
        Key key = settings_label(settings, field.label);
        size_t bar = str_until(field.value, "|/");
        bool is_choice = key == KEY_STATUS && bar < field.value.len &&
                         status_is_mentioned(str_slice(field.value, 0, bar), STATUS_NONE);
        if (filled[key] ||
            !(is_choice || (key == KEY_DATE && str_equal_fold(field.value, STR("YYYY-MM-DD")))))
            continue;
        Span span = span_of(body->text, field.value);
        splicer_replace(splicer, span.start, span.end,
                        is_choice ? proposed_like(record, field.value, IN_BODY)
                                  : date_day(record->arena, record->own.day));
        filled[key] = true;
    }
}

/* Only a paragraph of one line: a longer one goes on with advice that still holds. */
static bool asks_to_be_copied(const Markdown *body, size_t line) {
    static Pattern request = WORDS("^[*_]*(?&copy_this)");
    return markdown_line(body, line)->kind == LINE_TEXT && !markdown_is_adjacent(body, line) &&
           line + 1 < body->lines.count && !markdown_is_adjacent(body, line + 1) &&
           pattern_find(&request, markdown_content(body, line), NULL);
}

/* What a template says of itself in the lines before `end`: its ID, its title, "copy this file". */
static void fill_head(const NewRecord *record, Splicer *splicer, const Markdown *body, size_t end) {
    for (size_t line = 0, table = 0; line < end; line++) {
        if (table_end(body, line) > line) {
            table = table_end(body, line++);
        } else if (asks_to_be_copied(body, line)) {
            splicer_delete(splicer, markdown_line(body, line)->span.start,
                           markdown_line(body, line + 1)->span.start);
        } else if (markdown_is_text(body, line) && markdown_line(body, line)->depth < 2) {
            LabelledList fields = new_fields_on(record->arena, body, line, line < table);
            Str value = fields.count == 1 && fields.items->value.len
                            ? new_own_value(record, *fields.items, line < table, NULL)
                            : (Str){0};
            if (value.len)
                PUSH(record->arena, &splicer->splices,
                     blank_keep_width(record->arena, body->text,
                                      (Splice){span_of(body->text, fields.items->value), value}));
        }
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
        bool is_date = is_the_date(record, field->label, field->key);
        bool is_slot =
            field->key == KEY_STATUS || field->key == KEY_DATE || field->key == KEY_CREATED;
        if ((is_slot && !filled[field->key]) || (is_date && !*has_date))
            fill_field(record, &splicer, &body, field);
        filled[field->key] = true;
        *has_date |= is_date;
    }
    if (record->has_template) {
        fill_head(record, &splicer, &body,
                  markdown_next_heading(&body, title == NOT_FOUND ? 0 : title + 1));
        fill_stray_fields(record, &splicer, &body, filled);
    }
    *has_date |= filled[KEY_DATE] && settings->date_key.len == 0;
    return splices_sort(arena, &splicer.splices) ? splices_apply(arena, text, splicer.splices)
                                                 : text;
}

Str new_fill(const NewRecord *record, Str form) {
    Arena *arena = record->arena;
    form = str_from(form, utf8_bom_length(form));
    Str line_break = lines_break_of(form);
    form = str_last(form) == '\n' ? form : CONCAT(arena, form, line_break);
    Frontmatter frontmatter;
    Problem problem;
    bool has_keys = frontmatter_locate(form, &frontmatter, &problem) && frontmatter.exists;
    Str body = str_copy(arena, str_from(form, has_keys ? frontmatter.end : 0));
    Document document = document_open(arena, NULL, form);
    StrList missing = demands_missing_sections(arena, &document, record->sections);
    EACH (const Str, section, missing) {
        NewRecord named = *record;
        named.own.title = str_trim_end(*section, "* ");
        body =
            CONCAT(arena, body, line_break, STR("## "), bare_title(&named, TEXT_LINE), line_break);
    }
    bool has_date = false;
    body = fill_body(record, body, &has_date);
    if (!has_keys)
        return body;
    Str text = CONCAT(arena, str_slice(form, 0, frontmatter.yaml.start),
                      fill_keys(record, str_span(form, frontmatter.yaml), line_break, has_date),
                      str_slice(form, frontmatter.yaml.end, frontmatter.end), body);
    SpliceList quotes = {0};
    bool needs_quotes = frontmatter_locate(text, &frontmatter, &problem) &&
                        !frontmatter_read(arena, text, &frontmatter, &problem) &&
                        requote(arena, text, &frontmatter, &quotes);
    return needs_quotes ? splices_apply(arena, text, quotes) : text;
}
