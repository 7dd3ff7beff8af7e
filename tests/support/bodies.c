#include "support/bodies.h"

#include "base/utf8.h"
#include "support/tree.h"

typedef struct {
    const char *label;
    Str value;
} Field;

typedef VEC(Field) Fields;

typedef enum { ENDS_LF, ENDS_CRLF, ENDS_MIXED } Endings;

typedef struct {
    Arena *arena;
    uint64_t seed;
    Bodies bodies;
    Body *body;
    Buf text;
    Endings endings;
} Author;

#define ONE_OF(author, ...)                                                                        \
    ((const char *[]){__VA_ARGS__}[pick(author, COUNT_OF(((const char *[]){__VA_ARGS__})))])

/* C leaves the order of arguments open, so no call has two that draw from the seed. */
static size_t pick(Author *author, size_t bound) {
    return random_below(&author->seed, bound);
}

static bool one_in(Author *author, size_t times) {
    return pick(author, times) == 0;
}

static const char *new_word(Author *author) {
    Str word = str_format(author->arena, "Zq%c%cx", (char)('a' + author->body->words.count / 26),
                          (char)('a' + author->body->words.count % 26));
    PUSH(author->arena, &author->body->words, word);
    return word.data;
}

/* Each \n becomes one of the file's line endings. */
static void add(Author *author, const char *format, ...) PRINTF_LIKE(2, 3);
static void add(Author *author, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Str text = str_vformat(author->arena, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < text.len; i++) {
        if (text.data[i] == '\n' &&
            (author->endings == ENDS_CRLF || (author->endings == ENDS_MIXED && one_in(author, 2))))
            buf_add_char(&author->text, '\r');
        buf_add_char(&author->text, text.data[i]);
    }
}

static Str reference(Author *author, size_t number) {
    switch (pick(author, 5)) {
    case 0:
        return str_format(author->arena, "ADR-%04zu", number);
    case 1:
        return str_format(author->arena, "[%zu. Choice](%04zu-choice.md)", number, number);
    case 2:
        return str_format(author->arena, "[%04zu-choice](%04zu-choice.md)", number, number);
    default:
        return str_format(author->arena, "[ADR-%04zu](%04zu-choice.md)", number, number);
    }
}

/* A claim about any record at all, where no claim counts. */
static void add_aside(Author *author) {
    static const struct {
        const char *open;
        const char *close;
    } WRAPS[] = {{"```\n", "\n```"},
                 {"~~~md\n\n", "\n\n~~~"},
                 {"````\n```\n", "\n````"},
                 {"<!--\n", "\n-->"},
                 {"<!--\n\n", "\n\n-->"},
                 {"<div>\n<!--\n\n", "\n\n-->\n</div>"},
                 {"{/*\n", "\n*/}"},
                 {"{% comment %}\n", "\n{% endcomment %}"},
                 {"<details>\n\n", "\n\n</details>"}};
    const char *claim = ONE_OF(author, "* Status: superseded by ", "**Supersedes:** ",
                               "Superseded by ", "> Depends on: ", "## Status\n\nSupersedes ",
                               "## Links\n\n* Supersedes ", "---\nsupersedes: ");
    Str target = reference(author, pick(author, author->bodies.count) + 1);
    size_t wrap = pick(author, COUNT_OF(WRAPS) + 2);
    size_t start = author->text.len;
    if (wrap < COUNT_OF(WRAPS))
        add(author, "%s%s%s%s", WRAPS[wrap].open, claim, target.data, WRAPS[wrap].close);
    else if (wrap == COUNT_OF(WRAPS))
        add(author, "<!-- Supersedes %s -->", target.data);
    else
        add(author, "\n%s doubts that this supersedes %s.", new_word(author), target.data);
    Str aside = str_trim(str_from(buf_str(&author->text), start));
    PUSH(author->arena, &author->body->asides, str_copy(author->arena, aside));
    /* Only a blank line ends a paragraph, or the HTML block that a tag opens. */
    bool is_open = wrap > COUNT_OF(WRAPS) || str_contains(aside, STR("</d"));
    add(author, is_open || one_in(author, 2) ? "\n\n" : "\n");
}

static void maybe_aside(Author *author, size_t times) {
    if (one_in(author, times))
        add_aside(author);
}

static void add_value(Author *author, const Field *field) {
    add(author, "%s", field->value.data);
    if (one_in(author, 10))
        add(author, " <!-- %s -->", new_word(author));
    else if (one_in(author, 20))
        add(author, " `%s`", new_word(author));
    else if (one_in(author, 20))
        add(author, " (ask %s)", new_word(author));
}

