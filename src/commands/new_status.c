/* The status of a new record: the team's word for a proposal, in the shape that its statuses have.
 */
#include "commands/new_record.h"

#include "base/utf8.h"
#include "edit/demands.h"
#include "edit/wording.h"
#include "style/style.h"
#include "words/decoration.h"
#include "words/lexicon.h"

/* The words for a proposal in `draft | accepted`, or at the start of a legend's line. */
static void add_offers(const NewRecord *record, Str line, StrList *offers) {
    const Settings *settings = record->snapshot->settings;
    static Pattern choice = {.source =
                                 "\\pL[^|/,:;<>(){}\\[\\]\\n\\x{B7}\\x{3001}\\x{FF1A}\\x{FF0F}]*"};
    for (Match match; pattern_next(&choice, &line, &match);) {
        StatusText status = status_read(str_trim_end(match.group[0], "\"'`*_ \r"), settings);
        if (status.value == STATUS_PROPOSED && !status.misspelt &&
            demands_allow_words(settings, status.word))
            PUSH(record->arena, offers, status.word);
    }
}

static StrList guides_of(const NewRecord *record) {
    return record->series.count ? style_guides(style_of(record->snapshot, record->series.items[0]))
                                : (StrList){0};
}

/* Those of the template's status, or else of a README's lists of statuses. */
static StrList offered_words(const NewRecord *record) {
    StrList offers = {0};
    const Example *template = &record->template;
    EACH (const Field, field, template->fields)
        if (field->key == KEY_STATUS)
            add_offers(record,
                       field->statement
                           ? str_span(template->body->text, statement_extent(field->statement))
                           : field->value,
                       &offers);
    StrList guides = offers.count ? (StrList){0} : guides_of(record);
    EACH (const Str, guide, guides) {
        for (Str rest = *guide; rest.len;) {
            Str line = str_cut(&rest, '\n');
            if (is_one_of(str_at(line, 0), "-*|") && !str_has_any(line, "0123456789") &&
                !str_contains(line, STR("](")))
                add_offers(record, line, &offers);
        }
    }
    return offers;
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

/* By the language and the letter case of `model`, or with none of the field. */
static StatusWords plain_words(const NewRecord *record, const Field *field, const Record *model) {
    Arena *arena = record->arena;
    const Settings *settings = record->snapshot->settings;
    StatusText proposed = status_read(STR("proposed"), settings);
    /* A team's own word shows no language, but its label does. */
    const Term *label = lexicon_get(TERM_LABEL, field->label);
    LanguageSet of_label = label && !(label->languages & ONLY_ENGLISH) ? label->languages : 0;
    Str old = without_decoration(field->value);
    StatusText like =
        model ? record_status_in(model, field->place)->text : status_read(old, settings);
    /* No program expects English under a key such as `statut`. */
    bool is_for_programs =
        (field->place == IN_FRONTMATTER && !of_label) || settings->only_statuses.count;
    if (of_label && !settings->only_statuses.count && !like.language)
        return (StatusWords){
            status_word_like(arena, STATUS_PROPOSED,
                             (StatusText){.word = old, .language = languages_take(&of_label)})};
    if (!model && is_for_programs)
        return (StatusWords){status_words_alone(arena, settings, proposed)};
    if (!model && status_is_foreign(like))
        return (StatusWords){status_word_like(arena, STATUS_PROPOSED, like)};
    if (!model)
        return (StatusWords){is_lower(str_at(old, 0)) || str_contains(old, proposed.word)
                                 ? proposed.word
                                 : text_recase(arena, proposed.word, RECASE_TITLE)};
    StatusWords words = status_words(record->snapshot, arena, model, field->place, proposed);
    if (is_for_programs)
        return (StatusWords){words.word};
    /* The collection's example of that word may be an old one, in another letter case. */
    words.word = text_in_case_of(arena, text_recase(arena, words.word, RECASE_TITLE), like.word);
    return words;
}

/* The team's list of statuses counts where neither it nor a model has the plain word, unless the
 * records have left its English behind. */
static StatusWords proposed_words(const NewRecord *record, const Field *field) {
    const Settings *settings = record->snapshot->settings;
    const Record *model = status_model(record, field->place);
    StatusWords words = plain_words(record, field, model);
    StrList offers = offered_words(record);
    if (offers.count == 0)
        return words;
    Str offer = offers.items[0];
    if (!model)
        return (StatusWords){offer};
    EACH (const Example, example, record->models)
        if (record_status(example->record) == STATUS_PROPOSED)
            PUSH(record->arena, &offers, record_stated_status(example->record)->text.word);
    EACH (const Str, other, offers)
        if (phrase_equal(*other, words.word))
            return words;
    if (status_is_foreign(status_read(words.word, settings)) &&
        !status_is_foreign(status_read(offer, settings)))
        return words;
    return (StatusWords){text_in_case_of(
        record->arena, text_recase(record->arena, offer, RECASE_TITLE), words.word)};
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

/* Takes the day that `*text` opens with, and gives today in its form. Else empty. */
static Str take_day(const NewRecord *record, Str *text) {
    Date theirs = date_read(*text, record->snapshot->settings->date_order);
    Str written =
        date_is_real(theirs) || theirs.kind == DATE_AMBIGUOUS ? theirs.written : STR("YYYY-MM-DD");
    if (!str_starts(*text, written))
        return (Str){0};
    *text = str_from(*text, written.len);
    Str day = new_day_like(record, theirs);
    return day.len ? day : date_day(record->arena, record->own.day);
}

static Str take(Pattern *pattern, Str *text) {
    Match match;
    if (!pattern_find(pattern, *text, &match))
        return (Str){0};
    *text = str_from(*text, match.group[0].len);
    return match.group[0];
}

/* `old` as a proposal of today: its dates, emoji, emphasis and full stop stay, and its remark goes.
 * Programs read a key, so nothing follows the word there. */
static Str in_shape_of(const NewRecord *record, Place place, Str old, Str word, Str mark) {
    static Pattern joint = WORDS("^(?:[\\h:,(\\x{B7}\\x{FF08}]|(?&dash))++(?:(?&on)\\h+)?");
    static Pattern emphasis = {.source = "^[*_`]+"};
    static Pattern emoji = {.source = "^\\h*" EMOJI_PATTERN "\\h*"};
    static Pattern letters = {.source = "^\\pL+"};
    Arena *arena = record->arena;
    Str lead = take_day(record, &old);
    lead = lead.len ? CONCAT(arena, lead, take(&joint, &old)) : lead;
    if (place == IN_FRONTMATTER)
        return CONCAT(arena, lead, word);
    bool is_marked = take(&emoji, &old).len;
    Str marks = take(&emphasis, &old);
    is_marked |= take(&emoji, &old).len > 0;
    Str theirs = status_read_first_word(old, record->snapshot->settings).word;
    if (theirs.len && str_starts(old, theirs))
        old = str_from(old, theirs.len);
    else
        take(&letters, &old);
    take(&emphasis, &old);
    Str text = CONCAT(arena, marks, word, marks);
    Str rest = old;
    if (take(&emoji, &rest).len)
        text = CONCAT(arena, text, STR(" "), mark);
    else if (is_marked)
        text = CONCAT(arena, mark, STR(" "), text);
    rest = old;
    Str between = take(&joint, &rest);
    Str day = between.len ? take_day(record, &rest) : (Str){0};
    if (day.len) {
        Str closing = str_contains(between, STR("\xEF\xBC\x88")) ? STR("\xEF\xBC\x89") : (Str){0};
        closing = str_has_any(between, "(") ? STR(")") : closing;
        text = CONCAT(arena, text, between, day, closing);
        old = str_starts(rest, closing) ? str_from(rest, closing.len) : rest;
    }
    return CONCAT(arena, lead, text, str_among(old, ".|\xE3\x80\x82") ? old : (Str){0});
}

Str new_status(const NewRecord *record, const Field *field) {
    Str badge = proposed_badge(record, field);
    if (badge.len)
        return badge;
    StatusWords words = proposed_words(record, field);
    if (str_has_any(words.whole, "<[")) /* a badge, or a site's markup */
        return words.whole;
    Str mark = proposal_mark(guides_of(record), words.word, words.whole);
    Poll shapes = {.arena = record->arena};
    EACH (const Example, model, record->models) {
        const Field *theirs = example_field(model, field);
        if (theirs && theirs->value.len && record_status(model->record) != STATUS_SUPERSEDED)
            cast_by_age(record, model, &shapes,
                        in_shape_of(record, field->place, theirs->value, words.word, mark));
    }
    return shapes.voters ? poll_commonest(&shapes).text
                         : in_shape_of(record, field->place, field->value, words.word, mark);
}
