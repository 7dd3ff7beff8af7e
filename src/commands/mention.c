/* Finds the numbers, and asks in turn what each could be. A link's text and an index's row follow
 * the name that they go with. */
#include "commands/mention.h"

#include <ctype.h>

#include "base/path.h"
#include "base/utf8.h"
#include "record/page.h"
#include "record/resolve.h"

Source *mention_source(Renumbering *renumbering, Arena *scratch, Str path, Str text) {
    Source *source = NEW(scratch, Source);
    *source = (Source){renumbering,
                       scratch,
                       path,
                       text,
                       .self = renumber_bearer_of(renumbering, path),
                       .is_markdown = name_is_markdown(path),
                       .file = {path, text},
                       .headings.arena = scratch,
                       .pages.arena = scratch};
    if (!source->is_markdown)
        return source;
    Frontmatter frontmatter;
    Problem problem;
    source->body =
        frontmatter_locate(text, &frontmatter, &problem) ? frontmatter.end : utf8_bom_length(text);
    source->markdown = markdown_read(scratch, text, (Span){source->body, text.len});
    source->file = (TextFile){path, text, &source->markdown, source->body};
    source->definitions = link_definitions(scratch, &source->markdown);
    source->is_index = page_may_be_index(path) ||
                       str_among(name_stem(path_name(path)), "summary|_sidebar") ||
                       str_list_has(renumbering->workspace->catalog.collections, path_folder(path));
    return source;
}

/* In `ADR%200012`, the number is 0012. */
static size_t skip_escape(Str text, size_t at) {
    bool is_escape = str_at(text, at) == '%' && isxdigit((unsigned char)str_at(text, at + 1)) &&
                     isxdigit((unsigned char)str_at(text, at + 2));
    return at + (is_escape ? STR("%20").len : 1);
}

bool mention_next(const Source *source, size_t *at, size_t end, Numeral *numeral) {
    Str text = source->text;
    while (*at < end) {
        if (!is_digit(str_at(text, *at))) {
            *at = skip_escape(text, *at);
            continue;
        }
        size_t start = *at;
        *at = str_skip(text, start, is_digit);
        Str digits = str_slice(text, start, *at);
        char suffix = (char)(is_lower(str_at(text, *at)) ? str_at(text, *at) : '\0');
        *numeral = (Numeral){{start, *at + (suffix != 0)}, digits, str_to_number(digits), suffix};
        EACH (const Move, move, source->renumbering->moves)
            if (move->record->number == numeral->value && move->record->suffix == suffix &&
                !is_alnum(str_at(text, numeral->span.end)))
                return true;
    }
    return false;
}

/* What the first name in `part` with the numeral's number stands for. */
static Meaning name_in(const Source *source, Str part, Numeral like) {
    Span span = span_of(source->text, part);
    for (Numeral numeral; mention_next(source, &span.start, span.end, &numeral);) {
        Meaning meaning =
            numeral.value == like.value ? mention_as_name(source, numeral) : (Meaning){0};
        meaning.end = 0;
        if (meaning.kind)
            return meaning;
    }
    return (Meaning){0};
}

static bool read_anchor_element(const Source *source, size_t offset, Link *link) {
    static Pattern opened = {
        .source = "(?i)<a\\s[^<>]*?href=[\"']([^\"']+)[\"'][^<>]*>(?:<[a-z]+>)*([^<>]*)$"};
    Str before = mention_before(source, offset);
    Match match;
    if (!str_has_any(before, "<") || !pattern_find(&opened, before, &match))
        return false;
    Str after = mention_after(source, offset);
    *link = (Link){LINK_INLINE, .target = match.group[1],
                   .text = str_through(match.group[2], str_slice(after, 0, str_until(after, "<")))};
    return true;
}

/* The link in whose text or title the offset lies. Code has such links too, in its comments. */
static bool find_link(const Source *source, size_t offset, Link *link) {
    Str text = source->text;
    enum { NEAREST_BRACKETS = 4 };
    size_t tried = 0;
    for (size_t at = offset; at-- > 0 && offset - at < TEXT_REACH && tried < NEAREST_BRACKETS;) {
        if (str_at(text, at) != '[')
            continue;
        tried++;
        if (link_read(str_from(text, at), source->definitions, link) && link->target.len &&
            (str_is_slice_of(str_from(text, offset), link->text) ||
             str_is_slice_of(str_from(text, offset), link->title)))
            return true;
    }
    return read_anchor_element(source, offset, link);
}

static bool is_shaped_like_an_id(const Source *source, Numeral numeral) {
    EACH (const Move, move, source->renumbering->moves)
        if (move->record->number == numeral.value &&
            mention_prefix_start(source, numeral.span.start, move->record) != NOT_FOUND)
            return true;
    Str before = mention_before(source, numeral.span.start);
    return numeral_is_padded(numeral) && !is_alnum(str_last(str_trim_end(before, "-_")));
}

/* `3. Title`, `3: Title` and `3`, but neither `3 tiers` nor `3.5`. */
static bool numbers_what_follows(Str after) {
    static Pattern numbering = {
        .source = "^[*_`]*(?:\\s*$|\\s*\\||\\\\?[.:)](?!\\d)|\\s+[-\\x{2013}\\x{2014}]\\s)"};
    return pattern_find(&numbering, after, NULL);
}

