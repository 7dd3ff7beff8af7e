/* Finds the numbers, and asks in turn what each could be; then the links and names with none. */
#include "mention/mention.h"

#include <ctype.h>

#include "base/path.h"
#include "mention/numeral.h"
#include "tools/target.h"

/* In `ADR%200012`, the number is 0012. */
static size_t skip_escape(Str text, size_t at) {
    bool is_escape = str_at(text, at) == '%' && isxdigit((unsigned char)str_at(text, at + 1)) &&
                     isxdigit((unsigned char)str_at(text, at + 2));
    return at + (is_escape ? STR("%20").len : 1);
}

bool numeral_next(const TextFile *file, size_t *at, size_t end, Numeral *numeral) {
    Str text = file->text;
    while (*at < end) {
        if (!is_digit(str_at(text, *at))) {
            *at = skip_escape(text, *at);
            continue;
        }
        size_t start = *at;
        *at = str_skip(text, start, is_digit);
        Span span = {start, *at + is_lower(str_at(text, *at))};
        Str written = str_span(text, span);
        if (is_alnum(str_at(text, span.end)) ||
            (file->numbers && !map_get(file->numbers, digits_key(written))))
            continue;
        *numeral =
            (Numeral){span, str_slice(text, start, *at), names_with_number(file->names, written)};
        return true;
    }
    return false;
}

/* The numeral as it goes with the first name in `part` that has its number. */
static Mention going_with(const TextFile *file, Numeral numeral, MentionKind kind, Str part) {
    Span span = span_of(file->text, part);
    for (Numeral other; numeral_next(file, &span.start, span.end, &other);) {
        Mention name = str_equal(digits_key(other.digits), digits_key(numeral.digits))
                           ? numeral_as_name(file, other)
                           : (Mention){0};
        if (name.kind == MENTION_NAME)
            return (Mention){kind, numeral.span, numeral.span, {0}, name.candidates, name.doubt};
    }
    return (Mention){0};
}

static bool read_anchor_element(const TextFile *file, size_t offset, Link *link) {
    static Pattern opened = {
        .source = "(?i)<a\\s[^<>]*?href=[\"']([^\"']+)[\"'][^<>]*>(?:<[a-z]+>)*([^<>]*)$"};
    Str before = text_before(file, offset);
    Match match;
    if (!str_has_any(before, "<") || !pattern_find(&opened, before, &match))
        return false;
    Str after = text_after(file, offset);
    *link = (Link){LINK_INLINE, .target = match.group[1],
                   .text = str_through(match.group[2], str_slice(after, 0, str_until(after, "<")))};
    return true;
}

/* The link in whose text or title the offset lies. Code has such links too, in its comments. */
static bool find_link(const TextFile *file, size_t offset, Link *link) {
    Str text = file->text;
    enum { NEAREST_BRACKETS = 4 };
    size_t tried = 0;
    for (size_t at = offset; at-- > 0 && offset - at < TEXT_REACH && tried < NEAREST_BRACKETS;) {
        if (str_at(text, at) != '[')
            continue;
        tried++;
        if (link_read(str_from(text, at), file->definitions, link) && link->target.len &&
            (str_is_slice_of(str_from(text, offset), link->text) ||
             str_is_slice_of(str_from(text, offset), link->title)))
            return true;
    }
    return read_anchor_element(file, offset, link);
}

static bool is_shaped_like_an_id(const TextFile *file, Numeral numeral) {
    EACH (Named *const, named, numeral.named)
        if (id_prefix_start(file, numeral.span.start, &(*named)->identity) != NOT_FOUND &&
            (*named)->is_record)
            return true;
    Str before = text_before(file, numeral.span.start);
    return numeral_is_padded(numeral) && !is_alnum(str_last(str_trim_end(before, "-_")));
}

/* `3. Title`, `3: Title` and `3`, but neither `3 tiers` nor `3.5`. */
static bool numbers_what_follows(Str after) {
    static Pattern numbering = {
        .source = "^[*_`]*(?:\\s*$|\\s*\\||\\\\?[.:)](?!\\d)|\\s+[-\\x{2013}\\x{2014}]\\s)"};
    return pattern_find(&numbering, after, NULL);
}

/* In a link that leads to no name of ours with that number. */
static Mention in_another_link(TextFile *file, Numeral numeral, const Link *link, Str before) {
    FileName name = name_of_path(link_path(link->target));
    bool is_numbered = name.kind == NAME_NUMBERED && name_is_document(link->target);
    bool is_torn = is_numbered && !str_has_any(before, "0123456789");
    /* Another project's record, since none of ours has that name. */
    if (is_url(link->target) && is_numbered && name.title.len &&
        str_equal(digits_key(name.number.digits), digits_key(numeral.digits)))
        return (Mention){MENTION_LINK_TEXT};
    if (file->has_own_ids || !is_shaped_like_an_id(file, numeral) ||
        (!is_url(link->target) && !is_torn))
        return (Mention){0};
    return mention_in_doubt(numeral_as_id(file, numeral, false), MAY_BE_ANOTHER_PROJECTS,
                            is_torn ? "its link leads to another file" : "its link is a URL");
}

