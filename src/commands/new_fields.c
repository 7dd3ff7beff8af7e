/* The fields of an example, and what a new record has in them. */
#include "commands/new_record.h"

#include "base/poll.h"
#include "base/utf8.h"
#include "edit/demands.h"
#include "edit/wording.h"
#include "forms/builder.h"
#include "markdown/label.h"
#include "markdown/table.h"
#include "snapshot/snapshot.h"
#include "words/date.h"
#include "words/decoration.h"
#include "words/lexicon.h"

enum { WORDS_IN_A_LABEL = 3, MOST_FIELDS = 256 };

/* In a section, guidance may stand before the place for the status. A quotation or a table is none.
 */
static Str value_of(const Markdown *body, const Statement *field) {
    if (statement_is_key(field))
        return statement_text(field);
    Str first = {0};
    EACH (const Item, item, field->items) {
        Str value = str_span(body->text, item->span);
        if (field->form != &form_section || field->key != KEY_STATUS)
            return value;
        if (markdown_line(body, markdown_line_at(body, item->span.start))->quoted ||
            str_at(value, 0) == '|')
            continue;
        if (str_count_words(value) == 1 || status_is_mentioned(value, STATUS_NONE) ||
            is_placeholder(value))
            return value;
        first = first.len ? first : value;
    }
    return first;
}

/* The head goes on through the sections that hold statements. */
static size_t find_head_end(const Example *example) {
    const Markdown *body = example->body;
    size_t end = markdown_next_heading(body, example->title == NOT_FOUND ? 0 : example->title + 1);
    EACH (const Field, field, example->fields)
        if (field->place == IN_BODY && field->key != KEY_SCOPE &&
            !key_is_relation(key_meaning(field->key)) && field->line >= end &&
            field->line < markdown_next_heading(body, end + 1))
            end = markdown_next_heading(body, end + 1);
    return end;
}

/* Unless the forms have read it, or it lies in the value that stands for a section's status. */
static void add_unknown(Arena *arena, Example *example, Field unknown) {
    EACH (const Field, field, example->fields)
        if (str_is_slice_of(unknown.label, field->value) ||
            str_is_slice_of(field->label, unknown.label))
            return;
    unknown.label = without_decoration(str_trim_end(unknown.label, ":*"));
    unknown.value = label_without_break(unknown.value);
    unknown.key = settings_label(example->record->settings, unknown.label);
    unknown.place = IN_BODY;
    unknown.start = span_of(example->body->text, unknown.label).start;
    /* A date or an ID before a colon is no label. */
    if (str_count_words(unknown.label) <= WORDS_IN_A_LABEL && !is_digit(str_at(unknown.label, 0)) &&
        !is_digit(str_last(unknown.label)))
        PUSH(arena, &example->fields, unknown);
}

/* The fields of a table run down or across, as its statements do. */
static void read_table(Arena *arena, Example *example, size_t header, size_t end) {
    const Form *form = NULL;
    EACH (Field, field, example->fields) {
        if (field->statement && span_holds((Span){header, end}, field->line)) {
            form = field->statement->form;
            field->is_cell = true;
        }
    }
    StrList labels = table_cells(arena, example->body, header);
    for (size_t line = header; line < end; line += line == header ? 2 : 1) {
        StrList cells = table_cells(arena, example->body, line);
        if (form == &form_table && cells.count == 2 &&
            (line > header || is_familiar_label(without_decoration(cells.items[0]))))
            add_unknown(arena, example,
                        (Field){cells.items[0], cells.items[1], .line = line, .is_cell = true});
        for (size_t i = 0; form == &form_columns && line > header && i < cells.count; i++)
            add_unknown(arena, example,
                        (Field){labels.items[i], cells.items[i], .line = header, .is_cell = true});
    }
}

