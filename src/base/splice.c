#include "base/splice.h"

static int compare_in_place(const void *left, const void *right) {
    const Splice *a = *(const Splice *const *)left;
    const Splice *b = *(const Splice *const *)right;
    if (a->span.start != b->span.start)
        return COMPARE(a->span.start, b->span.start);
    return a->span.end != b->span.end ? COMPARE(a->span.end, b->span.end) : COMPARE(a, b);
}

bool splices_sort(Arena *scratch, SpliceList *splices) {
    VEC(const Splice *) order = {0};
    EACH (const Splice, splice, *splices)
        PUSH(scratch, &order, splice);
    SORT(order, compare_in_place);

    SpliceList sorted = {0};
    for (size_t i = 0; i < order.count; i++) {
        const Splice *splice = order.items[i];
        if (!sorted.count || splice->span.start >= LAST(sorted).span.end)
            PUSH(scratch, &sorted, *splice);
        else if (splice->text.len || LAST(sorted).text.len)
            return false;
        else if (splice->span.end > LAST(sorted).span.end)
            LAST(sorted).span.end = splice->span.end;
    }
    *splices = sorted;
    return true;
}

SpliceList splices_copy(Arena *arena, SpliceList splices) {
    FREEZE(arena, &splices);
    EACH (Splice, splice, splices)
        splice->text = str_copy(arena, splice->text);
    return splices;
}

static char *put(char *end, Str text) {
    return (char *)memcpy(end, str_chars(text), text.len) + text.len;
}

Str splices_apply(Arena *arena, Str text, SpliceList splices) {
    size_t len = text.len;
    EACH (const Splice, splice, splices)
        len = len + splice->text.len - (splice->span.end - splice->span.start);
    char *result = arena_alloc(arena, len + 1);
    char *end = result;
    size_t copied = 0;
    EACH (const Splice, splice, splices) {
        end = put(put(end, str_slice(text, copied, splice->span.start)), splice->text);
        copied = splice->span.end;
    }
    *put(end, str_from(text, copied)) = '\0';
    return (Str){result, len};
}

static size_t next_new_start(const SpliceCursor *cursor) {
    return cursor->new_end + cursor->splices.items[cursor->passed].span.start - cursor->old_end;
}

static void advance(SpliceCursor *cursor) {
    const Splice *splice = &cursor->splices.items[cursor->passed];
    cursor->new_end = next_new_start(cursor) + splice->text.len;
    cursor->old_end = splice->span.end;
    cursor->passed++;
}

static bool has_more(const SpliceCursor *cursor) {
    return cursor->passed < cursor->splices.count;
}

SpliceList splices_compose(Arena *arena, SpliceList first, SpliceList second, Str result) {
    SpliceList composed = {NEW_ARRAY(arena, Splice, first.count + second.count), 0};
    /* Both lists are walked along the text between them: `a`'s new side and `b`'s old side. */
    SpliceCursor a = {.splices = first};
    SpliceCursor b = {.splices = second};
    while (has_more(&a) || has_more(&b)) {
        size_t start = has_more(&a) ? next_new_start(&a) : SIZE_MAX;
        if (has_more(&b) && second.items[b.passed].span.start < start)
            start = second.items[b.passed].span.start;
        size_t old_start = a.old_end + start - a.new_end;
        size_t new_start = b.new_end + start - b.old_end;
        size_t end = start;
        for (bool first_round = true;; first_round = false) {
            /* Splices that merely touch stay apart, so that offsets keep their own places. */
            size_t reach = first_round ? end + 1 : end;
            if (has_more(&a) && next_new_start(&a) < reach)
                advance(&a);
            else if (has_more(&b) && second.items[b.passed].span.start < reach)
                advance(&b);
            else
                break;
            end = a.new_end > b.old_end ? a.new_end : b.old_end;
        }
        composed.items[composed.count++] =
            (Splice){{old_start, a.old_end + end - a.new_end},
                     str_slice(result, new_start, b.new_end + end - b.old_end)};
    }
    return composed;
}

size_t splices_to_new(SpliceCursor *cursor, size_t old_offset) {
    if (old_offset < cursor->old_end)
        *cursor = (SpliceCursor){.splices = cursor->splices};
    while (has_more(cursor) && cursor->splices.items[cursor->passed].span.end <= old_offset)
        advance(cursor);
    size_t offset = cursor->new_end + old_offset - cursor->old_end;
    return has_more(cursor) && next_new_start(cursor) < offset ? next_new_start(cursor) : offset;
}

size_t splices_to_old(SpliceCursor *cursor, size_t new_offset) {
    if (new_offset < cursor->new_end)
        *cursor = (SpliceCursor){.splices = cursor->splices};
    for (; has_more(cursor) && next_new_start(cursor) <= new_offset; advance(cursor)) {
        const Splice *splice = &cursor->splices.items[cursor->passed];
        if (new_offset < next_new_start(cursor) + splice->text.len)
            return splice->span.start;
    }
    return cursor->old_end + new_offset - cursor->new_end;
}

Str splices_apply_within(Arena *arena, Str text, Span span, SpliceList splices) {
    SpliceList own = {0};
    EACH (const Splice, splice, splices)
        if (splice->span.start >= span.start && splice->span.end <= span.end)
            PUSH(arena, &own,
                 (Splice){{splice->span.start - span.start, splice->span.end - span.start},
                          splice->text});
    return own.count ? splices_apply(arena, str_span(text, span), own) : str_span(text, span);
}

bool splices_touch(SpliceList splices, Span span) {
    EACH (const Splice, splice, splices)
        if (splice->span.start < span.end && span.start < splice->span.end)
            return true;
    return false;
}
