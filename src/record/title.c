#include "record/title.h"

#include "base/lines.h"
#include "base/path.h"
#include "base/utf8.h"
#include "markdown/link.h"
#include "record/record.h"
#include "words/id.h"
#include "words/lexicon.h"

enum { LONGEST_TITLE = 2048 };

#define JOINT "[" TITLE_JOINTS "]"
#define PREFIXED "([A-Za-z][A-Za-z _-]{0,40}?)" ID_GAP "(\\d{1,9}|" ID_PLACEHOLDER ")"
#define LABELLED "((?i:" USUAL_PREFIX ")): (0\\d{1,8})"
#define LISTED "()(\\d{1,9})(?=[.:)\\x{3001}\\x{FF0E}\\x{FF1A}](?!\\d)|\\s+(?&dash)\\s)"
#define PADDED "()(0\\d{1,8})"

/* How a title opens with a number. All are slices of it. */
typedef struct {
    Str prefix;
    Str digits; /* empty if it does not */
    Str letter; /* of `ADR-7a`, or the `.1` of `ADR-007.1` */
    Str joint;
    Str words;
} Numbered;

/* `12-factor apps`, `2024 roadmap` and `3.5 upgrade` open with no record's number. */
static Numbered split_title(Str title) {
    static Pattern numbered = {.source = "^(?:(?&emoji)+\\h*)?[*_\\[]*(?|" PREFIXED "|" LABELLED
                                         "|" LISTED "|" PADDED
                                         ")([a-z]?|(?<=\\d{3})\\.\\d+)(?!\\w|[-.]\\d)\\]?\\s*"
                                         "(,(?=\\s+\\D)|(?:[.:)]\\s*)?(?:(?![.:])" JOINT ")?)\\s*"};
    static Pattern as_a_name = {.source = "^" PADDED "()(_)(?=\\pL)"};
    Match match;
    if (!pattern_find(&numbered, title, &match) && !pattern_find(&as_a_name, title, &match))
        return (Numbered){0};
    return (Numbered){match.group[1], match.group[2], match.group[3], match.group[4],
                      str_from(title, match.group[0].len)};
}

static bool is_own_prefix(Str prefix, const Identity *identity) {
    return !prefix.len || prefix_is_general(prefix) || phrase_equal(prefix, identity->prefix);
}

Str numbering_in_title(Str title, const Identity *identity) {
    Numbered parts =
        identity->digits.len && !identity->sub.len ? split_title(title) : (Numbered){0};
    bool may_be_a_day = !parts.prefix.len && !parts.joint.len && parts.digits.len < 3; /* 05 May */
    return !parts.letter.len && !may_be_a_day && is_own_prefix(parts.prefix, identity)
               ? parts.digits
               : (Str){0};
}

bool title_check(Str title, Error *error) {
    for (size_t i = 0; i < title.len; i++)
        if (is_control(title.data[i]))
            return error_set(error, ERROR_USAGE, "a title is one line, with no control characters");
    return (title.len && utf8_is_valid(title)) ||
           error_set(error, ERROR_USAGE,
                     title.len ? "the title is not UTF-8" : "the title is empty");
}

Str title_without_numbering(Str title, const Identity *identity) {
    Numbered parts = split_title(title);
    if (!parts.digits.len && str_starts_fold(title, STR(USUAL_PREFIX ": ")))
        return str_trim(str_from(title, STR(USUAL_PREFIX ": ").len));
    /* Emphasis that opens before the number closes after the words, so both stay. */
    bool is_number =
        parts.words.len && !is_one_of(str_at(title, 0), "*_") &&
        (is_own_prefix(parts.prefix, identity) || str_among(parts.prefix, ID_SERIES_PREFIXES) ||
         (parts.joint.len && str_at(parts.digits, 0) == '0' &&
          str_equal(parts.digits, identity->digits)));
    return is_number && (parts.joint.len || !is_digit(str_at(parts.words, 0))) ? parts.words
                                                                               : title;
}

/* The number in a `title` key or one such as `id`, as a slice of its value. */
static Str numbering_in_key(const Statement *statement, const Identity *identity) {
    Str value = statement_text(statement);
    if (!statement_is_key(statement) || statement->shape != SHAPE_SCALAR ||
        identity->digits.len == 0 || identity->sub.len)
        return (Str){0};
    if (statement->key == KEY_TITLE)
        return numbering_in_title(value, identity);
    if (statement->key != KEY_OTHER || !label_is_for_id(statement->label))
        return (Str){0};
    return str_all(value, is_digit) ? value : numbering_in_title(value, identity);
}

/* `[0001-kiln](0001-kiln.md), revisited` has that record's number. */
static bool opens_with_link_to_another(Str heading, const Identity *identity) {
    Link link;
    return link_read(heading, (LinkList){0}, &link) && link.kind == LINK_INLINE &&
           name_is_markdown(link_path(link.target)) &&
           !str_equal(path_name(link_path(link.target)), path_name(identity->path));
}

OwnNumbers numbering_read(Arena *arena, const Document *document, const Title *title) {
    Arena scratch = {0};
    VEC(OwnNumber) numbers = {0};
    /* Under a title in frontmatter, `## 1. Introduction` is a section. */
    if (title->level == 1 && !document_is_broken(document)) {
        Str heading = str_span(document->text, title->span);
        Str digits = numbering_in_title(heading, document->identity);
        if (digits.len && !opens_with_link_to_another(heading, document->identity))
            PUSH(&scratch, &numbers,
                 (OwnNumber){NULL, heading, digits, span_of(document->text, digits)});
    }
    Statements keys = document_keys(document);
    EACH (const Statement, key, keys) {
        Str digits = numbering_in_key(key, document->identity);
        if (digits.len == 0)
            continue;
        Span span = str_is_slice_of(digits, document->text) ? span_of(document->text, digits)
                                                            : key->items.items[0].span;
        PUSH(&scratch, &numbers, (OwnNumber){key, statement_text(key), digits, span});
    }
    OwnNumbers kept = {COPY_OF(arena, numbers)};
    arena_free(&scratch);
    return kept;
}

