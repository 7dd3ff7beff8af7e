#include "markdown/blocks.h"

#include <md4c.h>

#include "base/lines.h"
#include "base/utf8.h"
#include "markdown/asides.h"

/* md4c takes quadratic time on brackets and containers; nobody nests this deep on purpose. */
enum { DEEPEST_PREFIX = 64 };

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
    walk->state.kind = !entering               ? LINE_TEXT
                       : type == MD_BLOCK_H    ? LINE_HEADING
                       : type == MD_BLOCK_CODE ? LINE_CODE
                       : type == MD_BLOCK_HTML ? LINE_HTML
                                               : LINE_TEXT;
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

/* Only block structure matters here, so md4c gets a copy with no links in it: it takes seconds
 * on long runs of them and reads past the end of an unfinished one. */
static void tame_line(char *line, size_t len) {
    /* A no-break space after a heading's or bullet's mark is a slip of the keyboard. */
    size_t mark = str_skip_set((Str){line, len}, 0, line[0] == '#' ? "#" : "-*+");
    if (mark && str_starts(str_from((Str){line, len}, mark), NO_BREAK_SPACE))
        memset(line + mark, ' ', NO_BREAK_SPACE.len);
    size_t marks = 0;
    for (size_t i = 0; i < len && is_container_mark(line[i]); i++)
        if (is_blank(line[i]) && i > 0 && !is_blank(line[i - 1]) && ++marks == DEEPEST_PREFIX)
            line[i] = 'x';
    for (size_t i = 0; i < len; i++) /* With no branch, so that it is done many bytes at a time. */
        line[i] = (char)(((line[i] == '[') | (line[i] == ']') | (line[i] == '\r')) ? 'x' : line[i]);
}

/* As a list item, an admonition makes md4c read what is indented below it as text. */
static void tame_admonition(char *line, size_t len) {
    size_t at = str_skip((Str){line, len}, 0, is_blank);
    if (asides_opens_indented(str_from((Str){line, len}, at)))
        memcpy(line + at, "-   x", STR("-   x").len);
}

/* Whether the line at `start` is a table's `| --- | --- |`, in a quotation or not. */
static bool is_delimiter_row(Str text, size_t start) {
    Str marks = str_slice(text, start, str_skip_set(text, start, "|-: \t>"));
    return str_has_any(marks, "|") && str_has_any(marks, "-") &&
           line_ends_at(text, start + marks.len);
}

/* md4c is told of no tables, so a lone backtick would open a span that outlasts its cell. */
static void tame_row(char *line, size_t len) {
    Str row = {line, len};
    if (!str_has_any(row, "|") || str_starts(str_trim_set(row, "> \t"), STR("```")))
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
        if (line->kind == LINE_CODE)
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

static void lay_out_lines(Arena *arena, Markdown *markdown, Span span) {
    Str text = markdown->text;
    size_t count = 0;
    for (size_t at = span.start; at < span.end; at = line_next(text, at))
        count += !line_ends_at(text, at);
    if (!markdown->lines.items)
        markdown->lines.items = arena_alloc(arena, count * sizeof(Line));
    markdown->lines.count = 0;
    for (size_t at = span.start; at < span.end;) {
        size_t end = line_end(text, at);
        if (!line_ends_at(text, at))
            markdown->lines.items[markdown->lines.count++] = (Line){{at, end}};
        at = line_next(text, end);
    }
}

static Str tame_copy(Arena *scratch, const Markdown *markdown, Span span) {
    Str source = str_span(markdown->text, span);
    char *copy = memcpy(arena_alloc(scratch, source.len + 1), str_chars(source), source.len);
    copy[source.len] = '\0';
    hide_comments(markdown, copy, span.start);
    bool in_table = false;
    for (size_t at = 0; at < markdown->lines.count; at++) {
        Span line = markdown_line(markdown, at)->span;
        char *chars = copy + line.start - span.start;
        in_table = (in_table && markdown_is_adjacent(markdown, at)) ||
                   is_delimiter_row(markdown->text, line_next(markdown->text, line.end));
        tame_line(chars, line.end - line.start);
        tame_admonition(chars, line.end - line.start);
        if (in_table)
            tame_row(chars, line.end - line.start);
    }
    return (Str){copy, source.len};
}

void blocks_read(Arena *arena, Markdown *markdown, Span span) {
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
