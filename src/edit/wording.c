#include "edit/wording.h"

#include "base/buf.h"
#include "base/lines.h"
#include "base/path.h"
#include "edit/phrasing.h"
#include "forms/addition.h"
#include "record/resolve.h"
#include "snapshot/title.h"
#include "status/badge.h"
#include "tools/site.h"
#include "words/letters.h"

enum { EXAMPLES = 16 };

/* Where the record's number stands in `text`, as digits of their own. */
static Str find_number(Str text, const Identity *identity) {
    size_t first = str_until(text, "0123456789");
    Str digits = str_slice(text, first, str_skip(text, first, is_digit));
    return identity->digits.len && digits.len &&
                   first <= identity->prefix.len + STR(" #").len + 1 &&
                   str_to_number(digits) == identity->number
               ? digits
               : (Str){0};
}

/* From the first letter or digit to the last. */
static Span letters_in(Str text) {
    Span letters = {text.len, text.len};
    for (size_t at = 0; at < text.len;) {
        size_t start = at;
        if (letter_take(text, &at))
            letters = (Span){start < letters.start ? start : letters.start, at};
    }
    return letters;
}

/* The marks before a prefix that need closing, as in `**ADR-` or `[ADR `. */
static size_t count_openers(Str before) {
    return str_skip_set(before, 0, "*_`[(\"");
}

/* `rest` follows the number. Only marks that are not the example's title's are copied. */
static void learn_title(LinkStyle *style, Str rest, Str title) {
    static Pattern separator = {
        .source = "^[-\\h.:,|\\x{B7}\\x{2010}-\\x{2015}\\x{2192}\\x{3001}\\x{FF1A}]+"};
    Span letters = letters_in(rest);
    size_t at = title.len ? str_find(rest, title) : NOT_FOUND;
    Match match;
    style->with_title = letters.start < rest.len;
    if (!style->with_title && rest.len == count_openers(style->before)) {
        style->closing = rest;
    } else if (at && at <= letters.start && at + title.len >= letters.end) {
        style->after = str_slice(rest, 0, at);
        style->closing = str_from(rest, at + title.len);
    } else if (style->with_title && pattern_find(&separator, rest, &match) &&
               !count_openers(style->before)) {
        style->after = match.group[0];
    } else {
        style->before = str_from(style->before, count_openers(style->before));
        style->with_title = false;
    }
}

static void learn_text(LinkStyle *style, Str text, const Identity *target, const Title *title) {
    Str bare = str_trim_set(text, "*_`");
    Str opening = str_slice(text, 0, span_of(text, bare).start);
    Str digits = find_number(bare, target);
    Str rest = digits.len ? str_from(text, span_of(text, digits).end) : (Str){0};
    if (str_ends(bare, path_name(target->path))) {
        style->naming = NAMING_FILE;
        style->before = opening;
        style->closing = str_from(text, span_of(text, bare).end);
    } else if (str_ends(bare, target->stem) && (target->stem.len > target->id.len || !digits.len ||
                                                span_of(bare, digits).end < bare.len)) {
        style->naming = NAMING_STEM;
        style->before = str_slice(text, 0, span_of(text, bare).end - target->stem.len);
        style->closing = str_from(text, span_of(text, bare).end);
    } else if (str_equal(text, title->heading)) {
        style->naming = NAMING_HEADING;
    } else if (digits.len) {
        style->before = str_slice(text, 0, span_of(text, digits).start);
        style->width = str_at(digits, 0) == '0' ? digits.len : 0;
        learn_title(style, rest, title->words);
    } else {
        style->naming = NAMING_TITLE;
    }
}

/* A dead link is no example of where to count from. */
static LinkBase base_of(const Snapshot *snapshot, const Record *holder, Str path) {
    Workspace *workspace = snapshot->backdrop->workspace;
    LinkBase base;
    return target_resolve(workspace, workspace->arena,
                          (LinkTarget){holder->identity->path, link_path(path)}, &base)
               ? base
               : (LinkBase){0};
}

