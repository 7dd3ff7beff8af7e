#include "mention/reword.h"

#include "base/path.h"
#include "base/utf8.h"
#include "markdown/anchor.h"
#include "mention/numeral.h"
#include "record/page.h"
#include "tools/tool.h"
#include "words/lexicon.h"

typedef struct {
    const Rewording *rewording;
    TextFile *file;
    Arena *arena;
    const char *obstacle;
    const Named *named;
    MisshapenRows misshapen;
    SpliceList taken; /* by others, in order */
    Following *following;
    SpanList title_cells;
    const Span *filled; /* the last of those that had the title */
    YamlNode *yaml;     /* the file, or its frontmatter */
} Reworder;

static bool is_taken(const Reworder *reworder, Span span) {
    SpliceList taken = reworder->taken;
    return spans_hold(taken.items, taken.count, sizeof(Splice), span.start) ||
           spans_hold(taken.items, taken.count, sizeof(Splice), span.end - 1);
}

static void leave(Reworder *reworder, Span span, const char *reason) {
    PUSH(reworder->arena, &reworder->following->leftovers,
         (Leftover){span, reworder->rewording->path, reason});
}

/* False if it is left for a person instead. */
static bool replace(Reworder *reworder, Span span, Str text) {
    const char *reason = reworder->obstacle;
    reason = reason ? reason : misshapen_rows_obstacle(reworder->misshapen, span.start);
    if (!reason && !str_is_set(text))
        reason = "the new title may have to be escaped there";
    if (reason)
        leave(reworder, span, reason);
    else
        PUSH(reworder->arena, &reworder->following->splices, (Splice){span, text});
    return !reason;
}

static const Link *link_around(const TextFile *file, Span span) {
    LinkList nearby = text_links_near(file, span);
    EACH (const Link, link, nearby)
        if (span_holds(span_of(file->text, link->source), span.start))
            return link;
    return NULL;
}

/* Whose they are. */

typedef enum { OWNED_NOT, OWNED_PERHAPS, OWNED_IN_PROSE, OWNED_SURELY } Ownership;

static bool is_ours(const Reworder *reworder, const Mention *mention) {
    return mention && named_is_among(reworder->named, mention->candidates) &&
           mention->doubt.certainty != MAY_BE_ANOTHER_PROJECTS;
}

/* The mentions on the lines of a span. */
typedef struct {
    const Mention *first;
    const Mention *around;
    const Mention *before; /* the one that ends last */
    const Mention *after;
} Neighbours;

static Neighbours find_neighbours(TextFile *file, Span span) {
    Span lines = {line_start(file->text, span.start), line_next(file->text, span.end - 1)};
    MentionList mentions = mentions_within(file, lines);
    Neighbours found = {mentions.count ? mentions.items : NULL};
    EACH (const Mention, mention, mentions) {
        if (span_holds(mention->span, span.start))
            found.around = mention;
        else if (mention->span.end <= span.start &&
                 (!found.before || mention->span.end > found.before->span.end))
            found.before = mention;
        else if (!found.after && mention->span.start >= span.end)
            found.after = mention;
    }
    return found;
}

/* In the record itself, a field such as `sidebar_label` or `ID`. */
static bool is_own_field(const Reworder *reworder, Span span) {
    static Pattern field = {.source = "^[\\s>*_|+-]*([^:|]+?)[*_\\s]*[:|][^|]*$"};
    const TextFile *file = reworder->file;
    Match match;
    if (file->self != reworder->named || text_in_code_block(file, span.start))
        return false;
    if (span_holds(reworder->rewording->record->title.span, span.start))
        return true;
    return pattern_find(&field, text_before(file, span.start), &match) &&
           (label_is_for_id(match.group[1]) || label_is_for_position(match.group[1]) ||
            str_among(match.group[1], "title|name|linktitle|sidebar_label|slug") ||
            is_word_for_title(match.group[1]));
}

/* A table of contents links to the heading. */
static bool anchor_is_titles(const Reworder *reworder, const Link *link) {
    return str_equal(anchor_letters(reworder->arena, link_decode(reworder->arena, link->target)),
                     anchor_letters(reworder->arena, reworder->rewording->record->title.heading));
}

/* An item of a menu may have its text and its path on two lines, if a key says what the text is.
 * The same words in a comment, or elsewhere in a program, may be a sentence or a message. */
