/* The part of stencil.h that finds a record's own parts in an example. */
#include "style/stencil.h"

#include "base/utf8.h"
#include "snapshot/snapshot.h"
#include "tools/tool.h"
#include "words/decoration.h"
#include "words/lexicon.h"

/* Where a template leaves room for the number. */
#define NUMBER_PLACEHOLDER "(?:NUMBER|X{2,}|x{2,}|N{2,}|0+|\\\\?\\{[^}]*(?i:num)[^}]*\\})"

typedef struct {
    const TextPlace *place;
    Stencil stencil;
    Str status;
    Piece titles[2 * SPELLING_COUNT];
    bool in_link;
} Cutter;

static void add(Cutter *cutter, PieceKind kind, Str text) {
    if (text.len)
        PUSH(cutter->place->arena, &cutter->stencil.pieces, (Piece){kind, text, cutter->in_link});
}

static size_t whole_length(Str text, Str words) {
    return words.len && str_starts_fold(text, words) && !is_alnum(str_at(text, words.len))
               ? words.len
               : 0;
}

/* The ways in which a text may give the example's title, the whole ones first. */
static void list_titles(Cutter *cutter) {
    OwnParts example = parts_of(cutter->stencil.example);
    if (numbering_is_whole_title(example.record->title.words, example.identity))
        return;
    for (TitleSpelling spelling = 0; spelling < SPELLING_COUNT; spelling++) {
        Piece *whole = &cutter->titles[spelling];
        Piece *rest = &cutter->titles[SPELLING_COUNT + spelling];
        *whole = *rest = (Piece){PIECE_TITLE, .spelling = spelling};
        whole->text = stencil_title(cutter->place, *whole, example);
        rest->dropped_lead = title_lead(whole->text);
        rest->text = str_from(whole->text, rest->dropped_lead.len);
    }
}

static Piece title_at(const Cutter *cutter, Str text) {
    EACH_IN (const Piece, title, cutter->titles) {
        Piece found = *title;
        found.text = str_slice(text, 0, whole_length(text, title->text));
        if (found.text.len == 0)
            continue;
        if (!str_equal(found.text, title->text)) {
            found.capitalises = true;
            OwnParts example = parts_of(cutter->stencil.example);
            found.capitalises = str_equal(found.text, stencil_title(cutter->place, found, example));
        }
        return found;
    }
    return (Piece){0};
}

static size_t number_length(const Identity *identity, Str text) {
    size_t end = str_skip(text, 0, is_digit);
    if (end == 0 || identity->digits.len == 0 || str_to_number(text) != identity->number)
        return 0;
    end += str_starts(str_from(text, end), identity->sub) ? identity->sub.len : 0;
    bool is_version = str_at(text, end) == '.' && is_digit(str_at(text, end + 1));
    return is_version || is_alnum(str_at(text, end)) ? 0 : end;
}

/* The record's own prefix, or any one word that stands before its number: `Decision 3`. */
static size_t prefix_length(const Identity *identity, Str text) {
    size_t word = 0;
    for (size_t at = 0;
         at < text.len && !is_digit(text.data[at]) && character_is_in_words(utf8_take(text, &at));)
        word = at;
    const size_t ends[] = {phrase_length(text, identity->prefix), word};
    EACH_IN (const size_t, end, ends)
        if (*end &&
            number_length(identity, str_from(text, *end + number_gap_length(str_from(text, *end)))))
            return *end;
    return 0;
}

