#include "markdown/link.h"

#include "base/buf.h"
#include "base/lines.h"
#include "base/path.h"

/* Bounds the search for a closing bracket, which keeps long lines linear. */
enum { LONGEST_LINK = 1024 };

size_t bracket_end(Str text, size_t open) {
    char opener = str_at(text, open);
    char closer = (char)(opener == '(' ? ')' : opener == '[' ? ']' : '}');
    size_t depth = 0;
    for (size_t at = open; at < text.len; at++) {
        if (text.data[at] == '\\')
            at++;
        else if (text.data[at] == opener)
            depth++;
        else if (text.data[at] == closer && --depth == 0)
            return at;
    }
    return NOT_FOUND;
}

/* People leave spaces in a target, so only a quoted ending is taken for the title. */
static void split_destination(Str destination, Link *link) {
    destination = str_trim(destination);
    char quote = str_last(destination);
    for (size_t at = 1; is_one_of(quote, "\"'") && at + 1 < destination.len; at++) {
        if (destination.data[at] == quote && is_space(destination.data[at - 1])) {
            link->title = str_slice(destination, at + 1, destination.len - 1);
            destination = str_trim(str_slice(destination, 0, at));
            break;
        }
    }
    bool in_angles = str_at(destination, 0) == '<' && str_last(destination) == '>';
    link->target = in_angles ? str_slice(destination, 1, destination.len - 1) : destination;
}

static int compare_labels(const void *left, const void *right) {
    Str a = ((const Link *)left)->text;
    Str b = ((const Link *)right)->text;
    for (size_t i = 0; i < a.len && i < b.len; i++)
        if (to_lower(a.data[i]) != to_lower(b.data[i]))
            return COMPARE(to_lower(a.data[i]), to_lower(b.data[i]));
    return COMPARE(a.len, b.len);
}

static void look_up(Link *link, Str label, LinkList definitions) {
    Link wanted = {.text = label};
    const Link *definition =
        definitions.count
            ? bsearch(&wanted, definitions.items, definitions.count, sizeof wanted, compare_labels)
            : NULL;
    link->kind = definition ? LINK_REFERENCE : LINK_BRACKETS;
    if (definition) {
        link->target = definition->target;
        link->title = definition->title;
    }
}

bool link_read(Str text, LinkList definitions, Link *link) {
    text = str_slice(text, 0, LONGEST_LINK);
    size_t open = str_at(text, 0) == '!' ? 1 : 0;
    size_t close = str_at(text, open) == '[' ? bracket_end(text, open) : NOT_FOUND;
    if (close == NOT_FOUND)
        return false;
    *link = (Link){.is_image = open > 0,
                   .source = str_slice(text, 0, close + 1),
                   .text = str_trim(str_slice(text, open + 1, close))};
    char next = str_at(text, close + 1);
    size_t end = is_one_of(next, "([") ? bracket_end(text, close + 1) : NOT_FOUND;
    Str second = end == NOT_FOUND ? (Str){0} : str_slice(text, close + 2, end);
    if (end != NOT_FOUND && next == '(') {
        link->source.len = end + 1;
        split_destination(second, link);
    } else if (str_at(link->text, 0) == '[' && bracket_end(link->text, 0) == link->text.len - 1) {
        link->kind = LINK_WIKI;
        link->text = str_slice(link->text, 1, link->text.len - 1);
        link->target = str_trim(str_trim_end(str_cut(&link->text, '|'), "\\"));
    } else {
        look_up(link, second.len ? str_trim(second) : link->text, definitions);
        if (end != NOT_FOUND && link->kind == LINK_REFERENCE)
            link->source.len = end + 1;
    }
    return true;
}

static bool read_definition(const Markdown *markdown, size_t line, Link *link) {
    if (markdown_line(markdown, line)->kind != LINE_TEXT)
        return false;
    Str text = markdown_content(markdown, line);
    size_t close = str_at(text, 0) == '[' ? bracket_end(text, 0) : NOT_FOUND;
    if (close == NOT_FOUND || str_at(text, close + 1) != ':' || str_at(text, 1) == '^')
        return false;
    *link = (Link){LINK_DEFINITION, .source = text, .text = str_trim(str_slice(text, 1, close))};
    split_destination(str_from(text, close + 2), link);
    bool is_prose = str_has_any(link->target, " \t") && !str_has_any(text, "<");
    return link->target.len && !is_prose;
}

LinkList link_definitions(Arena *arena, const Markdown *markdown) {
    LinkList definitions = {0};
    Link link;
    for (size_t line = 0; line < markdown->lines.count; line++)
        if (read_definition(markdown, line, &link))
            PUSH(arena, &definitions, link);
    SORT(definitions, compare_labels);
    return definitions;
}

static bool read_attribute(Str text, Link *link) {
    size_t name = str_starts(text, STR(" href="))  ? STR(" href=").len
                  : str_starts(text, STR(" src=")) ? STR(" src=").len
                                                   : 0;
    char quote = str_at(text, name);
    Str rest = str_slice(text, name + 1, LONGEST_LINK);
    size_t len = name && is_one_of(quote, "\"'") ? str_find_char(rest, quote) : NOT_FOUND;
    if (len == NOT_FOUND)
        return false;
    *link = (Link){LINK_INLINE, str_at(text, 1) == 's', str_slice(text, 1, name + len + 2),
                   .target = str_trim(str_slice(rest, 0, len))};
    return true;
}

