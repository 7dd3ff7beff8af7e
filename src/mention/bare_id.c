/* Whether a number is written as a record's ID, as in `ADR-0012`, `adr/0012` or `ADRs 11 and 12`,
 * and whether that is certain: a word of its own in running text, in one of the repository's
 * spellings. */
#include "base/path.h"
#include "base/utf8.h"
#include "mention/numeral.h"
#include "words/lexicon.h"

#define RANGE "\\s*(?:[\\x{2013}\\x{2026}\\x{301C}\\x{FF5E}~]|\\.\\.+|(?&through))\\s*"
#define AND_OR "(?:(?&conjunction)|(?&disjunction))"
#define AND "\\s*(?:,\\s*(?:" AND_OR " )?|" AND_OR " |[&/+])\\s*"
/* From within a link's text to the link's end. */
#define REST_OF_LINK "[^][]*\\](?:\\([^)]*\\)|\\[[^]]*\\])?"
#define LINK_WITH_ID "\\[[*_`]*(?:[A-Z]*DR" ID_GAP ")?\\d+"
#define JOINT "(?:" AND "#?|-|" RANGE ")"

static const Doubt SURE = {CERTAIN};
static const Doubt IN_A_NAME = {IN_PASSING, "it is part of a name"};
static const Doubt IN_A_RANGE = {IN_PASSING, "it is part of a range"};
static const Doubt NO_PLAIN_ID = {MAY_BE_NO_ID, "it is no plain ID"};
static const Doubt A_QUANTITY = {MAY_BE_NO_ID, "it may be a version or a quantity"};

typedef enum {
    PREFIX_NONE,
    PREFIX_OWN,
    PREFIX_LOOSE, /* a label, a folder or a word that has other uses */
    PREFIX_ALIKE, /* such as MADR, where nothing shows that the team says so */
} PrefixKind;

typedef struct {
    PrefixKind kind;
    Span word; /* without a plural's `s` */
    bool is_plural;
} Prefix;

static bool ends_in_word(Str text, Str word) {
    return word.len && text.len >= word.len && !is_alnum(str_at(text, text.len - word.len - 1)) &&
           phrase_equal(str_from(text, text.len - word.len), word);
}

/* Enough of its end to hold a prefix, or a gap. */
static Str tail_of(Str text) {
    return str_from(text, text.len > LONGEST_PREFIX ? text.len - LONGEST_PREFIX : 0);
}

/* The prefix that `text` ends in. */
static Prefix last_word(Names *names, Str text, const Identity *record, bool is_folder) {
    /* The word starts after the `\n` of a string. */
    static Pattern last = {.source = "(?i)(?:\\\\[nt]|(?<![[:alnum:]]))(?:(" ID_GENERAL_WORDS
                                     ")|([[:alnum:]]+))$(?!\\n)"};
    Match match;
    Str folder = path_name(record->place);
    if (ends_in_word(text, record->prefix))
        return (Prefix){PREFIX_OWN, {text.len - record->prefix.len, text.len}};
    pattern_find(&last, tail_of(text), &match);
    Str word = match.group[1].len ? match.group[1] : match.group[2];
    Span span = {text.len - word.len, text.len};
    if (names_have_prefix(names, record, word))
        return (Prefix){PREFIX_OWN, span};
    if (is_folder && ends_in_word(text, folder))
        return (Prefix){PREFIX_LOOSE, {text.len - folder.len, text.len}};
    if (match.group[1].len)
        return (Prefix){PREFIX_LOOSE, span};
    bool is_alike = str_ends(word, STR(USUAL_PREFIX)) && word.len <= STR("xxADR").len &&
                    !catalog_knows_prefix(&names->workspace->catalog, word);
    return (Prefix){is_alike ? PREFIX_ALIKE : PREFIX_NONE, span};
}

static Prefix find_prefix(const TextFile *file, size_t digits, const Identity *record) {
    static Pattern gap = {.source = "(?i)(?:(?: no\\.)?" ID_GAP
                                    "|(-?\\r?\\n[ \\t]*(?:(?:[>*#]|//[/!]?) +)?)|"
                                    "([*_\"]*:[*_]* *[\"'`]?|/))$(?!\\n)"};
    Match match;
    /* A line may be wrapped inside an ID, but a small number there starts an item of a list. */
    if (!pattern_find(&gap, tail_of(str_slice(file->text, 0, digits)), &match) ||
        (match.group[1].len && str_at(file->text, digits) != '0'))
        return (Prefix){0};
    Str before = str_slice(file->text, 0, digits - match.group[0].len);
    bool is_folder = str_is(match.group[2], "/");
    Prefix prefix = last_word(file->names, before, record, is_folder);
    if (!prefix.kind && str_last(before) == 's') {
        prefix = last_word(file->names, str_slice(before, 0, before.len - 1), record, is_folder);
        prefix.is_plural = true;
    }
    if (prefix.kind == PREFIX_OWN && match.group[2].len)
        prefix.kind = PREFIX_LOOSE;
    return prefix;
}