static void add_lines(Author *author, Fields fields, const char *lead, const char *end) {
    size_t style = pick(author, 3);
    EACH (const Field, field, fields) {
        add(author, "%s%s%s%s ", lead, style ? "**" : "", field->label,
            (const char *[]){":", ":**", "**:"}[style]);
        add_value(author, field);
        add(author, "%s", end);
        maybe_aside(author, 12);
    }
}

static void write_list(Author *author, Fields fields) {
    const char *bullet = ONE_OF(author, "* ", "- ", "+ ", "*   ");
    add_lines(author, fields, bullet, ONE_OF(author, "\n", "\n", " \n", "\n\n"));
}

static void write_line(Author *author, Fields fields) {
    add_lines(author, fields, "", ONE_OF(author, "\n", "\n\n", "  \n", "<br>\n", "\\\n"));
}

static void write_quote(Author *author, Fields fields) {
    const char *lead = ONE_OF(author, "> ", "> ", ">", "> - ");
    add_lines(author, fields, lead, ONE_OF(author, "\n", "\n>\n", "  \n"));
}

static void write_shared_line(Author *author, Fields fields) {
    const char *joint = ONE_OF(author, " | ", " \xC2\xB7 ", " - ");
    EACH (const Field, field, fields) {
        add(author, "%s**%s:** ", field == fields.items ? "" : joint, field->label);
        add_value(author, field);
    }
    add(author, "\n");
}

static void write_table(Author *author, Fields fields) {
    const char *header = ONE_OF(author, "", "| Field | Value |\n|---|---|\n", "| | |\n|:-|-:|\n");
    const char *bold = ONE_OF(author, "", "**");
    add(author, "\n%s", header);
    EACH (const Field, field, fields) {
        add(author, "| %s%s%s | ", bold, field->label, bold);
        add_value(author, field);
        add(author, " |\n%s", !*header && field == fields.items ? "| --- | --- |\n" : "");
    }
}

static void write_columns(Author *author, Fields fields) {
    add(author, "\n");
    EACH (const Field, field, fields)
        add(author, "| %s ", field->label);
    add(author, "|\n");
    for (size_t i = 0; i < fields.count; i++)
        add(author, "|---");
    add(author, "|\n");
    EACH (const Field, field, fields) {
        add(author, "| ");
        add_value(author, field);
        add(author, " ");
    }
    add(author, "|\n");
}

static void write_metadata(Author *author, Fields fields) {
    static void (*const INNER[])(Author *, Fields) = {write_list, write_line, write_table};
    add(author, "%s", ONE_OF(author, "## Metadata\n\n", "## Overview\n", "\nMetadata\n---\n\n"));
    INNER[pick(author, COUNT_OF(INNER))](author, fields);
}

/* The supersessions, or all the others. */
static Fields part_of(Author *author, Fields fields, bool supersessions) {
    Fields part = {0};
    EACH (const Field, field, fields)
        if (str_starts(str_of(field->label), STR("Supersede")) == supersessions)
            PUSH(author->arena, &part, *field);
    return part;
}

static void add_sentences(Author *author, Fields fields, const char *lead) {
    Fields supersessions = part_of(author, fields, true);
    EACH (const Field, field, supersessions) {
        add(author, "\n%s%s", lead, field->label);
        add(author, !*lead && one_in(author, 6) ? "\n" : " ");
        add_value(author, field);
        add(author, "\n");
        maybe_aside(author, 8);
    }
}

static void write_sentence(Author *author, Fields fields) {
    write_line(author, part_of(author, fields, false));
    add_sentences(author, fields, "");
}

static void write_links(Author *author, Fields fields) {
    write_list(author, part_of(author, fields, false));
    add(author, "\n## Links\n\n- [%s](https://example.com)", new_word(author));
    add_sentences(author, fields, "- ");
    add(author, "\n");
}

static void write_section(Author *author, Fields fields) {
    Fields others = part_of(author, fields, false);
    write_line(author, (Fields){others.items + 1, others.count - 1});
    add(author, "\n%s",
        ONE_OF(author, "## Status\n\n", "## Status\n", "Status\n------\n\n", "## 1. Status\n\n",
               "## \xF0\x9F\x93\x8A Status\n\n", "## Status: ", "## Status\n\n- 2020-01-02: "));
    add_value(author, fields.items);
    add(author, "\n");
    maybe_aside(author, 8);
    add_sentences(author, fields, "");
}

/* A new form does not compile until it has a writer. */
#define WRITER_OF(name, form) write_##name,
static void (*const WRITERS[])(Author *, Fields) = {BODY_FORMS(WRITER_OF)};

