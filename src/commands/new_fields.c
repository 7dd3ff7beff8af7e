/* The fields of an example, and what a new record has in them. */
#include "commands/new_record.h"

#include "base/lines.h"
#include "base/poll.h"
#include "base/utf8.h"
#include "snapshot/snapshot.h"
#include "words/date.h"
#include "words/decoration.h"
#include "words/lexicon.h"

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
 * the latest have none, and words such as `ADR: ` where they are the habit. */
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
    Poll kinds = {.arena = record->arena};
    EACH (const Example, model, record->models) {
        Str theirs = key ? value_in(model, key) : model->record->title.heading;
        /* A wrong number still shows where the number goes. */
        Record example = *model->record;
        Identity as_titled = *example.identity;
        Str digits = numbering_in_title(theirs, &as_titled);
        as_titled.number = digits.len ? str_to_number(digits) : as_titled.number;
        example.identity = &as_titled;
        Stencil stencil = stencil_cut_title(record->arena, theirs, &example);
        Str title = theirs.len ? fill(record, own, kind, stencil) : (Str){0};
        if (title.len == 0)
            continue;
        bool has_number = stencil_find(&stencil, PIECE_NUMBER);
        poll_cast(has_number ? &numbered : &worded, title, NULL);
        cast_by_age(record, model, &kinds, has_number ? STR("numbered") : STR("worded"));
    }
    if (numbered.voters && !is_majority(poll_share(&kinds, STR("worded"))))
        return poll_commonest(&numbered).text;
    return poll_habit(&worded).votes ? poll_habit(&worded).text : bare_title(record, kind);
}

Str new_title(const NewRecord *record, Str old) {
    Poll ids = {.arena = record->arena};
    EACH (const Example, model, record->models) {
        Str theirs = model->record->title.heading;
        if (!numbering_is_whole_title(theirs, model->record->identity))
            break;
        poll_cast(&ids,
                  fill(record, record->own, TEXT_LINE,
                       stencil_cut_id(record->arena, theirs, model->record)),
                  NULL);
    }
    /* The latest headings are bare IDs. */
    if (poll_habit(&ids).text.len)
        return poll_habit(&ids).text;
    Str title = record->models.count ? usual_title(record, TEXT_LINE, NULL)
                                     : fill(record, record->own, TEXT_LINE,
                                            stencil_cut_title(record->arena, old, NULL));
    return title.len ? title : bare_title(record, TEXT_LINE);
}

/* Whatever its label, the only field that holds a day in most of the models. */
static bool is_the_only_day(const NewRecord *record, const Field *like) {
    Share only = {0};
    EACH (const Example, model, record->models) {
        size_t days = 0;
        EACH (const Field, field, model->fields)
            days += field->key == KEY_DATE || is_a_day(field->value);
        share_cast(&only, days == 1 && is_a_day(value_in(model, like)));
    }
    return is_usual(record, only) && like->key == KEY_OTHER &&
           !status_is_mentioned(like->label, STATUS_NONE);
}

Str new_day_like(const NewRecord *record, Date theirs) {
    Arena *arena = record->arena;
    Str day = date_write_like(arena, record->own.day, theirs);
    return theirs.kind != DATE_ISO && str_equal(day, date_day(arena, record->own.day)) ? (Str){0}
                                                                                       : day;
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
        Str day = new_day_like(record, theirs);
        if (day.len && theirs.written.len == bare.len)
            day = str_replace_slice(arena, value, bare, day);
        if (day.len)
            cast_by_age(record, model, &forms, day);
    }
    bool is_free = field->place == IN_BODY &&
                   settings_let_habits_stand(record->snapshot->settings) && !record->needs_date;
    Str usual = poll_habit(&forms).text;
    return is_free && usual.len ? usual : date_day(arena, record->own.day);
}

static bool names_the_record(const Field *field) {
    return field->key == KEY_TITLE || label_is_for_id(field->label) ||
           label_is_for_position(field->label) || is_its_address(field);
}

