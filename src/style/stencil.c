#include "style/stencil.h"

#include "base/path.h"
#include "base/utf8.h"
#include "mention/relink.h"
#include "record/numbering.h"
#include "snapshot/title.h"
#include "tools/site.h"
#include "words/letters.h"

typedef struct {
    const Canvas *canvas;
    Stencil stencil;
    Str status;
    Piece titles[2 * SPELLING_COUNT];
    bool in_link;
} Cutter;

/* As Markdown. */
static Str title_of(const Canvas *canvas, const Record *record, TitleSpelling spelling) {
    Str marked = title_without_numbering(record->title.heading, record->identity);
    Str key = title_without_numbering(str_trim(title_in_key(record)), record->identity);
    bool is_heading = key.len == 0 || str_equal(markdown_plain_text(canvas->arena, marked), key);
    if (spelling == SPELT_AS_HEADING || (spelling == SPELT_AS_STATED && is_heading))
        return marked;
    Str title = spelling == SPELT_PLAIN || str_has_any(key, "\n") ? record->title.words : key;
    bool is_mdx =
        str_has_any(title, "{}") &&
        path_is_read_as_mdx(canvas->snapshot->backdrop->workspace, canvas->page->identity->path);
    return markdown_escape(canvas->arena, title, is_mdx);
}

/* `SUBJECT: `, `Entscheidung 3 - `: what may be the same at the front of every heading. */
static Str lead_of(Str title) {
    static Pattern lead = {.source = "^.{1,40}?(?:[:\\]]\\h+|\\x{FF1A}|\\h[" TITLE_JOINTS "]\\h+)"};
    Match match;
    return pattern_find(&lead, title, &match) ? match.group[0] : (Str){0};
}

static bool differ_only_in_numbers(Str a, Str b) {
    size_t i = str_skip(a, 0, is_digit);
    size_t j = str_skip(b, 0, is_digit);
    while (i < a.len && j < b.len && a.data[i] == b.data[j]) {
        i = str_skip(a, i + 1, is_digit);
        j = str_skip(b, j + 1, is_digit);
    }
    return i == a.len && j == b.len;
}

static Str write_title(const Canvas *canvas, Piece piece, const Record *record) {
    Str title = title_of(canvas, record, piece.spelling);
    Str lead = piece.dropped_lead.len ? lead_of(title) : (Str){0};
    if (differ_only_in_numbers(lead, piece.dropped_lead))
        title = str_from(title, lead.len);
    return link_escape_text(canvas->arena, title);
}

static size_t whole_length(Str text, Str words) {
    return words.len && str_starts_fold(text, words) && !is_alnum(str_at(text, words.len))
               ? words.len
               : 0;
}

/* The ways in which a text may give the example's title, the whole ones first. */
static void list_titles(Cutter *cutter) {
    const Canvas *canvas = cutter->canvas;
    const Record *example = cutter->stencil.example;
    for (TitleSpelling spelling = 0; spelling < SPELLING_COUNT; spelling++) {
        Piece *whole = &cutter->titles[spelling];
        Piece *rest = &cutter->titles[SPELLING_COUNT + spelling];
        *whole = *rest = (Piece){PIECE_TITLE, .spelling = spelling};
        rest->dropped_lead = lead_of(title_of(canvas, example, spelling));
        whole->text = write_title(canvas, *whole, example);
        rest->text = write_title(canvas, *rest, example);
    }
}

static Piece title_at(const Cutter *cutter, Str text) {
    EACH_IN (const Piece, title, cutter->titles) {
        Piece found = *title;
        found.text = str_slice(text, 0, whole_length(text, title->text));
        if (found.text.len)
            return found;
    }
    return (Piece){0};
}

static size_t number_length(const Identity *identity, Str text) {
    size_t end = str_skip(text, 0, is_digit);
    if (end == 0 || identity->digits.len == 0 || str_to_number(text) != identity->number)
        return 0;
    end += identity->suffix && str_at(text, end) == identity->suffix;
    return is_alnum(str_at(text, end)) ? 0 : end;
}

/* The record's own prefix, or any one word that stands before its number: `Decision 3`. */
static size_t prefix_length(const Identity *identity, Str text) {
    size_t word = 0;
    for (size_t at = 0;
         at < text.len && !is_digit(text.data[at]) && character_is_in_words(utf8_take(text, &at));)
        word = at;
    const size_t ends[] = {phrase_length(text, identity->prefix), word};
    EACH_IN (const size_t, end, ends)
        if (*end && number_length(identity, str_from(text, str_skip_set(text, *end, "-_ #"))))
            return *end;
    return 0;
}

static size_t date_length(const Record *example, Str text) {
    Date date = date_read(text, example->settings->date_order);
    /* The reader passes over spaces and emphasis, which belong to the shape. */
    return date_is_real(date) && date_number(date) == date_number(record_date(example)) &&
                   span_of(text, date.written).start == 0
               ? date.written.len
               : 0;
}

