/* The sections of a new record: those that the latest records have, with the template's text. */
#include "commands/new_text.h"

#include "base/utf8.h"
#include "words/lexicon.h"

/* Less `(optional)` or `(as of May 2024)`; a subsection's also less `/ costs`. */
static Str without_remark(const Markdown *body, size_t heading) {
    static Pattern remark = {.source = "(?<=\\S)\\h*+[*_]*[(\\[\\x{FF08}][^(\\[\\x{FF08}]*"
                                       "[)\\]\\x{FF09}][*_]*$"};
    Str name = markdown_heading_name(body, heading);
    if (markdown_line(body, heading)->level > 2 && !str_has_any(name, "*_([`"))
        name = str_slice(name, 0, str_find(name, STR(" / ")));
    Match match;
    name.len -= pattern_find(&remark, name, &match) && !str_contains(name, STR("]("))
                    ? match.group[0].len
                    : 0;
    return name;
}

Str heading_part(Arena *arena, const Markdown *body, size_t line) {
    return text_recase(arena, without_remark(body, line), RECASE_LOWER);
}

bool says_optional(Str text) {
    static Pattern optional = WORDS("(?i)(?<!\\p{Latin})(?&optional)(?!\\p{Latin})");
    return pattern_find(&optional, text, NULL);
}

size_t example_heading(Arena *arena, const Example *example, Str part) {
    const Markdown *body = example->body;
    for (size_t line = markdown_next_heading(body, 0); line < body->lines.count;
         line = markdown_next_heading(body, line + 1))
        if (line != example->title && str_equal(heading_part(arena, body, line), part))
            return line;
    return NOT_FOUND;
}

/* Of its first section; 0 if it has none. */
static size_t section_level(const Example *example) {
    const Markdown *body = example->body;
    return example->head_end < body->lines.count ? markdown_line(body, example->head_end)->level
                                                 : 0;
}

/* The records have taken up at least one of its sections. */
static bool is_followed(const Copier *copier, const Example *template) {
    const Markdown *body = template->body;
    for (size_t line = template->head_end; line < body->lines.count;
         line = markdown_next_heading(body, line + 1))
        if (copier_expects(copier, heading_part(copier->out.arena, body, line)))
            return true;
    return false;
}

/* One that lacks most of the records' usual sections is out of use; two records show that, if it
 * has none of theirs. One that has them only at a deeper level is a guide to writing. */
bool template_is_in_use(const Copier *copier, const Example *model) {
    Arena *arena = copier->out.arena;
    const Example *template = &copier->record->template;
    const Markdown *body = template->body;
    StrList offered = {0};
    size_t depth = section_level(model) > section_level(template) ? section_level(model)
                                                                  : section_level(template);
    for (size_t line = 0; line < body->lines.count; line++)
        if (markdown_is_heading(body, line) && markdown_line(body, line)->level <= depth)
            PUSH(arena, &offered, heading_part(arena, body, line));
    Share lacking = {0};
    bool is_ignored = section_level(template) && !is_followed(copier, template);
    for (size_t line = model->head_end; line < model->body->lines.count;
         line = markdown_section_end(model->body, line)) {
        Str part = heading_part(arena, model->body, line);
        Share share = copier_share_of(copier, part);
        if (is_usual(copier->record, share) ||
            (is_ignored && share.yes > 1 && copier_expects(copier, part)))
            share_cast(&lacking, !str_list_has(offered, part));
    }
    return !is_majority(lacking);
}

static bool is_section(const Example *example, size_t line) {
    return markdown_line(example->body, line)->level <= section_level(example);
}

/* A model's headings, without its prose. */
static void keep_expected(const Copier *copier, Copy *copy) {
    const Example *model = copy->example;
    const Markdown *body = model->body;
    Map sections = {.arena = copier->out.arena};
    for (size_t line = model->head_end; line < body->lines.count;) {
        Str part = heading_part(copier->out.arena, body, line);
        Share share = copier_share_of(copier, part);
        /* A subsection is often about the one decision, so it takes more to show a habit. */
        copy->keeps[line] = is_section(model, line)
                                ? copier_expects(copier, part) && map_add(&sections, part)
                                : is_majority(share) && share.yes > 1;
        line = copy->keeps[line] ? markdown_next_heading(body, line + 1)
                                 : markdown_section_end(body, line);
    }
}

