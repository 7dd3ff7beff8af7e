/* A team's own status words, and the settings with which its records are therefore read. */
#include "style/style.h"

#include "base/utf8.h"
#include "words/decoration.h"
#include "words/lexicon.h"

enum { FEWEST_CHOICES = 3 };

/* The words of an unknown status, without a date or a tail; empty if they could be nobody's status.
 * Text that names a record, as in "Amended by ADR-7", is about that record. */
static Str own_word(Str text) {
    static Pattern words = WORDS("^(?:(?&iso_day)(?:[\\s:]|(?&dash))+)?(\\pL[\\pL\\pM_ -]*?)"
                                 "(?&emphasis)*(?:$|\\s*(?:[(,;:.\\x{FF08}]|(?&long_dash)|(?&emoji)"
                                 ")|\\s+-\\s|\\s+(?:(?&on)\\s+)?\\d{4})");
    Match match;
    if (!pattern_find(&words, without_decoration(text), &match))
        return (Str){0};
    Str word = str_trim(match.group[1]);
    bool is_a_word = str_count_words(word) <= WORDS_IN_A_STATUS && !is_placeholder(word) &&
                     !IS_LISTED(word, status_labels);
    return is_a_word ? word : (Str){0};
}

Str status_common_word(const StatedStatus *status) {
    Str text = stated_status_text(status);
    Str word = status->text.fault == STATUS_UNKNOWN_WORD ? own_word(text) : (Str){0};
    bool is_common = LISTED_LENGTH(word, ANY_LANGUAGE, other_statuses) && !speaks_of_a_part(word) &&
                     !status_is_mentioned(str_from(text, span_of(text, word).end), STATUS_NONE);
    return is_common ? word : (Str){0};
}

/* A word counts alike before and after it is learnt, so that the server can ask again. */
Poll style_status_words(Arena *arena, const Style *style) {
    Poll poll = {.arena = arena};
    EACH (const Record *const, record, style->records) {
        const StatedStatus *status = record_stated_status(*record);
        if (!status)
            continue;
        StatedStatus example = *status;
        StatusText *text = &example.text;
        if (text->fault == STATUS_UNKNOWN_WORD || text->value == STATUS_OWN)
            text->word = own_word(stated_status_text(status));
        else if (text->fault || status_named(text->word) || status_is_foreign(*text) ||
                 text->relation == KEY_SUPERSEDED_BY)
            continue;
        if (text->word.len)
            poll_cast(&poll, str_map(arena, text->word, to_lower),
                      arena_copy(arena, &example, sizeof example));
    }
    return poll;
}

/* A line opens with the word, as in a legend; or names it beside another status, as among a
 * template's choices. An index's row, which has a link, only uses it. */
static bool page_defines(Str page, Str word, Status meaning) {
    while (page.len) {
        Str line = str_cut(&page, '\n');
        Str start =
            without_leading_decoration(str_from(line, str_skip_set(line, 0, " -+*|#>.0123456789")));
        if (word_length(start, word))
            return true;
        if (word_is_in(line, word) && !str_contains(line, STR("](")) &&
            (status_is_mentioned(line, meaning) ||
             (meaning && word_is_in(line, str_of(status_name(meaning))))))
            return true;
    }
    return false;
}

/* A template's comment, which the record has kept: `# One of: draft | proposed`. */
static bool comment_defines(const Record *record, Str word, Status meaning) {
    for (Str yaml = str_span(record->document.text, record->document.frontmatter.yaml); yaml.len;) {
        Str line = str_cut(&yaml, '\n');
        if (str_at(line, 0) == '#' && page_defines(line, word, meaning))
            return true;
    }
    return false;
}

/* `meaning` is STATUS_NONE unless the word is a synonym. */
static bool is_defined(Style *style, Str word, Status meaning) {
    StrList guides = style_guides(style);
    EACH (const Str, page, guides)
        if (page_defines(*page, word, meaning))
            return true;
    EACH (const Record *const, record, style->records)
        if (comment_defines(*record, word, meaning))
            return true;
    const Record *template =
        snapshot_template(style->snapshot, style->records.items[0]->identity->place);
    const StatedStatus *offered = template ? record_stated_status(template) : NULL;
    return offered && phrase_equal(offered->text.word, word);
}

static size_t count_meanings(Offers offers) {
    bool is_offered[STATUS_COUNT] = {false};
    size_t count = 0;
    EACH (const Offer, offer, offers) {
        count += status_is_standard(offer->status.value) && !is_offered[offer->status.value];
        is_offered[offer->status.value] = true;
    }
    return count;
}

