#include "analysis/wording.h"

#include "base/buf.h"
#include "base/lines.h"
#include "base/path.h"
#include "forms/addition.h"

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

static void learn_text(LinkStyle *style, Str text, const Identity *target,
                       const Decision *decision) {
    Str digits = find_number(text, target);
    Str rest = digits.len ? str_from(text, span_of(text, digits).end) : (Str){0};
    if (str_equal(text, path_name(target->path))) {
        style->naming = NAMING_FILE;
    } else if (str_ends(text, target->stem) &&
               (target->stem.len > target->id.len || !digits.len || rest.len)) {
        style->naming = NAMING_STEM;
        style->before = str_slice(text, 0, text.len - target->stem.len);
    } else if (str_equal(text, decision->heading)) {
        style->naming = NAMING_HEADING;
    } else if (digits.len) {
        style->before = str_slice(text, 0, span_of(text, digits).start);
        style->width = str_at(digits, 0) == '0' ? digits.len : 0;
        style->with_title = rest.len > 0;
        style->after = str_slice(rest, 0, str_skip_set(rest, 0, " .:-\xE2\x80\x93\x94"));
    } else {
        style->naming = NAMING_TITLE;
    }
}

static void learn_path(LinkStyle *style, Str path, const Identity *target) {
    size_t stem = str_find(path, target->stem);
    Str name = path_name(str_trim_end(path, "/"));
    if (stem != NOT_FOUND && !name_is_markdown(path)) {
        style->path_lead = str_slice(path, 0, stem);
        style->path_end = str_from(path, stem + target->stem.len);
    } else if (str_at(path, 0) == '/' && name.len && find_number(name, target).len == name.len) {
        style->path_lead = str_slice(path, 0, span_of(path, name).start);
        style->path_has_number = true;
    } else {
        style->path_lead = str_starts(path, STR("./"))                              ? STR("./")
                           : str_at(path, 0) == '/' && str_ends(path, target->path) ? STR("/")
                                                                                    : (Str){0};
        style->path_end = STR(".md");
    }
}

/* Returns the reference without what is around it. */
static Str learn_link(const Snapshot *snapshot, const Reference *reference, LinkStyle *style) {
    const Decision *decision =
        snapshot_decision(snapshot, snapshot->records[reference->target->index]);
    Str text = str_trim_end(str_trim_set(reference->text, "*_`"), ".*_`");
    Link link;
    *style = (LinkStyle){.syntax = reference->syntax};
    if (reference->syntax == SYNTAX_TEXT || !link_read(text, (LinkList){0}, &link)) {
        style->syntax = SYNTAX_TEXT;
        learn_text(style, text, reference->target, decision);
        return text;
    }
    learn_text(style, link.kind == LINK_WIKI && link.text.len == 0 ? link.target : link.text,
               reference->target, decision);
    learn_path(style, link.target, reference->target);
    return link.source;
}

static Wording learn(const Snapshot *snapshot, const Record *record, const Relation *relation) {
    const Statement *statement = relation->statement;
    const StatedStatus *status = record_stated_status(record);
    Wording wording = {SEAT_FIELD, status ? status->statement->form : NULL, statement->label};
    Str reference = learn_link(snapshot, &relation->reference, &wording.link);
    const Item *item = &statement->items.items[relation->item];
    Span within = span_of(item->text, reference);
    if (statement->key == KEY_STATUS) {
        bool stands_apart =
            relation->item > 0 && statement_has_lines(&record->document, statement) &&
            (relation->key == KEY_SUPERSEDES ||
             status_read(statement_text(statement), record->settings).value == STATUS_SUPERSEDED);
        wording.seat =
            stands_apart || relation->key == KEY_SUPERSEDES ? SEAT_STATUS_LINE : SEAT_STATUS;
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
        wording.seat = SEAT_LINKS;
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
    return str_format(arena, "%d %d %d %zu|%.*s|%.*s|%.*s|%.*s", wording->seat, link->syntax,
                      link->naming, link->width, FMT(wording->lead), FMT(link->before),
                      FMT(link->after), FMT(link->path_lead));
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

/* So that it stays text between a link's brackets, and in a table's cell. */
static Str escape(Arena *arena, Str text) {
    Buf escaped = {.arena = arena};
    for (size_t i = 0; i < text.len; i++) {
        if (text.data[i] == '\\' && i + 1 < text.len)
            buf_add_char(&escaped, text.data[i++]);
        else if (is_one_of(text.data[i], "[]|\\"))
            buf_add_char(&escaped, '\\');
        buf_add_char(&escaped, text.data[i]);
    }
    return buf_str(&escaped);
}

static Str write_text(Arena *arena, const Identity *target, const Decision *decision,
                      LinkStyle style) {
    switch (style.naming) {
    case NAMING_HEADING:
        return decision->heading;
    case NAMING_TITLE:
        return decision->title;
    case NAMING_FILE:
        return path_name(target->path);
    case NAMING_STEM:
        return CONCAT(arena, style.before, target->stem);
    default:
        break;
    }
    if (target->digits.len == 0 || target->suffix || target->twin)
        return target->id;
    bool with_title = style.with_title && decision->title.len;
    return str_format(arena, "%.*s%0*llu%.*s%.*s", FMT(style.before), (int)style.width,
                      (unsigned long long)target->number, FMT(with_title ? style.after : STR("")),
                      FMT(with_title ? decision->title : STR("")));
}

static Str write_path(Arena *arena, const Identity *holder, const Identity *target,
                      LinkStyle style) {
    if (style.path_has_number)
        return str_format(arena, "%.*s%llu", FMT(style.path_lead),
                          (unsigned long long)target->number);
    if (!str_is(style.path_end, ".md"))
        return CONCAT(arena, style.path_lead, link_encode(arena, target->stem), style.path_end);
    Str path = str_is(style.path_lead, "/")
                   ? target->path
                   : path_relative(arena, path_folder(holder->path), target->path);
    return CONCAT(arena, str_starts(path, STR("../")) ? (Str){0} : style.path_lead,
                  link_encode(arena, path));
}

static Str write_link(Arena *arena, const Identity *holder, const Identity *target,
                      const Decision *decision, LinkStyle style) {
    Str text = write_text(arena, target, decision, style);
    if (text.len == 0 || style.syntax == SYNTAX_TEXT)
        return text;
    if (style.syntax == SYNTAX_WIKI_LINK)
        return CONCAT(arena, STR("[["), target->stem, STR("]]"));
    return CONCAT(arena, STR("["), escape(arena, text), STR("]("),
                  write_path(arena, holder, target, style), STR(")"));
}

Str wording_link(const Snapshot *snapshot, Arena *arena, const Record *holder, const Record *target,
                 LinkStyle style) {
    const Identity *identity = target->identity;
    LinkStyle by_id = style;
    by_id.naming = NAMING_NUMBER;
    by_id.before = CONCAT(arena, identity->prefix, STR("-"));
    by_id.width = identity->digits.len;
    by_id.with_title = false;
    LinkStyle plainest = {SYNTAX_INLINE_LINK, NAMING_STEM, .path_end = STR(".md")};
    const LinkStyle styles[] = {style, by_id, plainest};
    Viewpoint from = {arena, snapshot->catalog, holder->identity};
    EACH_IN (const LinkStyle, attempt, styles) {
        Str link = write_link(arena, holder->identity, identity,
                              snapshot_decision(snapshot, target), *attempt);
        ReferenceList read = references_read(&from, link);
        if (read.count == 1 && reference_is_plain(read.items) && read.items[0].target == identity)
            return link;
    }
    return (Str){0};
}
