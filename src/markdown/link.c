#include "markdown/link.h"

#include "base/buf.h"
#include "base/lines.h"
#include "base/utf8.h"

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

/* The length of the code span that `text` starts with, or of its lone backticks. A `|` or a line's
 * end may be a cell's, and no span outlasts that. */
static size_t code_length(Str text) {
    size_t length = markdown_code_length(text);
    return length && !str_has_any(str_slice(text, 0, length), "|\n") ? length
                                                                     : str_skip_set(text, 0, "`");
}

/* The length of the autolink or HTML tag that `text` starts with, or 1. */
static size_t tag_length(Str text) {
    static Pattern tag = {
        .source = "^<[A-Za-z](?:[\\w+.-]++:[^\\s<>]*+|[\\w-]*+(?:\\s++[\\w:.-]++"
                  "(?:\\s*=\\s*(?:\"[^\"\\n]*\"|'[^'\\n]*'|[^\\s\"'=<>`]++))?)*+\\s*/?)>"};
    Match match;
    return pattern_find(&tag, text, &match) ? match.group[0].len : 1;
}

/* The bracket that closes a link's text, or NOT_FOUND. Code and tags bind more tightly. */
static size_t text_end(Str text, size_t open) {
    size_t depth = 0;
    for (size_t at = open; at < text.len;) {
        char c = text.data[at];
        depth += c == '[';
        if (c == ']' && --depth == 0)
            return at;
        if (c == '`')
            at += code_length(str_from(text, at));
        else if (c == '<')
            at += tag_length(str_from(text, at));
        else
            at += c == '\\' ? 2 : 1;
    }
    return NOT_FOUND;
}

/* The first character of `set` that is not escaped, from `at` on; else the length. */
static inline size_t find_unescaped(Str text, size_t at, const char *set) {
    while (at < text.len && !is_one_of(text.data[at], set))
        at += text.data[at] == '\\' && markdown_escapes(text, at) ? 2 : 1;
    return at;
}

/* Past blanks, and one line break with the marks of a quotation that goes on. */
static size_t skip_gap(Str text, size_t at) {
    at = str_skip_set(text, at, " \t\r");
    return str_at(text, at) == '\n' ? str_skip_set(text, at + 1, " \t>") : at;
}

/* This and read_title return the end of what they have read, or NOT_FOUND. */
static size_t read_target(Str text, size_t start, Link *link) {
    if (str_at(text, start) == '<') {
        size_t close = find_unescaped(text, start + 1, "<>\n");
        link->target = str_slice(text, start + 1, close);
        return str_at(text, close) == '>' ? close + 1 : NOT_FOUND;
    }
    size_t depth = 0;
    size_t at = find_unescaped(text, start, "() \t\r\n");
    while (str_at(text, at) == '(' || (depth && str_at(text, at) == ')')) {
        depth = text.data[at] == '(' ? depth + 1 : depth - 1;
        at = find_unescaped(text, at + 1, "() \t\r\n");
    }
    link->target = str_slice(text, start, at);
    return depth ? NOT_FOUND : at;
}

static size_t read_title(Str text, size_t target_end, Str *title) {
    size_t start = skip_gap(text, target_end);
    char opener = str_at(text, start);
    if (start == target_end || !is_one_of(opener, "\"'("))
        return NOT_FOUND;
    char closer = (char)(opener == '(' ? ')' : opener);
    size_t close = find_unescaped(text, start + 1, (const char[]){opener, closer, '\0'});
    if (str_at(text, close) != closer)
        return NOT_FOUND;
    *title = str_slice(text, start + 1, close);
    return close + 1;
}

/* The `)` of the `(target "title")` that opens at `open`, or NOT_FOUND. */
static size_t read_parentheses(Str text, size_t open, Link *link) {
    size_t end = read_target(text, skip_gap(text, open + 1), link);
    if (end == NOT_FOUND)
        return NOT_FOUND;
    size_t title_end = read_title(text, end, &link->title);
    end = skip_gap(text, title_end == NOT_FOUND ? end : title_end);
    return str_at(text, end) == ')' ? end : NOT_FOUND;
}

/* The same with spaces in the target. CommonMark has no such link, but MkDocs and templates do. */
static size_t read_loose_parentheses(Str text, size_t open, Link *link) {
    size_t close = bracket_end(text, open);
    Str inside = str_trim(str_slice(text, open + 1, close));
    if (close == NOT_FOUND || str_at(inside, 0) == '<' || str_has_any(inside, "\n"))
        return NOT_FOUND;
    link->target = inside;
    link->title = (Str){0};
    size_t title = str_find(inside, STR(" \""));
    if (title != NOT_FOUND && read_title(inside, title, &link->title) != NOT_FOUND)
        link->target.len = title;
    return close;
}

