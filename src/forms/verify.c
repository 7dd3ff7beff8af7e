/* Checks an edited document. For the body it knows nothing of how the splices were planned: it
 * reads both texts, and compares statements and lines. */
#include "base/lines.h"
#include "forms/edit.h"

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
        text = CONCAT(scratch, str_slice(text, 0, at), edit->text,
                      str_from(str_from(text, at), edit->old_words.len));
    }
    return text;
}

static bool adds_a_statement(const Edit *edit) {
    return edit->kind == EDIT_ADD_STATEMENT || edit->kind == EDIT_ADD_LINK;
}

/* Takes the first `part` out of `*text`; false if it is not there. */
static bool strike(Arena *scratch, Str *text, Str part) {
    size_t at = str_find(*text, part);
    if (at != NOT_FOUND)
        *text = CONCAT(scratch, str_slice(*text, 0, at), str_from(*text, at + part.len));
    return at != NOT_FOUND;
}

static Str all_items(Arena *scratch, const Statement *statement) {
    StrList texts = {0};
    EACH (const Item, item, statement->items)
        PUSH(scratch, &texts, item->text);
    return str_join(scratch, texts, "\n");
}

/* The old items and the added ones, and between them only what parts items. */
static bool has_grown(Arena *scratch, EditList edits, const Statement *old, const Statement *now) {
    Str rest = all_items(scratch, now);
    bool ok = true;
    EACH (const Edit, edit, edits)
        if (edit->statement == old && edit->kind == EDIT_ADD_ITEM)
            ok &= strike(scratch, &rest, edit->text);
    for (size_t i = 0; i < old->items.count; i++)
        ok &= strike(scratch, &rest, expected_item(scratch, edits, old, i)) ||
              statement_is_blank(old);
    return ok && str_skip_set(rest, 0, ", \n") == rest.len;
}

static bool says_the_same(Arena *scratch, EditList edits, const Statement *old,
                          const Statement *now) {
    if (!str_equal(now->label, old->label))
        return false;
    if (find_edit(edits, old, EDIT_ADD_ITEM))
        return has_grown(scratch, edits, old, now);
    for (size_t i = 0; i < old->items.count && i < now->items.count; i++)
        if (!str_equal(now->items.items[i].text, expected_item(scratch, edits, old, i)))
            return false;
    return now->items.count == old->items.count;
}

static bool was_added(EditList edits, const Statement *now) {
    EACH (const Edit, edit, edits)
        if (adds_a_statement(edit) && now->items.count == 1 &&
            str_ends(edit->text, statement_text(now)))
            return true;
    return false;
}

static bool statements_match(Arena *scratch, Statements before, EditList edits, Statements after) {
    size_t to_come = 0;
    EACH (const Edit, edit, edits)
        to_come += adds_a_statement(edit);
    size_t next = 0;
    EACH (const Statement, now, after) {
        while (next < before.count && find_edit(edits, &before.items[next], EDIT_REMOVE))
            next++;
        if (next < before.count && says_the_same(scratch, edits, &before.items[next], now))
            next++;
        else if (to_come && was_added(edits, now))
            to_come--;
        else
            return false;
    }
    while (next < before.count && find_edit(edits, &before.items[next], EDIT_REMOVE))
        next++;
    return next == before.count && to_come == 0;
}

typedef enum { LINE_STAYS, LINE_CHANGES, LINE_MAY_GO, LINE_GOES } Fate;