static Mention as_link_text(TextFile *file, Numeral numeral) {
    Link link;
    if (!find_link(file, numeral.span.start, &link))
        return (Mention){0};
    Span words = span_of(file->text, link.text);
    Str before = str_slice(file->text, words.start, numeral.span.start);
    Str after = str_slice(file->text, numeral.span.end, words.end);
    Mention mention = going_with(file, numeral, MENTION_LINK_TEXT, link.target);
    if (!mention.kind)
        return in_another_link(file, numeral, &link, before);
    bool leads = span_holds(words, numeral.span.start) && !str_trim_set(before, "*_`#[ ").len;
    /* `[3]` is a footnote's mark, whatever it is defined as. */
    bool is_mark = link.kind == LINK_REFERENCE && !after.len;
    Str rest_of_name = str_trim_end(str_slice(file->text, numeral.span.start, words.end), "*_`");
    bool repeats_name =
        rest_of_name.len > numeral.digits.len + 1 && str_contains(link.target, rest_of_name);
    bool is_the_number = is_shaped_like_an_id(file, numeral) || repeats_name ||
                         (leads && !is_mark && numbers_what_follows(after));
    return is_the_number ? mention : (Mention){MENTION_LINK_TEXT};
}

/* A site's menu is an index too. */
static bool is_yaml(const TextFile *file) {
    return str_ends(file->path, STR(".yml")) || str_ends(file->path, STR(".yaml"));
}

static Mention as_row_number(TextFile *file, Numeral numeral) {
    static Pattern row_start = {.source = "^\\s*(?:[-*+]\\s+|\\|\\s*)?[*_`\\[#\"']*"
                                          "(?:" ID_ANY_PREFIX ID_GAP ")?$"};
    if ((!file->body && !is_yaml(file)) || file->record)
        return (Mention){0};
    Str before = text_before(file, numeral.span.start);
    Str after = text_after(file, numeral.span.end);
    /* `3. [Cache](0003-cache.md)` is shown with its place in the list, whatever is written. */
    if (file->is_index && !str_trim(before).len && str_starts(after, STR(". ")))
        return mention_in_doubt(going_with(file, numeral, MENTION_ROW_NUMBER, after), MAY_BE_NO_ID,
                                "it numbers an item of a list");
    bool is_id = is_shaped_like_an_id(file, numeral);
    bool ends_cell = str_at(str_trim_set(after, "*_` "), 0) == '|';
    bool fills_cell = ends_cell && str_last(str_trim_end(before, "*_` ")) == '|';
    bool is_row = ends_cell || is_one_of(str_at(str_trim(before), 0), "-*+|");
    bool leads = is_row && pattern_find(&row_start, before, NULL);
    bool is_plain = (file->is_index || is_yaml(file)) &&
                    !is_alnum(str_last(str_trim_end(before, "-_# "))) &&
                    numbers_what_follows(after);
    if (!(leads && (is_id || is_plain)) && !(fills_cell && is_id && file->is_index))
        return (Mention){0};
    Mention mention =
        going_with(file, numeral, MENTION_ROW_NUMBER, leads ? after : str_through(before, after));
    bool runs_on =
        is_one_of(str_at(after, 0), "+*") && !ends_cell; /* `0053+`, and all later ones */
    return mention.kind || !is_id || !file->is_index || runs_on
               ? mention
               : numeral_as_id(file, numeral, true);
}

/* Code and data are full of small numbers, which are not worth the further questions. */
static bool is_just_a_number(const TextFile *file, Numeral numeral) {
    enum { NEAR = 80 };
    if (file->body || is_yaml(file) || numeral_is_padded(numeral))
        return false;
    size_t at = numeral.span.start;
    Str before = str_slice(file->text, at > NEAR ? at - NEAR : 0, at);
    char opener = str_last(str_trim_end(before, "*_`"));
    if (is_one_of(opener, "#/") ||
        (is_one_of(opener, "[>") && is_one_of(str_at(file->text, numeral.span.end), "].:) <*_`")))
        return false;
    return !spellings_occur_in(&file->names->spellings, before);
}

static Mention as_id(TextFile *file, Numeral numeral) {
    return numeral_as_id(file, numeral, false);
}

