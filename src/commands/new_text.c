/* Copies the lines of a new record: of a template all, and of a record those that are usual. */
#include "commands/new_record.h"

#include "base/buf.h"
#include "base/lines.h"
#include "base/poll.h"
#include "base/splicer.h"
#include "base/utf8.h"
#include "edit/demands.h"
#include "forms/edit.h"
#include "markdown/table.h"
#include "snapshot/snapshot.h"
#include "style/style.h"
#include "tools/tool.h"
#include "words/decoration.h"

/* MADR 4's, less the optional ones that most teams drop. */
#define MADR_SECTIONS                                                                              \
    "## Context and Problem Statement\n\n## Considered Options\n\n## Decision Outcome\n\n"         \
    "### Consequences\n"

typedef struct {
    const NewRecord *record;
    Poll parts; /* each model's lines, labels and headings */
    Buf out;
    Str line_break;
    bool has[KEY_COUNT]; /* what the body states so far */
} Writer;

/* What is to be copied from one example's body. */
typedef struct {
    const Example *example;
    bool *keeps; /* for each line */
    Splicer splicer;
} Copy;

static Str label_part(Arena *arena, const Field *field) {
    return CONCAT(arena, field->place == IN_BODY ? STR("field ") : STR("key "),
                  text_recase(arena, field->label, RECASE_LOWER));
}

static Str heading_part(Arena *arena, const Markdown *body, size_t line) {
    return text_recase(arena, markdown_heading_name(body, line), RECASE_LOWER);
}

/* Labels and headings count by their words, and again as they are written. */
static StrList parts_of_example(Arena *arena, const Example *example) {
    const Markdown *body = example->body;
    StrList parts = {0};
    EACH (const Field, field, example->fields) {
        PUSH(arena, &parts, label_part(arena, field));
        if (field->place == IN_BODY && field->statement)
            PUSH(arena, &parts, str_through(markdown_source(body, field->line), field->label));
    }
    for (size_t line = 0; line < body->lines.count; line++) {
        if (line < example->head_end || markdown_is_heading(body, line))
            PUSH(arena, &parts, markdown_source(body, line));
        if (line != example->title && markdown_is_heading(body, line))
            PUSH(arena, &parts, heading_part(arena, body, line));
    }
    str_list_sort_unique(&parts);
    return parts;
}

static Share share_of(const Writer *writer, Str part) {
    return (Share){poll_share(&writer->parts, part).yes, writer->record->models.count};
}

/* The latest of those that have the most of what is usual. */
static const Example *choose_model(Writer *writer) {
    Arena *arena = writer->out.arena;
    EACH (const Example, model, writer->record->models) {
        StrList parts = parts_of_example(arena, model);
        EACH (const Str, part, parts)
            poll_cast(&writer->parts, *part, NULL);
    }
    const Example *best = NULL;
    size_t most = 0;
    EACH (const Example, model, writer->record->models) {
        StrList parts = parts_of_example(arena, model);
        size_t usual = 0;
        EACH (const Str, part, parts)
            usual += is_majority(share_of(writer, *part));
        if (!best || usual > most) {
            best = model;
            most = usual;
        }
    }
    return best;
}

/* Of its first section; 0 if it has none. */
static size_t section_level(const Example *example) {
    const Markdown *body = example->body;
    return example->head_end < body->lines.count ? markdown_line(body, example->head_end)->level
                                                 : 0;
}

/* One that lacks most of the records' usual sections is out of use. One that has them only at a
 * deeper level is a guide to writing. */
static bool template_is_in_use(const Writer *writer, const Example *model) {
    Arena *arena = writer->out.arena;
    const Example *template = &writer->record->template;
    const Markdown *body = template->body;
    StrList offered = {0};
    size_t depth = section_level(model) > section_level(template) ? section_level(model)
                                                                  : section_level(template);
    for (size_t line = 0; line < body->lines.count; line++)
        if (markdown_is_heading(body, line) && markdown_line(body, line)->level <= depth)
            PUSH(arena, &offered, heading_part(arena, body, line));
    Share lacking = {0};
    for (size_t line = model->head_end; line < model->body->lines.count;
         line = markdown_section_end(model->body, line)) {
        Str part = heading_part(arena, model->body, line);
        if (is_usual(writer->record, share_of(writer, part)))
            share_cast(&lacking, !str_list_has(offered, part));
    }
    return !is_majority(lacking);
}