static void learn_path(const Snapshot *snapshot, const Record *holder, LinkStyle *style, Str path,
                       const Identity *target) {
    path = is_url(path) ? (Str){0} : path;
    size_t stem = str_find(path, target->stem);
    Str name = path_name(str_trim_end(path, "/"));
    if (stem != NOT_FOUND && !name_is_markdown(path)) {
        style->path_lead = str_slice(path, 0, stem);
        style->path_end = str_from(path, stem + target->stem.len);
    } else if (str_at(path, 0) == '/' && name.len && find_number(name, target).len == name.len) {
        style->path_lead = str_slice(path, 0, span_of(path, name).start);
        style->path_has_number = true;
        style->path_width = str_at(name, 0) == '0' ? name.len : 0;
        style->path_end = str_from(path, span_of(path, name).end);
    } else {
        style->path_lead = str_starts(path, STR("./")) ? STR("./") : (Str){0};
        style->base = base_of(snapshot, holder, path);
        style->path_end = STR(".md");
    }
}

/* Returns the reference without what is around it. */
static Str learn_link(const Snapshot *snapshot, const Record *holder, const Reference *reference,
                      LinkStyle *style) {
    const Title *title = &snapshot->records[reference->target->index]->title;
    Str text = str_trim_end(str_trim_set(reference->text, "*_`"), ".*_`");
    Link link;
    *style = (LinkStyle){.syntax = reference->syntax};
    if (reference->syntax == SYNTAX_TEXT || !link_read(text, (LinkList){0}, &link)) {
        style->syntax = SYNTAX_TEXT;
        learn_text(style, text, reference->target, title);
        return text;
    }
    learn_text(style, link.kind == LINK_WIKI && link.text.len == 0 ? link.target : link.text,
               reference->target, title);
    learn_path(snapshot, holder, style, link.target, reference->target);
    return link.source;
}

LinkStyle wording_link_like(const Snapshot *snapshot, const Record *holder,
                            const Reference *reference) {
    LinkStyle style;
    learn_link(snapshot, holder, reference, &style);
    return style;
}

Str wording_badge(Str item) {
    Badge badge;
    return badge_read(item, &badge) && !badge.says_more && badge.source.len == item.len ? item
                                                                                        : (Str){0};
}

static Wording learn(const Snapshot *snapshot, const Record *record, const Relation *relation) {
    const Statement *statement = relation->statement;
    const StatedStatus *status = record_stated_status(record);
    Wording wording = {PLACED_IN_FIELD, status ? status->statement->form : NULL, statement->label};
    Str reference = learn_link(snapshot, record, &relation->reference, &wording.link);
    wording.language = status ? status_language(status->text) : NULL;
    const Item *item = &statement->items.items[relation->item];
    Span within = span_of(item->text, reference);
    if (statement->key == KEY_STATUS) {
        bool stands_apart =
            relation->item > 0 && statement_has_lines(&record->document, statement) &&
            (relation->key == KEY_SUPERSEDES ||
             status_read(statement_text(statement), record->settings).value == STATUS_SUPERSEDED);
        wording.placement = stands_apart || relation->key == KEY_SUPERSEDES ? PLACED_BELOW_STATUS
                                                                            : PLACED_IN_STATUS;
        if (stands_apart && relation->key == KEY_SUPERSEDED_BY)
            wording.badge = wording_badge(statement_text(statement));
        wording.lead = str_slice(item->text, 0, within.start);
        wording.trail = str_from(item->text, within.end);
        wording.is_bullet = str_has_any(
            str_slice(record->document.text, line_start(record->document.text, item->span.start),
                      item->span.start),
            "-*+");
    } else if (statement->form->is_navigation) {
        Str line =
            str_slice(record->document.text, statement->layout->lines.start, item->span.start);
        size_t bullet = str_skip(line, 0, is_blank);
        wording.placement = PLACED_IN_LINKS;
        wording.lead =
            str_from(line, is_blank(str_at(line, bullet + 1)) ? str_skip(line, bullet + 1, is_blank)
                                                              : bullet);
    }
    return wording;
}

