/* The frontmatter of a new record. A template's is often no YAML, so this goes by lines. */
#include "commands/new_record.h"

#include "base/buf.h"
#include "base/lines.h"
#include "base/utf8.h"
#include "edit/demands.h"
#include "edit/wording.h"
#include "record/numbering.h"
#include "words/decoration.h"

/* One key, with the lines that continue it. */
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

static const Statement *model_key(const NewRecord *record, Str key, const Record **model) {
    EACH (const Record *const, at, record->models) {
        const Statement *statement = document_key(&(*at)->document, key);
        *model = *at;
        if (statement && !statement_is_blank(statement))
            return statement;
    }
    return NULL;
}

static Str quoted_like(const NewRecord *record, Str key, Str text) {
    const Record *model = NULL;
    const Statement *example = model_key(record, key, &model);
    ScalarStyle style =
        example && example->items.count ? example->items.items[0].style : STYLE_PLAIN;
    bool is_bare = style == STYLE_PLAIN && str_skip_set(text, 0, "0123456789-") == text.len;
    return is_bare ? text
                   : scalar_write(record->arena, text, style == STYLE_BLOCK ? STYLE_PLAIN : style,
                                  false);
}

static Str title_value(const NewRecord *record, Str key) {
    StrList examples = {0};
    Str id = {0};
    size_t ids = 0;
    EACH (const Record *const, model, record->models) {
        Str example = str_trim(statement_text(document_key(&(*model)->document, key)));
        PUSH(record->arena, &examples, example);
        if (numbering_is_whole_title(example, (*model)->identity)) {
            id = id.len ? id : new_renumber(record, example, (*model)->identity);
            ids++;
        }
    }
    if (id.len && 2 * ids > examples.count)
        return quoted_like(record, key, id);
    Str title = CONCAT(record->arena, new_title_lead(record, examples), record->title);
    return is_digit(str_at(title, 0)) ? scalar_write(record->arena, title, STYLE_DOUBLE, false)
                                      : quoted_like(record, key, title);
}

static Str status_value(const NewRecord *record, Str old) {
    const Settings *settings = record->snapshot->settings;
    StatusText own = status_read(str_trim_set(old, "\"'"), settings);
    if (own.value == STATUS_PROPOSED && !own.has_tail &&
        str_equal(own.word, str_trim_set(old, "\"'")) && (own.allowed || status_named(own.word)) &&
        demands_allow_words(settings, own.word))
        return own.word;
    StatusText proposed = status_read(STR("proposed"), settings);
    return record->models.count ? status_words(record->snapshot, record->arena,
                                               record->models.items[0], IN_FRONTMATTER, proposed)
                                      .word
                                : status_words_alone(record->arena, settings, proposed);
}

/* For a key such as `statut`: the template's own choice, or else the latest record's language. */
static Str foreign_status_value(const NewRecord *record, Pair pair) {
    const Settings *settings = record->snapshot->settings;
    for (Str choices = pair.value; choices.len;) {
        Str choice = str_trim_set(str_cut(&choices, '|'), "{}[]\"' ");
        StatusText status = status_read(choice, settings);
        if (status.value == STATUS_PROPOSED && !status.has_tail)
            return choice;
    }
    const Record *model = NULL;
    Str example = statement_text(model_key(record, pair.key, &model));
    Str words = str_of(status_language(status_read(example, settings))->statuses[STATUS_PROPOSED]);
    return words.len ? str_cut(&words, '|') : STR("proposed");
}

