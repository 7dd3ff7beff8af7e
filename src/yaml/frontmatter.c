#include "yaml/frontmatter.h"

#include "base/lines.h"
#include "base/map.h"
#include "base/utf8.h"
#include "yaml/toml.h"

/* What aliases may add to one block's entries. */
enum { ALIAS_MAX_NODES = 10000, ALIAS_MAX_BYTES = FRONTMATTER_MAX_BYTES };

typedef VEC(Item) ItemList;

typedef struct {
    Arena *arena;
    Arena *scratch;
    Str text;
    Frontmatter *frontmatter;
    Problem *problem;
    VEC(YamlEntry) entries;
    ItemList items; /* of the entry being read */
    size_t aliased_nodes;
    size_t aliased_bytes;
} Reader;

static bool refuse(Problem *problem, size_t offset, Str message) {
    *problem = (Problem){message, offset};
    return false;
}

static bool is_fence(Str text, size_t at, Str marks) {
    return str_starts(str_from(text, at), marks) && line_ends_at(text, at + marks.len);
}

bool opens_with_toml(Str text) {
    return is_fence(text, utf8_bom_length(text), STR("+++"));
}

static bool is_key_character(char c) {
    return is_alnum(c) || is_one_of(c, "-_ ");
}

static bool opens_with_key(Str text, size_t at) {
    while (str_at(text, at) == '#')
        at = line_next(text, at);
    return is_lower(str_at(text, at)) && str_at(text, str_skip(text, at, is_key_character)) == ':';
}

static size_t skip_comments(Str text, size_t at) {
    while (str_starts(str_from(text, at), UTF8_BOM))
        at += UTF8_BOM.len;
    for (at = str_skip(text, at, is_space); str_starts(str_from(text, at), STR("<!--"));) {
        size_t close = str_find(str_from(text, at), STR("-->"));
        at = close == NOT_FOUND ? text.len : str_skip(text, at + close + STR("-->").len, is_space);
    }
    return at;
}

/* A second block on top of one that no tool recognises would only bury the mistake. */
static bool check_for_stray_block(Str text, size_t top, size_t at, Problem *problem) {
    if (opens_with_toml(text))
        return refuse(problem, 0, STR("this frontmatter is TOML; adrfix reads only YAML"));
    Str line = str_trim(line_rest(text, at));
    if (!str_starts(line, STR("---")))
        return true;
    bool is_rule = str_skip_set(line, 0, "- \t") == line.len;
    bool has_keys = opens_with_key(text, line_next(text, at));
    if (at == top && (has_keys || !is_rule))
        return refuse(problem, at,
                      STR("tools disagree about this opening fence; leave only `---` on its line"));
    return !has_keys || refuse(problem, at, STR(FRONTMATTER_NOT_AT_START));
}

bool frontmatter_locate(Str text, Frontmatter *frontmatter, Problem *problem) {
    size_t top = utf8_bom_length(text);
    *frontmatter = (Frontmatter){.end = top};
    size_t fence = skip_comments(text, top);
    size_t start = line_next(text, fence);
    bool is_below_comment =
        str_at(text, top) == '<' && str_at(text, fence - 1) == '\n' && opens_with_key(text, start);
    if (!is_fence(text, fence, STR("---")) || (fence > top && !is_below_comment))
        return check_for_stray_block(text, top, fence, problem);
    for (size_t at = start; at < text.len; at = line_next(text, at)) {
        if (!is_fence(text, at, STR("---")) && !is_fence(text, at, STR("...")))
            continue;
        if (at - start > FRONTMATTER_MAX_BYTES) {
            *problem = (Problem){STR("the frontmatter is larger than the limit of 256 KiB"),
                                 .is_limit = true};
            return false;
        }
        *frontmatter = (Frontmatter){.yaml = {start, at},
                                     .end = line_next(text, at),
                                     .exists = true,
                                     .is_below_comment = is_below_comment};
        return true;
    }
    return refuse(problem, fence,
                  STR("the frontmatter is never closed; add a `---` line after it"));
}

/* Decoded text lives in the scratch arena. */
static Str keep(const Reader *reader, Str decoded) {
    return decoded.len == 0 || str_is_slice_of(decoded, reader->text)
               ? decoded
               : str_copy(reader->arena, decoded);
}

static bool add_items(Reader *reader, YamlEntry *entry, const YamlNode *node, const YamlNode *alias,
                      size_t depth) {
    alias = !alias && node->alias ? node : alias;
    reader->aliased_nodes += alias != NULL;
    reader->aliased_bytes += alias ? node->text.len : 0;
    if (alias && (reader->aliased_nodes > ALIAS_MAX_NODES || depth > YAML_MAX_DEPTH))
        return refuse(reader->problem, alias->span.start,
                      STR("aliases expand beyond the limit; write the values out"));
    if (alias && reader->aliased_bytes > ALIAS_MAX_BYTES)
        return refuse(reader->problem, alias->span.start,
                      STR("aliases expand beyond the limit of 256 KiB; use fewer"));
    if (node->kind == YAML_SCALAR) {
        Item item = {keep(reader, node->text), alias ? alias->span : node->span, node->style};
        PUSH(reader->scratch, &reader->items, item);
        return true;
    }
    if (entry->shape != SHAPE_MAPPING)
        entry->shape = node->kind == YAML_MAPPING ? SHAPE_MAPPING
                       : depth                    ? SHAPE_NESTED
                                                  : SHAPE_LIST;
    for (const YamlNode *child = node->first; child; child = child->next)
        if (!add_items(reader, entry, child, alias, depth + 1))
            return false;
    return true;
}