static void add_line(Writer *writer, Str text) {
    buf_add(&writer->out, text);
    buf_add(&writer->out, writer->line_break);
}

static void add_paragraph(Writer *writer, Str text) {
    if (writer->out.len)
        add_line(writer, (Str){0});
    add_line(writer, text);
}

static bool states_relation(const Field *field) {
    return key_is_relation(key_meaning(field->key)) && field->value.len &&
           !says_nothing(str_trim_set(field->value, "[]\"'"));
}

/* A model's field stays if most have it. What it says of other records is its own. */
static bool is_wanted(const Writer *writer, const Example *example, const Field *field) {
    if (example->record->is_template)
        return true;
    Share share = share_of(writer, label_part(writer->out.arena, field));
    if (states_relation(field) || field->key == KEY_COMPLETED || field->key == KEY_STATUS_NOTE)
        return is_usual(writer->record, share) &&
               (field->place == IN_FRONTMATTER ||
                (field->line < example->head_end && !key_is_supersession(field->key)));
    return is_majority(share) ||
           (field->key == KEY_STATUS && field->place == IN_BODY &&
            record_stated_status(example->record) &&
            record_stated_status(example->record)->statement == field->statement);
}

/* What the template has in the field, as it is written, if that is a placeholder or is the same as
 * in `like`; else empty. A made-up reference would be a finding, and two pages at the template's
 * address would break the site. */
static Str offered_value(const NewRecord *record, const Field *like) {
    const Field *field = example_field(&record->template, like);
    if (!field || states_relation(field))
        return STR("");
    Str written = field->place == IN_BODY
                      ? str_from(field->value, 0)
                      : str_span(record->template.body->text, field->statement->entry->value);
    bool is_default =
        str_equal(field->value, like->value) && !str_among(field->label, "permalink|slug|url");
    return is_default || is_placeholder(str_trim_set(written, "\"'")) ? written : STR("");
}

static Str key_line(const NewRecord *record, const Example *example, const Field *field) {
    const Statement *key = field->statement;
    Str whole = str_trim(str_span(example->body->text, statement_extent(key)));
    Str value = new_own_value(record, field);
    if (!str_is_set(value)) {
        Str shared = new_shared_value(record, field);
        if (shared.len)
            return shared;
        value = offered_value(record, field);
        if (example->record->is_template ? value.len > 0
                                         : statement_is_blank(key) && !str_has_any(whole, "\n"))
            return whole;
        if (value.len == 0 || str_has_any(value, "\n") || str_starts(value, STR("- ")))
            value = key->shape == SHAPE_LIST ? STR("[]") : STR("");
    }
    return CONCAT(record->arena, field->label, value.len ? STR(": ") : STR(":"), value);
}

/* The first record of all is dated, and so is any where the settings demand it. */
static void add_date_key(Writer *writer, const Example *example) {
    const NewRecord *record = writer->record;
    Str wanted = record->snapshot->settings->date_key;
    bool is_due = wanted.len || record->needs_date || record->models.count == 0;
    EACH (const Field, field, example->fields)
        is_due &= wanted.len ? !phrase_equal(field->label, wanted) : field->key != KEY_DATE;
    if (is_due)
        add_line(writer, CONCAT(record->arena,
                                scalar_write(record->arena, wanted.len ? wanted : STR("date"),
                                             STYLE_PLAIN, false),
                                STR(": "), date_day(record->arena, record->own.day)));
}

/* A template's comments stay. */
static void add_keys(Writer *writer, const Example *example) {
    const Frontmatter *frontmatter = &example->record->document.frontmatter;
    Str text = example->body->text;
    bool is_whole = example->record->is_template;
    size_t at = frontmatter->yaml.start;
    if (frontmatter->is_below_comment &&
        (is_whole || is_majority(share_with(writer->record->snapshot, example->record,
                                            PRACTICE_BELOW_COMMENT))))
        buf_add(&writer->out, str_slice(text, utf8_bom_length(text), at));
    else
        add_line(writer, STR("---"));
    size_t empty = writer->out.len;
    EACH (const Field, field, example->fields) {
        if (field->place == IN_BODY || !is_wanted(writer, example, field))
            continue;
        Span extent = span_of(text, str_trim(str_span(text, statement_extent(field->statement))));
        buf_add(&writer->out, is_whole ? str_slice(text, at, extent.start) : (Str){0});
        buf_add(&writer->out, key_line(writer->record, example, field));
        buf_add(&writer->out, is_whole ? (Str){0} : writer->line_break);
        at = extent.end;
    }
    buf_add(&writer->out, is_whole ? str_slice(text, at, frontmatter->yaml.end) : (Str){0});
    if (writer->out.len == empty) {
        writer->out = (Buf){writer->out.arena};
        return;
    }
    add_date_key(writer, example);
    add_line(writer, STR("---"));
}

