/* The frontmatter of a skeleton. */
#include "commands/skeleton.h"

enum { MODELS_COMPARED = 4 };

/* They place a record in a site or a scheme. Any other key may name people, or a ticket. */
static bool is_structural(Str key) {
    static Pattern of_a_site = {
        .source = "^(?:show|hide)(?:[-_A-Z]|$)|(?i:layout|navigation|(?<![a-z])nav(?![a-z])|menu|"
                  "sidebar|breadcrumb|pagination|^section_?key)"};
    return str_among(key,
                     "parent|grand_parent|has_children|has_toc|toc|template|type|kind|"
                     "doc_type|doctype|schema|$schema|project|lang|language|license|comments") ||
           pattern_find(&of_a_site, key, NULL);
}

/* Such as `layout: adr`. Who decided, and about what, is never taken for granted. */
static bool is_constant(const NewRecord *record, const Statement *key) {
    Str value = str_span(record->models.items[0]->document.text, statement_extent(key));
    for (size_t i = 1; i < record->models.count && i < MODELS_COMPARED; i++) {
        const Document *other = &record->models.items[i]->document;
        const Statement *theirs = document_key(other, key->label);
        if (theirs && !str_equal(str_span(other->text, statement_extent(theirs)), value))
            return false;
    }
    return key->key == KEY_OTHER && record->models.count > 1 &&
           document_key(&record->models.items[1]->document, key->label) &&
           is_structural(key->label);
}

/* Such as `draft: true`. One that the two latest have may be the start of a habit. */
static bool is_rare(RecordList models, const Statement *key) {
    size_t having = 0;
    EACH (const Record *const, model, models)
        having += document_key(&(*model)->document, key->label) != NULL;
    return key->key == KEY_OTHER && 2 * having < models.count &&
           !document_key(&models.items[1]->document, key->label);
}

void skeleton_add_keys(Skeleton *skeleton) {
    const Document *document = &skeleton->record->models.items[0]->document;
    Buf *out = &skeleton->out;
    Statements keys = document_keys(document);
    if (keys.count == 0)
        return;
    buf_add(out, CONCAT(out->arena, STR("---"), skeleton->line_break));
    EACH (const Statement, key, keys) {
        bool is_own = key_is_relation(key_meaning(key->key)) || key->key == KEY_LINKS ||
                      key->key == KEY_COMPLETED || key->key == KEY_STATUS_NOTE;
        if ((is_own && !statement_is_blank(key)) || is_rare(skeleton->record->models, key))
            continue;
        Str label = str_span(document->text, key->entry->key_span);
        Str whole = str_span(document->text, statement_extent(key));
        bool stays = is_constant(skeleton->record, key) ||
                     (statement_is_blank(key) && !str_has_any(whole, "\n"));
        buf_add(out, CONCAT(out->arena,
                            stays ? whole
                                  : CONCAT(out->arena, label,
                                           key->shape == SHAPE_LIST ? STR(": []") : STR(":")),
                            skeleton->line_break));
    }
    buf_add(out, CONCAT(out->arena, STR("---"), skeleton->line_break));
}