/* One that stands first in its item, with nothing but the relation's words before it. */
static bool is_example(const Record *record, const Relation *relation, Key key) {
    if (relation->key != key || relation->origin != ORIGIN_BODY ||
        !reference_is_plain(&relation->reference) ||
        relation->reference.syntax == SYNTAX_DEFINED_LINK)
        return false;
    const Item *item = &relation->statement->items.items[relation->item];
    Str lead = str_slice(item->text, 0, span_of(item->text, relation->reference.text).start);
    bool shares_item =
        (relation > record->relations.items && relation[-1].statement == relation->statement &&
         relation[-1].item == relation->item) ||
        (relation + 1 < record->relations.items + record->relations.count &&
         relation[1].statement == relation->statement && relation[1].item == relation->item);
    bool follows_status = key == KEY_SUPERSEDES && relation->statement->key == KEY_STATUS &&
                          !status_read(item->text, record->settings).fault;
    return !shares_item && !follows_status && !str_has_any(lead, "0123456789") &&
           !str_has_any(str_span(record->document.text, item->span), "\n");
}

static Str signature(Arena *arena, const Wording *wording) {
    const LinkStyle *link = &wording->link;
    return str_format(arena, "%d %d %d %zu|%.*s|%.*s|%.*s|%.*s|%.*s", wording->placement,
                      link->syntax, link->naming, link->width, FMT(wording->lead),
                      FMT(link->before), FMT(link->after), FMT(link->path_lead),
                      FMT(link->base.folder));
}

bool wording_find(const Snapshot *snapshot, Arena *arena, const Record *holder, Key key,
                  Wording *wording) {
    const StatedStatus *status = record_stated_status(holder);
    RecordList stating = snapshot_census(snapshot, holder)->stating[key == KEY_SUPERSEDES];
    Map votes = {.arena = arena};
    size_t best = 0;
    size_t seen = 0;
    for (size_t i = stating.count;
         i-- > 0 && seen < EXAMPLES && stating.count - i <= (size_t)EXAMPLES * EXAMPLES;) {
        const Record *record = stating.items[i];
        const Relation *example = NULL;
        EACH (const Relation, relation, record->relations)
            example = !example && is_example(record, relation, key) ? relation : example;
        if (!example)
            continue;
        seen++;
        Wording found = learn(snapshot, record, example);
        void **slot = map_slot(&votes, signature(arena, &found));
        size_t *count = *slot = *slot ? *slot : NEW(arena, size_t);
        size_t score = ++*count + (status && found.form == status->statement->form ? EXAMPLES : 0);
        *wording = score > best ? found : *wording;
        best = score > best ? score : best;
    }
    return best > 0;
}

/* The length of the code span that `text` starts with, or 0. */
static size_t code_length(Str text) {
    size_t ticks = str_skip_set(text, 0, "`");
    for (size_t at = ticks; ticks && at < text.len; at++) {
        size_t end = str_skip_set(text, at, "`");
        if (end - at == ticks)
            return end;
        at = end;
    }
    return 0;
}

/* So that it stays text between a link's brackets, and in a table's cell. Empty if it cannot: code
 * knows no escapes, and a link holds no other link. */
static Str escape(Arena *arena, Str text, bool is_mdx) {
    static Pattern inner_link = {.source = "^(?:<[A-Za-z][\\w+.-]+[:@]|\\[\\^)"};
    Buf escaped = {.arena = arena};
    while (text.len) {
        Str code = str_slice(text, 0, code_length(text));
        Str part = code.len ? code : str_slice(text, 0, str_at(text, 0) == '\\' ? 2 : 1);
        if (str_has_any(code, "|") || pattern_find(&inner_link, text, NULL))
            return (Str){0};
        if (part.len == 1 && str_has_any(part, is_mdx ? "[]|\\`{}<" : "[]|\\`"))
            buf_add_char(&escaped, '\\');
        buf_add(&escaped, part);
        text = str_from(text, part.len);
    }
    return buf_str(&escaped);
}

/* `{#id}` names the heading, and is no part of the title. */
static Str without_anchor(Str title) {
    size_t open = str_find_last(title, '{');
    return str_last(title) == '}' && str_starts(str_from(title, open), STR("{#"))
               ? str_trim(str_slice(title, 0, open))
               : title;
}

