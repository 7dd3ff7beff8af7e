#include "yaml/yaml.h"

#include <libfyaml.h>

#include "base/lines.h"
#include "base/map.h"
#include "base/utf8.h"

typedef struct {
    YamlNode *node;
    YamlNode *last_child;
    Str anchor;
} OpenNode;

typedef struct {
    Arena *arena;
    Str text;
    Span span;
    Problem *problem;
    YamlNode *root;
    Map anchors;
    size_t reached; /* the end of the last token that had a position */
    size_t depth;
    OpenNode open[YAML_MAX_DEPTH];
} Builder;

static bool note_problem(Problem *problem, size_t offset, Str message) {
    *problem = (Problem){message, offset};
    return false;
}

static bool refuse(Builder *builder, size_t offset, Str message) {
    return note_problem(builder->problem, offset, message);
}

static size_t find_explicit_key(Str text) {
    for (size_t i = 0; i < text.len; i++) {
        if (text.data[i] != '?' || (i + 1 < text.len && !is_space(text.data[i + 1])))
            continue;
        Str before = str_trim_end(str_slice(text, 0, i), " \t");
        if (before.len == 0 || is_one_of(str_last(before), "\n-:[{,") ||
            (str_last(before) == '?' && before.len < i))
            return i;
    }
    return NOT_FOUND;
}

/* libfyaml 0.7 stops at a NUL or at invalid UTF-8 and reports success, and it can crash on an
 * explicit key near a tab. A lone CR is a line break to YAML alone. */
static bool check_input(Arena *arena, Str file, Span span, Problem *problem) {
    Str text = str_span(file, span);
    size_t start = span.start;
    size_t valid = utf8_valid_length(text);
    if (valid < text.len)
        return note_problem(problem, start + valid,
                            STR("this is not UTF-8; save the file as UTF-8"));
    bool has_tab = false;
    for (size_t i = 0; i < text.len; i++) {
        if (text.data[i] >= ' ' && text.data[i] <= '~')
            continue;
        if (!is_ascii(text.data[i]) && str_starts(str_from(text, i), UTF8_BOM) &&
            line_begins_at(text, i))
            return note_problem(problem, start + i,
                                STR("remove the invisible byte order mark from this line"));
        if (!is_control(text.data[i]) || text.data[i] == '\n')
            continue;
        has_tab |= text.data[i] == '\t';
        if (text.data[i] != '\t' && !str_starts(str_from(text, i), STR("\r\n")))
            return note_problem(
                problem, start + i,
                str_format(arena, "remove the control character 0x%02X", (unsigned)text.data[i]));
    }
    size_t key = has_tab ? find_explicit_key(text) : NOT_FOUND;
    return key == NOT_FOUND ||
           note_problem(problem, start + key,
                        STR("a `? ` key cannot be read safely beside tabs; use spaces"));
}

static Span event_span(Builder *builder, struct fy_event *event) {
    const struct fy_mark *start = fy_event_start_mark(event);
    const struct fy_mark *end = fy_event_end_mark(event);
    if (!start || !end || end->input_pos < start->input_pos)
        return (Span){builder->reached, builder->reached};
    return (Span){builder->span.start + start->input_pos, builder->span.start + end->input_pos};
}

static Str token_text(Builder *builder, struct fy_token *token, Str source) {
    Str text = {0};
    if (token) {
        size_t len = 0;
        const char *decoded = fy_token_get_text(token, &len);
        text = (Str){decoded, decoded ? len : 0};
    }
    if (text.len == 0)
        return (Str){0};
    return str_equal(text, source) ? source : str_copy(builder->arena, text);
}

static void attach(Builder *builder, YamlNode *node, Str anchor) {
    if (anchor.len)
        *map_slot(&builder->anchors, anchor) = node;
    if (node->span.end > builder->reached)
        builder->reached = node->span.end;
    if (builder->depth == 0) {
        builder->root = node;
        return;
    }
    OpenNode *parent = &builder->open[builder->depth - 1];
    *(parent->last_child ? &parent->last_child->next : &parent->node->first) = node;
    parent->last_child = node;
    parent->node->locked |= node->locked;
}

static ScalarStyle style_of(struct fy_token *token) {
    switch (token ? fy_token_scalar_style(token) : FYSS_PLAIN) {
    case FYSS_SINGLE_QUOTED:
        return STYLE_SINGLE;
    case FYSS_DOUBLE_QUOTED:
        return STYLE_DOUBLE;
    case FYSS_LITERAL:
    case FYSS_FOLDED:
        return STYLE_BLOCK;
    default:
        return STYLE_PLAIN;
    }
}

/* A block scalar's marks run on into the next key's indentation. And libfyaml 0.7 lets an empty
 * nested one, followed by a comment, swallow keys, which then would seem absent. */
