#include "document/body.h"

#include "base/lines.h"
#include "base/map.h"
#include "document/body_value.h"

/* A record has a handful of fields. More than this is prose or a data table, and is left alone. */
enum { MAX_BODY_FIELDS = 256 };

typedef struct {
    Arena *arena;
    Arena *scratch;
    Document *document;
    const Labels *labels;
    Outline outline;
    size_t first_heading;
    size_t run_start; /* the lines of the latest fields that touch each other */
    size_t run_end;
} Reader;

static const Line *line_at(const Reader *reader, size_t line) {
    return &reader->outline.lines.items[line];
}

static bool is_text(const Reader *reader, size_t line) {
    return line < reader->outline.lines.count && line_at(reader, line)->kind == LINE_TEXT &&
           !line_at(reader, line)->quoted;
}

static bool is_labelled(const Reader *reader, size_t line) {
    Labelled split;
    return label_split(outline_content(&reader->outline, line), &split);
}

static bool is_underlined(const Reader *reader, size_t line) {
    Str source = str_trim(str_span(reader->outline.text, line_at(reader, line)->span));
    return line_at(reader, line)->kind == LINE_HEADING && str_at(source, 0) != '#';
}

static FieldDraft start(const Reader *reader, FieldForm form, size_t line, Str label) {
    FieldDraft draft =
        draft_start(reader->arena, reader->scratch, &reader->outline, form, line, label);
    draft.layout.leads = line <= reader->first_heading;
    return draft;
}

static void add_field(Reader *reader, FieldDraft *draft, size_t end) {
    PUSH(reader->scratch, &reader->document->fields, draft_finish(draft, end));
}

/* Whether the text above would run into what follows the lines [first, end) once they are gone,
 * as when `---` turns it into a heading. */
static bool holds_text_apart(Reader *reader, size_t first, size_t end) {
    const Outline *outline = &reader->outline;
    if (reader->run_end != first || !outline_is_adjacent(outline, first))
        reader->run_start = first;
    reader->run_end = end;
    size_t above = reader->run_start - 1;
    if (!outline_is_adjacent(outline, reader->run_start) || !is_text(reader, above))
        return false;
    if (!outline_is_adjacent(outline, end))
        return str_last(outline_content(outline, above)) == '\\';
    return line_at(reader, end)->kind == LINE_MARKUP || is_underlined(reader, end);
}

/* Unindented lines that continue a bullet are a paragraph without it, and `---` would underline
 * that. */
static bool shields_lazy_lines(const Reader *reader, size_t from) {
    size_t end = from;
    while (is_text(reader, end) && !line_at(reader, end)->opens_block)
        end++;
    return end > from && outline_is_adjacent(&reader->outline, end) &&
           line_at(reader, end)->kind == LINE_MARKUP;
}

/* The end of what is nested in a bullet, looking from the line `from` on. */
static size_t end_of_bullet(const Reader *reader, size_t from, size_t limit) {
    for (; from < limit; from++) {
        const Line *line = line_at(reader, from);
        bool is_nested = line->kind == LINE_MARKUP || line->depth > (line->opens_item ? 1 : 0);
        if (!is_nested || !is_blank(reader->outline.text.data[line->span.start]))
            break;
    }
    return from;
}

/* After a bare label, the value may be the list or paragraph below it. */
static size_t read_value_below(const Reader *reader, FieldDraft *draft, size_t from, size_t limit) {
    if (from >= limit || (is_text(reader, from) && is_labelled(reader, from)))
        return from;
    size_t end = from + 1;
    while (end < limit &&
           (outline_is_adjacent(&reader->outline, end) || line_at(reader, end)->depth))
        end++;
    draft->layout.tentative = !is_text(reader, from) || !line_at(reader, from)->opens_item;
    return draft_add_lines(draft, from, end);
}

static size_t read_line(Reader *reader, size_t at, size_t limit) {
    const Outline *outline = &reader->outline;
    const Line *line = line_at(reader, at);
    Str source = str_span(outline->text, line->span);
    bool is_bullet = line->opens_item && line->depth == 1 && !is_digit(str_at(str_trim(source), 0));
    bool is_plain = !line->opens_item && (line->depth == 0 || !is_blank(source.data[0]));
    Labelled split;
    if (!(is_bullet || is_plain) || !label_split(outline_content(outline, at), &split) ||
        label_use(reader->labels, split.label) == LABEL_UNKNOWN)
        return at + 1;
    if (!line->opens_block && is_lower(source.data[0]) && !is_labelled(reader, at - 1))
        return at + 1; /* a sentence that happens to wrap before "date:" */

    FieldDraft draft = start(reader, FORM_LINE, at, split.label);
    draft.layout.tentative = !split.has_colon;
    size_t end = draft_add_wrapped(&draft, split.value, at);
    if (is_bullet) {
        end = draft_add_lines(&draft, end, end_of_bullet(reader, end, limit));
    } else if (draft.field.items.count == 0) {
        end = read_value_below(reader, &draft, end, limit);
    }
    /* What follows in the same paragraph may be the rest of the value. */
    draft.layout.has_more |=
        is_text(reader, end) && !line_at(reader, end)->opens_block && !is_labelled(reader, end);
    draft.layout.pinned =
        holds_text_apart(reader, at, end) || (is_bullet && shields_lazy_lines(reader, end));
    add_field(reader, &draft, end);
    return end;
}