size_t id_prefix_start(const TextFile *file, size_t digits, const Identity *record) {
    Prefix prefix = find_prefix(file, digits, record);
    bool counts = prefix.kind == PREFIX_OWN || (prefix.kind && str_at(file->text, digits) == '0');
    return counts ? prefix.word.start : NOT_FOUND;
}

/* A thing may be known by that name elsewhere, and a range holds other records. */
static Doubt doubt_from_neighbours(Str before, Str after) {
    static Pattern range_before = WORDS("(?:\\d|" LINK_WITH_ID REST_OF_LINK ")" RANGE "$");
    static Pattern range_after =
        WORDS("^(?:-\\d{2,}\\b|" RANGE "\\[?(?:[A-Za-z]{2,}[- ])?\\d+\\b(?!-))");
    /* "pre-ADR-7" is a time, and ADR-6/ADR-7 no path. */
    static Pattern name_before = {
        .source = "(?:[[:alnum:]](?:_+|[.+:@=#])|(?<!\\b[Pp]re|\\b[Pp]ost|\\b[Nn]on)(?<=\\w)-|"
                  "(?<![\\d)\\]/])/|[(/]#|[$@])$"};
    static Pattern name_after = {
        .source =
            "^(?:[-_]+[[:alnum:]]|\\.[a-z][a-z\\d]{0,4}\\b|/(?![A-Z\\d])|[(@=]|:[\\w:]|\\[\\d-)"};
    static Pattern figure_after =
        WORDS("^(?:\\.\\d|,\\d{3}(?<!,0\\d\\d)\\b| ?(?:%(?!\\w)|[\\x{20AC}\\x{A3}])|"
              " (?&magnitudes))");
    if (pattern_find(&range_before, before, NULL) || pattern_find(&range_after, after, NULL))
        return IN_A_RANGE;
    if (pattern_find(&name_before, before, NULL) || pattern_find(&name_after, after, NULL))
        return IN_A_NAME;
    return pattern_find(&figure_after, after, NULL) ? A_QUANTITY : SURE;
}

/* The other end must be an ID too, since a dash may lead to a title or a date. */
bool link_text_ends_a_range(const TextFile *file, Span digits) {
    static Pattern range_before =
        WORDS("(?:" LINK_WITH_ID REST_OF_LINK "|DR" ID_GAP "\\d+)(?:-|" RANGE ")\\[[^][\\d]*$");
    static Pattern range_after =
        WORDS("^" REST_OF_LINK "(?:-|" RANGE ")(?:" LINK_WITH_ID "|[A-Z]*DR" ID_GAP "\\d)");
    Str after = line_rest(str_slice(file->text, digits.end, digits.end + TEXT_REACH), 0);
    return pattern_find(&range_before, text_before(file, digits.start), NULL) ||
           pattern_find(&range_after, after, NULL);
}

/* What may stand between a name and the ID: emphasis, and the list's earlier IDs. */
#define UP_TO_THE_ID "[*_`\\[]*(?:[A-Z]*DR" ID_GAP "\\d+" AND ")*$(?!\\n)"
#define NAME "(?<![\\w./-])([A-Za-z][\\p{L}\\d/-]*+)"

/* "Cosmos SDK ADR-7", "that team's ADR-7", and the second of "Cosmos ADR-6 and ADR-7". A sentence
 * may be wrapped after the name. Code is a name whatever it says, and so is a URL. */
static Certainty after_a_name(const TextFile *file, size_t start) {
    static Pattern name = WORDS("(?|" NAME "(?:((?&apostrophe)s)\\s+(?:[>*#/]+ )?|[*_]* )|"
                                "\\p{Ll} " NAME "\\r?\\n\\h*(?:(?:[>#]|//) )?|"
                                "()(`[A-Za-z][A-Za-z/-]*`|://[^\\s)]*\\)) )" UP_TO_THE_ID);
    Str before = str_before(file->text, start, TEXT_REACH);
    Match match;
    if (!pattern_find(&name, before, &match))
        return CERTAIN;
    if (match.group[2].len)
        return MAY_BE_ANOTHER_PROJECTS;
    Str word = match.group[1];
    if (is_digit(str_last(word)) || !names_take_for_a_project(file->names, file->arena, word))
        return CERTAIN;
    /* A capital says little at the start of a sentence: "Honours ADR-7". */
    Str lead = str_trim_end(text_before(file, span_of(file->text, word).start), " *_");
    bool is_plain = str_skip(word, 1, is_lower) == word.len && !IS_LISTED(word, outsiders);
    return is_plain && !is_alnum(str_last(lead)) && !is_one_of(str_last(lead), ",(")
               ? LIKELY
               : MAY_BE_ANOTHER_PROJECTS;
}