/* A link may wrap within its block. */
static void add_links(Arena *arena, const Markdown *markdown, Span block, LinkList definitions,
                      bool is_html, LinkList *links) {
    Str text = str_slice(markdown->text, 0, block.end);
    size_t skip_from = NOT_FOUND; /* a link's second part holds no link */
    size_t skip_to = 0;
    for (size_t at = block.start; at < block.end; at++) {
        at = at == skip_from ? skip_to : at;
        char c = str_at(text, at);
        Link link;
        size_t start = c == '[' && str_at(text, at - 1) == '!' ? at - 1 : at;
        bool found = c == '[' ? !is_html && str_at(text, at - 1) != '\\' &&
                                    link_read(str_from(text, start), definitions, &link)
                              : c == ' ' && read_attribute(str_from(text, at), &link);
        if (!found || link.kind == LINK_BRACKETS || markdown_in_code(markdown, at) ||
            markdown_in_comment(markdown, at))
            continue;
        PUSH(arena, links, link);
        if (c == '[' && (skip_from == NOT_FOUND || at >= skip_to)) {
            skip_from = link.kind == LINK_WIKI ? at + 1 : bracket_end(text, at);
            skip_to = start + link.source.len;
        }
    }
}

LinkList links_in(Arena *arena, const Markdown *markdown) {
    LinkList definitions = link_definitions(arena, markdown);
    LinkList links = {0};
    for (size_t line = 0, end = 1; line < markdown->lines.count; line = end++) {
        LineKind kind = markdown_line(markdown, line)->kind;
        Link definition;
        if (read_definition(markdown, line, &definition)) {
            PUSH(arena, &links, definition);
            continue;
        }
        while (end < markdown->lines.count && !markdown_line(markdown, end)->opens_block &&
               markdown_line(markdown, end)->kind == kind &&
               !read_definition(markdown, end, &definition))
            end++;
        if (kind != LINE_CODE)
            add_links(arena, markdown, markdown_span(markdown, line, end), definitions,
                      kind == LINE_HTML && markdown_line(markdown, line)->opens_block, &links);
    }
    return links;
}

static bool is_escapable(char c) {
    return is_ascii(c) && c > ' ' && !is_alnum(c);
}

static void add_plain_text(Buf *text, Str source, bool in_link) {
    for (size_t at = 0; at < source.len; at++) {
        char c = source.data[at];
        Link link;
        if (is_one_of(c, "![") && !in_link &&
            link_read(str_from(source, at), (LinkList){0}, &link) && link.kind == LINK_INLINE) {
            add_plain_text(text, link.text, true);
            at += link.source.len - 1;
        } else if (c == '\\' && is_escapable(str_at(source, at + 1))) {
            buf_add_char(text, source.data[++at]);
        } else if (c != '`' && c != '*') {
            buf_add_char(text, (char)(is_space(c) ? ' ' : c));
        }
    }
}

Str markdown_plain_text(Arena *arena, Str source) {
    Buf text = {.arena = arena};
    add_plain_text(&text, str_slice(source, 0, str_find(source, STR("<!--"))), false);
    return str_trim(buf_str(&text));
}

Str link_encode(Arena *arena, Str path) {
    Buf encoded = {.arena = arena};
    for (size_t i = 0; i < path.len; i++)
        buf_add(&encoded, is_one_of(path.data[i], " ()<>&:#?%\"'|\\[]`\t")
                              ? path_encode(arena, str_slice(path, i, i + 1))
                              : str_slice(path, i, i + 1));
    return buf_str(&encoded);
}

Str link_escape_text(Arena *arena, Str text) {
    Buf escaped = {.arena = arena};
    bool in_code = false;
    for (size_t i = 0; i < text.len; i++) {
        in_code =
            text.data[i] == '`' ? !in_code && str_has_any(str_from(text, i + 1), "`") : in_code;
        if (text.data[i] == '\\' && i + 1 < text.len)
            buf_add_char(&escaped, text.data[i++]);
        else if (is_one_of(text.data[i], in_code ? "|" : "[]|\\"))
            buf_add_char(&escaped, '\\');
        buf_add_char(&escaped, text.data[i]);
    }
    return buf_str(&escaped);
}

Str markdown_escape(Arena *arena, Str text, bool is_mdx) {
    const char *special = is_mdx ? "\\*[]<~`{}" : "\\*[]<~`";
    Buf out = {.arena = arena};
    for (size_t at = 0; at < text.len; at++) {
        char c = text.data[at];
        size_t code = c == '`' ? str_find_char(str_from(text, at + 1), '`') : NOT_FOUND;
        if (code != NOT_FOUND && code > 0) {
            buf_add(&out, str_slice(text, at, at + code + 2));
            at += code + 1;
            continue;
        }
        bool is_markup =
            is_one_of(c, special) ||
            (c == '_' && !(is_alnum(str_at(text, at - 1)) && is_alnum(str_at(text, at + 1)))) ||
            (c == '&' && str_at(text, str_skip(text, at + 2, is_alnum)) == ';') ||
            (c == '#' && str_at(text, at - 1) == ' ' && str_skip_set(text, at, "#") == text.len);
        buf_add(&out, is_markup ? STR("\\") : (Str){0});
        buf_add_char(&out, c);
    }
    return buf_str(&out);
}
