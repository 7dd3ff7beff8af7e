#include "markdown/conflict.h"

#include "base/buf.h"
#include "base/lines.h"

#define OPENING STR("<<<<<<<")

/* Those of a conflict in the common ancestor are longer, and lie within the base. */
static bool is_marker(Str line, const char *character, size_t width) {
    return str_skip_set(line, 0, character) == width &&
           (line.len == width || line.data[width] == ' ');
}

/* Returns where the conflict that opens at `start` ends; 0 if it lacks a marker. */
static size_t read_conflict(Str text, size_t start, Span sides[SIDE_COUNT]) {
    size_t width = str_skip_set(text, start, "<") - start;
    Side side = SIDE_OURS;
    sides[side].start = line_next(text, start);
    for (size_t at = sides[side].start; at < text.len; at = line_next(text, at)) {
        Str line = line_rest(text, at);
        sides[side].end = at;
        if (is_marker(line, "<", width))
            return 0;
        if (is_marker(line, ">", width))
            return side == SIDE_THEIRS ? line_next(text, at) : 0;
        if (side == SIDE_OURS && is_marker(line, "|", width))
            side = SIDE_BASE;
        else if (side != SIDE_THEIRS && is_marker(line, "=", width))
            side = SIDE_THEIRS;
        else
            continue;
        sides[side].start = line_next(text, at);
    }
    return 0;
}

Conflicts conflicts_in(Arena *arena, Str text, const Markdown *body) {
    Conflicts found = {.has_base = true};
    for (size_t at = 0, next; (next = str_find(str_from(text, at), OPENING)) != NOT_FOUND;) {
        size_t start = at + next;
        Span sides[SIDE_COUNT] = {0};
        bool opens = line_start(text, start) == start && !(body && markdown_in_code(body, start));
        size_t end = opens ? read_conflict(text, start, sides) : 0;
        at = end ? end : line_next(text, start);
        if (!end)
            continue;
        if (found.count++ == 0)
            found.marker = (Span){start, line_end(text, start)};
        found.has_base &= sides[SIDE_BASE].end > 0;
        for (Side side = 0; side < SIDE_COUNT; side++) {
            Span kept = sides[side].end ? sides[side] : (Span){end, end};
            PUSH(arena, &found.leaving[side], (Splice){{start, kept.start}, STR("")});
            PUSH(arena, &found.leaving[side], (Splice){{kept.end, end}, STR("")});
        }
    }
    return found;
}

Side conflicts_side_at(const Conflicts *conflicts, size_t offset) {
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const Splice *around = conflicts->leaving[side].items;
        for (size_t i = 0; i < conflicts->count; i++, around += 2)
            if (span_holds((Span){around[0].span.end, around[1].span.start}, offset))
                return side;
    }
    return SIDE_COUNT;
}

Str without_layout(Arena *arena, Str text) {
    Buf kept = {.arena = arena};
    for (size_t i = 0; i < text.len; i++)
        if (!is_space(text.data[i]) && !(text.data[i] == '-' && str_at(text, i - 1) == '-'))
            buf_add_char(&kept, text.data[i]);
    return buf_str(&kept);
}
