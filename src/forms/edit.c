#include "forms/edit.h"

#include "base/lines.h"
#include "base/utf8.h"
#include "forms/addition.h"
#include "forms/form.h"
#include "forms/removal.h"
#include "yaml/requote.h"

/* Where the words to replace stand, within their item. */
static size_t find_words(Str text, const Edit *edit) {
    Span item = edit->statement->items.items[edit->item].span;
    size_t found = str_find(str_span(text, item), edit->old_words);
    return found == NOT_FOUND ? NOT_FOUND : item.start + found;
}

const char *form_obstacle(const Document *document, const Edit *edit) {
    const Layout *layout = edit->statement->layout;
    if (edit->kind == EDIT_REPLACE_WORDS)
        return find_words(document->text, edit) == NOT_FOUND ? "the words run over two lines"
                                                             : NULL;
    if (edit->kind == EDIT_ADD_ITEM || edit->kind == EDIT_ADD_STATEMENT)
        return addition_obstacle_in_body(document, edit);
    if (edit->kind != EDIT_REMOVE)
        return "it stands in the body";
    if (layout->has_more)
        return "its lines hold more than the value";
    return layout->pinned ? "the text around it needs the line" : NULL;
}

/* In a table whose cells are padded to line up, longer words take their room from the padding. */
static size_t padding_to_use(Str text, size_t end, const Edit *edit) {
    size_t bar = str_skip_set(text, end, " ");
    size_t old_width = utf8_count(edit->old_words);
    size_t width = utf8_count(edit->text);
    if (str_at(text, bar) != '|' || bar == end || width <= old_width)
        return 0;
    return width - old_width < bar - end ? width - old_width : bar - end - 1;
}

void form_render(Rendering *rendering, const Edit *edit) {
    Splicer *splicer = &rendering->splicer;
    if (edit->kind == EDIT_REMOVE) {
        PUSH(splicer->arena, &rendering->leaving, edit->statement);
        return;
    }
    if (edit->kind != EDIT_REPLACE_WORDS) {
        addition_render(rendering, edit);
        return;
    }
    size_t start = find_words(splicer->text, edit);
    size_t end = start + edit->old_words.len;
    splicer_replace(splicer, start, end + padding_to_use(splicer->text, end, edit), edit->text);
    size_t after = edit->statement->items.items[edit->item].span.end;
    if (edit->drops_comment && str_starts(str_trim(line_rest(splicer->text, after)), STR("<!--")))
        splicer_delete(splicer, after, line_end(splicer->text, after));
}

static const Form *form_of(const Edit *edit) {
    if (edit->kind == EDIT_ADD_LINK)
        return &form_links;
    return edit->statement ? edit->statement->form : &form_frontmatter;
}

const char *edit_obstacle(const Document *document, const Edit *edit) {
    if (edit->kind == EDIT_QUOTE_VALUES)
        return document_is_broken(document) ? NULL : "the frontmatter needs no quotes";
    if (document_is_broken(document))
        return "the other record's frontmatter is invalid";
    return edit->kind == EDIT_REPLACE_TEXT ? NULL : form_of(edit)->obstacle(document, edit);
}

bool edit_splices(Arena *arena, const Document *document, EditList edits, SpliceList *splices) {
    if (edits.count && edits.items[0].kind == EDIT_QUOTE_VALUES)
        return requote(arena, document->text, &document->frontmatter, splices);
    Rendering rendering = {.document = document, .splicer = {arena, document->text}};
    EACH (const Edit, edit, edits)
        if (edit->kind == EDIT_REPLACE_TEXT)
            splicer_replace(&rendering.splicer, edit->span.start, edit->span.end, edit->text);
        else
            form_of(edit)->render(&rendering, edit);
    char body_starts = removal_splice(&rendering.splicer, document, rendering.leaving);
    yaml_splice(&rendering.splicer, &document->frontmatter, rendering.keys, body_starts);
    *splices = rendering.splicer.splices;
    return splices_sort(arena, splices);
}
