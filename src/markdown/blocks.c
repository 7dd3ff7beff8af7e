/* Tells what each line is. md4c is called only here, with all its workarounds. Site generators add
 * comments and admonitions, which are set apart from the text. */
#include <md4c.h>

#include "base/lines.h"
#include "base/utf8.h"
#include "markdown/table.h"

/* md4c takes quadratic time on brackets and containers; nobody nests this deep on purpose. */
enum { DEEPEST_PREFIX = 64, LONGEST_TAG = 64 };

typedef struct {
    Arena *arena;
    Markdown *markdown;
    Str copy;     /* what md4c reads */
    size_t start; /* the copy's offset in the text */
    size_t line;  /* the last that has begun */
    Line state;   /* what the next line with text will be */
    size_t items;
    size_t quotes;
    MD_TEXTTYPE last_text;
} Walk;

static int change_block(Walk *walk, MD_BLOCKTYPE type, bool entering) {
    if (type == MD_BLOCK_LI)
        walk->items = entering ? walk->items + 1 : walk->items - 1;
    if (type == MD_BLOCK_QUOTE)
        walk->quotes = entering ? walk->quotes + 1 : walk->quotes - 1;
    walk->state.opens_item = entering && (walk->state.opens_item || type == MD_BLOCK_LI);
    walk->state.opens_block = true;
    walk->state.depth = (uint8_t)(walk->items < UINT8_MAX ? walk->items : UINT8_MAX);
    walk->state.quoted = walk->quotes > 0;
    walk->state.level = 0;
    walk->state.kind = LINE_TEXT;
    if (entering && type == MD_BLOCK_H)
        walk->state.kind = LINE_HEADING;
    if (entering && (type == MD_BLOCK_CODE || type == MD_BLOCK_HTML))
        walk->state.kind = type == MD_BLOCK_CODE ? LINE_CODE : LINE_HTML;
    return 0;
}

static int enter_block(MD_BLOCKTYPE type, void *detail, void *walk) {
    change_block(walk, type, true);
    if (type == MD_BLOCK_H)
        ((Walk *)walk)->state.level = (uint8_t)((const MD_BLOCK_H_DETAIL *)detail)->level;
    return 0;
}

static int leave_block(MD_BLOCKTYPE type, void *detail, void *walk) {
    (void)detail;
    return change_block(walk, type, false);
}

static int pass_span(MD_SPANTYPE type, void *detail, void *walk) {
    (void)type, (void)detail, (void)walk;
    return 0;
}

/* Blocks have no offsets, so a line is classified by the first text found on it. */
static int read_text(MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *context) {
    Walk *walk = context;
    Markdown *markdown = walk->markdown;
    bool continues = type == walk->last_text && !walk->state.opens_block;
    walk->last_text = type;
    Str part = {text, size};
    if (!str_is_slice_of(part, walk->copy) || size == 0 || markdown->lines.count == 0)
        return 0; /* Line breaks and indentation point into md4c's own memory. */
    size_t offset = walk->start + span_of(walk->copy, part).start;
    if (type == MD_TEXT_CODE && walk->state.kind != LINE_CODE)
        PUSH(walk->arena, &markdown->inline_code, (Span){offset, offset + size});
    while (walk->line + 1 < markdown->lines.count &&
           markdown_line(markdown, walk->line + 1)->span.start <= offset)
        walk->line++;
    Line *line = &markdown->lines.items[walk->line];
    if (line->kind != LINE_MARKUP)
        return 0;
    walk->state.span = line->span;
    *line = walk->state;
    line->opens_block |= line->kind == LINE_HTML; /* md4c joins HTML blocks that touch */
    if (continues && line->kind == LINE_TEXT && (type == MD_TEXT_CODE || type == MD_TEXT_HTML))
        line->kind = LINE_HTML; /* inside a code span or comment that began on an earlier line */
    walk->state.opens_block = walk->state.opens_item = false;
    return 0;
}

static bool is_container_mark(char c) {
    return is_blank(c) || is_digit(c) || is_one_of(c, ">-*+.)");
}