static Ownership ownership_in_program(const Reworder *reworder, Span span) {
    static Pattern key = WORDS("(?i)(?:(?&title)|text|label|name|caption)[\"']?\\h*[:=>]\\W*$");
    TextFile *file = reworder->file;
    size_t start = line_start(file->text, span.start);
    size_t places[] = {span.start, line_next(file->text, span.end), start ? start - 1 : 0};
    EACH_IN (const size_t, at, places) {
        const Mention *first = find_neighbours(file, (Span){*at, *at + 1}).first;
        bool is_its_line = at == places;
        if (is_ours(reworder, first) &&
            (first->kind == MENTION_NAME || (is_its_line && first->kind == MENTION_ROW_NUMBER))) {
            bool is_item = !text_in_comment(file, span.start) &&
                           (is_its_line || pattern_find(&key, text_before(file, span.start), NULL));
            return is_item ? OWNED_SURELY : OWNED_PERHAPS;
        }
        if (first && is_its_line)
            break;
    }
    return OWNED_NOT;
}

static Ownership ownership_of(const Reworder *reworder, Span span) {
    static Pattern into_target = {.source = "^[*_`]*\\]\\([^\\s)]*$"}; /* in a key or a comment */
    static Pattern words = {.source = "[\\p{L}\\p{N}]"};
    TextFile *file = reworder->file;
    const Link *link = link_around(file, span);
    Neighbours near = find_neighbours(file, span);
    if ((near.around && near.around->kind == MENTION_NAME) ||
        (link && str_is_slice_of(str_span(file->text, span), link->target)))
        return OWNED_NOT;
    if (near.around && near.around->kind == MENTION_LINK)
        return is_ours(reworder, near.around) ? OWNED_IN_PROSE : OWNED_NOT;
    if (is_own_field(reworder, span) ||
        (link && file->self == reworder->named && str_at(link->target, 0) == '#' &&
         anchor_is_titles(reworder, link)))
        return OWNED_SURELY;
    if (near.after &&
        pattern_find(&into_target, str_slice(file->text, span.end, near.after->span.start), NULL))
        return is_ours(reworder, near.after) ? OWNED_IN_PROSE : OWNED_NOT;
    Str between = near.before ? str_slice(file->text, near.before->span.end, span.start) : STR("");
    if (near.before && !pattern_find(&words, between, NULL) && !str_has_any(between, ",;"))
        return is_ours(reworder, near.before) ? OWNED_IN_PROSE : OWNED_NOT;
    if (link && link->kind != LINK_BRACKETS)
        return OWNED_NOT;
    if (!file->body)
        return ownership_in_program(reworder, span);
    if (!is_ours(reworder, near.first))
        return OWNED_NOT;
    /* `| Cache | ADR-1 |` may be about a part of the system. */
    bool is_a_later_cell = near.before && str_has_any(between, "|");
    return is_a_later_cell || (file->is_index && !near.before) ? OWNED_SURELY : OWNED_PERHAPS;
}

/* The title. */

/* Where the title ends, if it is written from `at` on; else NOT_FOUND. Letter case, escapes, marks
 * of code and the wrapping of lines are free. */
static size_t match_title(Str text, size_t at, Str title) {
    size_t ticks = 0;
    for (size_t i = 0; i < title.len;) {
        for (; i && str_at(text, at) == '`' && title.data[i] != '`'; at++)
            ticks++;
        at += markdown_escapes(text, at) && title.data[i] != '\\';
        at += str_starts(str_from(text, at), STR("''"));
        if (is_space(title.data[i]) && is_space(str_at(text, at))) {
            at = str_skip(text, at, is_space);
            i = str_skip(title, i, is_space);
        } else if (at >= text.len || utf8_take_folded(text, &at) != utf8_take_folded(title, &i)) {
            return NOT_FOUND;
        }
    }
    return at + (ticks % 2 && str_at(text, at) == '`');
}

/* It is all of a link's text, a cell, a value or a clause, but for any number before it. */
static bool is_set_off(const TextFile *file, Span span) {
    static Pattern opens = {
        .source = "(?:(?:^[\\h#>*+-]*|[\\[\\]|:()>\"'\\p{Pi}\\x{300C}\\x{FF1A}\\x{FF08}]|"
                  "\\d\\\\?\\.|[\\x{2013}\\x{2014}\\x{B7}])[*_`]*\\h*|(?:\\h-|\\d[a-z]?)[*_`]*\\h+)"
                  "[*_`~]*$"};
    static Pattern closes = {
        .source = "^[*_`~]*(?:\\h*(?:$|[\\]|:()\"<\\p{Pf}\\x{300D}\\x{FF09}\\x{FF08}\\x{3002}]|"
                  "'(?!\\w)|\\*/)|[.,;*](?!\\w)|\\h+(?:[-\\x{2013}\\x{2014}\\x{B7}#]\\h|\\[))"};
    Str after = line_rest(str_slice(file->text, span.end, span.end + TEXT_REACH), 0);
    return pattern_find(&opens, text_before(file, span.start), NULL) &&
           pattern_find(&closes, after, NULL);
}

