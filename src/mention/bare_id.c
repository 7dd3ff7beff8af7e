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
#define JOINT "(?:" AND "#?|-|" RANGE ")"

static const Doubt IN_A_NAME = {LIKELY, "it is part of a name"};
static const Doubt IN_A_RANGE = {LIKELY, "it is part of a range"};
static const Doubt NO_PLAIN_ID = {MAY_BE_NO_ID, "it is no plain ID"};
static const Doubt A_QUANTITY = {MAY_BE_NO_ID, "it may be a version or a quantity"};

typedef struct {
    const Spellings *spellings;
    TextFile *file;
    const Identity *record;
    Numeral numeral;
} Question;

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

/* The prefix that `text` ends in. */
static Prefix last_word(const Spellings *spellings, Str text, const Identity *record,
                        bool is_folder) {
    size_t start = text.len;
    while (start && text.len - start < TEXT_REACH && is_alnum(text.data[start - 1]))
        start--;
    /* "one\nADR-7", in a string */
    start += str_at(text, start - 1) == '\\' && is_one_of(str_at(text, start), "nt");
    Str word = str_from(text, start);
    if (ends_in_word(text, record->prefix))
        return (Prefix){PREFIX_OWN, {text.len - record->prefix.len, text.len}};
    if (spellings_have_prefix(spellings, record, word))
        return (Prefix){PREFIX_OWN, {start, text.len}};
    if (is_folder && ends_in_word(text, path_name(record->place)))
        return (Prefix){PREFIX_LOOSE, {text.len - path_name(record->place).len, text.len}};
    /* "Decision 12". The acronyms among these are someone's own. */
    for (Str rest = STR(ID_GENERAL_PREFIXES); rest.len;) {
        Str phrase = str_cut(&rest, '|');
        if (!str_ends(phrase, STR("dr")) && ends_in_word(text, phrase))
            return (Prefix){PREFIX_LOOSE, {text.len - phrase.len, text.len}};
    }
    bool is_alike = str_ends(word, STR(USUAL_PREFIX)) && word.len <= STR("xxADR").len &&
                    !catalog_knows_prefix(spellings->catalog, word);
    return (Prefix){is_alike ? PREFIX_ALIKE : PREFIX_NONE, {start, text.len}};
}

static Prefix find_prefix(const Spellings *spellings, Str text, size_t digits,
                          const Identity *record) {
    static Pattern gap = {
        .source =
            "(?i)(?:(?: no\\.)?" ID_GAP
            "|(-?\\r?\\n[ \\t]*(?:(?:[>*#]|//[/!]?) +)?)|([*_\"]*:[*_]* *[\"'`]?|/))$(?!\\n)"};
    enum { LONGEST_GAP = 24 };
    Match match;
    if (!pattern_find(
            &gap, str_slice(text, digits > LONGEST_GAP ? digits - LONGEST_GAP : 0, digits), &match))
        return (Prefix){0};
    /* A line may be wrapped inside an ID, but a small number there starts an item of a list. */
    if (match.group[1].len && str_at(text, digits) != '0')
        return (Prefix){0};
    Str before = str_slice(text, 0, digits - match.group[0].len);
    bool is_folder = str_is(match.group[2], "/");
    Prefix prefix = last_word(spellings, before, record, is_folder);
    if (!prefix.kind && str_last(before) == 's') {
        prefix = last_word(spellings, str_slice(before, 0, before.len - 1), record, is_folder);
        prefix.is_plural = true;
    }
    if (prefix.kind == PREFIX_OWN && match.group[2].len)
        prefix.kind = PREFIX_LOOSE;
    return prefix;
}

size_t id_prefix_start(const TextFile *file, size_t digits, const Identity *record) {
    Str text = file->text;
    Prefix prefix = find_prefix(&file->names->spellings, text, digits, record);
    bool counts = prefix.kind == PREFIX_OWN || (prefix.kind && str_at(text, digits) == '0');
    return counts ? prefix.word.start : NOT_FOUND;
}