static void keep_lines(Copy *copy, size_t from, size_t to, bool keeps) {
    for (size_t line = from; line < to; line++)
        copy->keeps[line] = keeps;
}

/* With the lines that wrap it. A value that leaves takes the space before it along. */
static void replace_value(const Writer *writer, Copy *copy, const Field *field, Str value) {
    const Markdown *body = copy->example->body;
    if (field->value.len == 0) {
        if (value.len && field->statement)
            PUSH(copy->splicer.arena, &copy->splicer.splices,
                 blank_fill(copy->splicer.arena, body, field->statement, value));
        return;
    }
    Span span = span_of(body->text, field->value);
    size_t line = markdown_line_at(body, span.start);
    size_t end = markdown_line(body, line)->span.end;
    keep_lines(copy, line + 1, markdown_line_at(body, span.end - 1) + 1, false);
    copy->keeps[line] |= value.len || (field->is_cell && copy->keeps[field->line]);
    if (span.end > end) /* a hard break stays */
        value = CONCAT(copy->splicer.arena, value, line_rest(body->text, span.end));
    /* A record's comment is left over from its template. log4brains takes any for the value. */
    bool drops_comment = !copy->example->record->is_template || writer->record->for_log4brains;
    if (span.end > end ||
        (drops_comment && str_starts(str_trim(str_slice(body->text, span.end, end)), STR("<!--"))))
        span.end = end;
    span.start -= value.len == 0 && str_at(body->text, span.start - 1) == ' ';
    splicer_replace(&copy->splicer, span.start, span.end, value);
}

static void copy_field(Writer *writer, Copy *copy, const Field *field) {
    const Example *example = copy->example;
    Str value = new_own_value(writer->record, field);
    bool is_section = field->statement && field->statement->form == &form_section;
    if (!is_wanted(writer, example, field)) {
        replace_value(writer, copy, field, STR(""));
        return;
    }
    writer->has[field->key] = copy->keeps[field->line] = true;
    if (!str_is_set(value))
        value = new_shared_value(writer->record, field);
    if (!str_is_set(value) && !example->record->is_template) {
        value = is_section ? STR("") : offered_value(writer->record, field);
        if (str_has_any(value, field->is_cell ? "\n|" : "\n"))
            value = STR("");
    }
    if (str_is_set(value))
        replace_value(writer, copy, field, value);
}

static void copy_title(const NewRecord *record, Copy *copy) {
    const Markdown *body = copy->example->body;
    size_t line = copy->example->title;
    Str old = markdown_content(body, line);
    /* A comment in place of the title is its placeholder; one after it is guidance. */
    if (!str_starts(old, STR("<!--")) || !str_ends(old, STR("-->")))
        old = str_trim_end(str_slice(old, 0, str_find(old, STR("<!--"))), " \t");
    Str title = new_title(record, old);
    /* With no `#` before it, a title such as `1. A` or `- A` would open a list. */
    size_t mark = str_skip(title, 0, is_digit);
    if (markdown_is_underlined(body, line) &&
        is_one_of(str_at(title, mark), mark ? ".)" : "-+>#=~"))
        title = CONCAT(record->arena, str_slice(title, 0, mark), STR("\\"), str_from(title, mark));
    Span span = span_of(body->text, old);
    splicer_replace(&copy->splicer, span.start,
                    line_ends_at(body->text, span.end) ? line_end(body->text, span.end) : span.end,
                    title);
    copy->keeps[line] = true;
}

