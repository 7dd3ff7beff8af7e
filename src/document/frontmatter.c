#include "document/frontmatter.h"

#include "base/lines.h"
#include "base/map.h"
#include "base/utf8.h"

/* How many nodes aliases may add to one block's fields. */
enum { ALIAS_BUDGET = 10000 };

typedef struct {
    Arena *arena;
    Arena *scratch;
    Document *document;
    size_t alias_budget;
} Reader;

static bool refuse(Document *document, size_t offset, Str message) {
    document->problem = (Problem){message, offset};
    return false;
}

static bool is_fence(Str text, size_t at, Str marks) {
    return str_starts(str_from(text, at), marks) && line_ends_at(text, at + marks.len);
}

/* A second block on top of one that no tool recognises would only bury the mistake. */
static void check_for_stray_block(Document *document) {
    Str text = document->text;
    if (is_fence(text, document->body_start, STR("+++"))) {
        refuse(document, 0, STR("this frontmatter is TOML; adrfix reads only YAML"));
        return;
    }
    size_t at = document->body_start;
    while (str_starts(str_from(text, at), UTF8_BOM))
        at += UTF8_BOM.len;
    for (at = str_skip(text, at, is_space); str_starts(str_from(text, at), STR("<!--"));) {
        size_t close = str_find(str_from(text, at), STR("-->"));
        at = close == NOT_FOUND ? text.len : str_skip(text, at + close + STR("-->").len, is_space);
    }
    Labelled line;
    if (is_fence(text, at, STR("---")) && is_lower(str_at(text, line_next(text, at))) &&
        label_split(line_rest(text, line_next(text, at)), &line))
        refuse(document, at,
               STR("frontmatter must open at the very start of the file; move "
                   "what stands before `---`"));
}

static bool find_fences(Document *document) {
    Str text = document->text;
    size_t start = line_next(text, document->body_start);
    for (size_t at = start; at < text.len; at = line_next(text, at)) {
        if (!is_fence(text, at, STR("---")) && !is_fence(text, at, STR("...")))
            continue;
        if (at - start > FRONTMATTER_MAX_BYTES)
            return refuse(document, 0, STR("the frontmatter is larger than the limit of 256 KiB"));
        document->has_frontmatter = true;
        document->yaml = (Span){start, at};
        document->body_start = line_next(text, at);
        return true;
    }
    return refuse(document, 0, STR("the frontmatter is never closed; add a `---` line after it"));
}

/* Decoded text lives in the scratch arena. */
static Str keep(const Reader *reader, Str decoded) {
    uintptr_t offset = (uintptr_t)decoded.data - (uintptr_t)reader->document->text.data;
    bool in_source = offset < reader->document->text.len;
    return in_source || decoded.len == 0 ? decoded : str_copy(reader->arena, decoded);
}

static bool add_items(Reader *reader, Field *field, const YamlNode *node, const YamlNode *alias,
                      size_t depth) {
    alias = !alias && node->alias ? node : alias;
    if (alias && (reader->alias_budget-- == 0 || depth > YAML_MAX_DEPTH))
        return refuse(reader->document, alias->span.start,
                      STR("aliases expand beyond the limit; write the values out"));
    if (node->kind == YAML_SCALAR) {
        Item item = {keep(reader, node->text), alias ? alias->span : node->span, node->style};
        PUSH(reader->scratch, &field->items, item);
        return true;
    }
    FieldShape shape = node->kind == YAML_MAPPING ? SHAPE_MAPPING
                       : depth                    ? SHAPE_NESTED
                                                  : SHAPE_LIST;
    field->shape = shape > field->shape ? shape : field->shape;
    for (const YamlNode *child = node->first; child; child = child->next)
        if (!add_items(reader, field, child, alias, depth + 1))
            return false;
    return true;
}

/* A bare `-` has no position of its own. Block edits also need each item on its dash's line. */
static void place_block_items(Str text, Field *field, size_t after_colon) {
    size_t reached = after_colon;
    EACH (Item, item, field->items) {
        size_t dash = yaml_next_token(text, reached);
        if (item->span.start == item->span.end)
            item->span = (Span){dash + 1, dash + 1};
        field->locked |= str_at(text, dash) != '-' || item->span.start > line_end(text, dash);
        reached = item->span.end;
    }
    field->value = (Span){yaml_next_token(text, after_colon), reached};
}

bool has_tab_indentation(Str text) {
    for (size_t at = line_next(text, 0); at < text.len; at = line_next(text, at))
        if (str_at(text, str_skip_set(text, at, " ")) == '\t')
            return true;
    return false;
}

