#include "words/decoration.h"

#include "base/utf8.h"
#include "markdown/link.h"
#include "words/lexicon.h"

#define WIDE_OPEN STR("（")
#define WIDE_CLOSE STR("）")
#define WIDE_COLON STR("：")

Str without_brackets(Str text) {
    text = str_trim(text);
    bool wrapped = is_one_of(str_at(text, 0), "[{") && bracket_end(text, 0) == text.len - 1;
    return wrapped ? str_trim(str_slice(text, 1, text.len - 1)) : text;
}

static bool is_decoration(Str character) {
    static Pattern symbol = {.source =
                                 "^[\\p{So}\\p{Sk}\\p{Zs}\\p{Cf}\\x{FE0E}\\x{FE0F}\\x{2139}]"};
    if (is_ascii(str_at(character, 0)))
        return is_one_of(str_at(character, 0), " \t\r\n*_`");
    return pattern_find(&symbol, character, NULL);
}

static bool is_shortcode_character(char c) {
    return is_lower(c) || is_digit(c) || c == '_';
}

Str without_leading_decoration(Str text) {
    for (;;) {
        size_t shortcode = str_at(text, 0) == ':' ? str_skip(text, 1, is_shortcode_character) : 0;
        if (shortcode > 1 && str_at(text, shortcode) == ':')
            text = str_from(text, shortcode + 1);
        else if (is_decoration(utf8_first(text)))
            text = str_from(text, utf8_first(text).len);
        else
            return text;
    }
}

/* The length of the `:smile:` that `text` ends with, after a space; or 0. */
static size_t final_shortcode_length(Str text) {
    size_t start = text.len - 1;
    if (str_last(text) != ':')
        return 0;
    while (is_shortcode_character(str_at(text, start - 1)))
        start--;
    bool is_code = start + 1 < text.len && str_ends(str_slice(text, 0, start), STR(" :"));
    return is_code ? text.len - start + 1 : 0;
}

static Str without_trailing_decoration(Str text) {
    for (;;) {
        size_t shortcode = final_shortcode_length(text);
        if (shortcode)
            text.len -= shortcode;
        else if (text.len && (is_one_of(str_last(text), ".!") || str_ends(text, STR("。")) ||
                              is_decoration(utf8_last(text))))
            text.len -= utf8_last(text).len;
        else
            return text;
    }
}

Str without_decoration(Str text) {
    if (is_alnum(str_at(text, 0)) && is_alnum(str_last(text)))
        return text;
    for (int round = 0; round < 2; round++) /* outside the brackets, and inside */
        text = without_trailing_decoration(without_leading_decoration(without_brackets(text)));
    return without_brackets(text);
}

bool starts_with_punctuation(Str text) {
    static Pattern punctuation = {.source = "^[\\p{P}\\p{S}]"};
    char first = str_at(text, 0);
    if (is_ascii(first))
        return first > ' ' && !is_alnum(first);
    return pattern_find(&punctuation, utf8_first(text), NULL);
}

Str without_leading_punctuation(Str text) {
    for (;;) {
        text = str_from(text, str_skip_set(text, 0, " \t,;:.(|-*"));
        if (is_ascii(str_at(text, 0)) || !starts_with_punctuation(text))
            return text;
        text = str_from(text, utf8_first(text).len);
    }
}

Str without_leading_colon(Str text) {
    text = without_leading_decoration(text);
    if (str_starts(text, WIDE_COLON))
        text = str_from(text, WIDE_COLON.len);
    return str_from(text, str_skip_set(text, 0, ":* "));
}

bool starts_with_question_mark(Str text) {
    return str_at(text, 0) == '?' || str_starts(text, STR("？"));
}

Str inside_remark(Str text) {
    text = str_trim(text);
    size_t open = str_until(text, "([");
    if (open <= 1 && str_at(text, open) == '(' && bracket_end(text, open) == text.len - 1)
        text.len--;
    else if (str_starts(text, WIDE_OPEN) && str_find(text, WIDE_CLOSE) == text.len - WIDE_CLOSE.len)
        text.len -= WIDE_CLOSE.len;
    return without_leading_punctuation(text);
}

bool closes_bold(Str text) {
    size_t marks = 0;
    for (size_t at; (at = str_find(text, STR("**"))) != NOT_FOUND; marks++)
        text = str_from(text, at + STR("**").len);
    return marks % 2 == 1;
}

bool may_name_a_part(Str text) {
    return MAY_HOLD(text, partly) || MAY_HOLD(text, partial) || MAY_HOLD(text, portion) ||
           MAY_HOLD(text, sections);
}

bool speaks_of_a_part(Str text) {
    static Pattern part = WORDS("(?&partly)|(?&portion) (?&of)|(?&partial)\\W*$|(?&sections) \\d");
    return str_contains(text, STR("§")) ||
           (may_name_a_part(text) && pattern_find(&part, text, NULL));
}

/* "Nenhuma decisão", "aucun ADR" */
static bool says_no_record(Str text) {
    size_t length = LISTED_LENGTH(text, ANY_LANGUAGE, nothing);
    if (!length)
        return false;
    Str noun = str_trim(str_from(text, length));
    const Term *heading = lexicon_get(TERM_HEADING, noun);
    return str_among(noun, "adr") || (heading && heading->meaning == PART_DECISION);
}

bool says_nothing(Str text) {
    text = str_trim_set(text, " \t*_`.()[]{}");
    return text.len == 0 || IS_LISTED(text, nothing) || says_no_record(text) ||
           str_among(text, "~|-|--|\xE2\x80\x93|\xE2\x80\x94");
}

bool holds_markup(Str text) {
    static Pattern markup = {.source =
                                 "<\\w[\\w.:-]*\\s[^<>]*?\\w=[\"'{\\w]|</\\w|/>|\\{\\{<|\\{%"};
    return str_has_any(text, "<%") && pattern_find(&markup, text, NULL);
}

bool is_placeholder(Str text) {
    if (holds_markup(text))
        return false;
    text = str_trim_set(text, "*_ ");
    Str inner = without_brackets(text);
    /* MADR 4.0's template does not close the brace around its statuses. */
    bool is_bracketed = inner.len < text.len || str_at(text, 0) == '{';
    bool in_parentheses = str_at(text, 0) == '(' && bracket_end(text, 0) == text.len - 1;
    bool in_angles = str_at(text, 0) == '<' && str_last(text) == '>' && !str_has_any(text, "@:");
    return in_parentheses || in_angles || str_starts(text, STR("{{")) ||
           str_among(inner, "?|??|???|...|…|xxx") || IS_LISTED(inner, to_come) ||
           IS_LISTED(inner, no_name) || str_contains(text, STR("XXX")) ||
           LISTED_LENGTH(inner, ANY_LANGUAGE, year_letters) ||
           LISTED_LENGTH(inner, inner.len < text.len ? ANY_LANGUAGE : ONLY_ENGLISH, placeholders) ||
           (is_bracketed && str_contains(inner, STR(" | ")));
}