static void read_line(Arena *arena, Example *example, size_t line) {
    const Line *at = markdown_line(example->body, line);
    if ((at->kind != LINE_TEXT && at->kind != LINE_HEADING) || at->depth > at->opens_item)
        return;
    Str text = markdown_content(example->body, line);
    /* A site's label for the page, such as `(adr-0004)=`. */
    const Record *owner = example->record->is_template ? NULL : example->record;
    if (line + 1 == example->title && str_count_words(text) == 1 &&
        stencil_cut_id(arena, text, owner).pieces.count)
        PUSH(arena, &example->fields,
             (Field){STR("id"), text, .place = IN_BODY, .line = line, at->span.start});
    Fields fields = split_fields(arena, text);
    /* `3. Status:` may have its value in a bullet below it. */
    if (fields.count == 1 && fields.items[0].value.len == 0 &&
        line + 1 < example->body->lines.count &&
        markdown_line(example->body, line + 1)->depth > at->depth &&
        settings_label(example->record->settings, fields.items[0].label) == KEY_STATUS)
        fields.items[0].value = markdown_content(example->body, line + 1);
    EACH (const Labelled, field, fields)
        add_unknown(arena, example, (Field){field->label, field->value, .line = line});
}

static bool is_a_day(Str value) {
    Date date = date_read(value, ORDER_UNKNOWN);
    return (date_is_real(date) || date.kind == DATE_AMBIGUOUS) && date.tail.len == 0;
}

/* A day alone on the line below the title needs no label. */
static void read_bare_date(Arena *arena, Example *example) {
    const Markdown *body = example->body;
    if (example->title == NOT_FOUND)
        return;
    size_t line = example->title + 1 + markdown_is_underlined(body, example->title);
    if (line >= example->head_end || !markdown_is_text(body, line))
        return;
    Str day = markdown_content(body, line);
    if (is_a_day(str_trim_set(day, "*_")))
        PUSH(arena, &example->fields,
             (Field){STR("bare date"), day, KEY_DATE, IN_BODY, .line = line,
                     span_of(body->text, day).start});
}

static bool is_a_status(const Example *example, Str value) {
    StatusText status = status_read(value, example->record->settings);
    return status.value != STATUS_NONE && !status.fault && str_count_words(value) == 1;
}

/* In a language that adrfix does not know, the values show what `Stav` and `Durum` are: a field or
 * a section that holds one status word. The first day beside it is then the date. */
static void read_by_values(Arena *arena, Example *example) {
    const Markdown *body = example->body;
    EACH (const Field, field, example->fields)
        if (field->key == KEY_STATUS)
            return;
    bool has_status = false;
    EACH (Field, field, example->fields) {
        if (!has_status && field->key == KEY_OTHER && is_a_status(example, field->value)) {
            field->key = KEY_STATUS;
            has_status = true;
        }
    }
    for (size_t line = example->head_end; !has_status && line + 1 < body->lines.count;
         line = markdown_next_heading(body, line + 1)) {
        Str value = markdown_content(body, line + 1);
        has_status = markdown_section_end(body, line) == line + 2 && is_a_status(example, value);
        if (has_status)
            PUSH(arena, &example->fields,
                 (Field){markdown_heading_name(body, line), value, KEY_STATUS, IN_BODY,
                         .line = line, markdown_line(body, line)->span.start});
    }
    EACH (Field, field, example->fields) {
        if (has_status && is_a_day(field->value)) {
            field->key = field->key == KEY_OTHER ? KEY_DATE : field->key;
            return;
        }
    }
}

/* `## Decision date`, with nothing but its value. */
static void read_dating_sections(Arena *arena, Example *example) {
    const Markdown *body = example->body;
    for (size_t line = markdown_next_heading(body, 0); line + 1 < body->lines.count;
         line = markdown_next_heading(body, line + 1)) {
        Str name = markdown_heading_name(body, line);
        if (markdown_section_end(body, line) == line + 2 && markdown_is_text(body, line + 1) &&
            IS_LISTED(name, writing_days))
            PUSH(arena, &example->fields,
                 (Field){name, markdown_content(body, line + 1), KEY_OTHER, IN_BODY, .line = line,
                         markdown_line(body, line)->span.start});
    }
}

static int compare_starts(const void *a, const void *b) {
    return COMPARE(((const Field *)a)->start, ((const Field *)b)->start);
}