/* False unless the row has exactly two cells. */
static bool split_row(const Reader *reader, size_t line, Str cells[2]) {
    Str row = outline_content(&reader->outline, line);
    size_t count = 0;
    size_t start = str_at(row, 0) == '|' ? 1 : 0;
    for (size_t at = start; at <= row.len; at++) {
        if (at < row.len ? row.data[at] != '|' || row.data[at - 1] == '\\' : at == start)
            continue;
        if (count == 2)
            return false;
        cells[count++] = label_trim(str_slice(row, start, at));
        start = at + 1;
    }
    return count == 2;
}

static bool opens_table(const Reader *reader, size_t at) {
    if (!is_text(reader, at + 1) || !outline_is_adjacent(&reader->outline, at + 1))
        return false;
    Str delimiter = outline_content(&reader->outline, at + 1);
    return str_skip_set(delimiter, 0, "|-: \t") == delimiter.len && str_has_any(delimiter, "|") &&
           str_has_any(delimiter, "-");
}

static Str cell_label(Str cell) {
    return label_trim(str_trim_set(cell, "*_: "));
}

static bool is_known(const Reader *reader, Str cell) {
    return label_use(reader->labels, cell_label(cell)) != LABEL_UNKNOWN;
}

static size_t read_table(Reader *reader, size_t header) {
    const Outline *outline = &reader->outline;
    size_t end = header + 2;
    while (is_text(reader, end) && !line_at(reader, end)->opens_block)
        end++;
    Str cells[2];
    /* With a label over the second column, the fields run across, not down. */
    if (line_at(reader, header)->depth || !split_row(reader, header, cells) ||
        is_known(reader, cells[1]))
        return end;

    Table *table = NEW(reader->arena, Table);
    table->header = is_known(reader, cells[0])    ? HEADER_IS_A_ROW
                    : cells[0].len + cells[1].len ? HEADER_TITLES
                                                  : HEADER_EMPTY;
    table->frame = (Span){line_at(reader, header)->span.start,
                          line_next(outline->text, line_at(reader, header + 1)->span.end)};
    table->rows = end - header - (table->header == HEADER_IS_A_ROW ? 1 : 2);
    for (size_t row = header; row < end; row++) {
        if (!split_row(reader, row, cells) || !is_known(reader, cells[0]))
            continue;
        FieldDraft draft = start(reader, FORM_TABLE, row, cell_label(cells[0]));
        draft.layout.table = table;
        draft.layout.pinned = row == header && holds_text_apart(reader, header, end);
        draft_add_value(&draft, cells[1]);
        add_field(reader, &draft, row + 1);
    }
    return end;
}

static void read_links(Reader *reader, size_t heading) {
    size_t end = outline_next_heading(&reader->outline, heading + 1);
    for (size_t at = heading + 1; at < end; at++) {
        Labelled split;
        if (!is_text(reader, at) || line_at(reader, at)->depth > 1 ||
            !line_at(reader, at)->opens_block ||
            !label_split_link(reader->labels, outline_content(&reader->outline, at), &split))
            continue;
        FieldDraft draft = start(reader, FORM_LINK, at, split.label);
        draft.layout.pinned = true;
        add_field(reader, &draft, draft_add_wrapped(&draft, split.value, at));
    }
}

/* `## Status`, or `## Status: accepted`. */
static bool split_heading(const Reader *reader, size_t heading, Labelled *split) {
    /* Else it may be the heading that ends the head, with its section out of sight. */
    if (!label_may_open(reader->labels,
                        str_span(reader->outline.text, line_at(reader, heading)->span)))
        return false;
    Str content = outline_content(&reader->outline, heading);
    Str name = label_trim(outline_heading_name(&reader->outline, heading));
    *split = (Labelled){.label = name, .value = str_from(content, str_find(content, STR("<!--")))};
    if (label_use(reader->labels, name) >= LABEL_SECTION)
        return true;
    return !is_underlined(reader, heading) && label_split(content, split) && split->has_colon &&
           label_use(reader->labels, split->label) >= LABEL_SECTION;
}

