/* The number that a document gives itself, in its title or in a field; and links to headings. */
#include "base/buf.h"
#include "base/path.h"
#include "base/pattern.h"
#include "commands/mention.h"
#include "forms/body.h"
#include "record/numbering.h"

#define PREFIX "(?:[a-z][a-z-]*[-_ #]?)?"

static Str title_of(const Markdown *markdown, const Settings *settings) {
    size_t line = body_title(markdown, settings);
    if (line == NOT_FOUND)
        return (Str){0};
    /* Under a title in frontmatter, `## 1. Introduction` is a section. */
    Str title = markdown_content(markdown, line);
    bool is_section = markdown_line(markdown, line)->level > 1 && is_digit(str_at(title, 0)) &&
                      str_at(title, 0) != '0';
    return is_section ? (Str){0} : title;
}

static Meaning in_title(const Source *source, Numeral numeral, Str title) {
    const Bearer *self = source->self;
    Str number = numbering_in_title(title, &self->identity);
    if (number.len)
        return span_of(source->text, number).start == numeral.span.start ? meaning_of(self->move)
                                                                         : (Meaning){0};
    Str before = str_slice(source->text, span_of(source->text, title).start, numeral.span.start);
    bool leads = str_trim_set(before, "*_[(# ").len == 0;
    if (mention_prefix_start(source, numeral.span.start, &self->identity) != NOT_FOUND ||
        (leads && str_at(numeral.digits, 0) == '0'))
        return meaning_of(self->move);
    return leads ? meaning_in_doubt(self->move, "the title may just begin so") : (Meaning){0};
}

/* Such a value may be quoted, or folded onto further lines. */
static bool is_in_a_numbering_key(const Record *record, Numeral numeral) {
    Statements keys = record ? document_keys(&record->document) : (Statements){0};
    EACH (const Statement, key, keys) {
        Str number = numbering_in_key(key, record->identity);
        Span value = number.len ? key->items.items[0].span : (Span){0};
        size_t first = str_until(str_span(record->document.text, value), "0123456789");
        if (number.len && value.start + first == numeral.span.start)
            return true;
    }
    return false;
}

/* Whether most of the other records have their own number under that key. */
static bool orders_by_number(const Source *source, Str label) {
    const Project *project = source->renumbering->project;
    size_t giving = 0;
    size_t agreeing = 0;
    for (size_t i = 0; i < project_count(project); i++) {
        const Record *record = project->records[i];
        Str value = statement_text(document_key(&record->document, label));
        if (record == source->record || !value.len ||
            !str_equal(record->identity->place, source->self->identity.place))
            continue;
        giving++;
        agreeing += numbering_agrees(value, record->identity);
    }
    return 2 * agreeing > giving;
}

Meaning mention_as_own_number(const Source *source, Numeral numeral) {
    static Pattern id_field = {
        .source =
            "(?i)^(?:[>*_|+-][\\s>*_|+-]*)?(?:adr|id|number|no\\.?|(?:adr|decision|record)[-_ ]?"
            "(?:id|number|no\\.?|#))[*_\\s]*[:|][*_\\s\"'`]*(" PREFIX ")$"};
    static Pattern title_key = {
        .source = "(?i)^(?:title|sidebar_label|linktitle|slug)\\s*:\\s*[\"']?(.*)$"};
    static Pattern order_key = {
        .source = "(?i)^(sidebar_position|nav_order|weight|slug)\\s*:\\s*[\"']?$"};
    const Bearer *self = source->self;
    size_t at = numeral.span.start;
    if (!self || !source->is_markdown || !bearer_has(self, numeral) ||
        mention_in_code_block(source, at))
        return (Meaning){0};
    Str before = mention_before(source, at);
    Match match;
    if (pattern_find(&id_field, before, &match) &&
        (!match.group[1].len || mention_prefix_start(source, at, &self->identity) != NOT_FOUND))
        return meaning_of(self->move);
    if (is_in_a_numbering_key(source->record, numeral))
        return meaning_of(self->move);
    if (at < source->body && pattern_find(&order_key, before, &match))
        return orders_by_number(source, match.group[1]) || numeral_is_padded(numeral)
                   ? meaning_of(self->move)
                   : meaning_in_doubt(self->move, "it may just be a position");
    if (at < source->body && pattern_find(&title_key, before, &match))
        return in_title(source, numeral, str_through(match.group[1], mention_after(source, at)));
    Str title = title_of(&source->markdown, source->renumbering->project->settings);
    return str_is_slice_of(numeral.digits, title) ? in_title(source, numeral, title) : (Meaning){0};
}