static const YamlNode *scalar_around(const YamlNode *node, Span span, bool *in_flow) {
    for (; node; node = node->next) {
        if (node->alias)
            continue;
        if (node->kind == YAML_SCALAR && span_holds(node->span, span.start))
            return span.end <= node->span.end ? node : NULL;
        const YamlNode *inner = scalar_around(node->first, span, in_flow);
        *in_flow |= inner && node->flow;
        if (inner)
            return inner;
    }
    return NULL;
}

/* Other splices may lie in the scalar, so it stays, and only gains quotes if it needs them. */
static void write_in_scalar(Reworder *reworder, Span span, Str title, const YamlNode *scalar,
                            bool in_flow) {
    Arena *arena = reworder->arena;
    Str before = str_slice(reworder->file->text, scalar->span.start, span.start);
    Str after = str_slice(reworder->file->text, span.end, scalar->span.end);
    bool is_plain = scalar->style == STYLE_PLAIN;
    if (is_plain && scalar_can_be_plain(CONCAT(arena, before, title, after), in_flow)) {
        replace(reworder, span, title);
        return;
    }
    Str quoted = scalar_write(arena, title, is_plain ? STYLE_DOUBLE : scalar->style, in_flow);
    bool fits = is_plain ? !scalar->locked && !str_has_any(CONCAT(arena, before, after), "\"\\")
                         : str_at(quoted, 0) == str_at(before, 0);
    Str inside = str_slice(quoted, 1, quoted.len - 1);
    if (!fits || !is_plain) {
        replace(reworder, span, fits ? inside : (Str){0});
        return;
    }
    Str quote = STR("\"");
    if (!replace(reworder, span,
                 CONCAT(arena, before.len ? STR("") : quote, inside, after.len ? STR("") : quote)))
        return;
    if (before.len)
        replace(reworder, (Span){scalar->span.start, scalar->span.start}, quote);
    if (after.len)
        replace(reworder, (Span){scalar->span.end, scalar->span.end}, quote);
}

static Str as_markdown(const Reworder *reworder, bool is_inline) {
    const TextFile *file = reworder->file;
    Str title = markdown_escape(reworder->arena, reworder->rewording->title);
    if (str_has_any(title, "{}<") && path_is_read_as_mdx(file->names->workspace, file->path))
        title = mdx_escape(reworder->arena, title);
    return is_inline ? link_escape_text(reworder->arena, title) : title;
}

/* No language takes it for more than text, so it can be written where the syntax is unknown. */
static bool is_harmless(Str title) {
    static Pattern harmless = {.source =
                                   "^[\\p{L}\\p{M}\\p{N}](?:[\\p{L}\\p{M}\\p{N} .+]|-(?!-))*$"};
    return pattern_find(&harmless, title, NULL);
}

/* A label has no escapes, so any other title leaves it, and `[Old]` becomes `[New][Old]`. Returns
 * whether the span is the link's text. */
static bool keep_label(Reworder *reworder, const Link *link, Span span) {
    Str text = reworder->file->text;
    if (link->kind == LINK_DEFINITION || !str_is_slice_of(str_span(text, span), link->text))
        return false;
    size_t end = span_of(text, link->source).end;
    Str label = str_slice(text, span_of(text, link->text).end + 1, end);
    if (!reworder->obstacle && label.len <= STR("[]").len)
        replace(reworder, (Span){end - label.len, end},
                CONCAT(reworder->arena, STR("["), link->text, STR("]")));
    return true;
}

static void write_title(Reworder *reworder, Span span) {
    const TextFile *file = reworder->file;
    Str title = reworder->rewording->title;
    Str before = text_before(file, span.start);
    bool in_flow = false;
    const YamlNode *scalar = scalar_around(reworder->yaml, span, &in_flow);
    if (scalar && scalar->style != STYLE_BLOCK) {
        bool is_link = str_contains(scalar->text, STR("]("));
        write_in_scalar(reworder, span, is_link ? as_markdown(reworder, true) : title, scalar,
                        in_flow);
        return;
    }
    const Link *link = link_around(file, span);
    if (link && (link->kind == LINK_REFERENCE || link->kind == LINK_DEFINITION) &&
        !is_harmless(title) && !keep_label(reworder, link, span))
        return;
    bool is_markdown =
        file->body && span.start >= file->body_start && !text_in_code_block(file, span.start) &&
        (!markdown_in_code(file->body, span.start) || file->text.data[span.start] == '`') &&
        markdown_line(file->body, markdown_line_at(file->body, span.start))->kind != LINE_HTML &&
        !(link &&
          (link->kind == LINK_WIKI || str_is_slice_of(str_span(file->text, span), link->title)));
    Str after = line_rest(file->text, span.end);
    if (is_markdown)
        title = as_markdown(reworder, link || str_has_any(before, "|") || str_has_any(after, "|"));
    replace(reworder, span, is_markdown || is_harmless(title) ? title : (Str){0});
}