/* A thing may be known by that name elsewhere, and a range holds other records. */
static Doubt doubt_from_neighbours(Str before, Str after) {
    static Pattern range_before = WORDS("\\d" RANGE "$");
    static Pattern range_after =
        WORDS("^(?:-\\d{2,}\\b|" RANGE "(?:[A-Za-z]{2,}[- ])?\\d+\\b(?!-))");
    /* "pre-ADR-7" is a time, and ADR-6/ADR-7 no path. */
    static Pattern name_before = {
        .source = "(?:[[:alnum:]](?:_+|[.+:@=#])|(?<!\\b[Pp]re|\\b[Pp]ost|\\b[Nn]on)(?<=\\w)-|"
                  "(?<![\\d)\\]/])/|[(/]#|[$@])$"};
    static Pattern name_after = {
        .source = "^(?:[-_]+[[:alnum:]]|\\.[a-z][a-z\\d]{0,4}\\b|/(?![A-Z\\d])|[(@=]|:[\\w:])"};
    static Pattern figure_after =
        WORDS("^(?:\\.\\d|,\\d{3}(?<!,0\\d\\d)\\b| ?(?:%(?!\\w)|[\\x{20AC}\\x{A3}])|"
              " (?&magnitudes))");
    if (pattern_find(&range_before, before, NULL) || pattern_find(&range_after, after, NULL))
        return IN_A_RANGE;
    if (pattern_find(&name_before, before, NULL) || pattern_find(&name_after, after, NULL))
        return IN_A_NAME;
    return pattern_find(&figure_after, after, NULL) ? A_QUANTITY : (Doubt){0};
}

/* In prose and in comments, backticks only mark a word. */
static bool is_whole_value(const Question *question, Span id) {
    Str text = question->file->text;
    char quote = str_at(text, id.start - 1);
    Str after = str_from(text, id.end + (str_at(text, id.end) == '\\'));
    return is_one_of(quote, "\"'") && str_at(after, 0) == quote;
}

/* What may stand between a name and the ID: emphasis, and the list's earlier IDs. */
#define UP_TO_THE_ID "[*_`\\[]*(?:[A-Z]*DR" ID_GAP "\\d+" AND ")*$(?!\\n)"
#define NAME "(?<![\\w./-])([A-Za-z][\\p{L}\\d/-]*+)"

/* "Cosmos SDK ADR-7", "that team's ADR-7", and the second of "Cosmos ADR-6 and ADR-7". A sentence
 * may be wrapped after the name. */
static bool follows_a_name(const Question *question, size_t start) {
    enum { NEAR = 160 };
    static Pattern word = WORDS(NAME "(?:(['\\x{2019}]s)\\s+(?:[>*#/]+ )?|[*_]* )" UP_TO_THE_ID);
    static Pattern wrapped = WORDS("\\p{Ll} " NAME "\\r?\\n\\h*(?:(?:[>#]|//) )?" UP_TO_THE_ID);
    /* As code or as a link, even a common word is a name. */
    static Pattern marked =
        WORDS("(?:`[A-Za-z][A-Za-z/-]*`|\\[[^][\\d]+]\\(https?:[^)]*\\)) " UP_TO_THE_ID);
    Str before = str_slice(question->file->text, start > NEAR ? start - NEAR : 0, start);
    Match match;
    if (!pattern_find(&word, before, &match) && !pattern_find(&wrapped, before, &match))
        return pattern_find(&marked, before, NULL);
    return match.group[2].len || (!is_digit(str_last(match.group[1])) &&
                                  spellings_take_for_a_name(question->spellings, match.group[1]));
}

/* "ADR-7 of the Lantern project", "ADR-7 in the platform repository" */
static bool belongs_to_a_name(const Question *question, Str after) {
    static Pattern owner = WORDS("^[*_`]* (?i:(?&of) (?:(?&articles) )?)[*_`\\[]*" NAME);
    static Pattern project =
        WORDS("^[*_`]* (?&within) (?:(?&articles) )?[*_`\\[]*" NAME "[*_`\\]]* (?&projects)");
    Match match;
    if (pattern_find(&project, after, &match))
        return !IS_LISTED(match.group[1], citing) &&
               !word_is_in(question->spellings->project, match.group[1]);
    return pattern_find(&owner, after, &match) &&
           spellings_take_for_a_name(question->spellings, match.group[1]);
}