static bool trim_block_scalar(Builder *builder, YamlNode *node) {
    Str text = builder->text;
    node->span.end = node->span.start + str_trim_end(str_span(text, node->span), " \t\r\n").len;
    if (node->span.end == node->span.start)
        node->text = (Str){0}; /* At the end of its input, 0.7 makes up a byte. */
    const YamlNode *first_key = builder->depth ? builder->open[0].node->first : NULL;
    if (!first_key)
        return true;
    size_t top_indent = first_key->span.start - line_start(text, first_key->span.start);
    for (size_t at = line_next(text, node->span.start); at < node->span.end;
         at = line_next(text, at)) {
        size_t indent = str_skip_set(text, at, " ") - at;
        if (indent <= top_indent && !line_ends_at(text, at) && text.data[at + indent] != '#')
            return refuse(builder, at,
                          STR("the empty `|` or `>` value above this key hides it "
                              "from some YAML readers; write \"\" instead"));
    }
    return true;
}

static bool add_scalar(Builder *builder, struct fy_event *event) {
    YamlNode *node = NEW(builder->arena, YamlNode);
    node->span = event_span(builder, event);
    node->style = style_of(event->scalar.value);
    Str source = str_span(builder->text, node->span);
    bool needs_decoding = node->style != STYLE_PLAIN || str_find_char(source, '\n') != NOT_FOUND;
    node->text = needs_decoding ? token_text(builder, event->scalar.value, source) : source;
    node->locked = event->scalar.anchor || event->scalar.tag || node->style == STYLE_BLOCK;
    if (node->style == STYLE_SINGLE || node->style == STYLE_DOUBLE)
        node->span = (Span){node->span.start - 1, node->span.end + 1};
    else if (node->style == STYLE_PLAIN && node->text.len == 0) /* 0.7 and 0.9 disagree */
        node->span = (Span){builder->reached, builder->reached};
    if (node->style == STYLE_BLOCK && !trim_block_scalar(builder, node))
        return false;
    attach(builder, node, token_text(builder, event->scalar.anchor, (Str){0}));
    return true;
}

/* Children are shared, never expanded, so nested aliases cannot exhaust memory. */
static bool add_alias(Builder *builder, struct fy_event *event) {
    Span span = event_span(builder, event);
    Str name = token_text(builder, event->alias.anchor, (Str){0});
    const YamlNode *anchored = map_get(&builder->anchors, name);
    if (!anchored)
        return refuse(builder, span.start,
                      STR("`*` starts an alias that has no anchor; quote the value"));
    YamlNode *node = arena_copy(builder->arena, anchored, sizeof *anchored);
    node->span = span;
    node->alias = node->locked = true;
    node->next = NULL;
    attach(builder, node, (Str){0});
    return true;
}

static bool open_collection(Builder *builder, struct fy_event *event, YamlKind kind,
                            struct fy_token *anchor, const struct fy_token *tag) {
    Span span = event_span(builder, event);
    if (builder->depth == YAML_MAX_DEPTH)
        return refuse(builder, span.start,
                      str_format(builder->arena,
                                 "this is nested deeper than the limit of %d levels",
                                 YAML_MAX_DEPTH));
    YamlNode *node = NEW(builder->arena, YamlNode);
    bool flow = span.end > span.start && is_one_of(str_at(builder->text, span.start), "[{");
    *node = (YamlNode){.kind = kind, .flow = flow, .locked = anchor || tag, .span = span};
    if (flow)
        builder->reached = span.end;
    builder->open[builder->depth++] = (OpenNode){node, NULL, token_text(builder, anchor, (Str){0})};
    return true;
}

/* A block collection's end mark runs on past comments: it really ends with its last child. */
static bool close_collection(Builder *builder, struct fy_event *event) {
    if (builder->depth == 0)
        return true;
    const OpenNode *open = &builder->open[--builder->depth];
    YamlNode *node = open->node;
    node->span.end = node->flow ? event_span(builder, event).end : builder->reached;
    if (node->span.start > node->span.end)
        node->span.start = node->span.end;
    attach(builder, node, open->anchor);
    return true;
}

static bool handle_event(Builder *builder, struct fy_event *event) {
    switch (event->type) {
    case FYET_SCALAR:
        return add_scalar(builder, event);
    case FYET_ALIAS:
        return add_alias(builder, event);
    case FYET_SEQUENCE_START:
        return open_collection(builder, event, YAML_SEQUENCE, event->sequence_start.anchor,
                               event->sequence_start.tag);
    case FYET_MAPPING_START:
        return open_collection(builder, event, YAML_MAPPING, event->mapping_start.anchor,
                               event->mapping_start.tag);
    case FYET_SEQUENCE_END:
    case FYET_MAPPING_END:
        return close_collection(builder, event);
    case FYET_DOCUMENT_START:
        return !builder->root ||
               refuse(builder, builder->reached, STR("a second YAML document follows this line"));
    default:
        return true;
    }
}

