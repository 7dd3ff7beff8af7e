#include "support/meaning.h"

#include <libfyaml.h>

#include "base/lines.h"
#include "base/utf8.h"
#include "support/tree.h"

/* Marks what only quotes keep from being a number, a date, a boolean or null. */
static void add_scalar(Buf *out, struct fy_node *node) {
    Str text = {0};
    text.data = fy_node_get_scalar(node, &text.len);
    bool has_type = str_among(text, "true|false|yes|no|null|~") ||
                    (text.len && str_skip_set(text, 0, "0123456789-") == text.len);
    buf_add(out, has_type && fy_node_get_style(node) != FYNS_PLAIN ? STR("\"") : (Str){0});
    buf_add(out, text);
}

static void add_node(Buf *out, struct fy_node *node);

static void add_pair(Buf *out, struct fy_node_pair *pair) {
    add_node(out, fy_node_pair_key(pair));
    buf_add_char(out, '=');
    add_node(out, fy_node_pair_value(pair));
}

static void add_node(Buf *out, struct fy_node *node) {
    if (!node)
        return;
    if (fy_node_get_type(node) == FYNT_SCALAR) {
        add_scalar(out, node);
        return;
    }
    bool is_list = fy_node_get_type(node) == FYNT_SEQUENCE;
    int count = is_list ? fy_node_sequence_item_count(node) : fy_node_mapping_item_count(node);
    buf_add_char(out, is_list ? '[' : '{');
    for (int i = 0; i < count; i++) {
        buf_add(out, i ? STR("|") : (Str){0});
        if (is_list)
            add_node(out, fy_node_sequence_get_by_index(node, i));
        else
            add_pair(out, fy_node_mapping_get_by_index(node, i));
    }
    buf_add_char(out, is_list ? ']' : '}');
}

static bool split(Str file, Str *yaml, Str *body) {
    *body = file = str_from(file, str_starts(file, UTF8_BOM) ? UTF8_BOM.len : 0);
    *yaml = (Str){0};
    if (!str_is(str_trim(line_rest(file, 0)), "---"))
        return true;
    size_t start = line_next(file, 0);
    for (size_t at = start; at < file.len; at = line_next(file, at)) {
        if (str_is(str_trim_end(line_rest(file, at), " \t"), "---")) {
            *yaml = str_slice(file, start, at);
            *body = str_from(file, line_next(file, at));
            return true;
        }
    }
    return false;
}

static bool holds_only_comments(Str yaml) {
    while (yaml.len) {
        Str line = str_trim(str_cut(&yaml, '\n'));
        if (line.len && line.data[0] != '#')
            return false;
    }
    return true;
}

bool meaning_of(Str file, StrList *pairs, Str *body) {
    Str yaml;
    *pairs = (StrList){0};
    if (!split(file, &yaml, body))
        return false;
    if (holds_only_comments(yaml))
        return true;
    struct fy_parse_cfg config = {.flags = FYPCF_QUIET | FYPCF_SLOPPY_FLOW_INDENTATION |
                                           FYPCF_JSON_NONE};
    struct fy_document *document = fy_document_build_from_string(&config, yaml.data, yaml.len);
    struct fy_node *root = document ? fy_document_root(document) : NULL;
    bool ok = root && fy_node_get_type(root) == FYNT_MAPPING;
    for (int i = 0; ok && i < fy_node_mapping_item_count(root); i++) {
        Buf pair = {.arena = &test_arena};
        add_pair(&pair, fy_node_mapping_get_by_index(root, i));
        PUSH(&test_arena, pairs, buf_str(&pair));
    }
    fy_document_destroy(document);
    return ok;
}