Mention numeral_read(TextFile *file, Numeral numeral) {
    static Mention (*const QUESTIONS[])(TextFile *, Numeral) = {
        numeral_as_fragment,   as_link_text,  numeral_as_relation,
        numeral_as_own_number, as_row_number, as_id};
    Mention mention = numeral_as_name(file, numeral);
    /* Of two files with that name, a link's text means the one that it leads to. */
    if ((mention.doubt.reason || mention.candidates.count > 1) &&
        !text_url_before(file, numeral.span.start).len) {
        Mention text = as_link_text(file, numeral);
        return text.candidates.count && !text.doubt.reason ? text : mention;
    }
    if (mention.kind || is_just_a_number(file, numeral))
        return mention;
    if (file->has_own_ids)
        return as_link_text(file, numeral);
    for (size_t i = 0; i < COUNT_OF(QUESTIONS) && !mention.kind; i++)
        mention = QUESTIONS[i](file, numeral);
    return mention;
}

static void add(const TextFile *file, Mention mention, MentionList *mentions) {
    if (mention.candidates.count || mention.kind == MENTION_ID || mention.kind == MENTION_DEAD_PATH)
        PUSH(file->arena, mentions, mention);
}

static void add_unnumbered_names(const TextFile *file, Span lines, MentionList *mentions) {
    for (size_t at = lines.start; at < lines.end && file->names->by_first_word.count; at++) {
        Str word = first_word(str_from(file->text, at));
        Numeral start = {{at, at}, .named = names_with_first_word(file->names, word)};
        if (word.len && start.named.count)
            add(file, numeral_as_name(file, start), mentions);
        at += word.len;
    }
}

static Mention mention_of(const TextFile *file, MentionKind kind, Span span,
                          const Identity *target) {
    Mention mention = {kind, span};
    if (target && target->role != ROLE_DELETED)
        PUSH(file->arena, &mention.candidates, names_at(file->names, target->path));
    return mention;
}

/* A torn link's text is wrong, but it leads somewhere all the same. */
static const Identity *target_of(Reference reference) {
    return reference.kind == REFERENCE_TORN ? reference.candidates->best[0] : reference.target;
}

static void add_links(const TextFile *file, Span lines, MentionList *mentions) {
    Workspace *workspace = file->names->workspace;
    Identity holder = text_identity(file);
    Viewpoint from = {file->arena, &workspace->catalog, &holder};
    EACH (const Link, link, file->links) {
        Span span = span_of(file->text, link->source);
        if (link->kind == LINK_BRACKETS || span.end <= lines.start || span.start >= lines.end)
            continue;
        const Identity *target = target_of(resolve_link(&from, link));
        /* A page's `setup.md` is the file beside it, whatever the records are called. */
        LinkTarget way = {file->path,
                          target_kind(link->target) == TARGET_FILE ? link_path(link->target)
                                                                   : (Str){0},
                          link->is_html};
        if (target && (file->record || link->kind == LINK_WIKI || !way.written.len ||
                       str_equal(target_path(workspace, file->arena, way), target->path)))
            add(file, mention_of(file, MENTION_LINK, span, target), mentions);
    }
}

static void add_unnumbered_relations(const TextFile *file, Span lines, MentionList *mentions) {
    Relations relations = file->record ? file->record->relations : (Relations){0};
    EACH (const Relation, relation, relations) {
        const Identity *target = target_of(relation->reference);
        Span span = relation_span(file->record, relation);
        if (target && !target->digits.len && span_holds(lines, span.start))
            add(file, mention_of(file, MENTION_RELATION, span, target), mentions);
    }
}

static int compare_starts(const void *a, const void *b) {
    Span first = ((const Mention *)a)->span;
    Span second = ((const Mention *)b)->span;
    return first.start == second.start ? COMPARE(second.end, first.end)
                                       : COMPARE(first.start, second.start);
}

MentionList mentions_within(TextFile *file, Span lines) {
    MentionList mentions = {0};
    size_t at = lines.start;
    for (Numeral numeral; numeral_next(file, &at, lines.end, &numeral);) {
        Mention mention = numeral_read(file, numeral);
        /* No further number in a name counts. */
        if (mention.kind == MENTION_NAME)
            at = mention.span.end;
        add(file, mention, &mentions);
    }
    add_unnumbered_names(file, lines, &mentions);
    if (!file->numbers) {
        add_links(file, lines, &mentions);
        add_unnumbered_relations(file, lines, &mentions);
    }
    SORT(mentions, compare_starts);
    return mentions;
}

MentionList mentions_in(TextFile *file) {
    return mentions_within(file, (Span){0, file->text.len});
}

const Record *mention_record(const TextFile *file, const Mention *mention) {
    const Catalog *catalog = &file->names->workspace->catalog;
    const Identity *nearest = NULL;
    int best = -1;
    EACH (Named *const, candidate, mention->candidates) {
        const Identity *record = &(*candidate)->identity;
        if (record->role != ROLE_RECORD)
            continue;
        int nearness = path_within(file->path, catalog->collections.items[record->collection]) +
                       (file->record && str_equal(file->record->identity->place, record->place));
        if (nearness >= best)
            nearest = nearness > best ? record : NULL;
        best = nearness > best ? nearness : best;
    }
    return nearest ? file->names->records[nearest->index] : NULL;
}