static size_t folder_length(const Identity *identity, Str text) {
    for (Str folder = identity->place; folder.len; str_cut(&folder, '/'))
        if (str_starts(text, folder) && str_at(text, folder.len) == '/' &&
            str_starts(str_from(text, folder.len + 1), identity->stem))
            return folder.len;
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

/* The emoji or the checkbox that `text` starts with; else empty. */
static Str opening_mark(Str text) {
    static Pattern mark = {.source = "^(?:" EMOJI_PATTERN "|\\[[ xX]\\])"};
    Match match;
    return pattern_find(&mark, text, &match) ? match.group[0] : (Str){0};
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
        {PIECE_FOLDER, folder_length(identity, text)},
        {PIECE_STEM, identity->title.len || !identity->digits.len
                         ? whole_length(text, identity->stem) * str_starts(text, identity->stem)
                         : 0},
        {PIECE_TITLE, title.text.len},
        {PIECE_NAME_WORDS, str_has_any(identity->title, "-_") && !after_words
                               ? whole_length(text, identity->title)
                               : 0},
        {PIECE_DATE, date_length(example, text)},
        {PIECE_PREFIX, after_words ? 0 : prefix_length(identity, text)},
        {PIECE_NUMBER, after_words ? 0 : number_length(identity, text)},
        {PIECE_MARK, after_words ? 0 : opening_mark(text).len}};
    for (size_t i = 0; i < COUNT_OF(found); i++)
        if (found[i].length)
            return found[i].kind == PIECE_TITLE
                       ? title
                       : (Piece){found[i].kind, str_slice(text, 0, found[i].length)};
    return (Piece){0};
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
        PUSH(cutter->place->arena, &cutter->stencil.pieces, piece);
        start = at += piece.text.len;
        after_words = piece.kind == PIECE_TITLE;
    }
    add_unknown(cutter, str_from(text, start));
}

/* The last place of the example's number. `1.0` is a version, and `2024/05` a date. */
static Str find_number(Str text, const Identity *example) {
    static Pattern number = {.source = "(?<!\\d)(?<!\\d[./:])\\d++"};
    Str found = {0};
    Match match;
    for (Str rest = text; pattern_next(&number, &rest, &match);) {
        Str from = str_from(text, span_of(text, match.group[0]).start);
        size_t length = number_length(example, from);
        found = length ? str_slice(from, 0, length) : found;
    }
    return found;
}

/* `part` is a slice of `text`. */
static void cut_around(Cutter *cutter, Str text, Str part, PieceKind kind) {
    add(cutter, PIECE_LITERAL, str_slice(text, 0, span_of(text, part).start));
    add(cutter, kind, part);
    add(cutter, PIECE_LITERAL, str_from(text, span_of(text, part).end));
}

/* `XXX` is as wide as it looks. A word is a bare number by itself, and else padded as a name is. */
static void cut_placeholder(Cutter *cutter, Str text) {
    static Pattern gap = {.source = "(?<![A-Za-z0-9])" NUMBER_PLACEHOLDER "(?![A-Za-z0-9])"};
    Match match;
    if (!pattern_find(&gap, text, &match))
        return;
    Str found = match.group[0];
    Span span = span_of(text, found);
    Str width = span.start ? STR("0000") : STR("");
    if (str_skip_set(found, 0, "XxN0") == found.len)
        width = str_format(cutter->place->arena, "%0*d", (int)found.len, 0);
    add(cutter, PIECE_LITERAL, str_slice(text, 0, span.start));
    PUSH(cutter->place->arena, &cutter->stencil.pieces, (Piece){PIECE_NUMBER, width});
    add(cutter, PIECE_LITERAL, str_from(text, span.end));
}

/* False if the text has neither the stem nor the number. */
static bool cut_id(Cutter *cutter, Str text) {
    const Identity *example = cutter->stencil.example->identity;
    size_t stem =
        example->title.len || !example->digits.len ? str_find(text, example->stem) : NOT_FOUND;
    Str part = stem == NOT_FOUND ? find_number(text, example)
                                 : str_slice(text, stem, stem + example->stem.len);
    if (part.len)
        cut_around(cutter, text, part, stem == NOT_FOUND ? PIECE_NUMBER : PIECE_STEM);
    return part.len > 0;
}

Stencil stencil_cut_id(Arena *arena, Str text, const Record *example) {
    Cutter cutter = {&(TextPlace){.arena = arena}, {example}};
    if (example)
        cut_id(&cutter, text);
    else
        cut_placeholder(&cutter, text);
    return cutter.stencil;
}