/* `## 5. Consequences` and `### 5.1 Good` count on from the sections that stay. */
static void number_sections(Copy *copy) {
    static Pattern numbered = {.source = "^[*_]*(0|[1-9]\\d?)(?:[.)]\\h|(\\.\\d))"};
    const Markdown *body = copy->example->body;
    size_t first = NOT_FOUND;
    unsigned long long number = 0;
    for (size_t line = copy->example->head_end; line < body->lines.count;
         line = markdown_next_heading(body, line + 1)) {
        Match match;
        if (!pattern_find(&numbered, markdown_content(body, line), &match))
            continue;
        if (first == NOT_FOUND) {
            first = line;
            number = str_to_number(match.group[1]);
        }
        bool is_section = markdown_line(body, line)->level <= markdown_line(body, first)->level;
        if (!copy->keeps[line] || is_section == str_is_set(match.group[2]))
            continue;
        number += is_section;
        Span span = span_of(body->text, match.group[1]);
        splicer_replace(&copy->splicer, span.start, span.end,
                        str_format(copy->splicer.arena, "%llu", number - 1));
    }
}

/* With the list that may hold its values. */
static bool is_in_a_field(const Example *model, size_t line) {
    size_t lead = line;
    while (lead && markdown_line(model->body, lead)->depth)
        lead--;
    EACH (const Field, field, model->fields)
        if (field->place == IN_BODY &&
            (span_holds((Span){lead, line + 1}, field->line) ||
             (field->statement && span_holds(field->statement->layout->lines,
                                             markdown_line(model->body, line)->span.start))))
            return true;
    return false;
}

/* The same in every model, as a site's component or a link to the index is. Fields have their own
 * rules, and a new record has earned no status yet. */
static bool is_fixed_text(const Writer *writer, const Example *model, size_t line) {
    Str text = markdown_source(model->body, line);
    Share share = share_of(writer, text);
    return is_unbroken_habit(share) && !is_in_a_field(model, line) &&
           markdown_line(model->body, line)->kind != LINE_CODE &&
           !status_is_mentioned(text, STATUS_NONE);
}

/* Between the title and the next heading, each block that is fixed text throughout. */
static void keep_fixed_text(const Writer *writer, Copy *copy) {
    const Example *model = copy->example;
    const Markdown *body = model->body;
    size_t start = model->title == NOT_FOUND ? 0 : model->title + 1;
    size_t end = markdown_next_heading(body, start);
    bool is_fixed = true;
    for (size_t line = start; line < end; line++) {
        is_fixed &= is_fixed_text(writer, model, line);
        if (line + 1 < end && (markdown_is_adjacent(body, line + 1) ||
                               markdown_in_comment(body, markdown_line(body, line)->span.end)))
            continue;
        if (is_fixed)
            keep_lines(copy, start, line + 1, true);
        start = line + 1;
        is_fixed = true;
    }
}

/* The usual headings and rules, and above the title a text that is mostly usual, as a licence is.
 */
static void keep_usual(const Writer *writer, Copy *copy) {
    const Example *model = copy->example;
    const Markdown *body = model->body;
    Share preamble = {0};
    for (size_t line = 0; line < model->head_end; line++) {
        bool is_shared = is_usual(writer->record, share_of(writer, markdown_source(body, line)));
        copy->keeps[line] = is_shared && markdown_line(body, line)->kind == LINE_RULE;
        if (model->title != NOT_FOUND && line < model->title)
            share_cast(&preamble, is_shared);
    }
    if (is_majority(preamble))
        keep_lines(copy, 0, model->title, true);
    Map sections = {.arena = writer->out.arena};
    for (size_t line = model->head_end; line < body->lines.count;) {
        Str part = heading_part(writer->out.arena, body, line);
        Share share = share_of(writer, part);
        bool is_section =
            markdown_line(body, line)->level <= markdown_line(body, model->head_end)->level;
        /* A single record does not show which of its subsections the next will have. */
        copy->keeps[line] =
            is_majority(share) && (is_section ? map_add(&sections, part) : share.yes > 1);
        line = copy->keeps[line] ? markdown_next_heading(body, line + 1)
                                 : markdown_section_end(body, line);
    }
}

/* All but the sections that the head has already. */
static void keep_template(const Writer *writer, Copy *copy, size_t from) {
    const Example *template = copy->example;
    const Markdown *body = template->body;
    bool is_repeated = false;
    for (size_t line = from; line < body->lines.count; line++) {
        if (from > 0 && markdown_is_heading(body, line)) {
            Str name = markdown_heading_name(body, line);
            Key key = settings_label(template->record->settings, name);
            is_repeated = is_word_for_title(name) ||
                          ((key == KEY_STATUS || key == KEY_DATE) && writer->has[key]);
        }
        copy->keeps[line] = !is_repeated;
    }
}

