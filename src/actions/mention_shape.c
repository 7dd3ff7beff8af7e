/* Whether a number is written as an ID: `ADR-0012`, `ADR 12`, `adr/0012`, `ADRs 11 and 12`. */
#include "actions/mention.h"
#include "base/path.h"
#include "base/pattern.h"
#include "base/utf8.h"

#define RANGE "\\s*(?:[\\x{2013}\\x{2026}]|\\.\\.+|\\b(?:to|through|thru)\\b)\\s*"
#define JOINT "(?:\\s*(?:,\\s*(?:and |or )?|\\band |\\bor |[&/+])\\s*#?|-|" RANGE ")"

typedef struct {
    size_t start; /* NOT_FOUND if there is none */
    bool is_plural;
    bool is_loose; /* a label, a folder or a word that has other uses */
} Prefix;

static bool ends_in_word(Str text, Str word) {
    return word.len && text.len >= word.len && !is_alnum(str_at(text, text.len - word.len - 1)) &&
           phrase_equal(str_from(text, text.len - word.len), word);
}

/* Where the files are called RFC-7, people still write ADR-7. */
static bool answers_to_adr(const Source *source, const Identity *record) {
    return !str_list_has(source->renumbering->workspace->catalog.prefixes, STR("ADR")) &&
           !str_among(identity_corpus(record), "ont|odr");
}

static Prefix find_prefix(const Source *source, size_t digits, const Identity *record) {
    static Pattern gap = {
        .source = "(?i)(?:(?: no\\.)?(?:[-_ #\\x{A0}\\x{2010}-\\x{2013}]|\\\\[-_#]|%20|&nbsp;){0,2}"
                  "|([*_\"]*:[*_]* *[\"'`]?|/))$"};
    enum { LONGEST_GAP = 12, LONGEST_PREFIX = 64 };
    Str text = source->text;
    Match match;
    if (!pattern_find(
            &gap, str_slice(text, digits > LONGEST_GAP ? digits - LONGEST_GAP : 0, digits), &match))
        return (Prefix){NOT_FOUND};
    size_t end = digits - match.group[0].len;
    Str words[] = {record->prefix, answers_to_adr(source, record) ? STR("ADR") : (Str){0},
                   str_is(match.group[1], "/") ? path_name(record->place) : (Str){0},
                   STR("decision"), STR("decision record")};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        for (size_t plural = 0; plural <= (str_at(text, end - 1) == 's'); plural++) {
            Str before =
                str_slice(text, end > LONGEST_PREFIX ? end - LONGEST_PREFIX : 0, end - plural);
            if (ends_in_word(before, words[i]))
                return (Prefix){end - plural - words[i].len, plural, i > 1 || match.group[1].len};
        }
    }
    return (Prefix){NOT_FOUND};
}

size_t mention_prefix_start(const Source *source, size_t digits, const Identity *record) {
    Prefix prefix = find_prefix(source, digits, record);
    return prefix.is_loose && str_at(source->text, digits) != '0' ? NOT_FOUND : prefix.start;
}

static bool is_in_a_word(char c) {
    return is_alnum(c) || is_one_of(c, "-_.") || !is_ascii(c);
}

/* As in 0005-replace-adr-0003.md, or test_adr_0003.py. */
static bool is_in_another_name(const Source *source, Span id) {
    Str before = mention_before(source, id.start);
    Str after = mention_after(source, id.end);
    size_t start = before.len;
    while (start && is_in_a_word(before.data[start - 1]))
        start--;
    Str word = str_trim_set(
        str_through(str_from(before, start), str_slice(after, 0, str_skip(after, 0, is_in_a_word))),
        "._");
    return word.len > id.end - id.start && map_get(&source->renumbering->file_names, word);
}