static size_t mark_length(Str text) {
    static Pattern mark = {.source = "^(?:[\\p{So}\\x{FE0F}\\x{200D}]+|:[a-z_]+:|\\[[ xX]\\])"};
    Match match;
    return pattern_find(&mark, text, &match) ? match.group[0].len : 0;
}

/* The piece that `text` starts with; a literal with no text if there is none. */
static Piece recognise(const Cutter *cutter, Str text, bool after_words) {
    const Record *example = cutter->stencil.example;
    const Identity *identity = example->identity;
    bool is_status = cutter->status.len && str_is_slice_of(cutter->status, text) &&
                     span_of(text, cutter->status).start == 0;
    Piece title = after_words ? (Piece){0} : title_at(cutter, text);
    const struct {
        PieceKind kind;
        size_t length;
    } found[] = {
        {PIECE_STATUS, is_status ? cutter->status.len : 0},
        {PIECE_STEM, identity->title.len || !identity->digits.len
                         ? whole_length(text, identity->stem) * str_starts(text, identity->stem)
                         : 0},
        {PIECE_TITLE, title.text.len},
        {PIECE_DATE, date_length(example, text)},
        {PIECE_PREFIX, after_words ? 0 : prefix_length(identity, text)},
        {PIECE_NUMBER, after_words ? 0 : number_length(identity, text)},
        {PIECE_MARK, after_words ? 0 : mark_length(text)}};
    for (size_t i = 0; i < COUNT_OF(found); i++)
        if (found[i].length)
            return found[i].kind == PIECE_TITLE
                       ? title
                       : (Piece){found[i].kind, str_slice(text, 0, found[i].length)};
    return (Piece){0};
}

static void add(Cutter *cutter, PieceKind kind, Str text) {
    if (text.len)
        PUSH(cutter->canvas->arena, &cutter->stencil.pieces, (Piece){kind, text, cutter->in_link});
}

/* Text between known pieces: free words, with the punctuation that sets them off. */
static void add_unknown(Cutter *cutter, Str text) {
    static Pattern words = {.source =
                                "[(`\"'\\[]*[\\p{L}\\p{N}](?:.*[\\p{L}\\p{N}])?[)`\"'\\].?!]*"};
    Match match;
    const Piece *last = cutter->stencil.pieces.count ? &LAST(cutter->stencil.pieces) : NULL;
    size_t extension = last && last->kind == PIECE_STEM && str_starts(text, STR(".md"))
                           ? str_skip(text, 1, is_letter)
                           : 0;
    if (!pattern_find(&words, str_from(text, extension), &match) ||
        settings_label(cutter->stencil.example->settings, str_trim_set(match.group[0], "(["))) {
        add(cutter, PIECE_LITERAL, text);
        return;
    }
    Span span = span_of(text, match.group[0]);
    add(cutter, PIECE_LITERAL, str_slice(text, 0, span.start));
    add(cutter, PIECE_FREE, match.group[0]);
    add(cutter, PIECE_LITERAL, str_from(text, span.end));
}

static void cut_words(Cutter *cutter, Str text) {
    size_t start = 0;
    bool after_words = false;
    for (size_t at = 0; at < text.len;) {
        Piece piece = is_alnum(str_at(text, at - 1)) && at > start && is_alnum(text.data[at])
                          ? (Piece){0}
                          : recognise(cutter, str_from(text, at), after_words);
        if (piece.text.len == 0) {
            after_words |= letter_take(text, &at) != 0;
            continue;
        }
        add_unknown(cutter, str_slice(text, start, at));
        piece.in_link = cutter->in_link;
        PUSH(cutter->canvas->arena, &cutter->stencil.pieces, piece);
        start = at += piece.text.len;
        after_words = piece.kind == PIECE_TITLE;
    }
    add_unknown(cutter, str_from(text, start));
}

static Str without_fragment(Str target) {
    return str_slice(target, 0, str_until(target, "#"));
}

static void cut_target(Cutter *cutter, Str target) {
    const Identity *identity = cutter->stencil.example->identity;
    target = without_fragment(target);
    Str name = path_name(str_trim_end(target, "/"));
    size_t stem = str_find(target, identity->stem);
    if (name_is_markdown(link_file_part(target)) ||
        (stem == NOT_FOUND && !number_length(identity, name))) {
        add(cutter, PIECE_PATH, target);
        return;
    }
    Span span = stem == NOT_FOUND
                    ? span_of(target, str_slice(name, 0, number_length(identity, name)))
                    : (Span){stem, stem + identity->stem.len};
    add(cutter, PIECE_LITERAL, str_slice(target, 0, span.start));
    add(cutter, stem == NOT_FOUND ? PIECE_NUMBER : PIECE_STEM, str_span(target, span));
    add(cutter, PIECE_LITERAL, str_from(target, span.end));
}