/* Beside the URL of another document with that number, it is that one's label. */
static bool labels_a_url(const Question *question, Str line) {
    static Pattern url = {.source = "://[^\\s<>)]*/([^\\s<>)/#]*\\d[^\\s<>)/#]*)"};
    for (Match match; pattern_find(&url, line, &match);
         line = str_from(line, span_of(line, match.group[0]).end)) {
        FileName name = name_read(match.group[1]);
        if (name.kind == NAME_NUMBERED && name.title.len &&
            str_to_number(name.number.digits) == question->record->number &&
            !str_contains_fold(match.group[1], question->record->stem))
            return true;
    }
    return false;
}

/* `docs/adr/0012` and `docs/adr/0012-*.md` are as good as IDs, but `other/docs/adr/0012` is not. */
static Doubt doubt_of_path(const Question *question, Str before, Str folder, Str after) {
    static Pattern path = {.source = "\\w[\\w.-]*/(?:[\\w-][\\w.-]*/)*$"};
    Match match;
    Str written =
        pattern_find(&path, before, &match) ? str_through(match.group[0], folder) : folder;
    if (is_one_of(str_at(after, 0), "-_.") && is_alnum(str_at(after, 1)))
        return IN_A_NAME;
    if (written.len > folder.len && !str_contains_fold(question->record->place, written))
        return (Doubt){MAY_BE_ANOTHER_PROJECTS, "its path is not the records'"};
    return (Doubt){0};
}

/* `id` runs from the prefix to the end of the numeral. */
static Doubt doubt_of(const Question *question, Prefix prefix, Span id) {
    TextFile *file = question->file;
    Str before = text_before(file, id.start);
    Str after = text_after(file, id.end);
    Number written = {str_span(file->text, prefix.word), question->numeral.digits};
    if (str_at(file->text, prefix.word.end + prefix.is_plural) == '/')
        return doubt_of_path(question, before, written.prefix, after);
    Doubt doubt = doubt_from_neighbours(before, after);
    if (doubt.reason)
        return doubt;
    /* A record's own keys hold nothing but what people read. */
    bool is_in_a_record = file->body && id.start < file->body_start &&
                          catalog_collection_around(question->spellings->catalog, file->path);
    if (!is_in_a_record && is_whole_value(question, id))
        return (Doubt){LIKELY, "it is a whole quoted value"};
    if (!is_in_a_record && !text_is_running(file, id))
        return (Doubt){LIKELY, "it is in code or data, outside any comment or sentence"};
    if (follows_a_name(question, id.start))
        return (Doubt){LIKELY, "it follows a name that may be another project's"};
    if (belongs_to_a_name(question, after))
        return (Doubt){MAY_BE_ANOTHER_PROJECTS, "it may be another project's, which it names"};
    if (labels_a_url(question, str_through(before, after)))
        return (Doubt){MAY_BE_ANOTHER_PROJECTS, "it stands beside another document's URL"};
    if (prefix.kind == PREFIX_LOOSE)
        written.prefix = (Str){0};
    return prefix.kind != PREFIX_ALIKE &&
                   spellings_have(question->spellings, question->record, written)
               ? (Doubt){0}
               : (Doubt){LIKELY, "the records are not cited in that spelling"};
}

