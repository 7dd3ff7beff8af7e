/* The status of a new record: the team's word for a proposal, in the shape that its statuses have.
 */
#include "commands/new_record.h"

#include "base/utf8.h"
#include "edit/demands.h"
#include "edit/shape.h"
#include "edit/wording.h"
#include "style/style.h"
#include "words/decoration.h"
#include "words/lexicon.h"

static void add_proposals(const NewRecord *record, Offers offers, StrList *words) {
    EACH (const Offer, offer, offers)
        if (offer->status.value == STATUS_PROPOSED &&
            demands_allow_words(record->snapshot->settings, offer->status.word))
            PUSH(record->arena, words, offer->status.word);
}

static StrList guides_of(const NewRecord *record) {
    return record->series.count ? style_guides(style_of(record->snapshot, record->series.items[0]))
                                : (StrList){0};
}

/* Those of the template's status, or else of a README's lists of statuses. */
static StrList offered_words(const NewRecord *record) {
    Arena *arena = record->arena;
    const Settings *settings = record->snapshot->settings;
    StrList offers = {0};
    const Example *template = &record->template;
    EACH (const Field, field, template->fields) {
        Str text = field->statement
                       ? str_span(template->body->text, statement_extent(field->statement))
                       : field->value;
        if (field->key == KEY_STATUS)
            add_proposals(record, choices_in(arena, text, settings), &offers);
    }
    StrList guides = offers.count ? (StrList){0} : guides_of(record);
    EACH (const Str, guide, guides)
        add_proposals(record, offers_in(arena, *guide, settings), &offers);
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

static Str in_shape_of(const NewRecord *record, Place place, Str old, Str word, Str mark) {
    return status_in_shape(record->arena, record->snapshot->settings, place, old,
                           (ShapeParts){word, mark, record->own.day})
        .text;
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
