#include "markdown/asides.h"

#include "base/lines.h"
#include "base/pattern.h"

enum { LONGEST_TAG = 64 };

/* The length of the Liquid tag `{% name %}` at the start of `text`, or 0. */
static size_t liquid_tag_length(Str text, Str name) {
    size_t at = str_skip_set(text, STR("{%").len, "- ");
    if (!str_starts(text, STR("{%")) || !str_starts(str_from(text, at), name))
        return 0;
    at = str_skip_set(text, at + name.len, "- ");
    return str_starts(str_from(text, at), STR("%}")) ? at + STR("%}").len : 0;
}

/* The comment's offsets count from the start of `rest`. */
static Comment closed_by(Str rest, size_t open, Str closer) {
    size_t close = str_find(str_from(rest, open), closer);
    if (close == NOT_FOUND)
        return (Comment){{0, rest.len}, {open, rest.len}, true};
    return (Comment){{0, open + close + closer.len}, {open, open + close}, true};
}

static Comment read_liquid(Str rest, size_t open) {
    for (size_t at = open, found; (found = str_find(str_from(rest, at), STR("{%"))) != NOT_FOUND;
         at++) {
        at += found;
        size_t close = liquid_tag_length(str_from(rest, at), STR("endcomment"));
        if (close)
            return (Comment){{0, at + close}, {open, at}, true};
    }
    return (Comment){{0, rest.len}, {open, rest.len}, true};
}

/* The HTML block of a `<div>` ends at a blank line. A comment that opened in it goes on. */
static bool outlasts_its_block(const Markdown *markdown, size_t line, size_t end) {
    for (; line < markdown->lines.count && markdown_line(markdown, line)->span.start < end; line++)
        if (markdown_line(markdown, line)->kind != LINE_HTML &&
            markdown_line(markdown, line)->kind != LINE_MARKUP)
            return true;
    return false;
}

/* Amid text, `<!--` opens a comment only if the same paragraph closes it. */
static Comment read_html(const Markdown *markdown, size_t at, size_t *unclosed_until) {
    size_t line = markdown_line_at(markdown, at);
    bool is_block = markdown_line(markdown, line)->kind == LINE_HTML;
    Str rest = str_from(markdown->text, at);
    for (; !is_block && line < markdown->lines.count; line++) {
        Span part = markdown_line(markdown, line)->span;
        part.start = part.start > at ? part.start : at;
        if (str_contains(str_span(markdown->text, part), STR("-->")))
            break;
        if (!markdown_is_adjacent(markdown, line + 1) ||
            markdown_line(markdown, line + 1)->opens_block) {
            *unclosed_until = markdown_line(markdown, line)->span.end;
            return (Comment){0};
        }
    }
    Comment comment = closed_by(rest, STR("<!--").len, STR("-->"));
    comment.is_foreign = is_block && outlasts_its_block(markdown, line, at + comment.span.end);
    return comment;
}

/* Its span is empty if none opens at `at`. */
static Comment read_comment(const Markdown *markdown, size_t at, size_t *unclosed_until) {
    Str rest = str_from(markdown->text, at);
    bool is_html = str_starts(rest, STR("<!--")) && at >= *unclosed_until;
    bool is_mdx = str_starts(rest, STR("{/*"));
    size_t liquid = liquid_tag_length(rest, STR("comment"));
    if (!(is_html || is_mdx || liquid) || markdown_in_code(markdown, at) ||
        str_at(markdown->text, at - 1) == '\\')
        return (Comment){0};
    if (is_html)
        return read_html(markdown, at, unclosed_until);
    return is_mdx ? closed_by(rest, STR("{/*").len, STR("*/}")) : read_liquid(rest, liquid);
}

bool asides_find_comments(Arena *arena, Markdown *markdown, Span span) {
    Str text = markdown->text;
    bool fills_a_line = false;
    size_t unclosed_until = 0;
    markdown->comments.count = 0;
    if (!str_contains(str_span(text, span), STR("<!--")) &&
        str_find_char(str_span(text, span), '{') == NOT_FOUND)
        return false;
    for (size_t at = span.start; at < span.end; at++) {
        if (text.data[at] != '<' && text.data[at] != '{')
            continue;
        Comment comment = read_comment(markdown, at, &unclosed_until);
        if (comment.span.end == 0)
            continue;
        comment.span = (Span){at, at + comment.span.end};
        comment.inside = (Span){at + comment.inside.start, at + comment.inside.end};
        PUSH(arena, &markdown->comments, comment);
        fills_a_line |= comment.is_foreign && (line_begins_at(text, at) ||
                                               str_has_any(str_span(text, comment.span), "\n"));
        at = comment.span.end - 1;
    }
    return fills_a_line;
}