static bool read_field(Reader *reader, const YamlNode *key, const YamlNode *value) {
    Str text = reader->document->text;
    size_t colon = str_skip(text, key->span.end, is_blank);

    Field field = {.key = keep(reader, key->text),
                   .key_span = key->span,
                   .value = value->span,
                   .flow = value->flow,
                   .locked = value->locked || key->locked || str_at(text, colon) != ':'};
    if (value->kind == YAML_SCALAR && value->text.len == 0 && value->style == STYLE_PLAIN) {
        size_t end = str_at(text, colon) == ':' ? colon + 1 : key->span.end;
        field.value = (Span){end, end};
        field.locked |= reader->document->braces.end > 0; /* `{a:, b: c}` is read in two ways */
    } else {
        field.shape = SHAPE_SCALAR;
        if (!add_items(reader, &field, value, NULL, 0))
            return false;
    }
    field.locked |= has_tab_indentation(str_span(text, field_extent(&field)));
    if (field.shape == SHAPE_LIST && !field.flow && !field.locked)
        place_block_items(text, &field, colon + 1);
    FREEZE(reader->arena, &field.items);
    PUSH(reader->scratch, &reader->document->fields, field);
    return true;
}

/* The event parser lets repeated and empty keys through. */
static bool check_keys(Reader *reader, const YamlNode *node, bool is_top) {
    Map seen = {.arena = reader->scratch};
    bool is_key = node->kind == YAML_MAPPING;
    for (const YamlNode *child = node->alias ? NULL : node->first; child; child = child->next) {
        bool is_nameless =
            child->span.start == child->span.end || (is_top && child->kind != YAML_SCALAR);
        if (is_key && is_nameless)
            return refuse(reader->document,
                          yaml_next_token(reader->document->text, child->span.start),
                          STR("a key must be a name, as in `status: accepted`"));
        if (is_key && child->kind == YAML_SCALAR && !map_add(&seen, child->text))
            return refuse(reader->document, child->span.start,
                          str_format(reader->scratch, "the key `%.*s` is repeated; keep one",
                                     FMT(utf8_excerpt(reader->scratch, child->text))));
        if (child->first && !check_keys(reader, child, false))
            return false;
        is_key = node->kind == YAML_MAPPING && !is_key;
    }
    return true;
}

void frontmatter_locate(Document *document) {
    if (is_fence(document->text, document->body_start, STR("---")))
        find_fences(document);
    else
        check_for_stray_block(document);
}

void frontmatter_read(Arena *arena, Arena *scratch, Document *document) {
    YamlNode *root = NULL;
    frontmatter_locate(document);
    if (!document->has_frontmatter ||
        !yaml_parse(scratch, document->text, document->yaml, &root, &document->problem) || !root)
        return;
    Reader reader = {arena, scratch, document, ALIAS_BUDGET};
    if (root->kind != YAML_MAPPING) {
        refuse(document, root->span.start,
               STR("the frontmatter is not a mapping; write it as `key: value` lines"));
        return;
    }
    if (!check_keys(&reader, root, true))
        return;
    if (root->flow)
        document->braces = root->span;
    for (const YamlNode *key = root->first; key && key->next; key = key->next->next) {
        document->closed |= key->style == STYLE_PLAIN && str_is(key->text, "<<");
        if (!read_field(&reader, key, key->next))
            return;
        /* Between braces an edit needs the extent of its neighbours, which a locked one lacks. */
        document->closed |= root->flow && LAST(document->fields).locked;
    }
    /* An anchor, tag or `? ` before the first key belongs to no field. */
    bool has_preface = yaml_next_token(document->text, document->yaml.start) <
                       (root->flow || !root->first ? root : root->first)->span.start;
    document->closed |= has_preface;
    EACH (Field, field, document->fields)
        field->locked |= has_preface || (root->flow && document->closed);
}

size_t frontmatter_find_comment(Str text, Span line, const Field *field, size_t *item) {
    for (size_t at = line.start; at < line.end; at++) {
        if (text.data[at] != '#' || (at > 0 && !is_space(text.data[at - 1])))
            continue;
        if (!field)
            return at;
        while (*item < field->items.count && field->items.items[*item].span.end <= at)
            ++*item;
        bool in_key = at >= field->key_span.start && at < field->key_span.end;
        bool in_item = *item < field->items.count && field->items.items[*item].span.start <= at;
        if (!in_key && !in_item)
            return at;
    }
    return NOT_FOUND;
}
