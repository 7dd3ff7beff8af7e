/* Removes body fields and corrects words in them. */
#include "base/lines.h"
#include "document/outline.h"
#include "document/splicer.h"

static void replace_words(Splicer *splicer, const Edit *edit) {
    Span item = edit->field->items.items[edit->item].span;
    size_t start = item.start + str_find(str_span(splicer->text, item), edit->old_words);
    splice(splicer, start, start + edit->old_words.len, edit->text);
}

static size_t rows_removed(EditList edits, const Table *table) {
    size_t rows = 0;
    EACH (const Edit, edit, edits)
        rows += edit->kind == EDIT_REMOVE_FIELD && edit->field->layout &&
                edit->field->layout->table == table;
    return rows;
}

static bool follows_blank_line(const Splicer *splicer, size_t at) {
    return at > splicer->document->body_start &&
           line_ends_at(splicer->text, line_start(splicer->text, at - 1));
}

/* Then the second rule goes too, with the blank line after it. */
static bool stands_between_rules(const Splicer *splicer, Span span) {
    Str text = splicer->text;
    size_t above = line_start(text, str_trim_end(str_slice(text, 0, span.start), " \t\r\n").len);
    return above >= splicer->document->body_start && outline_is_rule(text, above) &&
           outline_is_rule(text, span.end) && line_ends_at(text, line_next(text, span.end));
}

/* Overlapping and touching removals become one. */
static SpliceList merge(Arena *arena, SpliceList removals) {
    SpliceList merged = {0};
    splices_sort(arena, &removals);
    EACH (const Splice, removal, removals) {
        if (merged.count && LAST(merged).span.end == removal->span.start)
            LAST(merged).span.end = removal->span.end;
        else
            PUSH(arena, &merged, *removal);
    }
    return merged;
}

/* A block that stood between blank lines takes one with it, and the file ends as it did. */
static SpliceList with_blank_lines(const Splicer *splicer, SpliceList removals) {
    Str text = splicer->text;
    size_t top = splicer->document->body_start;
    removals = merge(splicer->arena, removals);
    EACH (Splice, removal, removals) {
        Span *span = &removal->span;
        if ((span->start == top || follows_blank_line(splicer, span->start)) &&
            line_ends_at(text, span->end))
            span->end = line_next(text, span->end);
    }
    removals = merge(splicer->arena, removals);
    EACH (Splice, removal, removals)
        if (stands_between_rules(splicer, removal->span))
            removal->span.end = line_next(text, line_next(text, removal->span.end));
    removals = merge(splicer->arena, removals);
    Span *last = removals.count ? &LAST(removals).span : NULL;
    if (last && last->end == text.len) {
        if (follows_blank_line(splicer, last->start))
            last->start = line_start(text, last->start - 1);
        if (str_last(text) != '\n' && (last->start > top || splicer->document->has_frontmatter))
            last->start = line_end(text, line_start(text, last->start - 1));
    }
    return removals;
}

char splice_body(Splicer *splicer, EditList edits) {
    SpliceList removals = {0};
    EACH (const Edit, edit, edits) {
        if (edit->kind == EDIT_REPLACE_WORDS)
            replace_words(splicer, edit);
        if (edit->kind != EDIT_REMOVE_FIELD || !field_in_body(edit->field))
            continue;
        const Layout *layout = edit->field->layout;
        PUSH(splicer->arena, &removals, (Splice){.span = layout->lines});
        if (layout->table && rows_removed(edits, layout->table) == layout->table->rows)
            PUSH(splicer->arena, &removals, (Splice){.span = layout->table->frame});
    }
    removals = with_blank_lines(splicer, removals);
    size_t first = splicer->document->body_start;
    EACH (const Splice, removal, removals) {
        splice(splicer, removal->span.start, removal->span.end, (Str){0});
        first = removal->span.start <= first ? removal->span.end : first;
    }
    return str_at(splicer->text, first);
}
