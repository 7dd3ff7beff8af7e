/* The `nav` of mkdocs.yml as an index: `- Title: adr/0001-a.md`, or the path alone. */
#include "base/lines.h"
#include "base/path.h"
#include "base/utf8.h"
#include "index/entries.h"
#include "os/folder.h"

typedef struct {
    Arena *arena;
    const Settings *settings;
    Viewpoint from;
    IndexPage *page;
} MenuReader;

static void add_entry(MenuReader *reader, IndexBlock *block, const YamlNode *label,
                      const YamlNode *file) {
    Str text = reader->page->text;
    size_t first = (label ? label : file)->span.start;
    Span span = {line_start(text, first), line_end(text, file->span.end)};
    Str path = path_join(reader->arena, path_folder(reader->page->holder), file->text);
    const Identity *found = record_at(&reader->from, path);
    Str lead = str_slice(text, span.start, first);
    if (!str_is(str_trim(lead), "-") || !name_is_markdown(path) ||
        (found ? found->role != ROLE_RECORD
               : !catalog_collection_around(reader->from.catalog, path) ||
                     name_of_path(path).kind == NAME_PLAIN))
        return;
    IndexEntry entry = {found,
                        .span = span,
                        .lead = lead,
                        .text = line_rest(text, first),
                        .link = str_span(text, file->span),
                        .target = file->text,
                        .number = str_to_number(name_of_path(path).number.digits),
                        .label = label,
                        .has_dead_link = !found};
    PUSH(reader->arena, &entry.cells, label ? label->text : STR(""));
    PUSH(reader->arena, &block->entries, entry);
}

/* What is written `[a, b]`, or has an anchor or a tag, is left alone. */
static void read_section(MenuReader *reader, const YamlNode *items, Str name) {
    if (items->kind != YAML_SEQUENCE || items->flow || items->alias)
        return;
    IndexBlock *block = NEW(reader->arena, IndexBlock);
    *block = (IndexBlock){.section = name, .heading = index_heading_status(name, reader->settings)};
    for (const YamlNode *item = items->first; item; item = item->next) {
        const YamlNode *label = item->kind == YAML_MAPPING && !item->flow ? item->first : NULL;
        const YamlNode *value = label ? label->next : item;
        if (item->alias || !value)
            continue;
        if (value->kind != YAML_SCALAR)
            read_section(reader, value, label ? label->text : name);
        else if (!item->locked)
            add_entry(reader, block, label, value);
    }
    if (block->entries.count)
        PUSH(reader->arena, &reader->page->blocks, block);
}

static void read_patterns(MenuReader *reader, const YamlNode *lines) {
    for (Str rest = lines ? lines->text : (Str){0}; rest.len;) {
        Str line = str_trim(str_cut(&rest, '\n'));
        Str pattern = str_trim_set(str_slice(line, 0, str_until(line, "#")), " /");
        if (pattern.len)
            PUSH(reader->arena, &reader->page->left_out, pattern);
    }
}

const IndexPage *menu_read(Arena *arena, const Record *page, const Catalog *catalog) {
    static const char *const EXCLUSIONS[] = {"not_in_nav", "exclude_docs", "draft_docs"};
    Str text = page->document.text;
    YamlNode *root = NULL;
    Problem problem;
    yaml_parse(arena, text, (Span){utf8_bom_length(text), text.len}, &root, &problem);
    const YamlNode *docs = yaml_child(root, "docs_dir");
    const YamlNode *nav = yaml_child(root, "nav");
    Str folder = path_join(arena, page->identity->folder, docs ? docs->text : STR("docs"));
    IndexPage *read = NEW(arena, IndexPage);
    *read = (IndexPage){text, path_join(arena, folder, STR("index.md")), .is_menu = true};
    MenuReader reader = {arena, page->settings, {arena, catalog, page->identity}, read};
    if (nav)
        read_section(&reader, nav, (Str){0});
    EACH_IN (const char *const, key, EXCLUSIONS)
        read_patterns(&reader, yaml_child(root, *key));
    return read;
}

bool menu_leaves_out(Arena *scratch, const IndexPage *menu, Str path) {
    path = path_relative(scratch, path_folder(menu->holder), path);
    EACH (const Str, pattern, menu->left_out)
        if (path_within(path, *pattern) || wildcard_matches(*pattern, path) ||
            wildcard_matches(*pattern, path_name(path)))
            return true;
    return false;
}

Str menu_write_entry(Arena *arena, const IndexPage *menu, const IndexEntry *model, Str label,
                     Str path) {
    Str way = path_relative(arena, path_folder(menu->holder), path);
    if (str_starts(model->target, STR("./")))
        way = CONCAT(arena, STR("./"), way);
    ScalarStyle style = str_at(model->link, 0) == '"' ? STYLE_DOUBLE : STYLE_PLAIN;
    way = scalar_write(arena, way, str_at(model->link, 0) == '\'' ? STYLE_SINGLE : style, false);
    if (!model->label || !label.len)
        return way;
    return CONCAT(arena, scalar_write(arena, label, model->label->style, false), STR(": "), way);
}

Splice menu_reword(Arena *arena, const IndexEntry *entry, Str part, Str text) {
    Str label = str_replace_slice(arena, entry->label->text, part, text);
    return (Splice){entry->label->span, scalar_write(arena, label, entry->label->style, false)};
}
