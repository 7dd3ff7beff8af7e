/* The forms that take a line each: a bullet, a plain line, a quotation's line, several fields on
 * one line, and a sentence. Each reader returns the line after what it has read; `at` itself if
 * that is not in its form. */
#include "forms/builder.h"
#include "status/status.h"
#include "status/supersession.h"
#include "words/lexicon.h"

enum { LONGEST_SHARED_LINE = 1024 };

/* `Status · Accepted` or `**Status** - Accepted`: the label, the mark and the value. */
static Pattern marked = {.source = "^[*_]*(\\pL[\\pL -]{0,39}?)[*_]*\\h+"
                                   "((?&dash)|(?&divider)|(?&arrow)|=)\\h+(.*)"};

static bool match_marked(const Markdown *markdown, size_t line, Match *match) {
    return line < markdown->lines.count &&
           pattern_find(&marked, without_emoji(markdown_content(markdown, line)), match);
}

static bool has_mark(const Markdown *markdown, size_t line, Str mark) {
    Match match;
    return match_marked(markdown, line, &match) && str_equal(match.group[2], mark);
}

bool split_known_label(const Body *body, size_t line, Labelled *split) {
    const Markdown *markdown = body->markdown;
    Str text = without_emoji(markdown_content(markdown, line));
    bool is_known = label_split(text, split) &&
                    settings_label(body->settings, split->label = without_emoji(split->label));
    size_t length = 0;
    Match match;
    if ((is_known ? split->has_colon : !settings_label_at(body->settings, text, &length)) ||
        !match_marked(markdown, line, &match) || !settings_label(body->settings, match.group[1]))
        return is_known;
    Str mark = match.group[2];
    *split = (Labelled){match.group[1], match.group[3],
                        has_mark(markdown, line - 1, mark) || has_mark(markdown, line + 1, mark),
                        .is_bold = is_known};
    return true;
}

/* Text that is in no list, or opens a bullet that is in no other. */
static bool is_outermost(const Line *line) {
    return line->kind == LINE_TEXT && !line->aside && line->depth <= line->opens_item;
}

/* The end of what is nested in a bullet, looking from the line `from` on. */
static size_t end_of_bullet(const Markdown *markdown, size_t from, size_t limit) {
    for (; from < limit; from++) {
        const Line *line = markdown_line(markdown, from);
        bool is_nested = line->kind == LINE_MARKUP || line->kind == LINE_RULE ||
                         line->depth > (line->opens_item ? 1 : 0);
        if (!is_nested || !is_blank(markdown->text.data[line->span.start]))
            break;
    }
    return from;
}

/* Only another field, a rule or a heading shows that a bare label has no value. */
static bool may_be_its_value(const Markdown *markdown, size_t line, size_t limit) {
    Labelled split;
    return line < limit && markdown_line(markdown, line)->kind != LINE_RULE &&
           !(label_split(markdown_content(markdown, line), &split) && split.has_colon &&
             markdown_is_text(markdown, line));
}

static size_t read_bullet(Body *body, size_t at, Labelled split, size_t limit) {
    const Markdown *markdown = body->markdown;
    if (markdown_line(markdown, at)->depth != 1 ||
        is_digit(str_at(str_trim(markdown_source(markdown, at)), 0)))
        return at;
    Builder builder = builder_start(body, &form_list, at, split.label);
    builder.layout->tentative = !split.has_colon;
    size_t end = builder_add_wrapped(&builder, split.value, at);
    end = builder_add_lines(&builder, end, end_of_bullet(markdown, end, limit));
    builder.layout->has_more |=
        continues_a_value(body, end) ||
        (builder.items.count == 0 && may_be_its_value(markdown, end, limit));
    return builder_finish(&builder, end);
}

/* After a bare label, the value may be the list or paragraph below it. */
static size_t read_value_below(Builder *builder, Labelled own, size_t from, size_t limit) {
    const Markdown *markdown = builder->body->markdown;
    Labelled next;
    if (from >= limit || markdown_line(markdown, from)->kind == LINE_RULE ||
        (markdown_is_text(markdown, from) && split_known_label(builder->body, from, &next)))
        return from;
    bool is_bullet = markdown_is_text(markdown, from) && markdown_line(markdown, from)->opens_item;
    if (!is_bullet && markdown_is_text(markdown, from) &&
        label_split(markdown_content(markdown, from), &next) && next.has_colon) {
        /* `Ines: lead` may be the value, or the next field; two bold labels are two fields. */
        builder->layout->has_more |= !own.is_bold || !next.is_bold;
        return from;
    }
    size_t end = from + 1;
    while (
        end < limit &&
        (markdown_is_adjacent(markdown, end) || markdown_line(markdown, end)->depth) &&
        !(markdown_line(markdown, end)->depth <= 1 && split_known_label(builder->body, end, &next)))
        end++;
    builder->layout->tentative = !is_bullet;
    return builder_add_lines(builder, from, end);
}