/* "ADR-7 of the Lantern project", "ADR-7 in the platform repository" */
static bool belongs_to_a_name(const TextFile *file, Str after) {
    static Pattern owner = WORDS("^[*_`]* (?i:(?&of) (?:(?&articles) )?)[*_`\\[]*" NAME);
    static Pattern project =
        WORDS("^[*_`]* (?&within) (?:(?&articles) )?[*_`\\[]*" NAME "[*_`\\]]* (?&projects)");
    Match match;
    if (pattern_find(&project, after, &match))
        return !IS_LISTED(match.group[1], citing) &&
               !word_is_in(path_name(file->names->workspace->root), match.group[1]);
    return pattern_find(&owner, after, &match) &&
           names_take_for_a_project(file->names, file->arena, match.group[1]);
}

/* Beside the URL of another document with that number, it is that one's label. */
static bool labels_a_url(const Identity *record, Str line) {
    static Pattern url = {.source = "://[^\\s<>)]*/([^\\s<>)/#]*\\d[^\\s<>)/#]*)"};
    for (Match match; pattern_next(&url, &line, &match);) {
        FileName name = name_read(match.group[1]);
        if (name.kind == NAME_NUMBERED && name.title.len &&
            str_to_number(name.number.digits) == record->number &&
            !str_contains_fold(match.group[1], record->stem))
            return true;
    }
    return false;
}

/* `docs/adr/0012` and `docs/adr/0012-*.md` are as good as IDs, but `other/docs/adr/0012` is not. */
static Doubt doubt_of_path(const Identity *record, Str before, Str folder, Str after) {
    static Pattern path = {.source = "\\w[\\w.-]*/(?:[\\w-][\\w.-]*/)*$"};
    Match match;
    Str written =
        pattern_find(&path, before, &match) ? str_through(match.group[0], folder) : folder;
    if (is_one_of(str_at(after, 0), "-_.") && is_alnum(str_at(after, 1)))
        return IN_A_NAME;
    if (written.len > folder.len && !str_contains_fold(record->place, written))
        return (Doubt){MAY_BE_ANOTHER_PROJECTS, "its path is not the records'"};
    return SURE;
}

static Doubt doubt_of(const Numeral *numeral, const Identity *record, Prefix prefix) {
    const TextFile *file = numeral->file;
    size_t start = prefix.word.start;
    Str before = text_before(file, start);
    Str after = numeral->after;
    Number written = {str_span(file->text, prefix.word), numeral->digits};
    if (str_at(file->text, prefix.word.end + prefix.is_plural) == '/')
        return doubt_of_path(record, before, written.prefix, after);
    Doubt doubt = doubt_from_neighbours(before, after);
    Certainty after_name = after_a_name(file, start);
    if (doubt.reason && after_name != MAY_BE_ANOTHER_PROJECTS)
        return doubt;
    if (after_name != CERTAIN)
        return (Doubt){after_name, "it follows a name that may be another project's"};
    if (belongs_to_a_name(file, after))
        return (Doubt){MAY_BE_ANOTHER_PROJECTS, "it may be another project's, which it names"};
    if (labels_a_url(record, str_through(before, after)))
        return (Doubt){MAY_BE_ANOTHER_PROJECTS, "it stands beside another document's URL"};
    /* A record's own keys hold nothing but what people read. */
    bool is_a_key = start < file->body_start &&
                    catalog_collection_around(&file->names->workspace->catalog, file->path);
    /* Backticks only mark a word. */
    bool is_quoted = is_one_of(str_last(before), "\"'") &&
                     str_at(after, str_at(after, 0) == '\\') == str_last(before);
    if (!is_a_key && is_quoted)
        return (Doubt){LIKELY, "it is a whole quoted value"};
    if (!is_a_key && !numeral_is_in_running_text(numeral, start))
        return (Doubt){LIKELY, "it is in code or data, outside any comment or sentence"};
    if (prefix.kind == PREFIX_LOOSE)
        written.prefix = (Str){0};
    if (prefix.kind == PREFIX_ALIKE || !names_have_spelling(file->names, record, written))
        return (Doubt){LIKELY, "the records are not cited in that spelling"};
    return SURE;
}