/* `id`, `permalink`, `title: ADR-0004`: the field holds the number or the name of most models. Any
 * other field may state a fact, as `Risk closed: R-4` does, so every model must show the recipe. */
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
        Str id = field->key == KEY_TITLE && title_is_a_name(value, model->record->identity)
                     ? record->own.identity->stem
                     : fill(record, record->own, TEXT_PLAIN, stencil);
        if (id.len)
            poll_cast(&ids, id, NULL);
        else if (value.len)
            poll_abstain(&ids);
    }
    if (!names_the_record(field)) {
        Answer recipe = poll_commonest(&ids);
        return recipe.votes > 1 && recipe.votes == record->models.count ? recipe.text : (Str){0};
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
        return new_status(record, field);
    if (is_day_of_writing(record->snapshot->settings, field) || is_the_only_day(record, field))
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
            "license|comments|(?:schema_?)?version|review_in)$)"};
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

/* A banner, or a `None`: neither tells of the one record. */
static bool is_boilerplate(const Field *field, Str value) {
    enum { FEWEST_WORDS = 8 };
    static Pattern status = WORDS("(?i)(?&status_labels)");
    return field->key == KEY_OTHER && field->place == IN_BODY &&
           !pattern_find(&status, field->label, NULL) &&
           (says_nothing(value) || IS_LISTED(value, denials) ||
            (str_count_words(value) >= FEWEST_WORDS && !status_is_mentioned(value, STATUS_NONE)));
}

/* The authors and deciders stay only where they have not changed of late. That someone was asked,
 * or has approved, is never taken for granted. */
Str new_shared_value(const NewRecord *record, const Field *field) {
    bool is_relation = key_is_relation(key_meaning(field->key)) && field->place == IN_BODY;
    Poll values = {.arena = record->arena};
    size_t unchanged = 0;
    EACH (const Example, model, record->models) {
        Str value = written_in(model, field);
        if (value.len && (!is_relation || says_nothing(value)))
            poll_cast(&values, value, NULL);
        if (values.answers.count == 1 &&
            values.voters == (size_t)(model - record->models.items) + 1)
            unchanged = values.voters;
    }
    Answer usual = poll_commonest(&values);
    Share share = {usual.votes, record->models.count};
    bool is_its_team = field->key == KEY_DECIDERS || field->key == KEY_DECISION_MAKERS ||
                       IS_LISTED(field->label, authors);
    bool stays = is_relation || (is_its_team && unchanged >= FEWEST_FOR_A_HABIT) ||
                 ((places_it_in_a_site(field) || is_boilerplate(field, usual.text)) &&
                  share.yes > 1 && is_majority(share));
    return stays ? usual.text : (Str){0};
}

/* A place in a menu moves on with the number; any other value is left open. */
static Str nested_value(const NewRecord *record, const Example *model, Str key, Str value) {
    uint64_t steps = record->own.identity->number - model->record->identity->number;
    if (label_is_for_position(key) && value.len && str_all(value, is_digit))
        return str_format(record->arena, " %llu", (unsigned long long)str_to_number(value) + steps);
    return str_at(value, 0) == '[' ? STR(" []") : (Str){0};
}

Str new_nested_keys(const NewRecord *record, const Example *model, Str whole) {
    static Pattern inner = {.source = "^( +)([\\w.-]+):(?:\\h+|$)(.*)"};
    Str block = str_slice(whole, 0, str_find_char(whole, ':') + 1);
    size_t indent = 0;
    for (Str rest = whole; rest.len;) {
        Str line = str_trim_end(str_cut(&rest, '\n'), "\r");
        Match match;
        if (!pattern_find(&inner, line, &match) || (indent && match.group[1].len != indent))
            continue;
        indent = match.group[1].len;
        block = CONCAT(record->arena, block, lines_break_of(whole), match.group[1], match.group[2],
                       STR(":"), nested_value(record, model, match.group[2], match.group[3]));
    }
    return block;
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
