#include "style/stencil.h"

#include "base/buf.h"
#include "base/utf8.h"
#include "snapshot/snapshot.h"
#include "tools/tool.h"
#include "words/date.h"
#include "words/decoration.h"
#include "words/lexicon.h"

enum { LONGEST_SLUG = 100 };

const Piece *stencil_find(const Stencil *stencil, PieceKind kind) {
    EACH (const Piece, piece, stencil->pieces)
        if (piece->kind == kind)
            return piece;
    return NULL;
}

/* `text` is Markdown. */
static Str escape_for(const TextPlace *place, Str text) {
    if (str_has_any(text, "{}<") &&
        path_is_read_as_mdx(place->snapshot->cache->workspace, place->path))
        text = mdx_escape(place->arena, text);
    return place->kind == TEXT_INLINE ? link_escape_text(place->arena, text) : text;
}

/* `{#id}` names the heading, and is no part of the title. */
static Str without_anchor(Str title) {
    size_t open = str_find_last(title, '{');
    return str_last(title) == '}' && str_starts(str_from(title, open), STR("{#"))
               ? str_trim(str_slice(title, 0, open))
               : title;
}

static Str title_in_markdown(const TextPlace *place, OwnParts parts, TitleSpelling spelling) {
    Str plain = parts.title;
    if (parts.record) {
        const Title *title = &parts.record->title;
        Str marked = title_without_numbering(title->heading, parts.identity);
        Str key = title_without_numbering(str_trim(title_in_key(parts.record)), parts.identity);
        bool is_heading = key.len == 0 || str_equal(markdown_plain_text(place->arena, marked), key);
        if (spelling == SPELT_AS_HEADING || (spelling == SPELT_AS_STATED && is_heading))
            return without_anchor(marked);
        plain =
            spelling == SPELT_PLAIN || str_has_any(key, "\n") ? without_anchor(title->words) : key;
    }
    return markdown_escape(place->arena, plain);
}

/* A word that has a capital or a sign in it is a name, and stays. */
static Str in_title_case(Arena *arena, Str title) {
    static Pattern word =
        WORDS("(?<![^ ])(?!(?:(?&articles)|(?&conjunction)|(?&disjunction)|(?&within)"
              "|(?&on)|(?&by)|(?&purpose)|(?&through)) )[a-z]+(?= |$)");
    Buf text = {.arena = arena};
    size_t at = 0;
    Match match;
    for (Str rest = title; pattern_next(&word, &rest, &match);) {
        Span span = span_of(title, match.group[0]);
        buf_add(&text, str_slice(title, at, span.start));
        buf_add(&text, text_recase(arena, match.group[0], RECASE_TITLE));
        at = span.end;
    }
    buf_add(&text, str_from(title, at));
    return buf_str(&text);
}

Str stencil_title(const TextPlace *place, Piece piece, OwnParts parts) {
    if (place->kind == TEXT_PLAIN)
        return parts.record ? parts.record->title.words : parts.title;
    Str title = title_in_markdown(place, parts, piece.spelling);
    if (str_starts(title, piece.dropped_lead))
        title = str_from(title, piece.dropped_lead.len);
    return escape_for(place, piece.capitalises ? in_title_case(place->arena, title) : title);
}

/* The letters and digits of any script; an apostrophe parts no words. */
static Str write_slug(Arena *arena, Piece piece, Str title) {
    static Pattern word = {.source = "(['\\x{2019}]?)([\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}]*)"
                                     "((?<=\\b[CFcf])#(?!\\w)|(?<=\\b[Cc])\\+\\+)?"};
    Buf slug = {.arena = arena};
    Match match;
    /* A comma also parts adjectives, and the items of a list. */
    static Pattern clause =
        WORDS("^(?|(\\S+ .*\\S)(?:[:;] | \\(| (?&dash) )|(\\S+ [^,]*[^\\s,]), (?:(?&conjunction)|"
              "(?&tails)|(?&not_yet)|(?&abandoning)|(?&because)|(?&auxiliaries)) )");
    while (piece.longest && title.len > piece.longest && pattern_find(&clause, title, &match))
        title = match.group[1];
    title = piece.keeps_case ? title : text_recase(arena, title, RECASE_LOWER);
    while (pattern_find(&word, title, &match)) {
        Span span = span_of(title, match.group[0]);
        Str letters =
            piece.drops_accents ? word_without_accents(arena, match.group[2]) : match.group[2];
        if (slug.len && slug.len + letters.len >= LONGEST_SLUG)
            break;
        while (letters.len > LONGEST_SLUG)
            letters.len -= utf8_last(letters).len;
        if (slug.len && !(span.start == 0 && match.group[1].len))
            buf_add(&slug, piece.text);
        buf_add(&slug, letters);
        if (match.group[3].len) /* `C#` and `C++` are not `C` */
            buf_add(&slug, str_at(match.group[3], 0) == '#' ? STR("sharp") : STR("pp"));
        title = str_from(title, span.end);
    }
    return buf_str(&slug);
}

static Str write_number(Arena *arena, Str model, const Identity *identity) {
    if (identity->digits.len == 0)
        return (Str){0};
    Str digits = str_slice(model, 0, str_skip(model, 0, is_digit));
    return CONCAT(arena, numbering_write(arena, identity->number, digits, identity->digits),
                  identity->sub);
}

static Str write_date(Arena *arena, const Record *example, Str written, Date date) {
    Date model = date_read(written, example->settings->date_order);
    return date_is_real(date) ? date_write_like(arena, date, model) : (Str){0};
}

