#include "forms/edit.h"

#include "base/lines.h"
#include "markdown/label.h"
#include "words/decoration.h"

static YamlEdit key_edit(const Edit *edit) {
    static const YamlEditKind KINDS[] = {
        [EDIT_RENAME] = YAML_RENAME_KEY,   [EDIT_SET_VALUE] = YAML_SET_VALUE,
        [EDIT_SET_ITEM] = YAML_SET_ITEM,   [EDIT_REPLACE_WORDS] = YAML_SET_ITEM,
        [EDIT_ADD_ITEM] = YAML_ADD_ITEM,   [EDIT_REMOVE_ITEM] = YAML_REMOVE_ITEM,
        [EDIT_MAKE_LIST] = YAML_MAKE_LIST, [EDIT_REMOVE] = YAML_REMOVE_KEY};
    return (YamlEdit){
        KINDS[edit->kind], edit->manner, edit->statement ? edit->statement->entry : NULL,
        edit->key,         edit->text,   edit->comment,
        edit->item};
}

YamlEditList edits_of_keys(Arena *arena, EditList edits) {
    YamlEditList keys = {0};
    EACH (const Edit, edit, edits)
        if (!edit_is_in_body(edit) && edit->kind != EDIT_QUOTE_VALUES)
            PUSH(arena, &keys, key_edit(edit));
    return keys;
}

static Str before_on_line(Str text, size_t offset) {
    return str_slice(text, line_start(text, offset), offset);
}

bool statement_has_lines(const Document *document, const Statement *statement) {
    return statement->form->has_anchor ||
           (statement->items.count &&
            line_start(document->text, LAST(statement->items).span.start) >
                statement->layout->lines.start &&
            (statement->layout->listed || statement->items.count > 1));
}

/* Where the words to replace stand, within their item. */
static size_t find_words(Str text, const Edit *edit) {
    Span item = edit->statement->items.items[edit->item].span;
    size_t found = str_find(str_span(text, item), edit->old_words);
    return found == NOT_FOUND ? NOT_FOUND : item.start + found;
}

static const char *addition_obstacle(const Document *document, const Edit *edit) {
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
    char last = str_last(LAST(statement->items).text);
    return is_alnum(last) || is_one_of(last, ")]") ? NULL
                                                   : "the value ends in more than a reference";
}

const char *edit_obstacle(const Document *document, const Edit *edit) {
    if (edit->kind == EDIT_QUOTE_VALUES)
        return document_is_broken(document) ? NULL : "the frontmatter needs no quotes";
    if (document_is_broken(document))
        return edit->kind == EDIT_REPLACE_TEXT ? "the frontmatter must be mended first"
                                               : "the other record's frontmatter is invalid";
    if (!edit_is_in_body(edit)) {
        YamlEdit change = key_edit(edit);
        return yaml_edit_obstacle(document->text, &document->frontmatter, &change);
    }
    switch (edit->kind) {
    case EDIT_REPLACE_TEXT:
    case EDIT_ADD_LINK:
        return NULL;
    case EDIT_REPLACE_WORDS:
        if (closes_bold(edit->old_words) &&
            closes_bold(edit->statement->items.items[edit->item].text))
            return "the label's bold ends within the value";
        return find_words(document->text, edit) == NOT_FOUND ? "the words run over two lines"
                                                             : NULL;
    case EDIT_ADD_ITEM:
    case EDIT_ADD_STATEMENT:
        return addition_obstacle(document, edit);
    case EDIT_REMOVE:
        if (edit->statement->layout->has_more)
            return "its lines hold more than the value";
        return edit->statement->layout->pinned ? "the text around it needs the line" : NULL;
    default:
        return "it stands in the body";
    }
}

