#include "markdown/anchor.h"

#include <utf8proc.h>

#include "base/buf.h"
#include "base/utf8.h"
#include "markdown/link.h"

/* Bounds the search for what closes a mark, which keeps a long heading linear. */
enum { LONGEST_HEADING = 1024 };

/* The `_` or `__` that ends the emphasis which `text` opens; unset if it opens none. */
static Str emphasis_end(Str text) {
    static Pattern emphasis = {.source = "^(_++)(?=\\S).*?(?<=\\S)(\\1)(?![\\pL\\pN])"};
    Match match;
    return pattern_find(&emphasis, text, &match) ? match.group[2] : (Str){0};
}

static void add_shown(Buf *shown, Str source, LinkList definitions);

/* Adds what the markup that `text` starts with shows, and returns its length; or 0. */
static size_t add_markup(Buf *shown, Str text, LinkList definitions) {
    static Pattern tag = {.source = "^(?:</?[A-Za-z][\\w-]*(?:\\s[^<>]*)?/?>|<!--.*?-->)"};
    static Pattern entity = {.source = "^&#?\\w+;"};
    char first = str_at(text, 0);
    size_t code = markdown_code_length(text);
    Str closer =
        first == '_' && !is_alnum(str_last(buf_str(shown))) ? emphasis_end(text) : (Str){0};
    Match match;
    Link link;
    if (code) {
        buf_add(shown, str_trim(str_trim_set(str_slice(text, 0, code), "`")));
        return code;
    }
    if (closer.len) {
        add_shown(shown, str_slice(text, closer.len, span_of(text, closer).start), definitions);
        return span_of(text, closer).end;
    }
    if (is_one_of(first, "![") && link_read(text, definitions, &link) &&
        (link.kind == LINK_INLINE || link.kind == LINK_REFERENCE)) {
        add_shown(shown, link.is_image ? (Str){0} : link.text, definitions);
        return link.source.len;
    }
    if (first == '&' && pattern_find(&entity, text, &match)) {
        Str decoded = link_decode(shown->arena, match.group[0]);
        /* The names that link_decode does not know are those of symbols. */
        buf_add(shown, str_equal(decoded, match.group[0]) ? STR("&") : decoded);
        return match.group[0].len;
    }
    return first == '<' && pattern_find(&tag, text, &match) ? match.group[0].len : 0;
}

static void add_shown(Buf *shown, Str source, LinkList definitions) {
    for (size_t at = 0; at < source.len;) {
        bool may_be_markup = is_one_of(source.data[at], "`_![&<");
        size_t markup = may_be_markup ? add_markup(shown, str_from(source, at), definitions) : 0;
        at += markup ? markup : (size_t)1 + markdown_escapes(source, at);
        if (!markup && source.data[at - 1] != '*')
            buf_add_char(shown, source.data[at - 1]);
    }
}

/* `id="x"`, `name="x"`, `{#x}`, MDX's comment, MyST's `(x)=` and docsify's `:id=x`. Returns the
 * last on the line that is no element's. */
static Str add_written(Outline *outline, size_t line) {
    static Pattern anchor = {
        .source = "(?i)(?<![\\w:-])(?:id|name)\\s*=\\s*(?|\"([^\"]+)|'([^']+)|([^\\s\"'>]+))|"
                  "(?|\\{(?::|/\\*)?(?:[^{}#]{0,80}\\s)?#([^\\s{}]+)|^\\(([^()]+)\\)=|:id=(\\S+))"};
    const Markdown *body = outline->body;
    Str rest = markdown_source(body, line);
    Str id = {0};
    for (Match match; str_has_any(rest, "={") && pattern_next(&anchor, &rest, &match);) {
        size_t at = span_of(body->text, match.group[0]).start;
        if (markdown_in_code(body, at) || (match.group[1].len && markdown_in_comment(body, at)))
            continue;
        id = match.group[2].len ? match.group[2] : id;
        Str name = match.group[1].len ? match.group[1] : match.group[2];
        map_add(&outline->written, text_recase(outline->arena, name, RECASE_LOWER));
    }
    return id;
}

/* Unset if no heading begins on the line. One in a list or a quotation has an anchor too. */
static Str heading_source(const Markdown *body, size_t line) {
    static Pattern element = {.source = "(?i)<h[1-6](?:\\s[^<>]*)?>(.*?)(?:</h[1-6]>|$)"};
    const Line *first = markdown_line(body, line);
    Match match;
    Str source = markdown_content(body, line);
    if (str_at(source, 0) == '<' && first->kind != LINE_CODE &&
        !markdown_in_comment(body, first->span.start) && pattern_find(&element, source, &match))
        return match.group[1];
    if (first->kind != LINE_HEADING || !first->opens_block)
        return (Str){0};
    if (first->opens_item)
        source = str_trim(str_from(source, str_skip_set(source, 0, "#")));
    while (++line < body->lines.count && markdown_line(body, line)->kind == LINE_HEADING &&
           !markdown_line(body, line)->opens_block)
        source = str_through(source, markdown_content(body, line));
    return source;
}

Outline *outline_read(Arena *arena, const Markdown *body) {
    Outline *outline = NEW(arena, Outline);
    *outline = (Outline){arena, body, .written = {arena}, .by_scheme = {arena}};
    outline->is_partial = markdown_includes_files(body);
    LinkList definitions = link_definitions(arena, body);
    for (size_t line = 0; line < body->lines.count; line++) {
        Str id = add_written(outline, line);
        Str source = heading_source(body, line);
        if (!str_is_set(source))
            continue;
        Buf shown = {.arena = arena};
        add_shown(&shown, str_slice(source, 0, LONGEST_HEADING), definitions);
        PUSH(arena, &outline->headings, (Heading){line, buf_str(&shown), id});
    }
    return outline;
}

