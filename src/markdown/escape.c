#include <utf8proc.h>

#include "base/buf.h"
#include "base/path.h"
#include "base/utf8.h"
#include "markdown/link.h"

enum { LONGEST_ENTITY = 32, HEXADECIMAL = 16, FIRST_LATIN_LETTER = 0xC0 };

bool markdown_escapes(Str text, size_t at) {
    char next = str_at(text, at + 1);
    return str_at(text, at) == '\\' && is_ascii(next) && next > ' ' && !is_alnum(next);
}

/* The place of `name` among the words of `names`, or NOT_FOUND. */
static size_t place_among(Str names, Str name) {
    for (size_t place = 0; names.len; place++)
        if (str_equal(str_cut(&names, ' '), name))
            return place;
    return NOT_FOUND;
}

/* HTML has two thousand names. These are the ones that get into a file's; any other gives 0. */
static Character named_character(Str name) {
    size_t mark = place_among(STR("amp lt gt quot apos lpar rpar lowbar"), name);
    if (mark != NOT_FOUND)
        return "&<>\"'()_"[mark];
    size_t letter = place_among(
        STR("Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave "
            "Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave "
            "Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring aelig "
            "ccedil egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute "
            "ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml"),
        name);
    return letter == NOT_FOUND ? 0 : FIRST_LATIN_LETTER + (Character)letter;
}

/* The length of the entity that `text` starts with, or 0. */
static size_t read_entity(Str text, Character *character) {
    static Pattern entity = {.source = "^&(?:#(\\d{1,7})|#[xX]([[:xdigit:]]{1,6})|(\\w+));"};
    Match match;
    if (str_at(text, 0) != '&' ||
        !pattern_find(&entity, str_slice(text, 0, LONGEST_ENTITY), &match))
        return 0;
    if (match.group[1].len)
        *character = (Character)str_to_number(match.group[1]);
    else if (match.group[2].len)
        *character =
            (Character)strtol(str_chars(match.group[2]), NULL, HEXADECIMAL); /* a `;` ends it */
    else
        *character = named_character(match.group[3]);
    return *character && utf8proc_codepoint_valid(*character) ? match.group[0].len : 0;
}

/* Reads what is written at `*at`, and moves past it. `bytes` is room for the result. */
static Str take_unescaped(Str text, size_t *at, char bytes[static sizeof(Character)]) {
    Character character = 0;
    size_t entity = read_entity(str_from(text, *at), &character);
    if (entity) {
        *at += entity;
        return (Str){bytes, (size_t)utf8proc_encode_char(character, (utf8proc_uint8_t *)bytes)};
    }
    *at += markdown_escapes(text, *at) ? 2 : 1;
    return str_slice(text, *at - 1, *at);
}

Str link_path(Str target) {
    char bytes[sizeof(Character)];
    for (size_t at = str_until(target, "#?&\\"); at < target.len;) {
        size_t start = at;
        if (str_has_any(take_unescaped(target, &at, bytes), "#?"))
            return str_slice(target, 0, start);
    }
    return target;
}

bool link_is_on_a_disk(Str target) {
    static Pattern disk = {.source =
                               "^(?:file:/|/(?:Users|home)/[^/]+/|[A-Za-z]:/)[^{}<>$*]*\\.\\w+$"};
    return (is_one_of(str_at(target, 0), "f/") || str_at(target, 1) == ':') &&
           pattern_find(&disk, link_path(target), NULL);
}

Str link_fragment(Str target) {
    Str rest = str_from(target, link_path(target).len);
    str_cut(&rest, '#');
    return rest;
}

Str link_decode(Arena *arena, Str path) {
    if (!str_has_any(path, "&\\"))
        return path_decode(arena, path);
    char bytes[sizeof(Character)];
    Buf plain = {.arena = arena};
    for (size_t at = 0; at < path.len;)
        buf_add(&plain, take_unescaped(path, &at, bytes));
    return path_decode(arena, buf_str(&plain));
}

Str link_encode(Arena *arena, Str path) {
    Buf encoded = {.arena = arena};
    for (size_t i = 0; i < path.len; i++)
        buf_add(&encoded, is_one_of(path.data[i], " ()<>&:#?%\"'|\\[]`\t")
                              ? path_encode(arena, str_slice(path, i, i + 1))
                              : str_slice(path, i, i + 1));
    return buf_str(&encoded);
}

size_t markdown_code_length(Str text) {
    size_t ticks = str_skip_set(text, 0, "`");
    for (size_t at = ticks; ticks && at < text.len; at++) {
        size_t end = str_skip_set(text, at, "`");
        if (end - at == ticks)
            return end;
        at = end;
    }
    return 0;
}

/* What is escaped already stays so. In code only a bar can be, and only for a table. */
static Str escape_marks(Arena *arena, Str text, const char *special) {
    Buf escaped = {.arena = arena};
    for (size_t at = 0, code_end = 0; at < text.len; at++) {
        Str rest = str_from(text, at);
        char c = text.data[at];
        code_end = at < code_end ? code_end : at + markdown_code_length(rest);
        if (at >= code_end && c == '\\' && rest.len > 1)
            buf_add_char(&escaped, text.data[at++]);
        else if (is_one_of(c, special) && (at >= code_end || c == '|'))
            buf_add_char(&escaped, '\\');
        buf_add_char(&escaped, text.data[at]);
    }
    return buf_str(&escaped);
}

Str link_escape_text(Arena *arena, Str text) {
    return escape_marks(arena, text, "[]|\\`");
}

Str mdx_escape(Arena *arena, Str text) {
    return escape_marks(arena, text, "{}<");
}

Str markdown_escape(Arena *arena, Str text) {
    Buf out = {.arena = arena};
    for (size_t at = 0; at < text.len; at++) {
        char c = text.data[at];
        size_t code = markdown_code_length(str_from(text, at));
        if (code) {
            buf_add(&out, str_slice(text, at, at + code));
            at += code - 1;
            continue;
        }
        bool is_markup =
            is_one_of(c, "\\*[]<~`") ||
            (c == '_' && !(is_alnum(str_at(text, at - 1)) && is_alnum(str_at(text, at + 1)))) ||
            (c == '&' && str_at(text, str_skip(text, at + 2, is_alnum)) == ';') ||
            (c == '#' && str_at(text, at - 1) == ' ' && str_skip_set(text, at, "#") == text.len);
        buf_add(&out, is_markup ? STR("\\") : (Str){0});
        buf_add_char(&out, c);
    }
    return buf_str(&out);
}