static void read_section(Reader *reader, size_t heading, Labelled split) {
    const Outline *outline = &reader->outline;
    size_t first = heading + 1;
    if (is_underlined(reader, heading)) {
        if (first == outline->lines.count || line_at(reader, first)->kind != LINE_MARKUP)
            return; /* only the first line of a longer heading */
        first++;
    }
    size_t end = outline_next_heading(outline, first);
    FieldDraft draft = start(reader, FORM_SECTION, heading, split.label);
    draft.layout.tentative = split.has_colon;
    draft_add_value(&draft, split.value);
    draft.layout.has_more |= end < outline_section_end(outline, heading);
    /* With `---` right under it, the value itself has become the next heading. */
    draft.layout.has_more |=
        end == first && end < outline->lines.count && is_underlined(reader, end);
    if (end > first && outline_is_rule(outline->text, line_at(reader, end - 1)->span.start))
        end--;
    draft_add_lines(&draft, first, end);
    draft.layout.pinned = holds_text_apart(reader, heading, end);
    add_field(reader, &draft, end);
}

/* Only the first section of a name counts. If there is another, the first stays in the body,
 * or the next run would take the other for the record's own. */
static void pin_section(Reader *reader, Str label) {
    EACH (Field, field, reader->document->fields) {
        if (field->form != FORM_SECTION || !str_equal_fold(field->key, label))
            continue;
        Layout pinned = *field->layout;
        pinned.pinned = true;
        field->layout = arena_copy(reader->arena, &pinned, sizeof pinned);
    }
}

static void read_sections(Reader *reader, size_t from) {
    const Outline *outline = &reader->outline;
    Map sections_seen = {.arena = reader->scratch};
    Map sections_pinned = {.arena = reader->scratch};
    uint8_t main_level = UINT8_MAX;
    for (size_t at = from; at < outline->lines.count; at = outline_next_heading(outline, at + 1)) {
        Labelled split;
        if (line_at(reader, at)->level > main_level)
            continue;
        main_level = line_at(reader, at)->level;
        if (str_among(outline_heading_name(outline, at), "links"))
            read_links(reader, at);
        if (!split_heading(reader, at, &split))
            continue;
        Str name = str_map(reader->scratch, split.label, to_lower);
        if (map_add(&sections_seen, name))
            read_section(reader, at, split);
        else if (map_add(&sections_pinned, name))
            pin_section(reader, split.label);
    }
}

static bool is_hash_heading(Str line) {
    size_t marks = str_skip_set(line, 0, "#");
    return marks >= 1 && marks <= STR("######").len && str_at(line, marks) == ' ' &&
           str_trim_set(line, "# \t\r").len;
}

/* Most bodies hold no metadata, or only at the top, and a scan of line starts is ten times as
 * fast as a parse. The head ends with the first heading after the last line that may be a field. */
static size_t find_head_end(const Document *document, const Labels *labels) {
    Str rest = str_from(document->text, document->body_start);
    size_t end = NOT_FOUND;
    bool open = false;
    while (rest.len) {
        Str line = str_cut(&rest, '\n');
        if (line.len == 0)
            continue;
        if (label_may_open(labels, line)) {
            open = true;
        } else if (open && is_hash_heading(line)) {
            open = false;
            end = document->text.len - rest.len;
        }
    }
    return open ? document->text.len : end;
}

size_t body_head_end(const Document *document, const Labels *labels) {
    size_t end = find_head_end(document, labels);
    return end == NOT_FOUND ? line_next(document->text, document->body_start) : end;
}

void body_read(Arena *arena, Arena *scratch, Document *document, const Labels *labels) {
    document->head_end = find_head_end(document, labels);
    if (document->head_end == NOT_FOUND) {
        document->head_end = body_head_end(document, labels);
        return;
    }
    Span head = {document->body_start, document->head_end};
    Reader reader = {arena,
                     scratch,
                     document,
                     labels,
                     outline_read(scratch, document->text, head),
                     .run_end = NOT_FOUND};
    reader.first_heading = outline_next_heading(&reader.outline, 0);
    size_t title = outline_title(&reader.outline);
    Labelled split;
    if (title != NOT_FOUND && split_heading(&reader, title, &split) && !split.has_colon)
        title = NOT_FOUND;
    size_t sections = outline_next_heading(&reader.outline, title == NOT_FOUND ? 0 : title + 1);

    size_t frontmatter_fields = document->fields.count;
    for (size_t at = 0; at < sections;) {
        if (!is_text(&reader, at))
            at++;
        else if (opens_table(&reader, at))
            at = read_table(&reader, at);
        else
            at = read_line(&reader, at, at < title && title < sections ? title : sections);
    }
    read_sections(&reader, sections);
    if (document->fields.count - frontmatter_fields > MAX_BODY_FIELDS)
        document->fields.count = frontmatter_fields;
}