/* A label's next character, in any letter case; any white space is one space. */
static Character take_from_label(Str label, size_t *at) {
    if (!is_space(label.data[*at]))
        return utf8_take_folded(label, at);
    *at = str_skip(label, *at, is_space);
    return ' ';
}

static int compare_labels(const void *left, const void *right) {
    Str a = ((const Link *)left)->text;
    Str b = ((const Link *)right)->text;
    size_t in_a = 0;
    size_t in_b = 0;
    while (in_a < a.len && in_b < b.len) {
        Character of_a = take_from_label(a, &in_a);
        Character of_b = take_from_label(b, &in_b);
        if (of_a != of_b)
            return COMPARE(of_a, of_b);
    }
    return COMPARE(a.len - in_a, b.len - in_b);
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
        link->is_contested = definition->is_contested;
    }
}

bool link_read(Str text, LinkList definitions, Link *link) {
    text = str_slice(text, 0, LONGEST_LINK);
    size_t open = str_at(text, 0) == '!' ? 1 : 0;
    size_t close = str_at(text, open) == '[' ? text_end(text, open) : NOT_FOUND;
    if (close == NOT_FOUND)
        return false;
    *link = (Link){.is_image = open > 0,
                   .source = str_slice(text, 0, close + 1),
                   .text = str_trim(str_slice(text, open + 1, close))};
    if (str_at(text, close + 1) == '(') {
        Link direct = *link;
        size_t end = read_parentheses(text, close + 1, &direct);
        end = end == NOT_FOUND ? read_loose_parentheses(text, close + 1, &direct) : end;
        if (end != NOT_FOUND) {
            *link = direct;
            link->source.len = end + 1;
            return true;
        }
    }
    if (str_at(link->text, 0) == '[' && bracket_end(link->text, 0) == link->text.len - 1) {
        link->kind = LINK_WIKI;
        link->text = str_slice(link->text, 1, link->text.len - 1);
        link->target = str_trim(str_trim_end(str_cut(&link->text, '|'), "\\"));
        return true;
    }
    size_t end = str_at(text, close + 1) == '[' ? bracket_end(text, close + 1) : NOT_FOUND;
    Str label = end == NOT_FOUND ? (Str){0} : str_slice(text, close + 2, end);
    look_up(link, label.len ? str_trim(label) : link->text, definitions);
    if (end != NOT_FOUND && link->kind == LINK_REFERENCE)
        link->source.len = end + 1;
    return true;
}

Str link_label(const Link *link) {
    if (link->kind != LINK_REFERENCE)
        return link->kind == LINK_DEFINITION ? link->text : (Str){0};
    Str label = str_trim_set(str_from(link->source, span_of(link->source, link->text).end), "[] ");
    return label.len ? label : link->text;
}

/* Reads the definition that `text` starts with. */
static bool read_definition(Str text, Link *link) {
    size_t close = find_unescaped(text, 1, "[]");
    *link = (Link){LINK_DEFINITION, .text = str_trim(str_slice(text, 1, close))};
    if (!str_starts(str_from(text, close), STR("]:")) || link->text.len == 0 ||
        str_at(text, 1) == '^')
        return false;
    size_t start = skip_gap(text, close + STR("]:").len);
    size_t end = read_target(text, start, link);
    if (end == NOT_FOUND || end == start)
        return false;
    Str title;
    size_t title_end = read_title(text, end, &title);
    if (title_end != NOT_FOUND && line_ends_at(text, title_end)) {
        link->title = title;
        end = title_end;
    }
    link->source = str_slice(text, 0, end);
    return line_ends_at(text, end);
}

static bool continues_block(const Markdown *markdown, size_t line) {
    return line < markdown->lines.count && !markdown_line(markdown, line)->opens_block &&
           markdown_line(markdown, line)->kind == markdown_line(markdown, line - 1)->kind;
}

/* As in MkDocs and Jekyll, it may follow a paragraph with no blank line between. */
static bool definition_at(const Markdown *markdown, size_t line, Link *link) {
    if (markdown_line(markdown, line)->kind != LINE_TEXT && !markdown_is_underlined(markdown, line))
        return false;
    Str content = markdown_content(markdown, line);
    if (str_at(content, 0) != '[')
        return false;
    size_t start = span_of(markdown->text, content).start;
    while (continues_block(markdown, line + 1) &&
           markdown_line(markdown, line + 1)->span.end - start < LONGEST_LINK)
        line++;
    return read_definition(
        str_slice(markdown->text, start, markdown_line(markdown, line)->span.end), link);
}

