#include "forms/body.h"

#include "base/utf8.h"
#include "forms/builder.h"
#include "forms/form.h"
#include "status/partial.h"
#include "words/decoration.h"
#include "words/lexicon.h"

/* A record has a handful of statements. More than this is prose or data, and is left alone. */
enum { MAX_STATEMENTS = 256 };
enum { LONGEST_LABEL = 96 };

#define ADDRESS_OF_FORM(name) &form_##name,
static const Form *const FORMS[] = {BODY_FORMS(ADDRESS_OF_FORM)};

static bool is_line_markup(char c) {
    return !is_letter(c) && (is_digit(c) || is_one_of(c, " #*-|_+.>)\t\r`[{:"));
}

static bool opens_with_label(const Settings *settings, Str text) {
    text = str_from(text, str_skip(text, 0, is_line_markup));
    for (size_t before = SIZE_MAX;
         text.len < before && (!is_ascii(str_at(text, 0)) || str_at(text, 0) == '<');) {
        before = text.len;
        text = without_leading_decoration(label_after_tags(label_trim(text)));
        text = str_from(text, str_skip(text, 0, is_line_markup));
    }
    if (settings->labels.count == 0 && !lexicon_may_open_field(text))
        return false;
    size_t length = 0;
    Key key = settings_label_at(settings, text, &length);
    if (key == KEY_SCOPE || key_is_supersession(key) || partial_supersession(text))
        return true;
    return key_is_label(key) && !is_alnum(str_at(text, str_skip(text, length, is_blank)));
}

/* In a table's row, or after another field on its line: `|`, `**`, or a dot's last byte. */
static bool has_later_label(const Settings *settings, Str line) {
    size_t colon = str_find_char(line, ':');
    if ((colon == NOT_FOUND || str_at(line, colon + 1) == '/') &&
        str_find_char(line, '|') == NOT_FOUND)
        return false;
    for (size_t at = 1; at < line.len; at++) {
        char c = line.data[at];
        bool ends_a_mark =
            c == '|' || (c == '*' && line.data[at - 1] == '*') || c == '\xB7' || c == '\xA2';
        if (ends_a_mark && opens_with_label(settings, str_slice(line, at + 1, at + LONGEST_LABEL)))
            return true;
    }
    return false;
}

bool body_has_labels(Str text, const Settings *settings) {
    while (text.len) {
        Str line = str_cut(&text, '\n');
        if (line.len && (opens_with_label(settings, line) || has_later_label(settings, line)))
            return true;
    }
    return false;
}

size_t body_title(const Markdown *markdown, const Settings *settings) {
    size_t first = markdown_next_heading(markdown, 0);
    if (first == markdown->lines.count)
        return NOT_FOUND;
    Str name = markdown_heading_name(markdown, first);
    bool is_section =
        (key_names_section(settings_label(settings, name)) && !label_is_doubtful(name)) ||
        lexicon_get(TERM_HEADING, name);
    return is_section ? NOT_FOUND : first;
}

/* Below `**Option 1: Redis**`, a list's `Status:` is that option's. Returns the line after the
 * list. */
static size_t skip_subordinate_list(const BodyReader *reader, size_t line, size_t limit) {
    const Markdown *markdown = reader->markdown;
    Str text = markdown_content(markdown, line);
    Labelled split;
    bool is_pseudo_heading = markdown_is_text(markdown, line) &&
                             !markdown_line(markdown, line)->depth && str_starts(text, STR("**")) &&
                             str_find(str_from(text, 2), STR("**")) + STR("****").len == text.len &&
                             !split_known_label(reader, line, &split) &&
                             !(label_split(text, &split) &&
                               (is_familiar_label(split.label) ||
                                LISTED_LENGTH(split.label, ANY_LANGUAGE, metadata_headings)));
    bool is_subtitle = line == reader->first_heading + 1 &&
                       !LISTED_LENGTH(str_from(text, STR("**").len), ANY_LANGUAGE, option);
    size_t end = line + 1;
    while (is_pseudo_heading && !is_subtitle && end < limit && markdown_line(markdown, end)->depth)
        end++;
    return end;
}

static size_t read_lines(BodyReader *reader, size_t line, size_t limit) {
    EACH_IN (const Form *const, form, FORMS) {
        size_t end = (*form)->read_lines ? (*form)->read_lines(reader, line, limit) : line;
        if (end > line)
            return end;
    }
    return skip_subordinate_list(reader, line, limit);
}

/* An amendment's `### Status` is not the record's. */
static void read_sections(BodyReader *reader, size_t from) {
    const Markdown *markdown = reader->markdown;
    uint8_t main_level = UINT8_MAX;
    for (size_t at = from; at < markdown->lines.count;
         at = markdown_next_heading(markdown, at + 1)) {
        if (markdown_line(markdown, at)->level > main_level)
            continue;
        main_level = markdown_line(markdown, at)->level;
        EACH_IN (const Form *const, form, FORMS)
            if ((*form)->read_section)
                (*form)->read_section(reader, at);
    }
}

void body_read_lines(BodyReader *reader, size_t from, size_t to) {
    for (size_t first = reader->statements->count;
         from < to && reader->statements->count - first <= MAX_STATEMENTS;)
        from = read_lines(reader, from, to);
}

void body_read(Arena *arena, Arena *scratch, const Markdown *markdown, const Settings *settings,
               StatementList *statements) {
    size_t title = body_title(markdown, settings);
    size_t sections = markdown_next_heading(markdown, title == NOT_FOUND ? 0 : title + 1);
    BodyReader reader = {arena,      scratch,
                         markdown,   settings,
                         statements, markdown_next_heading(markdown, 0),
                         sections,   .run_end = NOT_FOUND};
    size_t keys = statements->count;
    body_read_lines(&reader, 0, reader.first_heading);
    body_read_lines(&reader, reader.first_heading, sections);
    read_sections(&reader, sections);
    if (statements->count - keys > MAX_STATEMENTS)
        statements->count = keys;
}