/* What all ways of making an anchor from a heading have in common. */
static Str letters_of(Arena *arena, Str text) {
    Buf letters = {.arena = arena};
    for (size_t i = 0; i < text.len; i++)
        if (is_alnum(text.data[i]))
            buf_add_char(&letters, to_lower(text.data[i]));
    return buf_str(&letters);
}

/* The page that a link's path names, if it can be read. */
static Source *page_at(Source *source, Str written) {
    Arena *scratch = source->scratch;
    const Renumbering *renumbering = source->renumbering;
    if (!written.len)
        return source;
    Str path = str_at(written, 0) == '/' ? str_from(written, 1)
                                         : path_join(scratch, path_folder(source->path), written);
    EACH (const Bearer, bearer, renumbering->bearers)
        if (bearer->identity.role == ROLE_RECORD && str_contains(written, bearer->identity.stem) &&
            !workspace_has(renumbering->workspace, path))
            path = bearer->identity.path;
    Source *page = map_get(&source->pages, path);
    Str text;
    if (!page && name_is_markdown(path) &&
        file_read(scratch, path_join(scratch, renumbering->workspace->root, path), FILE_MAX_BYTES,
                  &text, NULL)) {
        page = mention_source(source->renumbering, scratch, path, text);
        *map_slot(&source->pages, path) = page;
    }
    return page;
}

/* The heading that `fragment` is made from; NULL if there is none. */
static const Str *heading_of(Source *page, Str fragment) {
    Arena *scratch = page->scratch;
    for (size_t line = 0; !page->has_headings && line < page->markdown.lines.count; line++) {
        if (!markdown_is_heading(&page->markdown, line))
            continue;
        Str heading = markdown_content(&page->markdown, line);
        *map_slot(&page->headings, letters_of(scratch, heading)) =
            arena_copy(scratch, &heading, sizeof heading);
    }
    page->has_headings = true;
    return map_get(&page->headings, letters_of(scratch, path_decode(scratch, fragment)));
}

Meaning mention_as_anchor(Source *source, Numeral numeral) {
    static Pattern anchor = {.source = "(?<![^\\s(\"'<])([^\\s#(\"'<]*)#([\\w%-]*)$"};
    Str before = mention_before(source, numeral.span.start);
    Match match;
    if (!str_has_any(before, "#") || !pattern_find(&anchor, before, &match) ||
        mention_url_before(source, numeral.span.start).len)
        return (Meaning){0};
    Str after = mention_after(source, numeral.span.start);
    Str rest = str_slice(after, 0, str_until(after, " \t)>\"']|"));
    /* A lone `#12` is an issue's number. */
    if (!match.group[1].len && !match.group[2].len && rest.len == numeral.digits.len)
        return (Meaning){0};
    Source *page = page_at(source, path_decode(source->scratch, match.group[1]));
    const Str *heading = page ? heading_of(page, str_through(match.group[2], rest)) : NULL;
    if (!heading || str_has_any(*heading, "#"))
        return (Meaning){0};
    /* The anchor's letters up to the number are the heading's. */
    size_t place = letters_of(source->scratch, path_decode(source->scratch, match.group[2])).len;
    Span span = span_of(page->text, *heading);
    size_t at = span.start;
    for (Numeral there; mention_next(page, &at, span.end, &there);) {
        if (letters_of(source->scratch, str_slice(page->text, span.start, there.span.start)).len !=
            place)
            continue;
        Meaning meaning = mention_read(page, there);
        if (meaning.kind != MEANS_OTHER &&
            (meaning.doubt ||
             protection_reason(&source->renumbering->protection, page->path, page->text)))
            return meaning_in_doubt(meaning.move, "its heading was left as it is");
        return meaning_of(meaning.move);
    }
    return (Meaning){0};
}