/* The model's digits run from the year down, as far as they go. */
static Str write_name_date(Arena *arena, Str model, Date day, Str time) {
    Str digits = str_format(arena, "%04d%02d%02d%.*s", day.year, day.month, day.day, FMT(time));
    Buf written = {.arena = arena};
    for (size_t i = 0, taken = 0; i < model.len; i++)
        buf_add(&written, is_digit(model.data[i]) ? str_slice(str_from(digits, taken++), 0, 1)
                                                  : str_slice(model, i, i + 1));
    return buf_str(&written);
}

static Str write_stem(const TextPlace *place, const Stencil *stencil, Piece piece, Str stem) {
    if (stencil->is_wiki || place->kind == TEXT_PLAIN)
        return stem;
    return piece.in_link ? escape_for(place, stem) : link_encode(place->arena, stem);
}

/* With no live example it counts as on a forge; but docsify reads links only from its own folder.
 */
static Str write_path(const TextPlace *place, const Stencil *stencil, Str model, Str path) {
    Workspace *workspace = place->snapshot->cache->workspace;
    LinkTarget target = {place->path, model};
    LinkBase base = stencil->base;
    if (base.root.len == 0) {
        LinkBases bases = target_bases(workspace, place->arena, target);
        bool counts_from_top = tool_reading(workspace, place->path, TOOL_LINKS_FROM_TOP);
        base = counts_from_top ? LAST(bases) : bases.items[0];
    }
    return target_write(place->arena, &base, target, path);
}

Str stencil_piece(const TextPlace *place, const Stencil *stencil, Piece piece, OwnParts parts) {
    Arena *arena = place->arena;
    const Identity *identity = parts.identity;
    const Record *record = parts.record;
    switch (piece.kind) {
    case PIECE_LITERAL:
        return piece.text;
    case PIECE_PREFIX:
        return str_equal(identity->prefix, stencil->example->identity->prefix) ? piece.text
                                                                               : identity->prefix;
    case PIECE_NUMBER:
        return write_number(arena, piece.text, identity);
    case PIECE_FOLDER:
        return str_ends(identity->place, piece.text) ? piece.text : (Str){0};
    case PIECE_STEM:
        return write_stem(place, stencil, piece, identity->stem);
    case PIECE_NAME_WORDS:
        return identity->title.len ? write_stem(place, stencil, piece, identity->title) : (Str){0};
    case PIECE_TITLE:
        return record && !title_can_be_copied(place->snapshot, record)
                   ? (Str){0}
                   : stencil_title(place, piece, parts);
    case PIECE_SLUG:
        return write_slug(arena, piece, stencil_title(place, piece, parts));
    case PIECE_PATH:
        return write_path(place, stencil, piece.text, identity->path);
    case PIECE_DATE:
        return write_date(arena, stencil->example, piece.text,
                          record ? record_date(record) : parts.day);
    case PIECE_NAME_DATE:
        return write_name_date(arena, piece.text, record ? record_day(record) : parts.day,
                               parts.time);
    default:
        return (Str){0};
    }
}

Str stencil_fill(const TextPlace *place, const Stencil *stencil, OwnParts parts) {
    Buf text = {.arena = place->arena};
    EACH (const Piece, piece, stencil->pieces) {
        Str part = stencil_piece(place, stencil, *piece, parts);
        if (!str_is_set(part))
            return part;
        buf_add(&text, part);
    }
    return stencil->pieces.count ? buf_str(&text) : (Str){0};
}

Str stencil_fill_with_text(const TextPlace *place, const Stencil *stencil, OwnParts parts,
                           Str text) {
    text = escape_for(place, without_anchor(text));
    if (stencil->pieces.count == 0)
        return CONCAT(place->arena, STR("["), text, STR("]("),
                      write_path(place, stencil, (Str){0}, parts.identity->path), STR(")"));
    Stencil changed = *stencil;
    FREEZE(place->arena, &changed.pieces);
    EACH (Piece, piece, changed.pieces) {
        if (piece->in_link) {
            *piece = (Piece){PIECE_LITERAL, text};
            text = STR("");
        }
    }
    return stencil_fill(place, &changed, parts);
}

Str proposal_mark(StrList guides, Str word, Str example) {
    static Pattern emoji = {.source = EMOJI_PATTERN};
    Match match;
    if (pattern_find(&emoji, example, &match))
        return match.group[0];
    EACH (const Str, guide, guides)
        for (Str rest = *guide; pattern_next(&emoji, &rest, &match);)
            if (phrase_length(str_from(rest, str_skip_set(rest, 0, " *_`|")), word))
                return match.group[0];
    return STR("");
}

/* "Aceptada" becomes "Reemplazada": the last letter shows the gender. */
Str status_word_like(Arena *arena, Status value, StatusText model) {
    Str words = str_of((model.language ? model.language : &ENGLISH)->statuses[value]);
    Str usual = str_slice(words, 0, str_until(words, "|"));
    Str found = {0};
    Str stem = str_slice(usual, 0, usual.len - utf8_last(usual).len);
    Str ending = text_recase(arena, utf8_last(model.word), RECASE_LOWER);
    while (words.len && !found.len) {
        Str word = str_cut(&words, '|');
        if (str_starts(word, stem) && str_ends(word, ending) &&
            utf8_count(word) <= utf8_count(usual) + 1)
            found = word;
    }
    return text_in_case_of(arena, text_recase(arena, found.len ? found : usual, RECASE_TITLE),
                           model.word);
}