static Fate fate_of(const Line *line, EditList edits) {
    Fate fate = LINE_STAYS;
    EACH (const Edit, edit, edits) {
        if (!edit_is_in_body(edit))
            continue;
        const Layout *layout = edit->statement->layout;
        if (span_holds(layout->lines, line->span.start) && edit->kind != EDIT_ADD_LINK)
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

/* At the end of its paragraph, the backslash would show. */
static bool breaks_by_backslash(const Markdown *markdown, size_t line) {
    return str_last(markdown_source(markdown, line)) == '\\' &&
           markdown_is_adjacent(markdown, line + 1);
}

/* A line that holds an addition, and is not the old one with more or other words in it. */
static bool is_new_line(const Markdown *now, size_t line, EditList edits, Str old) {
    Str source = markdown_source(now, line);
    EACH (const Edit, edit, edits)
        if (edit->kind == EDIT_REPLACE_WORDS && str_contains(old, edit->old_words) &&
            str_contains(source, edit->text))
            return false;
    EACH (const Edit, edit, edits) {
        bool is_heading = edit->kind == EDIT_ADD_LINK && str_is(source, "## Links") &&
                          markdown_is_heading(now, line);
        bool is_text = (edit->kind == EDIT_ADD_ITEM || adds_a_statement(edit)) &&
                       str_contains(source, edit->text) &&
                       markdown_line(now, line)->kind == LINE_TEXT;
        bool is_quoted_gap = edit->kind == EDIT_ADD_STATEMENT && str_is(source, ">");
        if ((is_heading || is_text || is_quoted_gap) && !str_equal(source, old))
            return true;
    }
    return false;
}

static bool lines_match(const Markdown *old, EditList edits, const Markdown *now) {
    /* The statements are known to match, so any further lines are the additions'. */
    size_t spare = now->lines.count > old->lines.count ? now->lines.count - old->lines.count : 0;
    size_t next = 0;
    bool follows_removal = false;
    for (size_t at = 0; at < old->lines.count; at++) {
        Fate fate = fate_of(markdown_line(old, at), edits);
        for (; spare && next < now->lines.count &&
               is_new_line(now, next, edits, markdown_source(old, at));
             spare--)
            next++;
        bool found =
            fate != LINE_GOES && next < now->lines.count &&
            reads_the_same(markdown_line(old, at), markdown_line(now, next), follows_removal) &&
            (fate == LINE_CHANGES ||
             str_equal(markdown_source(old, at), markdown_source(now, next)));
        if ((!found && fate != LINE_GOES && fate != LINE_MAY_GO) ||
            (found && breaks_by_backslash(old, at) && !breaks_by_backslash(now, next)))
            return false;
        next += found;
        follows_removal = !found;
    }
    while (next < now->lines.count && is_new_line(now, next, edits, (Str){0}))
        next++;
    return next == now->lines.count;
}

/* For EDIT_REPLACE_TEXT, which is never made together with other edits of the body.
 * Every old line is still there, in the same kind of block; unchanged, unless an edit lies in it.
 * A line may come to stand in the middle of its list or table, or be deleted whole. */
static bool text_is_as_meant(Arena *scratch, const Document *before, EditList edits,
                             const Document *after) {
    const Markdown *old = document_body(before);
    const Markdown *now = document_body(after);
    bool *changes = NEW_ARRAY(scratch, bool, old->lines.count + 1);
    bool *goes = NEW_ARRAY(scratch, bool, old->lines.count);
    size_t spare = 0;
    EACH (const Edit, edit, edits) {
        if (edit->kind != EDIT_REPLACE_TEXT)
            return false;
        for (size_t line = markdown_line_at(old, edit->span.start);
             !edit->text.len && line < old->lines.count &&
             markdown_line(old, line)->span.end <= edit->span.end;
             line++)
            goes[line] = markdown_line(old, line)->span.start >= edit->span.start;
        /* One byte back keeps an edit at a line's end on that line. */
        size_t at = edit->span.start;
        at -= at > 0 && before->text.data[at - 1] != '\n';
        bool drops_later_lines =
            !edit->text.len && is_one_of(str_at(before->text, edit->span.start), "\r\n");
        changes[markdown_line_at(old, at)] |=
            !drops_later_lines &&
            (edit->span.end > edit->span.start || !lines_count_breaks(edit->text));
        spare += lines_count_breaks(edit->text);
    }
    size_t next = 0;
    for (size_t at = 0; at < old->lines.count; at++) {
        if (goes[at])
            continue;
        while (!changes[at] && next < now->lines.count &&
               !str_equal(markdown_source(old, at), markdown_source(now, next)))
            next++;
        if (next >= now->lines.count)
            return false;
        const Line *was = markdown_line(old, at);
        const Line *is = markdown_line(now, next++);
        if (was->kind != is->kind || was->level != is->level || was->quoted != is->quoted ||
            was->aside != is->aside || (was->depth != is->depth && !changes[at]))
            return false;
    }
    return now->lines.count <= old->lines.count + spare;
}

/* A new block of frontmatter brings a blank line. */
static bool body_is_untouched(const Document *before, const Document *after) {
    Str old = str_from(before->text, before->frontmatter.end);
    Str now = str_from(after->text, after->frontmatter.end);
    return str_ends(now, old) && str_skip(now, 0, is_space) >= now.len - old.len;
}

Verdict edit_verify(Arena *scratch, const Document *before, EditList edits, const Document *after) {
    EditList fields = {0};
    EACH (const Edit, edit, edits)
        if (edit_is_in_body(edit))
            PUSH(scratch, &fields, *edit);
    bool replaces_text = false;
    EACH (const Edit, edit, fields)
        replaces_text |= edit->kind == EDIT_REPLACE_TEXT;
    if (replaces_text && !text_is_as_meant(scratch, before, fields, after))
        return VERDICT_BODY_DIFFERS;
    if (after->problem.is_limit)
        return VERDICT_PAST_A_LIMIT;
    bool ok = !document_is_broken(after) &&
              (document_is_broken(before) ||
               yaml_verify(scratch, &before->frontmatter, edits_of_keys(scratch, edits),
                           &after->frontmatter));
    if (replaces_text || fields.count == 0)
        return ok && (replaces_text || body_is_untouched(before, after)) ? VERDICT_AS_MEANT
                                                                         : VERDICT_WRONG;
    /* If the keys are what is wrong, that shows once the body is left alone. */
    ok = ok && statements_match(scratch, document_fields(before), fields, document_fields(after)) &&
         lines_match(document_body(before), fields, document_body(after));
    return ok ? VERDICT_AS_MEANT : VERDICT_BODY_DIFFERS;
}