/* A bare `-` has no position of its own. Block edits also need each item on its dash's line. */
static void place_block_items(Str text, YamlEntry *entry, ItemList items, size_t after_colon) {
    size_t reached = after_colon;
    EACH (Item, item, items) {
        size_t dash = yaml_next_token(text, reached);
        if (item->span.start == item->span.end)
            item->span = (Span){dash + 1, dash + 1};
        entry->locked |= str_at(text, dash) != '-' || item->span.start > line_end(text, dash);
        reached = item->span.end;
    }
    entry->value = (Span){yaml_next_token(text, after_colon), reached};
}

bool yaml_has_tab_indentation(Str text) {
    for (size_t at = line_next(text, 0); at < text.len; at = line_next(text, at))
        if (str_at(text, str_skip_set(text, at, " ")) == '\t')
            return true;
    return false;
}

static bool read_entry(Reader *reader, const YamlNode *key, const YamlNode *value) {
    Str text = reader->text;
    size_t colon = str_skip(text, key->span.end, is_blank);

    YamlEntry entry = {.key = keep(reader, key->text),
                       .key_span = key->span,
                       .value = value->span,
                       .flow = value->flow,
                       .locked = value->locked || key->locked || str_at(text, colon) != ':'};
    if (value->kind == YAML_SCALAR && value->text.len == 0 && value->style == STYLE_PLAIN) {
        size_t end = str_at(text, colon) == ':' ? colon + 1 : key->span.end;
        entry.value = (Span){end, end};
        entry.locked |= reader->frontmatter->braces.end > 0; /* `{a:, b: c}` is read in two ways */
    } else {
        entry.shape = SHAPE_SCALAR;
        if (!add_items(reader, &entry, value, NULL, 0))
            return false;
    }
    entry.locked |= yaml_has_tab_indentation(str_span(text, entry_extent(&entry)));
    if (entry.shape == SHAPE_LIST && !entry.flow && !entry.locked)
        place_block_items(text, &entry, reader->items, colon + 1);
    entry.items = (Items){COPY_OF(reader->arena, reader->items)};
    reader->items.count = 0;
    PUSH(reader->scratch, &reader->entries, entry);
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
            return refuse(reader->problem, yaml_next_token(reader->text, child->span.start),
                          STR("a key must be a name, as in `status: accepted`"));
        if (is_key && child->kind == YAML_SCALAR && !map_add(&seen, child->text))
            return refuse(reader->problem, child->span.start,
                          str_format(reader->scratch, "the key `%.*s` is repeated; keep one",
                                     FMT(utf8_excerpt(reader->scratch, child->text))));
        if (child->first && !check_keys(reader, child, false))
            return false;
        is_key = node->kind == YAML_MAPPING && !is_key;
    }
    return true;
}

static bool read_entries(Reader *reader, const YamlNode *root) {
    Frontmatter *frontmatter = reader->frontmatter;
    if (root->kind != YAML_MAPPING)
        return refuse(reader->problem, root->span.start,
                      STR("the frontmatter is not a mapping; write it as `key: value` lines"));
    if (!check_keys(reader, root, true))
        return false;
    if (root->flow)
        frontmatter->braces = root->span;
    /* An anchor, tag or `? ` before the first key belongs to no entry. A removal may make any key
     * the first. */
    bool has_preface = yaml_next_token(reader->text, frontmatter->yaml.start) <
                       (root->flow || !root->first ? root : root->first)->span.start;
    for (const YamlNode *key = root->first; key && key->next; key = key->next->next) {
        has_preface |= !root->flow &&
                       str_at(reader->text, str_skip(reader->text, key->span.end, is_blank)) != ':';
        frontmatter->closed |= key->style == STYLE_PLAIN && str_is(key->text, "<<");
        if (!read_entry(reader, key, key->next))
            return false;
        /* Between braces an edit needs the extent of its neighbours, which a locked one lacks. */
        frontmatter->closed |= root->flow && LAST(reader->entries).locked;
    }
    frontmatter->closed |= has_preface;
    EACH (YamlEntry, entry, reader->entries)
        entry->locked |= has_preface || (root->flow && frontmatter->closed);
    frontmatter->entries = (YamlEntries){COPY_OF(reader->arena, reader->entries)};
    return true;
}

bool frontmatter_read(Arena *arena, Str text, Frontmatter *frontmatter, Problem *problem) {
    Arena scratch = {0};
    Reader reader = {arena, &scratch, text, frontmatter, problem};
    YamlNode *root = NULL;
    bool ok = yaml_parse(&scratch, text, frontmatter->yaml, &root, problem) &&
              (!root || read_entries(&reader, root));
    if (!ok)
        problem->message = str_copy(arena, problem->message);
    arena_free(&scratch);
    return ok;
}

size_t frontmatter_find_comment(Str text, Span line, const YamlEntry *entry, size_t *item) {
    for (size_t at = line.start; at < line.end; at++) {
        if (text.data[at] != '#' || (at > 0 && !is_space(text.data[at - 1])))
            continue;
        if (!entry)
            return at;
        while (*item < entry->items.count && entry->items.items[*item].span.end <= at)
            ++*item;
        bool in_key = at >= entry->key_span.start && at < entry->key_span.end;
        bool in_item = *item < entry->items.count && entry->items.items[*item].span.start <= at;
        if (!in_key && !in_item)
            return at;
    }
    return NOT_FOUND;
}