Example example_read(Arena *arena, const Record *record) {
    const Markdown *body = document_body(&record->document);
    /* Under a title in frontmatter, `## Introduction` is a section. */
    bool has_heading =
        record->title.level == 1 || !record_statement(record, KEY_TITLE, IN_FRONTMATTER);
    Example example = {record, body, has_heading ? record->title.line : NOT_FOUND};
    EACH (const Statement, statement, record->document.statements) {
        Span label = statement_label_span(statement);
        Field field = {str_span(body->text, label),
                       value_of(body, statement),
                       statement->key,
                       IN_BODY,
                       statement,
                       markdown_line_at(body, label.start),
                       label.start};
        if (statement_is_key(statement)) {
            field.place = IN_FRONTMATTER;
            field.line = NOT_FOUND;
        }
        /* A key such as `statut`, and a template's list of choices, state nothing. */
        if (settings_label(record->settings, field.label) == KEY_STATUS)
            field.key = KEY_STATUS;
        PUSH(arena, &example.fields, field);
    }
    read_dating_sections(arena, &example);
    SORT(example.fields, compare_starts);
    example.head_end = find_head_end(&example);
    for (size_t line = 0, next = 1; line < example.head_end && example.fields.count < MOST_FIELDS;
         line = next++) {
        if (table_end(body, line) > line) {
            next = table_end(body, line);
            read_table(arena, &example, line, next);
        } else if (line != example.title) {
            read_line(arena, &example, line);
        }
    }
    read_bare_date(arena, &example);
    SORT(example.fields, compare_starts);
    read_by_values(arena, &example);
    return example;
}

const Field *example_field(const Example *example, const Field *like) {
    EACH (const Field, field, example->fields)
        if (field->place == like->place && phrase_equal(field->label, like->label))
            return field;
    return NULL;
}

static Str value_in(const Example *example, const Field *like) {
    const Field *field = example_field(example, like);
    bool is_list = field && field->place == IN_FRONTMATTER && field->statement->shape == SHAPE_LIST;
    return field && !is_list ? str_trim(field->value) : (Str){0};
}

static Str fill(const NewRecord *record, OwnParts own, TextKind kind, Stencil stencil) {
    TextPlace place = {record->snapshot, record->arena, own.identity->path, .kind = kind};
    return stencil_fill(&place, &stencil, own);
}

static Str bare_title(const NewRecord *record, TextKind kind) {
    return fill(record, record->own, kind, stencil_cut_title(record->arena, (Str){0}, NULL));
}

/* One more than the highest number under `key`, or with no key in the titles, if most of the
 * records have one there, and not all the same. */
static Str count_on(const NewRecord *record, Str key) {
    Poll numbers = {.arena = record->arena};
    Str highest = {0};
    EACH (const Record *const, other, record->series) {
        Stencil title = stencil_cut_title(record->arena, (*other)->title.heading, *other);
        const Piece *piece = stencil_find(&title, PIECE_NUMBER);
        Str text = piece ? piece->text : (Str){0};
        text = key.len ? statement_text(document_key(&(*other)->document, key)) : text;
        if (text.len == 0 || !str_all(text, is_digit))
            continue;
        poll_cast(&numbers, text, NULL);
        highest = str_to_number(text) >= str_to_number(highest) ? text : highest;
    }
    return numbers.answers.count > 1 && is_majority((Share){numbers.voters, record->series.count})
               ? numbering_write(record->arena, str_to_number(highest) + 1, highest, highest)
               : (Str){0};
}

/* As the models have it under `key`, or with NULL in their headings. A number leads up to it unless
 * most have none, and words such as `ADR: ` where they are the habit. */
static Str usual_title(const NewRecord *record, TextKind kind, const Field *key) {
    Identity identity = *record->own.identity;
    OwnParts own = record->own;
    own.identity = &identity;
    if (identity.digits.len == 0) { /* the names are dated, but the titles may have numbers */
        identity.digits = count_on(record, (Str){0});
        identity.number = str_to_number(identity.digits);
    }
    Poll numbered = {.arena = record->arena};
    Poll worded = {.arena = record->arena};
    EACH (const Example, model, record->models) {
        Str theirs = key ? value_in(model, key) : model->record->title.heading;
        Stencil stencil = stencil_cut_title(record->arena, theirs, model->record);
        Str title = theirs.len ? fill(record, own, kind, stencil) : (Str){0};
        /* One whose number is wrong shows neither. */
        if (title.len && stencil_find(&stencil, PIECE_NUMBER))
            poll_cast(&numbered, title, NULL);
        else if (title.len && !numbering_in_title(theirs, model->record->identity).len)
            poll_cast(&worded, title, NULL);
    }
    if (numbered.voters && numbered.voters >= worded.voters)
        return poll_commonest(&numbered).text;
    return poll_habit(&worded).votes ? poll_habit(&worded).text : bare_title(record, kind);
}