static size_t read_line(Body *body, size_t at, Labelled split, size_t limit) {
    const Markdown *markdown = body->markdown;
    const Line *line = markdown_line(markdown, at);
    char first = str_at(markdown_source(markdown, at), 0);
    Labelled above;
    /* A sentence may happen to wrap before "date:". */
    bool is_prose = !line->opens_block && is_lower(first) &&
                    !label_split(markdown_content(markdown, at - 1), &above);
    if (is_prose || (line->depth && is_blank(first)))
        return at;
    Builder builder = builder_start(body, &form_line, at, split.label);
    builder.layout->tentative = !split.has_colon;
    size_t end = builder_add_wrapped(&builder, split.value, at);
    if (builder.items.count == 0)
        end = read_value_below(&builder, split, end, limit);
    builder.layout->has_more |= continues_a_value(body, end);
    return builder_finish(&builder, end);
}

static bool split_field(Str text, Labelled *field) {
    bool is_split = label_split(text, field);
    Match match;
    if ((is_split && field->has_colon && field->is_bold) || !pattern_find(&marked, text, &match))
        return is_split;
    *field = (Labelled){match.group[1], match.group[3]};
    return true;
}

/* A label that is plain or has no colon needs a divider before it, or it could be a part of the
 * value. Without a colon it needs a neighbour too. */
Fields split_fields(Arena *scratch, Str text) {
    static Pattern joint = {
        .source = "(?|(?:\\s*(?:[,;]|(?&divider)|(?&long_dash)|\\s-\\s|&nbsp;|<br\\s*/?>))*\\s*"
                  "((?<=[\\s>;|])\\*\\*[^*:]{1,40}(?::\\*\\*|\\*\\*\\s?:).*)"
                  "|\\s+(?&divider)\\s+((?:\\*\\*\\pL[\\pL -]{0,39}\\*\\*"
                  "|\\pL[\\pL -]{0,39}(?::|\\h(?:(?&dash)|(?&arrow)|=)))\\s.*|"
                  "\\pL{1,40}\\x{FF1A}.*))"};
    Fields fields = {0};
    Match match;
    for (Labelled field; split_field(text, &field); text = match.group[1]) {
        PUSH(scratch, &fields, field);
        if (!pattern_find(&joint, field.value, &match))
            return field.has_colon || fields.count > 1 ? fields : (Fields){0};
        LAST(fields).value.len = span_of(field.value, match.group[0]).start;
    }
    return (Fields){0};
}

static size_t read_shared_line(Body *body, size_t at) {
    const Markdown *markdown = body->markdown;
    Str text = markdown_source(markdown, at);
    bool may_be_shared = str_find_char(text, ':') != str_find_last(text, ':') ||
                         str_has_any(text, "|") || !str_all(text, is_ascii);
    if (!is_outermost(markdown_line(markdown, at)) || text.len > LONGEST_SHARED_LINE ||
        !may_be_shared)
        return at;
    Fields fields = split_fields(body->scratch, markdown_content(markdown, at));
    bool has_known = false;
    EACH (const Labelled, field, fields) {
        size_t label = span_of(markdown->text, field->label).start;
        if (markdown_in_code(markdown, label) || markdown_in_comment(markdown, label))
            return at;
        has_known |= settings_label(body->settings, field->label) != KEY_OTHER;
    }
    if (fields.count < 2 || !has_known)
        return at;
    Frame *frame = builder_add_sharers(body, &form_shared_line, fields, at, at + 1);
    frame->holds_more |= continues_a_value(body, at + 1);
    return at + 1;
}

static size_t read_sentence(Body *body, size_t at, size_t limit) {
    const Markdown *markdown = body->markdown;
    const Line *line = markdown_line(markdown, at);
    Str text = without_emoji(markdown_content(markdown, at));
    Labelled split;
    Key key = is_outermost(line) ? split_any_supersession(body->settings, text, &split) : KEY_OTHER;
    bool follows_a_field = body->statements->count &&
                           statement_extent(&LAST(*body->statements)).end == line->span.start;
    if (key == KEY_OTHER ||
        !(line->opens_block || (follows_a_field && !is_lower(str_at(split.label, 0)))))
        return at;
    Str next = at + 1 < limit && continues_a_value(body, at + 1)
                   ? markdown_content(markdown, at + 1)
                   : (Str){0};
    if (split.value.len < text.len && !opens_with_reference(split.value.len ? split.value : next))
        return at;

    Builder builder = builder_start(body, &form_sentence, at, split.label);
    builder.statement.key = key;
    size_t end = builder_add_wrapped(&builder, split.value, at);
    builder.layout->has_more |=
        continues_a_value(body, end) || line->quoted ||
        (end < limit && markdown_line(markdown, end)->depth > line->depth && line->depth);
    return builder_finish(&builder, end);
}