/* In "so we [use pigeons](…)", the words belong to the sentence. */
static bool is_part_of_a_sentence(const Reworder *reworder, Span span) {
    static Pattern prose = {.source = "\\p{L}[\\h,]+[*_]*\\[[*_]*$|\\d\\h+$"};
    const TextFile *file = reworder->file;
    return is_lower(file->text.data[span.start]) &&
           is_upper(str_at(reworder->rewording->record->title.words, 0)) &&
           pattern_find(&prose, text_before(file, span.start), NULL);
}

/* A cell that has no mention before the words. */
static bool is_in_a_cell_apart(const Reworder *reworder, Span span, Neighbours near) {
    const TextFile *file = reworder->file;
    if (near.before)
        return str_has_any(str_slice(file->text, near.before->span.end, span.start), "|");
    Str rest = line_rest(file->text, span.end);
    return near.after && !str_starts(str_trim_set(rest, "*_`"), STR("](")) &&
           str_has_any(str_slice(file->text, span.end, near.after->span.start), "|");
}

/* In a row, only the column tells whether the words are the title, or name a product or a team. */
static Ownership ownership_of_title(Reworder *reworder, Span span) {
    TextFile *file = reworder->file;
    Ownership owned = ownership_of(reworder, span);
    Neighbours near = find_neighbours(file, span);
    const Link *link = link_around(file, span);
    bool is_bare = !near.around && (!link || link->kind == LINK_BRACKETS);
    bool is_beside_the_title = false;
    EACH (const Span, cell, reworder->title_cells) {
        if (span_holds(*cell, span.start) && cell != reworder->filled) {
            reworder->filled = cell;
            return is_bare ? OWNED_SURELY : owned;
        }
        is_beside_the_title |=
            line_start(file->text, cell->start) == line_start(file->text, span.start);
    }
    if (!owned || !is_bare || !file->body || is_own_field(reworder, span) ||
        !is_in_a_cell_apart(reworder, span, near))
        return owned;
    return is_beside_the_title ? OWNED_NOT : OWNED_PERHAPS;
}

/* Returns where the search goes on. */
static size_t follow_title(Reworder *reworder, size_t at) {
    Str text = reworder->file->text;
    Span span = {at, at};
    EACH (const Str, old, reworder->rewording->old_titles) {
        size_t end = match_title(text, at, *old);
        if (end != NOT_FOUND && end > span.end && is_set_off(reworder->file, (Span){at, end}))
            span.end = end;
    }
    if (span.end == at || is_taken(reworder, span))
        return at + 1;
    Ownership owned = ownership_of_title(reworder, span);
    if (owned && name_is_translations(reworder->file->path))
        leave(reworder, span, "a translation goes with those words");
    else if (owned == OWNED_PERHAPS)
        leave(reworder, span, "that may not be its old title");
    else if (owned == OWNED_SURELY ||
             (owned == OWNED_IN_PROSE && !is_part_of_a_sentence(reworder, span)))
        write_title(reworder, span);
    return span.end;
}

/* `[3. Use pigeons](…)` is a title too, where the record's goes on with "for the post". */
static void follow_short_title(Reworder *reworder, const Link *link) {
    TextFile *file = reworder->file;
    const Record *record = reworder->rewording->record;
    Str words = title_without_numbering(link->text, record->identity);
    if (words.len == link->text.len || !str_has_any(words, " ") ||
        !word_length(record->title.words, words))
        return;
    Span span = span_of(file->text, words);
    if (!splices_touch(reworder->following->splices, span) &&
        ownership_of(reworder, span) == OWNED_IN_PROSE && words.len < record->title.words.len)
        write_title(reworder, span);
}