static RecordPart meaning_of(Str part) {
    const Term *term = lexicon_get(TERM_HEADING, part);
    return term ? (RecordPart)term->meaning : PART_OTHER;
}

/* Neither of the latest two has it, or any of its subsections, nor does a majority. The context and
 * the decision only give way to other words for them. */
static bool has_lapsed(const Copier *copier, const Markdown *body, size_t heading) {
    const NewRecord *record = copier->record;
    if (record->models.count < 2)
        return false;
    for (size_t line = heading, end = markdown_section_end(body, heading); line < end;
         line = markdown_next_heading(body, line + 1)) {
        Str part = heading_part(record->arena, body, line);
        if (str_list_has(record->models.items[0].parts, part) ||
            str_list_has(record->models.items[1].parts, part) || copier_expects(copier, part))
            return false;
    }
    RecordPart meaning = meaning_of(heading_part(record->arena, body, heading));
    EACH (const Str, part, record->models.items[0].parts)
        if (meaning && meaning_of(*part) == meaning && copier_expects(copier, *part))
            return true;
    return meaning == PART_OTHER;
}

/* Where a template starts over under another title, an example follows. */
static void drop_closing_example(Copy *copy) {
    const Example *template = copy->example;
    const Markdown *body = template->body;
    Arena *arena = copy->splicer.arena;
    size_t title = 0;
    for (size_t line = template->head_end; line < body->lines.count;
         line = markdown_next_heading(body, line + 1)) {
        if (markdown_line(body, line)->level < section_level(template)) {
            title = line;
        } else if (title &&
                   example_heading(arena, template, heading_part(arena, body, line)) < title) {
            keep_lines(copy, title, body->lines.count, false);
            return;
        }
    }
}

/* `**Example:**` on a line of its own, and all up to the next heading, rule or bold label. */
static void drop_labelled_examples(Copy *copy) {
    static Pattern label =
        WORDS("(?i)^[*_]*(?:\\pL+ )?(?&examples)(?: \\pL+){0,2}[*_]*\\h?:[*_]*$");
    const Markdown *body = copy->example->body;
    bool is_example = false;
    for (size_t line = copy->example->head_end; line < body->lines.count; line++) {
        Str text = markdown_content(body, line);
        bool may_label = markdown_is_text(body, line) && markdown_line(body, line)->depth == 0;
        if (may_label && pattern_find(&label, text, NULL))
            is_example = true;
        else if (markdown_is_heading(body, line) || markdown_line(body, line)->kind == LINE_RULE ||
                 (may_label && str_starts(text, STR("**"))))
            is_example = false;
        copy->keeps[line] &= !is_example;
    }
}

/* A template's section goes where it is a habit to do without it. Less will do if it is marked as
 * optional. A subsection needs that mark, as its name may be only an example. */
static void drop_lapsed(const Copier *copier, Copy *copy) {
    const Example *template = copy->example;
    const Markdown *body = template->body;
    Arena *arena = copier->out.arena;
    if (!is_followed(copier, template))
        return;
    for (size_t line = template->head_end; line < body->lines.count;
         line = markdown_next_heading(body, line + 1)) {
        Str part = heading_part(arena, body, line);
        bool has_mark_above = line && markdown_line(body, line - 1)->kind == LINE_HTML &&
                              says_optional(markdown_source(body, line - 1));
        bool may_go = has_mark_above || says_optional(markdown_source(body, line)) ||
                      (is_section(template, line) &&
                       is_usual(copier->record, share_against(copier_share_of(copier, part))));
        if (may_go && has_lapsed(copier, body, line))
            keep_lines(copy, line, markdown_section_end(body, line), false);
    }
}

/* The heading's name as most of the models spell it; empty if none has it. A remark stays only if
 * they share it, and it has no number such as a date. */