typedef enum { FENCE_NONE, FENCE_OPENS, FENCE_CLOSES } Fence;

/* Docusaurus and VitePress use colons, PyMdown slashes, GitBook, Jekyll and Hugo tags, and MDX
 * components. What a template shows only sometimes, or as code, is set apart just as much. */
static Fence read_fence(Str line) {
#define ASIDE                                                                                      \
    "(?:hint|note|notice|callout|alert|admonition|aside|warning|tip|details|expand|highlight|"     \
    "code|raw|if|unless|capture)"
    static Pattern fence = {.source =
                                "(?i)^(?:((?::::+|///+)\\s*$|</div>|\\{%-?\\s*end" ASIDE
                                "|(?:\\{\\{[<%]\\s*|<)/" ASIDE ")"
                                "|(?::::+|///+)\\s*[\\w{]|(?:\\{%-?\\s*|\\{\\{[<%]\\s*|<)" ASIDE
                                "\\b|<div [^>]*class=[^>]*\\b" ASIDE "\\b)"};
    Match match;
    if (!is_one_of(str_at(line, 0), ":{</") ||
        !pattern_find(&fence, str_slice(line, 0, LONGEST_TAG), &match))
        return FENCE_NONE;
    if (match.group[1].len)
        return FENCE_CLOSES;
    bool closes_itself = str_ends(line, STR("/>")) ||
                         (str_contains(line, STR("</")) && !str_ends(line, STR("</summary>"))) ||
                         str_contains(line, STR("{% end")) || str_ends(line, STR(" :::")) ||
                         str_contains(str_from(line, 1), STR("{{"));
    return closes_itself ? FENCE_NONE : FENCE_OPENS;
}

bool asides_opens_indented(Str line) {
    return (str_starts(line, STR("!!! ")) && line.len > STR("!!! ").len) ||
           (str_starts(line, STR("??? ")) && line.len > STR("??? ").len) ||
           str_starts(line, STR("???+ ")) || str_starts(line, STR("=== \""));
}

/* MkDocs indents the content below `!!! note`, and GitHub quotes it below `> [!NOTE]`. Returns the
 * line after such an admonition, or `at`. */
static size_t unfenced_end(const Markdown *markdown, size_t at, Str content) {
    size_t end = at + 1;
    if (markdown_line(markdown, at)->quoted && str_starts(content, STR("[!")) &&
        is_letter(str_at(content, 2))) {
        while (markdown_is_adjacent(markdown, end) &&
               is_one_of(str_at(str_trim(markdown_source(markdown, end)), 0), ">"))
            end++;
        return end;
    }
    if (!asides_opens_indented(content))
        return at;
    while (end < markdown->lines.count && is_blank(str_at(markdown_source(markdown, end), 0)))
        end++;
    return end;
}

void asides_mark_admonitions(Markdown *markdown) {
    size_t open = 0;
    size_t aside_until = 0;
    for (size_t at = 0; at < markdown->lines.count; at++) {
        Line *line = &markdown->lines.items[at];
        Fence fence = FENCE_NONE;
        if (at >= aside_until && line->kind != LINE_CODE &&
            is_one_of(str_at(markdown->text, str_skip(markdown->text, line->span.start, is_blank)),
                      ":{<>!?/=") &&
            !markdown_in_comment(markdown, line->span.start)) {
            Str content = markdown_content(markdown, at);
            fence = read_fence(content);
            aside_until = unfenced_end(markdown, at, content);
        }
        line->opens_item &= !asides_opens_indented(str_trim(markdown_source(markdown, at)));
        open += fence == FENCE_OPENS;
        line->aside = open > 0 || at < aside_until;
        open -= open && fence == FENCE_CLOSES;
    }
}