static void add_field(Author *author, Fields *fields, const char *label, Str value) {
    PUSH(author->arena, fields, (Field){label, value});
}

/* The status comes first. */
static Fields choose_fields(Author *author) {
    Arena *arena = author->arena;
    Body *body = author->body;
    Fields fields = {0};
    body->status = body->successor && !one_in(author, 3)
                       ? ONE_OF(author, "Superseded", "superseded")
                       : ONE_OF(author, "Accepted", "accepted", "ACCEPTED", "Proposed");
    bool names_successor = body->successor && one_in(author, 2);
    bool in_status = names_successor && to_lower(*body->status) == 's' && one_in(author, 2);
    add_field(author, &fields, "Status",
              in_status ? CONCAT(arena, str_of(body->status), STR(" by "),
                                 reference(author, body->successor))
                        : str_of(body->status));
    size_t day = pick(author, 28) + 1;
    body->day = str_format(arena, "2021-03-%02zu", day);
    body->written_day = one_in(author, 3) ? str_format(arena, "%zu March 2021", day) : body->day;
    add_field(author, &fields, "Date", body->written_day);
    if (one_in(author, 2)) {
        const char *label = ONE_OF(author, "Deciders", "Consulted", "Tags", "Ticket");
        Str first = str_of(new_word(author));
        add_field(author, &fields, label,
                  CONCAT(arena, first, STR(", "), str_of(new_word(author))));
    }
    StrList predecessors = {0};
    EACH (const Body, other, author->bodies)
        if (other->successor == body->number && !one_in(author, 3))
            PUSH(arena, &predecessors, reference(author, other->number));
    if (predecessors.count)
        add_field(author, &fields, "Supersedes", str_join(arena, predecessors, ", "));
    else if (one_in(author, 6))
        add_field(author, &fields, "Supersedes", STR("N/A"));
    if (names_successor && !in_status)
        add_field(author, &fields, "Superseded by", reference(author, body->successor));
    if (body->dependency)
        add_field(author, &fields, "Depends on", reference(author, body->dependency));
    return fields;
}

static void write_record(Author *author, Body *body) {
    author->body = body;
    author->text = (Buf){.arena = author->arena};
    author->endings = one_in(author, 2) ? ENDS_LF : one_in(author, 3) ? ENDS_MIXED : ENDS_CRLF;
    buf_add(&author->text, one_in(author, 8) ? UTF8_BOM : STR(""));
    if (one_in(author, 6))
        add(author, "---\nlayout: %s\n---\n", new_word(author));
    maybe_aside(author, 10);
    add(author, "# %zu. Choice\n", body->number);
    add(author, one_in(author, 5) ? "" : "\n");
    maybe_aside(author, 6);
    const char *rule = one_in(author, 8) ? "\n---\n\n" : "";
    add(author, "%s", rule);
    WRITERS[body->form](author, choose_fields(author));
    add(author, "%s%s", rule, one_in(author, 5) ? "" : "\n");
    maybe_aside(author, 6);
    if (!one_in(author, 6)) {
        add(author, "## Context\n\nAs %s said.\n\n", new_word(author));
        maybe_aside(author, 3);
    }
    Str text = buf_str(&author->text);
    body->text = one_in(author, 4) ? str_copy(author->arena, str_trim_end(text, "\r\n")) : text;
}

Bodies bodies_generate(Arena *arena, uint64_t seed, size_t count) {
    Bodies bodies = {NEW_ARRAY(arena, Body, count), count};
    Author author = {arena, seed * 0x9E3779B97F4A7C15U, bodies};
    BodyForm usual = (BodyForm)pick(&author, BODY_FORM_COUNT);
    for (size_t i = 0; i < count; i++) {
        Body *body = &bodies.items[i];
        body->number = i + 1;
        body->path = str_format(arena, "adr/%04zu-choice.md", body->number);
        body->form = one_in(&author, 3) ? (BodyForm)pick(&author, BODY_FORM_COUNT) : usual;
        /* The last record supersedes several, so that lists of them must grow. */
        if (body->number < count && !one_in(&author, 4))
            body->successor =
                one_in(&author, 2) ? count : body->number + 1 + pick(&author, count - body->number);
        if (i && one_in(&author, 4))
            body->dependency = pick(&author, i) + 1;
    }
    EACH (Body, body, bodies)
        write_record(&author, body);
    return bodies;
}

void bodies_write(Str root, Bodies bodies) {
    EACH (const Body, body, bodies)
        scratch_write(root, body->path, body->text);
}
