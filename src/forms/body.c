#include "forms/body.h"

#include "forms/builder.h"
#include "forms/form.h"
#include "words/lexicon.h"

/* A record has a handful of statements. More than this is prose or data, and is left alone. */
enum { MAX_STATEMENTS = 256 };

#define ADDRESS_OF_FORM(name) &form_##name,
static const Form *const FORMS[] = {BODY_FORMS(ADDRESS_OF_FORM)};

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
    bool is_pseudo_heading =
        markdown_is_text(markdown, line) && !markdown_line(markdown, line)->depth &&
        str_starts(text, STR("**")) &&
        str_find(str_from(text, 2), STR("**")) + STR("****").len == text.len &&
        !split_known_label(reader, line, &split) &&
        !(label_split(text, &split) &&
          (is_familiar_label(split.label) || str_starts_fold(split.label, STR("meta"))));
    bool is_subtitle = line == reader->first_heading + 1 && !str_starts_fold(text, STR("**option"));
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
