#include "forms/addition.h"

#include "base/lines.h"

static const Item *last_item(const Statement *statement) {
    return &statement->items.items[statement->items.count - 1];
}

static Str before_on_line(Str text, size_t offset) {
    return str_slice(text, line_start(text, offset), offset);
}

/* Where the statement's last line ends, before its break. */
static size_t end_of(Str text, const Statement *statement) {
    return line_end(text, line_start(text, statement->layout->lines.end - 1));
}

bool statement_has_lines(const Document *document, const Statement *statement) {
    return statement->form->has_anchor ||
           (statement->items.count &&
            line_start(document->text, last_item(statement)->span.start) >
                statement->layout->lines.start &&
            (statement->layout->listed || statement->items.count > 1));
}

bool addition_follows_another(Rendering *rendering, const Edit *edit) {
    const Document *document = rendering->document;
    if (!rendering->added)
        rendering->added =
            NEW_ARRAY(rendering->splicer.arena, bool, 2 * document->statements.count);
    bool *added = &rendering->added[2 * (size_t)(edit->statement - document->statements.items) +
                                    (edit->kind == EDIT_ADD_ITEM)];
    bool follows = *added;
    *added = true;
    return follows;
}

/* What follows the label on its line, up to the value: `:** ` or ` | `. */
static Span value_place(Str text, const Statement *statement) {
    if (statement->items.count)
        return last_item(statement)->span;
    Span label = statement->layout->label;
    size_t at = str_skip_set(text, label.end, "*_:");
    size_t bar = str_skip(text, at, is_blank);
    at = str_at(text, bar) == '|' ? bar + 1 : at;
    at += str_at(text, at) == ' ';
    return (Span){at, at};
}

const char *addition_obstacle_in_body(const Document *document, const Edit *edit) {
    const Statement *statement = edit->statement;
    Str text = document->text;
    if (edit->kind == EDIT_ADD_STATEMENT) {
        bool is_one_line =
            statement->items.count == 1 &&
            line_start(text, last_item(statement)->span.end) == statement->layout->lines.start;
        return statement->form->takes_siblings && is_one_line
                   ? NULL
                   : "its form has no place for another field";
    }
    if (statement_has_lines(document, statement))
        return NULL;
    if (statement_is_blank(statement))
        return statement->items.count ||
                       (!statement->layout->has_more && !statement->layout->goes_last)
                   ? NULL
                   : "it is unclear where the field's value stands";
    char last = str_last(last_item(statement)->text);
    return is_alnum(last) || is_one_of(last, ")]") ? NULL
                                                   : "the value ends in more than a reference";
}

/* A bullet like its model's, or a paragraph. */
static void add_line(Rendering *rendering, const Edit *edit) {
    Splicer *splicer = &rendering->splicer;
    const Statement *statement = edit->statement;
    Str eol = lines_break_of(splicer->text);
    const Item *model =
        edit->item < statement->items.count ? &statement->items.items[edit->item] : NULL;
    Str marks = model ? before_on_line(splicer->text, model->span.start) : (Str){0};
    bool is_bullet = (edit->manner.as_list || !statement->form->has_anchor) &&
                     str_has_any(marks, "-*+.)") &&
                     str_skip_set(marks, 0, " \t>-*+.)0123456789") == marks.len;
    if (edit->goes_first && model)
        splicer_insert(splicer, model->span.start,
                       CONCAT(splicer->arena, edit->text, eol, is_bullet ? marks : eol));
    else if (is_bullet)
        splicer_insert(splicer,
                       statement->layout->has_more || model != last_item(statement)
                           ? line_end(splicer->text, model->span.end)
                           : end_of(splicer->text, statement),
                       CONCAT(splicer->arena, eol, marks, edit->text));
    else
        splicer_insert(
            splicer, end_of(splicer->text, statement),
            CONCAT(splicer->arena, eol, statement->form->has_anchor ? eol : (Str){0}, edit->text));
}

static void add_value(Rendering *rendering, const Edit *edit) {
    Splicer *splicer = &rendering->splicer;
    Span place = value_place(splicer->text, edit->statement);
    if (addition_follows_another(rendering, edit) || !statement_is_blank(edit->statement)) {
        splicer_insert(splicer, place.end, CONCAT(splicer->arena, STR(", "), edit->text));
        return;
    }
    bool is_cramped = place.start == place.end;
    splicer_replace(
        splicer, place.start, place.end,
        CONCAT(
            splicer->arena,
            is_cramped && !is_blank(str_at(splicer->text, place.start - 1)) ? STR(" ") : (Str){0},
            edit->text,
            is_cramped && is_one_of(str_at(splicer->text, place.end), "|<") ? STR(" ") : (Str){0}));
}

/* Two spaces, `\` or `<br>` at the end of the line. */
static Str hard_break_of(Str line) {
    const Str breaks[] = {STR("  "), STR("\\"), STR("<br>"), STR("<br/>"), STR("<br />")};
    EACH_IN (const Str, mark, breaks)
        if (str_ends(line, *mark))
            return *mark;
    return (Str){0};
}

/* What parts the model's line from a new one below it, as it is parted from its neighbours. */
static Str gap_below(const Rendering *rendering, const Statement *model) {
    Str text = rendering->splicer.text;
    Str eol = lines_break_of(text);
    Span lines = model->layout->lines;
    Str own = line_rest(text, lines.start);
    Str above = lines.start > rendering->document->frontmatter.end
                    ? line_rest(text, line_start(text, lines.start - 1))
                    : (Str){0};
    if (model->form != &form_line && model->form != &form_quote)
        return eol;
    if (hard_break_of(own).len || !line_ends_at(text, line_next(text, lines.start)))
        return eol;
    if (hard_break_of(above).len || model->form == &form_quote)
        return CONCAT(rendering->splicer.arena, hard_break_of(above), eol);
    return str_trim(above).len && str_at(above, 0) != '#'
               ? eol
               : CONCAT(rendering->splicer.arena, eol, eol);
}

/* The model's line with another label and value, and without its comment. */
static void add_sibling(Rendering *rendering, const Edit *edit) {
    Splicer *splicer = &rendering->splicer;
    Str text = splicer->text;
    const Layout *layout = edit->statement->layout;
    Span value = last_item(edit->statement)->span;
    Str lead = str_slice(text, layout->lines.start, layout->label.start);
    lead = str_skip(lead, 0, is_ascii) < lead.len
               ? CONCAT(splicer->arena, str_slice(lead, 0, str_skip(lead, 0, is_ascii)),
                        str_from(lead, str_trim_end(lead, "*_").len))
               : lead;
    Str rest = line_rest(text, value.end);
    size_t comment = str_find(rest, STR("<!--"));
    if (comment != NOT_FOUND)
        rest = CONCAT(splicer->arena, str_trim_end(str_slice(rest, 0, comment), " "),
                      str_from(rest, str_find_last(rest, '>') + 1));
    bool is_header = layout->goes_last && layout->frame;
    size_t at = line_end(text, is_header ? line_next(text, value.end) : value.end);
    splicer_insert(splicer, at,
                   CONCAT(splicer->arena, gap_below(rendering, edit->statement), lead,
                          str_of(edit->key), str_slice(text, layout->label.end, value.start),
                          edit->text, rest));
}

void addition_render(Rendering *rendering, const Edit *edit) {
    if (edit->kind == EDIT_ADD_STATEMENT)
        add_sibling(rendering, edit);
    else if (statement_has_lines(rendering->document, edit->statement))
        add_line(rendering, edit);
    else
        add_value(rendering, edit);
}
