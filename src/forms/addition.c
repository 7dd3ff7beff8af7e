#include "forms/addition.h"

#include "base/lines.h"
#include "base/utf8.h"
#include "markdown/label.h"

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

bool statement_item_is_row(const Document *document, const Statement *statement, size_t item) {
    Str text = document->text;
    size_t at = line_start(text, statement->items.items[item].span.start);
    while (at > statement->layout->lines.start && str_has_any(line_rest(text, at), "|")) {
        at = line_start(text, at - 1);
        Str above = line_rest(text, at);
        if (str_has_any(above, "|") && str_has_any(above, "-") &&
            str_skip_set(above, 0, "|-: \t") == above.len)
            return true;
    }
    return false;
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
            (statement->items.count == 1 ||
             (statement->items.count && statement->form == &form_list)) &&
            line_start(text, statement->items.items[0].span.end) == statement->layout->lines.start;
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

/* Where the bullet at `offset` ends, with all that is indented under it. */
static size_t bullet_end(Str text, size_t offset, size_t limit) {
    size_t depth = str_skip(before_on_line(text, offset), 0, is_blank);
    size_t end = line_end(text, offset);
    for (size_t at = line_next(text, offset); at < limit; at = line_next(text, at)) {
        Str line = line_rest(text, at);
        size_t indentation = str_skip(line, 0, is_blank);
        if (indentation < line.len && indentation <= depth)
            break;
        end = indentation < line.len ? at + line.len : end;
    }
    return end;
}

/* A numbered list counts on, unless every item has the number 1. */
static Str next_marks(Arena *arena, Str marks, bool is_first) {
    size_t start = str_until(marks, "0123456789");
    size_t end = str_skip(marks, start, is_digit);
    uint64_t number = str_to_number(str_slice(marks, start, end));
    if (start == end || (number <= 1 && !is_first))
        return marks;
    return str_format(arena, "%.*s%llu%.*s", FMT(str_slice(marks, 0, start)),
                      (unsigned long long)number + 1, FMT(str_from(marks, end)));
}

/* A bullet or a row like its model's, or a paragraph. */
static void add_line(Rendering *rendering, const Edit *edit) {
    Splicer *splicer = &rendering->splicer;
    const Statement *statement = edit->statement;
    Str text = splicer->text;
    Str eol = lines_break_of(text);
    const Item *model =
        edit->item < statement->items.count ? &statement->items.items[edit->item] : NULL;
    Str marks = model ? before_on_line(text, model->span.start) : (Str){0};
    bool is_bullet = (edit->manner.as_list || !statement->form->has_anchor) &&
                     str_has_any(marks, "-*+.)") &&
                     str_skip_set(marks, 0, " \t>-*+.)0123456789") == marks.len;
    bool is_row = model && edit->manner.as_list && str_has_any(edit->text, "|") &&
                  statement_item_is_row(rendering->document, statement, edit->item);
    if (model && edit->goes_first) {
        splicer_insert(splicer, model->span.start,
                       CONCAT(splicer->arena, edit->text, eol, is_bullet || is_row ? marks : eol));
    } else if (model && (is_bullet || is_row)) {
        size_t end = bullet_end(text, model->span.start, statement->layout->lines.end);
        size_t own = line_end(text, model->span.end);
        splicer_insert(splicer, end > own ? end : own,
                       CONCAT(splicer->arena, eol,
                              next_marks(splicer->arena, marks, edit->item == 0), edit->text));
    } else {
        splicer_insert(
            splicer, end_of(text, statement),
            CONCAT(splicer->arena, eol, statement->form->has_anchor ? eol : (Str){0}, edit->text));
    }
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
    return str_ends(line, STR("  ")) ? STR("  ") : str_from(line, label_without_break(line).len);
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
    Str below = line_rest(text, line_next(text, lines.start));
    if (hard_break_of(own).len || str_trim_set(below, "> \t").len)
        return eol;
    if (hard_break_of(above).len)
        return CONCAT(rendering->splicer.arena, hard_break_of(above), eol);
    if (str_trim_set(above, "> \t").len && str_at(above, 0) != '#')
        return eol;
    return CONCAT(rendering->splicer.arena, eol, model->form == &form_quote ? STR(">") : (Str){0},
                  eol);
}

/* What follows a cell's text. If that starts with padding, the padding keeps the next bar where it
 * was, as far as there is room. */
static Str repadded(Arena *arena, Str rest, Str old, Str now) {
    size_t bar = str_skip_set(rest, 0, " ");
    if (str_at(rest, bar) != '|' || bar < 2)
        return rest;
    size_t room = utf8_count(old) + bar;
    size_t width = utf8_count(now);
    return str_format(arena, "%*s%.*s", (int)(room > width ? room - width : 1), "",
                      FMT(str_from(rest, bar)));
}

/* The model's line with another label and value, and without its comment. */
static void add_sibling(Rendering *rendering, const Edit *edit) {
    Splicer *splicer = &rendering->splicer;
    Str text = splicer->text;
    const Layout *layout = edit->statement->layout;
    Span value = edit->statement->items.items[0].span;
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
    if (edit->statement->form == &form_list)
        at = bullet_end(text, layout->label.start, layout->lines.end);
    Str label = str_of(edit->key);
    Str between = str_slice(text, layout->label.end, value.start);
    size_t marks = str_skip_set(between, 0, "*_:");
    splicer_insert(
        splicer, at,
        CONCAT(splicer->arena, gap_below(rendering, edit->statement), lead, label,
               str_slice(between, 0, marks),
               repadded(splicer->arena, str_from(between, marks), edit->statement->label, label),
               edit->text, repadded(splicer->arena, rest, str_span(text, value), edit->text)));
}

void addition_render(Rendering *rendering, const Edit *edit) {
    if (edit->kind == EDIT_ADD_STATEMENT)
        add_sibling(rendering, edit);
    else if (statement_has_lines(rendering->document, edit->statement))
        add_line(rendering, edit);
    else
        add_value(rendering, edit);
}
