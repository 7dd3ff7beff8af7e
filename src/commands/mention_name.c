/* A number as part of a name. The folders written before the name say which file of that name is
 * meant. */
#include "base/path.h"
#include "base/pattern.h"
#include "commands/mention.h"

enum { ESCAPE_LENGTH = 3 };

/* Whether `piece` is how a text writes `c`: as it is, percent-encoded, or after a backslash. */
static bool spells(Str piece, char c) {
    static const char HEX[] = "0123456789abcdef";
    enum { BITS = 4, LOW = 0xF };
    unsigned char byte = (unsigned char)c;
    switch (piece.len) {
    case 1:
        return to_lower(str_at(piece, 0)) == to_lower(c);
    case 2:
        return str_at(piece, 0) == '\\' && str_at(piece, 1) == c && !is_alnum(c);
    default:
        return str_at(piece, 0) == '%' && to_lower(str_at(piece, 1)) == HEX[byte >> BITS] &&
               to_lower(str_at(piece, 2)) == HEX[byte & LOW];
    }
}

/* Where `part` ends if it is written from `at` on; else NOT_FOUND. */
static size_t match_forwards(Str text, size_t at, Str part) {
    for (size_t i = 0; i < part.len; i++) {
        size_t len = ESCAPE_LENGTH;
        while (len && (at + len > text.len || !spells(str_slice(text, at, at + len), part.data[i])))
            len--;
        if (len == 0)
            return NOT_FOUND;
        at += len;
    }
    return at;
}

static size_t match_backwards(Str text, size_t at, Str part) {
    for (size_t i = part.len; i-- > 0;) {
        size_t len = ESCAPE_LENGTH;
        while (len && (len > at || !spells(str_slice(text, at - len, at), part.data[i])))
            len--;
        if (len == 0)
            return NOT_FOUND;
        at -= len;
    }
    return at;
}

static bool begins_name(Str text, size_t at) {
    char before = str_at(text, at - 1);
    return str_at(text, at - ESCAPE_LENGTH) == '%' ||
           !(is_alnum(before) || (is_one_of(before, "-_.") && is_alnum(str_at(text, at - 2))));
}

static bool ends_name(Str text, size_t at) {
    char next = str_at(text, at);
    return !is_alnum(next) && !(is_one_of(next, "-_.") && is_alnum(str_at(text, at + 1)));
}

typedef enum {
    WRITTEN_NOT,
    WRITTEN_ALIKE, /* with another extension */
    WRITTEN_BARE,  /* with none, or a site's */
    WRITTEN_WHOLE,
} Writing;

typedef struct {
    Writing writing;
    Span span;
} Name;

/* Middleman's `0003-cache.html.md` is published as `0003-cache`, or with `.html`. */
static Str stem_of(const Bearer *bearer) {
    Str whole = path_name(bearer->path);
    size_t dot = str_find_last(whole, '.');
    Str stem = bearer->is_folder || dot < bearer->numeral.end ? whole : str_slice(whole, 0, dot);
    return str_ends(stem, STR(".html")) ? str_slice(stem, 0, stem.len - STR(".html").len) : stem;
}

/* Without a title or an extension, a name is an ID, unless it is part of a path. */
static bool is_distinct_name(const Bearer *bearer, Name name) {
    return name.writing == WRITTEN_WHOLE || stem_of(bearer).len > bearer->numeral.end;
}

static Name find_name(const Source *source, Numeral numeral, const Bearer *bearer) {
    Str text = source->text;
    Str whole = path_name(bearer->path);
    if (!bearer_has(bearer, numeral) || !str_equal(bearer->identity.digits, numeral.digits))
        return (Name){0};
    Str stem = stem_of(bearer);
    size_t start =
        match_backwards(text, numeral.span.start, str_slice(whole, 0, bearer->numeral.start));
    size_t end = match_forwards(text, numeral.span.end, str_from(stem, bearer->numeral.end));
    if (start == NOT_FOUND || end == NOT_FOUND)
        return (Name){0};
    if (!begins_name(text, start)) /* ADR-0003-cache, for 0003-cache.md */
        start = bearer->identity.title.len ? mention_prefix_start(source, start, &bearer->identity)
                                           : NOT_FOUND;
    if (start == NOT_FOUND)
        return (Name){0};
    size_t whole_end = match_forwards(text, end, str_from(whole, stem.len));
    if (!bearer->is_folder && whole_end != NOT_FOUND && ends_name(text, whole_end))
        return (Name){WRITTEN_WHOLE, {start, whole_end}};
    bool is_page = bearer->is_folder || name_is_document(whole);
    if (ends_name(text, end) || (is_page && str_starts(str_from(text, end), STR(".htm"))))
        return (Name){WRITTEN_BARE, {start, end}};
    return (Name){is_page && str_at(text, end) == '.' ? WRITTEN_ALIKE : WRITTEN_NOT, {start, end}};
}

static bool is_in_a_path(char c) {
    return !is_space(c) && !is_control(c) && !is_one_of(c, "\"'`()<>[]{}=,;:|*#!");
}

/* The folders written before `end`, with `/` after each. A space ends them, unless it is in the
 * name of one of `known`'s. */