/* A site's route is copied around the record's name. A dead link shows no base. */
static void cut_target(Cutter *cutter, Str target) {
    const TextPlace *place = cutter->place;
    Str path = link_path(target);
    if (!name_is_markdown(path) && !str_has_any(path, "%") && cut_id(cutter, path))
        return;
    add(cutter, PIECE_PATH, path);
    if (!target_resolve(place->snapshot->cache->workspace, place->arena,
                        (LinkTarget){place->path, path}, &cutter->stencil.base))
        cutter->stencil.base = (LinkBase){0};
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

/* Cuts `text` up to the end of its last link to `target`, and returns the rest. */
static Str cut_links(Cutter *cutter, Str text, Str target) {
    size_t start = 0;
    for (size_t at = 0; at < text.len; at++) {
        Link link;
        if (text.data[at] != '[' ||
            !link_read(str_from(text, at), cutter->place->definitions, &link) ||
            link.kind == LINK_BRACKETS || !str_equal(link_path(link.target), target))
            continue;
        cut_words(cutter, str_slice(text, start, at));
        cut_link(cutter, &link);
        start = at + link.source.len;
        at = start - 1;
    }
    return str_from(text, start);
}

Stencil stencil_cut(const TextPlace *place, Str text, const Record *example, Str link, Str status) {
    Cutter cutter = {place, {example}, status};
    list_titles(&cutter);
    Link own;
    Str rest = link.len && link_read(link, place->definitions, &own)
                   ? cut_links(&cutter, text, link_path(own.target))
                   : text;
    cut_words(&cutter, rest);
    return cutter.stencil;
}

/* Without a site, a link that lacks its `.md` leads nowhere, and that is not to be imitated. */
static Link with_extension(const TextPlace *place, Link link) {
    Workspace *workspace = place->snapshot->cache->workspace;
    Str whole = CONCAT(place->arena, link_path(link.target), STR(".md"));
    if (link.kind == LINK_INLINE && !name_is_markdown(link_path(link.target)) &&
        !tool_reading(workspace, place->path, TOOL_PUBLISHES) &&
        target_resolve(workspace, place->arena, (LinkTarget){place->path, whole}, &(LinkBase){0}))
        link.target = whole;
    return link;
}

Stencil stencil_cut_reference(const TextPlace *place, Str text, const Record *example) {
    Link link = {0};
    bool is_link = link_read(text, place->definitions, &link) && link.kind != LINK_BRACKETS;
    Cutter cutter = {place, {example}, .in_link = !is_link};
    list_titles(&cutter);
    link = is_link ? with_extension(place, link) : link;
    if (is_link)
        cut_link(&cutter, &link);
    else if (str_contains(text, STR("]("))) /* `[ADR-1]({% link a.md %})` is not read */
        add(&cutter, PIECE_FREE, text);
    else
        cut_words(&cutter, text);
    return cutter.stencil;
}

Stencil stencil_cut_title(Arena *arena, Str text, const Record *example) {
    static Pattern numbered = {
        .source = "^\\[?([\\p{L} "
                  "_#\\x{2010}\\x{2011}-]{0,40}?)(?:: "
                  "(?=0))?(\\d++)(?!-\\d\\d-\\d)(?:[a-z]|\\.\\d+)?\\]?(?:\\s*[,)" TITLE_JOINTS
                  "]|_)?\\s*+(?=\\S)"};
    static Pattern open = {.source = "^(?:[A-Z]{2,5}?[- ]?)?" NUMBER_PLACEHOLDER
                                     "\\s*[" TITLE_JOINTS "]\\s*"};
    Cutter cutter = {&(TextPlace){.arena = arena}, {example}};
    Match match;
    if (!example) {
        if (pattern_find(&open, text, &match))
            cut_placeholder(&cutter, match.group[0]);
    } else if (numbering_is_whole_title(text, example->identity)) {
        if (cut_id(&cutter, text))
            add(&cutter, PIECE_LITERAL, numbering_joint(text));
    } else if (!pattern_find(&numbered, text, &match)) {
        add(&cutter, PIECE_LITERAL, title_lead(text));
    } else if (!example->identity->digits.len &&
               prefix_is_general(str_trim_end(match.group[1], "- "))) {
        /* The files are dated, and only the titles have numbers. */
        cut_around(&cutter, match.group[0], match.group[2], PIECE_NUMBER);
    } else {
        cut_id(&cutter, match.group[0]);
    }
    PUSH(arena, &cutter.stencil.pieces, (Piece){PIECE_TITLE});
    return cutter.stencil;
}
