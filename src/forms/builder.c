#include "forms/builder.h"

#include "status/partial.h"
#include "status/status.h"
#include "words/decoration.h"
#include "words/lexicon.h"

#define COMMENT_OPEN STR("<!--")
#define COMMENT_CLOSE STR("-->")

Builder builder_start(BodyReader *reader, const Form *form, size_t line, Str label) {
    return (Builder){
        .reader = reader,
        .statement = {.label = label, .form = form, .key = settings_label(reader->settings, label)},
        .layout = {.label = span_of(reader->markdown->text, label),
                   .frame = reader->frame,
                   .leads = line <= reader->first_heading},
        .first_line = line,
    };
}

static Str without_hard_break(Str value) {
    return label_trim(label_without_break(label_trim(value)));
}

/* MADR marks fields as optional, and log4brains lists the statuses to choose from. */
static bool is_from_the_template(const Builder *builder, Str comment) {
    return comment.len == 0 || str_is(comment, "optional") ||
           str_starts(comment, STR("optional. ")) ||
           (builder->statement.key == KEY_STATUS &&
            status_lists_choices(comment, builder->reader->settings));
}

static Str without_comments(Builder *builder, Str value) {
    size_t open = str_find(value, COMMENT_OPEN);
    for (Str rest = str_from(value, open); rest.len;) {
        size_t close = str_find(rest, COMMENT_CLOSE);
        if (close == NOT_FOUND || !str_starts(rest, COMMENT_OPEN)) {
            builder->layout.has_more = true;
            break;
        }
        Str comment = str_trim(str_slice(rest, COMMENT_OPEN.len, close));
        if (!is_from_the_template(builder, comment))
            PUSH(builder->reader->scratch, &builder->comments, comment);
        rest = without_hard_break(str_from(rest, close + COMMENT_CLOSE.len));
    }
    /* Frontmatter has no place for a comment in another syntax. */
    size_t foreign = str_find(value, STR("{/*"));
    foreign = foreign == NOT_FOUND ? str_find(value, STR("{%")) : foreign;
    builder->layout.has_more |= foreign < open;
    return without_hard_break(str_slice(value, 0, foreign < open ? foreign : open));
}

static void add_item(Builder *builder, Str text, Str source) {
    PUSH(builder->reader->scratch, &builder->items,
         (Item){.text = text, .span = span_of(builder->reader->markdown->text, source)});
    /* Within a value, HTML is layout that the author chose. */
    builder->layout.pinned |= str_contains(text, STR("<br"));
}

void builder_add_value(Builder *builder, Str value) {
    value = without_comments(builder, value);
    if (value.len)
        add_item(builder, value, value);
}

/* `**Accepted**` below a bare label is its value; `**Owner** Ines` is the next field. */
static bool opens_a_field(const BodyReader *reader, size_t line) {
    Labelled split;
    return label_split(markdown_content(reader->markdown, line), &split) &&
           (split.has_colon || split.value.len || settings_label(reader->settings, split.label));
}

bool continues_a_value(const BodyReader *reader, size_t line) {
    const Markdown *markdown = reader->markdown;
    return line < markdown->lines.count && markdown_line(markdown, line)->kind == LINE_TEXT &&
           !markdown_line(markdown, line)->opens_block && !markdown_line(markdown, line)->aside &&
           !opens_a_field(reader, line);
}

/* Lines of one paragraph may be separate statements; a wrapped one shows it. */
static bool wraps(const BodyReader *reader, size_t line, Str before) {
    static Pattern goes_on = WORDS(" (?!\\p{Lu})(?:(?&by)|(?&conjunction))$");
    if (!continues_a_value(reader, line))
        return false;
    char first = str_at(markdown_content(reader->markdown, line), 0);
    return is_blank(str_at(markdown_source(reader->markdown, line), 0)) || is_lower(first) ||
           first == '(' || before.len == 0 || str_last(before) == ',' ||
           pattern_find(&goes_on, before, NULL);
}

size_t builder_add_wrapped(Builder *builder, Str value, size_t line) {
    const BodyReader *reader = builder->reader;
    StrList parts = {0};
    for (;; value = markdown_content(reader->markdown, line)) {
        value = without_comments(builder, value);
        if (value.len)
            PUSH(reader->scratch, &parts, value);
        if (!wraps(reader, ++line, value))
            break;
    }
    if (parts.count)
        add_item(builder, parts.count == 1 ? parts.items[0] : str_join(reader->arena, parts, " "),
                 str_through(parts.items[0], LAST(parts)));
    return line;
}

static bool is_template_line(const Builder *builder, Str text) {
    return str_starts(text, COMMENT_OPEN) && text.len >= COMMENT_OPEN.len + COMMENT_CLOSE.len &&
           str_find(text, COMMENT_CLOSE) == text.len - COMMENT_CLOSE.len &&
           is_from_the_template(
               builder, str_trim(str_slice(text, COMMENT_OPEN.len, text.len - COMMENT_CLOSE.len)));
}

/* A template's quoted advice, which the author has left above the value. */
static bool is_guidance(const Markdown *markdown, size_t line, size_t end) {
    enum { WORDS_OF_A_SENTENCE = 10 };
    size_t next = line;
    while (next < end && markdown_line(markdown, next)->quoted)
        next++;
    return next < end && markdown_is_text(markdown, next) &&
           str_count_words(markdown_content(markdown, next)) < WORDS_OF_A_SENTENCE &&
           str_count_words(markdown_content(markdown, line)) >= WORDS_OF_A_SENTENCE &&
           !str_has_any(markdown_content(markdown, line), "[");
}