/* MkDocs' `!!! note`, `??? note` or `=== "Tab"`, whose content is indented below it. */
static bool opens_indented_aside(Str line) {
    static Pattern aside = {.source = "^(?:!!! .|\\?\\?\\?(?: .|\\+ )|=== \")"};
    return is_one_of(str_at(line, 0), "!?=") && pattern_find(&aside, line, NULL);
}

static void hide_all(char *text, size_t len, char hidden) {
    for (char *at = text; (at = memchr(at, hidden, len - (size_t)(at - text)));)
        *at++ = 'x';
}

static void tame_line(char *line, size_t len, bool has_returns) {
    /* A no-break space after a heading's or bullet's mark is a slip of the keyboard. */
    Str text = {line, len};
    size_t mark = line[0] == '#' ? str_skip_set(text, 0, "#") : str_skip_set(text, 0, "-*+");
    if (mark && str_starts(str_from(text, mark), NO_BREAK_SPACE))
        memset(line + mark, ' ', NO_BREAK_SPACE.len);
    /* As a list item, an admonition makes md4c read what is indented below it as text. */
    size_t indent = str_skip(text, 0, is_blank);
    if (opens_indented_aside(str_from(text, indent)))
        memcpy(line + indent, "-   x", STR("-   x").len);
    size_t marks = 0;
    for (size_t i = 0; len > DEEPEST_PREFIX && i < len && is_container_mark(line[i]); i++)
        if (is_blank(line[i]) && i > 0 && !is_blank(line[i - 1]) && ++marks == DEEPEST_PREFIX)
            line[i] = 'x';
    if (has_returns)
        hide_all(line, len, '\r');
}

/* Whether the line at `start` is a table's `| --- | --- |`, in a quotation or not. */
static bool is_delimiter_row(Str text, size_t start) {
    Str marks = str_slice(text, start, str_skip_set(text, start, "|-: \t>"));
    return table_is_delimiter(str_trim_set(marks, "> \t")) && line_ends_at(text, start + marks.len);
}

/* md4c is told of no tables, so a lone backtick would open a span that outlasts its cell. */
static void tame_row(char *line, size_t len) {
    Str row = {line, len};
    if (!str_has_any(row, "`") || !str_has_any(row, "|") ||
        str_starts(str_trim_set(row, "> \t"), STR("```")))
        return;
    Span opener = {0};
    for (size_t at = 0; at <= len; at++) {
        size_t end = str_skip_set(row, at, "`");
        if (at == len || (line[at] == '|' && str_at(row, at - 1) != '\\')) {
            memset(line + opener.start, 'x', opener.end - opener.start);
            at = opener.end ? opener.end - 1 : at; /* what follows it is read again */
            opener = (Span){0};
        } else if (end > at && opener.end) {
            opener = end - at == opener.end - opener.start ? (Span){0} : opener;
            at = end - 1;
        } else if (end > at && str_at(row, at - 1) != '\\') {
            opener = (Span){at, end};
            at = end - 1;
        }
    }
}

static void hide_comments(const Markdown *markdown, char *copy, size_t start) {
    EACH (const Comment, comment, markdown->comments)
        for (size_t at = comment->span.start; comment->is_foreign && at < comment->span.end; at++)
            if (!is_one_of(copy[at - start], "\r\n"))
                copy[at - start] = ' ';
}

/* md4c reports no text for a rule, nor for what was hidden from it. */
static void classify_the_rest(Markdown *markdown) {
    for (size_t at = 0; at < markdown->lines.count; at++) {
        Line *line = &markdown->lines.items[at];
        if (line->kind == LINE_CODE || (line->kind != LINE_MARKUP && !markdown->comments.count))
            continue;
        size_t first = str_skip(markdown->text, line->span.start, is_blank);
        if (markdown_in_comment(markdown, first))
            line->kind = LINE_HTML;
        else if (line->kind == LINE_MARKUP &&
                 markdown_looks_like_rule(markdown_source(markdown, at)) &&
                 !(markdown_is_adjacent(markdown, at) && markdown_is_underlined(markdown, at - 1) &&
                   str_at(markdown->text, first) == '-'))
            line->kind = LINE_RULE;
    }
}