LinkList link_definitions(Arena *arena, const Markdown *markdown) {
    LinkList all = {0};
    Link link;
    if (!str_contains(markdown->text, STR("]:")))
        return all;
    for (size_t line = 0; line < markdown->lines.count; line++)
        if (definition_at(markdown, line, &link))
            PUSH(arena, &all, link);
    SORT(all, compare_labels);
    /* Of those with one label, the first in the text holds. */
    LinkList kept = {0};
    EACH (const Link, next, all) {
        if (kept.count == 0 || compare_labels(&LAST(kept), next) != 0) {
            PUSH(arena, &kept, *next);
            continue;
        }
        bool is_contested = LAST(kept).is_contested || !str_equal(LAST(kept).target, next->target);
        if (span_of(markdown->text, next->source).start <
            span_of(markdown->text, LAST(kept).source).start)
            LAST(kept) = *next;
        LAST(kept).is_contested = is_contested;
    }
    return kept;
}

/* Reads the `href="…"` or `src="…"` whose `=` is at `at`. */
static bool read_attribute(Str text, size_t at, Link *link) {
    bool is_image = str_ends(str_slice(text, 0, at), STR("src"));
    if (!is_image && !str_ends(str_slice(text, 0, at), STR("href")))
        return false;
    size_t start = at - (is_image ? STR("src").len : STR("href").len);
    char quote = str_at(text, at + 1);
    Str rest = str_slice(text, at + 2, at + LONGEST_LINK);
    size_t len = is_one_of(quote, "\"'") ? str_find_char(rest, quote) : NOT_FOUND;
    if (len == NOT_FOUND || !is_space(str_at(text, start - 1)))
        return false;
    *link =
        (Link){LINK_INLINE, is_image, str_slice(text, start, span_of(text, rest).start + len + 1),
               .target = str_trim(str_slice(rest, 0, len)), .is_html = true};
    return true;
}

bool link_read_element(Str text, Link *link) {
    static Pattern element = {
        .source = "(?i)^<a\\s[^<>]*?href=[\"']([^\"']+)[\"'][^<>]*>(?:<[a-z]+>)*([^<>\\n]*)"};
    Match match;
    if (to_lower(str_at(text, 1)) != 'a' ||
        !pattern_find(&element, str_slice(text, 0, LONGEST_LINK), &match))
        return false;
    *link = (Link){.source = match.group[0], match.group[2], match.group[1], .is_html = true};
    return true;
}

static bool is_escaped(Str text, size_t at) {
    size_t start = at;
    while (str_at(text, start - 1) == '\\')
        start--;
    return (at - start) % 2 == 1;
}

/* Reads the link whose `[` or `=` is at `at`. */
static bool read_at_mark(Str text, size_t at, LinkList definitions, Link *link) {
    if (text.data[at] == '=')
        return read_attribute(text, at, link);
    bool is_image = str_at(text, at - 1) == '!' && !is_escaped(text, at - 1);
    return !is_escaped(text, at) && link_read(str_from(text, at - is_image), definitions, link) &&
           link->kind != LINK_BRACKETS;
}

bool link_scan_next(LinkScan *scan, Link *link) {
    for (;;) {
        size_t found = str_find_char(str_from(scan->text, scan->at), scan->in_html ? '=' : '[');
        if (found == NOT_FOUND && scan->in_html)
            return false;
        if (found == NOT_FOUND) {
            *scan = (LinkScan){scan->text, .in_html = true};
            continue;
        }
        size_t at = scan->at + found;
        scan->at = at + 1;
        if (read_at_mark(scan->text, at, (LinkList){0}, link) ||
            (!scan->in_html && read_definition(str_slice(scan->text, at, at + LONGEST_LINK), link)))
            return true;
    }
}

/* Only a link's text may hold another; and unless that is an image, the outer one is none. */
static void add_link(Arena *arena, LinkList *links, Link link) {
    size_t back = links->count > 1 && !str_is_slice_of(link.source, LAST(*links).source) ? 2 : 1;
    const Link *outer = links->count ? &links->items[links->count - back] : NULL;
    if (outer && str_is_slice_of(link.source, outer->source)) {
        if (outer->is_image || outer->kind == LINK_WIKI ||
            !str_is_slice_of(link.source, outer->text))
            return;
        if (!link.is_image && !link.is_html) {
            links->items[links->count - back] = LAST(*links);
            links->count--;
        }
    }
    PUSH(arena, links, link);
}