size_t builder_add_lines(Builder *builder, size_t from, size_t to) {
    const Markdown *markdown = builder->reader->markdown;
    uint8_t depth = from < to ? markdown_line(markdown, from)->depth : 0;
    size_t at = from;
    while (at < to) {
        const Line *line = markdown_line(markdown, at);
        Str text = markdown_content(markdown, at);
        if (markdown_is_text(markdown, at)) {
            builder->layout.listed |= builder->items.count == 0 && line->opens_item;
            /* A further paragraph in a bullet is commentary, and so is a deeper bullet. */
            builder->layout.has_more |= line->depth > (depth ? depth : 1) ||
                                        (line->depth && line->opens_block && !line->opens_item);
            at = builder_add_wrapped(builder, text, at);
            continue;
        }
        if (line->kind == LINE_TEXT && !line->aside && builder->items.count == 0 &&
            !is_guidance(markdown, at, to)) { /* a quotation */
            builder->layout.tentative = true;
            builder_add_value(builder, text);
        }
        builder->layout.has_more |= line->kind != LINE_HTML || !is_template_line(builder, text);
        at++;
    }
    return at;
}

static bool holds_text_apart(BodyReader *reader, size_t first, size_t end) {
    const Markdown *markdown = reader->markdown;
    if (reader->run_end != end &&
        (reader->run_end != first || !markdown_is_adjacent(markdown, first)))
        reader->run_start = first;
    reader->run_end = end;
    size_t above = reader->run_start - 1;
    if (!markdown_is_adjacent(markdown, reader->run_start) || !markdown_is_text(markdown, above))
        return false;
    if (!markdown_is_adjacent(markdown, end))
        return str_last(markdown_content(markdown, above)) == '\\';
    LineKind below = markdown_line(markdown, end)->kind;
    return below == LINE_MARKUP || below == LINE_RULE || markdown_is_underlined(markdown, end);
}

void builder_mind_neighbours(Builder *builder, size_t end) {
    builder->layout.pinned |= holds_text_apart(builder->reader, builder->first_line, end);
}

void builder_finish(Builder *builder, size_t end) {
    const BodyReader *reader = builder->reader;
    Statement statement = builder->statement;
    builder->layout.tentative |= label_is_doubtful(statement.label);
    builder->layout.lines = markdown_span(reader->markdown, builder->first_line, end);
    if (builder->comments.count)
        builder->layout.comment = str_join(reader->arena, builder->comments, "; ");
    statement.layout = arena_copy(reader->arena, &builder->layout, sizeof builder->layout);
    statement.items = (Items){COPY_OF(reader->arena, builder->items)};
    statement.shape = statement.items.count > 1 ? SHAPE_LIST
                      : statement.items.count   ? SHAPE_SCALAR
                                                : SHAPE_EMPTY;
    PUSH(reader->scratch, reader->statements, statement);
}

void builder_add_sharer(BodyReader *reader, const Form *form, const Frame *frame, Labelled field,
                        Span lines) {
    if (settings_label(reader->settings, field.label) == KEY_OTHER)
        return;
    Builder builder = builder_start(reader, form, lines.start, field.label);
    builder.layout.frame = frame;
    builder.layout.goes_last = true;
    builder_add_value(&builder, field.value);
    builder.layout.has_more |= builder.comments.count > 0;
    builder_mind_neighbours(&builder, lines.end);
    builder_finish(&builder, lines.end);
}

bool builder_has_taken(const BodyReader *reader, size_t first, size_t line) {
    size_t offset = markdown_line(reader->markdown, line)->span.start;
    for (size_t i = first; i < reader->statements->count; i++) {
        const Layout *layout = reader->statements->items[i].layout;
        if (span_holds(layout->lines, offset) || (layout->frame && !layout->frame->holds_more &&
                                                  span_holds(layout->frame->lines, offset)))
            return true;
    }
    return false;
}

Str without_emoji(Str text) {
    if (is_ascii(str_at(text, 0)))
        return text;
    Str start = str_slice(text, 0, span_of(text, without_leading_decoration(text)).start);
    return str_from(text, str_trim_end(start, "*_").len);
}

Str cell_label(Str cell) {
    return without_emoji(label_trim(str_trim_set(cell, "*_: ")));
}

bool is_familiar_label(Str label) {
    return IS_LISTED(label, authors) || IS_LISTED(label, title) || IS_LISTED(label, other_labels);
}

bool split_known_label(const BodyReader *reader, size_t line, Labelled *split) {
    if (!label_split(without_emoji(markdown_content(reader->markdown, line)), split))
        return false;
    split->label = without_emoji(split->label);
    if (!split->has_colon &&
        str_among(str_slice(split->value, 0, str_until(split->value, " ")), "-|–|—"))
        split->value = label_trim(str_from(split->value, str_until(split->value, " ")));
    return settings_label(reader->settings, split->label) != KEY_OTHER;
}

Key split_supersession(const Settings *settings, Str text, Labelled *split) {
    text = str_from(text, str_skip_set(text, 0, "*_"));
    size_t length = 0;
    Key key = settings_label_at(settings, text, &length);
    if (!key_is_supersession(key) || is_alnum(str_at(text, length)))
        return KEY_OTHER;
    *split = (Labelled){.label = str_slice(text, 0, length),
                        .value = label_trim(str_from(text, str_skip_set(text, length, "*_: ")))};
    return key;
}

Key split_any_supersession(const Settings *settings, Str text, Labelled *split) {
    Key key = partial_supersession(text);
    if (key == KEY_OTHER)
        return split_supersession(settings, text, split);
    /* The words that make it partial stay in the value, which is thus read as qualified. */
    *split = (Labelled){str_slice(text, 0, str_until(text, " ")), text};
    return key;
}
