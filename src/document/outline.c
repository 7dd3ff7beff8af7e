#include "document/outline.h"

#include <md4c.h>

#include "base/lines.h"
#include "base/utf8.h"
#include "document/label.h"

/* md4c takes quadratic time on brackets and containers; nobody nests this deep on purpose. */
enum { DEEPEST_PREFIX = 64 };

typedef struct {
    Arena *arena;
    Outline *outline;
    Str copy;     /* what md4c reads */
    size_t start; /* the copy's offset in the text */
    size_t line;
    Line state; /* what the next line with text will be */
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
    walk->state.kind = !entering               ? LINE_TEXT
                       : type == MD_BLOCK_H    ? LINE_HEADING
                       : type == MD_BLOCK_CODE ? LINE_CODE
                       : type == MD_BLOCK_HTML ? LINE_HTML
                                               : LINE_TEXT;
    return 0;
}

static int enter_block(MD_BLOCKTYPE type, void *detail, void *walk) {
    if (type == MD_BLOCK_H)
        ((Walk *)walk)->state.level = (uint8_t)((const MD_BLOCK_H_DETAIL *)detail)->level;
    return change_block(walk, type, true);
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
    Outline *outline = walk->outline;
    bool continues = type == walk->last_text && !walk->state.opens_block;
    walk->last_text = type;
    uintptr_t in_copy = (uintptr_t)text - (uintptr_t)walk->copy.data;
    if (in_copy >= walk->copy.len || outline->lines.count == 0)
        return 0; /* Line breaks and indentation point into md4c's own memory. */
    size_t offset = walk->start + in_copy;
    if (type == MD_TEXT_CODE && walk->state.kind != LINE_CODE)
        PUSH(walk->arena, &outline->inline_code, (Span){offset, offset + size});
    while (walk->line + 1 < outline->lines.count &&
           outline->lines.items[walk->line + 1].span.start <= offset)
        walk->line++;
    Line *line = &outline->lines.items[walk->line];
    if (line->kind != LINE_MARKUP)
        return 0;
    walk->state.span = line->span;
    *line = walk->state;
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
    for (size_t i = 0; i < len; i++)
        if (line[i] == '[' || line[i] == ']' || line[i] == '\r')
            line[i] = 'x';
}

Outline outline_read(Arena *arena, Str text, Span span) {
    text = str_slice(text, 0, span.end);
    Outline outline = {.text = text};
    Str source = str_span(text, span);
    char *copy = arena_alloc(arena, source.len + 1);
    memcpy(copy, source.data, source.len);
    copy[source.len] = '\0';
    outline.lines.items = arena_alloc(arena, (lines_count_breaks(source) + 1) * sizeof(Line));
    for (size_t at = span.start; at < span.end; at = line_next(text, at)) {
        if (line_ends_at(text, at))
            continue;
        Line line = {.span = {at, line_end(text, at)}};
        tame_line(copy + at - span.start, line.span.end - at);
        outline.lines.items[outline.lines.count++] = line;
    }

    /* Tables are left to the caller: md4c misses one that directly follows a paragraph. */
    static const MD_PARSER parser = {.enter_block = enter_block,
                                     .leave_block = leave_block,
                                     .enter_span = pass_span,
                                     .leave_span = pass_span,
                                     .text = read_text};
    Walk walk = {
        .arena = arena, .outline = &outline, .copy = {copy, source.len}, .start = span.start};
    md_parse(copy, (MD_SIZE)source.len, &parser, &walk);
    return outline;
}

bool outline_is_heading(const Outline *outline, size_t line) {
    const Line *found = &outline->lines.items[line];
    return found->kind == LINE_HEADING && found->opens_block && !found->depth && !found->quoted;
}

size_t outline_next_heading(const Outline *outline, size_t from) {
    while (from < outline->lines.count && !outline_is_heading(outline, from))
        from++;
    return from;
}

size_t outline_section_end(const Outline *outline, size_t heading) {
    size_t end = outline_next_heading(outline, heading + 1);
    while (end < outline->lines.count &&
           outline->lines.items[end].level > outline->lines.items[heading].level)
        end = outline_next_heading(outline, end + 1);
    return end;
}

size_t outline_title(const Outline *outline) {
    size_t first = outline_next_heading(outline, 0);
    if (first == outline->lines.count)
        return NOT_FOUND;
    bool is_section = str_among(outline_heading_name(outline, first),
                                "status|date|deciders|context|context and problem statement|"
                                "problem statement|problem|decision|summary|background");
    return is_section ? NOT_FOUND : first;
}

bool outline_is_adjacent(const Outline *outline, size_t line) {
    return line > 0 && line < outline->lines.count &&
           line_next(outline->text, outline->lines.items[line - 1].span.end) ==
               outline->lines.items[line].span.start;
}

Str outline_content(const Outline *outline, size_t line) {
    const Line *found = &outline->lines.items[line];
    Str text = str_trim(str_span(outline->text, found->span));
    if (found->kind == LINE_HEADING && str_at(text, 0) == '#') {
        Str open = str_trim_end(text, "#");
        text = str_from(is_blank(str_last(open)) ? open : text, str_skip_set(text, 0, "#"));
    } else if (found->opens_item) {
        size_t mark = str_skip(text, 0, is_digit);
        if (is_one_of(str_at(text, mark), mark ? ".)" : "-*+") &&
            (is_blank(str_at(text, mark + 1)) ||
             str_starts(str_from(text, mark + 1), NO_BREAK_SPACE)))
            text = str_from(text, mark + 1);
    }
    return label_trim(text);
}

Str outline_heading_name(const Outline *outline, size_t line) {
    Str name = outline_content(outline, line);
    name = str_trim_set(str_slice(name, 0, str_find(name, STR("<!--"))), "*_: \t");
    size_t numbering = str_skip_set(name, 0, "0123456789.");
    return is_blank(str_at(name, numbering)) ? str_trim(str_from(name, numbering)) : name;
}

bool outline_is_rule(Str text, size_t offset) {
    return offset > 0 && str_among(str_trim_end(line_rest(text, offset), " \t"), "---|***|___") &&
           line_ends_at(text, line_start(text, offset - 1));
}

/* Line begins with its span, so this serves both lists. */
static int compare_with_span(const void *offset, const void *element) {
    const Span *span = element;
    return *(const size_t *)offset < span->start ? -1 : *(const size_t *)offset >= span->end;
}

bool outline_in_code(const Outline *outline, size_t offset) {
    const Line *line = bsearch(&offset, outline->lines.items, outline->lines.count, sizeof(Line),
                               compare_with_span);
    if (line && line->kind == LINE_CODE)
        return true;
    return outline->inline_code.count &&
           bsearch(&offset, outline->inline_code.items, outline->inline_code.count, sizeof(Span),
                   compare_with_span);
}