static bool refuse_syntax(Builder *builder, struct fy_diag *diag) {
    void *iterator = NULL;
    const struct fy_diag_error *error = fy_diag_errors_iterate(diag, &iterator);
    if (!error)
        return refuse(builder, builder->reached, STR("the YAML does not parse"));
    Str text = str_slice(builder->text, 0, builder->span.end);
    size_t at = builder->span.start;
    for (int line = 1; line < error->line; line++)
        at = line_next(text, at);
    for (int column = 1; column < error->column && !is_one_of(str_at(text, at), "\r\n"); column++)
        at += utf8_first(str_from(text, at)).len;
    /* An unclosed bracket or quote is noticed only at the end; point at what was last read. */
    return refuse(builder, at < text.len ? at : builder->reached,
                  str_format(builder->arena, "the YAML does not parse: %s", error->msg));
}

static void say_nothing(struct fy_diag *diag, void *user, const char *text, size_t len) {
    (void)diag, (void)user, (void)text, (void)len;
}

/* FYPCF_QUIET alone still prints, and a parser that is reset after an error misreads its next
 * input, so each text gets a parser and a silent diagnostic object of its own. */
static bool parse_events(Builder *builder) {
    struct fy_diag_cfg silent = {.output_fn = say_nothing, .level = FYET_ERROR, .module_mask = ~0U};
    struct fy_diag *diag = allocated(fy_diag_create(&silent));
    fy_diag_set_collect_errors(diag, true);
    struct fy_parse_cfg config = {
        .flags = FYPCF_QUIET | FYPCF_SLOPPY_FLOW_INDENTATION | FYPCF_JSON_NONE, .diag = diag};
    struct fy_parser *parser = allocated(fy_parser_create(&config));
    Str text = str_span(builder->text, builder->span);
    bool ok = fy_parser_set_string(parser, str_chars(text), text.len) == 0 ||
              refuse_syntax(builder, diag);
    for (struct fy_event *event = NULL; ok && (event = fy_parser_parse(parser));) {
        ok = handle_event(builder, event);
        fy_parser_event_free(parser, event);
    }
    if (ok && (fy_parser_get_stream_error(parser) || builder->depth))
        ok = refuse_syntax(builder, diag);
    fy_diag_destroy(diag); /* fy_diag_unref would leak the collected errors */
    fy_parser_destroy(parser);
    return ok;
}

static bool parse(Arena *arena, Str text, Span span, YamlNode **root, Problem *problem) {
    Builder builder = {.arena = arena,
                       .text = text,
                       .span = span,
                       .problem = problem,
                       .anchors = {.arena = arena},
                       .reached = span.start};
    bool ok = span.start == span.end || parse_events(&builder);
    *root = ok ? builder.root : NULL;
    return ok;
}

/* The usual case: the last value stands on the line of its key or dash, and nothing follows. */
static bool ends_plainly(Str text, const YamlNode *root) {
    const YamlNode *last = root;
    while (last->first && !last->flow && !last->alias)
        for (last = last->first; last->next;)
            last = last->next;
    return !last->locked && last->span.end > last->span.start &&
           !line_begins_at(text, last->span.start) &&
           yaml_next_token(text, line_next(text, last->span.end)) == text.len;
}

/* libfyaml lets the last value go unindented, which other readers refuse, and so does libfyaml
 * once a key follows. So a block with an unusual ending is tried with one more key. */
static bool check_last_line(Arena *arena, Str text, Span span, const YamlNode *root,
                            Problem *problem) {
    if (root->kind != YAML_MAPPING || root->flow || !root->first ||
        ends_plainly(str_slice(text, 0, span.end), root) ||
        str_ends(str_trim(str_span(text, span)), STR("\n...")))
        return true;
    size_t first_line = line_start(text, root->first->span.start);
    Str longer = str_format(arena, "%.*s\n%*sx: x\n", FMT(str_slice(text, 0, span.end)),
                            (int)(str_skip_set(text, first_line, " ") - first_line), "");
    YamlNode *ignored = NULL;
    if (parse(arena, longer, (Span){span.start, longer.len}, &ignored, problem))
        return true;
    problem->offset = problem->offset < span.end ? problem->offset : span.end - 1;
    return false;
}

bool yaml_parse(Arena *arena, Str text, Span span, YamlNode **root, Problem *problem) {
    *root = NULL;
    return check_input(arena, text, span, problem) && parse(arena, text, span, root, problem) &&
           (!*root || check_last_line(arena, text, span, *root, problem));
}

const YamlNode *yaml_child(const YamlNode *mapping, const char *key) {
    for (const YamlNode *at = mapping && mapping->kind == YAML_MAPPING ? mapping->first : NULL;
         at && at->next; at = at->next->next)
        if (str_is(at->text, key))
            return at->next;
    return NULL;
}

bool yaml_is_null(const YamlNode *node) {
    return node->kind == YAML_SCALAR && node->style == STYLE_PLAIN &&
           (node->text.len == 0 || str_among(node->text, "null|~"));
}

size_t yaml_next_token(Str text, size_t at) {
    for (at = str_skip(text, at, is_space); str_at(text, at) == '#';)
        at = str_skip(text, line_next(text, at), is_space);
    return at;
}
