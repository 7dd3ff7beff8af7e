#include "record/suppression.h"

#include "base/lines.h"
#include "document/frontmatter.h"
#include "document/outline.h"

#define MARK STR("-disable")
#define WHOLE_FILE ((Span){0, SIZE_MAX})

/* A body with more comments than this is silenced whole, which errs on the side of not editing. */
enum { LONGEST_DIRECTIVE = 1024, MAX_DIRECTIVES = 256 };

static const struct {
    const char *theirs;
    const char *ours;
} MADR_LINT_RULES[] = {
    {"madr/supersedes-bidirectional", "missing-back-reference"},
    {"madr/supersedes-bidirectional", "unknown-reference"},
    {"madr/status-enum", "status-value"},
    {"madr/date-iso8601", "date-format"},
    {"madr/no-duplicate-numbering", "duplicate-number"},
};

typedef struct {
    Arena *arena;
    const Document *document;
    Str text;
    size_t field; /* comments come in order, and so do fields */
    size_t item;
    size_t enable; /* the next `madr-lint-enable`, once it has been looked for */
    SuppressionList found;
} Reader;

bool suppressions_are_possible(Str text) {
    return strstr(str_chars(text), MARK.data) != NULL; /* several times as fast as memmem */
}

static Str cut_name(Str *names) {
    *names = str_from(*names, str_skip_set(*names, 0, ", \t\r\n"));
    Str name = str_slice(*names, 0, str_until(*names, ", \t\r\n"));
    *names = str_from(*names, name.len);
    return name;
}

/* A reason may follow the names, after ` -- `. */
static void add_rules(Reader *reader, Str names, Span span) {
    names = str_trim(str_slice(names, 0, str_find(names, STR("--"))));
    if (names.len == 0)
        PUSH(reader->arena, &reader->found, (Suppression){.span = span});
    for (Str name; (name = cut_name(&names)).len;) {
        PUSH(reader->arena, &reader->found, (Suppression){name, span});
        for (size_t i = 0; i < COUNT_OF(MADR_LINT_RULES); i++)
            if (str_is(name, MADR_LINT_RULES[i].theirs))
                PUSH(reader->arena, &reader->found,
                     (Suppression){str_of(MADR_LINT_RULES[i].ours), span});
    }
}

/* The field that has begun by the end of the line with `offset`, if it reaches that line. */
static const Field *field_on_line(Reader *reader, size_t offset) {
    FieldList fields = reader->document->fields;
    size_t start = line_start(reader->text, offset);
    for (; reader->field < fields.count; reader->field++, reader->item = 0) {
        const Field *field = &fields.items[reader->field];
        if (field_extent(field).end > start)
            return field_extent(field).start <= line_end(reader->text, offset) ? field : NULL;
    }
    return NULL;
}

static Span line_or_field(Reader *reader, size_t offset) {
    const Field *field = field_on_line(reader, offset);
    Span line = {line_start(reader->text, offset), line_next(reader->text, offset)};
    return field ? (Span){field_extent(field).start, field_extent(field).end + !field->layout}
                 : line;
}

/* `comment` is the text inside the comment that lies at `span`. */
static void read_directive(Reader *reader, Str comment, Span span) {
    Str text = reader->text;
    Str name = str_trim_end(cut_name(&comment), ":");
    if (str_is(name, "adrfix-disable")) {
        bool ends_a_field = !line_begins_at(text, span.start) && field_on_line(reader, span.start);
        add_rules(reader, comment, ends_a_field ? line_or_field(reader, span.start) : WHOLE_FILE);
    } else if (str_among(name, "adrfix-disable-next-line|madr-lint-disable-next-line")) {
        size_t next = str_skip(text, line_next(text, span.end), is_space);
        add_rules(reader, comment, line_or_field(reader, next));
    } else if (str_among(name, "adrfix-disable-file|madr-lint-disable-file")) {
        add_rules(reader, comment, WHOLE_FILE);
    } else if (str_is(name, "madr-lint-disable")) {
        if (reader->enable < span.end) {
            size_t found = str_find(str_from(text, span.end), STR("madr-lint-enable"));
            reader->enable = found == NOT_FOUND ? NOT_FOUND : span.end + found;
        }
        add_rules(reader, comment,
                  reader->enable == NOT_FOUND ? WHOLE_FILE : (Span){span.start, reader->enable});
    }
}

static void read_frontmatter(Reader *reader) {
    Str text = reader->text;
    Span yaml = reader->document->yaml;
    for (size_t at = yaml.start; at < yaml.end; at = line_next(text, at)) {
        Span line = {at, line_end(text, at)};
        if (!str_contains(str_span(text, line), MARK))
            continue;
        const Field *field = field_on_line(reader, at);
        size_t start = frontmatter_find_comment(text, line, field, &reader->item);
        for (Str rest = str_slice(text, start, line.end); rest.len;)
            read_directive(reader, str_cut(&rest, '#'), (Span){start, line.end});
    }
}

static void read_body(Reader *reader) {
    static const struct {
        const char *open;
        const char *close;
    } COMMENTS[] = {{"<!--", "-->"}, {"{/*", "*/}"}};
    Str text = reader->text;
    size_t at = reader->document->body_start;
    size_t directives = 0;
    Outline outline = outline_read(reader->arena, text, (Span){at, text.len});
    for (size_t found; (found = str_find(str_from(text, at), MARK)) != NOT_FOUND; at += MARK.len) {
        at += found;
        if (directives == MAX_DIRECTIVES) {
            add_rules(reader, (Str){0}, WHOLE_FILE);
            return;
        }
        Str before = str_slice(text, 0, at);
        size_t tool = str_ends(before, STR("adrfix")) ? STR("adrfix").len : STR("madr-lint").len;
        before = str_trim_end(str_slice(before, 0, at - tool), " \t\r\n");
        Str rest = str_slice(text, before.len, before.len + LONGEST_DIRECTIVE);
        for (size_t i = 0; i < COUNT_OF(COMMENTS); i++) {
            Str open = str_of(COMMENTS[i].open);
            size_t close =
                str_ends(before, open) ? str_find(rest, str_of(COMMENTS[i].close)) : NOT_FOUND;
            if (close == NOT_FOUND || outline_in_code(&outline, at))
                continue;
            directives++;
            read_directive(reader, str_slice(rest, 0, close),
                           (Span){before.len - open.len, before.len + close});
        }
    }
}

SuppressionList suppressions_read(Arena *arena, const Document *document, Str text) {
    Reader reader = {.arena = arena, .document = document, .text = text};
    read_frontmatter(&reader);
    if (text.len <= DOCUMENT_MAX_BYTES)
        read_body(&reader);
    return reader.found;
}

bool suppressions_cover(SuppressionList suppressions, const char *rule, size_t offset) {
    EACH (const Suppression, suppression, suppressions)
        if (offset >= suppression->span.start && offset < suppression->span.end &&
            (suppression->rule.len == 0 || str_is(suppression->rule, rule)))
            return true;
    return false;
}
