#include "forms/builder.h"

#include "status/status.h"
#include "status/supersession.h"
#include "words/decoration.h"
#include "words/lexicon.h"

#define COMMENT_OPEN STR("<!--")
#define COMMENT_CLOSE STR("-->")

Frame *body_frame(const Body *body, size_t from, size_t to) {
    Frame frame = {markdown_span(body->markdown, from, to), body->frame};
    return arena_copy(body->arena, &frame, sizeof frame);
}

Builder builder_start(Body *body, const Form *form, size_t line, Str label) {
    Layout *layout = NEW(body->arena, Layout);
    *layout = (Layout){.label = span_of(body->markdown->text, label),
                       .frame = body->frame,
                       .leads = line <= body->first_heading};
    Statement statement = {label, .form = form, .layout = layout,
                           .key = settings_label(body->settings, label)};
    return (Builder){body, statement, layout, line};
}

static Str without_hard_break(Str value) {
    return label_trim(label_without_break(label_trim(value)));
}

/* MADR marks fields as optional, and log4brains lists the statuses to choose from. */
static bool is_from_the_template(const Builder *builder, Str comment) {
    return comment.len == 0 || str_is(comment, "optional") ||
           str_starts(comment, STR("optional. ")) ||
           (builder->statement.key == KEY_STATUS &&
            status_lists_choices(comment, builder->body->settings));
}

static Str without_comments(Builder *builder, Str value) {
    size_t open = str_find(value, COMMENT_OPEN);
    for (Str rest = str_from(value, open); rest.len;) {
        size_t close = str_find(rest, COMMENT_CLOSE);
        if (close == NOT_FOUND || !str_starts(rest, COMMENT_OPEN)) {
            builder->layout->has_more = true;
            break;
        }
        Str comment = str_trim(str_slice(rest, COMMENT_OPEN.len, close));
        if (!is_from_the_template(builder, comment))
            PUSH(builder->body->scratch, &builder->comments, comment);
        rest = without_hard_break(str_from(rest, close + COMMENT_CLOSE.len));
    }
    /* Frontmatter has no place for a comment in another syntax. */
    size_t foreign = str_find(value, STR("{/*"));
    foreign = foreign == NOT_FOUND ? str_find(value, STR("{%")) : foreign;
    builder->layout->has_more |= foreign < open;
    return without_hard_break(str_slice(value, 0, foreign < open ? foreign : open));
}

static void add_item(Builder *builder, Str text, Str source) {
    PUSH(builder->body->scratch, &builder->items,
         (Item){.text = text, .span = span_of(builder->body->markdown->text, source)});
    builder->layout->tentative |= builder->statement.key != KEY_STATUS && closes_bold(text);
    /* Within a value, HTML is layout that the author chose. */
    builder->layout->pinned |= str_contains(text, STR("<br"));
}

void builder_add_value(Builder *builder, Str value) {
    value = without_comments(builder, value);
    if (value.len)
        add_item(builder, value, value);
}

/* `**Accepted**` below a bare label is its value; `**Owner** Ines` is the next field. */
bool continues_a_value(const Body *body, size_t at) {
    if (at >= body->markdown->lines.count)
        return false;
    const Line *line = markdown_line(body->markdown, at);
    Labelled split;
    return line->kind == LINE_TEXT && !line->opens_block && !line->aside &&
           !(label_split(markdown_content(body->markdown, at), &split) &&
             (split.has_colon || split.value.len || settings_label(body->settings, split.label)));
}

/* Lines of one paragraph may be separate statements; a wrapped one shows it. */
static bool wraps(const Body *body, size_t line, Str before) {
    static Pattern goes_on = WORDS(" (?!\\p{Lu})(?:(?&by)|(?&conjunction))$|\\[[^][]*+$");
    if (!continues_a_value(body, line))
        return false;
    char first = str_at(markdown_content(body->markdown, line), 0);
    return is_blank(str_at(markdown_source(body->markdown, line), 0)) || is_lower(first) ||
           first == '(' || before.len == 0 || str_last(before) == ',' ||
           pattern_find(&goes_on, before, NULL);
}

size_t builder_add_wrapped(Builder *builder, Str value, size_t line) {
    const Body *body = builder->body;
    StrList parts = {0};
    for (;; value = markdown_content(body->markdown, line)) {
        value = without_comments(builder, value);
        if (value.len)
            PUSH(body->scratch, &parts, value);
        if (!wraps(body, ++line, value))
            break;
    }
    if (parts.count)
        add_item(builder, parts.count == 1 ? parts.items[0] : str_join(body->arena, parts, " "),
                 str_through(parts.items[0], LAST(parts)));
    return line;
}