/* A template's history opens with an entry for today: `* {date}: {changelog}`, or a table's row.
 * Further down, a date may be about something else. */
static void date_first_entry(const NewRecord *record, Copy *copy) {
    static Pattern open = {.source = "(?i)(?:^\\h*[-*+]|\\|)\\h*([\\[{<]date[\\]}>]|"
                                     "[\\[{<]?\\pL{4}-MM-\\pL\\pL[\\]}>]?)(?![-\\w(])"};
    const Example *template = copy->example;
    const Markdown *body = template->body;
    size_t end = markdown_next_heading(body, template->head_end + 1);
    size_t line = 0;
    EACH (const Field, field, template->fields)
        if (field->place == IN_BODY && field->line < end)
            line = field->line + 1 + (field->is_cell ? 2 : 0);
    for (Match match; line < end; line++) {
        if (markdown_is_text(body, line) &&
            pattern_find(&open, markdown_source(body, line), &match)) {
            Span span = span_of(body->text, match.group[1]);
            splicer_replace(&copy->splicer, span.start, span.end,
                            date_day(record->arena, record->own.day));
            return;
        }
    }
}

/* The `<!-- optional -->` of a template's heading goes where the records keep that heading bare. */
static void drop_heading_comments(const Writer *writer, Copy *copy) {
    const Markdown *body = copy->example->body;
    for (size_t line = copy->example->head_end; line < body->lines.count;
         line = markdown_next_heading(body, line + 1)) {
        Str heading = markdown_source(body, line);
        Str bare = str_trim_end(str_slice(heading, 0, str_find(heading, STR("<!--"))), " \t");
        if (str_ends(heading, STR("-->")) && is_usual(writer->record, share_of(writer, bare)))
            splicer_replace(&copy->splicer, span_of(body->text, bare).end,
                            span_of(body->text, heading).end, STR(""));
    }
}

/* A line that stays needs what frames it: its heading, its table's header, its underline. */
static void keep_frames(Copy *copy) {
    const Markdown *body = copy->example->body;
    bool *keeps = copy->keeps;
    size_t heading = NOT_FOUND;
    Span table = {0};
    for (size_t line = 0; line < body->lines.count; line++) {
        heading = markdown_is_heading(body, line) ? line : heading;
        if (table_end(body, line) > line)
            table = (Span){line, table_end(body, line)};
        if (keeps[line] && span_holds(table, line))
            keeps[table.start] = keeps[table.start + 1] = true;
        if (keeps[line] && heading != NOT_FOUND) {
            keeps[heading] = true;
            keep_lines(copy, heading + 1, heading + 1 + markdown_is_underlined(body, heading),
                       true);
        }
    }
}

/* `**Status: accepted, and so on` may have closed on a line that is not copied. */
static Str with_bold_closed(Arena *arena, Str line) {
    static Pattern open = {.source = "^[-*> ]*?\\*\\*[^*]+$"};
    return pattern_find(&open, line, NULL) ? CONCAT(arena, str_trim_end(line, " "), STR("**"))
                                           : line;
}

/* Lines that were next to each other keep their distance. Others get a blank line between them,
 * unless they were in one block. */
static void add_kept(Writer *writer, Copy *copy, Span lines) {
    Arena *arena = writer->out.arena;
    const Markdown *body = copy->example->body;
    SpliceList splices = copy->splicer.splices;
    if (!splices_sort(arena, &splices))
        splices.count = 0;
    size_t start = copy->example->record->document.frontmatter.end;
    tables_keep_aligned(arena, body->text, start, &splices);
    bool is_apart = true;
    for (size_t line = lines.start; line < lines.end; line++) {
        Span span = markdown_line(body, line)->span;
        is_apart |= !markdown_is_adjacent(body, line);
        if (!copy->keeps[line])
            continue;
        size_t blanks = is_apart || markdown_is_heading(body, line);
        if (line == 0)
            blanks = lines_count_breaks(str_slice(body->text, start, span.start));
        else if (line > lines.start && copy->keeps[line - 1])
            blanks = lines_count_breaks(str_slice(
                         body->text, markdown_line(body, line - 1)->span.end, span.start)) -
                     1;
        while (writer->out.len && blanks--)
            add_line(writer, (Str){0});
        Str text = splices_apply_within(arena, body->text, span, splices);
        bool is_whole = copy->example->record->is_template;
        add_line(writer, is_whole ? text : with_bold_closed(arena, text));
        is_apart = false;
    }
}