static Str folders_before(const Source *source, size_t end, Str known) {
    Str text = source->text;
    size_t start = end;
    while (end - start < TEXT_REACH && is_one_of(str_at(text, start - 1), "/\\")) {
        size_t slash = --start;
        while (end - start < TEXT_REACH && is_in_a_path(str_at(text, start - 1)) &&
               !is_one_of(str_at(text, start - 1), "/\\"))
            start--;
        for (Str rest = known; rest.len;) {
            size_t found = match_backwards(text, slash, str_cut(&rest, '/'));
            start = found < start ? found : start;
        }
    }
    Str written = path_decode(source->scratch, str_slice(text, start, end));
    StrList parts = {0};
    while (str_has_any(written, "\\"))
        PUSH(source->scratch, &parts, str_cut(&written, '\\'));
    PUSH(source->scratch, &parts, written);
    return str_join(source->scratch, parts, "/");
}

/* Worst first. */
typedef enum {
    PLACED_WRONG,
    PLACED_NOWHERE, /* no folder is written, or a site's */
    PLACED_IN_PART, /* the last folders are right */
    PLACED_FROM_ELSEWHERE,
    PLACED_FROM_HERE,
} Placing;

static bool ends_in_folders(Str folder, Str last) {
    return last.len && str_ends(folder, last) &&
           (folder.len == last.len || str_at(folder, folder.len - last.len - 1) == '/');
}

static Placing place(const Source *source, Name name, const Bearer *bearer) {
    Arena *scratch = source->scratch;
    Str folder = path_folder(bearer->path);
    Str written = folders_before(source, name.span.start, folder);
    Str here = path_join(scratch, path_folder(source->path), written);
    /* A file outside the root leads back into it. */
    Str root = source->renumbering->workspace->root;
    if (str_starts(source->path, STR("../")))
        here = path_relative(scratch, root, path_join(scratch, root, here));
    bool is_distinct = is_distinct_name(bearer, name);
    if (!is_distinct && !written.len && str_at(source->text, name.span.end) != '/')
        return PLACED_WRONG;
    if (str_equal(here, folder))
        return PLACED_FROM_HERE;
    if (written.len == 0)
        return is_distinct ? PLACED_NOWHERE : PLACED_WRONG;
    /* On a site, each page is a folder. */
    if (name.writing == WRITTEN_BARE &&
        str_equal(path_join(scratch, name_bare(source->path), written), folder))
        return PLACED_FROM_ELSEWHERE;
    bool is_rooted = str_at(written, 0) == '/';
    if (!is_rooted && !path_within(here, (Str){0}) && name.writing == WRITTEN_WHOLE)
        return PLACED_WRONG;
    if (is_one_of(str_at(written, 0), "$@%")) /* $ROOT/, @site/ */
        str_cut(&written, '/');
    Str tail = path_join(scratch, (Str){0}, str_from(written, str_skip_set(written, 0, "/")));
    if (str_equal(tail, folder))
        return PLACED_FROM_ELSEWHERE;
    while (str_starts(tail, STR("../")))
        tail = str_from(tail, STR("../").len);
    if (ends_in_folders(folder, tail))
        return PLACED_IN_PART;
    return is_rooted && is_distinct && name.writing == WRITTEN_BARE ? PLACED_NOWHERE : PLACED_WRONG;
}

Str mention_url_before(const Source *source, size_t offset) {
    static Pattern url = {
        .source = "(?:\\b[a-z][a-z+]*://|\\bwww\\.|\\b[\\w-]+\\.(?:com|org|net|io|dev|gov|edu)/)"
                  "[^\\s<>\"'`)\\]|]*$"};
    Str before = mention_before(source, offset);
    size_t start = before.len;
    while (start && !is_space(before.data[start - 1]))
        start--;
    Match match;
    return pattern_find(&url, str_from(before, start), &match) ? match.group[0] : (Str){0};
}

static Meaning in_url(Str url, const Move *move) {
    static Pattern pinned = {.source = "/[0-9a-f]{40}/"};
    return meaning_in_doubt(pattern_find(&pinned, url, NULL) ? NULL : move, "it is in a URL");
}

typedef struct {
    Name name;
    Placing placing;
    const Move *move; /* of any that fit so well */
    bool differ;      /* some of those move, and others not, or elsewhere */
} Best;

static void weigh(Best *best, Name name, Placing placing, const Move *move) {
    int order = COMPARE(name.span.end, best->name.span.end);
    order = order ? order : COMPARE(name.writing, best->name.writing);
    order = order ? order : COMPARE(placing, best->placing);
    if (order > 0)
        *best = (Best){name, placing, move};
    if (order == 0) {
        best->differ |= move != best->move;
        best->move = move ? move : best->move;
    }
}

Meaning mention_as_name(const Source *source, Numeral numeral) {
    Best best = {0};
    EACH (const Bearer, bearer, source->renumbering->bearers) {
        Name name = find_name(source, numeral, bearer);
        Placing placing = name.writing ? place(source, name, bearer) : PLACED_WRONG;
        if (name.writing && (placing || is_distinct_name(bearer, name)))
            weigh(&best, name, placing, bearer->move);
    }
    if (!best.name.writing)
        return (Meaning){0};
    Str url = mention_url_before(source, best.name.span.start);
    Meaning meaning =
        url.len                        ? in_url(url, best.move)
        : best.placing == PLACED_WRONG ? meaning_in_doubt(best.move, "its path leads elsewhere")
        : best.name.writing == WRITTEN_ALIKE ? meaning_in_doubt(best.move, "its extension differs")
        : best.differ ? meaning_in_doubt(best.move, "another file has that name too")
                      : meaning_of(best.move);
    meaning.end = best.name.span.end;
    return meaning;
}