/* `id`, `nav_order`, `slug`: a key that held the number, or the name, of the latest records. */
static Str own_number(const NewRecord *record, Str key) {
    const Record *model = NULL;
    const Statement *example = model_key(record, key, &model);
    if (!example || example->shape != SHAPE_SCALAR)
        return str_among(key, "id|adr|number") && record->digits.len ? record->digits : (Str){0};
    Str text = statement_text(example);
    size_t stem = str_find(text, model->identity->stem);
    if (stem != NOT_FOUND && model->identity->title.len)
        return CONCAT(record->arena, str_slice(text, 0, stem), name_of_path(record->name).stem,
                      str_from(text, stem + model->identity->stem.len));
    Str found = {0};
    size_t fitting = 0;
    size_t having = 0;
    EACH (const Record *const, other, record->models) {
        Str theirs = statement_text(document_key(&(*other)->document, key));
        Str ours = str_count_words(theirs) <= 2 ? new_renumber(record, theirs, (*other)->identity)
                                                : (Str){0};
        having += theirs.len > 0;
        fitting += str_is_set(ours);
        found = str_is_set(found) ? found : ours;
    }
    return 2 * fitting > having ? found : (Str){0};
}

/* A place in a site's menu that is not the record's number: the one after the latest records'. */
static Str next_position(const NewRecord *record, Str key) {
    if (!str_among(key, "nav_order|order|weight|position|sidebar_position"))
        return (Str){0};
    uint64_t highest = 0;
    uint64_t lowest = UINT64_MAX;
    EACH (const Record *const, model, record->models) {
        Str text = statement_text(document_key(&(*model)->document, key));
        if (text.len == 0 || str_skip(text, 0, is_digit) < text.len)
            continue;
        uint64_t position = str_to_number(text);
        highest = position > highest ? position : highest;
        lowest = position < lowest ? position : lowest;
    }
    return lowest < highest ? str_format(record->arena, "%llu", (unsigned long long)highest + 1)
                            : (Str){0};
}

static Str other_value(const NewRecord *record, Pair pair) {
    Str number = own_number(record, pair.key);
    number = str_is_set(number) ? number : next_position(record, pair.key);
    if (str_is_set(number))
        return quoted_like(record, pair.key, number);
    /* Two pages at the template's address would break the site. */
    return str_among(pair.key, "permalink|slug|url") && !is_placeholder(pair.value) &&
                   str_contains_fold(pair.value, STR("template"))
               ? STR("")
               : (Str){0};
}

bool new_is_the_date(const NewRecord *record, Str label, Key key) {
    Str wanted = record->snapshot->settings->date_key;
    return wanted.len ? phrase_equal(label, wanted)
                      : key == KEY_DATE || (key == KEY_CREATED && !record->needs_date);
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
    if (key == KEY_STATUS)
        return quoted_like(record, pair.key, status_value(record, pair.value));
    if (settings_label(record->snapshot->settings, pair.key) == KEY_STATUS)
        return quoted_like(record, pair.key, foreign_status_value(record, pair));
    if (key == KEY_TITLE || str_among(pair.key, "sidebar_label|linkTitle"))
        return title_value(record, pair.key);
    if (is_day_of_writing(record->snapshot->settings, pair.key))
        return quoted_like(record, pair.key, date_day(record->arena, record->day));
    if (key_is_relation(key_meaning(key))) /* A made-up reference would be a finding. */
        return says_nothing(str_trim_set(pair.value, "[]\"'")) && pair.value.len ? (Str){0}
               : str_at(pair.value, 0) == '['                                    ? STR("[]")
                                                                                 : STR("");
    return key == KEY_OTHER ? other_value(record, pair) : (Str){0};
}

Str new_fill_keys(const NewRecord *record, Str yaml, Str line_break, bool body_has_date) {
    Buf out = {.arena = record->arena};
    bool has_date = body_has_date;
    for (size_t at = 0, end = 0; at < yaml.len; at = end) {
        Pair pair = {.end = line_next(yaml, at)};
        Str value = read_pair(yaml, at, &pair) ? value_for(record, pair) : (Str){0};
        end = pair.end;
        has_date |= new_is_the_date(record, pair.key, key_read(pair.key));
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
                       quoted_like(record, date_key, date_day(out.arena, record->day)),
                       line_break));
    return buf_str(&out);
}