static Mention id_if(bool fits, const Numeral *numeral, size_t start, Doubt doubt) {
    return (Mention){fits ? MENTION_ID : MENTION_NONE,
                     {start, numeral->span.end},
                     numeral->span,
                     .doubt = doubt};
}

/* The end of `before` that could be a list. In a line of data, the search would start over at each
 * of hundreds of numbers. */
static Str list_at_end(Str before) {
    size_t start = before.len;
    while (start && !is_one_of(before.data[start - 1], "\"':;(>="))
        start--;
    return str_from(before, start);
}

/* The 12 of `ADRs 10, 11 and 12`. */
static Mention in_a_list(const Numeral *numeral, const Identity *record) {
    static Pattern list = WORDS("(?<!\\d)(\\d+)(?:" JOINT "\\d+)*(?:(-|" RANGE ")|(" AND "#?))$");
    Match match;
    if (!pattern_find(&list, list_at_end(numeral->before), &match))
        return (Mention){0};
    Str first = match.group[1];
    Prefix prefix = find_prefix(numeral->file, span_of(numeral->file->text, first).start, record);
    /* "ADR-0011, 12 March" */
    bool is_alike = str_at(first, 0) != '0' || numeral->digits.len == first.len;
    if (!prefix.kind || (!numeral->is_padded &&
                         (prefix.kind != PREFIX_OWN || !(is_alike || str_is(match.group[3], "/")))))
        return (Mention){0};
    Doubt doubt = NO_PLAIN_ID;
    if (match.group[2].len)
        doubt = IN_A_RANGE;
    else if (numeral->is_padded || (prefix.is_plural && is_alike))
        doubt = doubt_of(numeral, record, prefix);
    return id_if(true, numeral, numeral->span.start, doubt);
}

/* Among the records, or within a page of text that speaks of them, 0012 alone is often one.
 * Anywhere else it is nearly always a migration or a ticket. */
static Mention alone(const Numeral *numeral, const Identity *record) {
    enum { PAGE = 4096 };
    static Pattern joined_before = {.source = "(?:[[:alnum:]][-_.:]?|\\d,|\\b[A-Z]{3,} )$"};
    static Pattern joined_after = {.source = "^(?:[-.:,]\\d|[-_]\\w+[-_.]\\w)"};
    TextFile *file = numeral->file;
    size_t at = numeral->span.start;
    if (!numeral->is_padded || !str_equal(numeral->digits, record->digits) ||
        text_in_code_block(file, at) || pattern_find(&joined_before, numeral->before, NULL) ||
        pattern_find(&joined_after, numeral->after, NULL))
        return (Mention){0};
    Str above = file->body || text_in_comment(file, at) ? str_before(file->text, at, PAGE)
                                                        : numeral->before;
    return id_if((file->body && path_within(file->path, record->place)) ||
                     str_contains(above, record->prefix) ||
                     (record->place.len && str_contains(above, record->place)),
                 numeral, at, NO_PLAIN_ID);
}

Mention numeral_as_id_of(const Numeral *numeral, const Identity *record) {
    const TextFile *file = numeral->file;
    Prefix prefix = find_prefix(file, numeral->span.start, record);
    if (!prefix.kind) {
        Mention listed = in_a_list(numeral, record);
        return listed.kind ? listed : alone(numeral, record);
    }
    size_t start = prefix.word.start;
    Str written = str_slice(file->text, start, numeral->span.end);
    bool is_padded = numeral->is_padded ||
                     (numeral->digits.len > 2 && str_equal(numeral->digits, record->digits));
    bool is_in_capitals = is_upper(str_at(written, 0)) && is_upper(str_at(written, 1));
    /* "Decision 3" is as often a part of one record, and "ADRs: 3" a count. */
    if (prefix.kind != PREFIX_OWN && !is_padded && !str_has_any(written, "/"))
        return id_if(prefix.kind == PREFIX_LOOSE && is_in_capitals && !prefix.is_plural, numeral,
                     start, NO_PLAIN_ID);
    /* In code, `adr2` is the second of some variables. */
    if (!is_padded && !str_has_any(written, "- #/") && !(is_in_capitals && file->body))
        return id_if(is_in_capitals, numeral, start, NO_PLAIN_ID);
    /* The template's name, whatever the team calls its records. */
    if (str_starts(written, STR("MADR ")) && numeral->digits.len == 1)
        return id_if(true, numeral, start, A_QUANTITY);
    bool is_a_variable = !file->body && str_has_any(written, "_");
    return id_if(true, numeral, start,
                 is_a_variable ? IN_A_NAME : doubt_of(numeral, record, prefix));
}