Str new_title(const NewRecord *record, Str old) {
    Str title = record->models.count ? usual_title(record, TEXT_LINE, NULL)
                                     : fill(record, record->own, TEXT_LINE,
                                            stencil_cut_title(record->arena, old, NULL));
    return title.len ? title : bare_title(record, TEXT_LINE);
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

/* The latest of the models whose statuses are in the commonest language; or NULL. */
static const Record *status_model(const NewRecord *record, Place place) {
    Poll languages = {.arena = record->arena};
    EACH (const Example, example, record->models) {
        const StatedStatus *status = record_status_in(example->record, place);
        if (status && !status->text.fault)
            poll_cast(&languages, str_of(status_language(status->text)->name), example->record);
    }
    return poll_commonest(&languages).example;
}

/* In place of `old`. */
static Str proposed_like(const NewRecord *record, const Field *field, Str old) {
    Arena *arena = record->arena;
    const Settings *settings = record->snapshot->settings;
    const Record *model = status_model(record, field->place);
    const StatusText *usual = model ? &record_status_in(model, field->place)->text : NULL;
    /* A template's word counts where the models have none, or none in its language. */
    Str choice = proposed_choice(old, settings);
    if (choice.len && (!usual || (status_is_foreign(status_read(choice, settings)) &&
                                  !status_is_foreign(*usual))))
        return choice;
    StatusText proposed = status_read(STR("proposed"), settings);
    bool is_for_programs = field->place == IN_FRONTMATTER || settings->only_statuses.count;
    /* A team's own word shows no language, but its label does. */
    const Term *label = lexicon_get(TERM_LABEL, field->label);
    LanguageSet of_label = label && !(label->languages & ONLY_ENGLISH) ? label->languages : 0;
    StatusText like = usual ? *usual : status_read(old, settings);
    if (of_label && !settings->only_statuses.count && !like.language)
        return status_word_like(arena, STATUS_PROPOSED,
                                (StatusText){.word = old, .language = languages_take(&of_label)});
    if (!usual && !is_for_programs && status_is_foreign(like))
        return status_word_like(arena, STATUS_PROPOSED, like);
    if (!usual && is_for_programs)
        return status_words_alone(arena, settings, proposed);
    if (!usual)
        return is_lower(str_at(old, 0)) || str_contains(old, proposed.word)
                   ? proposed.word
                   : text_recase(arena, proposed.word, RECASE_TITLE);
    StatusWords words = status_words(record->snapshot, arena, model, field->place, proposed);
    if (is_for_programs)
        return words.word;
    /* The collection's example of that word may be an old one, in another letter case. */
    return words.whole.len > words.word.len
               ? words.whole
               : text_in_case_of(arena, text_recase(arena, words.word, RECASE_TITLE), usual->word);
}

/* Where the status is drawn, the template may have the picture of a proposal. Else empty. */
static Str proposed_badge(const NewRecord *record, const Field *field) {
    const Field *offered = example_field(&record->template, field);
    Badge badge;
    return offered && badge_read(field->value, &badge) && badge_read(offered->value, &badge) &&
                   status_read(badge.source, record->snapshot->settings).value == STATUS_PROPOSED
               ? badge.source
               : (Str){0};
}

/* `2024-05-16: Accepted`, `Accepted (2024-05-16)` and `**Accepted**` keep their shape. */
static Str status_value(const NewRecord *record, const Field *field) {
#define DAY "(?:\\d{4}-\\d\\d-\\d\\d|YYYY-MM-DD)"
    static Pattern leading = {.source = "^" DAY "((?:[\\s:]|(?&dash))+)(.+)"};
    static Pattern trailing = {.source = "^(\\pL+)(?|( \\()" DAY "(\\))|( (?&dash) |, )" DAY "())"};
    Arena *arena = record->arena;
    static Pattern bold = {.source = "^\\*\\*(\\pL+)\\*\\*$"};
    Str day = date_day(arena, record->own.day);
    Match match;
    Str badge = proposed_badge(record, field);
    if (badge.len)
        return badge;
    if (field->place == IN_BODY && pattern_find(&bold, field->value, &match)) {
        Str words = proposed_like(record, field, match.group[1]);
        return str_has_any(words, "*_") ? words : CONCAT(arena, STR("**"), words, STR("**"));
    }
    if (pattern_find(&leading, field->value, &match))
        return CONCAT(arena, day, match.group[1], proposed_like(record, field, match.group[2]));
    if (field->place == IN_BODY && pattern_find(&trailing, field->value, &match))
        return CONCAT(arena, proposed_like(record, field, match.group[1]), match.group[2], day,
                      match.group[3]);
    return proposed_like(record, field, field->value);
}

static bool is_day_of_writing(const Settings *settings, const Field *field) {
    static Pattern stamp = {.source = "(?i)^(?:(?:date|last)[-_ ]?)?(?:created|updated?|modified)"
                                      "(?:[-_ ]?(?:at|on|date))?$|^(?:lastmod|timestamp)$"};
    return field->key == KEY_DATE || field->key == KEY_CREATED ||
           phrase_equal(field->label, settings->date_key) ||
           IS_LISTED(field->label, writing_days) || pattern_find(&stamp, field->label, NULL) ||
           (str_starts_fold(field->label, STR("last")) && is_a_day(field->value));
}

/* Programs read a key, and settings demand YYYY-MM-DD. Elsewhere the models' habit stands, with
 * any marks around the date. */
static Str date_value(const NewRecord *record, const Field *field) {
    Arena *arena = record->arena;
    Poll forms = {.arena = arena};
    EACH (const Example, model, record->models) {
        Str value = value_in(model, field);
        Str bare = str_trim_set(value, str_at(value, 0) == str_last(value) ? "`*_" : "`[]");
        Date theirs = date_read(bare, model->record->settings->date_order);
        if (!date_is_real(theirs))
            continue;
        Str day = date_write_foreign(arena, record->own.day, theirs);
        day = day.len ? day : date_write_like(arena, record->own.day, theirs);
        if (theirs.kind != DATE_ISO && str_equal(day, date_day(arena, record->own.day)))
            continue; /* it does not show its form */
        if (theirs.written.len == bare.len)
            day = str_replace_slice(arena, value, bare, day);
        poll_cast(&forms, day, NULL);
    }
    bool is_free = field->place == IN_BODY &&
                   settings_let_habits_stand(record->snapshot->settings) && !record->needs_date;
    Str usual = poll_habit(&forms).text;
    return is_free && usual.len ? usual : date_day(arena, record->own.day);
}

/* `id`, `permalink`, `title: ADR-0004`: the field holds the number or the name of most models. */
static Str id_value(const NewRecord *record, const Field *field) {
    Arena *arena = record->arena;
    Poll ids = {.arena = arena};
    EACH (const Example, model, record->models) {
        Str value = value_in(model, field);
        bool may_be_id = field->key == KEY_TITLE
                             ? numbering_is_whole_title(value, model->record->identity)
                             : str_count_words(value) <= 2 && !str_contains(value, STR("](")) &&
                                   !is_a_day(str_trim_set(value, "`[]*_"));
        Stencil stencil = may_be_id ? stencil_cut_id(arena, value, model->record) : (Stencil){0};
        Str id = fill(record, record->own, TEXT_PLAIN, stencil);
        if (id.len)
            poll_cast(&ids, id, NULL);
        else if (value.len)
            poll_abstain(&ids);
    }
    if (ids.voters || !label_is_for_id(field->label))
        return poll_majority(&ids).text;
    Str id = fill(record, record->own, TEXT_PLAIN, stencil_cut_id(arena, field->value, NULL));
    return id.len || field->place == IN_BODY ? id : record->own.identity->digits;
}

/* Whatever its label, if it does in the models. A `Title` in the body may also be a person's. */
static bool holds_the_title(const NewRecord *record, const Field *field) {
    Share same = {0};
    EACH (const Example, model, record->models) {
        Str value = without_decoration(value_in(model, field));
        if (value.len && title_can_be_copied(record->snapshot, model->record))
            share_cast(&same, str_equal_fold(value, model->record->title.words));
    }
    if (is_habit(same))
        return true;
    if (field->place == IN_FRONTMATTER)
        return field->key == KEY_TITLE || str_among(field->label, "sidebar_label|linkTitle");
    return IS_LISTED(field->label, title) && !is_majority(share_against(same));
}

static Str plain_value(const NewRecord *record, const Field *field) {
    if (field->key == KEY_STATUS)
        return status_value(record, field);
    if (is_day_of_writing(record->snapshot->settings, field))
        return date_value(record, field);
    Str id =
        field->key == KEY_OTHER || field->key == KEY_TITLE ? id_value(record, field) : (Str){0};
    if (id.len)
        return id;
    if (field->place == IN_FRONTMATTER && label_is_for_position(field->label))
        return count_on(record, field->label);
    if (!holds_the_title(record, field))
        return (Str){0};
    if (field->place == IN_FRONTMATTER)
        return usual_title(record, TEXT_PLAIN, field);
    return bare_title(record, field->is_cell ? TEXT_INLINE : TEXT_LINE);
}

/* Such as `layout: adr`. */
static bool places_it_in_a_site(const Field *field) {
    static Pattern structural = {
        .source =
            "^(?:show|hide)(?:[-_A-Z]|$)|(?i:layout|navigation|(?<![a-z])nav(?![a-z])|menu|"
            "sidebar|breadcrumb|pagination|^section_?key|^(?:(?:grand_)?parent|has_children|"
            "(?:has_)?toc|template|(?:doc_?|\\w+[-_])?type|kind|\\$?schema|project|lang|language|"
            "license|comments|version)$)"};
    return field->place == IN_FRONTMATTER && pattern_find(&structural, field->label, NULL);
}

/* A field's value, or all of a key. Unset for a value of several lines or paragraphs. */
static Str written_in(const Example *model, const Field *like) {
    const Field *field = example_field(model, like);
    if (field && field->place == IN_FRONTMATTER)
        return str_trim(str_span(model->body->text, statement_extent(field->statement)));
    bool is_whole = field && !str_has_any(field->value, "\n") &&
                    (!field->statement || field->statement->items.count <= 1);
    return is_whole ? field->value : (Str){0};
}

/* The authors and deciders stay only where they never change. That someone was asked, or has
 * approved, is never taken for granted. */
Str new_shared_value(const NewRecord *record, const Field *field) {
    bool is_relation = key_is_relation(key_meaning(field->key)) && field->place == IN_BODY;
    Poll values = {.arena = record->arena};
    EACH (const Example, model, record->models) {
        Str value = written_in(model, field);
        if (value.len && (!is_relation || says_nothing(value)))
            poll_cast(&values, value, NULL);
    }
    Answer usual = poll_commonest(&values);
    Share share = {usual.votes, record->models.count};
    bool is_its_team = field->key == KEY_DECIDERS || field->key == KEY_DECISION_MAKERS ||
                       IS_LISTED(field->label, authors);
    bool stays = is_relation || (is_its_team && is_unbroken_habit(share)) ||
                 (places_it_in_a_site(field) && share.yes > 1 && is_majority(share));
    return stays ? usual.text : (Str){0};
}

Str new_own_value(const NewRecord *record, const Field *field) {
    Str text = plain_value(record, field);
    if (field->place == IN_BODY || !str_is_set(text))
        return text;
    /* It is quoted as in the latest model that has it. A title is a string, even if it is `1984`.
     */
    ScalarStyle style = STYLE_PLAIN;
    for (size_t i = record->models.count; i-- > 0;) {
        const Field *theirs = example_field(&record->models.items[i], field);
        if (theirs && theirs->value.len && theirs->statement->items.items->style != STYLE_BLOCK)
            style = theirs->statement->items.items->style;
    }
    bool is_bare = style == STYLE_PLAIN && field->key != KEY_TITLE &&
                   str_skip_set(text, 0, "0123456789-") == text.len;
    return is_bare ? text : scalar_write(record->arena, text, style, false);
}