/* The `>` below a field goes with it. */
static size_t read_quoted(Body *body, size_t at, Labelled split, size_t limit) {
    const Markdown *markdown = body->markdown;
    const Line *line = markdown_line(markdown, at);
    if (!is_outermost(line) ||
        !(split.is_bold || line->opens_block || !is_lower(str_at(split.label, 0))))
        return at;
    Builder builder = builder_start(body, &form_quote, at, split.label);
    builder.layout->tentative = !split.has_colon;
    size_t end = builder_add_wrapped(&builder, split.value, at);
    builder.layout->has_more |= continues_a_value(body, end) ||
                                (end < limit && markdown_line(markdown, end)->depth > line->depth);
    while (end < limit && markdown_line(markdown, end)->kind == LINE_MARKUP)
        end++;
    builder.layout->has_more |= builder.items.count == 0 && end < limit &&
                                !label_split(markdown_content(markdown, end), &split);
    return builder_finish(&builder, end);
}

static size_t read_fields(Body *body, size_t at, size_t limit) {
    const Line *line = markdown_line(body->markdown, at);
    size_t end = read_shared_line(body, at);
    Labelled split;
    if (end > at || line->kind != LINE_TEXT || line->aside)
        return end;
    Str words = markdown_content(body->markdown, at);
    words = str_from(words, str_skip_set(words, 0, "*_"));
    if (is_letter(str_at(words, 0)) && !body_may_open_field(body->settings, words))
        return at;
    if (!split_known_label(body, at, &split))
        return read_sentence(body, at, limit);
    if (line->quoted)
        return read_quoted(body, at, split, limit);
    return (line->opens_item ? read_bullet : read_line)(body, at, split, limit);
}

static bool is_in_quote(const Markdown *markdown, size_t line, size_t limit) {
    return line < limit && !markdown_line(markdown, line)->aside &&
           (markdown_line(markdown, line)->quoted ||
            str_is(str_trim(markdown_source(markdown, line)), ">"));
}

/* A quotation is the frame of its fields. */
static size_t read_quote(Body *body, size_t first, size_t limit) {
    const Markdown *markdown = body->markdown;
    size_t end = first + 1;
    while (is_in_quote(markdown, end, limit) && markdown_is_adjacent(markdown, end))
        end++;
    Frame *frame = body_frame(body, first, end);
    body->frame = frame;
    for (size_t at = first, next = 0; at<end; at = next> at ? next : at + 1) {
        next = read_fields(body, at, end);
        frame->holds_more |= next == at && markdown_line(markdown, at)->kind != LINE_MARKUP;
    }
    body->frame = frame->outer;
    return end;
}

/* Below `**Option 1: Redis**`, a list's `Status:` is that option's. */
static bool heads_its_own_list(const Body *body, size_t line) {
    const Markdown *markdown = body->markdown;
    if (!markdown_is_text(markdown, line) || markdown_line(markdown, line)->depth)
        return false;
    Str text = markdown_content(markdown, line);
    Str inner = str_from(text, STR("**").len);
    if (!str_starts(text, STR("**")) || str_find(inner, STR("**")) + STR("**").len != inner.len)
        return false;
    bool is_subtitle =
        line == body->first_heading + 1 && !LISTED_LENGTH(inner, ANY_LANGUAGE, option);
    Labelled split;
    return !is_subtitle && !LISTED_LENGTH(inner, ANY_LANGUAGE, metadata_headings) &&
           !(label_split(text, &split) && is_familiar_label(split.label));
}

/* `> [!WARNING]` with `> Status: Deprecated` below it. Its other lines are prose. */
static void read_banner(Body *body, size_t at) {
    const Line *line = markdown_line(body->markdown, at);
    Labelled split;
    if (!line->aside || !line->quoted || line->kind != LINE_TEXT || line->depth ||
        !split_known_label(body, at, &split) ||
        settings_label(body->settings, split.label) != KEY_STATUS ||
        status_read(split.value, body->settings).fault)
        return;
    Builder builder = builder_start(body, &form_sentence, at, split.label);
    builder.layout->pinned = true;
    builder_add_value(&builder, split.value);
    builder_finish(&builder, at + 1);
}

static size_t read_block(Body *body, size_t at, size_t limit) {
    if (is_in_quote(body->markdown, at, limit))
        return read_quote(body, at, limit);
    read_banner(body, at);
    size_t end = body_read_table(body, at);
    end = end > at ? end : read_fields(body, at, limit);
    if (end > at)
        return end;
    bool skips_list = heads_its_own_list(body, at);
    for (end++; skips_list && end < limit && markdown_line(body->markdown, end)->depth;)
        end++;
    return end;
}

void body_read_lines(Body *body, size_t from, size_t to) {
    for (size_t first = body->statements->count;
         from < to && body->statements->count - first <= MAX_STATEMENTS;)
        from = read_block(body, from, to);
}
