/* Copies the lines of a new record: of a template all, and of a record those that are usual. */
#include "commands/new_text.h"

#include "base/lines.h"
#include "forms/edit.h"
#include "markdown/table.h"

/* With the lines that wrap it. A value that leaves takes the space before it along. */
static void replace_value(const Copier *copier, Copy *copy, const Field *field, Str value) {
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
    bool drops_comment = !copy->example->record->is_template || copier->record->for_log4brains;
    if (span.end > end ||
        (drops_comment && str_starts(str_trim(str_slice(body->text, span.end, end)), STR("<!--"))))
        span.end = end;
    span.start -= value.len == 0 && str_at(body->text, span.start - 1) == ' ';
    splicer_replace(&copy->splicer, span.start, span.end, value);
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

/* A field that no form knows ends with its line, though its sentence may go on. */
static void keep_wrapping(const Copier *copier, Copy *copy, size_t line) {
    const Markdown *body = copy->example->body;
    while (++line < copy->example->head_end && !markdown_line(body, line)->opens_block &&
           !is_in_a_field(copy->example, line) &&
           copier_expects(copier, markdown_source(body, line)))
        copy->keeps[line] = true;
}

/* Where the status is a list of boxes, all of them stay, and only a proposal's is ticked. What
 * followed a ticked word was the model's own. */
static bool copy_boxes(Copy *copy, const Field *field) {
    static Pattern box = {.source = "^\\[[ xX]\\] ([*_]*+\\pL[^\\s*_(,:]*+[*_]*+)"};
    if (field->key != KEY_STATUS || field->place != IN_BODY || !field->statement)
        return false;
    const Markdown *body = copy->example->body;
    Items items = field->statement->items;
    size_t boxes = 0;
    EACH (const Item, item, items)
        boxes += pattern_find(&box, item->text, NULL);
    if (boxes < 2)
        return false;
    bool has_tick = false;
    EACH (const Item, item, items) {
        Str text = str_span(body->text, item->span);
        Match match;
        if (!pattern_find(&box, text, &match))
            continue;
        Str rest = str_from(text, span_of(text, match.group[1]).start);
        StatusText status = status_read_first_word(rest, copy->example->record->settings);
        bool ticks = !has_tick && status.value == STATUS_PROPOSED;
        has_tick |= ticks;
        Str word = status.word.len > match.group[1].len ? status.word : match.group[1];
        copy->keeps[markdown_line_at(body, item->span.start)] = true;
        splicer_replace(&copy->splicer, item->span.start, item->span.end,
                        CONCAT(copy->splicer.arena, ticks ? STR("[x] ") : STR("[ ] "),
                               is_ticked(text) ? word : rest));
    }
    return true;
}

static void copy_field(Copier *copier, Copy *copy, const Field *field) {
    const Example *example = copy->example;
    Str value = new_own_value(copier->record, field);
    bool is_section = field->statement && field->statement->form == &form_section;
    if (!copier_wants(copier, example, field)) {
        replace_value(copier, copy, field, STR(""));
        return;
    }
    copier->has[field->key] = copy->keeps[field->line] = true;
    if (copy_boxes(copy, field))
        return;
    if (!str_is_set(value)) {
        value = new_shared_value(copier->record, field);
        if (value.len && !field->statement && !field->is_cell)
            keep_wrapping(copier, copy, field->line);
    }
    if (!str_is_set(value) && !example->record->is_template) {
        value = is_section ? STR("") : new_offered_value(copier->record, field);
        if (str_has_any(value, field->is_cell ? "\n|" : "\n"))
            value = STR("");
    }
    if (str_is_set(value))
        replace_value(copier, copy, field, value);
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

/* The same in every model, as a site's component or a link to the index is. Fields have their own
 * rules, and a new record has earned no status yet. */
static bool is_fixed_text(const Copier *copier, const Example *model, size_t line) {
    Str text = markdown_source(model->body, line);
    Share share = copier_share_of(copier, text);
    return is_unbroken_habit(share) && !is_in_a_field(model, line) &&
           markdown_line(model->body, line)->kind != LINE_CODE &&
           !status_is_mentioned(text, STATUS_NONE);
}

/* Between the title and the next heading, each block that is fixed text throughout. */
static void keep_fixed_text(const Copier *copier, Copy *copy) {
    const Example *model = copy->example;
    const Markdown *body = model->body;
    size_t start = model->title == NOT_FOUND ? 0 : model->title + 1;
    size_t end = markdown_next_heading(body, start);
    bool is_fixed = true;
    for (size_t line = start; line < end; line++) {
        is_fixed &= is_fixed_text(copier, model, line);
        if (line + 1 < end && (markdown_is_adjacent(body, line + 1) ||
                               markdown_in_comment(body, markdown_line(body, line)->span.end)))
            continue;
        if (is_fixed)
            keep_lines(copy, start, line + 1, true);
        start = line + 1;
        is_fixed = true;
    }
}

/* The usual rules, and above the title a text that is mostly usual, as a licence is.
 */
static void keep_usual(const Copier *copier, Copy *copy) {
    const Example *model = copy->example;
    const Markdown *body = model->body;
    Share preamble = {0};
    for (size_t line = 0; line < model->head_end; line++) {
        bool is_shared =
            is_usual(copier->record, copier_share_of(copier, markdown_source(body, line)));
        copy->keeps[line] = is_shared && markdown_line(body, line)->kind == LINE_RULE;
        if (model->title != NOT_FOUND && line < model->title)
            share_cast(&preamble, is_shared);
    }
    if (is_majority(preamble))
        keep_lines(copy, 0, model->title, true);
}

/* All but the sections that the head has already. */
static void keep_template(const Copier *copier, Copy *copy, size_t from) {
    const Example *template = copy->example;
    const Markdown *body = template->body;
    bool is_repeated = false;
    for (size_t line = from; line < body->lines.count; line++) {
        if (from > 0 && markdown_is_heading(body, line)) {
            Str name = markdown_heading_name(body, line);
            Key key = settings_label(template->record->settings, name);
            is_repeated = is_word_for_title(name) ||
                          ((key == KEY_STATUS || key == KEY_DATE) && copier->has[key]);
        }
        copy->keeps[line] = !is_repeated;
    }
}

/* Today, as the models write the first date under that heading of the template. */
static Str day_under(const NewRecord *record, size_t heading) {
    enum { REACH = 256 };
    Str part = heading_part(record->arena, record->template.body, heading);
    Poll forms = {.arena = record->arena};
    EACH (const Example, model, record->models) {
        size_t line = example_heading(record->arena, model, part);
        if (line == NOT_FOUND)
            continue;
        Str text = str_from(model->body->text, markdown_line(model->body, line)->span.end);
        Str day = new_day_like(record, date_find(text, REACH, model->record->settings->date_order));
        if (day.len)
            cast_by_age(record, model, &forms, day);
    }
    return forms.voters ? poll_commonest(&forms).text : date_day(record->arena, record->own.day);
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
            while (line && !markdown_is_heading(body, line))
                line--;
            splicer_replace(&copy->splicer, span.start, span.end, day_under(record, line));
            return;
        }
    }
}