bool numbering_is_whole_title(Str title, const Identity *identity) {
    title = str_trim_set(title, "*_`[] .:");
    /* `1984` may be a title. */
    if (title.len && str_all(title, is_digit) && str_at(title, 0) != '0')
        return identity->digits.len && numbering_agrees(title, identity);
    Str number = numbering_in_title(title, identity);
    return number.len && span_of(title, number).end == title.len;
}

Str numbering_joint(Str id) {
    return is_one_of(str_last(str_trim_end(id, "*_`")), ".:") ? STR(" ") : STR(": ");
}

bool numbering_agrees(Str number, const Identity *identity) {
    return !numbering_is_placeholder(number) && str_to_number(number) == identity->number;
}

Str numbering_write(Arena *arena, uint64_t value, Str old, Str digits) {
    bool is_padded = str_at(old, 0) == '0' && old.len > 1;
    size_t width = is_padded                                                ? old.len
                   : numbering_is_placeholder(old) || old.len >= digits.len ? digits.len
                                                                            : 0;
    return str_format(arena, "%0*llu", (int)width, (unsigned long long)value);
}

bool title_is_a_name(Str title, const Identity *identity) {
    static Pattern slug = {.source = "^[-_][a-z][a-z\\d_-]*$"};
    if (identity->title.len == 0 || str_has_any(title, " ") || !str_has_any(title, "-_"))
        return false;
    Str stem = identity->stem;
    Str number = str_slice(stem, 0, str_skip(stem, str_until(stem, "0123456789"), is_digit));
    return str_equal(title, stem) || (identity->digits.len && str_starts(title, number) &&
                                      pattern_find(&slug, str_from(title, number.len), NULL));
}

Str title_in_key(const Record *record) {
    Str title = statement_text(record_statement(record, KEY_TITLE, IN_FRONTMATTER));
    return numbering_is_whole_title(title, record->identity) ||
                   title_is_a_name(title, record->identity)
               ? (Str){0}
               : title;
}

/* `title: Retire wheel #2`. People set a real comment off with a space: `# to be agreed`. */
static bool is_key_cut(const Record *record) {
    static Pattern rest = {.source = "^\\h+#(?:[^\\s#]|\\h+\\d)"};
    const Statement *key = record_statement(record, KEY_TITLE, IN_FRONTMATTER);
    return key && key->items.count && key->items.items[0].style == STYLE_PLAIN &&
           pattern_find(&rest, line_rest(record->document.text, key->items.items[0].span.end),
                        NULL);
}

static Str plain_text(Arena *arena, Str source) {
    Arena scratch = {0};
    Str plain = markdown_plain_text(&scratch, str_slice(source, 0, LONGEST_TITLE));
    plain = str_equal(plain, source) ? source : str_copy(arena, plain);
    arena_free(&scratch);
    return plain;
}

/* The lines up to the first heading at least. What follows a heading changes nothing above it, so
 * a body that nobody has needed is parsed only that far. */
static Markdown read_opening(Arena *scratch, const Document *document) {
    Str text = document->text;
    Span opening = {document->frontmatter.end, document->frontmatter.end};
    while (opening.end < text.len && text.data[opening.end] != '#')
        opening.end = line_next(text, opening.end);
    opening.end = line_next(text, opening.end);
    if (!document->has_labels && opening.end < text.len) {
        Markdown start = markdown_read(scratch, text, opening);
        if (markdown_next_heading(&start, 0) < start.lines.count)
            return start;
    }
    return *document_body(document);
}

static Title find_heading(const Document *document, const Settings *settings) {
    /* Where the fences are broken, nobody knows where the body starts. */
    if (document_is_broken(document) && !document->frontmatter.exists)
        return (Title){NOT_FOUND};
    Arena scratch = {0};
    Markdown opening = read_opening(&scratch, document);
    Title title = {body_title(&opening, settings)};
    if (title.line != NOT_FOUND) {
        title.level = markdown_line(&opening, title.line)->level;
        title.span = span_of(document->text, markdown_content(&opening, title.line));
    }
    arena_free(&scratch);
    return title;
}

Title title_read(Arena *arena, const Record *record) {
    Title title = find_heading(&record->document, record->settings);
    Str heading = title.line == NOT_FOUND
                      ? statement_text(record_statement(record, KEY_TITLE, IN_FRONTMATTER))
                      : str_span(record->document.text, title.span);
    Str key = title_in_key(record);
    title.words =
        title_without_numbering(plain_text(arena, key.len ? key : heading), record->identity);
    title.is_cut = key.len && is_key_cut(record);
    bool cannot_be_copied = str_has_any(heading, "\n") || str_contains(heading, STR("<!--")) ||
                            str_contains(heading, STR("]("));
    title.heading = cannot_be_copied ? plain_text(arena, heading) : heading;
    return title;
}

bool record_is_template(const Record *record) {
    Str heading = str_span(record->document.text, record->title.span);
    static Pattern ends_as_one = WORDS("(?&templates)$");
    bool is_zeroth = record->identity->digits.len && record->identity->number == 0;
    return (is_zeroth && pattern_find(&ends_as_one, heading, NULL)) ||
           title_is_only_template(record->identity->title) ||
           title_is_only_template(title_without_numbering(heading, record->identity));
}