static Str write_text(Arena *arena, const Identity *target, const Title *title, LinkStyle style) {
    switch (style.naming) {
    case NAMING_HEADING:
        return without_anchor(title->heading);
    case NAMING_TITLE:
        return without_anchor(title->words);
    case NAMING_FILE:
        return CONCAT(arena, style.before, path_name(target->path), style.closing);
    case NAMING_STEM:
        return CONCAT(arena, style.before, target->stem, style.closing);
    default:
        break;
    }
    if (target->digits.len == 0 || target->suffix || target->twin ||
        (style.with_title && title->words.len == 0))
        return target->id;
    Str number = str_format(arena, "%0*llu", (int)style.width, (unsigned long long)target->number);
    return CONCAT(arena, style.before, number,
                  style.with_title ? CONCAT(arena, style.after, without_anchor(title->words))
                                   : (Str){0},
                  style.closing);
}

static Str write_path(Arena *arena, const Identity *holder, const Identity *target,
                      LinkStyle style) {
    if (style.path_has_number)
        return str_format(arena, "%.*s%0*llu%.*s", FMT(style.path_lead), (int)style.path_width,
                          (unsigned long long)target->number, FMT(style.path_end));
    if (!str_is(style.path_end, ".md"))
        return CONCAT(arena, style.path_lead, link_encode(arena, target->stem), style.path_end);
    return target_write(arena, &style.base, (LinkTarget){holder->path, style.path_lead},
                        target->path);
}

static Str write_link(const Snapshot *snapshot, Arena *arena, const Identity *holder,
                      const Record *record, LinkStyle style) {
    const Identity *target = record->identity;
    Str text = write_text(arena, target, &record->title, style);
    bool is_mdx =
        str_has_any(text, "{<") && path_is_read_as_mdx(snapshot->backdrop->workspace, holder->path);
    if (text.len == 0 || style.syntax == SYNTAX_TEXT)
        return is_mdx ? escape(arena, text, true) : text;
    if (style.syntax == SYNTAX_WIKI_LINK)
        return CONCAT(arena, STR("[["), target->stem, STR("]]"));
    text = escape(arena, text, is_mdx);
    return text.len ? CONCAT(arena, STR("["), text, STR("]("),
                             write_path(arena, holder, target, style), STR(")"))
                    : text;
}

LinkStyle wording_usual_link(const Snapshot *snapshot, Arena *arena, const Record *target) {
    (void)snapshot;
    const Identity *identity = target->identity;
    LinkStyle style = {SYNTAX_INLINE_LINK, NAMING_NUMBER, CONCAT(arena, identity->prefix, STR("-")),
                       .width = identity->digits.len, .path_end = STR(".md")};
    Str heading = target->title.heading;
    Str digits = find_number(heading, identity);
    Str before = digits.len ? str_slice(heading, 0, span_of(heading, digits).start) : digits;
    if (before.len && str_equal(str_trim_end(before, "- "), identity->prefix)) {
        style.before = before;
        style.width = digits.len;
    }
    return style;
}

Str wording_link(const Snapshot *snapshot, Arena *arena, const Record *holder, const Record *target,
                 LinkStyle style) {
    const Identity *identity = target->identity;
    LinkStyle by_id = style;
    by_id.naming = NAMING_NUMBER;
    by_id.before = CONCAT(arena, identity->prefix, STR("-"));
    by_id.width = identity->digits.len;
    by_id.with_title = false;
    by_id.closing = (Str){0};
    LinkStyle plainest = {SYNTAX_INLINE_LINK, NAMING_STEM, .path_end = STR(".md")};
    bool copies_title =
        style.naming == NAMING_HEADING || style.naming == NAMING_TITLE || style.with_title;
    const LinkStyle styles[] = {copies_title && title_fault(snapshot, target) ? by_id : style,
                                by_id, plainest};
    Viewpoint from = {arena, snapshot->catalog, holder->identity};
    EACH_IN (const LinkStyle, attempt, styles) {
        Str link = write_link(snapshot, arena, holder->identity, target, *attempt);
        ReferenceList read = references_read(&from, link);
        if (read.count == 1 && reference_is_plain(read.items) && read.items[0].target == identity)
            return link;
    }
    return (Str){0};
}