/* Any that is not empty may have text. In blocks, which the compiler takes many bytes at a time. */
static size_t most_lines_in(Str text) {
    enum { BLOCK = 64 };
    size_t count = 1;
    size_t at = 0;
    for (; at + BLOCK < text.len; at += BLOCK) {
        uint8_t in_block = 0;
        for (size_t i = 0; i < BLOCK; i++)
            in_block = (uint8_t)(in_block +
                                 ((text.data[at + i] == '\n') & (text.data[at + i + 1] != '\n')));
        count += in_block;
    }
    return count + lines_count_breaks(str_from(text, at));
}

static void lay_out_lines(Arena *arena, Markdown *markdown, Span span) {
    Str text = markdown->text;
    if (!markdown->lines.items)
        markdown->lines.items =
            arena_alloc(arena, most_lines_in(str_span(text, span)) * sizeof(Line));
    markdown->lines.count = 0;
    for (size_t at = span.start; at < span.end;) {
        size_t end = line_end(text, at);
        /* A stray CR before the text ends an empty line, as md4c reads it too. */
        if (!line_ends_at(text, at))
            markdown->lines.items[markdown->lines.count++] =
                (Line){{str_skip_set(str_slice(text, 0, end - 1), at, "\r"), end}};
        at = end + (str_at(text, end) == '\r') + 1;
    }
}

/* Only block structure matters here, so md4c gets a copy with no links in it: it takes seconds
 * on long runs of them and reads past the end of an unfinished one. */
static Str tame_copy(Arena *scratch, const Markdown *markdown, Span span) {
    Str source = str_span(markdown->text, span);
    char *copy = memcpy(arena_alloc(scratch, source.len + 1), str_chars(source), source.len);
    copy[source.len] = '\0';
    hide_comments(markdown, copy, span.start);
    hide_all(copy, source.len, '[');
    hide_all(copy, source.len, ']');
    bool has_returns = str_has_any(source, "\r");
    bool may_have_tables = str_find_char(source, '|') != NOT_FOUND;
    bool in_table = false;
    for (size_t at = 0; at < markdown->lines.count; at++) {
        Span line = markdown_line(markdown, at)->span;
        char *chars = copy + line.start - span.start;
        in_table = (in_table && markdown_is_adjacent(markdown, at)) ||
                   (may_have_tables &&
                    is_delimiter_row(markdown->text, line_next(markdown->text, line.end)));
        tame_line(chars, line.end - line.start, has_returns);
        if (in_table)
            tame_row(chars, line.end - line.start);
    }
    return (Str){copy, source.len};
}

/* The comments that are known, other than HTML's, are hidden from md4c, which would read blocks in
 * them. */
static void read_blocks(Arena *arena, Markdown *markdown, Span span) {
    Arena scratch = {0};
    lay_out_lines(arena, markdown, span);
    markdown->inline_code.count = 0;
    Str copy = tame_copy(&scratch, markdown, span);

    /* Tables are left to table.c: md4c misses one that directly follows a paragraph. */
    static const MD_PARSER parser = {.enter_block = enter_block,
                                     .leave_block = leave_block,
                                     .enter_span = pass_span,
                                     .leave_span = pass_span,
                                     .text = read_text};
    Walk walk = {arena, markdown, copy, span.start};
    md_parse(str_chars(copy), (MD_SIZE)copy.len, &parser, &walk);
    arena_free(&scratch);
    classify_the_rest(markdown);
}

/* The HTML block of a `<div>` ends at a blank line. A comment that opened in it goes on. */
static bool outlasts_its_block(const Markdown *markdown, size_t line, size_t end) {
    for (; line < markdown->lines.count && markdown_line(markdown, line)->span.start < end; line++)
        if (markdown_line(markdown, line)->kind != LINE_HTML &&
            markdown_line(markdown, line)->kind != LINE_MARKUP)
            return true;
    return false;
}

/* Amid text, `<!--` opens a comment only if the same paragraph closes it. Returns where that ends
 * if it does not; else 0. */
static size_t unclosed_end(const Markdown *markdown, size_t line, size_t at) {
    for (;; line++) {
        Span part = markdown_line(markdown, line)->span;
        if (str_contains(str_slice(markdown->text, part.start > at ? part.start : at, part.end),
                         STR("-->")))
            return 0;
        if (!markdown_is_adjacent(markdown, line + 1) ||
            markdown_line(markdown, line + 1)->opens_block)
            return part.end;
    }
}

