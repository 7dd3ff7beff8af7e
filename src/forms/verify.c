#include "forms/verify.h"

#include "forms/frontmatter.h"

static const Edit *find_edit(EditList edits, const Statement *statement, EditKind kind) {
    EACH (const Edit, edit, edits)
        if (edit->statement == statement && edit->kind == kind)
            return edit;
    return NULL;
}

static Str expected_item(Arena *scratch, EditList edits, const Statement *statement, size_t item) {
    Str text = statement->items.items[item].text;
    EACH (const Edit, edit, edits) {
        if (edit->statement != statement || edit->kind != EDIT_REPLACE_WORDS || edit->item != item)
            continue;
        size_t at = str_find(text, edit->old_words);
        Str parts[] = {str_slice(text, 0, at), edit->text,
                       str_from(str_from(text, at), edit->old_words.len)};
        text = str_join(scratch, (StrList){parts, COUNT_OF(parts)}, "");
    }
    return text;
}

static bool statements_match(Arena *scratch, Statements before, EditList edits, Statements after) {
    size_t next = 0;
    EACH (const Statement, old, before) {
        if (find_edit(edits, old, EDIT_REMOVE))
            continue;
        const Statement *now = next < after.count ? &after.items[next++] : NULL;
        if (!now || !str_equal(now->label, old->label) || now->items.count != old->items.count)
            return false;
        for (size_t i = 0; i < old->items.count; i++)
            if (!str_equal(now->items.items[i].text, expected_item(scratch, edits, old, i)))
                return false;
    }
    return next == after.count;
}

typedef enum { LINE_STAYS, LINE_CHANGES, LINE_MAY_GO, LINE_GOES } Fate;

static Fate fate_of(const Line *line, EditList edits) {
    Fate fate = LINE_STAYS;
    EACH (const Edit, edit, edits) {
        if (!edit_is_in_body(edit))
            continue;
        const Layout *layout = edit->statement->layout;
        if (span_holds(layout->lines, line->span.start))
            return edit->kind == EDIT_REMOVE ? LINE_GOES : LINE_CHANGES;
        if (edit->kind != EDIT_REMOVE)
            continue;
        bool is_frame = line->kind == LINE_RULE;
        for (const Frame *frame = layout->frame; frame; frame = frame->outer)
            is_frame |= span_holds(frame->lines, line->span.start);
        fate = is_frame ? LINE_MAY_GO : fate;
    }
    return fate;
}

/* A line may come to open its paragraph, and an unindented one to leave its bullet. */
static bool reads_the_same(const Line *old, const Line *now, bool follows_removal) {
    bool is_lazy = !old->opens_block && old->depth == 1 && now->depth == 0;
    return old->kind == now->kind && old->level == now->level && old->quoted == now->quoted &&
           old->aside == now->aside && old->opens_item == now->opens_item &&
           (old->depth == now->depth || is_lazy) &&
           (old->opens_block == now->opens_block || (now->opens_block && follows_removal));
}

static Markdown read_body(Arena *scratch, const Document *document, size_t unread) {
    return markdown_read(scratch, document->text,
                         (Span){document->frontmatter.end, document->text.len - unread});
}

static bool lines_match(Arena *scratch, const Document *before, EditList edits,
                        const Document *after) {
    size_t tail = before->text.len - before->head_end;
    if (!str_ends(str_from(after->text, after->frontmatter.end),
                  str_from(before->text, before->head_end)))
        return false;
    Markdown old = read_body(scratch, before, tail);
    Markdown now = read_body(scratch, after, tail);
    size_t next = 0;
    bool follows_removal = false;
    for (size_t at = 0; at < old.lines.count; at++) {
        Fate fate = fate_of(markdown_line(&old, at), edits);
        bool found =
            fate != LINE_GOES && next < now.lines.count &&
            reads_the_same(markdown_line(&old, at), markdown_line(&now, next), follows_removal) &&
            (fate == LINE_CHANGES ||
             str_equal(markdown_source(&old, at), markdown_source(&now, next)));
        if (!found && fate != LINE_GOES && fate != LINE_MAY_GO)
            return false;
        next += found;
        follows_removal = !found;
    }
    return next == now.lines.count;
}

/* A new block of frontmatter brings a blank line. */
static bool body_is_untouched(const Document *before, const Document *after) {
    Str old = str_from(before->text, before->frontmatter.end);
    Str now = str_from(after->text, after->frontmatter.end);
    return str_ends(now, old) && str_skip(now, 0, is_space) >= now.len - old.len;
}

Verdict edit_verify(Arena *scratch, const Document *before, EditList edits, const Document *after) {
    YamlEditList keys = {0};
    EditList fields = {0};
    EACH (const Edit, edit, edits) {
        if (edit_is_in_body(edit))
            PUSH(scratch, &fields, *edit);
        else if (edit->kind != EDIT_QUOTE_VALUES)
            PUSH(scratch, &keys, frontmatter_edit(edit));
    }
    if (after->problem.is_limit)
        return VERDICT_PAST_A_LIMIT;
    bool keys_match = !document_is_broken(after) &&
                      (document_is_broken(before) ||
                       yaml_verify(scratch, &before->frontmatter, keys, &after->frontmatter));
    if (fields.count == 0)
        return keys_match && body_is_untouched(before, after) ? VERDICT_AS_MEANT : VERDICT_WRONG;
    /* If the keys are what is wrong, that shows once the body is left alone. */
    return keys_match &&
                   statements_match(scratch, document_fields(before), fields,
                                    document_fields(after)) &&
                   lines_match(scratch, before, fields, after)
               ? VERDICT_AS_MEANT
               : VERDICT_BODY_DIFFERS;
}