/* A template's comment that stands in for prose is there to be written over. One that marks a
 * heading, a field or what is optional would have to be deleted, so it goes if the records do
 * without it. */
static void drop_marks(const Copier *copier, Copy *copy) {
    enum { WORDS_IN_A_MARK = 12 };
    const Markdown *body = copy->example->body;
    EACH (const Comment, comment, body->comments) {
        Str text = str_span(body->text, comment->span);
        size_t first = markdown_line_at(body, comment->span.start);
        if (str_has_any(text, "\n") || first >= body->lines.count ||
            splices_touch(copy->splicer.splices, comment->span) ||
            !line_ends_at(body->text, comment->span.end) || !copier_drops(copier, text))
            continue;
        Span line = markdown_line(body, first)->span;
        Str before = str_trim_end(str_slice(body->text, line.start, comment->span.start), " \t");
        bool is_beside_a_field =
            before.len && (markdown_is_heading(body, first) || first < copy->example->head_end);
        if (!is_beside_a_field && (!says_optional(text) || str_count_words(text) > WORDS_IN_A_MARK))
            continue;
        if (before.len)
            splicer_replace(&copy->splicer, line.start + before.len, line.end, STR(""));
        else
            copy->keeps[first] = false;
    }
}

/* A rule at the end has set off something that is not copied, unless the records end so too. */
static void drop_closing_rule(const Copier *copier, Copy *copy) {
    const Markdown *body = copy->example->body;
    size_t end = body->lines.count;
    while (end && !copy->keeps[end - 1])
        end--;
    Share ruled = {0};
    EACH (const Example, model, copier->record->models)
        share_cast(&ruled, model->body->lines.count && LAST(model->body->lines).kind == LINE_RULE);
    if (end > copy->example->head_end && markdown_line(body, end - 1)->kind == LINE_RULE &&
        !is_majority(ruled))
        copy->keeps[end - 1] = false;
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

/* False if there are none. */
static bool add_headings(Copier *copier, StrList headings) {
    EACH (const Str, heading, headings)
        copier_add_paragraph(copier, *heading);
    return headings.count > 0;
}

/* Lines that were next to each other keep their distance. Others get a blank line between them,
 * unless they were in one block. */
static void add_kept(Copier *copier, Copy *copy, Span lines) {
    Arena *arena = copier->out.arena;
    const Markdown *body = copy->example->body;
    SpliceList splices = copy->splicer.splices;
    if (!splices_sort(arena, &splices))
        splices.count = 0;
    size_t start = copy->example->record->document.frontmatter.end;
    tables_keep_aligned(arena, body->text, start, &splices);
    bool is_apart = true;
    bool follows_added = false;
    for (size_t line = lines.start; line < lines.end; line++) {
        Span span = markdown_line(body, line)->span;
        is_apart |= !markdown_is_adjacent(body, line);
        follows_added |= add_headings(copier, copy->added[line]);
        if (!copy->keeps[line])
            continue;
        size_t blanks = is_apart || markdown_is_heading(body, line);
        if (line == 0)
            blanks = lines_count_breaks(str_slice(body->text, start, span.start));
        else if (line > lines.start && !follows_added && copy->keeps[line - 1])
            blanks = lines_count_breaks(str_slice(
                         body->text, markdown_line(body, line - 1)->span.end, span.start)) -
                     1;
        while (copier->out.len && blanks--)
            copier_add_line(copier, (Str){0});
        Str text = splices_apply_within(arena, body->text, span, splices);
        bool is_whole = copy->example->record->is_template;
        copier_add_line(copier, is_whole ? text : with_bold_closed(arena, text));
        is_apart = follows_added = false;
    }
    add_headings(copier, copy->added[lines.end]);
}

void copier_add_body(Copier *copier, const Example *example, Span lines, bool has_sections) {
    Arena *arena = copier->out.arena;
    Copy copy = {example,
                 NEW_ARRAY(arena, bool, example->body->lines.count + 1),
                 NEW_ARRAY(arena, StrList, example->body->lines.count + 1),
                 {arena, example->body->text}};
    if (example->record->is_template) {
        keep_template(copier, &copy, lines.start);
        date_first_entry(copier->record, &copy);
    } else {
        keep_usual(copier, &copy);
        keep_fixed_text(copier, &copy);
    }
    if (has_sections)
        copy_sections(copier, &copy);
    if (span_holds(lines, example->title))
        copy_title(copier->record, &copy);
    EACH (const Field, field, example->fields)
        if (span_holds(lines, field->line) &&
            (copy.keeps[field->line] || !example->record->is_template))
            copy_field(copier, &copy, field);
    if (example->record->is_template)
        drop_marks(copier, &copy);
    drop_closing_rule(copier, &copy);
    keep_frames(&copy);
    add_kept(copier, &copy, lines);
}