static bool is_accent(Character character) {
    utf8proc_category_t category = utf8proc_category(character);
    return category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;
}

static Character without_accent(Character character) {
    enum { MOST_PARTS = 4 };
    utf8proc_int32_t parts[MOST_PARTS] = {character};
    utf8proc_ssize_t count = utf8proc_decompose_char(character, parts, MOST_PARTS,
                                                     UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, NULL);
    return count == 1 || (count <= MOST_PARTS && is_accent(parts[1])) ? parts[0] : character;
}

/* What stands for a character in a slug; 0 for nothing. */
static Character slug_character(Character character, SlugScheme scheme) {
    if (scheme & (SLUG_DROPS_ACCENTS | SLUG_UNKNOWN))
        character = is_accent(character) ? 0 : without_accent(character);
    bool is_plain = character <= INT8_MAX;
    if (!character || (!is_plain && (scheme & SLUG_DROPS_SCRIPTS)))
        return 0;
    if (character_is_in_words(character) || is_accent(character) ||
        utf8proc_category(character) == UTF8PROC_CATEGORY_NL)
        return utf8proc_tolower(character);
    if (scheme & SLUG_UNKNOWN)
        return 0;
    if (!is_plain)
        return scheme & SLUG_KEEPS_SYMBOLS ? character : 0;
    if (is_one_of((char)character, " -") || (scheme & SLUG_PARTS_AT_MARKS))
        return '-';
    return character == '_' || (character == '.' && (scheme & SLUG_KEEPS_DOTS)) ? character : 0;
}

static Str slug_of(Arena *arena, Str words, SlugScheme scheme) {
    Buf slug = {.arena = arena};
    for (size_t at = 0; at < words.len;) {
        Character next = slug_character(utf8_take(words, &at), scheme);
        bool is_spare = next == '-' && (!slug.len || str_last(buf_str(&slug)) == '-');
        bool is_early = !slug.len && next <= INT8_MAX && !is_letter((char)next);
        if (!next || (is_spare && (scheme & SLUG_JOINS_HYPHENS)) ||
            (is_early && (scheme & SLUG_STARTS_AT_LETTER)))
            continue;
        if (is_early && is_digit((char)next) && (scheme & SLUG_GUARDS_DIGIT))
            buf_add_char(&slug, '_');
        char bytes[sizeof next];
        buf_add(&slug, (Str){bytes, (size_t)utf8proc_encode_char(next, (utf8proc_uint8_t *)bytes)});
    }
    return scheme & SLUG_JOINS_HYPHENS ? str_trim_end(buf_str(&slug), "-") : buf_str(&slug);
}

Str anchor_letters(Arena *arena, Str text) {
    return slug_of(arena, text, SLUG_UNKNOWN);
}

/* One scheme's anchors. */
typedef struct {
    Str *of_heading;
    Map headings;
} Slugs;

static const Slugs *slugs_of(Outline *outline, SlugScheme scheme) {
    Arena *arena = outline->arena;
    Slugs *slugs = MAP_ENTRY(&outline->by_scheme, str_format(arena, "%u", scheme), Slugs);
    if (slugs->headings.arena)
        return slugs;
    *slugs = (Slugs){NEW_ARRAY(arena, Str, outline->headings.count), {arena}};
    const char *joint = scheme & SLUG_REPEATS_WITH_LOW_LINE ? "_" : "-";
    Map repeats = {arena};
    EACH (Heading, heading, outline->headings) {
        Str first = slug_of(arena, heading->words, scheme);
        Str slug = first;
        while (map_get(&slugs->headings, slug) || (!slug.len && *joint == '_'))
            slug = str_format(arena, "%.*s%s%zu", FMT(first), scheme & SLUG_UNKNOWN ? "" : joint,
                              ++*MAP_ENTRY(&repeats, first, size_t));
        *map_slot(&slugs->headings, slug) = heading;
        slugs->of_heading[heading - outline->headings.items] = slug;
    }
    /* Renderers differ on the space that a tag or an image leaves at either end. */
    EACH (Heading, heading, outline->headings) {
        void **slot = map_slot(&slugs->headings, slug_of(arena, str_trim(heading->words), scheme));
        *slot = *slot ? *slot : heading;
    }
    return slugs;
}

const Heading *outline_find(Outline *outline, SlugScheme scheme, Str fragment) {
    Str key = scheme & SLUG_UNKNOWN ? anchor_letters(outline->arena, fragment)
                                    : text_recase(outline->arena, fragment, RECASE_LOWER);
    return map_get(&slugs_of(outline, scheme)->headings, key);
}

bool outline_has_written(const Outline *outline, Str fragment) {
    return map_get(&outline->written, text_recase(outline->arena, fragment, RECASE_LOWER));
}

Str outline_anchor(Outline *outline, SlugScheme scheme, const Heading *heading) {
    if (heading->id.len)
        return heading->id;
    scheme = scheme & SLUG_UNKNOWN ? SLUG_AS_ON_A_FORGE : scheme;
    return slugs_of(outline, scheme)->of_heading[heading - outline->headings.items];
}