static void follow_titles(Reworder *reworder) {
    const TextFile *file = reworder->file;
    Frontmatter frontmatter = {.yaml = {0, text_is_yaml(file) ? file->text.len : 0}};
    if (file->body)
        frontmatter_locate(file->text, &frontmatter, &(Problem){0});
    if (frontmatter.yaml.end &&
        !yaml_parse(reworder->arena, file->text, frontmatter.yaml, &reworder->yaml, &(Problem){0}))
        reworder->yaml = NULL;
    for (size_t at = 0; at < file->text.len;) {
        char c = file->text.data[at];
        bool may_start =
            !is_space(c) && !utf8_continues(c) && !is_alnum(str_at(file->text, at - 1));
        at = may_start ? follow_title(reworder, at) : at + 1;
    }
    EACH (const Link, link, file->links)
        if (link->kind == LINK_INLINE)
            follow_short_title(reworder, link);
}

/* The placeholder. */

/* Other drafts have it too, and so has whatever explains how to write one. */
static bool may_cite_the_draft(const Reworder *reworder, Span span) {
    const TextFile *file = reworder->file;
    const Identity *draft = reworder->rewording->record->identity;
    return str_equal(str_span(file->text, span), name_placeholder(draft->stem)) &&
           id_prefix_start(file, span.start, draft) != NOT_FOUND &&
           !is_one_of(str_at(file->text, span.end), "-_") && !file->is_index && !file->is_foreign &&
           !str_contains_fold(file->path, STR("template")) &&
           (file->self == reworder->named || !name_placeholder(path_name(file->path)).len);
}

static void follow_placeholders(Reworder *reworder) {
    static Pattern placeholder = {.source = "(?:(?<![[:alnum:]])|(?<=DR))(?:" ID_DRAFT_DIGITS
                                            "|0{3,}|(TBD|DRAFT))(?![[:alnum:]])"};
    TextFile *file = reworder->file;
    Match match;
    for (size_t at = 0; pattern_find(&placeholder, str_from(file->text, at), &match);) {
        Span span = span_of(file->text, match.group[0]);
        at = span.end;
        if (is_taken(reworder, span))
            continue;
        bool is_id =
            id_prefix_start(file, span.start, reworder->rewording->record->identity) != NOT_FOUND ||
            is_one_of(str_last(str_trim_end(text_before(file, span.start), " *_`\"'")), "[|#:-");
        bool is_a_word = match.group[1].len && !is_one_of(str_at(file->text, span.start - 1), "-_");
        Ownership owned = is_id && !is_a_word ? ownership_of(reworder, span) : OWNED_NOT;
        bool follows_a_mention = find_neighbours(file, span).before;
        if (owned > OWNED_PERHAPS && !follows_a_mention)
            replace(reworder, span, reworder->rewording->digits);
        else if (may_cite_the_draft(reworder, span))
            leave(reworder, span, "any draft may have that placeholder");
    }
}

bool rewording_may_touch(const Rewording *rewording, Str path, Str text) {
    if (!rewording->record)
        return false;
    const Identity *identity = rewording->record->identity;
    bool may = str_equal(path, identity->path) || str_contains(text, identity->stem) ||
               (rewording->digits.len && str_contains(text, name_placeholder(identity->stem)));
    EACH (const Str, old, rewording->old_titles) {
        Str start = str_from(*old, str_skip_set(*old, 0, "`*_"));
        may = may || str_contains_fold(text, str_slice(start, 0, str_skip(start, 0, is_alnum)));
    }
    return may;
}

void rewording_follow(const Rewording *rewording, TextFile *file, const char *obstacle,
                      SpanList title_cells, Following *following) {
    Arena *arena = file->arena;
    Reworder reworder = {rewording,
                         file,
                         arena,
                         obstacle,
                         names_at(file->names, rewording->record->identity->path),
                         .following = following,
                         title_cells};
    if (file->is_foreign && !file->record)
        return;
    if (file->is_index && page_may_be_index(file->path))
        reworder.misshapen = misshapen_rows_in(arena, file->body);
    reworder.taken = rewording->own;
    if (file->record == rewording->record && !obstacle) {
        SpliceList others = following->splices;
        following->splices = splices_copy(arena, rewording->own);
        EACH (const Splice, splice, others)
            if (!is_taken(&reworder, splice->span))
                PUSH(arena, &following->splices, *splice);
        splices_sort(arena, &following->splices);
    }
    reworder.taken = splices_copy(arena, following->splices);
    /* Any ID counts, since another record's may come between. */
    file->numbers = NULL;
    file->has_own_ids = false;
    bool keeps_its_words = !file->record && name_is_document(file->path) &&
                           page_tells_of_the_past(file->path, rewording->record->identity);
    if (rewording->old_titles.count && !keeps_its_words)
        follow_titles(&reworder);
    if (rewording->digits.len)
        follow_placeholders(&reworder);
    splices_sort(arena, &following->splices);
}