static void add_body(Writer *writer, const Example *example, Span lines) {
    Arena *arena = writer->out.arena;
    Copy copy = {example,
                 NEW_ARRAY(arena, bool, example->body->lines.count + 1),
                 {arena, example->body->text}};
    if (example->record->is_template) {
        keep_template(writer, &copy, lines.start);
        date_first_entry(writer->record, &copy);
        drop_heading_comments(writer, &copy);
    } else {
        keep_usual(writer, &copy);
        keep_fixed_text(writer, &copy);
        number_sections(&copy);
    }
    if (span_holds(lines, example->title))
        copy_title(writer->record, &copy);
    EACH (const Field, field, example->fields)
        if (span_holds(lines, field->line) &&
            (copy.keeps[field->line] || !example->record->is_template))
            copy_field(writer, &copy, field);
    keep_frames(&copy);
    add_kept(writer, &copy, lines);
}

static void add_required_sections(Writer *writer) {
    Arena *arena = writer->out.arena;
    Document document = document_open(arena, NULL, str_copy(arena, buf_str(&writer->out)));
    StrList missing = demands_missing_sections(arena, &document, writer->record->sections);
    EACH (const Str, section, missing)
        add_paragraph(writer, CONCAT(arena, STR("## "),
                                     markdown_escape(arena, str_trim_end(*section, "* "))));
}

/* Under a tool that cannot read frontmatter, the form is that tool's. */
static Str first_form(const NewRecord *record) {
    if (record->for_log4brains)
        return STR("# Title\n\n- Status: proposed\n- Date: YYYY-MM-DD\n\n" MADR_SECTIONS);
    if (tool_reading(record->snapshot->cache->workspace, record->own.identity->place,
                     TOOL_MISREADS_ANY_FRONTMATTER | TOOL_MISREADS_NEW_FRONTMATTER))
        return STR("# NUMBER. TITLE\n\nDate: YYYY-MM-DD\n\n## Status\n\nProposed\n\n## Context\n\n"
                   "## Decision\n\n## Consequences\n");
    return STR("---\nstatus:\n---\n\n# Title\n\n" MADR_SECTIONS);
}

/* Else a template does. Where it has no fields either, both may have some that are not read. */
static bool models_give_head(const NewRecord *record) {
    Share with_fields = {0};
    EACH (const Example, model, record->models)
        share_cast(&with_fields, model->fields.count);
    return is_usual(record, with_fields) ||
           (is_usual(record, share_against(with_fields)) && record->template.fields.count);
}

static bool has_title(const Example *example) {
    return example->title != NOT_FOUND ||
           record_statement(example->record, KEY_TITLE, IN_FRONTMATTER);
}

/* Some leave the title to the file's name, and to a site's menu. */
static bool models_are_untitled(const NewRecord *record) {
    Share untitled = {0};
    EACH (const Example, model, record->models)
        share_cast(&untitled, !has_title(model) && model->record->identity->title.len);
    return is_habit(untitled);
}

Str new_text(NewRecord *record) {
    Arena *arena = record->arena;
    Example *template = &record->template;
    Writer writer = {record, .parts = {arena}, .out = {arena}};
    const Example *model = choose_model(&writer);
    if (!model && !template->record)
        *template =
            example_read(arena, template_of_text(record->snapshot, (Str){0}, first_form(record)));
    if (model && template->record && !template_is_in_use(&writer, model))
        *template = (Example){0};
    const Example *rest = model && !template->record ? model : template;
    const Example *head = models_give_head(record) ? model : rest;
    writer.line_break = lines_break_of(head->body->text);
    if (head->record->document.frontmatter.exists)
        add_keys(&writer, head);
    if (!has_title(head) && !models_are_untitled(record))
        add_paragraph(&writer, CONCAT(arena, STR("# "), new_title(record, (Str){0})));
    add_body(&writer, head, (Span){0, head == rest ? head->body->lines.count : head->head_end});
    if (head != rest)
        add_body(&writer, rest, (Span){rest->head_end, rest->body->lines.count});
    add_required_sections(&writer);
    return buf_str(&writer.out);
}