/* A link may wrap within its block. */
static void add_links(Arena *arena, const Markdown *markdown, Span block, LinkList definitions,
                      bool is_html, LinkList *links) {
    Str text = str_slice(markdown->text, 0, block.end);
    Link link;
    size_t tag_end = 0;
    for (size_t at = block.start; at < block.end; at++) {
        char c = text.data[at];
        if (c == '<' && at >= tag_end && !markdown_in_code(markdown, at))
            tag_end = at + tag_length(str_slice(text, at, at + LONGEST_LINK));
        if ((c == '=' || (c == '[' && !is_html && at >= tag_end)) &&
            read_at_mark(text, at, definitions, &link) && !markdown_in_code(markdown, at) &&
            !markdown_in_comment(markdown, at))
            add_link(arena, links, link);
    }
}

LinkList links_in(Arena *arena, const Markdown *markdown) {
    LinkList definitions = link_definitions(arena, markdown);
    LinkList links = {0};
    for (size_t line = 0, end = 1; line < markdown->lines.count; line = end++) {
        const Line *first = markdown_line(markdown, line);
        Link definition;
        if (definition_at(markdown, line, &definition)) {
            PUSH(arena, &links, definition);
            end =
                markdown_line_at(markdown, span_of(markdown->text, definition.source).end - 1) + 1;
            continue;
        }
        while (continues_block(markdown, end) && !definition_at(markdown, end, &definition))
            end++;
        if (first->kind != LINE_CODE)
            add_links(arena, markdown, markdown_span(markdown, line, end), definitions,
                      first->kind == LINE_HTML && first->opens_block, &links);
    }
    return links;
}

/* Not `a[i][j]`, `[1][2]` or `[a][b][c]`, which are indexes and footnotes' marks. */
static bool read_undefined(Str text, size_t at, LinkList definitions, Link *link) {
    static Pattern pair = {.source = "^\\[(?!\\^|[\\d\\W]*\\])([^\\[\\]]+)\\]"
                                     "\\[(?!\\^)([^\\[\\]\\n]*)\\](?![\\[(\\w])"};
    Str rest = str_slice(text, at, at + LONGEST_LINK);
    Match match;
    char before = str_at(text, at - 1);
    if (is_alnum(before) || is_one_of(before, "])\\") || !pattern_find(&pair, rest, &match))
        return false;
    *link = (Link){.source = match.group[0], .text = str_trim(match.group[1])};
    Str label = match.group[2].len ? str_trim(match.group[2]) : link->text;
    look_up(link, label, definitions);
    link->target = label;
    return link->kind == LINK_BRACKETS;
}

/* `- [ui][optional] Rename the button` */
static bool is_a_pair_of_tags(const Markdown *markdown, size_t line, const Link *link) {
    return !str_has_any(link->source, " 0123456789") &&
           str_starts(markdown_content(markdown, line), link->source);
}

LinkList links_undefined(Arena *arena, const Markdown *markdown) {
    LinkList definitions = link_definitions(arena, markdown);
    LinkList links = {0};
    for (size_t line = 0, end = 1; line < markdown->lines.count; line = end++) {
        while (continues_block(markdown, end))
            end++;
        LineKind kind = markdown_line(markdown, line)->kind;
        Span block = markdown_span(markdown, line, end);
        Str text = str_slice(markdown->text, 0, block.end);
        Link link;
        for (size_t at = block.start; at < block.end && kind != LINE_HTML; at++)
            if (text.data[at] == '[' && read_undefined(text, at, definitions, &link) &&
                (definitions.count || !is_a_pair_of_tags(markdown, line, &link)) &&
                !markdown_in_code(markdown, at) && !markdown_in_comment(markdown, at))
                PUSH(arena, &links, link);
    }
    return links;
}

static void add_plain_text(Buf *text, Str source, bool in_link) {
    for (size_t at = 0; at < source.len; at++) {
        char c = source.data[at];
        Link link;
        if (is_one_of(c, "![") && !in_link &&
            link_read(str_from(source, at), (LinkList){0}, &link) && link.kind == LINK_INLINE) {
            add_plain_text(text, link.text, true);
            at += link.source.len - 1;
        } else if (markdown_escapes(source, at)) {
            buf_add_char(text, source.data[++at]);
        } else if (c == '`') {
            Str code = str_slice(source, at, at + code_length(str_from(source, at)));
            buf_add(text, str_trim_set(code, "`"));
            at += code.len - 1;
        } else if (c != '*') {
            buf_add_char(text, (char)(is_space(c) ? ' ' : c));
        }
    }
}

Str markdown_plain_text(Arena *arena, Str source) {
    Buf text = {.arena = arena};
    add_plain_text(&text, str_slice(source, 0, str_find(source, STR("<!--"))), false);
    return str_trim(buf_str(&text));
}
