/* Takes statements out of the body, with the frames, rules and blank lines that only they needed.
 */
#include "base/lines.h"
#include "forms/edit.h"

static bool is_within(const Statement *statement, const Frame *frame) {
    const Frame *own = statement->layout->frame;
    while (own && own != frame)
        own = own->outer;
    return own != NULL;
}

static bool is_emptied(Statements fields, const bool *leaving, const Frame *frame) {
    for (size_t i = 0; i < fields.count; i++)
        if (!leaving[i] && is_within(&fields.items[i], frame))
            return false;
    return !frame->holds_more;
}

void removal_settle(Statements fields, bool *leaving) {
    /* Keeping one statement may keep others, but never lets one go. */
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < fields.count; i++) {
            const Layout *layout = fields.items[i].layout;
            bool stays =
                leaving[i] && layout->goes_last && !is_emptied(fields, leaving, layout->frame);
            for (const Frame *frame = layout->frame; frame && leaving[i]; frame = frame->outer)
                stays |= frame->must_stay && is_emptied(fields, leaving, frame);
            leaving[i] &= !stays;
            changed |= stays;
        }
    }
}

static SpliceList with_frames(Arena *arena, Statements fields, EditList edits) {
    bool *leaving = NEW_ARRAY(arena, bool, fields.count);
    EACH (const Edit, edit, edits)
        if (edit->kind == EDIT_REMOVE && edit_is_in_body(edit))
            leaving[edit->statement - fields.items] = true;
    SpliceList removals = {0};
    for (size_t i = 0; i < fields.count; i++) {
        if (!leaving[i])
            continue;
        PUSH(arena, &removals, (Splice){.span = fields.items[i].layout->lines});
        for (const Frame *frame = fields.items[i].layout->frame;
             frame && is_emptied(fields, leaving, frame); frame = frame->outer)
            PUSH(arena, &removals, (Splice){.span = frame->lines});
    }
    return removals;
}

static bool follows_blank_line(Str text, size_t top, size_t at) {
    return at > top && line_ends_at(text, line_start(text, at - 1));
}

/* Removals that overlap, touch or have only blank lines between them are one block. */
static SpliceList join_blocks(Arena *arena, Str text, SpliceList removals) {
    SpliceList blocks = {0};
    splices_sort(arena, &removals);
    EACH (const Splice, removal, removals) {
        if (blocks.count && str_skip(text, LAST(blocks).span.end, is_space) >= removal->span.start)
            LAST(blocks).span.end = removal->span.end;
        else
            PUSH(arena, &blocks, *removal);
    }
    return blocks;
}

static bool is_kind(const Markdown *markdown, size_t line, LineKind kind) {
    return line < markdown->lines.count && markdown_line(markdown, line)->kind == kind;
}

/* Rules go with a block that is all they frame. Where the record parts other things with rules
 * too, one of a pair stays. */
static void take_in_rules(const Markdown *markdown, Span *block) {
    size_t rules = 0;
    EACH (const Line, line, markdown->lines)
        rules += line->kind == LINE_RULE;
    size_t above = markdown_line_at(markdown, block->start) - 1;
    size_t below = markdown_line_at(markdown, block->end);
    bool has_upper = is_kind(markdown, above, LINE_RULE);
    bool follows_title = above == markdown_next_heading(markdown, 0) || above == NOT_FOUND;
    if (!is_kind(markdown, below, LINE_RULE) || !(has_upper || (follows_title && rules == 1)))
        return;
    block->end = markdown_span(markdown, below, below + 1).end;
    if (has_upper && rules == 2)
        block->start = markdown_line(markdown, above)->span.start;
}

/* A block that stood between blank lines takes one with it, and the end of a quotation the `>`
 * above it. The file ends as it did. */
static void take_in_blank_lines(const Document *document, SpliceList removals) {
    Str text = document->text;
    size_t top = document->frontmatter.end;
    EACH (Splice, removal, removals) {
        Span *span = &removal->span;
        size_t above = span->start > top ? line_start(text, span->start - 1) : top;
        if (str_is(str_trim(line_rest(text, above)), ">") && str_at(text, span->end) != '>')
            span->start = above;
        if ((span->start == top || follows_blank_line(text, top, span->start)) &&
            line_ends_at(text, span->end))
            span->end = line_next(text, span->end);
    }
    Span *last = &LAST(removals).span;
    if (last->end < text.len)
        return;
    if (follows_blank_line(text, top, last->start))
        last->start = line_start(text, last->start - 1);
    if (str_last(text) != '\n' && (last->start > top || document->frontmatter.exists))
        last->start = line_end(text, line_start(text, last->start - 1));
}

char removal_splice(Splicer *splicer, const Document *document, EditList edits) {
    Arena *arena = splicer->arena;
    size_t top = document->frontmatter.end;
    SpliceList removals =
        join_blocks(arena, splicer->text, with_frames(arena, document_fields(document), edits));
    EACH (Splice, removal, removals)
        take_in_rules(document_body(document), &removal->span);
    removals = join_blocks(arena, splicer->text, removals);
    if (removals.count == 0)
        return str_at(splicer->text, top);
    take_in_blank_lines(document, removals);
    EACH (const Splice, removal, removals)
        splicer_replace(splicer, removal->span.start, removal->span.end, removal->text);
    Span first = removals.items[0].span;
    return str_at(splicer->text, first.start <= top ? first.end : top);
}
