#include "record/title.h"

#include "base/lines.h"
#include "base/pattern.h"
#include "forms/body.h"
#include "record/record.h"

enum { LONGEST_TITLE = 2048 };

Str title_without_numbering(Str title, const Identity *identity) {
#define JOINT "[" TITLE_JOINTS "]"
#define GAP "\\s*(?:(?![.:])" JOINT "\\s*)?(?=\\D)"
    static Pattern numbering = {.source = "(?i)^" TITLE_EMOJI
                                          "(?:\\[?" ID_USUAL_PREFIX ID_GAP ID_DIGITS_PATTERN
                                          "\\]?(?:\\s*[.:])?|adr:|"
                                          "\\d+[.:\\x{3001}\\x{FF0E}\\x{FF1A}]|0\\d+)" GAP};
    static Pattern after_id = {.source = "^(?=\\W)(?!" JOINT "\\d)(?:\\s*[.:])?" GAP};
    static Pattern after_number = {.source = "^\\]?\\s*" JOINT "\\s*(?=\\S)"};
    Match match;
    Str number = numbering_in_title(title, identity);
    Str rest = number.len ? str_from(title, span_of(title, number).end) : (Str){0};
    /* Emphasis that opens before the number closes after the words, so both stay. */
    if (rest.len && !is_one_of(str_at(title, 0), "*_") && pattern_find(&after_number, rest, &match))
        return str_from(rest, match.group[0].len);
    if (identity->digits.len && str_starts_fold(title, identity->id) &&
        pattern_find(&after_id, str_from(title, identity->id.len), &match))
        return str_from(title, identity->id.len + match.group[0].len);
    return pattern_find(&numbering, title, &match) ? str_from(title, match.group[0].len) : title;
}

Str title_in_key(const Record *record) {
    Str title = statement_text(record_statement(record, KEY_TITLE, IN_FRONTMATTER));
    return numbering_is_whole_title(title, record->identity) ? (Str){0} : title;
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
    return title_is_only_template(record->identity->title) ||
           title_is_only_template(title_without_numbering(heading, record->identity));
}
