#include "forms/edit.h"

#include "forms/form.h"
#include "forms/removal.h"
#include "yaml/requote.h"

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