/* An identifier or a path may be known by that name elsewhere, and a range holds other records. */
static IdShape judge_surroundings(const Source *source, Span id) {
    static Pattern joined_before = {
        .source = "(?:[[:alnum:]]_|[A-Z]{2}-|(?<![\\d)\\]])/|\\w[.+]|\\d" RANGE ")$"};
    static Pattern joined_after = {
        .source =
            "^(?:_+[[:alnum:]]|[\\w-]*\\.[a-z][a-z\\d]{0,4}\\b|/(?![A-Z\\d])|\\(|-\\d{2,}\\b|" RANGE
            "(?:[A-Za-z]{2,}[- ])?\\d+\\b(?!-))"};
    if (is_in_another_name(source, id))
        return ID_NONE;
    Str before = mention_before(source, id.start);
    Str after = mention_after(source, id.end);
    bool is_path = str_has_any(str_span(source->text, id), "/");
    /* docs/adr/0012 and docs/adr/0012-*.md are as good as IDs. */
    if (is_path && (str_starts(after, STR("-*")) || !is_one_of(str_at(after, 0), "-_.") ||
                    !is_alnum(str_at(after, 1))))
        return ID_SURE;
    return is_path || pattern_find(&joined_before, before, NULL) ||
                   pattern_find(&joined_after, after, NULL)
               ? ID_LIKELY
               : ID_SURE;
}

/* The 12 of `ADRs 10, 11 and 12`. */
static IdShape judge_in_list(const Source *source, Numeral numeral, const Identity *record) {
    static Pattern list = {.source = "(?<!\\d)(\\d+)(?:" JOINT "\\d+)*(" JOINT ")$"};
    static Pattern range = {.source = "^(?:-|" RANGE ")$"};
    Str before = mention_before(source, numeral.span.start);
    Match match;
    if (!pattern_find(&list, before, &match))
        return ID_NONE;
    Prefix prefix = find_prefix(source, span_of(source->text, match.group[1]).start, record);
    bool is_range = pattern_find(&range, match.group[2], NULL);
    if (prefix.start == NOT_FOUND || (prefix.is_loose && !numeral_is_padded(numeral)))
        return ID_NONE;
    if (numeral_is_padded(numeral) || (prefix.is_plural && str_at(match.group[1], 0) != '0'))
        return is_range ? ID_LIKELY : judge_surroundings(source, numeral.span) ? ID_SURE : ID_NONE;
    /* "ADR-0011, 12 March" */
    bool is_alike = str_at(match.group[1], 0) != '0' || numeral.digits.len == match.group[1].len;
    return is_alike || str_is(match.group[2], "/") ? ID_LIKELY : ID_NONE;
}

/* Among the records, or on a line that speaks of them, 0012 alone is often one. */
static IdShape judge_alone(const Source *source, Numeral numeral, const Identity *record) {
    static Pattern joined_before = {.source = "(?:[[:alnum:]][-_.:]?|\\d,)$"};
    static Pattern joined_after = {.source = "^[-.:,]\\d"};
    size_t at = numeral.span.start;
    bool is_near = (source->is_markdown && path_within(source->path, record->place)) ||
                   str_contains(mention_before(source, at), record->prefix);
    return is_near && numeral_is_padded(numeral) && str_equal(numeral.digits, record->digits) &&
                   !mention_in_code_block(source, at) &&
                   !pattern_find(&joined_before, mention_before(source, at), NULL) &&
                   !pattern_find(&joined_after, mention_after(source, numeral.span.end), NULL) &&
                   !is_in_another_name(source, numeral.span)
               ? ID_LIKELY
               : ID_NONE;
}

IdShape mention_id_shape(const Source *source, Numeral numeral, const Identity *record) {
    Prefix prefix = find_prefix(source, numeral.span.start, record);
    if (prefix.start == NOT_FOUND) {
        IdShape listed = judge_in_list(source, numeral, record);
        return listed ? listed : judge_alone(source, numeral, record);
    }
    Span id = {prefix.start, numeral.span.end};
    Str written = str_span(source->text, id);
    bool is_padded = numeral_is_padded(numeral) ||
                     (numeral.digits.len > 2 && str_equal(numeral.digits, record->digits));
    bool is_in_capitals = is_upper(str_at(written, 0)) && is_upper(str_at(written, 1));
    /* "Decision 3" is as often a part of one record, and "ADRs: 3" a count. */
    if (prefix.is_loose && !is_padded && !str_has_any(written, "/"))
        return is_in_capitals && !prefix.is_plural ? ID_LIKELY : ID_NONE;
    IdShape shape = judge_surroundings(source, id);
    /* In code, `adr2` is the second of some variables. */
    if (!is_padded && !str_has_any(written, "- #/") && !(is_in_capitals && source->is_markdown))
        return is_in_capitals && shape ? ID_LIKELY : ID_NONE;
    return shape && !source->is_markdown && str_has_any(written, "_") ? ID_LIKELY : shape;
}