/* The 12 of `ADRs 10, 11 and 12`. */
static IdShape judge_in_list(const Question *question) {
    static Pattern list = WORDS("(?<!\\d)(\\d+)(?:" JOINT "\\d+)*(" JOINT ")$");
    static Pattern range = WORDS("^(?:-|" RANGE ")$");
    Numeral numeral = question->numeral;
    const TextFile *file = question->file;
    Str text = file->text;
    Match match;
    if (!pattern_find(&list, text_before(file, numeral.span.start), &match))
        return (IdShape){0};
    Str first = match.group[1];
    Prefix prefix =
        find_prefix(question->spellings, text, span_of(text, first).start, question->record);
    if (!prefix.kind || (prefix.kind != PREFIX_OWN && !numeral_is_padded(numeral)))
        return (IdShape){0};
    bool is_alike = str_at(first, 0) != '0' || numeral.digits.len == first.len;
    /* "ADR-0011, 12 March" */
    if (!is_alike && !numeral_is_padded(numeral) && !str_is(match.group[2], "/"))
        return (IdShape){0};
    if (pattern_find(&range, match.group[2], NULL))
        return (IdShape){true, numeral.span.start, IN_A_RANGE};
    if (!numeral_is_padded(numeral) && !(prefix.is_plural && is_alike))
        return (IdShape){true, numeral.span.start, NO_PLAIN_ID};
    return (IdShape){true, numeral.span.start,
                     doubt_of(question, prefix, (Span){prefix.word.start, numeral.span.end})};
}

/* Among the records, or below a line that speaks of them, 0012 alone is often one. */
static IdShape judge_alone(const Question *question) {
    enum { LINE_REACH = 120, TABLE_REACH = 4096 };
    static Pattern joined_before = {.source = "(?:[[:alnum:]][-_.:]?|\\d,|\\b[A-Z]{3,} )$"};
    static Pattern joined_after = {.source = "^(?:[-.:,]\\d|[-_]\\w+[-_.]\\w)"};
    const TextFile *file = question->file;
    const Identity *record = question->record;
    Numeral numeral = question->numeral;
    Str before = text_before(file, numeral.span.start);
    /* A table's header may be far above its row; a comment is only wrapped. */
    size_t reach = before.len;
    if (file->body)
        reach = TABLE_REACH;
    else if (text_in_comment(question->file, numeral.span.start))
        reach += LINE_REACH;
    Str above = str_slice(file->text, numeral.span.start > reach ? numeral.span.start - reach : 0,
                          numeral.span.start);
    bool fits = numeral_is_padded(numeral) && str_equal(numeral.digits, record->digits) &&
                !text_in_code_block(file, numeral.span.start) &&
                !pattern_find(&joined_before, before, NULL) &&
                !pattern_find(&joined_after, text_after(file, numeral.span.end), NULL) &&
                ((file->body && path_within(file->path, record->place)) ||
                 str_contains(above, record->prefix) ||
                 (record->place.len && str_contains(above, record->place)));
    return (IdShape){fits, numeral.span.start, NO_PLAIN_ID};
}

IdShape id_shape(TextFile *file, Numeral numeral, const Identity *record) {
    const Spellings *spellings = &file->names->spellings;
    Question question = {spellings, file, record, numeral};
    Prefix prefix = find_prefix(spellings, file->text, numeral.span.start, record);
    if (!prefix.kind) {
        IdShape listed = judge_in_list(&question);
        return listed.fits ? listed : judge_alone(&question);
    }
    Span id = {prefix.word.start, numeral.span.end};
    Str written = str_span(file->text, id);
    bool is_padded = numeral_is_padded(numeral) ||
                     (numeral.digits.len > 2 && str_equal(numeral.digits, record->digits));
    bool is_in_capitals = is_upper(str_at(written, 0)) && is_upper(str_at(written, 1));
    /* "Decision 3" is as often a part of one record, and "ADRs: 3" a count. */
    if (prefix.kind != PREFIX_OWN && !is_padded && !str_has_any(written, "/"))
        return (IdShape){prefix.kind == PREFIX_LOOSE && is_in_capitals && !prefix.is_plural,
                         id.start, NO_PLAIN_ID};
    /* In code, `adr2` is the second of some variables. */
    if (!is_padded && !str_has_any(written, "- #/") && !(is_in_capitals && file->body))
        return (IdShape){is_in_capitals, id.start, NO_PLAIN_ID};
    /* The template's name, whatever the team calls its records. */
    if (str_starts(written, STR("MADR ")) && numeral.digits.len == 1)
        return (IdShape){true, id.start, A_QUANTITY};
    if (!file->body && str_has_any(written, "_"))
        return (IdShape){true, id.start, IN_A_NAME};
    return (IdShape){true, id.start, doubt_of(&question, prefix, id)};
}