/* HTML's, MDX's or Liquid's. Its span is empty if none opens at `at`. */
static Comment read_comment(const Markdown *markdown, size_t at, size_t *unclosed_until) {
    static Pattern liquid = {.source = "^\\{%[- ]*comment[- ]*%\\}"};
    Str text = markdown->text;
    Str rest = str_from(text, at);
    bool is_html = str_starts(rest, STR("<!--")) && at >= *unclosed_until;
    Match tag = {0};
    bool is_liquid =
        str_starts(rest, STR("{%")) && pattern_find(&liquid, str_slice(rest, 0, LONGEST_TAG), &tag);
    if (!(is_html || is_liquid || str_starts(rest, STR("{/*"))) || markdown_in_code(markdown, at) ||
        str_at(text, at - 1) == '\\')
        return (Comment){0};
    size_t line = markdown_line_at(markdown, at);
    bool is_block = markdown_line(markdown, line)->kind == LINE_HTML;
    if (is_html && !is_block && (*unclosed_until = unclosed_end(markdown, line, at)))
        return (Comment){0};
    Str closer = is_html ? STR("-->") : STR("*/}");
    size_t open = is_html ? STR("<!--").len : STR("{/*").len;
    if (is_liquid) {
        closer = STR("endcomment");
        open = tag.group[0].len;
    }
    Str inside = str_slice(str_from(rest, open), 0, str_find(str_from(rest, open), closer));
    Str after = str_from(rest, open + inside.len + closer.len);
    if (is_liquid) {
        inside = str_trim_end(inside, "{%- ");
        after = str_from(after, str_skip_set(after, 0, "- %}"));
    }
    size_t end = span_of(text, after).start;
    return (Comment){{at, end},
                     span_of(text, inside),
                     .is_foreign =
                         !is_html || (is_block && outlasts_its_block(markdown, line, end))};
}

/* Returns whether one of them is unknown to md4c and fills a line, so that the blocks must be read
 * again. */
static bool find_comments(Arena *arena, Markdown *markdown, Span span) {
    Str text = markdown->text;
    bool fills_a_line = false;
    size_t unclosed_until = 0;
    markdown->comments.count = 0;
    Str body = str_span(text, span);
    if (!str_contains(body, STR("<!--")) && !str_contains(body, STR("{%")) &&
        !str_contains(body, STR("{/*")))
        return false;
    for (size_t at = span.start; at < span.end; at++) {
        if (text.data[at] != '<' && text.data[at] != '{')
            continue;
        Comment comment = read_comment(markdown, at, &unclosed_until);
        if (comment.span.end == 0)
            continue;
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
    if (!opens_indented_aside(content))
        return at;
    while (end < markdown->lines.count && is_blank(str_at(markdown_source(markdown, end), 0)))
        end++;
    return end;
}

static void mark_admonitions(Markdown *markdown) {
    size_t open = 0;
    size_t aside_until = 0;
    for (size_t at = 0; at < markdown->lines.count; at++) {
        Line *line = &markdown->lines.items[at];
        Fence fence = FENCE_NONE;
        Str source = str_from(markdown->text, str_skip(markdown->text, line->span.start, is_blank));
        if (at >= aside_until && line->kind != LINE_CODE &&
            is_one_of(str_at(source, 0), ":{<>!?/=") &&
            !markdown_in_comment(markdown, line->span.start)) {
            Str content = markdown_content(markdown, at);
            fence = read_fence(content);
            aside_until = unfenced_end(markdown, at, content);
        }
        if (line->opens_item && is_one_of(str_at(source, 0), "!?=\r"))
            line->opens_item = !opens_indented_aside(str_trim(markdown_source(markdown, at)));
        open += fence == FENCE_OPENS;
        line->aside = open > 0 || at < aside_until;
        open -= open && fence == FENCE_CLOSES;
    }
}

Markdown markdown_read(Arena *arena, Str text, Span span) {
    Markdown markdown = {.text = str_slice(text, 0, span.end)};
    read_blocks(arena, &markdown, span);
    if (find_comments(arena, &markdown, span))
        read_blocks(arena, &markdown, span);
    mark_admonitions(&markdown);
    return markdown;
}