static bool is_template_line(const Builder *builder, Str text) {
    return str_starts(text, COMMENT_OPEN) && text.len >= COMMENT_OPEN.len + COMMENT_CLOSE.len &&
           str_find(text, COMMENT_CLOSE) == text.len - COMMENT_CLOSE.len &&
           is_from_the_template(
               builder, str_trim(str_slice(text, COMMENT_OPEN.len, text.len - COMMENT_CLOSE.len)));
}

size_t builder_add_lines(Builder *builder, size_t from, size_t to) {
    const Markdown *markdown = builder->body->markdown;
    uint8_t depth = from < to ? markdown_line(markdown, from)->depth : 0;
    bool is_quoted = false;
    size_t at = from;
    while (at < to) {
        const Line *line = markdown_line(markdown, at);
        Str text = markdown_content(markdown, at);
        if (markdown_is_text(markdown, at)) {
            builder->layout->listed |= builder->items.count == 0 && line->opens_item;
            /* A further paragraph in a bullet is commentary, and so is a deeper bullet. */
            builder->layout->has_more |= line->depth > (depth ? depth : 1) ||
                                         (line->depth && line->opens_block && !line->opens_item);
            at = builder_add_wrapped(builder, text, at);
            continue;
        }
        if (line->kind == LINE_TEXT && !line->aside &&
            builder->items.count == 0) { /* a quotation */
            is_quoted = true;
            builder_add_value(builder, text);
        }
        builder->layout->has_more |= line->kind != LINE_HTML || !is_template_line(builder, text);
        at++;
    }
    builder->layout->tentative |= is_quoted && builder->items.count == 1;
    return at;
}

size_t builder_finish(Builder *builder, size_t end) {
    const Body *body = builder->body;
    Statement statement = builder->statement;
    builder->layout->tentative |= label_is_doubtful(statement.label);
    builder->layout->lines = markdown_span(body->markdown, builder->first_line, end);
    if (builder->comments.count)
        builder->layout->comment = str_join(body->arena, builder->comments, "; ");
    statement.items = (Items){COPY_OF(body->arena, builder->items)};
    if (statement.items.count)
        statement.shape = statement.items.count > 1 ? SHAPE_LIST : SHAPE_SCALAR;
    PUSH(body->scratch, body->statements, statement);
    return end;
}

Frame *builder_add_sharers(Body *body, const Form *form, Fields fields, size_t from, size_t to) {
    Frame *frame = body_frame(body, from, to);
    EACH (const Labelled, field, fields) {
        if (settings_label(body->settings, field->label) == KEY_OTHER) {
            frame->holds_more = true;
            continue;
        }
        Builder builder = builder_start(body, form, from, field->label);
        builder.layout->frame = frame;
        builder.layout->goes_last = true;
        builder_add_value(&builder, field->value);
        builder.layout->has_more |= builder.comments.count > 0;
        builder_finish(&builder, to);
    }
    return frame;
}

Str without_emoji(Str text) {
    if (is_ascii(str_at(text, 0)))
        return text;
    Str start = str_slice(text, 0, span_of(text, without_leading_decoration(text)).start);
    return str_from(text, str_trim_end(start, "*_").len);
}

bool is_familiar_label(Str label) {
    return IS_LISTED(label, authors) || IS_LISTED(label, title) || IS_LISTED(label, other_labels);
}

Key split_supersession(const Settings *settings, Str text, Labelled *split) {
    text = str_from(text, str_skip_set(text, 0, "*_"));
    size_t length = 0;
    Key key = settings_label_at(settings, text, &length);
    if (!key_is_verb(key) || is_alnum(str_at(text, length)))
        return KEY_OTHER;
    *split = (Labelled){.label = str_slice(text, 0, length),
                        .value = label_trim(str_from(text, str_skip_set(text, length, "*_: ")))};
    return key;
}

Key split_any_supersession(const Settings *settings, Str text, Labelled *split) {
    Str inside = str_from(text, str_skip_set(text, 0, "*_"));
    text = is_ascii(str_at(inside, 0)) ? text : without_emoji(inside);
    Key key = partial_supersession(text);
    if (key == KEY_OTHER)
        return split_supersession(settings, text, split);
    /* The words that make it partial stay in the value, which is thus read as qualified. */
    *split = (Labelled){str_slice(text, 0, str_until(text, " ")), text};
    return key;
}