static Meaning as_link_text(Source *source, Numeral numeral) {
    Link link;
    if (!find_link(source, numeral.span.start, &link))
        return (Meaning){0};
    Span words = span_of(source->text, link.text);
    Str before = str_slice(source->text, words.start, numeral.span.start);
    Str after = str_slice(source->text, numeral.span.end, words.end);
    bool is_id = is_shaped_like_an_id(source, numeral);
    bool leads = span_holds(words, numeral.span.start) && !str_trim_set(before, "*_`#[ ").len;
    /* `[3]` is a footnote's mark, whatever it is defined as. */
    bool is_mark = link.kind == LINK_REFERENCE && !after.len;
    Meaning target = name_in(source, link.target, numeral);
    Str rest_of_name = str_trim_end(str_slice(source->text, numeral.span.start, words.end), "*_`");
    bool repeats_name =
        rest_of_name.len > numeral.digits.len + 1 && str_contains(link.target, rest_of_name);
    if (target.kind)
        return is_id || repeats_name || (leads && !is_mark && numbers_what_follows(after))
                   ? target
                   : meaning_of(NULL);
    FileName name = name_of_path(str_slice(link.target, 0, str_until(link.target, "#?")));
    bool is_torn = name.kind == NAME_NUMBERED && name_is_document(link.target) &&
                   !str_has_any(before, "0123456789");
    /* Another project's record, since none of ours has that name. */
    if (is_url(link.target) && name.kind == NAME_NUMBERED && name.title.len &&
        name_is_document(link.target) && str_to_number(name.number.digits) == numeral.value)
        return meaning_of(NULL);
    if (!is_id || (!is_url(link.target) && !is_torn))
        return (Meaning){0};
    return meaning_in_doubt(mention_as_id(source, numeral, false).move,
                            is_torn ? "its link leads to another file" : "its link is a URL");
}

/* A site's menu is an index too. */
static bool is_yaml(const Source *source) {
    return str_ends(source->path, STR(".yml")) || str_ends(source->path, STR(".yaml"));
}

/* `3. [Cache](0003-cache.md)` is shown with its place in the list, whatever is written. */
static Meaning as_list_mark(const Source *source, Numeral numeral) {
    Str after = mention_after(source, numeral.span.end);
    if (!source->is_index || str_trim(mention_before(source, numeral.span.start)).len ||
        !str_starts(after, STR(". ")))
        return (Meaning){0};
    Meaning named = name_in(source, after, numeral);
    return named.kind ? meaning_in_doubt(named.move, "it numbers an item of a list") : named;
}

static Meaning as_row_number(Source *source, Numeral numeral) {
    static Pattern row_start = {
        .source = "^\\s*(?:[-*+]\\s+|\\|\\s*)?[*_`\\[#\"']*(?:[A-Za-z][A-Za-z_-]*[-_ #]?)?$"};
    if ((!source->is_markdown && !is_yaml(source)) || source->record)
        return (Meaning){0};
    Str before = mention_before(source, numeral.span.start);
    Str after = mention_after(source, numeral.span.end);
    bool is_id = is_shaped_like_an_id(source, numeral);
    bool ends_cell = str_at(str_trim_set(after, "*_` "), 0) == '|';
    bool fills_cell = ends_cell && str_last(str_trim_end(before, "*_` ")) == '|';
    bool is_row = ends_cell || is_one_of(str_at(str_trim(before), 0), "-*+|");
    bool leads = is_row && pattern_find(&row_start, before, NULL);
    bool is_plain = (source->is_index || is_yaml(source)) &&
                    !is_alnum(str_last(str_trim_end(before, "-_# "))) &&
                    numbers_what_follows(after);
    if (!(leads && (is_id || is_plain)) && !(fills_cell && is_id && source->is_index))
        return as_list_mark(source, numeral);
    Meaning named = name_in(source, leads ? after : str_through(before, after), numeral);
    return named.kind || !is_id || !source->is_index ? named : mention_as_id(source, numeral, true);
}

/* Code and data are full of small numbers, which are not worth the further questions. */
static bool is_just_a_number(const Source *source, Numeral numeral) {
    enum { NEAR = 80 };
    if (source->is_markdown || is_yaml(source) || numeral_is_padded(numeral))
        return false;
    size_t at = numeral.span.start;
    Str before = str_slice(source->text, at > NEAR ? at - NEAR : 0, at);
    char opener = str_last(str_trim_end(before, "*_`"));
    if (is_one_of(opener, "#/") ||
        (is_one_of(opener, "[>") && is_one_of(str_at(source->text, numeral.span.end), "].:) <*_`")))
        return false;
    size_t letters = 0;
    while (letters < before.len && !is_letter(before.data[letters]))
        letters++;
    before = str_from(before, letters);
    EACH (const Move, move, source->renumbering->moves)
        if (str_contains_fold(before, identity_corpus(move->record)))
            return false;
    EACH (const IdSpelling, spelling, source->renumbering->spellings.known)
        if (str_contains(before, spelling->prefix))
            return false;
    return !str_contains_fold(before, STR("adr")) && !str_contains_fold(before, STR("decision"));
}

Meaning mention_read(Source *source, Numeral numeral) {
    Meaning meaning = mention_as_name(source, numeral);
    /* Of two files with that name, a link's text means the one that it leads to. */
    if (meaning.kind == MEANS_UNCLEAR && !mention_url_before(source, numeral.span.start).len &&
        as_link_text(source, numeral).kind == MEANS_MOVED)
        return as_link_text(source, numeral);
    if (!meaning.kind && (source->has_own_ids || is_just_a_number(source, numeral)))
        return meaning_of(NULL);
    meaning = meaning.kind ? meaning : mention_as_anchor(source, numeral);
    meaning = meaning.kind ? meaning : as_link_text(source, numeral);
    meaning = meaning.kind ? meaning : mention_as_relation(source, numeral);
    meaning = meaning.kind ? meaning : mention_as_own_number(source, numeral);
    meaning = meaning.kind ? meaning : as_row_number(source, numeral);
    return meaning.kind ? meaning : mention_as_id(source, numeral, false);
}
