#include "yaml/simple.h"

#include "base/lines.h"

enum { LONGEST_KEY = 128 };

typedef struct {
    Arena *arena;
    Str text; /* ends with the block */
    size_t at;
} Scanner;

static char peek(const Scanner *scanner) {
    return str_at(scanner->text, scanner->at);
}

static bool ends_line(char c) {
    return c == '\n' || c == '\r' || c == '\0';
}

static void skip_spaces(Scanner *scanner) {
    while (peek(scanner) == ' ')
        scanner->at++;
}

/* Tabs, and what YAML 1.1 takes for line breaks or does not print. */
static bool has_odd_characters(Str text) {
    for (size_t i = 0; i < text.len; i++) {
        unsigned char c = (unsigned char)text.data[i];
        if (c == '\t')
            return true;
        if (c < 0xC2)
            continue;
        unsigned char next = (unsigned char)str_at(text, i + 1);
        unsigned char third = (unsigned char)str_at(text, i + 2);
        if ((c == 0xC2 && next <= 0xA0) || (c == 0xE2 && next == 0x80 && (third | 1U) == 0xA9) ||
            (c == 0xEF && (next == 0xBB || next == 0xBF)))
            return true;
    }
    return false;
}

/* Goes to the start of the next line with more than a comment. False if this one has more. */
static bool finish_line(Scanner *scanner) {
    for (bool is_first = true; scanner->at < scanner->text.len; is_first = false) {
        size_t start = scanner->at;
        skip_spaces(scanner);
        bool is_comment = peek(scanner) == '#' && (scanner->at > start || !is_first);
        if (!is_comment && !ends_line(peek(scanner))) {
            scanner->at = start;
            return !is_first;
        }
        scanner->at =
            peek(scanner) == '\n' ? scanner->at + 1 : line_next(scanner->text, scanner->at);
    }
    return true;
}

static YamlNode *make_scalar(const Scanner *scanner, size_t start, size_t end) {
    YamlNode *node = arena_alloc(scanner->arena, sizeof *node);
    *node = (YamlNode){.text = str_slice(scanner->text, start, end), .span = {start, end}};
    return node;
}

static YamlNode *read_quoted(Scanner *scanner) {
    char quote = peek(scanner);
    size_t start = scanner->at++;
    while (peek(scanner) != quote && peek(scanner) != '\\' && !ends_line(peek(scanner)))
        scanner->at++;
    if (peek(scanner) != quote)
        return NULL;
    YamlNode *node = make_scalar(scanner, start + 1, scanner->at++);
    node->span = (Span){start, scanner->at};
    node->style = quote == '"' ? STYLE_DOUBLE : STYLE_SINGLE;
    node->text = node->text.len ? node->text : (Str){0};
    return node;
}

static YamlNode *read_scalar(Scanner *scanner, bool in_flow) {
    size_t start = scanner->at;
    char first = peek(scanner);
    if (first == '"' || first == '\'')
        return read_quoted(scanner);
    if (!is_alnum(first) && is_ascii(first) && !is_one_of(first, "/(_~"))
        return NULL;
    size_t end = start;
    for (char c = first; !ends_line(c); c = str_at(scanner->text, ++scanner->at)) {
        if (!is_alnum(c)) {
            char next = str_at(scanner->text, scanner->at + 1);
            if ((c == ' ' && next == '#') || (in_flow && (c == ',' || c == ']')))
                break;
            if (in_flow ? is_one_of(c, "[{}:#?") : c == ':' && (next == ' ' || ends_line(next)))
                return NULL;
        }
        end = c == ' ' ? end : scanner->at + 1;
    }
    return make_scalar(scanner, start, end);
}

static YamlNode *make_collection(const Scanner *scanner, YamlKind kind) {
    YamlNode *node = make_scalar(scanner, scanner->at, scanner->at);
    *node = (YamlNode){kind, .span = node->span};
    return node;
}

static YamlNode *read_flow_list(Scanner *scanner) {
    YamlNode *list = make_collection(scanner, YAML_SEQUENCE);
    list->flow = true;
    scanner->at++;
    skip_spaces(scanner);
    for (YamlNode **place = &list->first; peek(scanner) != ']'; place = &(*place)->next) {
        if (list->first && str_at(scanner->text, scanner->at++) != ',')
            return NULL;
        skip_spaces(scanner);
        *place = read_scalar(scanner, true);
        if (!*place)
            return NULL;
        skip_spaces(scanner);
    }
    list->span.end = ++scanner->at;
    return list;
}

static bool opens_item(const Scanner *scanner, size_t indent) {
    size_t dash = str_skip_set(scanner->text, scanner->at, " ");
    return dash == scanner->at + indent && str_starts(str_from(scanner->text, dash), STR("- "));
}

static YamlNode *read_block_list(Scanner *scanner, size_t indent) {
    YamlNode *list = make_collection(scanner, YAML_SEQUENCE);
    list->span.start += indent;
    for (YamlNode **place = &list->first; opens_item(scanner, indent); place = &(*place)->next) {
        scanner->at += indent + 1;
        skip_spaces(scanner);
        *place = read_scalar(scanner, false);
        if (!*place || !finish_line(scanner))
            return NULL;
        list->span.end = (*place)->span.end;
    }
    return list;
}

static YamlNode *read_value(Scanner *scanner, const YamlNode *key) {
    size_t colon_end = scanner->at;
    skip_spaces(scanner);
    if (peek(scanner) != '#' && !ends_line(peek(scanner))) {
        YamlNode *value =
            peek(scanner) == '[' ? read_flow_list(scanner) : read_scalar(scanner, false);
        return value && finish_line(scanner) ? value : NULL;
    }
    scanner->at = colon_end;
    finish_line(scanner);
    size_t indent = str_skip_set(scanner->text, scanner->at, " ") - scanner->at;
    return opens_item(scanner, indent) ? read_block_list(scanner, indent)
                                       : make_scalar(scanner, key->span.end, key->span.end);
}

static bool is_key_character(char c) {
    return is_alnum(c) || c == '-' || c == '_';
}

static YamlNode *read_key(Scanner *scanner) {
    size_t start = scanner->at;
    size_t end = str_skip(scanner->text, start, is_key_character);
    char after = str_at(scanner->text, end + 1);
    if (!is_letter(peek(scanner)) || end - start > LONGEST_KEY ||
        str_at(scanner->text, end) != ':' || (after != ' ' && !ends_line(after)))
        return NULL;
    scanner->at = end + 1;
    return make_scalar(scanner, start, end);
}

YamlNode *yaml_parse_simple(Arena *arena, Str text, Span span) {
    Scanner scanner = {arena, str_slice(text, 0, span.end), span.start};
    if (has_odd_characters(str_span(text, span)))
        return NULL;
    while (peek(&scanner) == '#' || is_one_of(peek(&scanner), "\r\n"))
        scanner.at = line_next(scanner.text, scanner.at);
    YamlNode *root = make_collection(&scanner, YAML_MAPPING);
    for (YamlNode **place = &root->first; scanner.at < span.end; place = &(*place)->next->next) {
        YamlNode *key = *place = read_key(&scanner);
        if (!key)
            return NULL;
        key->next = read_value(&scanner, key);
        if (!key->next)
            return NULL;
        root->span.end = key->next->span.end;
    }
    return root->first ? root : NULL;
}