Splice blank_fill(Arena *arena, const Markdown *body, const Statement *field, Str value) {
    size_t line = markdown_line_at(body, field->layout->label.start);
    Str gap = lines_break_of(body->text);
    if (field->form == &form_section) {
        line += markdown_is_underlined(body, line);
        size_t end = markdown_line(body, line)->span.end;
        bool touches_next = line + 1 < body->lines.count && markdown_is_adjacent(body, line + 1);
        return (Splice){{end, end}, CONCAT(arena, gap, gap, value, touches_next ? gap : (Str){0})};
    }
    Str text = str_slice(body->text, 0, markdown_line(body, line)->span.end);
    size_t at = str_skip_set(text, field->layout->label.end, "*_:");
    at += str_starts(str_from(text, at), STR("\xEF\xBC\x9A")) ? STR("\xEF\xBC\x9A").len
                                                              : 0; /* a wide colon */
    size_t next = str_skip(text, at, is_blank);
    bool is_cell = str_at(text, next) == '|' &&
                   str_has_any(str_slice(text, line_start(text, at), at), "|") &&
                   field->form == &form_table;
    at = str_skip_set(text, is_cell || str_at(text, next) == ':' ? next + 1 : at, "*_");
    bool is_last = str_trim(str_from(text, at)).len == 0 && text.len - at < 2;
    return (Splice){{at, is_last ? text.len : at},
                    CONCAT(arena, STR(" "), value, str_at(text, at) == '|' ? STR(" ") : (Str){0})};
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

/* A bullet like its model's, or a paragraph. */
static void add_line(Splicer *splicer, const Edit *edit) {
    const Statement *statement = edit->statement;
    Str text = splicer->text;
    Str eol = lines_break_of(text);
    const Item *model =
        edit->item < statement->items.count ? &statement->items.items[edit->item] : NULL;
    Str marks = model ? before_on_line(text, model->span.start) : (Str){0};
    bool is_bullet = (edit->manner.as_list || !statement->form->has_anchor) &&
                     str_has_any(marks, "-*+.)") &&
                     str_skip_set(marks, 0, " \t>-*+.)0123456789") == marks.len;
    if (model && edit->goes_first) {
        splicer_insert(splicer, model->span.start,
                       CONCAT(splicer->arena, edit->text, eol, is_bullet ? marks : eol));
    } else if (model && is_bullet) {
        size_t end = bullet_end(text, model->span.start, statement->layout->lines.end);
        size_t own = line_end(text, model->span.end);
        splicer_insert(splicer, end > own ? end : own,
                       CONCAT(splicer->arena, eol,
                              next_marks(splicer->arena, marks, edit->item == 0), edit->text));
    } else {
        splicer_insert(
            splicer, line_end(text, line_start(text, statement->layout->lines.end - 1)),
            CONCAT(splicer->arena, eol, statement->form->has_anchor ? eol : (Str){0}, edit->text));
    }
}

/* After the value on the label's line, or in place of one that says nothing. */
static void add_value(Splicer *splicer, const Document *document, const Edit *edit,
                      bool follows_another) {
    const Statement *field = edit->statement;
    Splice splice = field->items.count
                        ? (Splice){LAST(field->items).span, edit->text}
                        : blank_fill(splicer->arena, document_body(document), field, edit->text);
    if (follows_another || !statement_is_blank(field))
        splicer_insert(splicer, splice.span.end, CONCAT(splicer->arena, STR(", "), edit->text));
    else
        PUSH(splicer->arena, &splicer->splices, splice);
}

/* Two spaces, `\` or `<br>` at the end of the line. */
static Str hard_break_of(Str line) {
    return str_ends(line, STR("  ")) ? STR("  ") : str_from(line, label_without_break(line).len);
}

Str statement_gap(Arena *arena, const Document *document, const Statement *model) {
    Str text = document->text;
    Str eol = lines_break_of(text);
    Span lines = model->layout->lines;
    Str own = line_rest(text, lines.start);
    Str above = lines.start > document->frontmatter.end
                    ? line_rest(text, line_start(text, lines.start - 1))
                    : (Str){0};
    if (model->form != &form_line && model->form != &form_quote)
        return eol;
    Str below = line_rest(text, line_next(text, lines.start));
    if (hard_break_of(own).len || str_trim_set(below, "> \t").len)
        return eol;
    if (hard_break_of(above).len)
        return CONCAT(arena, hard_break_of(above), eol);
    if (str_trim_set(above, "> \t").len && str_at(above, 0) != '#')
        return eol;
    return CONCAT(arena, eol, model->form == &form_quote ? STR(">") : (Str){0}, eol);
}

/* The model's line with another label and value, and without its comment. */
static void add_sibling(Splicer *splicer, const Document *document, const Edit *edit) {
    Str text = splicer->text;
    const Layout *layout = edit->statement->layout;
    Span value = edit->statement->items.items[0].span;
    Str lead = str_slice(text, layout->lines.start, layout->label.start);
    lead = !str_all(lead, is_ascii)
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
    Str between = str_slice(text, layout->label.end, value.start);
    splicer_insert(splicer, at,
                   CONCAT(splicer->arena, statement_gap(splicer->arena, document, edit->statement),
                          lead, str_of(edit->key), between, edit->text, rest));
}

/* That of the first bullet among the lines [from, to); else empty. */
static Str bullet_in(const Markdown *markdown, size_t from, size_t to) {
    for (; from < to; from++) {
        Str source = markdown_source(markdown, from);
        if (markdown_is_text(markdown, from) && markdown_line(markdown, from)->opens_item &&
            is_one_of(str_at(str_trim(source), 0), "-*+"))
            return str_slice(source, 0, span_of(source, markdown_content(markdown, from)).start);
    }
    return (Str){0};
}

/* What is indented under a bullet, such as code, belongs to it. */
static bool is_in_list(const Markdown *markdown, size_t line) {
    const Line *own = markdown_line(markdown, line);
    if (own->kind == LINE_TEXT)
        return own->depth > 0;
    while (line && is_blank(str_at(markdown_source(markdown, line), 0)) &&
           markdown_line(markdown, line)->depth == 0)
        line--;
    return markdown_line(markdown, line)->depth > 0 &&
           is_blank(str_at(markdown->text, own->span.start));
}

/* After the section's last bullet, or in a new section at the end of the file. */
static void add_link(Splicer *splicer, const Document *document, const Edit *edit,
                     bool follows_another) {
    static const Settings built_in;
    Arena *arena = splicer->arena;
    Str text = splicer->text;
    Str eol = lines_break_of(text);
    const Markdown *body = document_body(document);
    size_t heading = markdown_next_heading(body, 0);
    while (heading < body->lines.count && !body_is_links_heading(body, heading, &built_in))
        heading = markdown_next_heading(body, heading + 1);
    size_t end = markdown_next_heading(body, heading + 1 < body->lines.count ? heading + 1
                                                                             : body->lines.count);
    size_t last = end - 1;
    Str bullet = heading < end ? bullet_in(body, heading, end) : (Str){0};
    while (bullet.len && !is_in_list(body, last))
        last--;

    Str opening = {0};
    if (bullet.len == 0 && !follows_another)
        opening = heading < end ? eol : CONCAT(arena, eol, STR("## Links"), eol, eol);
    bullet = bullet.len ? bullet : bullet_in(body, 0, body->lines.count);
    splicer_insert(splicer, markdown_line(body, last)->span.end,
                   CONCAT(arena, eol, opening, bullet.len ? bullet : STR("- "), edit->text));
}

static void replace_words(Splicer *splicer, const Edit *edit) {
    size_t start = find_words(splicer->text, edit);
    splicer_replace(splicer, start, start + edit->old_words.len, edit->text);
    size_t after = edit->statement->items.items[edit->item].span.end;
    if (edit->drops_comment && str_starts(str_trim(line_rest(splicer->text, after)), STR("<!--")))
        splicer_delete(splicer, after, line_end(splicer->text, after));
}

/* Whether an earlier edit has added the same kind of thing to the statement. */
static bool has_forerunner(EditList edits, const Edit *edit) {
    for (const Edit *earlier = edit; earlier > edits.items; earlier--)
        if (earlier[-1].kind == edit->kind && earlier[-1].statement == edit->statement)
            return true;
    return false;
}

bool edit_splices(Arena *arena, const Document *document, EditList edits, SpliceList *splices) {
    if (edits.count && edits.items[0].kind == EDIT_QUOTE_VALUES)
        return requote(arena, document->text, &document->frontmatter, splices);
    Splicer splicer = {arena, document->text};
    EACH (const Edit, edit, edits) {
        if (!edit_is_in_body(edit))
            continue;
        if (edit->kind == EDIT_REPLACE_TEXT)
            splicer_replace(&splicer, edit->span.start, edit->span.end, edit->text);
        else if (edit->kind == EDIT_REPLACE_WORDS)
            replace_words(&splicer, edit);
        else if (edit->kind == EDIT_ADD_LINK)
            add_link(&splicer, document, edit, has_forerunner(edits, edit));
        else if (edit->kind == EDIT_ADD_STATEMENT)
            add_sibling(&splicer, document, edit);
        else if (edit->kind == EDIT_ADD_ITEM && statement_has_lines(document, edit->statement))
            add_line(&splicer, edit);
        else if (edit->kind == EDIT_ADD_ITEM)
            add_value(&splicer, document, edit, has_forerunner(edits, edit));
    }
    /* Removals and keys are spliced once all are known, because they share lines and frames. */
    char body_starts = removal_splice(&splicer, document, edits);
    yaml_splice(&splicer, &document->frontmatter, edits_of_keys(arena, edits), body_starts);
    *splices = splicer.splices;
    return splices_sort(arena, splices);
}
