#include "forms/frontmatter.h"

#include "forms/form.h"

StatementList frontmatter_statements(Arena *arena, const Frontmatter *frontmatter) {
    StatementList statements = {0};
    EACH (const YamlEntry, entry, frontmatter->entries)
        PUSH(arena, &statements,
             (Statement){entry->key, entry->items, &form_frontmatter, .entry = entry,
                         .key = key_read(entry->key), .shape = entry->shape});
    return statements;
}

YamlEdit frontmatter_edit(const Edit *edit) {
    static const YamlEditKind KINDS[] = {
        [EDIT_RENAME] = YAML_RENAME_KEY,   [EDIT_SET_VALUE] = YAML_SET_VALUE,
        [EDIT_SET_ITEM] = YAML_SET_ITEM,   [EDIT_REPLACE_WORDS] = YAML_SET_ITEM,
        [EDIT_ADD_ITEM] = YAML_ADD_ITEM,   [EDIT_REMOVE_ITEM] = YAML_REMOVE_ITEM,
        [EDIT_MAKE_LIST] = YAML_MAKE_LIST, [EDIT_REMOVE] = YAML_REMOVE_KEY};
    return (YamlEdit){
        KINDS[edit->kind], edit->manner, edit->statement ? edit->statement->entry : NULL,
        edit->key,         edit->text,   edit->comment,
        edit->item};
}

static const char *obstacle(const Document *document, const Edit *edit) {
    YamlEdit change = frontmatter_edit(edit);
    return yaml_edit_obstacle(document->text, &document->frontmatter, &change);
}

static void render(Rendering *rendering, const Edit *edit) {
    PUSH(rendering->splicer.arena, &rendering->keys, frontmatter_edit(edit));
}

const Form form_frontmatter = {.obstacle = obstacle, .render = render};