static Str usual_name(const Copier *copier, Str part) {
    Arena *arena = copier->out.arena;
    Poll names = {.arena = arena};
    EACH (const Example, model, copier->record->models) {
        size_t line = example_heading(arena, model, part);
        if (line != NOT_FOUND)
            poll_cast(&names, markdown_heading_name(model->body, line), model);
    }
    Answer usual = poll_commonest(&names);
    const Example *model = usual.example;
    if (!model)
        return (Str){0};
    Str bare = without_remark(model->body, example_heading(arena, model, part));
    return is_majority((Share){usual.votes, names.voters}) &&
                   !str_has_any(str_from(usual.text, bare.len), "0123456789")
               ? usual.text
               : bare;
}

static void respell(const Copier *copier, Copy *copy) {
    const Markdown *body = copy->example->body;
    for (size_t line = copy->example->head_end; line < body->lines.count;
         line = markdown_next_heading(body, line + 1)) {
        Str name = markdown_heading_name(body, line);
        Str usual = copy->keeps[line]
                        ? usual_name(copier, heading_part(copier->out.arena, body, line))
                        : name;
        if (usual.len && !str_equal(usual, name))
            splicer_replace(&copy->splicer, span_of(body->text, name).start,
                            span_of(body->text, name).end, usual);
    }
}

/* Each section of the latest record that is expected and lacking goes after the one that it follows
 * there. Numbered ones would disturb the count. */
static void add_lacking(const Copier *copier, Copy *copy) {
    Arena *arena = copier->out.arena;
    const Example *example = copy->example;
    const Example *latest = &copier->record->models.items[0];
    size_t place = example->head_end;
    for (size_t line = latest->head_end; line < latest->body->lines.count;
         line = markdown_section_end(latest->body, line)) {
        Str part = heading_part(arena, latest->body, line);
        size_t found = example_heading(arena, example, part);
        Key key = settings_label(latest->record->settings, part);
        if (found != NOT_FOUND && found >= example->head_end && !copy->keeps[found])
            found = NOT_FOUND;
        if (found != NOT_FOUND && found >= example->head_end)
            place = markdown_section_end(example->body, found);
        if (found != NOT_FOUND || key == KEY_STATUS || key == KEY_DATE ||
            copier_share_of(copier, part).yes < 2 || !copier_expects(copier, part) ||
            section_level(example) != section_level(latest) ||
            is_digit(str_at(markdown_content(latest->body, line), 0)))
            continue;
        PUSH(arena, &copy->added[place],
             CONCAT(arena, str_slice(STR("######"), 0, section_level(example)), STR(" "),
                    usual_name(copier, part)));
    }
}

/* `## 5. Consequences` and `### 5.1 Good` count on from the sections that stay. */
static void number_sections(Copy *copy) {
    static Pattern numbered = {.source = "^[*_]*(0|[1-9]\\d?)(?:[.)]\\h|(\\.\\d))"};
    const Markdown *body = copy->example->body;
    size_t first = NOT_FOUND;
    unsigned long long number = 0;
    for (size_t line = copy->example->head_end; line < body->lines.count;
         line = markdown_next_heading(body, line + 1)) {
        Match match;
        if (!pattern_find(&numbered, markdown_content(body, line), &match))
            continue;
        if (first == NOT_FOUND) {
            first = line;
            number = str_to_number(match.group[1]);
        }
        bool is_top = markdown_line(body, line)->level <= markdown_line(body, first)->level;
        if (!copy->keeps[line] || is_top == str_is_set(match.group[2]))
            continue;
        number += is_top;
        Span span = span_of(body->text, match.group[1]);
        splicer_replace(&copy->splicer, span.start, span.end,
                        str_format(copy->splicer.arena, "%llu", number - 1));
    }
}

void copy_sections(const Copier *copier, Copy *copy) {
    bool is_template = copy->example->record->is_template;
    if (is_template) {
        drop_closing_example(copy);
        drop_labelled_examples(copy);
    }
    if (copier->record->models.count == 0)
        return;
    if (is_template)
        drop_lapsed(copier, copy);
    else
        keep_expected(copier, copy);
    respell(copier, copy);
    add_lacking(copier, copy);
    number_sections(copy);
}
