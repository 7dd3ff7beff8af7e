#include "document/body_value.h"

#include "base/lines.h"

#define COMMENT_OPEN STR("<!--")
#define COMMENT_CLOSE STR("-->")

FieldDraft draft_start(Arena *arena, Arena *scratch, const Outline *outline, FieldForm form,
                       size_t line, Str label) {
    return (FieldDraft){
        .arena = arena,
        .scratch = scratch,
        .outline = outline,
        .field = {.key = label, .key_span = span_of(outline->text, label), .form = form},
        .layout = {.lines.start = outline->lines.items[line].span.start},
    };
}

static Str without_hard_break(Str value) {
    const Str breaks[] = {STR("\\"), STR("<br>"), STR("<br/>"), STR("<br />")};
    value = label_trim(value);
    EACH_IN (const Str, mark, breaks)
        if (str_ends(value, *mark))
            value = label_trim(str_slice(value, 0, value.len - mark->len));
    return value;
}

static Str without_comments(FieldDraft *draft, Str value) {
    size_t open = str_find(value, COMMENT_OPEN);
    for (Str rest = str_from(value, open); rest.len;) {
        size_t close = str_find(rest, COMMENT_CLOSE);
        if (close == NOT_FOUND || !str_starts(rest, COMMENT_OPEN)) {
            draft->layout.has_more = true;
            break;
        }
        Str comment = str_trim(str_slice(rest, COMMENT_OPEN.len, close));
        if (comment.len && !str_starts(comment, STR("optional")))
            PUSH(draft->scratch, &draft->comments, comment);
        rest = without_hard_break(str_from(rest, close + COMMENT_CLOSE.len));
    }
    return without_hard_break(str_slice(value, 0, open));
}

void draft_add_value(FieldDraft *draft, Str value) {
    value = without_comments(draft, value);
    if (value.len)
        PUSH(draft->scratch, &draft->field.items,
             (Item){.text = value, .span = span_of(draft->outline->text, value)});
}

/* Lines of one paragraph may be separate statements; a wrapped one shows it. */
static bool wraps(const Outline *outline, size_t line, Str before) {
    if (line >= outline->lines.count)
        return false;
    const Line *next = &outline->lines.items[line];
    Str text = outline_content(outline, line);
    Labelled split;
    if (next->kind != LINE_TEXT || next->opens_block || label_split(text, &split))
        return false;
    return is_blank(outline->text.data[next->span.start]) || is_lower(str_at(text, 0)) ||
           is_one_of(str_at(text, 0), "(") || before.len == 0 || str_last(before) == ',' ||
           str_ends(before, STR(" by")) || str_ends(before, STR(" and"));
}

size_t draft_add_wrapped(FieldDraft *draft, Str value, size_t line) {
    const Outline *outline = draft->outline;
    StrList parts = {0};
    for (;; value = outline_content(outline, line)) {
        value = without_comments(draft, value);
        if (value.len)
            PUSH(draft->scratch, &parts, value);
        if (!wraps(outline, ++line, value))
            break;
    }
    if (parts.count) {
        Span span = {span_of(outline->text, parts.items[0]).start,
                     span_of(outline->text, LAST(parts)).end};
        Str text = parts.count == 1 ? parts.items[0] : str_join(draft->arena, parts, " ");
        PUSH(draft->scratch, &draft->field.items, (Item){.text = text, .span = span});
    }
    return line;
}

size_t draft_add_lines(FieldDraft *draft, size_t from, size_t to) {
    const Outline *outline = draft->outline;
    uint8_t depth = from < to ? outline->lines.items[from].depth : 0;
    size_t at = from;
    while (at < to) {
        const Line *line = &outline->lines.items[at];
        Str text = outline_content(outline, at);
        if (line->kind == LINE_TEXT && line->quoted && draft->field.items.count == 0) {
            draft->layout.tentative = draft->layout.has_more = true;
            draft_add_value(draft, str_trim(str_from(text, str_skip_set(text, 0, "> "))));
            at++;
            continue;
        }
        if (line->kind == LINE_TEXT && !line->quoted) {
            /* A further paragraph in a bullet is commentary, and so is a deeper bullet. */
            draft->layout.has_more |= line->depth > (depth ? depth : 1) ||
                                      (line->depth && line->opens_block && !line->opens_item);
            at = draft_add_wrapped(draft, text, at);
            continue;
        }
        bool is_template_note = str_starts(text, STR("<!-- optional")) &&
                                str_find(text, COMMENT_CLOSE) == text.len - COMMENT_CLOSE.len;
        draft->layout.has_more |= !is_template_note || line->kind != LINE_HTML;
        at++;
    }
    return at;
}

Field draft_finish(FieldDraft *draft, size_t end) {
    const Outline *outline = draft->outline;
    Field field = draft->field;
    draft->layout.lines.end = line_next(outline->text, outline->lines.items[end - 1].span.end);
    /* HTML is layout that the author chose, and no part of the value. */
    draft->layout.pinned |= str_contains(str_span(outline->text, draft->layout.lines), STR("<br"));
    if (draft->comments.count)
        draft->layout.comment = str_join(draft->arena, draft->comments, "; ");
    field.layout = arena_copy(draft->arena, &draft->layout, sizeof draft->layout);
    field.shape = field.items.count > 1 ? SHAPE_LIST
                  : field.items.count   ? SHAPE_SCALAR
                                        : SHAPE_EMPTY;
    FREEZE(draft->arena, &field.items);
    return field;
}