/* A reference link becomes an inline one, which needs no definition. */
static void cut_link(Cutter *cutter, const Link *link) {
    bool is_wiki = link->kind == LINK_WIKI;
    cutter->stencil.is_wiki = is_wiki;
    add(cutter, PIECE_LITERAL, is_wiki ? STR("[[") : STR("["));
    if (is_wiki) {
        cut_target(cutter, link->target);
        add(cutter, PIECE_LITERAL,
            link->text.len ? str_slice(link->source, span_of(link->source, link->target).end,
                                       span_of(link->source, link->text).start)
                           : (Str){0});
    }
    cutter->in_link = true;
    cut_words(cutter, link->text);
    cutter->in_link = false;
    add(cutter, PIECE_LITERAL, is_wiki ? STR("]]") : STR("]("));
    if (!is_wiki) {
        cut_target(cutter, link->target);
        add(cutter, PIECE_LITERAL, STR(")"));
    }
}

static Str value_of(Arena *arena, const Statement *statement) {
    StrList items = {0};
    EACH (const Item, item, statement->items)
        PUSH(arena, &items, item->text);
    return str_join(arena, items, ", ");
}

static const Statement *field_with_value(Arena *arena, const Record *record, Str value) {
    EACH (const Statement, statement, record->document.statements)
        if (statement->key != KEY_STATUS && statement->key != KEY_TITLE &&
            !key_is_relation(statement->key) && str_equal(value_of(arena, statement), value))
            return statement;
    return NULL;
}

/* Cuts `text` up to the end of its last link to `target`, and returns the rest. */
static Str cut_links(Cutter *cutter, Str text, Str target) {
    size_t start = 0;
    for (size_t at = 0; at < text.len; at++) {
        Link link;
        if (text.data[at] != '[' ||
            !link_read(str_from(text, at), cutter->canvas->definitions, &link) ||
            link.kind == LINK_BRACKETS || !str_equal(without_fragment(link.target), target))
            continue;
        cut_words(cutter, str_slice(text, start, at));
        cut_link(cutter, &link);
        start = at + link.source.len;
        at = start - 1;
    }
    return str_from(text, start);
}

Stencil stencil_cut(const Canvas *canvas, Str text, const Record *example, Str link, Str status) {
    Cutter cutter = {canvas, {example}, status};
    list_titles(&cutter);
    Link own;
    Str rest = link.len && link_read(link, canvas->definitions, &own)
                   ? cut_links(&cutter, text, without_fragment(own.target))
                   : text;
    cut_words(&cutter, rest);
    const Statement *field = rest.len == text.len && stencil_find(&cutter.stencil, PIECE_FREE)
                                 ? field_with_value(canvas->arena, example, text)
                                 : NULL;
    if (field) {
        cutter.stencil.pieces.count = 0;
        add(&cutter, PIECE_FIELD, field->label);
    }
    return cutter.stencil;
}

const Piece *stencil_find(const Stencil *stencil, PieceKind kind) {
    EACH (const Piece, piece, stencil->pieces)
        if (piece->kind == kind)
            return piece;
    return NULL;
}

Str stencil_title_mark(const Canvas *canvas, const Record *record) {
    (void)canvas;
    Str heading = record->title.heading;
    return str_slice(heading, 0, mark_length(heading));
}

static Str date_like(Arena *arena, const Record *example, Str written, const Record *record) {
    Date date = record_date(record);
    if (!date_is_real(date))
        return (Str){0};
    if (date_read(written, ORDER_UNKNOWN).kind == DATE_ISO)
        return date_day(arena, date);
    return str_equal(written, record_date(example).written) ? date.written : (Str){0};
}

static Str field_named(Arena *arena, const Record *record, Str label) {
    EACH (const Statement, statement, record->document.statements) {
        Str value = str_equal_fold(statement->label, label) ? value_of(arena, statement) : (Str){0};
        if (value.len && !str_has_any(value, "\n|") && shape_is_flat(statement->shape))
            return value;
    }
    return (Str){0};
}

Str stencil_piece(const Canvas *canvas, const Stencil *stencil, Piece piece, const Record *record) {
    Arena *arena = canvas->arena;
    const Identity *identity = record->identity;
    switch (piece.kind) {
    case PIECE_LITERAL:
        return piece.text;
    case PIECE_PREFIX:
        return str_equal(identity->prefix, stencil->example->identity->prefix) ? piece.text
                                                                               : identity->prefix;
    case PIECE_NUMBER:
        return identity->digits.len
                   ? CONCAT(arena,
                            numbering_write(
                                arena, identity->number,
                                str_slice(piece.text, 0, str_skip(piece.text, 0, is_digit)),
                                identity->digits),
                            (Str){&identity->suffix, identity->suffix != 0})
                   : (Str){0};
    case PIECE_STEM:
        if (stencil->is_wiki)
            return identity->stem;
        return piece.in_link ? link_escape_text(arena, identity->stem)
                             : link_encode(arena, identity->stem);
    case PIECE_TITLE:
        return title_fault(canvas->snapshot, record) ? (Str){0}
                                                     : write_title(canvas, piece, record);
    case PIECE_PATH:
        return target_write_like(canvas->snapshot->backdrop->workspace, arena,
                                 (LinkTarget){canvas->page->identity->path, piece.text},
                                 identity->path);
    case PIECE_DATE:
        return date_like(arena, stencil->example, piece.text, record);
    case PIECE_FIELD:
        return field_named(arena, record, piece.text);
    default:
        return (Str){0};
    }
}
