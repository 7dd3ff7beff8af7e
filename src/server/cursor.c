#include "server/cursor.h"

#include "base/path.h"
#include "base/utf8.h"
#include "record/page.h"
#include "record/resolve.h"
#include "tools/target.h"

Cursor cursor_at(Arena *arena, const OpenDocument *document, size_t offset) {
    const Record *holder = live_record(document->live, document->file.path);
    const Snapshot *snapshot = live_snapshot(document->live);
    if (!holder) {
        Identity page =
            page_identity(path_relative(arena, live_root(document->live), document->file.path));
        holder = arena_copy(
            arena,
            &(Record){arena_copy(arena, &page, sizeof page), snapshot->settings, .is_page = true},
            sizeof(Record));
    }
    return (Cursor){arena, snapshot, holder, document->file.text, offset};
}

/* A torn link's text is wrong, but it leads somewhere all the same. */
static Pointer pointer_to(const Cursor *cursor, Reference reference, Span span) {
    const Identity *target =
        reference.kind == REFERENCE_TORN ? reference.candidates->best[0] : reference.target;
    return (Pointer){
        target && target->role == ROLE_RECORD ? cursor->snapshot->records[target->index] : NULL,
        span};
}

static bool touches(const Cursor *cursor, Span span) {
    return span.start <= cursor->offset && cursor->offset <= span.end;
}

static Pointer follow_relation(const Cursor *cursor) {
    for (Relations rest = cursor->holder->relations; rest.count;) {
        Relations relations = relations_take_item(&rest);
        Span item = relations.items->statement->items.items[relations.items->item].span;
        EACH (const Relation, relation, relations) {
            Str written = relation->reference.text;
            size_t at = str_find(str_span(cursor->text, item), written);
            if (at == NOT_FOUND)
                continue;
            Span span = {item.start + at, item.start + at + written.len};
            if (touches(cursor, span))
                return pointer_to(cursor, relation->reference, span);
            item.start = span.end;
        }
    }
    return (Pointer){0};
}

/* Whether the cursor is on a link, to a record or not. */
static bool follow_link(const Cursor *cursor, const Viewpoint *from, Pointer *pointer) {
    size_t start = cursor->holder->document.frontmatter.end;
    start = start ? start : utf8_bom_length(cursor->text);
    Markdown body = markdown_read(cursor->arena, cursor->text, (Span){start, cursor->text.len});
    LinkList links = links_in(cursor->arena, &body);
    EACH (const Link, link, links) {
        Span span = span_of(cursor->text, link->source);
        if (link->kind == LINK_BRACKETS || !span_holds(span, cursor->offset))
            continue;
        Reference reference = resolve_link(from, link);
        /* A page's `setup.md` is the file beside it, whatever the records are called. */
        Str file_part = link->kind == LINK_WIKI ? (Str){0} : link_file_part(link->target);
        *pointer = pointer_to(cursor, reference, span);
        if (pointer->record && file_part.len && cursor->holder->is_page &&
            !str_equal(target_path(cursor->snapshot->backdrop->workspace, cursor->arena,
                                   (LinkTarget){from->record->path, file_part}),
                       pointer->record->identity->path))
            pointer->record = NULL;
        return true;
    }
    return false;
}

static bool is_in_word(char c) {
    return is_alnum(c) || !is_ascii(c) || is_one_of(c, "-_./%");
}

Span cursor_word(const Cursor *cursor) {
    Span span = {cursor->offset, str_skip(cursor->text, cursor->offset, is_in_word)};
    while (span.start && is_in_word(cursor->text.data[span.start - 1]))
        span.start--;
    return span;
}

/* In prose, `12` is a number and `caching` a word, even where a record is called so. */
static Pointer follow_word(const Cursor *cursor, const Viewpoint *from) {
    Str word = str_trim_end(str_span(cursor->text, cursor_word(cursor)), ".-_");
    Number number;
    bool is_id = number_read(word, &number) && (number.prefix.len || number_is_padded(number));
    return is_id || (name_is_markdown(word) && name_of_path(word).kind != NAME_PLAIN)
               ? pointer_to(cursor, resolve_name(from, word), span_of(cursor->text, word))
               : (Pointer){0};
}

Pointer cursor_follow(const Cursor *cursor) {
    Viewpoint from = {cursor->arena, cursor->snapshot->catalog, cursor->holder->identity};
    Pointer pointer = follow_relation(cursor);
    if (pointer.record || cursor->snapshot->count == 0 || cursor->text.len > FILE_MAX_BYTES ||
        follow_link(cursor, &from, &pointer))
        return pointer;
    return follow_word(cursor, &from);
}

Str cursor_title_of(const Record *record) {
    Str title = record->title.words;
    return title.len ? title : record->identity->title;
}

Str cursor_status_of(const Cursor *cursor, const Record *record) {
    const StatedStatus *stated = record_stated_status(record);
    Str standard = str_of(status_name(record_status(record)));
    return standard.len || !stated ? standard
                                   : utf8_excerpt(cursor->arena, stated_status_text(stated));
}
