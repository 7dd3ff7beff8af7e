/* The number that a document gives itself, in its title or in a field; and links to headings. */
#include "base/buf.h"
#include "base/path.h"
#include "base/poll.h"
#include "forms/body.h"
#include "mention/numeral.h"
#include "record/numbering.h"
#include "tools/target.h"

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

static Mention in_title(const TextFile *file, Numeral numeral, Str title, Mention own) {
    const Identity *self = &file->self->identity;
    Str number = numbering_in_title(title, self);
    if (number.len)
        return span_of(file->text, number).start == numeral.span.start ? own : (Mention){0};
    Str before = str_slice(file->text, span_of(file->text, title).start, numeral.span.start);
    bool leads = str_trim_set(before, "*_[(# ").len == 0;
    if (id_prefix_start(file, numeral.span.start, self) != NOT_FOUND ||
        (leads && str_at(numeral.digits, 0) == '0'))
        return own;
    return leads ? mention_in_doubt(own, MAY_BE_NO_ID, "the title may just begin so")
                 : (Mention){0};
}

static bool is_among_own_numbers(const Record *record, Numeral numeral) {
    OwnNumbers numbers = record ? record->numbers : (OwnNumbers){0};
    EACH (const OwnNumber, number, numbers)
        if (number->span.start +
                str_until(str_span(record->document.text, number->span), "0123456789") ==
            numeral.span.start)
            return true;
    return false;
}

/* How many of the records beside this one have their own number under that key. */
static Share share_numbered_by(const TextFile *file, Str label) {
    Share share = {0};
    for (size_t i = 0; i < file->names->workspace->catalog.record_count; i++) {
        const Record *record = file->names->records[i];
        Str value = statement_text(document_key(&record->document, label));
        if (value.len && str_equal(record->identity->place, file->self->identity.place) &&
            !str_equal(record->identity->path, file->path))
            share_cast(&share, numbering_agrees(value, record->identity));
    }
    return share;
}

/* `new` fills any key in which the records hold their numbers, so any such key follows. */
static Mention in_a_key(const TextFile *file, Numeral numeral, Str label, Mention own) {
    Share share = share_numbered_by(file, label);
    if (label_is_for_position(label) || str_is(label, "slug"))
        return is_majority(share) || numeral_is_padded(numeral)
                   ? own
                   : mention_in_doubt(own, MAY_BE_NO_ID, "it may just be a position");
    if (!is_majority(share))
        return (Mention){0};
    share_cast(&share, true);
    return is_habit(share) ? own : mention_in_doubt(own, MAY_BE_NO_ID, "it may be so by chance");
}

Mention numeral_as_own_number(TextFile *file, Numeral numeral) {
    static Pattern field = {.source = "^(?:[>*_|+-][\\s>*_|+-]*)?([^:|]+?)[*_\\s]*[:|][*_\\s\"'`]*"
                                      "(" ID_ANY_PREFIX ID_GAP ")?$"};
    static Pattern title_key = {
        .source = "(?i)^(?:title|sidebar_label|linktitle|slug)\\s*:\\s*[\"']?(.*)$"};
    size_t at = numeral.span.start;
    Mention own = mention_at(MENTION_OWN_NUMBER, numeral, (NamedList){&file->self, 1});
    if (!named_is_among(file->self, numeral.named) || !file->body || text_in_code_block(file, at))
        return (Mention){0};
    Str before = text_before(file, at);
    Match match;
    bool is_field = pattern_find(&field, before, &match);
    if (is_among_own_numbers(file->record, numeral) ||
        (is_field && label_is_for_id(match.group[1]) &&
         (!match.group[2].len || id_prefix_start(file, at, &file->self->identity) != NOT_FOUND)))
        return own;
    Mention keyed = at < file->body_start && is_field && !match.group[2].len
                        ? in_a_key(file, numeral, match.group[1], own)
                        : (Mention){0};
    if (keyed.kind)
        return keyed;
    if (at < file->body_start && pattern_find(&title_key, before, &match))
        return in_title(file, numeral, str_through(match.group[1], text_after(file, at)), own);
    Str title = title_of(file->body, file->names->settings);
    return str_is_slice_of(numeral.digits, title) ? in_title(file, numeral, title, own)
                                                  : (Mention){0};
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
static TextFile *page_at(TextFile *file, Str written) {
    if (!written.len)
        return file->body ? file : NULL;
    Workspace *workspace = file->names->workspace;
    Identity holder = text_identity(file);
    Str path = target_path(workspace, file->arena, (LinkTarget){file->path, written});
    const Identity *record =
        reference_resolve_link(&(Viewpoint){file->arena, &workspace->catalog, &holder}, written)
            .target;
    path = record && !file_is_regular(path_join(file->arena, workspace->root, path)) ? record->path
                                                                                     : path;
    void **page = map_slot(&file->pages, path);
    Str text;
    if (!*page && name_is_markdown(path) &&
        file_read(file->arena, path_join(file->arena, workspace->root, path), FILE_MAX_BYTES, &text,
                  NULL))
        *page = text_file_make(file->names, file->arena, path, text, NULL);
    return *page;
}

/* The heading that `fragment` is made from; NULL if there is none. */
static const Str *heading_of(TextFile *page, Str fragment) {
    Arena *arena = page->arena;
    if (!page->headings.arena) {
        page->headings.arena = arena;
        for (size_t line = 0; line < page->body->lines.count; line++) {
            Str heading = markdown_content(page->body, line);
            if (markdown_is_heading(page->body, line))
                *map_slot(&page->headings, letters_of(arena, heading)) =
                    arena_copy(arena, &heading, sizeof heading);
        }
    }
    return map_get(&page->headings, letters_of(arena, path_decode(arena, fragment)));
}

Mention numeral_as_fragment(TextFile *file, Numeral numeral) {
    static Pattern fragment = {.source = "(?<![^\\s(\"'<])([^\\s#(\"'<]*)#([\\w%-]*)$"};
    Str before = text_before(file, numeral.span.start);
    Match match;
    if (!str_has_any(before, "#") || !pattern_find(&fragment, before, &match) ||
        text_url_before(file, numeral.span.start).len)
        return (Mention){0};
    Str after = text_after(file, numeral.span.start);
    Str rest = str_slice(after, 0, str_until(after, " \t)>\"']|"));
    /* A lone `#12` is an issue's number. */
    if (!match.group[1].len && !match.group[2].len && rest.len == numeral.digits.len)
        return (Mention){0};
    TextFile *page = page_at(file, match.group[1]);
    const Str *heading = page ? heading_of(page, str_through(match.group[2], rest)) : NULL;
    if (!heading || str_has_any(*heading, "#"))
        return (Mention){0};
    /* The fragment's letters up to the number are the heading's. */
    size_t place = letters_of(file->arena, path_decode(file->arena, match.group[2])).len;
    Span span = span_of(page->text, *heading);
    size_t at = span.start;
    for (Numeral there; numeral_next(page, &at, span.end, &there);) {
        if (letters_of(file->arena, str_slice(page->text, span.start, there.span.start)).len !=
            place)
            continue;
        Mention in_heading = numeral_read(page, there);
        Mention mention = mention_at(MENTION_FRAGMENT, numeral, in_heading.candidates);
        return in_heading.doubt.reason ||
                       protection_reason(&file->names->protection, page->path, page->text)
                   ? mention_in_doubt(mention, LIKELY, "its heading was left as it is")
                   : mention;
    }
    return (Mention){0};
}