Offers choices_in(Arena *arena, Str text, const Settings *settings) {
    static Pattern choice = {
        .source = "(?:(" EMOJI_PATTERN ")[\\h*_`|]*)?"
                  "(\\pL[^|/,:;<>(){}\\[\\]`\\n\\p{So}\\x{B7}\\x{3001}\\x{FF1A}\\x{FF0F}]*)"};
    Offers offers = {0};
    for (Match match; pattern_next(&choice, &text, &match);) {
        StatusText status = status_read(str_trim_end(match.group[2], "\"'*_ \r"), settings);
        if (status.value && status.word.len && !status.misspelt)
            PUSH(arena, &offers, (Offer){status, match.group[1]});
    }
    return offers;
}

/* All of a line of choices. A legend's line has the status that it opens with, and no link or
 * number, as an index's entry has. */
static Offers offers_on_line(Arena *arena, Str line, const Settings *settings) {
    static Pattern marks = {.source = "^(?:[^\\pL\\d#]|:[a-z_]+:)+$"};
    Offers offers = choices_in(arena, line, settings);
    if (count_meanings(offers) >= FEWEST_CHOICES)
        return offers;
    offers.count =
        offers.count && !str_contains(line, STR("](")) &&
        pattern_find(&marks, str_slice(line, 0, span_of(line, offers.items->status.word).start),
                     NULL);
    return offers;
}

Offers offers_in(Arena *arena, Str text, const Settings *settings) {
    Offers offers = {0};
    while (text.len) {
        Offers own = offers_on_line(arena, str_cut(&text, '\n'), settings);
        EACH (const Offer, offer, own)
            PUSH(arena, &offers, *offer);
    }
    return count_meanings(offers) > 1 ? offers : (Offers){0};
}

/* A small folder takes the repository's words. */
static const Style *voters_for(const Style *style) {
    return style->records.count < FEWEST_FOR_A_HABIT ? style->of_all : style;
}

static StrList find_synonyms(Arena *arena, Style *style) {
    Arena scratch = {0};
    StrList synonyms = {0};
    Poll words = style_status_words(&scratch, style);
    Poll votes = words.voters ? style_status_words(&scratch, voters_for(style)) : words;
    EACH (Answer *const, answer, words.answers) {
        StatusText text = ((const StatedStatus *)(*answer)->example)->text;
        if (status_is_standard(text.value) && !text.misspelt &&
            (poll_share(&votes, (*answer)->text).yes >= FEWEST_FOR_A_HABIT ||
             is_defined(style, text.word, text.value)))
            PUSH(arena, &synonyms, str_copy(arena, text.word));
    }
    arena_free(&scratch);
    return synonyms;
}

bool style_keeps_synonym(Style *style, Str word) {
    if (!style->synonyms) {
        Arena *arena = style->snapshot->templates->arena;
        StrList synonyms = find_synonyms(arena, style);
        style->synonyms = arena_copy(arena, &synonyms, sizeof synonyms);
    }
    EACH (const Str, synonym, *style->synonyms)
        if (phrase_equal(*synonym, word))
            return true;
    return false;
}

/* How many records have the commonest of the five statuses. */
static size_t most_with_a_known_status(const Style *style) {
    size_t counts[STATUS_COUNT] = {0};
    size_t most = 0;
    EACH (const Record *const, record, style->records) {
        Status status = record_status(*record);
        if (status != STATUS_NONE && status != STATUS_OWN && ++counts[status] > most)
            most = counts[status];
    }
    return most;
}

static void learn_words(Arena *arena, Style *style, Settings *own) {
    Arena scratch = {0};
    const Style *voters = voters_for(style);
    Poll words = style_status_words(&scratch, style);
    Poll votes = words.voters && voters != style ? style_status_words(&scratch, voters) : words;
    size_t most = words.voters ? most_with_a_known_status(voters) : 0;
    EACH (Answer *const, answer, words.answers) {
        Str word = ((const StatedStatus *)(*answer)->example)->text.word;
        size_t count = poll_share(&votes, (*answer)->text).yes;
        if (status_read(word, own).fault == STATUS_UNKNOWN_WORD &&
            (count >= FEWEST_FOR_A_HABIT || is_defined(style, word, STATUS_NONE)))
            PUSH(arena, &own->statuses, str_copy(arena, word));
        if (count > most && status_read(word, own).value == STATUS_OWN) {
            own->status_in_force = str_copy(arena, word);
            most = count;
        }
    }
    arena_free(&scratch);
}

const Settings *style_settings(Arena *arena, Style *style, const Settings *settings) {
    Settings own = *settings;
    FREEZE(arena, &own.statuses);
    if (own.date_order == ORDER_UNKNOWN)
        own.date_order = style_date_order(style);
    if (settings_let_habits_stand(settings))
        learn_words(arena, style, &own);
    bool differs = own.date_order != settings->date_order ||
                   own.statuses.count > settings->statuses.count || own.status_in_force.len;
    return differs ? arena_copy(arena, &own, sizeof own) : settings;
}
