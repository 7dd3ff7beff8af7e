#include "analysis/stencil.h"

#include "analysis/relink.h"
#include "base/buf.h"
#include "base/path.h"
#include "base/utf8.h"
#include "config/letters.h"
#include "record/numbering.h"

typedef struct {
    const Canvas *canvas;
    Stencil stencil;
    Str status;
    bool in_link;
} Cutter;

/* With the heading's own emphasis and code, where that is the title. */
static Str title_of(const Canvas *canvas, const Record *record) {
    const Decision *decision = snapshot_decision(canvas->snapshot, record);
    Str marked = title_without_numbering(decision->heading, record->identity);
    Str plain = markdown_plain_text(canvas->arena, marked);
    Str key = title_without_numbering(str_trim(title_in_key(record)), record->identity);
    if (key.len == 0 || str_equal(plain, key))
        return marked;
    return markdown_escape(canvas->arena, str_has_any(key, "\n") ? decision->title : key,
                           str_ends(canvas->page->identity->path, STR(".mdx")));
}

static size_t whole_length(Str text, Str words) {
    return words.len && str_starts_fold(text, words) && !is_alnum(str_at(text, words.len))
               ? words.len
               : 0;
}

static size_t title_length(const Cutter *cutter, Str text) {
    const Record *example = cutter->stencil.example;
    Str title = title_of(cutter->canvas, example);
    const Str spellings[] = {title, link_escape_text(cutter->canvas->arena, title),
                             snapshot_decision(cutter->canvas->snapshot, example)->title};
    EACH_IN (const Str, spelling, spellings)
        if (whole_length(text, *spelling))
            return spelling->len;
    return 0;
}

static size_t number_length(const Identity *identity, Str text) {
    size_t end = str_skip(text, 0, is_digit);
    if (end == 0 || identity->digits.len == 0 || str_to_number(text) != identity->number)
        return 0;
    end += identity->suffix && str_at(text, end) == identity->suffix;
    return is_alnum(str_at(text, end)) ? 0 : end;
}

static size_t prefix_length(const Identity *identity, Str text) {
    const Str prefixes[] = {identity->prefix, STR("ADR"), STR("Decision")};
    EACH_IN (const Str, prefix, prefixes) {
        size_t end = phrase_equal(str_slice(text, 0, prefix->len), *prefix) ? prefix->len : 0;
        if (end && number_length(identity, str_from(text, str_skip_set(text, end, "-_ #"))))
            return end;
    }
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
    const struct {
        PieceKind kind;
        size_t length;
    } found[] = {
        {PIECE_STATUS, is_status ? cutter->status.len : 0},
        {PIECE_STEM, identity->title.len || !identity->digits.len
                         ? whole_length(text, identity->stem) * str_starts(text, identity->stem)
                         : 0},
        {PIECE_TITLE, after_words ? 0 : title_length(cutter, text)},
        {PIECE_DATE, date_length(example, text)},
        {PIECE_PREFIX, after_words ? 0 : prefix_length(identity, text)},
        {PIECE_NUMBER, after_words ? 0 : number_length(identity, text)},
        {PIECE_MARK, after_words ? 0 : mark_length(text)}};
    for (size_t i = 0; i < COUNT_OF(found); i++)
        if (found[i].length)
            return (Piece){found[i].kind, str_slice(text, 0, found[i].length)};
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
        add(cutter, piece.kind, piece.text);
        start = at += piece.text.len;
        after_words = piece.kind == PIECE_TITLE;
    }
    add_unknown(cutter, str_from(text, start));
}

static void cut_target(Cutter *cutter, Str target) {
    const Identity *identity = cutter->stencil.example->identity;
    target = str_slice(target, 0, str_until(target, "#"));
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
        if (statement->key != KEY_STATUS && !key_is_relation(statement->key) &&
            str_equal(value_of(arena, statement), value))
            return statement;
    return NULL;
}

Stencil stencil_cut(const Canvas *canvas, Str text, const Record *example, Str link_source,
                    Str status) {
    Cutter cutter = {canvas, {example}, status};
    Link link;
    if (link_source.len && str_is_slice_of(link_source, text) &&
        link_read(link_source, canvas->definitions, &link)) {
        Span span = span_of(text, link_source);
        cut_words(&cutter, str_slice(text, 0, span.start));
        cut_link(&cutter, &link);
        cut_words(&cutter, str_from(text, span.end));
        return cutter.stencil;
    }
    cut_words(&cutter, text);
    bool has_free_words = false;
    EACH (const Piece, piece, cutter.stencil.pieces)
        has_free_words |= piece->kind == PIECE_FREE;
    const Statement *field = has_free_words ? field_with_value(canvas->arena, example, text) : NULL;
    if (field) {
        cutter.stencil.pieces.count = 0;
        add(&cutter, PIECE_FIELD, field->label);
    }
    return cutter.stencil;
}

Str stencil_shape(Arena *arena, const Stencil *stencil) {
    Buf shape = {.arena = arena};
    EACH (const Piece, piece, stencil->pieces) {
        if (piece->kind == PIECE_LITERAL || piece->kind == PIECE_FIELD)
            buf_add(&shape, piece->text);
        else
            buf_format(&shape, "\n%d\n", piece->kind == PIECE_FREE ? PIECE_TITLE : piece->kind);
    }
    return buf_str(&shape);
}

Str stencil_title_mark(const Canvas *canvas, const Record *record) {
    Str heading = snapshot_decision(canvas->snapshot, record)->heading;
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
    Str title = piece.kind == PIECE_TITLE ? title_of(canvas, record) : (Str){0};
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
        return title.len ? link_escape_text(arena, title) : (Str){0};
    case PIECE_PATH:
        return relink_write(arena, canvas->page, piece.text, identity->path);
    case PIECE_DATE:
        return date_like(arena, stencil->example, piece.text, record);
    case PIECE_FIELD:
        return field_named(arena, record, piece.text);
    default:
        return (Str){0};
    }
}
